"""Property tests: each procedure agrees with scipy.stats, statsmodels or scikit-learn."""

import numpy as np
import pytest
import scipy.stats
import statsmodels.api as sm
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx  # noqa: PT013
from sklearn import calibration, linear_model, metrics, model_selection
from statsmodels.stats import contingency_tables, multitest, outliers_influence, proportion

from drill import stats

rng_strategy = st.integers(0, 2**32).map(np.random.default_rng)
confidence_level_strategy = st.sampled_from([0.8, 0.9, 0.95, 0.99])
alternative_strategy = st.sampled_from(["two-sided", "greater", "less"])
successes_and_trials_strategy = st.integers(2, 5000).flatmap(
    lambda n: st.tuples(st.integers(1, n - 1), st.just(n))
)
STATSMODELS_ALTERNATIVES = {"two-sided": "two-sided", "greater": "larger", "less": "smaller"}


@pytest.mark.slow
@given(
    successes_and_trials_strategy,
    successes_and_trials_strategy,
    confidence_level_strategy,
    alternative_strategy,
)
def test_two_proportions(first, second, conf, alternative):
    actual = stats.two_proportion_z(*first, *second, conf, alternative)
    side = STATSMODELS_ALTERNATIVES[alternative]
    expected = proportion.proportions_ztest(*zip(second, first, strict=True), alternative=side)
    assert (actual.z, actual.p) == approx(tuple(expected))
    wald = proportion.confint_proportions_2indep(*second, *first, method="wald", alpha=1 - conf)
    assert actual.ci == approx(tuple(wald))


@pytest.mark.slow
@given(successes_and_trials_strategy, confidence_level_strategy, alternative_strategy)
def test_one_proportion(count, conf, alternative):
    wilson = proportion.proportion_confint(*count, 1 - conf, "wilson")
    assert stats.wilson_ci(*count, conf).ci == approx(wilson)
    actual = stats.one_proportion_z(*count, 0.3, alternative)
    expected = proportion.proportions_ztest(
        *count, 0.3, STATSMODELS_ALTERNATIVES[alternative], prop_var=0.3
    )
    assert (actual.z, actual.p) == approx(tuple(expected))


@pytest.mark.slow
@given(rng_strategy, st.integers(3, 60), confidence_level_strategy, alternative_strategy)
def test_t_tests(rng, n, conf, alternative):
    a = rng.normal(size=n)
    b = rng.lognormal(size=n)
    c = rng.normal(1, 3, n + 5)
    for actual, oracle in [
        (stats.paired_t(a, b, conf, alternative), lambda **k: scipy.stats.ttest_rel(b, a, **k)),
        (
            stats.one_sample_t(a, 0, conf, alternative),
            lambda **k: scipy.stats.ttest_1samp(a, 0, **k),
        ),
        (
            stats.welch_t(a, c, conf, alternative),
            lambda **k: scipy.stats.ttest_ind(c, a, equal_var=False, **k),
        ),
    ]:
        expected = oracle(alternative=alternative)
        assert (actual.t, actual.df, actual.p) == approx(
            (expected.statistic, expected.df, expected.pvalue)
        )
        assert actual.ci == approx(tuple(oracle().confidence_interval(conf)))
    actual = stats.pearson(a, b, alternative)
    expected = scipy.stats.pearsonr(a, b, alternative=alternative)
    assert (actual.r, actual.p) == approx(tuple(expected))
    assert stats.one_sample_z(a, 1, 2).z == approx((a.mean() - 1) / 2 * n**0.5)


@pytest.mark.slow
@given(rng_strategy, st.integers(1, 40), st.sampled_from(["bonferroni", "holm", "bh"]))
def test_multiple_testing(rng, m, method):
    p = rng.random(m) ** 4
    actual = stats.multiple_testing(p, 0.05, method)
    reject, adjusted, *_ = multitest.multipletests(p, 0.05, method.replace("bh", "fdr_bh"))
    assert actual.adjusted == approx(adjusted)
    assert actual.reject.tolist() == reject.tolist()


@pytest.mark.slow
@given(st.integers(0, 300), st.integers(0, 300))
def test_mcnemar(only_a, only_b):
    assume(only_a + only_b)
    actual = stats.mcnemar(only_a, only_b)
    table = [[9, only_a], [only_b, 9]]
    assert actual.p_exact == approx(contingency_tables.mcnemar(table).pvalue)
    assert actual.p_corrected == approx(contingency_tables.mcnemar(table, exact=False).pvalue)


@pytest.mark.slow
@given(rng_strategy, st.integers(2, 5))
def test_regressions(rng, column_count):
    X = rng.normal(3, 2, (25, column_count)) + rng.normal(size=(25, 1))
    y = X @ rng.normal(size=column_count) + rng.normal(size=25)
    design = sm.add_constant(X)
    actual = stats.ols(X, y)
    expected = sm.OLS(y, design).fit()
    assert np.r_[actual.coef, actual.se, actual.p] == approx(
        np.r_[expected.params, expected.bse, expected.pvalues]
    )
    assert actual.ci == approx(expected.conf_int())
    assert (actual.r2, actual.adj_r2) == approx((expected.rsquared, expected.rsquared_adj))
    assert actual.residuals == approx(expected.resid, abs=1e-9)
    factors = [
        outliers_influence.variance_inflation_factor(design, j + 1) for j in range(column_count)
    ]
    assert stats.variance_inflation(X).vif == approx(factors)
    alpha = rng.uniform(0.01, 3)
    assert stats.ridge(X, y, alpha).coef == approx(linear_model.Ridge(alpha).fit(X, y).coef_)
    lasso = linear_model.Lasso(alpha, tol=1e-13, max_iter=100_000).fit(X, y)
    assert stats.lasso(X, y, alpha).coef == approx(lasso.coef_, abs=1e-7)


@pytest.mark.slow
@given(rng_strategy, st.integers(0, 5))
def test_polynomial_fit(rng, degree):
    x = rng.uniform(-1, 3, 30)
    y = rng.normal(size=30)
    actual = stats.polyfit(x, y, degree)
    expected = sm.OLS(y, np.vander(x, degree + 1, increasing=True)).fit()
    assert np.r_[actual.coef, actual.se] == approx(np.r_[expected.params, expected.bse], rel=1e-6)


@pytest.mark.slow
@given(rng_strategy, st.sampled_from([2, 3, 5, "loo"]), st.integers(1, 3), st.sampled_from([0, 2]))
def test_cross_validation(rng, folds, degree, alpha):
    x = rng.uniform(0, 3, 23)
    y = rng.normal(size=23)
    splitter = model_selection.LeaveOneOut() if folds == "loo" else model_selection.KFold(folds)
    model = linear_model.Ridge(alpha) if alpha else linear_model.LinearRegression()
    powers = x[:, None] ** np.arange(1, degree + 1)
    residuals = y - model_selection.cross_val_predict(model, powers, y, cv=splitter)
    actual = stats.cross_validate(x, y, folds, degree, alpha)
    assert (actual.mse, actual.mbe) == approx((np.mean(residuals**2), residuals.mean()))
    if folds != "loo":
        assert actual.fold_r2 == approx(
            model_selection.cross_val_score(model, powers, y, cv=splitter)
        )


@pytest.mark.slow
@given(rng_strategy, st.integers(4, 200))
def test_classifier_scores(rng, n):
    y = np.r_[0, 1, rng.integers(0, 2, n)]
    p = rng.uniform(0.01, 0.99, n + 2)
    tied = p.round(1)
    actual = stats.auc(y, tied)
    assert actual.auc == approx(metrics.roc_auc_score(y, tied))
    assert np.trapezoid(actual.tpr, actual.fpr) == approx(actual.auc)
    assert stats.probability_scores(y, p).log_loss == approx(metrics.log_loss(y, p))
    assert stats.classification(y, p > 0.5).f1 == approx(metrics.f1_score(y, p > 0.5))
    curve = stats.reliability_curve(y, p, 5)
    assert np.array([curve.observed, curve.predicted]) == approx(
        np.array(calibration.calibration_curve(y, p, n_bins=5, strategy="uniform"))
    )


def test_fold_labels_and_row_lists_agree():
    x = np.arange(6)
    y = [1, 3, 2, 5, 4, 7]
    by_rows = stats.cross_validate(x, y, [[0, 3], [1, 4], [2, 5]])
    assert stats.cross_validate(x, y, list("ABCABC")).rmse == by_rows.rmse


@pytest.mark.parametrize(
    ("call", "message_pattern"),
    [
        (lambda: stats.cross_validate([1, 2, 3], [1, 2, 3], [[0, 1], [1, 2]]), "exactly once"),
        (lambda: stats.bootstrap([1, np.nan]), "undefined or infinite"),
        (lambda: stats.bootstrap([1, 2], "medain"), "Did you mean `median`"),
        (lambda: stats.bootstrap([1, 2], conf=95), "between 0 and 1"),
        (
            lambda: stats.ols([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9], [0.7, 2.1]], [1, 2, 4, 3]),
            "singular",
        ),
        (lambda: stats.polyfit([1, 1, 2, 2], [1, 2, 3, 4], 2), "singular"),
        (lambda: stats.bootstrap_auc([1, 1], [0.2, 0.3]), "both classes"),
    ],
)
def test_errors_name_the_cause(call, message_pattern):
    with pytest.raises(ValueError, match=message_pattern):
        call()


def test_rounding_noise_is_not_reported_as_a_statistic():
    assert stats.paired_t([0.2, 0.3, 0.7], [0.3, 0.4, 0.8]).t is None
    assert stats.ols([1, 2, 3, 4], [0.1, 0.2, 0.3, 0.4]).t is None
