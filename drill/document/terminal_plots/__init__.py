"""Plots in character cells: the frame, ticks, captions and legend around a canvas."""

from collections.abc import Iterator
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from drill.core.sanitize import sanitize_line
from drill.document.axes import format_axis_label
from drill.document.figures import Plot
from drill.document.plain import render_plain_line
from drill.document.terminal_plots import horizontal
from drill.document.terminal_plots.axis import Axis
from drill.document.terminal_plots.canvas import Canvas
from drill.document.terminal_plots.layers import draw_layers

MIN_PANEL_WIDTH = 30
PANEL_GAP = 2
MAX_SPACED_ROWS = 6
# A Q-Q plot is easier to read when it is tall for its width.
MIN_QQ_PANEL_WIDTH = 24


def draw_panels(plots: list[Plot], console: Console, width: int, row_count: int) -> Iterator[Text]:
    """Yield the lines of `plots`, drawn up to three per row within `width` columns."""
    is_all_qq = all(series.kind == "qq" for plot in plots for series in plot.series)
    min_width = MIN_QQ_PANEL_WIDTH if is_all_qq else MIN_PANEL_WIDTH
    panel_row_count = ceil(len(plots) / max(1, min(3, width // min_width)))
    panels_per_row = ceil(len(plots) / panel_row_count)
    panel_width = min((width + PANEL_GAP) // panels_per_row - PANEL_GAP, row_count * 7 + 20)
    row_count = row_count if panel_row_count == 1 else max(6, row_count * 2 // 3)
    for start in range(0, len(plots), panels_per_row):
        if start:
            yield Text()
        panels = [
            _draw_plot(plot, console, panel_width, row_count)
            for plot in plots[start : start + panels_per_row]
        ]
        for lines in zip_longest(*panels, fillvalue=Text()):
            for line in lines:
                line.truncate(panel_width, pad=True)
            yield Text(" " * PANEL_GAP, no_wrap=True, overflow="crop").join(lines)


def _draw_plot(plot: Plot, console: Console, width: int, row_count: int) -> list[Text]:
    plot = plot.map_texts(render_plain_line)
    if horizontal.is_horizontal(plot):
        return _draw_horizontal_plot(plot, console, width)
    y_axis = _fit_y_axis(plot, row_count)
    y_ticks = y_axis.compute_ticks()
    margin = max(map(len, y_ticks.values()), default=0) + 1
    x_axis, ticks, footnotes = _fit_x_axis(plot, max(10, width - margin - 1))
    canvas = Canvas(x_axis, y_axis)
    legend = draw_layers(plot, canvas, x_axis, y_axis)

    heading = _render_heading(plot.title, "↑", format_axis_label(plot.y_label, log=plot.log_y))
    lines = _wrap_items(heading + legend, console, width)
    tick_mark = "▔│" if y_axis.is_edge_aligned else " ┤"
    for row, line in zip(reversed(range(y_axis.cell_count)), canvas.render_lines(), strict=True):
        tick = tick_mark if row in y_ticks else " │"
        lines.append(Text.assemble((y_ticks.get(row, "").rjust(margin - 1) + tick, "dim"), line))
    lines += _draw_x_axis(
        plot, x_axis, ticks, margin, width, format_axis_label(plot.x_label, log=plot.log_x)
    )
    return lines + _wrap_items(footnotes, console, width)


def _draw_horizontal_plot(plot: Plot, console: Console, width: int) -> list[Text]:
    names = {
        category_index: sanitize_line(name)
        for category_index, name in enumerate(plot.categories or ())
    }
    name_width = min(max(map(cell_len, names.values()), default=0), width // 3)
    margin = name_width + 1
    values = plot.y_limits or horizontal.compute_extent(plot)
    x_axis = _fit_horizontal_axis(
        values, max(10, width - margin - 1), log=plot.log_y, is_integer=plot.is_integer_axis("y")
    )
    x_axis = x_axis.clip_to_limits(values if plot.is_stacked else plot.y_limits)
    heading = _render_heading(plot.title, "↓", plot.x_label) + horizontal.render_stack_legend(plot)
    lines = _wrap_items(heading, console, width)
    rows = horizontal.draw_rows(plot, x_axis)
    for row_index, (category_index, row) in enumerate(rows):
        if row_index and len(rows) <= MAX_SPACED_ROWS:
            lines.append(Text(f"{'':{margin}}│", "dim"))
        name = Text(names.get(int(category_index), ""))
        name.truncate(name_width, overflow="ellipsis")
        name.pad_left(name_width - name.cell_len)
        lines.append(Text.assemble(name, (" │", "dim"), row))
    label = format_axis_label(plot.y_label, log=plot.log_y)
    lines += _draw_x_axis(plot, x_axis, x_axis.compute_ticks(), margin, width, label)
    truncated_names = (Text(name, "dim") for name in names.values() if cell_len(name) > name_width)
    return lines + _wrap_items([*truncated_names], console, width)


def _render_heading(title: str, arrow: str, label: str) -> list[Text]:
    heading = [Text(title, "bold")] if title else []
    if label.strip():
        heading.append(Text(f"{arrow} {label.strip()}", "dim"))
    return heading


def _draw_x_axis(
    plot: Plot, x_axis: Axis, ticks: dict[int, str], margin: int, width: int, label: str
) -> list[Text]:
    """Draw the x axis and its labels. The axis is bold under a shaded area, however thin."""
    areas = [
        x_axis.project_values([series.x[0], series.x[-1]])
        for series in plot.series
        if series.kind == "area"
    ]
    axis_line = Text.assemble((f"{'':{margin}}└", "dim"))
    for column in range(x_axis.cell_count):
        if any(start < column + 1 and column <= end for start, end in areas):
            axis_line.append("┳" if column in ticks else "━", "bold")
        else:
            axis_line.append("┬" if column in ticks else "─", "dim")
    lines = [axis_line, _render_tick_labels(ticks, margin + 1, width)]
    if label:
        lines.append(Text(" " * (margin + 1) + f"{label} →".center(x_axis.cell_count), "dim"))
    return lines


def _fit_y_axis(plot: Plot, row_count: int) -> Axis:
    has_bars = any(series.has_zero_baseline for series in plot.series)
    heights = list(plot.y_limits or [y for series in plot.series for y in series.y])
    if has_bars and not plot.y_limits:
        heights.append(0.0)
        if any(series.kind == "bars" for series in plot.series):
            # Add a row for the value labels above the bars.
            heights.append(max(heights) + (max(heights) - min(heights)) / (row_count - 1))
    if has_bars and plot.log_y:
        heights.append(min((y for y in heights if y > 0), default=1) / 2)
    has_dots = any(series.kind == "dots" for series in plot.series)
    if has_dots and not plot.y_limits and not plot.log_y and max(heights) <= row_count:
        # A row for each dot, so that they can be counted.
        max_count = ceil(max(heights))
        return Axis(
            max_count,
            unit=1,
            origin=0,
            tick_spacing=1 if max_count <= 5 else 2,
            is_edge_aligned=True,
        )
    # The spacing is capped so that at least two ticks fit in `row_count` rows.
    spacings = range(2, min(max(4, row_count // 3), max(2, row_count // 2)) + 1)
    axis = Axis.fit(
        heights,
        row_count,
        spacings,
        log=plot.log_y,
        is_edge_aligned=has_bars,
        is_integer=plot.is_integer_axis("y"),
    )
    return axis.clip_to_limits(plot.y_limits)


def _fit_horizontal_axis(
    values: list[float], column_count: int, *, log: bool, is_integer: bool
) -> Axis:
    """Fit a horizontal axis to `values`, with enough space between ticks for their labels."""
    trial_axis = Axis.fit(values, column_count, range(6, 21), log=log, is_integer=is_integer)
    min_spacing = max(5, max(map(len, trial_axis.compute_ticks().values()), default=0) + 2)
    max_spacing = max(2 * min_spacing, min(min_spacing + 14, column_count // 3))
    return Axis.fit(
        values, column_count, range(min_spacing, max_spacing + 1), log=log, is_integer=is_integer
    )


def _fit_x_axis(plot: Plot, column_count: int) -> tuple[Axis, dict[int, str], list[Text]]:
    """Return the x axis, its labels by column, and footnotes for overlong category names."""
    values = plot.x_limits or [x for series in plot.series for x in series.x]
    if plot.categories is None:
        # Under a density, prefer integer ticks: z = 2 is a reference value, and 2.5 is not.
        is_wide_density = any(
            series.is_density and series.x[-1] - series.x[0] >= 5 for series in plot.series
        )
        axis = _fit_horizontal_axis(
            values,
            column_count,
            log=plot.log_x,
            is_integer=plot.is_integer_axis("x") or is_wide_density,
        )
        axis = axis.clip_to_limits(plot.x_limits)
        return axis, axis.compute_ticks(), []
    names = [sanitize_line(name) for name in plot.categories]
    footnotes = []
    axis = Axis.from_categories(
        max(len(names), *(len(series.x) for series in plot.series if series.kind == "bars"), 1),
        column_count,
    )
    if max(map(cell_len, names)) > max(4, 1 / axis.unit - 1):
        footnotes = [Text(f"{number}: {name}", "dim") for number, name in enumerate(names, 1)]
        names = [str(number + 1) for number in range(len(names))]
    return (
        axis,
        {int(axis.project_values(index)): name for index, name in enumerate(names)},
        footnotes,
    )


def _render_tick_labels(ticks: dict[int, str], margin: int, width: int) -> Text:
    line = ""
    for column, label in ticks.items():
        start = min(margin + column - cell_len(label) // 2, width - cell_len(label))
        if start > cell_len(line) or not line:
            line += " " * (start - cell_len(line)) + label
    return Text(line, "dim")


def _wrap_items(items: list[Text], console: Console, width: int) -> list[Text]:
    """Lay out `items` side by side, wrapping at `width`."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + item.cell_len + 3 <= width:
            lines[-1] = Text.assemble(lines[-1], "   ", item)
        else:
            lines += item.wrap(console, width)
    return lines
