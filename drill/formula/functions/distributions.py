"""Probabilities and quantiles of the continuous distributions."""

import numpy as np
import scipy

from drill.formula import methods
from drill.formula.cost_budget import (
    ELEMENT_SORT_COST,
    RANGE_AREA_COST,
    RANGE_QUANTILE_COST,
    SPECIAL_FUNCTION_COST,
)
from drill.formula.procedures import rules
from drill.formula.registry import register_function
from drill.formula.values import AnnotatedValue, PythonValue
from drill.stats import studentised_range
from drill.stats.inputs import Floats

register_fast_distribution = register_function(
    "distributions", is_elementwise=True, element_cost=ELEMENT_SORT_COST
)
register_slow_distribution = register_function(
    "distributions", is_elementwise=True, element_cost=SPECIAL_FUNCTION_COST
)
_ZERO = np.zeros(())
_ONE = np.ones(())


def _mask_non_positive(parameter: Floats) -> Floats:
    return np.where(parameter > 0, parameter, np.nan)


def _compute_z_score(x: Floats, mean: Floats, sd: Floats) -> Floats:
    return (x - mean) / _mask_non_positive(sd)


@register_fast_distribution
def normal_pdf(x: Floats, mean: Floats = _ZERO, sd: Floats = _ONE) -> PythonValue:
    """The normal density at x; standard unless mean and sd are given."""
    return np.asarray(np.exp(-(_compute_z_score(x, mean, sd) ** 2) / 2) / (sd * np.sqrt(2 * np.pi)))


@register_fast_distribution
def normal_cdf(x: Floats, mean: Floats = _ZERO, sd: Floats = _ONE) -> PythonValue:
    """The normal area below x. A two-sided p-value is 2 * normal_cdf(-abs(z))."""
    return np.asarray(scipy.special.ndtr(_compute_z_score(x, mean, sd)))


@register_fast_distribution
def normal_quantile(
    p: Floats, mean: Floats = _ZERO, sd: Floats = _ONE
) -> PythonValue | AnnotatedValue:
    """The value with normal area p below it: normal_quantile(0.975) is 1.96."""
    z = scipy.special.ndtri(p)
    value = np.asarray(mean + sd * z)
    is_1_96 = np.abs(np.abs(z) - 1.96) < 1e-4
    if not is_1_96.any():
        return value
    alternatives = {methods.TWO_FOR_1_96: lambda: mean + sd * np.where(is_1_96, np.rint(z), z)}
    return (
        rules.create_number_rule()
        .with_methods(methods.NORMAL_QUANTILE, alternatives)
        .annotate_value(value)
    )


@register_slow_distribution
def t_pdf(x: Floats, df: Floats) -> PythonValue:
    """The density at x of Student's t."""
    log_constant = -scipy.special.betaln(0.5, df / 2) - np.log(df) / 2
    return np.asarray(np.exp(log_constant - (df + 1) / 2 * np.log1p(x * x / df)))


@register_slow_distribution
def t_cdf(x: Floats, df: Floats) -> PythonValue:
    """The area below x of Student's t. A two-sided p-value is 2 * t_cdf(-abs(t), df)."""
    return np.asarray(scipy.special.stdtr(df, x))


@register_slow_distribution
def t_quantile(p: Floats, df: Floats) -> PythonValue:
    """The value with area p of Student's t below it."""
    return np.asarray(scipy.special.stdtrit(df, p))


@register_slow_distribution
def chi2_pdf(x: Floats, df: Floats) -> PythonValue:
    """The chi-square density at x."""
    return gamma_pdf(x, df / 2, 2 * _ONE)


@register_slow_distribution
def chi2_cdf(x: Floats, df: Floats) -> PythonValue:
    """The chi-square area below x. A p-value is 1 - chi2_cdf(x, df)."""
    return np.asarray(scipy.special.chdtr(df, np.maximum(x, 0)))


@register_slow_distribution
def chi2_quantile(p: Floats, df: Floats) -> PythonValue:
    """The value with chi-square area p below it."""
    return np.asarray(2 * scipy.special.gammaincinv(df / 2, p))


@register_slow_distribution
def f_pdf(x: Floats, df1: Floats, df2: Floats) -> PythonValue:
    """The density at x of the F distribution."""
    ratio = _mask_non_positive(df1) / _mask_non_positive(df2)
    a = df1 / 2
    b = df2 / 2
    scaled = ratio * np.maximum(x, 0)
    log_kernel = scipy.special.xlogy(a - 1, scaled) - (a + b) * np.log1p(scaled)
    return np.asarray(np.where(x < 0, 0, ratio * np.exp(log_kernel - scipy.special.betaln(a, b))))


@register_slow_distribution
def f_cdf(x: Floats, df1: Floats, df2: Floats) -> PythonValue:
    """The area below x of the F distribution."""
    return np.asarray(scipy.special.fdtr(df1, df2, np.maximum(x, 0)))


@register_slow_distribution
def f_quantile(p: Floats, df1: Floats, df2: Floats) -> PythonValue:
    """The value with area p of the F distribution below it."""
    return np.asarray(scipy.special.fdtri(df1, df2, p))


@register_fast_distribution
def exponential_pdf(x: Floats, mean: Floats) -> PythonValue:
    """The density at x of a waiting time with this mean, which is 1 / rate."""
    return np.where(x < 0, 0, np.exp(-np.maximum(x, 0) / _mask_non_positive(mean)) / mean)


@register_fast_distribution
def exponential_cdf(x: Floats, mean: Floats) -> PythonValue:
    """The chance that a waiting time with this mean is x or less."""
    return np.asarray(-np.expm1(-np.maximum(x, 0) / _mask_non_positive(mean)))


@register_fast_distribution
def exponential_quantile(p: Floats, mean: Floats) -> PythonValue:
    """The waiting time with area p below it."""
    return np.where(p < 0, np.nan, -_mask_non_positive(mean) * np.log1p(-p))


@register_slow_distribution
def gamma_pdf(x: Floats, shape: Floats, scale: Floats = _ONE) -> PythonValue:
    """The gamma density at x. The mean is shape × scale."""
    z = np.maximum(x, 0) / _mask_non_positive(scale)
    log_density = (
        scipy.special.xlogy(shape - 1, z) - z - scipy.special.gammaln(_mask_non_positive(shape))
    )
    return np.asarray(np.where(x < 0, 0, np.exp(log_density) / scale))


@register_slow_distribution
def gamma_cdf(x: Floats, shape: Floats, scale: Floats = _ONE) -> PythonValue:
    """The area below x of the gamma distribution."""
    return np.asarray(scipy.special.gammainc(shape, np.maximum(x, 0) / _mask_non_positive(scale)))


@register_slow_distribution
def gamma_quantile(p: Floats, shape: Floats, scale: Floats = _ONE) -> PythonValue:
    """The value with area p of the gamma distribution below it."""
    return np.asarray(_mask_non_positive(scale) * scipy.special.gammaincinv(shape, p))


@register_slow_distribution
def beta_pdf(x: Floats, a: Floats, b: Floats) -> PythonValue:
    """The beta density at x. The mean is a / (a + b)."""
    log_kernel = scipy.special.xlogy(a - 1, x) + scipy.special.xlog1py(b - 1, -x)
    density = np.exp(
        log_kernel - scipy.special.betaln(_mask_non_positive(a), _mask_non_positive(b))
    )
    return np.asarray(np.where((x < 0) | (x > 1), 0, density))


@register_slow_distribution
def beta_cdf(x: Floats, a: Floats, b: Floats) -> PythonValue:
    """The area below x of the beta distribution."""
    return np.asarray(
        scipy.special.betainc(_mask_non_positive(a), _mask_non_positive(b), np.clip(x, 0, 1))
    )


@register_slow_distribution
def beta_quantile(p: Floats, a: Floats, b: Floats) -> PythonValue:
    """The value with area p of the beta distribution below it."""
    return np.asarray(scipy.special.betaincinv(a, b, p))


@register_function("distributions", is_elementwise=True, element_cost=RANGE_AREA_COST)
def tukey_cdf(q: Floats, groups: Floats, df: Floats) -> PythonValue:
    """The area below q of the studentised range."""
    return np.asarray(
        1 - np.vectorize(studentised_range.compute_upper_tail, otypes=[float])(q, groups, df)
    )


@register_function("distributions", is_elementwise=True, element_cost=RANGE_QUANTILE_COST)
def tukey_quantile(p: Floats, groups: Floats, df: Floats) -> PythonValue:
    """The studentised range with area p below it: the q of Tukey's method."""
    return np.asarray(
        np.vectorize(studentised_range.compute_quantile, otypes=[float])(p, groups, df)
    )
