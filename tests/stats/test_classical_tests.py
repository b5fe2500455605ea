"""Tests of counts, groups, ranks and permutations, against scipy, statsmodels and R."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats as scipy_stats
from statsmodels.stats.contingency_tables import Table2x2

from drill import stats
from tests.r import format_r_vector, run_r
from tests.support import needs_r

ALTERNATIVES = ["two-sided", "less", "greater"]


@pytest.fixture(params=range(3))
def rng(request):
    return np.random.default_rng(request.param)


@pytest.mark.parametrize("pooled", [False, True])
def test_t_tests_from_summaries(rng, pooled):
    a = rng.normal(5, 2, 9)
    b = rng.normal(6, 4, 14)
    summaries = [
        summary_value for x in (a, b) for summary_value in (x.mean(), x.std(ddof=1), len(x))
    ]
    expected = scipy_stats.ttest_ind(b, a, equal_var=pooled)
    from_data = stats.pooled_t(a, b) if pooled else stats.welch_t(a, b)
    for actual in (from_data, stats.two_sample_t_from_summary(*summaries, pooled)):
        assert_allclose(
            [actual.t, actual.p, *actual.ci], [*expected, *expected.confidence_interval()]
        )
    one_sample = stats.t_from_summary(*summaries[:3], mu=4, alternative="greater")
    assert_allclose(
        [one_sample.t, one_sample.p], [*scipy_stats.ttest_1samp(a, 4, alternative="greater")]
    )


def test_tables_of_counts(rng):
    table = rng.integers(3, 40, (3, 4))
    actual = stats.chi_square(table)
    expected = scipy_stats.chi2_contingency(table)
    assert_allclose([actual.chi2, actual.p, actual.df], expected[:3])
    assert_allclose(actual.cramers_v, scipy_stats.contingency.association(table))
    two_by_two = stats.chi_square(table[:2, :2])
    corrected = scipy_stats.chi2_contingency(table[:2, :2])
    assert_allclose([two_by_two.chi2_corrected, two_by_two.p_corrected], corrected[:2])
    fit = stats.chi_square(table[0], estimated=1)
    assert_allclose([fit.chi2, fit.p], [*scipy_stats.chisquare(table[0], ddof=1)])
    (a, b), (c, d) = table[:2, :2]
    odds = stats.compare_odds(c, c + d, a, a + b)
    expected = Table2x2(table[:2, :2])
    assert_allclose([odds.odds_ratio, odds.risk_ratio], [expected.oddsratio, expected.riskratio])
    assert_allclose(odds.ci, expected.oddsratio_confint())


def test_several_groups(rng):
    samples = [rng.normal(mean, 1 + mean, n) for mean, n in ((0, 6), (1, 9), (2, 7), (1, 5))]
    order = rng.permutation(27)
    y = np.concatenate(samples)[order]
    g = np.repeat([10, 20, 30, 40], [6, 9, 7, 5])[order]
    table = stats.anova(y, g)
    assert_allclose([table.f, table.p], [*scipy_stats.f_oneway(*samples)])
    assert_allclose(table.ss_total, y.var() * 27)
    for centre in ("median", "mean"):
        test = stats.levene(y, g, centre)
        assert_allclose([test.f, test.p], [*scipy_stats.levene(*samples, center=centre)])
    ranks = stats.kruskal_wallis(y, g)
    assert_allclose(ranks.h_uncorrected, ranks.h)
    actual = stats.tukey_hsd(y, g)
    expected = scipy_stats.tukey_hsd(*samples)
    assert actual.pairs.tolist() == ["20-10", "30-10", "40-10", "30-20", "40-20", "40-30"]
    assert_allclose(actual.p, expected.pvalue[np.triu_indices(4, 1)])


@pytest.mark.slow
@needs_r
def test_rank_tests_choose_their_method_as_r_did_before_4_6():
    rng = np.random.default_rng(0)
    calls = []
    actual = []
    for n, decimals in [(6, 6), (30, 6), (49, 6), (50, 6), (12, 0), (70, 0)]:
        a, b = rng.normal([[10], [11]], 3, (2, n)).round(decimals)
        for side in ALTERNATIVES:
            arguments = f'{format_r_vector(b)}, {format_r_vector(a)}, "{side.replace("-", ".")}"'
            if decimals == 0:
                # From 4.6, R's default is exact even with ties.
                arguments += ", exact=FALSE"
            calls += [f"wilcox.test({arguments})", f"wilcox.test({arguments}, paired=TRUE)"]
            unpaired = stats.mann_whitney(a, b, side)
            paired = stats.wilcoxon(a, b, side)
            actual += [(unpaired.u, unpaired.p), (paired.v, paired.p)]
    assert_allclose(actual, run_r([f"with({call}, c(statistic, p.value))" for call in calls]))


def test_the_z_of_a_rank_test_gives_its_uncorrected_p_value(rng):
    a, b = rng.integers(8, size=(2, 15))
    for test in (stats.mann_whitney, stats.wilcoxon):
        result = test(a, b, "less", "normal")
        assert result.p == pytest.approx(scipy_stats.norm.cdf(result.z))


def test_differences_that_are_equal_in_decimal_tie():
    tenths = stats.wilcoxon([0.2, 0.4, 0.1, 0.5], [0.3, 0.3, 0.4, 0.9])
    assert tenths == stats.wilcoxon([2, 4, 1, 5], [3, 3, 4, 9])


@pytest.mark.parametrize("statistic", [np.mean, np.median])
@pytest.mark.parametrize("paired", [False, True])
def test_an_exact_permutation_test(rng, statistic, paired):
    a = rng.normal(0, 1, 7).round(1)
    b = rng.normal(1, 1, 7 if paired else 5).round(1)
    actual = stats.permutation_test(a, b, statistic.__name__, paired=paired)

    def compute_difference(a, b, axis):
        return np.round(
            statistic(b - a, axis) if paired else statistic(b, axis) - statistic(a, axis), 9
        )

    permutation_type = "samples" if paired else "independent"
    expected = scipy_stats.permutation_test(
        (a, b), compute_difference, permutation_type=permutation_type
    )
    null = expected.null_distribution
    observed = expected.statistic
    assert actual.exact
    assert_allclose(np.sort(actual.null), np.sort(null), atol=1e-8)
    assert_allclose(
        [actual.p, actual.p_less, actual.p_greater],
        [np.mean(abs(null) >= abs(observed)), np.mean(null <= observed), np.mean(null >= observed)],
    )


@pytest.mark.parametrize("paired", [False, True])
def test_a_simulated_permutation_test_is_near_the_t_test_on_normal_data(rng, paired):
    a, b = rng.normal([[0], [0.3]], 1, (2, 60))
    actual = stats.permutation_test(a, b, paired=paired, rng=0)
    expected = scipy_stats.ttest_rel(a, b) if paired else scipy_stats.ttest_ind(a, b)
    assert not actual.exact
    assert actual.p == pytest.approx(expected.pvalue, abs=0.02)


def test_a_value_on_a_fence_is_not_an_outlier():
    box = stats.five_numbers([-5, 0.1, 0.1, 0.2, 0.3, 0.3, 0.6], "halves")
    assert (box.iqr, box.upper_fence) == pytest.approx((0.2, 0.6))
    assert box.outliers.tolist() == [-5]


@pytest.mark.parametrize(
    ("procedure", "arguments", "message_pattern"),
    [
        (stats.anova, ([1, 2, 3], [*"aaa"]), "2 or more groups"),
        (stats.anova, ([1, 2, 3], ["a", None, "b"]), "label is undefined"),
        (stats.anova, ([1, 2, 3], [*"ab"]), "3 values but 2 group labels"),
        (stats.anova, ([1, 2, 3], ["a", 1, "b"]), "all numbers or all texts"),
        (stats.tukey_hsd, ([1, 1, 2, 2], [*"aabb"]), "no group has any spread"),
        (stats.levene, ([1, 2, 3, 5], [*"aabb"]), "3 or more values"),
        (stats.chi_square, ([[0, 0], [3, 4]],), "whole row or column"),
        (stats.chi_square, ([0.2, 0.8],), "whole numbers"),
        (stats.chi_square, ([[1, 2]],), "2 or more rows"),
        (stats.chi_square, ([[1, 2], [3, 4]], [1, 1]), "flat list"),
        (stats.chi_square, ([1, 2], None, 1), "no degree of freedom"),
        (stats.fisher_exact, ([[1, 2, 3], [4, 5, 6]],), "2×2"),
        (stats.binomial_test, (1, 2, 0.5, 0.95, "up"), "alternative must be"),
        (stats.shapiro_wilk, ([1, 2],), "3 or more"),
        (stats.mann_whitney, ([1], [2], "less", "best"), "method must be"),
        (stats.five_numbers, ([1, 2], "tukey"), "method must be"),
    ],
)
def test_unsuitable_data_are_refused(procedure, arguments, message_pattern):
    with pytest.raises((stats.InvalidInputError, stats.UndefinedError), match=message_pattern):
        procedure(*arguments)


def test_with_no_spread_a_test_is_undefined():
    constant_values = [0.1] * 6
    groups = [*"aaabbb"]
    results = [
        *(
            stats.anova(constant_values, groups),
            stats.kruskal_wallis(constant_values, groups),
            stats.shapiro_wilk(constant_values),
        ),
        *(
            stats.mann_whitney(constant_values, constant_values),
            stats.wilcoxon(constant_values, constant_values),
            stats.pooled_t(constant_values, constant_values),
        ),
        stats.levene([0.1, 0.1, 0.3, 0.3, 0.2, 0.2, 0.8, 0.8], [*"aaaabbbb"]),
    ]
    assert [result.p for result in results] == [None] * 7
