"""The answer area, which holds a choice list, a single-line input and a text area."""

from collections.abc import Callable, Mapping

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Static

from drill.document.terminal import render_rich_line
from drill.tui.widgets.choices import ChoiceList
from drill.tui.widgets.text_inputs import LineInput, MultilineInput


class _NonScrollingStatic(Static):
    """A `Static` that never scrolls, so a change of height needs no second layout and frame."""

    virtual_size = Reactive(Size(0, 0), repaint=False)


class AnswerArea(_NonScrollingStatic):
    """The answer widgets.

    `on_enter` receives the text, or the selected letters joined by commas.
    """

    def __init__(self, on_enter: Callable[[str], object]) -> None:
        super().__init__()
        self._choice_list = ChoiceList(
            lambda letters: on_enter(",".join(letters)),
            on_toggle=lambda letters: self.show_note(self._format_note(",".join(letters))),
        )
        self._line_input = LineInput(on_enter)
        self._text_area = MultilineInput(on_enter)
        self._note = _NonScrollingStatic(id="echo")
        self._on_enter_key = on_enter
        self._format_note: Callable[[str], str] = lambda response: ""
        self._store_draft: Callable[[str], None] = lambda text: None
        self._rejected_text: str | None = None
        self.active_input: Widget | None = None

    def compose(self) -> ComposeResult:
        yield from (self._choice_list, self._line_input, self._text_area, self._note)

    def _activate_input(self, widget: Widget | None, note: str = "") -> None:
        self._save_draft()
        self.active_input = widget
        for input_widget in (self._choice_list, self._line_input, self._text_area):
            input_widget.display = input_widget is widget
        self._note.display = widget is not None
        self.show_note(note)
        self.screen.set_focus(widget, scroll_visible=False)

    def show_choices(
        self, options: Mapping[str, str], format_note: Callable[[str], str], **flags: bool
    ) -> None:
        """Show `options`. `format_note` maps the selected letters to the line below them."""
        self._format_note = format_note
        self._choice_list.set_options(options, **flags)
        self._activate_input(self._choice_list, format_note(""))

    def show_line_input(self, title: str, format_note: Callable[[str], str]) -> None:
        """Show an empty single-line input. `format_note` maps its text to the line below it."""
        with self._line_input.prevent(LineInput.Changed):
            self._format_note = format_note
            self._line_input.value = ""
            self._line_input.border_title = Text(title)
        self._activate_input(self._line_input, format_note(""))

    def fill_line_input(self, text: str) -> None:
        """Replace the text of the single-line input with `text`, without submitting it."""
        self._line_input.set_text(text)

    def show_text_area(self, draft: str, store_draft: Callable[[str], None]) -> None:
        """Show a text area that holds `draft`, and call `store_draft` whenever its text changes."""
        self.hide_inputs()
        self._text_area.set_text(draft)
        self._store_draft = store_draft
        self._text_area.border_title = (
            "Your draft" if draft else "Your answer, in a sentence or two"
        )
        self._activate_input(
            self._text_area, "Enter shows the model answer. Ctrl+J starts a new line."
        )

    def hide_inputs(self) -> None:
        self._activate_input(None)

    def submit(self) -> None:
        """Submit the active input, as Enter does."""
        if self.active_input is self._choice_list:
            self._choice_list.action_submit()
        elif self.active_input is not None:
            self._on_enter_key(
                self._line_input.text
                if self.active_input is self._line_input
                else self._text_area.text
            )

    def show_note(self, note: str, *, is_warning: bool = False) -> None:
        """Show `note` below the input, in yellow if `is_warning`."""
        text = render_rich_line(note)
        text.stylize("yellow" if is_warning else "dim")
        self._note.update(text)
        self._rejected_text = self._line_input.value if is_warning else None

    def on_input_changed(self) -> None:
        # This event can arrive after an Enter in the same batch, whose warning must stay.
        if self.active_input is self._line_input and self._line_input.value != self._rejected_text:
            self.show_note(self._format_note(self._line_input.text))

    def on_text_area_changed(self) -> None:
        self._save_draft()

    def on_unmount(self) -> None:
        self._save_draft()

    def _save_draft(self) -> None:
        if self.active_input is self._text_area:
            self._store_draft(self._text_area.text)

    def estimate_height(self, width: int) -> int:
        """Estimate the height in rows at `width`, for sizing plots before the screen is laid
        out.
        """
        if self.active_input is self._choice_list:
            return 3 + sum(
                1 + len(text) // max(20, width - 6) for text in self._choice_list.options.values()
            )
        return 7 if self.active_input is self._text_area else 5
