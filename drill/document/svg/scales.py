"""Scales that map values to pixels in an SVG plot, and their ticks."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from drill.document.axes import (
    MAX_COORDINATE,
    Coordinates,
    compute_range,
    format_tick_label,
    list_round_steps,
    scale_values,
)
from drill.document.svg.text_metrics import replace_minus_signs

# The fraction of the data range that is added at each end.
_PADDING_FRACTION = 0.05
# In pixels: prevents rounding error from clipping a value that is on a limit.
_CLIP_TOLERANCE = 1e-3
_MAX_TICK_STEPS = 10
_MAX_SUBDIVIDED_DECADES = 8


class AxisTick(NamedTuple):
    """An axis tick: its pixel coordinate and its label."""

    coordinate: float
    label: str


@dataclass(frozen=True)
class Scale:
    """A mapping of the scaled values `low` and `high` to the pixels `start` and `end`."""

    low: float
    high: float
    start: float
    end: float
    is_log: bool = False

    @classmethod
    def fit(
        cls,
        values: list[float],
        limits: list[float] | None,
        pixels: tuple[float, float],
        *,
        log: bool,
        from_zero: bool = False,
        headroom: float = 0,
    ) -> Self:
        """Create a scale for `values`, leaving the fraction `headroom` empty above the maximum."""
        if from_zero:
            # A log scale has no 0, so its bars start a little under the shortest.
            min_positive = min((value for value in values if value > 0), default=1)
            values = [*values, min_positive / 2 if log else 0]
        low, high = compute_range(values, log=log, keep_low=from_zero)
        padding = _PADDING_FRACTION * (high - low)
        if not from_zero or (low < 0 and not log):
            low -= padding
        high += max(padding, (high - low) * headroom / (1 - headroom))
        if limits:
            # A limit that a log scale cannot show is replaced by the limit of the data.
            scaled_limits = scale_values(limits, log=log)
            low, high = compute_range(
                np.where(np.isnan(scaled_limits), (low, high), scaled_limits), log=False
            )
        return cls(low, high, *pixels, log)

    @property
    def visible_range(self) -> tuple[float, float]:
        """The minimum and maximum visible pixel coordinates."""
        return min(self.start, self.end) - _CLIP_TOLERANCE, max(
            self.start, self.end
        ) + _CLIP_TOLERANCE

    def project_values(self, values: ArrayLike) -> Coordinates:
        """Convert `values` to pixel coordinates."""
        with np.errstate(over="ignore"):
            fractions = (scale_values(values, log=self.is_log) - self.low) / (self.high - self.low)
            coordinates = self.start + fractions * (self.end - self.start)
        return np.asarray(np.clip(coordinates, -MAX_COORDINATE, MAX_COORDINATE))

    def is_visible(self, coordinates: Coordinates) -> np.ndarray:
        """Return a mask of the `coordinates` that are in view."""
        min_pixel, max_pixel = self.visible_range
        return (min_pixel <= coordinates) & (coordinates <= max_pixel)

    def project_clamped(self, values: ArrayLike) -> list[float]:
        """Convert `values` to pixel coordinates, clamped to the visible range."""
        coordinates = self.project_values(values)
        return list(
            np.where(np.isnan(coordinates), self.start, coordinates)
            .clip(*self.visible_range)
            .tolist()
        )

    def compute_ticks(
        self, measure_label: Callable[[str], float], *, is_integer: bool
    ) -> list[AxisTick]:
        """Return the densest ticks that `measure_label` allows, but at least two if possible."""
        ticks: list[AxisTick] = []
        for labels in (
            self._iter_log_labels()
            if self.is_log
            else _iter_linear_labels(self.low, self.high, is_integer=is_integer)
        ):
            coarser_ticks = self._select_visible_ticks(labels)
            if ticks and len(coarser_ticks) < 2:
                break
            ticks = coarser_ticks
            if all(
                abs(second.coordinate - first.coordinate)
                >= (measure_label(first.label) + measure_label(second.label)) / 2
                for first, second in pairwise(ticks)
            ):
                break
        return ticks

    def compute_minor_ticks(self) -> list[float]:
        """Return the coordinates of a log scale's unlabelled ticks."""
        if not self.is_log or self.high - self.low > _MAX_SUBDIVIDED_DECADES:
            return []
        coordinates = self.project_values(
            [mantissa * 10.0**power for power in self._powers for mantissa in range(1, 10)]
        )
        return list(coordinates[self.is_visible(coordinates)].tolist())

    @property
    def _powers(self) -> range:
        # Padding may reach beyond what a float can hold.
        return range(max(-307, floor(self.low)), min(307, ceil(self.high)) + 1)

    def _select_visible_ticks(self, labels: dict[float, str]) -> list[AxisTick]:
        coordinates = self.project_values([*labels])
        candidates = zip(
            coordinates.tolist(), labels.values(), self.is_visible(coordinates), strict=True
        )
        return [
            AxisTick(coordinate, replace_minus_signs(label))
            for coordinate, label, is_visible in candidates
            if is_visible
        ]

    def _iter_log_labels(self) -> Iterator[dict[float, str]]:
        """Yield candidate labels by value for a log axis, from the finest to the coarsest."""
        if self.high - self.low < log10(5):  # The range may contain under two 1-2-5 ticks.
            yield from _iter_linear_labels(10**self.low, 10**self.high, is_integer=False)
            return
        candidates = [[mantissa * 10.0**power for power in self._powers for mantissa in (1, 2, 5)]]
        for stride in list_round_steps(1, (1, 2, 5)):
            candidates.append([10.0**power for power in self._powers if power % stride == 0])
        for values in candidates:
            yield {value: f"{value:g}" for value in values}


def _iter_linear_labels(low: float, high: float, *, is_integer: bool) -> Iterator[dict[float, str]]:
    """Yield candidate labels by value at even steps, from the finest to the coarsest."""
    min_step = (high - low) / _MAX_TICK_STEPS
    if is_integer and high - low >= 1:
        min_step = max(min_step, 1)
    for step in list_round_steps(min_step, (1, 2, 5)):
        if step >= min_step:
            values = (
                multiple * step for multiple in range(floor(low / step), ceil(high / step) + 1)
            )
            yield {value: format_tick_label(value, step) for value in values}
