"""Tests on ranks. As in R before 4.6, a p-value is exact for under 50 values with no ties."""

from dataclasses import dataclass
from math import sqrt
from typing import Literal

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    is_constant,
    split_by_group,
    validate_pairs,
    validate_sample,
)
from drill.stats.regression import pearson
from drill.stats.tails import Alternative, validate_alternative

# "corrected" is the normal approximation with a continuity correction.
type RankMethod = Literal["auto", "normal", "corrected"]
MIN_ASYMPTOTIC_SAMPLE_SIZE = 50


def _compute_ranks(values: Floats) -> Floats:
    return np.asarray(scipy.stats.rankdata(values), dtype=np.float64)


def has_ties(values: Floats) -> bool:
    """Return whether any value occurs more than once in `values`."""
    return len(np.unique(values)) < len(values)


def _select_scipy_method(method: RankMethod, *, can_be_exact: bool) -> str:
    if not isinstance(method, str) or method not in ("auto", "normal", "corrected"):
        raise InvalidInputError(f'method must be "auto", "normal" or "corrected", not {method!r}')
    return "exact" if method == "auto" and can_be_exact else "asymptotic"


@dataclass(frozen=True)
class MannWhitney:
    """The result of the Mann–Whitney test.

    `rank_sum` is that of sample b. `superiority` is `u` as a proportion of all pairs. `z` has no
    continuity correction.
    """

    u: float
    rank_sum: float
    superiority: float
    z: float | None
    p: float | None
    exact: bool


def mann_whitney(
    a: ArrayLike, b: ArrayLike, alternative: Alternative = "two-sided", method: RankMethod = "auto"
) -> MannWhitney:
    """The rank-sum test. u counts the pairs in which b's value is the larger, a tie as a half.

    `method` may force the "normal" approximation, or the same "corrected" for continuity.
    """
    first = validate_sample(a, "a")
    second = validate_sample(b, "b")
    pooled_values = np.concatenate([first, second])
    m = len(first)
    n = len(second)
    scipy_method = _select_scipy_method(
        method, can_be_exact=max(m, n) < MIN_ASYMPTOTIC_SAMPLE_SIZE and not has_ties(pooled_values)
    )
    ranks = _compute_ranks(pooled_values)
    rank_sum = float(ranks[m:].sum())
    u = rank_sum - n * (n + 1) / 2
    if is_constant(pooled_values):
        return MannWhitney(u, rank_sum, 0.5, None, None, False)
    z = (u - m * n / 2) / sqrt(m * n / (m + n) * ranks.var(ddof=1))
    test = scipy.stats.mannwhitneyu(
        second, first, method != "normal", validate_alternative(alternative), method=scipy_method
    )
    return MannWhitney(u, rank_sum, u / (m * n), z, float(test.pvalue), scipy_method == "exact")


@dataclass(frozen=True)
class Wilcoxon:
    """The result of the signed-rank test.

    `n` counts the non-zero differences. `z` has no continuity correction.
    """

    v: float
    v_negative: float
    n: int
    z: float | None
    p: float | None
    exact: bool


def compute_paired_differences(a: ArrayLike, b: ArrayLike | None) -> tuple[Floats, Floats]:
    """Return `b` − `a`, or `a` if `b` is None: unrounded, then without floating-point error."""
    if b is None:
        return validate_sample(a, "a"), validate_sample(a, "a")
    before, after = validate_pairs(a, b, ("a", "b"))
    # 0.3 - 0.2 and 0.4 - 0.3 differ in their last bit, and should tie.
    scale = max(np.abs(before).max(), np.abs(after).max(), 1e-100)
    return after - before, np.round(after - before, 12 - int(np.ceil(np.log10(scale))))


def wilcoxon(
    a: ArrayLike,
    b: ArrayLike | None = None,
    alternative: Alternative = "two-sided",
    method: RankMethod = "auto",
) -> Wilcoxon:
    """The signed-rank test of b − a, or of a alone. v sums the ranks of the positive differences.

    Differences of 0 are dropped. `method` is as for `mann_whitney`.
    """
    _, differences = compute_paired_differences(a, b)
    nonzero_differences = differences[differences != 0]
    n = len(nonzero_differences)
    magnitudes = np.abs(nonzero_differences)
    scipy_method = _select_scipy_method(
        method,
        can_be_exact=len(differences) == n < MIN_ASYMPTOTIC_SAMPLE_SIZE
        and not has_ties(magnitudes),
    )
    if n == 0:
        return Wilcoxon(0.0, 0.0, 0, None, None, False)
    ranks = _compute_ranks(magnitudes)
    v = float(ranks[nonzero_differences > 0].sum())
    rank_total = n * (n + 1) / 2
    test = scipy.stats.wilcoxon(
        nonzero_differences,
        correction=method != "normal",
        alternative=validate_alternative(alternative),
        method=scipy_method,
    )
    z = (v - rank_total / 2) / sqrt(ranks @ ranks / 4)
    return Wilcoxon(v, rank_total - v, n, z, float(test.pvalue), scipy_method == "exact")


@dataclass(frozen=True)
class KruskalWallis:
    """The result of the Kruskal–Wallis test. `h` is corrected for ties; `h_uncorrected` is not."""

    groups: np.ndarray
    mean_ranks: Floats
    h: float | None
    h_uncorrected: float
    df: int
    p: float | None


def kruskal_wallis(y: ArrayLike, g: ArrayLike) -> KruskalWallis:
    """The Kruskal–Wallis test of y, where g gives each value's group."""
    groups, samples = split_by_group(y, g)
    values = np.concatenate(samples)
    sizes = np.array([len(group_values) for group_values in samples])
    n = len(values)
    df = len(groups) - 1
    mean_ranks = np.add.reduceat(_compute_ranks(values), sizes.cumsum() - sizes) / sizes
    h_uncorrected = float(12 / (n * (n + 1)) * sizes @ (mean_ranks - (n + 1) / 2) ** 2)
    if is_constant(values):
        return KruskalWallis(groups, mean_ranks, None, h_uncorrected, df, None)
    h, p = scipy.stats.kruskal(*samples)
    return KruskalWallis(groups, mean_ranks, float(h), h_uncorrected, df, float(p))


@dataclass(frozen=True)
class Spearman:
    """Spearman's correlation and its test. `sum_d2` is the sum of squared rank differences."""

    rho: float | None
    sum_d2: float
    t: float | None
    df: int
    p: float | None


def spearman(x: ArrayLike, y: ArrayLike, alternative: Alternative = "two-sided") -> Spearman:
    """The correlation of the ranks, tested by t with n − 2 degrees of freedom."""
    x_ranks, y_ranks = map(_compute_ranks, validate_pairs(x, y, ("x", "y"), min_length=2))
    test = pearson(x_ranks, y_ranks, alternative)
    return Spearman(test.r, float(((x_ranks - y_ranks) ** 2).sum()), test.t, test.df, test.p)
