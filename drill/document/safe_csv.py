"""CSV output that is protected against formula injection."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import TextIO

from drill.core.sanitize import strip_control_characters

# A number, or signs alone, cannot call a function.
_SAFE_CELL_PATTERN = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?%?|[-+]+")
# A cell that starts with a sign, and is not a plain negative number.
_SIGNED_CELL_PATTERN = re.compile(r',(?=[ "]*[-=+@])(?!-\d+(\.\d+)?[,\n])')
_SIGNED_LINE_PATTERN = re.compile(r'"?\s*[-+]')
# Where the comma is the decimal sign, Excel starts a cell at each semicolon or line break, even
# within quotes, and some programs do so at a tab. There, a sign other than = is usually a bullet or
# an interval's end, and it is harmless without a call, a | or a !.
_FORMULA_DELIMITER_PATTERN = re.compile(
    r'[;\t\n](?=(?:[^\S\t\n]|")*(?:=|[-+@][^;\t\n]*(?:\w *\(|[|!])))'
)


def escape_spreadsheet_cell(value: object) -> object:
    """Escape `value` with a leading apostrophe if a spreadsheet would run it as a formula."""
    if not isinstance(value, str):
        return value
    text = strip_control_characters(value)
    is_formula = text.lstrip().startswith(
        ("=", "+", "-", "@")
    ) and not _SAFE_CELL_PATTERN.fullmatch(text.strip())
    return f"'{text}" if is_formula else text


class _EchoStream:
    """A stream whose `write` returns its input, so that `writerow` returns the CSV line."""

    def write(self, line: str) -> str:
        return line


def write_csv(stream: TextIO, rows: Iterable[Sequence[object]]) -> None:
    """Write `rows` to `stream`, escaping formulas for comma, semicolon and tab delimiters."""
    format_row = csv.writer(_EchoStream(), lineterminator="\n").writerow
    for row in rows:
        line = format_row(row)
        # Nearly every row is safe, and one search of the line is faster than one for each cell.
        is_printable = line[:-1].isprintable()
        if not is_printable or _SIGNED_CELL_PATTERN.search(f",{line}"):
            line = format_row(map(escape_spreadsheet_cell, row))
        if len(row) > 1 and isinstance(row[0], str) and _SIGNED_LINE_PATTERN.match(line):
            # With a semicolon delimiter, the whole line is one cell, which is no longer a number
            # and must be escaped.
            line = format_row(
                [f"'{strip_control_characters(row[0])}", *map(escape_spreadsheet_cell, row[1:])]
            )
        if not is_printable or ";" in line:
            line = _FORMULA_DELIMITER_PATTERN.sub(r"\g<0>'", line)
        stream.write(line)
