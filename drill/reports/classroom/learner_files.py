"""A class's export files, grouped by learner, and the events that they contain."""

import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from drill.core.errors import DrillError
from drill.core.sanitize import sanitize_line
from drill.progress.events import Event, EventKind
from drill.progress.exports import ExportFile, ExportHeader, derive_learner_id, open_export

MAX_LEARNER_NAME_LENGTH = 80


class RosterMatch(NamedTuple):
    """The roster index of an export's student, or None with the `reason`.

    `is_exact` is true if it matched by id, login or email address, and not by name.
    """

    student_index: int | None
    is_exact: bool = False
    reason: str = ""


type RosterMatcher = Callable[[ExportFile, str], RosterMatch]


class Submission(NamedTuple):
    """One export file. `learner_ids` identify its home: see `derive_learner_id`."""

    file: ExportFile
    header: ExportHeader
    name: str
    learner_ids: Collection[str]
    match: RosterMatch


@dataclass(frozen=True)
class LearnerIdentity:
    """One learner's `submissions`, sorted by descending event count."""

    submissions: list[Submission]

    @property
    def name(self) -> str:
        return self.submissions[0].name

    @property
    def files(self) -> list[ExportFile]:
        return [submission.file for submission in self.submissions]

    @property
    def match(self) -> RosterMatch:
        matches = (submission.match for submission in self.submissions)
        return min(matches, key=lambda match: match.student_index is None)

    @property
    def home_count(self) -> int:
        """The number of unrelated homes that the exports with answers are from."""
        return len(
            find_components(
                [
                    submission.learner_ids
                    for submission in self.submissions
                    if submission.learner_ids
                ]
            )
        )

    @property
    def is_ambiguous(self) -> bool:
        """Whether exports from unrelated homes were grouped by a name match on the roster."""
        matches = (
            submission.match
            for submission in self.submissions
            if submission.match.student_index is not None
        )
        return self.home_count > 1 and not all(match.is_exact for match in matches)

    @property
    def duplicate_notice(self) -> str | None:
        """A notice that several files count as one learner, or None if there is one file."""
        files = self.files
        if len(files) == 1:
            return None
        if len(files) == 2:
            notice = f"{files[0]} and {files[1]} are both"
        else:
            notice = f"{files[0]} and {len(files) - 1:,} other files are all"
        notice += f" {self.name}'s, and count once."
        if self.home_count > 1:
            return f"{notice} They are from different computers, and name the same student."
        if len(names := {submission.name for submission in self.submissions}) > 1:
            notice += (
                f" They are under different names ({', '.join(sorted(names))}): if those are two "
                "people, one of them copied the other's drill folder."
            )
        return notice


@dataclass
class LearnerHistory:
    """One learner's `events` in replay order, and the number of questions due on each day."""

    identity: LearnerIdentity
    events: list[Event]
    due_counts: dict[date, int]


def find_components(id_sets: Sequence[Collection[object]]) -> list[list[int]]:
    """Return the indices of `id_sets`, in groups that are connected by shared ids."""
    parents = list(range(len(id_sets)))

    def find_root(index: int) -> int:
        while parents[index] != index:
            parents[index] = parents[parents[index]]
            index = parents[index]
        return index

    first_indices: dict[object, int] = {}
    for index, ids in enumerate(id_sets):
        for shared_id in ids:
            parents[find_root(index)] = find_root(first_indices.setdefault(shared_id, index))
    groups = defaultdict(list)
    for index in range(len(id_sets)):
        groups[find_root(index)].append(index)
    return list(groups.values())


def _read_submission(file: ExportFile, match_roster: RosterMatcher | None) -> Submission:
    export = open_export(file)
    ids = export.header.learner_ids
    if not ids:
        # An export from release 0.1.0 has no learner id in its header, so the ids are derived from
        # its reviews.
        reviews = sorted(
            (event for event in export.events if event.is_kind(EventKind.REVIEW)), reverse=True
        )
        ids = list(
            map(derive_learner_id, {review.device: review.id for review in reviews}.values())
        )
    name = sanitize_line(export.header.learner)[:MAX_LEARNER_NAME_LENGTH] or file.stem
    match = match_roster(file, name) if match_roster else RosterMatch(None)
    return Submission(file, export.header, name, ids, match)


def group_by_learner(
    files: Iterable[ExportFile], match_roster: RosterMatcher | None, errors: list[str]
) -> list[list[Submission]]:
    """Group `files` by the student that `match_roster` returns, or else by learner id.

    The error message of each unreadable file is appended to `errors`.
    """
    submissions = []
    for file in files:
        try:
            submissions.append(_read_submission(file, match_roster))
        except DrillError as error:
            errors.append(str(error))
    # An export with no answers has no id, so it is grouped with a learner of the same name.
    ids_by_name = {
        submission.name: submission.learner_ids
        for submission in submissions
        if submission.learner_ids
    }
    id_sets = [
        submission.learner_ids or ids_by_name.get(submission.name, [submission.name])
        for submission in submissions
    ]
    groups: dict[tuple[str, int], list[Submission]] = defaultdict(list)
    for component in find_components(id_sets):
        students = {submissions[index].match.student_index for index in component} - {None}
        only_student = students.pop() if len(students) == 1 else None
        for submission in (submissions[index] for index in component):
            student = (
                only_student
                if submission.match.student_index is None
                else submission.match.student_index
            )
            groups[("home", component[0]) if student is None else ("student", student)].append(
                submission
            )
    return list(groups.values())


def _get_submission_sort_key(submission: Submission) -> tuple[int, tuple[int, ...]]:
    """Return a sort key of the event count, then the modification time.

    Of two exports with the same events, the later may correct the learner's name.
    """
    file = submission.file
    if isinstance(file, zipfile.Path):
        return submission.header.event_count, file.root.getinfo(file.at).date_time
    modified_time = datetime.fromtimestamp(file.stat().st_mtime)
    return submission.header.event_count, (
        *modified_time.timetuple()[:6],
        modified_time.microsecond,
    )


def read_history(submissions: Sequence[Submission], errors: list[str]) -> LearnerHistory | None:
    """Join the events of one learner's `submissions`. Return None if none can be read."""
    readable_submissions = []
    events: dict[str, Event] = {}
    due_counts: Counter[date] = Counter()
    covered_questions: set[str] = set()
    for submission in sorted(submissions, key=_get_submission_sort_key, reverse=True):
        try:
            file_events = {event.id: event for event in open_export(submission.file).events}
        except DrillError as error:
            errors.append(str(error))
            continue
        events |= file_events
        readable_submissions.append(submission)
        # Due counts come from the largest export, and from any with a disjoint set of questions.
        questions = {event.question for event in file_events.values() if event.question}
        if covered_questions.isdisjoint(questions):
            due_counts.update(submission.header.due_counts)
            covered_questions |= questions
    return (
        LearnerHistory(LearnerIdentity(readable_submissions), sorted(events.values()), due_counts)
        if readable_submissions
        else None
    )
