"""Checks of a lesson's sections, and of its "In Python" output against drill's own values."""

import ast
import inspect
import io
import re
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from drill.document.figures import collect_markdown_texts
from drill.document.markdown import MARKDOWN_PARSER
from drill.formula.template import find_placeholders
from tests.course.catalogue import Catalogue

INTRODUCTION_TITLE = ""
EXAMPLE_TITLE = "Worked example"
MISTAKE_TITLE = "The usual mistake"
PYTHON_TITLE = "In Python"
# A wider line wraps on an 80-column screen, and separates a value from its `print`.
MAX_PRINT_LINE_COLUMNS = 72
_NUMBER_PATTERN = re.compile(r"(?<![\w.])(-?\d+(?:,\d{3})*(?:\.\d*)?(?:e[-+]?\d+)?)(%?)")


def split_sections(text):
    """Map each heading of `text` to the Markdown under it. The introduction's title is empty."""
    lines = text.splitlines()
    tokens = MARKDOWN_PARSER.parse(text)
    markdown_by_title = {}
    title = INTRODUCTION_TITLE
    start = 0
    for token, next_token in pairwise(tokens):
        if token.type == "heading_open":
            markdown_by_title[title] = "\n".join(lines[start : token.map[0]])
            title = next_token.content
            start = token.map[1]
    return markdown_by_title | {title: "\n".join(lines[start:])}


def extract_python_blocks(text):
    fences = (token for token in MARKDOWN_PARSER.parse(text) if token.type == "fence")
    return [fence.content for fence in fences if fence.info == "python"]


def iter_layout_errors(catalogue: Catalogue, lesson_id):
    text = catalogue.get_lesson(lesson_id).text
    markdown_by_title = split_sections(text)
    required_titles = [EXAMPLE_TITLE, MISTAKE_TITLE, PYTHON_TITLE]
    if [title for title in markdown_by_title if title in required_titles] != required_titles:
        yield f"{lesson_id} needs these headings, in this order: {', '.join(required_titles)}."
        return
    for title in (INTRODUCTION_TITLE, *required_titles):
        if not markdown_by_title[title].strip():
            yield f"{lesson_id} has nothing in its {title or 'introduction'}."
    if not find_placeholders(markdown_by_title[EXAMPLE_TITLE]):
        yield f"{lesson_id} has no live number in its worked example."
    if (
        len(extract_python_blocks(markdown_by_title[PYTHON_TITLE])) != 1
        or len(extract_python_blocks(text)) != 1
    ):
        yield f"{lesson_id} needs exactly one fenced python block, under {PYTHON_TITLE}."


class PrintedNumber(NamedTuple):
    """A parsed number, with the place value of its last digit."""

    value: float
    resolution: float


def _parse_numbers(text) -> list[PrintedNumber]:
    numbers = []
    for digits, percent in _NUMBER_PATTERN.findall(text):
        number = Decimal(digits.replace(",", "")).scaleb(-2 if percent else 0)
        numbers.append(PrintedNumber(float(number), 10.0 ** number.as_tuple().exponent))
    return numbers


def matches_comment(printed, comment):
    """Return whether `printed` matches `comment`, to the precision of the comment.

    A comment of the form `about X ± tolerance` also allows that tolerance.
    """
    tolerance = 0
    if approximate_match := re.fullmatch(r"about (.+) ± (\S+)", comment):
        comment = approximate_match[1]
        tolerance = _parse_numbers(approximate_match[2])[0].value
    actual_numbers = _parse_numbers(printed)
    expected_numbers = _parse_numbers(comment)
    if not expected_numbers:
        return printed.strip().casefold() == comment.casefold()
    return len(actual_numbers) == len(expected_numbers) and all(
        abs(actual.value - expected.value) <= tolerance + expected.resolution * (0.5 + 1e-6)
        for actual, expected in zip(actual_numbers, expected_numbers, strict=True)
    )


def _capture_output_by_line(code, title):
    printed = {}

    def record_print(*values, **options):
        line = inspect.currentframe().f_back.f_lineno
        print(*values, **options, file=printed.setdefault(line, io.StringIO()))

    exec(compile(code, title, "exec"), {"print": record_print})
    return {line: text.getvalue().strip() for line, text in printed.items()}


def _has_drill_import(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules = [getattr(node, "module", None) or alias.name for alias in node.names]
            if any(module.partition(".")[0] == "drill" for module in modules):
                return True
    return False


def _extract_comment(line):
    return line.partition("  # ")[2].strip()


def _find_print_lines(code):
    lines = enumerate(code.splitlines(), 1)
    return {line_number: line for line_number, line in lines if re.search(r"\bprint\(", line)}


def _iter_execution_errors(code, location):
    if _has_drill_import(code):
        yield f"{location}: the Python imports drill."
        return
    printed = _capture_output_by_line(code, location)
    if "  # about " in code and printed != _capture_output_by_line(code, location):
        yield f"{location}: the Python prints something new at each run. Give its generator a seed."
    for line_number, line in _find_print_lines(code).items():
        if len(line) > MAX_PRINT_LINE_COLUMNS:
            yield f"{location}: `{line}` is wider than {MAX_PRINT_LINE_COLUMNS} columns."
        if line_number not in printed:
            yield f"{location}: `{line}` never runs."
        elif not matches_comment(printed[line_number], _extract_comment(line)):
            yield f"{location}: `{line}` printed {printed[line_number]}."


def iter_python_errors(catalogue: Catalogue, lesson_id):
    lines = _find_print_lines(
        "".join(extract_python_blocks(catalogue.get_lesson(lesson_id).text))
    ).values()
    if not lines:
        yield f"{lesson_id} prints nothing to compare with drill's result."
    for line in lines:
        if not find_placeholders(_extract_comment(line).partition("±")[0]):
            yield f"{lesson_id}: `{line}` must end in two spaces, `# ` and a placeholder."
            return
    for label, document in catalogue.render_lesson_versions(lesson_id).items():
        for text in collect_markdown_texts(document):
            for code in extract_python_blocks(text):
                yield from _iter_execution_errors(code, f"{lesson_id}, {label}")
