"""Queries on the cache: due questions, weak questions and tallies."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from typing import NamedTuple

from drill.progress.database import Database
from drill.progress.replay import ALL_TIME
from drill.progress.schedule import WEAKNESS_THRESHOLD, ScheduleState

# The probability of recall decreases with the ratio of elapsed days to stability.
_DUE_BY_RISK_SQL = (
    "where due <= ?1 and not suspended order by (?1 - last) / stability desc, question"
)
_FIRST_PAGE_SIZE = 200
# `0` follows `/` in ASCII, so this range contains exactly the ids with the prefix `BANK/`.
_IN_BANK_SQL = "question > ?1 || '/' and question < ?1 || '0'"


def _fetch_ids(db: Database, query: str, *parameters: object) -> list[str]:
    # Fetching one concatenated string is several times faster than fetching a row for each id.
    joined_ids = db.fetch_value(
        f"select group_concat(question, char(10)) from ({query})", parameters
    )
    return joined_ids.split("\n") if joined_ids else []


def list_due(db: Database, day: date) -> list[str]:
    """Return the ids of the unsuspended questions that are due by `day`."""
    return _fetch_ids(
        db, "select question from standings where due <= ? and not suspended", day.toordinal()
    )


def iter_due_by_risk(db: Database, day: date) -> Iterator[str]:
    """Yield the ids of the questions due by `day`, lowest probability of recall first."""
    query = f"select question from standings {_DUE_BY_RISK_SQL} limit ?2 offset ?3"
    # The first page is fetched separately, since it usually suffices and avoids a full sort.
    for limit, offset in ((_FIRST_PAGE_SIZE, 0), (-1, _FIRST_PAGE_SIZE)):
        yield from (row[0] for row in db.iter_rows(query, [day.toordinal(), limit, offset]))


def filter_due_by_risk(db: Database, day: date, questions: Collection[str]) -> Iterator[str]:
    """Iterate over the `questions` that are due by `day`, lowest probability of recall first."""
    join_clause = "json_each(?2) cross join standings on question = value"
    query = f"select question from {join_clause} {_DUE_BY_RISK_SQL}"
    return (row[0] for row in db.iter_rows(query, [day.toordinal(), json.dumps(list(questions))]))


def list_studied_or_suspended(db: Database) -> list[str]:
    """Return the ids of the questions that have been studied or are suspended."""
    return _fetch_ids(db, "select question from standings indexed by by_due where due or suspended")


def list_answered_on(db: Database, day: date) -> list[str]:
    """Return the ids of the answered questions whose last event was on `day`."""
    return _fetch_ids(
        db, "select question from standings where seen = ? and reviews", day.toordinal()
    )


def list_suspended(db: Database) -> list[str]:
    """Return the ids of the suspended questions."""
    return _fetch_ids(db, "select question from standings where suspended")


def list_questions_with_history(db: Database, bank: str) -> list[str]:
    """Return the ids of the questions in `bank` that have a schedule state."""
    return _fetch_ids(db, f"select question from standings where {_IN_BANK_SQL}", bank)


def iter_banks_with_history(db: Database) -> Iterator[str]:
    """Yield the id of each bank that has a schedule state, using one index lookup per bank."""
    lower_bound = ""
    while question := db.fetch_value(
        "select min(question) from standings where question > ?", [lower_bound]
    ):
        bank, slash, _ = question.partition("/")
        yield bank
        lower_bound = f"{bank}/\U0010ffff" if slash else question


def list_weak_questions(db: Database) -> list[str]:
    """Return the unsuspended questions that reach `WEAKNESS_THRESHOLD`, weakest first."""
    query = (
        "select question from standings where weakness >= ? and not suspended"
        " order by weakness desc, misses desc, question"
    )
    return [row[0] for row in db.iter_rows(query, [WEAKNESS_THRESHOLD])]


def group_upcoming_by_day(db: Database, after: date, day_count: int) -> dict[date, list[str]]:
    """Return the question ids by due date, for the `day_count` days that follow `after`."""
    query = (
        "select due, group_concat(question, char(10)) from standings"
        " where due > ?1 and due <= ?1 + ?2 and not suspended group by due order by due"
    )
    rows = db.iter_rows(query, [after.toordinal(), day_count])
    return {date.fromordinal(day): joined_ids.split("\n") for day, joined_ids in rows}


def iter_by_due_date(db: Database, after: date) -> Iterator[tuple[date, str]]:
    """Iterate over the due date and id of each question due later than `after`, earliest first."""
    query = "select due, question from standings where due > ? and not suspended order by due"
    return (
        (date.fromordinal(day), question)
        for day, question in db.iter_rows(query, [after.toordinal()])
    )


def load_all_schedule_states(db: Database) -> dict[str, ScheduleState]:
    """Return every schedule state, by question id."""
    return {row[0]: ScheduleState(*row) for row in db.iter_rows("select * from standings")}


def load_schedule_states(db: Database, questions: Collection[str]) -> dict[str, ScheduleState]:
    """Return the schedule state of each id in `questions`, omitting ids that have none."""
    query = "select standings.* from json_each(?) join standings on question = value"
    return {
        row[0]: ScheduleState(*row) for row in db.iter_rows(query, [json.dumps(list(questions))])
    }


class ScheduleSummary(NamedTuple):
    """The `suspended` ids in a set of questions, and totals over the unsuspended ones.

    `days_overdue` is the mean over the studied questions.
    """

    suspended: set[str]
    studied_count: int
    due_count: int
    days_overdue: float
    answer_count: int
    answered_count: int


def summarize_schedule(db: Database, questions: Collection[str], day: date) -> ScheduleSummary:
    """Summarise the schedule of `questions` on `day`."""
    query = """
        select group_concat(question, char(10)) filter (where suspended),
            count(due) filter (where not suspended),
            count(*) filter (where due <= ?2 and not suspended),
            ifnull(?2 - avg(due) filter (where not suspended), 0),
            ifnull(sum(reviews) filter (where not suspended), 0),
            count(*) filter (where reviews and not suspended)
        from json_each(?1) cross join standings on question = value"""
    [(suspended, *totals)] = db.iter_rows(query, [json.dumps(list(questions)), day.toordinal()])
    return ScheduleSummary(set(suspended.split("\n") if suspended else ()), *totals)


def list_with_events_since(db: Database, day: date) -> list[str]:
    """Return the ids of the questions whose last event was on `day` or later."""
    return _fetch_ids(db, "select question from standings where seen >= ?", day.toordinal())


def sum_tallies(
    db: Database, name: str, first_day: date | None = None, last_day: date | None = None
) -> Counter[str]:
    """Sum the `name` tally by label from `first_day` to `last_day`.

    `last_day` defaults to `first_day`. With neither, return the all-time tally.
    """
    days = [day.toordinal() if day else ALL_TIME for day in (first_day, last_day or first_day)]
    query = (
        "select key, sum(amount) from tallies where day between ? and ? and name = ? group by key"
    )
    return Counter(dict(db.iter_rows(query, [*days, name])))


def count_answers_by_day(db: Database) -> dict[date, int]:
    """Return the number of answers on each day, in date order."""
    rows = db.iter_rows("select day, amount from tallies where name = 'answers' order by day")
    return {date.fromordinal(day): amount for day, amount in rows}


def find_recent_period_start(db: Database, before: date, day_count: int) -> date:
    """Return the earliest of the last `day_count` days with timed answers that precede `before`."""
    query = (
        "select min(day) from (select distinct day from tallies"
        " where day < ? and name = 'timed' order by day desc limit ?)"
    )
    return date.fromordinal(
        db.fetch_value(query, [before.toordinal(), day_count]) or before.toordinal()
    )


def compute_streaks(days: Iterable[date], today: date) -> tuple[int, int]:
    """Return the lengths of the current streak and the longest streak in `days`.

    A streak that ended yesterday is still current.
    """
    streak_lengths: dict[int, int] = {}
    for day in sorted(map(date.toordinal, days)):
        streak_lengths[day] = streak_lengths.get(day - 1, 0) + 1
    today_ordinal = today.toordinal()
    return streak_lengths.get(today_ordinal) or streak_lengths.get(today_ordinal - 1, 0), max(
        streak_lengths.values(), default=0
    )
