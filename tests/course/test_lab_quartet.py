"""The lab on Anscombe's quartet, checked against its published figures."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, PredefinedSplit, cross_val_predict

from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))
QUARTET_CASES = [case for case in CASES["cases"] if case["id"].startswith("anscombe-")]
X, Y = (np.array([case["inputs"][name] for case in QUARTET_CASES], dtype=float) for name in "xy")
LESSON, ORIGIN = LIBRARY.get_lesson("anscombe/lab-quartet")


def create_lab_evaluator(**knobs):
    scope = build_lesson_scope(LESSON, ORIGIN, LESSON.seed, knobs)
    return lambda formula: np.array(to_json(scope.evaluate(formula)))


def approximate_expected_field(field):
    return pytest.approx([case["expected"][field] for case in QUARTET_CASES], rel=1e-9)


def test_the_table_holds_the_quartet():
    evaluate = create_lab_evaluator()
    assert np.array_equal(evaluate("xs"), X)
    assert np.array_equal(evaluate("ys"), Y)
    for name in ("r", "slope", "intercept"):
        assert evaluate(name) == approximate_expected_field(name)


@pytest.mark.parametrize(("knobs", "prefix"), [({}, "cv"), ({"k": "11", "split": "7"}, "loo")])
def test_held_out_errors_are_the_published_ones(knobs, prefix):
    evaluate = create_lab_evaluator(**knobs)
    assert evaluate("rmse[split - 1]") == approximate_expected_field(f"{prefix}_rmse")
    assert evaluate("mbe[split - 1]") == approximate_expected_field(f"{prefix}_mbe")


@pytest.mark.parametrize("k", LESSON.knobs["k"].values)
def test_another_shuffle_agrees_with_scikit_learn(k):
    evaluate = create_lab_evaluator(k=k)
    folds = PredefinedSplit(evaluate("folds[4]"))
    assert folds.get_n_splits() == int(k)
    for x, y, errors in zip(X, Y, evaluate("errors[:, 4]"), strict=True):
        predicted = cross_val_predict(LinearRegression(), x[:, None], y, cv=folds)
        assert errors == pytest.approx(y - predicted)
    assert evaluate("min(errors[3, :, 7])") > 4


def test_set_one_wins_about_half_of_the_shuffles():
    # The published 526 and the lab's count each come from 1,000 shuffles.
    win_count = create_lab_evaluator()("wins[0]")
    assert win_count == pytest.approx(526, abs=3 * np.sqrt(2 * 1000 / 4))
    # Of all 5,775 ways to make the three folds, set I wins 2,707.
    assert win_count == pytest.approx(1000 * 2707 / 5775, abs=3 * np.sqrt(1000 / 4))


def test_the_published_shuffles_give_the_published_counts():
    folds = np.empty((1000, 11))
    for seed, labels in enumerate(folds):
        for label, (_, held_out_rows) in enumerate(
            KFold(3, shuffle=True, random_state=seed).split(labels)
        ):
            labels[held_out_rows] = label
    scope = Scope({"x": X.T, "y": Y.T, "folds": folds})
    names = list(LESSON.let)
    for name in names[names.index("folds") + 1 :]:
        scope.names[name] = scope.evaluate(LESSON.let[name])
    lowest_mbe = "argmin(abs(mbe)) == 0"
    counts = f"[wins[0], sum({lowest_mbe}), sum({lowest_mbe} and argmin(rmse) == 0)]"
    assert to_json(scope.evaluate(counts)) == [526, 503, 336]
