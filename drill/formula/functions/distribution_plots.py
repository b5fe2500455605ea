"""Plots of how values are distributed."""

import numpy as np
import scipy

from drill.document.figures import MAX_DOTS, Plot, Series
from drill.formula.display import round_half_away
from drill.formula.functions.lists import require_list
from drill.formula.functions.plotting import (
    MAX_BAR_COUNT,
    convert_coordinates,
    convert_points,
    format_labels,
    register_costly_plot,
    register_plot,
)
from drill.formula.values import RawValue, is_text
from drill.stats.inputs import Floats

MAX_BOX_COUNT = 12
MAX_DOT_STEP_COUNT = 100
DENSITY_POINT_COUNT = 101
_KERNEL_WORK = 40 * DENSITY_POINT_COUNT


def _validate_sample(x: Floats) -> None:
    if x.ndim != 1 or x.size == 0 or not np.isfinite(x).all():
        raise ValueError("x must be a flat, non-empty list with no undefined or infinite value")


@register_plot
def histogram(
    x: Floats,
    bins: int | None = None,
    label: str = "",
    breaks: Floats | None = None,
    density: bool | None = None,
) -> Plot:
    """How many values fall in each of `bins` equal ranges, or between each two `breaks`. With
    `density`, which is the default for uneven breaks, the bars' areas add up to 1."""
    _validate_sample(x)
    if bins is not None and not 1 <= bins <= MAX_BAR_COUNT:
        raise ValueError(f"bins must be between 1 and {MAX_BAR_COUNT}, not {bins}")
    if breaks is None:
        edges = np.histogram_bin_edges(x, bins or _choose_bins(x))
        counts, _ = np.histogram(x, edges)
    else:
        if bins is not None:
            raise ValueError("give either bins= or breaks=")
        edges = _validate_breaks(breaks, x)
        if density is None:
            density = not np.allclose(np.diff(edges), edges[1] - edges[0], atol=0)
        counts, _ = np.histogram(_round_to_break_precision(x, edges), edges)
    heights = counts / np.diff(edges) / counts.sum() if density else counts.astype(float)
    bar_heights = convert_coordinates(heights)
    series = Series(
        "histogram", convert_coordinates(edges), bar_heights, label, is_density=bool(density)
    )
    return Plot([series], y_label="density" if density else "count")


def _round_to_break_precision(values: Floats, breaks: Floats) -> Floats:
    """Round `values`, so that 0.3 equals a break computed as 3 × 0.1."""
    decimals = int(10 - np.log10(np.ptp(breaks)))
    return np.asarray(round_half_away(values, decimals))


def _validate_breaks(breaks: Floats, x: Floats) -> Floats:
    convert_coordinates(breaks, MAX_BAR_COUNT + 1)  # Rejects breaks that cannot be plotted.
    if breaks.size < 2 or (np.diff(breaks) <= 0).any():
        raise ValueError("breaks must be two or more numbers, each above the one before")
    edges = _round_to_break_precision(breaks, breaks)
    low, high = _round_to_break_precision(np.array([x.min(), x.max()]), breaks)
    if low < edges[0] or high > edges[-1]:
        raise ValueError(f"breaks must cover every value, from {low:g} to {high:g}")
    return edges


def _choose_bins(x: Floats) -> int | Floats:
    """Return the edges of a histogram's bins, or only their count if no edges are preferable."""
    target_count = int(np.clip(1.5 * np.sqrt(len(x)), 5, 30))
    distinct = np.unique(x)
    if len(distinct) < 2:
        return 1
    step = np.diff(distinct).min()
    steps = (distinct - distinct[0]) / step
    if steps[-1] > 20 * target_count or not np.allclose(steps, np.rint(steps), rtol=0, atol=1e-4):
        return _choose_round_bins(distinct[0], distinct[-1], target_count)
    # The values are evenly spaced. Unequal numbers of steps per bin would cause aliasing.
    per_bin = np.ceil((round(steps[-1]) + 1) / target_count)
    edges = np.arange(0, round(steps[-1]) + per_bin + 1, per_bin)
    return np.asarray(distinct[0] + step * (edges - 0.5))


def _choose_round_bins(lowest: float, highest: float, target_count: int) -> int | Floats:
    """Return round edges for about `target_count` bins, or that count if floats cannot hold
    them.
    """
    raw_width = (highest - lowest) / target_count
    widths = 10 ** np.floor(np.log10(raw_width)) * np.array([1, 2, 2.5, 5, 10])
    width = widths[np.abs(np.log(widths / raw_width)).argmin()]
    first = np.floor(lowest / width)
    last = np.floor(highest / width)
    if abs(first) >= 1e9:
        return target_count
    edges: Floats = width * np.arange(first, last + 2)
    return edges if edges[0] <= lowest and highest <= edges[-1] else target_count


@register_plot
def boxplot(*groups: Floats, names: RawValue | None = None, by: RawValue | None = None) -> Plot:
    """A box for each list: quartiles, whiskers within 1.5 IQR, and outliers. With `by`, one list
    is split into a box for each group, and `names` may choose the groups and their order."""
    if by is not None:
        if len(groups) != 1:
            raise ValueError("with by=, give one list of values")
        names, groups = _split_by_group(groups[0], require_list(by), names)
    if not 1 <= len(groups) <= MAX_BOX_COUNT:
        raise ValueError(f"give between 1 and {MAX_BOX_COUNT} lists, not {len(groups)}")
    series = []
    for index, group in enumerate(groups):
        convert_coordinates(group)  # Rejects a group that cannot be plotted.
        low, median, high = np.quantile(group, [0.25, 0.5, 0.75])
        is_within_fences = np.abs(group - (low + high) / 2) <= 2 * (high - low)
        box_values = [
            group[is_within_fences].min(),
            low,
            median,
            high,
            group[is_within_fences].max(),
            *group[~is_within_fences],
        ]
        series.append(Series("box", [float(index)], convert_coordinates(np.array(box_values))))
    labels = np.arange(1.0, len(groups) + 1) if names is None else names
    return Plot(series, categories=format_labels(labels, len(groups), "names"))


def _split_by_group(
    values: Floats, by: np.ndarray, names: RawValue | None
) -> tuple[np.ndarray, tuple[Floats, ...]]:
    convert_coordinates(values)  # Rejects values that cannot be plotted.
    if by.shape != values.shape:
        raise ValueError(f"there are {values.size} values but `by` has {by.size}")
    is_known = [isinstance(label, str) for label in by] if is_text(by) else ~np.isnan(by)
    if not all(is_known):
        raise ValueError("`by` has an undefined value. Drop those rows first")
    levels = np.unique(by) if names is None else require_list(names)
    if levels.ndim != 1 or len(levels) > MAX_BOX_COUNT:
        raise ValueError(f"there can be at most {MAX_BOX_COUNT} groups in `by` or `names`")
    for level in levels.tolist():
        if level not in by.tolist():
            raise ValueError(f"`by` has no group called `{level}`")
    return levels, tuple(values[by == level] for level in levels)


@register_plot
def dotplot(x: Floats, step: float | None = None, label: str = "") -> Plot:
    """A dot for each value, stacked where values are equal. `step` first rounds them to its
    multiples."""
    _validate_sample(x)
    if x.size > MAX_DOTS:
        raise ValueError(
            f"x has {x.size} values, but it can draw at most {MAX_DOTS} values. Use a histogram"
        )
    if step is not None:
        if not step > 0:
            raise ValueError(f"step must be above 0, not {step:g}")
        x = step * np.asarray(round_half_away(x / step, 0))
    values, counts = np.unique(convert_coordinates(x), return_counts=True)
    # Stacks that are too close would be drawn on top of each other.
    if len(values) > 1 and round(np.ptp(values) / np.diff(values).min()) > MAX_DOT_STEP_COUNT:
        raise ValueError(
            f"the range of the values is over {MAX_DOT_STEP_COUNT} times their smallest "
            f"gap, so the "
            "dots would overlap. Round them with a larger step="
        )
    series = Series("dots", values.tolist(), counts.astype(float).tolist(), label)
    return Plot([series], y_label="count")


@register_plot
def qqplot(x: Floats, label: str = "") -> Plot:
    """The sorted values against normal quantiles, with a line through the quartiles."""
    _validate_sample(x)
    if x.size < 3:
        raise ValueError(f"x must have at least 3 values, not {x.size}")
    ordered = convert_coordinates(np.sort(x))
    # The plotting positions of R's qqnorm.
    offset = 3 / 8 if x.size <= 10 else 1 / 2
    probabilities = (np.arange(1, x.size + 1) - offset) / (x.size + 1 - 2 * offset)
    series = Series("qq", convert_coordinates(scipy.special.ndtri(probabilities)), ordered, label)
    return Plot([series], x_label="normal quantile", y_label="sample quantile")


@register_costly_plot(
    lambda arguments: _KERNEL_WORK * arguments.x.size if arguments.y is None else 0
)
def density(
    x: Floats,
    y: Floats | None = None,
    below: float | None = None,
    above: float | None = None,
    between: Floats | None = None,
    label: str = "",
) -> Plot:
    """A density curve of height y at each x or, without y, one estimated from the sample x. The
    area is shaded `below` a value, `above` one, or `between` [low, high]."""
    if y is None:
        x, y = _estimate_density(x)
    curve = Series("line", *convert_points(x, y), label, is_density=True)
    if x.size < 2 or (np.diff(x) <= 0).any() or (y < 0).any():
        raise ValueError("x must rise from each value to the next, and y cannot be negative")
    ranges = []
    if below is not None:
        ranges.append((-np.inf, below))
    if between is not None:
        if between.shape != (2,) or not between[0] < between[1]:
            raise ValueError("between must be [low, high]")
        ranges.append((between[0], between[1]))
    if above is not None:
        ranges.append((above, np.inf))
    return Plot([curve, *(_create_area_series(x, y, *ends) for ends in ranges)], y_label="density")


def _estimate_density(sample: Floats) -> tuple[Floats, Floats]:
    """Estimate a density with normal kernels and Silverman's bandwidth, as R's `density` does."""
    convert_coordinates(sample)  # Rejects a sample that cannot be plotted.
    if np.ptp(sample) == 0:
        raise ValueError("it takes at least two different values to estimate a density")
    sd = sample.std(ddof=1)
    low, high = np.quantile(sample, [0.25, 0.75])
    bandwidth = 0.9 * (min(sd, (high - low) / 1.34) or sd) * sample.size**-0.2
    grid = np.linspace(
        sample.min() - 3 * bandwidth, sample.max() + 3 * bandwidth, DENSITY_POINT_COUNT
    )
    # The height at each point is the mean over its step, so that no narrow peak falls between two.
    step = grid[1] - grid[0]
    edges = np.append(grid - step / 2, grid[-1] + step / 2)
    cumulative = scipy.special.ndtr((edges[:, None] - sample) / bandwidth).mean(axis=1)
    return grid, np.diff(cumulative) / step


def _create_area_series(x: Floats, y: Floats, low: float, high: float) -> Series:
    if not (low < x[-1] and high > x[0]):
        raise ValueError(
            f"the area to shade lies off the curve, which runs from {x[0]:g} to {x[-1]:g}. Widen x"
        )
    low = max(low, x[0])
    high = min(high, x[-1])
    area_x = np.concatenate([[low], x[(low < x) & (x < high)], [high]])
    return Series("area", *convert_points(area_x, np.interp(area_x, x, y)))
