"""The conventions by which textbooks and software compute a sample quantile."""

from collections.abc import Callable
from functools import partial

from drill.formula import methods
from drill.formula.procedures import rules
from drill.formula.values import AnnotatedValue
from drill.stats.descriptive import compute_quantiles
from drill.stats.inputs import Floats

_CONVENTIONS = (
    *(methods.LINEAR, methods.WEIBULL, methods.HAZEN, methods.AVERAGED, methods.NEAREST_RANK),
    *(methods.HINGES, methods.HALVES),
)


def add_convention_alternatives(
    rule: rules.MarkingRule, default_convention: str, compute_value: Callable[[str], Floats | float]
) -> rules.MarkingRule:
    """Return `rule` with the method `default_convention`, and the others as alternatives."""
    by_name = {method.name: method for method in _CONVENTIONS}
    return rule.with_methods(
        by_name[default_convention],
        {method: partial(compute_value, method.name) for method in _CONVENTIONS},
    )


def compute_annotated_quantiles(
    x: Floats, q: Floats, default_convention: str = "linear"
) -> AnnotatedValue:
    """Return the quantiles `q` of `x`, with the other conventions as alternatives.

    The default is the linear quantile of R, numpy and Excel.
    """
    compute_value = partial(compute_quantiles, x=x, q=q)
    value = compute_value(default_convention)
    return add_convention_alternatives(
        rules.create_number_rule(), default_convention, compute_value
    ).annotate_value(value)
