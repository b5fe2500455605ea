"""`drill publish`: an assignment or a bank as papers, or as a file for Canvas or Moodle."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

import click

from drill.cli import output_files
from drill.cli.options import (
    PATH_TYPE,
    SEED_TYPE,
    BankPaths,
    bank_option,
    force_option,
    load_library,
    open_workspace,
    resolve_bank_file,
    resolve_seed,
)
from drill.cli.output import format_progress_bar, print_stderr, show_spinner
from drill.cli.output_files import (
    choose_format,
    is_stdout,
    open_output_stream,
    validate_output_file,
)
from drill.core.errors import DrillError
from drill.core.files import is_stream
from drill.core.limits import MAX_WORKING_LINES
from drill.core.text_format import format_count
lazy from drill.formats.classroom.roster import Student, read_roster
lazy from drill.formats.moodle import writer as moodle
lazy from drill.formats.publishing.paper import exam, key
lazy from drill.formats.publishing.publication import Paper, PlatformQuiz, encode_chunks
lazy from drill.formats.publishing.versions import PublicationSource
lazy from drill.formats.qti import package as qti
lazy from drill.library.assignments import is_assignment_file
lazy from drill.questions.embedding import collect_image_warnings
lazy from drill.workspace.assignment_status import open_assignment

_OUTPUT_TYPES = {
    "html": output_files.WORKSHEET,
    "moodle": output_files.MOODLE,
    "qti": output_files.QTI,
}


class _PublishReport(NamedTuple):
    """The warnings about the published files, and a one-line `summary` of their contents."""

    cautions: list[str]
    summary: str


@click.command("publish")
@click.argument("name", metavar="SOURCE")
@click.option(
    "--format",
    "file_format",
    type=click.Choice(list(_OUTPUT_TYPES), case_sensitive=False),
    help="The default is moodle for a .xml FILE, qti (for Canvas) for a .zip, and otherwise html.",
)
@click.option(
    "--count",
    type=click.IntRange(1),
    help=(
        "How many versions of the paper or quiz, or variants of each question, to make. "
        "The default is 1, or one for each student in the roster."
    ),
)
@click.option(
    "--roster", type=PATH_TYPE, metavar="CSV", help="Print a named copy for each student."
)
@click.option(
    "--working-lines",
    type=click.IntRange(0, MAX_WORKING_LINES),
    metavar="N",
    help="Lines of space on paper for each numeric or open part that sets no working_lines.",
)
@click.option(
    "--seed",
    type=SEED_TYPE,
    help="The same seed makes the same versions. The default is a random one.",
)
@click.option(
    "--output",
    "-o",
    "file",
    type=PATH_TYPE,
    required=True,
    metavar="FILE",
    help="The file to write. For papers, the answer key goes beside it as FILE-key.html.",
)
@force_option
@bank_option
def publish_source(
    name: str,
    file_format: str | None,
    count: int | None,
    roster: Path | None,
    working_lines: int | None,
    seed: int | None,
    file: Path,
    *,
    force: bool,
    banks: BankPaths,
) -> None:
    """Write exam papers with their answer key, or a quiz for Canvas or Moodle.

    SOURCE is the file of an assignment or of a bank, or the id of one in use.
    """
    source_file = _resolve_source_file(name, banks)
    source = click.get_current_context().with_resource(_open_source(source_file, banks))
    inputs = _describe_inputs(source_file, source)
    file_format = choose_format(file_format, file, _OUTPUT_TYPES, force=force)
    seed = resolve_seed(seed)
    if file_format == "qti" and is_stdout(file) and sys.stdout.isatty():
        raise DrillError("A QTI package is a zip file. Name a file, as in -o quiz.zip.")
    if working_lines is not None and file_format != "html":
        raise DrillError(f"--working-lines is only for papers, but the format is {file_format}.")
    students = []
    if roster:
        if file_format != "html":
            raise DrillError(
                "--roster is only for papers. Canvas and Moodle have their own lists of students."
            )
        students = read_roster(roster)
        inputs[roster] = "the roster"
    count = count or len(students) or 1
    if students:
        count = min(count, len(students))
    targets = {file: _OUTPUT_TYPES[file_format]}
    key_file = None
    if file_format == "html" and not (is_stdout(file) or is_stream(file)):
        key_file = file.with_name(f"{file.stem}-key{file.suffix}")
        targets[key_file] = output_files.ANSWER_KEY
    for target, output_type in targets.items():
        validate_output_file(target, output_type, force=force, inputs=inputs)

    # No file is replaced unless all are complete, so papers and key come from the same run.
    with ExitStack() as outputs, show_spinner("Building") as set_status:

        def report_progress(step: int, step_count: int) -> None:
            set_status(format_progress_bar("Building", step, step_count))

        def open_output(path: Path) -> BinaryIO:
            set_status("Drawing")
            return outputs.enter_context(open_output_stream(path, targets[path])).buffer

        if file_format == "html":
            papers = source.build_papers(count, seed, report_progress)
            chunks = exam.render_exam(source.assignment, papers, students, working_lines)
            _write_chunks(open_output(file), chunks)
            if key_file:
                chunks = key.render_answer_key(source.assignment, papers, students)
                _write_chunks(open_output(key_file), chunks)
            report = _describe_papers(papers, students)
        elif file_format == "moodle":
            quiz = source.build_quiz(count, seed, report_progress)
            _write_chunks(open_output(file), moodle.render_moodle_xml(quiz))
            report = _describe_quizzes([quiz], count, moodle.iter_moodle_warnings(quiz))
        else:
            quizzes = source.build_canvas_quizzes(count, seed, report_progress)
            report = _describe_quizzes(
                quizzes, count, qti.write_package(open_output(file), quizzes)
            )
    for caution in dict.fromkeys(report.cautions):
        print_stderr(caution)
    if file_format == "html" and not key_file:
        print_stderr(f"No answer key is written. To get one: -o FILE --seed {seed}")
    destination = "to stdout" if is_stdout(file) else " and ".join(map(str, targets))
    print_stderr(f"Wrote {destination}: {report.summary}, from seed {seed}.")


def _resolve_source_file(name: str, banks: BankPaths) -> Path:
    if not Path(name).is_file():
        library = load_library(banks, quiet=True)
        for file, assignment in library.assignments.items():
            if assignment.id == name and name not in library.banks:
                return file
    return resolve_bank_file(name, banks)


@contextmanager
def _open_source(file: Path, banks: BankPaths) -> Iterator[PublicationSource]:

    if is_assignment_file(file):
        with open_workspace(banks, read_only=True) as workspace:
            yield PublicationSource(open_assignment(workspace, file), workspace.library)
    else:
        library = load_library((file,))
        if not library.types:
            raise DrillError(f"{file} has no question to publish.")
        yield PublicationSource.from_bank(library)


def _describe_inputs(file: Path, source: PublicationSource) -> dict[Path, str]:
    """Return a description of each input file, by path. These must not be overwritten."""
    inputs = {file: "the bank itself" if source.is_whole_bank else "the assignment itself"}
    for bank in source.library.banks.values():
        inputs.setdefault(bank.file, "one of the banks")
        for table in bank.tables.values():
            inputs[bank.file.parent / table] = "one of the bank's tables"
    return inputs


def _write_chunks(stream: BinaryIO, chunks: Iterable[str]) -> None:
    stream.writelines(encode_chunks(chunks))
    stream.flush()


def _describe_papers(papers: list[Paper], students: list[Student]) -> _PublishReport:
    variants = (variant for paper in papers for variant in paper.variants)
    summary = (
        f"{format_count(len(papers), 'variant')} of "
        f"{format_count(len(papers[0].questions), 'question')}"
    )
    if students:
        summary += f", for {format_count(len(students), 'student')}"
    return _PublishReport(
        [*exam.iter_paper_warnings(papers), *collect_image_warnings(variants)], summary
    )


def _describe_quizzes(
    quizzes: list[PlatformQuiz], count: int, cautions: Iterable[str]
) -> _PublishReport:
    variants = [variant for quiz in quizzes for variant in quiz.variants]
    if len(quizzes) > 1:
        summary = f"{count} quizzes of {format_count(len(quizzes[0].slots), 'question')}"
    else:
        question_count = len({variant.id for variant in variants})
        summary = f"{format_count(count, 'variant')} of {format_count(question_count, 'question')}"
    return _PublishReport([*cautions, *collect_image_warnings(variants)], summary)
