"""The statistics that can be bootstrapped by name."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from drill.core.errors import suggest_spelling
from drill.stats.distribution import Distribution
from drill.stats.ideal_bootstrap import compute_mean_distribution, compute_quantile_distribution
from drill.stats.inputs import Floats, InvalidInputError, validate_probabilities
from drill.stats.resampling import RowIndices

type RowStatistic = Callable[[RowIndices], Floats]


@dataclass(frozen=True)
class Statistic:
    """A statistic that can be bootstrapped.

    `bind_sample(x)` returns a function from row indices, one resample per row, to the statistic of
    each resample.
    """

    compute_estimate: Callable[[Floats], float]
    bind_sample: Callable[[Floats], RowStatistic]
    compute_ideal_distribution: Callable[[Floats], Distribution | None] = lambda x: None


def _compute_row_means(resamples: Floats) -> Floats:
    return np.asarray(np.einsum("ij->i", resamples) / resamples.shape[-1])


def _bind_mean(x: Floats) -> RowStatistic:
    return lambda rows: _compute_row_means(x.take(rows))


def _bind_variance(x: Floats, power: float = 1) -> RowStatistic:
    if (n := len(x)) < 2:
        raise InvalidInputError(f"a variance or an SD needs 2 or more values, not {n}")
    # Centring on the median keeps the one-pass variance formula accurate.
    centred = x - np.sort(x)[n // 2]

    def compute_variances(rows: RowIndices) -> Floats:
        resamples = centred.take(rows)
        sums = np.einsum("ij->i", resamples)
        resamples *= resamples
        squares = np.einsum("ij->i", resamples) - sums * sums / n
        return np.asarray((np.maximum(squares, 0) / (n - 1)) ** power)

    return compute_variances


def _bind_order_statistics(x: Floats, positions: slice | list[int]) -> RowStatistic:
    """Return a function that gives each resample's order statistics at `positions`.

    It sorts ranks, which is twice as fast as sorting values.
    """
    order = np.argsort(x)
    sorted_values = x[order]
    ranks = np.argsort(order).astype(np.int32)

    def select_order_statistics(rows: RowIndices) -> Floats:
        resampled_ranks = ranks.take(rows)
        resampled_ranks.sort()
        return sorted_values.take(resampled_ranks[:, positions])

    return select_order_statistics


def _bind_quantiles(x: Floats, levels: list[float], signs: list[int]) -> RowStatistic:
    fractions, lower_indices = np.modf(np.array(levels) * (len(x) - 1))
    positions = np.minimum([*lower_indices, *(lower_indices + 1)], len(x) - 1).astype(int).tolist()
    weights = np.concatenate([(1 - fractions) * signs, fractions * signs])
    select_neighbours = _bind_order_statistics(x, positions)
    return lambda rows: select_neighbours(rows) @ weights


def _bind_trimmed_mean(x: Floats) -> RowStatistic:
    select_middle = _bind_order_statistics(x, slice(len(x) // 10, len(x) - len(x) // 10))
    return lambda rows: _compute_row_means(select_middle(rows))


def _create_resampled_statistic(bind_sample: Callable[[Floats], RowStatistic]) -> Statistic:
    return Statistic(lambda x: float(bind_sample(x)(np.arange(len(x))[None])[0]), bind_sample)


def _create_quantile_statistic(q: float) -> Statistic:
    bind_sample = partial(_bind_quantiles, levels=[q], signs=[1])

    def compute_quantile(x: Floats) -> float:
        # This is np.quantile without its overhead, which a jackknife would pay for every value.
        return float(np.interp(q * (len(x) - 1), np.arange(len(x)), np.sort(x)))

    return Statistic(compute_quantile, bind_sample, partial(compute_quantile_distribution, q=q))


_STATISTICS_BY_NAME = {
    "mean": Statistic(lambda x: float(x.mean()), _bind_mean, compute_mean_distribution),
    "median": _create_quantile_statistic(0.5),
    "min": _create_quantile_statistic(0),
    "max": _create_quantile_statistic(1),
    "var": _create_resampled_statistic(_bind_variance),
    "sd": _create_resampled_statistic(partial(_bind_variance, power=0.5)),
    "iqr": _create_resampled_statistic(
        partial(_bind_quantiles, levels=[0.75, 0.25], signs=[1, -1])
    ),
    "trimmed_mean": _create_resampled_statistic(_bind_trimmed_mean),
}


def find_statistic(statistic: str | Callable[..., Floats], q: float | None) -> Statistic:
    """Return the `Statistic` for a name or a function. `q` is the level of "quantile"."""
    if (statistic == "quantile") != (q is not None):
        raise InvalidInputError('give both "quantile" and q or neither, as in "quantile", q=0.9')
    if q is not None:
        validate_probabilities(q, "q")
        return _create_quantile_statistic(q)
    if callable(statistic):
        return _create_resampled_statistic(lambda x: lambda rows: statistic(x.take(rows), axis=-1))
    if statistic not in _STATISTICS_BY_NAME:
        names = [*_STATISTICS_BY_NAME, "quantile"]
        hint = suggest_spelling(str(statistic), names, f"Choose from {', '.join(names)}.")
        raise InvalidInputError(f"there is no statistic called {statistic!r}.{hint}")
    return _STATISTICS_BY_NAME[statistic]
