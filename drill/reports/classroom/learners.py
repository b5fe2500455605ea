"""Learners' exports, reduced to what a class report needs. One history is in memory at a time."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from drill.core.gc_tuning import pause_gc
from drill.library.assignments import Assignment
from drill.progress.attempts import Attempt, compute_earned_share, find_attempts, get_attempt_id
from drill.progress.events import Event, EventKind
from drill.progress.exports import ExportFile
from drill.progress.history import RenameMap
from drill.progress.replay import Corrections
from drill.progress.review import Review
from drill.reports.classroom.coverage import Coverage
from drill.reports.classroom.first_attempts import FirstAttempt, create_first_attempt
from drill.reports.classroom.learner_files import (
    LearnerHistory,
    LearnerIdentity,
    RosterMatcher,
    group_by_learner,
    read_history,
)
from drill.reports.scoring import filter_attempts, select_attempt
lazy from drill.reports.classroom.regrading import Regrader

type _OptionalRegrader = Regrader | None


class QuestionFlag(NamedTuple):
    """A learner's flag on a question. `review` is their answer to the flagged variant, if any."""

    question: str
    event: Event
    review: Review | None


@dataclass(frozen=True)
class RegradeNote:
    """A regrade that changed the earned share of a question's points, or has a `failure_reason`."""

    question: str
    old_share: float
    new_share: float
    failure_reason: str

    def format_description(self) -> str:
        if self.failure_reason:
            return f"{self.question} keeps its first mark, since {self.failure_reason}"
        return (
            f"{self.question} was marked again, from {self.old_share:.0%} to {self.new_share:.0%}"
        )


@dataclass
class LearnerResults:
    """One learner's results. `name` is followed by a file name if another learner shares it.

    `assignment_attempt` is the result of `select_attempt` on `assignment_attempts`, limited to the
    report's dates. `has_other_attempt` is true if the learner attempted another assignment with the
    same id, and `has_orphaned_answers` if an answer's attempt is missing from the exports.
    """

    name: str
    identity: LearnerIdentity
    due_counts: dict[date, int]
    attempts: dict[str, FirstAttempt] = field(default_factory=dict)
    study_days: set[str] = field(default_factory=set)
    answer_count: int = 0
    flags: list[QuestionFlag] = field(default_factory=list)
    regrades: list[RegradeNote] = field(default_factory=list)
    assignment_attempt: Attempt | None = None
    assignment_attempts: list[Attempt] = field(default_factory=list)
    has_other_attempt: bool = False
    has_orphaned_answers: bool = False

    @property
    def shares(self) -> dict[str, float]:
        return {question: attempt.share for question, attempt in self.attempts.items()}


@dataclass
class Classroom:
    """A class's results.

    `examples` holds a review for each question and case, preferably a miss.
    """

    coverage: Coverage
    regrader: _OptionalRegrader
    learners: list[LearnerResults] = field(default_factory=list)
    examples: dict[tuple[str, int | None], Review] = field(default_factory=dict)

    def list_first_attempts(self, question: str) -> list[FirstAttempt]:
        """Return the first attempt at `question` of each learner who answered it."""
        return [
            learner.attempts[question] for learner in self.learners if question in learner.attempts
        ]

    def add_learner(self, history: LearnerHistory) -> None:
        """Reduce `history` to the first attempts and flags within `coverage`, and store them."""
        events = history.events
        coverage = self.coverage
        learner = LearnerResults(history.identity.name, history.identity, history.due_counts)
        corrections = Corrections(events)
        rename_map = RenameMap(events)
        answers: Iterable[tuple[str, Event]]
        if coverage.assignment:
            self._find_attempt(learner, events, coverage.assignment)
            attempt = learner.assignment_attempt
            answers = attempt.answers.items() if attempt else ()
        else:
            reviews = (event for event in events if event.is_kind(EventKind.REVIEW))
            pairs = (
                (coverage.get_current_id(rename_map.resolve_question(review)), review)
                for review in reviews
            )
            answers = (pair for pair in pairs if coverage.has_question(pair[0]))
        for question, event in answers:
            if not coverage.is_in_period(event) or corrections.is_voided(event):
                continue
            learner.answer_count += 1
            learner.study_days.add(event.day)
            if question not in learner.attempts:
                review = self._regrade_review(question, event.parse_review(), learner.regrades)
                learner.attempts[question] = create_first_attempt(
                    review, is_disputed=event.id in corrections.overruled_ids
                )
                self._update_example(question, review)
        learner.flags = list(self._iter_flags(events, rename_map))
        self.learners.append(learner)

    def _find_attempt(
        self, learner: LearnerResults, events: list[Event], assignment: Assignment
    ) -> None:
        """Set the attempts of `learner` at `assignment` from `events`.

        The graded attempt is selected before the date filter is applied, so that the filter cannot
        promote a later attempt.
        """
        same_id_attempts = find_attempts(events, assignment.id, assignment.renames)
        learner.assignment_attempts = filter_attempts(assignment, same_id_attempts)
        learner.has_other_attempt = len(same_id_attempts) > len(learner.assignment_attempts)
        attempt_ids = {
            get_attempt_id(event) for event in events if event.is_kind(EventKind.REVIEW)
        } - {""}
        learner.has_orphaned_answers = not attempt_ids <= {event.id for event in events}
        if attempt := select_attempt(assignment, learner.assignment_attempts):
            is_included = self.coverage.is_in_period
            answers = {
                question: answer
                for question, answer in attempt.answers.items()
                if is_included(answer)
            }
            if answers or is_included(attempt.start_event):
                learner.assignment_attempt = replace(attempt, answers=answers)

    def _regrade_review(self, question: str, review: Review, regrades: list[RegradeNote]) -> Review:
        """Return `review` as regraded, and append any change or failure to `regrades`."""
        if self.regrader is None:
            return review
        regraded_review, failure_reason = self.regrader(question, review)
        old_share = compute_earned_share(review.parts)
        new_share = compute_earned_share(regraded_review.parts)
        if failure_reason or old_share != new_share:
            regrades.append(RegradeNote(question, old_share, new_share, failure_reason))
        return regraded_review

    def _iter_flags(self, events: list[Event], rename_map: RenameMap) -> Iterator[QuestionFlag]:
        flags = [
            event
            for event in events
            if event.is_kind(EventKind.FLAG) and self.coverage.is_in_period(event)
        ]
        answers = _find_flagged_reviews(flags, events)
        for flag in flags:
            question = self.coverage.get_current_id(rename_map.resolve_question(flag))
            review = answers.get(_get_variant_key(flag))
            if self.coverage.has_question(question):
                yield QuestionFlag(
                    question, flag, review and self._regrade_review(question, review, [])
                )

    def _update_example(self, question: str, review: Review) -> None:
        example = self.examples.get((question, review.case))
        if example is None or (example.grade != "miss" and review.grade == "miss"):
            self.examples[question, review.case] = review


def _get_variant_key(event: Event) -> tuple[str | None, str]:
    # The seed is converted to a string, since an untrusted file can hold any JSON value there.
    return event.question, str(event.body.get("seed"))


def _find_flagged_reviews(
    flags: list[Event], events: list[Event]
) -> dict[tuple[str | None, str], Review]:
    """Return the first review of each flagged variant.

    An undone review still records the prompt.
    """
    if not flags:
        return {}
    flagged_variants = set(map(_get_variant_key, flags))
    return {
        _get_variant_key(event): event.parse_review()
        for event in reversed(events)
        if event.is_kind(EventKind.REVIEW) and _get_variant_key(event) in flagged_variants
    }


def read_class(
    files: Sequence[ExportFile],
    classrooms: Sequence[Classroom],
    match_roster: RosterMatcher | None,
    report_progress: Callable[[int, int], None],
) -> list[str]:
    """Add the learners in `files` to each of `classrooms`. Return the errors of unread files."""
    errors: list[str] = []
    with pause_gc():
        groups = group_by_learner(files, match_roster, errors)
        for index, submissions in enumerate(groups):
            report_progress(index, len(groups))
            if history := read_history(submissions, errors):
                for classroom in classrooms:
                    classroom.add_learner(history)
    for learners in (classroom.learners for classroom in classrooms):
        name_counts = Counter(learner.name for learner in learners)
        file_counts = Counter(learner.identity.files[0].name for learner in learners)
        for learner in learners:
            file = learner.identity.files[0]
            if name_counts[learner.name] > 1:
                learner.name += f" ({file.name if file_counts[file.name] == 1 else file})"
    return errors
