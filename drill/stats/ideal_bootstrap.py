"""Ideal bootstrap distributions, computed without resampling."""

from math import ceil, lgamma, sqrt
from typing import NamedTuple

import numpy as np
import scipy

from drill.stats.distribution import NEGLIGIBLE_PROBABILITY, Distribution
from drill.stats.inputs import Floats

# Neighbouring order statistics lie g ranks apart with probability about e^-g.
_MAX_RANK_GAP = 26
# Each tail left outside the window of sums has probability below e^-21.
_TAIL_EXPONENT = 21
_MIN_GRID_SIZE = 1 << 13
_MAX_GRID_SIZE = 1 << 21


def compute_quantile_distribution(x: Floats, q: float) -> Distribution:
    """Compute the exact distribution of the linearly interpolated `q` quantile of a resample."""
    n = len(x)
    sorted_values = np.sort(x)
    lower_index, weight = divmod(round(q * (n - 1), 9), 1)
    k = (
        int(lower_index) + 1
    )  # The quantile lies `weight` of the way from order statistic k to k + 1.
    rank_radius = ceil(7 * sqrt(k * (n - k + 1) / n)) + _MAX_RANK_GAP
    edges = np.arange(max(k - rank_radius, 1) - 1, min(k + rank_radius, n) + 1)
    # Order statistic k is among the i smallest values if k or more draws are: a binomial tail.
    probabilities = np.diff(scipy.special.betainc(k, n - k + 1, edges / n))
    is_likely = probabilities > NEGLIGIBLE_PROBABILITY / 1000
    ranks = edges[1:][is_likely]
    probabilities = probabilities[is_likely]
    if weight == 0:
        return Distribution(sorted_values[ranks - 1], probabilities)
    # Order statistics k and k + 1 have ranks i < j when exactly k draws are at or below i, one
    # of them at i, and the other n − k are at or above j, one of them at j.
    upper_ranks = ranks[:, None] + np.arange(_MAX_RANK_GAP + 1)
    candidate_ranks = np.arange(ranks[0], upper_ranks[-1, -1] + 1)
    log_choices = lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)
    log_lower = log_choices + _compute_maximum_log_probability(ranks, k, n)
    log_upper = _compute_maximum_log_probability(n + 1 - candidate_ranks, n - k, n)[
        upper_ranks - ranks[0]
    ]
    log_upper[:, 0] = -np.inf
    joint = np.exp(log_lower[:, None] + log_upper)
    joint[:, 0] = probabilities - joint.sum(axis=1)
    rows, gaps = np.nonzero(joint > NEGLIGIBLE_PROBABILITY / 1000)
    low = sorted_values[ranks[rows] - 1]
    high = sorted_values[ranks[rows] + gaps - 1]
    values = low + weight * (high - low)
    order = np.argsort(values)
    return Distribution(values[order], joint[rows, gaps][order])


def _compute_maximum_log_probability(ranks: np.ndarray, draw_count: int, n: int) -> Floats:
    """Compute log P(the maximum of `draw_count` draws from 1..`n` is each of `ranks`).

    The result is -inf for a rank below 1.
    """
    clamped_ranks = np.maximum(ranks, 1)
    with np.errstate(divide="ignore"):
        logs = draw_count * np.log(clamped_ranks / n) + np.log(
            -np.expm1(draw_count * np.log1p(-1 / clamped_ranks))
        )
    return np.asarray(np.where(ranks >= 1, logs, -np.inf))


class SumGrid(NamedTuple):
    """A grid of `size` steps that spans a resample's possible sums.

    It starts `lower_extent` below their mean. `is_exact` is true if every data value lies on it.
    """

    step: float
    size: int
    lower_extent: float
    is_exact: bool


def choose_sum_grid(x: Floats) -> SumGrid | None:
    """Choose a grid on which the mean's distribution is accurate, or None if it is too large."""
    n = len(x)
    mean = float(x.mean())
    minimum = float(x.min())
    maximum = float(x.max())
    if minimum == maximum:
        return SumGrid(1, 16, 0, is_exact=True)
    sd = float(x.std())
    lower_extent, upper_extent = (
        _compute_deviation_bound(n, sd, max_deviation)
        for max_deviation in (mean - minimum, maximum - mean)
    )
    window = lower_extent + upper_extent
    smooth_step = _compute_smooth_step(x, window)
    data_step = _find_data_step(x, minimum, min_step=max(smooth_step / 2, window / _MAX_GRID_SIZE))
    step = data_step or smooth_step
    if not step > window / _MAX_GRID_SIZE > 0:
        return None
    return SumGrid(
        step, 1 << ceil(window / step + 8).bit_length(), lower_extent, data_step is not None
    )


def compute_mean_distribution(x: Floats) -> Distribution | None:
    """Compute the distribution of a resample's mean, or return None if no grid is fine enough.

    `x` is discretised on the grid. The n-th power of its Fourier transform is the transform of a
    resample's sum.
    """
    if (grid := choose_sum_grid(x)) is None:
        return None
    step, size, lower_extent, is_exact = grid
    n = len(x)
    minimum = float(x.min())
    positions = (x - minimum) / step
    nearest_indices = np.rint(positions).astype(np.intp)
    if is_exact:
        probabilities = np.bincount(nearest_indices, minlength=size) / n
    else:
        # Quadratic weights on three grid points preserve each value's mean and variance.
        offsets = positions - nearest_indices
        cells = np.concatenate([nearest_indices - 1, nearest_indices, nearest_indices + 1]) % size
        split_weights = np.concatenate(
            [offsets * (offsets - 1) / 2, 1 - offsets * offsets, offsets * (offsets + 1) / 2]
        )
        probabilities = np.bincount(cells, split_weights, minlength=size) / n
    spectrum = np.fft.rfft(probabilities)
    is_significant = spectrum.real**2 + spectrum.imag**2 > 1e-32 ** (1 / n)
    sum_spectrum = np.zeros_like(spectrum)
    sum_spectrum[is_significant] = spectrum[is_significant] ** n
    # The transform gives sums modulo the grid's size; the window determines their offset.
    start_index = int((positions.sum() * step - lower_extent) // step) - 3
    weights = np.roll(np.fft.irfft(sum_spectrum, size), -start_index)
    nonzero_indices = np.flatnonzero(weights > NEGLIGIBLE_PROBABILITY / 100)
    values = minimum + (nonzero_indices + float(start_index)) * step / n
    weights = weights[nonzero_indices]
    return Distribution(values, weights / weights.sum(), None, 0.0 if is_exact else step / n)


def _compute_deviation_bound(n: int, sd: float, max_deviation: float) -> float:
    """Compute Bernstein's bound on the one-sided deviation of a resample's sum."""
    linear_term = _TAIL_EXPONENT * max_deviation / 3
    return min(
        n * max_deviation, linear_term + sqrt(linear_term**2 + 2 * _TAIL_EXPONENT * n * sd**2)
    )


def _compute_smooth_step(x: Floats, window: float) -> float:
    """Return a grid step too fine to affect the quantiles, or 0 if the means are clustered."""
    # Resamples that miss every outlier form a narrow peak, so the bulk sets the scale.
    bulk = np.sort(x)[8:-8]
    if np.count_nonzero(np.diff(bulk)) < 8:
        return 0.0
    return min(float(bulk.std()) / 3, window / (_MIN_GRID_SIZE - 16))


def _find_data_step(x: Floats, minimum: float, min_step: float) -> float | None:
    """Find the step of a decimal grid that `x` already lies on, such as 1 for counts."""

    def is_integral(values: Floats) -> bool:
        return bool(np.abs(values - np.rint(values)).max() < 1e-7)

    for scale in 10.0 ** np.arange(7):
        if is_integral((x[:32] - minimum) * scale) and is_integral(units := (x - minimum) * scale):
            if not 0.5 < units.max() < 2**53:
                continue
            step = float(np.gcd.reduce(np.rint(units).astype(np.int64)) / scale)
            return step if step >= min_step else None
    return None
