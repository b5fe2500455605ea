"""Text descriptions of plots, which list the visible values without interpreting them."""

from statistics import fmean, quantiles, stdev

from drill.core.sanitize import sanitize_line
from drill.document.figures import Plot, Series

MAX_SCATTER_POINTS_LISTED = 24
MAX_LINE_POINTS = 48
MAX_DENSITY_POINTS = 21
MAX_LISTED_QUANTILES = 13
MAX_LISTED_OUTLIERS = 5
SLICE_COUNT = 8


def describe_plot(plot: Plot) -> str:
    """Describe `plot` in text. Its title and labels must already be plain text."""
    heading = f"Plot: {plot.title}." if plot.title else "Plot."
    if plot.x_label:
        heading += f" Across (x): {plot.x_label}."
    if plot.y_label:
        heading += f" Up (y): {plot.y_label}."
    if plot.is_stacked:
        return f"{heading}\n{_describe_stacks(plot)}"
    return "\n".join([heading, *(_describe_series(series, plot) for series in plot.series)])


def _format_number(value: float, significant_digits: int = 6) -> str:
    return f"{float(f'{value:.{significant_digits}g}'):z.12g}"


def _format_category(plot: Plot, position: float) -> str:
    names = plot.categories or []
    return (
        sanitize_line(names[int(position)])
        if 0 <= position < len(names)
        else _format_number(position + 1)
    )


def _select_even_indices(count: int, max_count: int) -> list[int]:
    """Return up to `max_count` evenly spaced indices below `count`, including both ends."""
    return sorted({round(step * (count - 1) / (max_count - 1)) for step in range(max_count)})


def _describe_series(series: Series, plot: Plot) -> str:
    label_suffix = f" ({series.label})" if series.label else ""
    x = [*map(_format_number, series.x)]
    y = [*map(_format_number, series.y)]
    match series.kind:
        case "histogram":
            measure = "density" if series.is_density else "count"
            bins = (f"{low} to {high}: {n}" for low, high, n in zip(x, x[1:], y, strict=False))
            return f"Histogram{label_suffix}, {measure} by range: {'; '.join(bins)}."
        case "bars":
            bars = (
                f"{_format_category(plot, position)}: {top}"
                for position, top in zip(series.x, y, strict=True)
            )
            return f"Bars{label_suffix}: {'; '.join(bars)}."
        case "dots":
            stacks = (f"{count} at {value}" for value, count in zip(x, y, strict=True))
            return f"Dots{label_suffix}: {'; '.join(stacks)}."
        case "box":
            outliers = f", outliers {', '.join(y[5:])}" if y[5:] else ""
            return (
                f"Box {_format_category(plot, series.x[0])}: whiskers {y[0]} and {y[4]}, "
                f"quartiles {y[1]} and {y[3]}, median {y[2]}{outliers}."
            )
        case "segments":
            segments = zip(x, y[::2], y[1::2], strict=True)
            segments_text = "; ".join(
                f"at {value}, {low} to {high}" for value, low, high in segments
            )
            return f"Segments{label_suffix}: {segments_text}."
        case "rule":
            return f"Reference line{label_suffix} at {'x' if x else 'y'} = {', '.join(x or y)}."
        case "area":
            return _describe_area(series, plot)
        case "qq":
            return (
                f"Normal Q-Q plot of {len(x):,} values{label_suffix}, {_describe_quantiles(series)}"
            )
    if series.is_density:
        return f"Density curve{label_suffix} (x, y): {_format_density_points(series)}."
    if series.kind == "scatter" and len(x) > MAX_SCATTER_POINTS_LISTED:
        return (
            f"{len(x):,} points{label_suffix}, in slices from left to "
            f"right:\n{_describe_slices(series)}"
        )
    points = ", ".join(
        f"({x[index]}, {y[index]})" for index in _select_even_indices(len(x), MAX_LINE_POINTS)
    )
    return f"{'Points' if series.kind == 'scatter' else 'Line'}{label_suffix} (x, y): {points}."


def _describe_stacks(plot: Plot) -> str:
    labels = [series.label for series in plot.series if series.kind == "stack"]
    lines = ["Stacked bars:"]
    for index, heights in enumerate(plot.get_stack_heights()):
        entries = (
            f"{label}: {_format_number(height)}"
            for label, height in zip(labels, heights, strict=True)
        )
        lines.append(f"  {_format_category(plot, index)}. {'; '.join(entries)}.")
    return "\n".join(lines)


def _format_density_points(curve: Series) -> str:
    """Format the points of `curve` at even steps and at its maximum."""
    max_height = max(curve.y)
    indices = sorted(
        {*_select_even_indices(len(curve.x), MAX_DENSITY_POINTS), curve.y.index(max_height)}
    )
    # Negligible heights become 0, which a screen reader reads faster than 1.3e-07.
    heights = [height if height > max_height / 1000 else 0 for height in curve.y]
    return ", ".join(
        f"({_format_number(curve.x[index], 4)}, {_format_number(heights[index], 3)})"
        for index in indices
    )


def _describe_area(area: Series, plot: Plot) -> str:
    """Describe the bounds of `area`. Omit its size, which may be the answer to the question."""
    preceding_series = plot.series[: plot.series.index(area)]
    curve = next((series for series in reversed(preceding_series) if series.is_density), area)
    # The area and curve were rounded separately, so their endpoints may differ in the last digit.
    tolerance = (curve.x[-1] - curve.x[0]) / 5000
    start = (
        "its left end"
        if area.x[0] <= curve.x[0] + tolerance
        else f"x = {_format_number(area.x[0], 4)}"
    )
    end = (
        "its right end"
        if area.x[-1] >= curve.x[-1] - tolerance
        else f"x = {_format_number(area.x[-1], 4)}"
    )
    return f"The area under the curve is shaded from {start} to {end}."


def _describe_quantiles(series: Series) -> str:
    """Describe the Q-Q points nearest to evenly spaced x values, which preserves the tails."""
    x = series.x
    y = series.y
    targets = (
        x[0] + (x[-1] - x[0]) * step / (MAX_LISTED_QUANTILES - 1)
        for step in range(MAX_LISTED_QUANTILES)
    )
    indices = sorted(
        {min(range(len(x)), key=lambda index: abs(x[index] - target)) for target in targets}
    )
    if len(x) <= MAX_LISTED_QUANTILES:
        indices = list(range(len(x)))
    line = series.compute_quartile_line(x)
    lines = ["with a line through the quartiles. From left to right:"]
    for index in indices:
        residual = float(f"{y[index] - line[index]:.2g}")
        side = f"{_format_number(abs(residual))} {'above' if residual > 0 else 'below'}"
        if abs(residual) <= (y[-1] - y[0]) / 200:
            side = "on"
        lines.append(f"  x {x[index]:z.2f}: y is {_format_number(y[index])}, {side} the line")
    return "\n".join(lines)


def _find_extreme_outliers(values: list[float]) -> set[float]:
    """Return the `values` more than three interquartile ranges beyond a quartile."""
    low, _, high = quantiles(values)
    return {value for value in values if not 4 * low - 3 * high <= value <= 4 * high - 3 * low}


def _describe_slices(series: Series) -> str:
    points = sorted(zip(series.x, series.y, strict=True))
    x_outliers = _find_extreme_outliers(series.x)
    y_outliers = _find_extreme_outliers(series.y)
    outliers = [point for point in points if point[0] in x_outliers or point[1] in y_outliers]
    outliers = outliers if len(outliers) <= MAX_LISTED_OUTLIERS else []
    points = [point for point in points if point not in outliers]
    lines = [
        f"  far from the rest: ({_format_number(x)}, {_format_number(y)})" for x, y in outliers
    ]
    for index in range(SLICE_COUNT):
        slice_points = points[
            index * len(points) // SLICE_COUNT : (index + 1) * len(points) // SLICE_COUNT
        ]
        x, y = zip(*slice_points, strict=True)
        lines.append(
            f"  x {_format_number(x[0], 4)} to {_format_number(x[-1], 4)}: y has mean "
            f"{_format_number(fmean(y), 4)}, "
            f"SD {_format_number(stdev(y), 3)}, range {_format_number(min(y), 4)} to "
            f"{_format_number(max(y), 4)}"
        )
    return "\n".join(lines)
