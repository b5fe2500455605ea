"""Tests and intervals for counts."""

from dataclasses import dataclass
from math import sqrt

import scipy
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    Interval,
    InvalidInputError,
    UndefinedError,
    validate_integer,
    validate_level,
    validate_pairs,
    validate_successes,
)
from drill.stats.tails import (
    Alternative,
    compute_chi_square_p_value,
    compute_critical_value,
    compute_interval,
    compute_p_value,
)


@dataclass(frozen=True)
class TwoProportionZ:
    """The result of a two-proportion z-test. `diff` is `p2` − `p1`."""

    p1: float
    p2: float
    pooled: float
    diff: float
    se_pooled: float
    se_unpooled: float
    z: float | None
    p: float | None
    ci: Interval | None


def two_proportion_z(
    x1: float,
    n1: float,
    x2: float,
    n2: float,
    conf: float = 0.95,
    alternative: Alternative = "two-sided",
) -> TwoProportionZ:
    """Compare x2/n2 with x1/n1: pooled SE for the test, unpooled SE for the two-sided interval."""
    x1, n1 = validate_successes(x1, n1, ("x1", "n1"))
    x2, n2 = validate_successes(x2, n2, ("x2", "n2"))
    p1 = x1 / n1
    p2 = x2 / n2
    pooled = (x1 + x2) / (n1 + n2)
    diff = p2 - p1
    se_pooled = sqrt(pooled * (1 - pooled) * (1 / n1 + 1 / n2))
    se_unpooled = sqrt(p1 * (1 - p1) / n1 + p2 * (1 - p2) / n2)
    z = diff / se_pooled if se_pooled else None
    p = None if z is None else compute_p_value(z, None, alternative)
    ci = compute_interval(diff, se_unpooled, conf) if se_unpooled else None
    return TwoProportionZ(p1, p2, pooled, diff, se_pooled, se_unpooled, z, p, ci)


@dataclass(frozen=True)
class OneProportionZ:
    """The result of a one-proportion z-test. `diff` is `rate` minus the null rate."""

    rate: float
    diff: float
    se: float
    z: float
    p: float


def one_proportion_z(
    x: float, n: float, p0: float, alternative: Alternative = "two-sided"
) -> OneProportionZ:
    """Test x/n against the rate p0, with the SE that p0 implies."""
    x, n = validate_successes(x, n, ("x", "n"))
    se = sqrt(validate_level(p0, "p0") * (1 - p0) / n)
    diff = x / n - p0
    return OneProportionZ(x / n, diff, se, diff / se, compute_p_value(diff / se, None, alternative))


@dataclass(frozen=True)
class WaldInterval:
    """A rate with its standard error and Wald interval."""

    rate: float
    se: float
    ci: Interval


def wald_ci(x: float, n: float, conf: float = 0.95) -> WaldInterval:
    """The rate x/n with its SE, √(rate (1 − rate) / n), and the interval rate ± z · SE."""
    x, n = validate_successes(x, n, ("x", "n"))
    rate = x / n
    se = sqrt(rate * (1 - rate) / n)
    return WaldInterval(rate, se, compute_interval(rate, se, conf))


@dataclass(frozen=True)
class WilsonInterval:
    """A rate with its Wilson score interval, whose midpoint is `centre`."""

    rate: float
    centre: float
    ci: Interval


def wilson_ci(x: float, n: float, conf: float = 0.95) -> WilsonInterval:
    """Wilson's score interval for x successes in n trials, without continuity correction."""
    x, n = validate_successes(x, n, ("x", "n"))
    z = compute_critical_value(conf)
    centre = (x + z * z / 2) / (n + z * z)
    margin = z * sqrt(x * (n - x) / n + z * z / 4) / (n + z * z)
    bounds = (centre - margin if x > 0 else 0.0, centre + margin if x < n else 1.0)
    return WilsonInterval(x / n, centre, bounds)


@dataclass(frozen=True)
class ChiSquare:
    """The result of a chi-square test of counts against a planned split."""

    expected: Floats
    chi2: float
    df: int
    p: float


def srm_chi_square(counts: ArrayLike, weights: ArrayLike) -> ChiSquare:
    """Test counts against the planned split `weights` (sample ratio mismatch)."""
    observed, planned_weights = validate_pairs(counts, weights, ("counts", "weights"), min_length=2)
    if observed.min() < 0 or planned_weights.min() <= 0:
        raise InvalidInputError("counts must be 0 or more, and weights above 0")
    if observed.sum() == 0:
        raise UndefinedError("the test is undefined when every count is 0")
    expected = observed.sum() * planned_weights / planned_weights.sum()
    chi2 = float(((observed - expected) ** 2 / expected).sum())
    df = len(observed) - 1
    return ChiSquare(expected, chi2, df, compute_chi_square_p_value(chi2, df))


@dataclass(frozen=True)
class McNemar:
    """McNemar's test in three forms: uncorrected, continuity-corrected and exact."""

    chi2: float | None
    p: float | None
    chi2_corrected: float | None
    p_corrected: float | None
    p_exact: float


def mcnemar(only_a: float, only_b: float) -> McNemar:
    """McNemar's test, from the counts of examples that only one of two models got right."""
    only_a = validate_integer(only_a, "only_a")
    only_b = validate_integer(only_b, "only_b")
    discordant_count = only_a + only_b
    difference = abs(only_a - only_b)
    if discordant_count == 0:
        return McNemar(None, None, None, None, 1.0)
    chi2 = difference**2 / discordant_count
    chi2_corrected = (difference - 1) ** 2 / discordant_count
    tail = scipy.special.betainc(max(only_a, only_b), min(only_a, only_b) + 1, 0.5)
    p_exact = min(1.0, 2 * float(tail))
    return McNemar(
        chi2,
        compute_chi_square_p_value(chi2, 1),
        chi2_corrected,
        compute_chi_square_p_value(chi2_corrected, 1),
        p_exact,
    )
