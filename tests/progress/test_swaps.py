"""A sync service may replace the database file, even while drill is running."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from drill.core.paths import Home
from drill.study.session import Session
from tests.support import (
    CHOICE,
    EXAMPLE,
    NUMERIC,
    ROOT,
    answer_question,
    count_reviews,
    open_workspace,
    record_answer,
    review_question,
)

BANK_OPTION = ("--bank", EXAMPLE)


@pytest.fixture
def other_database(tmp_path, calendar):
    """Another machine's database, with five answers."""
    with closing(open_workspace(Home(tmp_path / "other"), calendar, EXAMPLE)) as workspace:
        for _ in range(5):
            review_question(workspace, NUMERIC)
    return workspace.home.progress


def swap_by_rename(other_database, home):
    shutil.copy(other_database, "arriving")
    shutil.move("arriving", home.progress)


def swap_in_place(other_database, home):
    shutil.copyfile(other_database, home.progress)


def is_database_intact(home):
    with closing(sqlite3.connect(home.progress)) as connection:
        return connection.execute("pragma integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("later_answer_count", [0, 2])
@pytest.mark.parametrize("swap", [swap_by_rename, swap_in_place])
def test_a_swap_in_mid_session_loses_neither_side(
    drill, home, calendar, other_database, swap, later_answer_count
):
    record_answer(drill, CHOICE)
    with closing(open_workspace(home, calendar, EXAMPLE)) as workspace:
        session = Session(workspace, [CHOICE] * 9)
        answer_question(session)
        answer_question(session, pause=lambda presentation: swap(other_database, home))
        for _ in range(later_answer_count):
            answer_question(session)
        assert "was replaced by another copy" in session.take_notices()[0].text
    assert is_database_intact(home)
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 3 + later_answer_count, NUMERIC: 5}


@pytest.mark.parametrize("swap", [swap_by_rename, swap_in_place])
def test_a_swap_just_before_quitting(drill, home, workspace, other_database, swap):
    review_question(workspace, CHOICE)
    workspace.log.checkpoint()
    swap(other_database, home)
    workspace.finish_maintenance()
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 1, NUMERIC: 5}


def test_the_old_wal_is_never_applied_to_the_new_file(drill, home, workspace, other_database):
    review_question(workspace, CHOICE)
    swap_by_rename(other_database, home)
    review_question(workspace, CHOICE)
    workspace.close()
    assert is_database_intact(home)
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2, NUMERIC: 5}


def test_a_swap_between_runs_is_repaired_at_the_next_answer(drill, home, other_database):
    record_answer(drill, CHOICE)
    swap_in_place(other_database, home)
    assert "put back 1 event" in record_answer(drill, CHOICE).err
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2, NUMERIC: 5}


def test_a_database_deleted_in_mid_session_is_recovered(drill, home, workspace):
    review_question(workspace, CHOICE)
    home.progress.unlink()
    review_question(workspace, CHOICE)
    workspace.close()
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2}


def test_a_restore_from_another_terminal_is_not_taken_for_a_swap(
    drill, home, calendar, monkeypatch
):
    for day in (1, 2):
        monkeypatch.setenv("DRILL_NOW", f"2027-03-0{day}T09:00")
        record_answer(drill, CHOICE)
    with closing(open_workspace(home, calendar, EXAMPLE)) as workspace:
        review_question(workspace, CHOICE)
        drill("restore", 1)
        review_question(workspace, NUMERIC)
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 1, NUMERIC: 1}


def test_a_report_says_that_answers_are_missing(drill, home, other_database):
    record_answer(drill, CHOICE)
    swap_in_place(other_database, home)
    assert "lacks some of your answers" in drill("export").err


def test_a_swap_for_a_database_of_an_earlier_release(drill, home):
    release_directory = ROOT / "tests" / "data" / "releases" / "0.1.0"
    shutil.copytree(release_directory, home.directory)
    record_answer(drill, CHOICE)
    swap_in_place(release_directory / "progress.db", home)
    record_answer(drill, CHOICE)
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2}


def test_a_home_that_is_moved_in_mid_session_loses_no_answer(drill, home, workspace):
    review_question(workspace, CHOICE)
    home.directory.rename("moved")
    review_question(workspace, CHOICE)
    workspace.close()
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2}
