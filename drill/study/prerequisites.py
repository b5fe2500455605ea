"""Detection of the prerequisite lesson that is likely to cause repeated misses."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from drill.library.syllabus import CourseLesson
from drill.study.rules import Action
from drill.study.session import Session

MIN_REPEATED_MISS_COUNT = 2


class Prerequisite(NamedTuple):
    """A prerequisite lesson with its mastery, which is None if it has no answers.

    Unless it `is_in_use`, its built-in bank can be added.
    """

    lesson: CourseLesson
    mastery: float | None
    is_in_use: bool


def find_weakest_prerequisite(session: Session) -> Prerequisite | None:
    """Find the weakest prerequisite of the last answer's lesson, if it was a repeated miss.

    Each prerequisite is returned only once in `session`.
    """
    if not session.is_allowed(Action.KNOW) or session.results[-1].grade != "miss":
        return None
    *earlier_lessons, latest_lesson = _iter_repeated_miss_lessons(session)
    if (
        latest_lesson is None
        or (prerequisite := _find_lesson_prerequisite(session, latest_lesson)) is None
    ):
        return None
    offered_prerequisites = (
        _find_lesson_prerequisite(session, lesson) for lesson in set(earlier_lessons) if lesson
    )
    is_repeat = any(
        candidate and candidate.lesson.id == prerequisite.lesson.id
        for candidate in offered_prerequisites
    )
    return None if is_repeat else prerequisite


def _iter_repeated_miss_lessons(session: Session) -> Iterator[str | None]:
    """Yield the lesson of each miss, or None for the first miss of both its question and lesson."""
    syllabus = session.workspace.library.syllabus
    miss_counts = Counter[str]()
    for result in session.results:
        if result.grade == "miss":
            lesson = syllabus.get_lesson_id(result.entry.question)
            miss_counts[lesson] += 1
            is_repeated = (
                max(result.schedule_state.lapse_count, miss_counts[lesson])
                >= MIN_REPEATED_MISS_COUNT
            )
            yield lesson if is_repeated and lesson in syllabus.lessons else None


def _find_lesson_prerequisite(session: Session, lesson: str) -> Prerequisite | None:
    syllabus = session.workspace.library.syllabus
    available_lessons = syllabus.optional_lessons | syllabus.lessons
    prerequisites = [
        available_lessons[lesson_id]
        for lesson_id in syllabus.lessons[lesson].needs
        if lesson_id in available_lessons
    ]
    rows = [
        row
        for row in session.workspace.create_mastery_estimator().estimate_lessons(prerequisites)
        if row.is_weak
    ]
    if not rows:
        return None
    weakest_row = min(rows, key=lambda row: row.measured_mastery or 0)
    return Prerequisite(
        weakest_row.lesson, weakest_row.measured_mastery, weakest_row.lesson.id in syllabus.lessons
    )
