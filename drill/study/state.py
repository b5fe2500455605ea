"""A session's state as a serialisable record, from which any front end can resume it."""

import json
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum, auto

import msgspec

from drill.core.error_log import suppress_and_log
from drill.study.presentation import LearnerInput
from drill.study.session_queue import QueueEntry


class UndoKind(StrEnum):
    """The kind of action that an undo step reverts."""

    ANSWER = auto()
    SKIP = auto()
    SUSPEND = auto()
    KNOW_QUESTION = auto()
    KNOW_LESSON = auto()


@dataclass(frozen=True)
class UndoStep:
    """An undo stack entry.

    `target` is the question, event or lesson, and `queue` is to be restored.
    """

    kind: UndoKind
    target: str = ""
    queue: list[QueueEntry] = field(default_factory=list)


class PresentationState(msgspec.Struct):
    """The question at the head of the queue. Replaying its `inputs` gives its marks again."""

    seed: int
    question_revision: str
    scratchpad_seed: int
    inputs: list[LearnerInput]
    elapsed_seconds: float


class ResultState(msgspec.Struct, array_like=True):
    """A recorded answer. Its marks are in the review `event_id`."""

    entry: QueueEntry
    event_id: str
    seconds: float
    is_overruled: bool
    known_scope: str


class SessionState(msgspec.Struct):
    """The saved state of a session.

    `revision` counts the saves, and `event_number` is the log's last row at the latest save. `seed`
    and `start_time` are those of a quiz or a practice attempt.
    """

    revision: int
    event_number: int
    session_id: str
    day: date
    queue: list[QueueEntry] = []
    presentation: PresentationState | None = None
    results: list[ResultState] = []
    undo_stack: list[UndoStep] = []
    seed: int | None = None
    start_time: datetime | None = None


def encode_state(state: SessionState) -> str:
    """Encode `state` as compact JSON."""
    return json.dumps(msgspec.to_builtins(state), separators=(",", ":"))


def decode_state(text: str) -> SessionState | None:
    """Decode `text`. Return None if it is damaged or in another release's format."""
    with suppress_and_log(ValueError, msgspec.ValidationError):
        # msgspec's own parser rejects an unpaired surrogate, which typed text can hold.
        return msgspec.convert(json.loads(text), SessionState)
    return None
