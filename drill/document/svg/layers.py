"""SVG rendering of each kind of series, clipped to the axis limits."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from drill.document.axes import clip_segments
from drill.document.figures import Plot, Series
from drill.document.svg.bars import BarLabelLayout, draw_bars, draw_stack, format_bar_path
from drill.document.svg.scales import Scale
from drill.document.svg.series_styles import GREY, LIGHT_GREY, SeriesStyle, iter_styled_series
from drill.document.svg.shapes import (
    format_horizontal_line,
    format_polyline,
    format_rectangle,
    format_vertical_line,
    render_element,
    render_filled_path,
    render_stroked_path,
)

LEGEND_KEY_WIDTH = 22
_FILLED_KINDS = ("histogram", "bars", "stack", "area")
_MARKER_SIZE = 7
_SMALL_MARKER_SIZE = 4.5
_SMALL_MARKER_THRESHOLD = 60
_BOX_WIDTH = 0.5
_HISTOGRAM_OPACITY = 0.8


def render_legend_key(series: Series, style: SeriesStyle, x: float, y: float) -> str:
    """Render the legend symbol of `series`, starting at `x` and centred on `y`."""
    rectangle_path = format_rectangle(x, x + LEGEND_KEY_WIDTH, y + 6, y - 6)
    match series.kind:
        case "scatter" | "qq" | "dots":
            return style.render_markers([(x + LEGEND_KEY_WIDTH / 2, y)], _MARKER_SIZE)
        case "bars" | "stack":
            return style.render_fill(rectangle_path)
        case "histogram" if not style.kind_index:
            return render_filled_path(rectangle_path, style.colour, opacity=_HISTOGRAM_OPACITY)
    return _render_series_stroke(series, style, format_horizontal_line(y, x, x + LEGEND_KEY_WIDTH))


def _render_series_stroke(series: Series, style: SeriesStyle, path_data: str) -> str:
    match series.kind:
        case "histogram":
            # The first histogram is filled in, so the second is the first to need dashes.
            return SeriesStyle(style.colour, style.kind_index - 1).render_line(path_data)
        case "segments":
            return style.render_line(path_data, 2.6)
        case "rule":
            return style.render_line(path_data, 1.3)
    return style.render_line(path_data, 1 if style.colour == LIGHT_GREY else 2)


@dataclass(frozen=True)
class LayerRenderer:
    """A renderer for the series of one plot, on the given scales."""

    plot: Plot
    x_scale: Scale
    y_scale: Scale
    label_layout: BarLabelLayout | None

    def render_elements(self) -> Iterator[str]:
        """Yield the SVG elements of every series, from back to front."""
        # Filled series are drawn first, below the others.
        styled_series = sorted(
            iter_styled_series(self.plot), key=lambda pair: pair[0].kind not in _FILLED_KINDS
        )
        for series, style in styled_series:
            yield from self._render_series(series, style)

    def _render_series(self, series: Series, style: SeriesStyle) -> Iterator[str]:
        match series.kind:
            case "scatter" | "qq":
                if series.kind == "qq":
                    yield render_stroked_path(self._format_quartile_path(series), GREY, 1.3)
                size = (
                    _MARKER_SIZE if len(series.x) < _SMALL_MARKER_THRESHOLD else _SMALL_MARKER_SIZE
                )
                yield style.render_markers(self._project_visible_points(series.x, series.y), size)
            case "dots":
                yield style.render_markers(
                    self._project_visible_points(*series.compute_dot_coordinates()),
                    self._compute_dot_size(series),
                )
            case "line":
                yield _render_series_stroke(
                    series, style, self._format_line_path(series.x, series.y)
                )
            case "area":
                yield from self._render_area(series, style)
            case "histogram" if style.kind_index:
                # Later histograms are outlines, so that the first shows through.
                tops = self.y_scale.project_clamped([0, *np.repeat(series.y, 2), 0])
                path_data = self._format_clipped_path(
                    self.x_scale.project_values(np.repeat(series.x, 2)), np.array(tops)
                )
                yield _render_series_stroke(series, style, path_data)
            case "histogram":
                yield from self._render_histogram(series, style)
            case "bars":
                yield from draw_bars(
                    self.plot, series, style, self.x_scale, self.y_scale, self.label_layout
                )
            case "stack":
                yield from draw_stack(self.plot, style, self.x_scale, self.y_scale)
            case "segments":
                yield _render_series_stroke(
                    series,
                    style,
                    self._format_vertical_paths(series.x, series.y[::2], series.y[1::2]),
                )
            case "box":
                yield from self._render_box(series, style)
            case "rule":
                yield _render_series_stroke(series, style, self._format_rule_paths(series))

    def _project_visible_points(self, x: ArrayLike, y: ArrayLike) -> list[tuple[float, float]]:
        x_pixels = self.x_scale.project_values(x)
        y_pixels = self.y_scale.project_values(y)
        is_visible = self.x_scale.is_visible(x_pixels) & self.y_scale.is_visible(y_pixels)
        return list(zip(x_pixels[is_visible].tolist(), y_pixels[is_visible].tolist(), strict=True))

    def _format_line_path(self, x: ArrayLike, y: ArrayLike) -> str:
        return self._format_clipped_path(
            self.x_scale.project_values(x), self.y_scale.project_values(y)
        )

    def _format_clipped_path(self, x: np.ndarray, y: np.ndarray) -> str:
        """Return the path data of a clipped polyline, with a break at each undefined point."""
        low, high = np.array([self.x_scale.visible_range, self.y_scale.visible_range]).T
        entry_fractions, exit_fractions = clip_segments(x, y, low, high)
        points = np.column_stack([x, y])
        steps = np.diff(points, axis=0)
        visible_indices = np.flatnonzero(
            (entry_fractions < exit_fractions) & np.isfinite(steps).all(axis=1)
        )
        starts = (
            points[visible_indices]
            + steps[visible_indices] * entry_fractions[visible_indices, None]
        )
        ends = (
            points[visible_indices] + steps[visible_indices] * exit_fractions[visible_indices, None]
        )
        polylines: list[list[list[float]]] = []
        previous_segment = None
        for segment, start, end in zip(
            visible_indices.tolist(), starts.tolist(), ends.tolist(), strict=True
        ):
            if previous_segment != segment - 1 or entry_fractions[segment] > 0:
                polylines.append([start])
            polylines[-1].append(end)
            previous_segment = segment
        return "".join(map(format_polyline, polylines))

    def _format_vertical_paths(self, x: list[float], lows: list[float], highs: list[float]) -> str:
        x_pixels = self.x_scale.project_values(x)
        ends = self.y_scale.project_clamped(lows), self.y_scale.project_clamped(highs)
        lines = zip(self.x_scale.is_visible(x_pixels), x_pixels.tolist(), *ends, strict=True)
        return "".join(format_vertical_line(*line) for is_visible, *line in lines if is_visible)

    def _format_rule_paths(self, series: Series) -> str:
        x = self.x_scale.project_values(series.x)
        y = self.y_scale.project_values(series.y)
        lines = [
            format_vertical_line(coordinate, *self.y_scale.visible_range)
            for coordinate in x[self.x_scale.is_visible(x)]
        ]
        lines += [
            format_horizontal_line(coordinate, *self.x_scale.visible_range)
            for coordinate in y[self.y_scale.is_visible(y)]
        ]
        return "".join(lines)

    def _format_quartile_path(self, series: Series) -> str:
        # On a log scale, the line is a curve.
        point_count = 50 if self.x_scale.is_log or self.y_scale.is_log else 2
        x_values = np.linspace(series.x[0], series.x[-1], point_count).tolist()
        return self._format_line_path(x_values, series.compute_quartile_line(x_values))

    def _compute_dot_size(self, series: Series) -> float:
        """Return a dot diameter at which dots do not touch, vertically or horizontally."""
        max_count = max(series.y)
        gaps = (
            np.diff(self.x_scale.project_values(series.x)),
            -np.diff(self.y_scale.project_values([max_count, max_count + 1])),
        )
        return float(np.clip(0.85 * np.nanmin(np.concatenate(gaps)), 3, 11))

    def _render_histogram(self, series: Series, style: SeriesStyle) -> Iterator[str]:
        edges = self.x_scale.project_clamped(series.x)
        tops = self.y_scale.project_clamped(series.y)
        [base] = self.y_scale.project_clamped([0])
        bins = zip(edges[:-1], edges[1:], tops, series.y, strict=True)
        path_data = "".join(format_bar_path(left, right, base, *top) for left, right, *top in bins)
        yield render_filled_path(path_data, style.colour, opacity=_HISTOGRAM_OPACITY)
        # A thin line separates the bins, so that equal bins are distinguishable.
        separator_heights = np.minimum(series.y[:-1], series.y[1:]).tolist()
        yield render_stroked_path(
            self._format_vertical_paths(
                series.x[1:-1], [0] * len(separator_heights), separator_heights
            ),
            "#fff",
            0.8,
        )

    def _render_area(self, series: Series, style: SeriesStyle) -> Iterator[str]:
        [base] = self.y_scale.project_clamped([0])
        [left, right] = self.x_scale.project_clamped([series.x[0], series.x[-1]])
        if left == right:
            return
        x = self.x_scale.project_values(series.x)
        y = np.nan_to_num(self.y_scale.project_values(series.y), nan=base)
        is_finite = np.isfinite(x)
        x = x[is_finite]
        y = y[is_finite]
        visible_x = np.concatenate([[left], x[(left < x) & (x < right)], [right]])
        curve = zip(visible_x.tolist(), np.interp(visible_x, x, y).tolist(), strict=True)
        shade = render_filled_path(
            format_polyline([(left, base), *curve, (right, base)]), style.colour, opacity="0.45"
        )
        # A nested `svg` element clips its content.
        yield render_element("svg", shade, width=self.x_scale.end, height=self.y_scale.start)
        # Thicken the axis under a shaded area, so that a thin area is visible.
        yield render_stroked_path(format_horizontal_line(base, left, right), style.colour, 3)

    def _render_box(self, series: Series, style: SeriesStyle) -> Iterator[str]:
        [centre] = series.x
        (lower_whisker, q1, median, q3, upper_whisker, *outliers) = series.y
        sides = [centre - _BOX_WIDTH / 2, centre + _BOX_WIDTH / 2]
        caps = [centre - _BOX_WIDTH / 4, centre + _BOX_WIDTH / 4]
        left, right = self.x_scale.project_clamped(sides)
        yield render_filled_path(
            format_rectangle(left, right, *self.y_scale.project_clamped([q1, q3])),
            style.colour,
            opacity=0.2,
        )
        path_data = self._format_vertical_paths(
            [centre, centre, *sides], [lower_whisker, q3, q1, q1], [q1, upper_whisker, q3, q3]
        )
        for ends, height in (
            (caps, lower_whisker),
            (sides, q1),
            (sides, q3),
            (caps, upper_whisker),
        ):
            path_data += self._format_line_path(ends, [height, height])
        yield render_stroked_path(path_data, "#000", 1.2)
        yield render_stroked_path(self._format_line_path(sides, [median, median]), "#000", 2.6)
        for x, y in self._project_visible_points([centre] * len(outliers), outliers):
            yield render_element("circle", cx=x, cy=y, r=3.5, fill="none", stroke="#000")
