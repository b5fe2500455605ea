"""The learner model's predictions on public logs of real learners, beside simpler predictors.

Run with `python -m benchmarks.learner_model`, with `DRILL_PUBLIC_FILES` set to a directory that
holds `learner-logs`. It is skipped without them.
"""

from collections import defaultdict
from functools import partial
from math import log, log1p
from random import Random
from statistics import fmean

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.timing import print_header, print_row
from drill.mastery.model import SECONDS_PER_DAY, LearnerModel, Weights
from tests.learner_logs import DIRECTORY, LOG_NAMES, estimate_from_class, load_log, score_model

CLASS_SIZE = 30
CLASS_COUNT = 10


class RunningMean:
    """The learner's share of correct answers so far, with Laplace's correction."""

    def __init__(self):
        self.correct_count = 1
        self.answer_count = 2

    def update(self, observation):
        probability = self.correct_count / self.answer_count
        self.correct_count += observation.grade != "miss"
        self.answer_count += 1
        return probability


class SixWeightModel:
    """An adaptive logistic regression on counts, whose weights were fitted on all three logs."""

    def __init__(self):
        self.weights = np.array([-0.2, 0.95, -0.03, 0.43, 0, 0.2])
        self.covariance = 0.3 * np.eye(6)
        self.decayed_counts = defaultdict(lambda: np.zeros(2))
        self.counts = defaultdict(lambda: np.zeros(2))
        self.last_answers = {}

    def update(self, observation):
        question = observation.question
        last = self.last_answers.get(question.id)
        correct_count, miss_count = self.counts[question.lesson] - self.counts[question.id]
        features = np.array(
            [
                1,
                *np.log1p(self.decayed_counts[question.id]),
                bool(last and last.day == observation.day),
                log((1 + correct_count) / (1 + miss_count)),
                -log1p((observation.time - last.time) / SECONDS_PER_DAY / 7) if last else 0,
            ]
        )
        probability = expit(self.weights @ features)
        is_correct = observation.grade != "miss"
        gain = self.covariance @ features
        information = probability * (1 - probability)
        scale = 1 + information * features @ gain
        self.weights += gain * (is_correct - probability) / scale
        self.weights[5] = max(self.weights[5], 0.1)
        self.covariance -= np.outer(gain, gain) * information / scale
        self.covariance[0, 0] += 0.003
        outcome = np.array([is_correct, not is_correct])
        self.decayed_counts[question.id] = 0.8 * self.decayed_counts[question.id] + outcome
        self.counts[question.id] += outcome
        self.counts[question.lesson] += outcome
        self.last_answers[question.id] = observation
        return probability


def fit_weights(log_names):
    """Fit the starting weights to the training learners of `log_names`, which count equally."""

    def compute_loss(weights):
        create_model = partial(LearnerModel, Weights(*map(float, weights)))
        return fmean(score_model(load_log(name)[0], create_model).log_loss for name in log_names)

    result = minimize(compute_loss, [1, 1], method="L-BFGS-B", bounds=[(0, 4)] * 2, tol=1e-6)
    return Weights(*(round(float(weight), 2) for weight in result.x))


def format_scores(scores):
    log_loss, calibration_error = map(fmean, zip(*scores, strict=True))
    return f"{log_loss:.3f} ({calibration_error:.3f})"


def score_with_classes(name, create_model):
    """Score the test learners of `name` with the difficulties of each of several random classes."""
    training, test = load_log(name)
    if len(training) < CLASS_SIZE:
        return ""
    classes = (Random(seed).sample(training, CLASS_SIZE) for seed in range(CLASS_COUNT))
    return format_scores(
        score_model(test, create_model, estimate_from_class(members)) for members in classes
    )


def main():
    held_out_models = {
        name: partial(LearnerModel, fit_weights([other for other in LOG_NAMES if other != name]))
        for name in LOG_NAMES
    }
    print_header("Log loss (calibration error)", *LOG_NAMES)
    for label, create_model in {
        "the learner's running mean": RunningMean,
        "six-weight adaptive regression": SixWeightModel,
        "drill, weights fitted on the other two logs": None,
        "drill, as shipped": LearnerModel,
    }.items():
        scores = (
            score_model(load_log(name)[1], create_model or held_out_models[name])
            for name in LOG_NAMES
        )
        print_row(label, *(format_scores([score]) for score in scores))
    print_row(
        f"drill, weights from the other two logs, with a class of {CLASS_SIZE}",
        *(score_with_classes(name, held_out_models[name]) for name in LOG_NAMES),
    )
    for label, create_model in {"running mean": RunningMean, "drill": None}.items():
        scores = (
            score_model(load_log(name)[1], create_model or held_out_models[name], answer_limit=30)
            for name in LOG_NAMES[:2]
        )
        print_row(f"first 30 answers: {label}", *(format_scores([score]) for score in scores), "")
    print(f"\nFitted on the training learners of all logs: {fit_weights(LOG_NAMES)}")


if __name__ == "__main__":
    if DIRECTORY.is_dir():
        main()
    else:
        print("Skipped, because DRILL_PUBLIC_FILES names no directory with `learner-logs`.")
