"""The base of screens that show the course tree."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding
from textual.containers import Horizontal
from textual.widget import Widget

from drill.tui.screens.base import BaseScreen
from drill.tui.widgets.course_tree import CourseTree


class TreeScreen(BaseScreen):
    """A screen with the course tree on the left, and a panel about the selected node beside it."""

    BINDINGS: ClassVar = [
        Binding("right", "set_expanded(True)", show=False),
        Binding("left", "set_expanded(False)", show=False),
    ]

    def __init__(self, checked_topics: list[str] | None = None) -> None:
        super().__init__()
        self.course_tree = CourseTree(
            self.update_side_panel, self._handle_row_click, checked_topics
        )
        self.document_view.add_class("side")

    def compose_body(self) -> Iterable[Widget]:
        return [Horizontal(self.course_tree, self.document_view, id="panes")]

    def update_side_panel(self) -> None:
        raise NotImplementedError

    def open_selection(self) -> None:
        """Handle a click on the row that is already selected."""

    def _handle_row_click(self) -> None:
        with self.workspace_app.notify_on_error():
            self.open_selection()

    def action_scroll_lines(self, line_count: int) -> None:
        self.course_tree.move_selection(line_count)

    def action_set_expanded(self, should_expand: bool) -> None:  # noqa: FBT001
        self.course_tree.set_expanded(should_expand=should_expand)

    def action_toggle_topic(self) -> None:
        self.course_tree.toggle_checkbox()
