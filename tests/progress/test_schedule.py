from datetime import UTC, date, datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import fsrs
import pytest

from drill.core.settings import update_settings
from drill.planning.plan import create_plan
from drill.progress import queries
from drill.study.daily import DailySession
from drill.study.session import Session
from tests.support import (
    CHOICE,
    EXAMPLE,
    answer_question,
    count_days_until_due,
    open_workspace,
    review_question,
    write_bank,
)

LONDON = ZoneInfo("Europe/London")


def collect_intervals(workspace, calendar, grades):
    intervals = []
    for grade in grades:
        review_question(workspace, CHOICE, grade)
        intervals.append(count_days_until_due(workspace, CHOICE))
        calendar.advance(days=intervals[-1])
    return intervals


def test_a_banks_whole_life_over_thirty_days(workspace, calendar):
    days_by_question = {}
    for day in range(30):
        session = DailySession(workspace)
        while session.queue:
            grade = "miss" if (day, session.queue[0].question) == (4, CHOICE) else "pass"
            days_by_question.setdefault(answer_question(session, grade).entry.question, []).append(
                day
            )
        assert not create_plan(workspace).queue
        calendar.advance(days=1)
    assert days_by_question.pop(CHOICE)[:7] == [0, 1, 4, 4, 5, 8, 15]
    assert list(days_by_question.values()) == [[0, 1, 4, 11]] * 6


@pytest.mark.parametrize(
    ("grades", "expected"),
    [
        ("pass pass pass", [1, 3, 7]),
        ("shaky pass shaky pass", [1, 3, 3, 7]),
        ("pass pass miss pass pass", [1, 3, 1, 3, 7]),
    ],
)
def test_the_ladder(workspace, calendar, grades, expected):
    assert collect_intervals(workspace, calendar, grades.split()) == expected


def test_fsrs_takes_over_after_the_ladder(workspace, calendar):
    intervals = collect_intervals(workspace, calendar, ["pass"] * 5)
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card = fsrs.Card(1)
    now = datetime(2027, 1, 1, tzinfo=UTC)
    expected = []
    for interval in intervals:
        card, _ = scheduler.review_card(card, fsrs.Rating.Good, now)
        expected.append((card.due - now).days)
        now += timedelta(interval)
    assert intervals[3:] == expected[3:]


def test_an_interval_after_the_ladder_always_grows(workspace, calendar):
    intervals = collect_intervals(workspace, calendar, ["miss"] * 12 + ["pass"] * 6)[12:]
    assert intervals == sorted(set(intervals))


def test_only_the_days_first_study_answer_counts(workspace, calendar):
    collect_intervals(workspace, calendar, ["pass", "pass"])
    review_question(workspace, CHOICE, "miss", "practice")
    review_question(workspace, CHOICE, "miss", "quiz")
    review_question(workspace, CHOICE, "pass")
    review_question(workspace, CHOICE, "miss")
    assert (
        count_days_until_due(workspace, CHOICE),
        workspace.log.get_schedule_state(CHOICE).review_count,
    ) == (7, 6)


def test_early_answers_and_late_ones(workspace, calendar):
    collect_intervals(workspace, calendar, ["pass"])
    review_question(workspace, CHOICE)
    calendar.advance(days=1)
    review_question(workspace, CHOICE)
    assert count_days_until_due(workspace, CHOICE) == 2
    calendar.advance(days=20)
    review_question(workspace, CHOICE)
    assert count_days_until_due(workspace, CHOICE) == 7


@pytest.mark.parametrize(
    "evening",
    [datetime(2027, 3, 1, 21), datetime(2027, 3, 27, 21), datetime(2027, 10, 30, 21)],
    ids=["ordinary", "spring", "autumn"],
)
def test_an_evening_review_is_due_next_morning_across_clock_changes(workspace, calendar, evening):
    calendar.now = evening.replace(tzinfo=LONDON)
    review_question(workspace, CHOICE)
    for hour, minute, due_count in [(3, 59, 0), (4, 0, 1), (8, 0, 1)]:
        calendar.now = (evening + timedelta(1)).replace(hour=hour, minute=minute, tzinfo=LONDON)
        assert create_plan(workspace).due_count == due_count


def test_a_session_stays_in_the_day_it_began(workspace, calendar):
    calendar.now = datetime(2027, 3, 2, 3, 55, tzinfo=UTC)
    session = Session(workspace, [CHOICE])
    calendar.advance(minutes=10)
    assert answer_question(session).schedule_state.due_date == date(2027, 3, 2)


def test_travel_does_not_move_past_reviews(workspace, calendar):
    calendar.now = datetime(2027, 3, 2, 5, tzinfo=timezone(timedelta(hours=13)))
    review_question(workspace, CHOICE)
    calendar.now = calendar.now.astimezone(timezone(timedelta(hours=-11)))
    workspace.log.defer_future_events()
    assert queries.count_answers_by_day(workspace.log.db) == {date(2027, 3, 2): 1}
    assert workspace.log.get_schedule_state(CHOICE).due_date == date(2027, 3, 3)


@pytest.mark.parametrize("history", [[], ["pass", "pass"]])
def test_a_wrong_clock_hides_nothing(workspace, calendar, history):
    collect_intervals(workspace, calendar, history)
    calendar.advance(days=3000)
    review_question(workspace, CHOICE)
    calendar.advance(days=-3000)
    assert create_plan(workspace).due_count == 1
    review_question(workspace, CHOICE)
    assert count_days_until_due(workspace, CHOICE) == (7 if history else 1)


def test_a_change_of_ladder_applies_from_then_on(workspace, home, calendar):
    collect_intervals(workspace, calendar, ["pass", "pass"])
    update_settings(home.settings, ladder=[2, 5, 12])
    changed_workspace = open_workspace(home, calendar, EXAMPLE)
    assert count_days_until_due(changed_workspace, CHOICE) == 0
    assert collect_intervals(changed_workspace, calendar, ["pass", "pass", "miss"]) == [5, 12, 2]


def test_history_survives_rewording_renaming_and_removal(home, calendar):
    def open_with_question(fields):
        return open_workspace(home, calendar, write_bank(f"- {{{fields}, type: text, accept: a}}"))

    review_question(open_with_question("id: old, prompt: First"), "b/old")
    assert (
        open_with_question("id: old, prompt: Reworded").log.get_schedule_state("b/old").review_count
        == 1
    )
    assert (
        open_with_question("id: other, prompt: Other").log.get_schedule_state("b/old").review_count
        == 1
    )
    calendar.advance(days=1)
    review_question(open_with_question("id: new, was: old, prompt: Renamed"), "b/new")
    renamed_workspace = open_with_question("id: third, was: new, prompt: Again")
    assert (
        renamed_workspace.log.get_schedule_state("b/third").review_count,
        count_days_until_due(renamed_workspace, "b/third"),
    ) == (2, 3)
    reused_id_workspace = open_with_question("id: old, prompt: Something else")
    assert create_plan(reused_id_workspace).new_questions == ["b/old"]
    assert review_question(reused_id_workspace, "b/old").schedule_state.review_count == 1


@pytest.mark.parametrize(
    ("grade", "rating"),
    [("pass", fsrs.Rating.Good), ("shaky", fsrs.Rating.Hard), ("miss", fsrs.Rating.Again)],
)
def test_each_grade_has_its_own_fsrs_rating(workspace, calendar, grade, rating):
    scheduler = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    card, _ = scheduler.review_card(fsrs.Card(1), fsrs.Rating.Good, calendar())
    collect_intervals(workspace, calendar, ["pass"])
    expected, _ = scheduler.review_card(card, rating, calendar())
    review_question(workspace, CHOICE, grade)
    actual = workspace.log.get_schedule_state(CHOICE)
    assert actual.stability == pytest.approx(expected.stability)
    assert actual.difficulty == pytest.approx(expected.difficulty)
