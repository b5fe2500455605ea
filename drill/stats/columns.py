"""Data columns: arrays of numbers or of strings, with nan for a missing cell in either."""

from typing import Self

import numpy as np
from numpy.typing import NDArray


class NonNumericCell(str):
    """A non-numeric cell in an otherwise numeric column.

    The column is still valid as text. `error_message` is reported if it is used as numbers.
    """

    error_message: str

    def __new__(cls, text: str, error_message: str = "") -> Self:
        cell = super().__new__(cls, text)
        cell.error_message = error_message
        return cell


def find_non_numeric_error(column: np.ndarray) -> str | None:
    """Return the error message of the first `NonNumericCell` in `column`, or None."""
    return next(
        (cell.error_message for cell in column.flat if isinstance(cell, NonNumericCell)), None
    )


def is_missing(column: np.ndarray) -> NDArray[np.bool_]:
    """Return a boolean mask of the missing cells of `column`."""
    # Only nan differs from itself, and unlike np.isnan this test works on strings.
    return np.asarray(column != column)


def find_levels(column: np.ndarray) -> np.ndarray:
    """Return the sorted distinct values of `column`, excluding missing cells."""
    return np.unique(column[~is_missing(column)])


def format_level(level: float | str) -> str:
    """Format a factor `level` as text, with up to 12 significant digits for a number."""
    return level if isinstance(level, str) else f"{level:.12g}"
