"""Selection of an export's events: the whole log, or the named courses, assignments and topics."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from drill.core.cards import CARD_BANK
from drill.core.course import find_valid_course
from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.library.assignments import find_assignment_file, read_assignment
from drill.library.library import Library
from drill.library.shared_ids import find_bank_key
from drill.progress import history, queries, storage
from drill.progress.attempts import Attempt, load_attempts
from drill.progress.export_filter import open_filtered_log
from drill.progress.log import EventLog
from drill.reports.scoring import filter_attempts
from drill.workspace.assignment_status import iter_attempt_statuses
from drill.workspace.workspace import Workspace


@dataclass(frozen=True)
class ExportSelection:
    """The events to export.

    `log` is `full_log`, or the subset of it that `scope_names` selects. `questions` are the ids of
    the exported questions that are in use.
    """

    log: EventLog
    full_log: EventLog
    questions: Collection[str]
    scope_names: list[str]

    def count_missing_events(self, event_ids: Iterable[str]) -> int:
        """Count the `event_ids` that are missing from the selection, ignoring undone answers."""
        db = self.log.db
        corrections = history.load_corrections(self.full_log.db)
        with db.begin_read():
            missing_ids = [
                event_id for event_id in event_ids if not storage.has_event(db.connection, event_id)
            ]
        return sum(
            not any(
                map(
                    corrections.is_voided,
                    history.select_events(self.full_log.db, "where id = ?", [event_id]),
                )
            )
            for event_id in missing_ids
        )


@contextmanager
def open_export_selection(
    workspace: Workspace, names: Collection[str]
) -> Iterator[ExportSelection]:
    """Select the events of `names`, each of which is a course, an assignment or a topic."""
    library = workspace.library
    full_log = workspace.log
    if not names and not library.is_partial:
        yield ExportSelection(full_log, full_log, library.types, [])
        return
    if library.is_partial and library.diagnostics:
        raise DrillError("Nothing was exported, because a bank that you named cannot be read.")
    all_attempts = load_attempts(full_log, library.renames)
    attempts: list[Attempt] = []
    topics = [] if names else [f"bank:{bank}" for bank in library.banks]
    scope_names = [] if names else list(library.banks)
    for name in names:
        if assignment_attempts := _find_assignment_attempts(workspace, name, all_attempts):
            attempts += assignment_attempts
            scope_names.append(assignment_attempts[0].assignment_id)
            continue
        course_banks, course_attempts = _find_course_contents(workspace, name, all_attempts)
        attempts += course_attempts
        topics += [f"bank:{bank}" for bank in course_banks]
        if not (course_banks or course_attempts):
            topics.append(name)
        scope_names.append(name)
    selection = library.resolve_topics(topics)
    # A whole bank includes the questions that have since been removed from it.
    questions = set(selection.types)
    known_banks = {bank.id: bank for bank in library.excluded_banks} | library.banks
    for bank in selection.banks:
        studied_questions = queries.list_questions_with_history(full_log.db, bank)
        questions.update(
            question
            for question in studied_questions
            if find_bank_key(known_banks, question) == bank
        )
    lessons = selection.lessons | (set(selection.banks) & library.syllabus.lessons.keys())
    attempts += _filter_by_banks(all_attempts, library, selection.banks)
    with open_filtered_log(full_log, questions, lessons, attempts) as filtered_log:
        filtered_log.rename_questions(workspace.renames.moves)
        yield ExportSelection(filtered_log, full_log, selection.types, scope_names)


def _find_assignment_attempts(
    workspace: Workspace, name: str, attempts: list[Attempt]
) -> list[Attempt]:
    """Return the `attempts` at the assignment whose id or path is `name`."""
    library = workspace.library
    if file := find_assignment_file(library, name):
        with closing(
            workspace.open_assignment_library(file.absolute().parent)
        ) as assignment_library:
            assignment = read_assignment(file, assignment_library)
        matches = load_attempts(workspace.log, assignment.renames, assignment.id)
        matches = filter_attempts(assignment, matches)
        if not matches and not library.resolve_topics([name], strict=False).types:
            raise DrillError(f"You have not started {assignment.title}, so there is no export.")
        return matches
    matches = [attempt for attempt in attempts if attempt.assignment_id == name]
    if (
        len(
            {
                (attempt.course, attempt.title, *attempt.start_event.body["sources"])
                for attempt in matches
            }
        )
        > 1
    ):
        raise DrillError(
            f"You have taken several assignments called `{name}`. Name one by its file."
        )
    return matches


def _find_course_contents(
    workspace: Workspace, course_id: str, attempts: list[Attempt]
) -> tuple[list[str], list[Attempt]]:
    """Return the ids of the banks in the course `course_id`, and those of `attempts` in it."""

    def is_in_course(file: Path) -> bool:
        course = find_valid_course(file.parent)
        return course is not None and course.id == course_id

    library = workspace.library
    file_banks = (bank for bank in library.banks.values() if bank.id != CARD_BANK)
    banks = [bank.id for bank in file_banks if not bank.is_built_in and is_in_course(bank.file)]
    matches = [attempt for attempt in attempts if attempt.course == course_id]
    # An attempt that started before `course.toml` existed has no course id.
    entries = {file: entry for file, entry in library.assignments.items() if is_in_course(file)}
    for _, status in iter_attempt_statuses(workspace, entries):
        matches += status.attempts
    return banks, matches


def _filter_by_banks(
    attempts: list[Attempt], library: Library, banks: Collection[str]
) -> Iterator[Attempt]:
    """Yield the `attempts` that use a non-built-in bank in `banks`, or use only `banks`."""
    instructor_banks = {bank for bank in banks if not library.banks[bank].is_built_in}
    for attempt in attempts:
        used_banks = {get_bank_id(task.question) for task in attempt.tasks}
        if used_banks & instructor_banks or (used_banks and used_banks.issubset(banks)):
            yield attempt
