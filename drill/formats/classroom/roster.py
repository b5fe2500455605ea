"""A reader for class rosters, whether typed by hand or exported from Canvas or Moodle."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from drill.bank.csv_files import CsvRow, read_rows, read_text_file
from drill.core.errors import DrillError
from drill.core.sanitize import sanitize_line

CANVAS_POINTS_ROW = "Points Possible"
# The normalised headings of each column, in order of preference.
_FULL_NAME_HEADINGS = (
    *("fullname", "studentname", "name", "names", "student", "students", "learner"),
    *("nombrecompleto", "nomecompleto", "nomcomplet", "nom", "nombre", "nome", "naam"),
)
_FIRST_NAME_HEADINGS = (
    "firstname",
    "givenname",
    "forename",
    "first",
    "vorname",
    "prenom",
    "voornaam",
)
_LAST_NAME_HEADINGS = (
    *("lastname", "surname", "familyname", "last", "nachname", "familienname", "nomdefamille"),
    *("apellidos", "apellido", "sobrenome", "cognome", "achternaam"),
)
_ID_HEADINGS = (
    *("studentid", "studentnumber", "studentno", "idnumber", "sisuserid", "id", "matrikelnummer"),
    *("matrikelnr", "idnummer", "numeroetudiant", "matricule", "matricula", "matricola"),
    "studentnummer",
)
_ALIAS_HEADINGS = ("alias", "aliases")
_EMAIL_HEADINGS = ("emailaddress", "email", "emailadresse")
_OTHER_HEADINGS = (
    "section",
    "group",
    "groups",
    "username",
    "login",
    "sisloginid",
    "notes",
    "major",
)
_KNOWN_HEADINGS = frozenset(
    (
        *_FULL_NAME_HEADINGS,
        *_FIRST_NAME_HEADINGS,
        *_LAST_NAME_HEADINGS,
        *_ID_HEADINGS,
        *_ALIAS_HEADINGS,
        *_EMAIL_HEADINGS,
        *_OTHER_HEADINGS,
    )
)
# The rows of a Canvas gradebook that are not students.
_NON_STUDENT_NAMES = (CANVAS_POINTS_ROW, "Student, Test", "Test Student")


class Student(NamedTuple):
    """A roster entry. `cells` is keyed by normalised heading, and `headings` are the originals.

    `canvas_id` is Canvas's user id, which only a roster exported from Canvas has.
    """

    name: str
    id: str
    cells: Mapping[str, str] = {}
    headings: Sequence[str] = ()
    aliases: Sequence[str] = ()
    canvas_id: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


def normalize_heading(heading: str) -> str:
    """Return `heading` in lower case, without accents, spaces or punctuation."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", heading.casefold()))


def read_roster(file: Path) -> list[Student]:
    """Read the distinct students in `file`. Cells stay strings, to preserve leading zeros."""
    if not file.is_file():
        raise DrillError(f"There is no file {file}. A roster is a CSV file of names.")
    rows = read_rows(read_text_file(file))
    header_index = next((index for index, row in enumerate(rows) if _find_name_columns(row)), None)
    if header_index is None:
        raise DrillError(
            f"{file.name} needs a header row with a column called `name`, or with `first name` "
            "and `last name`."
        )
    header, *body = rows[header_index:]
    headings = list(map(normalize_heading, header.cells))
    name_columns = _find_name_columns(header)
    is_from_canvas = "sisloginid" in headings or any(
        row.cells[0].strip() == CANVAS_POINTS_ROW for row in body[:3]
    )
    students: dict[object, Student] = {}
    for row in body:
        cells = dict(zip(headings, _pad_cells(row, header, file), strict=True))
        name = sanitize_line(" ".join(cells[column] for column in name_columns)).strip()
        student_id = _get_cell(cells, _ID_HEADINGS)
        location = f"{file.name}, line {row.line},"
        if student_id and not name:
            raise DrillError(f"{location} has an id but no name.")
        if (
            not any(map(str.isalnum, name))
            or name in _NON_STUDENT_NAMES
            or row.cells == header.cells
        ):
            continue
        if re.fullmatch(r"\d[.,]\d+E\+\d+", student_id):
            raise DrillError(
                f"{location} has the id `{student_id}`, which a spreadsheet has rounded. "
                "Export the roster again, and do not save it from a spreadsheet."
            )
        email = _get_cell(cells, _EMAIL_HEADINGS)
        canvas_id = cells.get("id", "") if is_from_canvas else ""
        aliases = [alias for alias in _get_cell(cells, _ALIAS_HEADINGS).split(";") if alias.strip()]
        cells |= {"emailaddress": email} if email else {}
        student = Student(name, student_id, cells, header.cells, aliases, canvas_id)
        # A student has a row for each section that they are in.
        identifier = canvas_id or student_id or email.casefold()
        is_identifier = "@" in identifier or any(map(str.isdigit, identifier))
        key = (identifier, normalize_heading(name)) if is_identifier else row.line
        if existing_student := students.get(key):
            student = existing_student._replace(aliases=[*existing_student.aliases, *aliases])
        students[key] = student
    if not students:
        raise DrillError(f"{file.name} has a header, but no student under it.")
    _check_unknown_columns(list(students.values()), file, has_one_name=len(name_columns) == 1)
    return list(students.values())


def _check_unknown_columns(students: list[Student], file: Path, *, has_one_name: bool) -> None:
    """Raise if an unrecognised column appears to contain part of a name, or the id."""
    label_counts = Counter(student.label for student in students)
    has_duplicates = len(label_counts) < len(students)
    has_partial_names = has_one_name and all(len(student.name.split()) == 1 for student in students)
    for heading in students[0].headings:
        if (column := normalize_heading(heading)) in _KNOWN_HEADINGS:
            continue
        values = [student.cells[column] for student in students]
        is_distinctive = all(values) and 2 * len(set(values)) > len(values) > 1
        is_name = all(re.fullmatch(r"[^\W\d_]{2,}[^\d@]*", value) for value in values)
        is_id = all(map(str.isdigit, values)) and len(set(values)) == len(values)
        if is_distinctive and ((has_partial_names and is_name) or (has_duplicates and is_id)):
            raise DrillError(
                f"{file.name} has a column `{sanitize_line(heading)}`, which may be part of "
                f"a student's "
                "name or id. Call it `first name`, `last name` or `id`, or delete it."
            )


def _get_cell(cells: Mapping[str, str], headings: Sequence[str]) -> str:
    return sanitize_line(
        next((cells[heading] for heading in headings if heading in cells), "")
    ).strip()


def _find_name_columns(header: CsvRow) -> list[str]:
    """Return the normalised headings of the name columns in `header`, or an empty list."""
    headings = set(map(normalize_heading, header.cells))
    first, last, full = (
        next(filter(headings.__contains__, candidates), None)
        for candidates in (_FIRST_NAME_HEADINGS, _LAST_NAME_HEADINGS, _FULL_NAME_HEADINGS)
    )
    # If there is only a first-name or a last-name column, a `Name` column holds the other part.
    return list(filter(None, [first or full, last or full] if first or last else [full]))


def _pad_cells(row: CsvRow, header: CsvRow, file: Path) -> list[str]:
    width = len(header.cells)
    if width == 1:
        # In a single-column list, the comma in "Curie, Marie" is not a delimiter.
        return [", ".join(filter(None, row.cells))]
    if any(row.cells[width:]):
        raise DrillError(
            f"{file.name}, line {row.line}, has more cells than the header. "
            "Put quotes around a name that holds a comma."
        )
    return (row.cells + [""] * width)[:width]
