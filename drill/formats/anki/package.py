"""A reader for Anki packages, in all three versions of the format."""

import json
import sqlite3
import zipfile
import zlib
from compression import zstd
from contextlib import closing
from itertools import count
from pathlib import Path
from typing import IO, Any, NamedTuple

from drill.core.errors import DrillError
from drill.formats.anki.cards import AnkiNote, CardTemplate, add_card
from drill.formats.anki.protobuf import iter_numbered_fields, read_string_field
from drill.formats.importing.drafts import CannotImportError
from drill.formats.markup.conversion import MarkupConverter

MAX_COLLECTION_BYTES = 256 * 2**20
# Newest format first: if a newer collection is present, collection.anki2 is only a placeholder.
_COLLECTION_NAMES = ("collection.anki21b", "collection.anki21", "collection.anki2")
_UPDATE_NOTICE = "Please update to the latest Anki version"
_MAX_PROGRESS_CALLBACKS = 2000
_CLOZE_TYPE_CODE = 1
_CORRUPTION_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    zstd.ZstdError,
    sqlite3.Error,
    EOFError,
    RuntimeError,
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
)
# A note with no card counts as an item, so that it is reported as omitted.
_SIZE_QUERY = (
    "select count(*), total(length(cast(flds as blob)))"
    " from notes left join cards on nid = notes.id"
)


class _NoteType(NamedTuple):
    name: str
    is_cloze: bool
    preamble: str
    field_names: list[str]
    card_templates: list[tuple[str, CardTemplate]]


def _read_collection(file: Path) -> bytearray:
    size_error = DrillError(
        f"{file} holds over {MAX_COLLECTION_BYTES >> 20} MB of notes. Export it in parts."
    )
    with zipfile.ZipFile(file) as archive:
        if not (
            name := next(
                (candidate for candidate in _COLLECTION_NAMES if candidate in archive.namelist()),
                None,
            )
        ):
            raise DrillError(f"{file} is not an Anki package: it holds no collection.")
        if archive.getinfo(name).file_size > MAX_COLLECTION_BYTES:
            raise size_error
        stream: IO[bytes] | zstd.ZstdFile = archive.open(name)
        if name.endswith("b"):
            stream = zstd.ZstdFile(stream)
        data = bytearray()
        while chunk := stream.read(2**20):
            data += chunk
            if len(data) > MAX_COLLECTION_BYTES:
                raise size_error
    data[18:20] = b"\1\1"  # A database in memory cannot be in WAL mode.
    return data


def _parse_legacy_note_type(model: dict[str, Any]) -> _NoteType:
    return _NoteType(
        model["name"],
        model["type"] == _CLOZE_TYPE_CODE,
        model.get("latexPre", ""),
        [field["name"] for field in model["flds"]],
        [
            (card["name"], CardTemplate(card["qfmt"], card["afmt"], model.get("css", "")))
            for card in model["tmpls"]
        ],
    )


def _load_note_type(db: sqlite3.Connection, type_id: int, name: str, config: bytes) -> _NoteType:
    fields = db.execute("select name from fields where ntid = ? order by ord", [type_id])
    cards = db.execute("select name, config from templates where ntid = ? order by ord", [type_id])
    css = read_string_field(config, 3)
    preamble = read_string_field(config, 5)
    return _NoteType(
        name,
        (1, _CLOZE_TYPE_CODE) in iter_numbered_fields(config),
        preamble,
        [field for (field,) in fields],
        [
            (
                card_name,
                CardTemplate(
                    read_string_field(template_config, 1),
                    read_string_field(template_config, 2),
                    css,
                ),
            )
            for card_name, template_config in cards
        ],
    )


def _load_note_types_and_decks(
    db: sqlite3.Connection,
) -> tuple[dict[int, _NoteType], dict[int, str]]:
    """Return the note types and deck names by id, from the legacy JSON row or the newer tables."""
    models, decks = db.execute("select models, decks from col").fetchone()
    if models and (models := json.loads(models)):
        types = {int(type_id): _parse_legacy_note_type(model) for type_id, model in models.items()}
        return types, {int(deck_id): deck["name"] for deck_id, deck in json.loads(decks).items()}
    rows = db.execute("select id, name, config from notetypes").fetchall()
    types = {row[0]: _load_note_type(db, *row) for row in rows}
    return types, dict(db.execute("select id, name from decks"))


def _compare_ignoring_case(first: str, second: str) -> int:
    if first.casefold() == second.casefold():
        return 0
    return -1 if first.casefold() < second.casefold() else 1


def _open_collection(file: Path) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.create_collation("unicase", _compare_ignoring_case)
    db.deserialize(_read_collection(file))
    # An untrusted database could define a non-terminating view.
    db.execute("pragma trusted_schema = off")
    callback_counter = count()
    db.set_progress_handler(lambda: next(callback_counter) > _MAX_PROGRESS_CALLBACKS, 100_000)
    db.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, 32 * 2**20)
    return db


def read_apkg(file: Path, markup: MarkupConverter) -> None:
    """Add a draft for each card in the Anki package `file`."""
    try:
        with closing(_open_collection(file)) as db:
            types, decks = _load_note_types_and_decks(db)
            markup.collector.expect_items(*db.execute(_SIZE_QUERY).fetchone())
            query = (
                "select guid, mid, tags, flds, ord, iif(odid, odid, did),"
                " count(*) over (partition by nid)"
                " from notes join cards on nid = notes.id order by notes.id, ord"
            )
            for number, card in enumerate(db.execute(query), 1):
                with markup.collector.track_item(f"card {number}"):
                    _add_card_row(markup, types, decks, *card)
    except _CORRUPTION_ERRORS as error:
        raise DrillError(
            f"{file} is not a valid Anki package ({error}). Export it again."
        ) from None


def _add_card_row(
    markup: MarkupConverter, types: dict[int, _NoteType], decks: dict[int, str], *card: Any
) -> None:
    guid, type_id, tags, field_values, card_index, deck_id, card_count = card
    if field_values.startswith(_UPDATE_NOTICE):
        raise CannotImportError("It is Anki's notice to update, and the real notes are missing.")
    if type_id not in types:
        raise CannotImportError(f"Its note type is missing from the package (id {type_id}).")
    note_type = types[type_id]
    if not (cards := note_type.card_templates[0 if note_type.is_cloze else card_index :]):
        raise CannotImportError("Its card type is missing from the package.")
    card_name, template = cards[0]
    fields = dict(zip(note_type.field_names, field_values.split("\x1f"), strict=False))
    template_text = "".join(
        card_template.front + card_template.back for _, card_template in note_type.card_templates
    )
    for name, text in fields.items():
        if text.strip() and name not in template_text and not card_index:
            markup.collector.add_note(f"The field `{name}` is on no card, and is dropped.")
    deck = decks.get(deck_id, "Default").replace("\x1f", "::")
    special_fields = {
        "Tags": tags.strip(),
        "Type": note_type.name,
        "Deck": deck,
        "Subdeck": deck.rpartition("::")[2],
        "Card": card_name,
        "CardFlag": "flag0",
        "CardID": "",
    }
    all_tags = tags.split() if deck == "Default" else [deck, *tags.split()]
    note = AnkiNote(special_fields | fields, "html", guid, all_tags, card_count)
    markup.register_preamble(note_type.preamble)
    add_card(markup, template, note, card_index + 1)
