"""Export of a question's data as a CSV file, with Python and R code that loads it."""

import csv
import json
import os
import textwrap
import zlib
from collections.abc import Iterator, Mapping
from itertools import zip_longest
from pathlib import Path
from typing import TextIO

import numpy as np

from drill.core.errors import DrillError
from drill.document.markdown import format_code_block
from drill.document.safe_csv import escape_spreadsheet_cell, write_csv
from drill.formula.display import to_json
from drill.formula.functions.lists import require_list
from drill.formula.values import Frame, Value, count_elements, unwrap_value

type Arrays = dict[str, np.ndarray]
type Columns = dict[str, list[object]]
MAX_SAVED_VALUES = 2_000_000
MAX_SAVED_COLUMNS = 10_000
MAX_SAVED_CHARACTERS = 50_000_000
# A line that the terminal wraps cannot be pasted.
_CODE_WIDTH = 70


def _split_columns(name: str, value: Value) -> Iterator[tuple[str, np.ndarray]]:
    if isinstance(value, Frame):
        for field, column in value.columns.items():
            yield from _split_columns(f"{name}_{field}", column)
    elif isinstance(value, np.ndarray) and value.ndim > 1:
        for index, column in enumerate(value.reshape(len(value), -1).T):
            yield f"{name}_{index}", column
    else:
        yield name, require_list(unwrap_value(value))


def get_arrays(data: Mapping[str, Value]) -> Arrays:
    """Return each column of `data` by its heading.

    A data frame's columns are prefixed with its name, unless it is the only value in `data`.
    """
    values = list(data.values())
    if len(values) == 1 and isinstance(values[0], Frame):
        data = values[0].columns
    arrays: Arrays = {}
    for name, value in data.items():
        for heading, array in _split_columns(name, value):
            while heading in arrays:
                heading += "_"
            arrays[heading] = array
            if len(arrays) > MAX_SAVED_COLUMNS:
                raise DrillError(f"The data is over the limit of {MAX_SAVED_COLUMNS:,} columns.")
    return arrays


def check_data_size(data: Mapping[str, Value]) -> None:
    """Raise `DrillError` if `data` exceeds a limit on CSV files."""
    _check_limit(sum(map(count_elements, data.values())), MAX_SAVED_VALUES, "values")
    arrays = get_arrays(data).values()
    separator_count = len(arrays) * max(map(len, arrays), default=0)
    text_length = sum(len(text) for array in arrays for text in _get_texts(array))
    _check_limit(
        separator_count + text_length, MAX_SAVED_CHARACTERS, "characters of text and commas"
    )


def _check_limit(count: int, limit: int, unit: str) -> None:
    if count > limit:
        raise DrillError(
            f"The data has {count:,} {unit}, over the limit of {limit:,} for a CSV file."
        )


def _get_texts(array: np.ndarray) -> list[str]:
    if array.dtype.kind not in "OU":
        return []
    return [cell for cell in array.tolist() if isinstance(cell, str)]


def convert_columns(arrays: Arrays) -> Columns:
    """Convert `arrays` to lists of numbers and texts, with None for a missing cell."""
    return {heading: _convert_cells(array) for heading, array in arrays.items()}


def _convert_cells(array: np.ndarray) -> list[object]:
    if array.dtype.kind in "OU":
        return [cell if isinstance(cell, str) else to_json(cell) for cell in array.tolist()]
    # Data is usually rounded, so converting each distinct number once saves most of the work.
    numbers, indices = np.unique(array.astype(float), return_inverse=True)
    return list(np.array(to_json(numbers), dtype=object)[indices])


def write_data(stream: TextIO, columns: Columns) -> None:
    """Write `columns` to `stream` as CSV, padding the shorter columns."""
    write_csv(stream, [list(columns)])
    rows = zip_longest(*columns.values())
    if _find_text_columns(columns):
        write_csv(stream, rows)
    else:
        # Numbers cannot run as formulas, so they skip the slower escaping.
        csv.writer(stream, lineterminator="\n").writerows(rows)


def save_data(data: Mapping[str, Value], directory: Path, question_id: str, seed: int) -> str:
    """Save `data` as a CSV file in `directory`, and return Markdown with code that loads it."""
    if not data:
        raise DrillError("This question has no data to save.")
    check_data_size(data)
    columns = convert_columns(get_arrays(data))
    # The file name is short, so that their line does not wrap.
    file = directory / f"{zlib.crc32(f'{question_id} {seed}'.encode()):08x}.csv"
    try:
        directory.mkdir(parents=True, exist_ok=True)
        with file.open("w", newline="", encoding="utf-8") as stream:
            write_data(stream, columns)
    except OSError as error:
        raise DrillError(f"Cannot write {file}: {error.strerror}.") from None
    # Unlike Path.home(), this does not raise for a user who has no home.
    file = file.resolve()
    home = os.path.expanduser("~")  # noqa: PTH111
    if os.name == "posix" and file.is_relative_to(home):  # On Windows, R's ~ is elsewhere.
        file = "~" / file.relative_to(home)
    path = json.dumps(file.as_posix(), ensure_ascii=False)
    python_code = "\n".join(_generate_python_code(path, columns))
    r_code = "\n".join(_generate_r_code(path, columns))
    return (
        f"Saved. In Python:\n{format_code_block(python_code)}\nIn R:\n{format_code_block(r_code)}"
    )


def _generate_python_code(path: str, columns: Columns) -> Iterator[str]:
    yield "import pandas"
    if text_columns := _find_text_columns(columns):
        # By default, pandas reads the texts "None" and "NA" as missing, and "007" as 7.
        types = ", ".join(f'"{name}":str' for name in text_columns)
        yield _wrap_code(f'how = dict(dtype={{{types}}}, na_values="", keep_default_na=False)')
        yield f"d = pandas.read_csv({path}, **how)"
    else:
        yield f"d = pandas.read_csv({path})"
    for name in _find_escaped_columns(columns):
        yield f'd["{name}"] = d["{name}"].str.removeprefix("\'")'
    if lengths := _format_unequal_lengths(columns):
        yield _wrap_code(f"d = {{k: d[k].to_numpy()[:n] for k, n in zip(d, [{lengths}])}}")


def _generate_r_code(path: str, columns: Columns) -> Iterator[str]:
    options = []
    if text_columns := _find_text_columns(columns):
        types = ", ".join(f'"{name}"="character"' for name in text_columns)
        options += [f"colClasses=c({types})", 'na.strings=""', "check.names=FALSE"]
    if len(columns) == 1 and None in next(iter(columns.values())):
        options.append("blank.lines.skip=FALSE")
    if options:
        yield f"d <- read.csv({path},"
        yield _wrap_code(f"  {', '.join(options)})")
    else:
        yield f"d <- read.csv({path})"
    for name in _find_escaped_columns(columns):
        yield f'd[["{name}"]] <- sub("^\'", "", d[["{name}"]])'
    if lengths := _format_unequal_lengths(columns):
        yield _wrap_code(f"d <- Map(head, d, c({lengths}))")


def _find_text_columns(columns: Columns) -> list[str]:
    return [name for name, column in columns.items() if str in map(type, column)]


def _find_escaped_columns(columns: Columns) -> list[str]:
    """Return the columns in which an apostrophe escapes a cell against formula injection."""
    return [
        name
        for name in _find_text_columns(columns)
        if any(cell != escape_spreadsheet_cell(cell) for cell in set(columns[name]))
    ]


def _format_unequal_lengths(columns: Columns) -> str:
    """Format the column lengths if they differ, since padding is identical to a missing cell."""
    lengths = [len(column) for column in columns.values()]
    return ", ".join(map(str, lengths)) if len(set(lengths)) > 1 else ""


def _wrap_code(code: str) -> str:
    return textwrap.fill(code, _CODE_WIDTH, subsequent_indent="  ", break_long_words=False)
