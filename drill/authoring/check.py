"""The `drill check` command, which builds many variants of each item and reports diagnostics."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from drill.authoring import rounding, simulations, variant_checks
from drill.authoring.assignments import check_assignment
from drill.authoring.compatibility import check_course_files
from drill.authoring.glossary_checks import check_duplicate_terms, check_glossary_fields
from drill.authoring.guessing import FixedGuessCheck
from drill.authoring.images import check_images
from drill.bank.base import FieldPath
from drill.bank.lessons import Lesson
from drill.bank.loader import LoadResult, load_file
from drill.bank.models import Bank, QuestionEntry, get_cases
from drill.bank.origin import Diagnostic, Origin
from drill.bank.tables import read_table
from drill.core.errors import DrillError, LocatedDiagnostic, Severity
from drill.core.parallel import map_in_parallel
from drill.library.catalogue import find_conflicts
from drill.library.indexing import create_bank_entry
from drill.library.selection import get_built_in_id, list_built_in_files
from drill.library.shared_ids import find_id_collisions
from drill.questions.build import build_lesson_scope, build_variant_unlocated
from drill.questions.cases import Case, list_cases
from drill.questions.formulas import find_static_errors, is_seed_dependent
from drill.questions.sampling import DiagnosticError

DEFAULT_SEED_COUNT = 100
LESSON_SEED_COUNT = 3
# About a second's work. Starting another process for less would cost more than it saves.
VARIANTS_PER_PROCESS = 1000


class _CheckTask(NamedTuple):
    item: QuestionEntry | Lesson
    origin: Origin
    seed_count: int

    @property
    def variant_count(self) -> int:
        """The approximate number of variants that the task builds."""
        if isinstance(self.item, Lesson):
            return 0
        return sum(self.seed_count for case in get_cases(self.item) if case.let)

    def run(self) -> list[Diagnostic]:
        return check_item(self.item, self.origin, self.seed_count)


def check_files(
    files: Sequence[Path],
    seed_count: int = DEFAULT_SEED_COUNT,
    report_progress: Callable[[int, int], None] = lambda completed_count, total_count: None,
    other_files: Sequence[Path] = (),
    core_count: int = 1,
    standalone_files: Collection[Path] = (),
) -> Iterator[LocatedDiagnostic]:
    """Yield the diagnostics of `files`, building `seed_count` variants of each case.

    An assignment's questions may be in `other_files`, which are not checked. `standalone_files`
    were named directly, rather than found in a course's directory.
    """
    load_results = {file: load_file(file) for file in files}
    banks = {
        file: load_result.bank for file, load_result in load_results.items() if load_result.bank
    }
    id_conflicts = find_conflicts([create_bank_entry(file, bank) for file, bank in banks.items()])
    tasks = [
        task for file, bank in banks.items() for task in _iter_check_tasks(file, bank, seed_count)
    ]
    process_count = min(
        core_count, sum(task.variant_count for task in tasks) // VARIANTS_PER_PROCESS
    )
    item_diagnostics: dict[Path, dict[FieldPath, list[Diagnostic]]] = {
        file: {} for file in load_results
    }
    results = map_in_parallel(_CheckTask.run, tasks, process_count)
    for completed_count, (task, task_diagnostics) in enumerate(zip(tasks, results, strict=True), 1):
        item_diagnostics[task.origin.file][task.origin.field_path] = task_diagnostics
        report_progress(completed_count, len(tasks))
    course_diagnostics = dict.fromkeys(check_course_files(load_results))
    yield from course_diagnostics
    for file, load_result in load_results.items():
        diagnostics = load_result.diagnostics + id_conflicts.get(file, [])
        if load_result.assignment and not load_result.errors:
            diagnostics += check_assignment(file, load_results, [*files, *other_files])
        if load_result.bank:
            is_standalone = file in standalone_files
            diagnostics += _check_built_in_ids(file, load_result.bank, is_standalone=is_standalone)
        diagnostics += _locate_bank_diagnostics(file, load_result, item_diagnostics[file])
        diagnostics = [
            diagnostic for diagnostic in diagnostics if diagnostic not in course_diagnostics
        ]
        yield from sorted(dict.fromkeys(diagnostics), key=lambda diagnostic: diagnostic.line)


def _check_built_in_ids(file: Path, bank: Bank, *, is_standalone: bool) -> list[LocatedDiagnostic]:
    """Report the ids that `bank` shares with a built-in bank: warnings if it can replace it."""
    for built_in_file in list_built_in_files():
        is_candidate = get_built_in_id(built_in_file) == bank.bank
        if (
            is_candidate
            and not file.samefile(built_in_file)
            and (built_in_bank := load_file(built_in_file).bank)
        ):
            built_in = create_bank_entry(built_in_file, built_in_bank)
            severity: Severity = (
                "warning" if is_standalone or built_in.is_in_foundations else "error"
            )
            return find_id_collisions(create_bank_entry(file, bank), [built_in], severity)
    return []


def check_bank_items(
    file: Path, load_result: LoadResult, seed_count: int
) -> Iterator[LocatedDiagnostic]:
    """Return the diagnostics of one bank's tables, lessons and questions."""
    tasks = _iter_check_tasks(file, load_result.bank, seed_count) if load_result.bank else ()
    return _locate_bank_diagnostics(
        file, load_result, {task.origin.field_path: task.run() for task in tasks}
    )


def _iter_check_tasks(file: Path, bank: Bank, seed_count: int) -> Iterator[_CheckTask]:
    for section in ("lessons", "questions"):
        for index, item in enumerate(getattr(bank, section)):
            yield _CheckTask(
                item, Origin(file, bank.bank, bank.tables, (section, index)), seed_count
            )


def _locate_bank_diagnostics(
    file: Path, load_result: LoadResult, item_diagnostics: dict[FieldPath, list[Diagnostic]]
) -> Iterator[LocatedDiagnostic]:
    """Yield the diagnostics of the bank's tables, then `item_diagnostics`, each with its line."""
    if (bank := load_result.bank) is None:
        return
    yield from load_result.source.locate_diagnostics((), check_duplicate_terms(bank))
    table_errors = set()
    for name, path in bank.tables.items():
        try:
            for warning in read_table(file.parent, path).warnings:
                yield from load_result.source.locate_diagnostics(
                    ("tables", name), [Diagnostic((), warning, "warning")]
                )
        except DrillError as error:
            table_errors.add(str(error))
            yield from load_result.source.locate_diagnostics(
                ("tables", name), [Diagnostic((), str(error))]
            )
    for field_path, diagnostics in item_diagnostics.items():
        # A table that cannot be read is reported once, not by every question that uses it.
        unreported_diagnostics = (
            diagnostic
            for diagnostic in diagnostics
            if not diagnostic.message.startswith(tuple(table_errors))
        )
        yield from load_result.source.locate_diagnostics(field_path, unreported_diagnostics)


def check_item(item: QuestionEntry | Lesson, origin: Origin, seed_count: int) -> list[Diagnostic]:
    """Return the diagnostics of one question or lesson, over at most `seed_count` seeds."""
    if isinstance(item, Lesson):
        diagnostics = list(find_static_errors(item, origin.tables))
        diagnostics = diagnostics or _check_lesson(item, origin, min(seed_count, LESSON_SEED_COUNT))
        return [*diagnostics, *check_glossary_fields(item)]
    cases = list_cases(item)
    guess_check = FixedGuessCheck(len(cases), seed_count)
    diagnostics = [
        replace(diagnostic, field_path=(*case.field_path, *diagnostic.field_path))
        for case in cases
        for diagnostic in _check_case(case, origin, seed_count, guess_check)
    ]
    # An error may have stopped the seed loop early, leaving too few variants for the guess check.
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        return diagnostics
    return [*diagnostics, *guess_check.iter_diagnostics()]


def _append_context(diagnostic: Diagnostic, context: str) -> Diagnostic:
    return replace(diagnostic, message=f"{diagnostic.message} ({context})")


def _check_case(
    case: Case, origin: Origin, seed_count: int, guess_check: FixedGuessCheck
) -> list[Diagnostic]:
    question = case.question
    if static_errors := list(find_static_errors(question, origin.tables)):
        return static_errors
    # Without random draws, every seed builds the same variant.
    seed_count = seed_count if is_seed_dependent(question) else 1
    checks = (
        simulations.HiddenDrawCheck(question),
        variant_checks.CrossVariantCheck(question),
        rounding.RoundingCheck(question),
    )
    diagnostics: dict[object, Diagnostic] = {}
    for seed in case.seeds[:seed_count]:
        try:
            variant = build_variant_unlocated(case.entry, origin, seed)
            for diagnostic in variant_checks.check_variant(variant):
                diagnostics.setdefault(
                    diagnostic.field_path,
                    _append_context(diagnostic, f"seed {seed}") if seed_count > 1 else diagnostic,
                )
            for variant_check in checks:
                variant_check.add_variant(variant)
            guess_check.add_variant(variant)
        except DiagnosticError as error:
            return [*diagnostics.values(), _append_context(error.diagnostic, f"seed {seed}")]
    aggregate_diagnostics = (
        diagnostic for variant_check in checks for diagnostic in variant_check.iter_diagnostics()
    )
    return [
        *diagnostics.values(),
        *variant_checks.check_part_specs(variant),
        *aggregate_diagnostics,
    ]


def _check_lesson(lesson: Lesson, origin: Origin, seed_count: int) -> list[Diagnostic]:
    """Check each setting of each knob, then all knobs at their first and at their last settings."""
    knobs = lesson.knobs.items()
    settings = [{name: value} for name, knob in knobs for value in knob.values]
    settings += [{name: knob.values[end] for name, knob in knobs} for end in (0, -1)]
    first_seed = lesson.seed or 0
    runs = [(setting, first_seed) for setting in settings if setting]
    runs += [({}, seed) for seed in range(first_seed, first_seed + seed_count)]
    for knob_settings, seed in runs:
        try:
            scope = build_lesson_scope(lesson, origin, seed, knob_settings)
            diagnostics = list(variant_checks.check_prose(lesson, scope))
            diagnostics += check_images(lesson, scope, origin.file.parent)
        except DiagnosticError as error:
            diagnostics = [error.diagnostic]
        if diagnostics:
            context_labels = [
                f"lesson {lesson.id}",
                f"seed {seed}",
                *map(" = ".join, knob_settings.items()),
            ]
            return [
                _append_context(diagnostic, ", ".join(context_labels)) for diagnostic in diagnostics
            ]
    return []
