"""Scores for classifiers. Labels are 0 and 1, and 1 is the positive class."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drill.stats.inputs import (
    Floats,
    validate_binary_labels,
    validate_integer,
    validate_pairs,
    validate_probabilities,
)


def validate_labelled_values(y: ArrayLike, values: ArrayLike, name: str) -> tuple[Floats, Floats]:
    """Convert the 0/1 labels `y` and their paired `values` to arrays of equal length."""
    labels, paired_values = validate_pairs(y, values, ("y", name))
    validate_binary_labels(labels, "y")
    return labels, paired_values


@dataclass(frozen=True)
class Classification:
    """The confusion counts of 0/1 predictions, and the scores derived from them."""

    tp: int
    fp: int
    fn: int
    tn: int
    accuracy: float
    precision: float | None
    recall: float | None
    f1: float | None


def classification(y: ArrayLike, pred: ArrayLike) -> Classification:
    """The confusion counts, accuracy, precision, recall and F1 of 0/1 predictions."""
    labels, predicted = validate_labelled_values(y, pred, "pred")
    validate_binary_labels(predicted, "pred")
    tn, fp, fn, tp = np.bincount((2 * labels + predicted).astype(np.intp), minlength=4).tolist()

    def compute_proportion(count: int, other_count: int) -> float | None:
        return count / (count + other_count) if count + other_count else None

    accuracy = (tp + tn) / len(labels)
    return Classification(
        tp,
        fp,
        fn,
        tn,
        accuracy,
        compute_proportion(tp, fp),
        compute_proportion(tp, fn),
        compute_proportion(2 * tp, fp + fn),
    )


def assign_rank_cells(labels: Floats, scores: Floats) -> tuple[NDArray[np.intp], int]:
    """Return each example's cell index, 2 × score rank + label, and the number of cells."""
    distinct_scores, ranks = np.unique(scores, return_inverse=True)
    return 2 * ranks + labels.astype(np.intp), 2 * len(distinct_scores)


def compute_auc_from_counts(counts: NDArray[np.intp]) -> Floats:
    """Compute the AUC of each row of `counts` per rank cell, or nan if a class is absent."""
    negatives = counts[..., ::2]
    positives = counts[..., 1::2]
    cumulative_negatives = negatives.cumsum(axis=-1)
    doubled_wins = np.einsum("...i,...i", positives, 2 * cumulative_negatives - negatives)
    with np.errstate(invalid="ignore"):
        return np.asarray(
            doubled_wins / (2.0 * cumulative_negatives[..., -1] * positives.sum(axis=-1))
        )


@dataclass(frozen=True)
class Auc:
    """The area under the ROC curve. `fpr` and `tpr` trace the curve from (0, 0) to (1, 1)."""

    auc: float | None
    fpr: Floats | None
    tpr: Floats | None


def auc(y: ArrayLike, score: ArrayLike) -> Auc:
    """The chance that a positive outscores a negative, with ties counting a half."""
    cells, cell_count = assign_rank_cells(*validate_labelled_values(y, score, "score"))
    counts = np.bincount(cells, minlength=cell_count)
    area = float(compute_auc_from_counts(counts))
    if np.isnan(area):
        return Auc(None, None, None)
    cumulative_counts = np.vstack([[0, 0], counts.reshape(-1, 2)[::-1].cumsum(axis=0)])
    return Auc(area, *(cumulative_counts / cumulative_counts[-1]).T)


@dataclass(frozen=True)
class ProbabilityScores:
    """The mean log-loss and Brier score of predicted probabilities."""

    log_loss: float
    brier: float


def probability_scores(y: ArrayLike, p: ArrayLike) -> ProbabilityScores:
    """Mean log-loss (natural log, not clipped) and Brier score, where p is P(y = 1)."""
    labels, probabilities = validate_labelled_values(y, p, "p")
    validate_probabilities(probabilities, "p")
    with np.errstate(divide="ignore"):
        losses = -np.where(labels == 1, np.log(probabilities), np.log1p(-probabilities))
    return ProbabilityScores(float(losses.mean()), float(((probabilities - labels) ** 2).mean()))


@dataclass(frozen=True)
class Reliability:
    """A reliability curve, with one entry per non-empty bin, and its calibration error."""

    predicted: Floats
    observed: Floats
    counts: Floats
    ece: float


def reliability_curve(y: ArrayLike, p: ArrayLike, bins: float = 10) -> Reliability:
    """Mean prediction and share of positives in equal bins (low, high]; 0 is in the first."""
    labels, probabilities = validate_labelled_values(y, p, "p")
    validate_probabilities(probabilities, "p")
    # Rounding keeps a prediction such as 0.7 on its edge, where 0.7 × 10 might overshoot.
    bin_numbers = np.maximum(
        np.ceil(np.round(probabilities * validate_integer(bins, "bins", 1), 10)), 1
    )
    _, bin_indices, counts = np.unique(bin_numbers, return_inverse=True, return_counts=True)
    predicted, observed = (
        np.bincount(bin_indices, values) / counts for values in (probabilities, labels)
    )
    error = float(counts @ np.abs(predicted - observed) / len(labels))
    return Reliability(predicted, observed, counts.astype(np.float64), error)


def ece(y: ArrayLike, p: ArrayLike, bins: float = 10) -> Reliability:
    """Expected calibration error: the reliability curve's gaps, weighted by count."""
    return reliability_curve(y, p, bins)
