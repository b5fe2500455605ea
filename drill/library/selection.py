"""Selection of the banks in use: built-in banks, added banks and cards, except removed ones."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from drill.core.errors import DrillError, LocatedDiagnostic
from drill.core.paths import COURSE_DIRECTORY, FOUNDATIONS_DIRECTORY, Home
from drill.core.settings import Settings
from drill.library.catalogue import (
    BankEntry,
    GeneratedBank,
    find_yaml_files,
    is_drill_yaml,
    list_bank_files,
)
from drill.library.library import Library
from drill.library.shared_ids import get_declared_id
lazy from drill.core.course import find_valid_course

# If all of these ids are in `settings.removed`, banks added to the main course later are disabled
# by default.
ORIGINAL_BANK_IDS = frozenset(
    {"samples", "estimators", "intervals", "bootstrap", "tests", "many-tests", "ab-tests"}
    | {"causes", "regression", "bias-variance", "validation", "metrics", "anscombe"}
)


def list_main_course_files() -> list[Path]:
    """Return the main course's files, in teaching order."""
    return [file for file in list_bank_files([COURSE_DIRECTORY]) if file.parent == COURSE_DIRECTORY]


def get_built_in_id(file: Path) -> str:
    """Return the id of the built-in bank in `file`, which is named NUMBER-ID.yaml."""
    return file.stem.partition("-")[2]


@cache
def _get_main_course_ids() -> set[str]:
    return set(map(get_built_in_id, list_main_course_files()))


def get_settings_key(bank: BankEntry) -> str:
    """Return the name of `bank` in the settings `removed` and `chosen`."""
    if not bank.is_built_in and bank.id in _get_main_course_ids():
        return f"{bank.id}+added"
    return get_declared_id(bank)


def list_built_in_files() -> list[Path]:
    """Return the files of Foundations and then of the main course."""
    return list_bank_files([FOUNDATIONS_DIRECTORY]) + list_main_course_files()


def list_available_files(settings: Settings) -> tuple[list[Path], list[LocatedDiagnostic]]:
    """Return the built-in and added files, in use or not, and a diagnostic for each empty
    directory.
    """
    added = []
    diagnostics = []
    for path in settings.added:
        try:
            added += find_yaml_files(Path(path).expanduser())
        except DrillError as error:
            diagnostics.append(
                LocatedDiagnostic(path, 1, None, f"{error} `drill remove` takes it off your list.")
            )
    files = list_built_in_files() + list_bank_files(added)
    return list(dict.fromkeys(files)), diagnostics


def open_library(
    home: Home,
    settings: Settings,
    only: Sequence[Path] = (),
    cards: GeneratedBank | None = None,
) -> Library:
    """Open the banks that `settings` select, or just those under the paths in `only`."""
    with suppress(DrillError):
        home.create()
    if only:
        return Library(list_bank_files(only), home.index, is_partial=True)
    files, diagnostics = list_available_files(settings)

    def is_excluded(bank: BankEntry) -> bool:
        if bank.is_in_foundations:
            return bank.id not in settings.chosen
        if ORIGINAL_BANK_IDS.issubset(settings.removed) and bank.is_built_in:
            return bank.id in settings.removed or bank.id not in settings.chosen
        # A file listed in `settings.added` is in use, even if its bank id is in `settings.removed`.
        return get_settings_key(bank) in settings.removed and str(bank.file) not in settings.added

    def can_replace(bank: BankEntry, built_in: BankEntry) -> bool:
        return built_in.is_in_foundations or str(bank.file) in settings.added

    library = Library(files, home.index, is_excluded, cards=cards, can_replace=can_replace)
    library.diagnostics += diagnostics
    return library


def open_assignment_library(
    directory: Path, other_files: Sequence[Path], index_file: Path | None
) -> Library:
    """Open the banks in `directory`, and each of `other_files` whose id is not among theirs.

    Among `other_files`, the banks of the course that contains `directory` take precedence.
    """
    if course := find_valid_course(directory):
        other_files = sorted(
            other_files, key=lambda file: course.file.parent not in file.absolute().parents
        )
    sibling_files = [file for file in sorted(directory.glob("*")) if is_drill_yaml(file)]
    files = list(dict.fromkeys([*sibling_files, *other_files]))
    files_by_id = dict[str, Path]()

    def is_duplicate(bank: BankEntry) -> bool:
        return files_by_id.setdefault(bank.id, bank.file) != bank.file

    return Library(files, index_file, is_duplicate, is_partial=True)


def list_files_in_use(home: Home, settings: Settings) -> list[Path]:
    """Return the files of the banks in use, including invalid ones."""
    with closing(open_library(home, settings)) as library:
        excluded_files = {bank.file for bank in library.excluded_banks}
    return [file for file in list_available_files(settings)[0] if file not in excluded_files]
