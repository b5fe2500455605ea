"""Added banks that have the id of a built-in bank.

Both can be in use. Every question keeps its full id, and so its history, and only the built-in
bank's own id gets a suffix. The two banks must not define the same question or lesson id.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from drill.core.errors import LocatedDiagnostic, Severity
from drill.core.ids import get_bank_id
from drill.library.catalogue import BankEntry
lazy from drill.bank.loader import locate_diagnostics
lazy from drill.bank.origin import Diagnostic

# A bank file cannot have `+` in its id, so an id with this suffix is unique.
BUILT_IN_SUFFIX = "+built-in"


def get_declared_id(bank: BankEntry) -> str:
    """Return the id in the bank's file, which is the prefix of its questions' ids."""
    return bank.id.removesuffix(BUILT_IN_SUFFIX)


def find_bank_key(banks: Mapping[str, BankEntry], full_id: str) -> str:
    """Return the key in `banks` of the bank that would define the question or lesson `full_id`."""
    bank_id = get_bank_id(full_id)
    built_in = banks.get(f"{bank_id}{BUILT_IN_SUFFIX}")
    if built_in and any(full_id in item_ids for item_ids in _get_item_ids(built_in).values()):
        return built_in.id
    return bank_id


def add_built_in_suffixes(banks: list[BankEntry], added_ids: Collection[str]) -> list[BankEntry]:
    """Return `banks`, with `BUILT_IN_SUFFIX` on each built-in bank whose id is in `added_ids`."""
    return [
        replace(bank, id=f"{bank.id}{BUILT_IN_SUFFIX}")
        if bank.is_built_in and bank.id in added_ids
        else bank
        for bank in banks
    ]


def find_id_collisions(
    bank: BankEntry, other_banks: Iterable[BankEntry], severity: Severity = "error"
) -> list[LocatedDiagnostic]:
    """Return a problem for each id of `bank` that a built-in bank in `other_banks` also defines."""
    built_in = next(
        (other for other in other_banks if other.id == bank.id and other.is_built_in), None
    )
    if not built_in or bank.is_built_in:
        return []
    reserved_ids = _get_item_ids(built_in)
    diagnostics = [
        Diagnostic(
            (section, index, "id"),
            f"`{item_id}` is also the id of a built-in {section.removesuffix('s')}, so their "
            "histories would be mixed. Change this id, or the bank's id.",
            severity,
        )
        for section, item_ids in _get_item_ids(bank).items()
        for index, item_id in enumerate(item_ids)
        if item_id in reserved_ids[section]
    ]
    return locate_diagnostics(bank.file, (), diagnostics) if diagnostics else []


def _get_item_ids(bank: BankEntry) -> dict[str, list[str]]:
    return {"lessons": [lesson.id for lesson in bank.lessons], "questions": bank.ids}
