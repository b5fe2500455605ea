"""Conversion of an Anki note and a card template to a self-marked question."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from drill.formats.anki.templates import CardRenderer
from drill.formats.importing.drafts import CannotImportError, Fields
from drill.formats.importing.ids import format_numbered_id
from drill.formats.markup.conversion import MarkupConverter

_ANSWER_SEPARATOR = re.compile(r"<hr\b[^<>]*\bid=[\"']?answer\b[^<>]*>", re.IGNORECASE)
_COLLAPSED_DETAILS = re.compile(
    r"<details(?![^<>]*\bopen)[^<>]*>((?:(?!<details).)*?)</details>", re.DOTALL
)


class CardTemplate(NamedTuple):
    """The front and back templates of an Anki card type, with its CSS."""

    front: str
    back: str
    css: str = ""

    @property
    def repeats_front(self) -> bool:
        has_separator = bool(_ANSWER_SEPARATOR.search(self.back))
        return has_separator or "FrontSide" in self.back or self.front.strip() in self.back


class AnkiNote(NamedTuple):
    """An Anki note.

    `text_format` is "html" or "plain". Ids derive from `guid`, which survives edits.
    """

    fields: Mapping[str, str]
    text_format: str
    guid: str
    tags: Sequence[str]
    card_count: int


def _derive_note_id(identity: str) -> str:
    return f"note-{hashlib.sha256(identity.encode()).hexdigest()[:10]}"


def _strip_repeated_front(back: str, front: str) -> str:
    """Remove a leading copy of `front` from `back`, since drill displays the prompt anyway."""
    separator = re.match(r"(?:\\?\n|\Z)\s*(?:---(?:\n+|\Z))?", back[len(front) :])
    if front and back.startswith(front) and separator:
        return back[len(front) + separator.end() :]
    return back


def _render_card_fields(
    markup: MarkupConverter, template: CardTemplate, note: AnkiNote, card_number: int
) -> Fields:
    is_html = note.text_format == "html"
    renderer = CardRenderer(note.fields, card_number, is_html, markup.collector)

    def convert_side(side: str) -> str:
        if template.css:
            side = f'<style>{template.css}</style><div class="card card{card_number}">{side}</div>'
        return markup.convert_text(
            _ANSWER_SEPARATOR.sub("<p></p>", side) if is_html else side, note.text_format
        )

    front = renderer.render_template(template.front, "front")
    repeated = renderer.render_template(template.front, "repeated")
    if is_html:
        renderer.hints += _COLLAPSED_DETAILS.findall(front)
        front = _COLLAPSED_DETAILS.sub("", front)
    prompt = convert_side(front)
    answer = convert_side(renderer.render_template(template.back, "back", repeated))
    if template.repeats_front:
        answer = _strip_repeated_front(answer, prompt)
    if not prompt or not answer:
        detail = "".join(f" The other is `{side[:40]}`." for side in (prompt, answer) if side)
        raise CannotImportError(f"Its {'back' if prompt else 'front'} is empty.{detail}")
    fields: Fields = {"prompt": prompt, "type": "open", "answer": answer}
    if hints := [
        hint
        for hint_source in renderer.hints
        if (hint := markup.convert_text(hint_source, note.text_format))
    ]:
        fields["hints"] = hints
    return fields


def add_card(
    markup: MarkupConverter, template: CardTemplate, note: AnkiNote, card_number: int
) -> None:
    """Add a draft for the card of `note` with the 1-based `card_number`."""
    if any("image-occlusion:" in text for text in note.fields.values()):
        raise CannotImportError("It is an image occlusion, which a terminal cannot show.")
    fields = _render_card_fields(markup, template, note, card_number)
    if note.card_count > 1:
        fields["group"] = _derive_note_id(note.guid or "\x1f".join(note.fields.values()))
    name = format_numbered_id(_derive_note_id(note.guid), card_number) if note.guid else ""
    levels = [level for tag in note.tags for level in re.split("::|\x1f", tag)]
    markup.collector.add_draft(fields, name, levels)
