"""Translation of a calculated question's PHP formulas to drill's language, without evaluating
them.
"""

import ast
import re
from collections.abc import Mapping
from copy import deepcopy

from drill.formats.importing.drafts import CannotImportError
from drill.formula.syntax import FormulaError, parse_formula

WILDCARD = re.compile(r"\{([^{}]+)\}")
_IDENTICAL_FUNCTIONS = (
    "abs",
    "ceil",
    "cos",
    "exp",
    "floor",
    "log",
    "log10",
    "max",
    "min",
    "round",
    "sin",
    "sqrt",
)
# Keyed by function name and argument count.
_CALL_TEMPLATES = {
    ("pi", 0): "pi",
    ("pow", 2): "({0}) ** ({1})",
    ("tan", 1): "sin({0}) / cos({0})",
    ("sinh", 1): "(exp({0}) - exp(-({0}))) / 2",
    ("cosh", 1): "(exp({0}) + exp(-({0}))) / 2",
    ("tanh", 1): "2 * logistic(2 * ({0})) - 1",
    ("expm1", 1): "exp({0}) - 1",
    ("log1p", 1): "log(1 + ({0}))",
    ("deg2rad", 1): "({0}) * pi / 180",
    ("rad2deg", 1): "({0}) * 180 / pi",
    ("fmod", 2): "sign({0}) * (abs({0}) % abs({1}))",
}
# `^` and `%` are excluded, since in PHP they are bitwise XOR and integer modulo.
_ARITHMETIC = re.compile(r"(?:(?!//)[\w\s.,()+*/-])+")


def translate_formula(formula: str, variable_names: Mapping[str, str]) -> str:
    """Translate the PHP `formula`. `variable_names` maps each wildcard to its name in the bank."""

    def replace_wildcard(wildcard: re.Match[str]) -> str:
        if wildcard[1] not in variable_names:
            raise CannotImportError(f"The wildcard `{wildcard[0]}` has no dataset.")
        return f"({variable_names[wildcard[1]]})"

    # PHP ignores the case of a function's name.
    text = re.sub(r"[A-Za-z]\w*(?=\s*\()", lambda call: call[0].lower(), formula)
    text = WILDCARD.sub(replace_wildcard, text)
    if not _ARITHMETIC.fullmatch(text):
        raise CannotImportError(f"The formula `{formula[:50]}` is not plain arithmetic.")
    try:
        # `parse_formula` caches its trees, so the rewriter gets a copy.
        return ast.unparse(_CallRewriter().visit(deepcopy(parse_formula(text).tree)))
    except FormulaError as error:
        raise CannotImportError(str(error)) from None


class _CallRewriter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        name = ast.unparse(node.func)
        if name in _IDENTICAL_FUNCTIONS:
            return node
        if pattern := _CALL_TEMPLATES.get((name, len(node.args))):
            return deepcopy(parse_formula(pattern.format(*map(ast.unparse, node.args))).tree)
        raise CannotImportError(f"Its formula calls `{name}`, which drill does not translate.")
