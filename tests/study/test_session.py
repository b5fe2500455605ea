from random import Random

import pytest

from drill.document.plain import render_plain_text
from drill.library.selection import ORIGINAL_BANK_IDS, list_main_course_files
from drill.planning.messages import format_plan_outlook
from drill.planning.plan import create_plan
from drill.progress import queries
from drill.study import feedback
from drill.study.daily import DailySession, create_weak_practice_session
from drill.study.quiz import Quiz
from drill.study.session import Session
from tests.support import (
    CHOICE,
    NUMERIC,
    advance_to_question,
    answer_question,
    count_days_until_due,
    open_workspace,
    review_question,
    submit_wrong_answers,
    write_bank,
)

TYPICAL_SECONDS = {"choice": 25, "text": 20, "open": 70, "numeric": 90, "parts": 140}


def test_a_miss_returns_once_with_fresh_data(workspace):
    session = Session(workspace, [NUMERIC, CHOICE])
    first = answer_question(session, "miss")
    _ = answer_question(session)
    retry = answer_question(session, "miss")
    assert retry.entry.question == NUMERIC
    assert retry.presentation.variant.prompt != first.presentation.variant.prompt
    assert not session.queue


def test_undo_voids_the_answer_and_its_retry(workspace):
    session = Session(workspace, [NUMERIC, CHOICE])
    answer_question(session, "miss")
    session.undo()
    assert [entry.question for entry in session.queue] == [NUMERIC, CHOICE]
    assert NUMERIC in create_plan(workspace).new_questions
    assert not queries.count_answers_by_day(workspace.log.db)


def test_undoing_a_miss_voids_a_retry_already_answered(workspace):
    session = Session(workspace, [NUMERIC])
    first = answer_question(session, "miss")
    _ = answer_question(session)
    workspace.log.record_event("undo", NUMERIC, {"target": first.event_id})
    assert workspace.log.list_answers(NUMERIC) == []


def test_i_was_right_counts_as_a_pass_and_is_logged(workspace, calendar):
    review_question(workspace, CHOICE)
    calendar.advance(days=1)
    session = Session(workspace, [CHOICE])
    submit_wrong_answers(session)
    session.overrule()
    assert (count_days_until_due(workspace, CHOICE), len(session.queue)) == (3, 0)
    assert workspace.log.list_answers(CHOICE)[-1].is_overruled


def test_skip_and_suspend(workspace):
    session = Session(workspace, [NUMERIC, CHOICE])
    advance_to_question(session)
    session.skip()
    assert [entry.question for entry in session.queue] == [CHOICE, NUMERIC]
    session.suspend()
    session.skip()
    assert not session.queue
    assert (
        NUMERIC in create_plan(workspace).new_questions,
        CHOICE in create_plan(workspace).new_questions,
    ) == (
        True,
        False,
    )


def test_the_sixth_miss_is_pointed_out_with_its_lesson(workspace, calendar):
    warnings = []
    for _ in range(6):
        session = Session(workspace, ["example/median-interval"])
        warnings.append(feedback.format_leech_warning(session, answer_question(session, "miss")))
        calendar.advance(days=1)
    assert warnings[:5] == [""] * 5
    assert "What the bootstrap does" in warnings[5]


def test_an_open_question_shows_the_previous_answer(workspace):
    session = Session(workspace, ["example/why-pair"] * 2)
    answer_question(session, pause=lambda presentation: session.submit("my *old* words"))
    advance_to_question(session)
    assert "my *old* words" in render_plain_text(feedback.render_model_answer(session))


def test_a_broken_question_is_left_out_with_a_notice(home, calendar):
    bank = write_bank(
        "- {id: bad, type: numeric, prompt: P, answer: 1/0}\n- {id: good, type: text, prompt: P, accept: a}"
    )
    session = DailySession(open_workspace(home, calendar, bank))
    assert advance_to_question(session).variant.id == "b/good"
    assert "b.yaml:4" in session.take_notices()[0].text


def test_weak_practice_takes_what_was_missed(workspace):
    review_question(workspace, CHOICE)
    review_question(workspace, NUMERIC, "miss")
    assert [entry.question for entry in create_weak_practice_session(workspace).queue] == [NUMERIC]


def test_a_seed_gives_one_quiz_whatever_the_progress(workspace):
    first = Quiz(workspace, [], 4, 7, None)
    for grade in ("pass", "miss", "pass"):
        answer_question(first, grade)
    assert sum(correct_count for correct_count, _ in first.compute_topic_scores().values()) == 2
    assert sum(asked_count for _, asked_count in first.compute_topic_scores().values()) == 4
    assert not queries.list_studied_or_suspended(workspace.log.db)
    assert (
        Quiz(workspace, [], 4, 7, 5).fingerprint
        == first.fingerprint
        != Quiz(workspace, [], 4, 8, None).fingerprint
    )


def simulate_study(workspace, calendar, day_count, duration_factor=1.0, seed=1):
    """Simulate a learner who is correct 80% of the time, and return the minutes of each day."""
    rng = Random(seed)
    minutes = []
    workspace.log.db.fetch_value("pragma synchronous = off")

    def advance_clock(presentation):
        calendar.advance(
            seconds=duration_factor
            * TYPICAL_SECONDS[presentation.variant.question.type]
            * rng.uniform(0.5, 1.5)
        )

    for _ in range(day_count):
        session = DailySession(workspace)
        start = calendar.seconds
        while session.queue:
            answer_question(session, "pass" if rng.random() < 0.8 else "miss", advance_clock)
        minutes.append((calendar.seconds - start) / 60)
        calendar.advance(days=1, minutes=-minutes[-1])
    return minutes


@pytest.mark.slow
def test_a_learner_stays_near_the_budget_and_gets_through_the_course(home, calendar):
    # The days below are sized for these banks, and not for any that the course gains.
    workspace = open_workspace(home, calendar, *list_main_course_files()[: len(ORIGINAL_BANK_IDS)])
    minutes = simulate_study(workspace, calendar, 180)
    weeks = [sum(minutes[start : start + 7]) / 7 for start in range(0, 175, 7)]
    assert all(16 < week < 23 for week in weeks[:18])
    assert max(weeks) < 23
    assert create_plan(workspace).unseen_count <= 0.05 * len(workspace.library.types)
    simulate_study(workspace, calendar, 15)
    assert create_plan(workspace).unseen_count == 0


@pytest.mark.slow
@pytest.mark.parametrize("duration_factor", [0.5, 2])
def test_the_budget_follows_the_learners_own_pace(home, calendar, duration_factor):
    minutes = simulate_study(
        open_workspace(home, calendar, *list_main_course_files()), calendar, 28, duration_factor
    )
    assert 16 < sum(minutes[14:]) / 14 < 23


@pytest.mark.slow
def test_after_a_month_away_the_most_at_risk_come_first_and_new_ones_wait(home, calendar):
    workspace = open_workspace(home, calendar, *list_main_course_files())
    simulate_study(workspace, calendar, 30)
    calendar.advance(days=30)
    plan = create_plan(workspace)
    schedule_states = queries.load_all_schedule_states(workspace.log.db)

    def compute_risk(question):
        return (plan.day.toordinal() - schedule_states[question].last_review_day) / schedule_states[
            question
        ].stability

    assert (plan.new_questions, plan.minutes <= 22) == ([], True)
    deferred_questions = set(queries.list_due(workspace.log.db, plan.day)) - set(plan.reviews)
    assert min(map(compute_risk, plan.reviews)) >= max(map(compute_risk, deferred_questions))
    assert plan.deferred_count == len(deferred_questions)
    assert len({question.partition("/")[0] for question in plan.queue[:2]}) == 2
    assert f"Catching up: {plan.due_count} due" in format_plan_outlook(workspace, plan)


@pytest.mark.slow
def test_rushed_answers_do_not_inflate_the_next_plan(home, calendar):
    workspace = open_workspace(home, calendar, *list_main_course_files())
    for _ in range(8):
        session = DailySession(workspace)
        assert len(session.queue) < 60
        while session.queue:
            answer_question(session, pause=lambda presentation: calendar.advance(seconds=1))
        calendar.advance(days=1)
    workspace.close()


def test_a_long_backlog_is_listed_whole_and_in_order_of_risk(home, calendar, monkeypatch):
    workspace = open_workspace(home, calendar, *list_main_course_files())
    simulate_study(workspace, calendar, 3)
    calendar.advance(days=30)
    db = workspace.log.db
    today = workspace.log.today
    expected = list(queries.iter_due_by_risk(db, today))
    monkeypatch.setattr(queries, "_FIRST_PAGE_SIZE", 4)
    assert len(expected) > 8
    assert list(queries.iter_due_by_risk(db, today)) == expected
    assert list(queries.filter_due_by_risk(db, today, sorted(expected[::2]))) == expected[::2]
