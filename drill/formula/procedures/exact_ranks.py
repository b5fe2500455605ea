"""The exact p-values of rank tests, which software gives in cases where drill's key does not.

Each function returns None where it would be slow and no common software computes the value.
"""

from functools import cache
from math import exp, sqrt

import numpy as np
import scipy

from drill import stats
from drill.stats.inputs import Floats
from drill.stats.ranks import MIN_ASYMPTOTIC_SAMPLE_SIZE, has_ties
from drill.stats.tails import Alternative, compute_lower_tail

# R enumerates every permutation of this many ranks, and uses a series up to the larger number.
_MAX_ENUMERATED_RANK_COUNT = 9
_MAX_SERIES_RANK_COUNT = 1290
# Enough for two groups of `MIN_ASYMPTOTIC_SAMPLE_SIZE` values.
_MAX_RANK_SUM_STEPS = (2 * MIN_ASYMPTOTIC_SAMPLE_SIZE**2) ** 2


def _double_ranks(values: Floats) -> list[int]:
    """Return twice each rank, which is an integer even where values tie."""
    return [round(2 * rank) for rank in scipy.stats.rankdata(values)]


def _sum_tails(counts: Floats, observed: int, alternative: Alternative) -> float:
    """Return the p-value of index `observed` in `counts`, doubling the smaller tail for two."""
    less = counts[: observed + 1].sum() / counts.sum()
    greater = counts[observed:].sum() / counts.sum()
    p_values = {"less": less, "greater": greater, "two-sided": min(2 * less, 2 * greater, 1)}
    return float(p_values[alternative])


def _count_rank_sums(ranks: list[int], size: int) -> Floats:
    """Count the subsets of `size` of the `ranks` that have each sum, from 0 up."""
    largest_sum = sum(sorted(ranks)[-size:])
    # Row k counts the subsets of k of the ranks seen so far.
    counts = np.zeros((size + 1, largest_sum + 1))
    counts[0, 0] = 1
    for rank in ranks:
        counts[1:, rank:] += counts[:-1, :-rank]
    return np.asarray(counts[-1])


def compute_rank_sum_p(
    a: Floats, b: Floats, alternative: Alternative, *, should_double: bool = False
) -> float | None:
    """Return the exact p-value of the rank sum of `b`, conditional on the ties.

    Ties make the distribution asymmetric. The two-sided p-value is then the probability of a sum at
    least as far from the mean or, if `should_double`, twice the smaller tail, as in R 4.6 and
    later.
    """
    combined = np.concatenate([a, b])
    if not has_ties(combined) and len(a) * len(b) <= MIN_ASYMPTOTIC_SAMPLE_SIZE**2:
        return float(scipy.stats.mannwhitneyu(b, a, alternative=alternative, method="exact").pvalue)
    size = min(len(a), len(b))
    if (size * len(combined)) ** 2 > _MAX_RANK_SUM_STEPS:
        return None
    # The smaller group is cheaper to count. Reversing the order keeps the direction of the test.
    ranks = _double_ranks(combined if len(b) == size else -combined[::-1])
    counts = _count_rank_sums(ranks, size)
    observed = sum(ranks[-size:])
    if should_double or alternative != "two-sided":
        return _sum_tails(counts, observed, alternative)
    distances = np.abs(np.arange(len(counts)) - size * (len(combined) + 1))
    return float(counts[distances >= distances[observed]].sum() / counts.sum())


def compute_signed_rank_p(
    differences: Floats, alternative: Alternative, *, should_rank_zeros: bool = False
) -> float | None:
    """Return the exact p-value of the signed ranks, conditional on the ties.

    If `should_rank_zeros`, zeros are dropped after ranking (Pratt's method), as R does from version
    4.6.
    """
    ranked = differences if should_rank_zeros else differences[differences != 0]
    if len(ranked) > MIN_ASYMPTOTIC_SAMPLE_SIZE or not ranked.any():
        return None
    ranks = np.array(_double_ranks(np.abs(ranked)))
    counts = np.zeros(ranks.sum() + 1)
    counts[0] = 1
    for rank in ranks[ranked != 0]:
        counts[rank:] += counts[:-rank]
    return _sum_tails(counts, int(ranks[ranked > 0].sum()), alternative)


@cache
def _count_permutations_by_sum(n: int) -> Floats:
    """Count the permutations of `n` ranks with each sum of squared differences, from 0 up."""
    # A row for each set of ranks that has been placed in the first positions.
    counts = np.zeros((2**n, n**3 // 3 + 1))
    counts[0, 0] = 1
    for used_mask in range(2**n):
        for rank in (candidate for candidate in range(n) if not used_mask >> candidate & 1):
            counts[used_mask | 1 << rank] += np.roll(
                counts[used_mask], (rank - used_mask.bit_count()) ** 2
            )
    return np.asarray(counts[-1])


def _compute_upper_tail(sum_d2: int, n: int) -> float:
    if n <= _MAX_ENUMERATED_RANK_COUNT:
        counts = _count_permutations_by_sum(n)
        return float(counts[sum_d2:].sum() / counts.sum())
    if sum_d2 <= 0:
        return 1.0
    # Best and Roberts's Edgeworth series, algorithm AS 89.
    b = 1 / n
    x = (6 * (sum_d2 - 1) / (n * (n * n - 1)) - 1) * sqrt(n - 1)
    y = x * x
    inner_term = 0.0072 - 0.0831 * b + y * b * (0.0131 - 0.00046 * y)
    middle_term = (
        -0.0758 + b * (0.1033 + 0.3932 * b) - y * b * (0.0879 + 0.0151 * b - y * inner_term)
    )
    series = x * b * (0.2274 + b * (0.2531 + 0.1745 * b) + y * middle_term)
    return min(max(series * exp(-y / 2) + compute_lower_tail(-x), 0), 1)


def compute_spearman_p(x: Floats, y: Floats, alternative: Alternative) -> float | None:
    """Return the p-value that R's cor.test gives for `x` and `y` without ties."""
    n = len(x)
    if has_ties(x) or has_ties(y) or n > _MAX_SERIES_RANK_COUNT:
        return None
    sum_d2 = round(stats.spearman(x, y).sum_d2)
    # The sum is always even, and a small one means a large correlation.
    less = _compute_upper_tail(sum_d2, n)
    greater = 1 - _compute_upper_tail(sum_d2 + 2, n)
    p_values = {"less": less, "greater": greater, "two-sided": min(2 * less, 2 * greater, 1)}
    return p_values[alternative]
