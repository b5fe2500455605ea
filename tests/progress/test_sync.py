import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drill.core.paths import Home
from drill.progress import sync
from drill.progress.merge import ignore_progress
from drill.study.daily import DailySession
from drill.workspace.devices import sync_now
from tests.progress.test_merge import ACTIONS, perform_action, snapshot_state
from tests.support import (
    CHOICE,
    EXAMPLE,
    NUMERIC,
    FakeClock,
    answer_question,
    count_reviews,
    export_events,
    open_workspace,
    record_answer,
    review_question,
)

pytestmark = pytest.mark.slow

BANK_OPTION = ("--bank", EXAMPLE)
SYNC_DIRECTORY = Path("cloud", "drill-sync")
TRANSFERS = st.tuples(
    st.sampled_from(["complete", "truncated", "conflict copy"]),
    st.integers(0, 2),
    st.integers(0, 2),
)


def transfer_files(mode, source, target):
    """Copy the files of `source` to `target` as a sync service does, with the outcome `mode`."""
    for file in source.iterdir():
        data = file.read_bytes()
        target_file = target / file.name
        if mode == "truncated":
            data = data[: len(data) // 2]
        elif mode == "conflict copy":
            target_file = target_file.with_stem(f"{file.stem[:33]} (conflicted copy)")
        if not target_file.exists() or target_file.stat().st_size < len(data):
            target_file.write_bytes(data)


@settings(max_examples=40)
@given(st.lists(ACTIONS | st.integers(0, 2) | TRANSFERS, max_size=30))
def test_three_machines_agree_after_any_order_of_studying_and_syncing(steps):
    with tempfile.TemporaryDirectory() as directory:
        calendar = FakeClock()
        machines = [
            open_workspace(Home(Path(directory, f"{n}")), calendar, EXAMPLE) for n in range(3)
        ]
        sync_directories = [Path(directory, f"cloud{n}", "drill-sync") for n in range(3)]
        created_ids = set()
        for machine, sync_directory in zip(machines, sync_directories, strict=True):
            machine.update_settings(learner="Ana")
            sync_now(
                machine,
                sync_directory.parent,
                is_owner_confirmed=False,
                report_progress=ignore_progress,
            )
        for step in steps:
            match step:
                case int(index):
                    sync_now(
                        machines[index],
                        None,
                        is_owner_confirmed=False,
                        report_progress=ignore_progress,
                    )
                case (str(mode), source, target):
                    transfer_files(mode, sync_directories[source], sync_directories[target])
                case (index, question, action, hours):
                    calendar.advance(hours=hours)
                    machines[index].log.defer_future_events()
                    perform_action(machines[index], question, action)
                    created_ids.update(
                        row[0] for row in machines[index].log.db.iter_rows("select id from events")
                    )
        calendar.advance(days=40)
        for index in (0, 1, 2, 0, 1):
            transfer_files("complete", sync_directories[index - 1], sync_directories[index])
            sync_now(
                machines[index], None, is_owner_confirmed=False, report_progress=ignore_progress
            )
        first_state, *other_states = map(snapshot_state, machines)
        for machine in machines:
            machine.close()
    assert other_states == [first_state] * 2
    assert len(first_state[1]) == 1 + len(created_ids)


@pytest.fixture
def use_machine(drill, monkeypatch):
    """A function that sets DRILL_HOME to `machine`, and returns the command runner."""

    def switch_machine(machine):
        monkeypatch.setenv("DRILL_HOME", machine)
        return drill

    return switch_machine


@pytest.fixture
def joined_machines(use_machine):
    use_machine("a")("settings", "learner", "Ana")
    record_answer(use_machine("a"), CHOICE)
    assert "1 sent" in use_machine("a")("sync", "cloud").err
    assert "1 event received, 0 sent" in use_machine("b")("sync", "cloud").err


def test_after_joining_a_session_syncs_by_itself(use_machine, joined_machines):
    use_machine("b")("study", *BANK_OPTION, typed="words\npass\n")
    use_machine("a")("study", *BANK_OPTION, typed=":quit\n")
    assert count_reviews(use_machine("a"), *BANK_OPTION) == {CHOICE: 1, "example/why-pair": 1}
    assert 'learner = "Ana"' in use_machine("b")("settings", "learner").out


def test_files_never_change_and_nothing_new_writes_nothing(use_machine, joined_machines):
    original_files = {file: file.read_bytes() for file in SYNC_DIRECTORY.iterdir()}
    assert "0 events received, 0 sent" in use_machine("a")("sync").err
    assert list(SYNC_DIRECTORY.iterdir()) == list(original_files)
    record_answer(use_machine("b"), CHOICE)
    assert len(list(SYNC_DIRECTORY.iterdir())) == 2
    assert all(file.read_bytes() == data for file, data in original_files.items())


def test_a_copied_home_syncs_with_its_original(use_machine, joined_machines):
    shutil.copytree("a", "copy")
    record_answer(use_machine("a"), CHOICE)
    record_answer(use_machine("copy"), NUMERIC, response="1")
    use_machine("a")("sync")
    assert (
        count_reviews(use_machine("a"), *BANK_OPTION)
        == count_reviews(use_machine("copy"), *BANK_OPTION)
        == {CHOICE: 2, NUMERIC: 1}
    )


def test_a_half_arrived_file_waits_and_other_files_are_ignored(use_machine, joined_machines):
    record_answer(use_machine("a"), NUMERIC, response="1")
    newest_file = max(SYNC_DIRECTORY.iterdir())
    content = newest_file.read_bytes()
    newest_file.write_bytes(content[:-30])
    (SYNC_DIRECTORY / ".syncthing.a.jsonl.tmp").write_text("x")
    (SYNC_DIRECTORY / "desktop.ini").write_bytes(b"\xff\xfe")
    result = use_machine("b")("sync")
    assert (result.status, result.err.count("is still being copied")) == (0, 1)
    assert count_reviews(use_machine("b"), *BANK_OPTION) == {CHOICE: 1}
    newest_file.write_bytes(content)
    assert "1 event received" in use_machine("b")("sync").err


def test_an_offline_directory_blocks_nothing_and_is_synced_later(use_machine, joined_machines):
    Path("cloud").rename("unplugged")
    Path("cloud").mkdir()
    assert "cannot be reached" in record_answer(use_machine("a"), NUMERIC, response="1").err
    assert (use_machine("a")("sync").status, list(Path("cloud").iterdir())) == (1, [])
    Path("cloud").rmdir()
    Path("unplugged").rename("cloud")
    use_machine("a")("sync")
    assert "1 event received" in use_machine("b")("sync").err


def test_an_emptied_directory_is_filled_again(use_machine, joined_machines):
    shutil.rmtree(SYNC_DIRECTORY)
    assert "1 sent" in use_machine("b")("sync", "cloud").err
    assert "1 event received" in use_machine("c")("sync", "cloud").err


def test_another_learners_directory_is_refused_before_anything_is_shared(
    use_machine, joined_machines
):
    use_machine("c")("settings", "learner", "Ben")
    record_answer(use_machine("c"), NUMERIC, response="1")
    result = use_machine("c")("sync", "cloud")
    assert (result.status, "belongs to “Ana”" in result.err) == (1, True)
    record_answer(use_machine("c"), NUMERIC, response="1")
    assert (len(list(SYNC_DIRECTORY.iterdir())), count_reviews(use_machine("c"), *BANK_OPTION)) == (
        1,
        {NUMERIC: 2},
    )
    assert use_machine("c")("sync", "cloud", "--mine").status == 0
    assert "2 events received" in use_machine("a")("sync").err


def test_a_foreign_file_that_arrives_later_is_ignored(use_machine, joined_machines):
    record_answer(use_machine("c"), NUMERIC, response="1")
    use_machine("c")("export", "--learner", "Ben", "-o", SYNC_DIRECTORY / "ben.jsonl")
    assert "progress of “Ben”, which is left alone" in use_machine("a")("sync").err
    assert count_reviews(use_machine("a"), *BANK_OPTION) == {CHOICE: 1}


def test_a_restore_pauses_sync_until_it_is_asked_for(use_machine, joined_machines, monkeypatch):
    monkeypatch.setenv("DRILL_NOW", "2027-03-02T09:00")
    record_answer(use_machine("a"), CHOICE)
    assert "Sync is paused" in use_machine("a")("restore", 1).err
    assert "Sync is paused" in record_answer(use_machine("a"), NUMERIC, response="1").err
    assert count_reviews(use_machine("a"), *BANK_OPTION) == {CHOICE: 1, NUMERIC: 1}
    use_machine("a")("sync")
    use_machine("b")("sync")
    assert len(export_events(use_machine("a"))) == len(export_events(use_machine("b"))) == 3


def test_sync_can_be_turned_off(use_machine, joined_machines):
    use_machine("a")("sync", "--off")
    record_answer(use_machine("a"), CHOICE)
    assert len(list(SYNC_DIRECTORY.iterdir())) == 1
    assert "No shared folder is set" in use_machine("a")("sync").err


def test_merge_and_sync_name_a_bank_that_this_machine_lacks(use_machine, joined_machines):
    use_machine("a")("export", "-o", "a.jsonl")
    for command in (("sync",), ("merge", "a.jsonl")):
        assert "not on this machine: example." in use_machine("b")(*command).err
    use_machine("b")("add", EXAMPLE)
    assert "not on this machine" not in use_machine("b")("sync").err


def test_an_answer_can_be_saved_in_the_middle_of_a_large_sync(tmp_path, calendar, monkeypatch):
    first, second = (open_workspace(Home(tmp_path / name), calendar, EXAMPLE) for name in "ab")
    for question in first.library.types:
        review_question(first, question)
    sync_now(first, Path("cloud"), is_owner_confirmed=False, report_progress=ignore_progress)
    app = open_workspace(second.home, calendar, EXAMPLE)
    app.log.db.fetch_value("pragma busy_timeout = 0")
    monkeypatch.setattr(sync, "EVENTS_PER_TRANSACTION", 2)
    monkeypatch.setattr(sync.time, "sleep", lambda seconds: review_question(app, CHOICE))
    assert (
        sync_now(
            second, Path("cloud"), is_owner_confirmed=False, report_progress=ignore_progress
        ).received_count
        == 7
    )
    assert app.log.get_schedule_state(CHOICE).review_count == 1 + 3


def test_answers_that_arrive_in_mid_session_are_not_asked_again(tmp_path, calendar):
    first, second = (open_workspace(Home(tmp_path / name), calendar, EXAMPLE) for name in "ab")
    for machine in (first, second):
        sync_now(machine, Path("cloud"), is_owner_confirmed=False, report_progress=ignore_progress)
    session = DailySession(second)
    review_question(first, NUMERIC)
    first.finish_maintenance()
    answer_question(session)
    second.maintenance.start(second.settings)
    assert second.maintenance.wait(60)
    session.advance()
    remaining_questions = [entry.question for entry in session.queue]
    assert (
        len(remaining_questions),
        NUMERIC in remaining_questions,
        CHOICE in remaining_questions,
    ) == (5, False, False)


def test_a_name_chosen_after_joining_is_used_and_the_other_machines_follow(use_machine):
    record_answer(use_machine("a"), CHOICE)
    for machine in "ab":
        use_machine(machine)("sync", "cloud")
    use_machine("a")("settings", "learner", "Ann")
    record_answer(use_machine("a"), NUMERIC, response="1")
    assert '"learner": "Ann"' in max(SYNC_DIRECTORY.iterdir()).read_text()
    assert "1 event received" in use_machine("b")("sync").err
    use_machine("c")("settings", "learner", "Ann")
    assert "2 events received" in use_machine("c")("sync", "cloud").err


def test_a_copy_under_another_name_stops_syncing_with_its_original(use_machine, joined_machines):
    shutil.copytree("a", "copy")
    use_machine("copy")("settings", "learner", "Kim")
    assert "If both are you" in record_answer(use_machine("copy"), NUMERIC, response="1").err
    assert (use_machine("copy")("sync").status, len(list(SYNC_DIRECTORY.iterdir()))) == (1, 1)
    use_machine("copy")("export", "-o", "kim.jsonl")
    assert "belongs to “Kim”" in use_machine("a")("merge", "kim.jsonl").err
    assert "1 sent" in use_machine("copy")("sync", "--mine").err
    assert "1 event received" in use_machine("a")("sync").err
