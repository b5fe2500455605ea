"""Grouped and stacked bars in SVG, with their value labels."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from drill.document.figures import Plot, Series, format_bar_value
from drill.document.svg.scales import Scale
from drill.document.svg.series_styles import SeriesStyle
from drill.document.svg.shapes import format_rectangle, render_filled_path, render_group
from drill.document.svg.text_metrics import (
    BASELINE_OFFSET,
    SMALL_FONT_SIZE,
    measure_text_width,
    render_text_element,
    replace_minus_signs,
)

# The fraction of a category's width that its bars occupy.
_GROUP_WIDTH_FRACTION = 0.8
_STACK_WIDTH_FRACTION = 0.6
_LABEL_GAP = 3
# In pixels, so that every non-zero bar is visible.
_MIN_BAR_HEIGHT = 1


class BarLabelLayout(NamedTuple):
    """The layout of bar value labels. `angle` is 90 if horizontal labels would overlap."""

    angle: float
    height: float


def compute_bar_label_layout(plot: Plot, plot_width: float) -> BarLabelLayout | None:
    """Return the layout of value labels, or None if `plot` has no bars or too many to label."""
    bar_series = [series for series in plot.series if series.kind == "bars"]
    if not bar_series:
        return None
    available_width = plot_width / max(len(series.x) for series in bar_series)
    if len(bar_series) > 1:
        available_width *= _GROUP_WIDTH_FRACTION / len(bar_series)
    max_label_width = max(
        measure_text_width(_format_bar_label(y), SMALL_FONT_SIZE)
        for series in bar_series
        for y in series.y
    )
    if max_label_width + _LABEL_GAP <= available_width:
        return BarLabelLayout(0, SMALL_FONT_SIZE + _LABEL_GAP)
    return (
        BarLabelLayout(90, max_label_width + _LABEL_GAP)
        if available_width >= SMALL_FONT_SIZE - 2
        else None
    )


def _format_bar_label(height: float) -> str:
    return replace_minus_signs(format_bar_value(height))


def format_bar_path(left: float, right: float, base: float, top: float, height: float) -> str:
    """Return the path data of a bar, which is empty if it has no height or is out of view."""
    if left == right or base == top:
        return ""
    if abs(top - base) < _MIN_BAR_HEIGHT:
        top = base - _MIN_BAR_HEIGHT if height > 0 else base + _MIN_BAR_HEIGHT
    return format_rectangle(left, right, base, top)


def draw_bars(
    plot: Plot,
    series: Series,
    style: SeriesStyle,
    x_scale: Scale,
    y_scale: Scale,
    label_layout: BarLabelLayout | None,
) -> Iterator[str]:
    """Yield the SVG elements for the bars of `series` and their value labels."""
    width = _GROUP_WIDTH_FRACTION / sum(candidate.kind == "bars" for candidate in plot.series)
    starts = np.array(series.x) - _GROUP_WIDTH_FRACTION / 2 + width * style.kind_index
    [base] = y_scale.project_clamped([0])
    sides = x_scale.project_clamped(starts), x_scale.project_clamped(starts + width)
    bars = list(zip(*sides, y_scale.project_clamped(series.y), series.y, strict=True))
    yield style.render_fill(
        "".join(format_bar_path(left, right, base, *top) for left, right, *top in bars)
    )
    if label_layout is None:
        return
    labels = []
    for left, right, top, height in bars:
        if left < right:
            # The label of a negative bar is drawn above the zero line.
            x = (left + right) / 2
            y = min(top, base) - _LABEL_GAP
            if label_layout.angle:
                x += BASELINE_OFFSET
            labels.append(render_text_element(_format_bar_label(height), x, y, label_layout.angle))
    yield render_group(
        labels, font_size=SMALL_FONT_SIZE, text_anchor="start" if label_layout.angle else "middle"
    )


def draw_stack(plot: Plot, style: SeriesStyle, x_scale: Scale, y_scale: Scale) -> Iterator[str]:
    """Yield the SVG elements for segment `style.kind_index` of every stacked bar."""
    stacks = np.array(plot.get_stack_heights())
    heights = stacks[:, style.kind_index]
    bottoms = stacks[:, : style.kind_index].sum(axis=1)
    starts = np.arange(len(stacks)) - _STACK_WIDTH_FRACTION / 2
    sides = x_scale.project_clamped(starts), x_scale.project_clamped(starts + _STACK_WIDTH_FRACTION)
    segments = list(
        zip(
            *sides,
            y_scale.project_clamped(bottoms),
            y_scale.project_clamped(bottoms + heights),
            heights,
            strict=True,
        )
    )
    yield style.render_fill("".join(format_bar_path(*segment) for segment in segments))
    label_backgrounds = ""
    labels = []
    for left, right, base, top, height in segments:
        x = (left + right) / 2
        y = (base + top) / 2
        half_height = SMALL_FONT_SIZE / 2 + 1
        half_width = measure_text_width(label := _format_bar_label(height), SMALL_FONT_SIZE) / 2 + 1
        # Omit the label of a segment that is too small for it.
        if (
            base - top >= 2 * half_height + 1
            and (right - left) / _STACK_WIDTH_FRACTION >= 2 * half_width
        ):
            label_backgrounds += format_rectangle(
                x - half_width, x + half_width, y + half_height, y - half_height
            )
            labels.append(render_text_element(label, x, y + BASELINE_OFFSET))
    yield render_filled_path(label_backgrounds, "#fff")
    yield render_group(labels, font_size=SMALL_FONT_SIZE, text_anchor="middle")
