"""Writes to the event log. An event and its effect on the schedule are committed together."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, timedelta
from typing import Any

from drill.core.clock import Clock, get_study_day
from drill.core.error_log import suppress_and_log
from drill.core.paths import Home
from drill.core.settings import DEFAULT_LADDER
from drill.progress import backups, cache, history, recovery
from drill.progress.database import Database
from drill.progress.events import (
    EVENT_VERSION,
    Event,
    EventKind,
    EventRow,
    format_timestamp,
    generate_event_id,
    serialize_event,
)
from drill.progress.journal import Journal
from drill.progress.merge import ProgressCallback, add_events, ignore_progress
from drill.progress.replay import MAX_DAYS_AHEAD, RecordedAnswer, extract_answers
from drill.progress.schedule import ScheduleState
from drill.progress.storage import StorageError


def _compute_time_after(now: datetime, times: Iterable[str]) -> datetime:
    """Return `now`, or the first instant after all of `times` if that is later."""
    return max([now, *(datetime.fromisoformat(time) + timedelta(microseconds=1) for time in times)])


class EventLog:
    """A home's event log, with its schedule cache.

    `recovered_count` is the number of events recovered after a database swap that no front end has
    reported yet. `unsaved_renames` are those that a read-only log only simulates.
    """

    def __init__(
        self, home: Home, clock: Clock, rollover_hour: int, *, read_only: bool = False
    ) -> None:
        self.db = Database(home, read_only=read_only)
        self.clock = clock
        self.rollover_hour = rollover_hour
        self.device = str(self.db.get_metadata("device"))
        self.recovered_count = 0
        self._journal = Journal(home)
        self._pending_journal_rows: list[EventRow] = []
        self._is_writing = False
        self.unsaved_renames: Mapping[str, str] = {}
        cache.rebuild_after_migration(self.db, self.horizon)
        if not read_only:
            self._recover_lost_events()
        self.defer_future_events()

    def close(self) -> None:
        self.checkpoint()
        self.db.close()

    @property
    def today(self) -> date:
        return get_study_day(self.clock(), self.rollover_hour)

    @property
    def horizon(self) -> int:
        """The ordinal of the last day whose events are applied. Later events are deferred."""
        return self.today.toordinal() + MAX_DAYS_AHEAD

    @property
    def has_reviews(self) -> bool:
        return bool(self.db.fetch_value("select 1 from events where kind = 'review' limit 1"))

    def _reopen_if_changed(self) -> None:
        if self.db.reopen_if_changed():
            cache.rebuild_after_migration(self.db, self.horizon)
            self._recover_lost_events()

    def _recover_lost_events(self) -> None:
        if recovery.has_lost_events(self.db):
            lost_rows = recovery.collect_lost_events(self.db)
            with self.db.begin_write():
                self.recovered_count += add_events(self.db, lost_rows, self.horizon)

    def checkpoint(self) -> None:
        """Checkpoint and truncate the WAL. Call it when idle.

        Suppresses `StorageError`, which the next write raises again.
        """
        if not self.db.read_only:
            with suppress_and_log(StorageError):
                self._reopen_if_changed()
                self.db.checkpoint()

    def back_up(self) -> None:
        """Create today's backup, or replace it if it is outdated and `db.is_small`."""
        self._reopen_if_changed()
        db = self.db
        if not backups.is_backed_up(db.home, db.connection):
            backups.back_up_daily(db.home, db.connection, self.today, should_replace=db.is_small)

    def defer_future_events(self) -> None:
        """Replay the questions whose cached state was computed for another `horizon`.

        Events dated after `horizon` are deferred, so that a clock error cannot postpone reviews.
        """
        self._reopen_if_changed()
        if cache.find_stale_questions(self.db, self.horizon):
            with self.db.begin_cache_write():
                stale_questions = set(cache.find_stale_questions(self.db, self.horizon))
                cache.refresh_questions(
                    self.db, stale_questions, self.db.last_row_number, self.horizon
                )

    @contextmanager
    def begin_write(self) -> Iterator[int]:
        """Run the block in a transaction, or in the enclosing one. Yield the last row number."""
        if self._is_writing:
            yield self.db.last_row_number
            return
        self._reopen_if_changed()
        self._pending_journal_rows = []
        self._is_writing = True
        try:
            with self.db.begin_write():
                yield self.db.last_row_number
        finally:
            self._is_writing = False
        if self._pending_journal_rows:
            self._journal.append_line("".join(row.json_line for row in self._pending_journal_rows))

    def roll_back_transaction(self) -> None:
        """Roll back the open transaction, if any, such as one that a signal has interrupted."""
        self.db.connection.rollback()
        self._is_writing = False

    def _insert_event(
        self, kind: EventKind, question: str | None, body: dict[str, Any], day: date, now: datetime
    ) -> Event:
        sort_fields = (
            format_timestamp(now),
            self.device,
            self.db.last_row_number + 1,
            generate_event_id(now),
        )
        event = Event(*sort_fields, EVENT_VERSION, kind, day.isoformat(), question, body)
        row = serialize_event(event)
        self.db.connection.execute(history.INSERT_EVENT_SQL, row)
        self._pending_journal_rows.append(row)
        return event

    def record_event(
        self, kind: EventKind, question: str | None, body: dict[str, Any], day: date | None = None
    ) -> Event:
        """Append an event about `question`, update the cache, and return the event."""
        horizon = self.horizon
        with self.begin_write() as last_row_number:
            now = self.clock()
            if question and kind == EventKind.SUSPEND:
                events = history.load_question_events(self.db, question)
                now = _compute_time_after(
                    now, (previous.time for previous in events if previous.is_kind(kind))
                )
            event = self._insert_event(kind, question, body, day or self.today, now)
            if question and not cache.apply_incrementally(self.db, event, horizon):
                affected_questions = history.load_rename_map(self.db).find_reachable_ids([question])
                cache.refresh_questions(self.db, affected_questions, last_row_number, horizon)
        return event

    def record_events(self, kind: EventKind, bodies: Iterable[dict[str, Any]]) -> list[Event]:
        """Append an event with no question for each of `bodies`, after all others of `kind`."""
        with self.begin_write():
            # The latest event takes precedence, so these must sort last despite any clock skew.
            last_time = self.db.fetch_value(
                "select max(time) from events where kind != 'review' and kind = ?", [kind]
            )
            now = _compute_time_after(self.clock(), [last_time] if last_time else [])
            return [self._insert_event(kind, None, body, self.today, now) for body in bodies]

    def merge_rows(
        self, rows: Iterable[EventRow], report_progress: ProgressCallback = ignore_progress
    ) -> int:
        """Add all of `rows` or, if reading them fails, none. Return the number of new events."""
        with self.begin_write():
            return add_events(self.db, rows, self.horizon, report_progress)

    def rename_questions(self, renames: Mapping[str, str]) -> None:
        """Move the history of each old id in `renames` to its new id.

        A read-only log changes only its temporary cache.
        """
        if not any(map(self.get_schedule_state, renames)):
            return
        if self.db.read_only:
            with self.db.begin_cache_write():
                cache.simulate_renames(self.db, renames, self.horizon)
            self.unsaved_renames = renames
            return
        with self.begin_write() as last_row_number:
            for old_id, current_id in renames.items():
                if schedule_state := self.get_schedule_state(old_id):
                    # A rename must sort after every event that it moves, even if the clock is
                    # behind.
                    now = max(self.clock(), self._compute_rename_time(schedule_state))
                    self._insert_event(
                        EventKind.RENAME, old_id, {"to": current_id}, self.today, now
                    )
            affected_questions = history.load_rename_map(self.db).find_reachable_ids(renames)
            cache.refresh_questions(self.db, affected_questions, last_row_number, self.horizon)

    def _compute_rename_time(self, schedule_state: ScheduleState) -> datetime:
        """Return the first instant after the question's last event and after every rename to it."""
        times = [schedule_state.last_event_order.partition(" ")[0]]
        times += [
            rename.time for rename in history.find_renames_to(self.db, schedule_state.question)
        ]
        return max(map(datetime.fromisoformat, times)) + timedelta(microseconds=1)

    def load_rename_map(self) -> history.RenameMap:
        """Return the map of renames, including those that a read-only log only simulates."""
        return history.RenameMap(
            history.list_events_of_kind(self.db, EventKind.RENAME), self.unsaved_renames
        )

    def record_ladder_change(self, intervals: Sequence[int]) -> None:
        """Record `intervals` if this machine's `ladder` setting has changed.

        Otherwise a ladder that was merged from another machine remains in effect.
        """
        if (self.db.get_metadata("ladder") or str(list(DEFAULT_LADDER))) != str(list(intervals)):
            with self.begin_write():
                now = self.clock()
                times = (
                    event.time for event in history.list_events_of_kind(self.db, EventKind.LADDER)
                )
                # The second event supersedes any ladder event dated after `now` by clock skew.
                for time in sorted({now, _compute_time_after(now, times)}):
                    self._insert_event(
                        EventKind.LADDER, None, {"gaps": list(intervals)}, self.today, time
                    )
                self.db.set_metadata("ladder", list(intervals))

    def get_schedule_state(self, question: str) -> ScheduleState | None:
        """Return the schedule state of `question`, or None if it has no events."""
        return cache.get_schedule_state(self.db, question)

    def list_answers(self, question: str) -> list[RecordedAnswer]:
        """Return the answers to `question` that are not undone, oldest first."""
        return [
            answer
            for answer in extract_answers(history.load_question_events(self.db, question))
            if not answer.is_undone
        ]

    def list_shown_cases(self, question: str) -> list[int]:
        """Return the case number of each answer to `question` that has one, oldest first.

        Undone answers count, as their keys were shown.
        """
        return [
            case_number
            for event in history.load_question_events(self.db, question)
            if event.is_kind(EventKind.REVIEW) and (case_number := event.parse_review().case)
        ]

    def find_seen_lessons(self) -> set[str]:
        """Return the ids of the lessons that have been shown."""
        return {
            event.body["lesson"] for event in history.list_events_of_kind(self.db, EventKind.LESSON)
        }
