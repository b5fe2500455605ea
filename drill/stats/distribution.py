"""The distribution of a statistic over resamples, either simulated or computed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import Floats

NEGLIGIBLE_PROBABILITY = 1e-11


@dataclass(frozen=True)
class Distribution:
    """A discrete distribution: ascending `values`, with their probabilities in `weights`.

    `resamples` is None for the ideal bootstrap, the limit of infinitely many resamples.
    `resolution` bounds the error in a value from rounding it to a grid.
    """

    values: Floats
    weights: Floats
    resamples: int | None = None
    resolution: float = 0.0

    @classmethod
    def from_draws(cls, draws: Floats) -> Self:
        """Create the empirical distribution of `draws`."""
        return cls(np.sort(draws), np.full(len(draws), 1 / len(draws)), len(draws))

    @cached_property
    def mean(self) -> float:
        # Measuring from one of the values makes the mean of a constant exact.
        origin = self.values[len(self.values) // 2]
        return float(origin + (self.weights * (self.values - origin)).sum())

    def compute_central_moment(self, order: int) -> float:
        deviations = self.values - self.mean
        if order % 2 == 0:  # numpy is slow to take powers of negative numbers.
            deviations = np.abs(deviations)
        return float((self.weights * deviations**order).sum())

    @cached_property
    def sd(self) -> float:
        correction = self.resamples / (self.resamples - 1) if self.resamples else 1
        return float(np.sqrt(self.compute_central_moment(2) * correction))

    def quantile(self, q: ArrayLike) -> Floats:
        """Return the quantiles at levels `q`.

        Simulated resamples are interpolated linearly. For an ideal bootstrap, a quantile is the
        first value whose CDF reaches its level.
        """
        levels = np.asarray(q, dtype=np.float64)
        if self.resamples:
            positions = levels * (self.resamples - 1)
            return np.asarray(np.interp(positions, np.arange(self.resamples), self.values))
        indices = np.searchsorted(self.weights.cumsum(), levels - NEGLIGIBLE_PROBABILITY)
        return np.asarray(self.values[np.minimum(indices, len(self.values) - 1)])

    def minus(self, other: Distribution) -> Distribution:
        """Return the distribution of self − `other`, for independent ideal bootstraps."""
        step = np.hypot(self.sd, other.sd) / 500 or 1.0
        left_start, left = self._discretise_weights(1, step)
        right_start, right = other._discretise_weights(-1, step)
        size = len(left) + len(right) - 1
        fft_size = 1 << size.bit_length()
        weights = np.fft.irfft(np.fft.rfft(left, fft_size) * np.fft.rfft(right, fft_size), fft_size)
        nonzero_indices = np.flatnonzero(weights[:size] > NEGLIGIBLE_PROBABILITY / 1000)
        resolution = (
            self.resolution + other.resolution + (2 * step if len(nonzero_indices) > 1 else 0)
        )
        values = left_start + right_start + step * nonzero_indices
        return Distribution(
            values, weights[nonzero_indices] / weights[nonzero_indices].sum(), None, resolution
        )

    def _discretise_weights(self, sign: int, step: float) -> tuple[float, Floats]:
        """Return the start and weights of `sign` × `values` on a grid with spacing `step`.

        Each value's weight is split between its two neighbouring grid points.
        """
        values = sign * np.clip(self.values, *self.quantile([1e-7, 1 - 1e-7]))
        fractions, lower_indices = np.modf((values - values.min()) / step)
        indices = np.concatenate([lower_indices, lower_indices + 1]).astype(np.intp)
        split_weights = np.concatenate([self.weights * (1 - fractions), self.weights * fractions])
        return float(values.min()), np.bincount(indices, split_weights).astype(np.float64)
