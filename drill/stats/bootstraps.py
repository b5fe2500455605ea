"""Percentile bootstraps: ideal where that can be computed, and by resampling elsewhere."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.distribution import Distribution
from drill.stats.inputs import (
    Floats,
    Interval,
    Seed,
    UndefinedError,
    validate_integer,
    validate_level,
    validate_pairs,
    validate_sample,
)
from drill.stats.metrics import assign_rank_cells, compute_auc_from_counts, validate_labelled_values
from drill.stats.resampling import RowIndices, resample_statistic
from drill.stats.statistic import RowStatistic, find_statistic
from drill.stats.tails import compute_interval

DEFAULT_RESAMPLE_COUNT = 10_000


@dataclass(frozen=True)
class Bootstrap:
    """A bootstrap result. `ci` is the percentile interval, and `normal_ci` is estimate ± z · se."""

    estimate: float
    se: float
    bias: float
    ci: Interval
    normal_ci: Interval
    conf: float
    distribution: Distribution


def _summarise_distribution(estimate: float, distribution: Distribution, conf: float) -> Bootstrap:
    tail = (1 - validate_level(conf, "conf")) / 2
    low, high = distribution.quantile([tail, 1 - tail]).tolist()
    se = distribution.sd
    bias = distribution.mean - estimate
    normal_ci = compute_interval(estimate, se, conf)
    return Bootstrap(estimate, se, bias, (low, high), normal_ci, conf, distribution)


def _draw_statistics(
    row_statistic: RowStatistic, n: int, resample_count: float, rng: Seed
) -> Floats:
    return resample_statistic(
        row_statistic,
        n,
        validate_integer(resample_count, "resamples", 2),
        np.random.default_rng(rng),
    )


def bootstrap(
    x: ArrayLike,
    statistic: str | Callable[..., Floats] = "mean",
    conf: float = 0.95,
    resamples: float = DEFAULT_RESAMPLE_COUNT,
    q: float | None = None,
    *,
    rng: Seed = None,
) -> Bootstrap:
    """Bootstrap "mean", "median", "quantile" (with q), "min", "max", "sd", "var" or "iqr".

    "trimmed_mean" cuts a tenth from each end. From Python, any function with `axis` will do.
    """
    values = validate_sample(x, "x")
    estimator = find_statistic(statistic, q)
    distribution = estimator.compute_ideal_distribution(values) or Distribution.from_draws(
        _draw_statistics(estimator.bind_sample(values), len(values), resamples, rng)
    )
    return _summarise_distribution(estimator.compute_estimate(values), distribution, conf)


def paired_bootstrap(
    a: ArrayLike,
    b: ArrayLike,
    statistic: str | Callable[..., Floats] = "mean",
    conf: float = 0.95,
    resamples: float = DEFAULT_RESAMPLE_COUNT,
    q: float | None = None,
    *,
    rng: Seed = None,
) -> Bootstrap:
    """Bootstrap statistic(b) − statistic(a), drawing the same rows for both."""
    first, second = validate_pairs(a, b, ("a", "b"))
    if statistic == "mean":
        return bootstrap(second - first, "mean", conf, resamples, q, rng=rng)
    estimator = find_statistic(statistic, q)
    first_statistic = estimator.bind_sample(first)
    second_statistic = estimator.bind_sample(second)
    draws = _draw_statistics(
        lambda rows: second_statistic(rows) - first_statistic(rows), len(first), resamples, rng
    )
    return _summarise_distribution(
        estimator.compute_estimate(second) - estimator.compute_estimate(first),
        Distribution.from_draws(draws),
        conf,
    )


def unpaired_bootstrap(
    a: ArrayLike,
    b: ArrayLike,
    statistic: str | Callable[..., Floats] = "mean",
    conf: float = 0.95,
    resamples: float = DEFAULT_RESAMPLE_COUNT,
    q: float | None = None,
    *,
    rng: Seed = None,
) -> Bootstrap:
    """Bootstrap statistic(b) − statistic(a), resampling each group by itself."""
    first = validate_sample(a, "a")
    second = validate_sample(b, "b")
    estimator = find_statistic(statistic, q)
    if (ideal_a := estimator.compute_ideal_distribution(first)) and (
        ideal_b := estimator.compute_ideal_distribution(second)
    ):
        distribution = ideal_b.minus(ideal_a)
    else:
        generator = np.random.default_rng(rng)
        draws_a, draws_b = (
            _draw_statistics(estimator.bind_sample(group), len(group), resamples, generator)
            for group in (first, second)
        )
        distribution = Distribution.from_draws(draws_b - draws_a)
    return _summarise_distribution(
        estimator.compute_estimate(second) - estimator.compute_estimate(first), distribution, conf
    )


def bootstrap_auc(
    y: ArrayLike,
    score: ArrayLike,
    conf: float = 0.95,
    resamples: float = DEFAULT_RESAMPLE_COUNT,
    baseline: ArrayLike | None = None,
    *,
    rng: Seed = None,
) -> Bootstrap:
    """Bootstrap the AUC or, given `baseline` scores, its paired gain over them.

    Whole examples are resampled, and a resample with only one class is left out.
    """
    labels, scores = validate_labelled_values(y, score, "score")
    score_auc = _bind_auc(labels, scores)
    baseline_auc = (
        None if baseline is None else _bind_auc(*validate_labelled_values(y, baseline, "baseline"))
    )

    def compute_auc_or_gain(rows: RowIndices) -> Floats:
        return score_auc(rows) - baseline_auc(rows) if baseline_auc else score_auc(rows)

    estimate = float(compute_auc_or_gain(np.arange(len(labels))[None])[0])
    draws = _draw_statistics(compute_auc_or_gain, len(labels), resamples, rng)
    draws = draws[~np.isnan(draws)]
    if len(draws) < 2:
        raise UndefinedError("the AUC is undefined without both classes")
    return _summarise_distribution(estimate, Distribution.from_draws(draws), conf)


def _bind_auc(labels: Floats, scores: Floats) -> RowStatistic:
    """Return a function that computes the AUC of each resample from its row indices."""
    cells, cell_count = assign_rank_cells(labels, scores)

    def compute_aucs(rows: RowIndices) -> Floats:
        resampled_cells = cells.take(rows) + cell_count * np.arange(len(rows))[:, None]
        counts = np.bincount(resampled_cells.ravel(), minlength=cell_count * len(rows))
        return compute_auc_from_counts(counts.reshape(len(rows), cell_count))

    return compute_aucs
