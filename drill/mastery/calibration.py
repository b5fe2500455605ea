"""Calibration: predicted probabilities against observed results, in bins of equal width."""

from typing import NamedTuple

BIN_COUNT = 10


class CalibrationPoint(NamedTuple):
    """The mean prediction for the `answer_count` answers in one bin, and their correct count."""

    predicted: float
    correct_count: int
    answer_count: int

    @property
    def observed(self) -> float:
        return self.correct_count / self.answer_count


class Calibration:
    """The totals of a series of predictions.

    Each of `bins` holds the sum of its predictions, its correct count and its answer count.
    """

    def __init__(self, bins: list[list[float]] | None = None) -> None:
        self.bins = bins or [[0.0, 0, 0] for _ in range(BIN_COUNT)]

    def add(self, probability: float, *, is_correct: bool) -> None:
        """Count one answer, for which `probability` was predicted."""
        totals = self.bins[min(int(probability * BIN_COUNT), BIN_COUNT - 1)]
        totals[0] += probability
        totals[1] += is_correct
        totals[2] += 1

    def list_points(self) -> list[CalibrationPoint]:
        """List a point for each bin that has answers."""
        return [
            CalibrationPoint(total / count, int(correct_count), int(count))
            for total, correct_count, count in self.bins
            if count
        ]

    def compute_error(self) -> float:
        """Return the mean gap between predicted and observed, weighted by the bins' counts."""
        gaps = sum(abs(total - correct_count) for total, correct_count, _ in self.bins)
        return gaps / max(1, sum(count for _, _, count in self.bins))
