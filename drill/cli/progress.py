"""Commands that export, merge, sync and restore a learner's progress."""

import re
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TextIO

import click

from drill.cli import output_files
from drill.cli.completion import topics_argument
from drill.cli.options import (
    PATH_TYPE,
    BankPaths,
    bank_option,
    force_option,
    open_workspace,
    output_option,
)
from drill.cli.output import print_stderr, print_stdout, show_progress_bar, show_spinner
from drill.cli.output_files import choose_format, open_output_stream, validate_output_file
from drill.core.errors import DrillError
from drill.core.paths import Home
from drill.core.settings import read_settings
from drill.core.shell import format_command
from drill.core.text_format import format_count
lazy from drill.core.clock import create_clock
lazy from drill.document.html import render_report_page
lazy from drill.document.safe_csv import write_csv
lazy from drill.planning.progress_report import render_progress_report
lazy from drill.progress import queries
lazy from drill.progress import restore as restoring
lazy from drill.progress.backups import create_operation_backup, list_backups
lazy from drill.progress.exports import iter_export_lines, list_learner_ids, open_export
lazy from drill.progress.restore import find_backup, inspect_backup
lazy from drill.progress.storage import is_database
lazy from drill.reports.answers import render_flags, render_open_answers
lazy from drill.reports.spreadsheet import iter_review_ids, iter_review_rows
lazy from drill.workspace import devices
lazy from drill.workspace.assignment_status import find_unreleased_attempts
lazy from drill.workspace.export import ExportSelection, open_export_selection
lazy from drill.workspace.maintenance import SYNC_PAUSED_NOTICE
lazy from drill.workspace.workspace import Workspace

_EXPORT_TYPES = {
    "csv": output_files.EXPORT_CSV,
    "jsonl": output_files.EXPORT_JSONL,
    "html": output_files.EXPORT_HTML,
}


@click.command("export")
@topics_argument
@click.option(
    "--format",
    "file_format",
    type=click.Choice(list(_EXPORT_TYPES), case_sensitive=False),
    help="The default follows FILE's extension, or is csv.",
)
@output_option
@click.option(
    "--learner", metavar="NAME", help="The name to export under, in place of the setting."
)
@force_option
@bank_option
def export_progress(
    topics: tuple[str, ...],
    file_format: str | None,
    file: Path | None,
    learner: str | None,
    *,
    force: bool,
    banks: BankPaths,
) -> None:
    """Write your progress to a file, in full or for some courses, assignments or topics.

    csv has a row for each part answered. jsonl is lossless, for `drill merge` and `drill class`.
    html is a report for a tutor. An earlier export is replaced only if nothing in it is lost.
    """
    file_format = choose_format(file_format, file, _EXPORT_TYPES, force=force)
    is_replacing = validate_output_file(
        file,
        _EXPORT_TYPES[file_format],
        force=force,
        inputs=dict.fromkeys(banks, "the bank itself"),
    )
    with (
        open_workspace(banks, read_only=True) as workspace,
        open_export_selection(workspace, topics) as selection,
    ):
        if file and is_replacing:
            with show_spinner(f"Reading {file.name}"):
                _validate_no_data_loss(file, file_format, selection)
        learner_name = learner or workspace.settings.learner_name
        with (
            open_output_stream(file, _EXPORT_TYPES[file_format]) as stream,
            show_spinner("Exporting", stream),
        ):
            _write_export(stream, file_format, learner_name, selection, workspace)
        if not learner:
            _warn_about_login_name(workspace, "This export is")


def _warn_about_login_name(workspace: Workspace, subject: str) -> None:
    if not workspace.settings.learner.strip():
        print_stderr(
            f"{subject} under your login name, “{workspace.settings.learner_name}”. "
            "`drill settings learner NAME` chooses another."
        )


def _validate_no_data_loss(file: Path, file_format: str, selection: ExportSelection) -> None:
    """Raise `DrillError` if `file` holds events or answers that `selection` lacks."""
    if file_format == "html":
        # A report holds no events, only their count.
        match = re.search(r"<strong>([\d,]+) answers?<", output_files.read_prefix(file))
        previous_count = int(match[1].replace(",", "")) if match else 0
        lost_count = max(
            0, previous_count - sum(queries.count_answers_by_day(selection.log.db).values())
        )
    else:
        try:
            lost_count = selection.count_missing_events(_iter_event_ids(file, file_format))
        except DrillError as error:
            raise DrillError(f"{error} To replace it, add --force.") from None
    if lost_count:
        lost_text = format_count(lost_count, "event" if file_format == "jsonl" else "answer")
        merge_hint = (
            f"merge it first (`{format_command('merge', file)}`), "
            if file_format == "jsonl"
            else ""
        )
        if selection.scope_names:
            merge_hint = ""
        raise DrillError(
            f"{file} holds {lost_text} that this export lacks. Name another file, {merge_hint}"
            "or add --force."
        )


def _iter_event_ids(file: Path, file_format: str) -> Iterator[str]:

    if file_format == "csv":
        return iter_review_ids(file)
    return (event.id for event in open_export(file).events)


def _write_export(
    stream: TextIO,
    file_format: str,
    learner_name: str,
    selection: ExportSelection,
    workspace: Workspace,
) -> None:
    log = selection.log
    if file_format == "jsonl":
        ids = list_learner_ids(selection.full_log.db)
        # Closed here, so that Ctrl-C ends its transaction while the database is open.
        with closing(iter_export_lines(log.db, learner_name, ids, selection.scope_names)) as lines:
            stream.writelines(lines)
    elif file_format == "csv":
        with closing(
            iter_review_rows(log, learner_name, find_unreleased_attempts(workspace))
        ) as rows:
            write_csv(stream, rows)
    else:
        document = render_progress_report(
            workspace, log if selection.scope_names else None, selection.questions
        )
        title = f"Progress of {learner_name}, {log.today}"
        document += render_flags(log) + render_open_answers(
            log, find_unreleased_attempts(workspace)
        )
        stream.write(render_report_page(title, document))


@click.command("merge")
@click.argument("files", nargs=-1, required=True, type=PATH_TYPE, metavar="FILE...")
@click.option("--mine", is_flag=True, help="Merge even if the export may be another learner's.")
@bank_option
def merge_progress(files: tuple[Path, ...], *, mine: bool, banks: BankPaths) -> int:
    """Add the progress from a backup, or from a jsonl export made on another of your machines."""
    exit_code = 0
    with open_workspace(banks) as workspace:
        with show_spinner("Backing up"):
            create_operation_backup("merge", workspace.home, workspace.log.db.connection)
        for file in files:
            try:
                with show_progress_bar("Reading") as report_progress:
                    if file.suffix == ".db" or (file.is_file() and is_database(file)):
                        added_count = devices.merge_database(
                            workspace,
                            file,
                            is_owner_confirmed=mine,
                            report_progress=report_progress,
                        )
                        total_text = ""
                    else:
                        export = open_export(file)
                        added_count = devices.merge_export(
                            workspace,
                            export,
                            is_owner_confirmed=mine,
                            report_progress=report_progress,
                        )
                        total_text = f" of {export.header.event_count:,}"
                print_stderr(f"{file}: {format_count(added_count, 'new event')}{total_text}.")
            except DrillError as error:
                print_stderr(error)
                exit_code = 1
        for notice in workspace.list_merge_notices():
            print_stderr(notice)
    return exit_code


@click.command("sync")
@click.argument("directory", required=False, type=PATH_TYPE, metavar="[FOLDER]")
@click.option("--mine", is_flag=True, help="Join even if the folder may be another learner's.")
@click.option("--off", is_flag=True, help="Stop syncing. The folder and your progress are kept.")
@bank_option
def sync_progress(directory: Path | None, *, mine: bool, off: bool, banks: BankPaths) -> None:
    """Keep your machines in step through a shared folder, such as Dropbox or a USB stick.

    Name FOLDER once on each machine. From then on drill syncs by itself around each session.
    """
    if off and (directory or mine):
        raise click.UsageError("--off takes no folder and no other option.")
    with open_workspace(banks, should_sync_on_exit=False) as workspace:
        if off:
            workspace.update_settings(sync="")
            print_stderr("Sync is off.")
            return
        is_new = directory is not None and not directory.expanduser().exists()
        with show_progress_bar("Syncing") as report_progress:
            outcome = devices.sync_now(
                workspace, directory, is_owner_confirmed=mine, report_progress=report_progress
            )
        if is_new:
            print_stderr(f"There was no folder {directory}, so drill has made it.")
        print_stderr(
            f"Synced with {workspace.settings.sync}: "
            f"{format_count(outcome.received_count, 'event')} received, "
            f"{outcome.sent_count:,} sent."
        )
        for file in outcome.incomplete_files:
            print_stderr(
                f"{file.name} is still being copied, or is damaged. drill will try it again later, "
                "and a machine that has a damaged file's events sends them again."
            )
        for notice in (*outcome.warnings, *workspace.list_merge_notices()):
            print_stderr(notice)
        if directory:
            _warn_about_login_name(workspace, "The folder's files are")


@click.command("restore")
@click.argument("backup", required=False, type=PATH_TYPE)
@click.option("--list", "should_list", is_flag=True, help="List the backups, and restore nothing.")
def restore_progress(backup: Path | None, *, should_list: bool) -> None:
    """Restore your progress from a backup. A copy of the progress that it replaces is kept.

    BACKUP is a file, a name or number from --list, or `latest`. Without BACKUP, drill restores the
    latest undamaged backup, but only if the database is damaged or missing.
    """
    home = Home.find()
    with show_spinner("Checking the backups"):
        should_only_list = should_list or (backup is None and not restoring.is_restore_needed(home))
    if should_only_list:
        _print_backups(home, backup)
        return
    settings = read_settings(home.settings)
    with show_spinner("Restoring"):
        result = restoring.restore_backup(home, backup or Path("latest"), create_clock(), settings)
    print_stderr(f"Restored {result.name}.")
    if result.recovered_count:
        print_stderr(
            f"Put back {format_count(result.recovered_count, 'event')} made since the last backup."
        )
    for file in result.skipped_backups:
        print_stderr(
            f"The newer backup {file.name} is damaged or from a later drill, and was skipped. "
            "Any answers that only it held are missing. `drill sync` or `drill merge` can bring "
            "them back from another machine or an export."
        )
    if result.replaced_file:
        print_stderr(f"What it replaced is kept as {result.replaced_file}.")
    if settings.sync:
        print_stderr(SYNC_PAUSED_NOTICE)


def _print_backups(home: Home, backup_name: Path | None) -> None:

    files = [find_backup(home, backup_name)] if backup_name else list_backups(home)
    with show_spinner("Checking the backups"):
        backups = [inspect_backup(home, file) for file in files]
    for backup in backups:
        contents = (
            "damaged" if backup.event_count is None else format_count(backup.event_count, "event")
        )
        if backup.missing_count:
            contents += f", {backup.missing_count:,} of them not in the database"
        print_stdout(f"{backup.file.name:32}  {backup.modified_time:%Y-%m-%d %H:%M}  {contents}")
    print_stderr("To restore one: drill restore NAME" if backups else "There is no backup yet.")
    if any(backup.missing_count for backup in backups):
        command = format_command(
            "merge", next(backup.file for backup in backups if backup.missing_count)
        )
        print_stderr(f"To add what the database lacks, starting with the newest: {command}")
