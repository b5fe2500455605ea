"""Each learner's progress through a class, and the detection of those who are behind.

An export has no creation time, so a lack of events after its last day does not prove inactivity.
"""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from statistics import fmean, median

from drill.core.text_format import format_count
from drill.reports.classroom.coverage import Coverage
from drill.reports.classroom.learners import Classroom, LearnerResults

MIN_IDLE_DAYS = 7
MIN_OVERDUE_DAYS = 3
MAX_OVERDUE_COUNT = 10
# A question is treated as covered once this fraction of the learners have answered it.
MIN_REACHED_SHARE = 0.25


@dataclass(frozen=True)
class LearnerRow:
    """One learner's progress. The field names are written to CSV and JSON.

    `facility` is over the questions seen, and `overdue` is as of the learner's last study day. An
    export counts due reviews over all of its questions, so `overdue` is None in a filtered report.
    """

    learner: str
    last_studied: date | None
    days_studied: int
    questions_seen: int
    answers: int
    facility: float | None
    overdue: int | None
    finding: str


def _find_last_study_day(learner: LearnerResults, max_day: date) -> date | None:
    """Return the last study day of `learner`, or None.

    A day more than one day after `max_day` is ignored as a clock error.
    """
    return max(
        (day for day in map(date.fromisoformat, learner.study_days) if (day - max_day).days <= 1),
        default=None,
    )


def find_last_class_day(classroom: Classroom, today: date) -> date:
    """Return the last day on which any learner in `classroom` studied, or else `today`.

    Reports use that day as their reference date, so that a break in teaching does not mark every
    learner as behind.
    """
    return max(
        (day for learner in classroom.learners if (day := _find_last_study_day(learner, today))),
        default=today,
    )


def build_learner_rows(classroom: Classroom, as_of: date) -> list[LearnerRow]:
    """Return a row for each learner of `classroom`, with those who are behind first."""
    median_seen_count = median(len(learner.attempts) for learner in classroom.learners)
    answer_counts = Counter(
        question for learner in classroom.learners for question in learner.attempts
    )
    reached_questions = {
        question
        for question, count in answer_counts.items()
        if count >= MIN_REACHED_SHARE * len(classroom.learners)
    }
    rows = (
        _build_learner_row(learner, classroom.coverage, as_of, median_seen_count, reached_questions)
        for learner in classroom.learners
    )
    return sorted(rows, key=lambda row: (not row.finding, row.questions_seen, row.learner))


def _build_learner_row(
    learner: LearnerResults,
    coverage: Coverage,
    as_of: date,
    median_seen_count: float,
    reached_questions: set[str],
) -> LearnerRow:
    last_day = _find_last_study_day(learner, as_of)
    seen_count = len(learner.attempts)
    reference_day = last_day or as_of
    overdue_count = None
    if coverage.is_unfiltered:
        due_counts = learner.due_counts.items()
        overdue_count = sum(
            count for day, count in due_counts if (reference_day - day).days >= MIN_OVERDUE_DAYS
        )
    reasons = []
    if not seen_count:
        reasons.append("has not started")
    elif coverage.assignment:
        if seen_count < coverage.assignment.question_count:
            reasons.append(f"has answered {seen_count} of {coverage.assignment.question_count}")
    else:
        idle_days = (as_of - reference_day).days
        remaining_count = len(reached_questions.difference(learner.attempts))
        if idle_days >= MIN_IDLE_DAYS and remaining_count:
            reasons.append(
                f"no study for {idle_days} days, with "
                f"{format_count(remaining_count, 'question')} to go"
            )
        if seen_count < median_seen_count / 2:
            reasons.append(
                f"has seen {format_count(seen_count, 'question')}, where the median is "
                f"{median_seen_count:g}"
            )
        if overdue_count and overdue_count > max(MAX_OVERDUE_COUNT, seen_count / 4):
            reasons.append(f"{overdue_count} reviews overdue")
    facility = (
        fmean(attempt.is_right for attempt in learner.attempts.values()) if seen_count else None
    )
    finding = "; ".join(reasons)
    return LearnerRow(
        learner.name,
        last_day,
        len(learner.study_days),
        seen_count,
        learner.answer_count,
        facility,
        overdue_count,
        finding,
    )
