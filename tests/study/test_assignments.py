"""Assignment files, task draws, and attempts that count once and resume."""

import json
from pathlib import Path

import jsonschema
import pytest
import yaml

from drill.core.errors import DrillError
from drill.core.suggestions import Notice
from drill.reports.scoring import is_late
from drill.study.assignments import AssignmentSession
from drill.terminal.messages import format_message
from drill.tui.app import DrillApp
from drill.workspace.assignment_status import get_attempt_status, list_assignments, open_assignment
from tests.support import export_events, get_right_answer, open_workspace, write_bank
from tests.tui.driver import run_app

pytestmark = pytest.mark.slow

RANDOM_NUMERIC_FIELDS = (
    "type: numeric, let: {n: 'integers(10, 1e6)'}, prompt: 'Say {{ n }}', answer: n, tolerance: 0"
)
QUESTIONS = f"""
- {{id: one, {RANDOM_NUMERIC_FIELDS}}}
- {{id: two, tags: pool, {RANDOM_NUMERIC_FIELDS}}}
- {{id: three, tags: pool, {RANDOM_NUMERIC_FIELDS}}}
- {{id: four, tags: pool, group: twins, {RANDOM_NUMERIC_FIELDS}}}
- {{id: five, tags: pool, group: twins, {RANDOM_NUMERIC_FIELDS}}}
- {{id: why, tags: pool, type: open, prompt: Why, answer: So}}
- id: halves
  type: parts
  prompt: Two things.
  parts:
    - {{id: a, type: text, prompt: Say a, accept: [a]}}
    - {{id: b, type: text, prompt: Say b, accept: [b]}}
"""
ITEMS = "[b/one, {question: b/halves, points: 3}, {pick: 2, from: [pool], points: 2}]"
CLASS_DIRECTORY = Path("class")


def write_assignment(items=ITEMS, extra_yaml="", name="week"):
    CLASS_DIRECTORY.mkdir(exist_ok=True)
    write_bank(QUESTIONS, directory=CLASS_DIRECTORY)
    file = CLASS_DIRECTORY / f"{name}.yaml"
    file.write_text(f"assignment: week-3\ntitle: Homework 3\n{extra_yaml}\nquestions: {items}\n")
    return file


@pytest.fixture
def workspace(home, calendar):
    workspace = open_workspace(home, calendar)
    yield workspace
    workspace.close()


def create_session(workspace, file):
    return AssignmentSession(workspace, file)


def get_status(workspace, file):
    return get_attempt_status(workspace.log, open_assignment(workspace, file))


def answer_correctly(session, count):
    session.advance()
    for _ in range(count):
        presentation = session.presentation
        while presentation.part:
            session.submit(get_right_answer(presentation.part))


def test_papers_keep_the_order_and_repeat_no_question_group_or_data(workspace):
    file = write_assignment("[{pick: 2, from: pool}, b/two, b/one]")
    assignment = open_assignment(workspace, file)
    drawn_sets = set()
    for seed in range(60):
        tasks = assignment.draw_tasks(seed)
        picks = {task.question for task in tasks[:2]}
        assert [task.question for task in tasks[2:]] == ["b/two", "b/one"]
        assert len({task.seed for task in tasks}) == 4
        drawn_sets.add(frozenset(picks))
    assert drawn_sets == {frozenset({"b/three", "b/four"}), frozenset({"b/three", "b/five"})}


@pytest.mark.parametrize(
    ("items", "extra_yaml", "expected_message"),
    [
        ("[b/oen]", "", "Did you mean `b/one`"),
        ("[b/one, b/one]", "", "asked twice"),
        ("[{pick: 4, from: pool}]", "", "only 3 questions"),
        ("[{pick: 2, from: pool}, {pick: 2, from: pool}]", "", "only 1 question"),
        ("[{pick: 1, from: pol}]", "", "Did you mean `pool`"),
        ("[{pick: 1, form: pool}]", "", "Did you mean `from`"),
        ("[{pick: 1}]", "", "which topics"),
        ("[{question: b/one, pick: 2}]", "", "not both"),
        ("[{question: b/one, points: many}]", "", "must be a number"),
        ("[]", "", "too short"),
        ("[b/one]", "opens: 2027-03-05\ndue: 2027-03-01", "due before it opens"),
        ("[b/one]", "due: 03/04/2027", "could be"),
        ("[b/one]", "minutes: 0", "1 or more"),
    ],
)
def test_check_reports_each_diagnostic(drill, items, extra_yaml, expected_message):
    result = drill("check", write_assignment(items, extra_yaml))
    assert (result.status, expected_message in result.out, "week.yaml" in result.out) == (
        1,
        True,
        True,
    )


def test_a_directory_holds_both_kinds_and_each_assignment_needs_its_own_id(drill):
    write_assignment(f"[bootstrap/median-interval, {ITEMS[1:]}", "Due: 8 March 2027")
    assert drill("check", CLASS_DIRECTORY).status == drill("add", CLASS_DIRECTORY).status == 0
    write_assignment(name="year")
    assert "already the id of" in drill("check", CLASS_DIRECTORY).out


def test_the_schema_covers_assignments(drill):
    validator = jsonschema.Draft202012Validator(json.loads(drill("schema").out))
    document = yaml.safe_load(write_assignment(extra_yaml="minutes: 45").read_text())
    validator.validate(document)
    assert not validator.is_valid(document | {"minuets": 3})


def test_the_first_attempt_resumes_shows_no_key_until_the_end_and_alone_counts(workspace):
    file = write_assignment()
    first_session = create_session(workspace, file)
    answer_correctly(first_session, 1)
    first_session.submit("a")
    first_session.submit("no")
    assert (first_session.list_outcomes(), first_session.missed_questions) == ([], [])
    assert "2 of 4 answered" in first_session.headline

    second_session = create_session(workspace, file)
    assert [entry.seed for entry in second_session.queue] == [
        entry.seed for entry in first_session.queue
    ]
    answer_correctly(second_session, 1)
    second_session.give_up()
    assert second_session.headline == "Homework 3: 4.5 of 8 points."
    assert [outcome.grade for outcome in second_session.list_outcomes()] == [
        "pass",
        "miss",
        "pass",
        "miss",
    ]

    third_session = create_session(workspace, file)
    answer_correctly(third_session, 4)
    assert third_session.headline == "Homework 3 (practice): 8 of 8 points."
    assert get_status(workspace, file).score.points == 4.5
    assert workspace.log.get_schedule_state("b/one").due_date is None


def test_time_runs_from_the_first_question_and_through_a_quit(workspace, calendar):
    file = write_assignment(extra_yaml="minutes: 30")
    session = create_session(workspace, file)
    calendar.advance(minutes=50)
    assert get_status(workspace, file) is None
    answer_correctly(session, 1)
    calendar.advance(minutes=20)
    (session := create_session(workspace, file)).advance()
    assert session.seconds_left == pytest.approx(600)
    calendar.advance(minutes=11)
    assert session.headline == "Homework 3: 1 of 8 points."
    assert create_session(workspace, file).is_practice


def test_it_opens_on_its_day_and_is_late_only_after_the_due_day(workspace, calendar):
    file = write_assignment("[b/one, b/two]", "opens: 2027-03-02\ndue: 2027-03-03")
    with pytest.raises(DrillError, match="opens on Tue 2 Mar"):
        create_session(workspace, file)
    calendar.advance(days=2)
    answer_correctly(session := create_session(workspace, file), 1)
    assert not is_late(session.assignment, get_status(workspace, file).attempt)
    calendar.advance(days=1)
    answer_correctly(session := create_session(workspace, file), 1)
    assert session.headline == "Homework 3: 2 of 2 points, late."


def test_another_class_may_use_the_same_id_but_an_edit_gives_no_second_attempt(workspace):
    answer_correctly(create_session(workspace, write_assignment("[b/one]")), 1)
    assert not create_session(
        workspace, write_assignment("[tests/welch-test]", name="other")
    ).is_practice
    assert create_session(workspace, write_assignment("[b/two]")).is_practice
    assert create_session(workspace, write_assignment("[b/two, tests/welch-test]")).progress == (
        1,
        2,
    )


def test_an_attempt_survives_a_rename(workspace):
    file = write_assignment("[b/one, b/two]")
    answer_correctly(create_session(workspace, file), 1)
    write_bank(QUESTIONS.replace("id: two,", "id: second, was: two,"), directory=CLASS_DIRECTORY)
    file.write_text(file.read_text().replace("b/two", "b/second"))
    workspace.reload_banks()
    answer_correctly(create_session(workspace, file), 1)
    assert get_status(workspace, file).score.points == 2


def test_the_command_takes_a_file_or_an_id_and_exports_carry_the_whole_attempt(drill):
    file = write_assignment("[b/halves, bootstrap/median-interval]", "due: 2099-01-01")
    drill("add", CLASS_DIRECTORY)
    drill("remove", "course")
    assert "`drill quiz week-3` takes it" in " ".join(drill("due").out.split())
    assert drill("quiz", file, "--count", 3).status == 2
    assert "1 of 2 answered" in drill("quiz", file, typed="a\nb\n").out
    assert "1 of 2 points" in drill("quiz", "week-3", typed="?\n").out
    for topic in ("b", "week-3"):
        kinds = [event["kind"] for event in export_events(drill, topic)]
        assert [kind for kind in kinds if kind != "ladder"] == ["assignment", "review", "review"]


async def test_home_lists_it_and_goes_back_to_the_banks_in_use(drill, home, calendar):
    write_assignment("[bootstrap/median-interval]", "due: 2027-03-08\ninstructions: Work alone.")
    drill("add", CLASS_DIRECTORY)
    drill("remove", "course")
    workspace = open_workspace(home, calendar)
    async with run_app(DrillApp(workspace)) as app:
        await app.wait_for_text("1 Homework 3", "due Mon 8 Mar")
        await app.press("1")
        await app.wait_for_text("Work alone.", "1 question, for 1 point")
        await app.press("enter", "ctrl+n")
        await app.wait_for_text("0 of 1 point")
        await app.press("enter")
        await app.wait_for_text("done, 0 of 1 point")
        assert list(workspace.library.banks) == ["b"]
    calendar.advance(days=9)
    assert list_assignments(workspace) == []
    workspace.close()


@pytest.mark.parametrize("is_bank_deleted", [False, True])
def test_an_attempt_ends_if_its_unanswered_questions_are_deleted(drill, is_bank_deleted):
    file = write_assignment("[b/one, c/doomed]")
    other_bank = write_bank(
        f"- {{id: doomed, {RANDOM_NUMERIC_FIELDS}}}\n- {{id: kept, {RANDOM_NUMERIC_FIELDS}}}",
        "c",
        directory=CLASS_DIRECTORY,
    )
    drill("add", CLASS_DIRECTORY)
    drill("quiz", "week-3", typed="?\n")
    other_bank.write_text("bank: [")
    assert "1 of 2 answered" in drill("due").out
    write_bank(f"- {{id: kept, {RANDOM_NUMERIC_FIELDS}}}", "c", directory=CLASS_DIRECTORY)
    if is_bank_deleted:
        other_bank.unlink()
    file.write_text(file.read_text().replace(", c/doomed", ""))
    assert "Homework 3" not in drill("due").out
    output = " ".join(drill("quiz", "week-3").out.split())
    assert "Your first attempt counts, with 0 of 1 point. This one is practice." in output


def test_a_finished_attempt_says_how_to_hand_it_in(drill, workspace):
    session = create_session(workspace, write_assignment("[b/one]"))
    answer_correctly(session, 1)
    assert "`drill settings learner NAME`, then run" in format_message(session.advice)
    workspace.update_settings(learner="Ana O'Neill")
    assert format_message(session.advice).startswith(
        "To hand it in, run `drill export week-3 -o week-3-ana-o-"
    )
    assert drill(*format_message(session.advice).split("`")[1].split()[1:]).status == 0
    assert len(Path("week-3-ana-o-neill.jsonl").read_text().splitlines()) == 3
    assert create_session(workspace, CLASS_DIRECTORY / "week.yaml").advice == Notice("")


async def test_the_app_says_how_to_hand_in(workspace):
    async with run_app(
        DrillApp(workspace, create_session(workspace, write_assignment("[b/one]")))
    ) as app:
        await app.press("enter", "ctrl+n")
        await app.wait_for_text("0 of 1 point", "To hand it in")


def test_quitting_a_timed_attempt_warns_that_its_clock_runs_on(drill):
    output = drill("quiz", write_assignment(extra_yaml="minutes: 30"), typed="\n?\n").out
    assert "The clock keeps running, with 30 minutes left." in output
    assert "hand it in" not in output


def test_an_exam_kept_apart_can_use_named_banks_and_built_in_ones(drill):
    Path("private").mkdir()
    exam = write_assignment("[b/one, tests/welch-test]").rename("private/exam.yaml")
    assert drill("publish", exam, "--bank", CLASS_DIRECTORY, "-o", "exam.html").status == 0
    assert "Welch" in Path("exam.html").read_text("utf-8")


def test_the_preview_says_how_to_see_an_assignment(drill):
    assert "drill publish" in drill("preview", write_assignment()).err
