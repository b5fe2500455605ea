"""Synchronization of machines through a shared directory.

Each machine adds small exports under unique names, and never changes or deletes a file. So a sync
service has no conflicts to resolve, and reading a file is idempotent.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path

from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.core.files import write_atomically
from drill.core.sanitize import strip_control_characters
from drill.core.settings import Settings
from drill.core.shell import format_command
from drill.progress import history, sync_state
from drill.progress.events import Event, EventRow
from drill.progress.exports import ExportHeader, NewerExportError, open_export
from drill.progress.log import EventLog
from drill.progress.merge import ProgressCallback, ignore_progress

SYNC_SUBDIRECTORY = "drill-sync"
MAX_EVENTS_PER_FILE = 2000
# A background sync verifies this number of the newest files, and the same number of older files in
# rotation.
VERIFIED_FILE_COUNT = 3
MAX_FILE_BYTES = 256 * 2**20
# A transaction merges about this many events. A pause then releases the write lock, so that an
# answer can be saved.
EVENTS_PER_TRANSACTION = 200
PAUSE_SECONDS = 0.012


class OfflineError(DrillError):
    """An unreachable sync directory. No data is lost, and the next sync sends what is pending."""


def is_same_name(first_name: str, second_name: str) -> bool:
    """Compare two names, ignoring case, control characters and surrounding whitespace."""
    return (
        strip_control_characters(first_name).strip().casefold()
        == strip_control_characters(second_name).strip().casefold()
    )


def is_configured_name(name: str, settings: Settings) -> bool:
    """Return whether `name` matches a non-empty `settings.learner`.

    The login name is not used as a fallback, since different people can have the same one.
    """
    return bool(settings.learner.strip()) and is_same_name(name, settings.learner)


@dataclass
class SyncResult:
    """The result of one sync.

    `incomplete_files` are partly transferred, and are retried next time.
    """

    received_count: int = 0
    sent_count: int = 0
    incomplete_files: list[Path] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class SyncDirectory:
    """The directory of sync files, at or inside the `configured_path` that the learner chose."""

    def __init__(self, configured_path: Path) -> None:
        self.configured_path = configured_path
        self.path = (
            configured_path
            if configured_path.name == SYNC_SUBDIRECTORY
            else configured_path / SYNC_SUBDIRECTORY
        )

    def create(self) -> None:
        try:
            self.configured_path.mkdir(exist_ok=True)
            self.path.mkdir(exist_ok=True)
        except OSError as error:
            raise DrillError(
                f"Cannot use {self.configured_path} to sync: {error.strerror}."
            ) from None

    def list_file_sizes(self) -> dict[str, int]:
        """Return the size of each sync file by name, ignoring hidden files and other extensions."""
        sizes_by_name = {}
        try:
            with os.scandir(self.path) as entries:
                for entry in entries:
                    name = entry.name
                    if name.endswith(".jsonl") and name[0] != "." and name.isprintable():
                        with suppress(FileNotFoundError):
                            if entry.is_file():
                                sizes_by_name[name] = entry.stat().st_size
        except OSError as error:
            raise OfflineError(
                f"The sync folder {self.path} cannot be reached ({error.strerror}). "
                "Your progress is saved here, and is sent when the folder is back. "
                f"If it was deleted, `{format_command('sync', self.configured_path)}` makes "
                f"it again."
            ) from None
        return sizes_by_name

    def read_events(self) -> Iterator[Event]:
        """Yield the events of every file, up to its first invalid line."""
        for name in self.list_file_sizes():
            with suppress_and_log(DrillError):
                yield from open_export(self.path / name).events

    def read_headers(self, names: Iterable[str] | None = None) -> list[ExportHeader]:
        """Return the headers of the readable files in `names` (by default all), newest first."""
        headers = []
        for name in sorted(self.list_file_sizes() if names is None else names, reverse=True):
            with suppress_and_log(DrillError):
                headers.append(open_export(self.path / name).header)
        return headers


class Synchronizer:
    """One sync run. `should_stop` is polled between transactions, so stopping loses no data."""

    def __init__(
        self,
        log: EventLog,
        directory: SyncDirectory,
        settings: Settings,
        report_progress: ProgressCallback = ignore_progress,
        should_stop: Callable[[], bool] = lambda: False,
    ) -> None:
        self._log = log
        self._directory = directory
        self._report_progress = report_progress
        self._should_stop = should_stop
        self._settings = settings
        self._learner = settings.learner_name
        self._sync_groups, joined_name = sync_state.load_membership(log.db)
        # A changed name may mean that the home was copied for another learner, who must not sync
        # with the original.
        if joined_name and not is_same_name(joined_name, self._learner):
            raise DrillError(
                f"You joined the sync folder as “{joined_name}”, and your name is now "
                f"“{self._learner}”. If both are you, run `drill sync --mine`. "
                "If not, run `drill sync --off`."
            )
        self.result = SyncResult()

    def _scan_unread_files(self) -> dict[str, int]:
        """Return the size of each unread file by name, and unregister deleted or resized files."""
        known_sizes = sync_state.load_known_files(self._log.db)
        current_sizes = self._directory.list_file_sizes()
        stale_names = [
            name for name, size in known_sizes.items() if current_sizes.get(name) != size
        ]
        if stale_names:
            with self._log.begin_write():
                sync_state.unregister_files(self._log.db, stale_names)
        return {name: size for name, size in current_sizes.items() if known_sizes.get(name) != size}

    def verify_files(self, *, all_files: bool = False) -> None:
        """Unregister the files that are no longer readable, so that their events are resent."""
        self._scan_unread_files()
        db = self._log.db
        known_sizes = sync_state.load_known_files(db)
        is_rotating = not all_files and len(known_sizes) > 2 * VERIFIED_FILE_COUNT
        names = (
            sync_state.select_files_to_verify(db, VERIFIED_FILE_COUNT)
            if is_rotating
            else [*known_sizes]
        )
        corrupt_names = []
        for index, name in enumerate(names):
            if self._should_stop():
                return
            self._report_progress("Verifying", index, len(names))
            with suppress_and_log(DrillError):
                deque(open_export(self._directory.path / name).lines, maxlen=0)
                continue
            corrupt_names.append(name)
        if corrupt_names or is_rotating:
            with self._log.begin_write():
                if corrupt_names:
                    sync_state.unregister_files(db, corrupt_names)
                sync_state.mark_verified(db, names[-1])

    def receive_events(self) -> None:
        """Merge the events of every unread file into the log."""
        unread_sizes = self._scan_unread_files()
        for file_index, (name, size) in enumerate(sorted(unread_sizes.items())):
            self._report_progress("Receiving", file_index, len(unread_sizes))
            rows = self._read_rows(self._directory.path / name, size)
            if rows is None:
                continue
            for batch_index, batch in enumerate(_iter_batches(rows)):
                if self._should_stop():
                    return
                if batch_index:
                    time.sleep(PAUSE_SECONDS)
                self.result.received_count += self._log.merge_rows(batch)
            with self._log.begin_write():
                sync_state.register_file(self._log.db, name, size, (row.id for row in rows))

    def _read_rows(self, file: Path, size: int) -> list[EventRow] | None:
        """Return the event rows of `file`, or None after recording why it was skipped.

        A file is skipped if `size` exceeds `MAX_FILE_BYTES`, or if it is incomplete, from a later
        release or from another learner.
        """
        if size > MAX_FILE_BYTES:
            self._add_warning(
                f"{file} is over {MAX_FILE_BYTES >> 20} MB. Use `drill merge` for it."
            )
            return None
        try:
            export = open_export(file)
            owner = export.header.learner
            if self._is_own_file(export.header):
                return list(export.rows)
            self._add_warning(
                f"{self._directory.configured_path} also holds progress of “{owner}”, which "
                f"is left alone. "
                "If that is you, run `drill sync --mine`."
            )
        except NewerExportError:
            self._add_warning(
                "Another machine syncs with a newer drill. Upgrade drill to receive its progress."
            )
        except DrillError:
            self.result.incomplete_files.append(file)
        return None

    def _is_own_file(self, header: ExportHeader) -> bool:
        """Return whether `header` has this learner's configured name or sync group."""
        if (
            is_configured_name(header.learner, self._settings)
            or header.sync_group in self._sync_groups
        ):
            return True
        return (
            is_same_name(header.learner, self._learner)
            and header.sync_group in self._received_sync_groups
        )

    @cached_property
    def _received_sync_groups(self) -> set[str]:
        """The sync groups of the received files, which release 0.2.0 matched by login name."""
        return {
            header.sync_group
            for header in self._directory.read_headers(sync_state.load_known_files(self._log.db))
        }

    def publish_sync_group(self) -> None:
        """Write a file with no events to an empty directory, so that another machine can join."""
        if not self._directory.list_file_sizes():
            self._write_rows([])

    def _add_warning(self, warning: str) -> None:
        if warning not in self.result.warnings:
            self.result.warnings.append(warning)

    def send_events(self) -> None:
        """Write the events that are not in the directory yet to new files."""
        self._scan_unread_files()
        db = self._log.db
        last_row_number = db.last_row_number
        if sync_state.get_last_sent_row(db) == last_row_number:
            return
        unsent_numbers = sync_state.list_unsent_rows(db, last_row_number)
        for start in range(0, len(unsent_numbers), MAX_EVENTS_PER_FILE):
            if self._should_stop():
                return
            self._report_progress("Sending", start, len(unsent_numbers))
            numbers = ", ".join(map(str, unsent_numbers[start : start + MAX_EVENTS_PER_FILE]))
            self._write_rows(list(history.select_rows(db, f"where number in ({numbers})")))
        with self._log.begin_write():
            sync_state.mark_sent(db, last_row_number)

    def _write_rows(self, rows: list[EventRow]) -> None:
        # The file name omits the device id, which a copied home shares with its original.
        file = self._directory.path / f"{time.time_ns():016x}-{os.urandom(8).hex()}.jsonl"
        header = ExportHeader(
            self._learner, len(rows), sync_group=next(iter(self._sync_groups), "")
        )
        text = header.json_line + "".join(row.json_line for row in rows)
        try:
            with write_atomically(file) as stream:
                stream.write(text)
        except DrillError as error:
            raise OfflineError(f"{error} Your progress is saved here, and is sent later.") from None
        with self._log.begin_write():
            sync_state.register_file(self._log.db, file.name, len(text), (row.id for row in rows))
        self.result.sent_count += len(rows)


def _iter_batches(rows: list[EventRow]) -> Iterator[list[EventRow]]:
    """Split `rows` into batches without splitting a question, so that each is replayed once."""
    batch: list[EventRow] = []
    rows = sorted(rows, key=lambda row: row.question or "")
    for _, events in groupby(rows, key=lambda row: row.question):
        batch += events
        if len(batch) >= EVENTS_PER_TRANSACTION:
            yield batch
            batch = []
    if batch:
        yield batch
