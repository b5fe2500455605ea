"""A session that is killed at any point resumes at the same part, with the same data."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drill.core.errors import DrillError
from drill.core.paths import Home
from drill.progress import history, saved_sessions
from drill.study.assignments import AssignmentSession
from drill.study.daily import DailySession, create_practice_session
from drill.study.persistence import StaleSessionError
from drill.study.placement import PlacementSession
from drill.study.quiz import Quiz
from drill.study.rules import Action, Phase
from drill.tui.app import DrillApp
from tests.support import (
    FakeClock,
    export_events,
    get_right_answer,
    get_wrong_answer,
    open_workspace,
    write_bank,
)
from tests.terminal import Terminal
from tests.tui.driver import run_app

QUESTION = """
- id: {name}
  type: parts
  let: {{n: 'integers(1000, 9000)'}}
  data: [n]
  prompt: The number is {{{{ n }}}}.
  hints: [First hint, Second hint]
  parts:
    - {{id: a, type: numeric, prompt: 'Double it.', answer: 2 * n}}
    - {{id: b, type: numeric, prompt: 'Triple it.', answer: 3 * n}}
    - {last_part}
"""
TEXT_PART = "{id: c, type: text, prompt: Say a, accept: a}"
OPEN_PART = "{id: c, type: open, prompt: Why, answer: Because}"
SESSION_FACTORIES = {
    "study": lambda workspace, directory: DailySession(workspace),
    "practice": lambda workspace, directory: create_practice_session(workspace, ["b/p", "b/q"]),
    "placement": lambda workspace, directory: PlacementSession(workspace),
    "quiz": lambda workspace, directory: Quiz(workspace, (), 3, None, 60, with_open=True),
    "assignment": lambda workspace, directory: AssignmentSession(workspace, directory / "hw.yaml"),
}
ACTIONS = {
    "right": lambda session: session.submit(get_right_answer(session.presentation.part)),
    "wrong": lambda session: session.submit(get_wrong_answer(session.presentation.part)),
    "calculate": lambda session: session.calculate("draw = normal(0, 1)"),
    "miscalculate": lambda session: session.calculate("unknown + 1"),
    "hint": lambda session: session.take_hint(),
    "give up": lambda session: session.give_up(),
    "undo": lambda session: session.undo(),
    "skip": lambda session: session.skip(),
    "suspend": lambda session: session.suspend(),
    "overrule": lambda session: session.overrule(),
    "know": lambda session: session.mark_question_known(),
}


def write_course(directory=Path()):
    parts = {"p": TEXT_PART, "q": OPEN_PART, "r": TEXT_PART}
    questions = "".join(QUESTION.format(name=name, last_part=part) for name, part in parts.items())
    (directory / "hw.yaml").write_text("assignment: hw\ntitle: HW\nquestions: [b/p, b/q, b/r]")
    return write_bank(questions, directory=directory)


def describe_position(session):
    """Return everything about the question on the screen that the learner can observe."""
    presentation = session.presentation
    return presentation and {
        "phase": session.phase,
        "variant": (presentation.variant.id, presentation.variant.seed, presentation.variant.data),
        "marks": [(mark.verdict, mark.response) for mark in presentation.marks],
        "pending_response": presentation.pending_response,
        "hints": presentation.used_hint_count,
        "scratchpad": dict(presentation.scratchpad.variables),
        "lines": [line for line, _ in presentation.calculations],
        "answer_count": session.progress[0],
        "allowed": {action for action in Action if session.is_allowed(action)},
    }


@pytest.mark.slow
@pytest.mark.parametrize("kind", SESSION_FACTORIES)
@settings(max_examples=max(25, settings().max_examples // 20))
@given(
    steps=st.lists(st.sampled_from([*ACTIONS, "right", "right", "right"]), min_size=4, max_size=12)
)
def test_a_session_resumes_after_a_kill_at_any_point(kind, steps):
    calendar = FakeClock()
    with TemporaryDirectory() as name:
        directory = Path(name)
        workspace = open_workspace(Home(directory / "home"), calendar, write_course(directory))
        with closing(workspace), pytest.MonkeyPatch.context() as patch:
            patch.setattr("drill.workspace.workspace.list_built_in_files", list)
            workspace.log.db.fetch_value("pragma synchronous = off")
            session = SESSION_FACTORIES[kind](workspace, directory)
            session.advance()
            for step in steps:
                calendar.advance(seconds=5)
                with suppress(DrillError):
                    ACTIONS[step](session)
                if session.phase is Phase.FEEDBACK:
                    session.advance()
                if session.phase is Phase.FINISHED:
                    break
                expected = describe_position(session)
                seconds_left = session.seconds_left
                # The old object is dropped without `end`, as it is when the process is killed.
                session = SESSION_FACTORIES[kind](workspace, directory)
                session.advance()
                assert describe_position(session) == expected
                assert session.seconds_left == pytest.approx(seconds_left)


@pytest.mark.slow
@pytest.mark.parametrize("command", [("study",), ("quiz", "hw.yaml"), ("quiz", "b")])
@pytest.mark.parametrize("options", [(), ("--plain",)], ids=["app", "plain"])
def test_a_killed_process_resumes_at_the_plain_prompts(drill, command, options):
    bank = write_course()
    with Terminal(*command, *options, "--bank", bank) as terminal:
        if "hw.yaml" in command and not options:
            terminal.wait_for_text("first attempt")
            terminal.type("\r")
        terminal.wait_for_text("Double it")
        terminal.type("7654321\r")
        terminal.wait_for_text("Triple it")
    output = drill(*command, "--bank", bank, typed="?\n").out
    assert output.index("You: 7654321") < output.index("Triple it") < output.index("Answer: ")
    [review] = [event for event in export_events(drill) if event["kind"] == "review"]
    assert [part["typed"] for part in review["body"]["parts"]] == ["7654321", None, None]


@pytest.mark.slow
async def test_the_app_resumes_what_the_plain_prompts_began(drill, home, calendar):
    bank = write_course()
    drill("study", "--bank", bank, typed=":hint\n:calc total = 40 + 2\n7654321\n:quit\n")
    with closing(open_workspace(home, calendar, bank)) as workspace:
        async with run_app(DrillApp(workspace, DailySession(workspace)), (160, 45)) as app:
            await app.wait_for_text("You: 7654321", "Triple it", "First hint", "total = 40 + 2")


@pytest.fixture
def workspace(home, calendar):
    with closing(open_workspace(home, calendar, write_course())) as workspace:
        yield workspace


def start_session(workspace, *answers):
    session = DailySession(workspace)
    session.advance()
    for answer in answers:
        session.submit(answer)
    return session


def test_a_later_day_keeps_only_the_unfinished_question(workspace, calendar):
    first_session = start_session(workspace)
    first_session.give_up()
    first_session.advance()
    first_session.submit("1")
    calendar.advance(days=1)
    session = start_session(workspace)
    assert (session.presentation.variant.id, len(session.presentation.marks)) == ("b/q", 1)
    assert [(entry.question, entry.retry_of) for entry in session.queue] == [
        (question, None) for question in ("b/q", "b/p", "b/r")
    ]
    assert not session.is_allowed(Action.UNDO)


def test_an_edited_question_starts_again(workspace):
    start_session(workspace, "1")
    Path("b.yaml").write_text(Path("b.yaml").read_text().replace("2 * n", "4 * n"))
    workspace.reload_banks()
    assert start_session(workspace).presentation.marks == []


@pytest.mark.slow
def test_a_question_answered_elsewhere_is_not_resumed(drill, workspace):
    start_session(workspace, "1")
    drill("grade", "b/p", "1", "2", "a", "--seed", 1, "--record", "--bank", "b.yaml")
    assert "b/p" not in [entry.question for entry in start_session(workspace).queue]


def test_a_stale_session_records_nothing_and_reloads(workspace):
    stale_session = start_session(workspace, "1", "2")
    start_session(workspace).give_up()
    with pytest.raises(StaleSessionError):
        stale_session.submit("a")
    assert len(workspace.log.list_answers("b/p")) == 1
    assert (stale_session.presentation.variant.id, stale_session.progress) == ("b/q", (1, 4))


def test_an_answer_and_its_state_are_one_transaction(workspace, monkeypatch):
    session = start_session(workspace, "1", "2")

    def fail_write(*arguments):
        raise sqlite3.OperationalError("disk I/O error")

    with monkeypatch.context() as patch, pytest.raises(DrillError):  # noqa: PT012
        patch.setattr(saved_sessions, "write_session", fail_write)
        session.submit("a")
    assert list(history.select_events(workspace.log.db, "where kind = 'review'")) == []
    assert (session.phase, session.progress) == (Phase.UNSAVED, (0, 3))
    session.save()
    assert (session.phase, len(workspace.log.list_answers("b/p"))) == (Phase.FEEDBACK, 1)


@pytest.mark.parametrize("text", ["", "[1", '{"revision": 3, "queue": 7}', '{"revision": "x"}'])
def test_a_damaged_state_is_replaced(workspace, text):
    start_session(workspace, "1")
    with workspace.log.begin_write():
        workspace.log.db.fetch_value(
            "update facts set value = ? where name like 'session %'", [text]
        )
    assert len(start_session(workspace, "1").presentation.marks) == 1


def test_a_time_limit_counts_sleep_and_ignores_a_clock_that_is_set_back(workspace, calendar):
    quiz = Quiz(workspace, (), 2, 1, 10)
    calendar.advance(minutes=4)
    calendar.seconds = 0
    assert quiz.seconds_left == 360
    calendar.advance(minutes=-60)
    calendar.seconds = 300
    assert quiz.seconds_left == 300
