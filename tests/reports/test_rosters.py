"""A grade is assigned to the right student, or the instructor is told why it is not."""

import csv
import io
import zipfile
from pathlib import Path

import pytest

from tests.reports.classes import (
    EXPORT_DIRECTORY,
    open_learner_workspace,
    replace_in_file,
    start_assignment,
    submit_responses,
)
from tests.support import create_text_question, write_bank

pytestmark = pytest.mark.slow

ROSTER_FILE = Path("roster.csv")
CANVAS_ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Week 1 (71),Week 2 (72)
    Points Possible,,,,,1,1
"Nunez, Ana",101,007,ana,A,,0.5
"Berg, Bo",102,008,bo,A,,
"""


def write_assignment(number=1, title=None):
    file = Path(f"week-{number}.yaml")
    title = title or f"Week {number}"
    file.write_text(f"assignment: week-{number}\ntitle: {title}\nquestions: [b/q{number}]")
    return file


def submit_assignment(name, week=1, answer="a", home=None):
    """Write the export of a learner called `name`, from the home `home`, and return its path."""
    bank = write_bank(f"{create_text_question('q1')}\n{create_text_question('q2')}")
    with open_learner_workspace(home or name, bank, days=week) as workspace:
        submit_responses(start_assignment(workspace, write_assignment(week)), answer)
    file = EXPORT_DIRECTORY / f"{home or name}.jsonl"
    if home:
        replace_in_file(file, f'"learner": "{home}"', f'"learner": "{name}"')
    return file


def get_rows(drill, roster, *, weeks=(1,), source=EXPORT_DIRECTORY, output_format="canvas"):
    ROSTER_FILE.write_text(roster, "utf-8")
    options = [option for week in weeks for option in ("--assignment", write_assignment(week))]
    result = drill("class", source, *options, "--roster", ROSTER_FILE, "--format", output_format)
    return list(csv.reader(io.StringIO(result.out))), result.err


@pytest.mark.parametrize(
    ("name", "roster", "expected"),
    [
        ("Student 1", "Name,ID,Section\nStudent 1,48213,A", ["Student 1", "", "48213"]),
        (
            "Student 1",
            "Name,Student ID,Section\nStudent 1,48213,Lecture\nStudent 1,48213,Lab",
            ["Student 1", "", "48213"],
        ),
        ("0048213", "Name,Student ID\nA B,48213\nC D,48377", ["A B", "", "48213"]),
        ("48213", "Name,Student ID\nA B,0048213", ["A B", "", "0048213"]),
        ("012", "Name,Student ID\nA B,12\nC D,012", ["C D", "", "012"]),
        ("Ann O'Neill", "Name,ID\nAnn O’Neill,5", ["Ann O’Neill", "", "5"]),
        ("Bob", "Name,ID,Alias\nRobert Li,5,root; Bob\nAl Wu,6,", ["Robert Li", "", "5"]),
        (
            "Eva Roth",
            "Name;Vorname;Matrikelnummer\nRoth;Jo;31\nRoth;Eva;32",
            ["Eva Roth", "", "32"],
        ),
        ("Léa Roy", "Nom;Prénom;Numéro étudiant\nRoy;Léa;32", ["Léa Roy", "", "32"]),
        ("ana", CANVAS_ROSTER, ["Nunez, Ana", "101", "007"]),
    ],
)
def test_the_grade_reaches_its_student(drill, name, roster, expected):
    submit_assignment(name)
    rows, _ = get_rows(drill, roster)
    assert [[*row[:3], row[-1]] for row in rows[2:]] == [[*expected, "1"]]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("Name;Förnamn\nBerg;Bo\nDahl;Di", "a column `Förnamn`"),
        ("Name,Numer\nJan Nowak,31\nJan Nowak,32", "a column `Numer`"),
        ("Name,ID\nAl Wu,4.82E+11", "a spreadsheet has rounded"),
    ],
)
def test_a_roster_that_would_be_half_read_is_refused(drill, roster, message):
    submit_assignment("Al Wu")
    rows, errors = get_rows(drill, roster)
    assert (rows, message in errors) == ([], True)


def test_an_id_without_its_zeros_is_not_guessed_between_two(drill):
    submit_assignment("12")
    rows, errors = get_rows(drill, "Name,ID\nA B,012\nC D,0012")
    assert (rows[2:], "could be any of 2" in errors) == ([], True)


@pytest.mark.parametrize("names", [("007", "ana"), ("Ana Nunez", "Ana Nunez")])
def test_a_student_who_changes_computer_keeps_the_term(drill, names):
    submit_assignment(names[0], 1, home="old")
    submit_assignment(names[1], 2, home="new")
    rows, errors = get_rows(drill, CANVAS_ROSTER, weeks=(1, 2), output_format="gradebook")
    assert rows[1][:4] == ["Nunez, Ana", "007", "2", "2"]
    assert "from different computers" in errors


def test_one_attempt_under_two_students_grades_neither(drill):
    text = submit_assignment("ana").read_text()
    (EXPORT_DIRECTORY / "copy.jsonl").write_text(
        text.replace('"learner": "ana"', '"learner": "bo"')
    )
    rows, errors = get_rows(drill, CANVAS_ROSTER)
    assert rows[2:] == []
    assert "for ana; bo: no score, since the same attempt is in another student's" in errors


def test_canvas_takes_several_assignments_and_keeps_an_unknown_grade(drill):
    replace_in_file(submit_assignment("ana"), '"events"', '"limited_to": ["week-1"], "events"')
    submit_assignment("bo", 2)
    rows, errors = get_rows(drill, CANVAS_ROSTER, weeks=(1, 2))
    assert [row[5:] for row in rows] == [
        ["Week 1 (71)", "Week 2 (72)"],
        ["1", "1"],
        ["1", "0.5"],
        ["0", "1"],
    ]
    assert "Week 2, for ana: no score, since their export is limited to week-1." in errors


@pytest.mark.parametrize(
    ("title", "heading"),
    [("Final Grade Review", "Final-Grade Review"), ("Quiz (2)", "Quiz [2]"), ("ID", "ID.")],
)
def test_a_title_that_canvas_would_misread_gets_another_heading(drill, title, heading):
    submit_assignment("ana")
    result = drill(
        "class", EXPORT_DIRECTORY, "--assignment", write_assignment(1, title), "--format", "canvas"
    )
    assert result.out.splitlines()[0].endswith(f"Section,{heading}")
    assert f"that column is `{heading}`" in result.err


@pytest.mark.parametrize(
    "members",
    [
        ("nunezana_101_9001_week-1.jsonl", "bergbo_LATE_102_9002_week-1.jsonl"),
        (
            "Ana Nunez_55_assignsubmission_file/week-1.jsonl",
            "Bo Berg_56_assignsubmission_file_/week-1.jsonl",
        ),
    ],
    ids=["canvas", "moodle"],
)
def test_a_zip_is_read_and_names_who_uploaded_each_export(drill, members):
    with zipfile.ZipFile("all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(submit_assignment("root", home="first"), members[0])
        archive.write(submit_assignment("root", answer="z", home="second"), members[1])
        archive.writestr("__MACOSX/._week-1.jsonl", b"\xff")
        archive.writestr("dahldi_103_9003_scan.pdf", b"%PDF\xff")
    rows, errors = get_rows(drill, CANVAS_ROSTER, source="all.zip")
    assert [(row[1], row[-1]) for row in rows[2:]] == [("101", "1"), ("102", "0")]
    assert ("scan.pdf is not a drill export" in errors, "MACOSX" in errors) == (True, False)


def test_an_export_uploaded_by_another_student_is_not_graded(drill):
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write(submit_assignment("ana"), "bergbo_102_9002_week-1.jsonl")
    rows, errors = get_rows(drill, CANVAS_ROSTER, source="all.zip")
    assert (rows[2:], "ana was uploaded by Berg, Bo (008)" in errors) == ([], True)


def test_a_damaged_zip_is_named(drill):
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.write(submit_assignment("ana"), "ana.jsonl")
    content = Path("all.zip").read_bytes()
    Path("all.zip").write_bytes(content.replace(b'"typed":"a"', b'"typed":"b"'))
    assert "cannot be read from its zip" in drill("class", "all.zip").err
    Path("all.zip").write_bytes(content[:100])
    assert "all.zip is damaged" in drill("class", "all.zip").err
