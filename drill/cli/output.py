"""Printing of results to stdout and messages to stderr, with control characters removed."""

import json
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

lazy from rich.console import Console
lazy from rich.rule import Rule
lazy from rich.text import Text

from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.core.text_format import wrap_to_terminal_width
from drill.terminal.messages import format_message
lazy from drill.document.figures import Document
lazy from drill.document.plain import render_plain_text
lazy from drill.document.terminal import DocumentRenderable

SPINNER_DELAY_SECONDS = 0.5
PROGRESS_BAR_WIDTH = 24
_encode_json = json.JSONEncoder(allow_nan=False).encode


def is_interactive_terminal() -> bool:
    """Return whether stdin and stdout are a terminal that can run a full-screen app."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def print_stdout(text: object = "") -> None:
    """Print `text` to stdout, without control characters."""
    sys.stdout.write(f"{strip_control_characters(str(text))}\n")


def wrap_for_terminal(text: str) -> str:
    """Wrap `text` to the terminal's width if stdout is a terminal."""
    return wrap_to_terminal_width(text) if sys.stdout.isatty() else text


def print_json(value: object) -> None:
    """Print `value` to stdout as one line of JSON."""
    sys.stdout.write(f"{_encode_json(value)}\n")


def print_stderr(message: object) -> None:
    """Format `message` and print it to stderr, without control characters."""
    sys.stderr.write(f"{strip_control_characters(format_message(message))}\n")


def _create_console() -> Console:

    console = Console(highlight=False, markup=False, emoji=False)
    console.width = (
        min(console.width, 140) if console.is_terminal or "COLUMNS" in os.environ else 120
    )
    return console


def print_document(document: Document, *, plain: bool = False, heading: str = "") -> None:
    """Print `document` under `heading`, with Rich or, if `plain`, as plain text."""
    if plain:
        print_stdout(wrap_for_terminal(f"{heading}\n\n{render_plain_text(document)}".lstrip()))
        return

    console = _create_console()
    # Capture the output, because Rich sets its own exit status on a closed pipe.
    with console.capture() as capture:
        if heading:
            console.print(Rule(Text(sanitize_line(heading)), align="left", style="dim"))
        console.print(DocumentRenderable(document))
        if heading:
            console.print()
    sys.stdout.write(capture.get())


def format_progress_bar(label: str, completed: int, total: int) -> str:
    """Return a progress bar that shows `label` and `completed` out of `total`."""
    filled_width = PROGRESS_BAR_WIDTH * completed // max(total, 1)
    return (
        f"{label} {'█' * filled_width}{'░' * (PROGRESS_BAR_WIDTH - filled_width)} "
        f"{completed:,} of {total:,}"
    )


@contextmanager
def show_spinner(
    label: str, output_stream: TextIO | None = None
) -> Iterator[Callable[[str], None]]:
    """Show a spinner on stderr after `SPINNER_DELAY_SECONDS`, and yield a setter for its label.

    It is hidden if stderr is not a terminal, or if `output_stream` is one.
    """
    stop_event = threading.Event()
    status = [label]

    def draw_frames() -> None:
        frame_count = 0
        while not stop_event.wait(0.1 if frame_count else SPINNER_DELAY_SECONDS):
            width = shutil.get_terminal_size().columns - 1
            line = "|/-\\"[frame_count % 4] + " " + strip_control_characters(status[0])
            sys.stderr.write(f"\r{line[:width]:{width}}\r")
            frame_count += 1
        if frame_count:
            sys.stderr.write(f"\r{'':{width}}\r")

    def run_spinner() -> None:
        with suppress(OSError):  # The terminal may have been closed.
            draw_frames()

    should_show = sys.stderr.isatty() and not (output_stream and output_stream.isatty())
    spinner_thread = threading.Thread(target=run_spinner if should_show else None, daemon=True)
    spinner_thread.start()
    try:
        yield lambda text: status.__setitem__(0, text)
    finally:
        stop_event.set()
        spinner_thread.join()


@contextmanager
def show_progress_bar(label: str) -> Iterator[Callable[[str, int, int], None]]:
    """Show a spinner, and yield a callback that takes a stage, a completed count and a total."""
    with show_spinner(label) as set_status:
        yield lambda stage, completed, total: set_status(
            format_progress_bar(stage, completed, total)
        )
