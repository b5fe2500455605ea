"""A writer for Moodle XML. A question's variants share a category, from which Moodle draws one."""

import base64
from collections.abc import Iterator
from typing import assert_never
from xml.etree.ElementTree import Element, SubElement

from drill.core.sanitize import strip_control_characters
from drill.core.text_format import format_points
from drill.document.figures import Document, collect_markdown_texts
from drill.document.html import escape_html_text
from drill.document.markdown import iter_images
from drill.formats.moodle import cloze_writer
from drill.formats.moodle.filters import disable_block_filters, disable_inline_filters
from drill.formats.publishing import platforms
from drill.formats.publishing.publication import PlatformQuiz, QuizSlot
from drill.formats.publishing.variant_data import CsvCache, format_csv_link, render_data_html
from drill.formats.publishing.xml_files import add_child, render_xml
from drill.questions.embedding import create_platform_renderer, create_text_renderer
from drill.questions.types import ChoicePart, NumericPart, OpenPart, Part, TextPart
from drill.questions.variant import Variant

# Moodle accepts a fixed set of fractions, which includes 100/k for these counts k of correct
# choices.
_SUPPORTED_CORRECT_COUNTS = (*range(1, 11), 20)


def _add_text_element(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    add_child(container := SubElement(parent, tag, attributes), "text", text)
    return container


class _HtmlField:
    """An element that holds HTML, with the files that the HTML links to."""

    def __init__(self, parent: Element, tag: str, variant: Variant, **attributes: str) -> None:
        self.element = _add_text_element(parent, tag, "", **attributes, format="html")
        self.html = create_platform_renderer(variant, lambda file: self.attach_file(*file))

    def attach_file(self, content: bytes, extension: str) -> str:
        """Embed `content` as a file with `extension`, and return its URL."""
        name = f"{'data' if extension == 'csv' else 'image'}-{len(self.element)}.{extension}"
        file = add_child(self.element, "file", name=name, path="/", encoding="base64")
        file.text = base64.b64encode(content).decode()
        return f"@@PLUGINFILE@@/{name}"

    def set_html(self, html: str) -> None:
        self.element[0].text = strip_control_characters(html)


def _add_html_element(parent: Element, tag: str, document: Document, variant: Variant) -> None:
    field = _HtmlField(parent, tag, variant)
    field.set_html(disable_block_filters(field.html.render_document(document)))


def _add_choice_answers(question: Element, part: ChoicePart, variant: Variant) -> None:
    add_child(question, "single", str(not part.is_multi_select).lower())
    add_child(question, "shuffleanswers", str(part.spec.shuffle).lower())
    add_child(question, "answernumbering", "abc")
    correct_fraction = f"{100 / len(part.correct_letters):.7g}" if part.is_multi_select else "100"
    penalty = "-100" if part.is_multi_select else "0"
    for letter, option in part.options.items():
        fraction = correct_fraction if letter in platforms.list_correct_letters(part) else penalty
        answer = _HtmlField(question, "answer", variant, fraction=fraction)
        answer.set_html(disable_inline_filters(answer.html.render_inline(option.text)))
        _add_html_element(answer.element, "feedback", option.explanation, variant)


def _add_numeric_answers(question: Element, part: NumericPart, variant: Variant) -> None:
    [box] = platforms.list_number_boxes(part)
    for correct_value, tolerance in cloze_writer.list_numeric_answers(box):
        add_child(
            _add_text_element(question, "answer", correct_value, fraction="100"),
            "tolerance",
            tolerance,
        )
    for _, feedback, value in part.iter_mistakes(variant.scope):
        if not part.is_accepted(value):
            answer = _add_text_element(question, "answer", f"{value:.15g}", fraction="0")
            band = part.key.compute_band(value)
            _add_html_element(answer, "feedback", feedback, variant)
            add_child(answer, "tolerance", f"{(band.high - band.low) / 2:.12g}")
    if part.unit:
        unit = SubElement(SubElement(question, "units"), "unit")
        add_child(unit, "multiplier", "1")
        add_child(unit, "unit_name", part.unit)
        add_child(question, "unitgradingtype", "0")
        add_child(question, "showunits", "0")


def _select_question_type(variant: Variant) -> str:
    part = variant.parts[0]
    if len(variant.parts) > 1:
        return (
            "essay"
            if all(variant_part.is_self_marked for variant_part in variant.parts)
            else "cloze"
        )
    match part:
        case ChoicePart():
            return (
                "multichoice" if len(part.correct_letters) in _SUPPORTED_CORRECT_COUNTS else "cloze"
            )
        case OpenPart():
            return "essay"
        case TextPart():
            return "shortanswer"
        case NumericPart():
            return "cloze" if part.key.is_interval else "numerical"
        case _:
            assert_never(part)


def _render_gap(part: Part, weight: int) -> str:
    match part:
        case ChoicePart():
            return cloze_writer.render_choice_gap(part, weight)
        case OpenPart():
            return "<em>Answer this part on paper; it is not marked here.</em>"
        case TextPart():
            return cloze_writer.render_text_gap(part, weight)
        case NumericPart():
            return cloze_writer.render_numerical_gap(part, weight)
        case _:
            assert_never(part)


def _add_answers(question: Element, variant: Variant, model_answers: Document) -> None:
    """Append the answer elements of `variant` to a non-cloze `question`."""
    match part := variant.parts[0]:
        case ChoicePart():
            _add_choice_answers(question, part, variant)
        case OpenPart():
            add_child(question, "responseformat", "plain")
            _add_html_element(question, "graderinfo", model_answers, variant)
        case TextPart():
            add_child(question, "usecase", "0")
            for accepted in cloze_writer.list_text_answers(part):
                _add_text_element(question, "answer", accepted, fraction="100")
        case NumericPart():
            _add_numeric_answers(question, part, variant)
        case _:
            assert_never(part)


def _compute_gap_weight(variant: Variant) -> int:
    """Return the integer weight of every part: 2 if an interval must split it between two gaps,
    else 1.
    """
    has_interval = any(
        isinstance(part, NumericPart) and part.key.is_interval for part in variant.parts
    )
    return 2 if has_interval else 1


def _build_question(variant: Variant, points: float, csv_files: CsvCache) -> Element:
    question_type = _select_question_type(variant)
    question = Element("question", type=question_type)
    _add_text_element(question, "name", escape_html_text(f"{variant.id} {variant.label}"))
    text_field = _HtmlField(question, "questiontext", variant)
    data = render_data_html(
        variant,
        lambda: format_csv_link(text_field.attach_file(csv_files.get_content(variant), "csv")),
    )
    fragments = [cloze_writer.escape_braces(text_field.html.render_document(variant.prompt) + data)]
    model_answers: Document = ()
    for part in variant.parts:
        prompt_html = text_field.html.render_document(
            part.prompt
        ) + platforms.render_part_instruction(part)
        fragments.append(cloze_writer.escape_braces(prompt_html))
        if part.is_self_marked:
            model_answers += part.model_answer
        if question_type == "cloze":
            fragments.append(f"<p>{_render_gap(part, _compute_gap_weight(variant))}</p>")
    text_field.set_html(disable_block_filters("\n".join(filter(None, fragments))))
    _add_html_element(question, "generalfeedback", model_answers + variant.solution, variant)
    if question_type != "cloze":
        add_child(question, "defaultgrade", f"{points:g}")
        _add_answers(question, variant, model_answers)
    for hint in variant.hints:
        _add_html_element(question, "hint", hint, variant)
    if variant.question.tags:
        tags = SubElement(question, "tags")
        for tag in variant.question.tags:
            _add_text_element(tags, "tag", tag)
    return question


def _build_category(*names: str) -> Element:
    escaped_names = (escape_html_text(name).strip("/ ").replace("/", "//") for name in names)
    path = "/".join(["$course$", "top", *escaped_names])
    question = Element("question", type="category")
    _add_text_element(question, "category", path)
    return question


def _format_category_name(number: int, slot: QuizSlot, quiz: PlatformQuiz) -> str:
    """Return the category name of `slot`.

    Moodle XML cannot define a quiz, so an assignment's names include the number and points.
    """
    if quiz.is_whole_bank:
        return slot.name
    digit_count = len(str(len(quiz.slots)))
    return f"{number:0{digit_count}} {slot.name} ({format_points(slot.points)})"


def render_moodle_xml(quiz: PlatformQuiz) -> Iterator[str]:
    """Yield the file in chunks, so that only one question's files are in memory at a time."""
    return render_xml("quiz", _build_questions(quiz))


def _build_questions(quiz: PlatformQuiz) -> Iterator[Element]:
    title = quiz.assignment.title
    csv_files = CsvCache()
    is_random = any(len(slot.variants) > 1 for slot in quiz.slots)
    if not (quiz.is_whole_bank and is_random):
        yield _build_category(title)
    if quiz.assignment.instructions:
        description = Element("question", type="description")
        _add_text_element(description, "name", "Instructions")
        html = disable_block_filters(
            create_text_renderer().render_document((quiz.assignment.instructions,))
        )
        _add_text_element(description, "questiontext", html, format="html")
        yield description
    for number, slot in enumerate(quiz.slots, 1):
        if is_random:
            yield _build_category(title, _format_category_name(number, slot, quiz))
        for variant in slot.variants:
            yield _build_question(variant, slot.points, csv_files)


def iter_moodle_warnings(quiz: PlatformQuiz) -> Iterator[str]:
    """Yield a warning for each way in which Moodle will mark `quiz` differently from drill."""
    for variant in quiz.variants:
        if _select_question_type(variant) != "cloze":
            continue
        if any(part.is_self_marked for part in variant.parts):
            yield f"{variant.id}: a cloze cannot hold an open part, so that part is unmarked."
        if any(map(_has_choice_images, variant.parts)):
            yield f"{variant.id}: a cloze shows only the description of a choice's image."
    yield from platforms.iter_marking_warnings("Moodle", quiz.variants)
    if not quiz.is_whole_bank:
        yield (
            "Moodle XML holds questions, not a quiz. Set each question's points, and any dates "
            "and time limit, in Moodle."
        )


def _has_choice_images(part: Part) -> bool:
    return any(
        image
        for text in collect_markdown_texts(part.options_document)
        for image in iter_images(text)
    )
