"""A writer for a QTI zip file: quizzes, their settings, images and data, and a manifest."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import BinaryIO
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from drill.formats.publishing import platforms
from drill.formats.publishing.answer_boxes import list_answer_boxes
from drill.formats.publishing.publication import PlatformQuiz, QuizSlot, check_output_size
from drill.formats.publishing.xml_files import add_child, serialize_xml
from drill.formats.qti.files import PackageWriter, compute_content_hash
from drill.formats.qti.items import add_item
from drill.formats.qti.question_text import render_question_text
from drill.questions.embedding import create_text_renderer

_QTI_NAMESPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_MANIFEST_NAMESPACE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS_NAMESPACE = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS_RESOURCE_TYPE = "associatedcontent/imscc_xmlv1p1/learning-application-resource"


def write_package(stream: BinaryIO, quizzes: Sequence[PlatformQuiz]) -> list[str]:
    """Write `quizzes` to `stream` as a zip file, and return the warnings for the instructor."""
    idents = [_make_ident(quiz) for quiz in quizzes]
    text_warnings: list[str] = []
    with ZipFile(stream, "w") as archive:
        files = PackageWriter(archive)
        for ident, quiz in zip(idents, quizzes, strict=True):
            files.write_member(
                _get_settings_path(ident), serialize_xml(_build_settings(quiz, ident)).encode()
            )
            assessment = _build_assessment(quiz, ident, files, text_warnings)
            files.write_member(_get_quiz_path(ident), serialize_xml(assessment).encode())
        files.write_member(
            "imsmanifest.xml", serialize_xml(_build_manifest(idents, files)).encode()
        )
    return [*iter_canvas_warnings(quizzes), *text_warnings]


def _make_ident(quiz: PlatformQuiz) -> str:
    """Derive an identifier from the content. Canvas overwrites a quiz that has the same one."""
    names = [quiz.title, *(f"{variant.id} {variant.seed}" for variant in quiz.variants)]
    return f"drill_{compute_content_hash(ascii(names).encode())}"


def _get_quiz_path(ident: str) -> str:
    return f"{ident}/{ident}.xml"


def _get_settings_path(ident: str) -> str:
    return f"{ident}/assessment_meta.xml"


def _build_assessment(
    quiz: PlatformQuiz, ident: str, files: PackageWriter, text_warnings: list[str]
) -> Element:
    root = Element("questestinterop", xmlns=_QTI_NAMESPACE)
    assessment = add_child(root, "assessment", ident=ident, title=quiz.title)
    root_section = add_child(assessment, "section", ident="root_section")
    text_length = 0
    for slot_number, slot in enumerate(quiz.slots, 1):
        slot_ident = f"{ident}_{slot_number}"
        parent = (
            root_section if len(slot.variants) == 1 else _add_group(root_section, slot_ident, slot)
        )
        boxes = (box for variant in slot.variants for box in list_answer_boxes(variant))
        for number, box in enumerate(boxes, 1):
            text = render_question_text(box, files)
            if text.warning:
                text_warnings.append(text.warning)
            html = files.create_html_renderer(box.variant)
            points = slot.points * box.points_fraction
            add_item(parent, f"{slot_ident}_{number}", box, points, text.html, html)
            text_length += sum(map(len, parent[-1].itertext()))
            check_output_size(text_length)
    return root


def _add_group(root_section: Element, ident: str, slot: QuizSlot) -> Element:
    """Add a group from which Canvas draws one item. Each variant of `slot` must have one box."""
    section = add_child(root_section, "section", ident=ident, title=slot.name)
    selection = add_child(add_child(section, "selection_ordering"), "selection")
    add_child(selection, "selection_number", "1")
    add_child(add_child(selection, "selection_extension"), "points_per_item", f"{slot.points:.10g}")
    return section


def _build_settings(quiz: PlatformQuiz, ident: str) -> Element:
    root = Element("quiz", identifier=ident, xmlns=_CANVAS_NAMESPACE)
    settings = {
        "title": quiz.title,
        "description": create_text_renderer().render_document((quiz.assignment.instructions,)),
        # Each variant is shuffled already, unless its author fixed the order.
        "shuffle_answers": "false",
        "quiz_type": "assignment",
        "points_possible": f"{quiz.assignment.out_of:.10g}",
        "allowed_attempts": "1",
        "available": "false",
        "show_correct_answers": "false",
        # Without this, Canvas still shows the solutions and which responses were right.
        "hide_results": "always",
    }
    if quiz.assignment.minutes:
        settings["time_limit"] = str(ceil(quiz.assignment.minutes))
    for name, value in settings.items():
        add_child(root, name, value)
    return root


def _build_manifest(idents: Sequence[str], files: PackageWriter) -> Element:
    root = Element("manifest", identifier=f"{idents[0]}_manifest", xmlns=_MANIFEST_NAMESPACE)
    metadata = add_child(root, "metadata")
    add_child(metadata, "schema", "IMS Content")
    add_child(metadata, "schemaversion", "1.1.3")
    add_child(root, "organizations")
    resources = add_child(root, "resources")
    other_resources = []
    for ident in idents:
        quiz = add_child(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
        add_child(quiz, "file", href=_get_quiz_path(ident))
        add_child(quiz, "dependency", identifierref=f"{ident}_settings")
        other_resources.append(
            (f"{ident}_settings", _SETTINGS_RESOURCE_TYPE, _get_settings_path(ident))
        )
    for number, path in enumerate(sorted(files.attachment_paths), 1):
        other_resources.append((f"{idents[0]}_file_{number}", "webcontent", path))
    for name, resource_type, path in other_resources:
        resource = add_child(resources, "resource", identifier=name, type=resource_type, href=path)
        add_child(resource, "file", href=path)
    return root


def iter_canvas_warnings(quizzes: Sequence[PlatformQuiz]) -> Iterator[str]:
    """Yield a warning for each way in which Canvas will present or mark `quizzes` differently."""
    quiz = quizzes[0]
    variants = [variant for version in quizzes for variant in version.variants]
    if len(quizzes) > 1:
        yield (
            "Canvas cannot draw a question's parts together, so the package holds "
            f"{len(quizzes)} fixed quizzes, one for each version. In each quiz, replace "
            '"Everyone" under "Assign to" with the students who take that version.'
        )
    elif any(len(list_answer_boxes(variant)) > 1 for variant in variants):
        yield (
            "Canvas cannot draw a question's parts together, so every student gets the same "
            "questions and data. For several versions, use --count."
        )
    yield from platforms.iter_marking_warnings("Canvas", variants)
    if quiz.assignment.opens or quiz.assignment.due:
        yield "The package has no dates, since Canvas needs a time and a zone. Set them in Canvas."
