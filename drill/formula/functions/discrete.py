"""Probabilities and quantiles of the distributions of counts."""

import numpy as np
import scipy

from drill.formula.cost_budget import SPECIAL_FUNCTION_COST
from drill.formula.functions.distributions import register_slow_distribution
from drill.formula.registry import register_function
from drill.formula.values import PythonValue
from drill.stats.inputs import Floats

register_quantile_search = register_function(
    "distributions", is_elementwise=True, element_cost=20 * SPECIAL_FUNCTION_COST
)
# scipy iterates over the primes up to the size of the population.
register_hypergeometric = register_function(
    "distributions", is_elementwise=True, element_cost=250 * SPECIAL_FUNCTION_COST
)
MAX_POPULATION_SIZE = 100_000


@register_slow_distribution
def binomial_pmf(k: Floats, n: Floats, p: Floats) -> PythonValue:
    """The chance of exactly k successes in n trials."""
    special = scipy.special
    log_coefficient = -np.log1p(n) - special.betaln(n - k + 1, k + 1)
    probability = np.exp(log_coefficient + special.xlogy(k, p) + special.xlog1py(n - k, -p))
    return np.asarray(np.where((k < 0) | (k > n) | (k % 1 > 0), 0, probability))


@register_slow_distribution
def binomial_cdf(k: Floats, n: Floats, p: Floats) -> PythonValue:
    """The chance of k or fewer successes in n trials."""
    k = np.floor(k)
    return np.asarray(
        np.where(k < 0, 0, np.where(k >= n, 1, scipy.special.betaincc(k + 1, n - k, p)))
    )


@register_slow_distribution
def poisson_pmf(k: Floats, mean: Floats) -> PythonValue:
    """The chance of exactly k events where `mean` are expected."""
    probability = np.exp(scipy.special.xlogy(k, mean) - mean - scipy.special.gammaln(k + 1))
    return np.asarray(np.where((k < 0) | (k % 1 > 0), 0, probability))


@register_slow_distribution
def poisson_cdf(k: Floats, mean: Floats) -> PythonValue:
    """The chance of k or fewer events where `mean` are expected."""
    return np.asarray(np.where(k < 0, 0, scipy.special.pdtr(np.floor(k), mean)))


@register_quantile_search
def binomial_quantile(q: Floats, n: Floats, p: Floats) -> PythonValue:
    """The smallest k whose binomial_cdf reaches q."""
    return np.asarray(np.maximum(scipy.stats.binom.ppf(q, _validate_search_size(n), p), 0))


@register_quantile_search
def poisson_quantile(q: Floats, mean: Floats) -> PythonValue:
    """The smallest k whose poisson_cdf reaches q."""
    return np.asarray(np.maximum(scipy.stats.poisson.ppf(q, _validate_search_size(mean)), 0))


def _validate_search_size(size: Floats) -> Floats:
    if np.any(size > 1e9):
        raise ValueError(
            f"a quantile can be found only for counts up to 1e9, not {np.nanmax(size):g}"
        )
    return size


def _mask_invalid_probability(p: Floats) -> Floats:
    return np.where((p > 0) & (p <= 1), p, np.nan)


@register_slow_distribution
def geometric_pmf(k: Floats, p: Floats) -> PythonValue:
    """The chance that the first success comes on trial k, counting from 1."""
    probability = p * np.exp(
        scipy.special.xlog1py(np.maximum(k - 1, 0), -_mask_invalid_probability(p))
    )
    return np.asarray(np.where((k < 1) | (k % 1 > 0), 0, probability))


@register_slow_distribution
def geometric_cdf(k: Floats, p: Floats) -> PythonValue:
    """The chance that the first success comes within k trials."""
    trials = np.maximum(np.floor(k), 0)
    return np.asarray(-np.expm1(scipy.special.xlog1py(trials, -_mask_invalid_probability(p))))


def _validate_population_size(total: Floats) -> Floats:
    if np.any(total > MAX_POPULATION_SIZE):
        raise ValueError(
            f"total can be at most {MAX_POPULATION_SIZE:,}, not {np.nanmax(total):,.0f}"
        )
    return total


@register_hypergeometric
def hypergeometric_pmf(k: Floats, total: Floats, marked: Floats, draws: Floats) -> PythonValue:
    """The chance of exactly k marked items in `draws` from `total`, without replacement."""
    return np.asarray(scipy.stats.hypergeom.pmf(k, _validate_population_size(total), marked, draws))


@register_hypergeometric
def hypergeometric_cdf(k: Floats, total: Floats, marked: Floats, draws: Floats) -> PythonValue:
    """The chance of k or fewer marked items in `draws` from `total`, without replacement."""
    return np.asarray(
        scipy.stats.hypergeom.cdf(np.floor(k), _validate_population_size(total), marked, draws)
    )
