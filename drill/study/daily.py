"""Daily sessions: today's plan, and practice of often missed questions."""

from collections.abc import Collection, Mapping
from typing import Self

from drill.core.errors import DrillError
from drill.mastery.known_lessons import load_known_lessons
from drill.planning.goals import create_goal_plan
from drill.planning.plan import (
    create_plan,
    list_cards_added_today,
    select_weak_questions,
)
from drill.planning.spot_checks import SpotCheck, find_due_checks
from drill.progress.review import SessionMode
from drill.questions.marks import PartMark
from drill.questions.scratchpad import Scratchpad
from drill.questions.variant import Variant
from drill.study.persistence import create_session_key
from drill.study.presentation import Presentation
from drill.study.recording import SessionRecorder
from drill.study.session import Session
from drill.study.session_queue import AnswerResult, QueueEntry
from drill.workspace.workspace import Workspace


class NothingToPractiseError(DrillError):
    """A signal that no question needs practice. Front ends do not treat it as a failure."""


def _create_entry(question: str, seed: int, checks: Mapping[str, SpotCheck]) -> QueueEntry:
    lesson, claim = checks.get(question, (None, None))
    return QueueEntry(question, seed, lesson=lesson, check_of=claim)


def _find_current_checks(workspace: Workspace) -> dict[str, SpotCheck]:
    return find_due_checks(workspace, load_known_lessons(workspace.log, workspace.library))


class DailySession(Session):
    """A session for today's plan or, with `extra`, for ten more minutes."""

    def __init__(
        self, workspace: Workspace, topics: Collection[str] = (), *, extra: bool = False
    ) -> None:
        super().__init__(workspace, [], key=create_session_key("study", topics))
        self._topics = topics
        self._is_extra_time = extra
        self._library = workspace.library
        self._has_read_lesson = False
        self._is_surveying = False
        self.resume()

    def resume(self) -> Self:
        """Restore any saved state and plan the day. Extra minutes are not planned twice."""
        super().resume()
        self._received_count = self.workspace.maintenance.received_count
        if not (self._is_extra_time and self.results):
            self._plan_queue()
        return self

    def _plan_queue(self) -> None:
        """Rebuild the queue.

        Queued entries keep their seeds, and retries and skips stay at the end.
        """
        self._received_count = self.workspace.maintenance.received_count
        plan = create_plan(self.workspace, self._topics, extra=self._is_extra_time)
        self._is_surveying = bool(plan.goal and plan.goal.survey_questions)
        planned_questions = set(plan.queue)
        deferred_entries = [
            entry
            for entry in self.queue
            if entry.retry_of or (entry.is_skipped and entry.question in planned_questions)
        ]
        entry_by_question = {entry.question: entry for entry in self.queue if not entry.retry_of}
        entries = [
            entry_by_question.get(question)
            or _create_entry(question, self.workspace.generate_seed(), plan.checks)
            for question in plan.queue
        ]
        head = self.queue[0] if self.queue else None
        self.queue.replace_entries(
            [*(entry for entry in entries if not entry.is_skipped), *deferred_entries]
        )
        # A resumed session continues with the question that was on the screen.
        if head and self.presentation is None and (self._saved_presentation or head in self.queue):
            self.queue.move_to_head(head)

    def advance(self) -> None:
        has_new_events = self._received_count != self.workspace.maintenance.received_count
        # Answers from another machine change the plan, and so does a lesson that is declared known.
        # A goal's survey opens many lessons, and the time spent reading them is not planned.
        is_plan_stale = has_new_events or self._is_lesson_just_declared() or self._has_read_lesson
        self._has_read_lesson = False
        if is_plan_stale and not self._is_extra_time:
            self._plan_queue()
        if self.presentation and self.results and self.results[-1].entry.check_of:
            self._queue_follow_up_check(self.results[-1])
        self._queue_new_cards()
        super().advance()

    def mark_lesson_seen(self) -> None:
        super().mark_lesson_seen()
        self._has_read_lesson = self._is_surveying

    def _queue_new_cards(self) -> None:
        """Append the cards that were added during this session to the queue."""
        library = self.workspace.library
        if library is self._library:
            return
        previous_types = self._library.types
        self._library = library
        queued_questions = {entry.question for entry in self.queue}
        selected_types = (
            library.resolve_topics(self._topics, strict=False).types
            if self._topics
            else library.types
        )
        for card in list_cards_added_today(self.workspace):
            is_new = card not in previous_types and not self.workspace.log.get_schedule_state(card)
            if is_new and card in selected_types and card not in queued_questions:
                self.queue.append(self._create_entry(card))

    def _is_lesson_just_declared(self) -> bool:
        last_result = self.results[-1] if self.results else None
        return bool(
            last_result
            and last_result.presentation is self.presentation
            and last_result.known_scope == "lesson"
        )

    def _queue_follow_up_check(self, result: AnswerResult) -> None:
        """Queue a second question next if `result` is a missed spot check.

        If that miss has reopened a lesson, plan the day again.
        """
        if result.presentation is not self.presentation or result.grade != "miss":
            return
        known_lessons = load_known_lessons(self.workspace.log, self.workspace.library)
        if result.entry.lesson not in known_lessons:
            self.queue.replace_entries(
                entry for entry in self.queue if not entry.check_of or entry.lesson in known_lessons
            )
            if not self._is_extra_time:
                self._plan_queue()
        checks = find_due_checks(self.workspace, known_lessons)
        for question, check in checks.items():
            if check.lesson == result.entry.lesson:
                self.queue.drop_question(question)
                self.queue.appendleft(
                    _create_entry(question, self.workspace.generate_seed(), checks)
                )

    def _undo_answer(self) -> None:
        undone_entry = self.results[-1].entry
        if undone_entry.check_of:
            self.queue.replace_entries(
                entry for entry in self.queue if entry.check_of != undone_entry.check_of
            )
        super()._undo_answer()


def create_daily_session(
    workspace: Workspace, selected_topics: Collection[str], default_topics: Collection[str] = ()
) -> DailySession:
    """Create today's session. `selected_topics` are studied even if the day's time is used."""
    session = DailySession(workspace, selected_topics or default_topics)
    if selected_topics and not session.queue:
        return DailySession(workspace, selected_topics, extra=True)
    return session


def create_practice_session(workspace: Workspace, questions: Collection[str]) -> Session:
    """Create a session of `questions` that changes no review date."""
    return Session(
        workspace, questions, SessionMode.PRACTICE, create_session_key("practice", questions)
    ).resume()


def create_weak_practice_session(workspace: Workspace, topics: Collection[str] = ()) -> Session:
    """Create a practice session of the most often missed questions in `topics`."""
    if not (questions := select_weak_questions(workspace, topics)):
        raise NothingToPractiseError(
            "Nothing has been missed lately, so there is nothing to practise."
        )
    return Session(
        workspace, questions, SessionMode.PRACTICE, create_session_key("weak spots", topics)
    ).resume()


def record_marked_answer(
    workspace: Workspace, variant: Variant, marks: list[PartMark]
) -> AnswerResult:
    """Record an answer given outside any session, as the daily session would."""
    presentation = Presentation(variant, Scratchpad({}, 0), marks=marks)
    checks = _find_current_checks(workspace)
    goal = create_goal_plan(workspace)
    if goal and goal.goal.deadline and (check := goal.find_check(variant.id)):
        checks[variant.id] = check
    entry = _create_entry(variant.id, variant.seed, checks)
    return SessionRecorder(workspace).record_answer(
        entry, presentation, SessionMode.STUDY, is_timed=False
    )
