"""The methods that drill computes only to accept them, against the software that uses them."""

import numpy as np
import pandas
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from drill.formula.scope import Scope
from drill.formula.values import unwrap_value
from tests.fairness import procedures
from tests.r import format_r_vector, run_r
from tests.support import build_test_variant, get_verdict, needs_r

A = np.array([3.0, 5, 5, 8, 9, 12, 4])
B = np.array([5.0, 7, 9, 8, 14, 11, 10])


def evaluate_by_method(formula, method, **names):
    value = Scope({"a": A, "b": B, **names}).evaluate(formula)
    [result] = [
        alternative.value for alternative in value.alternatives if alternative.method.name == method
    ]
    return unwrap_value(result)


@pytest.mark.slow
@needs_r
def test_spearmans_exact_p_value_is_the_one_that_r_gives():
    rng = np.random.default_rng(0)
    actual = []
    calls = []
    for n in (4, 9, 10, 40):
        x = rng.normal(size=n)
        for y in (x + rng.normal(size=n), rng.normal(size=n) - x, x):
            for side in ("two-sided", "less", "greater"):
                actual.append(
                    [evaluate_by_method(f'spearman(x, y, "{side}").p', "exact", x=x, y=y)]
                )
                arguments = f'{format_r_vector(x)}, {format_r_vector(y)}, "{side[0]}", "spearman"'
                calls.append(f"cor.test({arguments})$p.value")
    assert_allclose(actual, run_r(calls), atol=1e-9)


@pytest.mark.slow
@needs_r
def test_profile_intervals_are_those_of_confint():
    rng = np.random.default_rng(0)
    x = rng.uniform(0, 10, 30)
    y = 1.0 * (x + rng.logistic(0, 2, 30) > 5)
    actual = evaluate_by_method('logistic_model("y ~ x", frame(x=x, y=y)).ci', "profile", x=x, y=y)
    [expected] = run_r(
        ["t(confint(glm(y ~ x, binomial)))"],
        f"x <- {format_r_vector(x)}; y <- {format_r_vector(y)}",
    )
    assert_allclose(actual.ravel(), expected, rtol=2e-3)


@pytest.mark.parametrize(
    ("formula", "method", "expected"),
    [
        ("pooled_t(a, b[:4]).p", "welch", stats.ttest_ind(A, B[:4], equal_var=False).pvalue),
        (
            'mann_whitney(a, b, "greater").p',
            "exact",
            stats.mannwhitneyu(B, A, True, "greater", method=stats.PermutationMethod()).pvalue,
        ),
        ("wilcoxon(a, b).p", "exact", stats.wilcoxon(B, A).pvalue),
        (
            "-abs(wilcoxon(a, b).z)",
            "corrected",
            stats.wilcoxon(B, A, correction=True, method="asymptotic").zstatistic,
        ),
        ("mann_whitney(a, b).z", "no-ties", stats.ranksums(B, A).statistic),
        ("levene(concat(a, b), repeat([0, 1], 7)).f", "mean", stats.levene(A, B, center="mean")[0]),
        ("skewness(a)", "adjusted", pandas.Series(A).skew()),
        ("five_numbers(a).q3", "hinges", 8.5),
    ],
)
def test_values(formula, method, expected):
    assert evaluate_by_method(formula, method) == pytest.approx(expected)


BEFORE = "[3, 1, 4, 2, 5, 3, 2, 4, 1, 3, 2, 5]"
AFTER = "[3, 3, 5, 2, 4, 5, 5, 4, 4, 2, 4, 5]"


# The values are those that R 4.6.1 prints.
@pytest.mark.parametrize(
    ("formula", "method", "response"),
    [
        ("wilcoxon(a, b).v", "positive", "56"),
        ("wilcoxon(a, b).v", "negative", "12"),
        ("wilcoxon(a, b).p", "exact", "0.09375"),
        ("wilcoxon(b - 3).p", "exact", "0.05078"),
        ("mann_whitney(a[:5], b).p", "exact", "0.3397"),
    ],
)
def test_wilcox_test_of_r_4_6_is_right(formula, method, response):
    question = f"let: {{a: '{BEFORE}', b: '{AFTER}'}}\nanswer: {formula}\n"
    assert get_verdict(build_test_variant(question), response) == "right"
    assert get_verdict(build_test_variant(f"{question}method: {method}"), response) == "right"


def test_a_required_method_refuses_the_variants_of_other_methods():
    variant = build_test_variant(f"answer: wilcoxon({BEFORE}, {AFTER}).v\nmethod: positive")
    assert get_verdict(variant, "12") == "imprecise"


@pytest.mark.parametrize("side", ["two-sided", "less", "greater"])
@pytest.mark.parametrize(("a", "b"), [(A, B[:4]), (A[:4], B)])
def test_exact_rank_sum_with_ties_matches_every_permutation(a, b, side):
    expected = stats.mannwhitneyu(b, a, True, side, method=stats.PermutationMethod()).pvalue
    actual = evaluate_by_method(f'mann_whitney(a, b, "{side}").p', "exact-doubled", a=a, b=b)
    assert actual == pytest.approx(expected)


def test_a_part_can_ask_for_the_exact_permutation_test():
    question = "answer: permutation_test([1, 2, 4, 7], [3, 5, 6, 9]).p\n"
    variant = build_test_variant(question)
    exact = build_test_variant(question + "method: exact")
    one_split_off = f"{variant.parts[0].key.value + 2 / 70:.4f}"
    assert get_verdict(variant, one_split_off) == "right"
    assert get_verdict(exact, one_split_off) != "right"


@pytest.mark.slow
@pytest.mark.parametrize("case", procedures.CASES)
def test_hand_calculations_and_default_calls_are_right(case):
    """A sample of the fairness benchmark."""
    for learner in procedures.list_learners(case):
        assert procedures.collect_verdicts(case, learner, 3) == ["right"] * 3, learner
