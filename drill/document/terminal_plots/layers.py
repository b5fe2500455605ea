"""Each kind of series on a canvas. Series differ in shape as well as in colour."""

from collections import Counter
from itertools import product

import numpy as np
from rich.text import Text

from drill.document.figures import Plot, Series, format_bar_value
from drill.document.terminal_plots.axis import Axis
from drill.document.terminal_plots.canvas import Canvas

COLOURS = ("cyan", "yellow", "magenta", "green", "blue", "red")
GREY = "bright_black"
_DASHES = (("1", "⠒⠒⠒"), ("11111000", "⠒⠂⠒"), ("100", "⠂⠐⠀"), ("1111100100", "⠒⠂⠂"))
_MARKERS = "×○+◆△"
_DOT_MARKERS = "●○◆△"
FILLS = "█▒░▓▚▬"


def draw_layers(plot: Plot, canvas: Canvas, x_axis: Axis, y_axis: Axis) -> list[Text]:
    """Draw every series of `plot` on `canvas`, and return the legend entries."""
    kind_totals = Counter(series.kind for series in plot.series)
    # The count of drawn series of each kind selects the next dash pattern, marker or fill.
    drawn_counts: Counter[str] = Counter()
    legend = []
    # Bars are drawn first, and rules last, in the remaining cells.
    z_order = {"histogram": 0, "bars": 0, "rule": 2}
    colour = COLOURS[0]
    for series in sorted(plot.series, key=lambda series: z_order.get(series.kind, 1)):
        x = x_axis.project_values(series.x)
        y = y_axis.project_values(series.y)
        if series.kind == "area":
            # An area uses the colour of its curve, which is the preceding series.
            canvas.fill_area(x, y, float(np.nan_to_num(y_axis.project_values(0))), colour)
            continue
        style_index = drawn_counts[series.kind]
        colour = COLOURS[drawn_counts.total() % len(COLOURS)]
        if plot.is_background_line(series):
            style_index = 0
            colour = GREY
        elif series.kind != "box":
            drawn_counts[series.kind] += 1
        dashes, legend_symbol = _DASHES[style_index % len(_DASHES)]
        match series.kind:
            case "line":
                canvas.draw_path(x, y, colour, dashes)
            case "scatter":
                legend_symbol = _draw_points(canvas, x, y, style_index, colour)
            case "qq":
                legend_symbol = _draw_points(canvas, x, y, style_index, colour)
                # The line is drawn only in cells without a point, so that it does not obscure the
                # points.
                x_values = np.linspace(series.x[0], series.x[-1], 2 * canvas.width).tolist()
                line = canvas.clip_points(
                    x_axis.project_values(x_values),
                    y_axis.project_values(series.compute_quartile_line(x_values)),
                )
                canvas.draw_dots(*line, GREY, is_background=True)
            case "dots":
                legend_symbol = _draw_dot_plot(canvas, series, x_axis, y_axis, style_index, colour)
            case "histogram" if style_index:
                dashes, legend_symbol = _DASHES[(style_index - 1) % len(_DASHES)]
                outline = np.concatenate([[0], np.repeat(np.maximum(y, 0), 2), [0]])
                canvas.draw_path(np.repeat(x, 2), outline, colour, dashes)
            case "histogram":
                legend_symbol = "█"
                _draw_histogram(canvas, x, y, colour)
            case "bars":
                legend_symbol = FILLS[style_index % len(FILLS)]
                _draw_bars(
                    canvas,
                    series,
                    x_axis,
                    y_axis,
                    (style_index, kind_totals["bars"]),
                    colour,
                    legend_symbol,
                )
            case "segments":
                legend_symbol = "⡇"
                # A NaN after each pair breaks the path.
                ends = np.column_stack([y.reshape(-1, 2), np.full(len(x), np.nan)])
                canvas.draw_path(np.repeat(x, 3), ends.ravel(), colour)
            case "box":
                _draw_box(canvas, float(x[0]), y, min(0.3 / x_axis.unit, 5), colour)
            case "rule":
                colour = colour if series.label or kind_totals["histogram"] else GREY
                legend_symbol = "│┊╎"[style_index % 3] if series.x else "⠂⠂⠂"
                for column in _filter_visible(x, x_axis):
                    for row in range(canvas.height):
                        canvas.write_text(
                            column,
                            row,
                            legend_symbol,
                            colour,
                            is_background=not kind_totals["histogram"],
                        )
                for rule_y in _filter_visible(y, y_axis):
                    columns = np.arange(0.25, canvas.width, dtype=np.float64)
                    canvas.draw_dots(
                        columns,
                        np.full(canvas.width, rule_y),
                        colour,
                        is_background=not kind_totals["bars"],
                    )
        if series.label:
            legend.append(Text.assemble((legend_symbol, colour), f"\u00a0{series.label}"))
    return legend


def _filter_visible(coordinates: np.ndarray, axis: Axis) -> list[float]:
    low, high = axis.visible_range
    return [coordinate for coordinate in coordinates.tolist() if low <= coordinate <= high]


def _draw_markers(canvas: Canvas, x: np.ndarray, y: np.ndarray, marker: str, colour: str) -> str:
    for column, row in zip(*canvas.clip_points(x, y), strict=True):
        canvas.write_text(column, row, marker, colour)
    return marker


def _draw_points(
    canvas: Canvas, x: np.ndarray, y: np.ndarray, style_index: int, colour: str
) -> str:
    """Draw scatter points, and return their legend symbol."""
    if style_index:
        return _draw_markers(canvas, x, y, _MARKERS[(style_index - 1) % len(_MARKERS)], colour)
    is_sparse = len(x) * 4 <= canvas.width * canvas.height
    x, y = canvas.clip_points(x, y)
    if not is_sparse:
        canvas.draw_dots(x, y, colour)
        return "⠂"
    # In a sparse plot, each point is drawn as four dots for visibility.
    for x_offset, y_offset in product((-0.25, 0.249), (-0.125, 0.124)):
        canvas.draw_dots(x + x_offset, y + y_offset, colour)
    return "⠶"


def _draw_dot_plot(
    canvas: Canvas, series: Series, x_axis: Axis, y_axis: Axis, style_index: int, colour: str
) -> str:
    """Draw a dot plot, in braille if dots would share a cell, and return its legend symbol."""
    values, heights = series.compute_dot_coordinates()
    # An edge-aligned axis puts a count at the top of its cell.
    x = x_axis.project_values(values)
    y = y_axis.project_values(heights) - 0.01
    cells = set(zip(np.floor(x).tolist(), np.floor(y).tolist(), strict=True))
    if len(cells) == len(values):
        return _draw_markers(canvas, x, y, _DOT_MARKERS[style_index % len(_DOT_MARKERS)], colour)
    canvas.draw_dots(*canvas.clip_points(x, y), colour)
    return "⡇"


def _draw_histogram(canvas: Canvas, edges: np.ndarray, tops: np.ndarray, colour: str) -> None:
    heights = np.zeros(canvas.width)
    for left, right, top in zip(edges, edges[1:], np.nan_to_num(tops), strict=False):
        if right > 0 and left < canvas.width:
            start = min(round(max(left, 0)), canvas.width - 1)
            columns = slice(start, max(round(right), start + 1))
            heights[columns] = np.maximum(heights[columns], top)
    for column, top in enumerate(heights.tolist()):
        canvas.draw_column(column, 0, top, colour)
    # A thin line separates bins that are wide enough, so that equal bins are distinguishable.
    if np.diff(edges).min() >= 3:
        for edge in edges[1:-1].tolist():
            if 1 <= edge < canvas.width - 1:
                column = round(edge) - 1
                for row in range(int(min(*heights[column : column + 2], canvas.height) + 1e-6)):
                    canvas.write_text(column, row, "▉", colour)


def _draw_bars(
    canvas: Canvas,
    series: Series,
    x_axis: Axis,
    y_axis: Axis,
    group_position: tuple[int, int],
    colour: str,
    fill: str,
) -> None:
    style_index, series_count = group_position
    width = max(1, min(int(0.8 / x_axis.unit / series_count), 10))
    base = float(np.nan_to_num(y_axis.project_values(0)))
    tops = np.nan_to_num(y_axis.project_values(series.y)).tolist()
    for centre, top, value in zip(
        x_axis.project_values(series.x).tolist(), tops, series.y, strict=True
    ):
        left = int(centre - width * series_count / 2 + 0.5) + style_index * width
        for column in range(left, left + width):
            canvas.draw_column(column, base, top, colour, fill)
        if len(label := format_bar_value(value)) <= width:
            label_row = np.ceil(max(top, base) - 1e-6)
            canvas.write_text(
                left + (width - len(label)) // 2, label_row, label, "default", is_background=True
            )


def _draw_box(
    canvas: Canvas, centre: float, box_values: np.ndarray, half_width: float, colour: str
) -> None:
    lower_whisker, q1, median, q3, upper_whisker = box_values[:5]
    left = centre - half_width
    right = centre + half_width
    strokes = [
        ([left, right, right, left, left], [q1, q1, q3, q3, q1]),
        ([left, right], [median, median]),
        ([centre, centre], [lower_whisker, q1]),
        ([centre, centre], [q3, upper_whisker]),
    ]
    for x, y in strokes:
        canvas.draw_path(np.array(x), np.array(y), colour)
    outliers = box_values[5:]
    for column, row in zip(
        *canvas.clip_points(np.full(len(outliers), centre), outliers), strict=True
    ):
        canvas.write_text(column, row, "∘", colour)
