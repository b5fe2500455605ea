"""Progress database files: connections, integrity checks and translation of SQLite's errors."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from drill.core.errors import DrillError

APPLICATION_ID = 0x6472696C
# The number of migrations. It is defined here so that start-up need not import them.
SCHEMA_VERSION = 4
BUSY_TIMEOUT_SECONDS = 60

_CORRUPTION_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_MESSAGES_BY_CODE = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Free some space",
    sqlite3.SQLITE_BUSY: "another drill has been writing to it for a minute. Let it finish",
    sqlite3.SQLITE_READONLY: "it is read-only. Allow writing to it and its folder",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check permissions and free space",
}


class StorageError(DrillError):
    """A failure to read or save progress. Previously saved progress is intact."""


class UnusableDatabaseError(StorageError):
    """A database that is missing, corrupt or incompatible with this release."""


class NewerSchemaError(UnusableDatabaseError):
    """A database that was written by a later release."""


def create_corruption_error(file: Path, cause: object) -> UnusableDatabaseError:
    """Return the error that reports `file` as corrupt because of `cause`."""
    return UnusableDatabaseError(
        f"{file} is damaged ({cause}), and has been left untouched. "
        "`drill restore` brings back the latest backup."
    )


@contextmanager
def translate_sqlite_errors(file: Path) -> Iterator[None]:
    """Translate `sqlite3.Error` in the block into a `StorageError` that names `file`.

    Only the codes in `_CORRUPTION_CODES` are reported as corruption.
    """
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _CORRUPTION_CODES:
            raise create_corruption_error(file, error) from None
        if code in _MESSAGES_BY_CODE:
            message = f"{_MESSAGES_BY_CODE[code]}, and try again. Earlier progress is safe."
        else:
            message = f"SQLite reports “{error}”. The file has been left as it was."
        raise StorageError(f"Cannot use {file}: {message}") from None


def build_read_only_uri(file: PurePath) -> str:
    """Return the read-only SQLite URI of the absolute path `file`.

    `Path.as_uri` would make a UNC path's server the URI's host, which SQLite rejects.
    """
    path = file.as_posix()
    if not path.startswith("/"):
        path = f"/{path}"
    return f"file://{quote(os.fsencode(path), safe='/:')}?mode=ro"


def is_database(file: Path) -> bool:
    """Return whether `file` is a readable SQLite database with a schema."""
    try:
        with (
            translate_sqlite_errors(file),
            closing(open_connection(file, read_only=True)) as connection,
        ):
            return bool(connection.execute("pragma schema_version").fetchone()[0])
    except StorageError:
        return False


def open_connection(file: Path, *, read_only: bool = False) -> sqlite3.Connection:
    """Open `file` with a connection whose commits survive a power failure."""
    target = build_read_only_uri(file.absolute()) if read_only else file
    connection = sqlite3.connect(
        target, timeout=BUSY_TIMEOUT_SECONDS, isolation_level=None, uri=True
    )
    # On macOS, `fsync` alone does not flush the drive's write cache.
    connection.execute("pragma fullfsync = on")
    return connection


def read_schema_version(connection: sqlite3.Connection, file: Path) -> int:
    """Return the schema version of `connection`, or 0 if the database is empty.

    Raise `UnusableDatabaseError` about `file` if it is from another program or a later release.
    """
    application_id, version, object_count = connection.execute(
        "select *, (select count(*) from sqlite_master)"
        " from pragma_application_id, pragma_user_version"
    ).fetchone()
    if application_id != APPLICATION_ID and (application_id or version or object_count):
        raise create_corruption_error(file, "it is not a drill database")
    if version:
        [migration_count] = connection.execute("select count(*) from _sqlite_migrations").fetchone()
        version = max(version, migration_count)
    if version > SCHEMA_VERSION:
        raise NewerSchemaError(
            f"{file} was written by a newer drill, and has been left untouched. Upgrade drill."
        )
    return int(version)


def check_integrity(connection: sqlite3.Connection, file: Path) -> None:
    """Run SQLite's `quick_check`, and raise `UnusableDatabaseError` about `file` if it fails."""
    [result] = connection.execute("pragma quick_check(1)").fetchone()
    if result != "ok":
        raise create_corruption_error(file, result.splitlines()[-1])


@contextmanager
def open_read_only(file: Path, *, should_verify: bool = False) -> Iterator[sqlite3.Connection]:
    """Open the database `file`, of any release, read-only.

    `should_verify` checks every page first.
    """
    with (
        translate_sqlite_errors(file),
        closing(open_connection(file, read_only=True)) as connection,
    ):
        if not read_schema_version(connection, file):
            raise UnusableDatabaseError(f"{file} holds no progress.")
        if should_verify:
            check_integrity(connection, file)
        yield connection


def count_events(connection: sqlite3.Connection) -> int:
    """Return the number of stored events."""
    return int(connection.execute("select count(*) from events").fetchone()[0])


def get_last_event_id(connection: sqlite3.Connection) -> str | None:
    """Return the id of the event that was stored last, or None if there are no events."""
    row = connection.execute("select id from events order by number desc limit 1").fetchone()
    return str(row[0]) if row else None


def has_event(connection: sqlite3.Connection, event_id: str) -> bool:
    """Return whether the event `event_id` is stored."""
    return bool(connection.execute("select 1 from events where id = ?", [event_id]).fetchone())


def find_missing_event_ids(source: sqlite3.Connection, other_file: Path) -> list[str]:
    """Return the ids of the events in `source` that are missing from the database `other_file`."""
    source.execute("attach ? as other", [build_read_only_uri(other_file.absolute())])
    try:
        query = "select id from main.events where id not in (select id from other.events)"
        return [row[0] for row in source.execute(query)]
    finally:
        source.execute("detach other")
