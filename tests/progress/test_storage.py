"""Portability of the storage layer, as far as one platform can test it."""

import os
import subprocess
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from drill.progress import storage
from tests.support import CHOICE, COMMAND, EXAMPLE, record_answer, write_bank


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\my drill\a.db", "file:////server/share/my%20drill/a.db?mode=ro"),
        (r"C:\Users\Zoë\a#1.db", "file:///C:/Users/Zo%C3%AB/a%231.db?mode=ro"),
    ],
)
def test_a_windows_path_has_no_host_in_its_uri(path, uri):
    assert storage.build_read_only_uri(PureWindowsPath(path)) == uri


def test_a_home_with_special_characters(drill, monkeypatch):
    monkeypatch.setenv("DRILL_HOME", "50% é?#")
    record_answer(drill, CHOICE)
    assert "1 event" in drill("restore", "--list").out


@pytest.mark.parametrize("statement", ["select * from nowhere", "attach 'file://host/a' as a"])
def test_an_unexpected_error_is_not_reported_as_corruption(statement):
    file = Path("a.db")
    with (
        pytest.raises(storage.StorageError, match="SQLite reports") as error_info,
        storage.translate_sqlite_errors(file),
        closing(storage.open_connection(file)) as connection,
    ):
        connection.execute(statement)
    assert not isinstance(error_info.value, storage.UnusableDatabaseError)


def test_corruption_is_reported_as_corruption():
    Path("a.db").write_bytes(b"rubbish" * 999)
    with (
        pytest.raises(storage.UnusableDatabaseError, match="damaged"),
        storage.open_read_only(Path("a.db")),
    ):
        pass


def test_commits_are_flushed_past_the_drives_cache(workspace):
    assert workspace.log.db.fetch_value("pragma fullfsync") == 1


@pytest.mark.slow
def test_pipes_are_utf8_under_a_legacy_code_page():
    def run_drill(*arguments, input_text=""):
        environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
        process = subprocess.run(
            [*COMMAND, *arguments], env=environment, input=input_text.encode(), stdout=-1
        )
        return process.stdout.decode()

    assert "1/√n" in run_drill("show", CHOICE, "--bank", EXAMPLE)
    bank = write_bank("- {id: q, type: numeric, prompt: P, answer: -2}")
    assert "Right." in run_drill("study", "--bank", bank, input_text="−√4\n")
