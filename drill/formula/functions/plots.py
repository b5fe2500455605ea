"""Plots of given points and heights, and panels of plots."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np

from drill.document.figures import Panels, Plot, Series
from drill.formula.functions.plotting import (
    MAX_BAR_COUNT,
    convert_coordinates,
    convert_points,
    format_labels,
    register_plot,
)
from drill.formula.registry import register_function
from drill.formula.values import RawValue
from drill.stats.inputs import Floats

MAX_PANEL_COUNT = 6
MAX_STACK_COUNT = 20
MAX_STACK_PART_COUNT = 6


@register_plot
def scatter(x: Floats, y: Floats, label: str = "") -> Plot:
    """A point for each (x, y). `label` names it in the legend."""
    return Plot([Series("scatter", *convert_points(x, y), label)])


@register_plot
def line(x: Floats, y: Floats, label: str = "") -> Plot:
    """A line through the points, in the order given."""
    return Plot([Series("line", *convert_points(x, y), label)])


@register_plot
def segments(x: Floats, low: Floats, high: Floats, label: str = "") -> Plot:
    """A vertical line at each x, from low to high, as for a row of intervals."""
    if not x.shape == low.shape == high.shape:
        raise ValueError(
            f"x, low and high must have the same length, not {x.size}, {low.size} and {high.size}"
        )
    ends = np.column_stack([low, high]).ravel()
    return Plot([Series("segments", convert_coordinates(x), convert_coordinates(ends), label)])


@register_plot
def bars(names: RawValue, heights: Floats, label: str = "") -> Plot:
    """A bar for each name. Bars overlaid with + stand side by side."""
    bar_heights = convert_coordinates(heights, MAX_BAR_COUNT)
    series = Series("bars", [float(index) for index in range(len(bar_heights))], bar_heights, label)
    return Plot([series], categories=format_labels(names, len(bar_heights), "names"))


@register_plot
def stacked_bars(names: RawValue, rows: Floats, labels: RawValue, percent: bool = False) -> Plot:
    """A bar for each name, built from its row: a part for each label. With `percent`, each bar
    is scaled to 100."""
    if (
        rows.ndim != 2
        or len(rows) > MAX_STACK_COUNT
        or not 1 <= rows.shape[1] <= MAX_STACK_PART_COUNT
    ):
        raise ValueError(
            f"give a row for each of up to {MAX_STACK_COUNT} bars, with up to "
            f"{MAX_STACK_PART_COUNT} parts"
        )
    if (rows < 0).any():
        raise ValueError("a part of a bar cannot be negative")
    if percent:
        totals = rows.sum(axis=1, keepdims=True)
        if not totals.all():
            raise ValueError("a bar whose parts are all 0 has no percentages")
        rows = 100 * rows / totals
    positions = [float(index) for index in range(len(rows))]
    parts = zip(rows.T, format_labels(labels, rows.shape[1], "labels"), strict=True)
    return Plot(
        [
            Series("stack", positions, convert_coordinates(heights), label)
            for heights, label in parts
        ],
        y_label="percent" if percent else "",
        categories=format_labels(names, len(rows), "names"),
    )


@register_plot
def rule(x: Floats | None = None, y: Floats | None = None, label: str = "") -> Plot:
    """Vertical lines at x, or horizontal lines at y, to overlay on a plot with +."""
    if (x is None) == (y is None):
        raise ValueError("give either x= or y=")
    x_values, y_values = (
        [] if values is None else convert_coordinates(values, MAX_BAR_COUNT) for values in (x, y)
    )
    return Plot([Series("rule", x_values, y_values, label)])


@register_function("figures")
def panels(*plots: RawValue, lettered: bool = False, order: Floats | None = None) -> Panels:
    """Plots side by side. `order` lists their positions, from 0, in the order to show them.
    With `lettered`, they are headed A, B, C… as shown."""
    panel_plots = [panel for panel in plots if isinstance(panel, Plot)]
    if len(panel_plots) < len(plots) or not 1 <= len(plots) <= MAX_PANEL_COUNT:
        raise ValueError(f"give between 1 and {MAX_PANEL_COUNT} plots")
    if order is not None:
        if order.ndim != 1 or sorted(order) != list(range(len(panel_plots))):
            raise ValueError(f"order must hold each of 0 to {len(panel_plots) - 1} once")
        panel_plots = [panel_plots[int(position)] for position in order]
    if lettered:
        panel_plots = [
            replace(panel, title=f"{letter}: {panel.title}" if panel.title else letter)
            for letter, panel in zip(ascii_uppercase, panel_plots, strict=False)
        ]
    return Panels(panel_plots)
