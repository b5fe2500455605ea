"""Small Rich renderables that several screens share."""

from copy import copy
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.panel import Panel
from rich.style import Style
from rich.table import Table
from rich.text import Text

from drill.core.sanitize import sanitize_line

# The symbol and colour of each lesson label. No two differ by colour alone.
STATE_STYLES = {
    "not started": ("○", "bright_black"),
    "learning": ("◐", "cyan"),
    "unconfirmed": ("◇", "blue"),
    "known": ("◆", "blue"),
    "mastered": ("●", "green"),
    "fading": ("◌", "yellow"),
}
GRADE_COLOURS = {"pass": "green", "shaky": "yellow", "miss": "red"}


def render_state_symbol(state: str) -> Text:
    """Return the coloured symbol of the lesson state `state`."""
    return Text(*STATE_STYLES[state])


def render_bar(fraction: float, width: int, colour: str = "green") -> Text:
    """Return a bar `width` cells wide. A `fraction` above 0.5% fills at least one cell."""
    filled_width = max(round(fraction * width), 1) if fraction > 0.005 else 0
    return Text.assemble(
        ("━" * filled_width, colour), ("─" * (width - filled_width), "bright_black")
    )


def render_percentage_bar(fraction: float | None, width: int, colour: str = "green") -> Text:
    """Return a bar `width` cells wide, followed by `fraction` as a percentage, or a dash."""
    label = ("    –", "dim") if fraction is None else f" {fraction:4.0%}"
    return Text.assemble(render_bar(fraction or 0, width, colour), label)


def render_range_bar(low: float, high: float, width: int) -> Text:
    """Return a bar `width` cells wide, which is solid up to `low` and dashed up to `high`."""
    low_width = round(low * width)
    high_width = round(high * width)
    return Text.assemble(
        ("━" * low_width + "╍" * (high_width - low_width), "green"),
        ("─" * (width - high_width), "bright_black"),
    )


def fit_to_width(text: str | Text, width: int, style: str = "") -> Text:
    """Truncate or pad `text` to exactly `width` cells."""
    line = Text(sanitize_line(text), style) if isinstance(text, str) else text.copy()
    line.truncate(max(1, width), overflow="ellipsis", pad=True)
    return line


def disable_wrapping(line: Text) -> Text:
    """Set `line` to be truncated with an ellipsis instead of wrapped, and return it."""
    line.no_wrap = True
    line.overflow = "ellipsis"
    return line


def render_key_hint(key_label: str, label: str, action: str, width: int = 0) -> Text:
    """Return `key_label` and `label` as text that runs `action` when clicked."""
    text = Text.assemble((key_label.ljust(width), "bold cyan"), f" {label}")
    text.stylize(Style(meta={"key_hint_action": action}))
    return text


def render_panel(title: str, body: RenderableType, colour: str = "bright_black") -> Panel:
    """Return `body` in a bordered panel with `title`."""
    heading = Text(sanitize_line(title), "not dim bold default")
    return Panel(body, title=heading, title_align="left", border_style=colour)


def render_columns(*cells: RenderableType) -> Table:
    """Return `cells` side by side, in columns of equal width."""
    grid = Table.grid(expand=True)
    for _ in cells:
        grid.add_column(ratio=1)
    grid.add_row(*cells)
    return grid


@dataclass
class PanelRow:
    """A row of panels, all as tall as the tallest."""

    panels: list[Panel]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        panel_options = options.update(width=options.max_width // len(self.panels), height=None)
        height = max(len(console.render_lines(panel, panel_options)) for panel in self.panels)
        resized_panels = [copy(panel) for panel in self.panels]
        for panel in resized_panels:
            panel.height = height
        yield render_columns(*resized_panels)
