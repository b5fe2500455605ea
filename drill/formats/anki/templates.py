"""Anki's template language: fields, their filters, and conditional sections."""

import html
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from drill.formats.anki import cloze
from drill.formats.importing.drafts import CannotImportError, DraftCollector

_TAG = re.compile(r"<!--.*?-->|\{\{(.*?)\}\}", re.DOTALL)
_EMPTY_FIELD = re.compile(r"(?:\s|</?(?:br|div) ?/?>)*", re.IGNORECASE | re.ASCII)
_RUBY_TEXT = re.compile(r" ?([^ >]{1,200}?)\[(?!sound:)(.{1,200}?)\]")
_RUBY_FILTERS = {"kanji": r"\1", "kana": r"\2", "furigana": r"<ruby>\1<rt>\2</rt></ruby>"}
_ALTERNATIVE_DELIMITERS = "{{=<% %>=}}"

# "repeated" is the front as `{{FrontSide}}` renders it on the back.
CardSide = Literal["front", "repeated", "back"]


def _iter_visible_segments(template: str, nonempty_fields: set[str]) -> Iterator[tuple[str, str]]:
    """Yield each text segment of `template` outside hidden sections, with the field tag after
    it.
    """
    if template.lstrip().startswith(_ALTERNATIVE_DELIMITERS):
        template = (
            template.replace(_ALTERNATIVE_DELIMITERS, "").replace("<%", "{{").replace("%>", "}}")
        )
    sections: list[tuple[str, bool]] = []
    offset = 0
    for tag in _TAG.finditer(template):
        tag_content = (tag[1] or "").lstrip("{").strip()
        sigil = tag_content[:1]
        name = tag_content[1:].strip()
        is_section = sigil in ("#", "^", "/")
        if all(is_visible for _, is_visible in sections):
            yield template[offset : tag.start()], "" if is_section else tag_content
        offset = tag.end()
        if sigil in ("#", "^"):
            sections.append((name, (name in nonempty_fields) == (sigil == "#")))
        elif sigil == "/" and (not sections or sections.pop()[0] != name):
            raise CannotImportError(f"Its template has `{tag[0][:40]}` out of place.")
    if sections:
        raise CannotImportError(f"Its template never ends the section `{sections[-1][0][:40]}`.")
    yield template[offset:], ""


@dataclass
class CardRenderer:
    """A renderer of one card's templates. `hints` collects the front's `hint:` fields."""

    fields: Mapping[str, str]
    card_number: int
    is_html: bool
    collector: DraftCollector
    hints: list[str] = field(default_factory=list)

    def render_template(self, template: str, side: CardSide, front: str = "") -> str:
        """Render `template` for `side`, with `front` as the value of `FrontSide`."""
        fields = {"FrontSide": front, f"c{self.card_number}": "1", **self.fields}
        nonempty_fields = {
            name for name, text in fields.items() if not _EMPTY_FIELD.fullmatch(text)
        }
        fragments = []
        for literal_text, tag in _iter_visible_segments(template, nonempty_fields):
            *filters, name = tag.split(":")
            if name and name not in fields:
                raise CannotImportError(f"Its template names `{name[:40]}`, which is not a field.")
            text = fields.get(name, "")
            if filters == ["type", "cloze"]:
                filters = ["type", "cloze-only"]
            for filter_name in reversed(filters):
                text = self._apply_filter(text, filter_name, side)
            fragments += [literal_text, text]
        return "".join(fragments)

    def _apply_filter(self, text: str, filter_name: str, side: CardSide) -> str:
        if filter_name in _RUBY_FILTERS:
            return _RUBY_TEXT.sub(_RUBY_FILTERS[filter_name], text.replace("&nbsp;", " "))
        match filter_name.partition(" ")[0]:
            case "cloze":
                return cloze.render_cloze(
                    text, self.card_number, is_back=side == "back", is_html=self.is_html
                )
            case "cloze-only":
                return cloze.render_deletions_only(text, self.card_number, is_back=side != "front")
            case "text":
                plain_text = html.unescape(
                    re.sub(r"<!--.*?-->|<[^<>]*>", "", text, flags=re.DOTALL)
                )
                return html.escape(plain_text, quote=False)
            case "hint":
                if side == "front":
                    self.hints.append(text)
                return f"<div>{text}</div>" if side == "back" else ""
            case "type":
                self.collector.add_note(
                    "Anki compares what you type with the answer. "
                    "In drill, you compare them yourself."
                )
                return "" if side == "front" else f"<div>{text}</div>"
            case "tts" | "tts-voices":
                self.collector.add_note("Text that Anki reads aloud is dropped.")
                return ""
            case "" | "nc":
                return text
        self.collector.add_note(
            f"The filter `{filter_name}` is an add-on's. Its field is shown unchanged."
        )
        return text
