"""Cloze deletions, such as `{{c1::answer::hint}}`, which may nest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from drill.formats.markup.conversion import MATHS_PATTERN

_START_PATTERN = r"\{\{c(\d{1,4}(?:,\d{1,4})*)::"
_DELIMITER = re.compile(rf"{_START_PATTERN}|\}}\}}")
_DELIMITER_OR_BRACE = re.compile(rf"{_START_PATTERN}|\\[{{}}\\]|[{{}}]")


@dataclass
class _Deletion:
    card_numbers: list[int]
    is_in_maths: bool = False
    content: list[_Node] = field(default_factory=list)
    hint: str = ""


type _Node = str | _Deletion


def _find_balanced_delimiters(text: str) -> list[re.Match[str]] | None:
    r"""Return the cloze delimiters outside nested braces, or None if the braces are unbalanced.

    Anki ends a deletion at any `}}`, even in `\frac{a}{b^{2}}`, which authors never intend.
    """
    delimiters = []
    offset = 0
    depths: list[int] = []
    for token in _DELIMITER_OR_BRACE.finditer(text):
        if token[1]:
            delimiters.append(token)
            depths.append(0)
        elif not depths or token.start() < offset:
            continue
        elif token[0] == "{":
            depths[-1] += 1
        elif token[0] == "}" and depths[-1]:
            depths[-1] -= 1
        elif token[0] == "}" and (end_delimiter := _DELIMITER.match(text, token.start())):
            delimiters.append(end_delimiter)
            depths.pop()
            offset = end_delimiter.end()
    return None if depths else delimiters


def _parse_cloze(text: str) -> list[_Node]:
    maths_spans = [match.span() for match in MATHS_PATTERN.finditer(text)]
    stack = [_Deletion([])]
    offset = 0
    start_delimiters: list[str] = []
    for delimiter in _find_balanced_delimiters(text) or _DELIMITER.finditer(text):
        preceding_text = text[offset : delimiter.start()]
        offset = delimiter.end()
        if delimiter[1]:
            stack[-1].content.append(preceding_text)
            is_in_maths = any(start < delimiter.start() < end for start, end in maths_spans)
            stack.append(_Deletion([*map(int, delimiter[1].split(","))], is_in_maths))
            start_delimiters.append(delimiter[0])
        elif start_delimiters:
            start_delimiters.pop()
            deletion = stack.pop()
            answer_text, _, deletion.hint = preceding_text.partition("::")
            deletion.content.append(answer_text)
            stack[-1].content.append(deletion)
        else:
            stack[-1].content.append(preceding_text + delimiter[0])
    # An unclosed deletion is treated as literal text.
    nodes = stack[0].content
    for start_delimiter, unclosed_deletion in zip(start_delimiters, stack[1:], strict=True):
        nodes += [start_delimiter, *unclosed_deletion.content]
    return [*nodes, text[offset:]]


def _iter_deletions(nodes: list[_Node]) -> Iterator[_Deletion]:
    for node in nodes:
        if isinstance(node, _Deletion):
            yield node
            yield from _iter_deletions(node.content)


def _render_nodes(nodes: list[_Node], card_number: int, *, is_back: bool, is_html: bool) -> str:
    def render_node(node: _Node) -> str:
        if isinstance(node, str):
            return node
        content = _render_nodes(node.content, card_number, is_back=is_back, is_html=is_html)
        if card_number not in node.card_numbers:
            return content
        if is_back:
            return f"<b>{content}</b>" if is_html and not node.is_in_maths else content
        if node.is_in_maths:
            return rf"{{[\text{{{node.hint}}}]}}" if node.hint else "{[…]}"
        return f"[{node.hint or '…'}]"

    return "".join(map(render_node, nodes))


def find_cloze_numbers(text: str) -> list[int]:
    """Return the distinct card numbers of the deletions in `text`, sorted."""
    return sorted(
        {int(n) for numbers in re.findall(_START_PATTERN, text) for n in numbers.split(",")}
    )


def render_cloze(text: str, card_number: int, *, is_back: bool, is_html: bool) -> str:
    """Render `text` with deletion `card_number` hidden, or highlighted if `is_back`.

    Other deletions show their answers. Return "" if no deletion has `card_number`.
    """
    nodes = _parse_cloze(text)
    if not any(card_number in deletion.card_numbers for deletion in _iter_deletions(nodes)):
        return ""
    return _render_nodes(nodes, card_number, is_back=is_back, is_html=is_html)


def render_deletions_only(text: str, card_number: int, *, is_back: bool) -> str:
    """Render the answers of deletion `card_number` if `is_back`, or else their hints."""
    return ", ".join(
        _render_nodes(deletion.content, card_number, is_back=True, is_html=False)
        if is_back
        else deletion.hint or "…"
        for deletion in _iter_deletions(_parse_cloze(text))
        if card_number in deletion.card_numbers
    )
