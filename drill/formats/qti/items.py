"""Serialisation of one answer box as a QTI item."""

from decimal import Decimal
from typing import assert_never
from xml.etree.ElementTree import Element

from drill.document.html import HtmlRenderer
from drill.formats.publishing import platforms
from drill.formats.publishing.answer_boxes import ENDPOINT_NAMES, AnswerBox
from drill.formats.publishing.xml_files import add_child
from drill.questions.types import ChoicePart, NumericPart, OpenPart, TextPart

_RESPONSE_IDENT = "response1"
_MAX_SIGNIFICANT_DIGITS = 15


def add_item(
    section: Element, ident: str, box: AnswerBox, points: float, text: str, html: HtmlRenderer
) -> None:
    """Append `box` to `section`, with `text` as its question and the rest rendered by `html`."""
    item = _ItemBuilder(section, ident, box, points)
    _add_material(item.presentation, text)
    explanation = box.variant.solution
    if box.part.is_self_marked:
        explanation = box.part.model_answer + explanation
    if explanation:
        add_child(item.add_feedback_rule("general_fb", html.render_document(explanation)), "other")
    match part := box.part:
        case ChoicePart():
            _add_choice_response(item, part, html)
        case NumericPart():
            _add_numeric_response(item, platforms.list_number_boxes(part)[box.endpoint_index or 0])
        case TextPart():
            item.add_text_box()
            condition = item.add_correct_rule()
            for spelling in platforms.list_spellings(part):
                _add_comparison(condition, "varequal", spelling)
        case OpenPart():
            item.add_text_box()
            add_child(add_child(item.add_rule(should_continue=False), "conditionvar"), "other")
        case _:
            assert_never(part)


def _select_question_type(box: AnswerBox) -> str:
    match part := box.part:
        case ChoicePart():
            return (
                "multiple_answers_question" if part.is_multi_select else "multiple_choice_question"
            )
        case NumericPart():
            return "numerical_question"
        case TextPart():
            return "short_answer_question"
        case OpenPart():
            return "essay_question"
        case _:
            assert_never(part)


def _format_title(box: AnswerBox) -> str:
    title = f"{box.variant.id} {box.variant.label}"
    if len(box.variant.parts) > 1:
        title += f", part {box.part_index + 1}"
    return (
        title
        if box.endpoint_index is None
        else f"{title}, {ENDPOINT_NAMES[box.endpoint_index]} end"
    )


def _add_material(parent: Element, html: str) -> None:
    add_child(add_child(parent, "material"), "mattext", html, texttype="text/html")


def _add_comparison(condition: Element, tag: str, value: str) -> None:
    add_child(condition, tag, value, respident=_RESPONSE_IDENT)


class _ItemBuilder:
    """A builder of an `item` element and its scoring rules."""

    def __init__(self, section: Element, ident: str, box: AnswerBox, points: float) -> None:
        self._element = add_child(section, "item", ident=ident, title=_format_title(box))
        metadata = add_child(add_child(self._element, "itemmetadata"), "qtimetadata")
        fields = {
            "question_type": _select_question_type(box),
            "points_possible": f"{points:.10g}",
            "assessment_question_identifierref": f"{ident}_ref",
        }
        for label, entry in fields.items():
            field = add_child(metadata, "qtimetadatafield")
            add_child(field, "fieldlabel", label)
            add_child(field, "fieldentry", entry)
        self.presentation = add_child(self._element, "presentation")
        self._rules = add_child(self._element, "resprocessing")
        outcomes = add_child(self._rules, "outcomes")
        add_child(
            outcomes, "decvar", maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal"
        )

    def add_text_box(self, **attributes: str) -> None:
        response = add_child(
            self.presentation, "response_str", ident=_RESPONSE_IDENT, rcardinality="Single"
        )
        add_child(
            add_child(response, "render_fib", **attributes), "response_label", ident="answer1"
        )

    def add_rule(self, *, should_continue: bool) -> Element:
        return add_child(
            self._rules, "respcondition", **{"continue": "Yes" if should_continue else "No"}
        )

    def add_correct_rule(self) -> Element:
        """Add a rule that awards full credit, and return its empty condition element."""
        condition = add_child(rule := self.add_rule(should_continue=False), "conditionvar")
        add_child(rule, "setvar", "100", action="Set", varname="SCORE")
        return condition

    def add_feedback_rule(self, ident: str, html: str) -> Element:
        """Add a rule that displays `html` as feedback, and return its empty condition element."""
        condition = add_child(rule := self.add_rule(should_continue=True), "conditionvar")
        add_child(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        _add_material(
            add_child(add_child(self._element, "itemfeedback", ident=ident), "flow_mat"), html
        )
        return condition


def _add_choice_response(item: _ItemBuilder, part: ChoicePart, html: HtmlRenderer) -> None:
    cardinality = "Multiple" if part.is_multi_select else "Single"
    response = add_child(
        item.presentation, "response_lid", ident=_RESPONSE_IDENT, rcardinality=cardinality
    )
    choices = add_child(response, "render_choice")
    correct_letters = platforms.list_correct_letters(part)
    for letter, option in part.options.items():
        ident = f"choice_{letter}"
        _add_material(
            add_child(choices, "response_label", ident=ident), html.render_inline(option.text)
        )
        if option.explanation:
            _add_comparison(
                item.add_feedback_rule(f"{ident}_fb", html.render_document(option.explanation)),
                "varequal",
                ident,
            )
    if part.is_multi_select:
        conjunction = add_child(item.add_correct_rule(), "and")
        for letter in part.options:
            condition = conjunction if letter in correct_letters else add_child(conjunction, "not")
            _add_comparison(condition, "varequal", f"choice_{letter}")
    else:
        for letter in correct_letters:
            _add_comparison(item.add_correct_rule(), "varequal", f"choice_{letter}")


def _add_numeric_response(item: _ItemBuilder, number_box: platforms.NumberBox) -> None:
    """Add the key of `number_box`, which Canvas displays, and then a range for each band.

    Canvas's importer treats every numeric answer as correct, so named mistakes are omitted.
    """
    item.add_text_box(fibtype="Decimal")
    disjunction = add_child(item.add_correct_rule(), "or")
    _add_comparison(disjunction, "varequal", number_box.key)
    key = float(number_box.key)
    if key and key.is_integer() and number_box.bands[0] == (key, key):
        _add_range_bounds(add_child(disjunction, "and"), number_box.key, number_box.key)
    else:
        _add_precision_bounds(
            add_child(disjunction, "and"), Decimal(number_box.key), *number_box.bands[0]
        )
    for low, high in number_box.bands:
        if (low, high) != (key, key):
            _add_range_bounds(item.add_correct_rule(), f"{low:.15g}", f"{high:.15g}")


def _add_precision_bounds(condition: Element, key: Decimal, low: float, high: float) -> None:
    """Make `key` a precision answer, which accepts nothing outside the band [`low`, `high`].

    Canvas rounds a typed number to four decimals unless the question has a precision answer. Its
    importer recognises one by `vargt` and `varlte` at half a power of ten on each side of the key,
    and its marking then accepts numbers up to that whole power of ten away.
    """
    margin = min(key - Decimal(low), Decimal(high) - key)
    magnitude = (key or margin or Decimal(1)).adjusted()
    exponent = magnitude - _MAX_SIGNIFICANT_DIGITS + 1
    if margin > 0:
        exponent = max(exponent, margin.adjusted())
    # The precision must include the key's last digit, and at least one decimal if the key is 0.
    exponent = min(exponent, int(key.normalize().as_tuple().exponent) if key else -1)
    half_unit = Decimal(5).scaleb(exponent - 1)
    _add_comparison(condition, "vargt", f"{key - half_unit:f}")
    _add_comparison(condition, "varlte", f"{key + half_unit:f}")


def _add_range_bounds(condition: Element, low: str, high: str) -> None:
    _add_comparison(condition, "vargte", low)
    _add_comparison(condition, "varlte", high)
