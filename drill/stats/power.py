"""Power and sample size, by formula."""

from dataclasses import dataclass
from math import ceil, sqrt

from drill.stats.inputs import (
    InvalidInputError,
    UndefinedError,
    validate_level,
    validate_non_negative,
)
from drill.stats.tails import compute_critical_value, compute_lower_tail, compute_normal_quantile


@dataclass(frozen=True)
class SampleSize:
    """The sample size needed in each arm. `n` is `n_raw` rounded up."""

    n_raw: float
    n: int


@dataclass(frozen=True)
class Power:
    """The probability that a test rejects the null hypothesis."""

    power: float


def _compute_difference_sds(p1: float, p2: float) -> tuple[float, float]:
    """Compute the SD of a difference of single trials, under the null and the alternative."""
    pooled = (validate_level(p1, "p1") + validate_level(p2, "p2")) / 2
    return sqrt(2 * pooled * (1 - pooled)), sqrt(p1 * (1 - p1) + p2 * (1 - p2))


def _compute_sample_size(
    delta: float, null_sd: float, alternative_sd: float, alpha: float, power: float
) -> SampleSize:
    required_shift = compute_critical_value(1 - validate_level(alpha, "alpha")) * null_sd
    required_shift += compute_normal_quantile(validate_level(power, "power")) * alternative_sd
    if delta == 0:
        raise UndefinedError("the sample size is undefined for a difference of 0")
    if required_shift < 0:
        raise InvalidInputError(f"power is too low: a test reaches {power:g} even with no data")
    n_raw = (required_shift / delta) ** 2
    return SampleSize(n_raw, ceil(n_raw))


def sample_size_proportions(
    p1: float, p2: float, alpha: float = 0.05, power: float = 0.8
) -> SampleSize:
    """The sample size in each arm that a two-sided test needs to tell the rate p1 from p2.

    The variance is pooled under the null, and the far tail is ignored."""
    return _compute_sample_size(p2 - p1, *_compute_difference_sds(p1, p2), alpha, power)


def sample_size_simple(
    variance: float, delta: float, alpha: float = 0.05, power: float = 0.8
) -> SampleSize:
    """The sample size in each arm for a two-sided test, as 2 (z_α + z_β)² variance / delta²."""
    difference_sd = sqrt(2 * validate_non_negative(variance, "variance"))
    return _compute_sample_size(delta, difference_sd, difference_sd, alpha, power)


def power_proportions(p1: float, p2: float, n: float, alpha: float = 0.05) -> Power:
    """The power of the pooled z-test with n users in each arm, counting both tails."""
    null_sd, alternative_sd = _compute_difference_sds(p1, p2)
    threshold = compute_critical_value(1 - validate_level(alpha, "alpha")) * null_sd
    shift = (p2 - p1) * sqrt(validate_non_negative(n, "n"))
    return Power(
        sum(compute_lower_tail((side * shift - threshold) / alternative_sd) for side in (1, -1))
    )
