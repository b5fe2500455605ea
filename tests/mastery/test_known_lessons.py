from itertools import pairwise

import pytest

from drill.study.daily import DailySession
from tests.study.course import write_course
from tests.support import advance_to_question, answer_question, export_events, open_workspace


@pytest.fixture
def first_check_day(drill, learner):
    """The day of the first spot check, with every lesson marked as known."""
    drill("add", write_course(lessons={"base": ""}, questions_per_lesson=4))
    drill("know", "b")
    for day in range(22):
        learner.set_day(day)
        if learner.queue:
            return day
    pytest.fail("There is no spot check within three weeks.")


@pytest.mark.slow
def test_a_known_lesson_leaves_the_queue_until_that_is_undone(drill, learner):
    drill("add", write_course())
    drill("know", "b/base", "t-side")
    assert {question[2:-1] for question in learner.queue} == {"middle", "top"}
    assert learner.get_mastery()["b/base"].items() >= {"state": "known", "confirmed": False}.items()
    assert "unconfirmed" in drill("mastery", "b/base").out
    drill("know", "b/base", "--undo")
    assert (learner.queue[0], learner.states["b/base"]) == ("b/base0", "new")


@pytest.mark.slow
def test_checks_come_at_growing_intervals_with_a_different_question_each_time(
    drill, learner, first_check_day
):
    checks = {}
    for day in range(first_check_day, first_check_day + 170):
        if day - first_check_day in (0, 1, 44, 45, 46, 156, 157):
            learner.set_day(day)
            checks |= dict.fromkeys(learner.complete_plan(), day)
    assert [later_day - earlier_day for earlier_day, later_day in pairwise(checks.values())] == [
        45,
        112,
    ]
    assert {
        (event["body"]["mode"], event["body"]["lesson"]) for event in export_events(drill)[1:]
    } == {("check", "b/base")}
    assert learner.get_mastery()["b/base"]["confirmed"]


@pytest.mark.slow
def test_two_misses_reopen_the_lesson_and_both_follow_the_ladder(drill, learner, first_check_day):
    drill("settings", "minutes", "1")
    [first_question] = learner.queue
    assert learner.answer_question(first_question, "wrong")["due"]
    [second_question] = learner.queue
    assert (second_question != first_question, learner.states) == (True, {"b/base": "known"})
    learner.answer_question(second_question, "wrong")
    drill("settings", "minutes", "20")
    assert (len(learner.queue), learner.states) == (2, {"b/base": "learning"})
    learner.set_day(first_check_day + 1)
    assert learner.queue[:2] == [first_question, second_question]


@pytest.mark.slow
def test_one_miss_does_not_reopen_it(drill, learner, first_check_day):
    output = drill("study", typed="?\na\na\n").out
    assert (output.count(", spot check"), "New lesson" in output) == (2, False)
    assert (learner.queue, learner.states) == ([], {"b/base": "known"})


def test_undoing_a_missed_check_withdraws_its_second_question(home, calendar, first_check_day):
    calendar.advance(days=first_check_day)
    session = DailySession(open_workspace(home, calendar))
    question = answer_question(session, "miss").entry.question
    assert advance_to_question(session).variant.id != question
    session.undo()
    assert [entry.question for entry in session.queue] == [question]


@pytest.mark.slow
def test_i_know_this_for_a_question_and_for_its_lesson(drill, learner):
    drill("add", write_course())
    output = drill("study", typed="n\n?\n:know\na\n:know lesson\n").out
    assert "Back in 21 days" in output
    assert "New lesson: The middle" in output.rpartition("marked as known")[2]
    due = {row["id"]: row["due"] for row in drill("list", "b/base", "--json").rows}
    assert due == {"b/base0": "2027-03-22", "b/base1": "2027-03-02", "b/base2": None}
    drill("know", "b/base0", "--undo")
    assert drill("list", "b/base0", "--json").rows[0]["due"] == "2027-03-02"


@pytest.mark.slow
@pytest.mark.parametrize("scope", ["question", "lesson"])
def test_undo_reverts_i_know_this(drill, learner, home, calendar, scope):
    drill("add", write_course())
    session = DailySession(open_workspace(home, calendar))
    answer_question(session)
    {"question": session.mark_question_known, "lesson": session.mark_lesson_known}[scope]()
    session.undo()
    assert (session.presentation.variant.id, len(session.queue)) == ("b/base1", 11)
    assert learner.states["b/base"] == "learning"
    assert {row["due"] for row in drill("list", "--json").rows} == {"2027-03-02", None}


@pytest.mark.slow
def test_known_lessons_and_goals_merge_with_the_latest_winning(drill, learner, monkeypatch):
    bank = ("--bank", write_course())
    drill("know", "b/base", "b/top", *bank)
    drill("goal", "b/side", *bank)
    drill("export", "-o", "a.jsonl")
    monkeypatch.setenv("DRILL_HOME", "other")
    drill("merge", "a.jsonl")
    monkeypatch.setenv("DRILL_NOW", "2027-02-27T09:00")  # This machine's clock is behind.
    drill("know", "b/top", "--undo", *bank)
    drill("merge", "a.jsonl")
    states = [row["state"] for row in drill("mastery", "--json", *bank).rows]
    assert states == ["known", "new", "new", "new"]
    assert drill("goal", "--json", *bank).rows[0]["topics"] == ["b/side"]


@pytest.mark.slow
def test_one_miss_in_a_quiz_brings_a_spot_check_and_two_reopen_their_lessons(drill, learner):
    drill("add", write_course())
    drill("know", "b")
    drill("quiz", "b/top0", typed="?\n")
    assert (learner.queue, set(learner.states.values())) == (["b/top1"], {"known"})
    drill("quiz", "b/side0", typed="?\n")
    reopened = {lesson for lesson, state in learner.states.items() if state != "known"}
    assert (reopened, len(learner.queue)) == ({"b/top", "b/side"}, 6)


@pytest.mark.slow
def test_a_correct_answer_in_any_mode_confirms_a_lesson(drill, learner):
    drill("add", write_course())
    drill("know", "b/top")
    drill("quiz", "b/top0", typed="a\n")
    assert learner.get_mastery()["b/top"].items() >= {"state": "known", "confirmed": True}.items()
