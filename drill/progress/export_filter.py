"""The subset of a log that a limited export contains."""

from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from drill.core.cards import CARD_BANK
from drill.core.paths import Home
from drill.progress import history
from drill.progress.attempts import Attempt, get_attempt_id
from drill.progress.events import Event, EventKind, serialize_event
from drill.progress.log import EventLog


@contextmanager
def open_filtered_log(
    log: EventLog,
    questions: Collection[str],
    lessons: Collection[str],
    attempts: Collection[Attempt],
) -> Iterator[EventLog]:
    """Yield a temporary log with only the events of `questions`, `lessons` and `attempts`.

    It is a separate log, so no report made from it can leak other events. Each attempt is included
    in full, whichever banks its questions are in.
    """
    with TemporaryDirectory() as directory:
        home = Home(Path(directory))
        with (
            closing(EventLog(home, log.clock, log.rollover_hour)) as filtered_log,
            log.db.begin_read(),
        ):
            filtered_log.merge_rows(
                map(serialize_event, _iter_selected_events(log, questions, lessons))
            )
            filtered_log.merge_rows(map(serialize_event, _iter_attempt_events(log, attempts)))
        with closing(EventLog(home, log.clock, log.rollover_hour, read_only=True)) as filtered_log:
            yield filtered_log


def _iter_attempt_events(log: EventLog, attempts: Collection[Attempt]) -> Iterator[Event]:
    """Yield the tasks, answers and flags of `attempts`, and the renames of their questions."""
    for attempt in attempts:
        yield from (*attempt.events, *attempt.answers.values())
    tasks = [task for attempt in attempts for tasks in attempt.task_lists for task in tasks]
    attempt_ids = {attempt.id for attempt in attempts}
    seeds = [task.seed for task in tasks]
    question_ids = log.load_rename_map().find_source_ids({task.question for task in tasks})
    for flag in history.list_events_of_kind(log.db, EventKind.FLAG):
        # A flag from release 0.2.0 names no attempt, but it has its task's seed.
        if get_attempt_id(flag) in attempt_ids or flag.body.get("seed") in seeds:
            yield flag
    for rename in history.list_events_of_kind(log.db, EventKind.RENAME):
        if rename.question in question_ids:
            yield rename


def _iter_selected_events(
    log: EventLog, questions: Collection[str], lessons: Collection[str]
) -> Iterator[Event]:
    """Yield the events of `questions` and `lessons`, except undone answers.

    Ladder events are included, since the schedule depends on them.
    """
    yield from history.list_events_of_kind(log.db, EventKind.LADDER)
    for kind in (EventKind.LESSON, EventKind.KNOWN_LESSON):
        yield from (
            event
            for event in history.list_events_of_kind(log.db, kind)
            if event.body["lesson"] in lessons
        )
    for event in history.list_events_of_kind(log.db, EventKind.CARD):
        if f"{CARD_BANK}/{event.body['card']}" in questions:
            yield event
    rename_map = log.load_rename_map()
    corrections = history.load_corrections(log.db)
    for source_id in sorted(rename_map.find_source_ids(questions)):
        for event in history.select_events(log.db, "where question = ?", [source_id]):
            if event.is_kind(EventKind.RENAME):
                current_id = rename_map.resolve_question(event._replace(question=event.body["to"]))
            else:
                current_id = rename_map.resolve_question(event)
            if (
                current_id in questions
                and event.kind != EventKind.UNDO
                and not corrections.is_voided(event)
            ):
                yield event
