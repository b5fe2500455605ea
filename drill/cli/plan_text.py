"""The day's plan as text, with the commands that act on it."""

from drill.core.shell import format_command
from drill.planning.messages import (
    format_goal_headline,
    format_goal_shortfall,
    format_plan_headline,
    format_plan_outlook,
)
from drill.planning.plan import Plan
from drill.workspace.workspace import Workspace
lazy from drill.workspace.assignment_status import list_assignments


def format_plan(workspace: Workspace, plan: Plan) -> str:
    """Return a line each for the plan, the goal and the assignments that are not done."""
    lines = [f"{format_plan_headline(plan)} {format_plan_outlook(workspace, plan)}".strip()]
    if plan.goal:
        lines.append(format_goal_headline(workspace, plan.goal))
        if shortfall := format_goal_shortfall(plan.goal):
            command = f"drill goal --minutes {plan.goal.suggested_minutes}"
            offer = f" `{command}` allows the time until the date."
            lines.append(f"{shortfall}{offer if plan.goal.needs_more_time else ''}")
    for assignment in list_assignments(workspace) if workspace.library.assignments else ():
        if not assignment.is_done:
            command = format_command("quiz", assignment.name)
            lines.append(f"{assignment.title}: {assignment.status}. `{command}` takes it.")
    return "\n".join(lines)
