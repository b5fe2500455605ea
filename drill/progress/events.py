"""The envelope that all events share. The event log is the single source of truth for progress."""

import json
import os
import re
from collections.abc import Callable
from datetime import UTC, date, datetime
from enum import StrEnum
from json.encoder import encode_basestring_ascii as _quote
from typing import Any, NamedTuple

from drill.core.cards import MAX_SIDE_LENGTH
from drill.core.limits import SEED_COUNT
from drill.core.sanitize import strip_control_characters
from drill.core.settings import is_ladder
from drill.progress.review import Review, is_review

EVENT_VERSION = 1
# Times in `datetime.MAXYEAR` are rejected, so that a new event can always sort after the others.
_MAX_YEAR_PREFIX = "9999"
ENVELOPE_FIELDS = ("version", "id", "kind", "time", "device", "sequence", "day", "question", "body")


class EventKind(StrEnum):
    """The kinds that this release writes. `Event.kind` can also hold a later release's."""

    REVIEW = "review"
    UNDO = "undo"
    OVERRULE = "overrule"
    SUSPEND = "suspend"
    FLAG = "flag"
    RENAME = "rename"
    LADDER = "ladder"
    LESSON = "lesson"
    KNOWN_QUESTION = "known_question"
    KNOWN_LESSON = "known_lesson"
    GOAL = "goal"
    CARD = "card"
    ASSIGNMENT = "assignment"


class Event(NamedTuple):
    """One entry of the log. Events sort into replay order.

    `time` is UTC, and `day` is the local study day. `extra` preserves any envelope fields that a
    later release adds.
    """

    time: str
    device: str
    sequence: int
    id: str
    version: int
    kind: str
    day: str
    question: str | None
    body: dict[str, Any]
    extra: dict[str, Any] | None = None

    @property
    def sort_key(self) -> str:
        """A string that sorts in replay order."""
        return f"{self.time} {self.device} {self.sequence:020} {self.id}"

    @property
    def day_ordinal(self) -> int:
        return date.fromisoformat(self.day).toordinal()

    def parse_review(self) -> Review:
        """Parse the body of this `review` event."""
        assert self.is_kind(EventKind.REVIEW)
        return Review.from_json(self.body)

    def is_kind(self, kind: EventKind) -> bool:
        """Return whether this is a `kind` event at `EVENT_VERSION`.

        Later versions are only stored.
        """
        return self.kind == kind and self.version == EVENT_VERSION


def format_timestamp(timestamp: datetime) -> str:
    """Format `timestamp` as ISO 8601 in UTC, with microseconds."""
    return timestamp.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def generate_event_id(timestamp: datetime) -> str:
    """Return a random id prefixed by `timestamp`, so that inserts append to the id index."""
    return f"{int(timestamp.timestamp()):09x}{os.urandom(10).hex()}"


def _is_known_lesson(body: dict[str, Any]) -> bool:
    has_valid_strings = type(body["lesson"]) is type(body["by"]) is str
    return has_valid_strings and type(body["known"]) is bool and 0 <= body["chance"] <= 1


def _is_goal(body: dict[str, Any]) -> bool:
    topics = body["topics"]
    deadline = body["by"]
    minutes = body["minutes"]
    return (
        type(topics) is list
        and all(type(topic) is str for topic in topics)
        and (deadline is None or date.fromisoformat(deadline).year <= 3000)
        and (minutes is None or 1 <= minutes <= 1440)
    )


def _is_card(body: dict[str, Any]) -> bool:
    sides = body["front"], body["back"]
    return (
        re.fullmatch("[0-9a-f]{8,32}", body["card"]) is not None
        and all(
            strip_control_characters(side).strip() and len(side) <= MAX_SIDE_LENGTH
            for side in sides
        )
        and type(body["deleted"]) is bool
    )


def _is_task(task: dict[str, Any]) -> bool:
    has_valid_integers = type(task["seed"]) is type(task["item"]) is int
    has_valid_strings = type(task["question"]) is str and task["question"].isprintable()
    return (
        has_valid_strings
        and has_valid_integers
        and 0 <= task["seed"] < SEED_COUNT
        and 0 <= task["points"] < 1e9
    )


def _is_assignment(body: dict[str, Any]) -> bool:
    return (
        type(body["sources"]) is type(body["tasks"]) is list
        and all(type(name) is str for name in (body["assignment"], *body["sources"]))
        and all(map(_is_task, body["tasks"]))
    )


# Checks of the body fields that replay relies on, for each kind that this release writes.
_BODY_VALIDATORS: dict[str, Callable[[dict[str, Any]], bool]] = {
    EventKind.REVIEW: is_review,
    EventKind.UNDO: lambda body: type(body["target"]) is str,
    EventKind.OVERRULE: lambda body: type(body["target"]) is str,
    EventKind.SUSPEND: lambda body: type(body["suspended"]) is bool,
    EventKind.FLAG: lambda body: type(body["note"]) is str,
    EventKind.RENAME: lambda body: type(body["to"]) is str and body["to"].isprintable(),
    EventKind.LADDER: lambda body: is_ladder(body["gaps"]),
    EventKind.LESSON: lambda body: type(body["lesson"]) is str,
    EventKind.KNOWN_QUESTION: lambda body: True,
    EventKind.KNOWN_LESSON: _is_known_lesson,
    EventKind.GOAL: _is_goal,
    EventKind.CARD: _is_card,
    EventKind.ASSIGNMENT: _is_assignment,
}
_KINDS_WITHOUT_QUESTION = (
    EventKind.LADDER,
    EventKind.LESSON,
    EventKind.KNOWN_LESSON,
    EventKind.GOAL,
    EventKind.CARD,
    EventKind.ASSIGNMENT,
)


def parse_event(fields: Any) -> Event | None:
    """Return the event that `fields` describe, or None if they are invalid."""
    try:
        time = fields["time"]
        device = fields["device"]
        sequence = fields["sequence"]
        event_id = fields["id"]
        version = fields["version"]
        kind = fields["kind"]
        day = fields["day"]
        question = fields["question"]
        body = fields["body"]
        if not (
            type(device) is type(event_id) is type(kind) is str
            and type(sequence) is type(version) is int
            and 0 <= sequence < 2**62 > version > 0
            and (question is None or (type(question) is str and question.isprintable()))
            and type(body) is dict
            and (device + event_id + kind).isprintable()
            and len(day) == 10 == time.index("T")
            and 1970 <= date.fromisoformat(day).year <= 3000
            and datetime.fromisoformat(time).tzinfo is UTC
            and time < _MAX_YEAR_PREFIX
        ):
            return None
        if version == EVENT_VERSION and (is_valid_body := _BODY_VALIDATORS.get(kind)):
            is_question_valid = (question is None) == (kind in _KINDS_WITHOUT_QUESTION)
            if not is_question_valid or not is_valid_body(body):
                return None
    except KeyError, TypeError, ValueError, AttributeError:
        return None
    extra = None
    if len(fields) > len(ENVELOPE_FIELDS):
        extra = {field: value for field, value in fields.items() if field not in ENVELOPE_FIELDS}
    return Event(time, device, sequence, event_id, version, kind, day, question, body, extra)


encode_compact_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class EventRow(NamedTuple):
    """An event as the database stores it, with `body` and `extra` as JSON."""

    time: str
    device: str
    sequence: int
    id: str
    version: int
    kind: str
    day: str
    question: str | None
    body: str
    extra: str | None

    @property
    def json_line(self) -> str:
        """The event as one line of a JSONL export."""
        envelope = (
            f'{{"version":{self.version},"id":{_quote(self.id)},"kind":{_quote(self.kind)},'
            f'"time":{_quote(self.time)},"device":{_quote(self.device)},'
            f'"sequence":{self.sequence},"day":{_quote(self.day)},'
            f'"question":{"null" if self.question is None else _quote(self.question)}'
        )
        suffix = f",{self.extra[1:]}" if self.extra else "}"
        return f'{envelope},"body":{self.body}{suffix}\n'


def serialize_event(event: Event, body_text: str | None = None) -> EventRow:
    """Convert `event` to a database row. `body_text` is its serialized body, if available."""
    extra = encode_compact_json(event.extra) if event.extra else None
    return EventRow._make((*event[:-2], body_text or encode_compact_json(event.body), extra))
