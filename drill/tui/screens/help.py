"""The help screen."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from drill.core.text_format import format_list
from drill.document.figures import Table
from drill.document.markdown import escape_markdown
from drill.tui.screens.base import BACK_BINDING, BaseScreen, format_key
from drill.tui.widgets.document_view import DocumentView

_GUIDE = """## How it works

A question comes back after {ladder} days, and then at growing gaps. A miss brings it back later
in the session and starts the gaps again. If you need a hint, the gap does not grow.

Each day holds about {minutes:g} minutes at your own pace: your goal first, then reviews,
then new questions.
Every answer is saved before its feedback shows, so you can stop at any time.

## The menu

While you answer, Esc shows a menu in which every action has one letter. Alt with that letter does
the same, and so does the letter alone once you have answered. A second Esc stops.

## Typing numbers

The line under the box shows how your answer is read. `.82`, `1e-3`, `3/8`, `8.5%`, `0,05` and
formulas such as `mean(x)` all work. Give an interval as `[a, b]`, `a to b`, `a; b` or `m +- h`.

## The scratchpad

The scratchpad is a calculator that knows the question's data. `m = mean(x)` keeps a value, `ans` is
the last result, and the answer box can use both. `?` lists the functions and `?sd` explains one.
Ctrl+R moves between it and the answer, and Esc leaves it. A bootstrap is one line:

    quantile(median(resample(x, 2000)), [0.025, 0.975])

## Settings

`drill settings` shows and changes the time budget, the gaps and the hour at which a day starts."""
_GLOBAL_KEY_ROWS = [["PgUp, PgDn", "Scroll"], ["Ctrl+C", "Quit"]]


class HelpScreen(BaseScreen):
    """A screen that lists the previous screen's `bindings` beside a short guide."""

    BINDINGS: ClassVar = [
        BACK_BINDING,
        Binding("pagedown,space", "scroll_pages(1)", "Scroll", key_display="↑ ↓ PgDn"),
    ]

    def __init__(self, bindings: list[Binding]) -> None:
        super().__init__()
        self._key_view = DocumentView(id="keys")
        rows = [
            [
                escape_markdown(
                    binding.key_display or ", ".join(map(format_key, binding.key.split(",")))
                ),
                binding.description,
            ]
            for binding in bindings
        ]
        self._table = Table(["Key", "Does"], rows + _GLOBAL_KEY_ROWS)

    def compose_body(self) -> Iterable[Widget]:
        return [Horizontal(self._key_view, Vertical(self.document_view, id="column"), id="panes")]

    def on_mount(self) -> None:
        self.title_bar.show("Help")
        self.on_resize()

    def on_resize(self) -> None:
        settings = self.workspace.settings
        ladder = format_list([str(interval_days) for interval_days in settings.ladder])
        guide = _GUIDE.format(ladder=ladder, minutes=settings.minutes)
        self._key_view.display = self.is_wide
        self._key_view.show([(self._table,)])
        self.document_view.show([(guide,) if self.is_wide else (self._table, guide)], anchor=None)
