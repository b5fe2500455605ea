"""Clustered experiments, sequential monitoring and the winner's curse."""

from dataclasses import dataclass
from math import exp, log, pi, sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill.stats.groups import anova
from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    UndefinedError,
    validate_level,
    validate_numbers,
    validate_positive,
    validate_probabilities,
)
from drill.stats.tails import compute_critical_value, compute_lower_tail


@dataclass(frozen=True)
class DesignEffect:
    """The factors by which clustering scales variance (`design_effect`) and SE (`se_factor`)."""

    icc: float
    size: float
    design_effect: float
    se_factor: float
    effective_n: float | None


def _compute_design_effect(size: float, icc: float, n: float | None) -> DesignEffect:
    effect = max(1 + (size - 1) * icc, 0)
    return DesignEffect(icc, size, effect, sqrt(effect), n / effect if n and effect else None)


def design_effect(size: float, icc: float, n: float | None = None) -> DesignEffect:
    """The design effect, 1 + (size − 1) × icc, and the effective sample size of n units."""
    validate_probabilities(icc, "icc")
    if not size >= 1:
        raise InvalidInputError(f"size must be 1 or more, not {size:g}")
    return _compute_design_effect(size, icc, None if n is None else validate_positive(n, "n"))


def intraclass_correlation(y: ArrayLike, cluster: ArrayLike) -> DesignEffect:
    """The ICC of y within clusters, estimated by ANOVA, and the design effect that it implies."""
    table = anova(y, cluster)
    if table.ms_within is None or table.ss_total == 0:
        raise UndefinedError("the ICC needs some spread, and a cluster with 2 or more values")
    n = float(table.sizes.sum())
    size = float(n - table.sizes @ table.sizes / n) / table.df1
    between = table.ms_between
    within = table.ms_within
    return _compute_design_effect(size, (between - within) / (between + (size - 1) * within), n)


@dataclass(frozen=True)
class SequentialTest:
    """A mixture SPRT's result, with one array entry per look.

    `p` is the always-valid p-value, and `stop` is the 1-based look at which the test stops.
    """

    diff: Floats
    se: Floats
    likelihood_ratio: Floats
    p: Floats
    threshold: float
    stop: int | None


def sequential_test(
    x1: ArrayLike, n1: ArrayLike, x2: ArrayLike, n2: ArrayLike, tau: float, alpha: float = 0.05
) -> SequentialTest:
    """The mixture SPRT of two rates, from running totals at each look.

    Under the alternative, the difference is normal about 0 with SD `tau`. The test stops when the
    likelihood ratio reaches 1 / alpha.
    """
    totals = [np.atleast_1d(validate_numbers(total, "each total")) for total in (x1, n1, x2, n2)]
    if {total.shape for total in totals} != {(len(totals[0]),)} or not len(totals[0]):
        raise InvalidInputError("x1, n1, x2 and n2 must be flat lists of the same length")
    success_counts = np.array(totals[::2])
    user_counts = np.array(totals[1::2])
    if np.any((success_counts < 0) | (success_counts > user_counts) | (user_counts < 1)) or np.any(
        np.diff(totals) < 0
    ):
        raise InvalidInputError("give running totals, with successes between 0 and the users")
    rates = success_counts / user_counts
    diff = rates[1] - rates[0]
    variance = (rates * (1 - rates) / user_counts).sum(axis=0)
    prior_variance = validate_positive(tau, "tau") ** 2
    # A look with zero variance gets a likelihood ratio of 1.
    effective_variance = np.where(variance > 0, variance, np.inf)
    log_ratio = (
        diff**2 * prior_variance / (effective_variance * (effective_variance + prior_variance))
        - np.log1p(prior_variance / effective_variance)
    ) / 2
    ratio = np.exp(np.minimum(log_ratio, log(1e300)))
    p = np.minimum.accumulate(np.minimum(1 / ratio, 1))
    stop_indices = np.flatnonzero(p <= validate_level(alpha, "alpha"))
    stop = int(stop_indices[0]) + 1 if len(stop_indices) else None
    return SequentialTest(diff, np.sqrt(variance), ratio, p, 1 / alpha, stop)


@dataclass(frozen=True)
class WinnersCurse:
    """The selection bias of significant estimates.

    A win is a significant estimate above 0. `wrong_sign` is a proportion of the significant
    estimates.
    """

    win_chance: float
    smallest_win: float
    mean_win: float
    exaggeration: float
    wrong_sign: float


def winners_curse(effect: float, se: float, alpha: float = 0.05) -> WinnersCurse:
    """How far the estimates that pass a two-sided z-test overstate a true effect above 0."""
    critical = compute_critical_value(1 - validate_level(alpha, "alpha"))
    shift = validate_positive(effect, "effect") / validate_positive(se, "se")
    win_probability = compute_lower_tail(shift - critical)
    loss_probability = compute_lower_tail(-shift - critical)
    cutoff = critical - shift
    # The mean of a standard normal distribution truncated below at `cutoff`.
    truncated_mean = exp(-cutoff * cutoff / 2 - float(scipy.special.log_ndtr(-cutoff))) / sqrt(
        2 * pi
    )
    mean_win = effect + se * truncated_mean
    return WinnersCurse(
        win_probability,
        critical * se,
        mean_win,
        mean_win / effect,
        loss_probability / (win_probability + loss_probability),
    )
