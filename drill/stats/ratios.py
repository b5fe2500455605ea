"""Ratios of two estimates, with standard errors by the delta method."""

from dataclasses import dataclass
from math import expm1, hypot, log, sqrt

from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Interval,
    InvalidInputError,
    UndefinedError,
    compute_sample_variance,
    validate_integer,
    validate_non_negative,
    validate_pairs,
    validate_successes,
)
from drill.stats.means import ZTest, run_z_test
from drill.stats.tails import Alternative, compute_interval


@dataclass(frozen=True)
class Ratio:
    """A ratio estimate. `se_uncorrelated` ignores the covariance of numerator and denominator."""

    ratio: float
    se: float
    ci: Interval
    se_uncorrelated: float


def ratio_from_summary(
    top: float,
    top_sd: float,
    bottom: float,
    bottom_sd: float,
    n: float = 1,
    corr: float = 0,
    conf: float = 0.95,
) -> Ratio:
    """The ratio of two means over n units, from their SDs and correlation.

    For two independent estimates, give their SEs as the SDs and leave n at 1.
    """
    if not -1 <= corr <= 1:
        raise InvalidInputError(f"corr must lie between -1 and 1, not {corr:g}")
    if bottom == 0:
        raise UndefinedError("the ratio is undefined when the denominator's mean is 0")
    ratio = top / bottom
    scale = abs(bottom) * sqrt(validate_integer(n, "n", 1))
    numerator_term = validate_non_negative(top_sd, "top_sd")
    denominator_term = ratio * validate_non_negative(bottom_sd, "bottom_sd")
    se = (
        sqrt(
            max(
                numerator_term**2
                - 2 * corr * numerator_term * denominator_term
                + denominator_term**2,
                0,
            )
        )
        / scale
    )
    return Ratio(
        ratio,
        se,
        compute_interval(ratio, se, conf),
        hypot(numerator_term, denominator_term) / scale,
    )


def ratio_metric(top: ArrayLike, bottom: ArrayLike, conf: float = 0.95) -> Ratio:
    """sum(top) / sum(bottom), such as clicks over views, with an entry for each randomised unit."""
    numerators, denominators = validate_pairs(top, bottom, ("top", "bottom"), min_length=2)
    top_sd = sqrt(compute_sample_variance(numerators))
    bottom_sd = sqrt(compute_sample_variance(denominators))
    top_mean = float(numerators.mean())
    bottom_mean = float(denominators.mean())
    n = len(numerators)
    covariance = float((numerators - top_mean) @ (denominators - bottom_mean)) / (n - 1)
    corr = min(max(covariance / (top_sd * bottom_sd), -1), 1) if top_sd and bottom_sd else 0
    return ratio_from_summary(top_mean, top_sd, bottom_mean, bottom_sd, n, corr, conf)


def ratio_difference(
    top1: ArrayLike,
    bottom1: ArrayLike,
    top2: ArrayLike,
    bottom2: ArrayLike,
    conf: float = 0.95,
    alternative: Alternative = "two-sided",
) -> ZTest:
    """The z-test of the second arm's `ratio_metric` minus the first arm's."""
    first = ratio_metric(top1, bottom1)
    second = ratio_metric(top2, bottom2)
    return run_z_test(second.ratio - first.ratio, hypot(first.se, second.se), conf, alternative)


@dataclass(frozen=True)
class RelativeLift:
    """A relative lift. `ci` is lift ± z · se, and `log_ci` is computed on the log scale.

    Both intervals are for `lift`.
    """

    diff: float
    lift: float
    se: float
    ci: Interval
    log_ci: Interval | None


def relative_lift(x1: float, n1: float, x2: float, n2: float, conf: float = 0.95) -> RelativeLift:
    """The relative lift: how far x2/n2 is above x1/n1, as a proportion of x1/n1."""
    x1, n1 = validate_successes(x1, n1, ("x1", "n1"))
    x2, n2 = validate_successes(x2, n2, ("x2", "n2"))
    rate1 = x1 / n1
    rate2 = x2 / n2
    rate_ratio = ratio_from_summary(
        rate2, sqrt(rate2 * (1 - rate2) / n2), rate1, sqrt(rate1 * (1 - rate1) / n1)
    )
    lift = rate_ratio.ratio - 1
    log_ci = None
    if rate2:
        low, high = compute_interval(log(rate_ratio.ratio), rate_ratio.se / rate_ratio.ratio, conf)
        log_ci = expm1(low), expm1(high)
    return RelativeLift(
        rate2 - rate1, lift, rate_ratio.se, compute_interval(lift, rate_ratio.se, conf), log_ci
    )
