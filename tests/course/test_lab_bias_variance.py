"""The lab on bias and variance, checked against the published figures."""

import json
from pathlib import Path

import numpy as np
import pytest

from drill.formula import scope as scopes
from drill.formula.display import to_json
from drill.questions.build import build_lesson_scope
from tests.course.catalogue import LIBRARY

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text("utf-8"))
[PUBLISHED_FIGURES] = [
    f["printed"] for f in CASES["published_figures"] if f["id"] == "lab3-bias-variance"
]
LESSON, ORIGIN = LIBRARY.get_lesson("bias-variance/lab-bias-variance")
TRAINING_SET_COUNT = 50


class ReplayGenerator(np.random.Generator):
    """A generator that replays the published inputs and noise, which were drawn one set at a
    time.
    """

    def __init__(self):
        super().__init__(np.random.PCG64(0))
        rng = np.random.default_rng(3)
        sets = [(rng.uniform(0, 1, 30), rng.normal(0, 0.3, 30)) for _ in range(TRAINING_SET_COUNT)]
        self.inputs, self.noise = np.swapaxes(sets, 0, 1)

    def random(self, size):
        assert size == self.inputs.shape
        return self.inputs

    def normal(self, mean, sd, size):
        assert (mean, sd, size) == (0, 0.3, self.noise.shape)
        return self.noise


def create_lab_evaluator(seed=LESSON.seed, **knobs):
    scope = build_lesson_scope(
        LESSON, ORIGIN, seed, {name: str(value) for name, value in knobs.items()}
    )
    return lambda formula: np.array(to_json(scope.evaluate(formula)))


def build_published_table(evaluate):
    """Build the published table, with one row per degree and the variance's divisor n − 1."""
    bias2 = evaluate("sim.bias2")
    variance = evaluate("sim.variance") * TRAINING_SET_COUNT / (TRAINING_SET_COUNT - 1)
    errors = [evaluate("sim.train_error"), evaluate("sim.test_error")]
    return np.column_stack([evaluate("sim.degrees"), *errors, bias2, variance, bias2 + variance])


def test_the_published_draws_give_the_published_digits(monkeypatch):
    original_factory = scopes.create_rng
    monkeypatch.setattr(
        scopes,
        "create_rng",
        lambda seed, name, redraw: (
            ReplayGenerator() if name == "sim" else original_factory(seed, name, redraw)
        ),
    )
    table = build_published_table(create_lab_evaluator())
    for row in PUBLISHED_FIGURES["rows"]:
        for actual, expected in zip(table[row[0] - 1], row, strict=True):
            assert round(actual, 2 if expected > 1000 else 4) == expected


def test_the_printed_low_degrees_are_typical_of_the_labs_own_draws():
    runs = np.array(
        [build_published_table(create_lab_evaluator(seed))[[0, 2], 1:] for seed in range(20)]
    )
    expected = np.array(PUBLISHED_FIGURES["rows"])[:2, 1:]
    assert np.all(np.abs(expected - runs.mean(axis=0)) < 3 * runs.std(axis=0, ddof=1))


@pytest.mark.parametrize(("n", "best"), [(30, 3), (100, 5)])
@pytest.mark.parametrize("sets", LESSON.knobs["sets"].values)
def test_the_best_degree_rises_with_the_points(n, best, sets):
    assert create_lab_evaluator(n=n, sets=sets)("sim.best_degree") == best


@pytest.mark.parametrize("n", LESSON.knobs["n"].values)
@pytest.mark.parametrize("noise", LESSON.knobs["noise"].values)
def test_only_training_error_falls_at_every_step(n, noise):
    evaluate = create_lab_evaluator(n=n, noise=noise)
    assert np.all(np.diff(evaluate("sim.train_error")) < 0)
    assert np.any(np.diff(evaluate("sim.test_error")) > 0)
    assert evaluate("sim.test_error") == pytest.approx(evaluate("sim.bias2 + sim.variance"))


def test_the_learning_curves_converge_to_bias_squared_plus_noise():
    evaluate = create_lab_evaluator(degree=1, sets=400)
    plateau = PUBLISHED_FIGURES["rows"][0][3] + 0.3**2
    assert evaluate("curve.train_error[-1]") == pytest.approx(plateau, abs=0.01)
    assert evaluate("curve.expected_error[-1]") == pytest.approx(plateau, abs=0.01)
