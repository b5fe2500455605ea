"""Banks, clocks and session helpers for the tests."""

import json
import sys
import textwrap
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

import pytest

from drill.bank.loader import load_text
from drill.bank.origin import Origin
from drill.questions.build import build_variant_unlocated
from drill.questions.marking import mark_responses
from drill.study.rules import Phase
from drill.study.session import Session
from drill.workspace.workspace import Workspace
from tests.learners import get_right_answer
from tests.r import HAS_R

needs_r = pytest.mark.skipif(not HAS_R, reason="R is not installed")
ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "tests" / "data" / "example-bank.yaml"
FIXED = ROOT / "tests" / "data" / "fixed-bank.yaml"
GLOSSARY = ROOT / "tests" / "data" / "glossary-bank.yaml"
COMMAND = [sys.executable, "-m", "drill"]
CHOICE, NUMERIC, PARTS = (
    f"example/{name}" for name in ("interval-width", "bias-at-a-point", "checkout-test")
)


class FakeClock:
    """A fake clock and timer, which move only in `advance`."""

    def __init__(self):
        self.now = datetime(2027, 3, 1, 9, tzinfo=UTC)
        self.seconds = 0.0

    def __call__(self):
        return self.now

    def advance(self, **duration):
        self.now += timedelta(**duration)
        self.seconds += timedelta(**duration).total_seconds()


def open_workspace(home, clock, *banks):
    workspace = Workspace(home, clock, banks)
    workspace.rng = Random(0)
    workspace.timer = lambda: clock.seconds
    return workspace


def create_bank_text(questions, name="b", extra_fields=""):
    """Return a bank's YAML, with `questions` starting on line 4."""
    body = textwrap.indent(textwrap.dedent(questions).strip("\n"), "  ")
    return f"bank: {name}\ntitle: A bank\nquestions:\n{body}\n{textwrap.dedent(extra_fields)}"


def write_bank(questions, name="b", extra_fields="", directory=Path()):
    file = directory / f"{name}.yaml"
    file.write_text(create_bank_text(questions, name, extra_fields), encoding="utf-8")
    return file


def build_test_variant(fields, seed=0, kind="numeric"):
    """Build a variant of a question with `fields`, besides an id, a type and a prompt."""
    extra = textwrap.indent(textwrap.dedent(fields).strip("\n"), "  ")
    loaded = load_text(
        create_bank_text(f"- id: q\n  type: {kind}\n  prompt: Well?\n{extra}"), "b.yaml"
    )
    assert not loaded.diagnostics
    return build_variant_unlocated(
        loaded.bank.questions[0], Origin(Path("b.yaml"), "b", {}, ()), seed
    )


def get_verdict(variant, response):
    return mark_responses(variant, [response])[0].verdict


def advance_to_question(session):
    """Advance to the next question, skipping any lesson, and return its presentation."""
    if session.phase in (Phase.FEEDBACK, Phase.FINISHED):
        session.advance()
    # Without logging it, so that tests can count the events that they make.
    session.offered_lesson = None
    return session.presentation


def answer_question(session, grade="pass", pause=lambda presentation: None):
    """Answer the next question so that it earns `grade`."""
    presentation = advance_to_question(session)
    pause(presentation)
    presentation.used_hint_count = int(grade == "shaky")
    if session.phase is Phase.UNSAVED:
        session.save()
    elif grade == "miss":
        session.give_up()
    while presentation.part:
        session.submit(get_right_answer(presentation.part))
    return session.results[-1]


def get_wrong_answer(part):
    if part.type == "numeric":
        return "987654; 987655" if part.key.is_interval else "987654"
    if part.type == "choice":
        return min(part.options.keys() - part.correct_letters)
    return "miss" if part.type == "open" else "987654"


def submit_wrong_answers(session):
    presentation = advance_to_question(session)
    while presentation.part:
        part_mark = session.submit(get_wrong_answer(presentation.part))
        # A part that is asked again would get the same answer for ever.
        assert not (part_mark and part_mark.should_retry), part_mark.feedback
    return session.results[-1]


def review_question(workspace, question, grade="pass", mode="study"):
    return answer_question(Session(workspace, [question], mode), grade)


def count_days_until_due(workspace, question):
    return (workspace.log.get_schedule_state(question).due_date - workspace.log.today).days


def record_answer(drill, question, bank=EXAMPLE, response="a"):
    """Answer `question` through `drill grade --record`."""
    result = drill("grade", question, "--seed", 1, "--record", "--bank", bank, "--", response)
    assert result.status == 0, result.err
    return result


def parse_events(text):
    return [json.loads(line) for line in text.splitlines()[1:]]


def export_events(drill, *arguments):
    result = drill("export", "--format", "jsonl", *arguments)
    assert result.status == 0, result.err
    return parse_events(result.out)


def count_reviews(drill, *arguments):
    """Return each question's review count, as `drill list` reports it."""
    rows = drill("list", "--json", *arguments).rows
    return {row["id"]: row["reviews"] for row in rows if row["reviews"]}


def create_text_question(name, extra_fields=""):
    return f"- {{id: {name}, type: text, prompt: Say, accept: a, {extra_fields}}}"
