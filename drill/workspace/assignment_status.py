"""The assignments in use, and the learner's progress in each."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from drill.core.course import find_valid_course, get_timezone
from drill.core.deadlines import CourseTime
from drill.core.text_format import format_points
from drill.library.assignments import Assignment, read_assignment, resolve_assignment
from drill.library.catalogue import AssignmentEntry
from drill.library.library import Library
from drill.progress import history
from drill.progress.attempts import Attempt, load_attempts
from drill.progress.events import EventKind
from drill.progress.log import EventLog
from drill.reports.scoring import AttemptScore, filter_attempts, score_attempt, select_attempt
from drill.workspace.workspace import Workspace


@dataclass(frozen=True)
class AttemptStatus:
    """A learner's `attempts` at one assignment, and the `score` of the graded `attempt`.

    `is_over` is true if `attempt` is complete or its time limit has expired.
    """

    attempts: list[Attempt]
    attempt: Attempt
    score: AttemptScore
    is_over: bool


@dataclass(frozen=True)
class AssignmentStatus:
    """A row in the list of assignments. `name` is its id, or its path if the id is ambiguous."""

    file: Path
    name: str
    title: str
    status: str
    is_done: bool
    is_late: bool


def open_assignment(workspace: Workspace, file: Path) -> Assignment:
    """Read the assignment in `file`, and switch the library of `workspace` to its banks."""
    workspace.use_assignment_banks(file.absolute())
    return read_assignment(file, workspace.library)


def get_attempt_status(log: EventLog, assignment: Assignment) -> AttemptStatus | None:
    """Return the status of the attempts in `log` at `assignment`, or None if there are none."""
    attempts = filter_attempts(assignment, load_attempts(log, assignment.renames, assignment.id))
    if not (attempt := select_attempt(assignment, attempts)):
        return None
    score = score_attempt(assignment, attempt.tasks, attempt.shares)
    is_over = score.is_complete or attempt.is_expired(assignment.minutes, log.clock())
    return AttemptStatus(attempts, attempt, score, is_over)


def format_score(score: AttemptScore) -> str:
    """Format `score` as the points earned out of the maximum."""
    return f"{round(score.points, 2):g} of {format_points(round(score.assignment.out_of, 2))}"


def iter_attempt_statuses(
    workspace: Workspace, entries: Mapping[Path, AssignmentEntry]
) -> Iterator[tuple[Path, AttemptStatus]]:
    """Yield the file and the status of each of `entries` that has an attempt."""
    log = workspace.log
    started_ids = {
        event.body["assignment"]
        for event in history.list_events_of_kind(log.db, EventKind.ASSIGNMENT)
    }
    with ExitStack() as stack:

        @cache
        def open_library(directory: Path) -> Library:
            return stack.enter_context(closing(workspace.open_assignment_library(directory)))

        for file, entry in entries.items():
            if entry.id in started_ids:
                course = find_valid_course(file.parent)
                assignment = resolve_assignment(entry, course, open_library(file.parent))
                if status := get_attempt_status(log, assignment):
                    yield file, status


def find_unreleased_attempts(workspace: Workspace) -> set[str]:
    """Return the ids of the resumable attempts, whose answer keys must not be disclosed."""
    log = workspace.log
    library = workspace.library
    is_over = {
        attempt.id: attempt.is_complete(attempt.task_lists[-1])
        or attempt.is_expired(attempt.minutes, log.clock())
        for attempt in load_attempts(log, library.renames)
    }
    # The current assignment file, if it is in use, may differ from the tasks that the attempt
    # recorded.
    for _, status in iter_attempt_statuses(workspace, library.assignments):
        is_over |= {attempt.id: status.is_over for attempt in status.attempts}
    return {attempt_id for attempt_id in is_over if not is_over[attempt_id]}


def list_assignments(workspace: Workspace) -> list[AssignmentStatus]:
    """List the opened assignments: pending, then overdue, then finished, each by due date.

    A finished assignment is omitted once its due date has passed.
    """
    entries = workspace.library.assignments
    statuses = dict(iter_attempt_statuses(workspace, entries))
    ids = [entry.id for entry in entries.values()]
    now = workspace.log.clock()
    rows = []
    for file, entry in sorted(entries.items(), key=lambda pair: (not pair[1].due, pair[1].due)):
        timezone = get_timezone(file)
        opens = CourseTime.from_iso(entry.opens, timezone)
        due = CourseTime.from_iso(entry.due, timezone)
        status = statuses.get(file)
        is_done = bool(status and status.is_over)
        is_past = due is not None and now > due.end
        if (opens and now < opens.start) or (is_done and is_past):
            continue
        name = entry.id if ids.count(entry.id) == 1 else str(file)
        text = _format_status(status, due, is_past=is_past)
        rows.append(AssignmentStatus(file, name, entry.title, text, is_done, is_past))
    return sorted(rows, key=lambda row: (row.is_done, row.is_late))


def _format_status(status: AttemptStatus | None, due: CourseTime | None, *, is_past: bool) -> str:
    if status and status.is_over:
        return f"done, {format_score(status.score)}"
    phrases = []
    if due:
        phrases.append(f"{'was due' if is_past else 'due'} {due}")
    if status:
        phrases.append(
            f"{status.score.answer_count} of {status.score.assignment.question_count} answered"
        )
    return ", ".join(phrases) or "not begun"
