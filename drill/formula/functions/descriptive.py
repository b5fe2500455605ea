"""The summaries of a first course: quartiles, the mode, shape, and weighted means."""

import numpy as np

from drill.formula import methods, mistakes
from drill.formula.cost_budget import ELEMENT_ALLOCATION_COST, ELEMENT_SORT_COST, TEXT_ELEMENT_COST
from drill.formula.functions.lists import require_list
from drill.formula.functions.summaries import require_non_empty, subtract_mean
from drill.formula.procedures import quantiles, rules
from drill.formula.registry import register_function
from drill.formula.values import AnnotatedValue, PythonValue, RawValue, convert_from_python
from drill.stats.columns import is_missing
from drill.stats.descriptive import QUARTILES, compute_quantiles
from drill.stats.inputs import Floats


@register_function("summaries", element_cost=2 * ELEMENT_SORT_COST)
def quartiles(x: Floats, method: str = "linear") -> AnnotatedValue:
    """[Q1, median, Q3], by a `method` such as "linear", "hinges", "halves" or "weibull"."""
    return quantiles.compute_annotated_quantiles(require_non_empty(x), QUARTILES, method)


@register_function("summaries", element_cost=2 * ELEMENT_SORT_COST)
def iqr(x: Floats, method: str = "linear") -> AnnotatedValue:
    """The interquartile range, Q3 − Q1. `method` is as for `quartiles`."""

    def compute_iqr(convention: str) -> Floats:
        low, _, high = compute_quantiles(convention, require_non_empty(x), QUARTILES)
        return np.asarray(high - low)

    value = compute_iqr(method)
    range_mistake = mistakes.create_substitution(
        "the range", "the IQR", lambda: np.ptp(require_non_empty(x), axis=-1)
    )
    return quantiles.add_convention_alternatives(
        rules.create_number_rule(range_mistake), method, compute_iqr
    ).annotate_value(value)


@register_function("summaries", element_cost=TEXT_ELEMENT_COST)
def mode(x: RawValue) -> PythonValue:
    """The commonest number or text. It is undefined if several tie."""
    items = require_list(x)
    if items.ndim != 1 or items.size == 0:
        raise ValueError("x must be a flat list that is not empty")
    if is_missing(items).any():
        return None
    distinct, counts = np.unique(items, return_counts=True)
    commonest = distinct[counts == counts.max()]
    return commonest.reshape(()) if len(commonest) == 1 else None


@register_function("summaries", element_cost=4 * ELEMENT_ALLOCATION_COST)
def skewness(x: Floats) -> AnnotatedValue:
    """The mean cubed z-score, with an SD that divides by n. It is above 0 for a long right tail."""
    deviations = subtract_mean(x)
    squares = deviations * deviations
    skew = (squares * deviations).mean(axis=-1) / squares.mean(axis=-1) ** 1.5
    n = squares.shape[-1]
    spreadsheet_methods = {methods.ADJUSTED: lambda: skew * (n * (n - 1)) ** 0.5 / (n - 2)}
    return (
        rules.create_number_rule()
        .with_methods(methods.MOMENTS, spreadsheet_methods)
        .annotate_value(skew)
    )


@register_function("summaries", is_elementwise=True, element_cost=ELEMENT_ALLOCATION_COST)
def weighted_mean(x: Floats, weights: Floats) -> AnnotatedValue:
    """sum(weights * x) / sum(weights)."""
    values, broadcast_weights = np.broadcast_arrays(require_non_empty(x), weights)
    if np.any(broadcast_weights < 0):
        raise ValueError("the weights must be 0 or more")
    unweighted = mistakes.create_substitution(
        "the plain mean", "the weighted one", lambda: values.mean(axis=-1)
    )
    average = (values * broadcast_weights).sum(axis=-1) / broadcast_weights.sum(axis=-1)
    return AnnotatedValue(convert_from_python(average), mistakes=(unweighted,))
