"""Tests of imported Anki packages against Anki's own rendering. They need `pip install anki`."""

import re
from contextlib import closing
from pathlib import Path

import pytest

from drill.document.plain import render_plain_line
from drill.formats.anki.note_types import classify_note_type
from drill.formats.importing.drafts import DraftCollector
from drill.formats.markup.conversion import MarkupConverter
from tests.formats.anki_templates import NOTE_FIELD_NAMES, TEMPLATE_CASES
from tests.formats.samples import extract_cards, import_sample

anki = pytest.importorskip("anki.collection")
# Markup that Anki's UI replaces with a text box, a play button or a link that opens a hint.
CONTROL_PATTERN = re.compile(r"\[\[type:.*?\]\]|\[anki:play.*?\]|<a class=hint.*?</a>", re.DOTALL)


def add_note(collection, case):
    models = collection.models
    model = models.new("Custom") | {"type": int(case.is_cloze), "css": case.css}
    for name in NOTE_FIELD_NAMES:
        models.add_field(model, models.new_field(name))
    sides = {"qfmt": case.front, "afmt": case.back}
    models.add_template(model, models.new_template("Recall") | sides)
    note = collection.new_note(models.get(models.add_dict(model).id))
    note.fields = list(case.fields)
    note.tags = ["week1"]
    collection.add_note(note, collection.decks.id("Stats::Basics"))
    return note


def normalize_text(text):
    return re.sub(r"[\s─]", "", text).replace("...", "…")


def extract_visible_text(html):
    html = CONTROL_PATTERN.sub("", html).replace("</style>", '</style><div class="card">')
    return normalize_text(
        render_plain_line(
            MarkupConverter(DraftCollector()).convert_text(html, "html").replace("\n---", "")
        )
    )


@pytest.mark.parametrize("legacy", [False, True])
@pytest.mark.parametrize("name", TEMPLATE_CASES)
def test_a_card_shows_what_anki_shows(name, legacy):
    case = TEMPLATE_CASES[name]
    with closing(anki.Collection(str(Path("c.anki2").resolve()))) as collection:
        [card] = add_note(collection, case).cards()
        front = extract_visible_text(card.question())
        back = extract_visible_text(card.answer())
        collection.export_anki_package(
            out_path=str(Path("a.apkg").resolve()),
            options=anki.ExportAnkiPackageOptions(legacy=legacy),
            limit=None,
        )
    assert extract_cards(import_sample("a.apkg")) == [(case.prompt, case.answer)]
    assert front == normalize_text(case.prompt)
    # Only Anki's UI fills in the answer to a text box.
    if "type:" not in case.front:
        assert back in (normalize_text(case.answer), front + normalize_text(case.answer))


def test_the_stock_note_types_are_known_in_each_language():
    languages = pytest.importorskip("anki.lang")
    for _, code in languages.langs:
        languages.set_lang(languages.lang_to_disk_lang(code))
        translations = languages.tr_legacyglobal
        names = (
            translations.notetypes_basic_name(),
            translations.notetypes_basic_type_answer_name(),
            translations.notetypes_basic_reversed_name(),
            translations.notetypes_basic_optional_reversed_name(),
        )
        assert [*map(classify_note_type, names)] == [
            "basic",
            "basic",
            "reversed",
            "optionally reversed",
        ], names
    languages.set_lang("en")
