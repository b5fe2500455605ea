"""Comparisons of several group means, and tests of their assumptions."""

from dataclasses import dataclass
from itertools import combinations
from math import sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill.stats import studentised_range
from drill.stats.columns import format_level
from drill.stats.inputs import (
    CENTRE_FUNCTIONS,
    Floats,
    InvalidInputError,
    UndefinedError,
    compute_sample_variance,
    is_constant,
    split_by_group,
    validate_level,
    validate_sample,
)
from drill.stats.tails import compute_f_p_value

MAX_SHAPIRO_WILK_VALUE_COUNT = 5000


@dataclass(frozen=True)
class Anova:
    """A one-way ANOVA. `sizes` and `means` are in the order of `groups`. `r2` is also called η²."""

    groups: np.ndarray
    sizes: Floats
    means: Floats
    ss_between: float
    ss_within: float
    ss_total: float
    df1: int
    df2: int
    ms_between: float
    ms_within: float | None
    f: float | None
    p: float | None
    pooled_sd: float | None
    r2: float | None


def anova(y: ArrayLike, g: ArrayLike) -> Anova:
    """One-way analysis of variance of y, where g gives each value's group."""
    return _compute_anova(*split_by_group(y, g))


def _compute_anova(groups: np.ndarray, samples: list[Floats]) -> Anova:
    sizes = np.array([len(group_values) for group_values in samples], dtype=np.float64)
    means = np.array([group_values.mean() for group_values in samples])
    values = np.concatenate(samples)
    ss_between = 0.0 if is_constant(values) else float(sizes @ (means - values.mean()) ** 2)
    ss_within = sum(
        compute_sample_variance(group_values) * (len(group_values) - 1) for group_values in samples
    )
    df1 = len(samples) - 1
    df2 = len(values) - len(samples)
    ms_within = ss_within / df2 if df2 else None
    f = ss_between / df1 / ms_within if ms_within else None
    return Anova(
        groups=groups,
        sizes=sizes,
        means=means,
        ss_between=ss_between,
        ss_within=ss_within,
        ss_total=ss_between + ss_within,
        df1=df1,
        df2=df2,
        ms_between=ss_between / df1,
        ms_within=ms_within,
        f=f,
        p=None if f is None else compute_f_p_value(f, df1, df2),
        pooled_sd=None if ms_within is None else sqrt(ms_within),
        r2=ss_between / (ss_between + ss_within) if ss_between + ss_within else None,
    )


@dataclass(frozen=True)
class Tukey:
    """Tukey's comparisons, one per entry of `pairs` ("b-a"). `margin` is half the width of `ci`."""

    pairs: np.ndarray
    diff: Floats
    se: Floats
    q: Floats
    p: Floats
    margin: Floats
    ci: Floats
    critical_q: float
    df: int


def tukey_hsd(y: ArrayLike, g: ArrayLike, conf: float = 0.95) -> Tukey:
    """Tukey's comparison of every pair of groups, as the later mean minus the earlier one."""
    table = anova(y, g)
    if not table.ms_within:
        raise UndefinedError("the comparisons are undefined when no group has any spread")
    group_count = len(table.groups)
    critical_q = studentised_range.compute_quantile(
        validate_level(conf, "conf"), group_count, table.df2
    )
    first_indices, second_indices = np.array(list(combinations(range(group_count), 2))).T
    names = np.array([format_level(group) for group in table.groups], dtype=object)
    diff = table.means[second_indices] - table.means[first_indices]
    se = np.sqrt(
        table.ms_within * (1 / table.sizes[first_indices] + 1 / table.sizes[second_indices])
    )
    q = sqrt(2) * np.abs(diff) / se
    margin = critical_q * se / sqrt(2)
    return Tukey(
        pairs=names[second_indices] + "-" + names[first_indices],
        diff=diff,
        se=se,
        q=q,
        p=np.array(
            [studentised_range.compute_upper_tail(q_value, group_count, table.df2) for q_value in q]
        ),
        margin=margin,
        ci=np.column_stack([diff - margin, diff + margin]),
        critical_q=critical_q,
        df=table.df2,
    )


@dataclass(frozen=True)
class Levene:
    """The result of Levene's test. `sd_ratio` is the largest group SD over the smallest."""

    f: float | None
    df1: int
    df2: int
    p: float | None
    sd_ratio: float | None


def levene(y: ArrayLike, g: ArrayLike, centre: str = "median") -> Levene:
    """Levene's test of equal spread: an ANOVA of distances from each group's "median" or "mean"."""
    if centre not in ("median", "mean"):
        raise InvalidInputError(f'centre must be "median" or "mean", not {centre!r}')
    groups, samples = split_by_group(y, g)
    if min(map(len, samples)) < 3:
        raise InvalidInputError("each group needs 3 or more values")
    compute_centre = CENTRE_FUNCTIONS[centre]
    table = _compute_anova(
        groups, [np.abs(group_values - compute_centre(group_values)) for group_values in samples]
    )
    variances = [compute_sample_variance(group_values) for group_values in samples]
    sd_ratio = sqrt(max(variances) / min(variances)) if min(variances) else None
    # Distances that are equal within each group may still differ in their last bit.
    if table.ss_within <= 1e-20 * table.ss_total:
        return Levene(None, table.df1, table.df2, None, sd_ratio)
    return Levene(table.f, table.df1, table.df2, table.p, sd_ratio)


@dataclass(frozen=True)
class ShapiroWilk:
    """The Shapiro–Wilk statistic and p-value, which are None for constant data."""

    w: float | None
    p: float | None


def shapiro_wilk(x: ArrayLike) -> ShapiroWilk:
    """The Shapiro–Wilk test of whether x is normal, for 3 to 5,000 values."""
    values = validate_sample(x, "x", min_length=3)
    if len(values) > MAX_SHAPIRO_WILK_VALUE_COUNT:
        raise InvalidInputError(
            f"the test takes at most {MAX_SHAPIRO_WILK_VALUE_COUNT:,} values, but x has "
            f"{len(values):,}"
        )
    if is_constant(values):
        return ShapiroWilk(None, None)
    w, p = scipy.stats.shapiro((values - values.min()) / np.ptp(values))
    return ShapiroWilk(float(w), float(p))
