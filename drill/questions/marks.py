"""The mark of one part, and the grade of a whole question."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from drill.core.grades import Grade
from drill.document.figures import Document
lazy from drill.formula.methods import Method
lazy from drill.stats.inputs import Floats

type Verdict = Literal["right", "carried", "wrong", "imprecise", "unreadable"]
type _ParsedValue = Floats | float | str | None
type _Methods = tuple[Method, ...]
# Shown wherever a near miss cannot be retried.
FOUR_FIGURE_RULE = "Keep at least four significant figures as you work, and round only your answer."


class RetryPolicy(Enum):
    """The policy for which inexact responses are `imprecise`, and retried, instead of `wrong`."""

    ALLOWED = auto()
    # A correct response with too few digits can be retried, but a near miss cannot.
    ONLY_FOR_DIGITS = auto()
    NONE = auto()


@dataclass(frozen=True)
class PartMark:
    """The result of marking one response.

    `response` is None for "I don't know". `display_text` is the parsed response for display, and
    `value` is the same for `follow`. `selected_indices` are the authored indices of the selected
    choices. `methods` are the methods that produce the response, if the key's method does not.
    `covered_indices` are the points covered, if an open part was marked by points.
    `explained_mistake` names the mistake that the first try's feedback explained, if any.
    """

    verdict: Verdict
    feedback: Document
    response: str | None = None
    display_text: str = ""
    value: _ParsedValue = None
    selected_indices: list[int] = field(default_factory=list)
    mistake: str | None = None
    self_grade: Grade | None = None
    methods: _Methods = ()
    covered_indices: list[int] | None = None
    explained_mistake: str | None = None

    @property
    def should_retry(self) -> bool:
        return self.verdict in ("imprecise", "unreadable")

    @property
    def is_credited(self) -> bool:
        return self.verdict in ("right", "carried")


def compute_grade(marks: list[PartMark], hint_count: int = 0) -> Grade | None:
    """Return the grade for `marks` and `hint_count`, or None if any part must be retried."""
    if any(mark.should_retry for mark in marks):
        return None
    if not all(mark.is_credited for mark in marks):
        return "miss"
    is_shaky = any(
        mark.self_grade == "shaky" or mark.explained_mistake is not None for mark in marks
    )
    return "shaky" if hint_count or is_shaky else "pass"
