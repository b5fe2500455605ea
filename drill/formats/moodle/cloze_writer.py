"""Rendering of a part as a gap in a Moodle cloze question."""

import re
from html import escape

from drill.document.plain import render_plain_line, render_plain_text
from drill.formats.markers import INTERVAL_CLASS, UNIT_CLASS
from drill.formats.moodle.filters import disable_inline_filters
from drill.formats.publishing.platforms import (
    NumberBox,
    list_correct_letters,
    list_number_boxes,
    list_spellings,
)
from drill.questions.types import ChoicePart, NumericPart, TextPart


def _escape_gap_text(text: str) -> str:
    """Encode gap delimiters in `text` as entities, which Moodle decodes after splitting the gap."""
    return re.sub(
        r"""[&~#{}\\=%"/<>]""", lambda match: f"&#{ord(match[0])};", " ".join(text.split())
    )


def _escape_displayed_text(text: str) -> str:
    """Escape `text` twice, since Moodle inserts the decoded gap text into the page as HTML."""
    return _escape_gap_text(disable_inline_filters(escape(text, quote=False)))


def list_text_answers(part: TextPart) -> list[str]:
    """Return the accepted spellings of `part`, with Moodle's wildcard `*` escaped."""
    return [text.replace("*", r"\*") for text in list_spellings(part)]


def list_numeric_answers(box: NumberBox) -> list[tuple[str, str]]:
    """Return each correct value of `box` with its tolerance.

    The key is first, since Moodle displays that as "the correct answer". Tolerances are symmetric,
    so each band follows as its midpoint and half-width.
    """
    bands = [(f"{(low + high) / 2:.15g}", f"{(high - low) / 2:.12g}") for low, high in box.bands]
    return list(dict.fromkeys([(box.key, "0"), *bands]))


def escape_braces(html: str) -> str:
    """Encode the braces in `html` as entities, so that they cannot start a gap."""
    return html.replace("{", "&#123;").replace("}", "&#125;")


def render_text_gap(part: TextPart, weight: int) -> str:
    """Render `part` as a SHORTANSWER gap with `weight`."""
    answers = "~".join(f"={_escape_gap_text(answer)}" for answer in list_text_answers(part))
    return f"{{{weight}:SHORTANSWER:{answers}}}"


def render_choice_gap(part: ChoicePart, weight: int) -> str:
    """Render `part` as a MULTICHOICE or MULTIRESPONSE gap with `weight`."""
    should_shuffle = part.spec.shuffle
    if part.is_multi_select:
        code = "MULTIRESPONSE_S" if should_shuffle else "MULTIRESPONSE"
    else:
        code = "MULTICHOICE_VS" if should_shuffle else "MULTICHOICE_V"
    options = []
    for letter, option in part.options.items():
        marker = "=" if letter in list_correct_letters(part) else ""
        feedback = (
            f"#{_escape_displayed_text(render_plain_text(option.explanation))}"
            if option.explanation
            else ""
        )
        options.append(marker + _escape_displayed_text(render_plain_line(option.text)) + feedback)
    return f"{{{weight}:{code}:{'~'.join(options)}}}"


def render_numerical_gap(part: NumericPart, weight: int) -> str:
    """Render `part` as a NUMERICAL gap, or as two that share `weight` for an interval."""
    boxes = list_number_boxes(part)
    gaps = []
    for box in boxes:
        answers = "~".join(
            f"={value}:{tolerance}" for value, tolerance in list_numeric_answers(box)
        )
        gaps.append(f"{{{weight // len(boxes)}:NUMERICAL:{answers}}}")
    html = " to ".join(gaps)
    if part.key.is_interval:
        html = f'<span class="{INTERVAL_CLASS}">{html}</span>'
    if part.unit:
        html += f' <span class="{UNIT_CLASS}">{escape_braces(escape(part.unit))}</span>'
    return html
