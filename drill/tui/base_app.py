"""The base of the study and preview apps: themes, key dispatch, notifications and error
handling.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from textual import events
from textual.app import App, SuspendNotSupported
from textual.binding import Binding
from textual.screen import Screen

from drill.core.errors import DrillError
from drill.core.sanitize import strip_control_characters
from drill.terminal.messages import format_message
from drill.tui import themes
from drill.tui.keyboard import TextReceiver, get_typed_character
from drill.tui.textual_internals import dispatch_binding, ignore_invalid_utf8, is_exiting

type Severity = Literal["information", "warning", "error"]
# The next key dismisses a notification, but warnings and errors stay at least this long.
MIN_WARNING_SECONDS = 4


class AppNotification(NamedTuple):
    """A message shown above the key bar. Keys dismiss it after the monotonic time `expires_at`."""

    message: str
    severity: Severity
    expires_at: float


class AppScreen(Screen[None], inherit_bindings=False):
    """The interface that `BaseApp` requires of every screen."""

    async def on_idle(self) -> None:
        """Yield to the event loop, so that all pending widget updates are drawn in one frame."""
        await asyncio.sleep(0)

    def show_notifications(self, notifications: list[AppNotification]) -> None:
        raise NotImplementedError

    def on_return(self) -> None:
        """Handle becoming the current screen again, after the one above it is closed."""

    async def handle_menu_key(self, key: str) -> bool:
        """Run the menu action for `key`, and return whether the menu consumed the key."""
        raise NotImplementedError


class BaseApp(App[None]):
    """An app that dispatches keys in order and shows each `DrillError` as a notification."""

    TITLE = "drill"
    CSS_PATH = Path(__file__).with_name("drill.tcss")
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar = [Binding("ctrl+c,ctrl+q", "quit", show=False, priority=True)]

    def __init__(self, theme: str) -> None:
        super().__init__()
        ignore_invalid_utf8()
        for name in ("dark", "light"):
            self.register_theme(themes.create_theme(name))
        self.ansi_theme_dark, self.ansi_theme_light = map(
            themes.create_ansi_palette, ("dark", "light")
        )
        self.theme = theme
        self.animation_level = "none"
        self.stylesheet.set_variables(self.get_css_variables())
        self.active_notifications: list[AppNotification] = []
        self._pending_mounts: list[Awaitable[object]] = []

    def refresh_css(self, animate: bool = True) -> None:  # noqa: FBT001, FBT002
        """Skip restyling until the first screen exists, so that the stylesheet is parsed once."""
        if self.screen_stack:
            super().refresh_css(animate)

    def open_screen(self, screen: AppScreen) -> None:
        """Push `screen`. Key events wait until it is mounted."""
        self._pending_mounts.append(self.push_screen(screen))

    def close_screen(self, replacement: AppScreen | None = None) -> None:
        """Pop the current screen, and push `replacement` if there is one."""
        if len(self.screen_stack) > 1:
            self.pop_screen()
        if replacement:
            self.open_screen(replacement)
        elif isinstance(self.screen, AppScreen):
            self.screen.on_return()

    def action_close_screen(self) -> None:
        self.close_screen()

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            await super().on_event(event)
            return
        while self._pending_mounts:
            await self._pending_mounts.pop(0)
        self.app_focus = True
        if self.active_notifications:
            self._set_notifications(
                [
                    notification
                    for notification in self.active_notifications
                    if notification.expires_at > time.monotonic()
                ]
            )
        if not is_exiting(self) and isinstance(self.screen, AppScreen):
            with self.notify_on_error():
                await self._dispatch_input(event, self.screen)

    async def _dispatch_input(self, event: events.Key | events.Paste, screen: AppScreen) -> None:
        text_input = self.focused if isinstance(self.focused, TextReceiver) else None
        if isinstance(event, events.Paste):
            if text_input:
                text_input.type_text(event.text)
            return
        if await dispatch_binding(self, event.key, priority=True):
            return
        if await screen.handle_menu_key(event.key):
            return
        character = get_typed_character(event)
        if not (character and text_input and text_input.type_text(character)):
            await dispatch_binding(self, event.key)

    def show_notification(self, message: str, severity: Severity = "information") -> None:
        """Show `message` on its own line above the key bar, replacing any duplicate."""
        min_seconds = 0 if severity == "information" else MIN_WARNING_SECONDS
        other_notifications = [
            notification
            for notification in self.active_notifications
            if notification.message != strip_control_characters(message)
        ]
        self._set_notifications(
            [
                *other_notifications,
                AppNotification(
                    strip_control_characters(message), severity, time.monotonic() + min_seconds
                ),
            ]
        )

    def _set_notifications(self, notifications: list[AppNotification]) -> None:
        self.active_notifications = notifications
        if isinstance(self.screen, AppScreen):
            self.screen.show_notifications(notifications)

    @contextmanager
    def notify_on_error(self) -> Iterator[None]:
        """Catch `DrillError` in the block, and show it as an error notification."""
        try:
            yield
        except DrillError as error:
            self.show_notification(format_message(error), "error")

    async def run_action(
        self,
        action: Any,
        default_namespace: Any = None,
        namespaces: Mapping[str, Any] | None = None,
    ) -> bool:
        with self.notify_on_error():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    def run_browser(self, open_page: Callable[[], str]) -> None:
        """Call `open_page` with the app suspended, since a browser such as lynx needs the
        terminal.
        """
        self.run_suspended(lambda: self.show_notification(open_page()))

    def run_suspended[Result](self, callback: Callable[[], Result]) -> Result:
        """Call `callback` with the app suspended, and return its result.

        Its `DrillError` is raised after the app resumes.
        """
        try:
            with self.suspend():
                try:
                    return callback()
                except DrillError as error:
                    deferred_error = error
        except SuspendNotSupported:
            raise DrillError("This terminal cannot be handed to another program.") from None
        raise deferred_error
