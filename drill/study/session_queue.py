"""A session's queue of questions, with the retries and skips that reorder it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, replace

from drill.core.grades import Grade
from drill.progress.schedule import ScheduleState
from drill.study.presentation import Presentation


@dataclass(frozen=True)
class QueueEntry:
    """A queued question with its seed.

    `lesson` is the lesson that it tests, in placement or, with `check_of`, as a spot check.
    `assignment` is the id of the event that started its attempt.
    """

    question: str
    seed: int
    retry_of: str | None = None
    is_skipped: bool = False
    lesson: str | None = None
    check_of: str | None = None
    assignment: str | None = None

    @property
    def label(self) -> str:
        """The label of a retry or a spot check, or "" for any other entry."""
        if self.retry_of:
            return "again"
        return "spot check" if self.check_of else ""


@dataclass
class AnswerResult:
    """The recorded answer to a queue entry. `event_id` is the id of its review.

    `known_scope` is "question" or "lesson" once the learner has marked that as known.
    `predicted` is the probability that the learner model gave a correct answer.
    """

    entry: QueueEntry
    presentation: Presentation
    event_id: str
    grade: Grade
    schedule_state: ScheduleState
    seconds: float
    is_overruled: bool = False
    known_scope: str = ""
    predicted: float | None = None


class SessionQueue(deque[QueueEntry]):
    """A session's queue. The current entry stays at the head until it is answered or skipped."""

    def replace_entries(self, entries: Iterable[QueueEntry]) -> None:
        """Replace the contents with `entries`, which may iterate over this queue."""
        new_entries = list(entries)
        self.clear()
        self.extend(new_entries)

    def skip_head(self) -> None:
        """Move the head to the end on its first skip, and drop it on its second."""
        entry = self.popleft()
        if not entry.is_skipped and self:
            self.append(replace(entry, is_skipped=True))

    def move_to_head(self, entry: QueueEntry) -> None:
        """Put `entry` first, replacing any other entry for the same try at its question."""
        key = (entry.question, entry.retry_of)
        self.replace_entries(
            [entry, *(other for other in self if (other.question, other.retry_of) != key)]
        )

    def drop_retry(self, event_id: str) -> None:
        self.replace_entries(entry for entry in self if entry.retry_of != event_id)

    def drop_question(self, question: str) -> None:
        self.replace_entries(entry for entry in self if entry.question != question)
