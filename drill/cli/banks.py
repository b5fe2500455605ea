"""Commands that add, update, remove and list banks."""

import sys
from collections.abc import Collection

import click

from drill.cli import completion
from drill.cli.options import BankPaths, bank_option, json_option, load_library, open_workspace
from drill.cli.output import print_json, print_stderr, print_stdout, show_spinner
from drill.core.cards import CARD_BANK
from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.core.paths import Home
from drill.core.text_format import format_count
lazy from drill.core.course import get_timezone
lazy from drill.core.git import parse_git_url
lazy from drill.library.catalogue import BankEntry
lazy from drill.library.shared_ids import get_declared_id
lazy from drill.workspace import banks, courses
lazy from drill.workspace.courses import GitCourse
lazy from drill.workspace.renames import apply_renames


@click.command("add")
@click.argument("names", nargs=-1, required=True, metavar="PATH...")
@click.option("--only", is_flag=True, help="Stop studying every other bank, except your own cards.")
def add_banks(names: tuple[str, ...], *, only: bool) -> None:
    """Add a bank file, a folder or a course to your daily study. Later edits are picked up.

    A git address fetches a course, and `drill update` later brings its changes.

    The id of a removed bank, or `course`, brings it back. `foundations` turns on the Foundations
    course, and the id of one of its banks turns on that bank.
    """
    added_ids = []
    previous_ids = set(load_library((), quiet=True).banks)
    for name in names:
        added_banks = _add_source(name)
        for bank in added_banks:
            print_stderr(f"Added {bank.id}: {format_count(len(bank.ids), 'question')}.")
            added_ids.append(bank.id)
        if any(bank.former for bank in added_banks):
            _confirm_rename_claims([bank.id for bank in added_banks])
    if only and (removed_ids := banks.remove_other_banks(Home.find(), added_ids)):
        print_stderr(f"Removed {format_count(len(removed_ids), 'other bank')}. History is kept.")
    _report_suffixed_banks(previous_ids)


def _report_suffixed_banks(previous_ids: Collection[str]) -> None:
    """Report each built-in bank in use whose id has a suffix and is not in `previous_ids`."""
    for bank in load_library((), quiet=True).banks.values():
        if bank.id != get_declared_id(bank) and bank.id not in previous_ids:
            print_stderr(
                f"An added bank has the id `{get_declared_id(bank)}`, so the built-in bank is now "
                f"called `{bank.id}`. Each keeps its own questions and history."
            )


def _add_source(name: str) -> list[BankEntry]:
    """Add the path, id or git URL `name`, and return the banks that it holds."""
    if url := parse_git_url(name):
        # No spinner is shown, because it would overwrite git's password prompt.
        print_stderr("Fetching the course.")
        course = GitCourse(Home.find(), url)
        courses.update_course(course, print_stderr)
        name = str(course.files_directory)
    with show_spinner("Reading the banks"):
        return banks.add_banks(Home.find(), name, may_be_directory=True)


@click.command("update")
def update_courses() -> int:
    """Fetch the changes to each course that was added by its git address.

    History is kept. If a new version is broken, you keep the last one, and the exit status is 1.
    """
    exit_code = 0
    active_courses = courses.list_git_courses(Home.find())
    previous_library = load_library((), quiet=True)
    for course in active_courses:
        try:
            has_changed = courses.update_course(course, print_stderr)
        except DrillError as error:
            print_stderr(f"{course.name} is not updated, and you keep the version that you have.")
            print_stderr(error)
            exit_code = 1
            continue
        print_stderr(f"{course.name} is {'updated' if has_changed else 'up to date'}.")
    for file, assignment in load_library((), quiet=True).assignments.items():
        if message := courses.format_assignment_change(
            previous_library.assignments.get(file), assignment, get_timezone(file)
        ):
            print_stderr(message)
    _report_suffixed_banks(previous_library.banks)
    if not active_courses:
        print_stderr(
            "There is nothing to update, because no course was added by a git address. "
            "Changes to files and folders are picked up automatically."
        )
    return exit_code


@click.command("remove")
@click.argument(
    "names", nargs=-1, required=True, metavar="BANK...", shell_complete=completion.complete_banks
)
def remove_banks(names: tuple[str, ...]) -> None:
    """Stop studying a bank. Its history and its file are kept.

    BANK is an id, a path or address that was added, `course` for the main course, or `foundations`.
    """
    for name in names:
        if url := parse_git_url(name):
            course = GitCourse(Home.find(), url)
            if course.commit is None:
                raise DrillError("No course was added from that address. `drill banks` lists them.")
            banks.remove_banks(Home.find(), str(course.files_directory))
            removed_names = [course.name]
        else:
            removed_names = banks.remove_banks(Home.find(), name)
        print_stderr(f"Removed {', '.join(removed_names)}. History is kept.")


@click.command("banks")
@bank_option
@json_option
def list_banks(banks: BankPaths, *, as_json: bool) -> int:
    """List the banks in use, and those that are removed or off."""
    library = load_library(banks)
    for in_use, group in ((True, library.banks.values()), (False, library.excluded_banks)):
        for bank in group:
            if as_json:
                fields = {"id": bank.id, "title": bank.title, "questions": len(bank.ids)}
                print_json(fields | {"file": str(bank.file), "in_use": in_use})
            else:
                print_stdout(
                    f"{bank.id:16} {len(bank.ids):6,}  {bank.title} "
                    f"({_describe_location(bank, in_use=in_use)})"
                )
    return int(bool(library.diagnostics))


def _describe_location(bank: BankEntry, *, in_use: bool) -> str:
    if bank.is_in_foundations:
        return "Foundations" if in_use else "off: `drill add foundations`"
    if not in_use:
        return "removed"
    if bank.id == CARD_BANK:
        return "kept with your progress"
    return "built in" if bank.is_built_in else str(bank.file)


@click.command("renames")
@click.argument("names", nargs=-1, metavar="[BANK]...", shell_complete=completion.complete_banks)
@click.option("--accept", is_flag=True, help="Let those questions take over the history.")
def list_renames(names: tuple[str, ...], *, accept: bool) -> None:
    """List the questions that ask to take over your history from another bank.

    A question asks for this with `was`, and the history moves only if you accept. It then belongs
    to the new bank, and is included in exports of that bank. Name a BANK to see or accept only its
    requests.
    """
    with open_workspace((), read_only=not accept) as workspace:
        for name in set(names) - workspace.library.banks.keys():
            raise DrillError(f"No bank in use is called `{name}`. `drill banks` lists them.")
        claims = {
            old_id: new_id
            for old_id, new_id in workspace.renames.pending_claims.items()
            if not names or get_bank_id(new_id) in names
        }
        if accept:
            apply_renames(workspace.log, workspace.library, accepted_claims=claims)
            workspace.take_notices()  # Discard the notices about the accepted claims.
        for old_id, new_id in claims.items():
            print_stdout(f"{new_id} {'now has' if accept else 'asks for'} the history of {old_id}.")
        if not claims:
            print_stderr("No question is waiting for another bank's history.")
        elif not accept:
            print_stderr("To allow it: drill renames --accept")


def _confirm_rename_claims(added_ids: list[str]) -> None:
    """Report the rename claims of the banks in `added_ids`, and offer to accept them."""
    with open_workspace((), read_only=True) as workspace:
        claims = [
            pair
            for pair in workspace.renames.pending_claims.items()
            if get_bank_id(pair[1]) in added_ids
        ]
    for old_id, new_id in claims:
        print_stderr(f"{new_id} asks for the history of {old_id}.")
    if not claims:
        return
    print_stderr(
        "History that moves belongs to the new bank, and is included in exports of that bank."
    )
    if sys.stdin.isatty() and click.confirm("Move that history?", err=True):
        click.get_current_context().invoke(list_renames, names=tuple(added_ids), accept=True)
    else:
        print_stderr(
            f"It stays where it is. To move it: drill renames --accept {' '.join(added_ids)}"
        )
