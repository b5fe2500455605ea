"""Simulations of A/B tests, and sequential testing."""

from dataclasses import dataclass
from math import log, sqrt
from typing import Literal

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    Seed,
    validate_binary_labels,
    validate_integer,
    validate_level,
    validate_sample,
)
from drill.stats.tails import compute_critical_value


def draw_binomial_counts(
    n: int, rate: float, shape: tuple[int, int], generator: np.random.Generator
) -> Floats:
    """Draw binomial counts in bulk: sample the frequency of each count, then shuffle."""
    max_deviation = 9 * sqrt(n * rate * (1 - rate)) + 30
    if max_deviation > shape[0] * shape[1]:
        return generator.binomial(n, rate, shape).astype(np.float64)
    counts = np.arange(
        max(0, int(n * rate - max_deviation)), min(n, int(n * rate + max_deviation)) + 1.0
    )
    upper_tails = scipy.special.betainc(counts[1:], n - counts[:-1], rate)
    probabilities = np.maximum(-np.diff(upper_tails, prepend=1, append=0), 0)
    draws = np.repeat(counts, generator.multinomial(shape[0] * shape[1], probabilities))
    generator.shuffle(draws)
    return draws.reshape(shape)


def _simulate_running_z(
    p1: float, p2: float, users_per_look: int, look_count: int, experiment_count: int, rng: Seed
) -> Floats:
    """Simulate the pooled z after each look (rows) of each experiment (columns); 0 if undefined."""
    generator = np.random.default_rng(rng)
    a, b = (
        draw_binomial_counts(
            users_per_look, rate, (look_count, experiment_count), generator
        ).cumsum(axis=0)
        for rate in (p1, p2)
    )
    user_counts = 2.0 * users_per_look * np.arange(1, look_count + 1)[:, None]
    pooled_successes = a + b
    z: Floats = (b - a) / np.sqrt(
        np.maximum(pooled_successes * (1 - pooled_successes / user_counts), 1e-300)
    )
    return z


@dataclass(frozen=True)
class Peeking:
    """Proportions of simulated experiments that were significant.

    `wins` stopped with B ahead, and `by_look` had stopped by each look.
    """

    any_look: float
    last_look: float
    wins: float
    by_look: Floats
    experiments: int


def peeking(
    rate: float,
    per_look: float,
    looks: float,
    experiments: float = 2000,
    alpha: float = 0.05,
    lift: float = 0,
    *,
    rng: Seed = None,
) -> Peeking:
    """Simulate A/B tests that add `per_look` users to each arm and stop at the first p < alpha."""
    experiment_count = validate_integer(experiments, "experiments", 1)
    rates = validate_level(rate, "rate"), validate_level(rate + lift, "rate + lift")
    z = _simulate_running_z(
        *rates,
        validate_integer(per_look, "per_look", 1),
        validate_integer(looks, "looks", 1),
        experiment_count,
        rng,
    )
    threshold = compute_critical_value(1 - validate_level(alpha, "alpha"))
    is_significant = np.abs(z) > threshold
    first_significant_look = is_significant.argmax(axis=0)
    z_at_stop = z[first_significant_look, np.arange(experiment_count)]
    by_look = (
        np.bincount(
            first_significant_look[np.abs(z_at_stop) > threshold], minlength=len(z)
        ).cumsum()
        / experiment_count
    )
    wins = float((z_at_stop > threshold).mean())
    return Peeking(
        float(by_look[-1]), float(is_significant[-1].mean()), wins, by_look, experiment_count
    )


@dataclass(frozen=True)
class SimulatedPower:
    """The power estimated by simulation, with the z statistic of each experiment."""

    power: float
    z: Floats
    experiments: int


def power_simulation(
    p1: float,
    p2: float,
    n: float,
    experiments: float = 2000,
    alpha: float = 0.05,
    *,
    rng: Seed = None,
) -> SimulatedPower:
    """The proportion of simulated A/B tests, with n users in each arm, that give p < alpha.

    Each one uses the pooled z-test."""
    experiment_count = validate_integer(experiments, "experiments", 1)
    z = _simulate_running_z(
        validate_level(p1, "p1"),
        validate_level(p2, "p2"),
        validate_integer(n, "n", 1),
        1,
        experiment_count,
        rng,
    )[0]
    threshold = compute_critical_value(1 - validate_level(alpha, "alpha"))
    return SimulatedPower(float((np.abs(z) > threshold).mean()), z, experiment_count)


@dataclass(frozen=True)
class Sprt:
    """The result of Wald's sequential test.

    `path` is the log likelihood ratio after each outcome. `llr` and `n` are taken at the stop.
    """

    lower: float
    upper: float
    path: Floats
    llr: float
    n: int
    decision: Literal["H0", "H1", "continue"]


def sprt(x: ArrayLike, p0: float, p1: float, alpha: float = 0.05, beta: float = 0.2) -> Sprt:
    """Wald's sequential test of rate p0 against p1, on 0/1 outcomes in order of arrival."""
    outcomes = validate_sample(x, "x")
    validate_binary_labels(outcomes, "x")
    if validate_level(p0, "p0") == validate_level(p1, "p1"):
        raise InvalidInputError(f"p0 and p1 must differ, but both are {p0:g}")
    if validate_level(alpha, "alpha") + validate_level(beta, "beta") >= 1:
        raise InvalidInputError(f"alpha + beta must be below 1, not {alpha + beta:g}")
    lower = log(beta / (1 - alpha))
    upper = log((1 - beta) / alpha)
    path = np.where(outcomes == 1, log(p1 / p0), log((1 - p1) / (1 - p0))).cumsum()
    crossings = np.flatnonzero((path <= lower + 1e-12) | (path >= upper - 1e-12))
    if len(crossings) == 0:
        return Sprt(lower, upper, path, float(path[-1]), len(path), "continue")
    llr = float(path[crossings[0]])
    return Sprt(lower, upper, path, llr, int(crossings[0]) + 1, "H1" if llr > 0 else "H0")
