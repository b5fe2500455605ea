"""Line-based input and output for the plain front end."""

import os
import sys
from collections.abc import Callable

lazy from prompt_toolkit import PromptSession
lazy from prompt_toolkit.input.typeahead import clear_typeahead

from drill.cli.output import is_interactive_terminal, print_stdout, wrap_for_terminal
from drill.document.figures import Figure
from drill.document.markdown import escape_multiline_markdown
from drill.document.plain import render_plain_text


def print_blocks(*blocks: str | Figure) -> None:
    """Print the non-empty `blocks` as wrapped plain text, followed by a blank line."""
    if text := render_plain_text(tuple(filter(None, blocks))):
        print_stdout(f"{wrap_for_terminal(text)}\n")


def prompt_for_line(prompt: str, default: str = "") -> str:
    """Print `prompt` and return the next line of stdin, stripped. Raise `EOFError` at its end.

    In an interactive terminal, the line starts as the editable text `default`. Otherwise `default`
    is printed, and an empty line accepts it.
    """
    if default:
        if is_interactive_terminal():
            return _edit_line(prompt, default)
        return prompt_for_line(f"{prompt}[{default}] ") or default
    sys.stdout.write(prompt)
    sys.stdout.flush()
    if not (line := sys.stdin.readline()):
        raise EOFError
    print_stdout("" if sys.stdin.isatty() else f"{line.strip()}\n")
    return line.strip()


def prompt_for_open_answer(prompt: str, draft: str, store_draft: Callable[[str], None]) -> str:
    """Read a line of any length, or return `draft` if it is empty.

    Each edit is passed to `store_draft`, so that a partial answer survives an exit.
    """
    if draft:
        print_blocks(
            f"Your draft: {escape_multiline_markdown(draft)}",
            "Press Enter to submit this draft, or type a new answer to replace it.",
        )
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        return prompt_for_line(prompt) or draft

    def save_draft(text: str) -> None:
        # The old draft stays until an answer is submitted, and a command is not an answer.
        is_command = text.startswith((":", "?"))
        store_draft(draft if is_command else f"{draft}\n{text}".strip())

    return _edit_line(prompt, on_change=save_draft) or draft


def _edit_line(
    prompt: str, default: str = "", on_change: Callable[[str], None] = lambda text: None
) -> str:
    """Read a line that starts as `default`, and pass its text to `on_change` after each edit."""
    # A terminal's own line editing drops text past 4,095 characters, and `readline` built on
    # editline never returns once the terminal is closed.
    os.environ.setdefault("PROMPT_TOOLKIT_NO_CPR", "1")  # One line needs no cursor position.
    editor = PromptSession[str](prompt)
    editor.default_buffer.on_text_changed += lambda buffer: on_change(buffer.text)
    line = editor.prompt(default=default)
    clear_typeahead(editor.input)  # It would otherwise be replayed at the next edited line.
    print_stdout()
    return line.strip()
