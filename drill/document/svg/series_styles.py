"""Series styles, which differ in shape as well as colour for black-and-white printing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from drill.document.figures import Plot, Series
from drill.document.svg.shapes import (
    format_coordinate,
    format_move_command,
    render_element,
    render_filled_path,
    render_stroked_path,
)

GREY = "#666"
LIGHT_GREY = "#999"
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#56b4e9", "#e69f00")
_DASHES = ("", "7 3", "2 3", "10 3 2 3")
# The path data of each hatch pattern, on a repeating 8-pixel tile.
_HATCHES = (
    "",
    "M-1 9L9-1M-1 1L1-1M7 9L9 7",
    "M1 2h2M5 6h2",
    "M0 0L8 8M0 8L8 0",
    "M0 4H8",
    "M4 0V8",
)
# The path data of each marker, relative to its centre. {0} is half of its width {1}.
_DOT_MARKER = "m-{0} 0a1 1 0 0 0 {1} 0a1 1 0 0 0-{1} 0"
_MARKERS = (
    _DOT_MARKER,
    "m-{0}-{0}l{1} {1}m0-{1}l-{1} {1}",
    "m-{0} 0h{1}m-{0}-{0}v{1}",
    "m0-{0}l{0} {1}h-{1}z",
    "m-{0}-{0}h{1}v{1}h-{1}z",
)


class SeriesStyle(NamedTuple):
    """The style of a series. `kind_index` counts the preceding series of the same kind."""

    colour: str
    kind_index: int = 0

    @property
    def dashes(self) -> str:
        return _DASHES[self.kind_index % len(_DASHES)]

    def render_line(self, path_data: str, width: float = 2) -> str:
        """Render `path_data` as a line with this colour and dash pattern."""
        return render_stroked_path(path_data, self.colour, width, self.dashes)

    def render_fill(self, path_data: str) -> str:
        """Render `path_data` filled with the colour, under a white hatch pattern."""
        solid_fill = render_filled_path(path_data, self.colour)
        if not (hatch := _HATCHES[self.kind_index % len(_HATCHES)]):
            return solid_fill
        # Duplicate ids in an image are harmless, since their patterns are identical.
        pattern_id = f"hatch{self.kind_index}"
        tile = render_stroked_path(hatch, "#fff", 1.3)
        pattern = render_element(
            "pattern", tile, id=pattern_id, width=8, height=8, patternUnits="userSpaceOnUse"
        )
        return solid_fill + pattern + render_filled_path(path_data, f"url(#{pattern_id})")

    def render_markers(self, points: Iterable[tuple[float, float]], size: float) -> str:
        """Render a marker of `size` pixels at each of `points`."""
        marker = _MARKERS[self.kind_index % len(_MARKERS)]
        radius = round(size / 2, 1)
        marker_path = marker.format(format_coordinate(radius), format_coordinate(2 * radius))
        path_data = "".join(format_move_command(x, y) + marker_path for x, y in points)
        if marker == _DOT_MARKER:
            return render_filled_path(path_data, self.colour)
        return render_stroked_path(path_data, self.colour, 1.3)


def iter_styled_series(plot: Plot) -> Iterator[tuple[Series, SeriesStyle]]:
    """Yield each series of `plot` with its style."""
    kind_counts: Counter[str] = Counter()
    colour = _COLOURS[0]
    for series in plot.series:
        if plot.is_background_line(series):
            yield series, SeriesStyle(LIGHT_GREY)
        elif series.kind == "area":
            # An area uses the colour of its curve, which is the preceding series.
            yield series, SeriesStyle(colour)
        elif series.kind == "box":
            yield series, SeriesStyle(_COLOURS[0])
        else:
            colour = _COLOURS[kind_counts.total() % len(_COLOURS)]
            is_plain_rule = series.kind == "rule" and not series.label
            yield series, SeriesStyle(GREY if is_plain_rule else colour, kind_counts[series.kind])
            kind_counts[series.kind] += 1
