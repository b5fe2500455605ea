"""Backup and sync on a background thread, so that they never block the UI."""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from threading import Event, RLock, Thread

from drill.core.clock import Clock
from drill.core.errors import DrillError
from drill.core.paths import Home
from drill.core.settings import Settings
from drill.core.suggestions import Notice, Remedy, Suggestion, suggest
from drill.progress import sync_state
from drill.progress.log import EventLog
lazy from drill.progress.sync import SyncDirectory, Synchronizer

SYNC_PAUSED_NOTICE = Notice(
    "Sync is paused, because you restored a backup.", suggest(Remedy.RESUME_SYNC)
)


class MaintenanceWorker:
    """The background worker for backup and sync.

    `received_count` counts the events received, and `notices` holds the pending notices.
    """

    def __init__(self, home: Home, clock: Clock) -> None:
        self._home = home
        self._clock = clock
        self._thread: Thread | None = None
        self._stop_event = Event()
        self._backup_lock = RLock()
        self._seen_notices: set[Notice] = set()
        self.received_count = 0
        self.notices: deque[Notice] = deque()

    def start(
        self,
        settings: Settings,
        *,
        back_up: bool = True,
        on_finish: Callable[[], object] | None = None,
    ) -> None:
        """Start the worker thread, unless it is already running.

        It backs up if `back_up`, syncs if `settings.sync`, and then calls `on_finish`.
        """
        if self._thread and self._thread.is_alive():
            return
        self._stop_event.clear()
        # A daemon, so that a hung network directory cannot block the process from exiting.
        self._thread = Thread(
            target=lambda: self._run(settings, back_up=back_up, on_finish=on_finish), daemon=True
        )
        self._thread.start()

    def wait(self, timeout_seconds: float) -> bool:
        """Wait up to `timeout_seconds` for the run, and return whether it has ended."""
        if self._thread:
            self._thread.join(timeout_seconds)
        return not (self._thread and self._thread.is_alive())

    def stop(self, timeout_seconds: float) -> bool:
        """Ask the run to stop, and return whether it ends within `timeout_seconds`."""
        self._stop_event.set()
        return self.wait(timeout_seconds)

    def queue_notice(self, text: str, suggestion: Suggestion | None = None) -> None:
        """Queue a notice, at most once per process."""
        notice = Notice(text, suggestion)
        if notice not in self._seen_notices:
            self._seen_notices.add(notice)
            self.notices.append(notice)

    def back_up(self, log: EventLog) -> None:
        """Wait for any running backup, and then back up `log` if its backup is outdated.

        A `DrillError` is queued as a notice.
        """
        try:
            with self._backup_lock:
                log.back_up()
        except DrillError as error:
            self.queue_notice(f"Your progress is saved, but no backup could be made. {error}")

    def _run(
        self, settings: Settings, *, back_up: bool, on_finish: Callable[[], object] | None
    ) -> None:
        try:
            with closing(EventLog(self._home, self._clock, settings.day_turns_at)) as log:
                if back_up:
                    self.back_up(log)
                if settings.sync:
                    self._sync(log, settings)
        except DrillError as error:
            self.queue_notice(str(error), error.suggestion)
        if on_finish:
            on_finish()

    def _sync(self, log: EventLog, settings: Settings) -> None:

        if sync_state.is_paused(log.db):
            self.queue_notice(*SYNC_PAUSED_NOTICE)
            return
        if not (sync_state.load_membership(log.db).sync_groups or settings.learner.strip()):
            self.queue_notice(
                "This machine has not joined the sync folder yet.", suggest(Remedy.JOIN_SYNC)
            )
            return
        directory = SyncDirectory(Path(settings.sync).expanduser())
        sync = Synchronizer(log, directory, settings, should_stop=self._stop_event.is_set)
        try:
            # Send before receiving, so that local events are published even if the sync times out.
            sync.send_events()
        finally:
            sync.receive_events()
            self.received_count += sync.result.received_count
        sync.verify_files()
        sync.send_events()
        for warning in sync.result.warnings:
            self.queue_notice(warning)
