"""Assignment of a role to each spreadsheet column, from its header or from --columns."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, compress, repeat
from string import ascii_lowercase

from drill.bank.csv_files import CsvRow, count_nonempty_cells
from drill.core.errors import DrillError, suggest_spelling

# The cells of one row, keyed by column role.
type CellsByRole = dict[str, list[str]]
MAX_HEADER_SEARCH_ROWS = 12
IGNORED_ROLE = "-"
_HEADER_PATTERNS = {
    "front": r"front|q|question(s| ?text)?|prompt|stem|term|frage|vorderseite|pregunta|pergunta",
    "back": r"back|answer|definition|antwort|rückseite|respuesta|resposta|réponse",
    "right": (
        r"(correct|right)( ?(answer|choice|option|letter)s?)?( number| no| letter| key)?"
        r"|(answer )?key|richtig(e antwort)?|lösung"
        r"|(respuesta |opci[oó]n )?correcta|(resposta )?correta|gabarito"
        r"|bonne réponse|réponse correcte"
    ),
    "choice": (
        r"(choice|option|answer|alternative|opci[oó]n|antwort|respuesta|réponse) ?([a-z]|\d+)"
        r"|opt ?([a-h]|\d+)"
        r"|choice|option|[a-h]"
    ),
    "wrong": r"(wrong|distractor|incorrect)( ?(answer|choice))? ?([a-z]|\d*)",
    "solution": r"solution|(answer )?explanation|feedback|notes?|extra|rationale",
    "hint": r"hints?",
    "tags": r"tags?|labels?",
    "category": r"category|topic|deck|chapter|section",
    "id": r"id|guid",
    "image": r"image( link| url)?|picture|imagen|media",
}
ROLE_LIST_TEXT = ", ".join(_HEADER_PATTERNS)
_SINGLE_ROLES = ("front", "back", "right")
_ROW_NUMBER_HEADER = re.compile(r"(?:question|q) ?(?:#|no\.?|number)", re.IGNORECASE)
# What a template adds to a header, as in `Answer 3 (optional)` or `Question - max 120 characters`.
_HEADER_SUFFIX = re.compile(r"(?:[(（\[\n]| [-–—] |: ).*", re.DOTALL)
# A question type, a field's name or a category: up to three words, with no sentence punctuation.
_CODE = re.compile(r"[\w./#-]{1,24}(?: [\w./#&-]{1,24}){0,2}")
_MAX_CODES = 30


def detect_role(header: str) -> str:
    """Return the role that `header` denotes, or "" if it is unrecognised."""
    normalized_header = " ".join(re.findall(r"[^\W_]+", header.casefold()))
    return next(
        (
            role
            for role, pattern in _HEADER_PATTERNS.items()
            if re.fullmatch(pattern, normalized_header)
        ),
        "",
    )


def detect_roles(headers: Sequence[str]) -> list[str]:
    """Return the role of each of `headers`, with "" for an unrecognised or surplus column."""
    names = [header.casefold() for header in headers]
    # Beside `Q`, and with no `B`, the header `A` means the answer and not the first choice.
    if names[:2] == ["q", "a"] and "b" not in names:
        return ["front", "back", *map(detect_role, headers[2:])]
    roles = [
        IGNORED_ROLE if _ROW_NUMBER_HEADER.fullmatch(header_text) else detect_role(header_text)
        for header_text in headers
    ]
    for index, header in enumerate(headers):
        role = detect_role(_HEADER_SUFFIX.sub("", header))
        if not roles[index] and not (role in _SINGLE_ROLES and role in roles):
            roles[index] = role
    # Only the first column in such a role is read, so any other must be reported as dropped.
    return [
        "" if role in _SINGLE_ROLES and role in roles[:index] else role
        for index, role in enumerate(roles)
    ]


def compute_choice_indices(headers: Sequence[str]) -> list[int]:
    """Return the 0-based choice index of each of `headers`.

    `C` is 2, regardless of column order.
    """
    labels = [
        re.search(
            r"(?:^|[ _]|choice|option|opt|answer)([a-z])$|(\d+)$",
            _HEADER_SUFFIX.sub("", header).strip().casefold(),
        )
        for header in headers
    ]
    indices = [ord(m[1]) - ord("a") if m[1] else int(m[2][-9:]) - 1 for m in labels if m]
    is_labelled = len(set(indices)) == len(headers) and all(0 <= index < 26 for index in indices)
    return indices if is_labelled else [*range(len(headers))]


def find_header_index(rows: Sequence[CsvRow]) -> int | None:
    """Return the index of the header row in `rows`, or None. Title rows may precede it."""
    for index, row in enumerate(rows[:MAX_HEADER_SEARCH_ROWS]):
        roles = set(detect_roles(row.cells))
        is_card = len(row.cells) == 2 and "choice" in roles
        if "front" in roles and roles & {"back", "right", "choice"} and not is_card:
            return index
    return None


def is_unused_row(row: CsvRow, roles: Sequence[str]) -> bool:
    """Return whether `row` has content only in columns that are not read."""
    is_read = (role not in ("", IGNORED_ROLE) for role in chain(roles, repeat("extra")))
    return not any(compress(row.cells, is_read))


def _is_key_column(rows: Sequence[CsvRow], column: int, choice_count: int) -> bool:
    """Return whether every non-empty cell in `column` could be a choice's letter or number."""
    labels = {*ascii_lowercase[:choice_count], *map(str, range(1, choice_count + 1))}
    cells = [cell.casefold() for row in rows for cell in row.cells[column : column + 1] if cell]
    return bool(cells) and set(cells) <= labels


def reject_unknown_key_column(
    names: Sequence[str], roles: Sequence[str], rows: Sequence[CsvRow]
) -> None:
    """Raise an error that names any unrecognised key column.

    Generic advice could cause wrong keys.
    """
    has_asterisk = any(cell.startswith("*") for row in rows for cell in row.cells)
    if has_asterisk or {"right", "back"} & set(roles):
        return
    candidate_names = [
        f"`{name}`"
        for index, name in enumerate(names)
        if name and not roles[index] and _is_key_column(rows, index, roles.count("choice"))
    ]
    if candidates := " or ".join(candidate_names):
        raise DrillError(
            f"The rows have choices but no key that drill knows. If it is in {candidates}, "
            "give --right with that column's name, or rename the column `correct`."
        )


def reject_header_without_front(row: CsvRow) -> None:
    """Raise if `row` is a header with no question column, since answers would be read as
    questions.
    """
    roles = set(detect_roles(row.cells))
    if len(roles) > 1 and not roles & {"", "front"}:
        raise DrillError(
            f"Line {row.line} looks like a header, but names no `question` column. Add one, "
            "or name the columns with --columns, and add --header to skip the line."
        )


def reject_unknown_layout(rows: Sequence[CsvRow], *, has_choices: bool) -> None:
    """Raise if headerless `rows` start with a row-number column or end with a key column."""
    advice = "Name the columns, as in --columns=-,question,choice,choice,correct (- skips one)."
    numbers = [row.cells[0].rstrip(".") for row in rows if count_nonempty_cells(row) > 2]
    # The first row may be a header that drill does not know.
    row_numbers = numbers if numbers[:1] == ["1"] else numbers[1:]
    is_sequential = all(text == str(number) for number, text in enumerate(row_numbers, 1))
    is_wide = has_choices or any(count_nonempty_cells(row) > 3 for row in rows)
    if (
        len(row_numbers) > 1
        and is_sequential
        and (is_wide or all(" " in row.cells[1] for row in rows[1:]))
    ):
        raise DrillError(f"The first column numbers the rows, and no header is known. {advice}")
    last_column = max((len(row.cells) for row in rows), default=0) - 1
    has_trailing_keys = (
        len(rows) > 1 and last_column > 2 and _is_key_column(rows, last_column, last_column - 1)
    )
    if has_trailing_keys and any(
        len(row.cells[1]) > 2 and row.cells[1][0].isalpha() for row in rows
    ):
        raise DrillError(f"The last column looks like the key, and no header is known. {advice}")


def reject_repeated_codes(rows: Sequence[CsvRow], column: int) -> None:
    """Raise if the prompt `column` of `rows` consists mostly of a few repeated codes."""
    distinct_rows = {tuple(row.cells) for row in rows if len(row.cells) > column}
    counts = Counter(cells[column] for cells in distinct_rows)
    codes = {text: count for text, count in counts.items() if count > 1 and _CODE.fullmatch(text)}
    code_row_count = sum(codes.values())
    if (
        len(distinct_rows) > 2
        and len(codes) <= _MAX_CODES
        and code_row_count >= 0.6 * counts.total()
    ):
        examples = ", ".join(f"`{code}`" for code in sorted(codes)[:4])
        raise DrillError(
            f"The prompts would be a few repeated codes, such as {examples}, so this is not a "
            "deck of cards. If a column holds the questions, name the columns, as in "
            "--columns=-,question,answer (- skips one)."
        )


def parse_columns_option(option_value: str) -> list[str]:
    """Parse the comma-separated `option_value` of --columns into roles."""
    names = [name.strip() or IGNORED_ROLE for name in option_value.split(",")]
    for name in names:
        if name != IGNORED_ROLE and not detect_role(name):
            hint = suggest_spelling(
                name, _HEADER_PATTERNS, f"Use {ROLE_LIST_TEXT}, or - to skip a column."
            )
            raise DrillError(f"--columns has no kind of column called `{name}`.{hint}")
    roles = [IGNORED_ROLE if name == IGNORED_ROLE else detect_role(name) for name in names]
    if "front" not in roles:
        raise DrillError("--columns must name one `front` or `question` column.")
    return roles


def get_first_cell(cells: CellsByRole, role: str) -> str:
    """Return the first of `cells` that has `role`, or ""."""
    return next(iter(cells.get(role, ())), "")
