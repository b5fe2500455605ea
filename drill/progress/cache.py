"""The cached schedule states and tallies, kept equal to the result of replaying the whole log."""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields
from operator import attrgetter

from drill.progress import history
from drill.progress.database import Database
from drill.progress.events import Event, EventKind
from drill.progress.replay import Tallies, apply_review, replay_question
from drill.progress.schedule import ScheduleState

_CACHE_EMPTY_KEY = "cache is empty"
_STATE_FIELDS = [field.name for field in fields(ScheduleState)]
_state_to_row = attrgetter(*_STATE_FIELDS)
_SAVE_STATE_SQL = f"replace into standings values ({', '.join('?' * len(_STATE_FIELDS))})"


def get_schedule_state(db: Database, question: str) -> ScheduleState | None:
    """Return the cached schedule state of `question`, or None if it has none."""
    rows = list(db.iter_rows("select * from standings where question = ?", [question]))
    return ScheduleState(*rows[0]) if rows else None


def _add_tallies(db: Database, tallies: Tallies) -> None:
    # A label from another machine can contain a lone surrogate, which SQLite cannot store.
    changes = [
        (day, name, label.encode(errors="replace").decode(), amount)
        for (day, name, label), amount in tallies.items()
        if amount
    ]
    db.connection.executemany(
        "insert into tallies values (?, ?, ?, ?)"
        " on conflict (day, name, key) do update set amount = amount + excluded.amount",
        changes,
    )
    db.connection.executemany(
        "delete from tallies where day = ? and name = ? and key = ? and amount = 0",
        [(day, name, label) for day, name, label, amount in changes if amount < 0],
    )


def apply_incrementally(db: Database, event: Event, horizon: int) -> bool:
    """Apply `event` to the cache without a replay, and return whether that was possible.

    It is possible only for a review that sorts after all of its question's other events.
    """
    schedule_state = (
        get_schedule_state(db, str(event.question)) if event.is_kind(EventKind.REVIEW) else None
    )
    if (
        not schedule_state
        or schedule_state.first_future_day
        or event.sort_key < schedule_state.last_event_order
        or event.day_ordinal > horizon
    ):
        return False
    tallies: Tallies = defaultdict(int)
    apply_review(
        schedule_state, event, event.body["grade"], history.load_ladder_history(db), tallies
    )
    schedule_state.last_event_order = event.sort_key
    db.connection.execute(_SAVE_STATE_SQL, _state_to_row(schedule_state))
    _add_tallies(db, tallies)
    return True


def refresh_questions(
    db: Database,
    questions: Collection[str],
    cached_row_number: int,
    horizon: int,
    report_progress: Callable[[int, int], None] = lambda index, total: None,
) -> None:
    """Replay `questions` into the cache, which is up to date as far as row `cached_row_number`."""
    old_tallies: Tallies = defaultdict(int)
    new_tallies: Tallies = defaultdict(int)
    old_ladders = history.load_ladder_history(db, cached_row_number)
    ladders = history.load_ladder_history(db)
    for index, question in enumerate(sorted(questions)):
        if old_state := get_schedule_state(db, question):
            events = history.load_question_events(db, question, cached_row_number)
            replay_question(
                question,
                events,
                old_ladders,
                old_state.first_future_day - 1 if old_state.first_future_day else 10**7,
                old_tallies,
            )
        if new_state := replay_question(
            question, history.load_question_events(db, question), ladders, horizon, new_tallies
        ):
            db.connection.execute(_SAVE_STATE_SQL, _state_to_row(new_state))
        else:
            db.connection.execute("delete from standings where question = ?", [question])
        report_progress(index, len(questions))
    for tally, amount in old_tallies.items():
        new_tallies[tally] -= amount
    _add_tallies(db, new_tallies)


def rebuild_after_migration(db: Database, horizon: int) -> None:
    """Rebuild the cache from the log if a migration has cleared it."""
    if not db.get_metadata(_CACHE_EMPTY_KEY):
        return
    with db.begin_migration():
        if db.get_metadata(_CACHE_EMPTY_KEY):
            query = "select distinct question from events where question is not null"
            questions = history.load_rename_map(db).find_reachable_ids(
                row[0] for row in db.iter_rows(query)
            )
            refresh_questions(db, questions, 0, horizon)
            db.set_metadata(_CACHE_EMPTY_KEY, "")


def simulate_renames(db: Database, renames: Mapping[str, str], horizon: int) -> None:
    """Update the schedule states as if each old id in `renames` were renamed. Logs no event."""
    ladders = history.load_ladder_history(db)
    events = {new_id: history.load_question_events(db, new_id) for new_id in renames.values()}
    for old_id, new_id in renames.items():
        events[new_id] += history.load_question_events(db, old_id)
        db.connection.execute("delete from standings where question = ?", [old_id])
    for question, merged_events in events.items():
        if new_state := replay_question(
            question, sorted(merged_events), ladders, horizon, defaultdict(int)
        ):
            db.connection.execute(_SAVE_STATE_SQL, _state_to_row(new_state))


def find_stale_questions(db: Database, horizon: int) -> list[str]:
    """Return the questions whose cached state deferred other events than `horizon` does."""
    stale_questions = [
        row[0] for row in db.iter_rows("select question from standings where held <= ?", [horizon])
    ]
    if (db.fetch_value("select max(day) from tallies") or 0) > horizon:
        stale_questions += [
            row[0]
            for row in db.iter_rows("select question from standings where seen > ?", [horizon])
        ]
    return stale_questions
