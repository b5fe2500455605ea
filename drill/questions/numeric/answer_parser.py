"""Parsing of numeric responses, independently of the key's value."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, product
from typing import Literal

import numpy as np

from drill.core.errors import DrillError
from drill.formula.display import format_number
from drill.formula.syntax import FormulaError
from drill.formula.values import Value
from drill.questions.numeric.currency import strip_currency
from drill.questions.numeric.input_normalization import normalize_response
from drill.questions.numeric.numerals import Numeral, NumeralParser
from drill.questions.numeric.quantity import Quantity
from drill.stats.inputs import Floats

MAX_RESPONSE_LENGTH = 500
_LABEL_PREFIX = re.compile(
    r"^(?:the )?(?:[\d.]+ ?% ?)?(?:CI|(?:confidence )?interval)\b(?: is|[:,]| ?=)? ?"
    r"|^[^\W\d][\w -]{0,20}[^\W\d]: |^(?:about|from|between) ",
    re.IGNORECASE,
)
_EQUALS = re.compile(r"(?<![<>=!])=(?!=)|[≈~]")
# `3.2, df = 11` is a number and a remark, not a name and its value.
_TRAILING_REMARK = re.compile(r"[,;]|^[-+\d.]+ [^\W\d]")
_CHAINED_INEQUALITY = re.compile(r" ?(?:<=?|≤) ?[^\W\d][\w ̂̄-]{0,20}(?:<=?|≤) ?")
_TRAILING_TEXT = re.compile(r"[\d\])] ([^\W\d]{2,}(?:[ /][^\W\d]+)*)\.?$")
_PLUS_MINUS = r"±|\+/?-"
_NUMBER_LITERAL = r"[-+–]?[\d.,·]*\d ?%?"
# As a journal reports them: `1.42 (95% CI 1.10–1.83)`, or `1.42; 95% CI, 1.10 to 1.83`.
_ESTIMATE_AND_INTERVAL = re.compile(
    rf"(?P<estimate>(?:[^\W\d][\w ]*[ =:,]+)?{_NUMBER_LITERAL})"
    r"(?:[,;]? [\d.]+ ?% CI[:, =]+| (?=[(\[]))"
    rf"[(\[]?(?:[\d.]+ ?% CI[:, =]+)?"
    rf"(?P<interval>{_NUMBER_LITERAL} ?(?:to|[-–—;]|, ) ?{_NUMBER_LITERAL})[)\]]?"
)
_ENDPOINT_LABELS = re.compile(
    r"\b(?:lower|upper|low|high|lwr|upr|LL|UL)(?: ?[=:] ?| )(?=[-+.\d])", re.I
)
# A p-value as software prints it: `p-value < 2.2e-16`, `Pr > |t| <.0001` or `P > .99`.
_BOUND = re.compile(
    r"\D*?(?:(?P<below><<?=?|[≤≪]|less than|below)|>=?|≥|greater than|above)"
    r" ?(?P<number>[.,]?\d[^<>≤≥]*)",
    re.IGNORECASE,
)
# The loosest bounds that software prints in place of a p-value.
_MAX_UPPER_BOUND = 0.001
_MIN_LOWER_BOUND = 0.99
INEQUALITY_MESSAGE = "That is an inequality. Give the number itself."
_DASH = r"(?<=\d)(?: ?[–—] ?| - |-)"
# The commas of `950-1,324` belong to its numbers, and do not separate its ends.
_DASHED_RANGE = re.compile(rf"-?\d[\d.,]*{_DASH}-?\d[\d.,]*")
# Separators of interval endpoints, from the least ambiguous to the most.
_SEPARATORS = (
    ";",
    r"\bto\b|\band\b|\.{2,3}|…",
    ", ",
    ",",
    r"(?<=[\d%]) ?[–—]|(?<=[\d%]) - ",
    " ",
    r"(?<=[\d%])-",
)


class AnswerParseError(DrillError):
    """An error for a response that cannot be parsed. Its message is shown before the retry."""


@dataclass(frozen=True)
class ParsedAnswer:
    """One number, or the two endpoints of an interval in ascending order.

    With a `relation`, the number is a bound on a probability that is close to 0 or to 1.
    """

    numerals: tuple[Numeral, ...]
    relation: Literal["", "<", ">"] = ""

    @property
    def value(self) -> Floats:
        return np.array([numeral.value for numeral in self.numerals]).squeeze()

    def __str__(self) -> str:
        numbers = " to ".join(format_number(numeral.value, figures=8) for numeral in self.numerals)
        return f"{self.relation} {numbers}".lstrip()


def format_parsed_answers(parsed_answers: list[ParsedAnswer], quantity: Quantity) -> str:
    """Format `parsed_answers` as alternatives, in the unit of `quantity`."""
    return quantity.format_with_unit(" or ".join(map(str, parsed_answers)))


def format_response_preview(quantity: Quantity, response: str, names: Mapping[str, Value]) -> str:
    """Format the live preview of how `response` is parsed, or `…` if it cannot be parsed."""
    try:
        return (
            f"Reads as {format_parsed_answers(parse_answer(quantity, response, names), quantity)}"
        )
    except AnswerParseError:
        return "…"


def parse_answer(
    quantity: Quantity, response: str, names: Mapping[str, Value]
) -> list[ParsedAnswer]:
    """Return every interpretation of `response`, or raise `AnswerParseError` if it has none."""
    if len(response) > MAX_RESPONSE_LENGTH:
        raise AnswerParseError(f"An answer can be at most {MAX_RESPONSE_LENGTH} characters long.")
    text = strip_currency(_strip_unit(normalize_response(response), quantity)).strip()
    parser = NumeralParser(names, is_percent=quantity.is_percent)
    if not quantity.key.is_interval and (bounds := _parse_bounds(text, quantity, parser)):
        return bounds
    text = _strip_label(_extract_estimate_or_interval(text, quantity), names).strip()
    if quantity.key.is_interval:
        text = _CHAINED_INEQUALITY.sub("; ", text)
    if not text:
        raise AnswerParseError(
            f"Type {'both ends' if quantity.key.is_interval else 'a number'} first."
        )
    if re.search(r"[<>≤≥]", text) and "(" not in text:
        raise AnswerParseError(INEQUALITY_MESSAGE)
    if (
        (trailing_match := _TRAILING_TEXT.search(text))
        and trailing_match[1] not in {*names, "pi"}
        and not re.search(r"\b(?:to|and|else)\b", trailing_match[1])
    ):
        unit = f", in {quantity.unit}" if quantity.unit else ""
        raise AnswerParseError(f"Leave out `{trailing_match[1]}`: give only the number{unit}.")
    try:
        if quantity.key.is_interval:
            return list(dict.fromkeys(_parse_intervals(text, parser)))
        return [
            ParsedAnswer((numeral,)) for numeral in parser.parse_numerals(text.removesuffix("."))
        ]
    except FormulaError as error:
        if text.isalpha() and text not in names:
            raise AnswerParseError(f"`{text}` is not a number. {error}") from None
        raise AnswerParseError(str(error)) from None


def _parse_bounds(text: str, quantity: Quantity, parser: NumeralParser) -> list[ParsedAnswer]:
    """Parse `text` as a p-value bound that software prints. Return [] if it is not one."""
    bound = _BOUND.fullmatch(text)
    if not bound:
        return []
    try:
        numerals = parser.parse_numerals(bound["number"].removesuffix("."))
    except FormulaError:
        return []
    if bound["below"]:
        limit = _MAX_UPPER_BOUND * quantity.max_probability
        return [ParsedAnswer((numeral,), "<") for numeral in numerals if 0 < numeral.value <= limit]
    limit = _MIN_LOWER_BOUND * quantity.max_probability
    return [
        ParsedAnswer((numeral,), ">")
        for numeral in numerals
        if limit <= numeral.value < quantity.max_probability
    ]


def _extract_estimate_or_interval(text: str, quantity: Quantity) -> str:
    """Return the estimate or the interval in `text`, whichever `quantity` requires."""
    match = _ESTIMATE_AND_INTERVAL.fullmatch(text)
    if quantity.key.is_interval:
        return match["interval"] if match else _ENDPOINT_LABELS.sub("", text)
    if match and ("CI" in text or not re.search(r"\d ?- ?[\d.]", match["interval"])):
        return re.sub(r"^[^\W\d][\w ]*?[ =:,]+(?=[-+–.\d])", "", match["estimate"])
    if re.search(r"\d ?(?:±|\+/?-) ?[\d.]+%?$", text):
        raise AnswerParseError("That includes a ± margin. Give only the number itself.")
    return text


def _strip_label(text: str, names: Mapping[str, Value]) -> str:
    """Strip a prefix such as `95% CI:`, `t(11) =`, or the working in `3/8 = 0.375`."""
    if re.split(r"[^\w:]", text)[0] not in names:
        text = _LABEL_PREFIX.sub("", text)
    top_level_text = "".join(
        " " if depth else character
        for character, depth in zip(text, _compute_bracket_depths(text), strict=True)
    )
    equals_matches = list(_EQUALS.finditer(top_level_text))
    if equals_matches and not _TRAILING_REMARK.search(
        top_level_text, 0, equals_matches[-1].start()
    ):
        return text[equals_matches[-1].end() :].strip()
    return text


def _strip_unit(text: str, quantity: Quantity) -> str:
    if quantity.is_percent:
        text = re.sub(r"(?<=\)|\]) ?%$", "", text)
    percent_patterns = [r"per ?cent(?:age points?)?"]
    if quantity.is_percent or not quantity.unit:
        percent_patterns += ["pp", "points?"]
    text = re.sub(rf"(?<=\d) ?(?:{'|'.join(percent_patterns)})\b", "%", text, flags=re.IGNORECASE)
    if not quantity.unit or quantity.is_percent:
        return text
    stem = (
        quantity.unit[:-1]
        if len(quantity.unit) > 3 and quantity.unit.endswith("s")
        else quantity.unit
    )
    unit = re.escape(normalize_response(stem)) + "s?"
    text = re.sub(rf"(?<=[\d.)\]]) ?{unit}(?![\w(])", "", text, flags=re.IGNORECASE)
    return re.sub(rf"(?<![\w\\]){unit} ?(?=-?[\d.])", "", text, flags=re.IGNORECASE)


def _compute_bracket_depths(text: str) -> list[int]:
    return list(accumulate((character in "([") - (character in ")]") for character in text))


def _iter_splits(
    text: str, separator: str, parser: NumeralParser
) -> Iterator[list[tuple[Numeral, ...]]]:
    """Yield every parse of the pair, for each `separator` that splits `text` into two numbers."""
    depths = _compute_bracket_depths(text)
    for match in re.finditer(separator, text):
        left = text[: match.start()].strip()
        right = text[match.end() :].strip()
        if depths[match.start()] == 0 and left and right:
            with suppress(FormulaError):
                left_numerals = parser.parse_numerals(left)
                # In `3 to 5%` the sign may be meant for both.
                if right.endswith("%") and left[-1].isdigit():
                    left_numerals += parser.parse_numerals(f"{left}%")
                yield list(product(left_numerals, parser.parse_numerals(right)))


def _parse_intervals(response: str, parser: NumeralParser) -> list[ParsedAnswer]:
    text = response.removesuffix(".")
    if text.startswith("[") and _compute_bracket_depths(text)[-1] == 1:
        text += "]"
    bracket_match = re.fullmatch(r"(?:c\()?[\[(\]]?(.*?)[\])\[]\)?", text)
    if (
        bracket_match
        and bracket_match.start(1)
        and min(_compute_bracket_depths(bracket_match[1]), default=0) >= 0
    ):
        text = text[bracket_match.start(1) : -1].strip()
    for pairs in _iter_splits(text, _PLUS_MINUS, parser):
        endpoints = [
            (midpoint.value - abs(margin.value), midpoint.value + abs(margin.value))
            for midpoint, margin in pairs
        ]
        return [ParsedAnswer((Numeral(low), Numeral(high))) for low, high in endpoints]
    separators = (_DASH, *_SEPARATORS) if _DASHED_RANGE.fullmatch(text) else _SEPARATORS
    for separator in separators:
        match list(_iter_splits(text, separator, parser)):
            case [pairs]:
                return [ParsedAnswer(tuple(sorted(pair))) for pair in pairs]
            case [_, _, *_]:
                raise AnswerParseError(
                    "That can be split in more than one way. Put `;` between the ends."
                )
    try:
        value = parser.evaluate(response)
    except FormulaError:
        if re.search(r"[^\W\d]", response):
            raise
        value = None
    if isinstance(value, np.ndarray) and value.shape == (2,) and value.dtype == float:
        if not np.isfinite(value).all():
            raise AnswerParseError("An end of that interval is undefined or infinite.")
        return [ParsedAnswer(tuple(map(Numeral, sorted(value.tolist()))))]
    raise AnswerParseError("Give two ends, as `[a, b]`, `a to b`, `a; b` or `m ± h`.")
