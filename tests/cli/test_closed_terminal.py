"""Tests that closing the terminal or killing drill loses neither answers nor drafts."""

import shutil
import signal
import sqlite3
import time
from contextlib import closing

import pytest

from drill.progress.backups import list_backups
from drill.workspace.drafts import DraftStore
from tests.support import create_text_question, export_events, write_bank
from tests.terminal import Terminal

pytestmark = pytest.mark.slow

OPEN_QUESTION = "- {id: r, type: open, prompt: Why so, answer: Because}"
FRONT_ENDS = pytest.mark.parametrize("plain", [(), ("--plain",)], ids=["app", "plain"])


def count_reviews(file):
    """Count the reviews in the database `file` alone, without its WAL."""
    with closing(sqlite3.connect(shutil.copy(file, "copy.db"))) as copy:
        return copy.execute("select count(*) from events where kind = 'review'").fetchone()[0]


def answer_first_question(terminal):
    terminal.wait_for_text("Say")
    terminal.type("a\r")
    terminal.wait_for_text("Right")


@FRONT_ENDS
@pytest.mark.parametrize("termination", ["closed", "terminated"])
def test_a_hang_up_checkpoints_and_backs_up(home, plain, termination):
    bank = write_bank(f"{create_text_question('q')}\n{OPEN_QUESTION}")
    with Terminal("study", *plain, "--bank", bank) as terminal:
        answer_first_question(terminal)
        if termination == "terminated":
            terminal.process.send_signal(signal.SIGTERM)
            terminal.process.wait(60)
        terminal.close()
    assert count_reviews(home.progress) == count_reviews(list_backups(home)[0]) == 1


@pytest.mark.parametrize("command", ["due", "study"])
def test_the_next_start_after_a_kill_catches_up(drill, home, command):
    bank = write_bank(f"{create_text_question('q')}\n{OPEN_QUESTION}")
    with Terminal("study", "--plain", "--bank", bank) as terminal:
        answer_first_question(terminal)
    assert list_backups(home) == []
    drill(command, "--bank", bank)
    assert count_reviews(home.progress) == count_reviews(list_backups(home)[0]) == 1


@pytest.mark.parametrize(
    ("plain", "term"),
    [((), "xterm-256color"), (("--plain",), "xterm-256color"), (("--plain",), "dumb")],
    ids=["app", "plain", "dumb"],
)
def test_a_half_written_answer_comes_back(drill, plain, term):
    bank = write_bank(OPEN_QUESTION)
    with Terminal("study", *plain, "--bank", bank, term=term) as terminal:
        terminal.wait_for_text("Answer")
        terminal.type("half a thought")
        terminal.wait_for_text("thought")
        time.sleep(1)
        terminal.close()
    assert "Your draft: half a thought" in drill("study", "--bank", bank, typed="\npass\n").out
    assert export_events(drill)[0]["body"]["parts"][0]["typed"] == "half a thought"


def test_a_long_line_typed_at_plain_prompts_is_kept_whole(drill):
    with Terminal("study", "--plain", "--bank", write_bank(OPEN_QUESTION)) as terminal:
        terminal.wait_for_text("Answer:")
        terminal.type("word " * 1200 + "end\r")
        terminal.wait_for_text("Your grade")
        terminal.type("pass\r")
        terminal.wait_for_text("Right")
    assert len(export_events(drill)[0]["body"]["parts"][0]["typed"]) == 6003


def test_a_stray_key_at_plain_prompts_does_not_replace_a_draft(drill, home):
    bank = write_bank(OPEN_QUESTION)
    home.create()
    DraftStore(home).save("b/r", "answer", "my draft")
    with Terminal("study", "--plain", "--bank", bank) as terminal:
        terminal.wait_for_text("Answer:")
        terminal.type("x")
        time.sleep(0.5)
        terminal.type("\x7f:quit\r")
        terminal.process.wait(60)
    assert "Your draft: my draft" in drill("study", "--bank", bank).out
