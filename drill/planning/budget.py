"""The daily time budget: estimated seconds per question, and the questions that fit."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import chain, zip_longest

from drill.core.ids import get_bank_id
from drill.core.question_types import TYPE_FACTS
from drill.progress import queries
from drill.workspace.workspace import Workspace

# A type's default duration has the weight of this many answers, and is averaged with the answers
# of the last PACE_WINDOW_DAYS study days.
DEFAULT_PACE_WEIGHT = 3
PACE_WINDOW_DAYS = 14
# The lowest estimate, as a fraction of the default, so that rushed answers do not inflate the plan.
MIN_PACE_FRACTION = 1 / 3


def estimate_seconds_by_type(workspace: Workspace, today: date) -> dict[str, float]:
    """Estimate the seconds per question for each question type.

    Only days before `today` count, so that the plan is stable during the day.
    """
    db = workspace.log.db
    date_range = queries.find_recent_period_start(db, today, PACE_WINDOW_DAYS), today - timedelta(1)
    seconds, timed_counts = (
        queries.sum_tallies(db, name, *date_range) for name in ("seconds", "timed")
    )
    estimates = {}
    for question_type, facts in TYPE_FACTS.items():
        default_seconds = facts.usual_seconds
        mean_seconds = (DEFAULT_PACE_WEIGHT * default_seconds + seconds[question_type]) / (
            DEFAULT_PACE_WEIGHT + timed_counts[question_type]
        )
        estimates[question_type] = max(MIN_PACE_FRACTION * default_seconds, mean_seconds)
    return estimates


def compute_seconds_spent(
    workspace: Workspace, today: date, seconds_by_type: Mapping[str, float]
) -> float:
    """Return the greater of the measured and the estimated seconds of the answers `today`.

    The estimate lets a fast learner finish when the plan is complete.
    """
    db = workspace.log.db
    answer_counts = queries.sum_tallies(db, "first", today)
    estimated_seconds = sum(
        seconds_by_type.get(question_type, 0) * count
        for question_type, count in answer_counts.items()
    )
    return max(queries.sum_tallies(db, "seconds", today).total(), estimated_seconds)


def round_robin(*iterables: Iterable[str]) -> Iterator[str]:
    """Yield one item from each of `iterables` in rotation, omitting empty strings."""
    return filter(None, chain.from_iterable(zip_longest(*iterables)))


def interleave_by_bank(questions: Iterable[str]) -> list[str]:
    """Interleave `questions` by bank, preserving the order within each bank."""
    questions_by_bank: dict[str, list[str]] = {}
    for question in questions:
        questions_by_bank.setdefault(get_bank_id(question), []).append(question)
    return list(round_robin(*questions_by_bank.values()))


class TimeBudget:
    """A budget of `seconds` to fill with questions from `types`.

    A question is added if half of its time fits or, with `at_least_one`, if it is the first. It is
    skipped if another question of its group has been added, or has been answered today.
    """

    def __init__(
        self,
        workspace: Workspace,
        seconds: float,
        types: Mapping[str, str],
        seconds_by_type: Mapping[str, float],
        *,
        at_least_one: bool,
    ) -> None:
        self._seconds = seconds
        self._types = types
        self._seconds_by_type = seconds_by_type
        self._should_add_first = at_least_one
        self._groups = workspace.library.groups
        self._added_questions: set[str] = set()
        self._question_by_group: dict[str, str] = {}
        if self._groups:
            for question in queries.list_answered_on(workspace.log.db, workspace.log.today):
                if group := self._groups.get(question):
                    self._question_by_group[group] = question
        self.used_seconds = 0.0
        self.is_full = False

    def add_questions(self, questions: Iterable[str]) -> list[str]:
        """Add `questions` in order until one does not fit, and return those added.

        The budget is then full, so that no question of lower priority is added instead.
        """
        if self.is_full:
            return []
        added_questions = []
        for question in questions:
            if question not in self._types or question in self._added_questions:
                continue
            group = self._groups.get(question)
            if group and self._question_by_group.get(group, question) != question:
                continue
            estimated_seconds = self._seconds_by_type[self._types[question]]
            is_required = self._should_add_first and not self.used_seconds
            if self.used_seconds + estimated_seconds / 2 > self._seconds and not is_required:
                self.is_full = True
                break
            self.force_add(question)
            added_questions.append(question)
        return added_questions

    def subtract_seconds(self, seconds: float) -> None:
        """Reduce the budget by `seconds`."""
        self._seconds -= seconds

    def force_add(self, question: str) -> None:
        """Add `question` even if it exceeds the budget."""
        self.used_seconds += self._seconds_by_type[self._types[question]]
        self._added_questions.add(question)
        if group := self._groups.get(question):
            self._question_by_group[group] = question
