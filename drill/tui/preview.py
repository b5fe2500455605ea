"""The app of `drill preview`, which shows a question with its key and reloads it on save."""

from typing import Any, ClassVar

from rich.panel import Panel
from rich.rule import Rule
from rich.text import Text
from textual import work
from textual.binding import Binding
from textual.message import Message
from textual.screen import Screen

from drill.authoring.preview import BankWatcher, PreviewItem, render_item
from drill.core.errors import LocatedDiagnostic
from drill.core.limits import SEED_COUNT
from drill.core.sanitize import strip_control_characters
from drill.questions.description import (
    format_data_summary,
    prefix_part_number,
    render_hints_and_solution,
    render_key,
)
from drill.questions.variant import Variant
from drill.tui.base_app import BaseApp
from drill.tui.screens.base import BaseScreen
from drill.tui.widgets.document_view import Section

POLL_INTERVAL_SECONDS = 0.25
MAX_DIAGNOSTIC_COUNT = 8


def _render_diagnostics(diagnostics: list[LocatedDiagnostic]) -> list[Section]:
    lines = [
        f"Line {diagnostic.line}, {diagnostic.severity}: "
        f"{strip_control_characters(diagnostic.message)}"
        for diagnostic in dict.fromkeys(diagnostics)
    ]
    if len(lines) > MAX_DIAGNOSTIC_COUNT:
        lines[MAX_DIAGNOSTIC_COUNT:] = ["`drill check` lists the rest."]
    colour = (
        "red" if any(diagnostic.severity == "error" for diagnostic in diagnostics) else "yellow"
    )
    return [Panel(Text("\n".join(lines)), border_style=colour)] if lines else []


def _render_variant(variant: Variant, *, with_keys: bool) -> list[Section]:
    sections: list[Section] = [variant.prompt]
    for index, part in enumerate(variant.parts):
        sections.append(prefix_part_number(variant, index, part.prompt))
        if part.options_document:
            sections.append(part.options_document)
        else:
            title = Text(part.instruction.rstrip(".") or "Your answer", "default")
            sections.append(Panel("", title=title, title_align="left", border_style="cyan"))
    sections.append((f"Data: {format_data_summary(variant)}",) if variant.data else ())
    if with_keys:
        sections.append(Rule("Hidden until the learner has answered", style="dim"))
        sections += [
            prefix_part_number(variant, index, render_key(variant, part))
            for index, part in enumerate(variant.parts)
        ]
        sections.append(render_hints_and_solution(variant))
    return sections


class PreviewScreen(BaseScreen):
    """A screen that shows one question or lesson of a watched bank, with its diagnostics."""

    BINDINGS: ClassVar = [
        Binding("right", "change_seed(1)", "Seed", key_display="← →"),
        Binding("left", "change_seed(-1)", show=False),
        Binding("n,tab", "change_item(1)", "Next question"),
        Binding("p,shift+tab", "change_item(-1)", "Previous"),
        Binding("k", "toggle_keys", "Key on or off"),
        Binding("space", "scroll_pages(1)", "Scroll", key_display="↑ ↓"),
        Binding("q,escape", "app.quit", "Quit"),
    ]

    class Examined(Message):
        """The message posted when the background check of `item` has finished."""

        def __init__(self, item: PreviewItem, diagnostics: list[LocatedDiagnostic]) -> None:
            super().__init__()
            self.item = item
            self.diagnostics = diagnostics

    def __init__(self, watched_bank: BankWatcher, index: int, seed: int) -> None:
        super().__init__()
        self._watched_bank = watched_bank
        self.item_index = index
        self.seed = seed
        self._should_show_keys = True
        self._item_diagnostics: list[LocatedDiagnostic] = []

    def on_mount(self) -> None:
        self.set_interval(POLL_INTERVAL_SECONDS, self._reload_if_changed)
        self.action_change_item(0)

    @property
    def _item(self) -> PreviewItem | None:
        return self._watched_bank.items[self.item_index] if self._watched_bank.items else None

    def _reload_if_changed(self) -> None:
        previous_item = self._item
        if self._watched_bank.reload():
            ids = [(origin.field_path[0], item.id) for item, origin in self._watched_bank.items]
            if previous_item and (previous_item[1].field_path[0], previous_item[0].id) in ids:
                self.item_index = ids.index((previous_item[1].field_path[0], previous_item[0].id))
            self.item_index = max(0, min(self.item_index, len(ids) - 1))
            self.action_change_item(0)

    def _show_item(self, anchor: int | None = 0) -> None:
        item = self._item
        diagnostics = self._watched_bank.diagnostics
        rendered = render_item(item, self.seed) if item else ()
        if not self._watched_bank.is_stale:
            diagnostics = diagnostics + (
                rendered if isinstance(rendered, list) else self._item_diagnostics
            )
        body = (
            _render_variant(rendered, with_keys=self._should_show_keys)
            if isinstance(rendered, Variant)
            else [() if isinstance(rendered, list) else rendered]
        )
        self.document_view.show([*_render_diagnostics(diagnostics), *body], anchor)
        name = (
            f"{item[1].field_path[0]}"[:-1] + f" {item[0].id}"
            if item
            else self._watched_bank.file.name
        )
        label = rendered.label if isinstance(rendered, Variant) else f"seed {self.seed}"
        self.title_bar.show(
            f"Preview: {name}",
            f"{label} · {self.item_index + 1 if item else 0} of {len(self._watched_bank.items)}",
        )

    @work(thread=True)
    def _check_item(self, item: PreviewItem) -> None:
        if item is self._item:
            self.post_message(self.Examined(item, self._watched_bank.check_item(item)))

    def on_preview_screen_examined(self, event: Examined) -> None:
        if event.item is self._item and event.diagnostics:
            self._item_diagnostics = event.diagnostics
            self._show_item()

    def action_change_item(self, step: int) -> None:
        self.item_index = (self.item_index + step) % max(1, len(self._watched_bank.items))
        self._item_diagnostics = []
        self._show_item()
        if item := self._item:
            self.set_timer(POLL_INTERVAL_SECONDS, lambda: self._check_item(item))

    def action_change_seed(self, step: int) -> None:
        self.seed = (self.seed + step) % SEED_COUNT
        self._show_item(None)

    def action_toggle_keys(self) -> None:
        self._should_show_keys = not self._should_show_keys
        self._show_item()


class PreviewApp(BaseApp):
    """The app that runs a `PreviewScreen`."""

    def __init__(self, theme: str, watched_bank: BankWatcher, index: int, seed: int) -> None:
        super().__init__(theme)
        self._screen_arguments = watched_bank, index, seed

    def get_default_screen(self) -> Screen[Any]:
        return PreviewScreen(*self._screen_arguments)
