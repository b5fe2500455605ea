"""The jsonl export: a header that names the learner, then every event, losslessly."""

import hashlib
import json
import zlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
lazy import zipfile

from drill.core.errors import DrillError
from drill.progress.database import Database
from drill.progress.events import Event, EventKind, EventRow, parse_event, serialize_event
from drill.progress.history import REPLAY_ORDER_SQL, select_rows
from drill.progress.parsing import OutOfRangeError, extract_body_text, is_too_deep, parse_json

EXPORT_FORMAT_VERSION = 1
MAX_LINE_BYTES = 16 * 2**20

type ExportFile = Path | zipfile.Path


class NewerExportError(DrillError):
    """An export whose format is from a later release."""


class ExportHeader(NamedTuple):
    """The first line of an export.

    The first of `learner_ids` is the learner's own, and the rest are from merged logs. `due_counts`
    maps each day to its number of due questions, so that a class report need not replay the log.
    `sync_group` is the id shared by the machines that sync with each other.
    """

    learner: str
    event_count: int
    learner_ids: Sequence[str] = ()
    due_counts: Mapping[date, int] = {}
    limited_to: Sequence[str] = ()
    sync_group: str = ""

    @property
    def json_line(self) -> str:
        fields: dict[str, object] = {
            "kind": "drill export",
            "format": EXPORT_FORMAT_VERSION,
            "learner": self.learner,
            "events": self.event_count,
            "due": {day.isoformat(): count for day, count in self.due_counts.items()},
        }
        if self.learner_ids:
            fields |= {"learner_id": self.learner_ids[0], "merged_ids": self.learner_ids[1:]}
        if self.limited_to:
            fields["limited_to"] = self.limited_to
        if self.sync_group:
            fields["circle"] = self.sync_group
        return f"{json.dumps(fields)}\n"


def derive_learner_id(first_review_id: str) -> str:
    """Derive a learner id from the id of the first review on a machine.

    The device id is unsuitable, since every copy of a prepared home shares it.
    """
    return hashlib.sha256(first_review_id.encode()).hexdigest()[:16]


def list_learner_ids(db: Database) -> list[str]:
    """Return the learner id of each device that has reviews, ordered by its first review."""
    query = (
        "select id, min(printf('%s %020d %s', time, sequence, id)) from events"
        " where kind = 'review' group by device order by 2"
    )
    return [derive_learner_id(row[0]) for row in db.iter_rows(query)]


def iter_export_lines(
    db: Database, learner: str, ids: Sequence[str] | None = None, limited_to: Sequence[str] = ()
) -> Generator[str]:
    """Yield the header line, then each event's line. Equal logs give equal lines on any machine."""
    with db.begin_read():
        query = "select due, count(*) from standings where due and not suspended group by due"
        due_counts = {date.fromordinal(day): count for day, count in db.iter_rows(query)}
        count = db.fetch_value("select count(*) from events")
        yield ExportHeader(
            learner, count, list_learner_ids(db) if ids is None else ids, due_counts, limited_to
        ).json_line
        for row in select_rows(db, REPLAY_ORDER_SQL):
            yield row.json_line


def _iter_records(file: ExportFile) -> Iterator[tuple[int, str, Any]]:
    """Yield the number, text and parsed JSON (None if invalid) of each non-blank line of `file`."""
    try:
        with file.open(encoding="utf-8-sig") as stream:
            for line_number, line in enumerate(
                iter(partial(stream.readline, MAX_LINE_BYTES), ""), 1
            ):
                if len(line) == MAX_LINE_BYTES:
                    raise DrillError(
                        f"{file}:{line_number}: a line is over {MAX_LINE_BYTES >> 20} MB."
                    )
                try:
                    fields = parse_json(line)
                except OutOfRangeError:
                    raise DrillError(f"{file}:{line_number}: a number is out of range.") from None
                except ValueError, RecursionError:
                    if line.isspace():
                        continue
                    fields = None
                yield line_number, line, None if is_too_deep(line, fields) else fields
    except OSError as error:
        raise DrillError(f"{file} cannot be read: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise DrillError(f"{file} cannot be read from its zip: {error}.") from None
    except UnicodeDecodeError:
        raise DrillError(
            f"{file} is not a drill export: it is not UTF-8 text. {_EXPORT_HINT}"
        ) from None


_EXPORT_HINT = "Make one with `drill export --format jsonl -o FILE`."


class Export[File: ExportFile = Path](NamedTuple):
    """An open export. `lines` pairs each event with its source line.

    `lines` can be consumed once, through `events` or `rows`. It raises `DrillError` at an invalid
    line, or if the file is truncated.
    """

    file: File
    header: ExportHeader
    lines: Iterator[tuple[Event, str]]

    @property
    def events(self) -> Iterator[Event]:
        return (event for event, _ in self.lines)

    @property
    def rows(self) -> Iterator[EventRow]:
        """The events as database rows.

        Reviews, the bulk of a log, reuse their serialized bodies.
        """
        for event, line in self.lines:
            yield serialize_event(
                event, extract_body_text(line) if event.kind == EventKind.REVIEW else None
            )


def open_export[File: ExportFile](file: File) -> Export[File]:
    """Read the header of `file`, and return an `Export` that reads its events lazily."""
    records = _iter_records(file)
    match next(records, None):
        case (_, _, {"kind": "drill export", "format": int(version), **fields}):
            if version > EXPORT_FORMAT_VERSION:
                raise NewerExportError(
                    f"{file} comes from a newer drill. Upgrade drill to read it."
                )
            if header := _parse_header(fields):
                return Export(file, header, _iter_events(file, records, header.event_count))
    raise DrillError(f"{file} is not a drill export in jsonl. {_EXPORT_HINT}")


def _parse_header(fields: dict[Any, Any]) -> ExportHeader | None:
    learner = fields.get("learner")
    event_count = fields.get("events")
    if not isinstance(learner, str) or not isinstance(event_count, int):
        return None
    try:
        due_counts = {date.fromisoformat(day): int(n) for day, n in fields.get("due", {}).items()}
        ids = [fields.get("learner_id"), *fields.get("merged_ids", ())]
        limited_to = list(map(str, fields.get("limited_to", ())))
    except ValueError, TypeError, AttributeError, OverflowError:
        return None
    valid_ids = [candidate_id for candidate_id in ids if isinstance(candidate_id, str)]
    return ExportHeader(
        learner, event_count, valid_ids, due_counts, limited_to, str(fields.get("circle", ""))
    )


def _iter_events(
    file: ExportFile, records: Iterator[tuple[int, str, Any]], expected_count: int
) -> Iterator[tuple[Event, str]]:
    event_count = 0
    for line_number, line, fields in records:
        if (event := parse_event(fields)) is None:
            if fields is None and event_count < expected_count and next(records, None) is None:
                break
            raise DrillError(
                f"{file}:{line_number}: this line is not a drill event. Export it again."
            )
        event_count += 1
        yield event, line
    if event_count < expected_count:
        raise DrillError(
            f"{file} is incomplete: it holds {event_count:,} of its {expected_count:,} "
            f"events. Export it again."
        )
