"""One panel of an SVG image: the axes, title, legend and labels of a plot.

Coordinates are relative to the top left corner of the plot area.
"""

from collections.abc import Iterator
from math import ceil, radians, sin
from typing import NamedTuple

import numpy as np

from drill.document.axes import format_axis_label
from drill.document.figures import Plot
from drill.document.svg.bars import BarLabelLayout, compute_bar_label_layout
from drill.document.svg.layers import LEGEND_KEY_WIDTH, LayerRenderer, render_legend_key
from drill.document.svg.scales import AxisTick, Scale
from drill.document.svg.series_styles import iter_styled_series
from drill.document.svg.shapes import (
    format_horizontal_line,
    format_vertical_line,
    render_group,
    render_stroked_path,
)
from drill.document.svg.text_metrics import (
    BASELINE_OFFSET,
    LINE_HEIGHT,
    TITLE_FONT_SIZE,
    measure_text_width,
    render_text_element,
    render_text_lines,
    wrap_text,
)

PLOT_HEIGHT = 185
_MARGIN = 6
_RIGHT_MARGIN = 14
_ESTIMATED_LEFT_MARGIN = 56
_TICK_LENGTH = 5
_MINOR_TICK_LENGTH = 2.5
_GAP = 4
_MIN_Y_TICK_SPACING = 24
_MIN_X_LABEL_GAP = 18
_TITLE_LINE_HEIGHT = 18
_LEGEND_GAP = 14
_MAX_CATEGORY_LABEL_LINES = 4


class SvgFragment(NamedTuple):
    """An SVG fragment that extends from y = 0 to `height`, and is positioned later."""

    markup: str
    height: float

    def translate_to(self, top: float) -> str:
        """Return the markup translated down to `top`."""
        return render_group([self.markup], transform=f"translate(0 {round(top)})")


def _estimate_bar_label_layout(plot: Plot, width: float) -> BarLabelLayout | None:
    # The actual margin is not known yet, since it depends on the height of the value labels.
    return compute_bar_label_layout(plot, width - _ESTIMATED_LEFT_MARGIN - _RIGHT_MARGIN)


def _fit_y_axis(plot: Plot, width: float) -> tuple[Scale, list[AxisTick]]:
    heights = [y for series in plot.series for y in series.y]
    heights += map(sum, plot.get_stack_heights())
    for series in plot.series:
        if series.kind == "dots":
            heights.append(max(series.y) + 0.5)
        elif series.kind == "qq" and not plot.log_y:
            heights += series.compute_quartile_line([series.x[0], series.x[-1]])
    label_layout = _estimate_bar_label_layout(plot, width)
    scale = Scale.fit(
        heights,
        plot.y_limits,
        (PLOT_HEIGHT, 0),
        log=plot.log_y,
        from_zero=any(series.has_zero_baseline for series in plot.series),
        headroom=min(label_layout.height / PLOT_HEIGHT, 0.5) if label_layout else 0,
    )
    return scale, scale.compute_ticks(
        lambda label: _MIN_Y_TICK_SPACING, is_integer=plot.is_integer_axis("y")
    )


def _fit_x_scale(plot: Plot, width: float) -> Scale:
    x_values = [x for series in plot.series for x in series.x]
    if not plot.categories:
        return Scale.fit(x_values, plot.x_limits, (0, width), log=plot.log_x)
    x_values += [0, len(plot.categories) - 1]
    limits = plot.x_limits or [min(x_values) - 0.55, max(x_values) + 0.55]
    return Scale.fit(x_values, limits, (0, width), log=False)


def _wrap_y_label(plot: Plot) -> list[str]:
    return wrap_text(format_axis_label(plot.y_label, log=plot.log_y), PLOT_HEIGHT + LINE_HEIGHT)


def _measure_tick_labels(ticks: list[AxisTick]) -> float:
    return max((measure_text_width(tick.label) for tick in ticks), default=0) + _GAP + _TICK_LENGTH


def compute_left_margin(plot: Plot, width: float) -> int:
    """Return the margin that the y axis labels need in a panel of `width` pixels."""
    _, ticks = _fit_y_axis(plot, width)
    required_width = (
        _MARGIN + LINE_HEIGHT * len(_wrap_y_label(plot)) + 2 * _GAP + _measure_tick_labels(ticks)
    )
    return ceil(min(required_width, 0.7 * width))


class PlotFrame:
    """The layout of one plot. `top_margin` and `bottom_margin` are in addition to `PLOT_HEIGHT`."""

    def __init__(self, plot: Plot, panel_width: float, left: float) -> None:
        self._plot = plot
        self._left_margin = left
        self._width = panel_width - left - _RIGHT_MARGIN
        # Text may be as wide as the panel.
        self._text_width = panel_width - 2 * _MARGIN
        self._x_scale = _fit_x_scale(plot, self._width)
        self._y_scale, self._y_ticks = _fit_y_axis(plot, panel_width)
        self._layers = LayerRenderer(
            plot, self._x_scale, self._y_scale, _estimate_bar_label_layout(plot, panel_width)
        )
        self._x_ticks, tick_labels = (
            self._render_category_ticks() if plot.categories else self._render_numeric_ticks()
        )
        x_label = format_axis_label(plot.x_label, log=self._x_scale.is_log)
        self._header_fragments = [self._render_title(), self._render_legend()]
        self._footer_fragments = [tick_labels, self._render_caption(x_label)]
        self.top_margin = sum(block.height for block in self._header_fragments) + 2 * _MARGIN
        self.bottom_margin = (
            sum(block.height for block in self._footer_fragments) + _TICK_LENGTH + _MARGIN
        )

    def render_elements(self) -> Iterator[str]:
        """Yield the SVG elements of the series, axes, labels, title and legend."""
        yield from self._layers.render_elements()
        yield render_stroked_path(self._format_axes_path(), "#000")
        labels = (
            render_text_element(label, -_TICK_LENGTH - _GAP, y + BASELINE_OFFSET)
            for y, label in self._y_ticks
        )
        yield render_group(labels, text_anchor="end")
        lines = _wrap_y_label(self._plot)
        first_line_x = (
            -_measure_tick_labels(self._y_ticks) - LINE_HEIGHT * (len(lines) - 1) - 3 * _GAP
        )
        rotated_lines = (
            render_text_element(line, first_line_x + row * LINE_HEIGHT, PLOT_HEIGHT / 2, 90)
            for row, line in enumerate(lines)
        )
        yield render_group(rotated_lines, text_anchor="middle")
        for top, blocks in (
            (_MARGIN - self.top_margin, self._header_fragments),
            (PLOT_HEIGHT + _TICK_LENGTH, self._footer_fragments),
        ):
            for block in blocks:
                yield block.translate_to(top)
                top += block.height

    def _format_axes_path(self) -> str:
        # The axes lie just outside the plot, so as not to cover a short bar.
        paths = [
            format_vertical_line(-0.5, 0, PLOT_HEIGHT + 1),
            format_horizontal_line(PLOT_HEIGHT + 0.5, 0, self._width),
        ]
        paths += [
            format_vertical_line(tick.coordinate, PLOT_HEIGHT, PLOT_HEIGHT + _TICK_LENGTH)
            for tick in self._x_ticks
        ]
        paths += [
            format_vertical_line(x, PLOT_HEIGHT, PLOT_HEIGHT + _MINOR_TICK_LENGTH)
            for x in self._x_scale.compute_minor_ticks()
        ]
        paths += [
            format_horizontal_line(tick.coordinate, 0, -_TICK_LENGTH) for tick in self._y_ticks
        ]
        paths += [
            format_horizontal_line(y, 0, -_MINOR_TICK_LENGTH)
            for y in self._y_scale.compute_minor_ticks()
        ]
        return "".join(paths)

    def _clamp_centre(self, preferred_x: float, width: float) -> float:
        """Clamp `preferred_x` so that content of `width` centred there stays within the panel."""
        min_x = _GAP - self._left_margin
        max_x = self._width + _RIGHT_MARGIN - _GAP
        return min(max(preferred_x, min_x + width / 2), max_x - width / 2)

    def _render_title(self) -> SvgFragment:
        lines = wrap_text(self._plot.title, self._text_width, TITLE_FONT_SIZE)
        max_line_width = max(
            (measure_text_width(line, TITLE_FONT_SIZE) for line in lines), default=0
        )
        texts = render_text_lines(
            lines,
            self._clamp_centre(self._width / 2, max_line_width),
            TITLE_FONT_SIZE,
            _TITLE_LINE_HEIGHT,
        )
        markup = render_group(texts, font_size=TITLE_FONT_SIZE, text_anchor="middle")
        return SvgFragment(markup, _TITLE_LINE_HEIGHT * len(lines))

    def _render_caption(self, caption: str) -> SvgFragment:
        if not (lines := wrap_text(caption, self._text_width)):
            return SvgFragment("", 0)
        centre = self._clamp_centre(self._width / 2, max(map(measure_text_width, lines)))
        texts = render_text_lines(lines, centre, LINE_HEIGHT + 2)
        return SvgFragment(
            render_group(texts, text_anchor="middle"), LINE_HEIGHT * len(lines) + _GAP
        )

    def _render_legend(self) -> SvgFragment:
        """Render the legend above the plot, where it hides no data, wrapping entries into rows."""
        elements: list[str] = []
        x = 0.0
        top = 0.0
        bottom = 0.0
        for series, style in iter_styled_series(self._plot):
            if not (lines := wrap_text(series.label, self._width - LEGEND_KEY_WIDTH - _GAP)):
                continue
            width = LEGEND_KEY_WIDTH + _GAP + max(map(measure_text_width, lines))
            if x + width > self._width:
                x = 0
                top = bottom
            middle = top + LINE_HEIGHT / 2 + 2
            elements.append(render_legend_key(series, style, x, middle))
            elements += render_text_lines(
                lines, x + LEGEND_KEY_WIDTH + _GAP, middle + BASELINE_OFFSET
            )
            x = x + width + _LEGEND_GAP
            bottom = max(bottom, top + LINE_HEIGHT * len(lines) + 2)
        return SvgFragment("\n".join(elements), bottom + _GAP if elements else 0)

    def _render_numeric_ticks(self) -> tuple[list[AxisTick], SvgFragment]:
        is_integer = self._plot.is_integer_axis("x")
        ticks = self._x_scale.compute_ticks(
            lambda label: measure_text_width(label) + _MIN_X_LABEL_GAP, is_integer=is_integer
        )
        labels = (
            render_text_element(
                label, self._clamp_centre(x, measure_text_width(label)), LINE_HEIGHT - 2
            )
            for x, label in ticks
        )
        return ticks, SvgFragment(render_group(labels, text_anchor="middle"), LINE_HEIGHT)

    def _render_category_ticks(self) -> tuple[list[AxisTick], SvgFragment]:
        """Render category labels horizontally if they fit on a few lines, and otherwise rotated."""
        names = self._plot.categories or []
        coordinates = self._x_scale.project_values(np.arange(len(names)))
        candidates = zip(
            coordinates.tolist(), names, self._x_scale.is_visible(coordinates), strict=True
        )
        ticks = [
            AxisTick(coordinate, name) for coordinate, name, is_visible in candidates if is_visible
        ]
        spacing = self._width / (self._x_scale.high - self._x_scale.low)
        max_width = min(spacing, self._width) - _GAP
        lines = [wrap_text(tick.label, max_width) for tick in ticks]
        line_count = max(map(len, lines), default=0)
        label_words = [word for tick in ticks for word in tick.label.split()]
        if line_count > _MAX_CATEGORY_LABEL_LINES or any(
            measure_text_width(word) > max_width for word in label_words
        ):
            # If even rotated labels would overlap, show only every nth label.
            return self._render_rotated_ticks(ticks[:: ceil((LINE_HEIGHT - 2) / spacing)], spacing)
        labels = (
            label
            for tick, tick_lines in zip(ticks, lines, strict=True)
            for label in render_text_lines(tick_lines, tick.coordinate, LINE_HEIGHT - 2)
        )
        return ticks, SvgFragment(
            render_group(labels, text_anchor="middle"), LINE_HEIGHT * line_count
        )

    def _render_rotated_ticks(
        self, ticks: list[AxisTick], spacing: float
    ) -> tuple[list[AxisTick], SvgFragment]:
        slope = sin(radians(45))
        can_fit_diagonally = all(
            slope * measure_text_width(name) <= self._left_margin + x for x, name in ticks
        )
        angle = 45 if can_fit_diagonally and slope * spacing >= LINE_HEIGHT - 2 else 90
        labels = (
            render_text_element(name, x + BASELINE_OFFSET, 2 * _GAP, angle) for x, name in ticks
        )
        height = max(measure_text_width(name) for _, name in ticks) * sin(radians(angle))
        return ticks, SvgFragment(render_group(labels, text_anchor="end"), height + 2 * _GAP)
