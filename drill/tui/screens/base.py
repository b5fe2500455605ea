"""The layout that all screens share: title bar, body, notification line and key bar or menu."""

from collections.abc import Iterable
from typing import ClassVar, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Static

from drill.tui.base_app import AppNotification, AppScreen
from drill.tui.keyboard import TextReceiver
from drill.tui.widgets.bars import KeyBar, KeyHint, TitleBar
from drill.tui.widgets.document_view import DocumentView
from drill.tui.workspace_app import WorkspaceApp
from drill.workspace.workspace import Workspace

MIN_WIDE_COLUMNS = 110
MIN_EXTRA_WIDE_COLUMNS = 170
MIN_TALL_ROWS = 30
_MAX_SCROLL_LINES = 10**9
_SEVERITY_COLOURS = {"information": "cyan", "warning": "yellow", "error": "red"}
_KEY_NAMES = {"escape": "Esc", "question_mark": "?", "plus": "+", "minus": "-"}

BACK_BINDING = Binding("escape,q", "app.close_screen", "Back")
HELP_BINDING = Binding("question_mark,f1", "app.open_help", "Help")


def get_menu_letter(binding: Binding) -> str:
    """Return the single-letter key of `binding`, or "" if it has none.

    The letter works in the menu, with Alt, and alone unless a text input has focus.
    """
    names = binding.key.split(",")
    return next((name for name in names if len(name) == 1 or name == "question_mark"), "")


def format_key(key: str) -> str:
    """Return the display name of the Textual key name `key`."""
    return key if len(key) == 1 else _KEY_NAMES.get(key, key.title())


class BaseScreen(AppScreen):
    """The base of all screens.

    Its key bar lists each described binding that `check_action` allows.
    """

    AUTO_FOCUS = ""
    BINDINGS: ClassVar = [
        Binding("pageup", "scroll_pages(-1)", show=False),
        Binding("pagedown", "scroll_pages(1)", show=False),
        Binding("up", "scroll_lines(-1)", show=False),
        Binding("down", "scroll_lines(1)", show=False),
        Binding("home", f"scroll_lines({-_MAX_SCROLL_LINES})", show=False),
        Binding("end", f"scroll_lines({_MAX_SCROLL_LINES})", show=False),
    ]

    def __init__(self, *, should_fit_content: bool = False) -> None:
        super().__init__()
        self.title_bar = TitleBar()
        self.key_bar = KeyBar()
        self.document_view = DocumentView(should_fit_content=should_fit_content)
        self._notification_line = Static(id="notifications")
        self.is_menu_open = False
        # Textual's own breakpoints apply only after a first frame has been laid out without them.
        self.add_class(*self._get_size_classes(), update=False)

    def _get_size_classes(self) -> list[str]:
        is_tall = self.app.size.height >= MIN_TALL_ROWS
        return ["-wide" if self.is_wide else "-narrow", "-tall" if is_tall else "-short"]

    def on_resize(self) -> None:
        active_classes = self._get_size_classes()
        names = ("-wide", "-narrow", "-tall", "-short")
        self.update_classes({name: name in active_classes for name in names}, animate=False)

    @property
    def workspace_app(self) -> WorkspaceApp:
        return cast(WorkspaceApp, self.app)

    @property
    def workspace(self) -> Workspace:
        return self.workspace_app.workspace

    @property
    def is_wide(self) -> bool:
        return self.app.size.width >= MIN_WIDE_COLUMNS

    def compose_body(self) -> Iterable[Widget]:
        """Return the widgets between the title bar and the footer."""
        return [Horizontal(Vertical(self.document_view, id="column"), id="panes")]

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield from self.compose_body()
        yield Vertical(self._notification_line, self.key_bar, id="footer")

    def on_screen_resume(self) -> None:
        self.show_notifications(self.workspace_app.active_notifications)
        self.update_key_bar()

    def get_focusable_widget_at(self, x: int, y: int) -> Widget | None:
        """Ignore a widget that was just hidden, which keeps its region until the next layout."""
        widget = super().get_focusable_widget_at(x, y)
        is_shown = widget and all(node.display for node in widget.ancestors_with_self)
        return widget if is_shown else None

    def on_descendant_focus(self) -> None:
        self.update_key_bar()

    def show_notifications(self, notifications: list[AppNotification]) -> None:
        lines = (
            Text(notification.message, _SEVERITY_COLOURS[notification.severity])
            for notification in notifications[-3:]
        )
        self._notification_line.update(Text("\n").join(lines))
        self._notification_line.display = bool(notifications)

    def get_enabled_bindings(self) -> list[Binding]:
        """Return this screen's described bindings that are enabled, in declaration order."""
        enabled_bindings = []
        for binding in type(self).BINDINGS:
            assert isinstance(binding, Binding)
            if binding.description and self.check_action(binding.action.partition("(")[0], ()):
                enabled_bindings.append(binding)
        return enabled_bindings

    def update_key_bar(self) -> None:
        """Show the enabled bindings in the key bar, or as a menu if that is open."""
        hints = []
        for binding in self.get_enabled_bindings():
            keys = binding.key.split(",")
            letter = get_menu_letter(binding)
            if self.is_menu_open:
                if letter:
                    hints.append(KeyHint(format_key(letter), binding.description, binding.action))
            elif binding.show:
                if letter and isinstance(self.focused, TextReceiver):
                    keys = [key for key in keys if key != letter] or [f"alt+{letter}"]
                key_label = binding.key_display or format_key(keys[0])
                if key_label.startswith("Alt+"):
                    key_label = f"Alt+{letter}"
                hints.append(KeyHint(key_label, binding.description, binding.action))
        if self.is_menu_open:
            hints.append(KeyHint("Esc", self.stop_label, "stop_session"))
        self.key_bar.show(hints, is_menu=self.is_menu_open)

    stop_label = "Stop"

    def action_open_menu(self) -> None:
        self.is_menu_open = True
        self.update_key_bar()

    async def handle_menu_key(self, key: str) -> bool:
        """Handle `key` in the menu or with Alt.

        A slow connection delivers Esc, letter as Alt+letter.
        """
        was_open = self.is_menu_open
        self.is_menu_open = False
        if not was_open and not key.startswith("alt+"):
            return False
        letter = key.removeprefix("alt+")
        actions = [
            binding.action
            for binding in self.get_enabled_bindings()
            if get_menu_letter(binding) == letter
        ]
        if was_open and key == "escape":
            actions = ["stop_session"]
        if was_open:
            self.update_key_bar()
        for action in actions[:1]:
            await self.run_action(action)
        return was_open or bool(actions)

    async def on_click(self, event: events.Click) -> None:
        if (action := event.style.meta.get("key_hint_action")) and self.is_current:
            self.is_menu_open = False
            self.update_key_bar()
            await self.run_action(action)

    def action_scroll_lines(self, line_count: int) -> None:
        self.document_view.scroll_lines(line_count)

    def action_scroll_pages(self, direction: int) -> None:
        self.document_view.scroll_pages(direction)
