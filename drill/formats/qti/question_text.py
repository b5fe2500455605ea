"""The HTML of an item's question, kept within the length that Canvas imports."""

from typing import NamedTuple

from drill.document.html import HtmlRenderer, ImageFile, render_html_page
from drill.document.markdown import prepend_label
from drill.formats import markers
from drill.formats.publishing import platforms
from drill.formats.publishing.answer_boxes import ENDPOINT_NAMES, AnswerBox
from drill.formats.publishing.variant_data import render_data_html
from drill.formats.qti.files import PackageWriter
from drill.questions.description import prefix_part_number
from drill.questions.embedding import create_page_renderer

# Canvas discards a text of over 16,384 characters, as counted after it has rewritten the HTML.
MAX_TEXT_LENGTH = 15_000


class QuestionText(NamedTuple):
    """An item's HTML. `warning` tells the instructor what was moved to a file, if anything."""

    html: str
    warning: str = ""


def render_question_text(box: AnswerBox, files: PackageWriter) -> QuestionText:
    """Render `box` with its context, moving first the data and then the text to a file to fit."""
    variant = box.variant
    html = files.create_html_renderer(variant)
    prefix = ""
    if box.part_index or box.endpoint_index:
        prefix = markers.render_instruction(
            "This continues the previous question, with the same data."
        )
    suffix = platforms.render_part_instruction(box.part)
    if box.endpoint_index is not None:
        suffix = (
            f"<p><strong>Type only the {ENDPOINT_NAMES[box.endpoint_index]} end "
            f"here.</strong></p>\n{suffix}"
        )

    def render_data(*, inline: bool) -> str:
        return render_data_html(variant, lambda: files.attach_csv(variant), inline=inline)

    text = _join_lines(prefix, _render_prompts(box, render_data(inline=True), html), suffix)
    if _is_within_length_limit(text):
        return QuestionText(text)
    warning_prefix = f"{variant.id} is too long for a Canvas question, so students get"
    data = render_data(inline=False)
    text = _join_lines(prefix, _render_prompts(box, data, html), suffix)
    if _is_within_length_limit(text):
        return QuestionText(text, f"{warning_prefix} its data only as a CSV file.")
    # A link inside an attachment is not rewritten by Canvas, so the item holds the CSV's link.
    page_data = render_data_html(variant, lambda: "")
    content = render_html_page(
        "Question", _render_prompts(box, page_data, create_page_renderer(variant.directory))
    )
    url = files.attach_file(ImageFile(content.encode(errors="backslashreplace"), "html"))
    link = f'<p><a href="{url}">Open this question</a>, and answer it here.</p>'
    csv_link = files.attach_csv(variant) if variant.data else ""
    text = _join_lines(prefix, link, csv_link, suffix)
    return QuestionText(text, f"{warning_prefix} a link to its text.")


def _render_prompts(box: AnswerBox, data: str, html: HtmlRenderer) -> str:
    """Render the prompts up to `box`'s own, so that the item can be read without the others."""
    variant = box.variant
    fragments = [html.render_document(variant.prompt), data]
    # A part often depends on those before it, as "And its p-value?" does.
    for index, part in enumerate(variant.parts[: box.part_index]):
        label = f"*Part {index + 1}, which you do not answer here:*"
        fragments.append(html.render_document(prepend_label(label, part.prompt)))
    fragments.append(
        html.render_document(prefix_part_number(variant, box.part_index, box.part.prompt))
    )
    return _join_lines(*fragments)


def _join_lines(*fragments: str) -> str:
    return "\n".join(filter(None, fragments))


def _is_within_length_limit(html: str) -> bool:
    """Estimate the length of `html` after Canvas's rewriting, and compare it with the limit."""
    growth = (
        len("&nbsp;") * html.count("\N{NO-BREAK SPACE}")
        + len("<tbody></tbody>") * html.count("<table")
        + 100 * html.count("IMS-CC-FILEBASE")
    )
    return len(html) + growth <= MAX_TEXT_LENGTH
