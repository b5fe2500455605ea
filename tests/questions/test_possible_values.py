"""Tests that a band excludes values that its quantity cannot have."""

import numpy as np
import pytest

from drill.formula.procedures import PROCEDURES
from drill.formula.ranges import FIELD_RANGES, get_field_range
from drill.formula.values import unwrap_value
from tests.formula.test_procedures import (
    DEGENERATE_ARGUMENTS,
    ORDINARY_ARGUMENTS,
    evaluate_formula,
    list_formulas,
)
from tests.support import build_test_variant, get_verdict

LET = """
let:
  x: '[1, 2, 3, 4]'
  y: 10 - 2 * x
  r: corr(x, y)
  test: pearson(x, y)
  d: frame(r=[-1, 2], p=[1, 3])
"""


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("answer: corr(x, y)", [-1, -0.99]),
        ("answer: r\ndata: r\ndecimals: 2", [-1, -0.99]),
        ("answer: round(test.r, 2)", [-1, -0.99]),
        ("answer: -spearman(x, y).rho", [0.99, 1]),
        ("answer: r^2", [0.99, 1]),
        ("answer: r\ntolerance: 0.15", [-1, -0.85]),
        ("answer: 100 * ols(x, y).r2", [99, 100]),
        ("answer: 1 - ols(x, y).r2\ndecimals: 2", [0, 0.01]),
        ("answer: test.p", [0, 0.00015]),
        ("answer: 0.00001\nkind: p\ntolerance: 0.001", [0, 0.00101]),
        ("answer: chi_square([5, 5]).chi2", [0, 0.025]),
        ("answer: sd([2, 2]) / sqrt(len(x))", [0, 0.001]),
        ("answer: mean(x > 0)", [0.99, 1]),
        ("answer: 1 - binomial_cdf(4, 4, 0.5)", [0, 0.001]),
        ("answer: auc([0, 0, 1, 1], x).auc", [0.99, 1]),
        # These have no limit at the key, or have the author's own range.
        ("answer: ols(x, y).slope / 2", [-1.01, -0.99]),
        ("answer: d.r[0]", [-1.01, -0.99]),
        ("answer: d.p[0]", [0.99, 1.01]),
        ("answer: 3 - 2", [0.99, 1.01]),
        ("answer: r * 2 / 3", [-2 / 3 - 0.001, -2 / 3 + 0.001]),
        ("answer: r\naccept: [-1.5, -0.5]", [-1.5, -0.5]),
    ],
)
def test_band_stops_at_the_limit_of_its_quantity(fields, expected):
    assert build_test_variant(LET + fields).parts[0].key.band_limits == pytest.approx(expected)


@pytest.mark.parametrize(
    ("answer", "possible", "impossible"),
    [
        ("r", "-1", "-1.01"),
        ("fisher_exact([[5, 5], [5, 5]]).p", "1", "1.0001"),
        ("wilson_ci(0, 10).ci", "0 to 0.278", "-0.002 to 0.278"),
    ],
)
def test_an_impossible_value_is_not_right(answer, possible, impossible):
    variant = build_test_variant(f"{LET}answer: {answer}")
    assert get_verdict(variant, possible) == "right"
    assert get_verdict(variant, impossible) != "right"


def test_a_wald_interval_may_pass_zero():
    assert (
        get_verdict(build_test_variant("answer: wald_ci(1, 10).ci"), "-0.086 to 0.286") == "right"
    )


def test_each_range_belongs_to_a_field():
    names = {f"{name}.{field}" for name in PROCEDURES for field in PROCEDURES[name].fields}
    assert FIELD_RANGES.keys() <= names | {name.partition(".")[2] for name in names}


@pytest.mark.parametrize(
    "formula", list_formulas(ORDINARY_ARGUMENTS) + list_formulas(DEGENERATE_ARGUMENTS)
)
def test_each_field_lies_in_its_range(formula):
    result = evaluate_formula(formula)
    for field in result.fields:
        low, high = get_field_range(formula.partition("(")[0], field)
        if np.isfinite([low, high]).any():
            value = np.asarray(unwrap_value(result.read(field)))
            assert not np.any((value < low - 1e-9) | (value > high + 1e-9)), field
