"""Selection and scoring of assignment attempts, shared by learners' screens and gradebooks."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from drill.core.ids import get_bank_id
from drill.core.tasks import Task
from drill.library.assignments import Assignment
from drill.progress.attempts import Attempt

_MAX_DATETIME = datetime.max.replace(tzinfo=UTC)


@dataclass(frozen=True)
class AttemptScore:
    """The score of one attempt.

    `tasks` are the scored tasks, with their current points and item indices. `shares` maps each
    answered question to the fraction of its points that it earned.
    """

    assignment: Assignment
    tasks: list[Task]
    shares: Mapping[str, float]

    @property
    def points_by_question(self) -> dict[str, float | None]:
        """The points that each task earned, or None if it is unanswered."""
        return {
            question: points * self.shares[question] if question in self.shares else None
            for question, _, points, _ in self.tasks
        }

    @property
    def points(self) -> float:
        return sum(points or 0 for points in self.points_by_question.values())

    @property
    def answer_count(self) -> int:
        return sum(task.question in self.shares for task in self.tasks)

    @property
    def is_complete(self) -> bool:
        return self.answer_count == self.assignment.question_count


def score_attempt(
    assignment: Assignment,
    tasks: Iterable[Task],
    shares: Mapping[str, float],
    spare_tasks: Iterable[Task] = (),
) -> AttemptScore:
    """Score `tasks` by the items and points of `assignment`, which may have been edited since.

    An answered question that is no longer in any pool is still scored if an item has fewer than
    `pick` tasks. `spare_tasks` fill any items that remain incomplete.
    """
    matching = _ItemMatching(assignment)
    # If an item's `pick` has decreased, the highest-scoring answers are kept.
    ranked_tasks = sorted(tasks, key=lambda task: -shares.get(task.question, -1))
    for task in ranked_tasks:
        matching.add_task(task, assignment.item_indices.get(task.question, ()))
    for task in ranked_tasks:
        if task.question in shares and task.question not in assignment.item_indices:
            matching.add_task(task, matching.get_vacant_indices())
    for task in spare_tasks:
        matching.add_task(task, assignment.item_indices[task.question])
    return AttemptScore(assignment, matching.get_tasks(), shares)


class _ItemMatching:
    """A maximum bipartite matching of tasks to items, whose pools may overlap."""

    def __init__(self, assignment: Assignment) -> None:
        self._items = assignment.items
        self._tasks: list[list[Task]] = [[] for _ in self._items]
        self._candidates: dict[str, list[int]] = {}

    def get_vacant_indices(self) -> list[int]:
        return [index for index in range(len(self._items)) if self._is_vacant(index)]

    def _is_vacant(self, index: int) -> bool:
        return len(self._tasks[index]) < self._items[index].pick

    def add_task(self, task: Task, indices: Iterable[int]) -> None:
        """Match `task` to one of `indices` if possible, preferring the item it was drawn for."""
        candidates = sorted(
            indices,
            key=lambda index: (self._items[index].points != task.points, index != task.item),
        )
        if candidates and task.question not in self._candidates:
            self._candidates[task.question] = candidates
            self._augment_matching(task, set())

    def _augment_matching(self, task: Task, visited: set[int]) -> bool:
        indices = [index for index in self._candidates[task.question] if index not in visited]
        visited.update(indices)
        for index in filter(self._is_vacant, indices):
            self._tasks[index].append(task)
            return True
        for index in indices:
            for slot_index, matched_task in enumerate(self._tasks[index]):
                if self._augment_matching(matched_task, visited):
                    self._tasks[index][slot_index] = task
                    return True
        return False

    def get_tasks(self) -> list[Task]:
        return [
            task._replace(points=self._items[index].points, item=index)
            for index, tasks in enumerate(self._tasks)
            for task in tasks
        ]


def filter_attempts(assignment: Assignment, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Return the `attempts` that are at `assignment`, and not at another one with the same id."""
    attempts = [attempt for attempt in attempts if attempt.assignment_id == assignment.id]
    other_titles = set(assignment.namesake_titles)
    if any(attempt.title == assignment.title for attempt in attempts):
        other_titles |= {attempt.title for attempt in attempts} - {assignment.title, ""}
    return [attempt for attempt in attempts if _is_attempt_at(assignment, attempt, other_titles)]


def _is_attempt_at(assignment: Assignment, attempt: Attempt, other_titles: set[str]) -> bool:
    """Return whether `attempt` belongs to `assignment`.

    Course ids are compared if both have one, and otherwise banks, titles and questions.
    `other_titles` are the titles of other assignments with the same id.
    """
    if assignment.course and attempt.course:
        return assignment.course == attempt.course
    assigned_banks = assignment.banks - assignment.built_in_banks
    attempted_banks = {
        get_bank_id(task.question) for task in attempt.tasks
    } - assignment.built_in_banks
    if assigned_banks & attempted_banks:
        return True
    # Any course can assign built-in questions, so a match on them is weaker than one on an
    # instructor's bank.
    if attempt.title in other_titles:
        return False
    if assigned_banks and attempted_banks:
        return False
    common_count = len(score_attempt(assignment, attempt.tasks, {}).tasks)
    if attempt.title == assignment.title:
        return common_count > 0
    return 2 * common_count >= max(len(attempt.tasks), assignment.question_count) + bool(
        attempt.title
    )


def select_attempt(assignment: Assignment, attempts: Sequence[Attempt]) -> Attempt | None:
    """Return the attempt to grade among `attempts` at `assignment`, or None if there are none.

    Several attempts arise only on unsynced machines. The earliest end time takes precedence, since
    keys are shown when an attempt ends, and then the most answers. An attempt with no answers sorts
    last.
    """
    return min(
        attempts,
        key=lambda attempt: (
            not attempt.answers,
            attempt.get_end_time(assignment.minutes) or _MAX_DATETIME,
            -len(attempt.answers),
            attempt.start_event,
        ),
        default=None,
    )


def is_late(assignment: Assignment, attempt: Attempt) -> bool:
    """Return whether the last answer of `attempt` is after the deadline of `assignment`."""
    return assignment.due is not None and attempt.last_answer_time > assignment.due.end
