"""Blackboard's upload format: a tab-separated row for each question, led by its type's code."""

import re
from itertools import batched, groupby

from drill.bank.csv_files import SAMPLE_LENGTH, read_rows
from drill.formats.importing import question_fields
from drill.formats.importing.drafts import GAP_PLACEHOLDER, CannotImportError, Fields
from drill.formats.importing.gaps import build_gap_question
from drill.formats.importing.numerical import build_numeric_fields
from drill.formats.importing.question_fields import SourceAnswer
from drill.formats.markup.conversion import MarkupConverter, contains_html
from drill.formats.spreadsheet.reader import check_row_count

_QUESTION_ROW = re.compile(
    r'"?(?:(?:MC|MA|TF|ORD|MAT|FIB|FIB_PLUS|NUM|JUMBLED_SENTENCE|QUIZ_BOWL)"?\t[^\t]+\t+\S'
    r'|(?:ESS|SR|FIL|OP)"?\t\S)'
)
_UNSUPPORTED_TYPES = {
    "ORD": "It asks to put items in order.",
    "FIL": "It asks for a file.",
    "OP": "It asks for an opinion.",
    "QUIZ_BOWL": "It asks for an answer in the form of a question.",
}


def is_upload_format(text: str) -> bool:
    """Return whether most lines of `text` start with a type code and a question."""
    lines = [line for line in text[:SAMPLE_LENGTH].split("\n") if line.strip()]
    return 2 * sum(bool(_QUESTION_ROW.match(line)) for line in lines) > len(lines)


def read_blackboard(text: str, markup: MarkupConverter) -> None:
    """Add a draft for each row of `text`."""
    check_row_count(text, "\t")
    for line, cells in markup.collector.collect_items(read_rows(text, "\t", keep_columns=True)):
        with markup.collector.track_item(f"line {line}"):
            while not cells[-1]:
                cells.pop()
            if len(cells) < 2:
                raise CannotImportError(f"`{cells[0][:50]}` has no question after a tab.")
            markup.collector.add_draft(
                _read_question(cells[0].upper(), cells[1], cells[2:], markup)
            )


def _get_text_format(text: str) -> str:
    return "html" if contains_html(text) else "plain"


def _read_question(code: str, source: str, cells: list[str], markup: MarkupConverter) -> Fields:
    if code in ("FIB_PLUS", "JUMBLED_SENTENCE"):
        return _read_blanks(code, source, cells, markup)
    fields = _read_answers(code, cells, markup)
    return {"prompt": markup.convert_text(source, _get_text_format(source))} | fields


def _pair_cells(cells: list[str], markup: MarkupConverter) -> list[tuple[str, str]]:
    if len(cells) % 2:
        raise CannotImportError(f"It has {len(cells)} cells after its text, and they must pair up.")
    texts = [markup.convert_line(cell, _get_text_format(cell)) for cell in cells]
    return [(first, second) for first, second in batched(texts, 2, strict=True)]


def _read_answers(code: str, cells: list[str], markup: MarkupConverter) -> Fields:
    collector = markup.collector
    match code, [cell.lower() for cell in cells]:
        case "MC" | "MA", _:
            answers = []
            for text, verdict in _pair_cells(cells, markup):
                if verdict.lower() not in ("correct", "incorrect"):
                    raise CannotImportError(f"`{verdict[:50]}` must be `correct` or `incorrect`.")
                answers.append(SourceAnswer(text, 100 if verdict.lower() == "correct" else 0))
            return question_fields.build_choice_fields(
                answers, is_multiple=code == "MA", collector=collector
            )
        case "TF", ["true" | "false" as key]:
            return question_fields.build_true_false_fields(
                is_true=key == "true",
                correct_feedback="",
                incorrect_feedback="",
                collector=collector,
            )
        case "TF", _:
            raise CannotImportError("Its one answer must be `true` or `false`.")
        case "ESS" | "SR", _:
            model_answer = " ".join(cells)
            return question_fields.build_essay_fields(
                markup.convert_text(model_answer, _get_text_format(model_answer)), collector
            )
        case "MAT", _:
            return question_fields.build_matching_fields(_pair_cells(cells, markup), collector)
        case "FIB", _:
            return _build_text_part(cells, markup)
        case "NUM", [key, *tolerance] if len(tolerance) < 2:
            return build_numeric_fields(
                [SourceAnswer(key, 100, tolerance="".join(tolerance))], collector
            )
        case "NUM", _:
            raise CannotImportError("It must have one number, and at most one tolerance.")
    raise CannotImportError(
        _UNSUPPORTED_TYPES.get(code, f"`{code[:50]}` is not a Blackboard question type.")
    )


def _build_text_part(keys: list[str], markup: MarkupConverter) -> Fields:
    # An asterisk is not a wildcard in this format.
    answers = [SourceAnswer(key.replace("*", r"\*"), 100) for key in keys]
    return question_fields.build_short_answer_fields(answers, markup.collector)


def _read_blanks(code: str, source: str, cells: list[str], markup: MarkupConverter) -> Fields:
    """Read groups of `cells`: a blank and its keys, or a choice and the blanks that it fills."""
    groups = [list(group) for is_filled, group in groupby(cells, bool) if is_filled]
    if code == "FIB_PLUS":
        parts = {name: _build_text_part(keys, markup) for name, *keys in groups}
    else:
        parts = {
            name: question_fields.build_choice_fields(
                [
                    SourceAnswer(markup.convert_line(text), 100 if name in names else 0)
                    for text, *names in groups
                ],
                is_multiple=False,
                collector=markup.collector,
            )
            for name in dict.fromkeys(name for group in groups for name in group[1:])
        }
    text_format = _get_text_format(source)
    for index, name in enumerate(parts):
        if f"[{name}]" not in source:
            raise CannotImportError(f"Its text has no blank `[{name[:50]}]`.")
        source = source.replace(f"[{name}]", GAP_PLACEHOLDER.format(index), 1).replace(
            f"[{name}]", "…"
        )
    return build_gap_question(markup.convert_text(source, text_format), list(parts.values()))
