"""History follows a bank's `was` only when the learner studies, and across banks only on
approval.
"""

from pathlib import Path

import pytest

from tests.support import (
    count_reviews,
    create_text_question,
    export_events,
    record_answer,
    write_bank,
)

ORIGINAL_QUESTION = create_text_question("q1")
RENAMED_QUESTION = create_text_question("q2", "was: q1")
REPORT_COMMANDS = [("due",), ("list",), ("progress",), ("export",), ("export", "--format", "html")]


@pytest.fixture
def bank(drill):
    """A bank in use, whose one question has been answered."""
    drill("remove", "course")
    drill("add", file := write_bank(ORIGINAL_QUESTION))
    record_answer(drill, "b/q1", file)
    return file


def start_and_quit(drill, *arguments):
    return drill("study", *arguments, typed=":quit\n")


def read_home_files(home):
    files = (file for file in home.directory.rglob("*") if file.is_file() and file != home.index)
    return {file: file.read_bytes() for file in files}


@pytest.mark.slow
@pytest.mark.parametrize("report", REPORT_COMMANDS)
def test_a_report_writes_nothing(drill, home, bank, report, monkeypatch):
    Path("draft").mkdir()
    drafts = (
        write_bank(create_text_question("x", "was: b/q1"), "d"),
        write_bank(RENAMED_QUESTION, directory=Path("draft")),
    )
    drill("settings", "ladder", "2", "5")
    original_files = read_home_files(home)
    for draft in drafts:
        assert drill(*report, "--bank", draft).status == 0
    monkeypatch.setenv("DRILL_NOW", "2020-01-01T09:00")
    assert drill(*report).status == 0
    assert read_home_files(home) == original_files


@pytest.mark.slow
def test_a_report_shows_a_rename_that_is_not_logged_yet(drill, bank):
    write_bank(RENAMED_QUESTION)
    assert count_reviews(drill) == {"b/q2": 1}
    assert drill("due", "--json").rows[0]["new"] == 0
    assert ",b/q2," in drill("export").out
    assert ",b/q2," in drill("export", "b").out
    assert [event["kind"] for event in export_events(drill)] == ["review"]


@pytest.mark.slow
@pytest.mark.parametrize("is_removed", [False, True])
def test_another_banks_history_is_not_taken_by_studying(drill, bank, is_removed):
    if is_removed:
        drill("remove", "b")
    draft = write_bank(create_text_question("x", "was: b/q1"), "d")
    assert "drill renames" in start_and_quit(drill, "--bank", draft).err
    record_answer(drill, "d/x", draft)
    assert count_reviews(drill, "--bank", bank) == {"b/q1": 1}
    assert count_reviews(drill, "--bank", draft) == {"d/x": 1}


@pytest.mark.slow
def test_the_learner_can_agree_to_move_history_between_banks(drill, bank):
    drill("remove", "b")
    result = drill("add", write_bank(create_text_question("x", "was: b/q1"), "d"))
    assert "drill renames --accept d" in result.err
    start_and_quit(drill)
    assert (count_reviews(drill), drill("renames").out) == (
        {},
        "d/x asks for the history of b/q1.\n",
    )
    assert drill("renames", "--accept", "d").err == ""
    assert (count_reviews(drill), drill("renames").out) == ({"d/x": 1}, "")
    drill("remove", "d")
    drill("add", bank)
    assert count_reviews(drill) == {"b/q1": 1}


@pytest.mark.slow
@pytest.mark.parametrize(
    "versions",
    [
        [RENAMED_QUESTION],
        [RENAMED_QUESTION, create_text_question("q2")],
        [RENAMED_QUESTION, create_text_question("q3", "was: q2")],
        [RENAMED_QUESTION, ORIGINAL_QUESTION, RENAMED_QUESTION],
    ],
)
def test_reverting_a_rename_brings_the_history_back(drill, bank, versions):
    for version in versions:
        write_bank(version)
        start_and_quit(drill)
        assert list(count_reviews(drill).values()) == [1]
    write_bank(ORIGINAL_QUESTION)
    assert count_reviews(drill) == {"b/q1": 1}
    record_answer(drill, "b/q1", bank)
    assert count_reviews(drill) == {"b/q1": 2}


@pytest.mark.slow
def test_an_old_id_beside_its_successor_is_a_new_question(drill, bank):
    write_bank(RENAMED_QUESTION)
    start_and_quit(drill)
    write_bank(f"{ORIGINAL_QUESTION}\n{create_text_question('q2')}")
    start_and_quit(drill)
    assert count_reviews(drill) == {"b/q2": 1}


@pytest.mark.slow
def test_machines_with_different_versions_do_not_rename_back_and_forth(drill, monkeypatch):
    def sync_machine(machine, version):
        monkeypatch.setenv("DRILL_HOME", machine)
        file = write_bank(version)
        stderr = drill("sync", "cloud", "--bank", file).err
        start_and_quit(drill, "--bank", file)
        renames = [event for event in export_events(drill) if event["kind"] == "rename"]
        return len(renames), count_reviews(drill, "--bank", file), stderr

    sync_machine("a", ORIGINAL_QUESTION)
    record_answer(drill, "b/q1", "b.yaml")
    sync_machine("b", ORIGINAL_QUESTION)
    for _ in range(3):
        assert sync_machine("a", RENAMED_QUESTION)[:2] == (1, {"b/q2": 1})
        count, _, stderr = sync_machine("b", ORIGINAL_QUESTION)
        assert (count, "a different version of b" in stderr) == (1, True)
    assert sync_machine("b", RENAMED_QUESTION)[:2] == (1, {"b/q2": 1})
    for _ in range(3):
        assert sync_machine("a", ORIGINAL_QUESTION)[:2] == (2, {"b/q1": 1})
        assert sync_machine("b", RENAMED_QUESTION)[0] == 2
    assert sync_machine("b", ORIGINAL_QUESTION)[:2] == (2, {"b/q1": 1})
