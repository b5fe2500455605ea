"""The home's database connection, with checks of ownership, integrity and schema version."""

import sqlite3
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from drill.core.error_log import suppress_and_log
from drill.core.paths import Home
from drill.progress import backups, storage
from drill.progress.journal import list_journal_files
from drill.progress.storage import (
    UnusableDatabaseError,
    create_corruption_error,
    translate_sqlite_errors,
)
from drill.progress.write_lock import hold_write_lock
lazy from drill.progress.migrations import apply_migrations

# A database over this size gets an integrity check only when it is backed up.
MAX_CHECKED_BYTES = 32 * 2**20
_LARGE_CACHE_KIB = 32 * 2**10
_CACHE_TABLES = ("standings", "tallies")


class _FileState(NamedTuple):
    inode: int
    size: int
    mtime_ns: int


def _is_busy(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


def _get_file_state(file: Path) -> _FileState | None:
    with suppress_and_log(OSError):
        status = file.stat()
        return _FileState(status.st_ino, status.st_size, status.st_mtime_ns)
    return None


def _raise_if_database_lost(home: Home) -> None:
    """Raise `UnusableDatabaseError` if the database is lost but backups, journals or a WAL exist.

    Silently creating a new database would hide the loss until it could not be repaired.
    """
    # Stat the WAL first: a concurrent process creates the database before its WAL.
    wal_state = _get_file_state(Path(f"{home.progress}-wal"))
    state = _get_file_state(home.progress)
    if state and state.size:
        return
    if backups.list_backups(home) or list_journal_files(home):
        if state:
            raise create_corruption_error(home.progress, "it is empty")
        raise UnusableDatabaseError(
            f"{home.progress} is missing. `drill restore` brings back the latest backup. "
            f"To start afresh instead, move the folder {home.backups} elsewhere."
        )
    if not state and wal_state and wal_state.size:
        raise UnusableDatabaseError(
            f"{home.progress} is missing, and its latest answers are in {home.progress}-wal. "
            "Put it back or, to start afresh, move that file elsewhere."
        )


class Database:
    """A durable connection to the home's progress database.

    With `read_only`, only a temporary copy of the cache can be changed.
    """

    def __init__(self, home: Home, *, read_only: bool = False) -> None:
        home.create()
        self.home = home
        self.file = home.progress
        self.read_only = read_only
        self._is_checked = False
        self._has_private_cache = False
        self._open_connection()

    def _open_connection(self) -> None:
        _raise_if_database_lost(self.home)
        with translate_sqlite_errors(self.file):
            self.connection = storage.open_connection(self.file)
            try:
                version = storage.read_schema_version(self.connection, self.file)
                self.connection.execute("pragma synchronous = full")
                if version < storage.SCHEMA_VERSION:
                    self._migrate_schema(version)
            except BaseException:
                self.connection.close()
                raise
        self._file_state = _get_file_state(self.file)
        self._is_open = True

    def close(self) -> None:
        self.connection.close()
        self._is_open = False

    def _migrate_schema(self, version: int) -> None:
        if version:
            backups.create_operation_backup("migration", self.home, self.connection)
        self._switch_to_wal()
        with self.begin_migration():
            if storage.read_schema_version(self.connection, self.file) < storage.SCHEMA_VERSION:
                apply_migrations(self.connection)
                self.connection.execute(f"pragma application_id = {storage.APPLICATION_ID}")
                self.connection.execute(f"pragma user_version = {storage.SCHEMA_VERSION}")
        self._truncate_wal()

    def _switch_to_wal(self) -> None:
        # This pragma ignores `busy_timeout`, so retry while another process holds the lock.
        for remaining_attempts in reversed(range(200)):
            try:
                self.connection.execute("pragma journal_mode = wal")
                return
            except sqlite3.OperationalError as error:
                if not _is_busy(error) or not remaining_attempts:
                    raise
                time.sleep(0.05)

    def _truncate_wal(self) -> None:
        """Checkpoint and truncate the WAL, or do nothing if another connection holds a lock."""
        with (
            suppress_and_log(sqlite3.Error, is_expected=_is_busy),
            hold_write_lock(self.file, timeout_seconds=0),
        ):
            self.connection.execute("pragma busy_timeout = 0")
            try:
                self.connection.execute("pragma wal_checkpoint(truncate)")
            finally:
                self.connection.execute(
                    f"pragma busy_timeout = {storage.BUSY_TIMEOUT_SECONDS * 1000}"
                )

    def checkpoint(self) -> None:
        """Move the WAL's content into the main file, so that a copy of that file is complete."""
        self._truncate_wal()
        state = _get_file_state(self.file)
        if state and self._file_state and state.inode == self._file_state.inode:
            self._file_state = state

    def reopen_if_changed(self) -> bool:
        """Reopen the file if another process has modified it, and return whether it was reopened.

        If a sync service has replaced the file, a write through the old connection would corrupt
        it.
        """
        state = _get_file_state(self.file)
        if self.read_only or (self._is_open and state == self._file_state):
            return False
        if (
            self._is_open
            and self._file_state
            and (not state or state.inode != self._file_state.inode)
        ):
            # The connection is to the old file, whose WAL must not be applied to the new one.
            self._truncate_wal()
            self.home.create()
            backups.create_operation_backup("swap", self.home, self.connection)
            self._is_checked = False
            if not state:
                backups.copy_database(self.connection, self.file, self.file)
        self.close()
        self._open_connection()
        with translate_sqlite_errors(self.file):
            self._switch_to_wal()
        return True

    def iter_rows(
        self, query: str, parameters: Sequence[Any] | Mapping[str, Any] = ()
    ) -> Iterator[Any]:
        """Execute `query` and yield its rows."""
        with translate_sqlite_errors(self.file):
            cursor = self.connection.execute(query, parameters)
            while batch := cursor.fetchmany(256):
                yield from batch

    def fetch_value(self, query: str, parameters: Sequence[Any] = ()) -> Any:
        """Return the first column of the first row of `query`, or None if it has no rows."""
        rows = list(self.iter_rows(query, parameters))
        return rows[0][0] if rows else None

    def get_metadata(self, name: str) -> str | None:
        """Return the metadata value `name`, or None.

        Metadata is local: never exported or synced.
        """
        value: str | None = self.fetch_value("select value from facts where name = ?", [name])
        return value

    def set_metadata(self, name: str, value: object) -> None:
        """Store `value` as text under the metadata key `name`."""
        self.connection.execute("replace into facts values (?, ?)", [name, str(value)])

    @property
    def last_row_number(self) -> int:
        """The row number of the last event stored."""
        return int(self.fetch_value("select max(number) from events") or 0)

    @property
    def is_small(self) -> bool:
        """Whether the file is at most `MAX_CHECKED_BYTES`, and so is fast to check or copy."""
        return self._file_state is None or self._file_state.size <= MAX_CHECKED_BYTES

    def enlarge_page_cache(self) -> None:
        """Enlarge SQLite's page cache for a bulk insert, which touches the whole question index."""
        self.connection.execute(f"pragma cache_size = -{_LARGE_CACHE_KIB}")

    def check_before_writing(self) -> None:
        """Run the integrity check once per file, if the database `is_small`."""
        if not self._is_checked and self.is_small:
            with translate_sqlite_errors(self.file):
                storage.check_integrity(self.connection, self.file)
        self._is_checked = True

    def begin_write(self) -> AbstractContextManager[None]:
        """Return a context manager for an atomic write that is on disk when the block ends."""
        assert not self.read_only
        self.check_before_writing()
        return self._write_exclusively()

    def begin_migration(self) -> AbstractContextManager[None]:
        """Return a write transaction for a migration step, which is allowed even if `read_only`."""
        return self._write_exclusively()

    @contextmanager
    def _write_exclusively(self) -> Iterator[None]:
        """Run a write transaction, and any checkpoint in its commit, under the write lock."""
        with (
            translate_sqlite_errors(self.file),
            hold_write_lock(self.file, storage.BUSY_TIMEOUT_SECONDS),
            self._run_transaction("begin immediate"),
        ):
            yield

    def begin_cache_write(self) -> AbstractContextManager[None]:
        """Return a transaction on the cache or, if `read_only`, on a temporary copy of it."""
        if not self.read_only:
            return self.begin_write()
        if not self._has_private_cache:
            with self._run_transaction("begin"):
                self._copy_cache()
            self._has_private_cache = True
        return self._run_transaction("begin")

    def _copy_cache(self) -> None:
        """Copy the cache tables into temporary tables, which shadow those of the same name."""
        for table in _CACHE_TABLES:
            query = "select type, sql from sqlite_master where tbl_name = ? order by type desc"
            for object_type, statement in list(self.iter_rows(query, [table])):
                prefix = f"CREATE {object_type.upper()} "
                self.connection.execute(statement.replace(prefix, f"{prefix}temp.", 1))
            self.connection.execute(f"insert into temp.{table} select * from main.{table}")

    def begin_read(self) -> AbstractContextManager[None]:
        """Return a read transaction: a snapshot that other processes' writes do not change."""
        return self._run_transaction("begin")

    @contextmanager
    def _run_transaction(self, begin_statement: str) -> Iterator[None]:
        with translate_sqlite_errors(self.file):
            self.connection.execute(begin_statement)
            try:
                yield
                self.connection.commit()
            finally:
                self.connection.rollback()
