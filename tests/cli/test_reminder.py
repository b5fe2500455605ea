"""`drill due --line`, and the docs' recipes for it, run in the real programs where installed."""

import os
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from drill.progress.backups import list_backups
from tests.support import COMMAND, create_text_question, open_workspace, review_question, write_bank
from tests.test_docs import find_code_blocks

pytestmark = pytest.mark.slow

REMINDER_LINE = "drill: 2 new, 1 min"


@pytest.fixture
def bank(drill):
    file = write_bank(f"{create_text_question('one')}\n{create_text_question('two')}")
    drill("add", file)
    drill("remove", "course")
    return file


@pytest.fixture
def write_recipe(bank, monkeypatch, tmp_path):
    """Put `drill` on PATH, and return a function that writes a recipe from the docs to a file."""
    Path("drill").write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    Path("drill").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))

    def write_recipe_file(program, language):
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")
        [text] = [code for name, code in find_code_blocks("studying.md") if name == language]
        (tmp_path / "recipe").write_text(text)
        return tmp_path / "recipe"

    return write_recipe_file


def capture_stdout(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **options).stdout


def test_the_line_counts_down_to_nothing_and_makes_no_backup(
    drill, bank, home, calendar, monkeypatch
):
    assert drill("due", "--line").out == f"{REMINDER_LINE}\n"
    workspace = open_workspace(home, calendar)
    for question in ("b/one", "b/two"):
        review_question(workspace, question)
    workspace.close()
    result = drill("due", "--line")
    assert (result.status, result.out, result.err, list_backups(home)) == (0, "", "", [])
    monkeypatch.setenv("DRILL_NOW", "2027-03-02T09:00")
    assert drill("due", "--line").out == "drill: 2 due, 1 min\n"


def test_the_bash_recipe(write_recipe):
    assert REMINDER_LINE in capture_stdout(
        "bash",
        "--rcfile",
        write_recipe("bash", "bash"),
        "-i",
        input="exit\n",
        start_new_session=True,
    )


def test_the_starship_recipe(write_recipe, monkeypatch):
    file = write_recipe("starship", "toml")
    file.write_text(f"command_timeout = 60000\n{file.read_text()}")
    monkeypatch.setenv("STARSHIP_CONFIG", str(file))
    monkeypatch.setenv("TERM", "xterm")
    assert REMINDER_LINE in capture_stdout("starship", "prompt")


def test_the_tmux_recipe(write_recipe):
    """Nest one tmux inside another, so that the outer one can capture the inner status bar."""
    inner = ["tmux", "-S", "inner", "-f", str(write_recipe("tmux", "tmux"))]
    outer = ["tmux", "-S", "outer", "-f", os.devnull]
    capture_stdout(*outer, "new-session", "-d", f"env -u TMUX {shlex.join(inner)} new-session cat")
    try:
        deadline = time.monotonic() + 90
        while REMINDER_LINE not in (screen := capture_stdout(*outer, "capture-pane", "-p")):
            assert time.monotonic() < deadline, screen
            time.sleep(0.2)
    finally:
        for server in (inner, outer):
            capture_stdout(*server, "kill-server")
