"""Permutation tests: exact if all arrangements can be enumerated quickly, otherwise simulated."""

from dataclasses import dataclass
from itertools import chain, combinations
from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drill.stats.inputs import (
    CENTRE_FUNCTIONS,
    Floats,
    InvalidInputError,
    Seed,
    validate_integer,
    validate_pairs,
    validate_sample,
)
from drill.stats.tails import Alternative, validate_alternative

# The limit on arrangements × values. It covers two groups of 9, or 15 pairs.
MAX_EXACT_CELL_COUNT = 1_000_000


@dataclass(frozen=True)
class PermutationTest:
    """A permutation test's result.

    `null` holds the difference under each of the `arrangements` that were evaluated. `extreme`
    counts those at least as extreme as the observed one.
    """

    diff: float
    p: float
    p_less: float
    p_greater: float
    extreme: int
    arrangements: int
    exact: bool
    null: Floats


def count_exact_cells(m: int, n: int, *, paired: bool) -> int | None:
    """Count the cells needed to enumerate all arrangements, or return None if over the limit."""
    if m + n > 1000:
        return None
    cell_count: int = 2**n * n if paired else comb(m + n, n) * (m + n)
    return cell_count if cell_count <= MAX_EXACT_CELL_COUNT else None


def _enumerate_splits(m: int, n: int) -> NDArray[np.bool_]:
    """Return a mask with one row per way to choose the second group's `n` of `m` + `n` values."""
    indices = np.fromiter(chain.from_iterable(combinations(range(m + n), n)), np.intp)
    splits = np.zeros((len(indices) // n, m + n), bool)
    np.put_along_axis(splits, indices.reshape(-1, n), True, axis=1)
    return splits


def _permute_groups(
    first: Floats, second: Floats, shuffle_count: int | None, rng: Seed
) -> list[Floats]:
    """Return both groups under each arrangement, with one arrangement per row."""
    pooled_values = np.concatenate([first, second])
    m = len(first)
    if shuffle_count:
        rows = np.random.default_rng(rng).permuted(
            np.tile(pooled_values, (shuffle_count, 1)), axis=1
        )
        return [rows[:, :m], rows[:, m:]]
    splits = _enumerate_splits(m, len(second))
    rows = np.broadcast_to(pooled_values, splits.shape)
    return [rows[mask].reshape(len(splits), -1) for mask in (~splits, splits)]


def _flip_signs(differences: Floats, shuffle_count: int | None, rng: Seed) -> Floats:
    """Return `differences` under each assignment of signs, with one assignment per row."""
    n = len(differences)
    if shuffle_count:
        flips = np.random.default_rng(rng).integers(2, size=(shuffle_count, n))
    else:
        flips = np.arange(2**n)[:, None] >> np.arange(n) & 1
    return np.where(flips, -differences, differences)


def permutation_test(
    a: ArrayLike,
    b: ArrayLike,
    statistic: str = "mean",
    alternative: Alternative = "two-sided",
    paired: bool = False,
    shuffles: float = 10_000,
    *,
    rng: Seed = None,
) -> PermutationTest:
    """A permutation test of the "mean" or "median" of b minus that of a.

    It shuffles the group labels or, if `paired`, the signs of the differences. A two-sided p is the
    proportion of differences that are at least as large in absolute value. Small samples get every
    arrangement. Larger ones get random `shuffles`, with the observed one counted as one more.
    """
    if statistic not in ("mean", "median"):
        raise InvalidInputError(f'statistic must be "mean" or "median", not {statistic!r}')
    compute_centre = CENTRE_FUNCTIONS[statistic]
    first, second = (
        validate_pairs(a, b, ("a", "b"))
        if paired
        else (validate_sample(a, "a"), validate_sample(b, "b"))
    )
    is_exact = count_exact_cells(len(first), len(second), paired=paired) is not None
    shuffle_count = None if is_exact else validate_integer(shuffles, "shuffles", 1)
    if paired:
        diff = compute_centre(second - first)
        null = compute_centre(_flip_signs(second - first, shuffle_count, rng), axis=1)
    else:
        permuted_first, permuted_second = _permute_groups(first, second, shuffle_count, rng)
        diff = compute_centre(second) - compute_centre(first)
        null = compute_centre(permuted_second, axis=1) - compute_centre(permuted_first, axis=1)
    # Equal differences, summed in another order, can differ by rounding error.
    tolerance = 1e-13 * max(np.abs(first).max(), np.abs(second).max())
    counts = {
        "two-sided": int(np.sum(np.abs(null) >= abs(diff) - tolerance)),
        "less": int(np.sum(null <= diff + tolerance)),
        "greater": int(np.sum(null >= diff - tolerance)),
    }
    observed_count = 0 if is_exact else 1
    p = {
        side: (count + observed_count) / (len(null) + observed_count)
        for side, count in counts.items()
    }
    side = validate_alternative(alternative)
    return PermutationTest(
        float(diff), p[side], p["less"], p["greater"], counts[side], len(null), is_exact, null
    )
