"""Data frames, and summaries of one column by the values of others."""

import hashlib
from collections.abc import Callable
from math import prod
from types import SimpleNamespace

import numpy as np

from drill.formula.cost_budget import ELEMENT_ALLOCATION_COST, ELEMENT_SORT_COST, TEXT_ELEMENT_COST
from drill.formula.display import format_value
from drill.formula.functions.lists import require_list
from drill.formula.registry import register_function
from drill.formula.values import (
    AnnotatedValue,
    Frame,
    PythonValue,
    RawValue,
    convert_from_python,
    count_elements,
    describe_type,
)
from drill.stats.columns import find_levels, is_missing
from drill.stats.inputs import Floats, compute_sample_variance

MAX_GROUP_COUNT = 10_000


def _require_flat_list(value: RawValue, label: str) -> np.ndarray:
    column = require_list(value)
    if column.ndim != 1:
        raise ValueError(f"{label} must be a flat list, not {describe_type(value)}")
    return column


def _estimate_frame_size(arguments: SimpleNamespace) -> float:
    max_length = max(map(count_elements, arguments.columns.values()), default=0)
    row_count = max(
        (source.row_count for source in arguments.frames if isinstance(source, Frame)), default=0
    )
    return max(row_count, max_length) * len(arguments.columns)


@register_function("frames", estimate_size=_estimate_frame_size)
def frame(*frames: RawValue, **columns: RawValue) -> PythonValue:
    """A data frame: frame(x=x, g=g). frame(d, z=log(d.x)) is d with a column added or replaced."""
    all_columns: dict[str, np.ndarray] = {}
    for source in frames:
        if not isinstance(source, Frame):
            raise ValueError("name each column, as in frame(x=x, y=y)")
        all_columns |= source.columns
    all_columns |= {name: _require_flat_list(value, f"`{name}`") for name, value in columns.items()}
    if not all_columns:
        raise ValueError("give at least one column, as in frame(x=x)")
    scalar_names = {name for name, value in columns.items() if not isinstance(value, np.ndarray)}
    lengths = {
        name: len(column) for name, column in all_columns.items() if name not in scalar_names
    }
    if len(set(lengths.values())) > 1:
        listing = ", ".join(f"`{name}` has {length}" for name, length in lengths.items())
        raise ValueError(f"the columns must have the same length, but {listing}")
    row_count = max(lengths.values(), default=1)
    return Frame(
        all_columns | {name: np.repeat(all_columns[name], row_count) for name in scalar_names}
    )


def _encode_groups(keys: list[np.ndarray]) -> tuple[list[np.ndarray], np.ndarray, np.ndarray]:
    """Return the levels of each key, the mask of complete rows, and those rows' flat group
    indices.
    """
    if len(set(map(len, keys))) != 1:
        raise ValueError("the lists must have the same length")
    levels = [find_levels(key) for key in keys]
    if not 0 < prod(map(len, levels)) <= MAX_GROUP_COUNT:
        raise ValueError(f"there must be between 1 and {MAX_GROUP_COUNT:,} groups")
    is_complete = ~np.any([is_missing(key) for key in keys], axis=0)
    codes = [
        np.searchsorted(key_levels, key[is_complete])
        for key_levels, key in zip(levels, keys, strict=True)
    ]
    return levels, is_complete, np.asarray(np.ravel_multi_index(codes, [*map(len, levels)]))


def _compute_variance(values: Floats) -> float:
    return compute_sample_variance(values) if len(values) > 1 else np.nan


_SUMMARIES: dict[str, Callable[[Floats], float]] = {
    "n": len,
    "sum": np.sum,
    "mean": np.mean,
    "sd": lambda values: _compute_variance(values) ** 0.5,
    "var": _compute_variance,
    "se": lambda values: (_compute_variance(values) / len(values)) ** 0.5,
    "min": np.min,
    "median": np.median,
    "max": np.max,
}


def _estimate_summary_work(arguments: SimpleNamespace) -> float:
    keys = [arguments.group, *arguments.groups.values()]
    group_count = prod(
        len(set(require_list(key).ravel().tolist())) for key in keys if key is not None
    )
    return float(200_000 * min(group_count, arguments.values.size, MAX_GROUP_COUNT))


@register_function("frames", element_cost=TEXT_ELEMENT_COST, estimate_work=_estimate_summary_work)
def summarise(values: Floats, group: RawValue | None = None, **groups: RawValue) -> PythonValue:
    """A data frame with one row for each group: `group`, n, sum, mean, sd, var, se, min, median and
    max.

    summarise(d.y, arm=d.arm, week=d.week) has a row for each pair that occurs.
    """
    keys_by_name = groups if group is None else {"group": group, **groups}
    if not keys_by_name or keys_by_name.keys() & _SUMMARIES.keys():
        raise ValueError(
            "give the groups, as in summarise(y, g), and do not name one after a summary such as "
            "`mean`"
        )
    keys = [_require_flat_list(key, f"`{name}`") for name, key in keys_by_name.items()]
    if values.shape != keys[0].shape:
        raise ValueError("the values and the groups must be flat lists of the same length")
    levels, is_complete, group_indices = _encode_groups(keys)
    order = np.argsort(group_indices, kind="stable")
    occupied, starts = np.unique(group_indices[order], return_index=True)
    members = np.split(values[is_complete][order], starts)[1:]
    codes = np.unravel_index(occupied, [*map(len, levels)])
    columns = {
        name: key_levels[code]
        for name, key_levels, code in zip(keys_by_name, levels, codes, strict=True)
    }
    for name, summary in _SUMMARIES.items():
        columns[name] = np.array(
            [summary(group_values) for group_values in members], dtype=np.float64
        )
    return Frame(columns)


@register_function("frames", element_cost=TEXT_ELEMENT_COST)
def crosstab(a: RawValue, b: RawValue | None = None) -> AnnotatedValue:
    """Counts, with a row for each of unique(a) and a column for each of unique(b).

    Without b, it is the count of each of unique(a).
    """
    levels, _, group_indices = _encode_groups(
        [_require_flat_list(key, "each list") for key in (a, b) if key is not None]
    )
    shape = [*map(len, levels)]
    return AnnotatedValue(
        convert_from_python(np.bincount(group_indices, minlength=prod(shape)).reshape(shape)),
        "count",
    )


@register_function("frames", element_cost=ELEMENT_SORT_COST)
def cut(x: Floats, breaks: Floats) -> PythonValue:
    """The number of the bin that each x is in, from 0. A value on a break is in the lower bin."""
    if breaks.ndim > 1 or not np.all(np.diff(breaks.ravel(), prepend=-np.inf) > 0):
        raise ValueError("the breaks must be a flat, rising list")
    return np.where(np.isnan(x), np.nan, np.searchsorted(breaks.ravel(), x))


@register_function("frames", element_cost=5 * ELEMENT_ALLOCATION_COST)
def position(x: RawValue, item: RawValue) -> PythonValue:
    """The first position of an item in x, from 0: fit.coef[position(fit.names, "dose")]."""
    items = _require_flat_list(x, "x").tolist()
    if not isinstance(item, float | bool | str):
        raise ValueError(f"the item must be one number or text, not {describe_type(item)}")
    if item not in items:
        raise ValueError(
            f"`{format_value(item)}` is not among {format_value(require_list(x)[:12])}"
        )
    return int(items.index(item))


@register_function("frames", element_cost=20_000)
def hash_bucket(ids: RawValue, salt: str, buckets: int = 100) -> PythonValue:
    """A bucket from 0 for each id: the SHA-256 of "salt:id", as a number, modulo `buckets`."""
    if buckets < 1:
        raise ValueError(f"buckets must be 1 or more, not {buckets}")
    keys = (
        f"{salt}:{format_value(identifier)}".encode(errors="replace")
        for identifier in _require_flat_list(ids, "ids").tolist()
    )
    bucket_indices = [float(int(hashlib.sha256(key).hexdigest(), 16) % buckets) for key in keys]
    return np.where(is_missing(require_list(ids)), np.nan, bucket_indices)
