"""The learner's progress report, with their goal in it."""

from collections.abc import Collection

from drill.document.figures import Document
from drill.document.markdown import escape_markdown
from drill.mastery.lessons import MasteryEstimator
from drill.mastery.tracker import ModelTracker
from drill.planning.goals import create_goal_plan
from drill.planning.messages import format_goal_headline, format_goal_shortfall
from drill.progress.log import EventLog
from drill.reports.learner import render_calibration, render_mastery, render_overview
from drill.workspace.workspace import Workspace


def render_progress_report(
    workspace: Workspace, filtered_log: EventLog | None = None, questions: Collection[str] = ()
) -> Document:
    """Render the progress report.

    For a limited export, `filtered_log` holds the events of `questions`, and the goal is omitted.
    """
    library = workspace.library
    log = filtered_log or workspace.log
    tracker = ModelTracker(log) if filtered_log else workspace.model_tracker
    mastery = MasteryEstimator(log, library, tracker)
    lessons = (
        library.syllabus.find_lessons(questions) if filtered_log else library.select_lessons(())
    )
    rows = mastery.estimate_lessons(lessons)
    goal = None if filtered_log else create_goal_plan(workspace, mastery)
    heading: Document = ()
    if goal:
        heading = (
            escape_markdown(
                f"{format_goal_headline(workspace, goal)} {format_goal_shortfall(goal)}".strip()
            ),
        )
    return (
        *heading,
        *render_mastery(rows, library.get_bank_title),
        *render_calibration(tracker.get_calibration()),
        *render_overview(
            log, rows, questions if filtered_log else library.types, library.get_bank_title
        ),
    )
