"""Estimates of a treatment effect that adjust for confounding."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    Interval,
    InvalidInputError,
    UndefinedError,
    compute_sample_variance,
    is_constant,
    split_by_group,
    validate_binary_labels,
    validate_numbers,
    validate_pairs,
    validate_sample,
)
from drill.stats.tails import compute_interval


def _validate_arms(
    y: ArrayLike, treated: ArrayLike, name: str = "treated"
) -> tuple[Floats, np.ndarray]:
    """Validate `y` and the 0/1 labels `treated`. Return the outcomes and a mask of treated rows."""
    outcomes, labels = validate_pairs(y, treated, ("y", name))
    validate_binary_labels(labels, name)
    if is_constant(labels):
        raise UndefinedError(f"the effect is undefined unless {name} holds both 0 and 1")
    return outcomes, labels == 1


def _compute_mean_difference(values: Floats, is_treated: np.ndarray) -> float:
    return float(values[is_treated].mean() - values[~is_treated].mean())


def _compute_variance_of_means(*groups: Floats) -> float | None:
    """Compute the variance of a sum or difference of the means of independent `groups`."""
    if min(map(len, groups)) < 2:
        return None
    return sum(compute_sample_variance(group) / len(group) for group in groups)


@dataclass(frozen=True)
class StratifiedEffect:
    """A stratified treatment effect.

    `shares` and `stratum_effects` are in the order of `strata`.
    """

    effect: float
    se: float | None
    ci: Interval | None
    crude: float
    strata: np.ndarray
    shares: Floats
    stratum_effects: Floats


def stratified_effect(
    y: ArrayLike, treated: ArrayLike, stratum: ArrayLike, conf: float = 0.95
) -> StratifiedEffect:
    """The treated mean minus the untreated mean in each stratum, averaged by stratum size."""
    outcomes, is_treated = _validate_arms(y, treated)
    strata, values = split_by_group(outcomes, stratum)
    arms = [labels == 1 for labels in split_by_group(is_treated, stratum)[1]]
    if any(arm.all() or not arm.any() for arm in arms):
        raise UndefinedError("the effect is undefined when a stratum lacks one of the arms")
    values_and_arms = list(zip(values, arms, strict=True))
    shares = np.array([len(stratum_values) for stratum_values in values]) / len(outcomes)
    effects = np.array(
        [_compute_mean_difference(stratum_values, arm) for stratum_values, arm in values_and_arms]
    )
    variances = [
        _compute_variance_of_means(stratum_values[arm], stratum_values[~arm])
        for stratum_values, arm in values_and_arms
    ]
    effect = float(shares @ effects)
    se = None if None in variances else sqrt(shares**2 @ np.array(variances))
    ci = None if se is None else compute_interval(effect, se, conf)
    return StratifiedEffect(
        effect, se, ci, _compute_mean_difference(outcomes, is_treated), strata, shares, effects
    )


@dataclass(frozen=True)
class WeightedEffect:
    """A treatment effect estimated by inverse propensity weighting.

    `effect` divides by each arm's total weight, and `unnormalised` by the number of rows.
    `effective_n` holds the effective sample sizes: untreated, then treated.
    """

    effect: float
    treated_mean: float
    control_mean: float
    unnormalised: float
    crude: float
    weights: Floats
    effective_n: Floats


def weighted_effect(
    y: ArrayLike, treated: ArrayLike, propensity: ArrayLike, target: str = "ate"
) -> WeightedEffect:
    """The effect by inverse propensity weighting, on everyone ("ate") or on the treated ("att")."""
    if target not in ("ate", "att"):
        raise InvalidInputError(f'target must be "ate" or "att", not {target!r}')
    outcomes, is_treated = _validate_arms(y, treated)
    _, propensities = validate_pairs(y, propensity, ("y", "propensity"))
    if not np.all((propensities > 0) & (propensities < 1)):
        raise InvalidInputError("each propensity must lie strictly between 0 and 1")
    weights = 1 / np.where(is_treated, propensities, 1 - propensities)
    row_count = len(outcomes)
    if target == "att":
        weights = weights * propensities
        row_count = int(is_treated.sum())
    arms = [~is_treated, is_treated]
    totals = np.array([weights[arm] @ outcomes[arm] for arm in arms])
    weight_sums = np.array([weights[arm].sum() for arm in arms])
    control_mean, treated_mean = (totals / weight_sums).tolist()
    return WeightedEffect(
        effect=treated_mean - control_mean,
        treated_mean=treated_mean,
        control_mean=control_mean,
        unnormalised=float(totals[1] - totals[0]) / row_count,
        crude=_compute_mean_difference(outcomes, is_treated),
        weights=weights,
        effective_n=weight_sums**2 / [weights[arm] @ weights[arm] for arm in arms],
    )


@dataclass(frozen=True)
class DifferenceInDifferences:
    """A difference-in-differences estimate.

    `counterfactual` is the treated group's expected later mean under parallel trends.
    """

    effect: float
    se: float | None
    ci: Interval | None
    control_change: float
    treated_change: float
    gap_before: float
    gap_after: float
    counterfactual: float


def difference_in_differences(
    control_before: ArrayLike,
    control_after: ArrayLike,
    treated_before: ArrayLike,
    treated_after: ArrayLike,
    conf: float = 0.95,
) -> DifferenceInDifferences:
    """The treated group's change minus the control group's change.

    Each argument is a mean or a list of values. Lists also give an SE, which assumes that they are
    four independent samples.
    """
    arguments = control_before, control_after, treated_before, treated_after
    groups = [
        validate_sample(np.atleast_1d(validate_numbers(argument, "each group")), "each group")
        for argument in arguments
    ]
    control0, control1, treated0, treated1 = (float(group.mean()) for group in groups)
    effect = (treated1 - treated0) - (control1 - control0)
    variance = _compute_variance_of_means(*groups)
    se = None if variance is None else sqrt(variance)
    return DifferenceInDifferences(
        effect=effect,
        se=se,
        ci=None if se is None else compute_interval(effect, se, conf),
        control_change=control1 - control0,
        treated_change=treated1 - treated0,
        gap_before=treated0 - control0,
        gap_after=treated1 - control1,
        counterfactual=treated1 - effect,
    )


@dataclass(frozen=True)
class InstrumentalEffect:
    """An instrumental-variable estimate.

    The instrument changes the outcome by `reduced_form`, and the treatment by `first_stage`.
    """

    effect: float | None
    reduced_form: float
    first_stage: float


def instrumental_effect(
    y: ArrayLike, treatment: ArrayLike, instrument: ArrayLike
) -> InstrumentalEffect:
    """Wald's estimate from a 0/1 instrument, such as a random offer of the treatment."""
    outcomes, is_offered = _validate_arms(y, instrument, "instrument")
    _, treatment_values = validate_pairs(y, treatment, ("y", "treatment"))
    reduced_form = _compute_mean_difference(outcomes, is_offered)
    first_stage = _compute_mean_difference(treatment_values, is_offered)
    is_relevant = abs(first_stage) > 1e-12 * np.abs(treatment_values).max()
    effect = reduced_form / first_stage if is_relevant else None
    return InstrumentalEffect(effect, reduced_form, first_stage)
