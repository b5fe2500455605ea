"""Functions that build and rearrange lists. In a list of rows they work along each row."""

from math import prod
from types import SimpleNamespace

import numpy as np

from drill.formula.cost_budget import ELEMENT_ALLOCATION_COST, ELEMENT_SORT_COST
from drill.formula.display import snap_to_half
from drill.formula.registry import register_function
from drill.formula.values import (
    Frame,
    PythonValue,
    RawValue,
    count_elements,
    create_booleans,
    describe_type,
    is_text,
)
from drill.stats.columns import find_levels, is_missing
from drill.stats.inputs import Floats

register_reduction = register_function("lists")
register_copy = register_function("lists", element_cost=ELEMENT_ALLOCATION_COST)
register_sort = register_function("lists", element_cost=ELEMENT_SORT_COST)
register_ranking = register_function("lists", element_cost=8 * ELEMENT_SORT_COST)


def require_list(value: RawValue) -> np.ndarray:
    """Return `value` as an array of at least one dimension, or raise `ValueError`."""
    if not isinstance(value, np.ndarray | float | bool | str):
        raise ValueError(f"expected a list of numbers or of texts, not {describe_type(value)}")
    return np.atleast_1d(np.asarray(value, dtype=object if is_text(value) else None))


def _has_undefined(x: Floats) -> np.ndarray:
    return np.asarray(is_missing(require_list(x)).any(axis=-1))


@register_reduction
def len_(x: RawValue) -> PythonValue:
    """The number of items, or of rows."""
    if isinstance(x, Frame):
        return x.row_count
    return len(x if isinstance(x, tuple) else require_list(x))


@register_reduction
def sum_(x: Floats) -> PythonValue:
    """The total. True counts as 1, so sum(x > 0) counts."""
    return np.asarray(require_list(x).sum(axis=-1))


@register_reduction
def prod_(x: Floats) -> PythonValue:
    """The product."""
    return np.asarray(require_list(x).prod(axis=-1))


@register_reduction
def any_(x: Floats) -> PythonValue:
    """True if some item is true."""
    is_any_true = (np.abs(require_list(x)) > 0).any(axis=-1)
    return create_booleans(np.asarray(is_any_true), _has_undefined(x) & ~is_any_true)


@register_reduction
def all_(x: Floats) -> PythonValue:
    """True if every item is true."""
    is_all_true = require_list(x).all(axis=-1)
    return create_booleans(np.asarray(is_all_true), _has_undefined(x) & is_all_true)


@register_reduction
def argmin(x: Floats) -> PythonValue:
    """The position, from 0, of the smallest item."""
    return np.asarray(np.where(_has_undefined(x), np.nan, require_list(x).argmin(axis=-1)))


@register_reduction
def argmax(x: Floats) -> PythonValue:
    """The position, from 0, of the largest item, or of the first true one."""
    return np.asarray(np.where(_has_undefined(x), np.nan, require_list(x).argmax(axis=-1)))


@register_sort
def sort(x: Floats) -> PythonValue:
    """The list in ascending order."""
    return np.sort(require_list(x))


@register_ranking
def argsort(x: Floats) -> PythonValue:
    """The positions that would sort x: y[argsort(x)] puts y in the order of x."""
    return np.argsort(require_list(x), kind="stable")


@register_ranking
def rank(x: Floats) -> PythonValue:
    """Ranks from 1, with ties sharing their mean rank."""
    if x.ndim != 1:
        raise ValueError(f"x must be a flat list, not {describe_type(x)}")
    ordered = np.sort(x)
    ranks = (np.searchsorted(ordered, x) + np.searchsorted(ordered, x, "right") + 1) / 2
    return np.where(np.isnan(x), np.nan, ranks)


@register_ranking
def unique(x: RawValue) -> PythonValue:
    """The distinct items, in order. An undefined item is not among them."""
    return find_levels(require_list(x))


@register_reduction
def reverse(x: RawValue) -> PythonValue:
    """The list in reverse order."""
    return require_list(x)[..., ::-1]


@register_copy
def cumsum(x: Floats) -> PythonValue:
    """Running totals."""
    return require_list(x).cumsum(axis=-1)


@register_copy
def cummax(x: Floats) -> PythonValue:
    """The running maximum."""
    return np.maximum.accumulate(require_list(x), axis=-1)


@register_copy
def cummin(x: Floats) -> PythonValue:
    """The running minimum."""
    return np.minimum.accumulate(require_list(x), axis=-1)


@register_copy
def diff(x: Floats) -> PythonValue:
    """Each item minus the one before it."""
    return np.diff(require_list(x))


def _require_same_type(items: tuple[RawValue, ...]) -> list[np.ndarray]:
    if len({is_text(item) for item in items}) != 1:
        raise ValueError("give lists of numbers or lists of texts, not a mix")
    return [require_list(item) for item in items]


@register_function("lists", estimate_size=lambda arguments: count_elements(arguments.lists))
def concat(*lists: RawValue) -> PythonValue:
    """Lists and single items joined end to end, or the rows of data frames."""
    frames = [value for value in lists if isinstance(value, Frame)]
    if frames and len(frames) == len(lists):
        if any(set(frame.fields) != set(frames[0].fields) for frame in frames):
            raise ValueError("the data frames must have the same columns")
        parts = {name: tuple(frame.columns[name] for frame in frames) for name in frames[0].fields}
        return Frame(
            {
                name: np.concatenate(_require_same_type(column_parts))
                for name, column_parts in parts.items()
            }
        )
    return np.concatenate(_require_same_type(lists), axis=-1)


@register_function("lists", estimate_size=lambda arguments: count_elements(arguments.lists))
def columns(*lists: RawValue) -> PythonValue:
    """Lists side by side, as the rows that a regression takes."""
    return np.column_stack(_require_same_type(lists))


@register_reduction
def transpose(x: RawValue) -> PythonValue:
    """Rows as columns: mean(transpose(x)) is the mean of each column."""
    return require_list(x).T


@register_function("lists", estimate_work=lambda arguments: 10 * arguments.x.size**1.5)
def inverse(x: Floats) -> PythonValue:
    """The inverse of a square matrix, which is undefined if the matrix is singular."""
    if x.ndim != 2 or x.shape[0] != x.shape[1] or x.size == 0:
        raise ValueError(
            f"x must have as many rows as columns, like [[2, 1], [1, 3]], but is {describe_type(x)}"
        )
    if not np.isfinite(x).all() or np.linalg.matrix_rank(x) < len(x):
        return np.full(x.shape, np.nan)
    return np.linalg.inv(x)


@register_copy
def reshape(x: RawValue, *shape: int) -> PythonValue:
    """The same items in rows: reshape(x, 3, 4) has 3 rows of 4, and reshape(x, -1) is flat."""
    if prod(shape) == 0:
        raise ValueError("every dimension of the shape must be other than 0")
    return require_list(x).reshape(shape)


def _estimate_repeat_size(arguments: SimpleNamespace) -> float:
    total = float(np.abs(arguments.times).sum())
    return total if arguments.times.size > 1 else total * count_elements(arguments.x)


@register_function("lists", estimate_size=_estimate_repeat_size)
def repeat(x: RawValue, times: Floats) -> PythonValue:
    """Each item `times` times: repeat([1, 0], [3, 2]) is [1, 1, 1, 0, 0]."""
    if np.any(snap_to_half(times) % 1):
        raise ValueError("times must be whole numbers")
    return np.repeat(require_list(x), np.rint(times).astype(np.intp))


def _count_steps(start: float, stop: float | None, step: float) -> float:
    if step == 0:
        raise ValueError("step cannot be 0")
    return float(np.ceil(snap_to_half((start if stop is None else stop - start) / step)))


@register_function(
    "lists",
    estimate_size=lambda arguments: _count_steps(arguments.start, arguments.stop, arguments.step),
)
def arange(start: float, stop: float | None = None, step: float = 1) -> PythonValue:
    """From start up to, but not including, stop. arange(3) is [0, 1, 2]."""
    return (0 if stop is None else start) + step * np.arange(_count_steps(start, stop, step))


@register_function("lists", estimate_size=lambda arguments: arguments.count)
def linspace(start: float, stop: float, count: int) -> PythonValue:
    """`count` evenly spaced numbers, with both ends included."""
    return np.linspace(start, stop, count)
