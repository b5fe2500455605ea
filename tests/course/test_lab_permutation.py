"""The permutation lab, checked against scipy and its text's claims about the knobs."""

import numpy as np
import pytest
from scipy import stats

from drill.formula.display import to_json
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

LESSON, ORIGIN = LIBRARY.get_lesson("counts/lab-permutation")


def evaluate_in_lab(*names, seed=LESSON.seed, **knobs):
    settings = {name: str(value) for name, value in knobs.items()}
    scope = build_lesson_scope(LESSON, ORIGIN, seed, settings)
    return [np.array(to_json(scope.evaluate(name))) for name in names]


def compute_absolute_difference(treated, control, axis):
    return np.abs(treated.mean(axis=axis) - control.mean(axis=axis))


@pytest.mark.parametrize("effect", [0, 3, 6])
def test_the_p_value_is_scipys_within_monte_carlo_error(effect):
    treated, control, p = evaluate_in_lab("treated", "control", "p", effect=effect, shuffles=10_000)
    expected = stats.permutation_test(
        (treated, control),
        compute_absolute_difference,
        alternative="greater",
        n_resamples=10_000,
        rng=0,
    ).pvalue
    assert p == pytest.approx(expected, abs=4 * np.sqrt(2 * expected * (1 - expected) / 10_000))


@pytest.mark.parametrize("n", [10, 30, 100])
@pytest.mark.parametrize("effect", [0, 12])
def test_the_differences_have_mean_zero_and_the_theoretical_sd(n, effect):
    treated, control, differences = evaluate_in_lab(
        "treated", "control", "gaps", n=n, effect=effect
    )
    expected_sd = np.std([treated, control], ddof=1) * np.sqrt(2 / n)
    assert differences.mean() == pytest.approx(0, abs=4 * expected_sd / np.sqrt(len(differences)))
    assert differences.std() == pytest.approx(expected_sd, rel=4 / np.sqrt(2 * len(differences)))


def test_the_real_split_keeps_the_p_value_above_zero():
    [p] = evaluate_in_lab("p", effect=12, n=100, shuffles=200)
    assert p == pytest.approx(1 / 201)


def test_with_no_effect_about_one_p_value_in_twenty_is_significant():
    run_count = 400
    p = np.array(
        [evaluate_in_lab("p", seed=seed, effect=0, n=10, shuffles=200) for seed in range(run_count)]
    )
    low, high = stats.binom.interval(0.999, run_count, 0.05)
    assert low <= np.sum(p < 0.05) <= high
