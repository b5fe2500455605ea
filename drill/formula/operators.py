"""Arithmetic, comparison and indexing operators, and the rules for which bands they preserve."""

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from math import isnan, prod

import numpy as np

from drill.document.figures import Plot
from drill.formula.cost_budget import CostBudget, WorkLimitError, count_broadcast_elements
from drill.formula.propagation import (
    is_simulated,
    propagate_affine_transform,
    propagate_simulation_flag,
    propagate_transform,
)
from drill.formula.syntax import FormulaError
from drill.formula.values import (
    MAX_STRING_LENGTH,
    AnnotatedValue,
    Frame,
    RawValue,
    Record,
    UndefinedValueError,
    Value,
    convert_from_python,
    create_booleans,
    describe_type,
    is_text,
    require_integer,
    require_numbers,
    unwrap_value,
)
from drill.stats.columns import is_missing
from drill.stats.inputs import Floats

MAX_LAYER_COUNT = 40
# What numpy takes as the index along one axis.
type _Index = int | slice | np.ndarray


def _divide(left: Floats, right: Floats) -> Floats:
    return left / np.where(right == 0, np.nan, right)


_ARITHMETIC_OPERATORS: dict[type, tuple[str, Callable[[Floats, Floats], Floats]]] = {
    ast.Add: ("+", np.add),
    ast.Sub: ("-", np.subtract),
    ast.Mult: ("*", np.multiply),
    ast.Div: ("/", _divide),
    ast.FloorDiv: ("//", lambda left, right: np.floor(np.round(_divide(left, right), 11))),
    ast.Mod: ("%", np.mod),
    ast.Pow: ("^", np.power),
    ast.MatMult: ("@", np.matmul),
}


def apply_arithmetic(operator: type, left: Value, right: Value, cost_budget: CostBudget) -> Value:
    """Apply the binary `operator`, an `ast` class. `+` also joins texts and overlays plots."""
    symbol, apply = _ARITHMETIC_OPERATORS[operator]
    if symbol == "+" and isinstance(left, Plot) and isinstance(right, Plot):
        return _overlay_plots(left, right)
    first = unwrap_value(left)
    second = unwrap_value(right)
    if symbol == "+" and isinstance(first, str) and isinstance(second, str):
        if len(first) + len(second) > MAX_STRING_LENGTH:
            raise WorkLimitError(f"A text can be at most {MAX_STRING_LENGTH:,} characters long.")
        return first + second
    label = f"Each side of `{symbol}`"
    a = require_numbers(first, label)
    b = require_numbers(second, label)
    if symbol == "@":
        _charge_product(a, b, cost_budget)
    elif a.ndim or b.ndim:
        cost_budget.charge_allocation(count_broadcast_elements(a, b))
    result = convert_from_python(apply(a, b))
    if symbol in ("+", "-", "*", "/") and (source := _find_band_source(left, right)):
        if source is left:
            return propagate_affine_transform(source, result, lambda value: apply(value, b))
        if symbol != "/":
            return propagate_affine_transform(source, result, lambda value: apply(a, value))
    return propagate_simulation_flag(result, (left, right))


def _find_band_source(left: Value, right: Value) -> AnnotatedValue | None:
    """Return the less exact of `left` and `right`, whose band the result keeps, or None.

    The other operand is treated as a constant.
    """
    if not (difference := _rank_inexactness(left) - _rank_inexactness(right)):
        return None
    source = left if difference > 0 else right
    if not isinstance(source, AnnotatedValue) or (source.is_simulated and source.band is None):
        return None
    return source


def _rank_inexactness(value: Value) -> int:
    if not isinstance(value, AnnotatedValue):
        return 0
    if value.is_simulated:
        return 3
    return 1 if value.kind in ("number", "count") else 2


def _charge_product(a: np.ndarray, b: np.ndarray, cost_budget: CostBudget) -> None:
    if not (1 <= a.ndim <= 2 and 1 <= b.ndim <= 2 and a.shape[-1] == len(b)):
        raise FormulaError(f"`@` cannot multiply {describe_type(a)} by {describe_type(b)}.")
    size = prod(a.shape[:-1]) * prod(b.shape[1:])
    cost_budget.charge_allocation(size)
    cost_budget.charge_work(size * len(b))


def _overlay_plots(base: Plot, overlay: Plot) -> Plot:
    if len(base.series) + len(overlay.series) > MAX_LAYER_COUNT:
        raise WorkLimitError(f"A plot can have at most {MAX_LAYER_COUNT} layers.")
    if base.is_stacked or overlay.is_stacked:
        raise FormulaError(
            "Stacked bars cannot be overlaid. Use `panels` to set plots side by side."
        )
    # Where both plots set an option, the base plot's is kept.
    options = {name: value or getattr(overlay, name) for name, value in vars(base).items()}
    return Plot(**{**options, "series": base.series + overlay.series})


def compare_values(operator: type, left: Value, right: Value, cost_budget: CostBudget) -> Value:
    """Compare `left` with `right`, ignoring rounding error, so that 0.1 + 0.2 <= 0.3 is true."""
    left = unwrap_value(left)
    right = unwrap_value(right)
    cost_budget.charge_allocation(count_broadcast_elements(left, right))
    if any(isinstance(side, float) and isnan(side) for side in (left, right)):
        raise UndefinedValueError("One side of a comparison is undefined.")
    if is_text(left) and is_text(right) and operator in (ast.Eq, ast.NotEq):
        a = np.asarray(left, dtype=object)
        b = np.asarray(right, dtype=object)
        return create_booleans(
            a == b if operator is ast.Eq else a != b, is_missing(a) | is_missing(b)
        )
    a, b = (require_numbers(side, "Each side of this comparison") for side in (left, right))
    tolerance = 1e-13 * np.sign(b)
    low = b * (1 - tolerance)
    high = b * (1 + tolerance)
    outcomes: dict[type, Callable[[], np.ndarray]] = {
        ast.Lt: lambda: a < low,
        ast.LtE: lambda: a <= high,
        ast.Gt: lambda: a > high,
        ast.GtE: lambda: a >= low,
        ast.Eq: lambda: (low <= a) & (a <= high),
        ast.NotEq: lambda: ~((low <= a) & (a <= high)),
    }
    return create_booleans(outcomes[operator](), np.isnan(a) | np.isnan(b))


def _convert_logical_operands(operands: list[Value], cost_budget: CostBudget) -> list[Floats]:
    sides = [require_numbers(operand, "Each side of `and`, `or` or `not`") for operand in operands]
    cost_budget.charge_allocation(count_broadcast_elements(*sides))
    return sides


def apply_not(operand: Value, cost_budget: CostBudget) -> Value:
    """Return the logical negation of `operand`, element by element."""
    [side] = _convert_logical_operands([operand], cost_budget)
    return propagate_simulation_flag(create_booleans(side == 0, np.isnan(side)), [operand])


def apply_and_or(*, is_or: bool, operands: list[Value], cost_budget: CostBudget) -> Value:
    """Apply `or` or `and`. An undefined operand gives undefined, unless another is decisive."""
    sides = _convert_logical_operands(operands, cost_budget)
    decisive_masks = (np.abs(side) > 0 if is_or else side == 0 for side in sides)
    is_decided = reduce(np.logical_or, decisive_masks)
    undefined = reduce(np.logical_or, map(np.isnan, sides)) & ~is_decided
    return propagate_simulation_flag(
        create_booleans(is_decided if is_or else ~is_decided, undefined), operands
    )


def read_field(owner: Value, name: str) -> Value:
    """Return the field `name` of `owner`, which must be a result or a data frame."""
    record = unwrap_value(owner)
    if not isinstance(record, Record):
        raise FormulaError(
            f"`.{name}` needs a result or a data frame, not {describe_type(record)}."
        )
    return propagate_simulation_flag(record.get_field(name), [owner])


def _index_frame(frame: Frame, positions: list[Value | slice], cost_budget: CostBudget) -> RawValue:
    """Select one column, several columns or some rows of `frame`."""
    if len(positions) > 1:
        raise FormulaError(
            'Select the rows first and then the columns, as in `d[d.x > 3][["x", "y"]]`.'
        )
    selector = positions[0] if isinstance(positions[0], slice) else unwrap_value(positions[0])
    if isinstance(selector, slice):
        return frame.select_rows(selector)
    if isinstance(selector, str):
        return frame.get_field(selector)
    if isinstance(selector, np.ndarray) and is_text(selector) and selector.size:
        cost_budget.charge_allocation(selector.size * 100)
        return Frame({str(name): frame.get_field(str(name)) for name in selector.flat}, frame.title)
    rows = np.atleast_1d(_convert_index(selector))
    cost_budget.charge_allocation(rows.size * len(frame.fields))
    if rows.ndim == 1:
        with suppress(IndexError):
            return frame.select_rows(rows)
    raise FormulaError(
        f"That position or mask does not fit a data frame of {frame.row_count} rows. "
        "Positions count from 0."
    )


def apply_index(target: Value, positions: list[Value | slice], cost_budget: CostBudget) -> Value:
    """Return `target[positions]`, with the band and mistakes indexed in the same way."""
    items = unwrap_value(target)
    selectors = [position for position in positions if not isinstance(position, slice)]
    if isinstance(items, Frame):
        return propagate_simulation_flag(
            _index_frame(items, positions, cost_budget), (target, *selectors)
        )
    if isinstance(items, float) and isnan(items):
        return items
    if not isinstance(items, np.ndarray | tuple):
        raise FormulaError(f"Only a list can be indexed with `[…]`, not {describe_type(items)}.")
    indices = tuple(
        position if isinstance(position, slice) else _convert_index(unwrap_value(position))
        for position in positions
    )
    try:
        if isinstance(items, tuple):
            if not isinstance(indices[0], int):
                raise FormulaError(
                    "A list of mixed types can be indexed only by a single position."
                )
            return propagate_simulation_flag(items[indices[0]], (target,))
        cost_budget.charge_allocation(_estimate_selection_size(items, indices))
        result = convert_from_python(items[indices])
    except IndexError:
        raise FormulaError(
            f"That position or mask does not fit {describe_type(items)}. Positions count from 0."
        ) from None
    if not isinstance(target, AnnotatedValue) or any(map(is_simulated, selectors)):
        return propagate_simulation_flag(result, (target, *selectors))
    selection = propagate_transform(
        target, result, lambda array: np.broadcast_to(array, items.shape)[indices]
    )
    has_both_ends = isinstance(result, np.ndarray) and result.shape[-1] == 2
    if target.kind == "interval" and not has_both_ends:
        return replace(selection, kind="measured")
    return selection


def _convert_index(position: RawValue) -> int | np.ndarray:
    if not isinstance(position, np.ndarray):
        return require_integer(position, "A position")
    if position.dtype == bool:
        return position
    numbers = require_numbers(position, "Positions")
    undefined = np.isnan(numbers)
    if undefined.any() and np.isin(numbers[~undefined], (0, 1)).all():
        # `numbers` is a boolean mask in which nan, meaning undefined, selects nothing.
        return np.asarray(numbers == 1)
    integers = numbers.astype(np.intp)
    if np.any(integers != position):
        raise FormulaError("Positions must be whole numbers.")
    return integers


def _estimate_selection_size(items: np.ndarray, indices: tuple[_Index, ...]) -> int:
    """Return an upper bound on the size of `items[indices]`."""
    size = prod(items.shape[len(indices) :])
    for position, length in zip(indices, items.shape, strict=False):
        if isinstance(position, slice):
            size *= length
    return size * count_broadcast_elements(*indices)
