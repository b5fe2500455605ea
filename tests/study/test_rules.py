"""One set of rules, which the app and the plain prompts both follow."""

import pytest

from drill.core.errors import DrillError
from drill.progress import queries
from drill.study.quiz import Quiz
from drill.study.rules import Action, Phase
from drill.study.session import Session
from tests.support import (
    CHOICE,
    NUMERIC,
    advance_to_question,
    answer_question,
    export_events,
    open_workspace,
    submit_wrong_answers,
    write_bank,
)
from tests.tui.driver import run_study_app

OPEN_QUESTION = "- {id: q, type: open, prompt: Why, answer: Because, hints: Think}"
TWO_PART_QUESTION = """
- id: q
  type: parts
  prompt: Two
  hints: Think
  parts:
    - {id: a, type: open, prompt: Why, answer: Because}
    - {id: b, type: text, prompt: Say, accept: a}
"""


def test_a_question_passes_through_its_phases(workspace):
    session = Session(workspace, ["example/median-interval", "example/why-pair"])
    phases = []
    steps = [session.advance, session.mark_lesson_seen, session.skip]
    steps += [lambda: session.submit("words"), lambda: session.submit("pass"), session.advance]
    for step in [*steps, session.skip]:
        step()
        phases.append(session.phase.name)
    assert phases == [
        *("LESSON", "ANSWERING", "ANSWERING", "SELF_MARKING"),
        *("FEEDBACK", "ANSWERING", "FINISHED"),
    ]


@pytest.mark.slow
def test_plain_prompts_deny_hints_and_giving_up_once_the_model_answer_shows(drill):
    output = drill(
        "study", "--bank", write_bank(OPEN_QUESTION), typed="words\n:hint\n?\npass\n"
    ).out
    assert (output.count("mark your own answer now"), "Think" in output) == (2, False)
    assert export_events(drill)[0]["body"]["grade"] == "pass"


async def test_the_app_denies_hints_and_giving_up_once_the_model_answer_shows(home, calendar):
    workspace = open_workspace(home, calendar, write_bank(OPEN_QUESTION))
    async with run_study_app(workspace, "b/q") as app:
        await app.submit_text("words")
        await app.press("ctrl+t", "ctrl+n", "3")
    assert [recorded_answer.grade for recorded_answer in workspace.log.list_answers("b/q")] == [
        "pass"
    ]


def test_going_back_to_an_open_part_does_not_allow_rewriting_it(home, calendar):
    session = Session(open_workspace(home, calendar, write_bank(TWO_PART_QUESTION)), ["b/q"])
    advance_to_question(session)
    session.submit("words")
    session.submit("pass")
    assert session.is_allowed(Action.HINT)
    session.undo()
    assert (session.phase, session.presentation.pending_response) == (Phase.SELF_MARKING, "words")
    assert not session.is_allowed(Action.HINT)


def test_a_given_up_answer_cannot_be_overruled(workspace):
    session = Session(workspace, [CHOICE])
    answer_question(session, "miss")
    with pytest.raises(DrillError, match="did not know"):
        session.overrule()


@pytest.mark.parametrize("step", ["skip", "suspend"])
def test_undo_reverts_a_skip_or_a_suspension_before_any_answer(workspace, step):
    session = Session(workspace, [CHOICE, NUMERIC, "example/step-up"])
    answer_question(session)
    advance_to_question(session)
    getattr(session, step)()
    session.undo()
    assert (session.presentation.variant.id, len(workspace.log.list_answers(CHOICE))) == (
        NUMERIC,
        1,
    )
    assert queries.list_suspended(workspace.log.db) == []
    session.undo()
    assert [entry.question for entry in session.queue] == [CHOICE, NUMERIC, "example/step-up"]


def test_a_quiz_forbids_help_and_takes_no_answer_once_time_is_up(workspace, calendar):
    quiz = Quiz(workspace, [], 3, 1, 2)
    answer_question(quiz, "miss")
    assert quiz.get_denial_reason(Action.HINT) == "A quiz has no hints."
    for action in (Action.UNDO, Action.OVERRULE, Action.SUSPEND, Action.LESSON, Action.KNOW):
        assert quiz.get_denial_reason(action) == f"A quiz has no {action.value}."
    calendar.advance(minutes=3)
    with pytest.raises(DrillError, match="has ended"):
        quiz.submit("a")


def test_a_wrong_answer_in_a_quiz_cannot_be_overruled(workspace):
    quiz = Quiz(workspace, [], 3, 1, None)
    question = submit_wrong_answers(quiz).entry.question
    with pytest.raises(DrillError, match="A quiz has no “I was right”"):
        quiz.overrule()
    assert workspace.log.list_answers(question)[-1].grade == "miss"
