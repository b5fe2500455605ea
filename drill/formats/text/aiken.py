"""Aiken: a stem, lettered options, and an ANSWER line."""

import re
from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from drill.formats.importing.drafts import CannotImportError, DraftCollector, Fields
from drill.formats.importing.question_fields import SourceAnswer, build_choice_fields
from drill.formats.markup.conversion import MarkupConverter

AIKEN_ANSWER_LINE = re.compile(r"^[ \t]*ANSWER[ \t]*:[ \t]*(.*)", re.IGNORECASE | re.MULTILINE)
_FIRST_OPTION = re.compile(r"[Aa][.)]")
_SECOND_OPTION = re.compile(r"[Bb][.)]")
_OPTION = re.compile(r"([A-Za-z])[.)]\s*(.*)")


def _has_answer_before_options(lines: list[tuple[int, str]]) -> bool:
    """Return whether an ANSWER line precedes the next `A)` in `lines`."""
    marker_lines = (
        line for _, line in lines if AIKEN_ANSWER_LINE.match(line) or _FIRST_OPTION.match(line)
    )
    return bool(AIKEN_ANSWER_LINE.match(next(marker_lines, "")))


def _split_questions(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the first line number and the lines of each apparent question in `text`."""
    lines = [(n, line.strip()) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    group: list[tuple[int, str]] = []
    has_options = False
    for index, (line_number, line) in enumerate(lines):
        is_stem = not AIKEN_ANSWER_LINE.match(line) and not _OPTION.match(line)
        # A stem may hold a list of its own: "I. The mean…".
        is_after_options = has_options and group and _OPTION.match(group[-1][1])
        is_stray = is_stem and has_options and _has_answer_before_options(lines[index : index + 27])
        if (
            group
            and is_stem
            and not is_stray
            and (is_after_options or line_number > group[-1][0] + 1)
        ):
            yield group[0][0], [group_line for _, group_line in group]
            group = []
        has_options = bool(group) and (has_options or bool(_FIRST_OPTION.match(line)))
        group.append((line_number, line))
        if AIKEN_ANSWER_LINE.match(line):
            yield group[0][0], [group_line for _, group_line in group]
            group = []
    if group:
        yield group[0][0], [group_line for _, group_line in group]


def _find_first_option(lines: list[str]) -> int:
    """Return the index of option A in `lines`.

    The stem may start with "A." or hold a lettered list.
    """
    starts = [index for index, line in enumerate(lines) if index and _FIRST_OPTION.match(line)]
    if not starts:
        raise CannotImportError("It needs a stem, and then options from `A)`.")
    confirmed_starts = [index for index in starts if _SECOND_OPTION.match(lines[index + 1])]
    return confirmed_starts[-1] if confirmed_starts else starts[0]


def _find_correct_index(
    letters: list[str], answer: re.Match[str], collector: DraftCollector
) -> int:
    key_match = re.match(r"([A-Z])\b(?![ ,]+[A-Z]\b)", answer[1].upper())
    duplicate_letter = next(
        (letter for letter, count in Counter(letters).items() if count > 1), None
    )
    if not key_match or key_match[1] not in letters:
        raise CannotImportError(
            f"`{answer[0][:50]}` does not name exactly one of its options, "
            f"which are labelled {', '.join(letters[:26])}."
        )
    correct_index = letters.index(key_match[1])
    if duplicate_letter:
        # If a label is duplicated, the key is unambiguous only if its label and its index agree.
        if letters.count(key_match[1]) > 1 or correct_index != ascii_uppercase.index(key_match[1]):
            raise CannotImportError(
                f"Two options are labelled {duplicate_letter}, so `{answer[0][:50]}` is in doubt."
            )
        collector.add_note(
            f"Two options are labelled {duplicate_letter}. Both are kept, as wrong choices."
        )
    return correct_index


def _parse_question(lines: list[str], markup: MarkupConverter) -> Fields:
    if not (answer := AIKEN_ANSWER_LINE.match(lines[-1])):
        raise CannotImportError(f"`{lines[0][:50]}` has no ANSWER line.")
    start = _find_first_option(lines)
    letters = []
    texts = []
    for line in lines[start:-1]:
        if not (option := _OPTION.match(line)):
            raise CannotImportError(
                f"`{line[:50]}` is among its options, and has no label such as `B)`."
            )
        letters.append(option[1].upper())
        texts.append(markup.convert_line(option[2], "plain"))
    correct_index = _find_correct_index(letters, answer, markup.collector)
    answers = [
        SourceAnswer(text, 100 if index == correct_index else 0) for index, text in enumerate(texts)
    ]
    prompt = markup.convert_text("\n".join(lines[:start]), "plain")
    return {"prompt": prompt} | build_choice_fields(
        answers, is_multiple=False, collector=markup.collector
    )


def read_aiken(text: str, markup: MarkupConverter) -> None:
    """Add a draft for each question in the Aiken `text`."""
    for line_number, lines in markup.collector.collect_items(_split_questions(text)):
        with markup.collector.track_item(f"line {line_number}"):
            markup.collector.add_draft(_parse_question(lines, markup))
