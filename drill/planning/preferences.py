"""Study preferences set outside a session: known topics, suspensions and the goal."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from drill.core.errors import DrillError
from drill.core.suggestions import Remedy, suggest
from drill.library.catalogue import FOUNDATIONS_TOPIC, MAIN_COURSE_TOPIC
from drill.library.syllabus import CourseLesson
from drill.mastery.known_lessons import (
    DECLARED_CONFIDENCE,
    load_known_lessons,
    mark_known,
    mark_unknown,
)
from drill.progress import history
from drill.progress.events import EventKind
from drill.progress.goal import Goal, get_current_goal, set_goal
from drill.workspace.banks import add_banks
from drill.workspace.workspace import Workspace

MAX_GOAL_DAYS = 3650
FOUNDATIONS_OFFER = "Foundations teaches the basics that the course builds on."


class KnownChanges(NamedTuple):
    """The lessons and questions whose known status has changed."""

    lessons: list[CourseLesson]
    questions: list[str]


def is_first_start(workspace: Workspace) -> bool:
    """Return whether the log has no answer, goal or known lesson."""
    log = workspace.log
    return not (
        log.has_reviews or get_current_goal(log) or load_known_lessons(log, workspace.library)
    )


def can_add_foundations(workspace: Workspace) -> bool:
    """Return whether the main course is in use, and Foundations, which it builds on, is not."""
    courses = {bank.course for bank in workspace.library.banks.values()}
    return MAIN_COURSE_TOPIC in courses and FOUNDATIONS_TOPIC not in courses


def add_foundations(workspace: Workspace) -> None:
    """Add Foundations to daily study, ahead of the main course."""
    add_banks(workspace.home, FOUNDATIONS_TOPIC)
    workspace.reload_settings()


def list_goal_topics(workspace: Workspace) -> list[str]:
    """List the goal's topics that have questions on this machine, or none if there is no goal."""
    library = workspace.library
    goal = get_current_goal(workspace.log)
    topics = library.qualify_bank_topics(goal.topics) if goal else []
    return [topic for topic in topics if library.resolve_topics([topic], strict=False).types]


def declare_known(
    workspace: Workspace, topics: Collection[str], *, is_known: bool = True
) -> KnownChanges:
    """Mark `topics` as known, or revert that, and return the changes.

    A topic that matches only a question id selects that question. Any other selects lessons.
    """
    library = workspace.library
    log = workspace.log
    topics = library.qualify_bank_topics(topics)
    selection = library.resolve_topics(topics)
    questions = sorted(selection.questions - selection.lessons)
    folded_ids = {question.casefold() for question in questions}
    lesson_topics = [topic for topic in topics if topic.casefold() not in folded_ids]
    known_lesson_ids = load_known_lessons(log, library)
    lessons = library.select_lessons(lesson_topics) if lesson_topics else []
    lessons = [lesson for lesson in lessons if (lesson.id in known_lesson_ids) != is_known]
    if is_known:
        mark_known(log, {lesson.id: DECLARED_CONFIDENCE for lesson in lessons}, "learner")
        for question in questions:
            log.record_event(EventKind.KNOWN_QUESTION, question, {})
        return KnownChanges(lessons, questions)
    mark_unknown(log, [lesson.id for lesson in lessons], "learner")
    corrections = history.load_corrections(log.db)
    changed_questions = []
    for question in questions:
        for event in history.load_question_events(log.db, question):
            if event.is_kind(EventKind.KNOWN_QUESTION) and not corrections.is_voided(event):
                log.record_event(EventKind.UNDO, question, {"target": event.id})
                changed_questions.append(question)
    return KnownChanges(lessons, list(dict.fromkeys(changed_questions)))


def set_suspended(workspace: Workspace, question: str, *, is_suspended: bool) -> None:
    """Suspend `question`, or return it to study."""
    workspace.log.record_event(EventKind.SUSPEND, question, {"suspended": is_suspended})


def choose_goal(
    workspace: Workspace,
    topics: Sequence[str],
    goal_date: date | None,
    minutes: float | None = None,
) -> None:
    """Validate and set the goal.

    With no `topics`, update the current goal or, if there is none, use every bank in use.
    """
    log = workspace.log
    library = workspace.library
    if goal_date and not 0 <= (goal_date - log.today).days <= MAX_GOAL_DAYS:
        reason = "has passed" if goal_date < log.today else "is over ten years away"
        raise DrillError(f"{goal_date} {reason}. Give the date by which you want to be ready.")
    goal = Goal(list(dict.fromkeys(topics)), goal_date, minutes)
    if not topics:
        previous_goal = get_current_goal(log) or Goal([f"bank:{bank}" for bank in library.banks])
        goal = Goal(
            previous_goal.topics,
            goal_date or previous_goal.deadline,
            minutes or previous_goal.minutes,
        )
    elif not library.resolve_topics(topics).types:
        raise DrillError(f"These topics have no questions: {', '.join(topics)}.")
    if not goal.topics:
        raise DrillError("No bank is in use.", suggestion=suggest(Remedy.ADD_COURSE))
    if goal.minutes and not goal.deadline:
        raise DrillError(
            "Extra minutes apply only to a goal with a date.",
            suggestion=suggest(Remedy.SET_GOAL_DATE),
        )
    set_goal(log, goal)
