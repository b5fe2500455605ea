"""Options that several commands share, and functions that open the banks that they name."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

import click

from drill.cli.output import print_stderr, show_spinner
from drill.cli.signals import handle_termination
from drill.core.cards import CARD_BANK
from drill.core.errors import DrillError, suggest_spelling
from drill.core.gc_tuning import pause_gc
from drill.core.limits import SEED_COUNT
lazy from drill.core.clock import create_clock
lazy from drill.core.paths import Home
lazy from drill.core.settings import read_settings
lazy from drill.library.library import Library
lazy from drill.workspace.card_bank import open_library_with_cards
lazy from drill.workspace.workspace import Workspace

type BankPaths = tuple[Path, ...]
PATH_TYPE = click.Path(path_type=Path)
SEED_TYPE = click.IntRange(0, SEED_COUNT - 1)

bank_option = click.option(
    "--bank",
    "banks",
    type=PATH_TYPE,
    multiple=True,
    help="Use only this bank file or folder. May be repeated.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print JSON, with one object on each line."
)
output_option = click.option(
    "--output",
    "-o",
    "file",
    type=PATH_TYPE,
    metavar="FILE",
    help="The file to write. The default is standard output.",
)
force_option = click.option(
    "--force", is_flag=True, help="Overwrite the file if it already exists."
)


def resolve_seed(seed: int | None) -> int:
    """Return `seed`, or a random 32-bit seed if it is None."""
    return int.from_bytes(os.urandom(4)) if seed is None else seed


def _print_diagnostics(library: Library) -> Library:
    for diagnostic in library.diagnostics:
        print_stderr(diagnostic)
    return library


def load_library(banks: BankPaths, *, quiet: bool = False) -> Library:
    """Load `banks`, or else the banks in use, and print their diagnostics unless `quiet`."""
    home = Home.find()
    with show_spinner("Reading the banks"):
        library = open_library_with_cards(home, read_settings(home.settings), banks)
    return library if quiet else _print_diagnostics(library)


def resolve_bank_file(name: str, banks: BankPaths) -> Path:
    """Return the file for `name`, which is a path or the id of a bank in use."""
    if Path(name).is_file():
        return Path(name)
    if name == CARD_BANK:
        raise DrillError("Your cards are not in a file. `drill card -o FILE` writes them to one.")
    active_banks = load_library(banks).banks
    if name not in active_banks:
        hint = suggest_spelling(name, active_banks, "`drill banks` lists the ids.")
        raise DrillError(f"`{name}` is neither a bank's file nor the id of a bank in use.{hint}")
    return active_banks[name].file


@contextmanager
def open_workspace(
    banks: BankPaths, *, read_only: bool = False, should_sync_on_exit: bool = True
) -> Iterator[Workspace]:
    """Yield a workspace, which is backed up, synced and closed however the command ends."""
    with pause_gc(), show_spinner("Reading the banks"):
        workspace = Workspace(Home.find(), create_clock(), banks, read_only=read_only)

    def close_workspace() -> None:
        with show_spinner("Saving"):
            notices = workspace.shut_down(sync=should_sync_on_exit)
        for notice in notices:
            print_stderr(notice)

    with nullcontext() if read_only else handle_termination(close_workspace):
        try:
            _print_diagnostics(workspace.library)
            yield workspace
        finally:
            close_workspace()
