"""A form of text fields, used for cards and flag notes."""

from collections.abc import Callable, Iterable, Mapping
from typing import ClassVar

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from drill.tui.screens.base import BaseScreen
from drill.tui.widgets.text_inputs import MultilineInput


class FormScreen(BaseScreen):
    """A form that passes its fields' texts to `save`, and stays open if `save` raises."""

    BINDINGS: ClassVar = [
        Binding("enter", "focus_next_field", "Next"),
        Binding("enter", "save_form", "Save"),
        Binding("tab,shift+tab", "switch_field", "Other box"),
        Binding("ctrl+j", "insert_newline", "New line"),
        Binding("escape", "app.close_screen", "Cancel"),
    ]

    def __init__(
        self, heading: str, fields: Mapping[str, str], save: Callable[[list[str]], object]
    ) -> None:
        super().__init__()
        self._heading = heading
        self._fields = fields
        self._save = save
        self._text_areas = [MultilineInput(lambda text: self._handle_enter()) for _ in fields]

    def compose_body(self) -> Iterable[Widget]:
        return [Horizontal(Vertical(*self._text_areas, id="column"), id="panes")]

    def on_mount(self) -> None:
        self.title_bar.show(self._heading)
        for text_area, (label, text) in zip(self._text_areas, self._fields.items(), strict=True):
            text_area.border_title = label
            text_area.set_text(text)
        self.set_focus(self._text_areas[0])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_last = self.focused is self._text_areas[-1]
        return {
            "focus_next_field": not is_last,
            "save_form": is_last,
            "switch_field": len(self._text_areas) > 1,
        }.get(action, True)

    def _handle_enter(self) -> None:
        if self.focused is self._text_areas[-1]:
            self.action_save_form()
        else:
            self.action_switch_field()

    def action_switch_field(self) -> None:
        index = next(
            (
                index
                for index, text_area in enumerate(self._text_areas)
                if text_area is self.focused
            ),
            -1,
        )
        self.set_focus(self._text_areas[(index + 1) % len(self._text_areas)])

    action_focus_next_field = action_switch_field

    def action_insert_newline(self) -> None:
        if isinstance(self.focused, MultilineInput):
            self.focused.action_insert_newline()

    def action_save_form(self) -> None:
        self._save([text_area.text.strip() for text_area in self._text_areas])
        self.workspace_app.close_screen()
