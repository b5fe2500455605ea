"""The `#name:value` lines above Anki's text export. The rest of it is read as a spreadsheet."""

import re

from drill.bank.csv_files import SAMPLE_LENGTH, find_separator, read_rows
from drill.core.errors import DrillError

HEADER_LINE = re.compile(
    r"#(separator|html|tags|columns|notetype|deck|if matches"
    r"|(?:guid|notetype|deck|tags) column):(.*)\n?",
    re.I,
)
_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
# The role of the column that a header such as `#deck column:3` refers to.
COLUMN_ROLES = {"guid": "guid", "notetype": "notetype", "deck": "category", "tags": "tags"}
# Matches the commas and semicolons that are not separators, since a cloze note may be a single
# field: those before a space, in a number, in an entity or in brackets.
_PROSE_PUNCTUATION = re.compile(r"&#?\w+;|[,;] |\d,\d|[(\[{][^()\[\]{}]*[)\]}]")


def split_headers(text: str) -> tuple[dict[str, str], str]:
    """Return the headers in `text` by name, and `text` with blank lines in their place."""
    headers = {}
    start = len(text) - len(text.lstrip("\n"))
    while match := HEADER_LINE.match(text, start):
        # A spreadsheet pads these lines with separators.
        headers[match[1].lower()] = match[2][:1] + match[2][1:].rstrip(",;\t ")
        start = match.end()
    return headers, "\n" * text.count("\n", 0, start) + text[start:]


def resolve_separator(headers: dict[str, str], text: str) -> str:
    """Return the separator that `headers` declare, or else detect it.

    Raise if `text` contradicts it.
    """
    header_value = headers.get("separator", "")
    detected = find_separator(text)
    declared = _SEPARATORS.get(header_value.lower(), header_value[:1]) or detected
    if declared != detected and _is_split_by(detected, declared, text[:SAMPLE_LENGTH]):
        name = next(name for name, separator in _SEPARATORS.items() if separator == detected)
        raise DrillError(
            f"The file says `#separator:{header_value}`, but its rows are split by a {name}. "
            f"Change that line to `#separator:{name}`."
        )
    return declared


def _is_split_by(detected: str, declared: str, sample: str) -> bool:
    rows = [row.cells for row in read_rows(sample, declared, keep_columns=True)]
    rows = [cells for cells in rows if not cells[0].startswith("#")]
    detected_row_count = sum(
        detected in _PROSE_PUNCTUATION.sub("", declared.join(cells)) for cells in rows
    )
    declared_row_count = sum(len(cells) > 1 for cells in rows)
    return detected_row_count > 2 * declared_row_count and 2 * detected_row_count > len(rows)
