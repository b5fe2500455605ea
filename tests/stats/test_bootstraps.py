"""Tests of each fast path against enumeration or naive resampling, and of interval coverage."""

from itertools import product

import numpy as np
import pytest
import scipy.stats
from sklearn.metrics import roc_auc_score

from drill import stats

SAMPLE_GENERATORS = {
    "skewed": lambda rng, n: rng.lognormal(0, 1.5, n),
    "tied": lambda rng, n: rng.poisson(2, n).astype(float),
    "rounded": lambda rng, n: rng.lognormal(4, 1, n).round(1),
    "rare": lambda rng, n: np.r_[np.zeros(n - 2), np.pi, np.e],
    "outliers": lambda rng, n: np.r_[rng.normal(size=n - 2), 300, -80],
    "one huge outlier": lambda rng, n: np.r_[rng.normal(size=n - 1), 1e7],
    "far from zero": lambda rng, n: 1e9 + rng.normal(size=n),
}
REFERENCE_STATISTICS = {
    "mean": np.mean,
    "median": np.median,
    "max": np.max,
    "sd": lambda x, axis: x.std(axis, ddof=1),
    "iqr": scipy.stats.iqr,
    "trimmed_mean": lambda x, axis: scipy.stats.trim_mean(x, 0.1, axis),
}


def assert_quantiles_match(result, draws):
    """Assert that each quantile of `result` has the expected proportion of `draws` below it."""
    distribution = result.distribution
    for q in (0.011, 0.025, 0.039, 0.3, 0.961, 0.975, 0.989):
        value = distribution.quantile(q)
        value_tolerance = distribution.resolution + 1e-14 * abs(value) + 1e-9 * distribution.sd
        level_tolerance = 4.5 * np.sqrt(
            q * (1 - q) * (1 / len(draws) + 1 / (distribution.resamples or np.inf))
        )
        assert np.mean(draws < value - value_tolerance) <= q + level_tolerance
        assert np.mean(draws <= value + value_tolerance) >= q - level_tolerance


@pytest.mark.slow
@pytest.mark.parametrize("shape", SAMPLE_GENERATORS)
@pytest.mark.parametrize("n", [12, 31, 200])
@pytest.mark.parametrize("statistic", REFERENCE_STATISTICS)
def test_agrees_with_plain_resampling(shape, n, statistic):
    rng = np.random.default_rng(n)
    x = SAMPLE_GENERATORS[shape](rng, n)
    result = stats.bootstrap(x, statistic, rng=1)
    assert result.estimate == pytest.approx(REFERENCE_STATISTICS[statistic](x, axis=-1))
    assert_quantiles_match(
        result, REFERENCE_STATISTICS[statistic](rng.choice(x, (20_000, n)), axis=-1)
    )


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 6])
@pytest.mark.parametrize("q", [0, 0.25, 0.5, 0.9, 1])
def test_quantile_distribution_equals_enumeration(n, q):
    x = [3.0, 1.0, 8.5, 3.0, 0.2, 20.0][:n]
    enumerated_quantiles = np.quantile(list(product(x, repeat=n)), q, axis=1)
    result = stats.bootstrap(x, "quantile", q=q)
    levels = np.linspace(0.0013, 0.9987, 97)
    assert result.distribution.quantile(levels) == pytest.approx(
        np.quantile(enumerated_quantiles, levels, method="inverted_cdf")
    )
    assert result.se == pytest.approx(enumerated_quantiles.std())


@pytest.mark.parametrize("shape", ["skewed", "tied", "rounded", "outliers", "far from zero"])
@pytest.mark.parametrize("n", [30, 500, 100_000])
def test_mean_distribution_has_the_exact_moments(shape, n):
    x = SAMPLE_GENERATORS[shape](np.random.default_rng(0), n)
    result = stats.bootstrap(x)
    assert result.distribution.resamples is None
    assert result.se == pytest.approx(x.std() / n**0.5, rel=1e-4)
    assert abs(result.bias) < 1e-3 * result.se


def test_mean_is_resampled_where_a_grid_would_be_too_coarse():
    x = SAMPLE_GENERATORS["one huge outlier"](np.random.default_rng(0), 200)
    assert stats.bootstrap(x).distribution.resamples == 10_000


def test_accuracy_distribution_is_binomial():
    result = stats.bootstrap(np.arange(5000) < 4560)
    assert result.ci == pytest.approx(scipy.stats.binom.ppf([0.025, 0.975], 5000, 0.912) / 5000)


@pytest.mark.slow
@pytest.mark.parametrize("shape", ["skewed", "tied", "rare", "outliers"])
@pytest.mark.parametrize("statistic", ["mean", "median", "sd"])
def test_two_samples_agree_with_plain_resampling(shape, statistic):
    rng = np.random.default_rng(5)
    reference_statistic = REFERENCE_STATISTICS[statistic]
    a = SAMPLE_GENERATORS[shape](rng, 120)
    b = a + SAMPLE_GENERATORS[shape](rng, 120)
    rows = rng.integers(0, 120, (20_000, 120))
    other_rows = rng.integers(0, 90, (20_000, 90))
    a_statistics = reference_statistic(a[rows], axis=-1)
    assert_quantiles_match(
        stats.paired_bootstrap(a, b, statistic, rng=1),
        reference_statistic(b[rows], axis=-1) - a_statistics,
    )
    unpaired = stats.unpaired_bootstrap(a, b[:90], statistic, rng=1)
    assert_quantiles_match(unpaired, reference_statistic(b[other_rows], axis=-1) - a_statistics)


@pytest.mark.slow
def test_auc_agrees_with_plain_resampling():
    rng = np.random.default_rng(2)
    y = rng.integers(0, 2, 80)
    old, new = ((y * lift + rng.normal(size=80)).round(1) for lift in (0.5, 1.5))
    rows = rng.integers(0, 80, (700, 80))
    old_aucs, new_aucs = (np.array([roc_auc_score(y[r], s[r]) for r in rows]) for s in (old, new))
    assert_quantiles_match(stats.bootstrap_auc(y, new, rng=1), new_aucs)
    assert_quantiles_match(stats.bootstrap_auc(y, new, baseline=old, rng=1), new_aucs - old_aucs)


def test_any_function_with_an_axis_is_a_statistic():
    x = np.random.default_rng(0).normal(size=40)
    by_name = stats.bootstrap(x, "iqr", rng=3)
    assert stats.bootstrap(x, scipy.stats.iqr, rng=3).ci == pytest.approx(by_name.ci)


def _simulate_auc_interval(rng):
    y = np.arange(150) % 2
    return stats.bootstrap_auc(y, y + rng.normal(size=150), resamples=400, rng=rng).ci


def _simulate_paired_interval(rng):
    difficulty = rng.random(800)
    return stats.paired_bootstrap(
        difficulty < 0.7, difficulty + rng.uniform(-0.1, 0.1, 800) < 0.75
    ).ci


@pytest.mark.slow
@pytest.mark.parametrize(
    ("simulate_interval", "truth", "coverage"),
    [
        (lambda rng: stats.bootstrap(rng.lognormal(0, 1, 200), "median").ci, 1, 0.95),
        (lambda rng: stats.bootstrap(rng.normal(3, 1, 200)).ci, 3, 0.95),
        (lambda rng: stats.bootstrap(rng.lognormal(0, 1, 12), rng=rng).ci, np.exp(0.5), 0.81),
        (
            lambda rng: stats.unpaired_bootstrap(rng.normal(0, 1, 150), rng.normal(1, 2, 90)).ci,
            1,
            0.95,
        ),
        (_simulate_paired_interval, 0.05, 0.95),
        (_simulate_auc_interval, scipy.stats.norm.cdf(0.5**0.5), 0.95),
        (lambda rng: stats.mean_ci(rng.normal(3, 1, 5)).t_ci, 3, 0.95),
        (lambda rng: stats.welch_t(rng.normal(0, 1, 12), rng.normal(1, 3, 6)).ci, 1, 0.95),
        (lambda rng: stats.wilson_ci(rng.binomial(200, 0.1), 200).ci, 0.1, 0.95),
        (lambda rng: stats.ols(np.arange(8), np.arange(8) + rng.normal(size=8)).ci[1], 1, 0.95),
        (
            lambda rng: (
                stats.two_proportion_z(
                    rng.binomial(2000, 0.05), 2000, rng.binomial(200, 0.15), 200
                ).ci
            ),
            0.1,
            0.95,
        ),
    ],
)
def test_coverage(simulate_interval, truth, coverage):
    rng = np.random.default_rng(11)
    run_count = 1000
    covered_count = sum(
        low <= truth <= high for low, high in (simulate_interval(rng) for _ in range(run_count))
    )
    assert covered_count / run_count == pytest.approx(
        coverage, abs=3.5 * (coverage * (1 - coverage) / run_count) ** 0.5
    )
