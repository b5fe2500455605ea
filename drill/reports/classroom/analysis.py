"""Analysis of a class's first attempts, as the rows of each table in its report.

The field names of the row classes are written to CSV and JSON.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from statistics import fmean

import numpy as np

from drill.core.ids import get_bank_id
from drill.progress.review import RubricItemResult
from drill.reports.classroom.first_attempts import FirstAttempt
from drill.reports.classroom.item_analysis import (
    MIN_LEARNER_COUNT,
    TOO_FEW_LEARNERS_FINDING,
    QuestionRow,
    build_question_row,
    estimate_class_difficulties,
)
from drill.reports.classroom.item_evidence import ItemEvidence, build_item_evidence
from drill.reports.classroom.learners import Classroom
from drill.reports.classroom.pace import LearnerRow, build_learner_rows, find_last_class_day
from drill.stats import wilson_ci


@dataclass(frozen=True)
class IdeaRow:
    """The class's facility on one tag or bank, with its confidence interval."""

    idea: str
    learners: int
    facility: float
    facility_low: float
    facility_high: float
    finding: str


@dataclass(frozen=True)
class WrongAnswerRow:
    """A wrong answer given `times` times.

    `learners` counts those who answered this question and case.
    """

    question: str
    part: str
    slip: str
    text: str
    times: int
    learners: int
    case: int | None


@dataclass(frozen=True)
class RubricItemRow:
    """A rubric item that `times` of the `learners` who marked by rubric missed."""

    question: str
    part: str
    point: int
    text: str
    times: int
    learners: int
    case: int | None


@dataclass(frozen=True)
class FlagRow:
    """A learner's flag. `evidence` is None if the learner never answered the flagged variant."""

    question: str
    learner: str
    day: str
    text: str
    seed: int | None
    evidence: ItemEvidence | None


@dataclass(frozen=True)
class RegradeRow:
    """One effect of regrading on a question: `times` answers have this `finding`."""

    question: str
    finding: str
    times: int


@dataclass(frozen=True)
class ClassAnalysis:
    """The tables of a class report, each sorted by descending priority for the instructor.

    `coverage_text` describes the filter that selected the answers.
    """

    as_of: date
    coverage_text: str
    learners: list[LearnerRow]
    questions: list[QuestionRow]
    ideas: list[IdeaRow]
    wrong_answers: list[WrongAnswerRow]
    missed_items: list[RubricItemRow]
    flags: list[FlagRow]
    regrades: list[RegradeRow]


def analyse_class(classroom: Classroom, today: date) -> ClassAnalysis:
    """Build every table of the class report for `classroom`."""
    as_of = find_last_class_day(classroom, today)
    flags = _build_flag_rows(classroom)
    flagger_counts = Counter(
        question for question, _ in {(row.question, row.learner) for row in flags}
    )
    attempts: dict[str, list[FirstAttempt]] = defaultdict(list)
    rest_scores: dict[str, list[float]] = defaultdict(list)
    for learner in classroom.learners:
        other_count = len(learner.attempts) - 1
        right_count = sum(attempt.is_right for attempt in learner.attempts.values())
        for question, attempt in learner.attempts.items():
            attempts[question].append(attempt)
            rest_scores[question].append(
                (right_count - attempt.is_right) / other_count if other_count else np.nan
            )
    difficulties = estimate_class_difficulties(classroom)
    questions: list[QuestionRow] = []
    wrong_answers: list[WrongAnswerRow] = []
    missed_items: list[RubricItemRow] = []
    for question, question_attempts in attempts.items():
        questions.append(
            build_question_row(
                classroom,
                question,
                question_attempts,
                rest_scores[question],
                flagger_counts[question],
                difficulties[question],
            )
        )
        wrong_answers += _iter_wrong_answer_rows(question, question_attempts)
        missed_items += _iter_rubric_item_rows(question, question_attempts)
    return ClassAnalysis(
        as_of,
        classroom.coverage.format_description(),
        build_learner_rows(classroom, as_of),
        sorted(questions, key=_get_question_sort_key),
        sorted(
            _iter_idea_rows(classroom), key=lambda row: (bool(row.finding), row.facility, row.idea)
        ),
        sorted(wrong_answers, key=lambda row: (-row.times, row.question, row.text)),
        sorted(missed_items, key=lambda row: (-row.times, row.learners, row.question, row.point)),
        flags,
        _build_regrade_rows(classroom),
    )


def _get_question_sort_key(row: QuestionRow) -> tuple[bool, float, float, str]:
    """Return a sort key: suspect rows first by discrimination, then the rest by facility."""
    discrimination = (row.discrimination or 0) if row.suspect else 0
    return not row.suspect, discrimination, row.facility, row.question


def _build_regrade_rows(classroom: Classroom) -> list[RegradeRow]:
    findings: Counter[tuple[str, str]] = Counter()
    for learner in classroom.learners:
        for regrade in learner.regrades:
            if regrade.failure_reason:
                finding = f"the first mark stands, since {regrade.failure_reason}"
            else:
                finding = "marked up" if regrade.new_share > regrade.old_share else "marked down"
            findings[regrade.question, finding] += 1
    return [RegradeRow(*finding, count) for finding, count in sorted(findings.items())]


def _build_flag_rows(classroom: Classroom) -> list[FlagRow]:
    rows = []
    for learner in classroom.learners:
        for question, event, review in learner.flags:
            seed = event.body.get("seed")
            rows.append(
                FlagRow(
                    question,
                    learner.name,
                    event.day,
                    event.body["note"],
                    seed if isinstance(seed, int) else None,
                    build_item_evidence(classroom, question, review) if review else None,
                )
            )
    return sorted(rows, key=lambda row: (row.question, row.learner, row.day, row.text))


def _iter_wrong_answer_rows(
    question: str, attempts: list[FirstAttempt]
) -> Iterator[WrongAnswerRow]:
    learner_counts = Counter(attempt.case for attempt in attempts)
    answer_counts: Counter[tuple[int | None, str, str, str]] = Counter()
    # A choice's text may contain random values, so one text represents each authored index.
    choice_texts: dict[tuple[int | None, str, int], str] = {}
    for attempt in attempts:
        for response in attempt.responses:
            if response.verdict != "wrong":
                continue
            part_key = attempt.case, response.part
            if response.mistake:
                answer_counts[*part_key, "mistake", response.mistake] += 1
            if response.type == "text" and response.display_text is not None:
                answer_counts[*part_key, "wrong text", response.display_text] += 1
            for index, text in response.wrong_choices:
                answer_counts[
                    *part_key, "wrong choice", choice_texts.setdefault((*part_key, index), text)
                ] += 1
    for (case, part, kind, text), count in answer_counts.items():
        yield WrongAnswerRow(question, part, kind, text, count, learner_counts[case], case)


def _iter_rubric_item_rows(question: str, attempts: list[FirstAttempt]) -> Iterator[RubricItemRow]:
    results_by_item: dict[tuple[int | None, str, int], list[RubricItemResult]] = defaultdict(list)
    for attempt in attempts:
        for response in attempt.responses:
            for result in response.rubric_results:
                results_by_item[attempt.case, response.part, result.item_index].append(result)
    for (case, part, index), results in results_by_item.items():
        if miss_count := sum(not result.is_covered for result in results):
            yield RubricItemRow(
                question, part, index + 1, results[0].text, miss_count, len(results), case
            )


def _iter_idea_rows(classroom: Classroom) -> Iterator[IdeaRow]:
    """Yield a row per tag in `classroom`, or per bank for untagged questions.

    One learner's answers are correlated, so their mean is treated as one observation.
    """
    scores: dict[str, list[float]] = defaultdict(list)
    for learner in classroom.learners:
        outcomes_by_idea: dict[str, list[bool]] = defaultdict(list)
        for question, attempt in learner.attempts.items():
            for idea in attempt.tags or [get_bank_id(question)]:
                outcomes_by_idea[idea].append(attempt.is_right)
        for idea, outcomes in outcomes_by_idea.items():
            scores[idea].append(sum(outcomes) / len(outcomes))
    for idea, shares in scores.items():
        learner_count = len(shares)
        mean = fmean(shares)
        variance = float(np.var(shares))
        # Wilson's interval, on the effective sample size of Bernoulli trials.
        effective_n = learner_count
        if variance > 1e-12 and learner_count >= MIN_LEARNER_COUNT:
            effective_n = round(learner_count * mean * (1 - mean) / variance)
        low, high = wilson_ci(round(mean * effective_n), effective_n).ci
        finding = TOO_FEW_LEARNERS_FINDING if learner_count < MIN_LEARNER_COUNT else ""
        yield IdeaRow(idea, learner_count, mean, min(low, mean), max(high, mean), finding)
