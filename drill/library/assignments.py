"""An assignment with its questions resolved in a library, and the drawing of its tasks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import NamedTuple

from drill.core.course import COURSE_FILE_NAME, CourseFile, find_course
from drill.core.deadlines import CourseTime
from drill.core.errors import DiagnosticsError, DrillError
from drill.core.ids import get_bank_id
from drill.core.limits import MAX_ASSIGNED_QUESTIONS, SEED_COUNT
from drill.core.question_types import TYPE_FACTS
from drill.core.tasks import Task
from drill.core.text_format import format_count
from drill.library.catalogue import AssignmentEntry, ItemEntry, is_yaml
from drill.library.library import Library
lazy from drill.bank.loader import load_file
lazy from drill.bank.origin import Diagnostic
lazy from drill.library.indexing import create_assignment_entry


class AssignmentItem(NamedTuple):
    """A pool of `questions`, of which `pick` are drawn for `points` each."""

    questions: list[str]
    pick: int
    points: float


@dataclass(frozen=True)
class Assignment:
    """A resolved assignment.

    `title` is plain text, `instructions` is Markdown, and `course` is its course's id or empty.

    `groups` and `renames` are the library's. `namesake_titles` holds the titles of the other
    assignments in the library that have the same `id`.
    """

    id: str
    title: str
    instructions: str
    opens: CourseTime | None
    due: CourseTime | None
    minutes: float | None
    items: list[AssignmentItem]
    groups: dict[str, str]
    course: str = ""
    timezone: str = ""
    renames: Mapping[str, str] = field(default_factory=dict)
    built_in_banks: frozenset[str] = frozenset()
    namesake_titles: frozenset[str] = frozenset()

    @property
    def out_of(self) -> float:
        return sum(item.pick * item.points for item in self.items)

    @property
    def question_count(self) -> int:
        return sum(item.pick for item in self.items)

    @cached_property
    def item_indices(self) -> dict[str, list[int]]:
        """A map from each question id to the indices of the `items` whose pools contain it."""
        indices: dict[str, list[int]] = {}
        for index, item in enumerate(self.items):
            for question in item.questions:
                indices.setdefault(question, []).append(index)
        return indices

    @cached_property
    def banks(self) -> frozenset[str]:
        return frozenset(map(get_bank_id, self.item_indices))

    def draw_tasks(self, seed: int) -> list[Task]:
        """Draw one learner's tasks from `seed`, each with its own seed.

        No question or group is drawn twice.
        """
        rng = Random(seed)
        tasks = []
        used_groups = set[str]()
        for index in _sort_by_pool_size(self.items):
            pool, pick, points = self.items[index]
            drawn_count = 0
            for question in rng.sample(pool, len(pool)):
                group = self.groups.get(question, question)
                if drawn_count < pick and (len(pool) == 1 or group not in used_groups):
                    tasks.append(Task(question, rng.randrange(SEED_COUNT), points, index))
                    used_groups.add(group)
                    drawn_count += 1
        return sorted(tasks, key=lambda task: task.item)


def _sort_by_pool_size(items: list[AssignmentItem]) -> list[int]:
    """Return the indices of `items`, smallest pool first, so that a larger one cannot exhaust
    it.
    """
    return sorted(range(len(items)), key=lambda index: len(items[index].questions))


def is_assignment_file(file: Path) -> bool:
    """Return whether the loader classifies `file` as an assignment, valid or not."""
    return load_file(file).is_assignment


def find_assignment_file(library: Library, name: str) -> Path | None:
    """Return the file at the path `name`, or that of the assignment in `library` with that id."""
    path = Path(name)
    if is_yaml(path):
        is_topic = bool(library.resolve_topics([name], strict=False).types)
        if path.exists() or not is_topic:
            return path
    files = [file for file, entry in library.assignments.items() if entry.id == name]
    if len(files) > 1:
        paths = ", ".join(map(str, files))
        raise DrillError(f"Several assignments are called `{name}`. Name one by its file: {paths}.")
    return files[0] if files else None


def resolve_assignment(
    entry: AssignmentEntry, course: CourseFile | None, library: Library
) -> Assignment:
    """Resolve the items of `entry` in `library`, without validating them or parsing any YAML.

    An item that names an unknown question or topic gets an empty pool.
    """
    items = []
    for item in entry.items:
        try:
            pool = _resolve_pool(item, library)
        except DrillError:
            pool = []
        items.append(AssignmentItem(pool, item.pick, item.points))
    timezone = course.timezone if course else ""
    titles = {other.title for other in library.assignments.values() if other.id == entry.id}
    return Assignment(
        entry.id,
        entry.title,
        entry.instructions,
        CourseTime.from_iso(entry.opens, timezone),
        CourseTime.from_iso(entry.due, timezone),
        entry.minutes,
        items,
        library.groups,
        course.id if course else "",
        timezone,
        library.renames,
        frozenset(bank.id for bank in library.banks.values() if bank.is_built_in),
        frozenset(titles - {entry.title}),
    )


def read_assignment(file: Path, library: Library) -> Assignment:
    """Read and validate the assignment in `file`, and resolve its items in `library`."""
    load_result = load_file(file)
    if load_result.errors:
        raise DiagnosticsError(load_result.errors)
    if load_result.assignment is None:
        raise DrillError(f"{file} is a bank. An assignment's file starts with `assignment:`.")
    entry = create_assignment_entry(load_result.assignment)
    assignment = resolve_assignment(entry, find_course(file.parent), library)
    diagnostics = list(_check_items(entry, assignment, library))
    diagnostics = diagnostics or _check_pool_sizes(assignment.items, library.groups)
    diagnostics += _check_times(assignment)
    if diagnostics:
        raise DiagnosticsError(load_result.source.locate_diagnostics((), diagnostics))
    return assignment


def has_open_part(library: Library, question: str) -> bool:
    """Return whether any part of `question` is self-marked."""
    return (
        TYPE_FACTS[library.types[question]].is_self_marked
        or question in library.banks[get_bank_id(question)].partly_open
    )


def _resolve_pool(item: ItemEntry, library: Library) -> list[str]:
    if item.question:
        return [library.resolve_question(item.question)]
    selected = library.select_questions(item.topics)
    return [question for question in selected if not has_open_part(library, question)]


def _check_items(
    entry: AssignmentEntry, assignment: Assignment, library: Library
) -> Iterator[Diagnostic]:
    for index, item in enumerate(entry.items):
        try:
            if not assignment.items[index].questions:
                _resolve_pool(item, library)
        except DrillError as error:
            broken = "".join(f"\n  {problem}" for problem in library.diagnostics[:1])
            cause = f" A bank that cannot be read may be the cause:{broken}" if broken else ""
            yield Diagnostic(("questions", index), f"{error}{cause}")
    if assignment.question_count > MAX_ASSIGNED_QUESTIONS:
        message = f"An assignment can ask at most {MAX_ASSIGNED_QUESTIONS} questions."
        yield Diagnostic(("questions",), message)


def _check_times(assignment: Assignment) -> Iterator[Diagnostic]:
    opens = assignment.opens
    due = assignment.due
    for field_name, course_time in (("opens", opens), ("due", due)):
        if course_time and course_time.has_time and not assignment.timezone:
            message = (
                f"`{field_name}` has a time of day, which needs the course's time zone. Write "
                f'timezone = "Europe/Berlin", or your own zone, in {COURSE_FILE_NAME}.'
            )
            yield Diagnostic((field_name,), message)
    if opens and due and due.end <= opens.start:
        message = f"The assignment is due before it opens on {opens}. Change one of the dates."
        yield Diagnostic(("due",), message)


def _check_pool_sizes(items: list[AssignmentItem], groups: dict[str, str]) -> list[Diagnostic]:
    """Return a diagnostic for each item whose pool the earlier draws could exhaust."""
    diagnostics = []
    fixed_questions: set[str] = set()
    pick_counts: Counter[frozenset[str]] = Counter()
    for index in _sort_by_pool_size(items):
        pool, pick, _ = items[index]
        pool_groups = frozenset(groups.get(question, question) for question in pool)
        taken_count = sum(
            min(count, len(pool_groups & other_groups))
            for other_groups, count in pick_counts.items()
        )
        remaining_count = max(0, len(pool_groups) - taken_count)
        if len(pool) == 1 == pick:
            if pool[0] in fixed_questions:
                diagnostics.append(
                    Diagnostic(
                        ("questions", index),
                        f"`{pool[0]}` is asked twice. Remove one of the entries.",
                    )
                )
            fixed_questions.add(pool[0])
        elif remaining_count < pick:
            message = (
                f"This picks {pick}, but may have only "
                f"{format_count(remaining_count, 'question')} to pick from. "
                "Open questions, and those that another item can take, do not count."
            )
            diagnostics.append(Diagnostic(("questions", index), message))
        pick_counts[pool_groups] += pick
    return diagnostics
