"""Lessons that are marked as known, and the spot checks that verify those claims."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from drill.core.question_types import get_type_facts
from drill.library.library import Library
from drill.progress import history
from drill.progress.events import Event, EventKind
from drill.progress.log import EventLog
from drill.progress.review import SessionMode
lazy from drill.mastery.answers import iter_first_tries

# A claim's confidence sets only the day of its first check, and never enters a prediction.
DECLARED_CONFIDENCE = 0.85
# Days to the first check. They are spread, so that many lessons do not fall due together.
FIRST_CHECK_DAYS = range(3, 21)
UNCERTAIN_FIRST_CHECK_DAYS = range(2, 13)
RECHECK_INTERVAL_DAYS = 6
SECOND_CHECK_INTERVAL_DAYS = 45
INTERVAL_GROWTH_FACTOR = 2.5


@dataclass
class KnownLesson:
    """The claim in `event` that a lesson is known, with its spot-check schedule in day ordinals.

    `check_count` counts the first tries since the claim. The lesson `is_in_doubt` if the last one
    was a miss.
    """

    event: Event
    due_day: int
    interval_days: int = 0
    check_count: int = 0
    is_in_doubt: bool = False
    is_reopened: bool = False

    @property
    def is_declared(self) -> bool:
        """Whether the claim is the learner's own, and not the result of placement."""
        return bool(self.event.body["by"] == "learner")

    @property
    def has_passed_check(self) -> bool:
        return self.interval_days > 0 and not self.is_in_doubt

    def apply_answer(self, day: int, *, is_correct: bool, question_type: str) -> None:
        """Update the claim with a first try on `day` at one of the lesson's questions."""
        self.check_count += 1
        may_be_guess = get_type_facts(question_type).is_guessable and self.check_count <= 2
        if not is_correct:
            self.is_reopened = self.is_in_doubt
            self.due_day = day
        elif self.is_in_doubt or (may_be_guess and not self.interval_days):
            self.due_day = day + RECHECK_INTERVAL_DAYS
        elif day >= self.due_day or not self.interval_days:
            self.interval_days = (
                round(self.interval_days * INTERVAL_GROWTH_FACTOR) or SECOND_CHECK_INTERVAL_DAYS
            )
            self.due_day = day + self.interval_days
        self.is_in_doubt = not is_correct


def _create_claim(event: Event, today: int) -> KnownLesson:
    is_confident = event.body["chance"] >= DECLARED_CONFIDENCE
    delays = FIRST_CHECK_DAYS if is_confident else UNCERTAIN_FIRST_CHECK_DAYS
    delay_days = delays[zlib.crc32(event.body["lesson"].encode(errors="replace")) % len(delays)]
    return KnownLesson(event, min(event.day_ordinal, today) + delay_days)


def load_claims(log: EventLog, library: Library) -> dict[str, KnownLesson]:
    """Return the claims by lesson id, including those that misses have reopened.

    Two consecutive misses, in any mode, reopen the lessons that they are in. They are consecutive
    among the answers to one lesson, or among one day's answers to all known lessons.
    """
    latest_events = {
        event.body["lesson"]: event
        for event in history.list_events_of_kind(log.db, EventKind.KNOWN_LESSON)
    }
    today = log.today.toordinal()
    claims = {
        lesson_id: _create_claim(event, today)
        for lesson_id, event in latest_events.items()
        if event.body["known"]
    }
    if not claims:
        return {}
    lessons = library.syllabus.lessons
    claim_by_question = {
        question: claim
        for lesson_id, claim in claims.items()
        if lesson_id in lessons
        for question in lessons[lesson_id].questions
    }
    answers = iter_first_tries(
        log,
        claim_by_question,
        min(claim.event.time for claim in claims.values()),
        lambda question: not claim_by_question[question].is_reopened,
    )
    last_missed_claim = None
    last_day = 0
    for question, (event, review, grade, *_) in answers:
        claim = claim_by_question[question]
        if event < claim.event or review.mode == SessionMode.PLACEMENT:
            continue
        day = event.day_ordinal
        claim.apply_answer(day, is_correct=grade != "miss", question_type=review.type)
        if claim.is_in_doubt and last_missed_claim and day == last_day:
            claim.is_reopened = True
            last_missed_claim.is_reopened = True
        last_missed_claim = claim if claim.is_in_doubt and not claim.is_reopened else None
        last_day = day
    return claims


def load_known_lessons(log: EventLog, library: Library) -> dict[str, KnownLesson]:
    """Return the claims by lesson id, except those that have been reopened."""
    claims = load_claims(log, library)
    return {lesson_id: claim for lesson_id, claim in claims.items() if not claim.is_reopened}


def mark_known(log: EventLog, confidences: Mapping[str, float], source: str) -> None:
    """Record each lesson in `confidences` as known. `source` is "learner" or "placement"."""
    bodies = (
        {"lesson": lesson_id, "known": True, "by": source, "chance": confidence}
        for lesson_id, confidence in confidences.items()
    )
    if confidences:
        log.record_events(EventKind.KNOWN_LESSON, bodies)


def mark_unknown(log: EventLog, lessons: Iterable[str], source: str) -> None:
    """Record each of `lessons` as not known. `source` is "learner" or "placement"."""
    if bodies := [
        {"lesson": lesson_id, "known": False, "by": source, "chance": 0} for lesson_id in lessons
    ]:
        log.record_events(EventKind.KNOWN_LESSON, bodies)
