from statistics import fmean

import pytest

from drill.mastery.known_lessons import load_known_lessons
from drill.planning.plan import create_plan
from drill.study.placement import PlacementSession
from drill.study.placement_model import KnowledgeModel
from tests import steering
from tests.learners import GRAPH_KNOWLEDGE_MODELS, NON_GRAPH_KNOWLEDGE_MODELS
from tests.study.course import write_course
from tests.support import (
    advance_to_question,
    answer_question,
    create_text_question,
    export_events,
    open_workspace,
    write_bank,
)

LESSON_CHAIN = {f"l{n}-": f"l{n - 1}-" if n else "" for n in range(12)}


def test_a_correct_answer_raises_prerequisites_and_a_miss_lowers_dependents():
    model = KnowledgeModel(["b"] * 3, {0: [], 1: [0], 2: [1]})
    prior = model.probabilities
    model.add_observation(1, is_right=True, question_type="numeric")
    assert model.probabilities[0] > 0.85 > prior[0]
    model.reset()
    model.add_observation(1, is_right=False, question_type="numeric")
    assert model.probabilities[2] < 0.2 < prior[2]


def run_placement(session, is_known, max_answer_count=99):
    while len(session.results) < max_answer_count and (
        presentation := advance_to_question(session)
    ):
        answer_question(session, "pass" if is_known(presentation.variant.id) else "miss")
    session.end()
    return [result.entry.question for result in session.results]


@pytest.mark.parametrize("level", [0, 4, 9, 12])
def test_it_finds_the_boundary_of_the_known_lessons(home, calendar, level):
    workspace = open_workspace(home, calendar, write_course(lessons=LESSON_CHAIN))
    questions = run_placement(
        PlacementSession(workspace), lambda question: int(question[3:].partition("-")[0]) < level
    )
    assert len(questions) < 12
    assert (
        list(load_known_lessons(workspace.log, workspace.library))
        == [f"b/{name}" for name in LESSON_CHAIN][:level]
    )


def test_it_resumes_without_asking_again(home, calendar):
    workspace = open_workspace(home, calendar, write_course(lessons=LESSON_CHAIN))
    first_questions = run_placement(
        PlacementSession(workspace), lambda question: True, max_answer_count=1
    )
    calendar.advance(days=1)
    resumed_session = PlacementSession(workspace)
    assert resumed_session.progress[0] == 1
    assert not set(first_questions) & set(run_placement(resumed_session, lambda question: True))
    assert len(load_known_lessons(workspace.log, workspace.library)) == 12


def test_banks_without_lessons_are_judged_apart_and_a_large_one_takes_more(home, calendar):
    cards = "\n".join(f"- {{id: q{n}, type: open, prompt: P, answer: A}}" for n in range(60))
    banks = write_bank(cards, "cards"), write_bank(create_text_question("q"), "word")
    workspace = open_workspace(home, calendar, *banks)
    questions = run_placement(
        PlacementSession(workspace), lambda question: question.startswith("cards")
    )
    assert (len(questions), list(load_known_lessons(workspace.log, workspace.library))) == (
        4,
        ["cards"],
    )


@pytest.mark.slow
def test_at_plain_prompts_it_is_timed_and_moves_no_schedule(drill, learner):
    drill("add", write_course())
    assert "`drill place` finds your level" in drill("study").out
    output = drill("place", "b/base", "b/middle", "--plain", typed="a\n" * 9).out
    assert ("1 of at most 25" in output, "You seem to know 2 of 2 lessons" in output) == (
        True,
        True,
    )
    review = next(event for event in export_events(drill) if event["kind"] == "review")
    assert (review["body"]["mode"], review["body"]["lesson"][:2]) == ("placement", "b/")
    assert not any(row["due"] for row in drill("list", "--json").rows)
    assert {question[2:-1] for question in learner.queue} == {"top", "side"}


@pytest.mark.slow
def test_a_lesson_is_still_offered_after_its_question_was_missed_in_placement(drill, learner):
    drill("add", write_course(lessons={"base": ""}, questions_per_lesson=1))
    drill("place", typed="?\n")
    assert "New lesson" in drill("study").out


@pytest.mark.slow
def test_simulated_learners_are_placed_correctly():
    runs = [
        steering.simulate_placement(seed, kind, 0)
        for kind in GRAPH_KNOWLEDGE_MODELS.values()
        for seed in (0, 1)
    ]
    assert max(run.questions for run in runs) <= 25
    assert fmean(run.accuracy for run in runs) >= 0.85


@pytest.mark.slow
def test_a_simulated_expert_spends_little_time():
    assert steering.simulate_expert_hours(0, takes_placement=True) <= 6


@pytest.mark.slow
def test_a_quiz_can_hold_open_questions_and_ends_with_practice(drill, learner):
    drill(
        "add",
        write_bank(f"{create_text_question('q')}\n- {{id: r, type: open, prompt: P, answer: A}}"),
    )
    assert "Question 1 of 1" in drill("quiz").out
    output = drill("quiz", "b/r", "--open", typed="words\nmiss\ny\nmore\npass\n").out
    assert ("0 of 1 right" in output, "Practise your misses?" in output) == (True, True)
    assert [event["body"]["mode"] for event in export_events(drill)] == ["quiz", "practice"]


@pytest.mark.slow
def test_a_quick_placement_leaves_the_day_for_study(home, calendar):
    workspace = open_workspace(home, calendar)
    initial_minutes = create_plan(workspace).minutes
    assert len(run_placement(PlacementSession(workspace), lambda question: False)) > 3
    assert create_plan(workspace).minutes == initial_minutes
    workspace.close()


@pytest.mark.slow
def test_a_learner_who_misses_everything_is_offered_foundations(drill, monkeypatch):
    assert "drill add foundations" in drill("study").out
    answer_count = drill("place", typed="?\n" * 25).out.count("Missed.")
    monkeypatch.setenv("DRILL_HOME", "second")
    output = drill("place", typed="?\n" * answer_count + "y\n").out
    assert "Foundations teaches the basics" in output
    assert drill("due", "--json").rows[0]["queue"][0].startswith("describing/")


@pytest.mark.slow
def test_a_dated_goal_finds_wrongly_known_lessons_within_days():
    draw_knowledge = list(NON_GRAPH_KNOWLEDGE_MODELS.values())[-1]
    runs = [
        steering.simulate_placement(seed, draw_knowledge, 5, has_goal=True) for seed in range(6)
    ]
    wrong_count = sum(run.wrongly_known for run in runs)
    assert sum(len(run.days_to_reopen) for run in runs) >= 0.75 * wrong_count > 0
