"""One draw of a question: everything that the learner sees, and the keys."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from drill.bank.models import Question, QuestionEntry
from drill.bank.origin import Origin
from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.document.figures import Document
from drill.formula.scope import Scope
from drill.formula.values import Value
from drill.questions.cases import Case
from drill.questions.steps import Step, build_steps
from drill.questions.types import Part


@dataclass(frozen=True)
class Variant:
    """A question built for one seed.

    `scope` contains the values behind the keys, so it must never be exposed to the learner.
    """

    id: str
    seed: int
    case: Case
    prompt: Document
    parts: list[Part]
    data: dict[str, Value]
    hints: list[Document]
    solution: Document
    scope: Scope
    origin: Origin
    _steps_by_part_index: dict[int, list[Step]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def build_steps(self, part_index: int) -> Sequence[Step]:
        """Build and cache the steps of part `part_index`, or raise `DiagnosticError`."""
        if part_index not in self._steps_by_part_index:
            self._steps_by_part_index[part_index] = build_steps(
                self.question, part_index, self.parts[part_index].id, self.scope, self.origin
            )
        return self._steps_by_part_index[part_index]

    def get_steps(self, part_index: int) -> Sequence[Step]:
        """Return the steps of part `part_index`, or none if any of them fails to build."""
        with suppress_and_log(DrillError):
            return self.build_steps(part_index)
        self._steps_by_part_index[part_index] = []
        return []

    @property
    def directory(self) -> Path:
        """The bank's directory, which contains its images."""
        return self.origin.file.parent

    @property
    def question(self) -> Question:
        """The selected case, merged with the shared fields."""
        return self.case.question

    @property
    def label(self) -> str:
        """A label for authors, such as `seed 7` or `seed 7, case 2`."""
        if self.case.number:
            return f"seed {self.seed}, case {self.case.number}"
        return f"seed {self.seed}"

    @property
    def lesson(self) -> str | None:
        """The full id of the question's lesson."""
        return self.question.lesson and f"{get_bank_id(self.id)}/{self.question.lesson}"

    @cached_property
    def revision(self) -> str:
        return compute_revision(self.case.entry)


def compute_revision(entry: QuestionEntry) -> str:
    """Return a hash of `entry` that changes whenever any of its cases is edited."""
    serialized_entry = entry.model_dump_json(exclude_defaults=True)
    return hashlib.sha256(serialized_entry.encode()).hexdigest()[:12]
