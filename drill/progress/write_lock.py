"""A lock that keeps one connection's checkpoint from overlapping another's write.

SQLite 3.7.0 to 3.51.2 can lose a transaction if it resets the WAL while a checkpoint starts (the
"WAL-reset bug"). SQLite's own write lock does not prevent that: a checkpoint that cannot acquire
it runs without it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path


@contextmanager
def hold_write_lock(database_file: Path, timeout_seconds: float) -> Iterator[None]:
    """Lock out other threads and processes. Raises `sqlite3.Error` after `timeout_seconds`.

    The lock is a transaction on an empty database, which the system releases if drill is killed.
    """
    lock_file = database_file.with_suffix(".lock")
    with closing(sqlite3.connect(lock_file, timeout=timeout_seconds, isolation_level=None)) as lock:
        lock.execute("pragma journal_mode = memory")
        lock.execute("begin immediate")
        yield
