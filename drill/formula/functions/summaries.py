"""Summaries. Each reduces the last axis, so a list of resamples gives one value a resample."""

import numpy as np

from drill.formula import mistakes
from drill.formula.cost_budget import ELEMENT_ALLOCATION_COST, ELEMENT_SORT_COST
from drill.formula.procedures import quantiles
from drill.formula.registry import register_function
from drill.formula.values import AnnotatedValue, PythonValue, convert_from_python
from drill.stats.inputs import Floats


def require_non_empty(x: Floats) -> Floats:
    """Return `x` with at least one dimension. Raise `ValueError` if it is empty."""
    if x.size == 0:
        raise ValueError("the list is empty")
    return np.atleast_1d(x)


def subtract_mean(x: Floats) -> Floats:
    """Return the deviations of `x` from its mean along the last axis."""
    # Subtracting the first value makes a constant list's spread exactly 0.
    deviations = require_non_empty(x) - require_non_empty(x)[..., :1]
    deviations -= deviations.mean(axis=-1, keepdims=True)
    return deviations


def _compute_covariance(x: Floats, y: Floats) -> Floats:
    left = subtract_mean(x)
    right = left if y is x else subtract_mean(y)
    if left.shape[-1] != right.shape[-1]:
        raise ValueError(f"the lists hold {left.shape[-1]} and {right.shape[-1]} values")
    return np.asarray(np.einsum("...i,...i", left, right) / (left.shape[-1] - 1))


def _annotate_spread(variance: Floats, n: int, power: float) -> AnnotatedValue:
    divisor_mistake = mistakes.n_for_n_minus_1(lambda: (variance * (n - 1) / n) ** power)
    return AnnotatedValue(convert_from_python(variance**power), mistakes=(divisor_mistake,))


@register_function("summaries")
def mean(x: Floats) -> PythonValue:
    """The average. True counts as 1, so mean(x > 0) is a proportion."""
    rows = require_non_empty(x)
    return np.asarray(rows.sum(axis=-1) / rows.shape[-1])


@register_function("summaries", element_cost=ELEMENT_SORT_COST)
def median(x: Floats) -> PythonValue:
    """The middle value, or the mean of the middle two."""
    ordered = np.sort(require_non_empty(x))  # Several times faster than np.median.
    n = ordered.shape[-1]
    middle = (ordered[..., (n - 1) // 2] + ordered[..., n // 2]) / 2
    return np.where(np.isnan(ordered[..., -1]), np.nan, middle)


@register_function("summaries", element_cost=ELEMENT_ALLOCATION_COST)
def var(x: Floats) -> AnnotatedValue:
    """The sample variance, dividing by n − 1."""
    return _annotate_spread(_compute_covariance(x, x), require_non_empty(x).shape[-1], 1)


@register_function("summaries", element_cost=ELEMENT_ALLOCATION_COST)
def sd(x: Floats) -> AnnotatedValue:
    """The sample standard deviation, dividing by n − 1."""
    return _annotate_spread(_compute_covariance(x, x), require_non_empty(x).shape[-1], 0.5)


@register_function(
    "summaries",
    element_cost=ELEMENT_SORT_COST,
    estimate_size=lambda arguments: (
        arguments.q.size * arguments.x.size / require_non_empty(arguments.x).shape[-1]
    ),
    estimate_work=lambda arguments: arguments.q.size * 1000,
)
def quantile(x: Floats, q: Floats) -> AnnotatedValue:
    """The value below which a proportion q of x lies, interpolated linearly. q may be a list."""
    if not np.all((q >= 0) & (q <= 1)):
        raise ValueError("q must lie between 0 and 1: write 0.975 for the 97.5th percentile")
    return quantiles.compute_annotated_quantiles(require_non_empty(x), q)


@register_function("summaries", is_elementwise=True)
def cov(x: Floats, y: Floats) -> AnnotatedValue:
    """The sample covariance, dividing by n − 1."""
    return _annotate_spread(_compute_covariance(x, y), require_non_empty(x).shape[-1], 1)


@register_function("summaries", is_elementwise=True, element_cost=ELEMENT_ALLOCATION_COST)
def corr(x: Floats, y: Floats) -> PythonValue:
    """Pearson's correlation."""
    r = _compute_covariance(x, y) / np.sqrt(_compute_covariance(x, x) * _compute_covariance(y, y))
    return np.asarray(np.clip(r, -1, 1))
