"""Scoring of the learner model on public logs of real learners."""

import csv
import gzip
import os
from collections import defaultdict
from functools import cache
from math import log
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from drill.core.question_types import TYPE_FACTS
from drill.mastery.calibration import Calibration
from drill.mastery.difficulty import estimate_difficulties
from drill.mastery.model import SECONDS_PER_DAY, LearnerModel, Observation, QuestionFacts

DIRECTORY = Path(os.environ.get("DRILL_PUBLIC_FILES", "missing"), "learner-logs")
LOG_NAMES = ("statistics_cloze", "forget_se", "anki_one_learner")


class History(NamedTuple):
    """One learner's answers, of which those from `first_scored_index` are scored."""

    observations: list[Observation]
    first_scored_index: int = 0


class Score(NamedTuple):
    log_loss: float
    calibration_error: float


@cache
def load_log(name):
    """Return the training and the test histories of the log `name`.

    Learners whose id ends in 0, 1 or 2 are the test set. Of a single learner, the later half is.
    """
    learners = defaultdict(list)
    with gzip.open(DIRECTORY / f"{name}.csv.gz", "rt") as stream:
        for row in csv.DictReader(stream):
            question = QuestionFacts(
                f"b/q{row['question']}", f"b/l{row['lesson']}", TYPE_FACTS["text"].guess_rate, 0
            )
            time = int(row["timestamp_s"])
            grade = "pass" if row["correct"] == "1" else "miss"
            learners[row["learner"]].append(
                Observation(question, grade, time, time // SECONDS_PER_DAY + 1)
            )
    if len(learners) == 1:
        [observations] = learners.values()
        middle = len(observations) // 2
        return [History(observations[:middle])], [History(observations, middle)]
    training = [History(rows) for learner, rows in learners.items() if learner[-1] not in "012"]
    return training, [History(rows) for learner, rows in learners.items() if learner[-1] in "012"]


def score_model(histories, create_model=LearnerModel, difficulties=None, answer_limit=None):
    """Score a new model on each of `histories`, with predictions clipped to 0.01 to 0.99."""
    calibration = Calibration()
    losses = []
    for observations, first_scored_index in histories:
        model = create_model()
        for index, observation in enumerate(observations[:answer_limit]):
            if difficulties:
                question = observation.question
                question = question._replace(difficulty=difficulties.get(question.id, 0))
                observation = observation._replace(question=question)
            probability = min(max(model.update(observation), 0.01), 0.99)
            if index >= first_scored_index:
                is_correct = observation.grade != "miss"
                calibration.add(probability, is_correct=is_correct)
                losses.append(-log(probability if is_correct else 1 - probability))
    return Score(fmean(losses), calibration.compute_error())


def estimate_from_class(histories):
    """Estimate the difficulties from the first answers in `histories`, as `drill class` does."""
    first_answers = [
        {row.question: row.grade != "miss" for row in reversed(history.observations)}.items()
        for history in histories
    ]
    return estimate_difficulties(first_answers)
