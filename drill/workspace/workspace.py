"""The workspace that a front end uses: settings, banks and progress, opened together."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from drill.core.cards import CARD_BANK
from drill.core.clock import Clock
from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.core.limits import SEED_COUNT
from drill.core.paths import Home
from drill.core.settings import read_settings, update_settings
from drill.core.suggestions import Notice, Remedy, suggest
from drill.core.text_format import format_count
from drill.library.catalogue import list_bank_files
from drill.library.library import Library
from drill.library.selection import (
    list_available_files,
    list_built_in_files,
    open_assignment_library,
    open_library,
)
from drill.progress import queries
from drill.progress.cards import hash_card_events
from drill.progress.journal import list_journal_files
from drill.progress.log import EventLog
from drill.progress.recovery import has_lost_events
from drill.workspace.card_bank import create_card_bank, list_conflict_notices
from drill.workspace.drafts import DraftStore
from drill.workspace.maintenance import MaintenanceWorker
from drill.workspace.renames import apply_renames, find_remotely_renamed_banks
lazy from drill.mastery.lessons import MasteryEstimator
lazy from drill.mastery.tracker import ModelTracker

# The sync timeouts at the end of a command, and before the first question.
SYNC_TIMEOUT_SECONDS = 5
STARTUP_SYNC_TIMEOUT_SECONDS = 0.5


class Workspace:
    """The settings, library and event log of `home`. With `read_only`, the log is never changed."""

    def __init__(
        self, home: Home, clock: Clock, bank_paths: Sequence[Path] = (), *, read_only: bool = False
    ) -> None:
        self.home = home
        self.settings = read_settings(home.settings)
        self.log = EventLog(home, clock, self.settings.day_turns_at, read_only=read_only)
        self.drafts = DraftStore(home)
        self.maintenance = MaintenanceWorker(home, clock)
        self._bank_paths = bank_paths
        self._checked_received_count = 0
        self._assignment_file: Path | None = None
        self.reload_banks()
        if not read_only:
            self.log.record_ladder_change(self.settings.ladder)
        self._reported_received_count = 0
        if not read_only and any(
            not self.log.get_schedule_state(question)
            for question in self.renames.pending_claims.values()
        ):
            self.maintenance.queue_notice(
                "A bank asks to take over your history of some questions in another bank.",
                suggest(Remedy.LIST_RENAMES),
            )
        if read_only and has_lost_events(self.log.db):
            self.maintenance.queue_notice(
                f"{home.progress} was replaced by a copy that lacks some of your answers, so this "
                "report lacks them too. Open the app once to put them back."
            )
        self.rng = Random()
        # A monotonic timer for answer durations, unaffected by changes to the clock.
        self.timer: Callable[[], float] = time.monotonic

    @property
    def library(self) -> Library:
        """The current library, reloaded when a background sync changes the cards."""
        if self._checked_received_count != self.maintenance.received_count:
            self._checked_received_count = self.maintenance.received_count
            if hash_card_events(self.log.db) != self._cards_version:
                self.reload_banks()
        return self._library

    def reload_banks(self) -> None:
        """Reload the banks and cards. The old library stays open for existing references."""
        cards = create_card_bank(self.log.db)
        if file := self._assignment_file:
            self._library = self.open_assignment_library(file.parent)
        else:
            self._library = open_library(self.home, self.settings, self._bank_paths, cards)
        self._cards_version = cards.version if cards else ""
        self.renames = apply_renames(self.log, self._library)

    def open_assignment_library(self, directory: Path) -> Library:
        """Open the banks that an assignment in `directory` can use, in daily study or not."""
        other_files = list_available_files(self.settings)[0]
        if self._bank_paths:
            other_files = [*list_bank_files(self._bank_paths), *list_built_in_files()]
        return open_assignment_library(directory, other_files, self.home.index)

    def use_assignment_banks(self, assignment_file: Path | None) -> None:
        """Switch to the banks of `assignment_file`, or to the daily banks if it is None."""
        if assignment_file != self._assignment_file:
            self._assignment_file = assignment_file
            self.reload_banks()

    @cached_property
    def model_tracker(self) -> ModelTracker:
        return ModelTracker(self.log)

    def create_mastery_estimator(self) -> MasteryEstimator:
        """Create an estimator of mastery from the answers so far."""
        return MasteryEstimator(self.log, self.library, self.model_tracker)

    def generate_seed(self) -> int:
        return self.rng.randrange(SEED_COUNT)

    def update_settings(self, **changes: Any) -> None:
        """Apply `changes` to the settings, in memory and on disk."""
        update_settings(self.home.settings, **changes)
        self.settings = replace(self.settings, **changes)

    def take_notices(self) -> list[Notice]:
        """Return and clear the pending notices from recovery and sync."""
        if self.log.recovered_count:
            self.maintenance.queue_notice(
                f"{self.home.progress} was replaced by another copy. drill has put back "
                f"{format_count(self.log.recovered_count, 'event')} that it lacked.",
                suggest(Remedy.USE_SYNC),
            )
            self.log.recovered_count = 0
        if self.maintenance.received_count > self._reported_received_count:
            self._reported_received_count = self.maintenance.received_count
            for notice in self.list_merge_notices():
                self.maintenance.queue_notice(*notice)
        notices = []
        while self.maintenance.notices:
            notices.append(self.maintenance.notices.popleft())
        return notices

    def list_merge_notices(self) -> list[Notice]:
        """Return the notices to show after events have arrived from another machine."""
        return [*self.list_missing_bank_notices(), *list_conflict_notices(self.log.db)]

    def list_missing_bank_notices(self) -> list[Notice]:
        """List notices about history whose questions are not available on this machine."""
        library = self.library
        available_banks = {CARD_BANK, *library.banks, *(bank.id for bank in library.excluded_banks)}
        if library.is_partial:
            daily_library = open_library(self.home, self.settings)
            available_banks |= {
                *daily_library.banks,
                *(bank.id for bank in daily_library.excluded_banks),
            }
            daily_library.close()
        notices = []
        started_banks = list(queries.iter_banks_with_history(self.log.db))
        if missing_ids := [bank for bank in started_banks if bank not in available_banks]:
            notices.append(
                Notice(
                    "Some of your history is for banks that are not on this machine: "
                    f"{', '.join(missing_ids)}. It is kept, and will count once you add them.",
                    suggest(Remedy.ADD_BANK_FILES),
                )
            )
        is_foundations_on = any(bank.is_in_foundations for bank in library.banks.values())
        foundations_banks = {bank.id for bank in library.excluded_banks if bank.is_in_foundations}
        if not is_foundations_on and foundations_banks.intersection(started_banks):
            notices.append(
                Notice(
                    "Some of your history is for Foundations, which is off on this machine.",
                    suggest(Remedy.ADD_FOUNDATIONS),
                )
            )
        if outdated_banks := sorted(find_remotely_renamed_banks(self.log, library)):
            notices.append(
                Notice(
                    f"Another machine has a different version of {', '.join(outdated_banks)}, with "
                    "renamed questions. Their history shows here once both have the same version."
                )
            )
        return notices

    def start_maintenance(self, on_finish: Callable[[], object] | None = None) -> None:
        """Start a backup and a sync in the background, and call `on_finish` after them."""
        self.log.checkpoint()
        self.maintenance.start(self.settings, on_finish=on_finish)

    def wait_for_sync(self) -> None:
        """Wait up to `STARTUP_SYNC_TIMEOUT_SECONDS` for synced answers, which affect the plan."""
        if self.settings.sync:
            self.maintenance.wait(STARTUP_SYNC_TIMEOUT_SECONDS)

    def reload_settings(self) -> None:
        self.settings = read_settings(self.home.settings)
        self.reload_banks()

    def shut_down(self, *, sync: bool = True) -> list[Notice]:
        """Back up, sync if `sync`, close, and return the pending notices.

        A signal handler may call this.
        """
        with closing(self):
            # An interrupted transaction has not been acknowledged to the learner.
            self.log.roll_back_transaction()
            self.finish_maintenance(sync=sync)
            with suppress_and_log(OSError, DrillError):
                return self.take_notices()
        return []

    def finish_maintenance(self, *, sync: bool = True) -> None:
        """Back up and sync at the end of a command. A failure becomes a notice."""
        self.maintenance.stop(SYNC_TIMEOUT_SECONDS)
        if not self.log.db.read_only:
            with suppress_and_log(DrillError):
                self.model_tracker.save()
        self.log.checkpoint()
        db = self.log.db
        # A read-only command writes no events, but creates a backup if a killed process left a
        # journal.
        if not db.read_only or (db.is_small and list_journal_files(self.home)):
            self.maintenance.back_up(self.log)
        if sync and self.settings.sync and not db.read_only:
            self.maintenance.start(self.settings, back_up=False)
            if not self.maintenance.wait(SYNC_TIMEOUT_SECONDS):
                self.maintenance.queue_notice(
                    "Sync has not finished. It will continue next time.", suggest(Remedy.SYNC_NOW)
                )

    def close(self) -> None:
        self.maintenance.stop(1)
        self.log.close()
        self._library.close()
