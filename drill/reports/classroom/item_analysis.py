"""Item analysis: each question's facility and discrimination, and signs that it is faulty."""

from dataclasses import dataclass
from math import atanh, sqrt, tanh
from typing import NamedTuple

import numpy as np

from drill.core.question_types import compute_default_difficulty, get_type_facts
from drill.mastery.difficulty import estimate_difficulties
from drill.mastery.model import QuestionFacts
from drill.reports.classroom.first_attempts import FirstAttempt
from drill.reports.classroom.item_evidence import ItemEvidence, build_worst_case_evidence
from drill.reports.classroom.learners import Classroom
from drill.stats import wilson_ci
from drill.stats.tails import compute_critical_value

MIN_LEARNER_COUNT = 10
# A key is suspect if at least this many learners answered and all were wrong, even below
# `MIN_LEARNER_COUNT`.
MIN_ALL_WRONG_COUNT = 4
TOO_FEW_LEARNERS_FINDING = "too few learners to say"
LOW_FACILITY = 0.3
LOW_DISCRIMINATION = 0.1
# A question is suspect once this share of its learners have overruled its mark, or flagged it.
MIN_DISPUTE_SHARE = 0.1


@dataclass(frozen=True)
class QuestionRow:
    """One question's item statistics. The field names are written to CSV and JSON.

    `facility` is the proportion right. `discrimination` is the correlation between being right and
    the score on the other questions. `difficulty` is the estimate for the bank's field of that
    name.
    """

    question: str
    learners: int
    facility: float
    facility_low: float
    facility_high: float
    discrimination: float | None
    discrimination_low: float | None
    discrimination_high: float | None
    difficulty: float | None
    finding: str
    suspect: bool
    evidence: ItemEvidence | None


class Discrimination(NamedTuple):
    """A correlation, with Fisher's interval for it."""

    r: float
    low: float
    high: float


def _compute_discrimination(
    attempts: list[FirstAttempt], rest_scores: list[float]
) -> Discrimination | str:
    """Return the discrimination, or the reason why it is undefined."""
    pairs = np.column_stack([[attempt.is_right for attempt in attempts], rest_scores])
    item_scores, other_scores = pairs[~np.isnan(pairs[:, 1])].T
    if len(item_scores) < MIN_LEARNER_COUNT:
        return TOO_FEW_LEARNERS_FINDING
    if not np.ptp(item_scores):
        return "everyone is right" if item_scores[0] else "no one is right"
    if not np.ptp(other_scores):
        return "all score alike on the other questions"
    r = float(np.corrcoef(item_scores, other_scores)[0, 1])
    centre = atanh(np.clip(r, -0.999999, 0.999999))
    margin = compute_critical_value(0.95) / sqrt(len(item_scores) - 3)
    return Discrimination(r, min(r, tanh(centre - margin)), max(r, tanh(centre + margin)))


def _has_majority_wrong_answer(evidence: ItemEvidence) -> bool:
    return any(
        answer.is_specific_wrong_answer
        and answer.learner_count >= MIN_LEARNER_COUNT
        and answer.answer_count > answer.learner_count / 2
        for answer in evidence.answers
    )


def _list_statistical_findings(
    facility: float, discrimination: Discrimination | None, evidence: ItemEvidence
) -> list[str]:
    findings = []
    if discrimination:
        is_low = (
            discrimination.r < LOW_DISCRIMINATION and discrimination.high < 2.5 * LOW_DISCRIMINATION
        )
        if discrimination.high < 0:
            findings.append("stronger learners do worse: check the key")
        elif is_low and 0.1 < facility < 0.9:
            findings.append("stronger learners do no better: check the wording")
    # A difficult but valid question can also have a majority wrong answer, but it has positive
    # discrimination.
    is_discriminating = discrimination is not None and discrimination.r >= LOW_DISCRIMINATION
    if not is_discriminating and _has_majority_wrong_answer(evidence):
        findings.append("most agree on another answer: check the key")
    return findings


def _list_dispute_findings(
    attempts: list[FirstAttempt], facility: float, flagger_count: int
) -> list[str]:
    findings = []
    dispute_count = sum(attempt.is_disputed for attempt in attempts)
    if dispute_count >= max(3, MIN_DISPUTE_SHARE * len(attempts)):
        findings.append(f"{dispute_count} said “I was right”")
    if flagger_count >= max(2, MIN_DISPUTE_SHARE * len(attempts)):
        findings.append(f"{flagger_count} flagged it")
    elif flagger_count and facility < 0.5:
        findings.append("it is flagged, and most are wrong")
    return findings


def estimate_class_difficulties(classroom: Classroom) -> dict[str, float]:
    """Estimate the difficulty of each question from the first attempts in `classroom`."""
    facts: dict[str, QuestionFacts] = {}
    for learner in classroom.learners:
        for question in learner.attempts.keys() - facts.keys():
            attempt = learner.attempts[question]
            default = compute_default_difficulty(attempt.type, len(attempt.responses))
            guess_rate = get_type_facts(attempt.type).guess_rate
            facts[question] = QuestionFacts(question, "", guess_rate, default)
    return estimate_difficulties(
        [
            [(facts[question], attempt.is_right) for question, attempt in learner.attempts.items()]
            for learner in classroom.learners
        ]
    )


def build_question_row(
    classroom: Classroom,
    question: str,
    attempts: list[FirstAttempt],
    rest_scores: list[float],
    flagger_count: int,
    difficulty: float,
) -> QuestionRow:
    """Compute the item statistics and findings of `question` from `attempts`.

    `rest_scores` holds each learner's proportion right on the other questions, or NaN if there are
    none.
    """
    learner_count = len(attempts)
    right_count = sum(attempt.is_right for attempt in attempts)
    facility = right_count / learner_count
    low, high = wilson_ci(right_count, learner_count).ci
    result = _compute_discrimination(attempts, rest_scores)
    discrimination, undefined_reason = (None, result) if isinstance(result, str) else (result, "")
    evidence = build_worst_case_evidence(classroom, question)

    findings = _list_statistical_findings(facility, discrimination, evidence)
    if learner_count >= MIN_LEARNER_COUNT and high < LOW_FACILITY:
        findings.append("few are right: check the key, or teach it again")
    elif learner_count >= MIN_ALL_WRONG_COUNT and not right_count:
        findings.append("no one is right: check the key, or teach it again")
    findings += _list_dispute_findings(attempts, facility, flagger_count)

    r, r_low, r_high = discrimination or (None, None, None)
    return QuestionRow(
        question=question,
        learners=learner_count,
        facility=facility,
        facility_low=low,
        facility_high=high,
        discrimination=r,
        discrimination_low=r_low,
        discrimination_high=r_high,
        difficulty=round(difficulty, 2) if learner_count >= MIN_LEARNER_COUNT else None,
        finding="; ".join(findings) or undefined_reason,
        suspect=bool(findings),
        evidence=evidence if findings or flagger_count else None,
    )
