"""Recovery of the events that a replaced database lacks, from the backups and the journal."""

from collections.abc import Iterator
from pathlib import Path

from drill.core.error_log import suppress_and_log
from drill.progress import history, storage
from drill.progress.backups import list_backups_since_restore
from drill.progress.database import Database
from drill.progress.events import EventRow, serialize_event
from drill.progress.journal import list_journal_files, read_journal_events
from drill.progress.storage import StorageError, translate_sqlite_errors

# Three backups detect a replaced database even if it has been backed up twice since.
_CHECKED_BACKUP_COUNT = 3


def has_lost_events(db: Database) -> bool:
    """Return whether `db` lacks the last event of a journal or of a recent backup.

    Checking the last event suffices, because a log is append-only unless its file is replaced.
    """
    last_event_ids: list[str | None] = []
    for journal in list_journal_files(db.home):
        last_event_ids += [event.id for event in read_journal_events(journal, line_count=2)]
    for file in list_backups_since_restore(db.home)[:_CHECKED_BACKUP_COUNT]:
        with suppress_and_log(StorageError), storage.open_read_only(file) as backup:
            last_event_ids.append(storage.get_last_event_id(backup))
    with translate_sqlite_errors(db.file):
        return not all(
            storage.has_event(db.connection, event_id) for event_id in last_event_ids if event_id
        )


def iter_missing_rows(db: Database, other_file: Path) -> Iterator[EventRow]:
    """Yield the event rows of the database `other_file` that are missing from `db`."""
    with storage.open_read_only(other_file) as source:
        for event_id in storage.find_missing_event_ids(source, other_file=db.file):
            query = f"select {history.EVENT_COLUMNS} from events where id = ?"
            yield EventRow._make(source.execute(query, [event_id]).fetchone())


def collect_lost_events(db: Database) -> list[EventRow]:
    """Return the journals' events, and the events missing from `db` in backups since a restore."""
    rows_by_id: dict[str, EventRow] = {}
    for file in list_backups_since_restore(db.home):
        with suppress_and_log(StorageError):
            rows_by_id.update((row.id, row) for row in iter_missing_rows(db, file))
    for journal in list_journal_files(db.home):
        rows_by_id.update(
            (event.id, serialize_event(event)) for event in read_journal_events(journal)
        )
    return list(rows_by_id.values())
