"""Support for dispatching keys strictly in input order.

Textual posts a character to the focused widget's message queue, but runs a binding such as
Backspace later. Keys that arrive together, as over a slow connection, are then reordered. The app
therefore dispatches each key itself, and finishes handling it before it reads the next.
"""

from typing import Protocol, runtime_checkable

from textual import events


@runtime_checkable
class TextReceiver(Protocol):
    """A widget that accepts typed or pasted text."""

    def type_text(self, text: str) -> bool:
        """Insert `text`, which may have several lines, and return whether it was consumed."""


def get_typed_character(event: events.Key) -> str:
    """Return the character of `event`, or "" if it is not printable or has Alt or Ctrl."""
    is_plain = event.is_printable and not event.key.startswith(("alt+", "ctrl+"))
    return event.character or "" if is_plain else ""
