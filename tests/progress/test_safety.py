"""No acknowledged write is lost, and an unusable database is never overwritten."""

import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from sqlite_utils import Migrations

from drill.progress import backups, migrations, restore, storage
from drill.progress.storage import StorageError
from drill.study.session import Session
from tests.progress.writer import write_answers
from tests.support import (
    CHOICE,
    COMMAND,
    EXAMPLE,
    ROOT,
    answer_question,
    open_workspace,
    review_question,
)

pytestmark = pytest.mark.slow

BANK_OPTION = ("--bank", EXAMPLE)
ANSWER_COMMAND = ("grade", CHOICE, "--seed", 1, "--record", *BANK_OPTION, "--", "a")
unix_only = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and resource limits")


def run_sql(home, statement):
    with closing(sqlite3.connect(home.progress)) as connection, connection:
        return [row[0] for row in connection.execute(statement)]


def inspect_backups(home):
    return [restore.inspect_backup(home, file) for file in backups.list_backups(home)]


def assert_events_stored(home, acknowledged_ids):
    stored_ids = run_sql(home, "select id from events")
    assert set(acknowledged_ids) <= set(stored_ids)
    assert run_sql(home, "pragma integrity_check") == ["ok"]
    assert run_sql(home, "select reviews from standings") == [len(stored_ids)]


@unix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_two_hundred_kills_at_random_moments(home, calendar, tmp_path):
    with closing(
        open_workspace(type(home)(tmp_path / "warm"), calendar, EXAMPLE)
    ) as warmup_workspace:
        review_question(warmup_workspace, CHOICE)  # So that each child has nothing left to import.
    rng = random.Random(0)
    acknowledged_ids = []
    for _ in range(200):
        read_fd, write_fd = os.pipe()
        if not (child_pid := os.fork()):
            try:
                write_answers(lambda event, pipe=write_fd: os.write(pipe, f"{event}\n".encode()))
            finally:
                os._exit(1)
        os.close(write_fd)
        with os.fdopen(read_fd) as pipe:
            # Half are killed while starting, and half once they are answering.
            acknowledged_ids += pipe.readline().split() if rng.random() < 0.5 else []
            time.sleep(rng.uniform(0, 0.03))
            os.kill(child_pid, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(child_pid, 0)[1])
            acknowledged_ids += pipe.read().split()
    assert len(acknowledged_ids) > 90
    assert_events_stored(home, acknowledged_ids)


def test_a_kill_in_mid_study_loses_no_answered_question(home):
    with subprocess.Popen(
        [*COMMAND, "study", "--plain", *BANK_OPTION], stdin=-1, stdout=-1, text=True
    ) as process:
        process.stdin.write("?\n?\n")
        process.stdin.flush()
        feedback = (line for line in process.stdout if line.startswith("Missed"))
        assert next(feedback)
        assert next(feedback)
        process.kill()
    assert len(run_sql(home, "select id from events")) == 2


def test_processes_writing_at_once_to_a_new_home(home):
    command = [sys.executable, "-m", "tests.progress.writer", "100"]
    writers = [subprocess.Popen(command, stdout=-1, text=True, cwd=ROOT) for _ in range(3)]
    acknowledged_ids = [event for writer in writers for event in writer.communicate()[0].split()]
    assert len(acknowledged_ids) == 300
    assert_events_stored(home, acknowledged_ids)


def test_a_full_disk_is_reported_and_the_answer_can_be_saved_later(workspace, home):
    session = Session(workspace, [CHOICE] * 100)
    saved_ids = []
    page_count = workspace.log.db.fetch_value("pragma page_count")
    workspace.log.db.fetch_value(f"pragma max_page_count = {page_count + 2}")
    with pytest.raises(StorageError, match="disk is full"):
        saved_ids.extend(answer_question(session).event_id for _ in range(100))
    assert len(session.queue) == 100 - len(saved_ids)
    workspace.log.db.fetch_value("pragma max_page_count = 100000")
    assert_events_stored(home, [*saved_ids, answer_question(session).event_id])


@unix_only
def test_a_command_reports_a_full_disk(drill, home):
    import resource

    drill(*ANSWER_COMMAND)

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    result = subprocess.run(
        [*COMMAND, *map(str, ANSWER_COMMAND)],
        capture_output=True,
        text=True,
        preexec_fn=limit_file_size,
    )
    assert (result.returncode, result.stdout) == (1, "")
    assert "disk is full" in result.stderr
    assert len(run_sql(home, "select id from events")) == 1


def create_corruptor(offset, replacement):
    def corrupt_database(home):
        data = home.progress.read_bytes()
        home.progress.write_bytes(
            data[:offset] + replacement + data[offset + len(replacement) :]
            if replacement
            else data[:offset]
        )

    return corrupt_database


@pytest.mark.parametrize(
    "damage",
    [
        create_corruptor(0, b"rubbish" * 30),
        create_corruptor(5000, b""),
        create_corruptor(0, b""),
        create_corruptor(4096 * 3, b"\xff" * 8192),
    ],
    ids=["header", "is incomplete", "emptied", "middle"],
)
def test_a_damaged_database_is_not_modified_and_can_be_restored(drill, home, damage):
    drill(*ANSWER_COMMAND)
    damage(home)
    original_bytes = home.progress.read_bytes()
    result = drill(*ANSWER_COMMAND)
    assert (result.status, "drill restore" in result.err) == (1, True)
    assert home.progress.read_bytes() == original_bytes
    assert drill("restore").status == 0
    assert drill("list", "--json", *BANK_OPTION).rows[0]["reviews"] == 1
    assert (home.directory / "progress-replaced-1.db").read_bytes() == original_bytes


def test_a_newer_database_is_not_modified(drill, home):
    drill(*ANSWER_COMMAND)
    run_sql(home, "pragma user_version = 99")
    original_bytes = home.progress.read_bytes()
    for command in (ANSWER_COMMAND, ("due", *BANK_OPTION), ("restore",)):
        result = drill(*command)
        assert (result.status, "newer drill" in result.err) == (1, True)
    assert home.progress.read_bytes() == original_bytes


def test_the_schema_version_counts_the_migrations(workspace, home):
    assert len(run_sql(home, "select name from _sqlite_migrations")) == storage.SCHEMA_VERSION


def test_a_migration_is_backed_up_first_and_keeps_progress(drill, home, monkeypatch):
    drill(*ANSWER_COMMAND)
    future_migrations = Migrations("drill")
    future_migrations(name="event_log")(migrations.event_log)
    future_migrations(name="sync_state")(migrations.sync_state)
    future_migrations(name="mastery")(migrations.mastery)
    future_migrations(name="later")(lambda db: db.table("later").create({"x": int}))
    monkeypatch.setattr(migrations, "migrations", future_migrations)
    monkeypatch.setattr(storage, "SCHEMA_VERSION", storage.SCHEMA_VERSION + 1)
    assert drill("list", "--json", *BANK_OPTION).rows[0]["reviews"] == 1
    assert run_sql(home, "select count(*) from later") == [0]
    newest_backup = inspect_backups(home)[0]
    assert ("before-migration" in newest_backup.file.name, newest_backup.event_count) == (True, 1)


def test_backups_rotate_and_a_restore_can_be_undone(drill, home, monkeypatch):
    for day in range(1, 11):
        monkeypatch.setenv("DRILL_NOW", f"2027-03-{day:02}T09:00")
        drill(*ANSWER_COMMAND)
    assert [backup.event_count for backup in inspect_backups(home)] == [10, 9, 8, 7, 6, 5, 4]
    assert len(drill("restore").out.splitlines()) == 7
    for name, event_count in (("5", 5), ("latest", 10)):
        drill("restore", name)
        assert len(run_sql(home, "select id from events")) == event_count
