"""Decks of Obsidian's Spaced Repetition plug-in: `::` and `?` cards, and ==deletions==."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from drill.formats.importing import question_fields
from drill.formats.importing.drafts import CannotImportError, Fields
from drill.formats.importing.ids import compute_short_hash
from drill.formats.importing.question_fields import SourceAnswer
from drill.formats.markup.conversion import MATHS_PATTERN, MarkupConverter
from drill.formats.text import markdown

_DECK_TAG = re.compile(r"(?<!\S)#flashcards?\b((?:/[\w-]+)*)", re.IGNORECASE)
_FRONT_MATTER_TAG = re.compile(r"(?<![\w/])flashcards?\b((?:/[\w-]+)*)", re.IGNORECASE)
_SCHEDULE = re.compile(r"<!--SR:[^<>]*-->|(?<!\S)\^[\w-]+$", re.MULTILINE)
_ONLY_TAGS = re.compile(r"(?:#[\w/-]+\s*)*")
_SEPARATOR_LINE = re.compile(r"^ *(\?\??) *$", re.MULTILINE)
_INLINE_SEPARATOR = re.compile(r":::?")
_DELETION = re.compile(r"==(?=[^\s=])(?:(\d+);;)?(.+?)(?:;;(.*?))?(?<=[^\s=])==")
_CHECKBOX = re.compile(r"^[-*] \[([ xX])\] +(.*)\n?", re.MULTILINE)
_LIST_MARKER = re.compile(r"\A\s*(?:[-*+]|\d+\.) +")
# A newline that is beside a table, a code block or the start of a list item is not a break.
_PROSE_NEWLINE = re.compile(r"(?<![|\\])\n(?![ \t]*(?:[|>]|[-*+] |\d+[.)] ))")
_LINK = re.compile(r"(!?)\[\[([^\[\]|]+)(?:\|([^\[\]]*))?\]\]")


class _Paragraph(NamedTuple):
    line: int
    text: str
    tags: list[str]


def is_obsidian_deck(text: str) -> bool:
    """Return whether `text` has this plug-in's cards, rather than prose or `Q:` and `A:` lines."""
    is_tagged = bool(_DECK_TAG.search(text) or _get_front_matter_tag(text)) or "<!--SR:" in text
    masked = markdown.mask_verbatim(text)
    has_separator_line = bool(_SEPARATOR_LINE.search(masked))
    if markdown.CARD_START.search(text):
        return is_tagged and has_separator_line
    lines = [line for line in masked.split("\n") if line.strip() and not line.startswith("#")]
    inline_count = sum("::" in line for line in lines)
    if is_tagged and (inline_count or _DELETION.search(masked) or r"\cloze{" in text):
        return True
    return has_separator_line or 2 * inline_count > len(lines)


def _get_front_matter_tag(text: str) -> re.Match[str] | None:
    front_matter = markdown.FRONT_MATTER.match(text)
    return _FRONT_MATTER_TAG.search(front_matter[0]) if front_matter else None


def read_obsidian(text: str, markup: MarkupConverter) -> None:
    """Add a draft for each card in `text`, and note each paragraph that is on no card."""
    cards = []
    for paragraph in _split_paragraphs(text):
        for candidate in _split_inline_cards(paragraph):
            masked = markdown.mask_verbatim(candidate.text)
            patterns = (_SEPARATOR_LINE, _INLINE_SEPARATOR, _DELETION)
            if any(pattern.search(masked) for pattern in patterns) or r"\cloze{" in candidate.text:
                markup.collector.expect_items(1)
                cards.append(candidate)
            else:
                with markup.collector.track_location(f"line {candidate.line}"):
                    markdown.report_skipped_text(candidate.text, markup)
    markdown.check_cloze_totals([card.text for card in cards], _DELETION, markup)
    for card in cards:
        with markup.collector.track_item(f"line {card.line}"):
            questions = _read_card(_LINK.sub(_convert_link, card.text), markup)
            group = {"group": f"note-{compute_short_hash(card.text)}"} if len(questions) > 1 else {}
            for fields in questions:
                markup.collector.add_draft(fields | group, tags=card.tags)


def _split_paragraphs(text: str) -> Iterator[_Paragraph]:
    """Yield the paragraphs of `text`, each with the levels of its deck and its headings as tags."""
    deck_tag = _get_front_matter_tag(text)
    deck = deck_tag[1] if deck_tag else ""
    text = markdown.strip_metadata(_SCHEDULE.sub("", text))
    headings: dict[int, str] = {}
    lines: list[str] = []
    # A blank line in a code block does not end its paragraph.
    masked = markdown.CODE_BLOCK.sub(lambda block: re.sub(r"(?m)^.*$", "x", block[0]), text)
    pairs = zip(text.split("\n"), masked.split("\n"), strict=True)
    next_lines = [*masked.split("\n")[1:], ""]
    for number, (line, masked_line) in enumerate([*pairs, ("", "")], 1):
        heading = markdown.HEADING.fullmatch(line) if masked_line.startswith("#") else None
        is_card_heading = heading and "::" in markdown.mask_verbatim(line)
        is_break = _ONLY_TAGS.fullmatch(masked_line.strip()) or markdown.THEMATIC_BREAK.fullmatch(
            masked_line
        )
        is_question_heading = heading and _SEPARATOR_LINE.fullmatch(next_lines[number - 1])
        if is_break or (heading and not is_card_heading and not is_question_heading):
            if lines:
                tags = [*deck.split("/"), *headings.values()]
                yield _Paragraph(number - len(lines), "\n".join(lines), tags)
            lines = []
            if heading:
                headings = {
                    level: name for level, name in headings.items() if level < len(heading[1])
                }
                headings[len(heading[1])] = _DECK_TAG.sub("", heading[2])
        else:
            lines.append(_DECK_TAG.sub("", heading[2] if heading else line))
        if deck_tag := _DECK_TAG.search(masked_line):
            deck = deck_tag[1]


def _split_inline_cards(paragraph: _Paragraph) -> Iterator[_Paragraph]:
    """Yield each `::` line of `paragraph` alone, and each run of other lines together."""
    masked = markdown.mask_verbatim(paragraph.text)
    if _SEPARATOR_LINE.search(masked):
        yield paragraph
        return
    lines = paragraph.text.split("\n")
    card_indices = [index for index, line in enumerate(masked.split("\n")) if "::" in line]
    start = 0
    for index in [*card_indices, len(lines)]:
        if start < index:
            yield _Paragraph(paragraph.line + start, "\n".join(lines[start:index]), paragraph.tags)
        if index < len(lines):
            text = _LIST_MARKER.sub("", lines[index])
            yield _Paragraph(paragraph.line + index, text, paragraph.tags)
        start = index + 1


def _convert_link(link: re.Match[str]) -> str:
    """Return Markdown for an embedded file, or the text of a link to another note."""
    is_embedded, target, alias = link.groups("")
    if is_embedded:
        return f"![](<{target}>)"
    return link[0] if target.isdecimal() or "," in target else alias or target


def _read_card(source: str, markup: MarkupConverter) -> list[Fields]:
    if r"\cloze{" in source:
        raise CannotImportError(r"drill does not import `\cloze` deletions inside maths.")
    masked = markdown.mask_verbatim(source)
    separators = list(_SEPARATOR_LINE.finditer(masked))
    if len(separators) > 1:
        raise CannotImportError("It has more than one `?` line. Put a blank line between cards.")
    separator = separators[0] if separators else _INLINE_SEPARATOR.search(masked)
    if separator is None:
        return _read_deletions(source, masked, markup)
    sides = [source[: separator.start()].strip(), source[separator.end() :].strip()]
    if any(mark.strip() for mark, _ in _CHECKBOX.findall(sides[0])):
        return [_read_checklist(sides[0], sides[1], markup)]
    if not all(sides):
        raise CannotImportError(f"`{source[:50]}` has an empty side.")
    front, back = (markdown.convert_side(_preserve_line_breaks(side), markup) for side in sides)
    cards = [{"prompt": front, "type": "open", "answer": back}]
    if separator[0].strip() in (":::", "??"):
        cards.append({"prompt": back, "type": "open", "answer": front})
    return cards


def _preserve_line_breaks(source: str) -> str:
    """Make a hard break of each newline in the prose of `source`, as Obsidian displays it."""
    code_spans = [block.span() for block in markdown.CODE_BLOCK.finditer(source)]
    verbatim_spans = code_spans + [maths.span() for maths in MATHS_PATTERN.finditer(source)]
    characters = list(source)
    for start, end in verbatim_spans:
        characters[start:end] = "x" * (end - start)
    for start, end in code_spans:
        characters[start] = "|"
        characters[end - 1] = "|"
    offsets = [newline.start() for newline in _PROSE_NEWLINE.finditer("".join(characters))]
    pieces = (source[start + 1 : end] for start, end in pairwise([-1, *offsets, len(source)]))
    return "\\\n".join(pieces)


def _read_checklist(front: str, back: str, markup: MarkupConverter) -> Fields:
    """Read a `front` whose checked boxes mark the right choices."""
    answers = [
        SourceAnswer(markup.convert_line(text, "markdown"), 100 if mark.strip() else 0)
        for mark, text in _CHECKBOX.findall(front)
    ]
    has_several_keys = sum(answer.credit > 0 for answer in answers) > 1
    fields = {"prompt": markdown.convert_side(_CHECKBOX.sub("", front), markup)}
    fields |= question_fields.build_choice_fields(
        answers, is_multiple=has_several_keys, collector=markup.collector
    )
    return question_fields.append_solution(fields, markdown.convert_side(back, markup))


def _read_deletions(source: str, masked: str, markup: MarkupConverter) -> list[Fields]:
    """Return a card for each deletion in `source`. Those with the same number share a card."""
    deletions = [
        markdown.Deletion(
            match.span(),
            source[slice(*match.span(2))],
            source[slice(*match.span(3))] if match[3] else "…",
            match[1] or f"at {match.start()}",
        )
        for match in _DELETION.finditer(masked)
    ]
    return markdown.build_cloze_cards(source, deletions, markup)
