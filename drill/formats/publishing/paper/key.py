"""The answer key: a marking table for each version, followed by the worked solutions."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from drill.core.text_format import format_points
from drill.document.figures import Document
from drill.document.html import HtmlRenderer, escape_html_text
from drill.formats.classroom.roster import Student
from drill.formats.publishing.paper.resources import PageResources
from drill.formats.publishing.publication import Paper
from drill.library.assignments import Assignment
from drill.questions.description import prefix_part_number
from drill.questions.types import ChoicePart, NumericPart, OpenPart, Part, TextPart
from drill.questions.variant import Variant

_HEADINGS = ("Question", "Points", "Key", "From")


def render_answer_key(
    assignment: Assignment, papers: Sequence[Paper], students: Sequence[Student]
) -> Iterator[str]:
    """Yield the HTML page of the answer key for `papers`, in chunks."""
    resources = PageResources()
    title = f"{assignment.title}: answer key"
    articles = []
    for paper_index, paper in enumerate(papers):
        heading = f"<h1>{escape_html_text(title)}</h1>" if paper_index == 0 else ""
        names = "; ".join(student.label for student in students[paper_index :: len(papers)])
        subtitle = " · ".join(filter(None, [names, format_points(assignment.out_of)]))
        heading += f"<h2>Version {paper.version} <small>{escape_html_text(subtitle)}</small></h2>"
        articles.append(f"<article>{heading}{_render_marking_table(paper, resources)}</article>\n")
    return resources.render_page(title, [*articles, _render_solutions(papers, resources)])


def _render_marking_table(paper: Paper, resources: PageResources) -> str:
    rows = ["".join(f"<th>{heading}</th>" for heading in _HEADINGS)]
    for number, (variant, points) in enumerate(paper.questions, 1):
        html = resources.get_html(variant)
        parts = variant.parts
        for part_number, part in enumerate(parts, 1):
            cells = [
                f"{number}, part {part_number}" if len(parts) > 1 else str(number),
                f"{round(points / len(parts), 2):g}",
                _render_part_key(part, html),
                _render_variant_label(variant) if part_number == 1 else "",
            ]
            rows.append("".join(f"<td>{cell}</td>" for cell in cells))
    body = "\n".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table class="marking">{body}</table>'


def _render_variant_label(variant: Variant) -> str:
    return f"<small>{escape_html_text(variant.id)}, {variant.label}</small>"


def _render_part_key(part: Part, html: HtmlRenderer) -> str:
    match part:
        case ChoicePart():
            key = "<br>".join(
                f"<b>{letter})</b> {html.render_inline(part.options[letter].text)}"
                for letter in part.correct_letters
            )
            if len(part.correct_letters) > 1:
                key += "<br>All of these." if part.is_multi_select else "<br>Any one of these."
        case NumericPart():
            key = f"<b>{escape_html_text(part.quantity.format_value(part.key.value))}</b>"
            if part.tolerance:
                key += f" (accept {escape_html_text(part.tolerance)})"
        case TextPart():
            key = f"<b>{html.render_inline(part.accept[0])}</b>"
        case OpenPart():
            key = "See the model answer, under Solutions."
        case _:
            assert_never(part)
    if part.alternative_answers:
        key += f"<br>Also: {'; '.join(map(html.render_inline, part.alternative_answers))}"
    return key


def _build_explanation(variant: Variant) -> Document:
    """Return the model answers, choice feedback and solution, which the marking table omits."""
    document: Document = ()
    for part_index, part in enumerate(variant.parts):
        if isinstance(part, OpenPart):
            document += prefix_part_number(variant, part_index, part.model_answer)
        elif isinstance(part, ChoicePart):
            reasons = sum((part.options[letter].explanation for letter in part.correct_letters), ())
            if reasons:
                document += prefix_part_number(variant, part_index, reasons)
    return document + variant.solution


def _render_solutions(papers: Sequence[Paper], resources: PageResources) -> str:
    sections = "\n".join(_iter_solution_sections(papers, resources))
    return f'<div class="solutions"><h1>Solutions</h1>{sections}</div>' if sections else ""


def _iter_solution_sections(papers: Sequence[Paper], resources: PageResources) -> Iterator[str]:
    """Yield the solutions in question order. A solution that versions share is yielded once."""
    for number, variants in enumerate(zip(*(paper.variants for paper in papers), strict=True), 1):
        versions: dict[str, list[str]] = {}
        for paper, variant in zip(papers, variants, strict=True):
            if solution := resources.get_html(variant).render_document(_build_explanation(variant)):
                versions.setdefault(solution, []).append(str(paper.version))
        for solution, version_numbers in versions.items():
            version_label = f"version {', '.join(version_numbers)}"
            if len(version_numbers) == len(papers):
                version_label = "every version"
            yield (
                f"<section><h3>Question {number} "
                f"<small>{version_label}</small></h3>{solution}</section>"
            )
