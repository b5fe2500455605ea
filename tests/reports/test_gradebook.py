"""Scores for an assignment or for practice, and their export formats for Canvas and Moodle."""

import csv
import io
import os
import re
import shlex
from pathlib import Path

import pytest

from drill.study.session import Session
from tests.reports.classes import (
    EXPORT_DIRECTORY,
    edit_export,
    filter_rows_by_kind,
    get_scores,
    open_learner_workspace,
    practise_question,
    replace_in_file,
    start_assignment,
    submit_responses,
)
from tests.support import ROOT, create_text_question, write_bank

pytestmark = pytest.mark.slow

ASSIGNMENT_FILE = Path("week-3.yaml")
ASSIGNMENT_OPTION = ("--assignment", ASSIGNMENT_FILE)
CANVAS_ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (77),Current Score
    Points Possible,,,,,10.00,(read only)
"Núñez, Ana",101,007,ana1,Stats A,9,90
"Berg, Bo",102,008,bo@x.edu,Stats B,8,80
"Dahl, Di",104,010,di,Stats B,7,70
"""
MOODLE_ROSTER = """"First name","Last name","ID number","Email address","Course total (Real)"
Ana,Núñez,,ana@x.edu,-
Bo,Berg,008,bo@x.edu,-
Di,Dahl,010,di@x.edu,-
"""


@pytest.fixture
def bank():
    ASSIGNMENT_FILE.write_text("""
assignment: week-3
title: Homework 3
due: 2027-03-02
minutes: 30
questions:
  - b/first
  - {question: b/halves, points: 3}
  - {pick: 1, from: [pool], points: 2}
""")
    parts = ", ".join(f"{{id: {name}, type: text, prompt: Say, accept: a}}" for name in "xy")
    lines = [
        create_text_question("first"),
        f"- {{id: halves, type: parts, prompt: P, parts: [{parts}]}}",
    ]
    lines += [create_text_question(name, "tags: pool") for name in ("p1", "p2")]
    return write_bank("\n".join([*lines, create_text_question("spare")]))


def submit_assignment(name, bank, *answers, days=0):
    with open_learner_workspace(name, bank, days=days) as workspace:
        session = start_assignment(workspace, ASSIGNMENT_FILE)
        for responses in answers:
            submit_responses(session, *responses)


@pytest.fixture
def submitted_exports(bank):
    submit_assignment("ana nunez", bank, "a", "az", "a")
    submit_assignment("bo@x.edu", bank, "a", days=2)
    with open_learner_workspace("cy", bank) as workspace:
        practise_question(workspace, "first", "a")


def parse_csv_rows(result):
    assert result.status == 0, result.err
    return list(csv.reader(io.StringIO(result.out)))


@pytest.mark.usefixtures("submitted_exports")
def test_an_assignment_is_scored_with_unanswered_questions_as_zero(drill):
    rows_by_learner = get_scores(drill, *ASSIGNMENT_OPTION)
    assert {
        name: (row["points"], row["out_of"], row["late"]) for name, row in rows_by_learner.items()
    } == {
        "ana nunez": (4.5, 6, False),
        "bo@x.edu": (1, 6, True),
        "cy": (0, 6, False),
    }
    assert list(rows_by_learner["bo@x.edu"]["questions"].values()) == [1, None, None]
    learners = filter_rows_by_kind(
        drill("class", EXPORT_DIRECTORY, *ASSIGNMENT_OPTION, "--json"), "learner"
    )
    assert [row["finding"] for row in learners] == ["has not started", "has answered 1 of 3", ""]
    assert "1 of 6, late" in drill("class", EXPORT_DIRECTORY, *ASSIGNMENT_OPTION).out


def test_a_second_attempt_does_not_count_whatever_the_dates(drill, bank):
    submit_assignment("ana", bank, "z", "zz", "a")
    submit_assignment("ana", bank, "a", "aa", "a", days=1)
    assert get_scores(drill, *ASSIGNMENT_OPTION)["ana"]["points"] == 2
    assert get_scores(drill, *ASSIGNMENT_OPTION, "--since", "2027-03-02")["ana"]["points"] == 0


def test_the_instructors_file_decides_points_picks_and_marks(drill, bank):
    submit_assignment("ana", bank, "z", "aa", "a")

    def inflate_score(event):
        for task in event["body"].get("tasks", ()):
            task["points"] = 50
        for part in event["body"].get("parts", ()):
            part["verdict"] = "right"

    edit_export("ana", inflate_score)
    score = get_scores(drill, *ASSIGNMENT_OPTION)["ana"]
    assert score["points"] == 5
    assert score["notes"].startswith("b/first was marked again, from 100% to 0%")
    replace_in_file(ASSIGNMENT_FILE, "b/halves", "b/spare")
    score = get_scores(drill, *ASSIGNMENT_OPTION)["ana"]
    assert (score["points"], score["out_of"]) == (5, 6)
    assert "b/halves counts, although the assignment no longer asks it" in score["notes"]
    replace_in_file(ASSIGNMENT_FILE, "  - {question: b/spare, points: 3}\n", "")
    score = get_scores(drill, *ASSIGNMENT_OPTION)["ana"]
    assert (score["points"], score["out_of"]) == (2, 3)
    assert "b/halves does not count" in score["notes"]


def test_picks_still_count_after_the_file_is_reordered_or_a_question_renamed(drill, bank):
    submit_assignment("ana", bank, "a", "aa", "a")
    replace_in_file(ASSIGNMENT_FILE, "  - b/first\n", "")
    replace_in_file(ASSIGNMENT_FILE, "points: 2}\n", "points: 2}\n  - b/opening\n")
    replace_in_file(bank, "id: first,", "id: opening, was: first,")
    score = get_scores(drill, *ASSIGNMENT_OPTION)["ana"]
    assert (score["points"], score["notes"]) == (6, "")


def test_overrunning_the_time_is_noted(drill, bank):
    with open_learner_workspace("ana", bank) as workspace:
        replace_in_file(ASSIGNMENT_FILE, "minutes: 30", "minutes: 300")
        session = start_assignment(workspace, ASSIGNMENT_FILE)
        submit_responses(session, "a")
        workspace.log.clock.advance(minutes=50)
        submit_responses(session, "a", "a")
    replace_in_file(ASSIGNMENT_FILE, "minutes: 300", "minutes: 30")
    assert (
        get_scores(drill, *ASSIGNMENT_OPTION)["ana"]["notes"]
        == "took 50 minutes, where 30 are allowed"
    )


def test_practice_is_scored_by_bank_and_date(drill, bank):
    other = write_bank(create_text_question("q"), "other")
    with open_learner_workspace("ana", bank, other) as workspace:
        practise_question(workspace, "first", "z")
        submit_responses(Session(workspace, ["other/q"]), "a")
    with open_learner_workspace("ana", bank, days=3) as workspace:
        practise_question(workspace, "first", "a")

    def get_total(*arguments):
        score = get_scores(drill, *arguments)["ana"]
        return score["points"], score["out_of"]

    assert get_total() == (1, 2)
    assert get_total("--bank", bank) == (0, 5)
    assert get_total("--bank", bank, "--since", "2027-03-04") == (1, 5)
    assert get_total("--until", "2027-03-01") == (1, 2)
    assert (
        "1 of 5" in drill("class", EXPORT_DIRECTORY, "--bank", bank, "--since", "4 March 2027").out
    )
    assert "The exports hold none" in drill("class", EXPORT_DIRECTORY, "--until", "2027-02-28").err


@pytest.mark.usefixtures("submitted_exports")
def test_the_gradebook_has_a_row_for_everyone_and_runs_nothing(drill, bank):
    submit_assignment("=1+cmd", bank, "a")
    Path("roster.csv").write_text(CANVAS_ROSTER, "utf-8")
    for _ in range(2):
        result = drill(
            "class",
            EXPORT_DIRECTORY,
            *ASSIGNMENT_OPTION,
            "--roster",
            "roster.csv",
            "-o",
            "grades.csv",
        )
        assert result.status == 0, result.err
    with Path("grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [
        [row[name] for name in ("learner", "percent", "b/halves", "notes")] for row in rows
    ] == [
        ["Núñez, Ana", "75", "1.5", ""],
        ["Berg, Bo", "16.67", "0", ""],
        ["Dahl, Di", "", "", "no export"],
        ["'=1+cmd", "16.67", "0", "not matched to the roster"],
        ["cy", "0", "", "not matched to the roster; not started"],
    ]


@pytest.mark.usefixtures("submitted_exports")
def test_canvas_gets_its_own_columns_and_only_students_it_knows(drill):
    Path("roster.csv").write_text(CANVAS_ROSTER, "utf-8")
    result = drill(
        "class",
        EXPORT_DIRECTORY,
        *ASSIGNMENT_OPTION,
        "--roster",
        "roster.csv",
        "--format",
        "canvas",
    )
    assert parse_csv_rows(result) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Homework 3"],
        ["Points Possible", "", "", "", "", "6"],
        ["Núñez, Ana", "101", "007", "ana1", "Stats A", "4.5"],
        ["Berg, Bo", "102", "008", "bo@x.edu", "Stats B", "1"],
    ]
    assert (
        f"cy is not on the roster. Their export is {EXPORT_DIRECTORY / 'cy.jsonl'}.\n" in result.err
    )
    assert "\nNo export fits these students: Dahl, Di." in result.err
    assert drill("class", EXPORT_DIRECTORY, "--format", "canvas", "-o", "roster.csv").status == 1
    assert Path("roster.csv").read_text("utf-8") == CANVAS_ROSTER


@pytest.mark.usefixtures("submitted_exports")
def test_moodle_gets_an_identifier_in_every_row(drill):
    command = (
        "class",
        EXPORT_DIRECTORY,
        *ASSIGNMENT_OPTION,
        "--roster",
        "roster.csv",
        "--format",
        "moodle",
    )
    Path("roster.csv").write_text(MOODLE_ROSTER, "utf-8")
    assert parse_csv_rows(drill(*command)) == [
        ["learner", "Email address", "Homework 3", "feedback"],
        ["Ana Núñez", "ana@x.edu", "4.5", ""],
        ["Bo Berg", "bo@x.edu", "1", "late"],
    ]
    Path("roster.csv").write_text(MOODLE_ROSTER.replace("ana@x.edu", ""), "utf-8")
    assert "filled in for everyone" in drill(*command).err


def test_a_score_is_never_guessed_onto_a_student(drill, bank):
    for name in ("Bo Berg", "bo@x.edu", "Ana Núñez"):
        submit_assignment(name, bank, "a")
    Path("roster.csv").write_text(f"{MOODLE_ROSTER}Ana,Nunez,,other@x.edu,-\n", "utf-8")
    result = drill(
        "class",
        EXPORT_DIRECTORY,
        *ASSIGNMENT_OPTION,
        "--roster",
        "roster.csv",
        "--format",
        "moodle",
    )
    assert len(parse_csv_rows(result)) == 1
    assert "Ana Núñez could be any of 2 students" in result.err
    assert "hold different attempts, and may be different people's" in result.err


@pytest.mark.usefixtures("submitted_exports")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--since soon", "as a complete date"),
        ("--since 2027-03-02 --until 2027-03-01", "is after --until"),
        ("--assignment b.yaml", "is a bank"),
        ("--assignment lost.yaml", "lost.yaml"),
        ("--roster b.yaml", "needs a header row"),
        ("--bank week-3.yaml", "no bank"),
        ("--assignment week-3.yaml --format gradebook -o week-3.yaml --force", "is the assignment"),
    ],
)
def test_bad_input_is_named(drill, arguments, cause):
    result = drill("class", EXPORT_DIRECTORY, *arguments.split())
    assert (result.status, result.out) == (1, "")
    assert cause in result.err


@pytest.mark.usefixtures("submitted_exports")
def test_the_manuals_commands_run(drill, bank):
    Path("week-4.yaml").write_text("assignment: week-4\ntitle: Homework 4\nquestions: [b/spare]")
    Path("mine.yaml").write_text(bank.read_text())
    bank.unlink()
    Path("canvas.csv").write_text(CANVAS_ROSTER, "utf-8")
    Path("moodle.csv").write_text(MOODLE_ROSTER, "utf-8")
    commands = re.findall(
        "^drill (class .*)", (ROOT / "docs" / "class.md").read_text("utf-8"), re.M
    )
    assert commands
    for command in commands:
        result = drill(*shlex.split(command))
        assert result.status == 0, result.err


@pytest.mark.usefixtures("submitted_exports")
def test_several_assignments_make_one_gradebook(drill, bank):
    second_assignment = Path("week-4.yaml")
    second_assignment.write_text("assignment: week-4\ntitle: Homework 4\nquestions: [b/spare]")
    with open_learner_workspace("ana nunez", bank) as workspace:
        submit_responses(start_assignment(workspace, second_assignment), "a")
    command = ("class", EXPORT_DIRECTORY, *ASSIGNMENT_OPTION, "--assignment", second_assignment)
    header, ana, bo, _ = parse_csv_rows(drill(*command))
    assert header[-2:] == ["week-3", "week-4"]
    assert ana == ["ana nunez", "", "5.5", "7", "78.57", "FALSE", "2", "", "4.5", "1"]
    assert bo[2:] == ["1", "7", "14.29", "TRUE", "1", "week-3: late; week-4: not started", "1", "0"]
    assert "one assignment at a time" in drill(*command, "--format", "moodle").err
    assert "called `week-3`" in drill(*command, *ASSIGNMENT_OPTION).err


def test_a_small_class_that_is_all_wrong_points_to_the_key(drill, bank):
    def list_suspects():
        rows = filter_rows_by_kind(
            drill("class", EXPORT_DIRECTORY, *ASSIGNMENT_OPTION, "--json"), "question"
        )
        return [row["question"] for row in rows if row["suspect"]]

    for name in ("ana", "bo", "cy"):
        submit_assignment(name, bank, "z", "aa")
    assert list_suspects() == []
    submit_assignment("di", bank, "z", "az")
    assert list_suspects() == ["b/first"]


@pytest.mark.usefixtures("submitted_exports")
def test_no_export_in_a_directory_is_skipped_silently(drill):
    (EXPORT_DIRECTORY / "cy.jsonl").rename(EXPORT_DIRECTORY / "cy.jsonl.txt")
    (EXPORT_DIRECTORY / "roster.csv").write_text(MOODLE_ROSTER, encoding="utf-8")
    drill("export", "-o", EXPORT_DIRECTORY / "di.csv")
    result = drill("class", EXPORT_DIRECTORY, "--json")
    assert "cy" in [row["learner"] for row in filter_rows_by_kind(result, "score")]
    assert "di.csv is a CSV export, which cannot be marked" in result.err
    assert "roster.csv" not in result.err


def test_a_learner_who_forgot_their_name_is_traced_and_can_send_it_again(drill, bank):
    submit_assignment("root", bank, "a")
    first_export = EXPORT_DIRECTORY / "root.jsonl"
    roster = Path("roster.csv")
    roster.write_text(MOODLE_ROSTER, encoding="utf-8")
    assert (
        f"Their export is {first_export}."
        in drill("class", EXPORT_DIRECTORY, "--roster", roster).err
    )
    (EXPORT_DIRECTORY / "second.jsonl").write_text(
        first_export.read_text().replace('"root"', '"Di Dahl"', 1)
    )
    os.utime(first_export, (0, 0))
    assert list(get_scores(drill, *ASSIGNMENT_OPTION)) == ["Di Dahl"]
