"""An added bank with the id of a built-in bank."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from drill.core.paths import COURSE_DIRECTORY
from drill.library.library import Library
from drill.library.selection import get_built_in_id, list_built_in_files
from drill.workspace.editor import can_edit
from tests.support import (
    count_reviews,
    create_text_question,
    open_workspace,
    review_question,
    write_bank,
)

ADDED_QUESTION = "regression/slope"
BUILT_IN_QUESTION = "regression/slope-meaning"
BUILT_IN_LESSON = "regression/least-squares"


def write_course(question="slope", more=""):
    Path("class").mkdir(exist_ok=True)
    return write_bank(create_text_question(question), "regression", more, Path("class")).parent


def list_ids(drill, *topics):
    return [row["id"] for row in drill("list", *topics, "--json").rows]


def list_regression_banks(drill):
    rows = drill("banks", "--json").rows
    return [row["id"] for row in rows if row["in_use"] and row["id"].startswith("regression")]


def test_built_in_banks_are_named_by_id_and_have_a_lesson_for_every_question():
    with closing(Library(list_built_in_files())) as library:
        assert [get_built_in_id(bank.file) for bank in library.banks.values()] == [*library.banks]
        assert all(lesson.has_text for lesson in library.syllabus.lessons.values())


@pytest.mark.slow
def test_both_banks_are_usable_with_separate_histories(drill, home, calendar):
    with closing(open_workspace(home, calendar)) as workspace:
        review_question(workspace, BUILT_IN_QUESTION)
    built_in_ids = list_ids(drill, "bank:regression")
    shown_before = drill("show", BUILT_IN_QUESTION, "--seed", 1).out

    assert "now called `regression+built-in`" in drill("add", write_course()).err
    assert list_ids(drill, "bank:regression") == [ADDED_QUESTION]
    assert list_ids(drill, "regression+built-in") == built_in_ids
    assert BUILT_IN_QUESTION in list_ids(drill, BUILT_IN_LESSON)
    assert drill("show", BUILT_IN_QUESTION, "--seed", 1).out == shown_before
    with closing(open_workspace(home, calendar)) as workspace:
        calendar.advance(days=1)
        for question in (ADDED_QUESTION, BUILT_IN_QUESTION):
            review_question(workspace, question)
        assert can_edit(workspace, ADDED_QUESTION)
        assert not can_edit(workspace, BUILT_IN_QUESTION)
    assert count_reviews(drill) == {BUILT_IN_QUESTION: 2, ADDED_QUESTION: 1}
    for command in ("mastery", "progress", "due", f"lesson {BUILT_IN_LESSON}", "know regression"):
        assert drill(*command.split()).status == 0, command
    assert drill("place", "--plain", typed=":quit\n").status == 0
    exported = drill("export", "bank:regression").out
    assert (ADDED_QUESTION in exported, BUILT_IN_QUESTION in exported) == (True, False)

    drill("goal", "regression+built-in")
    drill("remove", "class")
    assert count_reviews(drill) == {BUILT_IN_QUESTION: 2}
    assert set(drill("due", "--json").rows[0]["queue"][:3]) <= set(built_in_ids)


@pytest.mark.slow
def test_each_bank_is_removed_and_restored_separately(drill):
    drill("add", write_course(), "--only")
    assert list_ids(drill) == [ADDED_QUESTION]
    assert drill("lesson", BUILT_IN_LESSON).status == 0
    steps = [
        ("add regression+built-in", ["regression+built-in", "regression"], True),
        ("remove regression", ["regression"], False),
        ("add regression", ["regression+built-in", "regression"], True),
        ("remove regression+built-in", ["regression"], True),
        ("remove regression", [], False),
        ("add regression", ["regression"], True),
        ("add course", ["regression+built-in", "regression"], True),
        ("remove course", ["regression"], True),
    ]
    for command, expected_banks, has_added_question in steps:
        assert drill(*command.split()).status == 0, command
        assert list_regression_banks(drill) == expected_banks, command
        assert (ADDED_QUESTION in list_ids(drill)) == has_added_question, command


@pytest.mark.slow
def test_the_opening_date_applies_only_to_the_added_bank(drill):
    drill("add", write_course(more="opens: 2028-01-01"))
    drill("goal", "regression+built-in", "bank:regression")
    queue = drill("due", "--json").rows[0]["queue"]
    assert (BUILT_IN_QUESTION in queue, ADDED_QUESTION in queue) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize("is_built_in_removed", [False, True])
def test_a_question_id_in_both_banks_is_an_error(drill, is_built_in_removed):
    if is_built_in_removed:
        drill("remove", "course")
    directory = write_course("slope-meaning")
    for result in (drill("check", directory), drill("add", directory)):
        assert result.status == 1
        assert "regression.yaml:4: error" in result.out + result.err
        assert "also the id of a built-in question" in result.out + result.err


@pytest.mark.slow
def test_an_edited_copy_replaces_a_removed_bank_and_keeps_its_history(drill, home, calendar):
    with closing(open_workspace(home, calendar)) as workspace:
        review_question(workspace, BUILT_IN_QUESTION)
    shutil.copy(COURSE_DIRECTORY / "09-regression.yaml", "copy.yaml")
    assert drill("check", "copy.yaml", "--seeds", 1).status == 0
    assert drill("add", "copy.yaml").status == 1
    drill("remove", "regression")
    assert drill("add", "copy.yaml").status == 0
    assert count_reviews(drill) == {BUILT_IN_QUESTION: 1}


@pytest.mark.slow
def test_an_assignment_prefers_its_own_course_s_bank_in_another_directory(drill):
    directory = write_course()
    (directory / "course.toml").write_text('id = "stats"')
    (directory / "homework").mkdir()
    (directory / "homework/w5.yaml").write_text(
        "assignment: w5\ntitle: W5\nquestions: [{from: bank:regression, pick: 1}]"
    )
    assert drill("add", directory).status == 0
    drill("quiz", "w5", "--plain", typed="a\n")
    assert count_reviews(drill) == {ADDED_QUESTION: 1}
