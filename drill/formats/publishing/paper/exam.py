"""Rendering of exam papers for students. They contain no key, seed, hint or solution."""

import re
from collections.abc import Iterator, Sequence
from typing import assert_never

from drill.bank.models import list_parts
from drill.core.text_format import format_points
from drill.document.html import HtmlRenderer, escape_html_text
from drill.document.markdown import prepend_label
from drill.formats.classroom.roster import Student
from drill.formats.publishing.paper.resources import PageResources
from drill.formats.publishing.paper.style import render_footer_style
from drill.formats.publishing.publication import Paper, PaperQuestion
from drill.formats.publishing.variant_data import is_printable, render_data_html
from drill.library.assignments import Assignment
from drill.questions.description import prefix_part_number
from drill.questions.marks import FOUR_FIGURE_RULE
from drill.questions.types import ChoicePart, NumericPart, OpenPart, Part, TextPart

_DEFAULT_WORKING_LINES = {"numeric": 2, "open": 4}
# A printed page holds about 45 lines of text.
_MAX_UNBROKEN_LINES = 26
_CHARACTERS_PER_LINE = 90
_BLOCK_HEIGHTS_IN_LINES = {"<img": 11, "<div": 1.5, "<tr": 1, "<p": 1}
_RULED_LINE = '<div class="answer"></div>'
_EMPTY_LINE = '<div class="working"></div>'
_BLANK = '<span class="blank"></span>'


def render_exam(
    assignment: Assignment,
    papers: Sequence[Paper],
    students: Sequence[Student],
    working_lines: int | None,
) -> Iterator[str]:
    """Yield a page with a copy for each of `students`, or else one copy of each of `papers`.

    `working_lines` replaces the default working space of numeric and open parts.
    """
    resources = PageResources()
    default_lines = _DEFAULT_WORKING_LINES
    if working_lines is not None:
        default_lines = dict.fromkeys(default_lines, working_lines)
    bodies = [_render_questions(paper, resources, default_lines) for paper in papers]
    fragments = []
    recipients: Sequence[Student | None] = students or [None] * len(papers)
    for index, student in enumerate(recipients):
        paper_index = index % len(papers)
        footer = f"{assignment.title} · Version {papers[paper_index].version}"
        if student:
            footer += f" · {student.label}"
        header = _render_header(assignment, papers[paper_index], student)
        article_start = f"<article>{render_footer_style(index + 1, footer)}{header}"
        fragments += [article_start, bodies[paper_index], "</article>\n"]
    return resources.render_page(assignment.title, fragments)


def iter_paper_warnings(papers: Sequence[Paper]) -> Iterator[str]:
    """Yield a warning for each variant in `papers` that needs a CSV file or a computer."""
    for paper in papers:
        for variant in paper.variants:
            if not is_printable(variant):
                yield (
                    f"{variant.id} has too much data to print. The paper names a CSV file, which "
                    "you can download at the end of the page to hand out."
                )
            if any(
                isinstance(part, NumericPart) and part.key.is_simulated for part in variant.parts
            ):
                yield f"{variant.id} asks for a simulation, so students will need a computer."


def _render_header(assignment: Assignment, paper: Paper, student: Student | None) -> str:
    details = [f"Version {paper.version}", format_points(assignment.out_of)]
    if assignment.minutes:
        details.append(f"{assignment.minutes:g} minutes")
    if due := assignment.due:
        details.append(f"Due {due.value.day} {due.value:%B %Y}{due.format_time()}")
    name = (
        f"<b>{escape_html_text(student.label)}</b>" if student else f"{_BLANK} Student ID: {_BLANK}"
    )
    fragments = [
        f"<h1>{escape_html_text(assignment.title)}</h1>",
        f'<p class="note">{" · ".join(details)}</p>',
        f'<p class="student">Name: {name}</p>',
        HtmlRenderer().render_document((assignment.instructions,)),
    ]
    if any(part.is_arithmetic for variant in paper.variants for part in variant.parts):
        fragments.append(f'<p class="note">{FOUR_FIGURE_RULE}</p>')
    return f"<header>{''.join(fragments)}</header>"


def _render_questions(paper: Paper, resources: PageResources, default_lines: dict[str, int]) -> str:
    entries = (
        "\n".join(_render_question(number, question, resources, default_lines))
        for number, question in enumerate(paper.questions, 1)
    )
    sections = "".join(f"<section>{entry}</section>" for entry in entries)
    return f'{sections}<p class="note end">End of the paper.</p>'


def _render_question(
    number: int, question: PaperQuestion, resources: PageResources, default_lines: dict[str, int]
) -> Iterator[str]:
    variant = question.variant
    html = resources.get_html(variant)
    points = f'<span class="points">{format_points(question.points)}</span>'
    # The points go inside the first paragraph, so that a page break cannot separate them from it.
    stem = html.render_document(prepend_label(f"**{number}.**", variant.prompt))
    stem = re.sub("<p[^>]*>", rf"\g<0>{points}", stem, count=1)
    stem += "\n" + render_data_html(variant, lambda: resources.attach_csv(variant))
    yield f"<div>{stem}</div>" if _is_tall(stem) else f'<div class="unbroken">{stem}</div>'
    for part_index, (_, part_spec) in enumerate(list_parts(variant.question)):
        part = variant.parts[part_index]
        line_count = part_spec.working_lines
        if line_count is None:
            line_count = default_lines.get(part.type, 0)
        prompt = html.render_document(prefix_part_number(variant, part_index, part.prompt))
        content = prompt + _render_answer_space(part, html, line_count)
        yield f'<div class="part{"" if _is_tall(content) else " unbroken"}">{content}</div>'


def _is_tall(html: str) -> bool:
    """Return whether the estimated height of `html` exceeds `_MAX_UNBROKEN_LINES`."""
    text_lines = len(re.sub("<[^>]*>", "", html)) / _CHARACTERS_PER_LINE
    block_lines = sum(height * html.count(tag) for tag, height in _BLOCK_HEIGHTS_IN_LINES.items())
    return text_lines + block_lines > _MAX_UNBROKEN_LINES


def _render_answer_space(part: Part, html: HtmlRenderer, line_count: int) -> str:
    note = f'<p class="note">{escape_html_text(part.instruction)}</p>' if part.instruction else ""
    working_space = _EMPTY_LINE * line_count
    match part:
        case ChoicePart():
            box = "☐" if part.is_multi_select else "○"
            choices = "".join(
                f'<p class="choice">{box} <b>{letter})</b> {html.render_inline(option.text)}</p>'
                for letter, option in part.options.items()
            )
            return note + choices + working_space
        case OpenPart():
            return note + _RULED_LINE * line_count
        case TextPart():
            return note + working_space + _RULED_LINE
        case NumericPart():
            return f'{note}{working_space}<p class="final">Answer: {_BLANK}</p>'
        case _:
            assert_never(part)
