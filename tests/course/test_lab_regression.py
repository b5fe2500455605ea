"""The regression lab, checked against the published figures."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import make_regression
from sklearn.model_selection import KFold

from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))
PUBLISHED_FIGURES = {figure["id"]: figure["printed"] for figure in CASES["published_figures"]}
LESSON, ORIGIN = LIBRARY.get_lesson("regression/lab-regression")


def create_lab_evaluator(seed=LESSON.seed, **knobs):
    scope = build_lesson_scope(
        LESSON, ORIGIN, seed, {name: str(value) for name, value in knobs.items()}
    )
    return lambda formula: to_json(scope.evaluate(formula))


def create_data_evaluator(data, *names):
    """Return an evaluator in which the lab's formulas for `names` are applied to `data`."""
    scope = Scope(data)
    for name in names:
        scope.names[name] = scope.evaluate(LESSON.let[name])
    return lambda formula: to_json(scope.evaluate(formula))


def evaluate_fit_metrics(evaluate):
    return {
        "train_r2": evaluate("fit.r2"),
        "adj_r2": evaluate("fit.adj_r2"),
        "cv_mean": evaluate("held_out_r2"),
        "cv_sd": np.std(evaluate("fold_r2")),
        "resid_sd": evaluate("fit.resid_sd"),
    }


def test_the_published_data_with_many_features_gives_the_published_digits():
    X, y = make_regression(250, 100, n_informative=8, noise=50, random_state=0)
    folds = np.empty(250)
    for label, (_, rows) in enumerate(KFold(5, shuffle=True, random_state=0).split(X)):
        folds[rows] = label
    actual = evaluate_fit_metrics(
        create_data_evaluator({"X": X, "y": y, "folds": folds}, "fit", "fold_r2", "held_out_r2")
    )
    rounded = {name: round(value, 2 if name == "resid_sd" else 4) for name, value in actual.items()}
    assert rounded == PUBLISHED_FIGURES["lab4-regression"]


@pytest.mark.parametrize(("degree", "name"), [(1, "line"), (2, "quadratic")])
def test_the_published_parabola_gives_the_published_digits(degree, name):
    x = np.linspace(-3, 3, 200)
    y = x**2 + np.random.default_rng(0).normal(0, 1, 200)
    evaluate = create_data_evaluator(
        {"parabola": y, "degree": float(degree)}, "x", "curve", "leftover"
    )
    expected = PUBLISHED_FIGURES["lab4-parabola"]
    assert evaluate("leftover") == pytest.approx(expected[f"{name}_corr"], abs=0.0005)
    assert evaluate("curve.resid_sd") == pytest.approx(expected[f"{name}_sd"], abs=0.0005)


@pytest.mark.slow
def test_the_printed_figures_are_typical_of_the_labs_own_draws():
    runs = []
    for seed in range(12):
        evaluate = create_lab_evaluator(seed)
        parabola = {"line_corr": evaluate("leftover"), "line_sd": evaluate("curve.resid_sd")}
        runs.append(evaluate_fit_metrics(evaluate) | parabola)
    expected = PUBLISHED_FIGURES["lab4-regression"] | PUBLISHED_FIGURES["lab4-parabola"]
    for name in runs[0]:
        values = [run[name] for run in runs]
        assert expected[name] == pytest.approx(np.mean(values), abs=3 * np.std(values, ddof=1)), (
            name
        )


def test_the_default_seed_has_adjusted_r2_near_the_population_and_held_out_below():
    evaluate = create_lab_evaluator()
    assert evaluate("fit.r2") > evaluate("fit.adj_r2") > evaluate("held_out_r2") + 0.03
    assert evaluate("fit.adj_r2") == pytest.approx(evaluate("population_r2"), abs=0.015)


@pytest.mark.parametrize("knobs", [{"features": 8}, {"n": 1000}])
def test_fewer_features_or_more_rows_reduce_overfitting(knobs):
    difference_formula = "fit.r2 - held_out_r2"
    assert (
        create_lab_evaluator(**knobs)(difference_formula)
        < create_lab_evaluator()(difference_formula) / 3
    )


def test_the_quadratic_leaves_only_the_noise():
    evaluate = create_lab_evaluator(degree=2)
    assert evaluate("leftover") == pytest.approx(0, abs=1e-9)
    assert evaluate("curve.resid_sd") == pytest.approx(1, abs=0.15)
