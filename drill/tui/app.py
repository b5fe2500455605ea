"""The app. Only what the home screen needs is imported at the start."""

from functools import cached_property
from importlib import import_module
from threading import Thread
from typing import Any

from textual import on
from textual.screen import Screen

from drill.core.gc_tuning import pause_and_freeze_gc, raise_gc_threshold
from drill.terminal.messages import format_message
from drill.tui.screens.home import HomeScreen
from drill.tui.workspace_app import WorkspaceApp
from drill.workspace.workspace import Workspace
lazy from drill.study.session import Session
lazy from drill.tui.navigation import ScreenNavigator

_PRELOADED_MODULES = (
    "drill.tui.navigation",
    "drill.document.terminal_plots",
    "scipy.special",
    "numpy.random",
    "fsrs",
    "msgspec",
)


def _preload_modules() -> None:
    with pause_and_freeze_gc():
        for module in _PRELOADED_MODULES:
            import_module(module)


class DrillApp(WorkspaceApp):
    """The study app, which opens on the home screen or, if one is passed, on `session`."""

    def __init__(
        self, workspace: Workspace, session: Session | None = None, topics: tuple[str, ...] = ()
    ) -> None:
        super().__init__(workspace, topics)
        raise_gc_threshold()
        self._initial_session = session
        self._preload_thread = Thread(target=_preload_modules)

    def get_default_screen(self) -> Screen[Any]:
        return HomeScreen()

    def on_mount(self) -> None:
        if self._initial_session:
            self.navigator.start_session(self._initial_session)

    def on_ready(self) -> None:
        # Both run in the background, while the learner reads the home screen.
        self.set_timer(0.05, self._start_preloading)
        self.set_timer(0.05, self.start_maintenance)

    def _start_preloading(self) -> None:
        if self._preload_thread.ident is None:
            self._preload_thread.start()

    @cached_property
    def navigator(self) -> ScreenNavigator:
        """The navigator. The first access blocks until the screens' modules are imported."""
        self._start_preloading()
        self._preload_thread.join()

        return ScreenNavigator(self)

    @on(WorkspaceApp.MaintenanceFinished)
    def _show_maintenance_notices(self) -> None:
        with self.notify_on_error():
            for notice in self.workspace.take_notices():
                self.show_notification(format_message(notice), "warning")
        if self.workspace.maintenance.received_count and isinstance(self.screen, HomeScreen):
            self.screen.on_return()

    def action_start_practice(self) -> None:
        self.navigator.start_practice()

    def action_start_placement(self) -> None:
        self.navigator.start_placement()

    def action_add_card(self) -> None:
        self.navigator.open_card_form()

    def action_open_progress(self) -> None:
        self.navigator.open_progress()

    def action_open_browser(self) -> None:
        self.navigator.open_browser()

    def action_open_help(self) -> None:
        self.navigator.open_help()

    def action_switch_theme(self) -> None:
        self.theme = "light" if self.theme == "dark" else "dark"
        self.workspace.update_settings(theme=self.theme)
