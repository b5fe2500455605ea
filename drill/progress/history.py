"""Queries for the events in the log. A question's history follows its renames."""

import json
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from drill.progress.database import Database
from drill.progress.events import EVENT_VERSION, Event, EventKind, EventRow
from drill.progress.parsing import parse_json
from drill.progress.replay import Corrections, LadderHistory
from drill.progress.storage import create_corruption_error

EVENT_COLUMNS = ", ".join(Event._fields)
INSERT_EVENT_SQL = (
    f"insert or ignore into events ({EVENT_COLUMNS}) values ({', '.join('?' * len(Event._fields))})"
)
# Only row numbers are sorted, so that the bodies are not buffered in memory.
REPLAY_ORDER_SQL = (
    "join (select number as sorted from events order by time, device, sequence, id limit -1)"
    " on number = sorted"
)
_MAX_ROW_NUMBER = 2**63 - 1
_MAX_SORT_KEY = "~"


def decode_event(
    row: Sequence[Any], file: Path, parse_review: Callable[[str], Any] = parse_json
) -> Event:
    """Convert `row` to an `Event`. If its JSON is invalid, report `file` as corrupt.

    Code that runs at start-up passes `json.loads` as `parse_review`, to avoid importing msgspec.
    """
    time, device, sequence, event_id, version, kind, day, question, body, extra = row
    try:
        # Only review bodies are numerous enough to amortise the import time of msgspec.
        body = parse_review(body) if kind == EventKind.REVIEW else json.loads(body)
        extra = extra and json.loads(extra)
    except ValueError, TypeError:
        raise create_corruption_error(file, f"event {event_id!r} is not valid JSON") from None
    return Event(time, device, sequence, event_id, version, kind, day, question, body, extra)


def select_rows(db: Database, condition: str, parameters: Sequence[Any] = ()) -> Iterator[EventRow]:
    """Return an iterator over the undecoded event rows that match the SQL `condition`."""
    return map(
        EventRow._make, db.iter_rows(f"select {EVENT_COLUMNS} from events {condition}", parameters)
    )


def select_events(db: Database, condition: str, parameters: Sequence[Any] = ()) -> Iterator[Event]:
    """Yield the events that match the SQL `condition`."""
    for row in db.iter_rows(f"select {EVENT_COLUMNS} from events {condition}", parameters):
        yield decode_event(row, db.file)


def list_events_of_kind(
    db: Database, kind: EventKind, max_row_number: int = _MAX_ROW_NUMBER
) -> list[Event]:
    """Return the events of `kind` up to `max_row_number`, in replay order.

    `kind` cannot be `REVIEW`, which the partial index excludes.
    """
    condition = (
        f"where kind != 'review' and kind = ? and version = {EVENT_VERSION} and +number <= ?"
    )
    return sorted(select_events(db, condition, [kind, max_row_number]))


def load_ladder_history(db: Database, max_row_number: int = _MAX_ROW_NUMBER) -> LadderHistory:
    """Return the ladder changes that are stored up to `max_row_number`."""
    return LadderHistory(list_events_of_kind(db, EventKind.LADDER, max_row_number))


def load_rename_map(db: Database) -> RenameMap:
    """Return the map of all logged renames."""
    return RenameMap(list_events_of_kind(db, EventKind.RENAME))


def load_corrections(db: Database) -> Corrections:
    """Return all logged undos and overrules."""
    return Corrections(
        event for kind in Corrections.KINDS for event in list_events_of_kind(db, kind)
    )


def find_renames_to(
    db: Database, question: str, max_row_number: int = _MAX_ROW_NUMBER
) -> list[Event]:
    """Return the `rename` events, up to `max_row_number`, whose target is `question`."""
    condition = "where kind = 'rename' and json_extract(body, '$.to') = ? and +number <= ?"
    return [
        event
        for event in select_events(db, condition, [question, max_row_number])
        if event.is_kind(EventKind.RENAME)
    ]


def load_question_events(
    db: Database, question: str, max_row_number: int = _MAX_ROW_NUMBER
) -> list[Event]:
    """Return the events of `question` up to `max_row_number`, in replay order.

    A rename transfers all earlier events, so a reused id starts with an empty history.
    """
    events: list[Event] = []
    pending = [(question, _MAX_SORT_KEY)]
    while pending:
        question_id, end_key = pending.pop()
        direct_events = sorted(
            select_events(db, "where question = ? and +number <= ?", [question_id, max_row_number])
        )
        if end_key != _MAX_SORT_KEY:
            direct_events = [event for event in direct_events if event.sort_key < end_key]
        start_key = max(
            (event.sort_key for event in direct_events if event.is_kind(EventKind.RENAME)),
            default="",
        )
        events += (
            [event for event in direct_events if event.sort_key > start_key]
            if start_key
            else direct_events
        )
        for rename in find_renames_to(db, question_id, max_row_number):
            if start_key < rename.sort_key < end_key:
                pending.append((str(rename.question), rename.sort_key))
    return sorted(events)


class RenameMap:
    """A map from an event's question id to its current id, which follows `rename` events.

    `unsaved` maps old ids to new ids for renames that are not in the log yet.
    """

    def __init__(self, events: Iterable[Event], unsaved: Mapping[str, str] | None = None) -> None:
        self._unsaved_renames = unsaved or {}
        self._renames: dict[str | None, list[Event]] = {}
        for rename in sorted(event for event in events if event.is_kind(EventKind.RENAME)):
            self._renames.setdefault(rename.question, []).append(rename)

    def resolve_question(self, event: Event) -> str:
        """Return the current id of the question of `event`, or an empty string if it has none."""
        question = event.question
        while question in self._renames:
            next_rename = next(
                (rename for rename in self._renames[question] if rename > event), None
            )
            if next_rename is None:
                break
            event = next_rename
            question = next_rename.body["to"]
        return self._unsaved_renames.get(question, question) if question else ""

    def find_source_ids(self, questions: Collection[str]) -> set[str]:
        """Return `questions`, and every id that has been renamed to any of them."""
        question_ids = {
            *questions,
            *(old_id for old_id, new_id in self._unsaved_renames.items() if new_id in questions),
        }
        return question_ids | {
            old_id
            for old_id in self._renames
            if old_id and self.find_reachable_ids([old_id]) & question_ids
        }

    def find_reachable_ids(self, questions: Iterable[str]) -> set[str]:
        """Return `questions`, and every id that any of them has been renamed to."""
        question_ids = set(questions)
        pending = list(question_ids.intersection(self._renames))
        while pending:
            new_ids = {
                rename.body["to"] for rename in self._renames.get(pending.pop(), ())
            } - question_ids
            question_ids |= new_ids
            pending += new_ids
        return question_ids
