"""LaTeX as MathML, with nothing in it but layout and text.

Browsers draw only MathML Core, so alignment, rules, bars and boxes are done with styles.
"""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from drill.core.error_log import suppress_and_log
from drill.core.sanitize import strip_control_characters
from drill.document.maths.latex import TABLE_MARKER_PATTERN, MathsTable, extract_tables

_ALLOWED_ATTRIBUTES = {
    *("displaystyle", "mathvariant", "stretchy", "fence", "form", "accent", "width"),
    *("linethickness", "lspace", "rspace", "minsize", "maxsize", "movablelimits"),
}
_BORDER_STYLE = "0.06em solid"
_BAR_CHARACTERS = ("\u2015", "\u00af")
# Chrome aligns the contents of a cell only by the prefixed values.
_ALIGNMENTS = {
    "l": "left",
    "c": "center;text-align:-webkit-center",
    "r": "right;text-align:-webkit-right",
}


def _extract_text(element: Element) -> str:
    text = strip_control_characters(unescape(element.text or ""))
    return re.sub(r"\\([%&_#$])", r"\1", text) if element.tag == "mtext" else text


def _serialize_element(element: Element, tables: dict[str, MathsTable]) -> str:
    text = _extract_text(element)
    if text in tables:
        return _render_table(tables[text])
    children = [_serialize_element(child, tables) for child in element]
    if element.tag in ("mover", "munder") and _extract_text(element[-1]) in _BAR_CHARACTERS:
        # The horizontal margin keeps two adjacent bars visually separate.
        side = "top" if element.tag == "mover" else "bottom"
        style = f"border-{side}:{_BORDER_STYLE};padding-{side}:.12em;margin:0 .12em"
        return f'<mrow style="{style}">{children[0]}</mrow>'
    if element.tag == "menclose":
        return f'<mrow style="border:{_BORDER_STYLE};padding:.2em">{"".join(children)}</mrow>'
    # latex2mathml's serialiser unescapes its output, which would allow `\\text{<script>}` to inject
    # markup.
    attributes = "".join(
        f' {name}="{escape(value)}"'
        for name, value in element.attrib.items()
        if name in _ALLOWED_ATTRIBUTES
    )
    return f"<{element.tag}{attributes}>{escape(text)}{''.join(children)}</{element.tag}>"


def _render_cell(table: MathsTable, row: int, column: int) -> str:
    latex = table.rows[row][column]
    styles = [f"text-align:{_ALIGNMENTS[table.get_alignment(column)]}"]
    if table.kind == "equations":
        is_next_equation = column and table.is_group_start(column)
        styles.append(f"padding:.2em 0 .2em {2 if is_next_equation else 0}em;math-style:inherit")
        if not table.is_group_start(column):
            latex = f"{{}}{latex}{{}}"  # Empty groups give an outer sign binary spacing.
    borders = {
        "top": row in table.row_rules,
        "bottom": row + 1 == len(table.rows) and row + 1 in table.row_rules,
        "left": column in table.column_rules,
        "right": column + 1 == len(table.rows[0]) and column + 1 in table.column_rules,
    }
    styles += [f"border-{side}:{_BORDER_STYLE}" for side, has_rule in borders.items() if has_rule]
    return f'<mtd style="{";".join(styles)}">{_render_contents(latex)}</mtd>'


def _render_table(table: MathsTable) -> str:
    """Render `table`. latex2mathml supports few environments, and drops rules and exponents."""
    rows = "".join(
        f"<mtr>{''.join(_render_cell(table, row, column) for column in range(len(cells)))}</mtr>"
        for row, cells in enumerate(table.rows)
    )
    left_bracket, right_bracket = (
        f'<mo stretchy="true" form="{operator_form}">{bracket}</mo>' if bracket else ""
        for bracket, operator_form in (
            (table.left_bracket, "prefix"),
            (table.right_bracket, "postfix"),
        )
    )
    style = ' style="math-style:inherit"' if table.kind == "equations" else ""
    return f"<mrow>{left_bracket}<mtable{style}>{rows}</mtable>{right_bracket}</mrow>"


def _render_contents(latex: str) -> str:
    line, tables = extract_tables(latex)
    if not line.strip():
        return ""
    line = TABLE_MARKER_PATTERN.sub(lambda marker: f"{{{marker[0]}}}", line)
    # latex2mathml would insert a space after the comma in 1{,}000.
    line = line.replace("{,}", r"\text{,}")
    return "".join(_serialize_element(element, tables) for element in convert_to_element(line))


@lru_cache(maxsize=4096)
def render_mathml(latex: str) -> str:
    """Render `latex` as a MathML element, or return an empty string if conversion fails."""
    with suppress_and_log(Exception):  # Its errors share no base class.
        return f"<math>{_render_contents(latex)}</math>"
    return ""
