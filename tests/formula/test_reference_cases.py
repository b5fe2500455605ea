"""Every reference case, reached as a bank would reach it: through a formula."""

import json
from pathlib import Path

import numpy as np
import pytest

from drill import stats
from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError

CASES = json.loads((Path(__file__).parents[1] / "data" / "cases.json").read_text())["cases"]
ERROR_CLASSES = {
    "invalid_input": stats.InvalidInputError,
    "undefined": stats.UndefinedError,
    "singular": stats.SingularError,
}
LINE_SUMMARY = {
    **{f"{name}_{axis}": f"{name}({axis})" for name in ("mean", "sd") for axis in "xy"},
    **{name: f"ols(x, y).{name}" for name in ("slope", "intercept", "r2")},
    **{
        f"{label}_{name}": f"cross_validate(x, y, {folds}).{name}"
        for label, folds in (("loo", '"loo"'), ("cv", "folds"))
        for name in ("rmse", "mbe", "singular_folds")
    },
    "r": "corr(x, y)",
}


def build_formula(case, field):
    if case["procedure"] == "line_summary_cv":
        return LINE_SUMMARY[field]
    if case["procedure"] == "bootstrap_median_exact":
        return 'bootstrap(x, "median", conf=conf).ci'
    return f"{case['procedure']}({', '.join(f'{name}={name}' for name in case['inputs'])}).{field}"


def assert_matches(actual, expected, case):
    if isinstance(expected, list):
        for pair in zip(actual, expected, strict=True):
            assert_matches(*pair, case)
    elif isinstance(expected, float):
        np.testing.assert_allclose(
            actual, expected, rtol=case.get("rtol", 0), atol=case.get("atol", 0)
        )
    else:
        assert actual == expected


def test_no_case_is_missing():
    assert len(CASES) == 65


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_reference_case(case):
    scope = Scope({name: Scope().evaluate(json.dumps(v)) for name, v in case["inputs"].items()})
    if error_name := case["expected"].get("error"):
        with pytest.raises(ERROR_CLASSES[error_name]):
            getattr(stats, case["procedure"])(**case["inputs"])
        with pytest.raises(FormulaError, match=f"^`{case['procedure']}`: "):
            scope.evaluate(build_formula(case, "any_field"))
        return
    for field, expected in case["expected"].items():
        assert_matches(to_json(scope.evaluate(build_formula(case, field))), expected, case)
