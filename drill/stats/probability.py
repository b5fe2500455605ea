"""Bayes' rule, and the moments of a discrete random variable."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    validate_pairs,
    validate_positive,
    validate_probabilities,
)


def _validate_distribution(probabilities: Floats, name: str) -> None:
    validate_probabilities(probabilities, name)
    if abs(probabilities.sum() - 1) > 1e-6:
        raise InvalidInputError(f"{name} must add up to 1, not {probabilities.sum():g}")


@dataclass(frozen=True)
class Bayes:
    """The result of Bayes' rule. `evidence` is the total probability of the observed data."""

    joint: Floats
    evidence: float
    posterior: Floats | None


def bayes(prior: ArrayLike, likelihood: ArrayLike) -> Bayes:
    """Bayes' rule, from each hypothesis's prior and the likelihood of the data under it."""
    priors, likelihoods = validate_pairs(prior, likelihood, ("prior", "likelihood"), min_length=2)
    _validate_distribution(priors, "prior")
    validate_probabilities(likelihoods, "likelihood")
    joint = priors * likelihoods
    evidence = float(joint.sum())
    return Bayes(joint, evidence, joint / evidence if evidence else None)


@dataclass(frozen=True)
class Screening:
    """A screening test's expected counts. `ppv` and `npv` are its predictive values."""

    tp: float
    fp: float
    fn: float
    tn: float
    positive_rate: float
    ppv: float | None
    npv: float | None


def screening(
    prevalence: float, sensitivity: float, specificity: float, n: float = 10_000
) -> Screening:
    """Bayes' rule by counts: what a test's results mean, among n people with this base rate."""
    validate_probabilities(np.array([prevalence, sensitivity, specificity]), "each rate")
    affected_count = validate_positive(n, "n") * prevalence
    tp = affected_count * sensitivity
    fn = affected_count * (1 - sensitivity)
    tn = (n - affected_count) * specificity
    fp = (n - affected_count) * (1 - specificity)
    ppv = tp / (tp + fp) if tp + fp else None
    npv = tn / (tn + fn) if tn + fn else None
    return Screening(tp, fp, fn, tn, (tp + fp) / n, ppv, npv)


@dataclass(frozen=True)
class RandomVariable:
    """The moments of a discrete random variable. `mean_square` is E[X²]."""

    mean: float
    mean_square: float
    var: float
    sd: float


def random_variable(values: ArrayLike, p: ArrayLike) -> RandomVariable:
    """The expected value and variance of a variable that takes these values with the chances p."""
    outcomes, probabilities = validate_pairs(values, p, ("values", "p"))
    _validate_distribution(probabilities, "p")
    mean = float(probabilities @ outcomes)
    variance = float(probabilities @ (outcomes - mean) ** 2)
    return RandomVariable(mean, float(probabilities @ outcomes**2), variance, sqrt(variance))
