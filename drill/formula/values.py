"""The value types of formulas, and conversions between them.

Every number is a float, so none overflows silently, and nan means undefined. A homogeneous list is
a numpy array of floats, bools or texts, and any other list is a tuple. An array of texts may
contain nan. Booleans of which some are undefined are an array of 1, 0 and nan.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import isfinite, isnan

import numpy as np

from drill.core.errors import suggest_spelling
from drill.document.figures import Figure
from drill.formula.bands import Band, BandKind
from drill.formula.methods import Method
from drill.formula.mistakes import Mistake
from drill.formula.syntax import FormulaError
from drill.stats.columns import find_non_numeric_error
from drill.stats.inputs import Floats, InvalidInputError, UndefinedError

UNDEFINED = float("nan")
MAX_STRING_LENGTH = 10_000


class UndefinedValueError(FormulaError):
    """An error raised when a condition or a procedure's whole result is undefined."""


@dataclass(frozen=True)
class Record:
    """A procedure's result or a data frame: values read by name, as `record.field`.

    `size` counts the values that it holds. `result` is the procedure's own result, for another
    procedure to take, as `predict` takes a model.
    """

    title: str
    fields: Sequence[str]
    read: Callable[[str], Value]
    size: int = 1
    result: object = None

    def get_field(self, name: str) -> Value:
        """Return the field `name`. Raise `FormulaError` with a suggestion if there is none."""
        if name not in self.fields:
            hint = suggest_spelling(name, self.fields, f"It has {', '.join(self.fields)}.")
            raise FormulaError(f"{self.title} has no `{name}`.{hint}")
        return self.read(name)


class Frame(Record):
    """A data frame: flat columns of one length. A bank's table is one."""

    def __init__(self, columns: Mapping[str, np.ndarray], title: str = "The data frame") -> None:
        self.columns = columns
        self.row_count = len(next(iter(columns.values()), ()))
        super().__init__(title, list(columns), columns.__getitem__, self.row_count * len(columns))

    def select_rows(self, rows: slice | np.ndarray) -> Frame:
        """Return a data frame of the rows that the slice, mask or indices `rows` select."""
        return Frame({name: column[rows] for name, column in self.columns.items()}, self.title)

    def get_field(self, name: str) -> np.ndarray:
        """Return the column `name`, or else its case-folded form, since a table's names are
        folded.
        """
        name = name if name in self.columns else name.casefold()
        if name not in self.columns and {f"{name}_1", f"{name}_2"} <= self.columns.keys():
            raise FormulaError(
                f"{self.title} has several columns called `{name}`. "
                f"From the left, they are `{name}_1`, `{name}_2` and so on."
            )
        return np.asarray(super().get_field(name))


type RawValue = float | bool | str | np.ndarray | tuple[RawValue, ...] | Record | Figure
type _LazyValue = Callable[[], Value | None]


@dataclass(frozen=True)
class MethodAlternative:
    """The value that another `method` gives. `formula` runs lazily."""

    method: Method
    formula: _LazyValue

    @cached_property
    def value(self) -> Value | None:
        """The result of `formula`, or None if the method gives no value on this draw."""
        try:
            with np.errstate(all="ignore"):
                return self.formula()
        except FormulaError, InvalidInputError, UndefinedError, ArithmeticError, RecursionError:
            return None


@dataclass(frozen=True)
class AnnotatedValue:
    """A value with the annotations that marking needs if it becomes a part's key.

    Without a `band`, it gets the default band of its `kind`, unless it `is_simulated`: then the
    author must give one. `rounding_unit` is the precision to ask for, where the band alone does not
    determine it. `methods` are those that gave the value, where there is a choice, and
    `alternatives` are what the other methods give.
    """

    value: RawValue
    kind: BandKind = "number"
    band: Band | None = None
    mistakes: tuple[Mistake, ...] = ()
    is_simulated: bool = False
    rounding_unit: float | None = None
    methods: tuple[Method, ...] = ()
    alternatives: tuple[MethodAlternative, ...] = ()


type Value = RawValue | AnnotatedValue
# What Python code may return, for `convert_from_python` to convert. None is undefined.
type PythonValue = RawValue | int | np.generic | None


def unwrap_value(value: Value) -> RawValue:
    """Return `value` without its annotations."""
    return value.value if isinstance(value, AnnotatedValue) else value


def describe_type(value: Value) -> str:
    """Describe the type and shape of `value` for an error message."""
    value = unwrap_value(value)
    if isinstance(value, Frame):
        return f"a data frame (pick a column: {', '.join(value.fields)})"
    if isinstance(value, Record):
        return f"a whole result (pick a field: {', '.join(value.fields)})"
    if isinstance(value, np.ndarray):
        item_noun = "texts" if value.dtype == object else "values"
        return f"a list of {'×'.join(map(str, value.shape))} {item_noun}"
    if isinstance(value, Figure):
        return "a figure"
    if isinstance(value, str):
        return "text"
    type_names: dict[type, str] = {bool: "true or false", float: "a number"}
    return type_names.get(type(value), "a list of mixed types")


def convert_from_python(value: PythonValue) -> RawValue:
    """Convert a Python or numpy `value` to a formula value."""
    if isinstance(value, float):
        return float(value)
    if isinstance(value, np.generic):
        return convert_from_python(value.item())
    if isinstance(value, np.ndarray):
        if value.ndim == 0:
            return convert_from_python(value.item())
        if value.dtype.kind == "U":
            return value.astype(object)
        return value if value.dtype.kind in "bO" else value.astype(np.float64, copy=False)
    if isinstance(value, int) and not isinstance(value, bool):
        return float(value)
    if isinstance(value, tuple) and all(isinstance(item, float) for item in value):
        return np.array(value)
    return UNDEFINED if value is None else value


def create_list(items: Sequence[RawValue]) -> RawValue:
    """Create an array from homogeneous `items`, or else a tuple."""
    if all(isinstance(item, float) for item in items):
        return np.array(items)
    texts = [item for item in items if isinstance(item, str)]
    missing_items = [item for item in items if isinstance(item, float) and isnan(item)]
    if texts and len(texts) + len(missing_items) == len(items):
        return np.array(items, dtype=object)
    stackable = [item for item in items if isinstance(item, float | bool | str | np.ndarray)]
    signatures = {(np.shape(item), is_text(item)) for item in stackable}
    if len(stackable) == len(items) and len(signatures) <= 1:
        return np.array(items, dtype=object if items and is_text(items[0]) else None)
    return tuple(items)


def is_text(value: RawValue) -> bool:
    """Return whether `value` is a string or an array of strings."""
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype == object)


def create_booleans(condition: np.ndarray, is_undefined: np.ndarray) -> RawValue:
    """Return the booleans `condition`, with nan wherever the mask `is_undefined` is set."""
    return convert_from_python(
        np.where(is_undefined, UNDEFINED, condition) if is_undefined.any() else condition
    )


def require_numbers(value: Value, label: str) -> Floats:
    """Return `value` as a float array, or raise a `FormulaError` that names `label`."""
    value = unwrap_value(value)
    if isinstance(value, (float, bool, np.ndarray)) and not is_text(value):
        return np.asarray(value, dtype=np.float64)
    if is_text(value) and (message := find_non_numeric_error(np.asarray(value, dtype=object))):
        raise FormulaError(message)
    raise FormulaError(
        f"{label} must be a number or a list of numbers, not {describe_type(value)}."
    )


def require_number(value: Value, label: str) -> float:
    """Return `value` as a float, or raise a `FormulaError` that names `label`."""
    value = unwrap_value(value)
    if not isinstance(value, float | bool):
        raise FormulaError(f"{label} must be a single number, not {describe_type(value)}.")
    return float(value)


def require_integer(value: Value, label: str) -> int:
    """Return `value` as an int, or raise a `FormulaError` that names `label`."""
    number = require_number(value, label)
    if not isfinite(number) or abs(number - round(number)) > 1e-9:
        raise FormulaError(f"{label} must be a whole number, not {number:g}.")
    return round(number)


def require_boolean(value: Value, label: str) -> bool:
    """Return `value` as a bool, or raise a `FormulaError` that names `label`."""
    value = unwrap_value(value)
    if not isinstance(value, bool | float):
        hint = " Use any(…), all(…) or where(…)." if isinstance(value, np.ndarray) else ""
        raise FormulaError(f"{label} must be true or false, not {describe_type(value)}.{hint}")
    if isnan(value):
        raise UndefinedValueError(f"{label} is undefined.")
    return bool(value)


def require_text(value: Value, label: str) -> str:
    """Return `value` as a string, or raise a `FormulaError` that names `label`."""
    value = unwrap_value(value)
    if not isinstance(value, str):
        raise FormulaError(f"{label} must be text in quotes, not {describe_type(value)}.")
    return value


def count_elements(value: Value) -> int:
    """Return the number of scalar elements in `value`."""
    value = unwrap_value(value)
    if isinstance(value, tuple):
        return sum(map(count_elements, value))
    return value.size if isinstance(value, (np.ndarray, Record)) else 1
