"""One learner's progress, as a document for the app, the CLI and the HTML report."""

from collections.abc import Callable, Collection
from datetime import date, timedelta

from drill.core.sanitize import sanitize_line
from drill.core.text_format import format_count
from drill.document.figures import Calendar, Document, Plot, Series, Share, Shares, Table
from drill.document.markdown import escape_markdown
from drill.mastery.calibration import Calibration
from drill.mastery.lessons import (
    MASTERY_EXPLANATION,
    LessonMastery,
    compute_overall_mastery,
    format_coverage,
    format_mastery,
)
from drill.progress import queries
from drill.progress.log import EventLog
from drill.progress.replay import INTERVAL_BUCKETS
from drill.reports.points import find_missed_rubric_items, format_part_label
from drill.stats import wilson_ci

FORECAST_DAYS = 14
MAX_REPORTED_MISTAKES = 10
MAX_LISTED_TOPICS = 50
MIN_BIN_SIZE = 5


def render_mastery(rows: list[LessonMastery], get_title: Callable[[str], str]) -> Document:
    """Render a table of the mastery of every lesson in the banks that have been started."""
    started_banks = {row.lesson.bank for row in rows if row.state != "new"}
    if not started_banks:
        return ()
    cells = []
    bank = None
    for row in (row for row in rows if row.lesson.bank in started_banks):
        heading = "" if row.lesson.bank == bank else escape_markdown(get_title(row.lesson.bank))
        title = (
            escape_markdown(row.lesson.title) if row.lesson.has_text else "Questions with no lesson"
        )
        cells.append(
            [
                heading,
                title,
                row.label,
                format_mastery(row.measured_mastery),
                format_coverage([row]),
            ]
        )
        bank = row.lesson.bank
    unstarted_count = len({row.lesson.bank for row in rows} - started_banks)
    note = (
        f" {format_count(unstarted_count, 'bank')} not begun "
        f"{'is' if unstarted_count == 1 else 'are'} left out."
    )
    return (
        "## Mastery",
        f"{MASTERY_EXPLANATION} In the lessons that you have started, it is "
        f"**{format_mastery(compute_overall_mastery(rows))}**, and you have answered "
        f"{format_coverage(rows)} questions.{note if unstarted_count else ''}",
        Table(["Bank", "Lesson", "State", "Mastery", "Answered"], cells, upright=True),
    )


def plot_calibration(calibration: Calibration) -> Plot | None:
    """Plot the observed against the predicted rates of correct answers in `calibration`.

    Return None if fewer than two bins have `MIN_BIN_SIZE` answers.
    """
    points = [point for point in calibration.list_points() if point.answer_count >= MIN_BIN_SIZE]
    if len(points) < 2:
        return None
    predicted = [round(100 * point.predicted, 1) for point in points]
    observed = [round(100 * point.observed, 1) for point in points]
    return Plot(
        [
            Series("line", [0, 100], [0, 100], "as predicted"),
            Series("scatter", predicted, observed, "your answers"),
        ],
        x_label="predicted, %",
        y_label="correct, %",
        x_limits=[0, 100],
        y_limits=[0, 100],
    )


def format_calibration(calibration: Calibration) -> str:
    """Format the predicted and the observed share of correct answers, or return "" if none."""
    points = calibration.list_points()
    if not (answer_count := sum(point.answer_count for point in points)):
        return ""
    predicted = sum(point.predicted * point.answer_count for point in points) / answer_count
    observed = sum(point.correct_count for point in points) / answer_count
    return (
        f"Over {format_count(answer_count, 'answer')}, drill predicted {predicted:.0%} correct, "
        f"and you had {observed:.0%}."
    )


def render_calibration(calibration: Calibration) -> Document:
    """Render the accuracy of the learner model's predictions in `calibration`."""
    if not (summary := format_calibration(calibration)):
        return ()
    heading = "## Predicted and observed"
    if not (plot := plot_calibration(calibration)):
        return heading, f"{summary} A plot appears here after more answers."
    shares = [
        Share(
            f"{point.predicted:.0%}",
            point.observed,
            point.answer_count,
            *wilson_ci(point.correct_count, point.answer_count).ci,
        )
        for point in calibration.list_points()
        if point.answer_count >= MIN_BIN_SIZE
    ]
    return (
        heading,
        f"{summary} Each point groups answers by what was predicted before them. A point above "
        "the line means that you did better than predicted.",
        plot,
        Shares("Predicted", "Correct", "Answers", shares),
    )


def render_overview(
    log: EventLog,
    rows: list[LessonMastery],
    questions: Collection[str],
    get_title: Callable[[str], str],
) -> Document:
    """Render the learner's activity, review forecast, recall and mistakes.

    The forecast covers only the lessons in `rows` and the ids in `questions`. The activity covers
    all of `log`.
    """
    answer_counts = queries.count_answers_by_day(log.db)
    today = log.today
    if not answer_counts:
        return ("Nothing has been answered yet. Progress appears here after your first answers.",)
    current_streak, longest_streak = queries.compute_streaks(answer_counts, today)
    recent_counts = {
        day: count for day, count in answer_counts.items() if (today - day).days <= 53 * 7
    }
    return (
        "## Study so far",
        f"**{format_count(sum(answer_counts.values()), 'answer')}** on "
        f"{format_count(len(answer_counts), 'day')}. "
        f"Streak: **{format_count(current_streak, 'day')}** (longest {longest_streak:,}).",
        Calendar(today, recent_counts),
        "## Reviews coming up",
        plot_forecast(log, rows, questions),
        *render_recall(log, get_title),
        *render_mistakes(log),
        *render_missed_rubric_items(log),
    )


def plot_forecast(log: EventLog, rows: list[LessonMastery], questions: Collection[str]) -> Plot:
    """Plot how many of `questions` are due on each of the next `FORECAST_DAYS` days."""
    upcoming = queries.group_upcoming_by_day(log.db, log.today, FORECAST_DAYS - 1)
    days = [log.today + timedelta(offset) for offset in range(FORECAST_DAYS)]
    counts = [float(sum(row.due_count for row in rows))]
    counts += [
        float(sum(question in questions for question in upcoming.get(day, ()))) for day in days[1:]
    ]
    series = Series("bars", [*map(float, range(FORECAST_DAYS))], counts)
    labels = ["now", *(str(day.day) for day in days[1:])]
    return Plot(
        [series], x_label=_format_date_range(days[0], days[-1]), y_label="due", categories=labels
    )


def _format_date_range(first_day: date, last_day: date) -> str:
    return f"{first_day.day} {first_day:%B} to {last_day.day} {last_day:%B}"


def _compute_recall_shares(
    log: EventLog, tally_suffix: str, format_label: Callable[[str], str] = str
) -> dict[str, Share]:
    recalled, forgotten = (
        queries.sum_tallies(log.db, f"{outcome} {tally_suffix}")
        for outcome in ("recalled", "forgotten")
    )
    return {
        key: Share(
            format_label(key),
            recalled[key] / trial_count,
            trial_count,
            *wilson_ci(recalled[key], trial_count).ci,
        )
        for key, trial_count in (recalled + forgotten).most_common(MAX_LISTED_TOPICS)
    }


def compute_recall_by_interval(log: EventLog) -> list[Share]:
    """Return the recall rate and its confidence interval for each non-empty interval bucket."""
    shares = _compute_recall_shares(log, "after")
    return [shares[bucket] for bucket in INTERVAL_BUCKETS if bucket in shares]


def render_recall(log: EventLog, get_title: Callable[[str], str]) -> Document:
    """Render the recall rates by review interval and by topic."""
    by_interval = compute_recall_by_interval(log)
    by_topic = _compute_recall_shares(log, "in", get_title)
    if not by_interval:
        return ("## Recall", "This appears once a question has come back on a later day.")
    return (
        "## Recall",
        "Recall is the proportion of reviews that you did not miss at your first try of the day. "
        "The intervals are Wilson's.",
        Shares("After", "Recall", "Reviews", by_interval),
        Shares(
            "Topic, weakest first",
            "Recall",
            "Reviews",
            sorted(by_topic.values(), key=lambda share: share.estimate),
        ),
    )


def render_mistakes(log: EventLog) -> Document:
    """Render the learner's most frequent named mistakes, if there are any."""
    mistake_counts = queries.sum_tallies(log.db, "mistake").most_common(MAX_REPORTED_MISTAKES)
    list_text = "".join(
        f"\n- {escape_markdown(name)}: {format_count(count, 'time')}"
        for name, count in mistake_counts
    )
    return ("## Your mistakes, by name", list_text) if mistake_counts else ()


def render_missed_rubric_items(log: EventLog) -> Document:
    """Render a table of the rubric items that the learner usually misses, if there are any."""
    rows = [
        [
            escape_markdown(
                sanitize_line(format_part_label(point.question, point.case, point.part))
            ),
            escape_markdown(sanitize_line(point.text)),
            f"{point.miss_count} of {point.answer_count}",
        ]
        for point in find_missed_rubric_items(log)
    ]
    table = Table(["Question", "Point", "Missed"], rows, upright=True)
    return ("## Points that you usually miss", table) if rows else ()
