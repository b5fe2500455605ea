"""The base of screens that show a list with a preview."""

from collections.abc import Iterable

from textual.containers import Container
from textual.widget import Widget

from drill.tui.screens.base import BaseScreen
from drill.tui.widgets.virtual_list import VirtualList


class ListScreen(BaseScreen):
    """A screen with a list, and a preview of the selected row beside it or, if narrow, below it."""

    def __init__(self) -> None:
        super().__init__()
        self.row_list = VirtualList(
            self._handle_selection_change, self._handle_row_click, id="list"
        )
        self.document_view.add_class("preview")

    def compose_body(self) -> Iterable[Widget]:
        return [Container(self.row_list, self.document_view, id="split")]

    def show_preview(self) -> None:
        raise NotImplementedError

    def open_selection(self) -> None:
        raise NotImplementedError

    def _handle_selection_change(self) -> None:
        with self.workspace_app.notify_on_error():
            self.show_preview()
        self.update_key_bar()

    def _handle_row_click(self) -> None:
        with self.workspace_app.notify_on_error():
            self.open_selection()

    def action_scroll_lines(self, line_count: int) -> None:
        self.row_list.move_selection(line_count)
