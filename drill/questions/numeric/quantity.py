"""The keys and unit of a numeric part, and their formatting."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil, floor

import numpy as np

from drill.document.markdown import escape_markdown
from drill.questions.numeric.key import NumericKey
from drill.questions.numeric.methods import MethodKeys
from drill.stats.inputs import Floats

PERCENT_UNITS = {"%", "percent", "per cent", "pp", "percentage point", "percentage points"}


@dataclass(frozen=True)
class Quantity:
    """The quantity that a numeric part asks for: its keys and its unit."""

    keys: MethodKeys
    unit: str

    @property
    def key(self) -> NumericKey:
        return self.keys.main

    @property
    def is_percent(self) -> bool:
        return self.unit.lower() in PERCENT_UNITS

    @property
    def max_probability(self) -> float:
        """A probability of 1, in this unit."""
        return 100 if self.is_percent else 1

    @property
    def instruction(self) -> str:
        unit = f", in {self.unit}" if self.unit else ""
        if self.key.is_interval:
            return f"Give [low, high] to {self.key.precision_text}{unit}."
        if self.key.precision_text.startswith(("a ", "the exact")):
            return f"Give {self.key.precision_text}{unit}."
        return f"Answer to {self.key.precision_text}{unit}."

    def format_with_unit(self, number: str) -> str:
        is_currency = len(self.unit) == 1 and unicodedata.category(self.unit) == "Sc"
        if is_currency:
            return self.unit + number
        if self.unit in ("", "%"):
            return number + self.unit
        return f"{number} {self.unit}"

    def format_value(self, value: Floats) -> str:
        return self.format_with_unit(
            " to ".join(map(self.key.format_number, np.atleast_1d(value).tolist()))
        )

    @property
    def key_and_band_text(self) -> str:
        accepted = self._format_band(lambda low, high: (low, high))
        band = f" (accepted: {accepted})" if accepted else ""
        return f"Key: **{escape_markdown(self.format_value(self.key.value))}**{band}."

    @property
    def key_text(self) -> str:
        return f"Key: **{escape_markdown(self.format_value(self.key.value))}**."

    @property
    def rounded_band_text(self) -> str:
        """The band, rounded inwards to the required precision so that its limits are accepted."""
        return self._format_band(self._round_inwards)

    def _round_inwards(self, low: float, high: float) -> tuple[float, float]:
        if self.key.decimals is None:
            return low, high
        scale = 10.0**self.key.decimals
        inner = ceil(round(low * scale, 6)) / scale, floor(round(high * scale, 6)) / scale
        return inner if inner[0] <= inner[1] else (low, high)

    def _format_band(self, adjust_limits: Callable[[float, float], tuple[float, float]]) -> str:
        """Format the accepted ranges, or return "" if only the exact key is accepted."""
        key = self.key
        if np.array_equal(*key.band) and not key.has_several_ranges:
            return ""

        def format_range(low: float, high: float) -> str:
            return " to ".join(dict.fromkeys(map(key.format_number, adjust_limits(low, high))))

        ends = [
            " or ".join(format_range(*limits) for limits in ranges.tolist())
            for ranges in key.ranges
        ]
        return f"low end {ends[0]}, high end {ends[1]}" if key.is_interval else ends[0]
