"""The home screen."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding
from textual.widget import Widget

from drill.core.text_format import format_count
from drill.planning.plan import Plan, create_plan
from drill.planning.preferences import can_add_foundations, declare_known, is_first_start
from drill.progress import queries
from drill.tui.screens import home_view
from drill.tui.screens.base import HELP_BINDING
from drill.tui.screens.tree_screen import TreeScreen
from drill.tui.widgets.document_view import DocumentView
lazy from drill.workspace.assignment_status import AssignmentStatus, list_assignments

# Rows used by the title bar, the day's panel, the tree's border and the key bar.
_RESERVED_ROW_COUNT = 10
MAX_LISTED_ASSIGNMENTS = 4


class HomeScreen(TreeScreen):
    """A screen with today's plan, the goal, and the course tree with its mastery."""

    BINDINGS: ClassVar = [
        Binding("enter", "study_selection", "Study"),
        Binding("m", "extend_study", "10 more minutes"),
        Binding("l", "read_lessons", "Read"),
        Binding("p", "app.open_progress", "Progress"),
        Binding("b", "app.open_browser", "Browse"),
        Binding("w", "app.start_practice", "Weak spots"),
        Binding("z", "set_up_quiz", "Quiz"),
        Binding("g,d", "set_goal", "Goal"),
        Binding("f", "app.start_placement", "Find my level"),
        Binding("a", "app.add_card", "New card"),
        Binding("n", "start_foundations", "Start with Foundations", show=False),
        Binding("k", "toggle_known", "I know this", show=False),
        Binding("t", "app.switch_theme", "Light or dark", show=False),
        Binding("escape", "clear_selection", "Select nothing", show=False),
        *(
            Binding(str(index + 1), f"take_assignment({index})", show=False)
            for index in range(MAX_LISTED_ASSIGNMENTS)
        ),
        HELP_BINDING,
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._day_view = DocumentView(id="headline", gap=0)
        self._plan: Plan | None = None
        self._assignments: list[AssignmentStatus] = []
        self._was_wide: bool | None = None

    def compose_body(self) -> Iterable[Widget]:
        return [self._day_view, *super().compose_body()]

    def on_mount(self) -> None:
        self.course_tree.border_title = "Course"
        self._load_plan()
        # A window left open overnight should show the new day.
        self.set_interval(60, self._reload_if_day_changed)

    def _reload_if_day_changed(self) -> None:
        if self.is_current and self._plan and self._plan.day != self.workspace.log.today:
            self.on_return()

    def on_return(self) -> None:
        with self.workspace_app.notify_on_error():
            self.workspace.use_assignment_banks(None)
        self._load_plan()

    def _load_plan(self) -> None:
        workspace = self.workspace
        with self.workspace_app.notify_on_error():
            assignments = list_assignments(workspace) if workspace.library.assignments else []
            self._assignments = assignments[:MAX_LISTED_ASSIGNMENTS]
            plan = create_plan(workspace, self.workspace_app.topics)
            self._plan = plan
            self.course_tree.set_goal_lessons(
                {lesson.id for lesson in plan.goal.lessons} if plan.goal else ()
            )
            self.course_tree.load(
                workspace, self.app.size.height - _RESERVED_ROW_COUNT, should_list_inactive=True
            )
            self._was_wide = None
            self.on_resize()
            streak, _ = queries.compute_streaks(
                queries.count_answers_by_day(workspace.log.db), plan.day
            )
            status = f"Streak: {format_count(streak, 'day')}" if streak else ""
            self.title_bar.show(f"{plan.day:%A} {plan.day.day} {plan.day:%B}", status)

    def on_resize(self) -> None:
        if self._plan and self._was_wide != self.is_wide:
            self._was_wide = self.is_wide
            is_first_run = is_first_start(self.workspace)
            day = home_view.render_day_panels(
                self.workspace, self._plan, is_first_run=is_first_run, is_wide=self.is_wide
            )
            self._day_view.show([*day, *home_view.render_assignments(self._assignments)])
            self.update_side_panel()

    def update_side_panel(self) -> None:
        node = self.course_tree.selected_node
        if self._plan is None:
            return
        if node is None:
            self.document_view.show(
                home_view.render_overview(self.workspace, self._plan, is_wide=self.is_wide)
            )
        elif node.is_in_use:
            self.document_view.show(
                home_view.render_node_details(
                    self.workspace, node, self.course_tree.get_node_mastery(node)
                )
            )
        else:
            self.document_view.show(home_view.render_inactive_bank(node))
        self.update_key_bar()

    @property
    def _selected_topics(self) -> list[str]:
        node = self.course_tree.selected_node
        return [node.topic] if node and node.is_in_use else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        plan = self._plan
        node = self.course_tree.selected_node
        if action == "extend_study":
            return bool(plan and plan.should_offer_extra_time)
        if action == "start_foundations":
            return is_first_start(self.workspace) and can_add_foundations(self.workspace)
        if action == "study_selection":
            return bool(node or (plan and plan.queue))
        if action in ("toggle_known", "clear_selection"):
            return node is not None
        return True

    def open_selection(self) -> None:
        self.action_study_selection()

    def action_study_selection(self) -> None:
        node = self.course_tree.selected_node
        if node and not node.is_in_use:
            self.workspace_app.add_bank(node.bank)
            self.workspace_app.show_notification(f"{node.title} is now part of your daily study.")
            self.on_return()
        else:
            self.workspace_app.navigator.start_study(self._selected_topics)

    def action_study_today(self) -> None:
        self.workspace_app.navigator.start_study()

    def action_start_foundations(self) -> None:
        self.workspace_app.navigator.start_foundations()

    def action_extend_study(self) -> None:
        self.workspace_app.navigator.start_study(extra=True)

    def action_read_lessons(self) -> None:
        self.workspace_app.navigator.open_lessons(*self._selected_topics)

    def action_set_up_quiz(self) -> None:
        self.workspace_app.navigator.open_quiz_setup(self._selected_topics)

    def action_take_assignment(self, index: int) -> None:
        if index < len(self._assignments):
            self.workspace_app.navigator.start_assignment(self._assignments[index].file)

    def action_set_goal(self) -> None:
        self.workspace_app.navigator.open_goal_setup(self._selected_topics)

    def action_toggle_known(self) -> None:
        node = self.course_tree.selected_node
        if node is None or not node.is_in_use:
            return
        is_known = all(row.is_claimed for row in self.course_tree.get_node_mastery(node))
        declare_known(self.workspace, self._selected_topics, is_known=not is_known)
        self.workspace_app.show_notification(
            "It is back in your study."
            if is_known
            else "Marked as known. A spot check follows within three weeks, and k takes this back."
        )
        self.on_return()

    def action_clear_selection(self) -> None:
        self.course_tree.select_row(None)
