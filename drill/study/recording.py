"""Recording of answers and their durations in the event log."""

import os

from drill.bank.models import get_difficulty
from drill.core.error_log import suppress_and_log
from drill.core.question_types import TYPE_FACTS
from drill.document.figures import serialize_document
from drill.mastery.model import QuestionFacts
from drill.progress.events import EventKind
from drill.progress.review import Review, SessionMode
from drill.progress.schedule import ScheduleState
from drill.progress.storage import StorageError
from drill.questions.fingerprint import compute_data_fingerprint
from drill.questions.variant import Variant
from drill.study.presentation import Presentation
from drill.study.session_queue import AnswerResult, QueueEntry
from drill.workspace.workspace import Workspace

# A session keeps the study day on which it began, unless it is idle for this long.
MAX_SESSION_IDLE_SECONDS = 3 * 3600


def _create_question_facts(variant: Variant) -> QuestionFacts:
    question = variant.question
    guess_rate = TYPE_FACTS[question.type].guess_rate
    return QuestionFacts(variant.id, variant.lesson or "", guess_rate, get_difficulty(question))


class SessionRecorder:
    """The writer of one session's events. `day` is the study day that they count for."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.session_id = os.urandom(6).hex()
        self._idle_start_time = workspace.timer()
        self._last_activity_time = workspace.log.clock()
        self.day = workspace.log.today

    def _predict(self, question: QuestionFacts) -> float:
        model = self._workspace.model_tracker.get_model()
        return model.predict(question, self._workspace.log.clock().timestamp())

    def prepare_recording(self, variant: Variant) -> None:
        """Load what recording an answer to `variant` needs, so that feedback does not wait for
        it.
        """
        with suppress_and_log(StorageError):
            self._predict(_create_question_facts(variant))
        _ = variant.revision

    def record_answer(
        self,
        entry: QueueEntry,
        presentation: Presentation,
        mode: SessionMode,
        *,
        is_timed: bool = True,
    ) -> AnswerResult:
        """Log the answer in `presentation` as a review.

        A failure changes nothing, so it can be retried.
        """
        log = self._workspace.log
        now = self._workspace.timer()
        variant = presentation.variant
        if (log.clock() - self._last_activity_time).total_seconds() > MAX_SESSION_IDLE_SECONDS:
            self.day = log.today
        seconds = now - presentation.start_time
        reading_seconds = max(0, presentation.start_time - self._idle_start_time)
        # A spot check that is missed is ordinary study, and puts its question on the ladder.
        if entry.check_of and presentation.grade != "miss":
            mode = SessionMode.CHECK
        question = _create_question_facts(variant)
        predicted = round(self._predict(question), 4)
        review = Review(
            session=self.session_id,
            mode=mode,
            attempt=2 if entry.retry_of else 1,
            retry_of=entry.retry_of,
            seconds=round(seconds, 1) if is_timed else None,
            reading_seconds=round(reading_seconds, 1) if is_timed else None,
            seed=variant.seed,
            revision=variant.revision,
            type=variant.question.type,
            tags=variant.question.tags,
            hint_count=presentation.used_hint_count,
            grade=presentation.grade,
            prompt=serialize_document(variant.prompt),
            parts=presentation.create_part_records(),
            case=variant.case.number,
            lesson=entry.lesson,
            check_of=entry.check_of,
            assignment=entry.assignment,
            data_fingerprint=compute_data_fingerprint(variant.data),
            topic=question.lesson,
            difficulty=question.difficulty,
            predicted=predicted,
        )
        event = log.record_event(EventKind.REVIEW, entry.question, review.to_json(), self.day)
        schedule_state = self.get_schedule_state(entry.question)
        return AnswerResult(
            entry,
            presentation,
            event.id,
            review.grade,
            schedule_state,
            seconds + reading_seconds,
            predicted=predicted,
        )

    def restart_idle_timer(self) -> None:
        """Start timing the reading before the next question. Call it once an answer is saved."""
        self._idle_start_time = self._workspace.timer()
        self._last_activity_time = self._workspace.log.clock()

    def record_event(self, kind: EventKind, question: str | None, **body: object) -> str:
        """Log an event of `kind` other than a review, and return its id."""
        return self._workspace.log.record_event(kind, question, body, self.day).id

    def get_schedule_state(self, question: str) -> ScheduleState:
        """Return the schedule state of `question`, or a new one if it has none."""
        return self._workspace.log.get_schedule_state(question) or ScheduleState(question)
