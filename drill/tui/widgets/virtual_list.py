"""A selectable list that renders only its visible rows, and so supports any length."""

from collections.abc import Callable
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip


class VirtualList(ScrollView, can_focus=False):
    """A list whose `index` is None with no selection.

    A click on the selected row calls `on_open`.
    """

    COMPONENT_CLASSES: ClassVar = {"virtual-list--highlight"}

    def __init__(
        self, on_move: Callable[[], object], on_open: Callable[[], object], id: str | None = None
    ) -> None:
        super().__init__(id=id)
        self._move_callback = on_move
        self._open_callback = on_open
        self.index: int | None = None
        self._row_count = 0
        self._render_row_callback: Callable[[int, int], Text] = lambda row_index, width: Text()

    def show(
        self, row_count: int, render_row: Callable[[int, int], Text], index: int | None = 0
    ) -> None:
        """Show `row_count` rows and select `index`. `render_row` takes a row index and a width."""
        self._row_count = row_count
        self._render_row_callback = render_row
        self.virtual_size = Size(0, row_count)
        self.select_row(index)

    def select_row(self, index: int | None) -> None:
        """Select the row `index`, clamped to the list, or clear the selection if it is None."""
        self.index = (
            None
            if index is None or not self._row_count
            else max(0, min(index, self._row_count - 1))
        )
        self.on_resize()
        self.refresh()
        self._move_callback()

    def move_selection(self, offset: int) -> None:
        self.select_row(0 if self.index is None else self.index + offset)

    def on_resize(self) -> None:
        if self.index is not None and self.size.height:
            top = min(max(self.scroll_y, self.index + 1 - self.size.height), self.index)
            self.scroll_to(y=top, animate=False, immediate=True, force=True)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset and (row_index := offset.y + self.scroll_offset.y) < self._row_count:
            self.handle_row_click(row_index, offset.x)

    def handle_row_click(self, row_index: int, column: int) -> None:
        """Open the row `row_index` if it is selected, and otherwise select it."""
        if row_index == self.index:
            self._open_callback()
        else:
            self.select_row(row_index)

    def render_line(self, y: int) -> Strip:
        row_index = y + self.scroll_offset.y
        width = self.size.width
        style = self.rich_style
        if row_index >= self._row_count:
            return Strip.blank(width, style)
        if row_index == self.index:
            style = self.get_component_rich_style("virtual-list--highlight")
        text = Text.assemble(
            "▌" if row_index == self.index else " ", self._render_row_callback(row_index, width - 3)
        )
        text.truncate(max(1, width - 1), overflow="ellipsis")
        return Strip(text.render(self.app.console)).apply_style(style).crop_extend(0, width, style)
