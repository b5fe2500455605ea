from datetime import date
from statistics import fmean

import pytest

from drill.core.dates import parse_date
from drill.core.errors import DrillError
from tests import steering
from tests.study.course import write_course
from tests.support import create_text_question, write_bank
from tests.terminal import Terminal

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def banks(drill, learner):
    drill("add", write_course("a"), write_course("b"))


def run_goal_command(drill, *arguments):
    return drill("goal", *arguments, "--json").rows[0]


def test_a_goal_is_set_shown_and_cleared(drill, learner):
    assert run_goal_command(drill).items() >= {"topics": [], "by": None, "ready": None}.items()
    created_goal = run_goal_command(drill, "b/top", "--by", "in 10 days")
    assert (
        created_goal.items()
        >= {"by": "2027-03-11", "ready_low": 0, "builds_on": ["b/middle"]}.items()
    )
    assert learner.queue[:4] == ["b/top0", "b/top1", "b/top2", "a/base0"]
    learner.complete_plan()
    goal = run_goal_command(drill)
    assert 0.5 < goal["ready_low"] < goal["ready"] < goal["ready_high"] < 1
    assert run_goal_command(drill, "--by", "2027-04-01")["topics"] == ["b/top"]
    assert run_goal_command(drill, "--clear")["topics"] == []


def test_ordinary_study_resumes_after_the_date(drill, learner):
    drill("settings", "minutes", "1")
    run_goal_command(drill, "b", "--by", "2027-03-03", "--minutes", "5")
    learner.set_day(2)
    assert (len(learner.queue), learner.queue[0][0]) == (10, "b")
    learner.set_day(3)
    assert (learner.queue, run_goal_command(drill)["topics"]) == (["a/base0", "a/base1"], [])


def test_reviews_do_not_block_a_goal_and_drill_says_what_waits(drill, learner):
    for question in learner.queue[:12]:
        learner.answer_question(question)
    drill("settings", "minutes", "2")
    learner.set_day(1)
    output = drill("goal", "bank:b", "--by", "2027-03-05").out
    assert learner.queue == ["b/base0", "b/middle0", "b/top0", "b/side0"]
    assert "needs about 6 minutes a day, and you have 2" in output
    assert "12 reviews must wait" in drill("due").out
    assert "drill goal --minutes 6" in drill("due").out


def test_questions_with_low_recall_are_reviewed_early_in_the_last_days(drill, learner):
    drill("remove", "a")
    run_goal_command(drill, "b/base", "--by", "2027-03-07")
    for day in (0, 1):
        learner.set_day(day)
        learner.complete_plan()
    learner.set_day(2)
    assert learner.queue == []
    learner.set_day(3)
    assert sorted(learner.queue) == ["b/base0", "b/base1", "b/base2"]
    assert learner.answer_question("b/base0")["due"] == "2027-03-05"


def test_with_a_terminal_it_offers_the_minutes(drill):
    drill("settings", "minutes", "1")
    with Terminal("goal", "b", "--by", "2027-03-05") as terminal:
        terminal.wait_for_text("a day until then?")
        terminal.type("y\r")
        assert terminal.process.wait(60) == 0
    assert run_goal_command(drill)["budget"] == run_goal_command(drill)["minutes"] == 6


@pytest.mark.parametrize(
    ("arguments", "expected_message"),
    [
        (("b", "--by", "2027-02-01"), "has passed"),
        (("b", "--by", "soon"), "as a complete date"),
        (("b", "--by", "04/05/2027"), "2027-04-05 or 2027-05-04"),
        (("top",), "Did you mean `a/top`"),
        (("b", "--minutes", "30"), "Give the date with --by"),
    ],
)
def test_a_bad_goal_is_refused(drill, arguments, expected_message):
    assert expected_message in drill("goal", *arguments).err
    assert run_goal_command(drill)["topics"] == []


@pytest.mark.parametrize(
    "text",
    [
        "2027-03-14",
        "2027/3/14",
        "14/03/2027",
        "3/14/27",
        "14.3.2027",
        "14 March",
        "Mar 14th",
        "+13",
        "13d",
    ],
)
def test_dates_as_people_type_them(text):
    assert parse_date(text, date(2027, 3, 1)) == date(2027, 3, 14)


def test_dates_relative_to_today():
    today = date(2027, 3, 1)
    parsed_dates = [
        str(parse_date(text, today)) for text in ("Friday", "monday", "2 weeks", "1 Feb")
    ]
    assert parsed_dates == ["2027-03-05", "2027-03-08", "2027-03-15", "2028-02-01"]
    for text in ("March", "14", "2027"):
        with pytest.raises(DrillError):
            parse_date(text, today)


def test_a_name_that_is_both_a_bank_and_a_tag(drill):
    drill("add", write_bank(create_text_question("q", "tags: a"), "c"))
    counts = [len(drill("list", topic, "--json").rows) for topic in ("a", "bank:a", "TAG:A")]
    assert counts == [13, 12, 1]


def test_questions_of_one_group_come_on_different_days(drill, learner):
    drill("remove", "a", "b")
    questions = [create_text_question(name, f"group: {name[0]}") for name in ("x1", "x2", "y1")]
    drill("add", write_bank("\n".join(questions), "c"))
    days = []
    for day in range(4):
        learner.set_day(day)
        days.append(learner.complete_plan())
        assert learner.queue == []
    assert days == [["c/x1", "c/y1"], ["c/x1", "c/y1"], ["c/x2"], ["c/x2"]]
    assert "Question 1 of 2" in drill("quiz").out


def test_a_bank_is_not_introduced_before_it_opens(drill, learner):
    drill("remove", "a", "b")
    drill("add", write_course("c", extra_yaml="opens: 3 March 2027"))
    run_goal_command(drill, "c")
    assert (learner.queue, "opens on 2027-03-03" in drill("due").out) == ([], True)
    learner.set_day(2)
    assert len(learner.queue) == 12


def test_a_simulated_learner_is_ready_in_the_time_promised():
    short_run = steering.simulate_goal(0, "goal")
    assert (short_run.begun, short_run.reviewed, short_run.spent < 22) == (1, 1, True)
    sufficient_runs = [steering.simulate_goal(seed, "minutes") for seed in range(4)]
    assert fmean(run.true_score for run in sufficient_runs) >= 0.8
    assert abs(fmean(run.readiness - run.true_score for run in sufficient_runs)) < 0.1
    assert all(run.spent <= 1.1 * run.promised for run in sufficient_runs)


def test_minutes_added_for_a_goal_start_no_other_topic(drill, learner):
    drill("settings", "minutes", "1")
    run_goal_command(drill, "b/top", "--by", "2027-03-11", "--minutes", "10")
    assert learner.complete_plan() == ["b/top0", "b/top1", "b/top2"]
    assert learner.queue == []
    assert "a/base0" in drill("study", "--more", typed="n\n").out


def test_a_banks_id_does_not_also_name_a_tag_in_goal_and_know(drill, learner):
    drill("add", write_bank(create_text_question("tagged", "tags: b"), "c"))
    assert run_goal_command(drill, "b")["questions"] == 12
    assert run_goal_command(drill, "b", "tag:b")["questions"] == 13
    assert "c/tagged" in drill("list", "b").out
    drill("know", "b")
    assert (learner.states["b/top"], learner.states["c"]) == ("known", "new")


def test_placement_keeps_to_the_goal_unless_topics_are_named(drill):
    run_goal_command(drill, "b/top", "b/side")
    output = drill("place", "--plain", typed="?\n" * 25).out
    assert "0 of 2 lessons" in output
    assert "a/" not in output
    assert "0 of 4 lessons" in drill("place", "a", "--plain", typed="?\n" * 25).out


def test_no_later_review_is_called_next_while_new_questions_will_return_first(drill, learner):
    for day in (0, 1):
        learner.set_day(day)
        learner.answer_question("a/base0")
    assert "Next" not in drill("due").out
    drill("know", "a/base", "a/middle", "a/top", "a/side", "b")
    assert "Next:" in drill("due").out


def test_a_goals_own_deferred_reviews_are_not_attributed_to_its_priority(drill, learner):
    drill("goal", "bank:b", "--by", "2027-03-05")
    for question in learner.queue[:12]:
        learner.answer_question(question)
    drill("settings", "minutes", "1")
    learner.set_day(1)
    output = drill("due").out
    assert f"{12 - len(learner.queue)} reviews must wait for another day." in output
    assert "and you have 1." in output
    assert "begins every lesson" not in output


def test_the_next_day_of_study_allows_for_the_goals_last_reviews(drill, learner):
    drill("remove", "a")
    drill("goal", "bank:b", "--by", "2027-03-07")
    for day in (0, 1):
        learner.set_day(day)
        learner.complete_plan()
    assert "Next: last reviews for your goal in 2 days" in drill("due").out
    learner.set_day(2)
    assert learner.queue == []
    learner.set_day(3)
    assert len(learner.queue) == 12


def place_with_a_goal(drill):
    """Set a goal of 17 lessons that is ten days away, and pass placement with few answers."""
    lessons = {f"l{n}-": f"l{n - 1}-" if n else "" for n in range(17)}
    drill("add", write_course("c", lessons=lessons))
    drill("goal", "c", "--by", "in 10 days")
    return drill("place", typed="a\n" * 25).out


def test_inferred_lessons_are_unconfirmed_and_are_all_asked_within_two_days(drill, learner):
    drill("settings", "minutes", "5")
    output = " ".join(place_with_a_goal(drill).split())
    assert ("17 of 17 lessons" in output, "unconfirmed" in output) == (True, True)
    goal = run_goal_command(drill)
    assert (goal["ready_low"] < 0.3, goal["on_track"]) == (True, False)
    for day in (0, 1):
        learner.set_day(day)
        assert all(question.startswith("c/") for question in learner.queue[:3])
        learner.complete_plan()
    assert all(row["confirmed"] for row in learner.get_mastery("c").values())
    assert run_goal_command(drill)["on_track"]
    assert not any(row["due"] for row in drill("list", "c", "--json").rows)


def test_a_failed_quiz_lowers_readiness_and_reopens_lessons(drill, learner):
    place_with_a_goal(drill)
    before = run_goal_command(drill)
    drill("quiz", "c", "--seed", 1, typed="?\n" * 10)
    after = run_goal_command(drill)
    assert after["ready"] < min(0.4, before["ready"] - 0.3)
    assert after["ready_low"] < before["ready_low"]
    assert list(learner.states.values()).count("known") <= 10
    plan = drill("due", "--json").rows[0]
    assert (plan["new"] >= 20, {question[0] for question in plan["queue"]}) == (True, {"c"})


def test_a_question_missed_in_a_quiz_comes_back_before_it_is_due(drill, learner):
    drill("remove", "a")
    run_goal_command(drill, "b", "--by", "in 30 days")
    for day in (0, 1):
        learner.set_day(day)
        learner.complete_plan()
    learner.set_day(2)
    assert learner.queue == []
    drill("quiz", "b/top1", typed="?\n")
    assert learner.complete_plan() == ["b/top1"]
    assert learner.queue == []


def test_a_goals_extra_minutes_go_to_no_other_reviews(drill, learner):
    for question in learner.queue[:12]:
        learner.answer_question(question)
    drill("settings", "minutes", "2")
    learner.set_day(1)
    run_goal_command(drill, "b/top", "--by", "in 10 days", "--minutes", "30")
    assert [question[0] for question in learner.queue] == ["b", "b", "b", "a"]


@pytest.mark.parametrize("minutes", [5, 60])
def test_on_the_eve_a_goal_with_many_unseen_questions_is_out_of_reach(drill, learner, minutes):
    for question in ("b/base0", "b/base1", "b/base2"):
        learner.answer_question(question)
    output = drill("goal", "a", "b", "--by", "tomorrow", "--minutes", minutes).out
    assert "This goal is out of reach by that date." in output
    assert "best spent on one question from every lesson" in output
    assert len({question[:-1] for question in learner.queue[:7]}) == 7
    assert run_goal_command(drill).items() >= {"on_track": False, "out_of_reach": True}.items()


def test_a_goal_with_enough_time_is_not_out_of_reach(drill):
    assert "out of reach" not in drill("goal", "a", "b", "--by", "in 10 days").out


def test_related_lessons_come_from_other_banks(drill):
    drill("add", write_course("c", lessons={"next": "b/top", "other": ""}))
    assert run_goal_command(drill, "b/top")["related"] == ["a/top", "c/next"]
