"""Selection and scheduling of spot checks for known lessons."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from drill.core.question_types import TYPE_FACTS
from drill.mastery.known_lessons import KnownLesson
from drill.progress import queries
from drill.workspace.workspace import Workspace

# Self-marking is weaker evidence, so such a question's duration is multiplied by this factor.
SELF_MARKED_COST_FACTOR = 1.5


class SpotCheck(NamedTuple):
    """A spot check of `lesson`. `claim` is the id of the event that marked it as known."""

    lesson: str
    claim: str


def select_check_question(
    workspace: Workspace, questions: Collection[str], known_lesson: KnownLesson
) -> str | None:
    """Select the least recently seen of the lesson's `questions`, breaking ties by duration.

    Until the lesson passes a check, a lower guess rate takes priority over duration. A question on
    the ladder is reviewed anyway, so it is never selected.
    """
    library = workspace.library
    schedule_states = queries.load_schedule_states(workspace.log.db, questions)

    def get_sort_key(question: str) -> tuple[int, float, float]:
        facts = TYPE_FACTS[library.types[question]]
        last_seen_day = (
            schedule_states[question].last_event_day if question in schedule_states else 0
        )
        guess_rate = 0 if known_lesson.has_passed_check else facts.guess_rate
        return (
            last_seen_day,
            guess_rate,
            facts.usual_seconds * (SELF_MARKED_COST_FACTOR if facts.is_self_marked else 1),
        )

    scheduled_questions = {
        question_id for question_id, state in schedule_states.items() if not state.is_new
    }
    return min(
        (question for question in questions if question not in scheduled_questions),
        key=get_sort_key,
        default=None,
    )


def find_due_checks(
    workspace: Workspace, known_lessons: Mapping[str, KnownLesson]
) -> dict[str, SpotCheck]:
    """Return the due spot checks by question, most overdue first."""
    today = workspace.log.today.toordinal()
    checks = {}
    for lesson_id, claim in sorted(
        known_lessons.items(), key=lambda pair: (pair[1].due_day, pair[0])
    ):
        lesson = claim.due_day <= today and workspace.library.syllabus.lessons.get(lesson_id)
        if lesson and (question := select_check_question(workspace, lesson.questions, claim)):
            checks[question] = SpotCheck(lesson_id, claim.event.id)
    return checks
