"""The lab on A/B tests and peeking, checked against its published figures."""

import json
from math import sqrt
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.formula.values import convert_from_python
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

LESSON, ORIGIN = LIBRARY.get_lesson("ab-tests/lab-peeking")
CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))
PUBLISHED_FIGURES = {figure["id"]: figure["printed"] for figure in CASES["published_figures"]}
# The limits of the published simulations, from their `with_another_stream`.
EXPECTED_POWER = 0.4338
EXPECTED_FALSE_POSITIVE_RATE = 0.04993
EXPECTED_FORTY_LOOK_RATE = 0.303
# Half of the last digit, inclusive: a proportion of 2,000 runs can end in an exact half.
THREE_DECIMAL_TOLERANCE = 5e-4 + 1e-12


def evaluate_in_lab(formula, seed=LESSON.seed, **knobs):
    return to_json(build_lesson_scope(LESSON, ORIGIN, seed, knobs).evaluate(formula))


def replay_formulas(*formulas, **overrides):
    """Evaluate the `let` entries `formulas` on the data in `overrides`, and return the last."""
    names = {"n": 5000, "alpha": 0.05, **overrides}
    scope = Scope({name: convert_from_python(value) for name, value in names.items()})
    for name in ("critical", *formulas):
        scope.names[name] = scope.evaluate(LESSON.let[name])
    return to_json(scope.names[formulas[-1]])


def approximate_proportion(proportion, run_count):
    return pytest.approx(proportion, abs=4 * sqrt(proportion * (1 - proportion) / run_count))


def replay_peeking(daily, days):
    formulas = "seen_a", "seen_b", "seen_z", "stopped", "any_look"
    return replay_formulas(*formulas, daily_a=daily[..., 0], daily_b=daily[..., 1], days=days)


def test_one_test_gives_the_printed_digits():
    a, b = np.random.default_rng(42).binomial(5000, [0.08, 0.09])
    test = replay_formulas("test", a=a, b=b)
    expected = PUBLISHED_FIGURES["lab2-ab"]
    assert [test["p1"], test["p2"]] == pytest.approx(expected["rates"], abs=5e-5)
    assert test["z"] == pytest.approx(expected["z"], abs=5e-3)
    for field in ("diff", "p", "ci"):
        assert test[field] == pytest.approx(expected[field], abs=5e-5)


def test_false_positives_give_the_printed_count():
    expected = PUBLISHED_FIGURES["lab2-false-positives"]
    a, b = np.random.default_rng(1005).binomial(5000, 0.08, (expected["runs"], 2)).T
    assert replay_formulas("null_z", "false_positives", null_a=a, null_b=b) == expected["hits"]


def test_power_gives_the_printed_digits():
    a, b = np.random.default_rng(7).binomial(5000, [0.08, 0.09], (2000, 2)).T
    power = replay_formulas("rerun_z", "power", rerun_a=a, rerun_b=b)
    assert power == pytest.approx(
        PUBLISHED_FIGURES["lab2-power"]["power"], abs=THREE_DECIMAL_TOLERANCE
    )


def test_forty_looks_give_the_printed_digits():
    rng = np.random.default_rng(1)
    critical = stats.norm.ppf(0.975)
    # The published simulation draws nothing after a stop, so those days stay at 0.
    daily = np.zeros((2000, 40, 2))
    for experiment in daily:
        a = 0
        b = 0
        for day in range(40):
            new_a = rng.binomial(500, 0.08)
            new_b = rng.binomial(500, 0.08)
            experiment[day] = new_a, new_b
            a = a + new_a
            b = b + new_b
            n = 500 * (day + 1)
            pooled = (a + b) / (2 * n)
            if abs(b - a) / n > critical * sqrt(2 * pooled * (1 - pooled) / n):
                break
    proportion = replay_peeking(daily, np.arange(1, 41))
    assert proportion == pytest.approx(
        PUBLISHED_FIGURES["lab2-peeking"]["forty_looks"], abs=THREE_DECIMAL_TOLERANCE
    )


def test_one_look_gives_the_printed_digits():
    daily = np.zeros((2000, 40, 2))
    daily[:, -1] = np.random.default_rng(1).binomial(20000, 0.08, (2000, 2))
    proportion = replay_peeking(daily, np.array([40]))
    assert proportion == pytest.approx(
        PUBLISHED_FIGURES["lab2-peeking"]["one_look"], abs=THREE_DECIMAL_TOLERANCE
    )


@pytest.mark.parametrize("seed", [LESSON.seed, 100, 101])
def test_the_default_settings_agree_within_monte_carlo_error(seed):
    assert evaluate_in_lab("[false_positives / 500, power, last_look, any_look]", seed) == [
        approximate_proportion(EXPECTED_FALSE_POSITIVE_RATE, 500),
        approximate_proportion(EXPECTED_POWER, 2000),
        approximate_proportion(EXPECTED_FALSE_POSITIVE_RATE, 2000),
        approximate_proportion(EXPECTED_FORTY_LOOK_RATE, 2000),
    ]


def test_each_further_look_adds_false_positives():
    proportions = [
        evaluate_in_lab("any_look", looks=looks) for looks in LESSON.knobs["looks"].values
    ]
    assert proportions[0] == evaluate_in_lab("last_look")
    assert np.all(np.diff(proportions) > 0)


def test_the_suggested_experiments_have_answers():
    assert evaluate_in_lab("power", n="12200") == approximate_proportion(0.8, 2000)
    assert evaluate_in_lab("any_look", alpha="0.005") == pytest.approx(0.05, abs=0.015)
    assert evaluate_in_lab("power", lift="0") == approximate_proportion(
        EXPECTED_FALSE_POSITIVE_RATE, 2000
    )
