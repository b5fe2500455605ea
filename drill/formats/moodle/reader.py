"""A reader for Moodle XML."""

import html
import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, tostring

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from drill.core.errors import DrillError
from drill.formats.importing import question_fields
from drill.formats.importing.drafts import CannotImportError, Fields, measure_source_text
from drill.formats.importing.images import decode_base64
from drill.formats.importing.numerical import build_numeric_fields
from drill.formats.importing.question_fields import SourceAnswer
from drill.formats.markers import strip_instructions
from drill.formats.markup.conversion import MarkupConverter
from drill.formats.moodle import calculated
from drill.formats.moodle.cloze_reader import read_cloze
from drill.formats.moodle.missing_words import OPTION_TAGS, read_missing_words

MAX_MOODLE_FILE_BYTES = 200 * 2**20
_TEXT_FORMATS = {"html": "html", "markdown": "markdown", "plain_text": "plain"}
_COMBINED_FEEDBACK_LABELS = {
    "correctfeedback": "If right",
    "partiallycorrectfeedback": "If partly right",
    "incorrectfeedback": "If wrong",
}
_QUESTION_OR_TEXT = re.compile(
    rb"<!--.*?(?:-->|\Z)|<text>(?P<text>(?:[^<]++|<(?!/text>))*+)"
    rb"|(?P<question><question)(?=[\s>])(?!\s+type\s*=\s*.category)",
    re.DOTALL,
)
_STOCK_FEEDBACK = re.compile(r"Your answer is (partially |in)?correct\.")


def read_moodle(file: Path, markup: MarkupConverter) -> None:
    """Add a draft for each question in the Moodle XML `file`."""
    if file.stat().st_size > MAX_MOODLE_FILE_BYTES:
        raise DrillError(
            f"{file} is over the limit of {MAX_MOODLE_FILE_BYTES >> 20} MB. Export it in parts."
        )
    collector = markup.collector
    category = ""
    question_count = 0
    with file.open("rb") as stream:
        collector.expect_items(*_measure_questions(stream.read()))
        stream.seek(0)
        # Blank lines above the XML declaration are common, and not allowed.
        prefix = re.match(rb"(\xef\xbb\xbf)?\s*", stream.read(1000))
        stream.seek(prefix.end() if prefix else 0)
        try:
            for _, element in iterparse(stream):
                if element.tag != "question":
                    continue
                if element.get("type") == "category":
                    category = html.unescape(element.findtext("category/text", ""))
                else:
                    name = " ".join(html.unescape(element.findtext("name/text", "")).split())
                    question_count += 1
                    location = (
                        f"question {question_count} ({name[:60]})"
                        if name
                        else f"question {question_count}"
                    )
                    with collector.track_item(location):
                        tags = question_fields.parse_category_tags(category) + [
                            tag.text or "" for tag in element.iterfind("tags/tag/text")
                        ]
                        id_number = element.findtext("idnumber", "").strip()
                        collector.add_draft(
                            _QuestionReader(element, markup).read(), id_number or name, tags
                        )
                element.clear()
        except DefusedXmlException:
            raise DrillError(
                f"{file} declares XML entities, which Moodle's files never do."
            ) from None
        except (ParseError, LookupError, ValueError) as error:
            collector.report_unread_items(
                f"after question {question_count}",
                f"The rest of the file is not valid XML: {error}.",
            )


def _measure_questions(content: bytes) -> tuple[int, int]:
    """Return the number of questions in `content` and the bytes of their text, without parsing."""
    question_count = 0
    text_bytes = 0
    for match in _QUESTION_OR_TEXT.finditer(content):
        if match["text"]:
            text_bytes += measure_source_text(match["text"].decode(errors="ignore"))
        question_count += match["question"] is not None
    return question_count, text_bytes


class _QuestionReader:
    def __init__(self, element: Element, markup: MarkupConverter) -> None:
        self._element = element
        self._markup = markup
        self._collector = markup.collector
        self._collector.images.find_file = self._find_attachment
        is_calculated = element.get("type") in calculated.CALCULATED_TYPES
        self._calculated_question = (
            calculated.CalculatedQuestion(element) if is_calculated else None
        )

    def _find_attachment(self, url: str) -> bytes | None:
        """Return the content of the question's embedded file at `url`, or None."""
        if url == self._element.findtext("image", "").strip():
            return decode_base64(self._element.findtext("image_base64", ""))
        for file in self._element.iter("file"):
            if url == f"@@PLUGINFILE@@{file.get('path', '/')}{file.get('name')}":
                return decode_base64(file.text or "")
        return None

    def _get_text_and_format(self, container: Element | None) -> tuple[str, str]:
        if container is None:
            return "", "plain"
        text_element = container.find("text")
        # Some tools write HTML into the XML without escaping it.
        children = (
            tostring(child, "unicode") for child in (() if text_element is None else text_element)
        )
        text = (container if text_element is None else text_element).text or ""
        text = strip_instructions(text + "".join(children))
        return text, _TEXT_FORMATS.get(container.get("format", ""), "auto")

    def _convert_child_text(self, tag: str, parent: Element | None = None) -> str:
        return self._markup.convert_text(
            *self._get_text_and_format((self._element if parent is None else parent).find(tag))
        )

    def _is_enabled(self, tag: str, *, default: bool) -> bool:
        value = self._element.findtext(tag)
        return default if value is None else value.strip() not in ("false", "0", "")

    def _parse_answers(self, *, as_markdown: bool = False) -> list[SourceAnswer]:
        return [
            SourceAnswer(
                self._markup.convert_line(*self._get_text_and_format(element))
                if as_markdown
                else self._get_text_and_format(element)[0].strip(),
                question_fields.parse_source_number(
                    element.get("fraction") or "0", comma_is_decimal=True
                ),
                self._convert_child_text("feedback", element),
                element.findtext("tolerance", "").strip(),
            )
            for element in self._element.iterfind("answer")
        ]

    def read(self) -> Fields:
        self._markup.register_macros(
            self._get_text_and_format(self._element.find("questiontext"))[0]
        )
        element = self._element
        general_feedback = self._convert_child_text("generalfeedback")
        question_type = element.get("type", "")
        if question_type in ("cloze", "multianswer"):
            fields = read_cloze(
                *self._get_text_and_format(element.find("questiontext")), self._markup
            )
        elif question_type in OPTION_TAGS:
            source, text_format = self._get_text_and_format(element.find("questiontext"))
            should_shuffle = self._is_enabled("shuffleanswers", default=False)
            fields = read_missing_words(
                element, source, text_format, should_shuffle=should_shuffle, markup=self._markup
            )
        else:
            fields = self._build_answer_fields(question_type, general_feedback)
            fields = {"prompt": self._convert_child_text("questiontext")} | fields
        if image := element.findtext("image", "").strip():
            fields["prompt"] += f"\n\n{self._collector.import_image(image)}"
        hints = [
            self._markup.convert_text(*self._get_text_and_format(hint))
            for hint in element.iterfind("hint")
        ]
        if hints := [hint for hint in hints if hint]:
            fields["hints"] = hints
        combined_feedback = {
            label: self._convert_child_text(tag) for tag, label in _COMBINED_FEEDBACK_LABELS.items()
        }
        is_unconditional = combined_feedback["If right"] == combined_feedback["If wrong"]
        solution_paragraphs = [
            text
            if is_unconditional and text == combined_feedback["If right"]
            else f"{label}: {text}"
            for label, text in combined_feedback.items()
            if text and text != general_feedback and not _STOCK_FEEDBACK.fullmatch(text)
        ]
        # An essay may have taken the general feedback as its model answer.
        if general_feedback != fields.get("answer"):
            solution_paragraphs.append(general_feedback)
        fields = question_fields.append_solution(fields, *solution_paragraphs)
        return (
            self._calculated_question.finalize_fields(fields)
            if self._calculated_question
            else fields
        )

    def _build_answer_fields(self, question_type: str, general_feedback: str) -> Fields:
        collector = self._collector
        match question_type:
            case "multichoice" | "multichoiceset" | "calculatedmulti":
                is_multiple = question_type == "multichoiceset" or not self._is_enabled(
                    "single", default=True
                )
                should_shuffle = self._is_enabled("shuffleanswers", default=True)
                return question_fields.build_choice_fields(
                    self._parse_answers(as_markdown=True),
                    is_multiple=is_multiple,
                    collector=collector,
                    should_shuffle=should_shuffle,
                )
            case "truefalse":
                answers = [
                    entry._replace(text=entry.text.capitalize())
                    for entry in self._parse_answers(as_markdown=True)
                ]
                return question_fields.build_choice_fields(
                    answers, is_multiple=False, collector=collector, should_shuffle=False
                )
            case "shortanswer":
                return question_fields.build_short_answer_fields(
                    self._parse_answers(),
                    collector,
                    is_case_sensitive=self._is_enabled("usecase", default=False),
                )
            case "numerical":
                return (
                    build_numeric_fields(self._parse_answers(), collector)
                    | self._parse_unit_field()
                )
            case "calculated" | "calculatedsimple" if self._calculated_question:
                return (
                    self._calculated_question.build_numeric_part(self._parse_answers(), collector)
                    | self._parse_unit_field()
                )
            case "matching" | "match":
                pairs = [
                    (
                        self._markup.convert_text(*self._get_text_and_format(entry)),
                        self._markup.convert_line(*self._get_text_and_format(entry.find("answer"))),
                    )
                    for entry in self._element.iterfind("subquestion")
                ]
                return question_fields.build_matching_fields(pairs, collector)
            case "essay":
                return question_fields.build_essay_fields(
                    self._convert_child_text("graderinfo") or general_feedback, collector
                )
            case "description":
                raise CannotImportError("It is a description, which asks nothing.")
        raise CannotImportError(f"drill does not import the question type `{question_type}`.")

    def _parse_unit_field(self) -> Fields:
        fields: Fields = {}
        for unit in self._element.iterfind("units/unit"):
            name = unit.findtext("unit_name", "").strip()
            if (
                not fields
                and name
                and question_fields.parse_source_number(unit.findtext("multiplier") or "1") == 1
            ):
                fields["unit"] = question_fields.escape_literal(name)
            else:
                self._collector.add_note(f"Answers in `{name}` are no longer converted.")
        return fields
