"""Markdown with maths, parsed once into flat blocks that every renderer lays out."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.document.figures import Document
from drill.document.maths import unicode
from drill.document.maths.latex import MathsError, normalize_latex

MARKDOWN_PARSER = (
    MarkdownIt("commonmark", {"html": False})
    .enable(["table", "strikethrough"])
    .use(
        dollarmath_plugin,
        allow_digits=False,
        allow_space=False,
        allow_labels=False,
        double_inline=True,
    )
)
_ITEM_NUMBER_LOOKBEHIND = "|".join(rf"(?<=^\d{{{digits}}}.)" for digits in range(1, 10))
# Matches only characters that are markup in their context, so that escaped text stays readable.
_MARKUP_PATTERN = re.compile(
    r"[\\`$]|(?<! )\*|\*(?! )|~(?=~)|(?<=~)~|\](?=[(:])|<(?=\S+[:@])|&(?=#?\w+;)"
    r"|(?<![^\W_])(?<!_)_{1,4}(?!_)|^_+$|^[-+=>#|](?=[-=# ]|$)|^>|^[-:|](?=[-:| ]*$)"
    rf"|[.)](?= |$)(?:{_ITEM_NUMBER_LOOKBEHIND})",
    re.MULTILINE,
)
_MINUS_PATTERN = re.compile(r"(?<![^\s(\[=])-(?=\.?\d)")
# A number, a p-value such as <0.0001, or a blank such as (A) that stands for a number.
_NUMERIC_CELL_PATTERN = re.compile(r"[-+−<]?[\d,.]*%?|\([A-Z]\)")


class Span(NamedTuple):
    """A run of inline text with uniform formatting.

    `styles` is a subset of "strong", "em", "s" and "code". A maths span has its source in `latex`.
    An image has its file name in `image`, and its bracketed description in `text`.
    """

    text: str
    styles: frozenset[str] = frozenset()
    latex: str = ""
    image: str | None = None

    @property
    def description(self) -> str:
        """The alt text of an image span."""
        return self.text.removeprefix("[image: ").removesuffix("]")

    @property
    def display_text(self) -> str:
        """The text for display, with the Unicode minus sign in negative numbers, as in maths."""
        return self.text if "code" in self.styles else _MINUS_PATTERN.sub("−", self.text)


type Spans = tuple[Span, ...]


@dataclass(frozen=True)
class Paragraph:
    """A block of spans. `marker` is a bullet or number, right-aligned within `indent`."""

    spans: Spans
    kind: Literal["prose", "heading", "code", "maths"] = "prose"
    indent: int = 0
    marker: str = ""
    is_tight: bool = False


@dataclass(frozen=True)
class TableBlock:
    """A parsed table, whose first row holds the headers."""

    rows: list[list[Spans]]
    is_upright: bool = True

    @property
    def numeric_columns(self) -> list[bool]:
        return [
            all(
                _NUMERIC_CELL_PATTERN.fullmatch("".join(span.text for span in cell))
                for cell in column[1:]
            )
            for column in zip(*self.rows, strict=True)
        ]

    @property
    def is_tall_and_numeric(self) -> bool:
        """Whether the table should be transposed if the width allows."""
        is_tall = len(self.rows) > max(5, len(self.rows[0]) + 2)
        return is_tall and not self.is_upright and all(self.numeric_columns[1:])


def _create_maths_span(latex: str) -> Span:
    try:
        return Span(
            strip_control_characters(unicode.render_unicode(latex)),
            latex=strip_control_characters(normalize_latex(latex)),
        )
    except MathsError:
        return Span(strip_control_characters(latex.strip()), frozenset({"code"}))


def _iter_spans(tokens: list[Token] | None) -> Iterator[Span]:
    styles: frozenset[str] = frozenset()
    url_suffix = ""
    tokens = tokens or []
    for index, token in enumerate(tokens):
        if token.type == "link_open":
            url_suffix = "" if token.markup == "autolink" else f" ({token.attrs['href']})"
        elif token.type == "link_close":
            yield Span(strip_control_characters(url_suffix), styles)
        elif token.nesting and _is_multiplication(tokens, index):
            yield Span(token.markup, styles)
        elif token.nesting:
            styles = styles | {token.tag} if token.nesting > 0 else styles - {token.tag}
        elif token.type.startswith("math"):
            yield _create_maths_span(token.content)
        elif token.type == "code_inline":
            yield Span(strip_control_characters(token.content), styles | {"code"})
        elif token.type == "image":
            description = sanitize_line("".join(span.text for span in _iter_spans(token.children)))
            name = strip_control_characters(unquote(str(token.attrs["src"])))
            yield Span(f"[image: {description}]", styles, image=name)
        else:
            break_texts = {"softbreak": " ", "hardbreak": "\n"}
            yield Span(strip_control_characters(break_texts.get(token.type, token.content)), styles)


def _is_multiplication(tokens: list[Token], index: int) -> bool:
    """Return whether the asterisk token at `index` means multiplication, as in 2*a*b."""
    token = tokens[index]
    if token.markup not in ("*", "**"):
        return False
    if token.nesting < 0:
        while tokens[index].nesting <= 0 or tokens[index].level != token.level:
            index -= 1
    previous_character = tokens[index - 1].content[-1:] if index else ""
    return previous_character.isalnum() or previous_character == ")"


@lru_cache(maxsize=4096)
def parse_inline(text: str) -> Spans:
    """Parse single-line `text`, such as a choice, into spans. A leading `1.` starts no list."""
    return tuple(_iter_spans(MARKDOWN_PARSER.parseInline(text.strip())[0].children))


@lru_cache(maxsize=512)
def parse_blocks(text: str) -> list[Paragraph | TableBlock]:
    """Parse the Markdown `text` into a flat list of paragraphs and tables."""
    parsed_blocks: list[Paragraph | TableBlock] = []
    indents = [0]
    marker = ""
    is_tight = False
    grid = TableBlock([])
    tokens = MARKDOWN_PARSER.parse(text)

    def add_paragraph(spans: Spans, kind: Literal["prose", "heading", "code", "maths"]) -> None:
        nonlocal marker, is_tight
        parsed_blocks.append(Paragraph(spans, kind, indents[-1], marker, is_tight and bool(marker)))
        marker = ""
        is_tight = len(indents) > 1

    for previous_token, token in zip([Token("", "", 0), *tokens], tokens, strict=False):
        match token.type:
            case "list_item_open" | "blockquote_open":
                bullet = f"{token.info}{token.markup} " if token.info else "• "
                item_marker = bullet if token.tag == "li" else "│ "
                marker += item_marker
                indents.append(indents[-1] + len(item_marker))
            case "list_item_close" | "blockquote_close":
                if marker:
                    add_paragraph((), "prose")
                indents.pop()
            case "table_open":
                parsed_blocks.append(grid := TableBlock([]))
            case "tr_open":
                grid.rows.append([])
            case "inline" if previous_token.tag in ("th", "td"):
                grid.rows[-1].append(tuple(_iter_spans(token.children)))
            case "inline":
                add_paragraph(
                    tuple(_iter_spans(token.children)),
                    "prose" if previous_token.tag == "p" else "heading",
                )
            case "fence" | "code_block":
                add_paragraph(
                    (Span(strip_control_characters(token.content).rstrip(), frozenset({"code"})),),
                    "code",
                )
            case "math_block":
                add_paragraph((_create_maths_span(token.content),), "maths")
            case "hr":
                add_paragraph((Span("─" * 12),), "prose")
    return parsed_blocks


def escape_markdown(text: str) -> str:
    """Escape `text` so that Markdown renders it literally."""
    return _MARKUP_PATTERN.sub(
        lambda match: "".join(f"\\{character}" for character in match[0]), text
    )


def escape_multiline_markdown(text: str) -> str:
    """Escape `text` as `escape_markdown` does, preserving line breaks."""
    return "  \n".join(map(escape_markdown, filter(None, map(str.strip, text.splitlines()))))


def prepend_label(label: str, document: Document) -> Document:
    """Prepend `label` to the first line of `document` if that is prose, else as its own block."""
    first_block = document[0] if document else None
    if isinstance(first_block, str) and not re.match(
        r"\$\$|```|    |[-*>#|] |\d+[.)] |#", first_block
    ):
        return (f"{label} {first_block}", *document[1:])
    return (label, *document)


def format_code_block(text: str) -> str:
    """Wrap `text` in a fenced code block, so that it renders verbatim."""
    fence = "`" * (3 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence}\n{text}\n{fence}"


def iter_images(text: str) -> Iterator[tuple[str, str]]:
    """Yield the file name and description of each image in `text`."""
    if "![" not in text:
        return
    for block in MARKDOWN_PARSER.parse(text):
        for span in _iter_spans(block.children):
            if span.image is not None:
                yield span.image, span.description


def iter_maths_errors(text: str) -> Iterator[tuple[str, str]]:
    """Yield a source prefix and a message for invalid maths, and for LaTeX outside maths."""
    if "$" not in text and "\\" not in text:
        return
    for block in MARKDOWN_PARSER.parse(text):
        for token in block.children or [block]:
            if token.type.startswith("math"):
                try:
                    unicode.render_unicode(token.content)
                except MathsError as error:
                    latex = token.content.strip()
                    yield latex[:12], f"The maths `${latex[:60]}$` cannot be drawn: {error}."
            elif token.type == "text" and (command := _find_stray_command(token.content, text)):
                yield (
                    command,
                    (
                        f"`{command}` is outside maths, and would show as typed. Put it between "
                        "`$` signs, with no space just inside them and no digit just outside."
                    ),
                )


def _find_stray_command(text: str, source: str) -> str:
    """Return the first valid LaTeX command in `text` that `source` does not escape, or ""."""
    for command in re.findall(r"\\[a-zA-Z]{2,}", text):
        with suppress(MathsError):
            unicode.render_unicode(command + "{x}{y}")
            if f"\\{command}" not in source:
                return str(command)
    return ""
