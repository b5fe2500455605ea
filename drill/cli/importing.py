"""`drill import`, which converts other tools' questions to a bank."""

from pathlib import Path

import click

from drill.cli import output_files
from drill.cli.options import PATH_TYPE, force_option
from drill.cli.output import format_progress_bar, print_stderr, show_spinner
from drill.cli.output_files import (
    choose_format,
    is_stdout,
    open_output_stream,
    validate_output_file,
)
from drill.core.files import is_stream
from drill.core.text_format import format_count
lazy from drill.authoring.importer import import_file
lazy from drill.formats.importing.images import write_images
lazy from drill.formats.spreadsheet.reader import SpreadsheetOptions

_IMPORT_FORMATS = [
    "csv",
    "xlsx",
    "ods",
    "anki",
    "apkg",
    "markdown",
    "gift",
    "aiken",
    "moodle",
    "qti",
    "blackboard",
]


@click.command("import")
@click.argument("file", type=PATH_TYPE)
@click.option(
    "--output", "-o", type=PATH_TYPE, required=True, metavar="BANK.yaml", help="The bank to write."
)
@click.option(
    "--format",
    "file_format",
    type=click.Choice(
        _IMPORT_FORMATS,
        case_sensitive=False,
    ),
    help="The default is to detect it from the file.",
)
@click.option(
    "--right",
    "correct_choice",
    metavar="WHICH",
    help="Which choice is right in a spreadsheet: `first`, a letter, a number, or a column's name.",
)
@click.option(
    "--columns",
    metavar="LIST",
    help="What a spreadsheet's columns hold, such as front,back,-,tags. A dash skips a column.",
)
@click.option("--header", is_flag=True, help="Treat a spreadsheet's first row as its header.")
@click.option(
    "--encoding",
    metavar="NAME",
    help="The encoding of a file that is not UTF-8, such as cp1252 or utf-16.",
)
@click.option(
    "--id", "bank_id", metavar="ID", help="The bank's id. The default is made from FILE's name."
)
@force_option
def import_bank(
    file: Path,
    output: Path,
    file_format: str | None,
    correct_choice: str | None,
    columns: str | None,
    *,
    header: bool,
    encoding: str | None,
    bank_id: str | None,
    force: bool,
) -> int:
    """Turn a spreadsheet, or questions from Anki, Markdown, GIFT, Aiken or an LMS, into a bank.

    Whatever cannot be carried over is listed, with its place and the reason. Images are written
    beside the bank. With --force, questions keep the ids that they had in the bank replaced.
    """
    choose_format(None, output, ["yaml"], force=force)
    inputs = {file: "the file being imported"}
    validate_output_file(output, output_files.BANK, force=force, inputs=inputs, keeps_history=True)
    with show_spinner(f"Reading {file.name}") as set_status:
        options = SpreadsheetOptions(correct_choice, columns, header)
        target = None if is_stdout(output) or is_stream(output) else output
        result = import_file(
            file,
            file_format,
            encoding,
            options,
            bank_id,
            lambda *progress: set_status(format_progress_bar("Checking", *progress)),
            target,
        )
    for note in result.notes:
        print_stderr(f"{file}, {note}")
    if not result.question_count and not result.notes:
        print_stderr(f"{file} is empty, or holds only a header.")
    if result.question_count:
        write_images(result.images, output.parent)
        with open_output_stream(output, output_files.BANK) as stream:
            stream.write(result.text)
    skipped_count = sum(note.item_count for note in result.notes if note.is_omitted)
    other_note_count = sum(not note.is_omitted for note in result.notes)
    destination = f" to {output}" if result.question_count else ", so no bank is written"
    print_stderr(
        f"Imported {format_count(result.question_count, 'question')}{destination}. "
        f"Left out: {skipped_count:,}. Other notes: {other_note_count:,}."
    )
    return 0 if result.question_count else 1
