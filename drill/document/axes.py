"""Axis ranges, tick labels and line clipping, shared by terminal and SVG plots."""

from decimal import Decimal
from math import floor, log10

import numpy as np
from numpy.typing import ArrayLike, NDArray

Coordinates = NDArray[np.float64]
# Coordinates are clamped to this magnitude, so that points far out of view cannot overflow.
MAX_COORDINATE = 1e12


def scale_values(values: ArrayLike, *, log: bool) -> Coordinates:
    """Return `values` as floats or, with `log`, their logarithms (NaN unless positive)."""
    numbers = np.asarray(values, dtype=np.float64)
    return np.log10(np.where(numbers > 0, numbers, np.nan)) if log else numbers


def compute_range(values: ArrayLike, *, log: bool, keep_low: bool = False) -> tuple[float, float]:
    """Return the minimum and maximum scaled value, widening the range if they are equal."""
    numbers = scale_values(values, log=log)
    numbers = numbers[np.isfinite(numbers)]
    low, high = (float(numbers.min()), float(numbers.max())) if numbers.size else (0.0, 1.0)
    if high - low > max(1e-12 * abs(high), 1e-200):
        return low, high
    margin = abs(high) / 10 if abs(high) > 1e-100 else 1
    return low if keep_low else low - margin, high + margin


def list_round_steps(min_step: float, mantissas: tuple[float, ...]) -> list[float]:
    """Return each of `mantissas` times four powers of ten, from the power below `min_step`."""
    min_power = floor(log10(min_step))
    return [
        mantissa * 10.0**power
        for power in range(min_power, min_power + 4)
        for mantissa in mantissas
    ]


def count_step_decimals(step: float) -> int:
    """Return the decimal places of a round `step`: negative for tens, hundreds and so on."""
    return -int(Decimal(f"{step:.3g}").normalize().as_tuple().exponent)


def format_tick_label(value: float, step: float) -> str:
    """Format `value` with enough digits to distinguish it from ticks one `step` away."""
    decimals = count_step_decimals(step)
    if decimals <= 6 and abs(value) < 1e9:
        return f"{value:z.{max(0, decimals)}f}"
    significant_digits = floor(log10(max(abs(value), step))) + 1 + decimals
    return f"{value:z.{max(6, significant_digits)}g}"


def format_axis_label(label: str, *, log: bool) -> str:
    """Return `label`, with a note appended if the axis is logarithmic."""
    return f"{label} (log scale)" if log else label


def clip_segments(
    x: Coordinates, y: Coordinates, low: Coordinates, high: Coordinates
) -> tuple[Coordinates, Coordinates]:
    """Return the fractions (0 to 1) at which each line segment enters and exits a rectangle.

    `low` and `high` are opposite corners. For a segment outside it, the exit precedes the entry.
    """
    start = np.array([x[:-1], y[:-1]])
    step = np.diff([x, y])
    with np.errstate(all="ignore"):
        intersections = np.array([low[:, None] - start, high[:, None] - start]) / step
    return np.fmax.reduce(np.fmin(*intersections), initial=0), np.fmin.reduce(
        np.fmax(*intersections), initial=1
    )
