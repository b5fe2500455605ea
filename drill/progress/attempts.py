"""A learner's attempts at assignments, read from the event log."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from drill.core.tasks import Task
from drill.progress import history
from drill.progress.events import Event, EventKind
from drill.progress.history import RenameMap
from drill.progress.log import EventLog
from drill.progress.review import PartRecord


def _compute_part_share(part: PartRecord) -> float:
    if rubric_results := part.rubric_results:
        return sum(result.is_covered for result in rubric_results) / len(rubric_results)
    return 1 if part.verdict in ("right", "carried") else 0


def compute_earned_share(parts: Sequence[PartRecord]) -> float:
    """Return the share of a question's points that `parts` earn, from 0 to 1.

    The parts have equal weights, and so do the rubric items within an open part.
    """
    return sum(map(_compute_part_share, parts)) / len(parts) if parts else 0


def _get_text(event: Event, field: str) -> str:
    value = event.body.get(field)
    return value if isinstance(value, str) else ""


def get_attempt_id(event: Event) -> str:
    """Return the id of the attempt that a review or a flag belongs to, or an empty string."""
    return _get_text(event, "assignment")


@dataclass(frozen=True)
class Attempt:
    """One learner's attempt at an assignment.

    `events` holds the event that started the attempt, and then any that revised its tasks.
    `task_lists` holds the tasks of each of those events, under their questions' current ids.
    `answers` holds the first review of each question that has one.
    """

    events: list[Event]
    task_lists: list[list[Task]]
    answers: dict[str, Event]

    @property
    def start_event(self) -> Event:
        return self.events[0]

    @property
    def id(self) -> str:
        return self.start_event.id

    @property
    def assignment_id(self) -> str:
        return _get_text(self.start_event, "assignment")

    @property
    def course(self) -> str:
        """The course's id. It is empty if there was no course file, as in release 0.2.0."""
        return _get_text(self.start_event, "course")

    @property
    def title(self) -> str:
        """The assignment's title at the start. Release 0.2.0 recorded none."""
        return _get_text(self.start_event, "title")

    @property
    def minutes(self) -> float | None:
        """The time limit that was recorded when the attempt started."""
        minutes = self.start_event.body.get("minutes")
        return minutes if isinstance(minutes, int | float) and 0 < minutes <= 1440 else None

    @cached_property
    def tasks(self) -> list[Task]:
        """One task per assigned question: the one whose seed was answered, or else the latest."""
        tasks: dict[str, Task] = {}
        for task in (task for task_list in self.task_lists for task in task_list):
            answer = self.answers.get(task.question)
            if answer is None or answer.body["seed"] == task.seed:
                tasks[task.question] = task
        return list(tasks.values())

    @cached_property
    def shares(self) -> dict[str, float]:
        """A map from each answered question to the fraction of its points earned when marked."""
        answers = self.answers.items()
        return {
            question: compute_earned_share(answer.parse_review().parts)
            for question, answer in answers
        }

    @property
    def start_time(self) -> datetime:
        return datetime.fromisoformat(self.start_event.time)

    @property
    def last_answer_time(self) -> datetime:
        """The time of the last answer, or of the start if there is none."""
        return datetime.fromisoformat(max([self.start_event, *self.answers.values()]).time)

    def is_complete(self, tasks: Iterable[Task]) -> bool:
        """Return whether every one of `tasks` has an answer."""
        return all(task.question in self.answers for task in tasks)

    def get_end_time(self, minutes: float | None) -> datetime | None:
        """Return the earlier of the first completion time and the expiry of `minutes`, or None."""
        end_times = [
            datetime.fromisoformat(max(self.answers[task.question] for task in tasks).time)
            for tasks in self.task_lists
            if tasks and self.is_complete(tasks)
        ]
        if minutes:
            end_times.append(self.start_time + timedelta(minutes=minutes))
        return min(end_times, default=None)

    def is_expired(self, minutes: float | None, now: datetime) -> bool:
        """Return whether a time limit of `minutes` has expired at `now`."""
        return minutes is not None and now - self.start_time >= timedelta(minutes=minutes)


def _group_by_attempt(events: Iterable[Event]) -> list[list[Event]]:
    """Group `assignment` events by attempt, with each attempt's start first."""
    groups: dict[str, list[Event]] = defaultdict(list)
    for event in sorted(events):
        groups[_get_text(event, "revises") or event.id].append(event)
    starts = ((event, group) for key, group in groups.items() for event in group if event.id == key)
    return [[start, *(event for event in group if event is not start)] for start, group in starts]


def _read_tasks(event: Event, rename_map: RenameMap, renames: Mapping[str, str]) -> list[Task]:
    tasks = []
    for fields in event.body["tasks"]:
        question = rename_map.resolve_question(event._replace(question=fields["question"]))
        question = renames.get(question, question)
        tasks.append(Task(question, fields["seed"], fields["points"], fields["item"]))
    return tasks


def _create_attempt(
    events: list[Event], task_lists: list[list[Task]], reviews: Iterable[Event]
) -> Attempt:
    """Create an attempt, matching `reviews` to tasks by seed, which a rename preserves."""
    questions = {task.seed: task.question for tasks in task_lists for task in tasks}
    answers: dict[str, Event] = {}
    for review in sorted(reviews):
        if (seed := review.parse_review().seed) in questions:
            answers.setdefault(questions[seed], review)
    return Attempt(events, task_lists, answers)


def find_attempts(
    events: Sequence[Event], assignment_id: str, renames: Mapping[str, str]
) -> list[Attempt]:
    """Return the attempts in `events` at any assignment called `assignment_id`, oldest first."""
    rename_map = RenameMap(events)
    reviews: dict[str, list[Event]] = defaultdict(list)
    for event in events:
        if event.is_kind(EventKind.REVIEW):
            reviews[get_attempt_id(event)].append(event)
    return [
        _create_attempt(
            group,
            [_read_tasks(event, rename_map, renames) for event in group],
            reviews[group[0].id],
        )
        for group in _group_by_attempt(
            event for event in events if event.is_kind(EventKind.ASSIGNMENT)
        )
        if group[0].body["assignment"] == assignment_id
    ]


def load_attempts(
    log: EventLog, renames: Mapping[str, str], assignment_id: str | None = None
) -> list[Attempt]:
    """Return the attempts in `log`, oldest first: all, or those under `assignment_id`.

    `renames` are those that the banks declare. The log has none for an unanswered question.
    """
    rename_map = log.load_rename_map()
    attempts = []
    for group in _group_by_attempt(history.list_events_of_kind(log.db, EventKind.ASSIGNMENT)):
        if assignment_id not in (None, group[0].body["assignment"]):
            continue
        task_lists = [_read_tasks(event, rename_map, renames) for event in group]
        questions = {task.question for tasks in task_lists for task in tasks}
        questions |= {old_id for old_id, new_id in renames.items() if new_id in questions}
        questions |= {fields["question"] for event in group for fields in event.body["tasks"]}
        condition = "where question = ? and kind = 'review' and instr(body, ?)"
        reviews = (
            review
            for question in rename_map.find_reachable_ids(rename_map.find_source_ids(questions))
            for review in history.select_events(log.db, condition, [question, group[0].id])
            if review.is_kind(EventKind.REVIEW) and get_attempt_id(review) == group[0].id
        )
        attempts.append(_create_attempt(group, task_lists, reviews))
    return attempts
