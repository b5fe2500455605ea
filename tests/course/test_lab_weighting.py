"""The lab on a confounder, checked against statsmodels and its simulated true effect."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from scipy.special import expit

from drill.formula.display import to_json
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

LESSON, ORIGIN = LIBRARY.get_lesson("observational/lab-weighting")


def evaluate_in_lab(formula, seed=LESSON.seed, **knobs):
    return to_json(build_lesson_scope(LESSON, ORIGIN, seed, knobs).evaluate(formula))


def test_the_figures_agree_with_statsmodels():
    joined, recorded, spend = np.array(evaluate_in_lab("[joined, recorded, spend]", error="0.5"))
    propensities = sm.Logit(joined, sm.add_constant(recorded)).fit(disp=False).predict()
    weights = np.where(joined == 1, 1 / propensities, 1 / (1 - propensities))
    expected = [
        sm.WLS(values, sm.add_constant(joined), row_weights).fit().params[1]
        for values in (spend, recorded)
        for row_weights in (1, weights)
    ]
    actual = evaluate_in_lab("[result.crude, result.effect, before, after]", error="0.5")
    assert actual == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("seed", [LESSON.seed, 100, 101])
def test_weighting_removes_the_bias_that_theory_predicts(seed):
    # Half of the users join, and the others' mean activity mirrors theirs.
    members_activity = 2 * stats.norm.expect(lambda x: x * expit(x))
    crude, weighted = evaluate_in_lab("[result.crude, result.effect]", seed, n="16000")
    assert crude == pytest.approx(2 + 5 * 2 * members_activity, abs=0.35)
    assert weighted == pytest.approx(2, abs=0.35)


def test_weighting_levels_the_plotted_line():
    share, weighted_share = evaluate_in_lab("[share, weighted_share]", n="16000")
    assert share[-1] - share[0] > 0.6
    assert weighted_share == pytest.approx([0.5] * 5, abs=0.08)


def test_the_crude_difference_can_have_the_wrong_sign():
    crude, weighted = evaluate_in_lab("[result.crude, result.effect]", effect="-2")
    assert weighted < 0 < crude


def test_strong_confounding_gives_extreme_weights():
    formula = "[max(result.weights), result.effective_n[1]]"
    (default_weight, default_size) = evaluate_in_lab(formula)
    (weight, size) = evaluate_in_lab(formula, pull="4")
    assert weight > 5 * default_weight
    assert size < default_size / 5


@pytest.mark.parametrize("n", ["4000", "16000"])
def test_a_noisy_record_is_balanced_and_leaves_bias(n):
    imbalance, weighted = evaluate_in_lab("[after, result.effect]", error="1", n=n)
    assert abs(imbalance) < 0.05
    assert weighted > 3.5
