"""Moodle's calculated questions. Wildcards become `let` variables, and their uses placeholders."""

import html
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from drill.bank.fields import validate_name
from drill.formats.importing import question_fields
from drill.formats.importing.drafts import CannotImportError, DraftCollector, Fields
from drill.formats.importing.numerical import format_accept_field
from drill.formats.importing.question_fields import (
    FULL_CREDIT_PERCENT,
    SourceAnswer,
    parse_source_number,
)
from drill.formats.moodle.php_formulas import WILDCARD, translate_formula

CALCULATED_TYPES = ("calculated", "calculatedsimple", "calculatedmulti")
_FORMULA_OR_WILDCARD = re.compile(rf"\{{=((?:[^{{}}]|\{{[^{{}}]+\}})++)\}}|{WILDCARD.pattern}")
# A sentinel for a placeholder, which HTML, maths and Markdown conversion all leave unchanged.
_SENTINEL = "QQHELD{}QQ"
_ROW_VARIABLE = "dataset_row"
_MAX_DECIMAL_PLACES = 12
# Moodle's codes for the kinds of tolerance.
_RELATIVE_TOLERANCE = "1"
_ABSOLUTE_TOLERANCE = "2"
_GEOMETRIC_TOLERANCE = "3"


class _Key(NamedTuple):
    formula: str
    tolerance: float
    tolerance_type: str


def _get_field_text(definition: Element, tag: str, default: str = "") -> str:
    return definition.findtext(f"{tag}/text", "").strip() or default


def _parse_decimal_places(definition: Element) -> int:
    return min(
        max(int(parse_source_number(_get_field_text(definition, "decimals", "1"))), 0),
        _MAX_DECIMAL_PLACES,
    )


def _parse_dataset_values(definition: Element) -> list[float]:
    items = definition.findall("dataset_items/dataset_item")
    items.sort(key=lambda item: parse_source_number(item.findtext("number", "0")))
    return [parse_source_number(item.findtext("value", "")) for item in items]


def _format_sampling_formula(definition: Element) -> str | float:
    low, high = sorted(
        parse_source_number(_get_field_text(definition, end)) for end in ("minimum", "maximum")
    )
    if low == high:
        return low
    if _get_field_text(definition, "distribution") == "loguniform":
        return f"round(exp(uniform(log({low}), log({high}))), {_parse_decimal_places(definition)})"
    return f"round(uniform({low}, {high}), {_parse_decimal_places(definition)})"


def _count_decimal_places(value: float) -> int:
    return max(0, -int(Decimal(str(value)).as_tuple().exponent))


def _is_valid_variable_name(name: str) -> bool:
    try:
        return validate_name(name).isascii() and not re.fullmatch(
            rf"pi|e|_.*|{_ROW_VARIABLE}|x_\d+", name
        )
    except ValueError:
        return False


class CalculatedQuestion:
    """A calculated question.

    The constructor writes sentinels into the element's texts, and `finalize_fields` replaces them
    with placeholders.
    """

    def __init__(self, element: Element) -> None:
        self._element = element
        definitions = {
            _get_field_text(definition, "name"): definition
            for definition in element.iterfind("dataset_definitions/dataset_definition")
        }
        self._variable_names = {
            wildcard: wildcard if _is_valid_variable_name(wildcard) else f"x_{ordinal}"
            for ordinal, wildcard in enumerate(definitions, 1)
        }
        self._let_bindings: Fields = {}
        self._formats: dict[str, str] = {}
        self._define_variables(definitions)
        self._placeholders: list[str] = []
        self._insert_sentinels()

    def _define_variables(self, definitions: dict[str, Element]) -> None:
        """Define a variable for each wildcard.

        Dataset rows stay intact, as their values may be related.
        """
        dataset_values = {
            wildcard: _parse_dataset_values(dataset) for wildcard, dataset in definitions.items()
        }
        row_count = min(filter(None, map(len, dataset_values.values())), default=0)
        if row_count > 1:
            self._let_bindings[_ROW_VARIABLE] = f"integers(0, {row_count})"
        for wildcard, definition in definitions.items():
            values = dataset_values[wildcard][:row_count]
            if len(values) > 1:
                self._let_bindings[self._variable_names[wildcard]] = f"{values}[{_ROW_VARIABLE}]"
            else:
                self._let_bindings[self._variable_names[wildcard]] = (
                    values[0] if values else _format_sampling_formula(definition)
                )
            # A value is shown in full, since the key is computed from all of it.
            decimals = max(
                map(_count_decimal_places, values), default=_parse_decimal_places(definition)
            )
            self._formats[wildcard] = f":.{decimals}f" if decimals <= _MAX_DECIMAL_PLACES else ""

    def _insert_sentinels(self) -> None:
        """Insert sentinels in every text but the keys.

        A formula in an answer uses that answer's format.
        """
        has_choices = self._element.get("type") == "calculatedmulti"
        answers = self._element.findall("answer")
        formats = {
            text: _get_format_spec(answer) for answer in answers for text in answer.iter("text")
        }
        keys = set() if has_choices else {answer.find("text") for answer in answers}
        for text in self._element.iter("text"):
            if text not in keys:
                text.text = self._replace_wildcards(text.text or "", formats.get(text, ""))

    def _replace_wildcards(self, text: str, formula_format: str) -> str:
        def replace_with_sentinel(match: re.Match[str]) -> str:
            if match[1]:
                expression = (
                    translate_formula(html.unescape(match[1]), self._variable_names)
                    + formula_format
                )
            elif match[2] in self._variable_names:
                expression = self._variable_names[match[2]] + self._formats[match[2]]
            else:
                return match[0]
            placeholder = f"{{{{ {expression} }}}}"
            # Equal placeholders share a sentinel, so that duplicate choices are detected.
            if placeholder not in self._placeholders:
                self._placeholders.append(placeholder)
            sentinel = _SENTINEL.format(self._placeholders.index(placeholder))
            # After a command such as \sqrt, the wildcard's braces also delimit the command's
            # argument.
            is_argument = re.search(
                r"\\[a-zA-Z]+(\{[^{}]*\})?$", text[max(0, match.start() - 60) : match.start()]
            )
            return f"{{{sentinel}}}" if is_argument else sentinel

        if "QQHELD" in text:
            raise CannotImportError("Its text holds the word QQHELD, which the import reserves.")
        return _FORMULA_OR_WILDCARD.sub(replace_with_sentinel, text)

    def build_numeric_part(
        self, answers: Sequence[SourceAnswer], collector: DraftCollector
    ) -> Fields:
        """Build a numeric part whose key is the formula of the first of `answers` with full
        credit.
        """
        pairs = zip(answers, self._element.iterfind("answer"), strict=True)
        correct_pairs = [
            (answer, element) for answer, element in pairs if answer.credit >= FULL_CREDIT_PERCENT
        ]
        if not correct_pairs:
            raise CannotImportError("No answer is fully right.")
        keys = [
            _Key(
                translate_formula(answer.text, self._variable_names),
                abs(parse_source_number(answer.tolerance or "0")),
                element.findtext("tolerancetype", _RELATIVE_TOLERANCE).strip(),
            )
            for answer, element in correct_pairs
        ]
        fields: Fields = {"type": "numeric", "answer": keys[0].formula} | _build_tolerance_fields(
            keys
        )
        question_fields.report_partial_credit(answers, collector)
        explained_mistakes = [
            candidate
            for candidate in answers
            if candidate.feedback and candidate.credit < FULL_CREDIT_PERCENT
        ]
        mistakes = [
            {
                "answer": translate_formula(candidate.text, self._variable_names),
                "why": candidate.feedback,
            }
            for candidate in explained_mistakes
            if candidate.text != "*"
        ]
        if mistakes:
            fields["mistakes"] = mistakes
        remaining_answers = [
            candidate
            for candidate in answers
            if candidate.credit >= FULL_CREDIT_PERCENT or candidate.text == "*"
        ]
        return question_fields.append_solution(
            fields, *question_fields.format_answer_feedback(remaining_answers)
        )

    def finalize_fields(self, fields: Fields) -> Fields:
        """Replace the sentinels in `fields` with placeholders, and add the `let` variables."""
        resolved_fields: Fields = self._resolve_sentinels(fields)
        if resolved_fields["type"] == "numeric":
            self._check_key_variables_visible(resolved_fields["answer"], resolved_fields["prompt"])
        return (
            resolved_fields | {"let": self._let_bindings} if self._let_bindings else resolved_fields
        )

    def _check_key_variables_visible(self, key: str, prompt: str) -> None:
        visible_placeholders = " ".join(
            placeholder for placeholder in self._placeholders if placeholder in prompt
        )
        hidden_names = set(re.findall(r"\w+", key)) - set(re.findall(r"\w+", visible_placeholders))
        for wildcard, name in self._variable_names.items():
            # A single-valued wildcard is a constant that the learner may be expected to know, so it
            # may be absent from the text.
            if name in hidden_names and isinstance(self._let_bindings[name], str):
                raise CannotImportError(f"Its key needs `{{{wildcard}}}`, which its text omits.")

    def _resolve_sentinels(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {name: self._resolve_sentinels(child) for name, child in value.items()}
        if isinstance(value, list):
            return [*map(self._resolve_sentinels, value)]
        if isinstance(value, str):
            return re.sub(
                _SENTINEL.format(r"(\d+)"), lambda match: self._placeholders[int(match[1])], value
            )
        return value


def _get_format_spec(answer: Element) -> str:
    digits = min(
        max(int(parse_source_number(answer.findtext("correctanswerlength") or "2")), 0),
        _MAX_DECIMAL_PLACES,
    )
    is_significant = answer.findtext("correctanswerformat", "").strip() == "2"
    return f":.{digits}g" if is_significant else f":.{digits}f"


def _build_tolerance_fields(keys: list[_Key]) -> Fields:
    _, tolerance, tolerance_type = keys[0]
    if len(keys) > 1 or (tolerance_type == _GEOMETRIC_TOLERANCE and tolerance):
        return {"accept": format_accept_field([_format_range_formula(key) for key in keys])}
    if tolerance_type == _ABSOLUTE_TOLERANCE or not tolerance:
        return {"tolerance": tolerance}
    return {"tolerance": f"{100 * tolerance:.12g}%"}


def _format_range_formula(key: _Key) -> str:
    formula, tolerance, tolerance_type = key
    if tolerance_type == _GEOMETRIC_TOLERANCE:
        return f"sort([({formula}) / {1 + tolerance}, ({formula}) * {1 + tolerance}])"
    half_width = (
        tolerance if tolerance_type == _ABSOLUTE_TOLERANCE else f"{tolerance} * abs({formula})"
    )
    return f"({formula}) + [-1, 1] * {half_width}"
