"""Classifier metrics by threshold. An example is flagged if its score is at least the threshold."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    UndefinedError,
    validate_non_negative,
    validate_sample,
)
from drill.stats.metrics import validate_labelled_values


def _count_flagged(scores: Floats, thresholds: Floats) -> Floats:
    # A threshold such as 0.1 * 3 must still flag a score of 0.3.
    unflagged_counts = np.searchsorted(np.sort(scores), thresholds - 1e-13 * np.abs(thresholds))
    return np.asarray(len(scores) - unflagged_counts, dtype=np.float64)


def _divide_or_nan(numerator: Floats, denominator: Floats) -> Floats:
    return numerator / np.where(denominator > 0, denominator, np.nan)


@dataclass(frozen=True)
class PrecisionRecall:
    """A precision–recall curve, with one entry per distinct score, in descending order."""

    thresholds: Floats
    precision: Floats
    recall: Floats
    average_precision: float
    base_rate: float


def precision_recall(y: ArrayLike, score: ArrayLike) -> PrecisionRecall:
    """The precision–recall curve. Average precision weights each point by the recall it adds."""
    labels, scores = validate_labelled_values(y, score, "score")
    if not labels.any():
        raise UndefinedError("recall is undefined when there is no positive example")
    thresholds = np.unique(scores)[::-1]
    tp = _count_flagged(scores[labels == 1], thresholds)
    precision = tp / _count_flagged(scores, thresholds)
    recall = tp / labels.sum()
    average_precision = float(precision @ np.diff(recall, prepend=0))
    return PrecisionRecall(thresholds, precision, recall, average_precision, float(labels.mean()))


@dataclass(frozen=True)
class ThresholdCosts:
    """A classifier's errors and their cost, with one entry per threshold.

    `best` is None if several thresholds tie for the least cost. `break_even` is the optimal
    threshold if the scores are calibrated probabilities.
    """

    thresholds: Floats
    tp: Floats
    fp: Floats
    fn: Floats
    tn: Floats
    precision: Floats
    recall: Floats
    cost: Floats
    best: float | None
    least_cost: float
    break_even: float


def threshold_costs(
    y: ArrayLike,
    score: ArrayLike,
    fp_cost: float = 1,
    fn_cost: float = 1,
    thresholds: ArrayLike | None = None,
) -> ThresholdCosts:
    """The errors, and their total cost, of flagging scores at or above each threshold.

    The thresholds are by default 0.05, 0.1 and so on up to 0.95.
    """
    labels, scores = validate_labelled_values(y, score, "score")
    cost_sum = validate_non_negative(fp_cost, "fp_cost") + validate_non_negative(fn_cost, "fn_cost")
    if cost_sum == 0:
        raise InvalidInputError("fp_cost or fn_cost must be above 0")
    cutoffs = (
        np.arange(1, 20) / 20 if thresholds is None else validate_sample(thresholds, "thresholds")
    )
    tp = _count_flagged(scores[labels == 1], cutoffs)
    fp = _count_flagged(scores[labels == 0], cutoffs)
    fn = labels.sum() - tp
    tn = (1 - labels).sum() - fp
    cost = fp_cost * fp + fn_cost * fn
    best_cutoffs = cutoffs[cost <= cost.min() * (1 + 1e-12)]
    return ThresholdCosts(
        thresholds=cutoffs,
        tp=tp,
        fp=fp,
        fn=fn,
        tn=tn,
        precision=_divide_or_nan(tp, tp + fp),
        recall=_divide_or_nan(tp, tp + fn),
        cost=cost,
        best=float(best_cutoffs[0]) if len(best_cutoffs) == 1 else None,
        least_cost=float(cost.min()),
        break_even=fp_cost / cost_sum,
    )
