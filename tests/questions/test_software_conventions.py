"""Tests of quantities that software defines differently: baselines and one-sample intervals."""

import pytest

from drill.questions.marking import mark_responses
from drill.stats.collation import get_collation_key
from tests.support import build_test_variant, get_verdict, write_bank

MODELS = """
let:
  g: repeat(["control", "Drug", "placebo"], 6)
  y: '[11, 13, 12, 10, 14, 12, 18, 17, 19, 16, 20, 18, 13, 14, 15, 12, 16, 14]'
  won: '[0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1, 0, 0, 0, 1, 1, 1]'
  d: frame(y=y, g=g, won=won, cured=where(won == 1, "Yes", "no"))
  fit: linear_model("y ~ g", d)
  odds: logistic_model("won ~ g", d)
"""
SAMPLE = """
let:
  x: '[48.2, 51.9, 53.4, 50.7, 54.1, 52.6, 49.8, 55.0]'
  test: one_sample_t(x, mu=50)
  ends: test.ci
"""


def test_levels_sort_as_in_r():
    expected = "_x|-|(a)|%|+|<5|>5|≤5|$1|10|5-10|9|a|A|a b|a_b|a-c|a.b|a1|ab|aB|Ab|e|é|É|f|ß|st|Z"
    levels = expected.split("|")
    assert sorted(sorted(levels), key=get_collation_key) == levels


# The last column is what R 4.6.1 prints in an English locale.
@pytest.mark.parametrize(
    ("answer", "drill_value", "r_value"),
    [
        ("fit.coef[1]", "-6", "6"),
        ("fit.coef[2]", "-4", "2"),
        ("fit.intercept", "18", "12"),
        ("fit.p[2]", "0.0001927", "0.02707"),
        ("fit.ci[1]", "-7.74 to -4.26", "4.26 to 7.74"),
        ("exp(odds.coef[1])", "0.04", "25"),
        ("odds.ci[1]", "-6.965 to -0.5523", "0.5523 to 6.965"),
        ('logistic_model("cured ~ y", d).coef[1]', "-0.4055", "0.4055"),
    ],
)
def test_a_coefficient_is_right_with_either_baseline(answer, drill_value, r_value):
    variant = build_test_variant(f"{MODELS}answer: {answer}")
    assert get_verdict(variant, drill_value) == "right"
    assert get_verdict(variant, r_value) == "right"


@pytest.mark.parametrize(
    ("fields", "response"),
    [
        ("""answer: linear_model("y ~ factor(g, 'Drug')", d).coef[1]""", "6"),
        ("answer: fit.coef[1]\nmethod: capitals-first", "6"),
        ("answer: fit.coef[0] + fit.coef[1]", "18"),
        ("answer: fit.coef[2]", "6"),
    ],
)
def test_another_baseline_is_not_right_where_it_is_another_quantity(fields, response):
    assert get_verdict(build_test_variant(MODELS + fields), response) != "right"


@pytest.mark.parametrize(
    ("answer", "advice"),
    [
        ("2 * fit.coef[1]", "factor(g, 'Drug')"),
        ('logistic_model("cured ~ y", d).coef[1]', "as 0 and 1"),
        ("fit.r2", None),
        ("""linear_model("y ~ factor(g, 'Drug')", d).coef[1]""", None),
    ],
)
def test_check_warns_of_a_baseline_that_differs_in_r(drill, answer, advice):
    fields = f"{MODELS}data: d\nanswer: {answer}".replace("\n", "\n  ")
    bank = write_bank(f"- id: q\n  type: numeric\n  prompt: Well?{fields}")
    messages = [row["message"] for row in drill("check", bank, "--json").rows]
    assert [advice in message for message in messages] == ([True] if advice else [])


@pytest.mark.parametrize(
    ("answer", "difference_interval", "mean_interval"),
    [
        ("test.ci", "0.048 to 3.877", "50.05 to 53.88"),
        ("ends[1]", "3.877", "53.88"),
        ("[test.ci[0], test.ci[1]]", "0.048 to 3.877", "50.05 to 53.88"),
        ("t_from_summary(mean(x), sd(x), 8, mu=50).ci", "0.048 to 3.877", "50.05 to 53.88"),
        ("one_sample_z(x, 50, 2).ci", "0.577 to 3.348", "50.58 to 53.35"),
    ],
)
def test_a_one_sample_interval_may_be_for_the_mean(answer, difference_interval, mean_interval):
    variant = build_test_variant(f"{SAMPLE}answer: '{answer}'")
    assert get_verdict(variant, difference_interval) == "right"
    assert get_verdict(variant, mean_interval) == "right"


def test_an_interval_is_not_shifted_by_mu_twice():
    variant = build_test_variant(f"{SAMPLE}answer: ends + 50")
    assert get_verdict(variant, "50.05 to 53.88") == "right"
    assert get_verdict(variant, "100.05 to 103.88") == "wrong"


def test_a_part_can_ask_for_one_of_the_two_intervals():
    variant = build_test_variant(f"{SAMPLE}answer: test.ci\nmethod: mean")
    assert get_verdict(variant, "50.05 to 53.88") == "right"
    assert get_verdict(variant, "0.048 to 3.877") == "imprecise"


def test_the_interval_for_the_mean_does_not_change_a_later_decision():
    parts = """parts:
  - {id: ci, type: numeric, prompt: So, answer: test.ci}
  - id: decision
    type: choice
    prompt: So
    shuffle: false
    choices:
      - {text: Reject, correct: 'test.ci[0] > 0'}
      - {text: Retain, correct: 'test.ci[0] <= 0'}
"""
    variant = build_test_variant(SAMPLE.replace("mu=50", "mu=51") + parts, kind="parts")
    marks = mark_responses(variant, ["50.05 to 53.88", "a"])
    assert [part_mark.verdict for part_mark in marks] == ["right", "wrong"]
