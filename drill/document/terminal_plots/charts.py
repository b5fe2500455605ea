"""Terminal charts for reports: a calendar heatmap, and proportions with their intervals."""

from collections.abc import Iterator

from rich import box
from rich.table import Table
from rich.text import Text

from drill.core.sanitize import sanitize_line
from drill.document.figures import Calendar, Share, Shares

SHADES = "·░▒▓█"
_WEEKDAY_LABELS = ("Mon", "", "Wed", "", "Fri", "", "Sun")


def draw_calendar(calendar: Calendar, width: int) -> Iterator[Text]:
    """Yield the lines of a heatmap of as many recent weeks as fit in `width` columns."""
    weeks = calendar.list_recent_weeks(max(1, min(53, (width - 5) // 2)))
    months = ""
    for week_index, week in enumerate(weeks):
        if week[0].day <= 7 or (not week_index and week[0].day <= 21) or len(weeks) == 1:
            months = months.ljust(2 * week_index) + f"{week[0]:%b}"
    yield Text(f"    {months}", "dim", no_wrap=True, overflow="crop")
    for weekday, name in enumerate(_WEEKDAY_LABELS):
        levels = [
            calendar.compute_shade_level(week[weekday]) for week in weeks if weekday < len(week)
        ]
        cells = ((f"{SHADES[level]} ", "green" if level else "dim") for level in levels)
        yield Text.assemble((f"{name:4}", "dim"), *cells)


def _draw_interval(share: Share, cell_count: int) -> Text:
    low, middle, high = (
        round(value * (cell_count - 1)) for value in (share.low, share.estimate, share.high)
    )
    interval_bar = "━" * (middle - low) + "●" + "━" * (high - middle)
    return Text.assemble(
        ("·" * low, "dim"), (interval_bar, "cyan"), ("·" * (cell_count - 1 - high), "dim")
    )


def draw_shares(shares: Shares, width: int) -> Table:
    """Return a table of `shares` with interval bars, sized for `width` columns."""
    cell_count = max(11, min(31, width - 66))
    table = Table(
        box=box.SIMPLE_HEAD,
        show_edge=False,
        pad_edge=False,
        border_style="dim",
        collapse_padding=True,
    )
    table.add_column(shares.heading, width=max(8, min(32, width - cell_count - 36)), no_wrap=True)
    table.add_column(Text("0" + "100%".rjust(cell_count - 1), "not bold dim"), no_wrap=True)
    for header in shares.headers[1:]:
        table.add_column(header, justify="right", no_wrap=True)
    for row in shares.rows:
        table.add_row(
            Text(sanitize_line(row.label)), _draw_interval(row, cell_count), *row.formatted_values
        )
    return table
