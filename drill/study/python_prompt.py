"""A real Python prompt with a question's data. It runs in a process that never sees the key."""

import pickle
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from drill.core.errors import DrillError
from drill.core.processes import run_in_terminal
from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.core.text_format import wrap_to_terminal_width
from drill.document.plain import render_plain_text
from drill.formula.values import Frame, Value, unwrap_value
from drill.questions.description import prefix_part_number
from drill.questions.numeric.answer_parser import MAX_RESPONSE_LENGTH
from drill.study.presentation import Presentation

_CHILD_SCRIPT = Path(__file__).with_name("python_child.py")


def open_python_prompt(presentation: Presentation) -> str | None:
    """Run a Python prompt with the question and data of `presentation`, until it exits.

    Return the text of the value passed to `answer()`, or None if there was none. It is always None
    unless the current part is answered with one line of text.
    """
    part = presentation.part
    accepts_answer = part is not None and not part.options_document and not part.is_self_marked
    with TemporaryDirectory() as directory:
        answer_file = Path(directory, "answer.txt")
        request = {
            "question": _format_question(presentation),
            "data": {
                name: _convert_value(value) for name, value in presentation.variant.data.items()
            },
            "answer_path": str(answer_file) if accepts_answer else None,
            "max_answer_length": MAX_RESPONSE_LENGTH,
        }
        # The data go as values, never as source text, so nothing in a bank can become code.
        request_file = Path(directory, "request.pickle")
        request_file.write_bytes(pickle.dumps(request))
        # Run as a script and with -P, it imports nothing from the working directory.
        exit_status = run_in_terminal([sys.executable, "-P", str(_CHILD_SCRIPT), str(request_file)])
        if exit_status:
            raise DrillError(f"Python ended with status {exit_status}.")
        return _read_answer(answer_file) if accepts_answer else None


def _format_question(presentation: Presentation) -> str:
    """Format the prompt, and the current part's prompt and options, as wrapped plain text."""
    variant = presentation.variant
    document = variant.prompt
    if part := presentation.part:
        document += prefix_part_number(variant, len(presentation.marks), part.full_prompt)
        document += part.options_document
    return wrap_to_terminal_width(strip_control_characters(render_plain_text(document)))


def _read_answer(file: Path) -> str | None:
    """Return the text of `file` as one printable line, or None if it is missing or empty."""
    if not file.is_file():
        return None
    with file.open(encoding="utf-8", errors="replace") as stream:
        return sanitize_line(stream.read(MAX_RESPONSE_LENGTH)) or None


def _convert_value(value: Value) -> object:
    """Convert a table to a dict of columns, and a whole number to an int, as `range` needs."""
    value = unwrap_value(value)
    if isinstance(value, Frame):
        return dict(value.columns)
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value
