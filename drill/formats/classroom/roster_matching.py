"""Matching of an export to a student on a roster. An ambiguous export matches no student."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

from drill.formats.classroom.roster import Student
from drill.progress.exports import ExportFile
from drill.reports.classroom.learner_files import RosterMatch

_IDENTIFIER_COLUMNS = (
    *("emailaddress", "email", "idnumber", "username", "id", "sisuserid", "sisloginid"),
)
_PUNCTUATION = str.maketrans(dict.fromkeys("’‘ʼ`´′", "'") | dict.fromkeys("‐‑–—", "-"))
# How each platform names a submission in its download.
_CANVAS_FILE = re.compile(r"[^\W\d_]+_(?:LATE_)?(?P<user_id>\d+)_\d+_.+")
_MOODLE_FILE = re.compile(r"(?P<name>[^/\\]+?)_\d+_assignsubmission_file")


def _normalize_name(name: str) -> str:
    """Normalise case, accents, quotes and order, so that `Curie, Marie` equals `marie curie`."""
    last_name, _, first_name = name.translate(_PUNCTUATION).rpartition(",")
    letters = unicodedata.normalize("NFKD", f"{first_name} {last_name}".casefold())
    return " ".join(re.sub("[\u0300-\u036f]", "", letters).split())


def _normalize_number(identifier: str) -> str:
    """Return `identifier` as a spreadsheet would save it, or "" if it is not numeric."""
    match = re.fullmatch(r"0*(\d+)(?:\.0+)?", identifier.strip())
    return match[1] if match else ""


class Roster:
    """An index of `students` by name, alias, id, login and email address."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self._by_name: dict[str, set[int]] = defaultdict(set)
        self._by_identifier: dict[str, set[int]] = defaultdict(set)
        self._by_number: dict[str, set[int]] = defaultdict(set)
        self._by_canvas_id: dict[str, int] = {}
        for index, student in enumerate(students):
            for name in (student.name, *student.aliases):
                self._by_name[_normalize_name(name)].add(index)
            cells = (student.cells.get(column, "") for column in _IDENTIFIER_COLUMNS)
            for identifier in filter(None, (student.id, *cells)):
                self._by_identifier[_normalize_name(identifier)].add(index)
                if number := _normalize_number(identifier):
                    self._by_number[number].add(index)
            if student.canvas_id:
                self._by_canvas_id[student.canvas_id] = index

    def match_export(self, file: ExportFile, learner: str) -> RosterMatch:
        """Match the export `file` to a student, by `learner` and by the platform's uploader."""
        candidates = self._find_students(learner)
        uploader = self._find_uploader(file)
        if uploader is not None and (uploader in candidates or not candidates):
            return RosterMatch(uploader, is_exact=True)
        if uploader is not None:
            return RosterMatch(None, reason=f"was uploaded by {self.students[uploader].label}")
        if len(candidates) == 1:
            is_exact = _normalize_name(learner) not in self._by_name
            return RosterMatch(min(candidates), is_exact=is_exact)
        if candidates:
            return RosterMatch(
                None, reason=f"could be any of {len(candidates)} students on the roster"
            )
        return RosterMatch(None, reason="is not on the roster")

    def _find_students(self, learner: str) -> set[int]:
        key = _normalize_name(learner)
        exact_matches = self._by_name.get(key, set()) | self._by_identifier.get(key, set())
        # A spreadsheet drops leading zeros, so `012` on a roster may have become `12`.
        return exact_matches or self._by_number.get(_normalize_number(learner), set())

    def _find_uploader(self, file: ExportFile) -> int | None:
        if match := _CANVAS_FILE.fullmatch(file.name):
            return self._by_canvas_id.get(match["user_id"])
        if match := _MOODLE_FILE.search(str(file)):
            students = self._by_name.get(_normalize_name(match["name"]), set())
            return min(students) if len(students) == 1 else None
        return None
