"""LaTeX preprocessing for all renderers: normalisation and table extraction."""

import re
from dataclasses import dataclass, field
from typing import Literal

from drill.core.errors import DrillError

# Each table is replaced by one character from Unicode's Private Use Area.
_FIRST_MARKER_CODE_POINT = 0xE000
TABLE_MARKER_PATTERN = re.compile("[\ue000-\uf8ff]")
_TOKEN_PATTERN = re.compile(
    r"\\(begin|end) *\{([\w*]+)\}|\\\\(?:\[-?[\d.]+ *[a-z]{2}\])?|\\hline\b|\\.|.", re.DOTALL
)
_COLUMN_SPEC_PATTERN = re.compile(r"\s*\{([lcr| ]+)\}")
_BRACKETED_TABLE_PATTERN = re.compile(
    rf"\\left *([(\[|]|\\\{{)\s*({TABLE_MARKER_PATTERN.pattern})\s*\\right *([)\]|.]|\\\}})"
)

MathsTableKind = Literal["matrix", "cases", "equations"]
# Each environment's kind, its repeating column alignments, and its brackets.
_ENVIRONMENTS: dict[str, tuple[MathsTableKind, str, str, str]] = {
    **dict.fromkeys(["matrix", "smallmatrix", "array"], ("matrix", "c", "", "")),
    "pmatrix": ("matrix", "c", "(", ")"),
    "bmatrix": ("matrix", "c", "[", "]"),
    "Bmatrix": ("matrix", "c", "{", "}"),
    "vmatrix": ("matrix", "c", "|", "|"),
    "Vmatrix": ("matrix", "c", "‖", "‖"),
    "cases": ("cases", "l", "{", ""),
    **dict.fromkeys(["aligned", "align", "align*", "split"], ("equations", "rl", "", "")),
    **dict.fromkeys(["gathered", "gather", "gather*"], ("equations", "c", "", "")),
    "eqnarray*": ("equations", "rcl", "", ""),
}


class MathsError(DrillError):
    """An error for LaTeX that cannot be rendered."""


@dataclass
class MathsTable:
    """A table of LaTeX cells. Each rule is stored as the number of rows or columns before it."""

    kind: MathsTableKind
    alignments: str
    left_bracket: str
    right_bracket: str
    rows: list[list[str]] = field(default_factory=lambda: [[""]])
    row_rules: set[int] = field(default_factory=set)
    column_rules: set[int] = field(default_factory=set)

    def get_alignment(self, column: int) -> str:
        """Return the alignment of `column`: "l", "c" or "r"."""
        return self.alignments[column % len(self.alignments)]

    def is_group_start(self, column: int) -> bool:
        """Return whether a wide gap precedes `column`. The columns of one equation have none."""
        return self.kind != "equations" or column % len(self.alignments) == 0


def normalize_latex(latex: str) -> str:
    """Rewrite `latex` in the canonical form that the renderers expect."""
    latex = TABLE_MARKER_PATTERN.sub("", latex)
    # A placeholder can write 5%, which LaTeX would read as the start of a comment.
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)
    # TeX reads 2^10 as 2¹ and then a 0, which is never the author's intent.
    latex = re.sub(r"(?<!\\)([_^])(\d\d+|\d+\.\d+)", r"\1{\2}", latex)
    latex = re.sub(r"(\\[dt]?frac) ?(\d)(\d)", r"\1{\2}{\3}", latex)
    return re.sub(r"\\not *\\in\b", r"\\notin", re.sub(r"\\not *=", r"\\ne ", latex))


def extract_tables(latex: str) -> tuple[str, dict[str, MathsTable]]:
    """Return `latex` with a marker replacing each outermost table, and the tables by marker."""
    outer_table = _parse_table("aligned", latex)
    if len(outer_table.rows) > 1:
        # A line break outside an environment makes the entire expression a table.
        if len(outer_table.rows[0]) == 1:
            outer_table.alignments = "c"
        return chr(_FIRST_MARKER_CODE_POINT), {chr(_FIRST_MARKER_CODE_POINT): outer_table}
    tables: dict[str, MathsTable] = {}
    line = ""
    depth = 0
    offset = 0
    begin_token = None
    for token in _TOKEN_PATTERN.finditer(latex):
        if token[1] == "begin":
            begin_token = begin_token if depth else token
            depth += 1
        elif token[1] == "end" and (depth := depth - 1) == 0 and begin_token:
            if token[2] != begin_token[2]:
                raise MathsError(f"`{begin_token[0]}` ends with `{token[0]}`")
            marker = chr(_FIRST_MARKER_CODE_POINT + len(tables))
            tables[marker] = _parse_table(begin_token[2], latex[begin_token.end() : token.start()])
            line = line + latex[offset : begin_token.start()] + marker
            offset = token.end()
    if depth:
        raise MathsError("each `\\begin` needs its `\\end`")

    def move_brackets_to_table(match: re.Match[str]) -> str:
        table = tables[match[2]]
        if table.left_bracket:
            return match[0]
        table.left_bracket = match[1][-1]
        table.right_bracket = match[3][-1].strip(".")
        return match[2]

    return _BRACKETED_TABLE_PATTERN.sub(move_brackets_to_table, line + latex[offset:]), tables


def _parse_table(environment: str, body: str) -> MathsTable:
    if environment not in _ENVIRONMENTS:
        raise MathsError(f"the environment `{environment}` is not supported")
    table = MathsTable(*_ENVIRONMENTS[environment])
    if environment == "array":
        if not (column_spec := _COLUMN_SPEC_PATTERN.match(body)) or not column_spec[1].strip("| "):
            raise MathsError("`array` needs its columns, as in `{l|rr}`, from l, c, r and |")
        groups = column_spec[1].replace(" ", "").split("|")
        table.alignments = "".join(groups)
        body = body[column_spec.end() :]
        table.column_rules = {len("".join(groups[:count])) for count in range(1, len(groups))}
    depth = 0
    for token in _TOKEN_PATTERN.finditer(body):
        if depth == 0 and token[0] == "&":
            table.rows[-1].append("")
        elif depth == 0 and token[0].startswith("\\\\"):
            table.rows.append([""])
        elif depth == 0 and token[0] == "\\hline":
            table.row_rules.add(len(table.rows) - 1)
        else:
            table.rows[-1][-1] += token[0]
            if token[0] == "{" or token[1] == "begin":
                depth += 1
            elif token[0] == "}" or token[1] == "end":
                depth -= 1
    if len(table.rows) > 1 and not "&".join(table.rows[-1]).strip():
        table.rows.pop()
    column_count = max(map(len, table.rows))
    table.rows = [
        [cell.strip() for cell in row] + [""] * (column_count - len(row)) for row in table.rows
    ]
    return table
