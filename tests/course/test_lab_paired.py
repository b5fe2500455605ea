"""The lab on paired and unpaired intervals, checked against its published figures."""

import json
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))
[PUBLISHED_FIGURES] = [
    f["printed"] for f in CASES["published_figures"] if f["id"] == "paired-bootstrap"
]
LESSON, ORIGIN = LIBRARY.get_lesson("metrics/lab-paired")
# The Monte Carlo SD of an endpoint from the published 5,000 resamples, relative to the width.
ENDPOINT_RELATIVE_SD = 0.0096


def create_lab_evaluator(**knobs):
    scope = build_lesson_scope(LESSON, ORIGIN, LESSON.seed, knobs)
    return lambda formula: to_json(scope.evaluate(formula))


def assert_matches_published_figures(evaluate):
    scores = [evaluate(name) for name in ("acc_a", "acc_b", "gain")]
    assert scores == pytest.approx(
        [PUBLISHED_FIGURES["acc_a"], PUBLISHED_FIGURES["acc_b"], PUBLISHED_FIGURES["diff"]]
    )
    for name in ("paired", "unpaired"):
        tolerance = 3 * ENDPOINT_RELATIVE_SD * np.ptp(PUBLISHED_FIGURES[name]) + 0.00005
        assert evaluate(name) == pytest.approx(PUBLISHED_FIGURES[name], abs=tolerance)
    assert np.round(evaluate("paired"), 4).tolist() == PUBLISHED_FIGURES["paired"]


def test_the_default_setting_gives_the_published_figures():
    evaluate = create_lab_evaluator()
    assert evaluate("cells") == [36000, 480, 720, 2800]
    assert_matches_published_figures(evaluate)


def test_the_published_data_gives_the_published_figures():
    cells = np.repeat(np.arange(4), [36000, 480, 720, 2800])
    np.random.default_rng(0).shuffle(cells)
    scope = Scope({"a": np.isin(cells, [0, 1]) * 1.0, "b": np.isin(cells, [0, 2]) * 1.0})
    for name in ("acc_a", "acc_b", "gain", "paired", "unpaired"):
        scope.names[name] = scope.evaluate(LESSON.let[name])
    assert_matches_published_figures(lambda name: to_json(scope.evaluate(name)))


def test_the_histograms_agree_with_the_intervals():
    evaluate = create_lab_evaluator()
    for draws, name in (("together", "paired"), ("apart", "unpaired")):
        bounds = np.quantile(evaluate(draws), [0.025, 0.975])
        assert bounds == pytest.approx(evaluate(name), abs=0.05 * np.ptp(bounds))


def test_only_pairing_shows_the_lead_on_ten_thousand_examples():
    evaluate = create_lab_evaluator(n="10000")
    assert evaluate("unpaired[0]") < 0 < evaluate("paired[0]")


def test_every_setting_has_the_stated_lead_and_a_narrower_paired_interval():
    for setting in product(*(knob.values for knob in LESSON.knobs.values())):
        evaluate = create_lab_evaluator(**dict(zip(LESSON.knobs, setting, strict=True)))
        assert evaluate("100 * gain") == pytest.approx(evaluate("lead"))
        assert evaluate("100 * mean(a != b)") == pytest.approx(evaluate("disagree"))
        assert np.ptp(evaluate("paired")) < np.ptp(evaluate("unpaired"))
