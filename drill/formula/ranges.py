"""The values that a formula could have on any data, such as −1 to 1 for a correlation.

The range is inferred from the formula's text by interval arithmetic, and nothing is evaluated.
"""

import ast
from collections.abc import Mapping
from functools import lru_cache
from math import inf
from sys import float_info
from typing import NamedTuple, Self

from drill.formula.procedures import PROCEDURES
from drill.formula.syntax import parse_formula


class ValueRange(NamedTuple):
    """A closed range of values. For a list, it contains every item."""

    low: float
    high: float

    @classmethod
    def from_values(cls, *values: float) -> Self:
        return cls(min(values), max(values))


UNBOUNDED = ValueRange(-inf, inf)
NON_NEGATIVE = ValueRange(0, inf)
PROBABILITY = ValueRange(0, 1)
_SIGNED_UNIT = ValueRange(-1, 1)

# A qualified name, `procedure.field`, takes precedence over the unqualified field name.
_FIELD_NAMES_BY_RANGE = {
    PROBABILITY: """
        p p_corrected p_exact p_less p_greater f_p multiple_testing.adjusted
        rate p1 p2 pooled chance power fwer bonferroni_threshold any_look last_look by_look
        accuracy precision recall f1 average_precision base_rate auc fpr tpr brier ece break_even
        predicted observed positive_rate ppv npv joint evidence posterior win_chance wrong_sign
        r2 cramers_v superiority leverage shares w centre bootstrap_auc.estimate
        beta_binomial.mean beta_binomial.ci binomial_test.ci wilson_ci.ci logistic_model.fitted
    """,
    _SIGNED_UNIT: """
        r rho two_proportion_z.diff one_proportion_z.diff relative_lift.diff chance_to_beat.diff
        sequential_test.diff
    """,
    NON_NEGATIVE: """
        sd se se_pooled se_unpooled se_uncorrelated pooled_sd resid_sd sd_ratio margin iqr
        var var_raw var_adjusted variance bias2 mean_square mse rmse train_rmse fold_mse fold_rmse
        train_error test_error expected_error rss deviance null_deviance log_loss cooks_distance
        ss ss_between ss_within ss_total residual_ss ms ms_between ms_within residual_ms
        chi2 chi2_corrected contributions f h h_uncorrected u v v_negative sum_d2
        odds1 odds2 odds_ratio odds_ratios odds_ratio_ci compare_odds.ci risk_ratio
        likelihood_ratio expected expected_loss expected_false_positives n_raw
        screening.tp screening.fp screening.fn screening.tn
        sample_size_proportions.n sample_size_simple.n
    """,
    ValueRange(1, inf): "vif",
    ValueRange(-1, inf): "lift log_ci",
    ValueRange(-inf, 1): "adj_r2 fold_r2 variance_reduction icc",
}
FIELD_RANGES = {
    name: limits for limits, names in _FIELD_NAMES_BY_RANGE.items() for name in names.split()
}
# A distribution's functions are listed by the suffix of their names.
_FUNCTION_RANGES = {
    **dict.fromkeys(("cdf", "pmf", "logistic", "beta_quantile"), PROBABILITY),
    **dict.fromkeys(("corr", "sin", "cos"), _SIGNED_UNIT),
    **dict.fromkeys(("pdf", "sd", "var", "iqr", "exp", "len"), NON_NEGATIVE),
}
# The result of each lies between the extremes of its arguments.
_BOUNDED_AGGREGATES = ("mean", "median", "min", "max")

# The inferred type of a formula: a numeric range, or the name of the procedure that it calls.
type _InferredType = ValueRange | str


def get_field_range(procedure: str, field: str) -> ValueRange:
    """Return the range of `field` in the result of `procedure`."""
    return FIELD_RANGES.get(f"{procedure}.{field}") or FIELD_RANGES.get(field, UNBOUNDED)


def infer_range(source: str, definitions: Mapping[str, str]) -> ValueRange:
    """Return the range of the formula `source`, whose names have the formulas in `definitions`."""
    return _infer_numeric_range(
        parse_formula(source).tree, _infer_names(tuple(definitions.items()))
    )


@lru_cache(maxsize=64)
def _infer_names(definitions: tuple[tuple[str, str], ...]) -> dict[str, _InferredType]:
    names: dict[str, _InferredType] = {}
    for name, source in definitions:
        names[name] = _infer_node(parse_formula(source).tree, names)
    return names


def _infer_numeric_range(node: ast.expr, names: Mapping[str, _InferredType]) -> ValueRange:
    inferred = _infer_node(node, names)
    return inferred if isinstance(inferred, ValueRange) else UNBOUNDED


def _infer_node(node: ast.expr, names: Mapping[str, _InferredType]) -> _InferredType:
    match node:
        case ast.Name(id=name):
            return names.get(name, UNBOUNDED)
        case ast.Attribute(value=owner, attr=field):
            procedure = _infer_node(owner, names)
            return get_field_range(procedure, field) if isinstance(procedure, str) else UNBOUNDED
        case ast.Subscript(value=items):
            return _infer_numeric_range(items, names)
        case ast.Compare():
            return PROBABILITY
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return _multiply_ranges(ValueRange(-1, -1), _infer_numeric_range(operand, names))
        case ast.BinOp():
            return _infer_arithmetic(node, names)
        case ast.Call(func=ast.Name(id=function), args=arguments):
            return _infer_call(function, arguments, names)
        case ast.IfExp(body=first, orelse=second):
            return ValueRange.from_values(
                *_infer_numeric_range(first, names), *_infer_numeric_range(second, names)
            )
    return UNBOUNDED


def _infer_operand(node: ast.expr, names: Mapping[str, _InferredType]) -> ValueRange:
    """Infer a range as `_infer_numeric_range` does, except that a literal is its own range."""
    if isinstance(node, ast.Constant) and isinstance(node.value, int | float):
        value = float(min(node.value, float_info.max))
        return ValueRange(value, value)
    return _infer_numeric_range(node, names)


def _infer_arithmetic(node: ast.BinOp, names: Mapping[str, _InferredType]) -> ValueRange:
    left = _infer_operand(node.left, names)
    right = _infer_operand(node.right, names)
    if isinstance(node.left, ast.Constant) and isinstance(node.right, ast.Constant):
        # The literals represent arbitrary data, so they do not bound the result.
        return UNBOUNDED
    match node.op:
        case ast.Add():
            return ValueRange(left.low + right.low, left.high + right.high)
        case ast.Sub():
            return ValueRange(left.low - right.high, left.high - right.low)
        case ast.Mult():
            return _multiply_ranges(left, right)
        case ast.Div() if right.low >= 0 and right.high > 0:
            return _multiply_ranges(
                left, ValueRange(1 / right.high, 1 / right.low if right.low else inf)
            )
        case ast.Pow() if right == (2, 2):
            magnitude = _compute_absolute_range(left)
            return _multiply_ranges(magnitude, magnitude)
        case ast.Pow() if left.low >= 0 and right.low >= 0:
            return PROBABILITY if left.high <= 1 else NON_NEGATIVE
    return UNBOUNDED


def _infer_call(
    function: str, arguments: list[ast.expr], names: Mapping[str, _InferredType]
) -> _InferredType:
    if function in PROCEDURES:
        return function
    if function in _BOUNDED_AGGREGATES and arguments:
        ends = [end for argument in arguments for end in _infer_operand(argument, names)]
        return ValueRange.from_values(*ends)
    if function in ("abs", "sqrt", "round") and arguments:
        limits = _infer_numeric_range(arguments[0], names)
        if function == "round":
            return limits if limits in (PROBABILITY, _SIGNED_UNIT, NON_NEGATIVE) else UNBOUNDED
        low, high = _compute_absolute_range(limits)
        return ValueRange(low, high) if function == "abs" else ValueRange(low**0.5, high**0.5)
    suffix = function.rpartition("_")[2]
    return _FUNCTION_RANGES.get(function) or _FUNCTION_RANGES.get(suffix, UNBOUNDED)


def _compute_absolute_range(limits: ValueRange) -> ValueRange:
    return ValueRange(max(limits.low, -limits.high, 0), max(-limits.low, limits.high))


def _multiply_ranges(left: ValueRange, right: ValueRange) -> ValueRange:
    # An infinite end stands for large finite values, so its product with 0 is 0.
    return ValueRange.from_values(*(a * b if a and b else 0 for a in left for b in right))
