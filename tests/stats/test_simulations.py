"""Tests of the simulations of bias and variance, peeking, power and the SPRT."""

import numpy as np
import pytest
import scipy.stats

from drill import stats
from drill.stats.flexibility import compute_sine, decompose_error
from drill.stats.sequential import draw_binomial_counts


def test_batched_fits_equal_a_polyfit_loop():
    rng = np.random.default_rng(0)
    grid = np.linspace(0, 1, 40)
    x = rng.random((20, 30))
    y = compute_sine(x) + rng.normal(0, 0.3, x.shape)
    result = decompose_error(x, y, [5, 0, 2], grid, compute_sine(grid), 0.3)
    for index, degree in enumerate([5, 0, 2]):
        fits = [np.polyfit(*training, degree) for training in zip(x, y, strict=True)]
        predictions = np.array([np.polyval(fit, grid) for fit in fits])
        train = np.array([np.polyval(fit, row) for fit, row in zip(fits, x, strict=True)])
        assert result.predictions[index] == pytest.approx(predictions, abs=1e-8)
        assert result.test_error[index] == pytest.approx(
            np.mean((predictions - compute_sine(grid)) ** 2)
        )
        assert result.train_error[index] == pytest.approx(np.mean((train - y) ** 2))
    assert result.expected_error == pytest.approx(result.test_error + 0.09)


def test_a_correct_model_has_the_variance_that_theory_gives():
    x = np.linspace(0, 1, 20)
    result = stats.bias_variance(lambda x: 2 * x, [1, 4], noise=0.5, x=x, grid=x, rng=0)
    assert result.variance == pytest.approx([0.25 * 2 / 20, 0.25 * 5 / 20], rel=0.06)
    assert result.best_degree == 1


@pytest.mark.slow
@pytest.mark.parametrize("field", ["bias2", "variance", "test_error", "train_error"])
def test_monte_carlo_se_matches_reruns(field):
    x = np.linspace(0, 1, 25)
    runs = [stats.bias_variance(degrees=[1, 3], x=x, sets=100, rng=seed) for seed in range(200)]
    empirical_se = np.std([getattr(run, field) for run in runs], axis=0)
    reported_se = np.mean([run.monte_carlo_se(field) for run in runs], axis=0)
    # The SE of bias² is conservative, since a small bias is indistinguishable from noise.
    assert np.all(
        (reported_se > 0.85 * empirical_se)
        & (reported_se < (1.4 if field == "bias2" else 1.15) * empirical_se)
    )


def test_learning_curves_converge_to_noise_plus_bias():
    curve = stats.learning_curve(degree=3, sizes=[10, 40, 640], rng=0)
    assert np.all(np.diff(curve.expected_error) < 0)
    assert np.all(np.diff(curve.train_error) > 0)
    assert curve.train_error[-1] == pytest.approx(0.09 + curve.bias2[-1], rel=0.03)


def test_peeking_and_power_match_their_long_run_values():
    peeking_result = stats.peeking(0.08, 500, 40, 20_000, rng=0)
    assert (peeking_result.any_look, peeking_result.wins) == pytest.approx(
        (0.303, 0.1515), abs=0.011
    )
    assert (peeking_result.last_look, peeking_result.by_look[0]) == pytest.approx(
        (0.05, 0.05), abs=0.006
    )
    power = stats.power_simulation(0.08, 0.09, 5000, 20_000, rng=0).power
    assert power == pytest.approx(0.4338, abs=0.012)


@pytest.mark.parametrize(("n", "rate"), [(1, 0.5), (12, 0.02), (500, 0.08), (10**7, 0.97)])
def test_fast_binomial_draws_follow_the_binomial_distribution(n, rate):
    draws = np.sort(draw_binomial_counts(n, rate, (400, 500), np.random.default_rng(0)).ravel())
    values = np.unique(draws)
    empirical_cdf = np.searchsorted(draws, values, "right") / len(draws)
    assert empirical_cdf == pytest.approx(scipy.stats.binom.cdf(values, n, rate), abs=0.004)


def test_sprt_stops_at_the_first_crossing_and_keeps_its_error_rates():
    result = stats.sprt([1, 1, 1, 0, 0, 0, 0], 0.2, 0.6)
    assert (result.decision, result.n, result.llr) == ("H1", 3, pytest.approx(3 * np.log(3)))
    assert stats.sprt([1, 0], 0.2, 0.6).decision == "continue"
    rng = np.random.default_rng(0)
    for rate, wrong_decision, max_error_rate in [(0.2, "H1", 0.05), (0.3, "H0", 0.2)]:
        decisions = [stats.sprt(rng.random(900) < rate, 0.2, 0.3).decision for _ in range(1500)]
        assert max_error_rate / 2 < decisions.count(wrong_decision) / 1500 < max_error_rate * 1.1
