"""Loading of a bank's `tables`: CSV files in its directory, parsed into named columns."""

import re
from collections import Counter
from functools import lru_cache
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from drill.bank.csv_files import (
    SAMPLE_LENGTH,
    CsvRow,
    count_nonempty_cells,
    drop_empty_columns,
    find_separator,
    iter_rows,
    read_text_file,
)
from drill.bank.directory import resolve_bank_file
from drill.bank.table_cells import Column, infer_column_types, is_missing_number, is_number
from drill.bank.table_totals import find_summary_rows, has_matching_totals
from drill.core.errors import DrillError
from drill.core.gc_tuning import pause_gc

MAX_CSV_LINES = 500_000
MAX_CSV_CELLS = 1_000_000
_FOOTNOTE = re.compile(r"(source|note)s?:|[#*]+ \w|```", re.IGNORECASE)
_UNIT = re.compile(r"[(\[][^\d()\[\]][^()\[\]]*[)\]]")


class DataTable(NamedTuple):
    """A table's columns, with `warnings` about rows that may have been misinterpreted."""

    columns: dict[str, Column]
    warnings: list[str]


def read_table(directory: Path, name: str) -> DataTable:
    """Read the CSV file `name` in the bank's `directory` as typed columns."""
    try:
        file = resolve_bank_file(directory, name)
        status = file.stat()
        with pause_gc():
            return _parse_table(file, status.st_mtime_ns, status.st_size)
    except (OSError, ValueError, RuntimeError) as error:
        raise DrillError(f"`{name}` cannot be read: {error}.") from None


@lru_cache(maxsize=16)
def _parse_table(file: Path, mtime_ns: int, size: int) -> DataTable:
    """Parse `file`. `mtime_ns` and `size` are cache keys, so that a changed file is read again."""
    text = _strip_empty_rows(read_text_file(file))
    if (line_count := text.count("\n") + 1) > MAX_CSV_LINES:
        raise DrillError(
            f"{file.name} has {line_count:,} lines, over the limit of {MAX_CSV_LINES:,} for "
            f"a table. "
            "Keep a sample of its rows."
        )
    # The start of a file is enough to rule out a single column, which saves reading it twice more.
    sample = text[: SAMPLE_LENGTH + len(text[SAMPLE_LENGTH:].partition("\n")[0])]
    rows = _parse_single_column(sample, file.name) and _parse_single_column(text, file.name)
    rows = _strip_note_rows(rows or _strip_title_rows(_read_limited_rows(text, file.name)))
    if len(rows) < 2 or all(map(is_number, rows[0].cells)):
        raise DrillError(f"{file.name} needs a header row of column names, and then its data.")
    header, *body = rows
    names = _normalize_column_names(header.cells)
    width = len(names)
    _check_cell_count(width * len(rows), file.name)
    for row in body:
        if len(row.cells) > width and any(row.cells[width:]):
            raise DrillError(
                f"{file.name}, line {row.line}, has more cells than the header. "
                "Put quotes around a cell that holds the separator."
            )
    return _build_table(names, body, file.name)


def _strip_empty_rows(text: str) -> str:
    """Remove the trailing rows of only separators that a spreadsheet may save."""
    end = text.find("\n", len(text.rstrip(f"{find_separator(text)} \n")))
    return text if end < 0 else text[:end]


def _check_cell_count(cell_count: int, file_name: str) -> None:
    if cell_count > MAX_CSV_CELLS:
        raise DrillError(
            f"{file_name} is over the limit of {MAX_CSV_CELLS:,} cells for a table. "
            "Delete the columns that no question uses, or keep a sample of its rows."
        )


def _read_limited_rows(text: str, file_name: str, separator: str | None = None) -> list[CsvRow]:
    """Read the rows of `text`, raising an error once over `MAX_CSV_CELLS` cells are non-empty."""
    rows = []
    cell_count = 0
    for row in iter_rows(text, separator):
        rows.append(row)
        cell_count += len(row.cells) - row.cells.count("")
        _check_cell_count(cell_count, file_name)
    return drop_empty_columns(rows)


def _strip_title_rows(rows: list[CsvRow]) -> list[CsvRow]:
    """Drop the single-cell titles and the comments above the header."""
    min_cell_count = 2 if any(count_nonempty_cells(row) > 1 for row in rows) else 1
    for index, row in enumerate(rows):
        if count_nonempty_cells(row) >= min_cell_count and not row.cells[0].startswith("#"):
            return rows[index:]
    return []


def _strip_note_rows(rows: list[CsvRow]) -> list[CsvRow]:
    """Drop a row of units below the header, and footnotes below the data."""
    rows = list(rows)
    while rows and count_nonempty_cells(rows[-1]) == 1 and _FOOTNOTE.match(rows[-1].cells[0]):
        rows.pop()
    if len(rows) > 2 and all(_UNIT.fullmatch(cell) for cell in rows[1].cells if cell):
        del rows[1]
    return rows


def _parse_single_column(text: str, file_name: str) -> list[CsvRow] | None:
    """Parse `text` as one numeric column whose commas are not separators, or return None."""
    if find_separator(text) not in ",\t":
        return None
    rows = _read_limited_rows(text, file_name, "\t")
    first_number_index = next(
        (index for index, row in enumerate(rows) if is_number(row.cells[0])), 0
    )
    heading_indices = [
        index for index in range(first_number_index) if _is_possible_heading(rows[index].cells[0])
    ]
    if not heading_indices or any(len(row.cells) > 1 for row in rows):
        return None
    header, *body = rows[heading_indices[-1] :]
    if "," not in text:
        return [header, *body]
    comma_split_rows = _read_limited_rows(text, file_name, ",")
    unsplit_lines = {row.line for row in comma_split_rows if len(row.cells) == 1}
    if header.line in unsplit_lines and all(
        row.line in unsplit_lines or is_number(row.cells[0]) for row in body
    ):
        return [header, *body]
    return None


def _is_possible_heading(cell: str) -> bool:
    """Return whether `cell` may be a heading rather than a bad value such as `inf` or `#DIV/0!`."""
    is_word = cell[:1].isalpha() and cell.lower() != "inf" and not is_missing_number(cell)
    return is_word and not re.search(r"\d[.,]\d", cell)


def _normalize_column_names(headers: list[str]) -> list[str]:
    """Convert `headers` to names, such as `Body mass (g)` to body_mass_g, numbering duplicates."""
    names = [re.sub(r"\W+", "_", header.casefold()).strip("_") for header in headers]
    counts = Counter(names)
    last_number = Counter[str]()
    for index, name in enumerate(names):
        while name and counts[name] > 1 and names[index] in counts:
            last_number[name] += 1
            names[index] = f"{name}_{last_number[name]}"
    return names


def _build_table(names: list[str], rows: list[CsvRow], file_name: str) -> DataTable:
    """Build a table from `rows`, dropping the rows that are totals or means of the others."""
    cells = _transpose_rows(rows, len(names))
    columns = _build_columns(names, cells, rows, file_name)
    # A column of numbers holds no label. One without a name is not typed, so it may.
    label_columns = [
        column
        for name, column in zip(names, cells, strict=True)
        if not name or set(map(type, columns[name])) != {float}
    ]
    summary_indices = find_summary_rows(rows, label_columns)
    if not summary_indices:
        return DataTable(columns, [])
    location = f"{file_name}, line {rows[summary_indices[0]].line},"
    if not has_matching_totals(summary_indices, rows, columns.values()):
        warning = f"{location} looks like a total but does not add up, so it is read as data."
        return DataTable(columns, [f"{warning} If it is not data, delete it."])
    excluded_indices = set(summary_indices)
    data_rows = [row for index, row in enumerate(rows) if index not in excluded_indices]
    warning = (
        f"{location} is a total or mean of other rows, so it is left out. Delete every such row."
    )
    return DataTable(
        _build_columns(names, _transpose_rows(data_rows, len(names)), data_rows, file_name),
        [warning],
    )


def _transpose_rows(rows: list[CsvRow], width: int) -> list[list[str]]:
    """Return the first `width` columns of `rows`, with an empty cell where a row is short."""
    cells = [
        row.cells if len(row.cells) >= width else row.cells + [""] * (width - len(row.cells))
        for row in rows
    ]
    return [list(map(itemgetter(index), cells)) for index in range(width)]


def _build_columns(
    names: list[str], cells: list[list[str]], rows: list[CsvRow], file_name: str
) -> dict[str, Column]:
    columns = {name: column for name, column in zip(names, cells, strict=True) if name}
    return infer_column_types(columns, lambda index: f"{file_name}, line {rows[index].line}")
