"""Helpers that build sample packages and XML, and import them."""

import json
import sqlite3
import zipfile
from compression import zstd
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from openpyxl import Workbook

from drill.authoring.check import check_files
from drill.authoring.importer import import_file
from drill.formats.importing.images import write_images
from drill.formats.spreadsheet.reader import SpreadsheetOptions
from drill.library.library import Library
from drill.questions.description import serialize_variant


def import_sample(name, content=None, encoding=None, *, may_be_guessable=False, **options):
    """Import the file `name`, assert that the bank passes `check`, and return the result."""
    if content is not None:
        Path(name).write_bytes(content.encode())
    # Each sample is a first import, with no earlier bank to match.
    output = Path("imported.yaml")
    output.unlink(missing_ok=True)
    result = import_file(Path(name), None, encoding, SpreadsheetOptions(**options), output=output)
    write_images(result.images, Path())
    bank = SimpleNamespace(
        notes=[*map(str, result.notes)], text=result.text, variants=[], variant_dicts=[]
    )
    if result.question_count:
        Path("imported.yaml").write_text(result.text, encoding="utf-8")
        diagnostics = list(check_files([Path("imported.yaml")]))
        if may_be_guessable:
            diagnostics = [
                diagnostic
                for diagnostic in diagnostics
                if "One fixed guess" not in diagnostic.message
            ]
        assert diagnostics == [], diagnostics
        library = Library([Path("imported.yaml")])
        bank.variants = [library.build_variant(question_id, 0) for question_id in library.types]
        bank.variant_dicts = [*map(serialize_variant, bank.variants)]
    return bank


def extract_keys(variant_json):
    """Return the key of each part of `variant_json`, or the correct texts for a choice."""
    return [
        "|".join(sorted(part["choices"][ord(letter) - 97] for letter in part["key"]))
        if part["type"] == "choice"
        else part["key"]
        for part in variant_json["parts"]
    ]


def extract_cards(bank):
    return [
        (variant_json["prompt"], *extract_keys(variant_json)) for variant_json in bank.variant_dicts
    ]


def build_moodle_quiz(*questions):
    return f'<?xml version="1.0"?>\n<quiz>{"".join(questions)}</quiz>'


def build_moodle_question(kind, text, extra_xml=""):
    stem = f'<questiontext format="html"><text><![CDATA[{text}]]></text></questiontext>'
    return f'<question type="{kind}">{stem}{extra_xml}</question>'


def _build_anki_collection(notes, is_modern):
    templates = [("{{Front}}", "{{FrontSide}}<hr id=answer>{{Back}}"), ("{{Back}}", "{{Front}}")]
    with closing(sqlite3.connect(":memory:")) as db:
        db.executescript(
            "create table col (models, decks); create table notes (id, guid, mid, tags, flds);"
            "create table cards (nid, ord, did, odid); create table fields (ntid, ord, name);"
            "create table templates (ntid, ord, config, name); create table decks (id, name);"
            "create table notetypes (id, name, config); insert into notetypes values (1, 'N', x'');"
            "insert into fields values (1, 0, 'Front'), (1, 1, 'Back');"
            "insert into decks values (1, 'Stats' || char(31) || 'Basics');"
        )
        for index, sides in enumerate(templates):
            config = b"".join(
                bytes([tag, len(side)]) + side.encode()
                for tag, side in zip((10, 18), sides, strict=True)
            )
            db.execute("insert into templates values (1, ?, ?, 'Card')", [index, config])
        model = {
            "name": "N",
            "type": 0,
            "flds": [{"name": "Front"}, {"name": "Back"}],
            "tmpls": [{"name": "Card", "qfmt": q, "afmt": a} for q, a in templates],
        }
        legacy_columns = json.dumps({1: model}), json.dumps({1: {"name": "Stats::Basics"}})
        db.execute("insert into col values (?, ?)", ("", "") if is_modern else legacy_columns)
        for number, fields in enumerate(notes):
            db.execute(
                "insert into notes values (?, ?, 1, '', ?)",
                [number, f"g{number}", "\x1f".join(fields)],
            )
            db.executemany("insert into cards values (?, ?, 1, 0)", [(number, 0), (number, 1)])
        db.commit()
        return db.serialize()


def write_apkg(name, notes, collection):
    with zipfile.ZipFile(name, "w") as archive:
        if collection != "collection.anki2":
            placeholder_notes = [
                ("Please update to the latest Anki version, then import again.", "x")
            ]
            archive.writestr("collection.anki2", _build_anki_collection(placeholder_notes, False))
        data = _build_anki_collection(notes, is_modern := collection.endswith("b"))
        archive.writestr(collection, zstd.compress(data) if is_modern else data)


def write_zip(name, members):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return name


def read_zip_members(name):
    with zipfile.ZipFile(name) as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def write_xlsx(rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save("a.xlsx")
    return "a.xlsx"


def build_ods_row(cells):
    cells_xml = "".join(f"<t:table-cell><x:p>{cell}</x:p></t:table-cell>" for cell in cells)
    return f"<t:table-row>{cells_xml}</t:table-row>"


def write_ods(rows):
    namespaces = {"o": "office", "t": "table", "x": "text", "s": "style"}
    declarations = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in namespaces.items()
    )
    content = (
        f'<o:document-content {declarations}><o:automatic-styles><s:style s:name="up">'
        '<s:text-properties s:text-position="super 58%"/></s:style></o:automatic-styles><o:body>'
        f'<o:spreadsheet><t:table t:name="One">{rows}</t:table></o:spreadsheet></o:body>'
        "</o:document-content>"
    )
    media_type = "application/vnd.oasis.opendocument.spreadsheet"
    return write_zip("a.ods", {"mimetype": media_type, "content.xml": content})


def build_formula_answer(text, tolerance=0.01, kind=1):
    band = f"<tolerance>{tolerance}</tolerance><tolerancetype>{kind}</tolerancetype>"
    return f'<answer fraction="100"><text>{text}</text>{band}</answer>'


def build_dataset(name, values=()):
    fields = {"name": name, "minimum": 2, "maximum": 9, "decimals": 0}
    fields_xml = "".join(f"<{tag}><text>{text}</text></{tag}>" for tag, text in fields.items())
    items = "".join(
        f"<dataset_item><number>{number}</number><value>{value}</value></dataset_item>"
        for number, value in enumerate(values, 1)
    )
    return f"<dataset_definition>{fields_xml}<dataset_items>{items}</dataset_items></dataset_definition>"
