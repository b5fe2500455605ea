"""Editing of a question in the learner's text editor."""

import os
import re
import shlex
import shutil
import time
from pathlib import Path

from drill.core.error_log import suppress_and_log
from drill.core.errors import DiagnosticsError, DrillError
from drill.core.processes import run_in_terminal
from drill.core.shell import IS_WINDOWS
from drill.core.suggestions import Remedy, suggest
from drill.library.library import Library
from drill.library.shared_ids import find_bank_key
from drill.workspace.cards import edit_card, get_card_sides
from drill.workspace.workspace import Workspace
lazy from drill.bank.source import SourceMap, read_bank_text

# Each editor's arguments to open a file at a line and, for a GUI editor, to block until it is
# closed.
_ARGUMENTS_BY_EDITOR = {
    **dict.fromkeys(
        ("vi", "vim", "nvim", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe"),
        ("+{line}", "{file}"),
    ),
    **dict.fromkeys(("gvim", "mvim"), ("-f", "+{line}", "{file}")),
    **dict.fromkeys(
        ("code", "code-insiders", "codium", "cursor"), ("--wait", "--goto", "{file}:{line}")
    ),
    **dict.fromkeys(("subl", "sublime_text", "zed"), ("--wait", "{file}:{line}")),
    "hx": ("{file}:{line}",),
}
_DEFAULT_EDITORS = ("notepad",) if IS_WINDOWS else ("editor", "nano", "vi")
# An editor that exits within this time, with the file unchanged, has probably detached and is still
# open.
_MIN_EDITOR_SECONDS = 3
_CARD_SIDE_SEPARATOR = "--- The front is above this line, and the back is below it. ---"


def can_edit(workspace: Workspace, question_id: str) -> bool:
    """Return whether `question_id` is a card, or a question in a bank that is not built in."""
    library = workspace.library
    return (
        question_id in library.types
        and not library.banks[find_bank_key(library.banks, question_id)].is_built_in
    )


def edit_question(workspace: Workspace, question_id: str) -> None:
    """Open `question_id` in the editor, wait for it to exit, and reload the banks.

    Raise `DrillError` if the edited bank is invalid.
    """
    workspace.reload_banks()  # The file may have changed since it was read.
    if question_id not in workspace.library.types and (
        error_location := _locate_bank_error(workspace.library, question_id)
    ):
        file, line = error_location
    else:
        question_id = workspace.library.resolve_question(question_id)
        if sides := get_card_sides(workspace, question_id):
            _edit_as_card(workspace, question_id, *sides)
            return
        if not can_edit(workspace, question_id):
            raise DrillError(
                f"{question_id} is built in, and an upgrade would undo your edit. Flag it "
                f"instead, from "
                "the menu or with `:flag NOTE`. The note is then included in your export."
            )
        file, line = _locate_question(workspace.library, question_id)
    try:
        _run_editor(file, line)
    finally:
        workspace.reload_banks()
    if file.resolve().is_relative_to(workspace.home.courses.resolve()):
        workspace.maintenance.queue_notice(
            "This bank is from a git course. The next update that brings a new version "
            "replaces your edit, and keeps a copy of it. Tell your instructor about the change."
        )
    _validate_edit(workspace.library, file, question_id)


def _locate_question(library: Library, question_id: str) -> tuple[Path, int]:

    _, origin = library.get_question(question_id)
    return origin.file, SourceMap(str(origin.file), read_bank_text(origin.file)).find_line(
        origin.field_path
    )


def _locate_bank_error(library: Library, question_id: str) -> tuple[Path, int] | None:
    """Return the file and line of the first error in an unloaded bank that mentions
    `question_id`.
    """
    bank, _, name = question_id.rpartition("/")
    field, value = ("bank", bank) if bank else ("id", name)
    id_pattern = re.compile(rf"""\b{field}: *["']?{re.escape(value)}(?![\w.-])""")
    if bank in library.banks:
        return None
    for diagnostic in library.diagnostics:
        with suppress_and_log(OSError):
            if id_pattern.search(Path(diagnostic.file).read_text("utf-8", errors="replace")):
                return Path(diagnostic.file), diagnostic.line
    return None


def _validate_edit(library: Library, file: Path, question_id: str) -> None:
    """Raise `DrillError` if `file` has errors, or if any case of `question_id` fails to build."""
    diagnostics = [diagnostic for diagnostic in library.diagnostics if diagnostic.file == str(file)]
    try:
        if diagnostics:
            raise DiagnosticsError(diagnostics)
        if question_id in library.types:
            library.build_every_case(question_id)
    except DiagnosticsError as error:
        raise DrillError(f"The bank now has an error.\n{error}") from None


def _edit_as_card(workspace: Workspace, question_id: str, front: str, back: str) -> None:
    """Edit the `front` and `back` of the card `question_id` in a draft file.

    The draft is kept until the card is saved, and an existing modified draft is reopened.
    """
    draft_file = workspace.home.drafts / f"card-{question_id.partition('/')[2]}.txt"
    base_file = draft_file.with_suffix(".base")
    draft_file.parent.mkdir(exist_ok=True)
    has_draft = draft_file.exists()
    if has_draft and base_file.exists():
        has_draft = draft_file.read_bytes() != base_file.read_bytes()
    for file in (base_file, draft_file):
        if not (has_draft and file.exists()):
            file.write_text(f"{front}\n{_CARD_SIDE_SEPARATOR}\n{back}\n", encoding="utf-8")
    base_text = read_bank_text(base_file)
    recovery_message = f"The card is unchanged, and your draft is in {draft_file}."
    suggestion = suggest(Remedy.RESUME_DRAFT, question_id)
    initial_content = draft_file.read_bytes()
    start_time = time.monotonic()
    try:
        _run_editor(draft_file, 1)
        is_immediate = time.monotonic() - start_time < _MIN_EDITOR_SECONDS
        text = read_bank_text(draft_file)
        content = draft_file.read_bytes()
        if text != base_text:
            edit_card(workspace, question_id, *_split_sides(text), _split_sides(base_text))
    except DrillError as error:
        raise DrillError(f"{error} {recovery_message}", suggestion=suggestion) from None
    if is_immediate and content == initial_content:
        base_file.write_bytes(content)
        prefix = "Your earlier draft is saved. " if text != base_text else ""
        workspace.maintenance.queue_notice(
            f"{prefix}The editor returned at once. If it is still open, save {draft_file}, "
            f"and edit "
            "the card again to apply your changes.",
            suggestion,
        )
        return
    for file in (draft_file, base_file):
        with suppress_and_log(
            OSError
        ):  # On Windows, an editor that is still open may lock the file.
            file.unlink()


def _split_sides(text: str) -> tuple[str, str]:
    front, divider, back = text.partition(_CARD_SIDE_SEPARATOR)
    if not divider:
        raise DrillError("The dividing line between the front and the back is missing.")
    return front.strip(), back.strip()


def build_editor_command(editor: str, file: Path, line: int) -> list[str]:
    """Build the command that opens `file` at `line`. An unknown `editor` gets only the file."""
    try:
        # On Windows a backslash is part of a path, and escapes nothing.
        command = shlex.split(editor.replace("\\", "\\\\") if IS_WINDOWS else editor)
    except ValueError as error:
        raise DrillError(f"Cannot read your editor's command, `{editor}`: {error}.") from None
    if Path(editor).is_file():  # An unquoted path that contains spaces.
        command = [editor]
    arguments = _ARGUMENTS_BY_EDITOR.get(Path(command[0]).stem.lower(), ("{file}",))
    return [*command, *(argument.format(file=file.absolute(), line=line) for argument in arguments)]


def _run_editor(file: Path, line: int) -> None:
    editor = os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    editor = editor or next(filter(shutil.which, _DEFAULT_EDITORS), "")
    if not editor:
        raise DrillError("No editor was found. Set the environment variable EDITOR to yours.")
    if exit_status := run_in_terminal(build_editor_command(editor, file, line)):
        raise DrillError(f"`{editor}` ended with status {exit_status}.")
