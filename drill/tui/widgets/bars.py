"""The title bar, progress line and key bar."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text
from textual.geometry import Size
from textual.widget import Widget

from drill.core.sanitize import sanitize_line
from drill.tui.renderables import render_key_hint

HINT_SEPARATOR = "  "
MENU_COLUMN_WIDTH = 26


class KeyHint(NamedTuple):
    """An enabled action, with its description and the display name of its key."""

    key_label: str
    label: str
    action: str


class TitleBar(Widget):
    """The top line of a screen, with a title on the left and a status on the right."""

    _title = ""
    _status = ""

    def show(self, title: str, status: str = "") -> None:
        self._title = sanitize_line(title)
        self._status = sanitize_line(status)
        self.refresh()

    def render(self) -> Text:
        title = Text.assemble(("drill", "bold cyan"), f"  {self._title}")
        title.truncate(
            max(0, self.size.width - len(self._status) - 1), overflow="ellipsis", pad=True
        )
        return Text.assemble(title, " ", self._status, no_wrap=True)


class ProgressLine(Widget):
    """A bar with a segment for each question, coloured by its grade once it is answered."""

    _colours: Sequence[str] = ()
    _total = 0

    def show(self, colours: Sequence[str], total: int) -> None:
        self._colours = colours
        self._total = total
        self.refresh()

    def render(self) -> Text:
        line = Text(no_wrap=True)
        width = self.size.width
        for index in range(self._total):
            segment_width = width * (index + 1) // self._total - width * index // self._total
            gap = " " if segment_width > 2 and index + 1 < self._total else ""
            if index < len(self._colours):
                line.append("━" * (segment_width - len(gap)) + gap, self._colours[index])
            else:
                line.append("─" * (segment_width - len(gap)) + gap, "bright_black")
        return line


class KeyBar(Widget):
    """The enabled key hints, wrapped to the width or laid out in columns as the menu."""

    _hints: Sequence[KeyHint] = ()
    _is_menu = False

    def show(self, hints: Sequence[KeyHint], *, is_menu: bool = False) -> None:
        if (hints, is_menu) != (self._hints, self._is_menu):
            row_count = self._count_rows(self.size.width)
            self._hints = hints
            self._is_menu = is_menu
            self.refresh(layout=row_count != self._count_rows(self.size.width))

    def _arrange_hints(self, width: int) -> list[list[KeyHint]]:
        if self._is_menu:
            row_count = -(-len(self._hints) // max(1, min(4, width // MENU_COLUMN_WIDTH)))
            return [list(self._hints[row::row_count]) for row in range(row_count)]
        lines: list[list[KeyHint]] = [[]]
        used_width = 0
        for hint in self._hints:
            length = len(hint.key_label) + 1 + len(hint.label)
            if used_width and used_width + length > width:
                lines.append([])
                used_width = 0
            lines[-1].append(hint)
            used_width += length + len(HINT_SEPARATOR)
        return lines

    def _count_rows(self, width: int) -> int:
        return len(self._arrange_hints(width))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._count_rows(width)

    def render(self) -> RenderableType:
        lines = self._arrange_hints(self.size.width)
        if not self._is_menu:
            return Text("\n").join(
                Text(HINT_SEPARATOR).join(render_key_hint(*hint) for hint in line) for line in lines
            )
        menu = Table.grid()
        for _ in lines[0]:
            menu.add_column(width=MENU_COLUMN_WIDTH, no_wrap=True)
        for line in lines:
            menu.add_row(
                *(
                    render_key_hint(hint.key_label.rjust(3), hint.label, hint.action)
                    for hint in line
                )
            )
        return menu
