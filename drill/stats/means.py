"""Tests and intervals for means."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Interval,
    compute_sample_variance,
    validate_integer,
    validate_level,
    validate_non_negative,
    validate_numbers,
    validate_pairs,
    validate_sample,
)
from drill.stats.tails import Alternative, compute_interval, compute_p_value


@dataclass(frozen=True)
class MeanInterval:
    """A sample mean with its SD, SE and intervals, which are None for a single value."""

    n: int
    mean: float
    sd: float | None
    se: float | None
    z_ci: Interval | None
    t_ci: Interval | None


def mean_ci(x: ArrayLike, conf: float = 0.95) -> MeanInterval:
    """The mean of x with its SD, its SE, and z and t intervals."""
    values = validate_sample(x, "x")
    n = len(values)
    mean = float(values.mean())
    if n == 1:
        return MeanInterval(n, mean, None, None, None, None)
    sd = sqrt(compute_sample_variance(values))
    se = sd / sqrt(n)
    return MeanInterval(
        n, mean, sd, se, compute_interval(mean, se, conf), compute_interval(mean, se, conf, n - 1)
    )


@dataclass(frozen=True)
class TTest:
    """A t-test's result. `ci` is the two-sided interval for `diff`, whatever the alternative."""

    diff: float
    se: float
    t: float | None
    df: float | None
    p: float | None
    ci: Interval | None


def _run_t_test(diff: float, se: float, df: float, conf: float, alternative: Alternative) -> TTest:
    validate_level(conf, "conf")
    if se == 0:
        return TTest(diff, se, None, None, None, None)
    t = diff / se
    return TTest(
        diff, se, t, df, compute_p_value(t, df, alternative), compute_interval(diff, se, conf, df)
    )


def one_sample_t(
    x: ArrayLike, mu: float = 0, conf: float = 0.95, alternative: Alternative = "two-sided"
) -> TTest:
    """The t-test of mean(x) − mu."""
    values = validate_sample(x, "x", min_length=2)
    se = sqrt(compute_sample_variance(values) / len(values))
    return _run_t_test(float(values.mean()) - mu, se, len(values) - 1, conf, alternative)


def paired_t(
    a: ArrayLike, b: ArrayLike, conf: float = 0.95, alternative: Alternative = "two-sided"
) -> TTest:
    """The t-test of mean(b − a), for two measurements of the same units."""
    before, after = validate_pairs(a, b, ("a", "b"), min_length=2)
    differences = after - before
    # Equal differences such as 0.3 - 0.2 and 0.4 - 0.3 differ in their last bit.
    if np.ptp(differences) <= 4 * np.spacing(max(np.abs(before).max(), np.abs(after).max())):
        differences = np.full_like(differences, differences.mean())
    return one_sample_t(differences, 0, conf, alternative)


def welch_t(
    a: ArrayLike, b: ArrayLike, conf: float = 0.95, alternative: Alternative = "two-sided"
) -> TTest:
    """Welch's t-test of mean(b) − mean(a), with fractional degrees of freedom."""
    return _run_two_sample_t_test(
        _summarise_sample(a, "a"),
        _summarise_sample(b, "b"),
        pooled=False,
        conf=conf,
        alternative=alternative,
    )


def pooled_t(
    a: ArrayLike, b: ArrayLike, conf: float = 0.95, alternative: Alternative = "two-sided"
) -> TTest:
    """Student's t-test of mean(b) − mean(a), which assumes that the variances are equal."""
    return _run_two_sample_t_test(
        _summarise_sample(a, "a"),
        _summarise_sample(b, "b"),
        pooled=True,
        conf=conf,
        alternative=alternative,
    )


def t_from_summary(
    mean: float,
    sd: float,
    n: float,
    mu: float = 0,
    conf: float = 0.95,
    alternative: Alternative = "two-sided",
) -> TTest:
    """The t-test of mean − mu, from a sample's summary. For pairs, summarise the differences."""
    group = _validate_summary(mean, sd, n)
    return _run_t_test(mean - mu, sqrt(group.variance / group.n), group.n - 1, conf, alternative)


def two_sample_t_from_summary(
    mean1: float,
    sd1: float,
    n1: float,
    mean2: float,
    sd2: float,
    n2: float,
    pooled: bool = False,
    conf: float = 0.95,
    alternative: Alternative = "two-sided",
) -> TTest:
    """Welch's t-test of mean2 − mean1, or the `pooled` one, from the two samples' summaries."""
    first = _validate_summary(mean1, sd1, n1)
    second = _validate_summary(mean2, sd2, n2)
    return _run_two_sample_t_test(first, second, pooled=pooled, conf=conf, alternative=alternative)


class _SampleSummary(NamedTuple):
    mean: float
    variance: float
    n: int


def _summarise_sample(x: ArrayLike, name: str) -> _SampleSummary:
    values = validate_sample(x, name, min_length=2)
    return _SampleSummary(float(values.mean()), compute_sample_variance(values), len(values))


def _validate_summary(mean: float, sd: float, n: float) -> _SampleSummary:
    return _SampleSummary(
        float(validate_numbers(mean, "a mean")),
        validate_non_negative(sd, "an SD") ** 2,
        validate_integer(n, "n", 2),
    )


def _run_two_sample_t_test(
    first: _SampleSummary,
    second: _SampleSummary,
    *,
    pooled: bool,
    conf: float,
    alternative: Alternative,
) -> TTest:
    diff = second.mean - first.mean
    groups = (first, second)
    if pooled:
        df = first.n + second.n - 2
        variance = sum((group.n - 1) * group.variance for group in groups) / df
        return _run_t_test(
            diff, sqrt(variance * (1 / first.n + 1 / second.n)), df, conf, alternative
        )
    mean_variances = [group.variance / group.n for group in groups]
    total_variance = sum(mean_variances)
    inverse_df = sum(
        (mean_variance / total_variance) ** 2 / (group.n - 1)
        for mean_variance, group in zip(mean_variances, groups, strict=True)
        if mean_variance
    )
    return _run_t_test(
        diff, sqrt(total_variance), 1 / inverse_df if total_variance else 0, conf, alternative
    )


@dataclass(frozen=True)
class ZTest:
    """A z-test's result. `z`, `p` and `ci` are None if `se` is 0."""

    diff: float
    se: float
    z: float | None
    p: float | None
    ci: Interval | None


def one_sample_z(
    x: ArrayLike,
    mu: float,
    sigma: float,
    conf: float = 0.95,
    alternative: Alternative = "two-sided",
) -> ZTest:
    """The z-test of mean(x) − mu, when the population's SD is known to be sigma."""
    values = validate_sample(x, "x")
    diff = float(values.mean()) - mu
    se = validate_non_negative(sigma, "sigma") / sqrt(len(values))
    return run_z_test(diff, se, conf, alternative)


def run_z_test(diff: float, se: float, conf: float, alternative: Alternative) -> ZTest:
    """Test `diff` against 0, given its standard error `se`."""
    if se == 0:
        return ZTest(diff, se, None, None, None)
    z = diff / se
    return ZTest(
        diff, se, z, compute_p_value(z, None, alternative), compute_interval(diff, se, conf)
    )
