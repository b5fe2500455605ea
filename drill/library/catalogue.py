"""Index entries of banks and assignments, their files, and the conflicts between banks."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import NamedTuple

from drill.core.errors import DrillError, LocatedDiagnostic
from drill.core.paths import COURSE_DIRECTORY, FOUNDATIONS_DIRECTORY
from drill.library.detection import is_unrelated_yaml
lazy from drill.bank.loader import locate_diagnostics
lazy from drill.bank.models import Bank
lazy from drill.bank.origin import Diagnostic

# The topic names that select all the banks of a built-in course.
MAIN_COURSE_TOPIC = "course"
FOUNDATIONS_TOPIC = "foundations"


class LessonEntry(NamedTuple):
    """A lesson in the index.

    `id` and `needs` are full ids, `title` is plain text, and `positions` are the indices of its
    questions in the bank.
    """

    id: str
    title: str
    is_lab: bool
    needs: list[str]
    positions: list[int]


class ItemEntry(NamedTuple):
    """An assignment item in the index, with its `question` or `topics` unresolved."""

    question: str | None
    topics: list[str]
    pick: int
    points: float


class AssignmentEntry(NamedTuple):
    """An assignment's file as the index stores it. `opens` and `due` are in ISO form, or empty."""

    id: str
    title: str
    instructions: str
    opens: str
    due: str
    minutes: float | None
    items: list[ItemEntry]


@dataclass
class BankEntry:
    """A bank in the index. `ids` are full ids in teaching order, and `types` holds their types.

    `difficulties` are in hundredths. `former` lists each `was` as (former id, index). `groups` maps
    a question's id to its group, and `opens` is a date in ISO form, or empty. `partly_open` holds
    the ids of the `parts` questions with an open part. An assignment's file has only `assignment`.
    """

    file: Path
    id: str = ""
    title: str = ""
    ids: list[str] = field(default_factory=list)
    types: list[str] = field(default_factory=list)
    difficulties: Sequence[int] = ()
    tables: dict[str, str] = field(default_factory=dict)
    former: list[tuple[str, int]] = field(default_factory=list)
    lessons: list[LessonEntry] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    groups: dict[str, str] = field(default_factory=dict)
    partly_open: list[str] = field(default_factory=list)
    opens: str = ""
    diagnostics: list[LocatedDiagnostic] = field(default_factory=list)
    assignment: AssignmentEntry | None = None

    @cached_property
    def index_by_id(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    def get_difficulty(self, index: int) -> float:
        """Return the difficulty of the question at `index`, in log odds."""
        return self.difficulties[index] / 100

    @cached_property
    def course(self) -> str | None:
        """The name of its built-in course, or None."""
        return {COURSE_DIRECTORY: MAIN_COURSE_TOPIC, FOUNDATIONS_DIRECTORY: FOUNDATIONS_TOPIC}.get(
            self.file.parent
        )

    @property
    def is_built_in(self) -> bool:
        return self.course is not None

    @property
    def is_in_foundations(self) -> bool:
        return self.course == FOUNDATIONS_TOPIC


type _BankFactory = Callable[[], Bank]


class GeneratedBank(NamedTuple):
    """A bank that is generated from data in `file`, and not from YAML.

    `create_bank` is called only if the index does not hold this `version`.
    """

    file: Path
    version: str
    create_bank: _BankFactory


def is_yaml(file: Path) -> bool:
    """Return whether `file` has a YAML extension and is not hidden."""
    return file.suffix.lower() in (".yaml", ".yml") and not file.name.startswith(".")


def is_drill_yaml(file: Path) -> bool:
    """Return whether `file`, found in a directory, is to be read as a bank or an assignment."""
    is_built_in = file.parent in (COURSE_DIRECTORY, FOUNDATIONS_DIRECTORY)
    return is_yaml(file) and (is_built_in or not is_unrelated_yaml(file))


def find_yaml_files(path: Path) -> list[Path]:
    """Return the bank and assignment files under the directory `path`, unordered, or else `path`
    itself.
    """
    if not path.is_dir():
        return [path]
    files: list[Path] = []
    for directory, subdirectories, names in os.walk(path):
        subdirectories[:] = [name for name in subdirectories if not name.startswith(".")]
        files += filter(is_drill_yaml, map(Path(directory).joinpath, names))
    if not files:
        raise DrillError(f"The folder {path} holds no bank: no .yaml or .yml file has `bank:`.")
    return files


def list_bank_files(paths: Iterable[Path]) -> list[Path]:
    """Return the files under `paths` in teaching order, each once whatever links lead to it."""
    files = {file for path in paths for file in find_yaml_files(path)}
    distinct = {os.path.realpath(file): file for file in sorted(files, reverse=True)}
    return sorted(distinct.values(), key=lambda file: (file.name.casefold(), file))


def _iter_cycles(banks: list[BankEntry]) -> Iterator[tuple[BankEntry, int, str]]:
    locations = {
        lesson.id: (bank, index) for bank in banks for index, lesson in enumerate(bank.lessons)
    }
    needs = {lesson.id: lesson.needs for bank in banks for lesson in bank.lessons if lesson.needs}
    while needs:
        try:
            TopologicalSorter(needs).prepare()
            return
        except CycleError as error:
            cycle: list[str] = error.args[1][::-1]
        bank, position = locations[max(cycle, key=list(locations).index)]
        # That bank is excluded, so one cycle is enough to report.
        for lesson in bank.lessons:
            needs.pop(lesson.id, None)
        message = (
            f"These lessons need each other: {' → '.join(cycle)}. Remove one of them from `needs`."
        )
        yield bank, position, message


def find_conflicts(banks: list[BankEntry]) -> dict[Path, list[LocatedDiagnostic]]:
    """Return diagnostics for duplicate ids, conflicting `was` ids and `needs` cycles in `banks`.

    Each diagnostic is attributed to the last of the conflicting banks.
    """
    diagnostics: dict[Path, list[tuple[tuple[str | int, ...], str]]] = {}
    owners: dict[tuple[str, bool], Path] = {}
    for bank in banks:
        if (owner := owners.setdefault((bank.id, bank.is_built_in), bank.file)) != bank.file:
            message = f"`{bank.id}` is already the id of {owner}. Give this bank a different id."
            diagnostics[bank.file] = [(("bank",), message)]
    renaming_banks = [bank for bank in banks if bank.former and bank.file not in diagnostics]
    current_ids = {question for bank in banks for question in bank.ids} if renaming_banks else set()
    claims: dict[str, str] = {}
    for bank in renaming_banks:
        for former, position in bank.former:
            current_id = claims.setdefault(former, bank.ids[position])
            if former in current_ids or current_id != bank.ids[position]:
                cause = (
                    "is still a question"
                    if former in current_ids
                    else f"is claimed by `{current_id}` too"
                )
                message = (
                    f"`{former}` {cause}, and a history can belong to only one question. "
                    "Remove it from `was`."
                )
                diagnostics.setdefault(bank.file, []).append(
                    (("questions", position, "was"), message)
                )
    for bank, position, message in _iter_cycles(
        [bank for bank in banks if bank.file not in diagnostics]
    ):
        diagnostics.setdefault(bank.file, []).append((("lessons", position, "needs"), message))
    if not diagnostics:
        return {}

    return {
        file: locate_diagnostics(
            file, (), [Diagnostic(*diagnostic) for diagnostic in bank_diagnostics]
        )
        for file, bank_diagnostics in diagnostics.items()
    }
