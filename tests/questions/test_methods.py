"""Tests of alternative methods: their values against scipy and statsmodels, and their marks."""

from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats import contingency_tables, proportion

from drill.document.plain import render_plain_text
from drill.formula.scope import Scope
from drill.formula.values import unwrap_value
from drill.questions.marking import mark_responses
from drill.questions.marks import RetryPolicy, compute_grade
from tests.support import build_test_variant, get_verdict, write_bank

X = np.array([12.1, 9.8, 11.4, 10.3, 13.9, 8.7, 10.9, 12.6, 19.0])
Y = np.array([12.6, 18.1, 11.2, 16.1, 24.5])
SKEWED = np.random.default_rng(0).lognormal(3, 1, (2, 300)).round(1)
TWO_PROPORTION_TEST = "two_proportion_z(12, 100, 23, 100)"
YATES = stats.chi2_contingency([[12, 88], [23, 77]])


def evaluate_alternatives(formula):
    value = Scope({"x": X, "y": Y, "a": SKEWED[0], "b": SKEWED[1]}).evaluate(formula)
    return {alternative.method.name: alternative.value for alternative in value.alternatives}


@pytest.mark.parametrize(
    ("formula", "method", "expected"),
    [
        (f"{TWO_PROPORTION_TEST}.z^2", "corrected", YATES.statistic),
        (f"{TWO_PROPORTION_TEST}.p", "corrected", YATES.pvalue),
        (
            f"{TWO_PROPORTION_TEST}.ci",
            "newcombe",
            proportion.confint_proportions_2indep(23, 100, 12, 100),
        ),
        (
            f"{TWO_PROPORTION_TEST}.ci",
            "agresti-caffo",
            proportion.confint_proportions_2indep(23, 100, 12, 100, "agresti-caffo"),
        ),
        ("one_proportion_z(14, 40, 0.2).p", "exact", stats.binomtest(14, 40, 0.2).pvalue),
        ("one_proportion_z(14, 40, 0.2).z", "wald", proportion.proportions_ztest(14, 40, 0.2)[0]),
        ("wilson_ci(3, 30).ci", "exact", stats.binomtest(3, 30).proportion_ci()),
        (
            "wilson_ci(3, 30).ci",
            "corrected",
            stats.binomtest(3, 30).proportion_ci(0.95, "wilsoncc"),
        ),
        ("wald_ci(3, 30).se", "sample", stats.sem([1] * 3 + [0] * 27)),
        ("mean_ci(x > 12).se", "binomial", np.sqrt(4 / 9 * 5 / 9 / 9)),
        ("mcnemar(9, 20).p", "exact", contingency_tables.mcnemar([[5, 9], [20, 5]]).pvalue),
        ("welch_t(x, y).t", "pooled", stats.ttest_ind(Y, X).statistic),
        ("welch_t(x, y).ci", "pooled", stats.ttest_ind(Y, X).confidence_interval()),
        ("welch_t(x, y).df", "conservative", 4),
        ("quantile(x, 0.25)", "weibull", 10.05),
        ("quantile(x, [0.25, 0.75])", "hinges", [10.3, 12.6]),
        ("quantile(x, 0.75) - quantile(x, 0.25)", "halves", 13.25 - 10.05),
        ("3 * normal_quantile(0.975)", "two", 6),
    ],
)
def test_other_methods_give_what_other_software_does(formula, method, expected):
    np.testing.assert_allclose(unwrap_value(evaluate_alternatives(formula)[method]), expected)


@pytest.mark.parametrize("method", ["bca", "basic"])
@pytest.mark.parametrize(
    ("formula", "group_count", "statistic", "is_paired"),
    [
        ("bootstrap(a)", 1, np.mean, False),
        ('bootstrap(a, "median")', 1, np.median, False),
        ('bootstrap(a, "sd")', 1, lambda a, axis: a.std(axis, ddof=1), False),
        ("paired_bootstrap(a, b)", 2, lambda a, b, axis: (b - a).mean(axis), True),
        ("unpaired_bootstrap(a, b)", 2, lambda a, b, axis: b.mean(axis) - a.mean(axis), False),
    ],
)
def test_scipys_bootstrap_falls_in_the_methods_band(
    formula, group_count, statistic, is_paired, method
):
    result = stats.bootstrap(
        SKEWED[:group_count], statistic, paired=is_paired, method=method, rng=1
    )
    low, high = evaluate_alternatives(f"{formula}.ci")[method].band
    assert np.all((low <= result.confidence_interval) & (result.confidence_interval <= high))


@pytest.mark.parametrize(
    ("answer", "response"),
    [
        (f"{TWO_PROPORTION_TEST}.z", "1.86"),
        (f"abs(-{TWO_PROPORTION_TEST}.z)", "1.86"),
        (f"100 * {TWO_PROPORTION_TEST}.ci", "-0.42 to 22.42"),
        (f"(100 * {TWO_PROPORTION_TEST}.ci)[1]", "22.42"),
        (f"2 * normal_cdf(-abs({TWO_PROPORTION_TEST}.z))\nkind: p", "0.0628"),
    ],
)
def test_another_method_is_right_through_any_calculation(answer, response):
    [part_mark] = mark_responses(build_test_variant(f"answer: {answer}"), [response])
    assert part_mark.verdict == "right"
    assert "continuity correction" in render_plain_text(part_mark.feedback)


def test_one_convention_holds_through_every_name():
    quartiles = f"let:\n  x: {X.tolist()}\n  q1: quantile(x, 0.25)\n  q3: quantile(x, 0.75)\n"
    variant = build_test_variant(f"{quartiles}answer: q3 - q1")
    expected_verdicts = {"2.30": "right", "3.20": "right", "2.55": "wrong"}  # The last mixes two.
    assert {
        response: get_verdict(variant, response) for response in expected_verdicts
    } == expected_verdicts


def test_other_methods_are_not_computed_until_an_answer_misses(monkeypatch):
    monkeypatch.setattr("drill.formula.procedures.corrections.compute_newcombe_interval", None)
    variant = build_test_variant(f"answer: 100 * {TWO_PROPORTION_TEST}.ci")
    assert get_verdict(variant, "0.58 to 21.42") == "right"
    with pytest.raises(TypeError):
        get_verdict(variant, "5 to 6")


def test_an_authors_band_accepts_no_other_method():
    assert (
        get_verdict(build_test_variant(f"answer: {TWO_PROPORTION_TEST}.z\ntolerance: 0.02"), "1.86")
        == "wrong"
    )


def test_with_a_method_another_is_named_and_asked_again_once():
    variant = build_test_variant(f"answer: {TWO_PROPORTION_TEST}.z\nmethod: uncorrected")
    assert "Use no continuity correction." in render_plain_text(variant.parts[0].full_prompt)
    [first] = mark_responses(variant, ["1.86"])
    [second] = mark_responses(variant, ["1.86"], RetryPolicy.NONE)
    assert (first.verdict, second.verdict) == ("imprecise", "wrong")
    assert "a continuity correction" in render_plain_text(first.feedback)
    assert second.mistake == "corrected for uncorrected"


def test_a_method_that_is_not_the_procedures_own_sets_the_key():
    variant = build_test_variant(f"answer: {TWO_PROPORTION_TEST}.p\nmethod: corrected")
    assert variant.parts[0].key.value == pytest.approx(YATES.pvalue)
    assert (get_verdict(variant, "0.0628"), get_verdict(variant, "0.0407")) == (
        "right",
        "imprecise",
    )


@pytest.mark.parametrize(
    ("answer", "expected_message"),
    [
        (f"'{TWO_PROPORTION_TEST}.z'", "Its methods are uncorrected, corrected."),
        ("1", "only one way"),
    ],
)
def test_check_refuses_an_unknown_method(drill, answer, expected_message):
    bank = write_bank(f"- {{id: q, type: numeric, prompt: Well, answer: {answer}, method: best}}")
    [diagnostic] = drill("check", bank, "--json").rows
    assert (diagnostic["severity"], expected_message in diagnostic["message"]) == ("error", True)


@pytest.mark.parametrize("follow", ["", ", follow: p < 0.05"])
def test_a_later_choice_follows_the_learners_method(follow):
    fields = f"""
        let: {{test: "{TWO_PROPORTION_TEST}"}}
        parts:
          - {{id: p, type: numeric, prompt: So, answer: test.p}}
          - id: call
            type: choice
            prompt: So
            shuffle: false
            choices:
              - {{text: Reject, correct: test.p < 0.05{follow}}}
              - {{text: Keep, correct: test.p >= 0.05{follow.replace("<", ">=")}}}
    """
    variant = build_test_variant(fields, kind="parts")
    assert compute_grade(mark_responses(variant, ["0.0628", "b"])) == "pass"
    assert compute_grade(mark_responses(variant, ["0.0407", "b"])) == "miss"


def publish_moodle_question(drill, fields):
    bank = write_bank(f"- {{id: q, type: numeric, prompt: P, {fields}}}")
    return ElementTree.fromstring(drill("publish", bank, "--format", "moodle", "-o", "-").out)[-1]


def test_moodle_accepts_the_other_methods(drill):
    answers = publish_moodle_question(drill, f"answer: '{TWO_PROPORTION_TEST}.z'").findall(
        "answer[@fraction='100']/text"
    )
    assert [float(element.text) for element in answers] == pytest.approx(
        [2.05, 2.047, 1.861], abs=0.001
    )
    cloze = publish_moodle_question(drill, f"answer: '{TWO_PROPORTION_TEST}.ci'")
    assert "~=-0.0042" in cloze.findtext("questiontext/text")


def test_moodle_states_the_method_that_is_asked_for(drill):
    cloze = publish_moodle_question(
        drill, f"answer: '{TWO_PROPORTION_TEST}.ci', method: uncorrected"
    )
    text = cloze.findtext("questiontext/text")
    assert "Use no continuity correction." in text
    # Each end has its key and one band.
    assert text.count("~") == 2
