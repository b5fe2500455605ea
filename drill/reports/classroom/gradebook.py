"""Each learner's points. An unanswered question scores zero."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from drill.core.ids import get_bank_id
from drill.core.sanitize import sanitize_line
from drill.core.text_format import format_count
from drill.library.assignments import Assignment
from drill.progress.attempts import Attempt
from drill.reports.classroom.learner_files import LearnerIdentity
from drill.reports.classroom.learners import Classroom, LearnerResults
from drill.reports.scoring import AttemptScore, is_late, score_attempt

# An answer that was submitted at the time limit may be logged slightly after it.
GRACE_MINUTES = 1
_EPSILON = 1e-9


@dataclass(frozen=True)
class LearnerScore:
    """One learner's score. `points_by_question` has None for an unanswered question.

    If `is_known` is false, the exports do not determine the score, and no grade is written.
    `warning` is the note that must also reach the instructor in formats that have no notes.
    """

    learner: str
    identity: LearnerIdentity
    max_points: float
    points_by_question: dict[str, float | None] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_late: bool = False
    is_known: bool = True
    warning: str = ""

    @property
    def points(self) -> float:
        return sum(points or 0 for points in self.points_by_question.values())

    @property
    def answered_count(self) -> int:
        return sum(points is not None for points in self.points_by_question.values())

    def to_json(self) -> dict[str, object]:
        return {
            "learner": self.learner,
            "points": round(self.points, 6) if self.is_known else None,
            "out_of": self.max_points,
            "late": self.is_late,
            "answered": self.answered_count,
            "notes": "; ".join(self.notes),
            "questions": {
                question: points and round(points, 6)
                for question, points in self.points_by_question.items()
            },
        }


@dataclass(frozen=True)
class Gradebook:
    """A class's scores.

    `questions` are the columns, in the order of the assignment or the banks.
    """

    title: str
    max_points: float
    questions: list[str]
    scores: list[LearnerScore]


def build_gradebook(classroom: Classroom) -> Gradebook:
    """Score every learner of `classroom` on its assignment, or else on their practice."""
    learners = sorted(classroom.learners, key=lambda learner: learner.name.casefold())
    if assignment := classroom.coverage.assignment:
        attempts = (learner.assignment_attempt for learner in learners)
        owner_counts = Counter(attempt.id for attempt in attempts if attempt)
        scores = [_score_assignment(learner, assignment, owner_counts) for learner in learners]
        assigned_questions = dict.fromkeys(
            question for score in scores for question in score.points_by_question
        )
        questions = [
            question for question in assignment.item_indices if question in assigned_questions
        ]
        questions += [
            question for question in assigned_questions if question not in assignment.item_indices
        ]
        return Gradebook(assignment.title, assignment.out_of, questions, scores)
    questions = _list_practice_questions(classroom)
    scores = [_score_practice(learner, questions) for learner in learners]
    return Gradebook(
        ", ".join(classroom.coverage.banks) or "drill", len(questions), questions, scores
    )


def combine_gradebooks(gradebooks: Mapping[str, Gradebook]) -> Gradebook:
    """Combine `gradebooks`, built from the same exports, with one column per assignment id."""
    out_of = sum(gradebook.max_points for gradebook in gradebooks.values())
    totals = []
    for scores in zip(*(gradebook.scores for gradebook in gradebooks.values()), strict=True):
        scores_by_id = dict(zip(gradebooks, scores, strict=True))
        known_scores = {
            assignment_id: score for assignment_id, score in scores_by_id.items() if score.is_known
        }
        points = {
            assignment_id: score.points if score.answered_count else None
            for assignment_id, score in known_scores.items()
        }
        notes = [
            f"{assignment_id}: late"
            for assignment_id, score in scores_by_id.items()
            if score.is_late
        ]
        notes += [
            f"{assignment_id}: {note}"
            for assignment_id, score in scores_by_id.items()
            for note in score.notes
        ]
        has_late_score = any(score.is_late for score in scores)
        first_score = scores[0]
        totals.append(
            LearnerScore(
                first_score.learner,
                first_score.identity,
                out_of,
                points,
                notes,
                has_late_score,
                bool(known_scores),
            )
        )
    return Gradebook(", ".join(gradebooks), out_of, list(gradebooks), totals)


def _list_practice_questions(classroom: Classroom) -> list[str]:
    """Return every question of the selected banks, plus the answered questions of other banks."""
    banks = classroom.coverage.banks
    answered_questions = {
        question for learner in classroom.learners for question in learner.attempts
    }
    other_questions = (
        question for question in sorted(answered_questions) if not banks.get(get_bank_id(question))
    )
    return [*(question for questions in banks.values() for question in questions), *other_questions]


def _create_score(
    learner: LearnerResults, points: dict[str, float | None], out_of: float
) -> LearnerScore:
    notes = [
        regrade.format_description() for regrade in learner.regrades if regrade.question in points
    ]
    attempts = (attempt for question, attempt in learner.attempts.items() if question in points)
    if self_marked_count := sum(attempt.is_self_marked for attempt in attempts):
        notes.append(f"{format_count(self_marked_count, 'question')} marked by the learner")
    return LearnerScore(learner.name, learner.identity, out_of, points, notes)


def _score_practice(learner: LearnerResults, questions: list[str]) -> LearnerScore:
    shares = learner.shares
    points = {question: shares.get(question) for question in questions}
    return _create_score(learner, points, len(questions))


def _score_assignment(
    learner: LearnerResults, assignment: Assignment, owner_counts: Counter[str]
) -> LearnerScore:
    """Score `learner` by the points, pools and dates of `assignment`, not those in their export."""
    attempt = learner.assignment_attempt
    empty_score = LearnerScore(learner.name, learner.identity, assignment.out_of)
    if reason := _find_unscorable_reason(learner, assignment, owner_counts):
        warning = f"no score, since {reason}"
        return replace(empty_score, notes=[warning], is_known=False, warning=warning)
    if attempt is None:
        score = replace(empty_score, notes=["not started"])
    else:
        result = score_attempt(assignment, attempt.tasks, learner.shares)
        score = _create_score(learner, result.points_by_question, assignment.out_of)
        notes = [*score.notes, *_iter_irregularities(attempt, result)]
        score = replace(score, notes=notes, is_late=is_late(assignment, attempt))
    if warning := _compare_with_displayed_score(score, learner.assignment_attempts):
        return replace(score, notes=[*score.notes, warning], warning=warning)
    return score


def _find_unscorable_reason(
    learner: LearnerResults, assignment: Assignment, owner_counts: Counter[str]
) -> str:
    """Return why the exports of `learner` do not determine a score on `assignment`, or "".

    `owner_counts` maps each attempt id to the number of learners whose exports contain it.
    """
    identity = learner.identity
    if attempt := learner.assignment_attempt:
        if owner_counts[attempt.id] > 1:
            return "the same attempt is in another student's export"
        devices = {
            candidate.start_event.device
            for candidate in learner.assignment_attempts
            if candidate.answers
        }
        if identity.is_ambiguous and len(devices) > 1:
            files = " and ".join(map(str, identity.files))
            return f"{files} hold different attempts, and may be different people's"
    elif learner.assignment_attempts:
        return ""
    elif learner.has_other_attempt:
        return f"their attempt called `{assignment.id}` is for another course or other questions"
    else:
        limits = [set(submission.header.limited_to) for submission in identity.submissions]
        names = set[str]().union(*limits)
        banks = assignment.banks - assignment.built_in_banks
        # Release 0.2.0 could export a bank's answers without the attempt that they are in.
        has_banks = banks and banks <= names and not learner.has_orphaned_answers
        if all(limits) and not (has_banks or names & {assignment.id, assignment.course}):
            return f"their export is limited to {sanitize_line(', '.join(sorted(names)))[:200]}"
    return ""


def _compare_with_displayed_score(score: LearnerScore, attempts: list[Attempt]) -> str:
    """Return a warning if `score` is below one that drill showed for any of `attempts`."""
    for attempt in attempts:
        for tasks in attempt.task_lists:
            if not (attempt.is_complete(tasks) or attempt.minutes):
                continue
            points = sum(task.points * attempt.shares.get(task.question, 0) for task in tasks)
            out_of = sum(task.points for task in tasks)
            is_share_lower = score.points * out_of < points * score.max_points - _EPSILON
            if is_share_lower or score.points < points - _EPSILON:
                return f"lower than the {round(points, 2):g} of {out_of:g} that they were shown"
    return ""


def _iter_irregularities(attempt: Attempt, score: AttemptScore) -> Iterator[str]:
    assignment = score.assignment
    counted_questions = score.points_by_question
    for question in attempt.answers:
        if question not in counted_questions:
            yield f"{question} does not count, since the assignment has no room for it"
        elif question not in assignment.item_indices:
            yield f"{question} counts, although the assignment no longer asks it"
    if missing_count := assignment.question_count - len(score.tasks):
        yield (
            f"{format_count(missing_count, 'question')} of the assignment not given to this "
            f"learner, "
            "and counted as zero"
        )
    if assignment.opens and attempt.start_time < assignment.opens.start:
        yield f"started on {attempt.start_event.day}, before it opened"
    minutes = (attempt.last_answer_time - attempt.start_time).total_seconds() / 60
    if assignment.minutes and minutes > assignment.minutes + GRACE_MINUTES:
        yield f"took {minutes:,.0f} minutes, where {assignment.minutes:g} are allowed"
