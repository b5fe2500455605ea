"""A reader for cloze questions, whose gaps embed their answers. Each gap becomes a part."""

import html
import re

from drill.formats.importing import question_fields
from drill.formats.importing.drafts import GAP_PLACEHOLDER, CannotImportError, Fields
from drill.formats.importing.gaps import build_gap_question
from drill.formats.importing.numerical import build_numeric_fields
from drill.formats.importing.question_fields import SourceAnswer
from drill.formats.markers import INTERVAL_CLASS, UNIT_CLASS
from drill.formats.markup.conversion import MarkupConverter
from drill.formats.markup.tex import has_balanced_braces

_GAP_TYPE_CODES = {
    "numerical": r"NUMERICAL|NM",
    "short": r"SHORTANSWER(?:_C)?|SAC?|MWC?",
    "choice": r"MULTICHOICE(?:_[VH]?S?)?|MC[VH]?S?",
    "many": r"MULTIRESPONSE(?:_H?S?)?|MRH?S?",
}
_MATHS_BODY = r"(?:(?!\\[(\[]|\$\$|\{\d*:[A-Z]).)*?"
_MATHS = rf"\\\({_MATHS_BODY}\\\)|\\\[{_MATHS_BODY}\\\]|\$\$(?=[^$~}}]*\{{){_MATHS_BODY}\$\$"
_GAP_FIELD = rf"\{{\d*:([A-Z_]+)(?::((?:{_MATHS}|\\.|(?!\{{\d*:[A-Z_]+:)[^\\}}])*+))?\}}"
_GAP_PATTERN = re.compile(
    rf'(?:<span class="{INTERVAL_CLASS}">{_GAP_FIELD} to {_GAP_FIELD}</span>|{_GAP_FIELD})'
    rf'(?: <span class="{UNIT_CLASS}">([^<]*)</span>|( ?%))?',
    re.DOTALL,
)
_OPTION = re.compile(
    r"(=|%(-?\d{1,3}(?:[.,]\d*)?)%)?(.*?)(?:(?<!\\)(?<!&)(?<!&amp;)#(.*))?", re.DOTALL
)


def _unescape_option(text: str) -> str:
    return re.sub(r"\\([}#~/\"])", r"\1", html.unescape(text)).strip()


def _escape_maths_delimiters(maths: re.Match[str]) -> str:
    """Escape the cloze delimiters inside `maths`, whether or not the author escaped them."""
    latex = maths[0].replace(r"\}", r"\\}") if has_balanced_braces(maths[0]) else maths[0]
    return re.sub(r"(?<![\\&])(?<!&amp;)[~#]", r"\\\g<0>", latex)


def _parse_gap(code: str, options_source: str, markup: MarkupConverter) -> Fields:
    gap_type = next(
        (name for name, codes in _GAP_TYPE_CODES.items() if re.fullmatch(codes, code)), None
    )
    if gap_type is None:
        raise CannotImportError(f"A gap is of the plug-in type {code}.")
    answers = []
    options_source = re.sub(_MATHS, _escape_maths_delimiters, options_source, flags=re.DOTALL)
    for option in filter(str.strip, re.split(r"(?<!\\)~", options_source)):
        match = _OPTION.fullmatch(option.strip())
        assert match is not None
        marker, percent, text, feedback = match.groups("")
        credit = question_fields.parse_credit(marker, percent)
        answers.append(
            SourceAnswer(
                _unescape_option(text), credit, markup.convert_text(_unescape_option(feedback))
            )
        )
    collector = markup.collector
    if gap_type == "numerical":
        numeric_answers = []
        for answer in answers:
            value, _, tolerance = answer.text.partition(":")
            numeric_answers.append(answer._replace(text=value, tolerance=tolerance))
        return build_numeric_fields(numeric_answers, collector, comma_is_decimal=True)
    if gap_type == "short":
        return question_fields.build_short_answer_fields(
            answers, collector, is_case_sensitive=code.endswith("C")
        )
    choices = [answer._replace(text=markup.convert_line(answer.text)) for answer in answers]
    return question_fields.build_choice_fields(
        choices,
        is_multiple=gap_type == "many",
        collector=collector,
        should_shuffle=code.endswith("S"),
    )


def _build_interval_fields(low: Fields, high: Fields) -> Fields:
    if not all(end["type"] == "numeric" for end in (low, high)):
        raise CannotImportError("The ends of its interval are not plain numerical gaps.")
    fields: Fields = {"type": "numeric", "answer": f"[{low['answer']}, {high['answer']}]"}
    if "tolerance" in low and "tolerance" in high:
        return fields | {"tolerance": f"[{low['tolerance']}, {high['tolerance']}]"}
    limits = (
        end.get("accept") or f"{end['answer']} + [-1, 1] * {end['tolerance']}"
        for end in (low, high)
    )
    return fields | {"accept": f"[{', '.join(limits)}]"}


def read_cloze(source: str, text_format: str, markup: MarkupConverter) -> Fields:
    """Convert the cloze text `source`, which is in `text_format`, to a question's fields."""
    parts: list[Fields] = []

    def replace_gap(gap: re.Match[str]) -> str:
        low_code, low, high_code, high, code, options_source, unit, percent_sign = gap.groups("")
        if low_code:
            part = _build_interval_fields(
                _parse_gap(low_code, low, markup), _parse_gap(high_code, high, markup)
            )
        else:
            part = _parse_gap(code, options_source, markup)
        if part["type"] == "numeric" and (unit or percent_sign):
            part["unit"] = question_fields.escape_literal(html.unescape(unit or percent_sign))
        parts.append(part)
        return GAP_PLACEHOLDER.format(len(parts) - 1) + percent_sign

    text = markup.convert_text(
        _GAP_PATTERN.sub(replace_gap, re.sub("[\ue002\ue003]", "", source)), text_format
    )
    return build_gap_question(text, parts)
