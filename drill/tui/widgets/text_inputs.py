"""Text inputs that keep the usual editing keys and handle each key synchronously."""

from collections.abc import Callable
from typing import Any, ClassVar

from textual.actions import SkipAction
from textual.binding import Binding
from textual.widgets import Input, TextArea

from drill.core.sanitize import strip_control_characters
from drill.tui.textual_internals import restart_cursor_blink

_LINE_BREAK = " ↵ "


class LineInput(Input):
    """A single-line input that passes its text to `on_enter`."""

    def __init__(self, on_enter: Callable[[str], object], **options: Any) -> None:
        super().__init__(select_on_focus=False, **options)
        self._on_enter_key = on_enter

    def type_text(self, text: str) -> bool:
        """Insert `text`. Line breaks are kept as markers, since pasted output is parsed by line."""
        lines = filter(None, text.replace("\t", " ").splitlines())
        self.replace(strip_control_characters(_LINE_BREAK.join(lines)), *self.selection)
        restart_cursor_blink(self)
        return True

    @property
    def text(self) -> str:
        return self.value.replace(_LINE_BREAK, "\n")

    def set_text(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    async def action_submit(self) -> None:
        self._on_enter_key(self.text)


class MultilineInput(TextArea):
    """A text area in which Enter calls `on_enter` and Ctrl+J inserts a newline."""

    BINDINGS: ClassVar = [
        Binding("enter", "submit", show=False),
        Binding("ctrl+j,shift+enter", "insert_newline", show=False),
        Binding("pageup,pagedown", "skip_binding", show=False),
    ]

    def __init__(self, on_enter: Callable[[str], object], **options: Any) -> None:
        super().__init__(highlight_cursor_line=False, **options)
        self._on_enter_key = on_enter

    def type_text(self, text: str) -> bool:
        lines = strip_control_characters(text.replace("\r\n", "\n").replace("\r", "\n"))
        self.replace(lines, *self.selection, maintain_selection_offset=False)
        restart_cursor_blink(self)
        return True

    def set_text(self, text: str) -> None:
        self.text = strip_control_characters(text)
        self.move_cursor(self.document.end)

    def action_submit(self) -> None:
        self._on_enter_key(self.text)

    def action_insert_newline(self) -> None:
        self.type_text("\n")

    def action_skip_binding(self) -> None:
        raise SkipAction

    def action_undo(self) -> None:
        """Undo the last edit.

        With no text or history, raise `SkipAction` so the screen gets the key.
        """
        if not self.text and not self.history.undo_stack:
            raise SkipAction
        super().action_undo()
