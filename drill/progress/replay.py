"""Replay of a question's events into its schedule state and the reports' tallies."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from drill.core.grades import Grade
from drill.core.ids import get_bank_id
from drill.core.settings import DEFAULT_LADDER
from drill.progress.events import EVENT_VERSION, Event, EventKind
from drill.progress.review import Review, SessionMode, get_retried_review_id, has_missed_rubric_item
from drill.progress.schedule import ScheduleState

# Recorded durations are clamped to these limits, to exclude idle time.
MAX_ANSWER_SECONDS = 600
MAX_READING_SECONDS = 180
# The maximum interval, in days, of each bucket that recall is reported for.
INTERVAL_BUCKETS = {"1 day": 1, "2–3 days": 3, "4–7 days": 7, "8–30 days": 30, "longer": 10**7}
# These modes count towards the daily time budget. Only STUDY changes the schedule.
TIMED_MODES = (SessionMode.STUDY, SessionMode.PLACEMENT, SessionMode.CHECK)
ALL_TIME = 0
# A change of time zone can put an event this many days ahead. Any later date is a clock error.
MAX_DAYS_AHEAD = 2
_WEAKNESS_BY_GRADE = {"pass": 0.0, "shaky": 0.5, "miss": 1.0}

# A total for each key of day ordinal (or ALL_TIME), tally name and label.
type Tallies = defaultdict[tuple[int, str, str], int]


class RecordedAnswer(NamedTuple):
    """A review with its corrections applied: an undo, or an overrule ("I was right")."""

    event: Event
    review: Review
    grade: Grade
    is_overruled: bool = False
    is_undone: bool = False


class Corrections:
    """The ids of the events that a set of events undoes or overrules."""

    KINDS = (EventKind.UNDO, EventKind.OVERRULE)

    def __init__(self, events: Iterable[Event]) -> None:
        targets: dict[str, set[str]] = {kind: set() for kind in self.KINDS}
        for event in events:
            if event.kind in targets and event.version == EVENT_VERSION:
                targets[event.kind].add(event.body["target"])
        self.undone_ids, self.overruled_ids = targets.values()

    def is_voided(self, event: Event) -> bool:
        """Return whether `event` is undone, or is a retry or an overrule of an undone answer."""
        if not self.undone_ids:
            return False
        if event.is_kind(EventKind.OVERRULE):
            return event.body["target"] in self.undone_ids
        if event.is_kind(EventKind.REVIEW):
            return (
                event.id in self.undone_ids or get_retried_review_id(event.body) in self.undone_ids
            )
        return event.id in self.undone_ids

    def get_effective_grade(self, review: Event) -> Grade:
        """Return the grade of `review`, which is `pass` if it was overruled."""
        return "pass" if review.id in self.overruled_ids else review.body["grade"]

    def apply_to_review(self, event: Event) -> RecordedAnswer:
        """Return the review `event` with these corrections applied."""
        is_overruled = event.id in self.overruled_ids
        return RecordedAnswer(
            event,
            event.parse_review(),
            self.get_effective_grade(event),
            is_overruled,
            self.is_voided(event),
        )


def extract_answers(events: Sequence[Event]) -> list[RecordedAnswer]:
    """Return each review in `events`, with the corrections in `events` applied."""
    corrections = Corrections(events)
    return [
        corrections.apply_to_review(event) for event in events if event.is_kind(EventKind.REVIEW)
    ]


class LadderHistory:
    """The ladder that is in effect at each point in the log."""

    def __init__(self, events: Iterable[Event]) -> None:
        changes = sorted(event for event in events if event.is_kind(EventKind.LADDER))
        self._sort_keys = [event.sort_key for event in changes]
        self._intervals = [DEFAULT_LADDER, *(event.body["gaps"] for event in changes)]

    def get_intervals_at(self, event: Event) -> Sequence[int]:
        """Return the ladder's intervals, in days, that were in effect at `event`."""
        return self._intervals[bisect(self._sort_keys, event.sort_key) if self._sort_keys else 0]


@cache
def _find_interval_bucket(days: int) -> str:
    return next(name for name, max_days in INTERVAL_BUCKETS.items() if days <= max_days)


def apply_review(
    schedule_state: ScheduleState,
    event: Event,
    grade: Grade,
    ladders: LadderHistory,
    tallies: Tallies,
) -> None:
    """Apply the review `event` to `schedule_state` and `tallies`. `grade` includes any overrule.

    The body is read directly, since building a `Review` would more than double the cost.
    """
    body = event.body
    day = event.day_ordinal
    mode = body["mode"]
    question_type = body["type"]
    is_first_attempt = body["attempt"] == 1
    schedule_state.review_count += 1
    schedule_state.last_event_day = max(schedule_state.last_event_day, day)
    schedule_state.is_last_answer_missed = grade == "miss"
    tallies[day, "answers", ""] += 1
    if is_first_attempt:
        schedule_state.weakness = (schedule_state.weakness + _WEAKNESS_BY_GRADE[grade]) / 2
        if body["grade"] != "pass" and has_missed_rubric_item(body):
            tallies[ALL_TIME, "points missed", schedule_state.question] += 1
    if grade == "miss":
        for part in body["parts"]:
            if mistake := part.get("mistake"):
                tallies[ALL_TIME, "mistake", mistake] += 1
    is_study = mode == SessionMode.STUDY
    if not is_study and mode not in TIMED_MODES:
        return
    is_counted = is_first_attempt and (
        schedule_state.last_review_day is None or day > schedule_state.last_review_day
    )
    if body["seconds"] is not None:
        spent_seconds = min(body["seconds"], MAX_ANSWER_SECONDS) + min(
            body["reading"] or 0, MAX_READING_SECONDS
        )
        tallies[day, "seconds", question_type] += round(spent_seconds)
        if is_counted:
            tallies[day, "timed", question_type] += 1
    if not is_counted:
        return
    # A placement answer is charged only its duration, and is not counted as a planned question.
    if is_study or mode != SessionMode.PLACEMENT:
        tallies[day, "first", question_type] += 1
    if not is_study:
        return
    if schedule_state.last_review_day is not None:
        outcome = "forgotten" if grade == "miss" else "recalled"
        tallies[
            ALL_TIME,
            f"{outcome} after",
            _find_interval_bucket(day - schedule_state.last_review_day),
        ] += 1
        tallies[ALL_TIME, f"{outcome} in", get_bank_id(schedule_state.question)] += 1
    if grade == "miss":
        schedule_state.lapse_count += 1
    schedule_state.reschedule(grade, day, ladders.get_intervals_at(event))


def replay_question(
    question: str, events: list[Event], ladders: LadderHistory, horizon: int, tallies: Tallies
) -> ScheduleState | None:
    """Return the schedule state that the sorted `events` produce, and add to `tallies`.

    Events dated after `horizon` come from a wrong clock, and are deferred.
    """
    if not events:
        return None
    schedule_state = ScheduleState(question, last_event_order=events[-1].sort_key)

    def defer_if_future(event: Event) -> bool:
        if (day := event.day_ordinal) > horizon:
            schedule_state.first_future_day = min(schedule_state.first_future_day or day, day)
        return day > horizon

    is_studied = False
    corrections = Corrections(events)
    for event in events:
        if corrections.is_voided(event):
            continue
        if event.is_kind(EventKind.REVIEW):
            is_studied = is_studied or event.body["mode"] == SessionMode.STUDY
            if defer_if_future(event):
                schedule_state.review_count += 1
            else:
                apply_review(
                    schedule_state, event, corrections.get_effective_grade(event), ladders, tallies
                )
        elif (
            event.is_kind(EventKind.SUSPEND) or event.is_kind(EventKind.KNOWN_QUESTION)
        ) and not defer_if_future(event):
            if event.kind == EventKind.SUSPEND:
                schedule_state.is_suspended = event.body["suspended"]
            else:
                schedule_state.skip_ladder(event.day_ordinal)
            schedule_state.last_event_day = max(schedule_state.last_event_day, event.day_ordinal)
            # This tally lets `find_stale_questions` detect a future date on the event.
            tallies[event.day_ordinal, "other events", ""] += 1
    if is_studied and schedule_state.due_day is None:
        schedule_state.due_day = horizon - MAX_DAYS_AHEAD
    return schedule_state
