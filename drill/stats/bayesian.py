"""Bayesian estimates of rates, with a beta prior."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Interval,
    InvalidInputError,
    validate_integer,
    validate_level,
    validate_sample,
    validate_successes,
)


@dataclass(frozen=True)
class BetaPosterior:
    """The posterior Beta(`a`, `b`) of a rate. `ci` is the equal-tailed credible interval."""

    a: float
    b: float
    mean: float
    sd: float
    ci: Interval


def beta_binomial(
    x: float, n: float, prior: ArrayLike = (1, 1), conf: float = 0.95
) -> BetaPosterior:
    """The posterior of a rate after x successes in n trials, from a Beta(prior) prior."""
    shape = validate_sample(prior, "prior")
    if len(shape) != 2 or shape.min() < 0.1:
        raise InvalidInputError("prior must be two numbers of 0.1 or more, as in [1, 1]")
    if validate_integer(n, "n") == x == 0:
        x = 0
        n = 0  # With no data, the posterior is the prior.
    else:
        x, n = validate_successes(x, n, ("x", "n"))
    a = float(shape[0] + x)
    b = float(shape[1] + n - x)
    mean = a / (a + b)
    tail = (1 - validate_level(conf, "conf")) / 2
    low, high = scipy.special.betaincinv(a, b, [tail, 1 - tail]).tolist()
    return BetaPosterior(a, b, mean, sqrt(mean * (1 - mean) / (a + b + 1)), (low, high))


@dataclass(frozen=True)
class ChanceToBeat:
    """A posterior comparison of two rates.

    `diff` and `sd` describe rate 2 minus rate 1. `expected_loss` is that of choosing arm 2.
    """

    chance: float
    diff: float
    sd: float
    expected_loss: float


def _compute_probability_below(first: tuple[float, float], second: tuple[float, float]) -> float:
    """Compute P(X < Y) for independent X ~ Beta(`first`) and Y ~ Beta(`second`)."""
    if sum(first) > sum(second):
        return 1 - _compute_probability_below(second, first)
    # Average the wider distribution's CDF over the narrower one's quantiles, where it is smooth.
    z = np.linspace(-8, 8, 401)
    weights = np.exp(-z * z / 2)
    rates = scipy.special.betaincinv(*second, scipy.special.ndtr(z))
    return float(np.average(scipy.special.betainc(*first, rates), weights=weights))


def chance_to_beat(
    x1: float, n1: float, x2: float, n2: float, prior: ArrayLike = (1, 1)
) -> ChanceToBeat:
    """The posterior chance that the rate behind x2 in n2 is above the rate behind x1 in n1."""
    posterior1 = beta_binomial(x1, n1, prior)
    posterior2 = beta_binomial(x2, n2, prior)
    # Weighting a beta density by its own variable raises its first parameter by 1.
    forgone_rate = posterior1.mean * _compute_probability_below(
        (posterior2.a, posterior2.b), (posterior1.a + 1, posterior1.b)
    )
    received_rate = posterior2.mean * _compute_probability_below(
        (posterior2.a + 1, posterior2.b), (posterior1.a, posterior1.b)
    )
    return ChanceToBeat(
        chance=_compute_probability_below(
            (posterior1.a, posterior1.b), (posterior2.a, posterior2.b)
        ),
        diff=posterior2.mean - posterior1.mean,
        sd=sqrt(posterior1.sd**2 + posterior2.sd**2),
        expected_loss=max(forgone_rate - received_rate, 0.0),
    )
