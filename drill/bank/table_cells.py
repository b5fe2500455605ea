"""Type inference for table cells: numbers in either notation, text, or missing values."""

from collections import Counter
from collections.abc import Callable
from math import nan
from operator import itemgetter

from drill.core.numbers import DECIMAL_COMMA, DECIMAL_POINT, Notation, remove_digit_spacing
from drill.stats.columns import NonNumericCell

# A missing cell is nan, in a column of either kind.
type Column = list[float | str]
_MISSING_NUMBER_TOKENS = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
# In a text column, "None" and "-" are likely to be categories, and "Na" to be sodium.
_MISSING_TEXT_TOKENS = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "NULL"}
_NOTATIONS = (DECIMAL_POINT, DECIMAL_COMMA)
# A cell's shape has 1 for each digit but 0. It fits the same notations as the cell, and a column
# of numbers has few distinct shapes.
_SHAPE_TRANSLATION = str.maketrans("23456789", "1" * 8)
# Joins a column into one text, to convert it in one call. `read_text_file` rejects NUL.
_CELL_SEPARATOR = "\0"


def is_number(cell: str) -> bool:
    """Return whether `cell` is a number with a decimal point or a decimal comma."""
    if cell[:1].isalpha():
        return False
    return any(notation.matches(remove_digit_spacing(cell)) for notation in _NOTATIONS)


def is_missing_number(cell: str) -> bool:
    """Return whether `cell` denotes a missing value in a numeric column."""
    return cell.lower() in _MISSING_NUMBER_TOKENS


def infer_column_types(
    columns: dict[str, list[str]], locate_row: Callable[[int], str]
) -> dict[str, Column]:
    """Convert numeric `columns` to floats and keep the rest as text. `locate_row` labels a row."""
    shapes = {
        name: _compute_shapes(cells)
        for name, cells in columns.items()
        if not _is_text_column(cells)
    }
    matching_notations = {name: _find_matching_notations(set(shapes[name])) for name in shapes}
    # A column whose notation is clear determines the notation of the ambiguous columns.
    unambiguous_notations = {
        notations[0] for notations in matching_notations.values() if len(notations) == 1
    }
    converted_columns: dict[str, Column] = {}
    for name, cells in columns.items():
        if name in shapes and (
            notation := _select_notation(
                shapes[name], matching_notations[name], unambiguous_notations
            )
        ):
            converted_columns[name] = _parse_numbers(cells, set(shapes[name]), notation)
            continue
        texts: Column = [nan if cell in _MISSING_TEXT_TOKENS else cell for cell in cells]
        cell_errors = _find_cell_errors(name, cells, shapes[name]) if name in shapes else {}
        for index, message in cell_errors.items():
            texts[index] = NonNumericCell(cells[index], f"{locate_row(index)}: {message}")
        converted_columns[name] = texts
    return converted_columns


def _is_text_column(cells: list[str]) -> bool:
    """Return whether most cells start with a letter, other than the n of a missing value."""
    initials = Counter(map(itemgetter(slice(1)), cells))
    letters = (initial for initial in initials if initial.isalpha() and initial not in "nN")
    return sum(map(initials.__getitem__, letters)) * 2 > len(cells)


def _compute_shapes(cells: list[str]) -> list[str]:
    return (
        _CELL_SEPARATOR.join(cells).translate(_SHAPE_TRANSLATION).split(_CELL_SEPARATOR)
        if cells
        else []
    )


def _find_matching_notations(shapes: set[str]) -> list[Notation]:
    return [
        notation
        for notation in _NOTATIONS
        if all(
            is_missing_number(shape) or notation.matches(remove_digit_spacing(shape))
            for shape in shapes
        )
    ]


def _parse_numbers(cells: list[str], shapes: set[str], notation: Notation) -> Column:
    missing = set(filter(is_missing_number, shapes))
    text = _CELL_SEPARATOR.join(["nan" if cell in missing else cell for cell in cells])
    if any(remove_digit_spacing(shape) != shape for shape in shapes):
        text = remove_digit_spacing(text)
    return list(map(float, notation.as_python(text).split(_CELL_SEPARATOR))) if cells else []


def _select_notation(
    shapes: list[str], matching_notations: list[Notation], unambiguous_notations: set[Notation]
) -> Notation | None:
    """Return a column's number notation, or None if none matches or it is ambiguous."""
    if len(matching_notations) < 2:
        return matching_notations[0] if matching_notations else None
    if len(unambiguous_notations) == 1:
        return next(iter(unambiguous_notations))
    ambiguous_separators = ",." if unambiguous_notations else ","
    text = "".join(shapes)
    if any(separator in text for separator in ambiguous_separators):
        return None
    return DECIMAL_POINT


def _find_cell_errors(name: str, cells: list[str], shapes: list[str]) -> dict[int, str]:
    """Return a message, by row index, for each invalid cell in a mostly numeric column."""
    counts = Counter(shapes)
    present_shapes = [shape for shape in counts if not is_missing_number(shape)]
    text_shapes = {shape for shape in present_shapes if not is_number(shape)}
    if sum(map(counts.__getitem__, text_shapes)) * 3 > sum(map(counts.__getitem__, present_shapes)):
        return {}
    if text_shapes:
        return {
            index: f"`{cells[index]}` is not a number, unlike the rest of "
            f"column `{name}`. Correct it, or empty the cell."
            for index, shape in enumerate(shapes)
            if shape in text_shapes
        }
    separator = "," if any("," in shape for shape in present_shapes) else "."
    return {
        index: f"the separator in `{cell}` could mark decimals or thousands. "
        "Write numbers with a decimal point and no thousands separator."
        for index, cell in enumerate(cells)
        if separator in cell
    }
