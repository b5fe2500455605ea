"""The question as a page in the browser."""

import webbrowser
from pathlib import Path

import pytest
from PIL import Image

from drill.study.browser_page import open_question_page
from drill.study.quiz import Quiz
from drill.study.session import Session
from tests.support import advance_to_question, create_text_question, open_workspace, write_bank
from tests.terminal import Terminal

QUESTION = """
- id: q
  type: parts
  prompt: |
    STORY with $x^2$ and ![a tree](tree.png)

    {{ line([0, 1], [0, 1]) }}
  hints: HINT
  solution: SOLUTION
  parts:
    - {id: a, type: text, prompt: FIRST, accept: KEY}
    - {id: b, type: open, prompt: SECOND, answer: MODEL}
"""
MARKERS = ["STORY", "FIRST", "HINT", "SECOND", "MODEL", "KEY", "SOLUTION"]


@pytest.fixture
def opened_urls(monkeypatch):
    """The URLs passed to a fake `webbrowser.open` that succeeds."""
    urls = []

    def open_url(url):
        urls.append(url)
        return True

    monkeypatch.setattr(webbrowser, "open", open_url)
    return urls


@pytest.fixture
def session(home, calendar):
    Image.new("RGB", (4, 3)).save("tree.png")
    session = Session(open_workspace(home, calendar, write_bank(QUESTION)), ["b/q"])
    advance_to_question(session)
    return session


def read_page(session):
    open_question_page(session)
    return session.workspace.home.page.read_text("utf-8")


def test_the_page_has_maths_plots_and_images(session, opened_urls, home):
    assert open_question_page(session) == f"Opened in your browser: {home.page}"
    assert opened_urls == [home.page.as_uri()]
    text = home.page.read_text("utf-8")
    for fragment in (
        "<msup>",
        'src="data:image/svg+xml',
        'src="data:image/png',
        "default-src 'none'",
    ):
        assert fragment in text


def test_the_page_holds_only_what_has_been_shown(session, opened_urls):
    def find_markers():
        text = read_page(session)
        return [marker for marker in MARKERS if f">{marker}" in text or f" {marker}" in text]

    assert find_markers() == MARKERS[:2]
    session.take_hint()
    assert find_markers() == MARKERS[:3]
    session.submit("wrong")
    assert find_markers() == MARKERS[:4]
    session.submit("my words")
    assert find_markers() == MARKERS[:5]
    session.submit("pass")
    assert find_markers() == MARKERS


def test_a_quiz_shows_no_key(workspace, opened_urls):
    quiz = Quiz(workspace, [], 2, 0, None)
    advance_to_question(quiz)
    quiz.give_up()
    assert "Key:" not in read_page(quiz)


def test_a_missing_image_leaves_its_description(session, opened_urls):
    Path("tree.png").unlink()
    text = read_page(session)
    assert "[image: a tree]" in text
    assert "There is no file `tree.png`" in text


@pytest.mark.slow
def test_without_a_browser_the_plain_prompts_give_the_path(drill, monkeypatch, home):
    monkeypatch.setattr(webbrowser, "open", lambda url: False)
    result = drill("study", "--plain", "--bank", write_bank(QUESTION), typed=":page\n")
    assert f"No browser could be opened. The page is in {home.page}" in result.out
    assert "STORY" in home.page.read_text("utf-8")


@pytest.fixture
def text_browser(monkeypatch):
    """A fake browser that, like lynx, reads the terminal until it receives a line."""
    script = Path("browser").absolute()
    script.write_text('#!/bin/sh\necho "Browsing $1"\nread line\necho "Given $line"\n')
    script.chmod(0o755)
    monkeypatch.setenv("BROWSER", str(script))


@pytest.mark.slow
def test_the_app_is_suspended_for_the_browser(drill, home, text_browser):
    with Terminal("study", "--bank", write_bank(QUESTION)) as terminal:
        terminal.wait_for_text("STORY")
        terminal.type("\x1bv")
        terminal.wait_for_text(f"Browsing {home.page.as_uri()}")
        terminal.type("quit\r")
        terminal.wait_for_text("Given quit")
        terminal.wait_for_text("Opened in your browser")


@pytest.mark.slow
def test_a_lesson_opens_as_a_page(drill, home, text_browser):
    lessons = "lessons: [{id: l, title: TITLE, text: 'TEXT with $x^2$'}]"
    with Terminal(
        "--bank", write_bank(create_text_question("q", "lesson: l"), extra_fields=lessons)
    ) as terminal:
        terminal.wait_for_text("Today")
        terminal.type("l")
        terminal.wait_for_text("TEXT")
        terminal.type("v")
        terminal.wait_for_text("Browsing")
    for fragment in ("TITLE</h", "TEXT", "<msup>"):
        assert fragment in home.page.read_text("utf-8")
