"""Review scheduling: a ladder of fixed intervals, and then FSRS."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import Any

lazy from fsrs import Card, Rating, Scheduler

from drill.core.grades import Grade

DESIRED_RETENTION = 0.9
LEECH_THRESHOLD = 6
WEAKNESS_THRESHOLD = 0.2
KNOWN_INTERVAL_DAYS = 21
_DEFAULT_DIFFICULTY = 5.0
_EPOCH = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(slots=True)
class ScheduleState:
    """A question's scheduling state. Days are ordinals; `due_day` is None until it is studied.

    `last_review_day` is the day of the last answer that counted. `weakness` is a moving average of
    misses. `first_future_day` is the first day of any deferred events, `last_event_day` the last
    day of the applied ones, and `last_event_order` the last event's sort key. The fields map to the
    columns of `standings` by position.
    """

    question: str
    due_day: int | None = None
    interval_days: int = 0
    last_review_day: int | None = None
    stability: float | None = None
    difficulty: float | None = None
    review_count: int = 0
    lapse_count: int = 0
    weakness: float = 0.0
    is_suspended: bool = False
    first_future_day: int | None = None
    last_event_day: int = 0
    last_event_order: str = ""
    is_last_answer_missed: bool = False

    @property
    def due_date(self) -> date | None:
        return date.fromordinal(self.due_day) if self.due_day else None

    @property
    def is_new(self) -> bool:
        """Whether the question is neither studied nor suspended."""
        return not self.due_day and not self.is_suspended

    @property
    def is_leech(self) -> bool:
        return self.lapse_count >= LEECH_THRESHOLD

    def reschedule(self, grade: Grade, day: int, ladder: Sequence[int]) -> None:
        """Update the state with `grade`, the first answer in study mode on `day`."""
        elapsed_days = day - (self.last_review_day or day)
        self.stability, self.difficulty, interval = _compute_fsrs_state(
            self.stability, self.difficulty, elapsed_days, grade
        )
        self.last_review_day = day
        if grade == "miss":
            self.interval_days = ladder[0]
        elif self.due_day is not None and day < self.due_day:
            return
        elif grade == "shaky":
            self.interval_days = self.interval_days or ladder[0]
        else:
            self.interval_days = next(
                (step for step in ladder if step > self.interval_days),
                max(interval, self.interval_days + 1),
            )
        self.due_day = day + min(self.interval_days, 36500)

    def skip_ladder(self, day: int) -> None:
        """Schedule a question declared as known for at least `KNOWN_INTERVAL_DAYS` after `day`."""
        self.interval_days = max(self.interval_days, KNOWN_INTERVAL_DAYS)
        self.last_review_day = day
        self.is_last_answer_missed = False
        self.due_day = day + self.interval_days
        self.stability = max(self.stability or 0, KNOWN_INTERVAL_DAYS)
        self.difficulty = self.difficulty or _DEFAULT_DIFFICULTY


# Cached because most questions follow the same ladder, so the same arguments recur.
@lru_cache(maxsize=10_000)
def _compute_fsrs_state(
    stability: float | None, difficulty: float | None, elapsed_days: int, grade: Grade
) -> tuple[float, float, int]:
    """Return FSRS's stability, difficulty and interval after a review `elapsed_days` later."""
    scheduler, card_type, ratings = _load_fsrs()
    card = card_type(1, stability=stability, difficulty=difficulty, due=_EPOCH, last_review=_EPOCH)
    now = _EPOCH + timedelta(elapsed_days)
    card, _ = scheduler.review_card(card, ratings[grade], now)
    return card.stability, card.difficulty, (card.due - now).days


@cache
def _load_fsrs() -> tuple[Any, Any, dict[Grade, Any]]:
    scheduler = Scheduler(
        desired_retention=DESIRED_RETENTION,
        learning_steps=(),
        relearning_steps=(),
        enable_fuzzing=False,
    )
    return scheduler, Card, {"pass": Rating.Good, "shaky": Rating.Hard, "miss": Rating.Again}
