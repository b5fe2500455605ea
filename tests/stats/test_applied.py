"""Thresholds, experiments, causal estimates and probability, against libraries and simulation."""

import numpy as np
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from pandas import DataFrame
from scipy import integrate
from scipy import stats as scipy_stats
from sklearn import metrics
from statsmodels.sandbox.regression.gmm import IV2SLS
from statsmodels.stats.contingency_tables import Table2x2

from drill import stats


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_thresholds_match_scikit_learn(rng):
    score = rng.random(200).round(1)
    y = rng.random(200) < score
    curve = stats.precision_recall(y, score)
    precision, recall, thresholds = metrics.precision_recall_curve(y, score)
    assert_allclose([curve.precision, curve.recall], [precision[-2::-1], recall[-2::-1]])
    assert_allclose(curve.thresholds, thresholds[::-1])
    assert_allclose(curve.average_precision, metrics.average_precision_score(y, score))
    costs = stats.threshold_costs(y, score, 1, 4, 0.1 * np.arange(1, 10))
    tn, fp, fn, tp = np.transpose(
        [metrics.confusion_matrix(y, score >= tenths / 10).ravel() for tenths in range(1, 10)]
    )
    assert_allclose([costs.tn, costs.fp, costs.fn, costs.tp], [tn, fp, fn, tp])
    assert costs.best == pytest.approx((np.argmin(fp + 4 * fn) + 1) / 10)
    assert costs.break_even == 0.2


def test_the_best_threshold_is_undefined_on_a_tie():
    assert stats.threshold_costs([0, 1], [0.1, 0.9], thresholds=[0.4, 0.6]).best is None


def test_the_delta_method_gives_the_cluster_robust_se(rng):
    views = rng.integers(1, 12, (2, 40))
    clicks = rng.binomial(views, rng.beta(2, 5, (2, 40)))
    fits = []
    for view_counts, click_counts in zip(views, clicks, strict=True):
        events = np.concatenate(
            [np.arange(n) < x for x, n in zip(click_counts, view_counts, strict=True)]
        )
        users = {"groups": np.repeat(np.arange(40), view_counts)}
        fits.append(
            sm.OLS(1.0 * events, np.ones(len(events))).fit(cov_type="cluster", cov_kwds=users)
        )
    actual = stats.ratio_metric(clicks[0], views[0])
    assert_allclose([actual.ratio, actual.se], [*fits[0].params, *fits[0].bse])
    test = stats.ratio_difference(clicks[0], views[0], clicks[1], views[1])
    assert_allclose(test.z, (fits[1].params - fits[0].params) / np.hypot(fits[0].bse, fits[1].bse))


def test_relative_lift_matches_the_risk_ratio():
    actual = stats.relative_lift(30, 200, 45, 210)
    expected = Table2x2([[45, 165], [30, 170]])
    assert_allclose(actual.lift + 1, expected.riskratio)
    assert_allclose(actual.se, expected.riskratio * expected.log_riskratio_se)
    assert_allclose(np.add(actual.log_ci, 1), expected.riskratio_confint())


def test_the_design_effect_is_the_rise_in_a_means_variance(rng):
    y = rng.normal(0, 1, (4000, 1)) + rng.normal(0, 2, (4000, 10))
    actual = stats.intraclass_correlation(y.ravel(), np.repeat(np.arange(4000), 10))
    assert actual.icc == pytest.approx(0.2, abs=0.015)
    assert actual.design_effect == pytest.approx(y.mean(axis=1).var() / (y.var() / 10), rel=0.01)
    assert stats.design_effect(10, 0.2, 2800).effective_n == pytest.approx(1000)


def test_the_sequential_test_is_a_mixture_and_valid_under_peeking(rng):
    single_look = stats.sequential_test(100, 1000, 130, 1000, tau=0.02)
    [diff] = single_look.diff
    [se] = single_look.se
    normal = scipy_stats.norm.pdf
    mixture, _ = integrate.quad(lambda d: normal(diff, d, se) * normal(d, 0, 0.02), -0.2, 0.2)
    assert_allclose(single_look.likelihood_ratio, mixture / normal(diff, 0, se))
    users = 500 * np.arange(1, 41)

    def simulate_stop_rate(lift):
        runs = rng.binomial(500, [[0.1], [0.1 + lift]], (1000, 2, 40)).cumsum(axis=2)
        return np.mean(
            [bool(stats.sequential_test(a, users, b, users, 0.02).stop) for a, b in runs]
        )

    assert simulate_stop_rate(0) < 0.05 < 0.95 < simulate_stop_rate(0.02)


def test_the_winners_curse_matches_a_simulation(rng):
    estimates = rng.normal(1, 2, 2_000_000)
    actual = stats.winners_curse(1, 2)
    wins = estimates[estimates > 3.92]
    losses = estimates[estimates < -3.92]
    simulated = [len(wins) / 2e6, wins.mean(), len(losses) / (len(wins) + len(losses))]
    assert_allclose(
        [actual.win_chance, actual.exaggeration, actual.wrong_sign], simulated, rtol=0.02
    )


@pytest.mark.slow
@pytest.mark.parametrize("counts", [(30, 200, 45, 210), (0, 3, 1, 4), (5000, 50000, 9, 60)])
def test_the_chance_to_beat_matches_integration(counts):
    x1, n1, x2, n2 = counts
    posterior1 = scipy_stats.beta(2 + x1, 5 + n1 - x1)
    posterior2 = scipy_stats.beta(2 + x2, 5 + n2 - x2)
    actual = stats.chance_to_beat(*counts, prior=[2, 5])
    grid = np.linspace(0, 1, 200_001)
    assert_allclose(
        actual.chance, np.trapezoid(posterior1.pdf(grid) * posterior2.sf(grid), grid), 1e-6
    )
    assert_allclose(
        actual.expected_loss, np.trapezoid(posterior1.sf(grid) * posterior2.cdf(grid), grid), 1e-6
    )
    posterior = stats.beta_binomial(x1, n1, [2, 5], 0.9)
    assert_allclose([posterior.sd, *posterior.ci], [posterior1.std(), *posterior1.interval(0.9)])


def test_adjusted_effects_match_regressions(rng):
    stratum = rng.integers(3, size=300)
    treated = 1 * (rng.random(300) < 0.2 + 0.3 * stratum)
    y = 3 * stratum + treated * (1 + stratum) + rng.normal(size=300)
    propensity = np.array([treated[stratum == label].mean() for label in stratum])
    actual = stats.stratified_effect(y, treated, stratum)
    fit = smf.ols("y ~ 0 + C(s) + C(s):t", DataFrame({"y": y, "s": stratum, "t": treated})).fit(
        cov_type="HC2"
    )
    contrast = fit.t_test([0, 0, 0, *np.bincount(stratum) / 300])
    assert_allclose([actual.effect, actual.se], [contrast.effect.item(), contrast.sd.item()])
    # Weighting by each stratum's own share of the treated is the same as stratifying.
    weighted = stats.weighted_effect(y, treated, propensity)
    assert_allclose([weighted.effect, weighted.unnormalised], actual.effect)
    att_result = stats.weighted_effect(y, treated, propensity, "att")
    expected = np.average(actual.stratum_effects, weights=np.bincount(stratum, treated))
    assert_allclose([att_result.effect, att_result.unnormalised], expected)
    true_propensity_result = stats.weighted_effect(y, treated, 0.2 + 0.3 * stratum)
    assert_allclose(
        true_propensity_result.effect,
        sm.WLS(y, sm.add_constant(treated), true_propensity_result.weights).fit().params[1],
    )


def test_a_difference_in_differences_is_an_interaction(rng):
    t, after = rng.integers(2, size=(2, 80))
    y = t + after + 2 * t * after + rng.normal(size=80)
    actual = stats.difference_in_differences(*(y[2 * t + after == cell] for cell in range(4)))
    fit = smf.ols("y ~ t * after", DataFrame({"y": y, "t": t, "after": after})).fit(cov_type="HC2")
    assert_allclose([actual.effect, actual.se], [fit.params["t:after"], fit.bse["t:after"]])
    assert stats.difference_in_differences(10, 12, 11, 16).counterfactual == 13


def test_walds_estimate_is_two_stage_least_squares(rng):
    offer = rng.integers(2, size=200)
    motivation = rng.normal(size=200)
    treatment = 1.0 * (offer + motivation > 0.5)
    y = 2 * treatment + motivation
    expected = IV2SLS(y, sm.add_constant(treatment), sm.add_constant(offer)).fit()
    assert_allclose(stats.instrumental_effect(y, treatment, offer).effect, expected.params[1])


def test_bayes_rule_by_counts_and_by_formula():
    test = stats.screening(0.01, 0.9, 0.95, n=10_000)
    assert_allclose([test.tp, test.fp, test.ppv, test.npv], [90, 495, 90 / 585, 9405 / 9415])
    assert_allclose(stats.bayes([0.01, 0.99], [0.9, 0.05]).posterior, [90 / 585, 495 / 585])


def test_a_random_variable_matches_scipy():
    table = [0, 1, 5], [0.5, 0.3, 0.2]
    actual = stats.random_variable(*table)
    expected = scipy_stats.rv_discrete(values=table)
    assert_allclose(
        [actual.mean, actual.var, actual.mean_square], [*expected.stats(), expected.moment(2)]
    )


@pytest.mark.parametrize(
    ("procedure", "arguments", "message_pattern"),
    [
        (stats.precision_recall, ([0, 0], [1, 2]), "no positive"),
        (stats.relative_lift, (0, 10, 3, 10), "denominator"),
        (stats.ratio_metric, ([1, 2], [0, 0]), "denominator"),
        (stats.sequential_test, ([5, 3], [9, 18], [1, 2], [9, 18], 0.1), "running totals"),
        (stats.weighted_effect, ([1, 2], [0, 1], [0.5, 1]), "strictly between"),
        (stats.weighted_effect, ([1, 2], [1, 1], [0.5, 0.5]), "both 0 and 1"),
        (stats.stratified_effect, ([1, 2, 3], [0, 1, 1], [*"aab"]), "lacks one of the arms"),
        (stats.intraclass_correlation, ([1, 2], [*"ab"]), "2 or more values"),
        (stats.winners_curse, (0, 1), "above 0"),
        (stats.bayes, ([0.5, 0.6], [1, 1]), "add up to 1"),
        (stats.beta_binomial, (1, 0), "1 or more"),
    ],
)
def test_unsuitable_data_are_refused(procedure, arguments, message_pattern):
    with pytest.raises((stats.InvalidInputError, stats.UndefinedError), match=message_pattern):
        procedure(*arguments)
