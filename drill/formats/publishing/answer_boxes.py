"""Answer boxes for Canvas, which allows one per item: one for each part or interval endpoint."""

from typing import NamedTuple

from drill.questions.types import NumericPart, Part
from drill.questions.variant import Variant

ENDPOINT_NAMES = ("lower", "upper")


class AnswerBox(NamedTuple):
    """One input of a variant. `endpoint_index` is 0 or 1 for an interval, and otherwise None."""

    variant: Variant
    part_index: int
    endpoint_index: int | None
    points_fraction: float

    @property
    def part(self) -> Part:
        return self.variant.parts[self.part_index]


def list_answer_boxes(variant: Variant) -> list[AnswerBox]:
    """Return the answer boxes of `variant`: two for an interval, and one for any other part."""
    boxes = []
    points_fraction = 1 / len(variant.parts)
    for part_index, part in enumerate(variant.parts):
        if isinstance(part, NumericPart) and part.key.is_interval:
            boxes += [
                AnswerBox(variant, part_index, endpoint_index, points_fraction / 2)
                for endpoint_index in (0, 1)
            ]
        else:
            boxes.append(AnswerBox(variant, part_index, None, points_fraction))
    return boxes
