"""Storage of each session's state, as JSON. It is not an event, and is not exported or synced."""

from datetime import date, timedelta

from drill.progress.database import Database

_SESSION_KEY_PREFIX = "session "
MAX_SESSION_AGE = timedelta(days=180)


def read_session(db: Database, key: str) -> str | None:
    """Return the saved state of the session `key` as JSON, or None."""
    return db.get_metadata(_SESSION_KEY_PREFIX + key)


def read_revision(db: Database, key: str) -> int:
    """Return how many times the session `key` has been saved."""
    query = (
        "select cast(value ->> 'revision' as integer) from facts"
        " where name = ? and json_valid(value)"
    )
    return int(db.fetch_value(query, [_SESSION_KEY_PREFIX + key]) or 0)


def write_session(db: Database, key: str, state: str) -> None:
    """Replace the state of the session `key`, within the caller's transaction."""
    db.set_metadata(_SESSION_KEY_PREFIX + key, state)


def delete_old_sessions(db: Database, today: date) -> None:
    """Delete the sessions that were last saved over `MAX_SESSION_AGE` before `today`."""
    db.connection.execute(
        "delete from facts where name like ? and json_valid(value) and value ->> 'day' < ?",
        [f"{_SESSION_KEY_PREFIX}%", str(today - MAX_SESSION_AGE)],
    )


def get_changed_questions(db: Database, event_number: int) -> set[str]:
    """Return the questions that have an event, other than a flag, after row `event_number`."""
    query = "select question from events where number > ? and +question not null and kind != 'flag'"
    return {row[0] for row in db.iter_rows(query, [event_number])}
