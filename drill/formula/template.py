"""Parsing and rendering of templates, which are texts with `{{ placeholders }}`."""

import re
from bisect import bisect
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from drill.document.figures import Document, Figure
from drill.formula.display import FORMAT_SPEC_PATTERN, format_value
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError, quote_source
from drill.formula.values import Value, unwrap_value

_PLACEHOLDER = re.compile(r"""\{\{((?:"[^"\n]*+"|'[^'\n]*+'|[^{}"'])++)\}\}""")
# As Markdown reads it: no space just inside a `$`, and no digit just outside.
_MATHS = re.compile(
    r"\\\$|\$\$[^$]++\$\$|(?<!\d)\$(?!\s)(?:\\.|[^$\\])++(?<!\s)\$(?!\d)", re.DOTALL
)
_MATRIX_START = re.compile(r"\\begin\{[pbv]?matrix\}\s*$")
_MATRIX_END = re.compile(r"\s*\\end\{")
_OPERATOR = re.compile(r"([-+]|\\times|\\cdot|\\pm) *$")


@dataclass(frozen=True)
class Placeholder:
    """A placeholder and its context in a template.

    `needs_braces` is set where LaTeX needs the value as one group, as after `^`. `is_operand` is
    set where a negative value needs brackets, as before `^` or after `-`. `is_matrix_body` is set
    where it is the whole content of a matrix.
    """

    source: str
    formula: str
    spec: str
    is_on_own_line: bool
    needs_braces: bool
    is_operand: bool
    is_in_maths: bool
    is_divisor: bool
    is_matrix_body: bool


@lru_cache(maxsize=4096)
def parse_template(text: str) -> tuple[str | Placeholder, ...]:
    """Split `text` into alternating literal segments and placeholders."""
    if "{{" not in text:
        return (text,)
    masked = _PLACEHOLDER.sub(lambda match: "0" * len(match[0]), text)
    edges = [edge for match in _MATHS.finditer(masked) for edge in match.span()]

    def is_in_maths(position: int) -> bool:
        return bisect(edges, position) % 2 == 1

    def extract_literal(start: int, end: int) -> str:
        def unescape(match: re.Match[str]) -> str:
            if is_in_maths(start + match.start()):
                return match[0]
            if match[0] == "{{":
                rest = text[start + match.start() :].partition("\n")[0]
                raise FormulaError(
                    f"{quote_source(rest)} is not closed. End it with `}}}}`, or write "
                    f"`\\{{{{` for "
                    "the braces themselves."
                )
            return "{{"

        return re.sub(r"\\?\{\{(?!\{)", unescape, text[start:end])

    segments: list[str | Placeholder] = []
    literal_start = 0
    for match in _PLACEHOLDER.finditer(text):
        start, end = match.span()
        previous_character = text[start - 1 : start]
        is_padded = match[1][0].isspace() and match[1][-1].isspace()
        # In maths, `x^{{2}}` is TeX, so a placeholder there needs spaces inside its braces.
        is_literal = not is_padded if is_in_maths(start) else previous_character == "\\"
        if is_literal:
            continue
        formula, colon, spec = match[1].strip().rpartition(":")
        if not colon or not FORMAT_SPEC_PATTERN.fullmatch(spec := spec.strip()):
            formula = match[1].strip()
            spec = ""
        line_start = text.rfind("\n", 0, start) + 1
        line_end = text.find("\n", end)
        line = text[line_start:] if line_end == -1 else text[line_start:line_end]
        is_on_own_line = line.strip() == match[0]
        needs_braces = is_in_maths(start) and (
            previous_character in "^_}" or previous_character.isalpha()
        )
        is_operand = is_in_maths(start) and bool(
            text.startswith("^", end) or _OPERATOR.search(text[max(0, start - 9) : start])
        )
        is_divisor = text[max(0, start - 9) : start].rstrip().endswith(("/", "\\div"))
        is_matrix_body = is_in_maths(start) and bool(
            _MATRIX_END.match(text, end) and _MATRIX_START.search(text, literal_start, start)
        )
        placeholder = Placeholder(
            match[0],
            formula,
            spec,
            is_on_own_line,
            needs_braces,
            is_operand,
            is_in_maths(start),
            is_divisor,
            is_matrix_body,
        )
        segments += [extract_literal(literal_start, start), placeholder]
        literal_start = end
    return (*segments, extract_literal(literal_start, len(text)))


def find_placeholders(text: str) -> list[Placeholder]:
    """Return the placeholders of `text`, in order."""
    return [segment for segment in parse_template(text) if isinstance(segment, Placeholder)]


def iter_malformed_placeholders(text: str, names: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yield each malformed placeholder for one of `names` in `text`, with its correction."""
    valid_sources = {placeholder.source for placeholder in find_placeholders(text)}
    text = _PLACEHOLDER.sub(lambda match: "0" if match[0] in valid_sources else match[0], text)
    maths_matches = re.finditer(r"(?<!\\)\{\{ ?((\w+)(?::[^{} ]+)?) ?\}\}", text)
    prose_matches = re.finditer(r"(?<!\{)\{ ?((\w+)(?::[^{} ]+)?) ?\}", _MATHS.sub("", text))
    for match in (*maths_matches, *prose_matches):
        if match[2] in names:
            yield match[0], f"{{{{ {match[1]} }}}}"


class PlaceholderError(FormulaError):
    """A formula error in a placeholder, whose text is `source`."""

    def __init__(self, placeholder: Placeholder, cause: object) -> None:
        super().__init__(f"In {quote_source(placeholder.source)}: {cause}")
        self.source = placeholder.source


def _format_latex(formatted: str, placeholder: Placeholder) -> str:
    needs_brackets = placeholder.is_operand and formatted.startswith("-")
    if scientific := re.fullmatch(r"([-+]?[\d.]+)e([-+]\d+)", formatted):
        # In maths, 2e-08 would be rendered as the expression 2e − 08.
        formatted = rf"{scientific[1]} \times 10^{{{int(scientific[2])}}}"
        needs_brackets = placeholder.is_operand or placeholder.is_divisor
    elif re.fullmatch(r"[-+]?\d[\d,.]*%?", formatted):
        formatted = formatted.replace(",", "{,}")
    if needs_brackets:
        formatted = f"({formatted})"
    return f"{{{formatted}}}" if placeholder.needs_braces else formatted


def _format_matrix(value: np.ndarray, placeholder: Placeholder) -> str:
    """Format `value` as the body of a LaTeX matrix. A flat list is a column."""
    cell = replace(placeholder, needs_braces=False)
    rows = (np.atleast_1d(row).tolist() for row in value)
    return r" \\ ".join(
        " & ".join(_format_latex(format_value(item, cell.spec), cell) for item in row)
        for row in rows
    )


def _format_placeholder(value: Value, placeholder: Placeholder) -> str:
    formatted = format_value(value, placeholder.spec)  # This also rejects a list that is too long.
    items = unwrap_value(value)
    if placeholder.is_matrix_body and isinstance(items, np.ndarray) and items.ndim <= 2:
        return _format_matrix(items, placeholder)
    return _format_latex(formatted, placeholder) if placeholder.is_in_maths else formatted


def render_document(text: str, scope: Scope) -> Document:
    """Evaluate the placeholders of `text` in `scope`, and return the text blocks and figures."""
    blocks: list[str | Figure] = []
    pending_text = ""
    for segment in parse_template(text):
        if isinstance(segment, str):
            pending_text += segment
            continue
        try:
            value = scope.evaluate(segment.formula)
            if not isinstance(value, Figure):
                formatted = _format_placeholder(value, segment)
                scope.cost_budget.charge_work(2000 * len(formatted))
                pending_text += formatted
            elif segment.is_on_own_line:
                blocks += [pending_text, value]
                pending_text = ""
            else:
                raise FormulaError("A table or a plot needs a line of its own.")
        except FormulaError as error:
            raise PlaceholderError(segment, error) from None
    trimmed = (
        raw_block.strip("\n").rstrip() if isinstance(raw_block, str) else raw_block
        for raw_block in [*blocks, pending_text]
    )
    return tuple(block for block in trimmed if block)
