"""The work limit.

Cost is charged in advance, so an over-limit formula fails fast on any machine.
"""

from collections.abc import Callable
from math import prod
from types import SimpleNamespace

import numpy as np

from drill.formula.syntax import FormulaError

MAX_ELEMENT_COUNT = 20_000_000
MAX_WORK_NANOSECONDS = 1_000_000_000
# Costs, in units of roughly a nanosecond. An element is one value of a list.
OPERATION_COST = 4000  # One operation of a formula.
ELEMENT_ALLOCATION_COST = 10
ELEMENT_READ_COST = 3
ELEMENT_SORT_COST = 25
TEXT_ELEMENT_COST = 750  # An element that is sorted or grouped, and may be text.
SPECIAL_FUNCTION_COST = (
    800  # An element passed to a special function, such as the t distribution's.
)
RANGE_AREA_COST = 10_000_000  # One area of the studentised range, which is a double integral.
RANGE_QUANTILE_COST = 12 * RANGE_AREA_COST
# Estimates a call's size or work from a namespace of its arguments.
type CostEstimator = Callable[[SimpleNamespace], float]


class WorkLimitError(FormulaError):
    """An error raised when a formula exceeds a work or size limit."""


class CostBudget:
    """The work that an evaluation may still do, in units of roughly a nanosecond."""

    def __init__(self, work: float = MAX_WORK_NANOSECONDS) -> None:
        self.remaining_work = work

    def charge_work(self, work: float) -> None:
        """Deduct `work`. Raise `WorkLimitError` if that exhausts the budget."""
        self.remaining_work -= max(work, 0)
        if not self.remaining_work >= 0:  # Unlike `< 0`, this rejects nan too.
            raise WorkLimitError(
                "That is over the work limit of about a second of computing. "
                "Use fewer values, resamples or redraws."
            )

    def charge_allocation(self, element_count: float) -> None:
        """Charge for a new list. Raise `WorkLimitError` if `element_count` is over the limit."""
        if not element_count <= MAX_ELEMENT_COUNT:
            raise WorkLimitError(
                f"That would make a list of {element_count:,.0f} values, over the limit of "
                f"{MAX_ELEMENT_COUNT:,}."
            )
        self.charge_work(element_count * ELEMENT_ALLOCATION_COST)


def count_broadcast_elements(*values: object) -> int:
    """Return the element count of the array that `values` broadcast to."""
    shapes = [value.shape for value in values if isinstance(value, np.ndarray)]
    if len(set(shapes) - {()}) <= 1:  # A fast path that avoids `np.broadcast_shapes`.
        return prod(max(shapes, default=()))
    try:
        return prod(np.broadcast_shapes(*shapes))
    except ValueError:
        sizes = " and ".join("×".join(map(str, shape)) for shape in shapes)
        raise FormulaError(f"Lists of sizes {sizes} cannot be combined.") from None
