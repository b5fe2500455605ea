"""The log's answers, as the learner model and the checks of known lessons read them."""

import json
from collections.abc import Callable, Collection, Iterator
from datetime import datetime

from drill.core.question_types import MAX_DIFFICULTY, compute_default_difficulty, get_type_facts
from drill.mastery.model import Observation, QuestionFacts
from drill.progress import history
from drill.progress.events import EVENT_VERSION, Event
from drill.progress.log import EventLog
from drill.progress.replay import Corrections, RecordedAnswer


def create_observation(event: Event, corrections: Corrections) -> Observation:
    """Convert the review `event`. Release 0.2.0 stored neither `topic` nor `difficulty`."""
    body = event.body
    lesson = body.get("topic")
    difficulty = body.get("difficulty")
    if not isinstance(difficulty, int | float) or abs(difficulty) > MAX_DIFFICULTY:
        difficulty = compute_default_difficulty(body["type"], len(body["parts"]))
    question = QuestionFacts(
        str(event.question),
        lesson if isinstance(lesson, str) and lesson.isprintable() else "",
        get_type_facts(body["type"]).guess_rate,
        difficulty,
    )
    time = datetime.fromisoformat(event.time).timestamp()
    return Observation(question, corrections.get_effective_grade(event), time, event.day_ordinal)


def iter_first_tries(
    log: EventLog,
    questions: Collection[str],
    start_time: str,
    is_needed: Callable[[str], bool] = lambda question: True,
) -> Iterator[tuple[str, RecordedAnswer]]:
    """Yield the current question id and the answer of each first try since `start_time`, in order.

    They are the answers to `questions`, in any mode, that are neither undone nor deferred. An
    answer is decoded only if `is_needed` holds for its question when its turn comes.
    """
    db = log.db
    rename_map = log.load_rename_map()
    corrections = history.load_corrections(db)
    condition = (
        "where question in (select value from json_each(?)) and time >= ? and kind = 'review'"
        f" and version = {EVENT_VERSION} order by time, device, sequence, id"
    )
    source_ids = json.dumps(list(rename_map.find_source_ids(questions)))
    horizon = log.horizon
    for row in history.select_rows(db, condition, [source_ids, start_time]):
        question = rename_map.resolve_question(Event(*row[:-2], {}))
        if question in questions and is_needed(question):
            event = history.decode_event(row, db.file, json.loads)
            answer = corrections.apply_to_review(event)
            if answer.review.attempt == 1 and not answer.is_undone and event.day_ordinal <= horizon:
                yield question, answer
