"""The overwrite policy for every file that a command writes.

Without --force, drill replaces only its own earlier output of the same kind.
"""

import io
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

from drill.core.errors import DrillError
from drill.core.files import is_stream, write_atomically
from drill.core.paths import Home
lazy from drill.core.settings import read_settings
lazy from drill.library.selection import list_available_files

MAX_PREFIX_CHARACTERS = 2**20


class OutputType(NamedTuple):
    """A type of output file.

    `prefix_pattern` matches the start of such a file, from any release.
    """

    name: str
    prefix_pattern: str | None
    # Excel reads a file as UTF-8 only if it starts with a byte-order mark.
    encoding: str = "utf-8"


def _build_html_pattern(title: str, body: str) -> str:
    policy = re.escape("default-src 'none'; img-src data:;")
    return rf"<!doctype html>.*?{policy}.*?<title>{title}</title>.*?<body>\n{body}"


# Users edit banks after drill writes them, so a bank is never treated as earlier output.
BANK = OutputType("bank", None)
SCHEMA = OutputType("schema", r'\{\s+"\$schema".*"title": "drill bank"')
EXPORT_JSONL = OutputType("jsonl export", r'\{"kind": "drill export"')
EXPORT_CSV = OutputType("CSV export", r"day,time,learner,question,[a-z_,]+,review\n", "utf-8-sig")
EXPORT_HTML = OutputType("progress report", _build_html_pattern("Progress of [^<]*", "<h1>"))
WORKSHEET = OutputType("worksheet", _build_html_pattern("[^<]*(?<!: answer key)", "<article>"))
ANSWER_KEY = OutputType("answer key", _build_html_pattern("[^<]*: answer key", "<article>"))
MOODLE = OutputType(
    "Moodle file", r'<\?xml [^>]*>\n<quiz>\n  <question type="category">.* seed \d+</'
)
QTI = OutputType("QTI package", r"PK\x03\x04.{1,26}drill_[0-9a-f]+/")
CLASS_TEXT = OutputType("class report", r"[\d,]+ learners? and [\d,]+ questions?, as of ")
CLASS_JSON = OutputType("class report in JSON", r'\{"kind": "learner", "learner": ')
CLASS_CSV = OutputType("class report in CSV", "kind,learner,question,idea,finding,", "utf-8-sig")
CLASS_HTML = OutputType("class report in HTML", _build_html_pattern("Class report", "<h1>"))
GRADEBOOK = OutputType("gradebook", "learner,id,points,out_of,percent,late,", "utf-8-sig")
# Canvas's own export has the same first columns, but it indents its row of points.
CANVAS_GRADES = OutputType("grades for Canvas", r"Student,ID,[^\n]*\nPoints Possible,,,,,[\d.,]+\n")
MOODLE_GRADES = OutputType("grades for Moodle", r"learner,[^\n]*,feedback\n")

_FORMAT_BY_SUFFIX = {
    **{"html": "html", "htm": "html", "xml": "moodle", "zip": "qti", "csv": "csv"},
    **{"jsonl": "jsonl", "json": "jsonl", "yaml": "yaml", "yml": "yaml"},
}
_BINARY_SUFFIXES = (
    *("pdf", "doc", "docx", "odt", "rtf", "xls", "xlsx", "ods", "pptx"),
    *("zip", "gz", "apkg", "db", "png", "jpg", "jpeg"),
)


def is_stdout(file: Path | None) -> bool:
    """Return whether `file` is None or `-`, which both mean standard output."""
    return file is None or str(file) == "-"


def choose_format(
    requested_format: str | None, file: Path | None, formats: Iterable[str], *, force: bool
) -> str:
    """Return `requested_format`, or else the format of `file`'s suffix, or else `formats[0]`."""
    supported_formats = list(formats)
    suffix = file.suffix[1:].lower() if file else ""
    suffix_format = _FORMAT_BY_SUFFIX.get(suffix)
    formats_hint = f"This command writes {', '.join(supported_formats)}."
    if suffix in _BINARY_SUFFIXES and not (
        suffix_format in supported_formats and requested_format in (None, suffix_format)
    ):
        advice = " For a PDF, write html and print it from a browser." if suffix == "pdf" else ""
        raise DrillError(f"{file} would not be a .{suffix} file. {formats_hint}{advice}")
    if suffix_format and suffix_format not in supported_formats and not (requested_format or force):
        raise DrillError(
            f"{file} would not be a .{suffix} file. {formats_hint} Name another file, or "
            f"add --force."
        )
    if requested_format:
        return requested_format
    return suffix_format if suffix_format in supported_formats else supported_formats[0]


def validate_output_file(
    file: Path | None,
    output_type: OutputType,
    *,
    force: bool,
    inputs: Mapping[Path, str] | None = None,
    keeps_history: bool = False,
) -> bool:
    """Raise `DrillError` if `file` must not be written, and return whether it is earlier output.

    Even `force` does not replace drill's data files or `inputs`, which maps paths to descriptions.
    It replaces a bank in use only if the command `keeps_history`, by keeping the question ids.
    """
    if file is None or is_stdout(file) or is_stream(file):
        return False
    if file.is_dir():
        raise DrillError(f"{file} is a folder. Name a file.")
    home = Home.find()
    target = file.resolve()
    if target.is_relative_to(home.backups.resolve()) or any(
        str(target).startswith(str(data_file.resolve()))
        for data_file in (home.progress, home.settings)
    ):
        raise DrillError(f"{file} is one of drill's own data files. Name another file.")
    if not file.exists():
        return False
    for source, description in (inputs or {}).items():
        if source.exists() and source.samefile(file):
            raise DrillError(f"{file} is {description}. Name another file.")
    if not file.stat().st_size:
        return False
    if not keeps_history and _is_file_in_use(file, home):
        raise DrillError(f"{file} is a bank or an assignment that you use. Name another file.")
    if force:
        return False
    if output_type.prefix_pattern is None:
        raise DrillError(f"{file} already exists. Name another file, or add --force.")
    if not matches_output_type(file, output_type):
        raise DrillError(
            f"{file} already exists, and is not drill's own {output_type.name}. "
            "Name another file, or add --force."
        )
    return True


def _is_file_in_use(file: Path, home: Home) -> bool:

    files, _ = list_available_files(read_settings(home.settings))
    return any(path.exists() and path.samefile(file) for path in files)


def matches_output_type(file: Path, output_type: OutputType) -> bool:
    """Return whether `file` starts with the prefix of `output_type`."""
    if output_type.prefix_pattern is None or not file.is_file():
        return False
    return bool(re.match(output_type.prefix_pattern, read_prefix(file), re.DOTALL))


def read_prefix(file: Path) -> str:
    """Return the first `MAX_PREFIX_CHARACTERS` characters of `file`."""
    with file.open(encoding="utf-8-sig", errors="replace") as stream:
        return stream.read(MAX_PREFIX_CHARACTERS)


@contextmanager
def open_output_stream(file: Path | None, output_type: OutputType) -> Iterator[TextIO]:
    """Yield stdout, or a stream that replaces `file` atomically in the encoding of
    `output_type`.
    """
    if file is None or is_stdout(file):
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
        yield sys.stdout
    else:
        with write_atomically(file, output_type.encoding) as stream:
            yield stream
