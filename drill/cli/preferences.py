"""Commands for the learner's goal, known lessons, placement and mastery."""

import sys

import click

from drill.cli import completion
from drill.cli.completion import topics_argument
from drill.cli.options import BankPaths, bank_option, json_option, open_workspace
from drill.cli.output import print_json, print_stderr, print_stdout, wrap_for_terminal
from drill.cli.study import plain_option, run_session
from drill.core.text_format import format_count, format_list
lazy from drill.core.dates import parse_date
lazy from drill.mastery.lessons import MASTERY_EXPLANATION, format_coverage, format_mastery
lazy from drill.planning.goals import GoalPlan, create_goal_plan
lazy from drill.planning.messages import (
    format_goal_headline,
    format_goal_shortfall,
    format_required_time,
)
lazy from drill.planning.preferences import choose_goal, declare_known
lazy from drill.planning.related_lessons import list_related_lessons, list_weak_prerequisites
lazy from drill.progress.goal import set_goal
lazy from drill.study.placement import PlacementSession
lazy from drill.workspace.workspace import Workspace

MASTERY_BAR_WIDTH = 10


@click.command("goal")
@topics_argument
@click.option(
    "--by", metavar="DATE", help='A date, such as 2027-03-14, "14 March" or "in 10 days".'
)
@click.option(
    "--minutes",
    type=click.FloatRange(1, 1440),
    help="Study for this many minutes a day until the date.",
)
@click.option("--clear", is_flag=True, help="Remove the goal, and go back to ordinary study.")
@bank_option
@json_option
def manage_goal(
    topics: tuple[str, ...],
    by: str | None,
    minutes: float | None,
    *,
    clear: bool,
    banks: BankPaths,
    as_json: bool,
) -> None:
    """Set, show or clear your goal: topics to study first, with an optional date.

    A TOPIC is a bank, a tag, or a lesson written as bank/id.
    """
    should_set_goal = bool(topics or by or minutes)
    if clear and should_set_goal:
        raise click.UsageError("--clear takes no topic, date or minutes.")
    with open_workspace(banks, read_only=not (should_set_goal or clear)) as workspace:
        if clear:
            set_goal(workspace.log, None)
        elif should_set_goal:
            choose_goal(
                workspace, topics, parse_date(by, workspace.log.today) if by else None, minutes
            )
        plan = create_goal_plan(workspace)
        if as_json:
            print_json(_serialize_goal(workspace, plan))
        elif plan is None:
            print_stdout("There is no goal. `drill goal TOPIC --by DATE` sets one.")
        else:
            _print_goal(
                workspace, plan, can_prompt=should_set_goal and not minutes and sys.stdin.isatty()
            )


def _serialize_goal(workspace: Workspace, plan: GoalPlan | None) -> dict[str, object]:
    if plan is None:
        fields = ("by", "ready", "ready_low", "ready_high", "on_track", "minutes")
        return {"topics": [], **dict.fromkeys(fields)}
    return {
        "topics": plan.goal.topics,
        "by": plan.goal.deadline and str(plan.goal.deadline),
        "ready": round(plan.readiness.estimate, 4),
        "ready_low": round(plan.readiness.low, 4),
        "ready_high": round(plan.readiness.high, 4),
        "on_track": plan.is_on_track,
        "out_of_reach": plan.is_out_of_reach(plan.budget_minutes),
        "minutes": plan.required_minutes,
        "budget": plan.budget_minutes,
        "questions": len(plan.types),
        "builds_on": [lesson.id for lesson in list_weak_prerequisites(workspace, plan)],
        "related": [lesson.id for lesson in list_related_lessons(workspace, plan)],
    }


def _print_goal(workspace: Workspace, plan: GoalPlan, *, can_prompt: bool) -> None:
    print_stdout(wrap_for_terminal(format_goal_headline(workspace, plan)))
    size_text = (
        f"It has {format_count(len(plan.types), 'question')} in "
        f"{format_count(len(plan.lessons), 'lesson')}."
    )
    required_time = format_count(plan.suggested_minutes, "minute")
    budget_text = format_required_time(plan) if plan.days_left else ""
    print_stdout(
        wrap_for_terminal(f"{size_text} {format_goal_shortfall(plan) or budget_text}".strip())
    )
    if prerequisite_ids := [lesson.id for lesson in list_weak_prerequisites(workspace, plan)]:
        print_stdout(
            wrap_for_terminal(
                f"It builds on {format_list(prerequisite_ids)}. If you do not know them, add "
                "them to the goal's topics, or read one with `drill lesson ID`."
            )
        )
    if related_ids := [lesson.id for lesson in list_related_lessons(workspace, plan)]:
        print_stdout(wrap_for_terminal(f"Related, in other banks: {format_list(related_ids)}."))
    if plan.needs_more_time:
        if can_prompt and click.confirm(f"Study {required_time} a day until then?"):
            choose_goal(workspace, (), None, plan.suggested_minutes)
        else:
            print_stdout(
                f"To allow that until the date: drill goal --minutes {plan.suggested_minutes}"
            )


@click.command("know")
@click.argument(
    "topics", nargs=-1, required=True, metavar="TOPIC...", shell_complete=completion.complete_topics
)
@click.option("--undo", is_flag=True, help="Put these topics back into your study.")
@bank_option
def mark_known(topics: tuple[str, ...], *, undo: bool, banks: BankPaths) -> None:
    """Mark lessons as known, so that they get only occasional spot checks.

    A TOPIC is a bank, a tag, or a lesson written as bank/id. A question's id makes that one
    question skip the 1, 3, 7 ladder.
    """
    with open_workspace(banks) as workspace:
        lessons, questions = declare_known(workspace, topics, is_known=not undo)
        for name in (*(lesson.id for lesson in lessons), *questions):
            print_stderr(f"{name} is {'back in study' if undo else 'known'}.")
        if not lessons and not questions:
            print_stderr(
                "None of that was marked as known." if undo else "That is already marked as known."
            )
        elif lessons and not undo:
            print_stderr("Each lesson gets a spot check within three weeks.")


@click.command("place")
@topics_argument
@plain_option
@bank_option
def run_placement(topics: tuple[str, ...], *, plain: bool, banks: BankPaths) -> int:
    """Find your level with a placement test of at most 25 questions. You can stop and resume.

    Lessons that you turn out to know get only spot checks.
    """
    return run_session(
        banks, plain=plain, create_session=lambda workspace: PlacementSession(workspace, topics)
    )


@click.command("mastery")
@topics_argument
@bank_option
@json_option
def print_mastery(topics: tuple[str, ...], banks: BankPaths, *, as_json: bool) -> int:
    """Show each lesson's state, and your predicted chance of answering it today."""
    with open_workspace(banks, read_only=True) as workspace:
        rows = workspace.create_mastery_estimator().estimate_lessons(
            workspace.library.select_lessons(topics)
        )
        width = min(50, max((len(row.lesson.id) for row in rows), default=0))
        if not as_json:
            print_stdout(wrap_for_terminal(MASTERY_EXPLANATION))
        for row in rows:
            lesson = row.lesson
            if as_json:
                print_json(
                    {
                        "lesson": lesson.id,
                        "title": lesson.title,
                        "state": row.state,
                        "mastery": round(row.mastery, 4),
                        "answers": row.answer_count,
                        "confirmed": row.is_confirmed,
                        "needs": lesson.needs,
                        "questions": row.question_count,
                        "answered": row.answered_count,
                        "studied": row.studied_count,
                    }
                )
            else:
                filled_width = round(MASTERY_BAR_WIDTH * (row.measured_mastery or 0))
                bar = "█" * filled_width + "░" * (MASTERY_BAR_WIDTH - filled_width)
                mastery = format_mastery(row.measured_mastery)
                coverage = f", {format_coverage([row])} answered" if row.answer_count else ""
                print_stdout(f"{lesson.id:{width}}  {bar} {mastery:>4}  {row.label}{coverage}")
        return int(bool(workspace.library.diagnostics))
