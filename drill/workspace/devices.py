"""Merging and syncing of progress from the learner's other machines, with ownership checks."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from drill.core.errors import DrillError
from drill.core.sanitize import strip_control_characters
from drill.core.suggestions import Remedy, suggest
from drill.progress import backups, history, recovery, storage, sync_state
from drill.progress.cards import hash_card_events
from drill.progress.events import Event, EventKind, EventRow
from drill.progress.exports import Export
from drill.progress.log import EventLog
from drill.progress.merge import ProgressCallback
from drill.progress.sync import (
    SyncDirectory,
    Synchronizer,
    SyncResult,
    is_configured_name,
    is_same_name,
)
from drill.workspace.workspace import Workspace


def _is_unclaimed(workspace: Workspace) -> bool:
    log = workspace.log
    return not (workspace.settings.learner or log.has_reviews or hash_card_events(log.db))


def _has_same_history(log: EventLog, events: Iterable[Event]) -> bool:
    """Return whether `events` share a review with `log`.

    If `log` has no reviews, return whether `events` include all of its card events.
    """
    unmatched_cards = {event.id for event in history.list_events_of_kind(log.db, EventKind.CARD)}
    for event in events:
        if event.kind == EventKind.REVIEW and storage.has_event(log.db.connection, event.id):
            return True
        unmatched_cards.discard(event.id)
    return not (unmatched_cards or log.has_reviews)


def _create_ownership_error(workspace: Workspace, source: Path, owner: str) -> DrillError:
    if is_same_name(owner, workspace.settings.learner_name):
        return DrillError(
            f"{source} may hold another person's progress. Only the login name “{owner}” links it "
            "to this machine, and a login can be shared.",
            suggestion=suggest(Remedy.CONFIRM_OWNER),
        )
    return DrillError(
        f"{source} belongs to “{owner}”, but the progress on this machine belongs to "
        f"“{workspace.settings.learner_name}”.",
        suggestion=suggest(Remedy.CONFIRM_OWNER),
    )


def merge_export(
    workspace: Workspace,
    export: Export,
    *,
    is_owner_confirmed: bool,
    report_progress: ProgressCallback,
) -> int:
    """Merge `export`, and return the number of events added.

    A home with no answers, cards or learner name adopts the export's name.
    """
    owner = export.header.learner
    log = workspace.log
    has_other_name = not is_same_name(owner, workspace.settings.learner_name)
    should_adopt_name = has_other_name and _is_unclaimed(workspace)
    if not (
        is_owner_confirmed
        or _is_unclaimed(workspace)
        or is_configured_name(owner, workspace.settings)
    ):
        # The export may be a pipe, which cannot be read twice, so its events are buffered.
        lines = [] if has_other_name else list(export.lines)
        if has_other_name or not _has_same_history(log, (event for event, _ in lines)):
            raise _create_ownership_error(workspace, export.file, owner)
        export = export._replace(lines=iter(lines))

    def iter_rows() -> Iterator[EventRow]:
        for row_count, row in enumerate(export.rows):
            if row_count % 1000 == 0:
                report_progress("Reading", row_count, export.header.event_count)
            yield row

    log.db.enlarge_page_cache()
    added_count = log.merge_rows(iter_rows(), report_progress)
    if should_adopt_name:
        workspace.update_settings(learner=strip_control_characters(owner))
    return added_count


def merge_database(
    workspace: Workspace, file: Path, *, is_owner_confirmed: bool, report_progress: ProgressCallback
) -> int:
    """Merge the database `file`, and return the number of events added.

    A database stores no learner name, so only one inside the home is known to be the learner's.
    """
    if not file.is_file():
        raise DrillError(f"There is no file {file}.", suggestion=suggest(Remedy.LIST_BACKUPS))
    is_same_owner = file.resolve().is_relative_to(workspace.home.directory.resolve())
    if not (is_same_owner or is_owner_confirmed or _is_unclaimed(workspace)):
        raise DrillError(
            f"{file} does not say whose progress it is.", suggestion=suggest(Remedy.CONFIRM_OWNER)
        )
    with storage.open_read_only(file, should_verify=True):
        return workspace.log.merge_rows(
            recovery.iter_missing_rows(workspace.log.db, file), report_progress
        )


def sync_now(
    workspace: Workspace,
    new_directory: Path | None,
    *,
    is_owner_confirmed: bool,
    report_progress: ProgressCallback,
) -> SyncResult:
    """Sync, first joining `new_directory` if it is given. End any pause caused by a restore."""
    log = workspace.log
    if new_directory:
        directory = SyncDirectory(new_directory.expanduser().absolute())
        directory.create()
    elif workspace.settings.sync:
        directory = SyncDirectory(Path(workspace.settings.sync).expanduser())
    else:
        raise DrillError(
            "No shared folder is set.", suggestion=suggest(Remedy.CHOOSE_SYNC_DIRECTORY)
        )
    is_remembered = str(directory.configured_path) == workspace.settings.sync or not new_directory
    old_membership = sync_state.load_membership(log.db)
    membership = old_membership if is_remembered else sync_state.SyncMembership([], "")
    if is_owner_confirmed or not membership.sync_groups:
        group_ids = [
            *membership.sync_groups,
            *_find_groups_to_join(workspace, directory, is_owner_confirmed=is_owner_confirmed),
        ]
        membership = sync_state.SyncMembership(
            list(dict.fromkeys(group_ids)) or [os.urandom(8).hex()], ""
        )
    membership = membership._replace(name=membership.name or workspace.settings.learner.strip())
    if membership != old_membership or sync_state.is_paused(log.db):
        with log.begin_write():
            sync_state.save_membership(log.db, membership)
    if not is_remembered:
        workspace.update_settings(sync=str(directory.configured_path))
    log.db.enlarge_page_cache()
    sync = Synchronizer(log, directory, workspace.settings, report_progress)
    sync.verify_files(all_files=True)
    # Receiving comes first, so that events already in the directory are not sent again.
    sync.receive_events()
    sync.send_events()
    sync.publish_sync_group()
    return sync.result


def _find_groups_to_join(
    workspace: Workspace, directory: SyncDirectory, *, is_owner_confirmed: bool
) -> list[str]:
    """Return the ids of the learner's sync groups in `directory`.

    A home with no answers, cards or learner name adopts the name of the directory's only learner.
    """
    headers = directory.read_headers()
    settings = workspace.settings
    learner_headers = [
        header
        for header in headers
        if is_owner_confirmed or is_configured_name(header.learner, settings)
    ]
    if headers and not learner_headers:
        owner = headers[0].learner
        has_login_name = any(
            is_same_name(header.learner, settings.learner_name) for header in headers
        )
        is_one_learner = len({header.sync_group for header in headers}) == 1 or (
            len({header.learner for header in headers}) == 1 and not has_login_name
        )
        is_same_owner = _is_unclaimed(workspace) or (
            has_login_name and _has_same_history(workspace.log, directory.read_events())
        )
        if not (is_one_learner and is_same_owner):
            raise _create_ownership_error(workspace, directory.configured_path, owner)
        if not has_login_name:
            workspace.update_settings(learner=strip_control_characters(owner))
        learner_headers = headers
    if learner_headers and workspace.log.db.last_row_number:
        backups.create_operation_backup("merge", workspace.home, workspace.log.db.connection)
    return [header.sync_group for header in learner_headers if header.sync_group]
