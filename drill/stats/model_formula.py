"""The parser of model formulas such as `y ~ x * g`. Nothing in one is ever evaluated.

formula     = column "~" sum
sum         = product {"+" product}
product     = interaction {"*" interaction}
interaction = atom {":" atom}
atom        = column | "factor(" name ["," baseline] ")" | "(" sum ")" | "1"
column      = name | ("log" | "sqrt") "(" name ")"
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from drill.stats.inputs import InvalidInputError

MAX_MODEL_FORMULA_CHARACTERS = 1000
MAX_MODEL_NESTING_DEPTH = 10
MAX_TERM_COUNT = 100
TRANSFORMS = {"log": np.log, "sqrt": np.sqrt}
_TOKEN_PATTERN = re.compile(r"""'[^']*'|"[^"]*"|\d+\.\d+|\w+|\S""")
_HINTS_BY_TOKEN = {
    "-": "List only the terms that you want. A model always has an intercept.",
    "0": "A model always has an intercept.",
    ".": "Name each column.",
    "^": "Add the power as a column, as in `frame(d, x2=d.x^2)`.",
    "(": "Add a transformed value as a column, as in `frame(d, exp_x=exp(d.x))`.",
}


class Variable(NamedTuple):
    """A column in a model formula, such as `x` or `log(x)`.

    If `is_factor`, its numbers are treated as categories, and `baseline` names the reference level.
    """

    name: str
    is_factor: bool = False
    baseline: str | None = None


type Term = tuple[Variable, ...]
type _Terms = list[frozenset[Variable]]


@dataclass(frozen=True)
class ModelFormula:
    """A parsed model formula.

    As in R, main effects come first, and a term's variables are in order of first appearance.
    """

    response: str
    variables: tuple[Variable, ...]
    terms: tuple[Term, ...]


@lru_cache(maxsize=256)
def parse_model_formula(text: str) -> ModelFormula:
    """Parse the model formula `text`. Raise `InvalidInputError` if it is malformed or too large."""
    if len(text) > MAX_MODEL_FORMULA_CHARACTERS:
        raise InvalidInputError(
            f"a model formula can be at most {MAX_MODEL_FORMULA_CHARACTERS:,} characters "
            f"long, not {len(text):,}"
        )
    return _Parser(text).parse_formula()


def _deduplicate_terms(terms: Iterable[frozenset[Variable]]) -> _Terms:
    unique_terms = list(dict.fromkeys(terms))
    if len(unique_terms) > MAX_TERM_COUNT:
        raise InvalidInputError(f"a model can have at most {MAX_TERM_COUNT} terms")
    return unique_terms


def _cross_terms(left: _Terms, right: _Terms) -> _Terms:
    return _deduplicate_terms(first | second for first in left for second in right)


class _Parser:
    def __init__(self, text: str) -> None:
        self._tokens: list[str] = _TOKEN_PATTERN.findall(text)[::-1]
        self._variables: dict[str, Variable] = {}

    def parse_formula(self) -> ModelFormula:
        response = self._parse_column()
        self._expect_token("~")
        terms = self._parse_sum(0)
        if self._tokens:
            raise self._create_syntax_error()
        if response in self._variables:
            raise InvalidInputError(f"`{response}` is on both sides of the model formula")
        variables = tuple(self._variables.values())
        ordered_terms = (
            tuple(variable for variable in variables if variable in term) for term in terms if term
        )
        return ModelFormula(response, variables, tuple(sorted(ordered_terms, key=len)))

    def _parse_sum(self, depth: int) -> _Terms:
        terms = self._parse_product(depth)
        while self._accept_token("+"):
            terms = _deduplicate_terms([*terms, *self._parse_product(depth)])
        return terms

    def _parse_product(self, depth: int) -> _Terms:
        terms = self._parse_interaction(depth)
        while self._accept_token("*"):
            right_terms = self._parse_interaction(depth)
            terms = _deduplicate_terms([*terms, *right_terms, *_cross_terms(terms, right_terms)])
        return terms

    def _parse_interaction(self, depth: int) -> _Terms:
        terms = self._parse_atom(depth)
        while self._accept_token(":"):
            terms = _cross_terms(terms, self._parse_atom(depth))
        return terms

    def _parse_atom(self, depth: int) -> _Terms:
        if self._accept_token("1"):
            return [frozenset()]
        if self._accept_token("("):
            if depth == MAX_MODEL_NESTING_DEPTH:
                raise InvalidInputError(
                    f"a model formula can nest at most {MAX_MODEL_NESTING_DEPTH} deep"
                )
            terms = self._parse_sum(depth + 1)
            self._expect_token(")")
            return terms
        name = self._parse_column()
        variable = (
            self._parse_factor() if name == "factor" and self._accept_token("(") else Variable(name)
        )
        if self._variables.setdefault(variable.name, variable) != variable:
            raise InvalidInputError(f"write `{variable.name}` the same way throughout the formula")
        return [frozenset({variable})]

    def _parse_factor(self) -> Variable:
        name = self._parse_name()
        baseline = None
        if self._accept_token(",") and self._tokens:
            baseline = self._tokens.pop().strip("'\"")
        self._expect_token(")")
        return Variable(name, True, baseline)

    def _parse_column(self) -> str:
        name = self._parse_name()
        if name in TRANSFORMS and self._accept_token("("):
            name = f"{name}({self._parse_name()})"
            self._expect_token(")")
        return name

    def _parse_name(self) -> str:
        if (
            not self._tokens
            or not re.fullmatch(r"\w+", self._tokens[-1])
            or self._tokens[-1] == "0"
        ):
            raise self._create_syntax_error()
        return self._tokens.pop()

    def _accept_token(self, token: str) -> bool:
        is_match = self._tokens[-1:] == [token]
        if is_match:
            self._tokens.pop()
        return is_match

    def _expect_token(self, token: str) -> None:
        if not self._accept_token(token):
            raise self._create_syntax_error()

    def _create_syntax_error(self) -> InvalidInputError:
        default_hint = "Write one such as `y ~ x + g`, with names, `+`, `:`, `*` and `factor(…)`."
        if not self._tokens:
            return InvalidInputError(f"the model formula ends too soon. {default_hint}")
        token = self._tokens[-1]
        hint = _HINTS_BY_TOKEN.get(token, default_hint)
        return InvalidInputError(f"the model formula cannot have `{token}` there. {hint}")
