"""Element-wise functions."""

from functools import reduce
from math import gamma

import numpy as np
import scipy

from drill.formula.cost_budget import ELEMENT_SORT_COST, SPECIAL_FUNCTION_COST
from drill.formula.display import FORMAT_SPEC_PATTERN, format_number, round_half_away, snap_to_half
from drill.formula.registry import register_function
from drill.formula.values import Frame, PythonValue, RawValue, is_text, require_numbers
from drill.stats.columns import is_missing
from drill.stats.inputs import Floats

register_fast = register_function("arithmetic", is_elementwise=True)
register_slow = register_function("arithmetic", is_elementwise=True, element_cost=ELEMENT_SORT_COST)
register_special = register_function(
    "arithmetic", is_elementwise=True, element_cost=SPECIAL_FUNCTION_COST
)


@register_fast
def sqrt(x: Floats) -> PythonValue:
    """The square root."""
    return np.sqrt(x)


@register_fast
def exp(x: Floats) -> PythonValue:
    """e to the power x."""
    return np.exp(x)


@register_fast
def log(x: Floats, base: float | None = None) -> PythonValue:
    """The natural logarithm, or the logarithm to `base`."""
    return np.log(x) if base is None else np.log(x) / np.log(base)


@register_fast
def log10(x: Floats) -> PythonValue:
    """The logarithm to base 10."""
    return np.log10(x)


@register_fast
def log2(x: Floats) -> PythonValue:
    """The logarithm to base 2."""
    return np.log2(x)


@register_fast
def sin(x: Floats) -> PythonValue:
    """The sine of x radians."""
    return np.sin(x)


@register_fast
def cos(x: Floats) -> PythonValue:
    """The cosine of x radians."""
    return np.cos(x)


@register_slow
def logistic(x: Floats) -> PythonValue:
    """1 / (1 + exp(-x)): log-odds as a probability."""
    return np.asarray(scipy.special.expit(x))


@register_slow
def logit(p: Floats) -> PythonValue:
    """log(p / (1 - p)): a probability as log-odds."""
    return np.asarray(scipy.special.logit(p))


@register_fast
def abs_(x: Floats) -> PythonValue:
    """The absolute value of x."""
    return np.abs(x)


@register_fast
def sign(x: Floats) -> PythonValue:
    """The sign of x: -1, 0 or 1."""
    return np.sign(x)


@register_slow
def round_(x: Floats, decimals: int = 0) -> PythonValue:
    """Round to `decimals` places, halves away from zero. -2 rounds to hundreds."""
    return round_half_away(x, decimals)


@register_slow
def ceil(x: Floats) -> PythonValue:
    """Round up to a whole number."""
    return np.ceil(snap_to_half(x))


@register_slow
def floor(x: Floats) -> PythonValue:
    """Round down to a whole number."""
    return np.floor(snap_to_half(x))


@register_fast
def clip(x: Floats, low: Floats, high: Floats) -> PythonValue:
    """x, limited to the range from low to high."""
    return np.clip(x, low, high)


@register_fast
def min_(x: Floats, *others: Floats) -> PythonValue:
    """The smallest of a list or, given several arguments, the smaller at each position."""
    return reduce(np.minimum, others, x) if others else np.atleast_1d(x).min(axis=-1)


@register_fast
def max_(x: Floats, *others: Floats) -> PythonValue:
    """The largest of a list or, given several arguments, the larger at each position."""
    return reduce(np.maximum, others, x) if others else np.atleast_1d(x).max(axis=-1)


@register_fast
def where(condition: Floats, if_true: RawValue, if_false: RawValue) -> PythonValue:
    """At each position, `if_true` where the condition holds and `if_false` elsewhere."""
    if is_text(if_true) and is_text(if_false):
        outcomes = [np.array(side, object) for side in (if_true, if_false)]
    else:
        outcomes = [require_numbers(side, "Each outcome") for side in (if_true, if_false)]
    return np.where(np.isnan(condition), np.nan, np.where(condition, *outcomes))


@register_special
def factorial(n: Floats) -> PythonValue:
    """n!, the number of ways to order n things."""
    return np.asarray(np.vectorize(gamma, otypes=[float])(n + 1))


@register_special
def choose(n: Floats, k: Floats) -> PythonValue:
    """The number of ways to pick k things from n."""
    return np.asarray(np.rint(scipy.special.binom(n, k)))


@register_fast
def defined(x: RawValue) -> PythonValue:
    """True if x, or every item in it, is neither undefined nor infinite."""
    if is_text(x):
        return not is_missing(np.asarray(x, dtype=object)).any()
    return np.isfinite(require_numbers(x, "`x` of `defined`")).all()


@register_function("arithmetic")
def missing(x: RawValue) -> PythonValue:
    """For each item, whether it is undefined: x[not missing(x)] drops a table's empty cells.

    For a data frame, it tells whether each row has such a cell.
    """
    if isinstance(x, Frame):
        return reduce(
            np.logical_or, map(is_missing, x.columns.values()), np.zeros(x.row_count, bool)
        )
    if is_text(x):
        return is_missing(np.asarray(x, dtype=object))
    return np.isnan(require_numbers(x, "`x` of `missing`"))


@register_function("arithmetic")
def text(x: float, format: str = "") -> PythonValue:
    """A number as text, by a format such as ".2f", to join to other text with +."""
    if not FORMAT_SPEC_PATTERN.fullmatch(format):
        raise ValueError(f'format must look like ".2f", ".3g", ".1%" or ",d", not "{format}"')
    return format_number(x, format)
