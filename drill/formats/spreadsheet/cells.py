"""The cell and worksheet types, and the limits, that the xlsx and ods readers share."""

import re
from typing import NamedTuple

from drill.core.errors import DrillError
from drill.document.maths.symbols import SCRIPT_CHARACTERS
from drill.formats.importing.drafts import MAX_QUESTIONS

MAX_ROWS = 2**20
MAX_CELLS = 2_000_000
# A header, and a row for each question.
MAX_NONEMPTY_ROWS = MAX_QUESTIONS + 1
STRIKETHROUGH_START = "\ue020"
STRIKETHROUGH_END = "\ue021"
FORMULA_ERROR = re.compile(r"#(DIV/0!|N/A|NAME\?|NULL!|NUM!|REF!|VALUE!)|Err:\d+")


class Cell(NamedTuple):
    """A worksheet cell. `row` counts from 1 and `column` from 0.

    `warning` describes content whose `text` may not be what the author meant. `error` describes
    content that is unusable on a card.
    """

    row: int
    column: int
    text: str
    warning: str = ""
    error: str = ""


class Worksheet(NamedTuple):
    """One worksheet of a workbook, with its non-empty cells."""

    name: str
    is_hidden: bool
    cells: list[Cell]


def check_extent(row_count: int, cell_count: int) -> None:
    """Raise `DrillError` if `row_count` or `cell_count` exceeds its limit.

    A small file can declare a range of any size.
    """
    if row_count > MAX_ROWS or cell_count > MAX_CELLS:
        raise DrillError(
            f"The workbook is over the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells. Split it."
        )


def check_nonempty_row_count(row_count: int) -> None:
    """Raise `DrillError` if `row_count` exceeds `MAX_NONEMPTY_ROWS`."""
    if row_count > MAX_NONEMPTY_ROWS:
        raise DrillError(
            f"The workbook is over the limit of {MAX_NONEMPTY_ROWS:,} rows with content. Split it."
        )


def mark_strikethrough(text: str) -> str:
    """Return struck-out `text` between markers, for `workbook` to drop it with a note."""
    return f"{STRIKETHROUGH_START}{text}{STRIKETHROUGH_END}" if text.strip() else text


def format_script_text(text: str, operator: str) -> str:
    """Format `text` as a superscript (`^`) or subscript (`_`), so that 10² does not become 102."""
    content = text.replace("-", "−")
    if all(character in SCRIPT_CHARACTERS[operator] or character == " " for character in content):
        return "".join(SCRIPT_CHARACTERS[operator].get(character, " ") for character in content)
    return operator + (text if text.isalnum() else f"({text})")
