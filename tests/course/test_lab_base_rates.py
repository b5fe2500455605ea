"""The lab on base rates, checked against exact fractions and the claims in its text."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest

from drill.formula.display import to_json
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

LESSON, ORIGIN = LIBRARY.get_lesson("probability/lab-base-rates")


def create_lab_evaluator(**knobs):
    scope = build_lesson_scope(LESSON, ORIGIN, LESSON.seed, knobs)
    return lambda formula: np.array(to_json(scope.evaluate(formula)))


def test_every_setting_gives_the_exact_counts_and_posteriors():
    for setting in product(*(knob.values for knob in LESSON.knobs.values())):
        evaluate = create_lab_evaluator(**dict(zip(LESSON.knobs, setting, strict=True)))
        base_rate, sensitivity, specificity = (Fraction(percent) / 100 for percent in setting)
        ill_count = 10**6 * base_rate
        healthy_count = 10**6 * (1 - base_rate)
        true_positives = ill_count * sensitivity
        false_positives = healthy_count * (1 - specificity)
        assert evaluate("counts").tolist() == [
            [true_positives, ill_count - true_positives],
            [false_positives, healthy_count - false_positives],
        ]
        posterior = float(true_positives / (true_positives + false_positives))
        assert evaluate("test.ppv") == pytest.approx(posterior)
        assert np.interp(float(base_rate), evaluate("rates"), evaluate("curve")) == pytest.approx(
            posterior
        )
        true_positives = true_positives * sensitivity
        false_positives = false_positives * (1 - specificity)
        assert evaluate("twice") == pytest.approx(
            float(true_positives / (true_positives + false_positives))
        )


def test_specificity_helps_far_more_than_sensitivity_when_the_disease_is_rare():
    assert create_lab_evaluator()("test.ppv") == pytest.approx(9_000 / 58_500)
    assert create_lab_evaluator(sensitivity="99")("test.ppv") == pytest.approx(9_900 / 59_400)
    assert create_lab_evaluator(specificity="99")("test.ppv") == pytest.approx(9_000 / 18_900)
