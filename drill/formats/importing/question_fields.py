"""Builders of question fields from answers with percentage credit, as in Moodle."""

import re
from collections.abc import Sequence
from functools import lru_cache
from math import isfinite
from string import ascii_lowercase
from typing import NamedTuple

from drill.core.numbers import DECIMAL_COMMA, DECIMAL_POINT
from drill.document.markdown import escape_markdown
from drill.formats.importing.drafts import CannotImportError, DraftCollector, Fields
from drill.questions.choice import normalize_choice_text
from drill.questions.choice_order import is_order_dependent

FULL_CREDIT_PERCENT = 99.999
BLANK = "_____"
DEFAULT_MODEL_ANSWER = "The source gives no model answer. Mark yours against your own notes."
# Each part of a matching question has the same choices, and parsing them is slow.
_get_plain_text = lru_cache(maxsize=64)(normalize_choice_text)
_is_order_dependent = lru_cache(maxsize=64)(is_order_dependent)


class SourceAnswer(NamedTuple):
    """An answer in the source.

    `credit` is a percentage. `text` is Markdown for a choice, else raw.
    """

    text: str
    credit: float = 0
    feedback: str = ""
    tolerance: str = ""


def _join_unique_paragraphs(*texts: str | None) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def append_solution(fields: Fields, *texts: str) -> Fields:
    """Return `fields` with the distinct, non-empty `texts` appended to its solution."""
    solution = _join_unique_paragraphs(fields.pop("solution", ""), *texts)
    return fields | ({"solution": solution} if solution else {})


def report_partial_credit(answers: Sequence[SourceAnswer], collector: DraftCollector) -> None:
    """Add a note for each of `answers` that earned partial credit, which drill marks as wrong."""
    for answer in answers:
        if 0 < answer.credit < FULL_CREDIT_PERCENT:
            collector.add_note(
                f"`{answer.text}` earned {answer.credit:g}%, and now counts as wrong."
            )


def build_choice_fields(
    answers: Sequence[SourceAnswer],
    *,
    is_multiple: bool,
    collector: DraftCollector,
    should_shuffle: bool = True,
) -> Fields:
    """Build a choice question from `answers`, dropping empty and duplicate choices."""

    def is_correct(answer: SourceAnswer) -> bool:
        return answer.credit > 0 if is_multiple else answer.credit >= FULL_CREDIT_PERCENT

    if not any(map(is_correct, answers)):
        raise CannotImportError("No choice is marked as fully right.")
    if any(is_correct(answer) and not answer.text for answer in answers):
        raise CannotImportError("Its right choice is empty.")
    indices_by_text: dict[str, int] = {}
    # Correct answers sort first, so that deduplication keeps the correct one of two equal choices.
    for index in sorted(range(len(answers)), key=lambda index: not is_correct(answers[index])):
        answer = answers[index]
        if not answer.text or _get_plain_text(answer.text) in indices_by_text:
            collector.add_note(f"An empty or repeated choice is dropped: `{answer.text}`.")
        elif indices_by_text and is_correct(answer) and not is_multiple:
            collector.add_note(
                f"`{answer.text}` was right too. It is dropped, to leave one right choice."
            )
        else:
            indices_by_text[_get_plain_text(answer.text)] = index
    if not 2 <= len(indices_by_text) <= len(ascii_lowercase):
        raise CannotImportError(
            f"A question needs 2 to 26 different choices, and it has {len(indices_by_text)}."
        )
    if is_multiple:
        collector.add_note("Several choices are right. drill marks them all or nothing.")
    else:
        report_partial_credit(answers, collector)

    def serialize_choice(answer: SourceAnswer) -> str | Fields:
        fields = {"text": answer.text, "correct": is_correct(answer), "why": answer.feedback}
        fields = {name: value for name, value in fields.items() if value}
        return fields if len(fields) > 1 else answer.text

    is_ordered = any(_is_order_dependent(answer.text) for answer in answers)
    if is_ordered and max(indices_by_text.values()) >= len(indices_by_text):
        raise CannotImportError(
            "One choice refers to others by position, so an empty, repeated or second right "
            "choice cannot be dropped safely."
        )
    fields: Fields = {"type": "choice"}
    if is_multiple:
        fields["many"] = True
    if is_ordered or not should_shuffle:
        fields["shuffle"] = False
    fields["choices"] = [
        serialize_choice(answers[index]) for index in sorted(indices_by_text.values())
    ]
    return fields


def build_true_false_fields(
    *, is_true: bool, correct_feedback: str, incorrect_feedback: str, collector: DraftCollector
) -> Fields:
    """Build a choice between True and False, whose key is `is_true`."""
    answers = [
        SourceAnswer(str(value), 100, correct_feedback)
        if value == is_true
        else SourceAnswer(str(value), 0, incorrect_feedback)
        for value in (True, False)
    ]
    return build_choice_fields(
        answers, is_multiple=False, collector=collector, should_shuffle=False
    )


def format_answer_feedback(answers: Sequence[SourceAnswer]) -> list[str]:
    """Format the feedback on `answers` as paragraphs of a solution."""

    def format_prefix(answer: SourceAnswer) -> str:
        if answer.credit >= FULL_CREDIT_PERCENT:
            return ""
        return (
            "For any other answer: "
            if answer.text == "*"
            else f"For “{escape_literal(answer.text)}”: "
        )

    return [format_prefix(answer) + answer.feedback for answer in answers if answer.feedback]


def escape_literal(text: str) -> str:
    """Escape `text` so that a bank displays it verbatim, with no markup or placeholder."""
    return escape_markdown(" ".join(text.split())).replace("{{", "{&#123;")


def build_short_answer_fields(
    answers: Sequence[SourceAnswer], collector: DraftCollector, *, is_case_sensitive: bool = False
) -> Fields:
    """Build a text question that accepts each of `answers` with full credit, without wildcards."""
    accepted_texts = []
    for answer in (candidate for candidate in answers if candidate.credit >= FULL_CREDIT_PERCENT):
        text = re.sub(r"(?<!\\)\*", "", answer.text).replace(r"\*", "*").strip()
        if re.search(r"(?<!\\)\*", answer.text):
            collector.add_note(f"The wildcard in `{answer.text}` is dropped: only `{text}` counts.")
        if text:
            accepted_texts.append(escape_literal(text))
    if not accepted_texts:
        raise CannotImportError("It names no answer that is fully right.")
    if is_case_sensitive:
        collector.add_note("Letter case mattered in its answer, and now does not.")
    report_partial_credit(answers, collector)
    return append_solution(
        {"type": "text", "accept": list(dict.fromkeys(accepted_texts))},
        *format_answer_feedback(answers),
    )


def parse_source_number(source: str, *, comma_is_decimal: bool = False) -> float:
    """Parse `source` with either decimal mark but no thousands separator.

    An ambiguous number such as `1,234` is accepted only if `comma_is_decimal`.
    """
    text = source.strip()
    notation = DECIMAL_COMMA if "," in text else DECIMAL_POINT
    is_number = notation.matches(text) and not notation.has_thousands_mark(text)
    if not is_number or not isfinite(value := float(notation.as_python(text))):
        raise CannotImportError(f"`{text}` is not a number.")
    is_comma_ambiguous = "," in text and DECIMAL_POINT.matches(text) and "e" not in text.lower()
    if is_comma_ambiguous and not comma_is_decimal:
        raise CannotImportError(
            f"The comma in `{text}` could mark decimals or thousands. Remove it, or use a point."
        )
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def parse_credit(marker: str, percent: str) -> float:
    """Return a GIFT or cloze answer's credit: `percent` if present, else 100 if `marker` is `=`."""
    if percent:
        return parse_source_number(percent, comma_is_decimal=True)
    return 100 if marker == "=" else 0


def build_matching_fields(pairs: Sequence[tuple[str, str]], collector: DraftCollector) -> Fields:
    """Build a part for each of `pairs`, with all answers as choices.

    An empty item adds a distractor.
    """
    answers = list({_get_plain_text(answer): answer for _, answer in pairs}.values())
    parts: list[Fields] = []
    for item, answer in (pair for pair in pairs if pair[0]):
        # A choice part needs at least two choices, and at most one for each letter.
        if 2 <= len(answers) <= len(ascii_lowercase):
            correct_text = _get_plain_text(answer)
            options = [
                SourceAnswer(option, 100 if _get_plain_text(option) == correct_text else 0)
                for option in answers
            ]
            fields = build_choice_fields(options, is_multiple=False, collector=collector)
        else:
            collector.add_note("Its answers are typed rather than chosen: a choice needs 2 to 26.")
            fields = {"type": "text", "accept": [answer]}
        parts.append(
            {"id": f"item{len(parts) + 1}", "type": fields["type"], "prompt": item} | fields
        )
    if not parts:
        raise CannotImportError("It has nothing to match.")
    return {"type": "parts", "parts": parts}


def build_essay_fields(model_answer: str, collector: DraftCollector) -> Fields:
    """Build an open question with `model_answer`, or with a placeholder if that is empty."""
    if not model_answer:
        collector.add_note("It has no model answer. Write one in place of the placeholder.")
    return {"type": "open", "answer": model_answer or DEFAULT_MODEL_ANSWER}


def parse_category_tags(path: str) -> list[str]:
    """Split a category `path` at `/` into tags, without Moodle's built-in levels.

    `//` is a slash.
    """
    levels = [level.replace("\0", "/").strip() for level in path.replace("//", "\0").split("/")]
    return [level for level in levels if level != "top" and not re.fullmatch(r"\$\w+\$|", level)]
