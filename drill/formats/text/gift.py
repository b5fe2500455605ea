"""GIFT: questions separated by blank lines, each with its answers in braces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from drill.formats.importing import question_fields
from drill.formats.importing.drafts import CannotImportError, Fields
from drill.formats.importing.numerical import build_numeric_fields
from drill.formats.importing.question_fields import SourceAnswer
from drill.formats.markup.conversion import MATHS_PATTERN, MarkupConverter
from drill.formats.moodle.cloze_reader import read_cloze

# An escaped delimiter is mapped to a private-use character until the structure is parsed.
_DELIMITERS = "~=#{}:\\"
_DELIMITER_MASKS = {delimiter: chr(0xE010 + index) for index, delimiter in enumerate(_DELIMITERS)}
_UNMASK_TABLE = str.maketrans({mask: delimiter for delimiter, mask in _DELIMITER_MASKS.items()})
_LATEX_N = r"(?!(?:eq?|u|ot|otin|abla)\b)"
_ESCAPE = re.compile(rf"\\([{re.escape(_DELIMITERS)}]|n{_LATEX_N})")
ANSWER_BLOCK = re.compile(r"\{\s*((?:[=~#]|(?:T|TRUE|F|FALSE)\s*(?=[#}])|(?=\}))[^{}]*)\}")
_BARE_ANSWER = re.compile(r"(?<![\w^}])\{([^{}]*)\}")
# GIFT has no such gaps, but authors paste them from Moodle's cloze questions.
_CLOZE_GAP = re.compile(r"\{\d*:[A-Z_]{2,}:")
_FORMAT_PREFIX = re.compile(r"\s*\[(html|markdown|plain|moodle)\]")
_CREDIT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d+)?)%")


@dataclass
class _QuestionSource:
    line: int
    text: str
    comments: str
    category: str


def _split_questions(text: str) -> Iterator[_QuestionSource]:
    lines: list[str] = []
    start = 0
    comments = ""
    category = ""
    is_after_blank = False
    is_open = False
    for line_number, line in enumerate([*map(str.strip, text.split("\n")), "$CATEGORY:"], 1):
        is_category = line.upper().startswith("$CATEGORY:")
        # A blank line among the answers does not end them.
        is_continuation = is_open and line.startswith(("=", "~", "#", "}"))
        if lines and line and (is_category or (is_after_blank and not is_continuation)):
            yield _QuestionSource(start, "\n".join(lines), comments, category)
            lines = []
            comments = ""
            is_open = False
        if is_category:
            category = line.partition(":")[2]
        elif line.startswith("//"):
            comments += line
        elif line:
            start = start if lines else line_number
            lines.append(_ESCAPE.sub(lambda match: _DELIMITER_MASKS.get(match[1], "\n"), line))
            is_open = lines[-1].rfind("{") > lines[-1].rfind("}") or (
                is_open and "}" not in lines[-1]
            )
        is_after_blank = not line


def read_gift(text: str, markup: MarkupConverter) -> None:
    """Add a draft for each question in the GIFT `text`."""
    for chunk in markup.collector.collect_items(_split_questions(text)):
        with markup.collector.track_item(f"line {chunk.line}"):
            title_match = re.match(r"::(.*?)::", chunk.text, re.DOTALL)
            fields = _QuestionParser(markup).parse(
                chunk.text[title_match.end() if title_match else 0 :]
            )
            id_match = re.search(r"\[id:([^\[\]]+)\]", chunk.comments)
            title = title_match[1].translate(_UNMASK_TABLE) if title_match else ""
            name = id_match[1] if id_match else title
            tags = question_fields.parse_category_tags(chunk.category) + re.findall(
                r"\[tag:([^\[\]]+)\]", chunk.comments
            )
            markup.collector.add_draft(fields, name, tags)


def _mask_maths_delimiters(text: str) -> str:
    """Mask the GIFT delimiters inside the maths of `text`, whether or not they are escaped."""
    mask_table = str.maketrans({delimiter: _DELIMITER_MASKS[delimiter] for delimiter in "~=#{}"})

    def mask_formula(maths: re.Match[str]) -> str:
        is_balanced = maths[0].count("{") == maths[0].count("}") and not ANSWER_BLOCK.search(
            maths[0].replace("{}", "")
        )
        is_currency = maths.lastindex == MATHS_PATTERN.groups and re.search(r"\s[~=]\S", maths[0])
        return maths[0].translate(mask_table) if is_balanced and not is_currency else maths[0]

    return MATHS_PATTERN.sub(mask_formula, text)


class _QuestionParser:
    def __init__(self, markup: MarkupConverter) -> None:
        self._markup = markup
        self._collector = markup.collector
        self._text_format = "auto"

    def _split_format_prefix(self, text: str) -> tuple[str, str]:
        match = _FORMAT_PREFIX.match(text)
        text_format = match[1].replace("moodle", "auto") if match else self._text_format
        return text[match.end() if match else 0 :].translate(_UNMASK_TABLE), text_format

    def _convert_text(self, text: str) -> str:
        return self._markup.convert_text(*self._split_format_prefix(text))

    def _convert_line(self, text: str) -> str:
        return self._markup.convert_line(*self._split_format_prefix(text))

    def parse(self, text: str) -> Fields:
        if _CLOZE_GAP.search(text):
            return read_cloze(*self._split_format_prefix(text), self._markup)
        text = _mask_maths_delimiters(text)
        self._text_format = self._split_format_prefix(text)[1]
        if not (block := ANSWER_BLOCK.search(text) or _BARE_ANSWER.search(text)):
            cause = (
                "Its braces do not pair up."
                if "{" in text or "}" in text
                else "It has no answers in braces."
            )
            raise CannotImportError(f"{cause} It starts `{text[:40].translate(_UNMASK_TABLE)}`.")
        prefix = text[: block.start()]
        suffix = text[block.end() :]
        if ANSWER_BLOCK.search(suffix):
            raise CannotImportError(
                "It has two sets of answers. Put a blank line between questions."
            )
        is_complete_stem = prefix.rstrip().endswith(("?", ".", ":")) and not re.search(
            r"\w", suffix
        )
        stem = (
            prefix
            if is_complete_stem or not suffix.strip()
            else f"{prefix}{question_fields.BLANK}{suffix}"
        )
        answers, _, general_feedback = block[1].partition("####")
        prompt = self._convert_text(stem)
        general_feedback = self._convert_text(general_feedback)
        if not answers.strip():
            return {"prompt": prompt} | question_fields.build_essay_fields(
                general_feedback, self._collector
            )
        return question_fields.append_solution(
            {"prompt": prompt} | self._parse_answer_block(answers.strip()), general_feedback
        )

    def _parse_answer_block(self, block: str) -> Fields:
        collector = self._collector
        if block.startswith("#"):
            return build_numeric_fields(
                [*map(_split_tolerance, self._parse_typed_answers(block[1:].strip()))], collector
            )
        segments = [*block.split("#"), "", ""]
        verdict = segments[0]
        feedback = segments[1:]
        if verdict.strip() in ("T", "TRUE", "F", "FALSE"):
            incorrect_feedback, correct_feedback = map(self._convert_text, feedback[:2])
            return question_fields.build_true_false_fields(
                is_true=verdict[0] == "T",
                correct_feedback=correct_feedback,
                incorrect_feedback=incorrect_feedback,
                collector=collector,
            )
        options = self._split_options(block)
        if any(marker == "~" for marker, _ in options):
            answers = [self._parse_answer(*option) for option in options]
            correct_answers = [
                answer
                for (marker, _), answer in zip(options, answers, strict=True)
                if marker == "=" and answer.credit >= 100
            ]
            if len(correct_answers) > 1 and re.search(r"\S=|=\s", block[1:]):
                raise CannotImportError(r"Several answers start with `=`. Inside one, write `\=`.")
            choices = [answer._replace(text=self._convert_line(answer.text)) for answer in answers]
            is_multiple = (
                all(marker == "~" for marker, _ in options)
                and max(a.credit for a in answers) < question_fields.FULL_CREDIT_PERCENT
            )
            return question_fields.build_choice_fields(
                choices, is_multiple=is_multiple, collector=collector
            )
        if all("->" in text for _, text in options):
            pairs = (text.rpartition("->") for _, text in options)
            return question_fields.build_matching_fields(
                [
                    (self._convert_text(item), self._convert_line(answer))
                    for item, _, answer in pairs
                ],
                collector,
            )
        return question_fields.build_short_answer_fields(
            self._parse_typed_answers(block), collector
        )

    def _split_options(self, block: str) -> list[tuple[str, str]]:
        """Split `block` at every `=` and `~`, as Moodle does, or at leading ones if answers are
        on separate lines.
        """
        block = block if block.startswith(("=", "~")) else f"={block}"
        all_splits = re.findall(r"([=~])([^=~]*)", block)
        if not re.search(r"\n[=~]", block):
            return all_splits
        segments = re.split(r"\n(?=[=~])|(?<=\s)(?=[=~][^\s=])", block)
        if len(segments := [segment for segment in segments if segment]) < len(all_splits):
            self._collector.add_note("An unescaped `=` or `~` inside an answer is kept as text.")
        return [(segment[0], segment[1:]) for segment in segments]

    def _parse_answer(self, marker: str, source: str) -> SourceAnswer:
        weight = _CREDIT.match(source)
        text, _, feedback = source[weight.end() if weight else 0 :].partition("#")
        credit = question_fields.parse_credit(marker, weight[1] if weight else "")
        return SourceAnswer(text.strip(), credit, self._convert_text(feedback))

    def _parse_typed_answers(self, block: str) -> list[SourceAnswer]:
        answers = (self._parse_answer(*option) for option in self._split_options(block))
        return [
            answer._replace(text=self._split_format_prefix(answer.text)[0] or "*")
            for answer in answers
        ]


def _split_tolerance(answer: SourceAnswer) -> SourceAnswer:
    text, _, tolerance = answer.text.partition(":")
    return answer._replace(text=text.strip(), tolerance=tolerance)
