"""Commands for writing banks."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from drill.cli import output_files
from drill.cli.options import (
    PATH_TYPE,
    SEED_TYPE,
    BankPaths,
    bank_option,
    force_option,
    json_option,
    resolve_bank_file,
)
from drill.cli.output import (
    format_progress_bar,
    is_interactive_terminal,
    print_json,
    print_stderr,
    print_stdout,
    show_spinner,
)
from drill.cli.output_files import validate_output_file
from drill.core.errors import DrillError, suggest_spelling
from drill.core.gc_tuning import pause_and_freeze_gc
from drill.core.shell import format_command
lazy from drill.authoring import scaffold
lazy from drill.authoring.preview import BankWatcher
lazy from drill.authoring.scaffold import SCHEMA_NAME, write_new_bank
lazy from drill.core.course import find_course
lazy from drill.core.parallel import count_usable_cores
lazy from drill.core.paths import Home
lazy from drill.core.settings import read_settings
lazy from drill.library.assignments import is_assignment_file
lazy from drill.library.catalogue import list_bank_files
lazy from drill.library.selection import list_available_files, list_files_in_use
lazy from drill.tui.preview import PreviewApp


@click.command("check")
@click.argument("paths", nargs=-1, type=PATH_TYPE, metavar="[PATH]...")
@click.option(
    "--seeds",
    type=click.IntRange(1),
    default=100,
    show_default=True,
    help="How many variants of each question to test.",
)
@bank_option
@json_option
def check_banks(paths: tuple[Path, ...], seeds: int, banks: BankPaths, *, as_json: bool) -> int:
    """Find faults in banks and assignments. With no PATH, check the banks in use.

    Exits with 1 if there is an error; warnings alone do not fail.
    """
    with pause_and_freeze_gc():
        from drill.authoring import check as checking

    requested_paths = [*paths, *banks]
    home = Home.find()
    with show_spinner("Reading") as set_status:
        settings = read_settings(home.settings)
        files = (
            list_bank_files(requested_paths)
            if requested_paths
            else list_files_in_use(home, settings)
        )
        results = checking.check_files(
            files,
            seeds,
            lambda *progress: set_status(format_progress_bar("Checking", *progress)),
            list_available_files(settings)[0],
            core_count=count_usable_cores(),
            standalone_files=requested_paths or [Path(path) for path in settings.added],
        )
        diagnostics = list(results)
    for diagnostic in diagnostics:
        if as_json:
            print_json(asdict(diagnostic))
        else:
            print_stdout(diagnostic)
    error_count = sum(diagnostic.severity == "error" for diagnostic in diagnostics)
    if sys.stderr.isatty() and not as_json:
        print_stderr(
            f"Errors: {error_count}. Warnings: {len(diagnostics) - error_count}."
            if diagnostics
            else "No faults found."
        )
    return 1 if error_count else 0


@click.command("new")
@click.argument("file", type=PATH_TYPE)
@force_option
def create_bank(file: Path, *, force: bool) -> None:
    """Write a small commented bank to start from, a course file and your editor's schema."""
    if file.suffix.lower() not in (".yaml", ".yml"):
        file = file.parent / f"{file.name}.yaml"
    validate_output_file(file, output_files.BANK, force=force)
    validate_output_file(file.with_name(SCHEMA_NAME), output_files.SCHEMA, force=force)
    file.parent.mkdir(parents=True, exist_ok=True)
    if not find_course(file.parent):
        print_stderr(f"Wrote {scaffold.write_course_file(file.parent)}, which names the course.")
    write_new_bank(file)
    command = format_command("preview", file)
    print_stderr(f"Wrote {file}, and {SCHEMA_NAME} for your editor. Next: {command}")


@click.command("schema")
def print_schema() -> None:
    """Print the JSON Schema of a bank or an assignment."""
    print_stdout(scaffold.format_schema())


@click.command("preview")
@click.argument("name", metavar="BANK")
@click.argument("item", metavar="[ID]", required=False)
@click.option("--seed", type=SEED_TYPE, default=0, help="The seed to start on.")
@bank_option
def preview_bank(name: str, item: str | None, seed: int, banks: BankPaths) -> int:
    """See questions as a learner will, with their keys, reloaded whenever you save.

    BANK is a bank's file, or the id of a bank in use. ID is a question or a lesson to start on.
    """
    file = resolve_bank_file(name, banks)
    if is_assignment_file(file):
        raise DrillError(
            f"{file} is an assignment, and the preview shows banks. To see it with its key, "
            f"run `{format_command('publish', file, '-o', 'preview.html')}`."
        )
    watched_bank = BankWatcher(file)
    watched_bank.reload()
    ids = [bank_item.id for bank_item, _ in watched_bank.items]
    if item and ids and (item := item.rpartition("/")[2]) not in ids:
        raise DrillError(
            f"{watched_bank.file} has nothing called `{item}`.{suggest_spelling(item, ids)}"
        )
    if not is_interactive_terminal():
        raise DrillError(
            "The preview needs a terminal. `drill show ID --bank FILE` prints a question."
        )

    theme = read_settings(Home.find().settings).theme
    app = PreviewApp(theme, watched_bank, ids.index(item) if item and ids else 0, seed)
    app.run()
    return app.return_code or 0
