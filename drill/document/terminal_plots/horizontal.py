"""Horizontal stacked bars and box plots, since a terminal has more columns than rows."""

from itertools import accumulate, cycle

import numpy as np
from rich.text import Text

from drill.document.figures import Plot, format_bar_value
from drill.document.terminal_plots.axis import Axis
from drill.document.terminal_plots.layers import COLOURS, FILLS


def is_horizontal(plot: Plot) -> bool:
    """Return whether `plot` is stacked or has only boxes. Boxes with overlays stay vertical."""
    return plot.is_stacked or all(series.kind == "box" for series in plot.series)


def compute_extent(plot: Plot) -> list[float]:
    """Return the values that the value axis of `plot` must contain."""
    if plot.is_stacked:
        # Percentages that were rounded may add up to just over 100.
        return [0, float(f"{max(map(sum, plot.get_stack_heights())):.4g}")]
    return [y for series in plot.series for y in series.y]


def draw_rows(plot: Plot, x_axis: Axis) -> list[tuple[float, Text]]:
    """Return the category position and the rendered line of each bar or box."""
    if plot.is_stacked:
        return [
            (index, _draw_stacked_bar(heights, x_axis))
            for index, heights in enumerate(plot.get_stack_heights())
        ]
    return [(series.x[0], _draw_box(series.y, x_axis)) for series in plot.series]


def _draw_box(box_values: list[float], x_axis: Axis) -> Text:
    cells = [" "] * x_axis.cell_count
    columns = (
        np.floor(np.nan_to_num(x_axis.project_values(box_values), nan=-1)).astype(int).tolist()
    )
    lower_whisker, q1, median, q3, upper_whisker, *outliers = columns
    # Later strokes cover earlier ones.
    strokes = [
        (lower_whisker, upper_whisker, "─"),
        (lower_whisker, lower_whisker, "├"),
        (upper_whisker, upper_whisker, "┤"),
    ]
    strokes += [
        (q1, q3, "▒"),
        *((outlier, outlier, "∘") for outlier in outliers),
        (median, median, "█"),
    ]
    for start, end, glyph in strokes:
        for column in range(max(start, 0), min(end + 1, x_axis.cell_count)):
            cells[column] = glyph
    return Text("".join(cells), COLOURS[0])


def render_stack_legend(plot: Plot) -> list[Text]:
    """Return a legend entry for each stacked series of `plot`."""
    labels = (series.label for series in plot.series if series.kind == "stack")
    return [
        Text.assemble((fill * 2, colour), f"\u00a0{label}")
        for label, fill, colour in zip(labels, cycle(FILLS), cycle(COLOURS))
    ]


def _draw_stacked_bar(values: list[float], x_axis: Axis) -> Text:
    """Draw a stacked bar. Each positive segment gets at least one cell, and a label if it fits."""
    bar = Text()
    ends = x_axis.project_values([*accumulate(values)]).tolist()
    for value, end, fill, colour in zip(values, ends, cycle(FILLS), cycle(COLOURS)):
        if not value > 0 or end < 0 or len(bar) > x_axis.cell_count:
            continue
        length = max(1, min(int(end) + 1, x_axis.cell_count) - len(bar))
        label = f" {format_bar_value(value)} "
        if length < len(label) + 2:
            label = ""
        left_padding = (length - len(label)) // 2
        bar.append(fill * left_padding, colour)
        bar.append(label, f"reverse {colour}")
        bar.append(fill * (length - len(label) - left_padding), colour)
    return bar
