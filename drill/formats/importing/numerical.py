"""Construction of a numeric question from answers that each accept a range of numbers."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from drill.formats.importing.drafts import CannotImportError, DraftCollector, Fields
from drill.formats.importing.question_fields import (
    FULL_CREDIT_PERCENT,
    SourceAnswer,
    append_solution,
    format_answer_feedback,
    parse_source_number,
    report_partial_credit,
)

type NumberRange = tuple[float, float]


class _Band(NamedTuple):
    centre: float
    tolerance: float
    low: float
    high: float


def _round_float_noise(value: float) -> float:
    return parse_source_number(f"{value:.15g}")


def _parse_band(answer: SourceAnswer, *, comma_is_decimal: bool) -> _Band:
    """Parse `answer`, which is either a number with a tolerance or `low..high`."""
    first_text, separator, last_text = answer.text.partition("..")
    if separator:
        low, high = sorted(
            parse_source_number(end, comma_is_decimal=comma_is_decimal)
            for end in (first_text, last_text)
        )
        # In binary, half of 6.69 - 6.67 is 0.0100000000000002.
        half_width = float(Decimal(str(high)) - Decimal(str(low))) / 2
        return _Band(
            _round_float_noise((low + high) / 2), _round_float_noise(half_width), low, high
        )
    centre = parse_source_number(first_text, comma_is_decimal=comma_is_decimal)
    tolerance = abs(parse_source_number(answer.tolerance or "0", comma_is_decimal=comma_is_decimal))
    return _Band(
        centre,
        tolerance,
        _round_float_noise(centre - tolerance),
        _round_float_noise(centre + tolerance),
    )


def _merge_bands(bands: Iterable[_Band]) -> list[NumberRange]:
    """Merge overlapping `bands` into sorted, disjoint ranges."""
    ranges: list[NumberRange] = []
    for band in sorted(bands, key=lambda band: band.low):
        if ranges and band.low <= ranges[-1][1]:
            ranges[-1] = ranges[-1][0], max(ranges[-1][1], band.high)
        else:
            ranges.append((band.low, band.high))
    return ranges


def _report_excluded_ranges(
    answers: Sequence[SourceAnswer], collector: DraftCollector, *, comma_is_decimal: bool
) -> None:
    """Report each wrong answer that overlaps a later correct one. Moodle uses the first match."""
    later_correct_bands: list[_Band] = []
    for answer in reversed(answers):
        if answer.credit >= FULL_CREDIT_PERCENT:
            later_correct_bands.append(_parse_band(answer, comma_is_decimal=comma_is_decimal))
        elif later_correct_bands and answer.text != "*":
            wrong_band = _parse_band(answer, comma_is_decimal=comma_is_decimal)
            if any(
                wrong_band.low < correct_band.high and correct_band.low < wrong_band.high
                for correct_band in later_correct_bands
            ):
                collector.add_note(
                    f"`{answer.text}` was an exception inside a right answer's range. "
                    "The whole range now counts as right."
                )


def format_accept_field(ranges: Sequence[str]) -> str:
    """Format `ranges` as the value of a bank's `accept` field."""
    return ranges[0] if len(ranges) == 1 else f"[{', '.join(ranges)}]"


def build_numeric_fields(
    answers: Sequence[SourceAnswer], collector: DraftCollector, *, comma_is_decimal: bool = False
) -> Fields:
    """Build a numeric question from `answers`. The first with full credit is the key."""
    correct_answers = [answer for answer in answers if answer.credit >= FULL_CREDIT_PERCENT]
    if not correct_answers:
        raise CannotImportError("No answer is fully right.")
    if any(answer.text == "*" for answer in correct_answers):
        raise CannotImportError("Any answer counts as right.")
    bands = [_parse_band(answer, comma_is_decimal=comma_is_decimal) for answer in correct_answers]
    key = bands[0]
    ranges = _merge_bands(bands)
    fields: Fields = {"type": "numeric", "answer": key.centre}
    if ranges == [(key.low, key.high)]:
        fields["tolerance"] = key.tolerance
    else:
        fields["accept"] = format_accept_field([f"[{low}, {high}]" for low, high in ranges])
    report_partial_credit(answers, collector)
    _report_excluded_ranges(answers, collector, comma_is_decimal=comma_is_decimal)
    mistakes = []
    remaining_answers = []
    for answer in answers:
        if answer.feedback and answer.credit < FULL_CREDIT_PERCENT and answer.text != "*":
            value = _parse_band(answer, comma_is_decimal=comma_is_decimal).centre
            if not any(low <= value <= high for low, high in ranges):
                mistakes.append({"answer": value, "why": answer.feedback})
                continue
        remaining_answers.append(answer)
    if mistakes:
        fields["mistakes"] = mistakes
    return append_solution(fields, *format_answer_feedback(remaining_answers))
