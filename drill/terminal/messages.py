"""Formatting of each suggested action as the `drill` command that performs it."""

from typing import assert_never

from drill.core.errors import DrillError
from drill.core.shell import format_command
from drill.core.suggestions import Notice, Remedy, Suggestion


def format_message(message: object) -> str:
    """Return the text of `message`, followed by its suggestion if it has one."""
    text = message.text if isinstance(message, Notice) else str(message)
    if isinstance(message, Notice | DrillError) and message.suggestion:
        return f"{text} {_format_suggestion(message.suggestion)}".strip()
    return text


def _format_suggestion(suggestion: Suggestion) -> str:
    remedy, arguments = suggestion
    match remedy:
        case Remedy.ADD_BANK:
            return f"`{format_command('add', *arguments)}` adds its questions."
        case Remedy.ADD_BANK_FILES:
            return "`drill add` takes a bank's file or folder."
        case Remedy.ADD_CARD:
            return "`drill card` adds one."
        case Remedy.ADD_COURSE:
            return "`drill add course` brings back the course."
        case Remedy.ADD_FOUNDATIONS:
            return "`drill add foundations` turns it on."
        case Remedy.CHOOSE_SYNC_DIRECTORY:
            return "Name one, as in `drill sync ~/Dropbox`."
        case Remedy.CONFIRM_OWNER:
            return "If all of it is yours, add --mine."
        case Remedy.DELETE_CARD:
            return f"`{format_command('card', '--delete', *arguments)}` deletes that copy."
        case Remedy.EDIT_QUESTION:
            return f"`{format_command('edit', *arguments)}` opens it."
        case Remedy.HAND_IN | Remedy.SET_NAME_AND_HAND_IN:
            command = format_command("export", arguments[0], "-o", arguments[1])
            steps = f"run `{command}` and send that file to your instructor"
            if remedy is Remedy.SET_NAME_AND_HAND_IN:
                steps = f"set your name with `drill settings learner NAME`, then {steps}"
            return f"To hand it in, {steps}."
        case Remedy.JOIN_SYNC:
            return "`drill sync` joins it."
        case Remedy.LIST_BACKUPS:
            return "`drill restore --list` shows the backups."
        case Remedy.LIST_BANKS:
            return "`drill banks` lists the banks."
        case Remedy.LIST_CARDS:
            return "`drill card --list` shows them."
        case Remedy.LIST_RENAMES:
            return "`drill renames` lists them."
        case Remedy.REOPEN_LESSON:
            return "`drill know TOPIC --undo` reopens a known lesson now."
        case Remedy.RESUME_DRAFT:
            return f"`{format_command('edit', *arguments)}` resumes your draft."
        case Remedy.RESUME_SYNC:
            return "`drill sync` resumes it, and brings back everything in the shared folder."
        case Remedy.SET_GOAL_DATE:
            return "Give the date with --by."
        case Remedy.SYNC_NOW:
            return "`drill sync` finishes it now."
        case Remedy.USE_SYNC:
            return (
                "To share progress between machines, use `drill sync` instead of keeping drill's "
                "own folder in a synced location."
            )
        case _:
            assert_never(remedy)
