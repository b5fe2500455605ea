"""The `open` part: a written response that the learner marks against a model answer."""

import re
from dataclasses import dataclass
from typing import Self

from drill.bank import parts
from drill.core.grades import Grade
from drill.document.figures import Document
from drill.document.plain import render_plain_line, render_plain_text
from drill.formula.scope import Scope
from drill.questions.marks import PartMark, Verdict
from drill.questions.part import BasePart, MarkingContext
from drill.questions.sampling import render_inline_template, render_template

_SELF_GRADES: dict[str, Grade] = {
    "pass": "pass",
    "right": "pass",
    "shaky": "shaky",
    "partly": "shaky",
    "miss": "miss",
    "wrong": "miss",
}


@dataclass(frozen=True)
class OpenPart(BasePart):
    """A built `open` part, with its model answer and rubric points."""

    type = "open"

    answer: Document
    points: list[str]

    @classmethod
    def build(cls, part_id: str, prompt: Document, spec: parts.OpenPartSpec, scope: Scope) -> Self:
        """Render the model answer and the points of `spec` in `scope`."""
        answer = render_template(spec.answer, scope, "answer")
        points = [
            render_inline_template(text, scope, "points", index)
            for index, text in enumerate(spec.points)
        ]
        return cls(part_id, prompt, answer, points)

    def mark(self, response: str, context: MarkingContext) -> PartMark:
        """Mark `response`, which is a list of covered points or a grade, not the written answer."""
        normalized_response = response.strip().lower()
        covered_indices = self._parse_covered_points(normalized_response)
        grade = (
            _SELF_GRADES.get(normalized_response)
            if covered_indices is None
            else self.compute_grade(len(covered_indices))
        )
        if grade is None:
            instruction = "Give its grade: pass, shaky or miss."
            if self.points:
                instruction = (
                    f"Give the numbers of the points that you covered, from 1 to "
                    f"{len(self.points)}, or `all` or `none`. Or give a grade: pass, shaky or miss."
                )
            return PartMark(
                "unreadable", (f"An open part is marked by you. {instruction}",), response
            )
        verdict: Verdict = "wrong" if grade == "miss" else "right"
        return PartMark(
            verdict, self.model_answer, "", self_grade=grade, covered_indices=covered_indices
        )

    def _parse_covered_points(self, response: str) -> list[int] | None:
        """Return the point indices that `response` lists, or None if it is not such a list."""
        if not self.points:
            return None
        indices_by_number = {str(index + 1): index for index in range(len(self.points))}
        if response == "all":
            return list(indices_by_number.values())
        if response == "none":
            return []
        numbers = set(re.split(r"(?:[\s,;]|and)+", response)) - {""}
        if not numbers or not numbers <= indices_by_number.keys():
            return None
        return sorted(indices_by_number[number] for number in numbers)

    def compute_grade(self, covered_count: int) -> Grade:
        """Return the grade for a response that covers `covered_count` of the points."""
        if covered_count == len(self.points):
            return "pass"
        return "shaky" if 2 * covered_count >= len(self.points) else "miss"

    @property
    def model_answer(self) -> Document:
        if not self.points:
            return self.answer
        points = "".join(f"\n{number}. {point}" for number, point in enumerate(self.points, 1))
        return (*self.answer, f"A good answer covers:{points}")

    @property
    def key_as_json(self) -> str:
        return render_plain_text(self.answer)

    def serialize_details(self) -> dict[str, object]:
        return {"points": [render_plain_line(point) for point in self.points]}

    def serialize_log_details(self, mark: PartMark) -> dict[str, object]:
        if mark.covered_indices is None:
            return self.serialize_details()
        return self.serialize_details() | {"ticked": mark.covered_indices}

    @property
    def correct_value(self) -> str:
        return ""

    @property
    def guess_target(self) -> None:
        return None
