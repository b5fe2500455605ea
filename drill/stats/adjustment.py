"""Comparisons of two arms that adjust for a third variable."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    UndefinedError,
    compute_sample_variance,
    is_constant,
    validate_binary_labels,
    validate_numbers,
    validate_pairs,
)


@dataclass(frozen=True)
class Cuped:
    """The CUPED-adjusted outcomes, with the variance and arm difference before and after."""

    theta: float
    adjusted: Floats
    var_raw: float
    var_adjusted: float
    variance_reduction: float | None
    diff_raw: float | None
    diff_adjusted: float | None


def cuped(pre: ArrayLike, post: ArrayLike, arm: ArrayLike) -> Cuped:
    """Remove from `post` what `pre` predicts. Differences are arm 1 minus arm 0."""
    pre_values, post_values = validate_pairs(pre, post, ("pre", "post"), min_length=2)
    _, arms = validate_pairs(post, arm, ("post", "arm"))
    validate_binary_labels(arms, "arm")
    if is_constant(pre_values):
        raise UndefinedError("theta is undefined when pre is constant")
    centred = pre_values - pre_values.mean()
    theta = float(centred @ (post_values - post_values.mean()) / (centred @ centred))
    adjusted = post_values - theta * centred
    var_raw = compute_sample_variance(post_values)
    var_adjusted = compute_sample_variance(adjusted)

    def compute_arm_difference(values: Floats) -> float | None:
        if is_constant(arms):
            return None
        return float(values[arms == 1].mean() - values[arms == 0].mean())

    reduction = 1 - var_adjusted / var_raw if var_raw else None
    return Cuped(
        theta,
        adjusted,
        var_raw,
        var_adjusted,
        reduction,
        compute_arm_difference(post_values),
        compute_arm_difference(adjusted),
    )


@dataclass(frozen=True)
class Simpson:
    """Crude and standardised rates. `crude` and `standardised` are [treatment, control]."""

    crude: Floats
    standardised: Floats
    stratum_diffs: Floats
    reversal: bool


def simpson(treatment: ArrayLike, control: ArrayLike) -> Simpson:
    """Crude rates, and rates standardised to both arms' mix. A stratum is [successes, total]."""
    treated = validate_numbers(treatment, "treatment")
    untreated = validate_numbers(control, "control")
    if treated.shape != untreated.shape or treated.shape[1:] != (2,):
        raise InvalidInputError(
            "treatment and control each need one [successes, total] for every stratum"
        )
    success_counts, totals = np.stack([treated, untreated]).transpose(2, 0, 1)
    if np.any((success_counts < 0) | (success_counts > totals)):
        raise InvalidInputError("successes must lie between 0 and their total")
    if np.any(totals == 0):
        raise UndefinedError("standardised rates are undefined when an arm has an empty stratum")
    rates = success_counts / totals
    crude = success_counts.sum(axis=1) / totals.sum(axis=1)
    diffs = rates[0] - rates[1]
    reversal = bool(np.all(diffs * (crude[0] - crude[1]) < 0))
    return Simpson(crude, rates @ totals.sum(axis=0) / totals.sum(), diffs, reversal)
