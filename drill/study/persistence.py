"""Persistence of session state with a revision check, and restoration of live objects from it."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import date
from typing import cast

from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.progress import history, saved_sessions
from drill.progress.log import EventLog
from drill.progress.review import PartRecord
from drill.progress.schedule import ScheduleState
from drill.progress.storage import StorageError
from drill.questions.marks import PartMark, Verdict
from drill.questions.scratchpad import Scratchpad
from drill.questions.types import Part
from drill.study.presentation import Presentation
from drill.study.session_queue import AnswerResult
from drill.study.state import (
    PresentationState,
    ResultState,
    SessionState,
    decode_state,
    encode_state,
)
from drill.workspace.workspace import Workspace


class StaleSessionError(DrillError):
    """An error raised when another window has saved a later revision of the session."""


def create_session_key(kind: str, parameters: Iterable[object]) -> str:
    """Return the key under which a session of this `kind` and these `parameters` is saved."""
    return f"{kind} {zlib.crc32(ascii(list(parameters)).encode()):08x}"


class SessionStore:
    """The saved state of the session `key`. With no `key`, nothing is saved."""

    def __init__(self, log: EventLog, key: str | None) -> None:
        self.key = key
        self._log = log
        self._revision = 0
        self._saved_content: object = None

    def create_state(self, session_id: str, day: date) -> SessionState:
        """Return an empty state with the next revision."""
        return SessionState(self._revision + 1, self._log.db.last_row_number, session_id, day)

    def load_state(self, *, drop_changed: bool = False) -> SessionState | None:
        """Load the state. `drop_changed` omits the questions with an event since it was saved."""
        if self.key is None:
            return None
        db = self._log.db
        with db.begin_read():
            self._revision = saved_sessions.read_revision(db, self.key)
            state = decode_state(saved_sessions.read_session(db, self.key) or "")
            self._saved_content = state and _get_content(state)
            if state is None or not (state.queue or state.results):
                return None
            if not drop_changed:
                return state
            changed_questions = saved_sessions.get_changed_questions(db, state.event_number)
        if state.queue and state.queue[0].question in changed_questions:
            state.presentation = None
        if changed_questions:
            state.queue = [
                entry for entry in state.queue if entry.question not in changed_questions
            ]
            state.undo_stack = []
        return state

    def is_saved(self, get_state: Callable[[], SessionState]) -> bool:
        """Return whether the result of `get_state` matches the saved state."""
        return self.key is None or _get_content(get_state()) == self._saved_content

    @contextmanager
    def open_transaction(self, get_state: Callable[[], SessionState]) -> Iterator[None]:
        """Check the revision, run the block, and save the state, all in one transaction."""
        db = self._log.db
        with self._log.begin_write():
            if self.key and saved_sessions.read_revision(db, self.key) != self._revision:
                raise StaleSessionError(
                    "This session has gone on in another window, so that action was not applied."
                )
            yield
            if self.key is None:
                return
            state = get_state()
            if not self._revision:
                saved_sessions.delete_old_sessions(db, state.day)
            saved_sessions.write_session(db, self.key, encode_state(state))
        self._revision = state.revision
        self._saved_content = _get_content(state)

    def save_final_state(self, get_state: Callable[[], SessionState]) -> None:
        """Save the state of a started session, unless another window has saved a later revision."""
        if self._revision and not self.is_saved(get_state):
            with (
                suppress_and_log(StorageError),
                suppress(StaleSessionError),
                self.open_transaction(get_state),
            ):
                pass


def _get_content(state: SessionState) -> object:
    """Return the fields of `state` that an action changes, for comparison."""
    inputs = state.presentation.inputs if state.presentation else []
    return list(state.queue), inputs, state.results, state.undo_stack, state.seed


def capture_presentation(presentation: Presentation, now: float) -> PresentationState:
    """Return the serialisable state of `presentation` at the timer value `now`."""
    variant = presentation.variant
    return PresentationState(
        variant.seed,
        variant.revision,
        presentation.scratchpad.seed,
        list(presentation.inputs),
        now - presentation.start_time,
    )


def restore_presentation(presentation: Presentation, state: PresentationState) -> None:
    """Replay the inputs of `state` on the new `presentation`, unless the question has been
    edited.
    """
    variant = presentation.variant
    if (variant.seed, variant.revision) == (state.seed, state.question_revision):
        presentation.scratchpad = Scratchpad(variant.data, state.scratchpad_seed)
        presentation.start_time -= state.elapsed_seconds
        presentation.replay_inputs(state.inputs)


def capture_result(result: AnswerResult) -> ResultState:
    """Return the serialisable state of `result`."""
    return ResultState(
        result.entry, result.event_id, result.seconds, result.is_overruled, result.known_scope
    )


def restore_results(workspace: Workspace, states: list[ResultState]) -> list[AnswerResult]:
    """Rebuild the results from their reviews, omitting any whose question has been edited."""
    log = workspace.log
    results = []
    for state in states:
        question = state.entry.question
        events = list(history.select_events(log.db, "where id = ?", [state.event_id]))
        if not events:
            continue
        review = events[0].parse_review()
        try:
            variant = workspace.library.build_variant(question, review.seed or 0)
        except DrillError:
            continue
        if variant.revision != review.revision:
            continue
        marks = list(map(_restore_mark, variant.parts, review.parts, strict=True))
        presentation = Presentation(
            variant, Scratchpad({}, 0), marks=marks, used_hint_count=review.hint_count
        )
        results.append(
            AnswerResult(
                state.entry,
                presentation,
                state.event_id,
                "pass" if state.is_overruled else review.grade,
                log.get_schedule_state(question) or ScheduleState(question),
                state.seconds,
                state.is_overruled,
                state.known_scope,
            )
        )
    return results


def _restore_mark(part: Part, record: PartRecord) -> PartMark:
    rubric_results = record.rubric_results
    return PartMark(
        cast(Verdict, record.verdict),
        part.model_answer,
        record.response,
        record.display_text,
        selected_indices=[index for index, _ in record.list_selected_choices()],
        mistake=record.mistake,
        covered_indices=[item.item_index for item in rubric_results if item.is_covered]
        if rubric_results
        else None,
    )
