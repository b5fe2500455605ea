"""The band of accepted answers for each kind of key."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
import scipy

from drill.stats import Distribution
from drill.stats.inputs import Floats

SIGNIFICANT_FIGURES = 3
P_ROUNDING_UNIT = 0.0001
# A smaller value is indistinguishable from 0 plus floating-point error.
ZERO_THRESHOLD = 1e-12
# The assumed number of resamples or experiments in a learner's own simulation.
LEARNER_RUN_COUNT = 2000
MONTE_CARLO_SE_COUNT = 4

# "measured" is any other band: simulated, scaled, or set by the author.
type BandKind = Literal["number", "count", "statistic", "p", "sample_size", "interval", "measured"]


class Band(NamedTuple):
    """The closed range of accepted values. Both ends have the key's shape."""

    low: Floats
    high: Floats

    def widen(self, margin: Floats | float) -> Band:
        """Return the band extended by `margin` on both sides."""
        return Band(self.low - margin, self.high + margin)

    def shift(self, distance: Floats | float) -> Band:
        """Return the band translated by `distance`."""
        return Band(self.low + distance, self.high + distance)

    def merge(self, other: Band) -> Band:
        """Return the smallest band that contains this band and `other`."""
        return Band(np.fmin(self.low, other.low), np.fmax(self.high, other.high))


def create_symmetric_band(value: Floats | float, margin: Floats | float) -> Band:
    """Create the band `value` ± `margin`."""
    return Band(np.asarray(value), np.asarray(value)).widen(margin)


def floor_to_power_of_ten(value: Floats | float) -> Floats:
    """Return the largest power of ten that does not exceed `value`."""
    return np.asarray(10.0 ** np.floor(np.log10(value) + 1e-12))


def compute_number_band(value: Floats | float, decimals: int | None = None) -> Band:
    """Return `value` ± one unit in the last of `decimals`, or in the last significant figure."""
    if decimals is not None:
        return create_symmetric_band(value, 10.0**-decimals)
    magnitude = np.abs(value)
    rounding_unit = floor_to_power_of_ten(np.where(magnitude > 0, magnitude, 0.1)) / 10 ** (
        SIGNIFICANT_FIGURES - 1
    )
    # A key such as 5e-17 may be a true 0 with rounding error, so 0 is accepted too.
    cleaned = np.where(magnitude < ZERO_THRESHOLD, 0.0, value)
    return create_symmetric_band(value, rounding_unit).merge(Band(cleaned, cleaned))


def compute_statistic_band(value: Floats | float, min_margin: float = 0) -> Band:
    """Return the band of a test statistic, with a margin of at least `min_margin`."""
    return create_symmetric_band(value, np.maximum(0.02 + 0.005 * np.abs(value), min_margin))


def compute_p_band(
    statistic: Floats | float, compute_p: Callable[[float], float], min_margin: float = 0
) -> Band:
    """Return the range of `compute_p` over the band of `statistic`."""
    low, high = compute_statistic_band(statistic, min_margin)
    # A two-sided p-value peaks at 0, which may lie between the ends.
    p_values = np.vectorize(compute_p)([low, high, np.clip(0, low, high)])
    return Band(p_values.min(axis=0), p_values.max(axis=0)).widen(P_ROUNDING_UNIT)


def compute_standalone_p_band(p: Floats) -> Band:
    """Return the band of a `p` that has no statistic, as if it came from a two-sided z."""
    # A one-sided z would give a narrower band.
    z = scipy.special.ndtri(np.clip(p, 1e-300, 1) / 2)
    return compute_p_band(z, lambda z: 2 * scipy.special.ndtr(-abs(z)))


def compute_sample_size_band(n: Floats) -> Band:
    """Return the band `n` ± (5% + 1)."""
    return create_symmetric_band(n, 0.05 * np.abs(n) + 1)


def compute_interval_band(ends: Floats) -> Band:
    """Return a band for `ends` that accepts 2 for 1.96, and rejects a 90% interval for a 95%
    one.
    """
    return create_symmetric_band(ends, 0.013 * np.abs(ends[..., 1:] - ends[..., :1]))


def compute_bootstrap_band(distribution: Distribution, levels: Floats) -> Band:
    """Return, for each of `levels`, the quantiles that bound a learner's resampled percentile."""
    variance_factor = 1 / LEARNER_RUN_COUNT + 1 / (distribution.resamples or np.inf)
    margin = MONTE_CARLO_SE_COUNT * np.sqrt(levels * (1 - levels) * variance_factor)
    edges = np.clip([levels - margin, levels + margin], 1e-6, 1 - 1e-6)
    return Band(*distribution.quantile(edges)).widen(distribution.resolution)


def compute_simulated_band(
    value: Floats | float, run_sd: Floats | float, run_count: int | None
) -> Band:
    """Return the band of a mean over `run_count` runs (None if exact) that a learner simulates."""
    variance_factor = 1 / min(LEARNER_RUN_COUNT, run_count or LEARNER_RUN_COUNT) + 1 / (
        run_count or np.inf
    )
    return create_symmetric_band(value, MONTE_CARLO_SE_COUNT * run_sd * np.sqrt(variance_factor))


def compute_near_band(value: Floats, band: Band, *, is_wide: bool) -> Band:
    """Return the band of answers around `value` that intermediate rounding could explain.

    The margin is a quarter of the magnitude, clamped to 2 to 5 half-widths of `band`, or 5% of the
    magnitude if that is larger. If `is_wide`, it is 2 half-widths. The magnitude of an interval is
    its width, since its endpoints may be far from 0.
    """
    magnitude = np.ptp(value) if value.ndim else np.abs(value)
    half_width = (band.high - band.low) / 2
    if is_wide:
        return band.widen(half_width)
    margin = np.maximum(0.05 * magnitude, np.clip(magnitude / 4, 2 * half_width, 5 * half_width))
    return band.merge(create_symmetric_band(value, margin))


def compute_default_band(kind: BandKind, value: Floats, decimals: int | None = None) -> Band | None:
    """Return the band that `kind` implies for `value`, or None for the kind "measured"."""
    match kind:
        case "number":
            return compute_number_band(value, decimals)
        case "count":
            return create_symmetric_band(value, 0)
        case "statistic":
            return compute_statistic_band(value)
        case "p":
            return compute_standalone_p_band(value)
        case "sample_size":
            return compute_sample_size_band(value)
        case "interval":
            return compute_interval_band(value)
    return None
