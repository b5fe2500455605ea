"""Parsing of formula source into a syntax tree, validated against an allow-list of node types."""

import ast
import keyword
import re
import warnings
from dataclasses import dataclass
from functools import lru_cache

from drill.core.errors import DrillError

MAX_FORMULA_LENGTH = 100_000
MAX_NESTING_DEPTH = 100


class FormulaError(DrillError):
    """An error in parsing or evaluating a formula."""


_ALLOWED_NODE_TYPES = {
    *(ast.Constant, ast.Name, ast.List, ast.Tuple, ast.Attribute, ast.Subscript, ast.Slice),
    *(ast.Call, ast.keyword, ast.IfExp, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Load),
    *(ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.MatMult),
    *(ast.And, ast.Or, ast.Not, ast.UAdd, ast.USub),
    *(ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
}
_HINTS_BY_NODE_TYPE = {
    ast.BitAnd: "Write `and` instead of `&`.",
    ast.BitOr: "Write `or` instead of `|`.",
    ast.Invert: "Write `not` instead of `~`.",
    ast.In: "Write `any(x == [a, b])` instead of `in`.",
    ast.ListComp: "There are no loops: functions work on whole lists, as in `sqrt(x)`.",
    ast.GeneratorExp: "There are no loops: functions work on whole lists, as in `sum(x^2)`.",
}
_SYMBOL_REPLACEMENTS = {
    **{"^": "**", "²": "**2", "³": "**3", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "π": "pi", "√": "sqrt", "\n": " ", "\u00a0": " "},
}
_STRING_PATTERN = r""""[^"\n]*"|'[^'\n]*'"""
_NUMBER_WITH_COMMA = re.compile(r"""[^(\["']*\d,\d""")
_SYMBOL_PATTERN = re.compile(
    rf"({_STRING_PATTERN})|√([\w.]+)|[{re.escape(''.join(_SYMBOL_REPLACEMENTS))}]"
)
# Python keywords, where they name a column: `d.class` and `frame(yield=y)`.
_KEYWORD_PATTERN = "|".join(
    word for word in keyword.kwlist if word not in ("and", "or", "if", "else")
)
_KEYWORD_COLUMN_PATTERN = re.compile(
    rf"({_STRING_PATTERN})|(?<=\.)(?:{_KEYWORD_PATTERN})\b|\b(?:{_KEYWORD_PATTERN})(?= *=(?!=))"
)
_FULL_WIDTH_OFFSET = ord("\N{FULLWIDTH LATIN SMALL LETTER A}") - ord("a")


@dataclass(frozen=True)
class Formula:
    """A parsed formula, with the names that it reads and the calls that it makes."""

    source: str
    tree: ast.expr
    names: frozenset[str]
    calls: tuple[ast.Call, ...]
    is_lookup: bool


def _replace_symbol(match: re.Match[str]) -> str:
    if match[1]:
        return repr(match[1][1:-1])  # Text is verbatim, so that "$\theta$" keeps its backslash.
    return f"sqrt({match[2]})" if match[2] else _SYMBOL_REPLACEMENTS[match[0]]


def _escape_keyword(match: re.Match[str]) -> str:
    """Make a keyword's first letter full-width. Python parses that as a name, and normalises it."""
    word = match[0]
    return word if match[1] else chr(ord(word[0]) + _FULL_WIDTH_OFFSET) + word[1:]


def quote_source(source: str) -> str:
    """Return `source` in backticks for an error message, truncated to 70 characters."""
    source = " ".join(source.split())
    return f"`{source if len(source) <= 70 else source[:69] + '…'}`"


@lru_cache(maxsize=4096)
def parse_formula(source: str) -> Formula:
    """Parse and validate `source`. Raise `FormulaError` if it is not a valid formula."""
    if len(source) > MAX_FORMULA_LENGTH:
        raise FormulaError(f"A formula can be at most {MAX_FORMULA_LENGTH:,} characters long.")
    if not (text := _SYMBOL_PATTERN.sub(_replace_symbol, source).strip()):
        raise FormulaError("The formula is empty.")
    if _NUMBER_WITH_COMMA.match(text):
        raise FormulaError(
            f"In {quote_source(source)}, there is a comma inside a number. "
            "Write `12500` or `0.05`, and a list as `[12, 500]`."
        )
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_KEYWORD_COLUMN_PATTERN.sub(_escape_keyword, text), mode="eval").body
    except SyntaxError, ValueError:
        raise FormulaError(
            f"Cannot read {quote_source(source)}. {_suggest_syntax_fix(text)}"
        ) from None
    except RecursionError, MemoryError:
        raise _create_depth_error() from None
    names: set[str] = set()
    calls: list[ast.Call] = []
    _validate_node(tree, source, names, calls, 0)
    return Formula(source, tree, frozenset(names), tuple(calls), _is_lookup(tree))


def _is_lookup(node: ast.expr) -> bool:
    """Return whether `node` only reads names or fields, perhaps rounded or exponentiated."""
    match node:
        case ast.Subscript(value=inner) | ast.Call(ast.Name("round" | "exp"), [inner, *_]):
            return _is_lookup(inner)
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return all(map(_is_lookup, items))
    return isinstance(node, ast.Name | ast.Attribute)


@lru_cache(maxsize=4096)
def unparse_node(node: ast.expr) -> str:
    """Return the canonical source text of `node`."""
    return ast.unparse(node)


def _create_depth_error() -> FormulaError:
    return FormulaError(f"A formula can nest at most {MAX_NESTING_DEPTH} operations deep.")


def _suggest_syntax_fix(text: str) -> str:
    text = re.sub(_STRING_PATTERN, "''", text)
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        return "Its brackets do not pair up."
    if text.count("(") + text.count("[") > MAX_NESTING_DEPTH:
        return str(_create_depth_error())
    if re.search(r"(?<![\w.])[\d.]++ ?(?![eE][-+]?\d|(?:if|else|and|or)\b)[a-zA-Z(]", text):
        return "Write `*` for multiplication, as in `2*x`."
    if re.search(r"(?<![<>=!])=(?!=)", text) and "(" not in text:
        return "Write `==` to compare."
    if re.search(r"\d ?%$", text):
        return 'Write `0.05` for 5% or, as a key, `5` with `unit: "%"`.'
    if "{" in text:
        return "A formula takes no braces: `{{ }}` is only for formulas inside text."
    return "Look for a missing operator, comma or value."


def _validate_node(
    node: ast.AST, source: str, names: set[str], calls: list[ast.Call], depth: int
) -> None:
    """Validate `node` and its descendants, adding to `names` and `calls`."""
    if depth > MAX_NESTING_DEPTH:
        raise _create_depth_error()
    children = ast.iter_child_nodes(node)
    is_allowed = type(node) in _ALLOWED_NODE_TYPES
    if isinstance(node, ast.Name):
        names.add(node.id)
        return
    if isinstance(node, ast.Constant):
        is_allowed = isinstance(node.value, int | float | str)
    elif isinstance(node, ast.Call):
        if not isinstance(next(children), ast.Name):
            raise FormulaError(
                f"In {quote_source(source)}, only a function's name can come before `(`. Write "
                "`mean(x)`, not `x.mean()` or `np.mean(x)`; and `2*(a + b)`, not `2(a + b)`."
            )
        calls.append(node)
    elif isinstance(node, ast.Attribute):
        is_allowed = not node.attr.startswith("_")
    elif isinstance(node, ast.keyword):
        is_allowed = node.arg is not None
    if not is_allowed:
        hint = _HINTS_BY_NODE_TYPE.get(
            type(node), "Use numbers, text, lists, operators and functions."
        )
        raise FormulaError(
            f"{quote_source(source)} uses something that formulas do not have. {hint}"
        )
    for child in children:
        _validate_node(child, source, names, calls, depth + 1)
