"""A lost database is detected, and a backup with the only copy of an event is never deleted."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from drill.progress.backups import list_backups
from tests.support import (
    CHOICE,
    EXAMPLE,
    count_reviews,
    export_events,
    record_answer,
    review_question,
)

BANK_OPTION = ("--bank", EXAMPLE)


@pytest.fixture
def answer_on_days(drill, monkeypatch):
    def record_answers(*days):
        for day in days:
            monkeypatch.setenv("DRILL_NOW", f"2027-03-{day:02}T09:00")
            record_answer(drill, CHOICE)

    return record_answers


def read_backed_up_ids(home):
    event_ids = set()
    for file in list_backups(home):
        with closing(sqlite3.connect(file)) as backup:
            event_ids.update(row[0] for row in backup.execute("select id from events"))
    return event_ids


@pytest.mark.parametrize("command", [("study",), ("due",), ("export",), ("merge", "a.jsonl")])
def test_a_missing_database_stops_drill_until_it_is_restored(drill, home, answer_on_days, command):
    answer_on_days(1, 2)
    home.progress.unlink()
    result = drill(*command, *BANK_OPTION)
    assert (result.status, home.progress.exists()) == (1, False)
    assert "is missing. `drill restore`" in result.err
    assert drill("restore").status == 0
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2}


def test_moving_the_backups_away_starts_afresh(drill, home, answer_on_days):
    answer_on_days(1)
    home.progress.unlink()
    home.backups.rename("elsewhere")
    assert drill("due", "--json", *BANK_OPTION).rows[0]["new"] == 7


@pytest.mark.parametrize("backed_up_count", [0, 2])
def test_a_restore_also_recovers_what_no_backup_holds_yet(
    drill, home, answer_on_days, workspace, backed_up_count
):
    answer_on_days(*[1] * backed_up_count)
    review_question(workspace, CHOICE)
    workspace.close()
    home.progress.unlink()
    assert "Put back 1 event" in drill("restore").err
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: backed_up_count + 1}


@pytest.mark.slow
def test_restoring_many_times_and_studying_on_loses_no_event(drill, home, answer_on_days):
    answer_on_days(1, 2, 3, 4, 5)
    all_event_ids = {event["id"] for event in export_events(drill)}
    for number in (1, 2, 3, 4):
        assert drill("restore", number).status == 0
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 4}
    answer_on_days(5, *range(6, 20))
    assert all_event_ids <= read_backed_up_ids(home)
    assert len(list_backups(home, "daily-*")) == 7 + 1

    [line] = [row for row in drill("restore").out.splitlines() if "not in the database" in row]
    assert drill("merge", home.backups / line.split()[0]).status == 0
    assert all_event_ids <= {event["id"] for event in export_events(drill)}
    answer_on_days(20)
    assert len(list_backups(home, "daily-*")) == 7


def test_a_backup_that_cannot_be_read_is_never_deleted_by_rotation(home, answer_on_days):
    answer_on_days(1)
    [backup_file] = list_backups(home)
    backup_file.write_bytes(backup_file.read_bytes()[:5000])
    answer_on_days(*range(2, 12))
    assert backup_file.exists()


def test_listing_a_file_does_not_restore_it(drill, home, answer_on_days):
    answer_on_days(1)
    shutil.copy(home.progress, "old.db")
    answer_on_days(2)
    result = drill("restore", "--list", "old.db")
    assert result.out.split()[0::3] == ["old.db", "1"]
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2}


def test_a_foreign_database_is_not_merged_without_confirmation(
    drill, home, answer_on_days, monkeypatch
):
    answer_on_days(1)
    monkeypatch.setenv("DRILL_HOME", "other")
    answer_on_days(2)
    assert "--mine" in drill("merge", home.progress).err
    assert drill("merge", "--mine", home.progress).status == 0
    assert count_reviews(drill, *BANK_OPTION) == {CHOICE: 2}
    assert Path("other/backups").exists()
