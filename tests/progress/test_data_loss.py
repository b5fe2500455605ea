"""Sync, merge and restore neither mix two learners' data nor drop an edit silently."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from drill.core.paths import Home
from drill.progress import backups, history, storage, sync
from drill.progress.cards import list_cards
from drill.progress.merge import ignore_progress
from drill.workspace.cards import add_card, delete_card, edit_card
from drill.workspace.devices import sync_now
from tests.support import (
    CHOICE,
    EXAMPLE,
    NUMERIC,
    count_reviews,
    open_workspace,
    record_answer,
    review_question,
)

SYNC_DIRECTORY = Path("cloud", "drill-sync")


@pytest.fixture
def use_home(drill, monkeypatch):
    def switch_home(name):
        monkeypatch.setenv("DRILL_HOME", name)
        return drill

    return switch_home


@pytest.fixture
def machines(tmp_path, calendar):
    workspaces = [open_workspace(Home(tmp_path / name), calendar, EXAMPLE) for name in "ab"]
    for workspace in workspaces:
        workspace.update_settings(learner="Ana")
    yield workspaces
    for workspace in workspaces:
        workspace.close()


def sync_all(machines):
    for machine in (*machines, machines[0]):
        sync_now(machine, Path("cloud"), is_owner_confirmed=False, report_progress=ignore_progress)


def list_sides(workspace):
    return [(card.front, card.back) for card in list_cards(workspace.log.db)]


@pytest.mark.slow
@pytest.mark.parametrize("local_data", ["answer", "card"])
@pytest.mark.parametrize("command", [("sync", "cloud"), ("merge", "a.jsonl")])
def test_a_shared_login_name_does_not_join_two_homes(use_home, command, local_data):
    drill = use_home("a")
    drill("card", "Private", "Secret")
    record_answer(drill, CHOICE)
    drill("sync", "cloud")
    drill("export", "-o", "a.jsonl")
    use_home("b")
    if local_data == "card":
        drill("card", "Mine", "Mine")
    else:
        record_answer(drill, CHOICE)
    result = drill(*command)
    assert (result.status, "a login can be shared" in result.err) == (1, True)
    assert "Private" not in drill("card", "--list").out
    assert len(list(SYNC_DIRECTORY.iterdir())) == 1
    assert drill(*command, "--mine").status == 0
    assert "Private" in drill("card", "--list").out
    assert backups.list_backups(Home(Path("b")), "before-merge")


def test_unnamed_homes_with_a_common_answer_need_no_confirmation(use_home):
    record_answer(use_home("a"), CHOICE)
    use_home("a")("export", "-o", "a.jsonl")
    use_home("a")("sync", "cloud")
    use_home("b")("merge", "a.jsonl")
    record_answer(use_home("b"), NUMERIC, response="1")
    assert use_home("b")("merge", "a.jsonl").status == 0
    assert "1 sent" in use_home("b")("sync", "cloud").err


@pytest.mark.slow
def test_unnamed_homes_that_joined_while_offline_stay_separate(use_home):
    for name in "ab":
        use_home(name)("card", f"Card {name}", "Back")
        use_home(name)("sync", f"cloud-{name}")
    for file in Path("cloud-b/drill-sync").iterdir():
        file.copy_into("cloud-a/drill-sync")
    assert "left alone" in use_home("a")("sync").err
    assert "Card b" not in use_home("a")("card", "--list").out
    assert use_home("c")("sync", "cloud-a").status == 1


def test_unnamed_machines_that_release_0_2_0_joined_keep_syncing(use_home, monkeypatch):
    for name in "ab":
        use_home(name)("card", f"Card {name}", "Back")
        use_home(name)("sync", f"cloud-{name}")
    with monkeypatch.context() as patch:
        patch.setattr(sync.Synchronizer, "_is_own_file", lambda self, header: True)
        next(Path("cloud-b/drill-sync").iterdir()).move_into("cloud-a/drill-sync")
        use_home("a")("sync")
    use_home("b")("card", "Later card", "Back")
    for file in Path("cloud-b/drill-sync").iterdir():
        file.copy_into("cloud-a/drill-sync")
    assert "1 event received" in use_home("a")("sync").err


@pytest.mark.parametrize("offset", [0, -40], ids=["header", "last event"])
def test_a_damaged_file_of_unchanged_size_is_sent_again(machines, offset):
    add_card(machines[0], "Front", "Back")
    sync_all(machines[:1])
    [file] = SYNC_DIRECTORY.iterdir()
    content = file.read_bytes()
    file.write_bytes(content[:offset].ljust(len(content), b"\0"))
    sync_all(machines)
    assert list_sides(machines[1]) == [("Front", "Back")]
    assert len(list(SYNC_DIRECTORY.iterdir())) == 2


def test_background_syncs_verify_every_file(machines, monkeypatch):
    monkeypatch.setattr(sync, "VERIFIED_FILE_COUNT", 1)
    for index in range(5):
        add_card(machines[0], f"Front {index}", "Back")
        sync_all(machines[:1])
    file = sorted(SYNC_DIRECTORY.iterdir())[3]
    file.write_bytes(bytes(file.stat().st_size))
    for _ in range(4):
        machines[0].maintenance.start(machines[0].settings, back_up=False)
        assert machines[0].maintenance.wait(60)
    sync_all(machines[1:])
    assert len(list_sides(machines[1])) == 5


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ("0:F2,B 1:F,B2", [("F2", "B2")]),
        ("0:F2,B 1:F2,B", [("F2", "B")]),
        ("0:F2,B 1:F3,B", [("F3", "B"), ("F2", "B")]),
        ("0:F2,B2 1:F3,B3", [("F3", "B3"), ("F2", "B2")]),
        ("0:F2,B 1:F3,B 0:F4,B", [("F4", "B"), ("F3", "B")]),
        ("0:F2,B 0:F,B", [("F", "B")]),
        ("0:F2,B 1:delete", [("F2", "B")]),
        ("0:delete 1:F2,B", [("F2", "B")]),
        ("0:delete 1:delete", []),
        ("0:F2,B 0:delete", []),
    ],
)
def test_concurrent_card_edits_are_all_kept(machines, calendar, edits, expected):
    card = add_card(machines[0], "F", "B")
    sync_all(machines)
    for edit in edits.split():
        calendar.advance(minutes=1)
        index, sides = edit.split(":")
        if sides == "delete":
            delete_card(machines[int(index)], card)
        else:
            edit_card(machines[int(index)], card, *sides.split(","))
    sync_all(machines)
    assert list(map(list_sides, machines)) == [expected, expected]
    notices = machines[0].list_merge_notices()
    assert len(notices) == len(expected[1:])
    for copy in list_cards(machines[0].log.db)[1:]:
        assert notices[0].suggestion.arguments == (copy.name,)
        delete_card(machines[0], copy.name)
    sync_all(machines)
    assert (list_sides(machines[1]), machines[1].list_merge_notices()) == (expected[:1], [])


def test_an_edit_merges_with_one_that_arrived_while_it_was_open(workspace):
    card = add_card(workspace, "F", "B")
    edit_card(workspace, card, "F2", "B")
    edit_card(workspace, card, "F", "B2", base=("F", "B"))
    assert list_sides(workspace) == [("F2", "B2")]


@pytest.mark.parametrize("hours_ahead", [1, 24 * 400])
@pytest.mark.parametrize("is_suspended", [False, True])
def test_the_last_change_wins_over_a_fast_clock(workspace, calendar, hours_ahead, is_suspended):
    log = workspace.log
    calendar.advance(hours=hours_ahead)
    log.record_event("suspend", CHOICE, {"suspended": not is_suspended})
    log.record_ladder_change([2, 4])
    calendar.advance(hours=-hours_ahead)
    log.record_event("suspend", CHOICE, {"suspended": is_suspended})
    log.record_ladder_change([5, 9])
    for question in (NUMERIC, "example/step-up"):
        review_question(workspace, question)
        assert (
            log.get_schedule_state(CHOICE).is_suspended,
            log.get_schedule_state(question).interval_days,
        ) == (is_suspended, 5)
        calendar.advance(hours=hours_ahead + 1)
        log.defer_future_events()


@pytest.mark.parametrize("size", [0, 5000])
def test_restore_names_a_damaged_backup_that_it_skips(drill, home, monkeypatch, size):
    record_answer(drill, CHOICE)
    monkeypatch.setenv("DRILL_NOW", "2027-03-02T09:00")
    record_answer(drill, CHOICE)
    newest_backup = backups.list_backups(home)[0]
    newest_backup.write_bytes(newest_backup.read_bytes()[:size])
    home.progress.unlink()
    assert f"{newest_backup.name} is damaged" in drill("restore").err
    assert count_reviews(drill, "--bank", EXAMPLE) == {CHOICE: 1}


def test_a_checkpoint_never_overlaps_another_connection_s_write(workspace, home, calendar):
    """That overlap is the precondition of SQLite's WAL-reset bug."""
    with closing(open_workspace(home, calendar, EXAMPLE)) as other_workspace:
        workspace.log.record_event("flag", CHOICE, {"note": "In the WAL"})
        statements = []
        other_workspace.log.db.connection.set_trace_callback(statements.append)
        with workspace.log.begin_write():
            other_workspace.log.db.checkpoint()
        assert statements == []
        other_workspace.log.db.checkpoint()
        assert Path(f"{home.progress}-wal").stat().st_size == 0


def test_a_write_waits_for_a_checkpoint(workspace, home, monkeypatch):
    monkeypatch.setattr(storage, "BUSY_TIMEOUT_SECONDS", 0)
    with closing(sqlite3.connect(home.progress.with_suffix(".lock"))) as lock:
        lock.execute("begin immediate")
        with pytest.raises(storage.StorageError, match="another drill"):
            workspace.log.record_event("flag", CHOICE, {"note": "Blocked"})
    assert history.list_events_of_kind(workspace.log.db, "flag") == []
