"""The index of parsed banks. It can be deleted at any time, and is then rebuilt."""

import json
import sqlite3
import time
from array import array
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import cache
from pathlib import Path
lazy from hashlib import file_digest

from drill import __version__
from drill.core.error_log import suppress_and_log
from drill.core.errors import LocatedDiagnostic
from drill.core.limits import MAX_BANK_BYTES
from drill.core.question_types import TYPE_FACTS
from drill.library.catalogue import (
    AssignmentEntry,
    BankEntry,
    GeneratedBank,
    ItemEntry,
    LessonEntry,
)
lazy from drill.bank.loader import load_file
lazy from drill.bank.models import Bank
lazy from drill.library.indexing import (
    create_assignment_entry,
    create_bank_entry,
    iter_item_rows,
    iter_search_rows,
)

# Some file systems have timestamps so coarse that two edits within this interval share one.
TIMESTAMP_RESOLUTION_SECONDS = 2.5
# Increment this whenever the stored format changes. An index with another version is rebuilt.
VERSION = 12
_SCHEMA = f"""
drop table if exists files; drop table if exists items; drop table if exists listing;
create table files (
    number integer primary key, path text unique, status text, digest text,
    facts text, ids text, types blob, difficulties blob);
create table items (file integer, section text, id text, position integer, fields text);
create index items_by_id on items (file, section, id);
create table listing (file integer, position integer, tags text, words text);
create index listing_in_order on listing (file, position, tags);
pragma user_version = {VERSION};
"""
_NOT_IN_JSON = ("file", "ids", "types", "difficulties", "course", "index_by_id")
_FILE_CONDITION = "file = (select number from files where path = ?)"

type Rows = Iterable[tuple[object, ...]]


class BankIndex:
    """A SQLite cache of parsed banks, keyed by file."""

    def __init__(self, file: Path | None) -> None:
        self._db = sqlite3.connect(file or ":memory:", timeout=30, check_same_thread=False)
        self._db.execute("pragma synchronous = off")
        if self._db.execute("pragma user_version").fetchone() != (VERSION,):
            self._db.executescript(f"begin immediate; {_SCHEMA} commit;")

    def close(self) -> None:
        self._db.close()

    def load_entry(self, file: Path) -> BankEntry:
        """Return the entry of `file`, which is parsed only if it has changed."""
        path = _get_path_key(file)
        signature = _get_file_signature(file)
        query = "select status, digest, facts, ids, types, difficulties from files where path = ?"
        row = self._db.execute(query, [path]).fetchone()
        if not row or not signature or row[0] != signature:
            digest = _hash_file(file)
            if not row or not digest or row[1] != digest:
                return self._parse_file(file, signature, digest)
            with self._db:
                self._db.execute("update files set status = ? where path = ?", [signature, path])
        return _unpack_entry(file, *row[2:])

    def _parse_file(self, file: Path, signature: str, digest: str) -> BankEntry:

        load_result = load_file(file)
        if load_result.errors:
            return self._store_entry(
                BankEntry(file, diagnostics=load_result.errors), signature, digest
            )
        if load_result.assignment:
            entry = BankEntry(file, assignment=create_assignment_entry(load_result.assignment))
            return self._store_entry(entry, signature, digest)
        assert load_result.bank is not None
        return self._store_bank(file, load_result.bank, signature, digest)

    def load_generated_entry(
        self, generated_bank: GeneratedBank, excluded_ids: Collection[str]
    ) -> BankEntry:
        """Return the entry of `generated_bank`, without the questions in `excluded_ids`."""
        digest = " ".join([__version__, generated_bank.version, *sorted(excluded_ids)])
        query = "select facts, ids, types, difficulties from files where path = ? and digest = ?"
        if row := self._db.execute(query, [_get_path_key(generated_bank.file), digest]).fetchone():
            return _unpack_entry(generated_bank.file, *row)
        bank = generated_bank.create_bank()
        bank.questions = [q for q in bank.questions if f"{bank.bank}/{q.id}" not in excluded_ids]
        return self._store_bank(generated_bank.file, bank, "", digest)

    def _store_bank(self, file: Path, bank: Bank, signature: str, digest: str) -> BankEntry:

        return self._store_entry(
            create_bank_entry(file, bank),
            signature,
            digest,
            iter_item_rows(bank),
            iter_search_rows(bank),
        )

    def _store_entry(
        self, entry: BankEntry, signature: str, digest: str, items: Rows = (), listing: Rows = ()
    ) -> BankEntry:
        path = _get_path_key(entry.file)
        row = (path, signature, digest, *_pack_entry(entry))
        with self._db as db:
            db.execute(f"delete from items where {_FILE_CONDITION}", [path])
            db.execute(f"delete from listing where {_FILE_CONDITION}", [path])
            number = db.execute(
                "replace into files values (null, ?, ?, ?, ?, ?, ?, ?)", row
            ).lastrowid
            db.executemany(f"insert into items values ({number}, ?, ?, ?, ?)", items)
            db.executemany(f"insert into listing values ({number}, ?, ?, ?)", listing)
        return entry

    def get_item(self, file: Path, section: str, item_id: str) -> tuple[int, str] | None:
        """Return the index and the JSON of `item_id` in `section` of `file`, or None."""
        query = (
            f"select position, fields from items where {_FILE_CONDITION} and section = ? and id = ?"
        )
        row = self._db.execute(query, [_get_path_key(file), section, item_id]).fetchone()
        return row and (row[0], row[1])

    def iter_tags(self, file: Path) -> Iterator[tuple[int, list[str]]]:
        """Yield the index and the tags of each question in `file`, in order."""
        query = f"select position, tags from listing where {_FILE_CONDITION} order by position"
        parse_json = cache(json.loads)
        return (
            (index, parse_json(tags))
            for index, tags in self._db.execute(query, [_get_path_key(file)])
        )

    def search(self, file: Path, terms: Sequence[str]) -> list[int]:
        """Return the indices of the questions in `file` that contain all of `terms`."""
        conditions = " and instr(words, ?)" * len(terms)
        query = (
            f"select position from listing where {_FILE_CONDITION}{conditions} order by position"
        )
        parameters = [_get_path_key(file), *(term.lower() for term in terms)]
        return [row[0] for row in self._db.execute(query, parameters)]


def _pack_entry(entry: BankEntry) -> tuple[str, str, bytes, bytes]:
    """Serialise `entry`, with its long lists outside the JSON, which is slower to parse.

    A question's type is stored as its position in `TYPE_FACTS`.
    """
    metadata = {name: value for name, value in vars(entry).items() if name not in _NOT_IN_JSON}
    metadata["diagnostics"] = [astuple(diagnostic) for diagnostic in entry.diagnostics]
    names = list(TYPE_FACTS)
    types = bytes(map(names.index, entry.types))
    return json.dumps(metadata), " ".join(entry.ids), types, bytes(array("h", entry.difficulties))


def _unpack_entry(
    file: Path, metadata_json: str, ids: str, types: bytes, difficulties: bytes
) -> BankEntry:
    metadata = json.loads(metadata_json)
    metadata["diagnostics"] = [
        LocatedDiagnostic(str(file), *row[1:]) for row in metadata["diagnostics"]
    ]
    metadata["lessons"] = [LessonEntry(*row) for row in metadata["lessons"]]
    if fields := metadata["assignment"]:
        fields[-1] = [ItemEntry(*item) for item in fields[-1]]
        metadata["assignment"] = AssignmentEntry(*fields)
    names = list(TYPE_FACTS)
    metadata["difficulties"] = array("h", difficulties)
    return BankEntry(file, ids=ids.split(), types=[names[index] for index in types], **metadata)


def _get_path_key(file: Path) -> str:
    return ascii(str(file.absolute()))


def _get_file_signature(file: Path) -> str:
    """Return a signature that changes whenever `file` does, or an empty string if none is
    reliable.
    """
    with suppress_and_log(OSError):
        stat_result = file.stat()
        if (
            abs(time.time() - stat_result.st_ctime)
            > TIMESTAMP_RESOLUTION_SECONDS
            < abs(time.time() - stat_result.st_mtime)
        ):
            fields = (
                stat_result.st_size,
                stat_result.st_mtime_ns,
                stat_result.st_ctime_ns,
                stat_result.st_ino,
            )
            return f"{__version__} {fields}"
    return ""


def _hash_file(file: Path) -> str:

    with suppress_and_log(OSError):
        if file.is_file() and file.stat().st_size <= MAX_BANK_BYTES:
            with file.open("rb") as stream:
                return f"{__version__} {file_digest(stream, 'sha256').hexdigest()}"
    return ""
