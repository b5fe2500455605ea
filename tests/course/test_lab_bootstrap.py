"""Lab 1, the bootstrap against the normal approximation, checked against the published figures."""

import json
from pathlib import Path

import numpy as np
import pytest

from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

LESSON, ORIGIN = LIBRARY.get_lesson("bootstrap/lab-bootstrap")
CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))
FIGURES = {figure["id"]: figure for figure in CASES["published_figures"]}
SAMPLE_SIZE = 500
RESAMPLE_COUNT = 10_000

parametrize_statistics = pytest.mark.parametrize("statistic", ["median", "mean"])


def evaluate_lab(overrides, seed=0):
    """Evaluate the lab's formulas, with `overrides` replacing its knobs and some of its draws."""
    names = {"n": float(SAMPLE_SIZE), "skew": 1.0, "resamples": float(RESAMPLE_COUNT), **overrides}
    for name, formula in LESSON.let.items():
        if name not in names:
            names[name] = Scope(names, seed=seed).evaluate(formula, name)
    return names


@pytest.fixture(scope="module")
def published_draws():
    rng = np.random.default_rng(0)
    x = rng.lognormal(0, 1, SAMPLE_SIZE)
    return {"x": x, "rows": x[rng.integers(0, SAMPLE_SIZE, (RESAMPLE_COUNT, SAMPLE_SIZE))]}


def test_the_lab_starts_at_the_published_settings():
    scope = build_lesson_scope(LESSON, ORIGIN, LESSON.seed, {})
    assert to_json(scope.evaluate("[len(rows), len(rows[0])]")) == [RESAMPLE_COUNT, SAMPLE_SIZE]
    assert to_json(scope.evaluate("estimate == median(x)"))
    # Four standard errors of the mean and of the SD of 500 normal values.
    assert to_json(scope.evaluate("mean(log(x))")) == pytest.approx(0, abs=4 / SAMPLE_SIZE**0.5)
    assert to_json(scope.evaluate("sd(log(x))")) == pytest.approx(
        1, abs=4 / (2 * SAMPLE_SIZE) ** 0.5
    )


@parametrize_statistics
def test_the_published_resamples_give_the_published_digits(published_draws, statistic):
    figure = FIGURES[f"lab1-{statistic}"]
    lab_values = evaluate_lab({"statistic": statistic, **published_draws})
    names = {"estimate": statistic, "percentile": "bootstrap", "approximation": "normal"}
    for name, published_name in names.items():
        assert to_json(lab_values[name]) == pytest.approx(
            figure["printed"][published_name], abs=figure["atol"]
        )


@parametrize_statistics
def test_the_labs_own_resamples_agree_within_monte_carlo_error(published_draws, statistic):
    figure = FIGURES[f"lab1-{statistic}"]
    lab_values = evaluate_lab({"statistic": statistic, "x": published_draws["x"]})
    # Five standard errors of the level at which two runs read an endpoint. Four is too few:
    # the mean's published 1.441 is itself nearly four above the ideal bootstrap's 1.434.
    level_tolerance = 5 * np.sqrt(2 * 0.025 * 0.975 / RESAMPLE_COUNT)
    for level, endpoint in zip((0.025, 0.975), figure["printed"]["bootstrap"], strict=True):
        low, high = np.quantile(
            to_json(lab_values["boot"]), [level - level_tolerance, level + level_tolerance]
        )
        assert low - figure["atol"] <= endpoint <= high + figure["atol"]
    margin = 4 * 1.96 * to_json(lab_values["se"]) / RESAMPLE_COUNT**0.5 + figure["atol"]
    assert to_json(lab_values["approximation"]) == pytest.approx(
        figure["printed"]["normal"], abs=margin
    )
