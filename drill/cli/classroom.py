"""`drill class`: a report on a class and its gradebook, from its learners' exports."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, redirect_stdout
from pathlib import Path

import click

from drill.cli import output_files
from drill.cli.options import (
    PATH_TYPE,
    BankPaths,
    force_option,
    json_option,
    open_workspace,
    output_option,
    resolve_bank_file,
)
from drill.cli.output import (
    format_progress_bar,
    print_document,
    print_json,
    print_stderr,
    print_stdout,
    show_spinner,
)
from drill.cli.output_files import choose_format, open_output_stream, validate_output_file
from drill.core.errors import DrillError
from drill.core.text_format import format_count
lazy from drill.core.clock import create_clock
lazy from drill.core.course import get_timezone
lazy from drill.core.deadlines import CourseTime, parse_date_or_time
lazy from drill.core.paths import Home
lazy from drill.core.settings import read_settings
lazy from drill.document.html import render_report_page
lazy from drill.document.safe_csv import write_csv
lazy from drill.formats.classroom import grades
lazy from drill.formats.classroom.roster import Student, read_roster
lazy from drill.formats.classroom.roster_matching import Roster
lazy from drill.formats.classroom.submissions import iter_submitted_files
lazy from drill.progress.exports import ExportFile
lazy from drill.reports.classroom import records
lazy from drill.reports.classroom.analysis import analyse_class
lazy from drill.reports.classroom.coverage import Coverage
lazy from drill.reports.classroom.gradebook import Gradebook, build_gradebook, combine_gradebooks
lazy from drill.reports.classroom.learners import Classroom, read_class
lazy from drill.reports.classroom.regrading import Regrader
lazy from drill.reports.classroom.report import render_class_report
lazy from drill.workspace.assignment_status import open_assignment

_REPORT_TYPES = {
    "text": output_files.CLASS_TEXT,
    "csv": output_files.CLASS_CSV,
    "html": output_files.CLASS_HTML,
}
_GRADEBOOK_TYPES = {
    "gradebook": output_files.GRADEBOOK,
    "canvas": output_files.CANVAS_GRADES,
    "moodle": output_files.MOODLE_GRADES,
}


@click.command("class")
@click.argument("paths", nargs=-1, required=True, type=PATH_TYPE, metavar="FILE...")
@click.option(
    "--assignment",
    "assignments",
    type=PATH_TYPE,
    multiple=True,
    metavar="FILE",
    help="Score only this assignment. Repeat it for a gradebook with a column for each.",
)
@click.option(
    "--bank",
    "banks",
    type=PATH_TYPE,
    multiple=True,
    help="Count only this bank: a file, a folder or an id. May be repeated.",
)
@click.option("--since", metavar="DATE", help="Count only answers from this date or time on.")
@click.option("--until", metavar="DATE", help="Count only answers up to this date or time.")
@click.option(
    "--roster", type=PATH_TYPE, metavar="CSV", help="Match the scores to this class list."
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice([*_REPORT_TYPES, *_GRADEBOOK_TYPES], case_sensitive=False),
    help=(
        "The default follows the output file's extension, and is otherwise text. "
        "The last three formats are CSV."
    ),
)
@output_option
@force_option
@json_option
def write_class_report(
    paths: tuple[Path, ...],
    assignments: tuple[Path, ...],
    banks: BankPaths,
    since: str | None,
    until: str | None,
    roster: Path | None,
    file_format: str | None,
    file: Path | None,
    *,
    force: bool,
    as_json: bool,
) -> int:
    """Make a class report or a gradebook from jsonl exports, or a folder or zip of them.

    Answers are marked again by your own copy of their bank. With --assignment or --roster, a .csv
    FILE is the gradebook. An export that cannot be read is named, the others are still used, and
    the exit status is 1.
    """
    file_format = _choose_report_format(
        "jsonl" if as_json else file_format,
        file,
        force=force,
        assignment_count=len(assignments),
        has_roster=bool(roster),
    )
    output_type = (
        output_files.CLASS_JSON if as_json else (_REPORT_TYPES | _GRADEBOOK_TYPES)[file_format]
    )
    with ExitStack() as stack:
        files = [export for path in paths for export in _iter_exports(path, stack)]
        exports = (path for path in (*paths, *files) if isinstance(path, Path))
        inputs = dict.fromkeys(exports, "one of the exports")
        inputs |= dict.fromkeys(banks, "one of the banks")
        inputs |= dict.fromkeys(assignments, "the assignment")
        if roster:
            inputs[roster] = "the roster"
        validate_output_file(file, output_type, force=force, inputs=inputs)
        students = read_roster(roster) if roster else None
        match_roster = Roster(students).match_export if students else None
        classrooms = [
            _open_classroom(assignment, banks, since, until, stack)
            for assignment in assignments or [None]
        ]
        with show_spinner("Reading") as set_status:
            errors = read_class(
                files,
                classrooms,
                match_roster,
                lambda *progress: set_status(format_progress_bar("Reading", *progress)),
            )
    duplicate_notices = (learner.identity.duplicate_notice for learner in classrooms[0].learners)
    for message in (*errors, *filter(None, duplicate_notices)):
        print_stderr(message)
    if not classrooms[0].learners:
        raise DrillError("There is no export to report on.")
    _print_answer_notices(classrooms)
    _write_report(classrooms, students, errors, file_format, file, output_type)
    return int(bool(errors))


def _iter_exports(path: Path, stack: ExitStack) -> Iterator[ExportFile]:
    """Yield the exports in `path`, whatever their names, and report those in the wrong format."""
    for file in iter_submitted_files(path, stack):
        # Each file in a zip is some student's submission, so none is skipped silently.
        if (
            file is path
            or not isinstance(file, Path)
            or file.suffix == ".jsonl"
            or output_files.matches_output_type(file, output_files.EXPORT_JSONL)
        ):
            yield file
        else:
            for output_type in (output_files.EXPORT_CSV, output_files.EXPORT_HTML):
                if output_files.matches_output_type(file, output_type):
                    print_stderr(
                        f"{file} is a {output_type.name}, which cannot be marked. Ask for a "
                        f".jsonl file."
                    )


def _choose_report_format(
    requested_format: str | None,
    file: Path | None,
    *,
    force: bool,
    assignment_count: int,
    has_roster: bool,
) -> str:
    """Return the output format, or raise `DrillError` if it cannot hold all the assignments."""
    file_format = choose_format(
        requested_format, file, ["csv"] if assignment_count > 1 else _REPORT_TYPES, force=force
    )
    if file_format == "csv" and not requested_format and (assignment_count or has_roster):
        file_format = "gradebook"
    if assignment_count > 1 and file_format not in ("gradebook", "canvas"):
        raise DrillError(
            "Several assignments make one gradebook, for a spreadsheet or for Canvas. For any "
            "other format, name one assignment at a time."
        )
    return file_format


def _parse_period(
    since: str | None, until: str | None, timezone: str
) -> tuple[CourseTime | None, CourseTime | None]:
    start, end = (
        CourseTime(parse_date_or_time(text), timezone) if text else None for text in (since, until)
    )
    if start and end and start.start >= end.end:
        raise DrillError(f"--since {start.value} is after --until {end.value}.")
    return start, end


def _open_classroom(
    assignment: Path | None,
    banks: BankPaths,
    since: str | None,
    until: str | None,
    stack: ExitStack,
) -> Classroom:
    """Return an empty classroom, whose banks stay open in `stack` for regrading."""
    if not (assignment or banks or read_settings(Home.find().settings).added):
        return Classroom(Coverage({}, *_parse_period(since, until, "")), None)
    files = tuple(map(_resolve_bank_path, banks))
    workspace = stack.enter_context(open_workspace(files, read_only=True))
    loaded_assignment = open_assignment(workspace, assignment) if assignment else None
    library = workspace.library
    if files and library.diagnostics:
        raise DrillError("There is no report, since a bank that you named cannot be read.")
    if files and not library.banks:
        raise DrillError("--bank names no bank. For an assignment, use --assignment.")
    # An assignment selects its own questions, so --bank then only locates them.
    ids_by_bank = (
        {bank.id: bank.ids for bank in library.banks.values()}
        if files and not loaded_assignment
        else {}
    )
    # Instructors cannot correct a built-in key, so built-in banks regrade only on request.
    regrading_bank_ids = [
        bank.id
        for bank in library.banks.values()
        if loaded_assignment or files or not bank.is_built_in
    ]
    course_file = assignment or (library.banks[min(ids_by_bank)].file if ids_by_bank else None)
    period = _parse_period(since, until, get_timezone(course_file) if course_file else "")
    coverage = Coverage(ids_by_bank, *period, loaded_assignment, library.renames)
    return Classroom(
        coverage, Regrader(library, regrading_bank_ids, should_force=bool(loaded_assignment))
    )


def _resolve_bank_path(name: Path) -> Path:
    return name if name.is_dir() else resolve_bank_file(str(name), ())


def _print_answer_notices(classrooms: list[Classroom]) -> None:
    """Report empty selections, and how many answers regrading changed or had to skip."""
    for classroom in classrooms:
        if not classroom.coverage.is_unfiltered and not any(
            learner.attempts for learner in classroom.learners
        ):
            print_stderr(f"{classroom.coverage.format_description()} The exports hold none.")
    regrades = [
        regrade
        for classroom in classrooms
        for learner in classroom.learners
        for regrade in learner.regrades
    ]
    skipped_count = sum(bool(regrade.failure_reason) for regrade in regrades)
    if changed_count := len(regrades) - skipped_count:
        print_stderr(f"Marking again changed {format_count(changed_count, 'mark')}.")
    if skipped_count:
        print_stderr(
            f"{format_count(skipped_count, 'answer')} could not be marked again. The notes say why."
        )


def _create_gradebooks(classrooms: list[Classroom]) -> dict[str, Gradebook]:
    """Return the gradebook of each of `classrooms`, by its assignment's id."""
    books = {}
    for classroom in classrooms:
        assignment_id = classroom.coverage.assignment.id if classroom.coverage.assignment else ""
        if assignment_id in books:
            raise DrillError(
                f"Two of the assignments are called `{assignment_id}`. Name only one of them."
            )
        books[assignment_id] = build_gradebook(classroom)
    return books


def _iter_score_warnings(book: Gradebook) -> Iterator[str]:
    learners = defaultdict(list)
    for score in book.scores:
        if score.warning:
            learners[score.warning].append(score.learner)
    for warning, names in learners.items():
        yield f"{book.title}, for {'; '.join(names)}: {warning}."


def _write_report(
    classrooms: list[Classroom],
    students: list[Student] | None,
    errors: list[str],
    file_format: str,
    file: Path | None,
    output_type: output_files.OutputType,
) -> None:
    classroom = classrooms[0]
    books = _create_gradebooks(classrooms)
    book = combine_gradebooks(books) if len(books) > 1 else next(iter(books.values()))
    notices = list(grades.iter_roster_notices(book, students))
    notices += [warning for part in books.values() for warning in _iter_score_warnings(part)]
    table = None
    if file_format == "canvas":
        table = grades.create_canvas_table(list(books.values()), students)
    elif file_format == "moodle":
        table = grades.create_moodle_table(book, students)
    elif file_format == "gradebook":
        table = grades.create_spreadsheet(book, students)
    for notice in (*notices, *(table.notices if table else ())):
        print_stderr(notice)
    with open_output_stream(file, output_type) as stream, redirect_stdout(stream):
        if table:
            write_csv(stream, table.rows)
            return
        analysis = analyse_class(classroom, create_clock()().date())
        if file_format == "jsonl":
            for record in records.iter_records(analysis, book):
                print_json(record)
        elif file_format == "csv":
            write_csv(stream, records.iter_spreadsheet_rows(analysis, book))
        elif file_format == "html":
            print_stdout(
                render_report_page(
                    "Class report", render_class_report(analysis, book, [*errors, *notices])
                )
            )
        else:
            print_document(render_class_report(analysis, book, []))
