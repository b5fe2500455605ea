"""Validation of the procedures' arguments, and the errors that it raises."""

from collections.abc import Callable
from math import isfinite, isnan
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drill.core.errors import DrillError
from drill.stats.columns import find_non_numeric_error, is_missing

type Floats = NDArray[np.float64]
type Interval = tuple[float, float]
type Seed = np.random.Generator | int | None

CENTRE_FUNCTIONS: dict[str, Callable[..., Any]] = {"mean": np.mean, "median": np.median}


class InvalidInputError(DrillError, ValueError):
    """An error for arguments that are not valid input to the procedure."""


class UndefinedError(DrillError, ValueError):
    """An error for valid data on which the whole result is mathematically undefined."""


class SingularError(UndefinedError):
    """An error for collinear predictors, for which the best coefficients are not unique."""


def validate_numbers(values: ArrayLike, name: str) -> Floats:
    """Convert `values` to an array of finite floats. `name` identifies it in error messages."""
    is_text = isinstance(values, np.ndarray) and values.dtype == object
    if is_text and (error_message := find_non_numeric_error(np.asarray(values))):
        raise InvalidInputError(error_message)
    try:
        array = np.asarray(values, dtype=np.float64)
    except TypeError, ValueError:
        raise InvalidInputError(f"{name} must hold numbers, in rows of equal length") from None
    if not np.isfinite(array).all():
        raise InvalidInputError(f"{name} holds an undefined or infinite value")
    return array


def validate_sample(values: ArrayLike, name: str, min_length: int = 1) -> Floats:
    """Convert `values` to a one-dimensional array of at least `min_length` finite floats."""
    array = validate_numbers(values, name)
    if array.ndim != 1:
        raise InvalidInputError(f"{name} must be a flat list of numbers")
    if len(array) < min_length:
        raise InvalidInputError(f"{name} needs {min_length} or more values, not {len(array)}")
    return array


def validate_pairs(
    first: ArrayLike, second: ArrayLike, names: tuple[str, str], min_length: int = 1
) -> tuple[Floats, Floats]:
    """Convert `first` and `second` to samples of equal length, at least `min_length`."""
    left = validate_sample(first, names[0], min_length)
    right = validate_sample(second, names[1], min_length)
    if len(left) != len(right):
        raise InvalidInputError(
            f"{names[0]} and {names[1]} must have the same length, not {len(left)} and {len(right)}"
        )
    return left, right


def validate_column(values: object, name: str) -> np.ndarray:
    """Convert `values` to a flat array of floats or of strings. None and nan become missing."""
    column = np.asarray(values, dtype=None if isinstance(values, np.ndarray) else object)
    if column.ndim == 1 and column.dtype.kind in "biuf":
        return column.astype(np.float64)
    items = column.tolist() if column.ndim == 1 else [column]
    present_items = [item for item in items if not _is_missing_item(item)]
    if present_items and all(isinstance(item, str) for item in present_items):
        return np.array(
            [np.nan if _is_missing_item(item) else item for item in items], dtype=object
        )
    if all(isinstance(item, Real | np.bool_) for item in present_items):
        return np.array(items, dtype=np.float64)
    raise InvalidInputError(f"{name} must be a flat list, all numbers or all texts")


def _is_missing_item(item: object) -> bool:
    return item is None or (isinstance(item, float) and isnan(item))


def split_by_group(y: ArrayLike, g: ArrayLike) -> tuple[np.ndarray, list[Floats]]:
    """Return the sorted distinct labels of `g`, and the values of `y` for each label."""
    values = validate_sample(y, "y")
    labels = validate_column(g, "the groups")
    if len(values) != len(labels):
        raise InvalidInputError(f"there are {len(values)} values but {len(labels)} group labels")
    if is_missing(labels).any():
        raise InvalidInputError("a group label is undefined")
    groups, codes, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    if len(groups) < 2:
        raise InvalidInputError(f"there must be 2 or more groups, not {len(groups)}")
    return groups, np.split(values[np.argsort(codes, kind="stable")], sizes.cumsum()[:-1])


def validate_predictors(X: ArrayLike) -> Floats:
    """Convert `X` to a matrix with one row per example. A flat list is a single predictor."""
    matrix = validate_numbers(X, "X")
    if matrix.ndim not in (1, 2) or matrix.size == 0:
        raise InvalidInputError("X must be a list of numbers or a list of rows")
    return matrix.reshape(len(matrix), -1)


def validate_examples(X: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Convert `X` and `y` to a predictor matrix and a response with the same number of rows."""
    matrix = validate_predictors(X)
    response = validate_sample(y, "y")
    if len(matrix) != len(response):
        raise InvalidInputError(f"X has {len(matrix)} rows but y has {len(response)} values")
    return matrix, response


def validate_integer(value: float, name: str, minimum: int = 0) -> int:
    """Return `value` as an int, checking that it is integral and at least `minimum`."""
    if not isfinite(value) or abs(value - round(value)) > 1e-9 or value < minimum:
        raise InvalidInputError(f"{name} must be a whole number, {minimum} or more, not {value:g}")
    return round(value)


def validate_successes(x: float, n: float, names: tuple[str, str]) -> tuple[int, int]:
    """Return `x` successes and `n` trials as ints, checking that 0 ≤ `x` ≤ `n` and `n` ≥ 1."""
    success_count = validate_integer(x, names[0])
    trial_count = validate_integer(n, names[1], 1)
    if success_count > trial_count:
        raise InvalidInputError(
            f"{names[0]} ({success_count}) cannot exceed {names[1]} ({trial_count})"
        )
    return success_count, trial_count


def validate_level(value: float, name: str) -> float:
    """Return `value`, checking that it is strictly between 0 and 1."""
    if not 0 < value < 1:
        raise InvalidInputError(f"{name} must lie strictly between 0 and 1, not {value:g}")
    return value


def validate_non_negative(value: float, name: str) -> float:
    """Return `value`, checking that it is finite and at least 0."""
    if not 0 <= value < np.inf:
        raise InvalidInputError(f"{name} must be 0 or more, not {value:g}")
    return value


def validate_positive(value: float, name: str) -> float:
    """Return `value`, checking that it is finite and greater than 0."""
    if not 0 < value < np.inf:
        raise InvalidInputError(f"{name} must be above 0, not {value:g}")
    return value


def validate_probabilities(values: Floats | float, name: str) -> None:
    """Raise `InvalidInputError` unless all `values` are in [0, 1]."""
    if not np.all((values >= 0) & (values <= 1)):
        raise InvalidInputError(f"{name} must lie between 0 and 1")


def validate_binary_labels(values: Floats, name: str) -> None:
    """Raise `InvalidInputError` unless all `values` are 0 or 1."""
    if not np.all((values == 0) | (values == 1)):
        raise InvalidInputError(f"{name} must hold only 0 and 1")


def is_constant(values: Floats) -> bool:
    """Return whether all `values` are exactly equal."""
    # Seven copies of 0.1 have a computed SD of 1e-17, so compare the extremes instead.
    return bool(values.max() == values.min())


def compute_sample_variance(values: Floats) -> float:
    """Compute the variance of `values` with divisor n − 1. It is exactly 0 for constant data."""
    return 0.0 if is_constant(values) else float(values.var(ddof=1))
