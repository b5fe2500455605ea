"""An attempt keeps its identity and its score through syncs, edits and exports."""

import csv
import io
import json
import re
import shlex
from pathlib import Path

import pytest

from drill.study.assignments import AssignmentSession
from drill.study.persistence import StaleSessionError
from drill.tui.app import DrillApp
from tests.reports.classes import replace_in_file, submit_responses
from tests.support import create_text_question, open_workspace, parse_events, write_bank
from tests.tui.driver import run_app

pytestmark = pytest.mark.slow

HOMEWORK_FILE = Path("c/hw.yaml")


def write_course(directory, bank, questions, items, fields="", course_id=None, title="HW"):
    directory = Path(directory)
    directory.mkdir(parents=True, exist_ok=True)
    if bank:
        write_bank(
            "\n".join(map(create_text_question, questions.split())), bank, directory=directory
        )
    if course_id:
        (directory / "course.toml").write_text(f'id = "{course_id}"\ntimezone = "Europe/Berlin"')
    file = directory / "hw.yaml"
    file.write_text(f"assignment: hw\ntitle: {title}\n{fields}\nquestions: {items}\n")
    return file


def get_grade(drill, file=HOMEWORK_FILE, *names):
    """Export `names`, and return the learner's gradebook row and the standard error."""
    assert drill("export", *names, "-o", "me.jsonl", "--learner", "Me", "--force").status == 0
    result = drill("class", "me.jsonl", "--assignment", file, "--format", "gradebook")
    [row] = csv.DictReader(io.StringIO(result.out))
    return row, result.err


def run_export_command(drill, output):
    """Run the export command that `output` prints, and return the exported events."""
    arguments = shlex.split(re.search(r"drill (export .*?\.jsonl)", " ".join(output.split()))[1])
    assert drill(*arguments).status == 0
    return parse_events(Path(arguments[-1]).read_text())


def get_questions(events):
    return {event["question"] for event in events if event["kind"] == "review"}


@pytest.mark.parametrize("first_answers", ["", "z\n"])
def test_an_unfinished_attempt_never_displaces_a_finished_one(drill, monkeypatch, first_answers):
    write_course("c", "b", "p q", "[b/p, b/q]")
    drill("quiz", HOMEWORK_FILE, typed=first_answers)
    drill("export", "-o", "laptop.jsonl", "--learner", "Me")
    monkeypatch.setenv("DRILL_HOME", "desktop")
    monkeypatch.setenv("DRILL_NOW", "2027-03-01T15:00")
    assert "2 of 2 points" in drill("quiz", HOMEWORK_FILE, typed="a\na\n").out
    assert drill("merge", "laptop.jsonl", "--mine").status == 0
    assert get_grade(drill, HOMEWORK_FILE, "hw")[0]["points"] == "2"


@pytest.mark.parametrize("output_format", ["canvas", "moodle", "gradebook", "text", "csv", "html"])
def test_every_format_reports_a_score_below_the_one_shown(drill, monkeypatch, output_format):
    write_course("c", "b", "p", "[b/p]")
    drill("quiz", HOMEWORK_FILE, typed="z\n")
    drill("export", "-o", "laptop.jsonl", "--learner", "Me")
    monkeypatch.setenv("DRILL_HOME", "desktop")
    monkeypatch.setenv("DRILL_NOW", "2027-03-01T15:00")
    drill("quiz", HOMEWORK_FILE, typed="a\n")
    drill("merge", "laptop.jsonl", "--mine")
    assert get_grade(drill)[0]["points"] == "0"
    result = drill("class", "me.jsonl", "--assignment", HOMEWORK_FILE, "--format", output_format)
    assert "HW, for Me: lower than the 1 of 1 that they were shown." in result.err


@pytest.mark.parametrize("course_id", [None, "stats"])
def test_respelling_ids_and_renaming_the_bank_keep_the_score(drill, course_id):
    write_course("c", "b", "p q", "[p, q]", course_id=course_id)
    drill("add", "c")
    drill("quiz", "hw", typed="a\na\n")
    write_course("c", "b", "p q", "[b/p, b/q]", title="Homework")
    assert get_grade(drill, HOMEWORK_FILE, "hw")[0]["points"] == "2"
    Path("c/b.yaml").unlink()
    lines = [create_text_question(name, f"was: b/{name}") for name in "pq"]
    write_bank("\n".join(lines), "renamed", directory=Path("c"))
    replace_in_file(HOMEWORK_FILE, "b/", "renamed/")
    assert get_grade(drill, HOMEWORK_FILE, "hw")[0]["points"] == "2"
    assert "counts, with 2 of 2 points" in " ".join(drill("quiz", "hw").out.split())


def test_points_survive_the_deletion_of_a_drawn_question(drill):
    write_course("c", "b", "p q", "[{pick: 2, from: b}]")
    drill("quiz", HOMEWORK_FILE, typed="a\na\n")
    write_course("c", "b", "p r", "[{pick: 2, from: b}]")
    row, errors = get_grade(drill)
    assert (row["points"], row["b/q"], "lower" in errors) == ("2", "1", False)
    assert "practice" in drill("quiz", HOMEWORK_FILE).out


@pytest.mark.parametrize(
    ("questions", "items", "expected"), [("p r", "[b/p, b/r]", 2), ("p q r", "[b/p, b/q, b/r]", 3)]
)
def test_a_question_that_is_replaced_or_added_is_asked(drill, questions, items, expected):
    write_course("c", "b", "p q", "[b/p, b/q]")
    drill("quiz", HOMEWORK_FILE, typed="a\n")
    write_course("c", "b", questions, items)
    assert (
        f"HW: {expected} of {expected} points" in drill("quiz", HOMEWORK_FILE, typed="a\na\n").out
    )
    row, errors = get_grade(drill, HOMEWORK_FILE, "hw")
    assert (row["percent"], row["notes"], errors) == ("100", "", "")


def test_course_ids_separate_identical_assignments(drill):
    files = [write_course(name, None, "", "[tests/welch-test]", course_id=name) for name in "xy"]
    assert "HW: 0 of 1" in drill("quiz", files[0], typed="?\n").out
    row, errors = get_grade(drill, files[1])
    assert (row["points"], "for another course" in errors) == ("", True)
    assert "practice" not in drill("quiz", files[1], typed="?\n").out


def test_same_id_assignments_on_built_in_questions_are_distinguished_without_course_files(drill):
    first = write_course("x", None, "", "[{pick: 1, from: bootstrap}]", title="Stats")
    second = write_course("y", None, "", "[{pick: 2, from: bootstrap}, tests/welch-test]")
    drill("quiz", first, typed="?\n")
    assert get_grade(drill, second, "hw")[0]["points"] == ""
    output = drill("quiz", second, typed="?\n" * 3).out
    assert len(get_questions(run_export_command(drill, output))) == 3
    assert "several assignments called `hw`" in drill("export", "hw").err


def test_an_attempt_as_the_previous_release_stored_it_is_matched(drill):
    write_course("c", "b", "p q", "[p, q]", course_id="stats")
    drill("quiz", HOMEWORK_FILE, typed="a\nz\n")
    get_grade(drill)
    header, *events = map(json.loads, Path("me.jsonl").read_text().splitlines())
    [start] = [event for event in events if event["kind"] == "assignment"]
    start["body"] = {"assignment": "hw", "sources": ["p", "q"], "tasks": start["body"]["tasks"]}
    Path("me.jsonl").write_text("\n".join(map(json.dumps, [header, *events])))
    rows = drill("class", "me.jsonl", "--assignment", HOMEWORK_FILE, "--json").rows
    assert [row["points"] for row in rows if row["kind"] == "score"] == [1]


def test_the_submission_has_only_its_own_answers_and_flags(drill):
    stats = write_course("my stats", "means", "p", "[means/p]")
    psych = write_course("psych", "psych", "secret", "[psych/secret]")
    drill("add", "my stats", "psych")
    drill("quiz", psych, typed=":flag private\na\n")
    output = drill("quiz", stats, typed=":flag wrong key\na\n").out
    drill("quiz", stats, typed=":flag in practice\n")
    events = run_export_command(drill, output)
    assert get_questions(events) == {"means/p"}
    notes = [event["body"]["note"] for event in events if event["kind"] == "flag"]
    assert notes == ["wrong key", "in practice"]
    assert "Several assignments are called `hw`" in drill("export", "hw").err


def test_a_bank_export_holds_its_attempts_and_no_other_bank(drill):
    write_course("downloads/psych", "psych", "secret", "[psych/secret, tests/welch-test]")
    file = write_course("downloads", "means", "p", "[means/p]")
    drill("add", "downloads/means.yaml", "downloads/psych")
    drill("quiz", "downloads/psych/hw.yaml", typed="a\n?\n")
    drill("quiz", file, typed="a\n")
    assert get_grade(drill, file, "means")[0]["points"] == "1"
    assert "psych" not in Path("me.jsonl").read_text()
    assert "psych" not in drill("export", "tests", "--format", "jsonl").out


def test_a_course_export_holds_all_of_the_course_and_nothing_else(drill):
    write_course("c", "b", "p", "[tests/welch-test]", course_id="stats")
    write_course("other", "x", "secret", "[x/secret]", course_id="psych")
    drill("add", "c", "other")
    drill("quiz", HOMEWORK_FILE, typed="?\n")
    drill("quiz", "other/hw.yaml", typed="a\n")
    drill("grade", "b/p", "a", "--seed", 1, "--record")
    assert get_grade(drill, HOMEWORK_FILE, "stats")[0]["answered"] == "1"
    assert get_questions(parse_events(Path("me.jsonl").read_text())) == {"b/p", "tests/welch-test"}
    row, errors = get_grade(drill, HOMEWORK_FILE, "b")
    assert (row["points"], "their export is limited to b" in errors) == ("", True)


@pytest.mark.parametrize(
    ("due", "now", "is_late"),
    [
        ("2027-03-08", "2027-03-09T02:59Z", False),
        ("2027-03-08", "2027-03-09T03:01Z", True),
        ("2027-03-08", "2027-03-08T15:01-12:00", True),
        ("2027-03-08 17:00", "2027-03-08T15:59Z", False),
        ("8 March 2027 at 5pm", "2027-03-08T16:01Z", True),
        ("2027-07-08T17:00", "2027-07-08T15:01Z", True),
        ("2027-03-08 24:00", "2027-03-08T22:59Z", False),
        ("2027-03-08 12:30 a.m.", "2027-03-07T23:31Z", True),
    ],
)
def test_a_deadline_is_an_instant_in_the_course_zone(drill, monkeypatch, due, now, is_late):
    write_course("c", "b", "p", "[b/p]", f"due: {due}", course_id="stats")
    drill("settings", "day_turns_at", 23)
    monkeypatch.setenv("DRILL_NOW", now)
    assert ("1 point, late" in drill("quiz", HOMEWORK_FILE, typed="a\n").out) is is_late
    assert get_grade(drill)[0]["late"] == str(is_late).upper()
    rows = drill("class", "me.jsonl", "--assignment", HOMEWORK_FILE, "--until", due, "--json").rows
    assert [row["points"] for row in rows if row["kind"] == "score"] == [int(not is_late)]


def test_without_a_course_zone_the_instructors_zone_decides(drill, monkeypatch):
    write_course("c", "b", "p", "[b/p]", "due: 2027-03-08")
    monkeypatch.setenv("DRILL_NOW", "2027-03-09T03:59-12:00")
    drill("quiz", HOMEWORK_FILE, typed="a\n")
    assert get_grade(drill)[0]["late"] == "TRUE"


@pytest.mark.parametrize(
    ("course_text", "due", "status", "message"),
    [
        (None, "2027-03-08 17:00", 1, "needs the course's time zone"),
        ('id = "x"\ntimezone = "UTC"', "2027-03-08 17:00", 0, "needs drill 0.3"),
        ('id = "x"\ntimezone = "UTC"', "2027-03-08 17:00 EST", 1, "`est` after its time"),
        ('id = "x"\ntimezone = "UTC"', "2027-03-08 25:00", 1, "no valid time of day"),
        ('id = "x"\ntimezone = "Berlin"', "2027-03-08", 1, "toml:2: error: `Berlin` is not"),
        ('id = "x"\ntimezone = "../x"', "2027-03-08", 1, "not an IANA time zone"),
        ('id = "x"\ntimezon = "UTC"', "2027-03-08", 1, "Did you mean `timezone`"),
        ("id = 101", "2027-03-08", 1, "text in quotes"),
        ('title = "x"', "2027-03-08", 1, "needs an `id`"),
        ("id: x", "2027-03-08", 1, "not a UTF-8 TOML file"),
    ],
)
def test_check_reports_the_course_file_once(drill, course_text, due, status, message):
    write_course("c", "b", "p", "[b/p]", f"due: {due}")
    if course_text:
        Path("c/course.toml").write_text(course_text)
    result = drill("check", "c")
    assert (result.status, result.out.count(message)) == (status, 1), result.out


def test_check_names_a_new_bank_field_only_in_a_course(drill):
    bank = write_bank(create_text_question("p", "working_lines: 3"))
    assert drill("check", bank).out == ""
    Path("course.toml").write_text('id = "stats"')
    assert "`working_lines` needs drill 0.3" in drill("check", bank).out


def test_new_writes_one_course_file_for_a_directory_tree(drill):
    drill("new", "stats/means.yaml")
    text = Path("stats/course.toml").read_text()
    assert re.search(r'id = "stats-\w{6}"', text)
    drill("new", "stats/other.yaml")
    drill("new", "stats/week-2/third.yaml")
    assert [file.read_text() for file in Path("stats").rglob("*.toml")] == [text]


def test_a_terminal_left_at_the_cover_becomes_practice(drill, home, calendar):
    write_course("c", "b", "p q", "[b/p, b/q]")
    workspace = open_workspace(home, calendar)
    session = AssignmentSession(workspace, HOMEWORK_FILE)
    drill("quiz", HOMEWORK_FILE, typed="z\nz\n")
    submit_responses(session, "a")
    submit_responses(session, "a")
    assert session.headline == "HW (practice): 2 of 2 points."
    assert "counts, with 0 of 2 points" in session.take_notices()[0].text
    workspace.close()


def test_two_terminals_in_one_attempt_report_the_answers_that_count(drill, home, calendar):
    write_course("c", "b", "p q r", "[b/p, b/q, b/r]")
    workspace = open_workspace(home, calendar)
    session = AssignmentSession(workspace, HOMEWORK_FILE)
    session.advance()
    drill("quiz", HOMEWORK_FILE, typed="z\nz\n")
    with pytest.raises(StaleSessionError):
        session.submit("a")
    submit_responses(session, "a")
    assert session.headline == "HW: 1 of 3 points."
    assert [outcome.grade for outcome in session.list_outcomes()] == ["miss", "miss", "pass"]
    workspace.close()


async def test_no_key_is_shown_until_the_attempt_ends(drill, home, calendar):
    write_course("c", "b", "p q", "[b/p, b/q]")
    replace_in_file(Path("c/b.yaml"), "accept: a", "accept: hidden")
    drill("add", "c", "--only")
    drill("quiz", "hw", typed="z\n")
    [row] = csv.DictReader(io.StringIO(drill("export").out))
    assert [row[name] for name in ("answer", "seed", "grade", "key", "verdict")] == ["z", *[""] * 4]
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace)) as app:
        await app.press("b")
        await app.wait_for_text("Feedback comes when the assignment ends.")
    workspace.close()
    drill("quiz", "hw", typed="z\n")
    assert drill("export").out.count("hidden,wrong") == 2
