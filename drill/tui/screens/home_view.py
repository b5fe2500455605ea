"""Rendering of the home screen's panels."""

from dataclasses import dataclass

from rich.columns import Columns
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.core.text_format import format_count
from drill.mastery.lessons import (
    MASTERY_EXPLANATION,
    LessonMastery,
    compute_overall_mastery,
    format_coverage,
)
from drill.planning.goals import GoalPlan
from drill.planning.messages import (
    format_goal_shortfall,
    format_goal_title,
    format_plan_headline,
    format_plan_outlook,
    format_readiness,
    summarize_queue_by_lesson,
)
from drill.planning.plan import Plan
from drill.planning.preferences import can_add_foundations
from drill.tui.renderables import (
    STATE_STYLES,
    PanelRow,
    disable_wrapping,
    fit_to_width,
    render_key_hint,
    render_panel,
    render_percentage_bar,
    render_range_bar,
    render_state_symbol,
)
from drill.tui.widgets.course_tree import CourseNode
from drill.tui.widgets.document_view import Section
from drill.workspace.workspace import Workspace
lazy from drill.workspace.assignment_status import AssignmentStatus

MAX_LISTED_DIAGNOSTICS = 4
MAX_LISTED_LESSONS = 12


def _render_plan(workspace: Workspace, plan: Plan, *, is_first_run: bool) -> list[RenderableType]:
    headline = Text(sanitize_line(format_plan_headline(plan)), "bold")
    if is_first_run and plan.queue:
        hints = [
            render_key_hint("Enter", "Start from the beginning", "study_today"),
            render_key_hint("f", "Find my level", "app.start_placement"),
            render_key_hint("d", "I have a date", "set_goal"),
        ]
        lines: list[RenderableType] = [headline, Text("    ").join(hints)]
        if can_add_foundations(workspace):
            label = "Statistics is new to me: start with Foundations"
            lines.append(render_key_hint("n", label, "start_foundations"))
        return lines
    if plan.queue:
        headline = Text.assemble(headline, "  ", render_key_hint("Enter", "starts", "study_today"))
    elif plan.should_offer_extra_time:
        headline = Text.assemble(
            headline, "  ", render_key_hint("m", "gives ten minutes more", "extend_study")
        )
    return [
        headline,
        *map(Text, filter(None, [sanitize_line(format_plan_outlook(workspace, plan))])),
    ]


def render_goal_lines(workspace: Workspace, goal: GoalPlan, bar_width: int) -> list[RenderableType]:
    """Return the title, readiness and shortfall of `goal`."""
    low, high = (goal.readiness.low, goal.readiness.high) if goal.has_answers else (0, 0)
    lines: list[RenderableType] = [
        Text(sanitize_line(format_goal_title(workspace, goal)), "bold"),
        Text.assemble(
            "Ready so far ", render_range_bar(low, high, bar_width), f" {format_readiness(goal)}"
        ),
    ]
    if shortfall := format_goal_shortfall(goal):
        lines.append(Text(shortfall, "yellow"))
    return lines


def render_day_panels(
    workspace: Workspace, plan: Plan, *, is_first_run: bool, is_wide: bool
) -> list[Section]:
    """Return the panels for today's `plan`, its goal and any bank diagnostics."""
    title = ", ".join(["Today", *plan.topics])
    today = _render_plan(workspace, plan, is_first_run=is_first_run)
    goal = render_goal_lines(workspace, plan.goal, 16) if plan.goal else []
    if goal and is_wide:
        panel_row = PanelRow(
            [render_panel(title, Group(*today), "cyan"), render_panel("★ Goal", Group(*goal))]
        )
        return [panel_row, *_render_diagnostics(workspace)]
    if goal:
        goal[0] = Text.assemble(("★ ", "yellow"), str(goal[0]))
    return [render_panel(title, Group(*today, *goal), "cyan"), *_render_diagnostics(workspace)]


def render_assignments(assignments: list[AssignmentStatus]) -> list[Section]:
    """Return a panel that lists `assignments` with their number keys, or nothing if it is empty."""
    lines = []
    for index, assignment in enumerate(assignments):
        status = (f"  {assignment.status}", "yellow" if assignment.is_late else "dim")
        lines.append(
            Text.assemble(
                render_key_hint(
                    str(index + 1), sanitize_line(assignment.title), f"take_assignment({index})"
                ),
                status,
            )
        )
    return [render_panel("Assignments", Group(*map(disable_wrapping, lines)))] if lines else []


def _render_diagnostics(workspace: Workspace) -> list[Section]:
    if not (diagnostics := workspace.library.diagnostics):
        return []
    lines = [
        strip_control_characters(str(diagnostic))
        for diagnostic in diagnostics[:MAX_LISTED_DIAGNOSTICS]
    ]
    if len(diagnostics) > MAX_LISTED_DIAGNOSTICS:
        lines.append("`drill check` lists the rest.")
    return [render_panel("Left out until they are fixed", Text("\n".join(lines)), "yellow")]


def render_legend() -> Columns:
    """Return the legend of the lesson state symbols."""
    entries = [
        Text.assemble(render_state_symbol(state), (f" {state}", "dim")) for state in STATE_STYLES
    ]
    return Columns(entries, padding=(0, 2))


@dataclass
class _TitleList:
    """A list of titles with right-aligned notes. A Rich table would slow the start."""

    rows: list[tuple[str, str]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        note_width = max(len(note) for _, note in self.rows)
        for title, note in self.rows:
            title_width = options.max_width - note_width - 1
            yield Text.assemble(
                fit_to_width(title, title_width), " ", (note.rjust(note_width), "dim")
            )


def _render_next_lessons(lessons: list[tuple[str, str]], *, is_wide: bool) -> Group:
    rows = [(title, counts if is_wide else "") for title, counts in lessons[:MAX_LISTED_LESSONS]]
    lines: list[RenderableType] = [Text("Up next", "bold"), _TitleList(rows)]
    if (hidden_count := len(lessons) - MAX_LISTED_LESSONS) > 0:
        lines.append(Text(f"and {format_count(hidden_count, 'more lesson')}", "dim"))
    return Group(*lines)


def render_overview(workspace: Workspace, plan: Plan, *, is_wide: bool) -> list[Section]:
    """Return the side panel for when no node is selected."""
    if not workspace.library.banks:
        return [Text("No bank is in use. Select one to add it, or run `drill add FILE`.")]
    sections: list[Section] = []
    if lessons := summarize_queue_by_lesson(workspace, plan):
        sections.append(_render_next_lessons(lessons, is_wide=is_wide))
    sections.append(Text("↑ ↓ or a click selects a bank or lesson, and → unfolds a bank.", "dim"))
    if is_wide:
        sections.append(Group(Text(MASTERY_EXPLANATION, "dim"), Text(), render_legend()))
    return sections


def render_node_details(
    workspace: Workspace, node: CourseNode, rows: list[LessonMastery]
) -> list[Section]:
    """Return the side panel for the selected bank or lesson `node`: its mastery and actions."""
    due_count = sum(row.due_count for row in rows)
    colour = STATE_STYLES[rows[0].label][1] if node.lesson else "green"
    state = rows[0].label if node.lesson else format_count(len(rows), "lesson")
    counts_text = f"{format_coverage(rows)} questions answered" + (
        f", {due_count:,} due" if due_count else ""
    )
    is_known = all(row.is_claimed for row in rows)
    actions = [render_key_hint("Enter", "Study this", "study_selection", 5)]
    if any(row.lesson.has_text for row in rows):
        actions.append(render_key_hint("l", "Read", "read_lessons", 5))
    actions += [
        render_key_hint("z", "Quiz me", "set_up_quiz", 5),
        render_key_hint(
            "k", "Study it after all" if is_known else "I know this", "toggle_known", 5
        ),
        render_key_hint("g", "Make this my goal", "set_goal", 5),
    ]
    return [
        Group(
            Text(sanitize_line(node.title), "bold"),
            Text.assemble(
                render_percentage_bar(compute_overall_mastery(rows), 10, colour), "  ", state
            ),
            Text(counts_text, "dim"),
        ),
        Group(*actions),
        *_render_related_lessons(workspace, rows),
    ]


def _render_related_lessons(workspace: Workspace, rows: list[LessonMastery]) -> list[Section]:
    lessons = workspace.library.syllabus.lessons
    selected_ids = {row.lesson.id for row in rows}
    prerequisite_ids = {lesson_id for row in rows for lesson_id in row.lesson.needs} - selected_ids
    groups = {
        "Builds on": [lesson for lesson in lessons.values() if lesson.id in prerequisite_ids],
        "Leads to": [
            lesson
            for lesson in lessons.values()
            if lesson.id not in selected_ids and selected_ids.intersection(lesson.needs)
        ],
    }
    mastery = workspace.create_mastery_estimator()
    sections = list[Section]()
    for heading, related in groups.items():
        lines = [
            disable_wrapping(
                Text.assemble(render_state_symbol(row.label), f" {sanitize_line(row.lesson.title)}")
            )
            for row in mastery.estimate_lessons(related[:MAX_LISTED_LESSONS])
        ]
        if lines:
            sections.append(Group(Text(heading, "bold"), *lines))
    return sections


def render_inactive_bank(node: CourseNode) -> list[Section]:
    """Return the side panel for `node`, a built-in bank that is not in use."""
    return [
        Text(sanitize_line(node.title), "bold"),
        Text("This bank comes with drill, and is not in your daily study."),
        render_key_hint("Enter", "Add it", "study_selection"),
    ]
