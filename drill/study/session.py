"""The session state machine, whose phase determines the allowed actions."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import date
from functools import partial
from typing import ClassVar, Self, assert_never

from drill.core.errors import DrillError
from drill.core.suggestions import Notice
from drill.document.figures import Document
from drill.library.library import Library
from drill.mastery.known_lessons import DECLARED_CONFIDENCE, mark_known, mark_unknown
from drill.progress import queries
from drill.progress.events import EventKind
from drill.progress.review import SessionMode
from drill.progress.storage import StorageError
from drill.questions.data_file import save_data
from drill.questions.marks import PartMark, RetryPolicy
from drill.questions.scratchpad import Scratchpad
from drill.questions.variant import Variant
from drill.study.persistence import (
    SessionStore,
    StaleSessionError,
    capture_presentation,
    capture_result,
    restore_presentation,
    restore_results,
)
from drill.study.presentation import Presentation
from drill.study.recording import SessionRecorder
from drill.study.rules import Action, Phase, RuleContext, get_denial_reason, is_relevant
from drill.study.session_queue import AnswerResult, QueueEntry, SessionQueue
from drill.study.state import PresentationState, SessionState, UndoKind, UndoStep
from drill.workspace.editor import can_edit
from drill.workspace.workspace import Workspace

MAX_OPEN_RESPONSE_LENGTH = 100_000


class Session:
    """A sequence of questions. A front end calls `advance`, then shows `presentation` by `phase`.

    Every action raises a `DrillError` with the reason if the rules do not allow it. A session with
    a `key` saves its state with each action, and `resume` continues from the saved state.
    """

    name: ClassVar[str] = "session"
    forbidden_actions: ClassVar[frozenset[Action]] = frozenset()
    # Without feedback, an answer leads straight to the next question.
    has_immediate_feedback: ClassVar[bool] = True
    retry_policy: ClassVar[RetryPolicy] = RetryPolicy.ALLOWED
    has_retries: ClassVar[bool] = True
    # Unless they are fixed, a seed that would repeat the question's last case is replaced.
    has_fixed_seeds: ClassVar[bool] = False
    # A test has a summary even if nothing is answered, and no context that could give a clue.
    is_test: ClassVar[bool] = False
    # Whether the session can continue although its saved queue is empty.
    can_refill_queue: ClassVar[bool] = False

    def __init__(
        self,
        workspace: Workspace,
        entries: Iterable[str | QueueEntry],
        mode: SessionMode = SessionMode.STUDY,
        key: str | None = None,
    ) -> None:
        """Queue `entries`. Only the `mode` `SessionMode.STUDY` changes the schedule."""
        self.workspace = workspace
        self.mode = mode
        self.queue = SessionQueue(
            entry if isinstance(entry, QueueEntry) else self._create_entry(entry)
            for entry in entries
        )
        self.presentation: Presentation | None = None
        self.offered_lesson: str | None = None
        self.position_label = ""
        self.entry_label = ""
        self.results: list[AnswerResult] = []
        self._recorder = SessionRecorder(workspace)
        self._store = SessionStore(workspace.log, key)
        self._notices: list[Notice] = []
        self._undo_stack: list[UndoStep] = []
        self._variant_cache: dict[tuple[QueueEntry, Library], Variant] = {}
        self._saved_presentation: tuple[QueueEntry, PresentationState] | None = None
        workspace.log.db.check_before_writing()

    def _create_entry(self, question: str, retry_of: str | None = None) -> QueueEntry:
        return QueueEntry(question, self.workspace.generate_seed(), retry_of)

    @property
    def day(self) -> date:
        return self._recorder.day

    @property
    def title(self) -> str:
        """The session's title, or "" if it has none."""
        return ""

    @property
    def cover(self) -> Document:
        """The document to show before the first question, which may be empty."""
        return ()

    @property
    def seconds_left(self) -> float | None:
        return None

    @property
    def attempt_id(self) -> str | None:
        """The id of the assignment attempt that the session's flags are exported with."""
        return None

    @property
    def can_resume(self) -> bool:
        """Whether the remaining questions are kept if the learner stops now."""
        return True

    @property
    def has_summary(self) -> bool:
        return self.is_test or bool(self.results)

    @property
    def first_try_results(self) -> list[AnswerResult]:
        return [result for result in self.results if not result.entry.retry_of]

    def take_notices(self) -> list[Notice]:
        """Return and clear the pending notices of the session and the workspace."""
        notices = self._notices
        self._notices = []
        return notices + self.workspace.take_notices()

    # Saving and resuming.

    def _get_state(self) -> SessionState:
        presentation = self.presentation
        is_in_progress = (
            presentation and presentation.inputs and not self._is_recorded(presentation)
        )
        state = self._store.create_state(self._recorder.session_id, self.day)
        state.queue = list(self.queue)
        state.results = list(map(capture_result, self.results))
        state.undo_stack = list(self._undo_stack)
        if presentation and is_in_progress and self.queue:
            if self.queue[0].question == presentation.variant.id:
                state.presentation = capture_presentation(presentation, self.workspace.timer())
        elif self._saved_presentation and state.queue[:1] == [self._saved_presentation[0]]:
            state.presentation = self._saved_presentation[1]
        return state

    def resume(self) -> Self:
        """Continue from the saved state, if there is one."""
        if state := self._store.load_state(drop_changed=not self.has_fixed_seeds):
            self._restore_state(state)
        return self

    def _restore_state(self, state: SessionState) -> None:
        """Restore today's `state`. Of an earlier day's, restore only an unfinished question."""
        head = state.queue[0] if state.queue else None
        if state.day == self.workspace.log.today and (head or self.can_refill_queue):
            self._recorder.session_id = state.session_id
            self.queue.replace_entries(state.queue)
            self.results = restore_results(self.workspace, state.results)
            self._undo_stack = state.undo_stack if len(self.results) == len(state.results) else []
        elif head and (head.retry_of or head.check_of):
            return
        self._restore_unfinished_question(state)

    def _restore_unfinished_question(self, state: SessionState) -> None:
        if state.presentation:
            self._saved_presentation = (state.queue[0], state.presentation)
            self.queue.move_to_head(state.queue[0])

    @contextmanager
    def _open_transaction(self) -> Iterator[None]:
        """Commit the block's events together with the resulting state, or change nothing."""
        queue = list(self.queue)
        results = [*self.results[:-1], *map(replace, self.results[-1:])]
        undo_stack = list(self._undo_stack)
        try:
            with self._store.open_transaction(self._get_state):
                yield
        except BaseException as error:
            self.queue.replace_entries(queue)
            self.results = results
            self._undo_stack = undo_stack
            if isinstance(error, StaleSessionError):
                self._reload_state()
            raise

    def _reload_state(self) -> None:
        """Reload the later revision that another window has saved."""
        self.presentation = None
        self.queue.clear()
        self.results = []
        self._undo_stack = []
        self.resume().advance()

    def _save_state(self) -> None:
        """Save a change that has no event. A `StorageError` becomes a notice."""
        if not self._store.is_saved(self._get_state):
            try:
                with self._open_transaction():
                    pass
            except StorageError as error:
                self._notices.append(Notice(str(error)))

    def end(self) -> None:
        """Stop the session, whose summary is about to be shown. Its questions may be resumed."""

        def get_final_state() -> SessionState:
            state = self._get_state()
            state.results = []
            state.undo_stack = []
            if self.can_resume:
                # A retry belongs to the session that missed its question, unless it is begun.
                head = state.queue[:1] if state.presentation else []
                state.queue = [
                    entry for entry in state.queue if not entry.retry_of or entry in head
                ]
            else:
                state.queue = []
                state.presentation = None
            return state

        self._store.save_final_state(get_final_state)

    # Permissions.

    def _is_recorded(self, presentation: Presentation) -> bool:
        return bool(self.results) and self.results[-1].presentation is presentation

    @property
    def phase(self) -> Phase:
        presentation = self.presentation
        if presentation is None or self.seconds_left == 0:
            return Phase.FINISHED
        if self.offered_lesson:
            return Phase.LESSON
        if presentation.part:
            return Phase.ANSWERING if presentation.pending_response is None else Phase.SELF_MARKING
        return Phase.FEEDBACK if self._is_recorded(presentation) else Phase.UNSAVED

    def _create_rule_context(self) -> RuleContext:
        context = RuleContext(self.phase, can_undo=bool(self._undo_stack))
        if presentation := self.presentation:
            context = context._replace(
                remaining_hint_count=len(presentation.variant.hints) - presentation.used_hint_count,
                answered_part_count=len(presentation.marks),
                has_data=bool(presentation.variant.data),
                needs_scratchpad=presentation.needs_scratchpad,
            )
        if self.results:
            last_result = self.results[-1]
            context = context._replace(
                has_answered=True,
                is_last_missed=last_result.grade == "miss",
                is_last_given_up=last_result.presentation.is_given_up,
                has_last_lesson=bool(last_result.presentation.lesson),
                is_last_declared_known=bool(last_result.known_scope),
            )
        return context

    def get_denial_reason(self, action: Action) -> str | None:
        """Return the reason that `action` is denied, or None if it is allowed."""
        if action in self.forbidden_actions:
            return f"A {self.name} has no {action.value}."
        return get_denial_reason(action, self._create_rule_context())

    def is_allowed(self, action: Action) -> bool:
        return self.get_denial_reason(action) is None

    def is_offered(self, action: Action) -> bool:
        """Return whether a screen should show a control for `action`."""
        if action is Action.UNDO and self.is_allowed(Action.STEP_BACK):
            return True
        if not (self.presentation and self.is_allowed(action)):
            return False
        return is_relevant(action, self._create_rule_context()) and (
            action is not Action.EDIT or can_edit(self.workspace, self.presentation.variant.id)
        )

    def require_action(self, action: Action) -> Presentation:
        """Return the current presentation, or raise `DrillError` if `action` is denied."""
        if reason := self.get_denial_reason(action):
            raise DrillError(reason)
        assert self.presentation is not None
        return self.presentation

    # Advancing.

    def prepare_next_variant(self) -> Variant | None:
        """Build the next variant. A question that cannot be built is dropped, with a notice."""
        self.workspace.log.checkpoint()
        while self.queue:
            # After an edit the library is a new one, and the variant is built again.
            cache_key = self.queue[0], self.workspace.library
            try:
                if cache_key not in self._variant_cache:
                    self._variant_cache = {cache_key: self._build_entry_variant(self.queue[0])}
                    self._recorder.prepare_recording(self._variant_cache[cache_key])
                return self._variant_cache[cache_key]
            except DrillError as error:
                self._report_omitted_question(self.queue.popleft().question, error)
        return None

    def _report_omitted_question(self, question: str, error: DrillError) -> None:
        self._notices.append(Notice(f"Left out {question}.\n{error}"))

    def _build_entry_variant(self, entry: QueueEntry) -> Variant:
        library = self.workspace.library
        seed = entry.seed
        if not self.has_fixed_seeds:
            shown_cases = self.workspace.log.list_shown_cases(entry.question)
            seed = library.choose_seed_for_new_case(entry.question, seed, shown_cases)
        return library.build_variant(entry.question, seed)

    def advance(self) -> None:
        """Show the question at the head of the queue, or finish if there is none."""
        self.presentation = None
        self.offered_lesson = None
        variant = self.prepare_next_variant()
        saved_entry, saved_presentation = self._saved_presentation or (None, None)
        self._saved_presentation = None
        if variant:
            scratchpad = Scratchpad(variant.data, self.workspace.generate_seed())
            self.presentation = Presentation(
                variant, scratchpad, self.workspace.timer(), retry_policy=self.retry_policy
            )
            if saved_presentation and saved_entry == self.queue[0]:
                restore_presentation(self.presentation, saved_presentation)
            self.offered_lesson = self._find_lesson_to_offer(self.presentation)
            self.position_label = self._format_position()
            self.entry_label = self.queue[0].label
            try:
                self._save_state()
            except StaleSessionError as error:
                self._notices.append(Notice(str(error)))

    @property
    def progress(self) -> tuple[int, int]:
        """The number of answered questions, and the total number."""
        return len(self.results), len(self.results) + len(self.queue)

    def _format_position(self) -> str:
        answer_count, question_count = self.progress
        return f"{answer_count + 1} of {question_count}"

    def _find_lesson_to_offer(self, presentation: Presentation) -> str | None:
        """Return the lesson of `presentation` if this is the learner's first question in it."""
        log = self.workspace.log
        lesson = presentation.lesson
        if not lesson or Action.LESSON in self.forbidden_actions or self.queue[0].check_of:
            return None
        is_studied = self._recorder.get_schedule_state(presentation.variant.id).due_day
        return None if is_studied or lesson in log.find_seen_lessons() else lesson

    def mark_lesson_seen(self) -> None:
        """Record the offered lesson as read or skipped, and start timing its question."""
        lesson = self.offered_lesson
        self.offered_lesson = None
        if lesson and self.presentation:
            self.presentation.start_time = self.workspace.timer()
            self._recorder.record_event(EventKind.LESSON, None, lesson=lesson)

    # Answering.

    @property
    def draft(self) -> str:
        """The unrecorded response to the current part from an earlier presentation."""
        assert self.presentation is not None
        assert self.presentation.part is not None
        return self.workspace.drafts.read(self.presentation.variant.id, self.presentation.part.id)

    def create_draft_saver(self) -> Callable[[str], None]:
        """Create a callback that saves the current part's draft, even after the session
        advances.
        """
        assert self.presentation is not None
        assert self.presentation.part is not None
        return partial(
            self.workspace.drafts.save, self.presentation.variant.id, self.presentation.part.id
        )

    def submit(self, response: str) -> PartMark | None:
        """Submit `response`, and record the question after its last part.

        An open part takes two calls: the text, which returns no mark, and then the learner's grade.
        """
        presentation = self.require_action(Action.ANSWER)
        assert presentation.part is not None
        mark = None
        if presentation.part.is_self_marked and self.phase is Phase.ANSWERING:
            self.create_draft_saver()(response)
            if len(response) > MAX_OPEN_RESPONSE_LENGTH:
                message = (
                    f"An answer can be at most {MAX_OPEN_RESPONSE_LENGTH:,} characters "
                    f"long, and this has "
                    f"{len(response):,}. It is saved as a draft, so that you can shorten it."
                )
                return PartMark("unreadable", (message,))
            presentation.write_answer(response.strip())
        else:
            mark = presentation.submit(response)
        if presentation.part:
            self._save_state()
        else:
            self.save()
        return mark

    def give_up(self) -> None:
        """Mark the remaining parts as unanswered, and record the question."""
        self.require_action(Action.GIVE_UP).give_up()
        self.save()

    def save(self) -> None:
        """Record the finished answer. On failure it stays in memory, and can be saved later."""
        presentation = self.presentation
        assert presentation is not None
        with self._open_transaction():
            result = self._recorder.record_answer(self.queue[0], presentation, self.mode)
            entry = self.queue.popleft()
            self.results.append(result)
            self._undo_stack.append(UndoStep(UndoKind.ANSWER))
            if result.grade == "miss" and self.has_retries and not entry.retry_of:
                self.queue.append(self._create_entry(entry.question, retry_of=result.event_id))
        self._recorder.restart_idle_timer()
        for part in presentation.open_responses:
            self.workspace.drafts.discard(entry.question, part)
        for previous_result in self.results[-2:-1]:
            previous_result.presentation.clear_scratchpad()  # It may hold large resamples.
        if not self.has_immediate_feedback:
            self.advance()

    def take_hint(self) -> Document:
        hint = self.require_action(Action.HINT).take_hint()
        self._save_state()
        return hint

    def calculate(self, line: str) -> Document:
        """Run `line` in the scratchpad."""
        presentation = self.require_action(Action.SCRATCHPAD)
        try:
            return presentation.calculate(line)
        finally:
            self._save_state()

    def save_data(self) -> str:
        """Save the question's data to a file, and return Markdown that explains how to load it."""
        variant = self.require_action(Action.SAVE_DATA).variant
        return save_data(variant.data, self.workspace.home.saved_data, variant.id, variant.seed)

    # Undo and corrections.

    def undo(self) -> None:
        """Go back one part if possible, or else revert the last answer, skip or suspension."""
        if self.is_allowed(Action.STEP_BACK):
            self.require_action(Action.STEP_BACK).step_back()
            self._save_state()
            return
        self.require_action(Action.UNDO)
        with self._leave_question():
            self._revert_step(self._undo_stack.pop())

    @contextmanager
    def _leave_question(self) -> Iterator[None]:
        """Run the block in a transaction that discards the question's inputs, and then advance."""
        presentation = self.presentation
        try:
            with self._open_transaction():
                yield
                self.presentation = None
        except StorageError:
            self.presentation = presentation
            raise
        self.advance()

    def _revert_step(self, step: UndoStep) -> None:
        match step.kind:
            case UndoKind.ANSWER:
                self._undo_answer()
                return
            case UndoKind.SKIP:
                pass
            case UndoKind.SUSPEND:
                self._recorder.record_event(EventKind.SUSPEND, step.target, suspended=False)
            case UndoKind.KNOW_QUESTION:
                self._recorder.record_event(
                    EventKind.UNDO, self.results[-1].entry.question, target=step.target
                )
                self._set_declared_known("")
            case UndoKind.KNOW_LESSON:
                mark_unknown(self.workspace.log, [step.target], "learner")
                self._set_declared_known("")
            case _:
                assert_never(step.kind)
        self.queue.replace_entries(step.queue)

    def _undo_answer(self) -> None:
        """Void the last answer and queue its question next, with a new seed since its key was
        shown.
        """
        result = self.results[-1]
        self._recorder.record_event(EventKind.UNDO, result.entry.question, target=result.event_id)
        self.queue.drop_retry(self.results.pop().event_id)
        self.queue.appendleft(replace(result.entry, seed=self.workspace.generate_seed()))

    def _push_undo_step(self, kind: UndoKind, target: str = "") -> None:
        self._undo_stack.append(UndoStep(kind, target, list(self.queue)))

    @contextmanager
    def _amend_last_result(self) -> Iterator[AnswerResult]:
        """Run the block in a transaction, and advance if it dequeues the question being asked."""
        current_entry = None if self.phase is Phase.FEEDBACK else self.queue[0]
        with self._open_transaction():
            yield self.results[-1]
        if current_entry and current_entry not in self.queue:
            self.advance()

    def overrule(self) -> None:
        """Change the last miss to a pass at the learner's request, and log it as self-marked."""
        self.require_action(Action.OVERRULE)
        with self._amend_last_result() as result:
            self._recorder.record_event(
                EventKind.OVERRULE, result.entry.question, target=result.event_id
            )
            result.grade = "pass"
            result.is_overruled = True
            result.schedule_state = self._recorder.get_schedule_state(result.entry.question)
            self.queue.drop_retry(result.event_id)

    def mark_question_known(self) -> None:
        """Mark the last question as known, so that it skips the ladder."""
        self.require_action(Action.KNOW)
        with self._amend_last_result() as result:
            event = self._recorder.record_event(EventKind.KNOWN_QUESTION, result.entry.question)
            self._push_undo_step(UndoKind.KNOW_QUESTION, event)
            self._set_declared_known("question")
            self.queue.drop_question(result.entry.question)

    def mark_lesson_known(self) -> None:
        """Mark the last question's lesson as known, so that spot checks replace its new
        questions.
        """
        self.require_action(Action.KNOW)
        log = self.workspace.log
        syllabus = self.workspace.library.syllabus
        with self._amend_last_result() as result:
            lesson = syllabus.lessons[syllabus.get_lesson_id(result.entry.question)]
            mark_known(log, {lesson.id: DECLARED_CONFIDENCE}, "learner")
            self._push_undo_step(UndoKind.KNOW_LESSON, lesson.id)
            self._set_declared_known("lesson")
            new_questions = set(lesson.questions).difference(
                queries.list_studied_or_suspended(log.db)
            )
            self.queue.replace_entries(
                entry for entry in self.queue if entry.question not in new_questions
            )

    def _set_declared_known(self, scope: str) -> None:
        result = self.results[-1]
        result.known_scope = scope
        result.schedule_state = self._recorder.get_schedule_state(result.entry.question)

    def skip(self) -> None:
        """Move the current question to the end of the queue, or drop it if already skipped."""
        self.require_action(Action.SKIP)
        with self._leave_question():
            self._push_undo_step(UndoKind.SKIP)
            self.queue.skip_head()

    def suspend(self) -> None:
        """Suspend the current question, and advance."""
        question = self.require_action(Action.SUSPEND).variant.id
        with self._leave_question():
            self._recorder.record_event(EventKind.SUSPEND, question, suspended=True)
            self._push_undo_step(UndoKind.SUSPEND, question)
            self.queue.drop_question(question)

    def flag(self, note: str) -> None:
        """Record a flag with `note` on the current question."""
        variant = self.require_action(Action.FLAG).variant
        body = {"note": note, "seed": variant.seed, "revision": variant.revision}
        if self.attempt_id:
            body["assignment"] = self.attempt_id
        self._recorder.record_event(EventKind.FLAG, variant.id, **body)
