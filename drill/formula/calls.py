"""Function calls: argument validation, cost charging, execution and result wrapping."""

import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

import numpy as np

from drill.core.errors import DrillError
from drill.formula.access import create_call_error
from drill.formula.cost_budget import OPERATION_COST, CostBudget, count_broadcast_elements
from drill.formula.procedures.declaration import ProcedureCall
from drill.formula.propagation import is_simulated, propagate_abs, propagate_simulation_flag
from drill.formula.registry import Function
from drill.formula.syntax import FormulaError
from drill.formula.values import (
    AnnotatedValue,
    Frame,
    RawValue,
    Record,
    UndefinedValueError,
    Value,
    convert_from_python,
    count_elements,
    describe_type,
    require_boolean,
    require_integer,
    require_number,
    require_numbers,
    require_text,
    unwrap_value,
)
from drill.stats.design import Data
from drill.stats.fitted_models import FittedModel
from drill.stats.flexibility import TruthFunction
from drill.stats.inputs import Floats, UndefinedError
from drill.stats.linear_models import LinearModel

# Converters by parameter annotation. An argument with any other annotation is only unwrapped.
_CONVERTERS: dict[object, Callable[[Value, str], object]] = {
    annotation: converter
    for annotations, converter in [
        ((Floats, Floats | None), require_numbers),
        ((float, float | None), require_number),
        ((int, int | None), require_integer),
        ((bool, bool | None), require_boolean),
        ((str, str | None), require_text),
    ]
    for annotation in annotations
}
# From Python, a statistic may be a function. A formula can only name one.
_CONVERTERS[str | Callable[..., Floats]] = require_text


def _require_frame_columns(value: Value, label: str) -> Mapping[str, np.ndarray]:
    if not isinstance(frame := unwrap_value(value), Frame):
        raise FormulaError(
            f"{label} must be a data frame, as in frame(x=x), not {describe_type(frame)}."
        )
    return frame.columns


def _require_model(value: Value, label: str) -> FittedModel:
    if not isinstance(value, Record) or not isinstance(value.result, FittedModel):
        raise FormulaError(f"{label} must be a result of `linear_model` or `logistic_model`.")
    return value.result


_CONVERTERS |= {
    Data: _require_frame_columns,
    FittedModel: _require_model,
    LinearModel: _require_model,
}


def call_function(
    function: Function,
    arguments: list[Value],
    keywords: dict[str, Value],
    cost_budget: CostBudget,
    get_rng: Callable[[], np.random.Generator],
    compile_curve: Callable[[str], TruthFunction],
) -> Value:
    """Call `function`, charging `cost_budget`, and return the result as a formula value.

    `get_rng` returns the formula's random generator, and `compile_curve` converts a formula in x to
    a function.
    """
    values = [*arguments, *keywords.values()]
    bound = _bind_arguments(function, values, len(arguments), tuple(keywords), compile_curve)
    bound_arguments = SimpleNamespace(**bound.arguments)
    try:
        _charge_call(function, bound_arguments, values, cost_budget)
        rng_keywords = {"rng": get_rng()} if function.is_random else {}
        result = function.body(*bound.args, **bound.kwargs, **rng_keywords)
    except FormulaError:
        raise
    except (DrillError, ValueError, ZeroDivisionError) as error:
        # drill and numpy raise these for invalid values. Any other error is a bug in drill.
        error_class = UndefinedValueError if isinstance(error, UndefinedError) else FormulaError
        raise error_class(f"`{function.name}`: {str(error).rstrip('.')}.") from None
    if function.procedure:
        procedure_call = ProcedureCall(function.body, bound_arguments, result)
        return function.procedure.create_record(
            procedure_call, is_simulated=any(map(is_simulated, values))
        )
    value = result if isinstance(result, AnnotatedValue) else convert_from_python(result)
    if function.group == "figures":
        return value
    if function.name == "abs" and isinstance(values[0], AnnotatedValue):
        return propagate_abs(values[0], unwrap_value(value))
    return propagate_simulation_flag(value, values)


def _bind_arguments(
    function: Function,
    values: list[Value],
    positional_count: int,
    keywords: tuple[str, ...],
    compile_curve: Callable[[str], TruthFunction],
) -> inspect.BoundArguments:
    """Convert and bind `values`: `positional_count` positional ones, then one per keyword."""
    positions, defaults = _compute_binding(function, positional_count, keywords)
    converted = defaults.copy()
    for name, position in positions.items():
        annotation = function.signature.parameters[name].annotation
        convert = _CONVERTERS.get(annotation, _unwrap_argument)
        label = f"`{name}` of `{function.name}`"
        if isinstance(position, tuple):
            converted[name] = tuple(convert(values[index], label) for index in position)
        elif isinstance(position, dict):
            converted[name] = {
                keyword: unwrap_value(values[index]) for keyword, index in position.items()
            }
        elif annotation == TruthFunction:
            converted[name] = compile_curve(require_text(values[position], label))
        else:
            converted[name] = convert(values[position], label)
    return inspect.BoundArguments(function.signature, converted)


@lru_cache(maxsize=1024)
def _compute_binding(
    function: Function, positional_count: int, keywords: tuple[str, ...]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the argument indices of each parameter, and all arguments with defaults applied.

    The result is cached: binding takes longer than most calls, and depends only on the call's
    syntax.
    """
    keyword_indices = {keyword: index for index, keyword in enumerate(keywords, positional_count)}
    try:
        bound = function.signature.bind(*range(positional_count), **keyword_indices)
    except TypeError as error:
        raise create_call_error(function, keywords, error) from None
    positions = dict(bound.arguments)
    bound.apply_defaults()
    return positions, bound.arguments


def _unwrap_argument(value: Value, label: str) -> RawValue:
    return unwrap_value(value)


def _charge_call(
    function: Function, arguments: SimpleNamespace, values: list[Value], cost_budget: CostBudget
) -> None:
    if function.is_elementwise:
        element_count = count_broadcast_elements(*map(unwrap_value, values))
        cost_budget.charge_allocation(element_count)
    else:
        element_count = sum(map(count_elements, values))
    if function.estimate_size:
        cost_budget.charge_allocation(function.estimate_size(arguments))
    cost_budget.charge_work(3 * OPERATION_COST + element_count * function.element_cost)
    if function.estimate_work:
        cost_budget.charge_work(function.estimate_work(arguments))
