"""Bias and variance of polynomial fits, found by simulation."""

from collections.abc import Callable, Mapping
from math import sqrt
from types import SimpleNamespace

import numpy as np
from numpy.typing import ArrayLike

from drill import stats
from drill.formula import bands, mistakes
from drill.formula.mistakes import Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.values import count_elements
from drill.stats.inputs import Floats, validate_numbers, validate_sample

_ERROR_NAMES = {
    "bias2": "bias²",
    "variance": "the variance",
    "test_error": "bias² + variance",
    "expected_error": "bias² + variance + noise",
    "train_error": "the training error",
}
_GRID_POINT_COUNT = 100
_WORK_PER_ELEMENT = 30


def _build_error_rules(
    errors: Mapping[str, Floats], get_se: Callable[[str], Floats], set_count: int
) -> FieldRules:
    """Build rules for `errors`, which are means over training sets and may be confused."""

    def create_substitution(actual: str, expected: str) -> Mistake:
        return mistakes.create_substitution(
            _ERROR_NAMES[actual], _ERROR_NAMES[expected], lambda: errors[actual]
        )

    def create_rule(field: str) -> rules.MarkingRule:
        return rules.create_simulated_rule(
            lambda error: bands.compute_simulated_band(
                error, get_se(field) * sqrt(set_count), set_count
            ),
            *(create_substitution(other, field) for other in errors if other != field),
        )

    return {field: create_rule(field) for field in errors}


def _count_fit_elements(
    set_count: float, n: float, degrees: ArrayLike, point_count: float
) -> float:
    """Count the elements of the design matrices and of the predictions."""
    degree_array = validate_numbers(degrees, "degrees")
    term_count = float(np.abs(degree_array).max()) + 2
    return abs(set_count) * (abs(n) * term_count + degree_array.size * (point_count + term_count))


def _build_bias_variance_rules(call: ProcedureCall[stats.BiasVariance]) -> FieldRules:
    result = call.result
    set_count = int(call.arguments.sets)

    def compute_best_degree_band(_: Floats) -> bands.Band:
        """Return the range of degrees that could have the lowest test error in a rerun."""
        best = int(np.argmin(result.test_error))
        sd = result.monte_carlo_se("test_error")[best] * sqrt(set_count)
        threshold = bands.compute_simulated_band(result.test_error[best], sd, set_count).high
        tied = result.degrees[result.test_error <= threshold]
        return bands.Band(np.asarray(tied.min()), np.asarray(tied.max()))

    errors = {
        "bias2": result.bias2,
        "variance": result.variance,
        "test_error": result.test_error,
        "expected_error": result.expected_error,
        "train_error": result.train_error,
    }
    return {
        **_build_error_rules(errors, result.monte_carlo_se, set_count),
        "best_degree": rules.MarkingRule("count", (compute_best_degree_band,), is_simulated=True),
        "mean_prediction": rules.SIMULATED_RULE,
    }


def _estimate_bias_variance_size(arguments: SimpleNamespace) -> float:
    n = arguments.n if arguments.x is None else count_elements(arguments.x)
    point_count = _GRID_POINT_COUNT if arguments.grid is None else count_elements(arguments.grid)
    return _count_fit_elements(arguments.sets, n, arguments.degrees, point_count)


declare_procedure(
    stats.bias_variance,
    rules=_build_bias_variance_rules,
    estimate_size=_estimate_bias_variance_size,
    estimate_work=lambda arguments: _WORK_PER_ELEMENT * _estimate_bias_variance_size(arguments),
)


def _build_learning_curve_rules(call: ProcedureCall[stats.LearningCurve]) -> FieldRules:
    curve = call.result
    errors = {
        "bias2": curve.bias2,
        "variance": curve.variance,
        "expected_error": curve.expected_error,
        "train_error": curve.train_error,
    }
    return {
        **_build_error_rules(
            errors, lambda name: getattr(curve, f"{name}_se"), int(call.arguments.sets)
        ),
        **{f"{name}_se": rules.SIMULATED_RULE for name in errors},
    }


def _estimate_learning_curve_size(arguments: SimpleNamespace) -> float:
    sizes = validate_sample(arguments.sizes, "sizes").tolist()
    return sum(
        _count_fit_elements(arguments.sets, n, arguments.degree, _GRID_POINT_COUNT) + 2e4
        for n in sizes
    )


declare_procedure(
    stats.learning_curve,
    rules=_build_learning_curve_rules,
    estimate_size=_estimate_learning_curve_size,
    estimate_work=lambda arguments: _WORK_PER_ELEMENT * _estimate_learning_curve_size(arguments),
)
