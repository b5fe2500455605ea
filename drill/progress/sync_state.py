"""This machine's record of the sync files that it has processed, and of their events."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from drill.progress.database import Database

# Metadata keys. Every event up to the row stored under `_LAST_SENT_KEY` is in the sync directory.
SYNC_PAUSED_KEY = "sync paused"
_LAST_SENT_KEY = "sync sent"
_MEMBERSHIP_KEY = "sync membership"
# The name of the file that the rotating verification reached last.
_LAST_VERIFIED_KEY = "sync verified"


def is_paused(db: Database) -> bool:
    """Return whether a restore has paused sync."""
    return bool(db.get_metadata(SYNC_PAUSED_KEY))


class SyncMembership(NamedTuple):
    """The sync groups that this machine has joined, and the learner's `name` when it joined.

    `sync_groups` are random ids that mark this learner's files under any name. New files get the
    first.
    """

    sync_groups: list[str]
    name: str


def load_membership(db: Database) -> SyncMembership:
    """Return the stored membership, which is empty if this machine has not joined."""
    return SyncMembership(*json.loads(db.get_metadata(_MEMBERSHIP_KEY) or '[[], ""]'))


def save_membership(db: Database, membership: SyncMembership) -> None:
    """Store `membership`, and resume sync if it was paused."""
    db.set_metadata(_MEMBERSHIP_KEY, json.dumps(membership))
    db.set_metadata(SYNC_PAUSED_KEY, "")


def load_known_files(db: Database) -> dict[str, int]:
    """Return the size of each registered sync file, by name."""
    return dict(db.iter_rows("select name, size from sync_files"))


def select_files_to_verify(db: Database, count: int) -> list[str]:
    """Return the names of the `count` newest files, and of the next `count` in rotation."""
    newest_rows = db.iter_rows("select name from sync_files order by name desc limit ?", [count])
    names = [row[0] for row in newest_rows]
    query = "select name from sync_files order by name <= ?, name limit ?"
    return names + [
        row[0] for row in db.iter_rows(query, [db.get_metadata(_LAST_VERIFIED_KEY) or "", count])
    ]


def mark_verified(db: Database, name: str) -> None:
    """Record `name` as the last file that the rotating verification reached."""
    db.set_metadata(_LAST_VERIFIED_KEY, name)


def register_file(db: Database, name: str, size: int, event_ids: Iterable[str]) -> None:
    """Register the sync file `name`, of `size` bytes, as containing `event_ids`."""
    db.connection.execute("insert or ignore into sync_files values (null, ?, ?)", [name, size])
    file_number = db.fetch_value("select number from sync_files where name = ?", [name])
    db.connection.executemany(
        "replace into sync_events select number, ? from events where id = ?",
        ((file_number, event_id) for event_id in event_ids),
    )


def unregister_files(db: Database, names: Iterable[str]) -> None:
    """Unregister the files in `names`, so that their events are sent again."""
    db.connection.executemany("delete from sync_files where name = ?", ((name,) for name in names))
    db.connection.execute(
        "delete from sync_events where file not in (select number from sync_files)"
    )
    db.set_metadata(_LAST_SENT_KEY, 0)


def list_unsent_rows(db: Database, max_row_number: int) -> list[int]:
    """Return the row numbers of the unsent events, up to `max_row_number`.

    They are grouped by question, so that a receiver replays each question once.
    """
    query = (
        "select number from events where number > ? and number <= ?"
        " and number not in (select event from sync_events) order by +question, number"
    )
    return [row[0] for row in db.iter_rows(query, [get_last_sent_row(db), max_row_number])]


def get_last_sent_row(db: Database) -> int:
    """Return the row number up to which every event is in the sync directory."""
    return int(db.get_metadata(_LAST_SENT_KEY) or 0)


def mark_sent(db: Database, row_number: int) -> None:
    """Record that every event up to `row_number` is in the sync directory."""
    db.set_metadata(_LAST_SENT_KEY, row_number)
