"""Logic shared by Moodle and Canvas, whose marking rules are simpler than drill's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from drill.bank.models import list_template_fields
from drill.core.text_format import format_count
from drill.document.plain import render_plain_line
from drill.formats import markers
from drill.formula.bands import SIGNIFICANT_FIGURES
from drill.formula.display import format_number
from drill.questions.marks import FOUR_FIGURE_RULE
from drill.questions.text import normalize_answer_text
from drill.questions.types import ChoicePart, NumericPart, Part, TextPart
from drill.questions.variant import Variant


class NumberBox(NamedTuple):
    """A numeric input.

    `key` has the requested precision. `bands` are all accepted, the key's first.
    """

    key: str
    bands: list[tuple[float, float]]


def list_number_boxes(part: NumericPart) -> list[NumberBox]:
    """Return one box if the key of `part` is a number, or two if it is an interval."""
    values = np.atleast_1d(part.key.value).tolist()
    ranges_by_endpoint = zip(*(key.ranges for key in part.accepted_keys), strict=True)
    key_bands = part.key.band_limits.reshape(-1, 2)
    boxes = []
    for value, key_band, endpoint_ranges in zip(values, key_bands, ranges_by_endpoint, strict=True):
        bands = list(
            dict.fromkeys(
                (low, high) for low, high in np.vstack([key_band, *endpoint_ranges]).tolist()
            )
        )
        boxes.append(NumberBox(_format_key(value, part.key.decimals, *bands[0]), bands))
    return boxes


def _format_key(value: float, decimals: int | None, low: float, high: float) -> str:
    if decimals is None:
        rounded = format_number(value, figures=SIGNIFICANT_FIGURES)
    else:
        rounded = format_number(value, f".{decimals}f")
    # Where the exact value is asked for, a rounded one is wrong.
    return rounded if low <= float(rounded) <= high else f"{value:.15g}"


def render_part_instruction(part: Part) -> str:
    """Render the instruction of `part` with a marker, so that an import can drop it and keep
    the unit.
    """
    text = _format_instruction(part)
    if not text:
        return ""
    return markers.render_instruction(text, part.unit if isinstance(part, NumericPart) else "")


def _format_instruction(part: Part) -> str:
    """Return the instruction of `part`, plus the platform's input rules if it is numeric."""
    if not isinstance(part, NumericPart):
        return part.instruction
    instruction = part.instruction
    if part.key.is_interval:
        unit = f", in {part.unit}" if part.unit else ""
        instruction = f"Give each end to {part.key.precision_text}{unit}."
    if part.quantity.is_percent:
        restriction = "Leave out the percent sign"
    elif part.unit:
        restriction = "Leave out the unit"
    else:
        restriction = "Do not type a percentage or a fraction"
    input_rule = f"Type only a number, with a decimal point and no commas. {restriction}."
    return f"{instruction} {FOUR_FIGURE_RULE} {input_rule}"


def list_spellings(part: TextPart) -> list[str]:
    """Return the accepted texts of `part`, and their unhyphenated and ASCII forms."""
    texts = [render_plain_line(text) for text in part.accept]
    for text in list(texts):
        texts.append(re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})", " ", text))
        if not text.isascii() and normalize_answer_text(text).isascii():
            texts.append(" ".join(map(normalize_answer_text, text.split())))
    return list(dict.fromkeys(texts))


def list_correct_letters(part: ChoicePart) -> list[str]:
    """Return the correct letters of `part`.

    For a single answer, include choices with the same text.
    """
    if part.is_multi_select:
        return part.correct_letters
    texts = {part.options[letter].text for letter in part.correct_letters}
    return [letter for letter, option in part.options.items() if option.text in texts]


def iter_marking_warnings(platform: str, variants: Iterable[Variant]) -> Iterator[str]:
    """Yield a warning for each way in which `platform` marks `variants` differently from drill."""
    follow_through_ids = set()
    for variant in variants:
        if any(isinstance(part, ChoicePart) and part.is_multi_select for part in variant.parts):
            yield f"{variant.id}: {platform} gives part credit for some of the right choices."
        if any(
            field.field_path[-1] == "follow" for field in list_template_fields(variant.question)
        ):
            follow_through_ids.add(variant.id)
    if follow_through_ids:
        count_text = format_count(len(follow_through_ids), "question")
        yield f"{platform} cannot carry an error forward, as `follow` does in {count_text}."
