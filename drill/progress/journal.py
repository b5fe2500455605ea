"""A redundant copy of each event, stored beside the backups until a backup contains it.

It recovers the latest answers if the database is deleted, corrupted or replaced.
"""

import json
import os
from pathlib import Path

from drill.core.error_log import suppress_and_log
from drill.core.paths import Home
from drill.progress.events import Event, parse_event


class Journal:
    """An append-only event file. Each process has its own, so a sync service sees no conflicts."""

    def __init__(self, home: Home) -> None:
        self._file = home.backups / f"recent-{os.urandom(6).hex()}.log"

    def append_line(self, line: str) -> None:
        """Append `line` to the file. An `OSError` is logged and suppressed."""
        # The event is already committed to the database, so a journal error must not propagate.
        with suppress_and_log(OSError):
            if not self._file.parent.exists():
                self._file.parent.mkdir()
            with self._file.open("ab") as stream:
                stream.write(line.encode())


def list_journal_files(home: Home) -> list[Path]:
    """Return the journal files of `home`, sorted by name."""
    return sorted(home.backups.glob("recent-*.log"))


def read_journal_events(file: Path, line_count: int = 0) -> list[Event]:
    """Return the events on the last `line_count` lines of `file`, or on all lines if it is 0.

    Invalid lines are skipped, since a killed process can leave a partial last line.
    """
    events = []
    with suppress_and_log(OSError):
        for line in file.read_bytes().splitlines()[-line_count:]:
            with suppress_and_log(ValueError):
                if event := parse_event(json.loads(line)):
                    events.append(event)
    return events
