"""Parsing of one number or formula, in the common notations."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from drill.core.numbers import DECIMAL_COMMA, DECIMAL_POINT, NUMBER_IN_TEXT, Notation
from drill.formula.access import ANSWER_BOX_ACCESS
from drill.formula.cost_budget import MAX_WORK_NANOSECONDS, CostBudget
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError
from drill.formula.values import Value, unwrap_value

_LITERAL = re.compile(r"([-+]?) ?((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?) ?(%?)")
_PERCENT = re.compile(r"(?<![\w.])((?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?) ?%(?! ?[\w(.])")
_MIXED_NUMBER = re.compile(r"([-+]?) ?(\d+) (\d{1,2})/(\d+)")
# As The Lancet prints 1.42. In `5·10^-4` and `2·3·4` the dot multiplies.
_RAISED_POINT = re.compile(r"(?<![\w.·])(\d+)·(\d++)(?![.^]|·\d++(?!\^))")
# A spreadsheet's accounting format prints −2.31 as (2.31).
_IN_BRACKETS = re.compile(r"\(([\d.,]+%?)\)")
_SPACED_DECIMALS = re.compile(r"[-+]?\d*[.,]\d{3}(?: \d{3})* \d{1,3}")


class Numeral(NamedTuple):
    """A number with the precision at which it was entered.

    For `2.50`, `resolution` is 0.01 and `figure_count` is 3. A formula is exact, and has 0 for
    both.
    """

    value: float
    resolution: float = 0
    figure_count: int = 0


class NumeralParser:
    """A parser for one response. All its parse attempts share one cost budget."""

    def __init__(self, names: Mapping[str, Value], *, is_percent: bool) -> None:
        self._scope = Scope(
            dict(names), ANSWER_BOX_ACCESS, cost_budget=CostBudget(MAX_WORK_NANOSECONDS / 10)
        )
        self._is_percent = is_percent

    def evaluate(self, text: str) -> Value:
        """Evaluate `text` as a formula, with `%` as a percent sign and `x` as a times sign."""
        percent_replacement = r"\1" if self._is_percent else r"(\1/100)"
        text = re.sub(r"(?<=[\d)]) ?[xX] ?(?=[\d(])", "*", _PERCENT.sub(percent_replacement, text))
        return unwrap_value(self._scope.evaluate(text))

    def parse_numerals(self, text: str) -> list[Numeral]:
        """Return every interpretation of `text` as one number. `2,648` has two."""
        numerals_by_value: dict[float, Numeral] = {}
        errors = []
        has_call = re.search(r"\w ?\(", text) is not None
        spellings = [
            candidate
            for expression in _rewrite_as_arithmetic(text)
            for candidate in _normalize_notations(expression) or [expression]
        ]
        # In a call a comma most likely separates two arguments, so the text is first tried as
        # typed.
        if has_call:
            spellings.insert(0, text)
        for spelling in dict.fromkeys(spellings):
            try:
                numeral = self._parse_numeral(spelling.strip())
            except FormulaError as error:
                errors.append(error)
                continue
            numerals_by_value.setdefault(numeral.value, numeral)
            if has_call:
                break
        if not numerals_by_value:
            raise errors[0]
        return list(numerals_by_value.values())

    def _parse_numeral(self, text: str) -> Numeral:
        if literal := _LITERAL.fullmatch(text):
            number = Decimal(literal[1] + literal[2])
            if literal[2].isdigit():
                number = number.normalize()  # 12000 may be a rounding to two figures.
            if literal[3] and not self._is_percent:
                number = number.scaleb(-2)
            _, digits, exponent = number.as_tuple()
            numeral = Numeral(float(number), float(Decimal(1).scaleb(int(exponent))), len(digits))
        elif isinstance(value := self.evaluate(text), float):
            numeral = Numeral(value)
        elif isinstance(value, np.ndarray) and value.shape == (1,) and value.dtype == float:
            numeral = Numeral(float(value[0]))
        elif isinstance(value, bool):
            raise FormulaError("That is a comparison. Give the number itself.")
        else:
            raise FormulaError("That is not one number. Give a single number.")
        if not np.isfinite(numeral.value):
            state = "undefined" if np.isnan(numeral.value) else "infinite"
            raise FormulaError(
                f"That is {state}: look for a division by 0, or a root or log below 0."
            )
        return numeral


def _rewrite_as_arithmetic(text: str) -> list[str]:
    """Rewrite notations such as mixed numbers as arithmetic, once for each possible meaning."""
    if (mixed := _MIXED_NUMBER.fullmatch(text)) and int(mixed[3]) < int(mixed[4]):
        return [mixed.expand(r"\1(\2 + \3/\4)")]
    if amount := _IN_BRACKETS.fullmatch(text):
        return [amount[1], f"-{amount[1]}"]
    if _SPACED_DECIMALS.fullmatch(text):
        return [text.replace(" ", "")]
    if raised_point := _RAISED_POINT.search(text):
        can_be_product = int(raised_point[1]) > 1 and not raised_point[2].startswith("0")
        decimal = _RAISED_POINT.sub(r"\1.\2", text)
        return [decimal, text] if can_be_product else [decimal]
    return [text]


def _normalize_notations(text: str) -> list[str]:
    """Return `text` with Python number literals, for each notation that all its numbers match."""
    numbers = NUMBER_IN_TEXT.findall(text)
    # A lone point is always a decimal point: 1.234 is never parsed as 1234.
    can_use_decimal_comma = any("," in number or number.count(".") > 1 for number in numbers)
    notations = [DECIMAL_POINT, DECIMAL_COMMA] if can_use_decimal_comma else [DECIMAL_POINT]
    return [
        _convert_notation(text, notation)
        for notation in notations
        if all(map(notation.matches, numbers))
    ]


def _convert_notation(text: str, notation: Notation) -> str:
    return NUMBER_IN_TEXT.sub(lambda number: notation.as_python(number[0]), text)
