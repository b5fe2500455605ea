"""Markdown decks: cards of `Q:` and `A:` lines, and `C:` lines with [deletions] in brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from drill.formats.importing.drafts import (
    CannotImportError,
    Fields,
    check_question_count,
    measure_source_text,
)
from drill.formats.importing.ids import compute_short_hash
from drill.formats.markup.conversion import MATHS_PATTERN, MarkupConverter, contains_html

# A label may be in bold, or be an item of a list.
_LABEL = r"^ {{0,3}}(?:[-*] )?(?:\*\*)?({})(?::\*\*|\*\*:|::?)[ \t]*"
CARD_START = re.compile(_LABEL.format(r"Q|Question|C(?=:.*\[)"), re.MULTILINE | re.IGNORECASE)
ANSWER_LINE = re.compile(_LABEL.format("A|Answer"), re.MULTILINE | re.IGNORECASE)
_SECOND_CHOICE = re.compile(_LABEL.format("B"), re.MULTILINE)
HEADING = re.compile(r"(#{1,6}) +(.*)")
THEMATIC_BREAK = re.compile(r"(-{3,}|\*{3,}|_{3,}) *")
_FENCE = re.compile(r" {0,3}(`{3,}(?=[^`]*$)|~{3,})")
FRONT_MATTER = re.compile(r"\A\s*---\n(?!Q:|C:)(?:\w+ *[:=].*\n|[ -] .*\n)+---\n")
_CODE = r"(?P<ticks>`+)[^`]+(?P=ticks)"
_DELETION = re.compile(r"(?<![!\\])\[([^\[\]]+)\](?!\()")
CODE_BLOCK = re.compile(r"^ *(```|~~~)[^`\n]*\n.*?(?:^ *\1|\Z)", re.MULTILINE | re.DOTALL)
_MAX_DELETIONS = 100


class Deletion(NamedTuple):
    """A cloze deletion at `span` of its source. Those with one `card_key` are hidden together."""

    span: tuple[int, int]
    answer: str
    hint: str
    card_key: str


@dataclass
class _Block:
    """A card or, with no label, text between cards. Each side is a list of lines."""

    line: int
    label: str
    headings: list[str]
    sides: list[list[str]] = field(default_factory=lambda: [[]])
    has_open_fence: bool = False


def _iter_blocks(text: str) -> Iterator[_Block]:
    headings: dict[int, str] = {}
    block = _Block(1, "", [])
    fence = ""
    for line_number, line in enumerate(text.split("\n"), 1):
        if fence:
            block.sides[-1].append(line)
            if line.strip().startswith(fence):
                fence = ""
            continue
        heading = HEADING.fullmatch(line)
        if heading or THEMATIC_BREAK.fullmatch(line):
            if heading:
                level = len(heading[1])
                headings = {
                    heading_level: name
                    for heading_level, name in headings.items()
                    if heading_level < level
                }
                headings[level] = heading[2]
            yield block
            block = _Block(line_number + 1, "", [])
            continue
        if label := CARD_START.match(line):
            yield block
            block = _Block(line_number, label[1][0].upper(), list(headings.values()))
        elif block.label and (label := ANSWER_LINE.match(line)):
            block.sides.append([])
        content = line[label.end() :] if label else line
        block.sides[-1].append(content)
        if fence_match := _FENCE.match(content):
            fence = fence_match[1]
    block.has_open_fence = bool(fence)
    yield block


def strip_metadata(text: str) -> str:
    """Replace the front matter and comments of `text` with blank lines, to keep line numbers."""
    for pattern in (FRONT_MATTER, re.compile(r"(?ms)^<!--(?:(?!<!--).)*?-->")):
        text = pattern.sub(lambda match: "\n" * match[0].count("\n"), text)
    return text


def report_skipped_text(text: str, markup: MarkupConverter) -> None:
    """Add a note that `text` belongs to no card, unless it is blank."""
    if excerpt := " ".join(text.split())[:50]:
        markup.collector.add_note(f"`{excerpt}` is on no card, and is skipped.")


def read_markdown(text: str, markup: MarkupConverter) -> None:
    """Add a draft for each card in the Markdown deck `text`."""
    collector = markup.collector
    blocks = []
    for block in _iter_blocks(strip_metadata(text)):
        collector.expect_items(1 if block.label else 0)
        blocks.append(block)
    cloze_sources = ["\n".join(block.sides[0]) for block in blocks if block.label == "C"]
    check_cloze_totals(cloze_sources, _DELETION, markup)
    for block in blocks:
        sides = ["\n".join(lines).strip() for lines in block.sides]
        with (collector.track_item if block.label else collector.track_location)(
            f"line {block.line}"
        ):
            if block.has_open_fence:
                raise CannotImportError("Its code block is never closed, and hides all below it.")
            if block.label == "Q":
                _add_card(sides, block.headings, markup)
            elif block.label == "C":
                _add_deletions(sides, block.headings, markup)
            else:
                report_skipped_text(sides[0], markup)


def convert_side(source: str, markup: MarkupConverter) -> str:
    """Convert one side of a card to a bank's Markdown."""
    if contains_html(re.sub(_CODE, "", source)):
        markup.collector.add_note("HTML in Markdown is not converted. Check how it reads.")
    return markup.convert_text(source, "markdown")


def _add_card(sides: list[str], tags: list[str], markup: MarkupConverter) -> None:
    if len(sides) > 1 and _SECOND_CHOICE.search(sides[1]):
        raise CannotImportError("Its `A:` and `B:` look like choices. Write it as Aiken or GIFT.")
    if len(sides) > 2:
        raise CannotImportError("It has more than one `A:` line. Is a `Q:` missing?")
    if len(sides) < 2 or not sides[1]:
        raise CannotImportError(f"`{sides[0][:50]}` has no answer after an `A:`.")
    prompt, answer = (convert_side(side, markup) for side in sides)
    markup.collector.add_draft({"prompt": prompt, "type": "open", "answer": answer}, tags=tags)


def _add_deletions(sides: list[str], tags: list[str], markup: MarkupConverter) -> None:
    source = sides[0]
    if len(sides) > 1:
        raise CannotImportError("A `C:` card takes no `A:` line. Is a `Q:` missing?")
    deletions = [
        Deletion(match.span(), source[slice(*match.span(1))], "…", str(match.start()))
        for match in _DELETION.finditer(mask_verbatim(source))
    ]
    if not 1 <= len(deletions) <= _MAX_DELETIONS:
        raise CannotImportError(
            f"A `C:` card needs from 1 to {_MAX_DELETIONS} deletions in square brackets."
        )
    group = {"group": f"note-{compute_short_hash(source)}"} if len(deletions) > 1 else {}
    for fields in build_cloze_cards(source, deletions, markup):
        markup.collector.add_draft(fields | group, tags=tags)


def mask_verbatim(source: str) -> str:
    """Return `source` with `x` for each character of its code and maths, apart from newlines."""
    for verbatim in (CODE_BLOCK, re.compile(_CODE), MATHS_PATTERN):
        source = verbatim.sub(lambda match: re.sub(r"[^\n]", "x", match[0]), source)
    return source


def check_cloze_totals(
    sources: list[str], deletion: re.Pattern[str], markup: MarkupConverter
) -> None:
    """Raise before conversion if a card for each `deletion` in `sources` would exceed a limit."""
    card_count = 0
    for source in sources:
        deletion_count = len(deletion.findall(mask_verbatim(source)))
        if deletion_count <= _MAX_DELETIONS:
            card_count += deletion_count
            # Both sides of each card repeat the text.
            markup.collector.expect_items(0, 2 * deletion_count * measure_source_text(source))
    check_question_count(card_count)


def build_cloze_cards(
    source: str, deletions: list[Deletion], markup: MarkupConverter
) -> list[Fields]:
    """Return a card for each distinct `card_key` among `deletions`, which are in text order."""
    if len(deletions) > _MAX_DELETIONS:
        raise CannotImportError(f"It has over {_MAX_DELETIONS} deletions. Split it.")

    def render_side(hidden_key: str | None) -> str:
        text = source
        for (start, end), answer, hint, card_key in reversed(deletions):
            text = text[:start] + (f"[{hint}]" if card_key == hidden_key else answer) + text[end:]
        return convert_side(text, markup)

    back = render_side(None)
    card_keys = dict.fromkeys(deletion.card_key for deletion in deletions)
    return [{"prompt": render_side(key), "type": "open", "answer": back} for key in card_keys]
