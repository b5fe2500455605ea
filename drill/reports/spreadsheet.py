"""CSV rows that spreadsheets, pandas and R all parse as data."""

import csv
from collections.abc import Collection, Generator, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

from drill.core.errors import DrillError
from drill.progress import history
from drill.progress.attempts import get_attempt_id
from drill.progress.events import EventKind
from drill.progress.exports import MAX_LINE_BYTES
from drill.progress.log import EventLog
from drill.progress.review import PartRecord, to_optional_int

REVIEW_CSV_COLUMNS = (
    *("day", "time", "learner", "question", "tags", "mode", "attempt", "seed", "grade"),
    *("self_marked", "hints", "seconds", "part", "type", "answer", "read_as", "key", "verdict"),
    *("mistake", "review"),
)


def iter_review_rows(
    log: EventLog, learner: str, unreleased_attempts: Collection[str] = ()
) -> Generator[Sequence[object]]:
    """Yield a header, and then a row for each part of each answer that is not undone.

    An answer in one of `unreleased_attempts` has no seed, grade, key, verdict or mistake.
    """
    yield REVIEW_CSV_COLUMNS
    with log.db.begin_read():
        corrections = history.load_corrections(log.db)
        rename_map = log.load_rename_map()
        for event in history.select_events(log.db, history.REPLAY_ORDER_SQL):
            if not event.is_kind(EventKind.REVIEW) or corrections.is_voided(event):
                continue
            # The body is read directly, since building a `Review` would add about 20% to the
            # running time.
            body = event.body
            parts = [PartRecord.from_json(part) for part in body["parts"]]
            is_overruled = event.id in corrections.overruled_ids
            is_self_marked = is_overruled or any(part.is_self_marked for part in parts)
            is_hidden = unreleased_attempts and get_attempt_id(event) in unreleased_attempts
            review_cells = (
                event.day,
                event.time,
                learner,
                rename_map.resolve_question(event),
                " ".join(map(str, body["tags"])),
                body["mode"],
                body["attempt"],
                None if is_hidden else to_optional_int(body.get("seed")),
                None if is_hidden else corrections.get_effective_grade(event),
                "TRUE" if is_self_marked else "FALSE",
                to_optional_int(body.get("hints")) or 0,
                body["seconds"],
            )
            for part in parts:
                key = part.key if isinstance(part.key, (int, float)) else part.key_text
                response_cells = (part.id, part.type, part.response, part.display_text)
                mark_cells = (None, None, None) if is_hidden else (key, part.verdict, part.mistake)
                yield *review_cells, *response_cells, *mark_cells, event.id


def iter_review_ids(file: Path) -> Iterator[str]:
    """Yield the id of each review in the CSV export `file`."""
    csv.field_size_limit(MAX_LINE_BYTES)
    try:
        with file.open(encoding="utf-8-sig", errors="replace", newline="") as stream:
            review_ids = (row[-1] for row in islice(csv.reader(stream), 1, None) if row)
            yield from (review_id for review_id, parts in groupby(review_ids))
    except csv.Error as error:
        raise DrillError(f"{file} cannot be read as CSV: {error}.") from None
