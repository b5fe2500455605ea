"""A reader for one QTI item.

The type is inferred from its responses, since type names vary by tool.
"""

import html
import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from drill.formats import markers
from drill.formats.importing import question_fields
from drill.formats.importing.drafts import GAP_PLACEHOLDER, CannotImportError, Fields
from drill.formats.importing.gaps import build_gap_question
from drill.formats.importing.numerical import NumberRange, build_numeric_fields
from drill.formats.importing.question_fields import FULL_CREDIT_PERCENT, SourceAnswer
from drill.formats.markup.conversion import MarkupConverter, contains_html
from drill.formats.qti import dialects, scoring
from drill.formats.spreadsheet.right_choices import strip_choice_letters

_UNSUPPORTED_TYPES = {
    "text_only_question": "It is a description, which asks nothing.",
    "file_upload_question": "It asks for a file.",
    "calculated_question": "drill does not import formula questions from QTI.",
    "Multi-Short Answer": "It asks for several typed answers in any order.",
    "Quiz Bowl": "It asks for an answer in the form of a question.",
    "Opinion Scale": "It asks for an opinion.",
}
_BLANK_TYPES = ("fill_in_multiple_blanks_question", "multiple_dropdowns_question")
# A shorter ident in brackets, such as the `[1]` of R's output, may be part of the text.
_MIN_UNIQUE_IDENT_LENGTH = 12
_NUMBERED_BLANK = re.compile(r"##ANSWER\d+##")
_REGEX_SYNTAX = re.compile(r"[\\^$|?*+(\[{]")
# Canvas shows maths as an image from its server, with the LaTeX as the description.
_EQUATION_IMAGE = re.compile(r"""<img(?=[^<>]*\bequation_image)[^<>]*>""")
_LATEX_ATTRIBUTE = re.compile(r'\b(?:data-equation-content|title)="([^"]*)"')


def read_item(
    item: Element, passages: list[Element], markup: MarkupConverter, *, is_quiz_shuffled: bool
) -> Fields:
    """Return the fields of `item`, with the material of `passages` at the start of its prompt."""
    dialects.normalize_item(item)
    fields = _ItemReader(item, markup, is_quiz_shuffled=is_quiz_shuffled).read()
    texts = [markup.convert_text(_extract_html(passage), "html") for passage in passages]
    fields["prompt"] = "\n\n".join(filter(None, [*texts, fields["prompt"]]))
    hints = (markup.convert_text(_extract_html(hint), "html") for hint in item.iterfind("hint"))
    return fields | ({"hints": texts} if (texts := list(filter(None, hints))) else {})


def _convert_equation_image(image: re.Match[str]) -> str:
    latex_sources = _LATEX_ATTRIBUTE.findall(image[0])
    return rf"\({latex_sources[-1]}\)" if latex_sources else image[0]


def _extract_html(container: Element) -> str:
    """Return the material in `container` as HTML, excluding that of any response."""
    fragments = []
    for element in container:
        text = element.text or ""
        if element.tag in ("mattext", "matemtext"):
            # R/exams writes HTML in a part's label without declaring it.
            text_type = element.get("texttype") or ("html" if contains_html(text) else "plain")
            if "html" in text_type.lower():
                # Some tools write HTML into the XML without escaping it.
                text += "".join(tostring(child, "unicode") for child in element)
                fragments.append(_EQUATION_IMAGE.sub(_convert_equation_image, text))
            else:
                fragments.append(html.escape(text.strip(), quote=False).replace("\n", "<br>"))
        elif element.tag == "matimage" and (element.get("uri") or text.strip()):
            source = element.get("uri") or f"data:;base64,{text}"
            fragments.append(f'<img src="{html.escape(source)}">')
        elif element.tag in ("mataudio", "matvideo", "matapplication") and element.get("uri"):
            fragments.append(f'<audio src="{html.escape(element.get("uri", ""))}"></audio>')
        elif element.tag == "matbreak":
            fragments.append("<br>")
        elif not element.tag.startswith(("response_", "render_", "altmaterial")):
            fragments.append(_extract_html(element))
    return " ".join(filter(None, fragments))


def _flatten_presentation(presentation: Element) -> Iterator[Element]:
    """Yield the material and responses of `presentation` in order, without `flow` wrappers."""
    for element in presentation:
        if element.tag == "flow":
            yield from _flatten_presentation(element)
        else:
            yield element


def _is_incorrect_feedback(feedback_ident: str) -> bool:
    return "incorrect" in feedback_ident.lower()


def _get_answer_type(response: Element) -> str:
    """Return how a New Quizzes blank is answered, such as "dropdown", or "" for any other."""
    label = response.find(".//response_label[@answer_type]")
    return "" if label is None else label.get("answer_type", "")


def _format_range(number_range: NumberRange) -> str:
    low, high = number_range
    return str(low) if low == high else f"{low}..{high}"


class _ItemReader:
    def __init__(
        self, element: Element, markup: MarkupConverter, *, is_quiz_shuffled: bool
    ) -> None:
        self._is_quiz_shuffled = is_quiz_shuffled
        self._element = element
        self._markup = markup
        self._collector = markup.collector
        self._question_type = dialects.get_question_type(element)
        if self._question_type in _UNSUPPORTED_TYPES:
            raise CannotImportError(_UNSUPPORTED_TYPES[self._question_type])
        self._rules = scoring.parse_rules(element)
        self._unassigned_feedback = {
            feedback.get("ident", ""): markup.convert_text(_extract_html(feedback), "html")
            for feedback in element.iterfind("itemfeedback")
        }
        self._feedback = dict(self._unassigned_feedback)

    def read(self) -> Fields:
        elements = [
            child
            for presentation in self._element.iterfind("presentation")
            for child in _flatten_presentation(presentation)
        ]
        # Canvas exports the unused rows of its matching editor, with an empty label.
        if self._question_type == "matching_question":
            elements = [
                element
                for element in elements
                if element.find("material") is None or _extract_html(element)
            ]
        responses = [child for child in elements if child.tag.startswith("response_")]
        if not responses:
            raise CannotImportError(
                "It has no place for an answer: its `presentation` has no response element."
            )
        if any(child.get("rcardinality", "").lower() == "ordered" for child in responses):
            raise CannotImportError("It asks to put items in order.")
        if any(child.tag not in dialects.RESPONSE_TAGS for child in responses) or any(
            self._element.find(f".//{tag}") is not None
            for tag in ("render_hotspot", "render_extension")
        ):
            raise CannotImportError("It is answered by pointing or dragging.")
        self._check_rule_targets(responses)
        unconditional_feedback = self._separate_item_feedback(responses)
        parts = [self._read_part(response) for response in responses]
        source = self._build_gapped_html(elements, responses)
        if parts[0]["type"] == "numeric" and (unit := markers.find_instruction_unit(source)):
            parts[0]["unit"] = question_fields.escape_literal(unit)
        fields = build_gap_question(
            self._markup.convert_text(markers.strip_instructions(source), "html"), parts
        )
        solution_paragraphs = [
            f"If wrong: {text}"
            if _is_incorrect_feedback(ident) and text not in unconditional_feedback
            else text
            for ident, text in self._unassigned_feedback.items()
            if text and text != fields.get("answer")
        ]
        return question_fields.append_solution(fields, *solution_paragraphs)

    def _check_rule_targets(self, responses: list[Element]) -> None:
        """Raise `CannotImportError` if a response is typed and no key tests any of `responses`."""
        idents = [response.get("ident", "") for response in responses]
        keys = [rule for rule in self._rules if rule.score > 0 and not rule.is_general]
        has_typed_response = any(response.tag != "response_lid" for response in responses)
        is_matched = any(rule.list_comparisons(ident) for rule in keys for ident in idents)
        if keys and has_typed_response and not is_matched:
            raise CannotImportError("Its scoring rules match none of its responses.")

    def _separate_item_feedback(self, responses: list[Element]) -> set[str]:
        """Remove the feedback that is unconditional or shared by several `responses`.

        Return the texts that are shown for both correct and incorrect answers.
        """
        incorrect_texts = {
            text for ident, text in self._feedback.items() if _is_incorrect_feedback(ident)
        }
        other_texts = {
            text for ident, text in self._feedback.items() if not _is_incorrect_feedback(ident)
        }
        unconditional_texts = incorrect_texts & other_texts
        response_counts = Counter(
            ident
            for response in responses
            for ident in {
                feedback_ident
                for rule in self._rules
                if rule.list_comparisons(response.get("ident", ""))
                for feedback_ident in rule.feedback_idents
            }
        )
        self._feedback = {
            ident: text
            for ident, text in self._feedback.items()
            if text not in unconditional_texts and response_counts[ident] < 2
        }
        return unconditional_texts

    def _list_blank_names(self, response: Element, label: str) -> list[str]:
        """Return the names by which the text may refer to `response`, as in `[colour]`."""
        if self._question_type == "matching_question":
            return []
        ident = html.escape(response.get("ident", ""), quote=False)
        if self._question_type in _BLANK_TYPES or len(ident) >= _MIN_UNIQUE_IDENT_LENGTH:
            return [label, ident.removeprefix("response_"), ident]
        return [label]

    def _build_gapped_html(self, elements: list[Element], responses: list[Element]) -> str:
        """Return the question's HTML, with a gap placeholder for each of `responses`."""
        source = ""
        numbered_blanks = {
            blank
            for element in elements
            for blank in _NUMBERED_BLANK.findall(_extract_html(element))
        }
        has_numbered_blanks = len(numbered_blanks) == len(responses)
        for element in elements:
            label = _extract_html(element)
            if element not in responses:
                source += f" {label}"
                continue
            gap = GAP_PLACEHOLDER.format(responses.index(element))
            # In New Quizzes, a blank's label is its key.
            label = "" if _get_answer_type(element) else label
            blanks = [f"[{name}]" for name in self._list_blank_names(element, label) if name]
            if has_numbered_blanks:
                blanks.append(f"##ANSWER{responses.index(element) + 1}##")
            if blank := next((blank for blank in blanks if blank in source), None):
                source = source.replace(blank, gap, 1).replace(blank, "…")
            elif label or element is elements[-1] or element.find("render_fib") is None:
                source += f"<div>{label}</div><p>{gap}</p>"
            else:
                source += f" {gap}"
        return source

    def _consume_feedback(self, rule: scoring.ScoringRule) -> list[str]:
        idents = [ident for ident in rule.feedback_idents if self._feedback.get(ident)]
        for ident in idents:
            self._unassigned_feedback.pop(ident, None)
        return [self._feedback[ident] for ident in idents]

    def _read_part(self, response: Element) -> Fields:
        ident = response.get("ident", "")
        rules = scoring.compute_rule_credits(self._rules, ident)
        if response.tag == "response_lid":
            return self._read_labelled_response(response, rules)
        needs_key = response.tag == "response_num" or re.search(
            "short_answer|numerical|fib|blanks", self._question_type
        )
        if not rules and not needs_key:
            return self._build_essay_part()
        input_element = response.find("render_fib")
        is_number_box = (
            input_element is not None and input_element.get("fibtype", "String").lower() != "string"
        )
        tests = [test for rule, _ in rules for test in rule.list_comparisons(ident)]
        # R/exams gives an essay the placeholder key `nil`.
        if "_RESPONSE_" in ident and set(map(scoring.get_comparison_value, tests)) == {"nil"}:
            return self._build_essay_part()
        has_range = any(test.tag.startswith(("varg", "varl")) for test in tests)
        is_declared_numeric = (
            self._question_type == "numerical_question" or response.tag == "response_num"
        )
        # R/exams gives a text answer for Canvas a decimal box.
        has_text_key = any(
            re.search(r"[^\W\deE]", scoring.get_comparison_value(test)) for test in tests
        )
        if is_declared_numeric or has_range or (is_number_box and not has_text_key):
            return self._build_numeric_part(rules, ident)
        for rule, _ in rules:
            for test in rule.list_comparisons(ident):
                self._check_match_mode(
                    scoring.get_match_mode(rule, test), scoring.get_comparison_value(test)
                )
        answers = [
            SourceAnswer(
                scoring.get_comparison_value(test),
                credit,
                "\n\n".join(self._consume_feedback(rule)),
            )
            for rule, credit in rules
            for test in rule.list_comparisons(ident)
        ]
        return self._build_text_part(
            answers, is_case_sensitive=any(test.get("case", "").lower() == "yes" for test in tests)
        )

    def _check_match_mode(self, mode: str, key: str) -> None:
        """Raise `CannotImportError` if `key` is a regex.

        Add a note if `mode` matches substrings.
        """
        if re.search("regex|matches", mode, re.IGNORECASE) and _REGEX_SYNTAX.search(key):
            raise CannotImportError(f"Its key `{key[:50]}` is a regular expression.")
        if re.search("contains|substring|subset", mode, re.IGNORECASE):
            self._collector.add_note(
                "The source accepted any answer that contained the right words. drill needs an "
                "exact match."
            )

    def _build_text_part(
        self, answers: list[SourceAnswer], *, is_case_sensitive: bool = False
    ) -> Fields:
        correct_texts = {answer.text for answer in answers if answer.credit >= FULL_CREDIT_PERCENT}
        # Canvas gives a right answer's feedback a rule of its own. In QTI, `*` is not a wildcard.
        escaped_answers = [
            SourceAnswer(
                text.replace("*", r"\*"), 100 if text in correct_texts else credit, feedback
            )
            for text, credit, feedback, _ in answers
        ]
        return question_fields.build_short_answer_fields(
            escaped_answers, self._collector, is_case_sensitive=is_case_sensitive
        )

    def _build_essay_part(self) -> Fields:
        answer_keys = [
            *self._element.iterfind("answer_key"),
            *self._element.iterfind("itemfeedback[solution]"),
        ]
        model_answers = [
            text
            for key in answer_keys
            if (text := self._markup.convert_text(_extract_html(key), "html"))
        ] or [
            text for rule in self._rules if rule.is_general for text in self._consume_feedback(rule)
        ]
        return question_fields.build_essay_fields(
            "\n\n".join(dict.fromkeys(model_answers)), self._collector
        )

    def _read_labelled_response(
        self, response: Element, rules: list[tuple[scoring.ScoringRule, float]]
    ) -> Fields:
        ident = response.get("ident", "")
        is_multiple = response.get("rcardinality", "").lower() == "multiple"
        credits = dict.fromkeys(
            scoring.find_correct_choices(self._rules, ident) if is_multiple else (), 100.0
        )
        feedback: dict[str, list[str]] = {}
        for rule, credit in rules:
            names = [scoring.get_comparison_value(test) for test in rule.list_comparisons(ident)]
            if not is_multiple:
                credits |= {name: max(credit, credits.get(name, 0)) for name in names}
            if len(names) == 1:
                feedback.setdefault(names[0], []).extend(self._consume_feedback(rule))
        is_typed = self._question_type == "fill_in_multiple_blanks_question" and _get_answer_type(
            response
        ) in ("", "openEntry")
        label_idents = {label.get("ident") for label in response.iter("response_label")}
        if is_multiple and not label_idents >= credits.keys():
            raise CannotImportError("Its key names a choice that it does not have.")
        answers = []
        for label in response.iter("response_label"):
            name = label.get("ident", "")
            source = _extract_html(label)
            text = html.unescape(source) if is_typed else self._markup.convert_line(source, "html")
            if is_typed:
                self._check_match_mode(label.get("scoring_algorithm", ""), text)
            feedback_text = "\n\n".join(feedback.get(name, []))
            # Canvas lists only right answers for a blank, though its rules name just the first.
            answers.append(
                SourceAnswer(text, 100 if is_typed else credits.get(name, 0), feedback_text)
            )
        if is_typed:
            return self._build_text_part(answers)
        texts = strip_choice_letters([answer.text for answer in answers])
        answers = [answer._replace(text=text) for answer, text in zip(answers, texts, strict=True)]
        # QTI does not shuffle by default, but the authored order of a matching question may reveal
        # its key.
        is_shuffled = any(child.get("shuffle", "").lower() == "yes" for child in response)
        should_shuffle = (
            is_shuffled or self._is_quiz_shuffled or self._question_type == "matching_question"
        )
        return question_fields.build_choice_fields(
            answers,
            is_multiple=is_multiple,
            collector=self._collector,
            should_shuffle=should_shuffle,
        )

    def _build_numeric_part(
        self, rules: list[tuple[scoring.ScoringRule, float]], ident: str
    ) -> Fields:
        correct_answers = []
        other_answers = []
        correct_feedback = []
        for rule, credit in rules:
            range_texts = [*map(_format_range, scoring.iter_accepted_ranges(rule.condition, ident))]
            feedback = self._consume_feedback(rule)
            if credit >= FULL_CREDIT_PERCENT:
                correct_answers += [SourceAnswer(range_text, credit) for range_text in range_texts]
                correct_feedback += feedback
            else:
                other_answers += [
                    SourceAnswer(range_text, credit, "\n\n".join(feedback))
                    for range_text in range_texts
                ]
        return question_fields.append_solution(
            build_numeric_fields(correct_answers + other_answers, self._collector),
            *correct_feedback,
        )
