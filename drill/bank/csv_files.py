"""A tolerant reader of CSV and TSV files, with separator detection."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import compress, count
from pathlib import Path
from typing import NamedTuple

from drill.core.errors import DrillError

MAX_CSV_BYTES = 20 * 2**20
SAMPLE_LENGTH = 50_000
# On a tie the first wins: a comma occurs inside cells far more often than a tab does.
SEPARATORS = "\t;,|"
_QUOTED_CELL = re.compile(
    rf'(?<![^{SEPARATORS}\n]) *+"(?:[^"]|"")*+" *+(?![^{SEPARATORS}\r\n])',
)
# By default a cell of over 131,072 characters is an error, which would be mistaken for a stray
# quote.
csv.field_size_limit(MAX_CSV_BYTES)


class TextDecodeError(DrillError):
    """An error for a file that is not text in the requested encoding."""


class CsvRow(NamedTuple):
    """The cells of one row, with its 1-based line number."""

    line: int
    cells: list[str]


def read_text_file(file: Path, encoding: str | None = None) -> str:
    """Read `file` in `encoding` (UTF-8 by default), rejecting oversized and binary files."""
    if file.stat().st_size > MAX_CSV_BYTES:
        raise DrillError(f"{file.name} is over the limit of {MAX_CSV_BYTES >> 20} MB. Split it.")
    try:
        text = file.read_text(encoding=encoding or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise DrillError(f"There is no encoding called `{encoding}`.") from None
    except UnicodeError:
        text = "\0"
    if "\0" in text:
        raise TextDecodeError(
            f"{file.name} is not {encoding or 'UTF-8'} text. "
            'Save it as UTF-8 (in Excel, "CSV UTF-8").'
        )
    return text


def _parse_rows(text: str, separator: str, first_line: int) -> Iterator[CsvRow]:
    lines = io.StringIO(text).readlines()
    line_index = 0
    padded_quote = re.compile(f'(?<=[^{re.escape(separator)}]") +(?={re.escape(separator)}|$)')
    unpadded_lines = [padded_quote.sub("", line) for line in lines] if '" ' in text else lines
    while line_index < len(lines):
        start = line_index
        remaining_lines = map(unpadded_lines.__getitem__, range(start, len(lines)))
        reader = csv.reader(
            remaining_lines, delimiter=separator, skipinitialspace=separator != " ", strict=True
        )
        try:
            for cells in reader:
                yield CsvRow(first_line + line_index, list(map(str.strip, cells)))
                line_index = start + reader.line_num
        except csv.Error:
            # A quote that opens no cell is text, and must not consume the following rows.
            yield CsvRow(
                first_line + line_index,
                [cell.strip() for cell in lines[line_index].split(separator)],
            )
            line_index += 1


def find_separator(text: str) -> str:
    """Return the separator that splits the most rows of `text` into the same number of cells."""
    # Neither the semicolon of `&nbsp;` nor any character inside a quoted cell is a separator.
    sample = re.sub(r"&(?:[a-z]{2,8}|#\w+);", "", _QUOTED_CELL.sub("x", text[:SAMPLE_LENGTH]))

    def count_consistent_rows(separator: str) -> int:
        widths = Counter(
            len(row.cells) for row in _parse_rows(sample, separator, 1) if count_nonempty_cells(row)
        )
        return max((row_count for width, row_count in widths.items() if width > 1), default=0)

    def rank_separator(separator: str) -> tuple[int, bool]:
        # On a tie, a separator that is always before a space or inside a number is punctuation.
        pattern = re.escape(separator)
        is_bare = re.search(rf"(?<!\d){pattern}(?! )|{pattern}(?![ \d])", sample) is not None
        return count_consistent_rows(separator), separator == "\t" or is_bare

    return max(SEPARATORS, key=rank_separator)


def read_rows(
    text: str, separator: str | None = None, *, keep_columns: bool = False
) -> list[CsvRow]:
    """Return the non-empty rows of `text`, dropping empty columns unless `keep_columns` is true."""
    rows = list(iter_rows(text, separator))
    return rows if keep_columns else drop_empty_columns(rows)


def iter_rows(text: str, separator: str | None = None) -> Iterator[CsvRow]:
    """Yield each non-empty row of `text`. `separator` is detected if it is None."""
    if text[:4].lower() == "sep=" and text[5:6] == "\n":
        separator = text[4]
        text = text[5:]
    separator = separator or find_separator(text)
    if separator in '"\n':
        raise DrillError(f"`{separator}` cannot separate cells.")
    return (row for row in _parse_rows(text, separator, 1) if any(row.cells))


def drop_empty_columns(rows: list[CsvRow]) -> list[CsvRow]:
    """Return `rows` without the columns that are empty in every row."""
    width = max((len(row.cells) for row in rows), default=0)
    used_indices: set[int] = set()
    for row in rows:
        used_indices.update(compress(count(), row.cells))
        if len(used_indices) == width:
            return rows
    is_used = [index in used_indices for index in range(width)]
    return [CsvRow(line, list(compress(cells, is_used))) for line, cells in rows]


def count_nonempty_cells(row: CsvRow) -> int:
    """Count the cells of `row` that are not empty."""
    return sum(map(bool, row.cells))
