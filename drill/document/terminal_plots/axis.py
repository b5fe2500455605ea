"""An axis whose round-numbered ticks fall exactly on character cells, evenly spaced."""

from dataclasses import dataclass, replace
from math import ceil, floor
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from drill.document.axes import (
    MAX_COORDINATE,
    Coordinates,
    compute_range,
    count_step_decimals,
    format_tick_label,
    list_round_steps,
    scale_values,
)

# In cells: prevents rounding error from clipping a value that is on a limit.
_CLIP_TOLERANCE = 1e-6


@dataclass(frozen=True)
class Axis:
    """A mapping of values to character cells.

    The value `origin` × `unit` is at the centre of cell 0 or, if `is_edge_aligned`, at its lower
    edge.
    """

    cell_count: int
    unit: float
    origin: float
    tick_spacing: int = 1
    is_log: bool = False
    is_edge_aligned: bool = False
    limits: tuple[float, float] | None = None

    @classmethod
    def fit(
        cls,
        values: ArrayLike,
        cell_count: int,
        spacings: range,
        *,
        log: bool,
        is_edge_aligned: bool = False,
        is_integer: bool = False,
    ) -> Self:
        """Create the finest axis that contains `values`. With `is_integer`, ticks are integers."""
        low, high = compute_range(values, log=log, keep_low=is_edge_aligned)
        steps = list_round_steps((high - low) / cell_count, (1, 2, 5) if log else (1, 2, 2.5, 4, 5))
        # Labels stay round: whole decades on a long log axis, whole numbers for whole data.
        is_multi_decade = log and high - low >= 1.3
        has_integer_ticks = is_integer and not log and high - low >= 1
        if is_multi_decade or has_integer_ticks:
            steps = [step for step in steps if step % 1 == 0]
        if is_multi_decade or (has_integer_ticks and high - low < 2):
            spacings = range(spacings.start, max(cell_count, spacings.stop))
        offset = 0.0 if is_edge_aligned else 0.49
        for unit, spacing in sorted(
            (step / candidate, candidate) for step in steps for candidate in spacings
        ):
            first_cell = floor(low / unit + offset + 1e-9)
            last_cell = ceil(high / unit - offset - 1e-9)
            required_cell_count = (
                last_cell - first_cell if is_edge_aligned else last_cell - first_cell + 1
            )
            if required_cell_count <= cell_count:
                if not is_edge_aligned:
                    first_cell -= (cell_count - required_cell_count) // 2
                return cls(cell_count, unit, first_cell, spacing, log, is_edge_aligned)
        raise AssertionError(f"no scale fits the range [{low}, {high}] into {cell_count} cells")

    @classmethod
    def from_categories(cls, category_count: int, cell_count: int) -> Self:
        """Create an axis that divides `cell_count` cells among `category_count` categories."""
        unit = (
            1 / (cell_count // category_count)
            if cell_count >= category_count
            else category_count / cell_count
        )
        return cls(cell_count, unit, -0.5 / unit, is_edge_aligned=True)

    def clip_to_limits(self, limits: list[float] | None) -> Self:
        """Return a copy without the cells beyond `limits`, which must lie within the axis."""
        if not limits or not np.isfinite(bounds := self.project_values(limits)).all():
            return self
        start = max(0, floor(bounds[0] + _CLIP_TOLERANCE))
        cell_count = max(1, min(self.cell_count, ceil(bounds[1] - _CLIP_TOLERANCE)) - start)
        return replace(
            self, cell_count=cell_count, origin=self.origin + start, limits=(limits[0], limits[1])
        )

    @property
    def visible_range(self) -> tuple[float, float]:
        """The minimum and maximum visible coordinates."""
        low, high = (
            self.project_values(self.limits).tolist() if self.limits else (0, self.cell_count)
        )
        return low - _CLIP_TOLERANCE, high + _CLIP_TOLERANCE

    def project_values(self, values: ArrayLike) -> Coordinates:
        """Convert `values` to coordinates, in cells from the start of the axis."""
        cell_offset = 0.0 if self.is_edge_aligned else 0.5
        coordinates = scale_values(values, log=self.is_log) / self.unit - self.origin + cell_offset
        return np.asarray(np.clip(coordinates, -MAX_COORDINATE, MAX_COORDINATE))

    def compute_ticks(self) -> dict[int, str]:
        """Return tick labels by cell. If `is_edge_aligned`, each is for its cell's upper edge."""
        step = self.unit * self.tick_spacing
        labels = {}
        significant_digits = 3 + max(0, count_step_decimals(step)) // 2
        start = self.origin + 1 if self.is_edge_aligned else self.origin
        for cell in range(self.cell_count):
            if (multiple := start + cell) % self.tick_spacing == 0:
                value = multiple * self.unit
                if self.is_log:
                    labels[cell] = f"{float(f'{10**value:.{significant_digits}g}'):g}"
                else:
                    labels[cell] = format_tick_label(value, step)
        return labels
