"""The lessons outside a goal that are worth adding to it."""

from collections import Counter

from drill.library.syllabus import CourseLesson
from drill.planning.goals import GoalPlan
from drill.workspace.workspace import Workspace

MAX_RELATED_LESSONS = 5
MIN_RELATED_SHARE = 0.5


def list_weak_prerequisites(workspace: Workspace, goal: GoalPlan) -> list[CourseLesson]:
    """List the direct prerequisites of `goal` that are outside it and have low mastery."""
    prerequisite_ids = _find_prerequisite_ids(goal) - {lesson.id for lesson in goal.lessons}
    lessons = workspace.library.syllabus.lessons.values()
    prerequisites = (lesson for lesson in lessons if lesson.id in prerequisite_ids)
    rows = workspace.create_mastery_estimator().estimate_lessons(prerequisites)
    return [row.lesson for row in rows if row.is_weak]


def _find_prerequisite_ids(goal: GoalPlan) -> set[str]:
    return {lesson_id for lesson in goal.lessons for lesson_id in lesson.needs}


def list_related_lessons(workspace: Workspace, goal: GoalPlan) -> list[CourseLesson]:
    """List the lessons of other banks that are on the subjects of `goal`, closest first.

    A lesson scores the share of its questions that have one of the goal's tags, and a further
    `MIN_RELATED_SHARE` if it builds on the goal. Prerequisites are listed separately.
    """
    library = workspace.library
    goal_banks = {lesson.bank for lesson in goal.lessons}
    goal_tags = {
        tag
        for bank in goal_banks
        for question, tags in library.iter_tags(library.banks[bank])
        if question in goal.types
        for tag in tags
    }
    tagged_counts = Counter(
        library.syllabus.get_lesson_id(question)
        for bank in library.banks.values()
        if bank.lessons and bank.id not in goal_banks and goal_tags.intersection(bank.tags)
        for question, tags in library.iter_tags(bank)
        if goal_tags.intersection(tags)
    )
    goal_lesson_ids = {lesson.id for lesson in goal.lessons}
    prerequisite_ids = _find_prerequisite_ids(goal)
    scored_lessons = [
        (
            tagged_counts[lesson.id] / len(lesson.questions)
            + MIN_RELATED_SHARE * (not goal_lesson_ids.isdisjoint(lesson.needs)),
            lesson,
        )
        for lesson in library.syllabus.lessons.values()
        if lesson.has_text and lesson.questions
        if lesson.bank not in goal_banks and lesson.id not in prerequisite_ids
    ]
    scored_lessons.sort(key=lambda pair: -pair[0])
    closest = scored_lessons[:MAX_RELATED_LESSONS]
    return [lesson for score, lesson in closest if score >= MIN_RELATED_SHARE]
