"""Listing and restoring of backups."""

from contextlib import closing, suppress
from datetime import datetime
from itertools import count, takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from drill.core.clock import Clock
from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.core.paths import Home
from drill.core.settings import Settings
from drill.progress import backups, storage
from drill.progress.database import Database
from drill.progress.journal import list_journal_files
from drill.progress.log import EventLog
from drill.progress.storage import (
    NewerSchemaError,
    StorageError,
    UnusableDatabaseError,
    translate_sqlite_errors,
)
from drill.progress.sync_state import SYNC_PAUSED_KEY
from drill.progress.write_lock import hold_write_lock


class BackupSummary(NamedTuple):
    """A summary of one backup file. `event_count` is None if the file is unusable.

    `missing_count` is the number of its events that are not in the current database.
    """

    file: Path
    modified_time: datetime
    event_count: int | None
    missing_count: int


def inspect_backup(home: Home, file: Path) -> BackupSummary:
    """Check the backup `file`, and count its events and those missing from the current database."""
    event_count = None
    missing_count = 0
    with suppress_and_log(StorageError), storage.open_read_only(file, should_verify=True) as backup:
        event_count = storage.count_events(backup)
        missing_count = len(storage.find_missing_event_ids(backup, other_file=home.progress))
    return BackupSummary(
        file, datetime.fromtimestamp(file.stat().st_mtime), event_count, missing_count
    )


def find_backup(home: Home, name: Path) -> Path:
    """Return the backup whose path, name or number is `name`.

    The name "latest" selects the newest valid backup that has events.
    """
    if name.is_file():
        return name
    is_latest = str(name) == "latest"
    for file in backups.list_backups(home):
        if str(name).zfill(6) in (file.name, file.stem, file.name[:6]):
            return file
        if is_latest and inspect_backup(home, file).event_count:
            return file
    description = "sound backup" if is_latest else f"backup called `{name}`"
    raise DrillError(f"There is no {description}. `drill restore --list` shows what there is.")


def is_restore_needed(home: Home) -> bool:
    """Return whether the database is missing, corrupt or empty. Raises `NewerSchemaError`."""
    if not home.progress.exists():
        return True
    try:
        with storage.open_read_only(home.progress, should_verify=True) as connection:
            return not storage.count_events(connection)
    except NewerSchemaError:
        raise
    except UnusableDatabaseError:
        return True


class RestoreResult(NamedTuple):
    """The result of a restore. `replaced_file` is a copy of the replaced database.

    `recovered_count` is the number of events recovered from the journal. `skipped_backups` are the
    unreadable backups that are newer than the one restored as the latest.
    """

    name: str
    replaced_file: Path | None
    recovered_count: int
    skipped_backups: list[Path]


def restore_backup(home: Home, name: Path, clock: Clock, settings: Settings) -> RestoreResult:
    """Replace the database with the backup `name`, then recover the journal's events."""
    skipped_backups = _list_skipped_backups(home) if str(name) == "latest" else []
    can_use_journal = str(name) == "latest" and list_journal_files(home) and is_restore_needed(home)
    if can_use_journal and not any(
        inspect_backup(home, file).event_count for file in backups.list_backups(home)
    ):
        # The database was lost before its first backup, so only the journal has its events.
        with TemporaryDirectory() as directory:
            Database(empty_home := Home(Path(directory))).close()
            label = "an empty database"
            replaced_file = _replace_database(home, empty_home.progress)
    else:
        backup = find_backup(home, name)
        if backup.suffix == ".jsonl":
            raise DrillError(f"{backup} is an export, not a backup. `drill merge` adds its events.")
        label = backup.name
        replaced_file = _replace_database(home, backup)
    with closing(EventLog(home, clock, settings.day_turns_at)) as log:
        return RestoreResult(label, replaced_file, log.recovered_count, skipped_backups)


def _list_skipped_backups(home: Home) -> list[Path]:
    """Return the unreadable backups that are newer than every backup that has events."""
    summaries = (inspect_backup(home, file) for file in backups.list_backups(home))
    newer_backups = takewhile(lambda backup: not backup.event_count, summaries)
    return [backup.file for backup in newer_backups if backup.event_count is None]


def _replace_database(home: Home, backup: Path) -> Path | None:
    """Replace the database with `backup`. Return the path of the old database's copy, if any."""
    home.create()
    staged_file = home.directory / ".restored.db"
    # Copy first, so that a full disk leaves the existing files unchanged.
    with storage.open_read_only(backup, should_verify=True) as source:
        backups.copy_database(source, staged_file, backup)
    try:
        if home.progress.exists():
            with suppress_and_log(UnusableDatabaseError), closing(Database(home)) as db:
                replaced_file = backups.create_operation_backup("restore", home, db.connection)
                _mark_as_restored(staged_file, home)
                with (
                    translate_sqlite_errors(db.file),
                    hold_write_lock(db.file, storage.BUSY_TIMEOUT_SECONDS),
                    closing(storage.open_connection(staged_file)) as source,
                ):
                    source.backup(db.connection)
                db.checkpoint()
                return replaced_file
        _mark_as_restored(staged_file, home)
        archived_file = _archive_unusable_database(home)
        staged_file.rename(home.progress)
        return archived_file
    finally:
        staged_file.unlink(missing_ok=True)


def _mark_as_restored(file: Path, home: Home) -> None:
    """Pause sync in `file` and exclude existing backups from recovery.

    Either would undo a restore.
    """
    backups.exclude_backups_from_recovery(home)
    with translate_sqlite_errors(file), closing(storage.open_connection(file)) as connection:
        connection.execute("replace into facts values (?, 'yes')", [SYNC_PAUSED_KEY])
        connection.execute("pragma journal_mode = wal")


def _archive_unusable_database(home: Home) -> Path | None:
    """Rename an unusable database and SQLite's auxiliary files. Return its new path, if any."""
    candidates = (home.directory / f"progress-replaced-{number}.db" for number in count(1))
    archived_file = next(
        candidate for candidate in candidates if not any(home.directory.glob(f"{candidate.name}*"))
    )
    for suffix in ("-wal", "-shm", "-journal", ""):
        with suppress(FileNotFoundError):
            Path(f"{home.progress}{suffix}").rename(f"{archived_file}{suffix}")
    return archived_file if archived_file.exists() else None
