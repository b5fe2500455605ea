"""The base of quizzes and assignments: fixed questions, no help, and feedback only at the end."""

from abc import ABC, abstractmethod
from collections import Counter
from datetime import datetime
from typing import NamedTuple

from drill.core.grades import Grade
from drill.core.suggestions import Notice
from drill.progress.replay import RecordedAnswer
from drill.progress.review import SessionMode
from drill.questions.marks import RetryPolicy
from drill.questions.scratchpad import Scratchpad
from drill.questions.variant import Variant
from drill.study.presentation import Presentation
from drill.study.rules import Action
from drill.study.session import Session
from drill.study.state import SessionState
from drill.workspace.workspace import Workspace


class QuestionOutcome(NamedTuple):
    """The result of one question in a summary.

    `grade` is None if it is unanswered. An `RecordedAnswer` is from an earlier session.
    """

    variant: Variant
    grade: Grade | None
    answer: Presentation | RecordedAnswer


class ScoredSession(Session, ABC):
    """A session with fixed questions, a score and an optional time limit in `minutes`."""

    forbidden_actions = frozenset(
        {Action.HINT, Action.UNDO, Action.OVERRULE, Action.LESSON, Action.SUSPEND, Action.KNOW}
    )
    retry_policy = RetryPolicy.ONLY_FOR_DIGITS
    has_immediate_feedback = False
    has_retries = False
    has_fixed_seeds = True
    is_test = True

    def __init__(self, workspace: Workspace, minutes: float | None, key: str) -> None:
        super().__init__(workspace, [], SessionMode.QUIZ, key)
        self.minutes = minutes
        self.seed = 0
        self.variants: list[Variant] = []
        self._earlier_answers: dict[str, RecordedAnswer] = {}
        self._start_timer(workspace.log.clock())

    def _start_timer(self, start_time: datetime) -> None:
        self._start_time = start_time
        self._timer_origin = self.workspace.timer() - self._get_clock_seconds()

    def _get_clock_seconds(self) -> float:
        return max(0, (self.workspace.log.clock() - self._start_time).total_seconds())

    def _get_state(self) -> SessionState:
        state = super()._get_state()
        state.seed = self.seed
        state.start_time = self._start_time
        return state

    def _is_resumable(self, state: SessionState) -> bool:
        """Return whether `state` is from today, with questions and time left."""
        if not (state.queue and state.start_time and state.day == self.workspace.log.today):
            return False
        elapsed = self.workspace.log.clock() - state.start_time
        return self.minutes is None or elapsed.total_seconds() < self.minutes * 60

    def _restore_state(self, state: SessionState) -> None:
        """Restore `state` if its questions and their seeds are the session's."""
        entries = [*state.queue, *(result.entry for result in state.results)]
        seeds = {variant.id: variant.seed for variant in self.variants}
        if self._is_resumable(state) and all(
            seeds.get(entry.question) == entry.seed for entry in entries
        ):
            assert state.start_time is not None
            super()._restore_state(state)
            self._start_timer(state.start_time)
            # A question that has been edited since its answer is asked again.
            restored_event_ids = {result.event_id for result in self.results}
            self.queue.extend(
                result_state.entry
                for result_state in state.results
                if result_state.event_id not in restored_event_ids
            )

    @property
    @abstractmethod
    def title(self) -> str: ...

    @property
    @abstractmethod
    def headline(self) -> str:
        """The score, or the progress so far."""

    @property
    def advice(self) -> Notice:
        """The Markdown notice to show after the session stops."""
        return Notice("")

    @property
    def can_resume(self) -> bool:
        """Whether the session can continue later if it stops now. If so, keys stay hidden."""
        return False

    @property
    def seconds_left(self) -> float | None:
        if self.minutes is None:
            return None
        # The timer stops while a laptop sleeps, and the clock can be set back.
        elapsed = max(self.workspace.timer() - self._timer_origin, self._get_clock_seconds())
        return max(0.0, self.minutes * 60 - elapsed)

    def list_outcomes(self) -> list[QuestionOutcome]:
        """List the outcomes in question order.

        Unanswered ones are given up, so that their keys show.
        """
        if self.can_resume:
            return []
        results = {result.entry.question: result for result in self.results}
        outcomes = []
        for variant in self.variants:
            if answer := self._earlier_answers.get(variant.id):
                outcomes.append(QuestionOutcome(variant, answer.grade, answer))
            elif result := results.get(variant.id):
                outcomes.append(QuestionOutcome(variant, result.grade, result.presentation))
            else:
                presentation = Presentation(variant, Scratchpad({}, 0))
                presentation.give_up()
                outcomes.append(QuestionOutcome(variant, None, presentation))
        return outcomes

    @property
    def missed_questions(self) -> list[str]:
        """The ids of the missed and the unanswered questions."""
        if self.can_resume:
            return []
        grades = {result.entry.question: result.grade for result in self.results}
        grades |= {question: answer.grade for question, answer in self._earlier_answers.items()}
        return [variant.id for variant in self.variants if grades.get(variant.id, "miss") == "miss"]

    def compute_topic_scores(self) -> dict[str, tuple[int, int]]:
        """Count the correct and the asked questions by bank or, within one bank, by first tag.

        An unanswered question is not correct.
        """
        topics = {
            variant.id: self.workspace.library.get_bank_title(variant.id)
            for variant in self.variants
        }
        if len(set(topics.values())) == 1:
            topics = {
                variant.id: next(iter(variant.question.tags), "untagged")
                for variant in self.variants
            }
        asked_counts = Counter(topics.values())
        miss_counts = Counter(topics[question] for question in self.missed_questions)
        return {topic: (count - miss_counts[topic], count) for topic, count in asked_counts.items()}
