"""Moving of histories when banks rename questions or revert a rename.

A machine moves a history back only when its own bank reverts. So two synced machines with different
versions of a bank cannot undo each other's renames.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.library.library import Library
from drill.progress import history
from drill.progress.events import EventKind
from drill.progress.log import EventLog

# The metadata key for the renames that this machine's banks declared and that it has applied.
_APPLIED_RENAMES_KEY = "renames"


@dataclass
class RenameChanges:
    """The renames found in the banks. Each field maps a former id to a current id.

    `pending_claims` cross banks, and await the learner's approval.
    """

    applied: dict[str, str]
    moves: dict[str, str] = field(default_factory=dict)
    pending_claims: dict[str, str] = field(default_factory=dict)


def apply_renames(
    log: EventLog, library: Library, accepted_claims: Mapping[str, str] | None = None
) -> RenameChanges:
    """Move histories in `log` to follow the renames in `library`.

    `accepted_claims` holds the cross-bank renames that the learner has just approved.
    """
    applied_renames = _load_applied_renames(log)
    renames = RenameChanges(dict(applied_renames))
    _collect_reverted_renames(renames, log, library)
    for former_id, current_id in library.renames.items():
        is_applied = applied_renames.get(former_id) == current_id
        if get_bank_id(former_id) != get_bank_id(current_id) and not is_applied:
            is_accepted = (
                accepted_claims is not None and accepted_claims.get(former_id) == current_id
            )
            if not is_accepted and _find_last_target(log, former_id, current_id) != current_id:
                if log.get_schedule_state(former_id):
                    renames.pending_claims[former_id] = current_id
                continue
        renames.applied[former_id] = current_id
        # If another machine has reverted the rename, this machine's bank is outdated.
        if log.get_schedule_state(former_id) and not (
            is_applied and _find_last_target(log, former_id, current_id) == former_id
        ):
            renames.moves[former_id] = current_id
    log.rename_questions(renames.moves)
    if renames.applied != applied_renames and not log.db.read_only:
        with log.begin_write():
            log.db.set_metadata(_APPLIED_RENAMES_KEY, json.dumps(renames.applied))
    return renames


def _load_applied_renames(log: EventLog) -> dict[str, str]:
    if stored_json := log.db.get_metadata(_APPLIED_RENAMES_KEY):
        return dict(json.loads(stored_json))
    # Release 0.1.0 did not store this metadata, so it is derived from this device's events.
    local_events = (
        event
        for event in history.list_events_of_kind(log.db, EventKind.RENAME)
        if event.device == log.device
    )
    return {str(rename.question): rename.body["to"] for rename in local_events}


def _find_last_target(log: EventLog, first_id: str, second_id: str) -> str | None:
    """Return the target of the latest rename between `first_id` and `second_id`, if any."""
    events = [
        event for event in history.find_renames_to(log.db, first_id) if event.question == second_id
    ]
    events += [
        event for event in history.find_renames_to(log.db, second_id) if event.question == first_id
    ]
    return str(max(events).body["to"]) if events else None


def _collect_reverted_renames(renames: RenameChanges, log: EventLog, library: Library) -> None:
    """Update `renames` for each former id that exists again while its successor does not."""
    declared_renames = library.renames
    for former_id in list(renames.applied):
        if former_id not in library.types:
            continue
        chain = [former_id]
        while (next_id := renames.applied.get(chain[-1])) and next_id not in chain:
            chain.append(next_id)
        successors = chain[1:]
        if any(
            successor in library.types or successor in declared_renames for successor in successors
        ):
            del renames.applied[former_id]
            continue
        # The successor's bank may only be unloaded: temporarily invalid, or not named with --bank.
        is_library_complete = not library.is_partial and not library.diagnostics
        if not is_library_complete and any(
            get_bank_id(successor) not in library.banks for successor in successors
        ):
            continue
        del renames.applied[former_id]
        if len(successors) == 1 or (
            successors and _has_same_revision(former_id, successors[-1], log, library)
        ):
            renames.moves[successors[-1]] = former_id


def _has_same_revision(former_id: str, successor: str, log: EventLog, library: Library) -> bool:
    """Return whether the revision of `former_id` matches an answer recorded under `successor`.

    After several renames, a former id may have been reused for another question.
    """
    try:
        revision = library.build_variant(former_id, 0).revision
    except DrillError:
        return False
    return any(answer.review.revision == revision for answer in log.list_answers(successor))


def find_remotely_renamed_banks(log: EventLog, library: Library) -> set[str]:
    """Return the banks whose questions another machine has renamed to ids that this one lacks."""
    return {
        get_bank_id(str(rename.question))
        for rename in history.list_events_of_kind(log.db, EventKind.RENAME)
        if rename.question in library.types
        and rename.body["to"] not in library.types
        and get_bank_id(rename.body["to"]) in library.banks
        and not log.get_schedule_state(str(rename.question))
        and log.get_schedule_state(rename.body["to"])
    }
