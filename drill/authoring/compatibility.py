"""Course-level checks: the course file, and the release of drill that the course requires."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from drill.bank.loader import LoadResult
from drill.bank.models import get_cases, list_parts, list_steps
from drill.bank.origin import Diagnostic
from drill.core.course import find_course
from drill.core.errors import DiagnosticsError, LocatedDiagnostic


def check_course_files(results: Mapping[Path, LoadResult]) -> Iterator[LocatedDiagnostic]:
    """Yield each course file's diagnostics, and a warning at each field that needs drill 0.3."""
    has_assignment = any(result.assignment for result in results.values())
    for file, result in results.items():
        try:
            is_in_course = find_course(file.parent) is not None
        except DiagnosticsError as error:
            yield from error.diagnostics
            continue
        if is_in_course or has_assignment:
            diagnostics = (
                Diagnostic(
                    path, f"{feature} needs drill 0.3, so ask learners to upgrade.", "warning"
                )
                for path, feature in _iter_new_features(result)
            )
            yield from result.source.locate_diagnostics((), diagnostics)


def _iter_new_features(result: LoadResult) -> Iterator[tuple[tuple[str | int, ...], str]]:
    """Yield the field path and a description of each feature that release 0.2.0 refuses."""
    if assignment := result.assignment:
        for field in ("opens", "due"):
            if isinstance(getattr(assignment, field), datetime):
                yield (field,), f"A time of day in `{field}`"
    for index, lesson in enumerate(result.bank.lessons if result.bank else ()):
        for field in ("terms", "formulas"):
            if field in lesson.model_fields_set:
                yield ("lessons", index, field), f"`{field}`"
    for index, entry in enumerate(result.bank.questions if result.bank else ()):
        parts = (part for case in get_cases(entry) for _, part in list_parts(case))
        if any(part.working_lines is not None for part in parts):
            yield ("questions", index), "`working_lines`"
        if any(map(list_steps, get_cases(entry))):
            yield ("questions", index), "`steps`"
        if get_cases(entry)[0].difficulty is not None:
            yield ("questions", index), "`difficulty`"
