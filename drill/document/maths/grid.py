"""Displayed maths over several lines of a terminal, with its tables in rows and columns."""

import re
from functools import lru_cache

from rich.cells import cell_len

from drill.document.maths.latex import TABLE_MARKER_PATTERN, MathsTable
from drill.document.maths.unicode import render_with_table_markers

# The top, an inner line, the middle and the bottom of each tall bracket.
_TALL_BRACKETS = {"(": "⎛⎜⎜⎝", ")": "⎞⎟⎟⎠", "[": "⎡⎢⎢⎣", "]": "⎤⎥⎥⎦", "{": "⎧⎪⎨⎩", "}": "⎫⎪⎬⎭"}
_TALL_BRACKETS |= {"|": "││││", "‖": "║║║║"}
_EXPONENT_PATTERN = re.compile("[⁰¹²³⁴-⁾ⁿⁱᵏᵐᵀ′]+")
# Lines of equal width.
TextBlock = list[str]


@lru_cache(maxsize=512)
def render_multiline_maths(latex: str) -> str:
    """Render `latex` with tables in rows and columns. `render_unicode` must accept it."""
    return "\n".join(line.rstrip() for line in _render_block(latex))


def _render_block(latex: str) -> TextBlock:
    line, tables = render_with_table_markers(latex)
    blocks: list[TextBlock] = []
    for fragment in re.split(f"({TABLE_MARKER_PATTERN.pattern})", line.replace("\n", "; ")):
        if fragment in tables:
            blocks.append(_render_table(tables[fragment]))
        elif blocks and (exponent := _EXPONENT_PATTERN.match(fragment)):
            exponent_lines = [exponent[0], *[""] * (len(blocks[-1]) - 1)]
            blocks += [
                _pad_block(exponent_lines, cell_len(exponent[0]), "l"),
                [fragment[exponent.end() :]],
            ]
        else:
            blocks.append([fragment])
    return _join_horizontally(blocks)


def _join_horizontally(blocks: list[TextBlock]) -> TextBlock:
    height = max(map(len, blocks))
    centred_blocks = []
    for block in blocks:
        blank = " " * cell_len(block[0])
        padding = height - len(block)
        centred_blocks.append([blank] * (padding // 2) + block + [blank] * (padding - padding // 2))
    return ["".join(lines) for lines in zip(*centred_blocks, strict=True)]


def _pad_block(block: TextBlock, width: int, alignment: str) -> TextBlock:
    lines = []
    for line in block:
        padding = width - cell_len(line)
        left_padding = {"l": 0, "c": (padding + 1) // 2, "r": padding}[alignment]
        lines.append(" " * left_padding + line + " " * (padding - left_padding))
    return lines


def _render_bracket(bracket: str, height: int) -> TextBlock:
    if height == 1 or not bracket:
        return [bracket] * height
    top, inner, middle, bottom = list(_TALL_BRACKETS[bracket])
    return [
        top,
        *(middle if index == height // 2 else inner for index in range(1, height - 1)),
        bottom,
    ]


def _get_column_separator(table: MathsTable, column: int, *, is_edge: bool) -> str:
    """Return the separator that precedes `column`."""
    if column in table.column_rules:
        return " │ "
    if is_edge:
        return ""
    if table.kind == "matrix":
        return "  "
    return "   " if table.is_group_start(column) else " "


def _render_table(table: MathsTable) -> TextBlock:
    rows = [[_render_block(cell) for cell in row] for row in table.rows]
    widths = [max(cell_len(cell[0]) for cell in column) for column in zip(*rows, strict=True)]
    separators = [
        _get_column_separator(table, index, is_edge=index in (0, len(widths)))
        for index in range(len(widths) + 1)
    ]
    rule = "".join(
        separator + " " * width for separator, width in zip(separators, [*widths, 0], strict=True)
    )
    rule = rule.replace(" ", "─").replace("│", "┼")
    lines = [rule] if 0 in table.row_rules else []
    for row_number, row in enumerate(rows, 1):
        height = max(map(len, row))
        blocks = [[separators[0]] * height]
        for column, cell in enumerate(row):
            blocks.append(_pad_block(cell, widths[column], table.get_alignment(column)))
            blocks.append([separators[column + 1]] * height)
        lines += _join_horizontally(blocks)
        if row_number in table.row_rules:
            lines.append(rule)
    left_bracket, right_bracket = (
        _render_bracket(bracket, len(lines))
        for bracket in (table.left_bracket, table.right_bracket)
    )
    space = [" " if table.kind == "cases" else ""]
    return _join_horizontally([left_bracket, space, lines, right_bracket])
