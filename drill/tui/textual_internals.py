"""Every use of Textual's private API.

Any release of Textual may change these names, so pyproject.toml pins its exact version.
"""

import codecs
import sys
from functools import partial

from textual.app import App
from textual.widget import Widget
lazy from textual.drivers import linux_driver
lazy from textual.widgets import Input, TextArea


def is_exiting(app: App[None]) -> bool:
    """Return whether `app.exit` has been called."""
    return app._exit


async def dispatch_binding(app: App[None], key: str, *, priority: bool = False) -> bool:
    """Run the action that is bound to `key`, and return whether one handled it."""
    return await app._check_bindings(key, priority=priority)


def refresh_scrollbars(widget: Widget) -> None:
    """Show or hide the scrollbars of `widget` without waiting for the next layout."""
    widget._refresh_scrollbars()


def restart_cursor_blink(widget: Input | TextArea) -> None:
    """Show the cursor of `widget`, and restart its blink timer."""
    widget._restart_blink()


def ignore_invalid_utf8() -> None:
    """Patch the Linux driver to skip input that is not UTF-8, which would otherwise end the app."""
    if sys.platform != "win32":

        def get_lenient_decoder(encoding: str) -> object:
            return partial(codecs.getincrementaldecoder(encoding), errors="ignore")

        vars(linux_driver)["getincrementaldecoder"] = get_lenient_decoder
