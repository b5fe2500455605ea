"""Merging of two logs as a set union, which is commutative and idempotent."""

from collections.abc import Callable, Iterable

from drill.progress import cache, history
from drill.progress.database import Database
from drill.progress.events import EventRow

# Called with the step's label, the completed count and the total count.
type ProgressCallback = Callable[[str, int, int], None]


def ignore_progress(label: str, completed_count: int, total: int) -> None:
    """Do nothing. This is the default `ProgressCallback`."""


def add_events(
    db: Database,
    rows: Iterable[EventRow],
    horizon: int,
    report_progress: ProgressCallback = ignore_progress,
) -> int:
    """Insert the new events in `rows`, replay the affected questions, and return the event count.

    Call it within a transaction.
    """
    last_row_number = db.last_row_number
    db.connection.executemany(history.INSERT_EVENT_SQL, rows)
    if db.last_row_number == last_row_number:
        return 0
    query = "select distinct +question from events where number > ? and question is not null"
    affected_questions = {row[0] for row in db.iter_rows(query, [last_row_number])}
    # A merged ladder changes the interval of every question that was answered after it.
    for ladder in history.select_events(
        db, "where number > ? and +kind = 'ladder'", [last_row_number]
    ):
        query = "select question from standings where latest > ?"
        affected_questions.update(row[0] for row in db.iter_rows(query, [ladder.sort_key]))
    questions = history.load_rename_map(db).find_reachable_ids(affected_questions)
    cache.refresh_questions(
        db, questions, last_row_number, horizon, lambda *step: report_progress("Scheduling", *step)
    )
    return db.last_row_number - last_row_number
