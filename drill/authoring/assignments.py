"""The checks that `drill check` runs on an assignment that passed validation."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path

from drill.bank.loader import LoadResult
from drill.bank.origin import Diagnostic
from drill.core.course import find_valid_course
from drill.core.errors import DiagnosticsError, DrillError, LocatedDiagnostic
from drill.library.assignments import Assignment, has_open_part, read_assignment
from drill.library.library import Library
from drill.library.selection import open_assignment_library


def check_assignment(
    file: Path, load_results: Mapping[Path, LoadResult], bank_files: Sequence[Path]
) -> list[LocatedDiagnostic]:
    """Return the diagnostics of the assignment `file`. `load_results` covers every checked file."""
    with closing(open_assignment_library(file.parent, bank_files, None)) as library:
        try:
            assignment = read_assignment(file, library)
        except DiagnosticsError as error:
            return error.diagnostics
        diagnostics = list(_check_assigned_questions(assignment, library))
    files_with_same_id = (
        other_file
        for other_file, result in load_results.items()
        if result.assignment
        and result.assignment.assignment == assignment.id
        and find_valid_course(other_file.parent) == find_valid_course(file.parent)
    )
    if (first_file := next(files_with_same_id)) != file:
        message = (
            f"`{assignment.id}` is already the id of {first_file}. Give this one a different id."
        )
        diagnostics.append(Diagnostic(("assignment",), message))
    return load_results[file].source.locate_diagnostics((), diagnostics)


def _check_assigned_questions(assignment: Assignment, library: Library) -> Iterator[Diagnostic]:
    """Yield each question's diagnostics once, at the first item that can select it."""
    first_item_indices: dict[str, int] = {}
    for index, item in enumerate(assignment.items):
        for question_id in item.questions:
            first_item_indices.setdefault(question_id, index)
    for question_id, index in first_item_indices.items():
        try:
            library.build_variant(question_id, 0)
        except DrillError as error:
            yield Diagnostic(("questions", index), f"`{question_id}` cannot be built.\n  {error}")
        if has_open_part(library, question_id):
            message = f"`{question_id}` is open, so in drill the learner marks it."
            yield Diagnostic(("questions", index), message, "warning")
