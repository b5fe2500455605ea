"""The course file, `course.toml`, which gives a directory of banks and assignments an identity."""

import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
lazy from zoneinfo import ZoneInfo

from drill.core.errors import DiagnosticsError, LocatedDiagnostic, suggest_spelling

COURSE_FILE_NAME = "course.toml"
_FIELDS = ("id", "title", "timezone")
_MAX_BYTES = 100_000


@dataclass(frozen=True)
class CourseFile:
    """A parsed `course.toml`. `timezone` is an IANA name, or empty if the file has none."""

    file: Path
    id: str
    title: str = ""
    timezone: str = ""


def find_course(directory: Path) -> CourseFile | None:
    """Read the course file in `directory` or in its nearest ancestor that has one.

    A file in the user's home directory applies to that directory alone.
    """
    directory = directory.absolute()
    user_home = Path.home()
    ancestors = (parent for parent in directory.parents if not user_home.is_relative_to(parent))
    for candidate in (directory, *ancestors):
        if (file := candidate / COURSE_FILE_NAME).is_file():
            return _read_course(file)
    return None


def find_valid_course(directory: Path) -> CourseFile | None:
    """Return `find_course(directory)`, or None if the file is invalid."""
    with suppress(DiagnosticsError):
        return find_course(directory)
    return None


def get_timezone(file: Path) -> str:
    """Return the IANA time zone of the course that contains `file`, or an empty string."""
    course = find_valid_course(file.parent)
    return course.timezone if course else ""


def _read_course(file: Path) -> CourseFile:
    text = ""

    def create_error(message: str, field: str = "") -> DiagnosticsError:
        lines = enumerate(text.splitlines(), 1)
        line_number = next((n for n, line in lines if line.lstrip().startswith(field)), 1)
        return DiagnosticsError([LocatedDiagnostic(str(file), line_number, None, message)])

    try:
        if file.stat().st_size > _MAX_BYTES:
            raise create_error(f"A course file can be at most {_MAX_BYTES:,} bytes long.")
        text = file.read_text("utf-8-sig")
        fields = tomllib.loads(text)
    except (OSError, ValueError, RecursionError) as error:
        raise create_error(f"This is not a UTF-8 TOML file: {error}.") from None
    for field, value in fields.items():
        if field not in _FIELDS:
            hint = suggest_spelling(field, _FIELDS, "The fields are `id`, `title` and `timezone`.")
            raise create_error(f"A course has no field `{field}`.{hint}", field)
        if not isinstance(value, str):
            raise create_error(f"`{field}` must be text in quotes.", field)
    if not re.fullmatch(r"\w[\w.-]{0,199}", fields.get("id", "")):
        message = 'A course needs an `id` of letters, digits and dashes, as in id = "stats-2027".'
        raise create_error(message, "id")
    if timezone := fields.get("timezone"):
        try:
            ZoneInfo(timezone)
        except KeyError, ValueError, OSError:
            message = f'`{timezone}` is not an IANA time zone, such as "Europe/Berlin".'
            raise create_error(message, "timezone") from None
    return CourseFile(file, **fields)
