"""A list of choices, selected by letter, arrow key or mouse."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.binding import Binding

from drill.document.terminal import render_rich_line
from drill.tui.widgets.document_view import DocumentView


def render_choice_row(label: str, text: str, style: str = "") -> Table:
    """Return a grid row with `label` beside the wrapped `text`."""
    row = Table.grid(padding=(0, 1))
    row.add_column(no_wrap=True)
    # Text without spaces, such as Chinese, must be broken rather than cut.
    row.add_column(overflow="fold")
    row.add_row(Text(label, style or "bold cyan"), render_rich_line(text))
    return row


class ChoiceList(DocumentView, can_focus=True, inherit_bindings=False):
    """A list in which a letter or click highlights a choice, and Enter or another click submits it.

    With `is_multiple` a letter or click toggles it, and with `should_auto_submit` submits it.
    """

    BINDINGS: ClassVar = [
        Binding("up", "move_highlight(-1)", show=False),
        Binding("down", "move_highlight(1)", show=False),
        Binding("enter", "submit", show=False),
    ]

    def __init__(
        self, on_enter: Callable[[list[str]], object], on_toggle: Callable[[list[str]], object]
    ) -> None:
        super().__init__(gap=0)
        self._on_enter_key = on_enter
        self._on_toggle = on_toggle
        self.options: dict[str, str] = {}
        self._checked_letters: set[str] = set()
        self._is_multiple = False
        self._should_auto_submit = False

    def set_options(
        self,
        options: Mapping[str, str],
        *,
        is_multiple: bool = False,
        should_auto_submit: bool = False,
    ) -> None:
        """Replace the choices with `options`, which maps letters to texts, and clear the
        selection.
        """
        self.options = dict(options)
        self._is_multiple = is_multiple
        self._should_auto_submit = should_auto_submit
        self._checked_letters = set()
        self._highlight_choice(None)

    @property
    def selected_letters(self) -> list[str]:
        if self._is_multiple:
            return [letter for letter in self.options if letter in self._checked_letters]
        return (
            [] if self.highlighted_index is None else [list(self.options)[self.highlighted_index]]
        )

    def _highlight_choice(self, index: int | None) -> None:
        rows = []
        for row_index, (letter, text) in enumerate(self.options.items()):
            checkbox = ""
            if self._is_multiple:
                checkbox = "[x] " if letter in self._checked_letters else "[ ] "
            rows.append(
                render_choice_row(f"{'▶' if row_index == index else ' '} {checkbox}{letter})", text)
            )
        self.show(rows, anchor=0 if index is None else None)
        self.highlight_section(index)

    def _select_choice(self, index: int) -> None:
        self._checked_letters ^= {list(self.options)[index]}
        self._highlight_choice(index)
        if self._should_auto_submit:
            self.action_submit()
        elif self._is_multiple:
            self._on_toggle(self.selected_letters)

    def type_text(self, text: str) -> bool:
        """Select the choice with the letter `text`.

        Consume all text, so a typo never runs a command.
        """
        if text.lower() in self.options:
            self._select_choice(list(self.options).index(text.lower()))
        elif text == " " and self.highlighted_index is not None:
            self._select_choice(self.highlighted_index)
        return True

    def action_move_highlight(self, step: int) -> None:
        index = min(step, 0) if self.highlighted_index is None else self.highlighted_index + step
        self._highlight_choice(index % len(self.options))

    def action_submit(self) -> None:
        self._on_enter_key(self.selected_letters)

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        index = self.find_section_at(offset.y) if offset else None
        if index is None or not self.display:
            return
        if index == self.highlighted_index and not self._is_multiple:
            self.action_submit()
        else:
            self._select_choice(index)
