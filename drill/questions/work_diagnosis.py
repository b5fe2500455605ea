"""Comparison of the learner's scratchpad work with the keys of a part's steps."""

from dataclasses import dataclass

import numpy as np

from drill.document.figures import Document
from drill.questions.scratchpad import Scratchpad
from drill.questions.types import NumericPart
from drill.questions.variant import Variant


@dataclass(frozen=True)
class WorkDiagnosis:
    """How far the work was correct. `first_wrong_step` is 1-based, or None if none is wrong."""

    first_wrong_step: int | None
    feedback: Document


def diagnose_work(
    variant: Variant, part_index: int, scratchpad: Scratchpad
) -> WorkDiagnosis | None:
    """Diagnose the work behind a wrong answer, or return None if it matches no step."""
    feedback: Document = ()
    for number, step in enumerate(variant.get_steps(part_index), 1):
        part = step.part
        if not isinstance(part, NumericPart) or part.key.is_interval:
            continue
        if any(part.is_accepted(np.asarray(value)) for value in scratchpad.work):
            feedback += (f"Your work has the correct value for step {number}.",)
    return WorkDiagnosis(None, feedback) if feedback else None
