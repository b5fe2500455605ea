"""Tables and plots as plain data, and the documents that hold them."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from functools import cache
from math import ceil
from typing import Any, Literal, NamedTuple, Self
lazy from statistics import NormalDist, quantiles

lazy from pydantic import TypeAdapter, ValidationError

from drill.core.error_log import suppress_and_log

MAX_DOTS = 500


@dataclass(frozen=True)
class Table:
    """A table of inline Markdown cells. Unless `upright`, a tall table may be transposed."""

    headers: list[str]
    rows: list[list[str]]
    upright: bool = False

    def __post_init__(self) -> None:
        if not self.headers or any(len(row) != len(self.headers) for row in self.rows):
            raise ValueError(
                "a table needs at least one header, and one cell per header in each of `rows` "
                f"(`headers` has length {len(self.headers)})"
            )


@dataclass(frozen=True)
class Series:
    """One layer of a plot.

    A histogram's x holds its bin edges. A box's x is its position, and its y the lower whisker,
    the three quartiles, the upper whisker and then the outliers. A rule has only x or only y.
    Segments have two y values, low and high, for each x. Dots have a count for each x. A stack
    is drawn on top of the preceding stacks, and an area is shaded from 0 up to its y.

    Reviews store series permanently, so a new field needs a default.
    """

    kind: Literal[
        "scatter",
        "line",
        "histogram",
        "bars",
        "box",
        "rule",
        "segments",
        "stack",
        "dots",
        "qq",
        "area",
    ]
    x: list[float]
    y: list[float]
    label: str = ""
    is_density: bool = False

    def __post_init__(self) -> None:
        x_count = len(self.x)
        y_count = len(self.y)
        match self.kind:
            case "histogram":
                is_valid = y_count > 0 and x_count == y_count + 1
            case "box":
                is_valid = x_count == 1 and y_count >= 5
            case "segments":
                is_valid = x_count > 0 and y_count == 2 * x_count
            case "dots":
                is_valid = (
                    x_count > 0
                    and y_count == x_count
                    and min(self.y) >= 1
                    and sum(self.y) <= MAX_DOTS
                )
            case "qq" | "area":
                is_valid = x_count > 1 and y_count == x_count
            case "rule":
                is_valid = True
            case _:
                is_valid = x_count > 0 and y_count == x_count
        if not is_valid:
            raise ValueError(
                f"`x` of length {x_count} and `y` of length {y_count} are invalid for a "
                f"{self.kind} series"
            )

    @property
    def has_zero_baseline(self) -> bool:
        return self.is_density or self.kind in ("bars", "histogram", "stack", "dots")

    def compute_dot_coordinates(self) -> tuple[list[float], list[float]]:
        """Return the x and y coordinates of every dot of a dot plot."""
        stacks = [(x, range(1, int(count) + 1)) for x, count in zip(self.x, self.y, strict=True)]
        x_values = [x for x, heights in stacks for _ in heights]
        return x_values, [height for _, heights in stacks for height in heights]

    def compute_quartile_line(self, x_values: list[float]) -> list[float]:
        """Return the y values at `x_values` of the line through a Q-Q plot's quartiles."""
        low, _, high = quantiles(self.y, method="inclusive")
        slope = (high - low) / (2 * NormalDist().inv_cdf(0.75))
        return [(low + high) / 2 + slope * x for x in x_values]


def format_bar_value(height: float) -> str:
    """Format `height` as the value label of a bar."""
    return f"{round(height, 0):.10g}" if height % 1 == 0 or abs(height) >= 1000 else f"{height:.4g}"


@dataclass(frozen=True)
class Plot:
    """A plot of one or more series.

    `categories` names the x positions 0, 1, 2… of bars and boxes.
    """

    series: list[Series]
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    x_limits: list[float] | None = None
    y_limits: list[float] | None = None
    log_x: bool = False
    log_y: bool = False
    categories: list[str] | None = None

    @property
    def is_stacked(self) -> bool:
        return any(series.kind == "stack" for series in self.series)

    def get_stack_heights(self) -> list[list[float]]:
        """Return the segment heights of each stacked bar."""
        layers = (series.y for series in self.series if series.kind == "stack")
        return [list(heights) for heights in zip(*layers, strict=False)]

    def is_integer_axis(self, axis: Literal["x", "y"]) -> bool:
        """Return whether `axis` shows integers, so that a tick such as 2.5 would be meaningless."""
        if axis == "x":
            # A histogram of whole numbers has its edges halfway between them.
            edges = [x for series in self.series if series.kind == "histogram" for x in series.x]
            if edges and all(edge % 1 == 0.5 for edge in edges):
                return True
        else:
            bars = [series for series in self.series if series.has_zero_baseline]
            if bars:
                return not any(series.is_density or any(y % 1 for y in series.y) for series in bars)
        values = [value for series in self.series for value in getattr(series, axis)]
        # Two points at 0 and 1 are more likely the ends of a range than counts.
        bounds = getattr(self, f"{axis}_limits") or values
        is_wide_range = max(bounds, default=0) - min(bounds, default=0) >= 3
        return is_wide_range and not any(value % 1 for value in values)

    def map_texts(self, convert: Callable[[str], str]) -> Self:
        """Return a copy with `convert` applied to the title, labels and categories."""
        return replace(
            self,
            series=[replace(series, label=convert(series.label)) for series in self.series],
            title=convert(self.title),
            x_label=convert(self.x_label),
            y_label=convert(self.y_label),
            categories=self.categories and [*map(convert, self.categories)],
        )

    def is_background_line(self, series: Series) -> bool:
        """Return whether `series` is one of three or more unlabelled lines, drawn in grey."""
        unlabelled_lines = [
            candidate
            for candidate in self.series
            if candidate.kind == "line" and not candidate.label
        ]
        return len(unlabelled_lines) > 2 and series in unlabelled_lines


@dataclass(frozen=True)
class Panels:
    """A group of plots that are drawn side by side."""

    plots: list[Plot]


@dataclass(frozen=True)
class Calendar:
    """A calendar heatmap, with a count for each day up to `last`."""

    last: date
    counts: dict[date, int]

    def list_recent_weeks(self, max_weeks: int) -> list[list[date]]:
        """Return up to `max_weeks` recent weeks, Monday first, and none before the first count."""
        first_day = min(self.counts, default=self.last)
        max_weeks = min(
            max_weeks, max(0, (self.last - first_day).days + first_day.weekday()) // 7 + 1
        )
        monday = self.last - timedelta(self.last.weekday() + 7 * (max_weeks - 1))
        days = [monday + timedelta(offset) for offset in range((self.last - monday).days + 1)]
        return [days[start : start + 7] for start in range(0, len(days), 7)]

    def compute_shade_level(self, day: date) -> int:
        """Return the shade of `day`, from 0 for no activity to 4 for the highest count."""
        return ceil(4 * self.counts.get(day, 0) / max(self.counts.values(), default=1))


class Share(NamedTuple):
    """A proportion with its sample size and confidence interval."""

    label: str
    estimate: float
    size: int
    low: float
    high: float

    @property
    def formatted_values(self) -> list[str]:
        interval = f"{self.low:.0%} to {self.high:.0%}"
        return [f"{self.estimate:.0%}", interval, f"{self.size:,}"]


@dataclass(frozen=True)
class Shares:
    """A chart of proportions with their intervals, one per row. Labels are plain text."""

    heading: str
    measure: str
    counting: str
    rows: list[Share]

    @property
    def headers(self) -> list[str]:
        return [self.heading, self.measure, "95% interval", self.counting]


# Not a `type` alias, which `isinstance` would reject.
Figure = Table | Plot | Panels | Calendar | Shares
# Markdown strings interleaved with figures.
type Document = tuple[str | Figure, ...]


def serialize_document(document: Document) -> list[Any]:
    """Convert `document` to JSON-serialisable blocks."""
    return [block if isinstance(block, str) else asdict(block) for block in document]


def deserialize_document(blocks: object) -> Document:
    """Validate untrusted stored `blocks` as a document. Return a placeholder if invalid."""
    with suppress_and_log(ValidationError):
        return tuple(_create_blocks_adapter().validate_python(blocks))
    return ("(What was shown cannot be read.)",)


@cache
def _create_blocks_adapter() -> Any:

    return TypeAdapter(list[str | Table | Plot | Panels])


def collect_markdown_texts(document: Document) -> list[str]:
    """Return every Markdown string in `document`, including those inside figures."""
    texts = []
    for block in document:
        if isinstance(block, str):
            texts.append(block)
        elif isinstance(block, Table):
            texts += [cell for row in (block.headers, *block.rows) for cell in row]
        elif isinstance(block, Plot | Panels):
            for plot in block.plots if isinstance(block, Panels) else [block]:
                texts += [plot.title, plot.x_label, plot.y_label, *(plot.categories or ())]
                texts += [series.label for series in plot.series]
    return texts
