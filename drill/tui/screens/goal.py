"""The screen that sets a goal."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import ClassVar, Literal

from rich.console import Group
from rich.text import Text
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from drill.core.dates import format_due_date, parse_date
from drill.core.errors import DrillError
from drill.core.sanitize import sanitize_line
from drill.core.text_format import format_count
from drill.planning.goals import MINUTES_PER_DAY, GoalPlan
from drill.planning.messages import format_required_time, format_topic_names
from drill.planning.preferences import choose_goal
from drill.planning.related_lessons import list_related_lessons, list_weak_prerequisites
from drill.progress.goal import Goal, get_current_goal, set_goal
from drill.tui.renderables import render_key_hint
from drill.tui.screens.base import HELP_BINDING
from drill.tui.screens.tree_screen import TreeScreen
from drill.tui.widgets.document_view import Section
from drill.tui.widgets.text_inputs import LineInput

GoalStep = Literal["topics", "date", "minutes"]


class GoalScreen(TreeScreen):
    """A wizard with three steps: the goal's topics, its date, and the daily time that it needs."""

    BINDINGS: ClassVar = [
        Binding("enter", "advance_step", "Next"),
        Binding("space", "toggle_topic", "Tick a topic"),
        Binding("i", "include_prerequisites", "Include what it builds on"),
        Binding("r", "include_related", "Include related lessons"),
        Binding("y", "raise_budget", "Allow that time"),
        Binding("n", "keep_budget", "Keep my time"),
        Binding("x", "clear_goal", "Drop my goal"),
        Binding("escape", "go_back", "Back"),
        HELP_BINDING,
    ]

    def __init__(self, topics: Sequence[str]) -> None:
        self._topics = list(topics)
        super().__init__(self._topics)
        self._date_input = LineInput(
            lambda text: self._save_goal(), placeholder="14 March, Friday, in 10 days"
        )
        self._step: GoalStep = "topics"

    def compose_body(self) -> Iterable[Widget]:
        return [
            Horizontal(
                self.course_tree,
                Vertical(self._date_input, self.document_view, id="side-panel"),
                id="panes",
            )
        ]

    def on_mount(self) -> None:
        self._previous_goal = get_current_goal(self.workspace.log)
        has_initial_topics = bool(self._topics)
        if self._previous_goal and not self._topics:
            self._topics += self.workspace.library.qualify_bank_topics(self._previous_goal.topics)
        if self._previous_goal and self._previous_goal.deadline:
            self._date_input.set_text(str(self._previous_goal.deadline))
        self.course_tree.border_title = "Topics"
        self._date_input.border_title = "By when? (optional)"
        self.course_tree.load(self.workspace, self.app.size.height - 5)
        self.course_tree.select_row(0)
        self._show_step("date" if has_initial_topics else "topics")

    def _show_step(self, step: GoalStep) -> None:
        self._step = step
        self._date_input.display = step == "date"
        self.set_focus(self._date_input if step == "date" else None)
        self.title_bar.show("Set a goal", {"topics": "1 of 2", "date": "2 of 2"}.get(step, ""))
        self.update_side_panel()

    def _parse_deadline(self) -> date | None:
        text = self._date_input.value.strip()
        return parse_date(text, self.workspace.log.today) if text else None

    def _create_plan(self, deadline: date | None = None) -> GoalPlan:
        return GoalPlan(self.workspace, Goal(self._topics, deadline))

    def on_input_changed(self) -> None:
        self.update_side_panel()

    def update_side_panel(self) -> None:
        if not self._topics:
            self.document_view.show(
                [
                    Text("What do you want to be ready for?", "bold"),
                    Text("Space or a click ticks a bank or a lesson, and → unfolds a bank."),
                    Text("A goal's questions come before everything else.", "dim"),
                ]
            )
        else:
            plan = self._create_plan()
            size_text = (
                f"{format_count(len(plan.types), 'question')} in "
                f"{format_count(len(plan.lessons), 'lesson')}"
            )
            names = Text(sanitize_line(format_topic_names(self.workspace, self._topics)), "bold")
            details = (
                self._render_suggestions(plan)
                if self._step == "topics"
                else self._render_required_time()
            )
            self.document_view.show([Group(names, Text(size_text, "dim")), *details])
        self.update_key_bar()

    def _render_suggestions(self, plan: GoalPlan) -> list[Section]:
        sections: list[Section] = [render_key_hint("Enter", "Choose a date", "advance_step")]
        for key, label, action, list_lessons in (
            ("i", "Include what it builds on:", "include_prerequisites", list_weak_prerequisites),
            ("r", "Include related lessons:", "include_related", list_related_lessons),
        ):
            if lessons := list_lessons(self.workspace, plan):
                titles = (Text(f"• {sanitize_line(lesson.title)}") for lesson in lessons)
                sections.append(Group(render_key_hint(key, label, action), *titles))
        return sections

    def _render_required_time(self) -> list[Section]:
        try:
            deadline = self._parse_deadline()
        except DrillError as error:
            return [Text(sanitize_line(str(error)).replace("`", ""), "dim")]
        if deadline is None:
            return [Text("With no date, it comes first until you drop it.")]
        if deadline < self.workspace.log.today:
            return [Text("That date has passed.", "yellow")]
        plan = self._create_plan(deadline)
        lines: list[Section] = [
            Text(f"That is {format_due_date(deadline, plan.today)}."),
            Text(format_required_time(plan), "bold"),
        ]
        if plan.is_out_of_reach(MINUTES_PER_DAY):
            lines.append(Text("It is out of reach by then. Try fewer topics.", "yellow"))
        if self._step == "minutes":
            lines += [
                Group(
                    render_key_hint(
                        "y",
                        f"Study {plan.suggested_minutes} minutes a day until then",
                        "raise_budget",
                    ),
                    render_key_hint(
                        "n",
                        f"Keep {plan.budget_minutes:g}, and begin every lesson first",
                        "keep_budget",
                    ),
                )
            ]
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("raise_budget", "keep_budget"):
            return self._step == "minutes"
        if action == "advance_step":
            return self._step != "minutes"
        if (
            action in ("toggle_topic", "include_prerequisites", "include_related", "clear_goal")
            and self._step != "topics"
        ):
            return False
        if action == "include_prerequisites":
            return bool(
                self._topics and list_weak_prerequisites(self.workspace, self._create_plan())
            )
        if action == "include_related":
            return bool(self._topics and list_related_lessons(self.workspace, self._create_plan()))
        return action != "clear_goal" or get_current_goal(self.workspace.log) is not None

    def action_advance_step(self) -> None:
        if self._step == "date":
            self._save_goal()
            return
        if not self._topics:
            self.course_tree.toggle_checkbox()
        self._show_step("date")

    def _save_goal(self) -> None:
        if not self._topics:
            raise DrillError("Tick at least one topic.")
        deadline = self._parse_deadline()
        choose_goal(self.workspace, self._topics, deadline)
        plan = self._create_plan(deadline)
        if plan.needs_more_time:
            self._show_step("minutes")
        else:
            self.workspace_app.close_screen()

    def action_include_prerequisites(self) -> None:
        self._topics += [
            lesson.id for lesson in list_weak_prerequisites(self.workspace, self._create_plan())
        ]
        self.course_tree.select_row(self.course_tree.index)

    def action_include_related(self) -> None:
        lessons = list_related_lessons(self.workspace, self._create_plan())
        self._topics += [lesson.id for lesson in lessons]
        self.course_tree.select_row(self.course_tree.index)

    def action_raise_budget(self) -> None:
        deadline = self._parse_deadline()
        choose_goal(
            self.workspace, self._topics, deadline, self._create_plan(deadline).suggested_minutes
        )
        self.workspace_app.close_screen()

    def action_keep_budget(self) -> None:
        self.workspace_app.close_screen()

    def action_clear_goal(self) -> None:
        set_goal(self.workspace.log, None)
        self.workspace_app.close_screen()

    def action_go_back(self) -> None:
        if self._step == "date":
            self._show_step("topics")
        else:
            self.workspace_app.close_screen()
