"""Export of a gradebook as CSV: in full, or in the import format of Canvas or Moodle."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from drill.core.errors import DrillError
from drill.formats.classroom.roster import CANVAS_POINTS_ROW, Student, normalize_heading
from drill.reports.classroom.gradebook import Gradebook, LearnerScore

# Canvas requires these columns in this order, and treats any other column as an assignment.
_CANVAS_COLUMNS = ("Student", "ID", "SIS User ID", "SIS Login ID", "Section")
# Canvas skips a column whose heading holds one of these, and reads `(12)` as an assignment's id.
_CANVAS_TOTAL_HEADING = re.compile(r"(Current|Final|Override) (Score|Points|Grade|Status)")
_CANVAS_ID_SUFFIX = re.compile(r" \((\d+)\)$")
# The columns by which Moodle can identify a user, the most reliable first.
_MOODLE_COLUMNS = {
    "emailaddress": "Email address",
    "email": "Email address",
    "idnumber": "ID number",
    "username": "Username",
}

type Rows = Iterable[Sequence[object]]


class GradeTable(NamedTuple):
    """The `rows` of a grades CSV file, and the `notices` to display to the instructor."""

    rows: Rows
    notices: Sequence[str] = ()


def _pair_with_students(
    gradebook: Gradebook, roster: Sequence[Student] | None
) -> list[tuple[Student | None, LearnerScore | None]]:
    """Pair each student with their score, and append the scores that match no student."""
    if roster is None:
        return [(Student(score.learner, ""), score) for score in gradebook.scores]
    scores = {score.identity.match.student_index: score for score in gradebook.scores}
    return [
        *((student, scores.get(index)) for index, student in enumerate(roster)),
        *(
            (None, score)
            for score in gradebook.scores
            if score.identity.match.student_index is None
        ),
    ]


def iter_roster_notices(gradebook: Gradebook, roster: Sequence[Student] | None) -> Iterator[str]:
    """Yield a notice for each learner who matches no student, and for students with no export."""
    if roster is None:
        for name, count in Counter(score.identity.name for score in gradebook.scores).items():
            if count > 1:
                yield (
                    f"{count} unrelated exports are under the name {name}, and have a row each. "
                    "If they are one student's, --roster joins them."
                )
        return
    pairs = _pair_with_students(gradebook, roster)
    for student, score in pairs:
        if score and not student:
            identity = score.identity
            yield f"{score.learner} {identity.match.reason}. Their export is {identity.files[0]}."
    if absent_names := [student.name for student, score in pairs if student and not score]:
        yield f"No export fits these students: {'; '.join(absent_names)}."


def _format_points(points: float) -> str:
    return f"{points:.2f}".rstrip("0").removesuffix(".")


def create_spreadsheet(gradebook: Gradebook, roster: Sequence[Student] | None) -> GradeTable:
    """Create the gradebook. A question's cell is empty if it was not set for that learner."""
    headings = ["learner", "id", "points", "out_of", "percent", "late", "answered", "notes"]
    rows: list[Sequence[object]] = [[*headings, *gradebook.questions]]
    for student, score in _pair_with_students(gradebook, roster):
        notes = score.notes if score else ["no export"]
        if not student:
            assert score is not None
            student = Student(score.learner, "")
            notes = ["not matched to the roster", *notes]
        totals: list[object] = [""] * 5
        if score and score.is_known:
            totals = [
                _format_points(score.points),
                _format_points(score.max_points),
                _format_points(100 * score.points / score.max_points) if score.max_points else "",
                "TRUE" if score.is_late else "FALSE",
                score.answered_count,
            ]
        points = score.points_by_question if score else {}
        cells = (_format_points(points[q] or 0) if q in points else "" for q in gradebook.questions)
        rows.append([student.name, student.id, *totals, "; ".join(notes), *cells])
    return GradeTable(rows)


def _get_canvas_heading(title: str, roster: Sequence[Student] | None) -> str:
    """Return a heading for `title` that Canvas imports, preferring a matching one in `roster`."""
    roster_headings = roster[0].headings if roster and roster[0].canvas_id else ()
    matches = [
        heading for heading in roster_headings if _CANVAS_ID_SUFFIX.sub("", heading) == title
    ]
    if len(matches) == 1 and _CANVAS_ID_SUFFIX.search(matches[0]):
        heading = matches[0]
    else:
        heading = _CANVAS_ID_SUFFIX.sub(r" [\1]", title)
    heading = _CANVAS_TOTAL_HEADING.sub(r"\1-\2", heading)
    return f"{heading}." if heading in _CANVAS_COLUMNS else heading


def create_canvas_table(
    gradebooks: Sequence[Gradebook], roster: Sequence[Student] | None
) -> GradeTable:
    """Create a Canvas import with a column for each of `gradebooks`.

    Canvas matches by id, then name.
    """
    headings = [_get_canvas_heading(gradebook.title, roster) for gradebook in gradebooks]
    if duplicate_headings := [heading for heading, count in Counter(headings).items() if count > 1]:
        raise DrillError(
            f"Two assignments have the title `{duplicate_headings[0]}`, and Canvas would "
            f"give both the "
            "first one's grades. Change one of the titles."
        )
    notices = [
        f"Canvas would misread the heading `{gradebook.title}`, so that column is `{heading}`."
        for gradebook, heading in zip(gradebooks, headings, strict=True)
        if not heading.startswith(gradebook.title) or heading == f"{gradebook.title}."
    ]
    rows: list[Sequence[object]] = [
        [*_CANVAS_COLUMNS, *headings],
        [
            CANVAS_POINTS_ROW,
            "",
            "",
            "",
            "",
            *(_format_points(gradebook.max_points) for gradebook in gradebooks),
        ],
    ]
    for pairs in zip(
        *(_pair_with_students(gradebook, roster) for gradebook in gradebooks), strict=True
    ):
        student = pairs[0][0]
        scores = [score if score and score.is_known else None for _, score in pairs]
        # An empty cell erases the grade in Canvas, so a student with no score gets no row.
        if not student or not any(scores):
            continue
        if CANVAS_POINTS_ROW in student.name:
            raise DrillError(
                f"Canvas would take the learner `{student.name}` for its row of points. "
                "Leave their export out, or add --roster."
            )
        cells = student.cells if student.canvas_id else {"sisuserid": student.id}
        row = [student.name, *(cells.get(normalize_heading(c), "") for c in _CANVAS_COLUMNS[1:])]
        for gradebook, heading, score in zip(gradebooks, headings, scores, strict=True):
            existing_grade = cells.get(normalize_heading(heading))
            row.append(_format_points(score.points) if score else existing_grade or "")
            if not score and existing_grade is None:
                notices.append(
                    f"{student.name} has an empty cell for {gradebook.title}, which erases "
                    f"any grade "
                    "in Canvas. A --roster exported from Canvas's gradebook keeps that grade."
                )
        rows.append(row)
    return GradeTable(rows, notices)


def create_moodle_table(gradebook: Gradebook, roster: Sequence[Student] | None) -> GradeTable:
    """Create a Moodle grade import with an identifier in every row.

    Moodle assigns a row with no identifier to the student in the previous row.
    """
    pairs = _pair_with_students(gradebook, roster)
    graded_pairs = [
        (student, score) for student, score in pairs if student and score and score.is_known
    ]
    if not any(student.cells for student, _ in graded_pairs):
        heading = "identifier"
        identifiers = [score.identity.name for _, score in graded_pairs]
        if len(set(identifiers)) < len(identifiers):
            raise DrillError("Two learners have the same name, so Moodle cannot tell them apart.")
    else:
        complete_columns = (
            c for c in _MOODLE_COLUMNS if all(s.cells.get(c) for s, _ in graded_pairs)
        )
        if (column := next(complete_columns, None)) is None:
            raise DrillError(
                "Moodle finds a student by `Email address`, `ID number` or `Username`. "
                "The roster needs one of those columns, filled in for everyone."
            )
        heading = _MOODLE_COLUMNS[column]
        identifiers = [student.cells[column] for student, _ in graded_pairs]
    rows: list[Sequence[object]] = [["learner", heading, gradebook.title, "feedback"]]
    for (student, score), identifier in zip(graded_pairs, identifiers, strict=True):
        notes = ["late", *score.notes] if score.is_late else score.notes
        rows.append([student.name, identifier, _format_points(score.points), "; ".join(notes)])
    return GradeTable(rows)
