from statistics import fmean

import pytest

from drill.mastery.lessons import is_mastered
from tests.study.course import write_course
from tests.support import create_text_question, write_bank

pytestmark = pytest.mark.slow


def test_mastery_grows_up_the_ladder_and_falls_while_away(drill, learner):
    drill("add", write_course())
    assert learner.get_mastery("t-top")["b/top"]["needs"] == ["b/middle"]
    rows = []
    for day in (0, 1, 4, 11, 46, 400):
        learner.set_day(day)
        if day <= 11:
            learner.complete_plan()
        rows.append(learner.get_mastery()["b/base"])
    assert [row["state"] for row in rows] == ["learning", *["mastered"] * 4, "fading"]
    assert [row["answers"] for row in rows] == [3, 6, 9, 12, 12, 12]
    values = [row["mastery"] for row in rows]
    assert values[0] < values[1] < values[2] < values[3] > values[4] > values[5]


def test_a_lesson_with_no_answers_is_not_started(drill, learner):
    drill("add", write_course())
    learner.answer_question("b/base0")
    row = learner.get_mastery()["b/top"]
    assert (row["state"], row["answers"], row["mastery"] > 0.5) == ("new", 0, True)
    lines = drill("mastery").out.splitlines()
    assert lines[-4].endswith("%  learning, 1 of 3 answered")
    assert lines[-1].endswith("–  not started")


def test_mastered_needs_most_questions_correct_on_two_days(drill, learner):
    drill("add", write_course())
    for question in learner.queue * 2:
        learner.answer_question(question)
    learner.set_day(1)
    learner.answer_question("b/base0")
    row = learner.get_mastery()["b/base"]
    assert (row["state"], row["mastery"] > 0.85) == ("learning", True)
    learner.answer_question("b/base1")
    assert learner.states["b/base"] == "mastered"


@pytest.mark.parametrize(("probability", "label"), [(0.844, "84%"), (0.846, "85%"), (0.85, "85%")])
def test_a_lesson_that_shows_85_per_cent_is_mastered(probability, label):
    assert f"{probability:.0%}" == label
    assert is_mastered(probability) == (label == "85%")


def test_a_topic_left_for_five_weeks_is_fading(drill, learner):
    drill("add", write_course())
    for day in (0, 1, 4):
        learner.set_day(day)
        learner.complete_plan()
    learner.set_day(39)
    assert set(learner.states.values()) == {"fading"}


def test_a_quiz_changes_mastery_but_no_review_date(drill, learner):
    drill("add", write_course())
    learner.complete_plan()
    schedule = [row["due"] for row in drill("list", "--json").rows]
    mastery = learner.get_mastery()["b/base"]["mastery"]
    drill("quiz", "b/base", typed="?\n" * 3)
    assert 0.2 < learner.get_mastery()["b/base"]["mastery"] < mastery - 0.15
    assert [row["due"] for row in drill("list", "--json").rows] == schedule


def test_a_bank_without_lessons_is_one_row(drill, learner):
    drill("add", write_bank(create_text_question("q"), "cards"))
    assert learner.states == {"cards": "new"}
    assert "is a prediction" in drill("mastery").out


def test_the_reports_show_mastery_and_the_goal(drill, learner):
    drill("add", write_course())
    drill("goal", "b/base", "--by", "2027-03-11")
    predicted = fmean(learner.answer_question(question)["predicted"] for question in learner.queue)
    for output in (drill("progress", "--plain").out, drill("export", "--format", "html").out):
        assert all(
            phrase in output for phrase in ("The middle", "learning", "3 of 3", "Ready so far")
        )
        assert (
            f"Over 12 answers, drill predicted {predicted:.0%} correct, and you had 100%." in output
        )
    assert "Goal" not in drill("export", "b/top", "--format", "html").out


def test_the_page_plots_predicted_against_observed_results(drill, learner):
    drill("add", write_course(questions_per_lesson=8))
    for index, question in enumerate(learner.queue):
        learner.answer_question(question, "a" if index % 3 else "wrong")
    section = drill("export", "--format", "html").out.partition("Predicted and observed")[2]
    assert all(text in section.partition("<h2")[0] for text in ("<svg", "your answers", "<table"))


def test_repeated_misses_point_to_the_weakest_prerequisite(drill, learner):
    drill("add", write_course(lessons={"one": "", "two": "", "top": "one, two"}))
    learner.answer_question("b/one0")
    output = drill("study", "b/top", typed="n\n?\n?\n").out
    first, _, second = output.partition("Question 2")
    assert "builds on" not in first
    assert "This builds on “The two”, which you have not started" in second


def test_a_built_in_lesson_that_is_not_in_use_is_still_offered(drill, learner):
    drill("add", write_course(lessons={"top": "samples/luck, elsewhere/unknown"}))
    assert "drill add samples adds" in drill("study", typed="n\n?\n?\n").out


@pytest.mark.parametrize(
    ("lessons", "expected_message"),
    [
        ({"a": "b", "b": "a"}, "need each other"),
        ({"a": "a"}, "need each other"),
        ({"a": "", "bb": "aa"}, "no lesson called `aa`"),
        ({"a": "other/x"}, "need each other"),
    ],
)
def test_invalid_prerequisites_are_reported(drill, lessons, expected_message):
    other_bank = write_course("other", lessons={"x": "b/a"})
    result = drill("check", write_course(lessons=lessons), other_bank)
    assert (result.status, expected_message in result.out) == (1, True)


def test_a_session_offers_a_weak_lesson_once(drill, learner):
    drill("add", write_course(lessons={"base": "", "top": "base", "side": "base"}))
    output = drill("study", "b/top", "b/side", typed="?\n" * 14).out
    assert output.count("Missed") >= 12
    assert output.count("This builds on “The base”") == 1
