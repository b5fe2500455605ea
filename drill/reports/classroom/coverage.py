"""The filter that selects the answers in a class report."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from drill.core.deadlines import CourseTime
from drill.core.ids import get_bank_id
from drill.library.assignments import Assignment
from drill.progress.events import Event


@dataclass(frozen=True)
class Coverage:
    """A filter on a class's answers, which by default includes all of them.

    `banks` maps each selected bank to its questions, where they are known. `renames` are the
    instructor's, which a learner's copy of a bank may not have yet.
    """

    banks: Mapping[str, list[str]] = field(default_factory=dict)
    since: CourseTime | None = None
    until: CourseTime | None = None
    assignment: Assignment | None = None
    renames: Mapping[str, str] = field(default_factory=dict)

    @property
    def is_unfiltered(self) -> bool:
        return not (self.banks or self.since or self.until or self.assignment)

    def get_current_id(self, question: str) -> str:
        """Return the id of `question` after the instructor's renames."""
        return self.renames.get(question, question)

    def has_question(self, question: str) -> bool:
        if self.assignment:
            return question in self.assignment.item_indices
        return not self.banks or get_bank_id(question) in self.banks

    def is_in_period(self, event: Event) -> bool:
        """Return whether the time of `event` is within `since` and `until`."""
        if not (self.since or self.until):
            return True
        time = datetime.fromisoformat(event.time)
        return not (
            (self.since and time < self.since.start) or (self.until and time > self.until.end)
        )

    def format_description(self) -> str:
        """Return a sentence that describes the filter, or an empty string if there is none."""
        clauses = []
        if self.assignment:
            clauses.append(f"in {self.assignment.title}")
        if self.banks:
            clauses.append(f"to {', '.join(self.banks)}")
        if self.since:
            clauses.append(f"from {self.since.value}")
        if self.until:
            clauses.append(f"until {self.until.value}")
        return f"Only answers {' '.join(clauses)} count." if clauses else ""
