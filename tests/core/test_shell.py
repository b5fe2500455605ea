"""A suggested command passes its arguments unchanged when it is pasted into a shell."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path, PureWindowsPath

import pytest

from drill.core import shell
from drill.core.shell import format_command
from tests.support import CHOICE, record_answer

DIRECTORY_NAME = "Ann's $HOME (1) & *"


@pytest.mark.slow
@pytest.mark.parametrize("argument", [DIRECTORY_NAME, "", "a\\", '"', "~", "`id`", "é ü", "a;b"])
def test_sh_receives_the_argument_unchanged(argument):
    script = f"drill() {{ printf '%s|' \"$@\"; }}; {format_command('add', argument)}"
    assert subprocess.check_output(["sh", "-c", script], text=True) == f"add|{argument}|"


def test_a_path_is_not_parsed_as_an_option():
    assert format_command("add", Path("-a.yaml"), "--only") == "drill add ./-a.yaml --only"


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        (PureWindowsPath(r"C:\Users\é\a.yaml"), r"C:\Users\é\a.yaml"),
        (PureWindowsPath(r"G:\My Drive"), r'"G:\My Drive"'),
        ("R&D", '"R&D"'),
        ("a b\\", r'"a b\\"'),
        ('a"b', '"a""b"'),
    ],
)
def test_windows_uses_double_quotes(monkeypatch, argument, expected):
    monkeypatch.setattr(shell, "IS_WINDOWS", True)
    assert format_command(argument) == f"drill {expected}"


def parse_suggestion(result, command):
    return shlex.split(re.search(rf"drill ({command} [^`\n]*)", result.err)[1])


def test_messages_quote_their_paths(drill, monkeypatch):
    directory = Path(DIRECTORY_NAME).absolute()
    monkeypatch.setenv("DRILL_HOME", str(directory / "home"))
    bank_file = directory / "week 1.yaml"
    assert parse_suggestion(drill("new", bank_file), "preview") == ["preview", str(bank_file)]
    drill("card", "Front", "Back")
    result = drill("card", "-o", directory / "my notes.yaml")
    assert parse_suggestion(result, "add") == ["add", str(directory / "my notes.yaml")]

    monkeypatch.setenv("DRILL_NOW", "2027-03-02T09:00")
    record_answer(drill, CHOICE)
    drill("export", "-o", directory / "all.jsonl")
    drill("restore", 1)
    result = drill("export", "-o", directory / "all.jsonl")
    assert parse_suggestion(result, "merge") == ["merge", str(directory / "all.jsonl")]
    assert "1 new event" in drill(*parse_suggestion(drill("restore", "--list"), "merge")).err

    drill("sync", directory / "Google Drive")
    shutil.rmtree(directory / "Google Drive")
    assert drill(*parse_suggestion(drill("sync"), "sync")).status == 0
