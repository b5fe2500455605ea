"""Rotating database backups. A backup that holds the only copy of an event is never deleted."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.core.files import write_atomically
from drill.core.paths import Home
from drill.progress import storage
from drill.progress.journal import list_journal_files, read_journal_events
from drill.progress.storage import StorageError, translate_sqlite_errors

# The number of daily backups to keep, and of backups before each kind of operation.
MAX_DAILY_BACKUPS = 7
MAX_BACKUPS_PER_OPERATION = 3
MAX_TEMPORARY_FILE_AGE_SECONDS = 3600
# This file contains a backup number. Backups up to that number may hold events that a restore
# discarded.
_RECOVERY_CUTOFF_FILE = "passed-over.txt"


def list_backups(home: Home, label: str = "*") -> list[Path]:
    """Return the backups that match `label`, newest first by number, since a clock can be wrong."""
    return sorted(home.backups.glob(f"{'[0-9]' * 6}-{label}.db"), reverse=True)


def parse_backup_number(backup: Path) -> int:
    """Return the sequence number in the file name of `backup`."""
    return int(backup.name[:6])


def find_last_backup_number(home: Home) -> int:
    """Return the highest backup number in `home`, or 0 if there are no backups."""
    return max(map(parse_backup_number, list_backups(home)), default=0)


def exclude_backups_from_recovery(home: Home) -> None:
    """Exclude all existing backups from automatic recovery, which would undo a restore."""
    home.backups.mkdir(exist_ok=True)
    with write_atomically(home.backups / _RECOVERY_CUTOFF_FILE) as stream:
        stream.write(f"{find_last_backup_number(home)}\n")


def list_backups_since_restore(home: Home) -> list[Path]:
    """Return the backups created since the last restore, newest first.

    Release 0.1.0 did not record restores, so its backups are all excluded.
    """
    cutoff_number = None
    with suppress_and_log(OSError, ValueError):
        cutoff_number = int((home.backups / _RECOVERY_CUTOFF_FILE).read_text("utf-8"))
    if cutoff_number is None:
        return []
    return [file for file in list_backups(home) if parse_backup_number(file) > cutoff_number]


def copy_database(source: sqlite3.Connection, target: Path, source_file: Path) -> None:
    """Copy `source` to `target` atomically, after an integrity check. Errors name `source_file`."""
    temporary_file = target.with_name(f".draft-{os.urandom(6).hex()}")
    try:
        target.parent.mkdir(exist_ok=True)
        with (
            translate_sqlite_errors(source_file),
            closing(storage.open_connection(temporary_file)) as copy,
        ):
            source.backup(copy)
            copy.execute("pragma journal_mode = delete")
            storage.check_integrity(copy, source_file)
        temporary_file.replace(target)
    except OSError as error:
        raise StorageError(f"Cannot write {target}: {error.strerror}.") from None
    finally:
        for file in target.parent.glob(f"{temporary_file.name}*"):
            file.unlink(missing_ok=True)


def create_operation_backup(operation: str, home: Home, source: sqlite3.Connection) -> Path:
    """Back up `source` before `operation` (migration, merge, restore or swap). Return the file."""
    label = f"before-{operation}"
    new_backup = _create_backup(home, source, label)
    _delete_expired_backups(home, new_backup, list_backups(home, label)[MAX_BACKUPS_PER_OPERATION:])
    return new_backup


def back_up_daily(
    home: Home, source: sqlite3.Connection, today: date, *, should_replace: bool
) -> None:
    """Create the backup for `today` if it is missing, or replace it if `should_replace`."""
    label = f"daily-{today}"
    todays_backups = list_backups(home, label)
    if todays_backups and not should_replace:
        return
    new_backup = _create_backup(home, source, label)
    _delete_expired_backups(home, new_backup, todays_backups)
    _delete_expired_backups(home, new_backup, list_backups(home, "daily-*")[MAX_DAILY_BACKUPS:])


def is_backed_up(home: Home, source: sqlite3.Connection) -> bool:
    """Return whether the newest backup contains the last event stored in `source`."""
    with translate_sqlite_errors(home.progress):
        last_event_id = storage.get_last_event_id(source)
    if last_event_id is None:
        return True
    for newest_backup in list_backups(home)[:1]:
        with suppress_and_log(StorageError), storage.open_read_only(newest_backup) as backup:
            return storage.has_event(backup, last_event_id)
    return False


def _create_backup(home: Home, source: sqlite3.Connection, label: str) -> Path:
    with suppress_and_log(OSError, DrillError):
        if not (home.backups / _RECOVERY_CUTOFF_FILE).exists():
            exclude_backups_from_recovery(home)
    new_backup = home.backups / f"{find_last_backup_number(home) + 1:06}-{label}.db"
    copy_database(source, new_backup, home.progress)
    with suppress_and_log(OSError, StorageError), storage.open_read_only(new_backup) as backup:
        for journal in list_journal_files(home):
            if all(storage.has_event(backup, event.id) for event in read_journal_events(journal)):
                journal.unlink()
    for temporary_file in home.backups.glob(".draft-*"):
        with suppress_and_log(OSError):  # A killed process leaves its temporary file.
            if time.time() - temporary_file.stat().st_mtime > MAX_TEMPORARY_FILE_AGE_SECONDS:
                temporary_file.unlink()
    return new_backup


def _delete_expired_backups(home: Home, newest_backup: Path, expired: list[Path]) -> None:
    """Delete each backup in `expired` whose events are all in other backups."""
    for old_backup in reversed(expired):
        # An unreadable backup is kept, since it may hold the only copy of an event.
        with suppress_and_log(OSError, StorageError):
            if not _find_unique_event_ids(old_backup, newest_backup, home):
                old_backup.unlink()


def _find_unique_event_ids(old_backup: Path, newest_backup: Path, home: Home) -> list[str]:
    """Return the ids of the events in `old_backup` that no other backup contains."""
    with storage.open_read_only(old_backup) as source:
        unique_ids = storage.find_missing_event_ids(source, other_file=newest_backup)
    for other_backup in list_backups(home):
        if unique_ids and other_backup not in (old_backup, newest_backup):
            with (
                suppress_and_log(StorageError),
                storage.open_read_only(other_backup, should_verify=True) as backup,
            ):
                unique_ids = [
                    event_id for event_id in unique_ids if not storage.has_event(backup, event_id)
                ]
    return unique_ids
