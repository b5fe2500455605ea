"""The lab on a classifier's threshold, checked against scikit-learn and normal theory."""

import numpy as np
import pytest
from scipy import stats
from scipy.special import logit
from sklearn.metrics import confusion_matrix

from drill.formula.display import to_json
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

LESSON, ORIGIN = LIBRARY.get_lesson("logistic/lab-threshold")
PAYMENT_COUNT = 20_000


def evaluate_in_lab(formula, seed=LESSON.seed, **knobs):
    return to_json(build_lesson_scope(LESSON, ORIGIN, seed, knobs).evaluate(formula))


def test_the_plotted_and_quoted_costs_agree_with_scikit_learn():
    fraud, score = np.array(evaluate_in_lab("[fraud, score]"))

    def compute_cost(threshold):
        _, false_positives, false_negatives, _ = confusion_matrix(fraud, score >= threshold).ravel()
        return false_positives + 4 * false_negatives

    assert evaluate_in_lab("[cost, ruled_cost]") == [compute_cost(0.5), compute_cost(0.2)]
    assert evaluate_in_lab("curve.cost") == [
        compute_cost(threshold) for threshold in evaluate_in_lab("curve.thresholds")
    ]


@pytest.mark.parametrize("base_rate", LESSON.knobs["base_rate"].values)
def test_the_errors_agree_with_theory(base_rate):
    rate = float(base_rate)
    signal_at_half = 1 - logit(rate) / 2
    proportions = (
        (1 - rate) * stats.norm.sf(signal_at_half),
        rate * stats.norm.cdf(signal_at_half, 2),
    )
    for count, proportion in zip(
        evaluate_in_lab("[yours.fp, yours.fn]", base_rate=base_rate), proportions, strict=True
    ):
        assert count == pytest.approx(
            PAYMENT_COUNT * proportion, abs=4 * np.sqrt(PAYMENT_COUNT * proportion)
        )


@pytest.mark.parametrize("base_rate", LESSON.knobs["base_rate"].values)
def test_break_even_is_near_the_minimum_cost_at_any_base_rate(base_rate):
    assert evaluate_in_lab("ruled_cost / curve.least_cost", base_rate=base_rate) < 1.05


def test_a_higher_miss_cost_lowers_the_optimal_threshold():
    costs = LESSON.knobs["miss_cost"].values
    best_thresholds = [
        evaluate_in_lab("curve.thresholds[argmin(curve.cost)]", miss_cost=cost) for cost in costs
    ]
    assert np.all(np.diff(best_thresholds) < 0)


def test_inflated_odds_make_break_even_suboptimal():
    assert evaluate_in_lab("ruled_cost / curve.least_cost", inflation="4") > 1.2
    assert evaluate_in_lab("curve.best", inflation="4") == pytest.approx(0.5, abs=0.11)
