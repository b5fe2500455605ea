"""Every case that R computed, reached as a bank would reach it: through a formula."""

import json
import subprocess
import sys

import numpy as np
import pytest

from drill.formula.display import to_json
from drill.formula.scope import Scope
from tests.support import ROOT

CASES = json.loads((ROOT / "tests" / "data" / "r-cases.json").read_text())["cases"]


def test_no_case_is_missing():
    assert len(CASES) == 38


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["call"].partition("(")[0])
def test_case(case):
    result = to_json(Scope().evaluate(case["call"]))
    for field, expected in case["expected"].items():
        actual = result if field == "value" else result[field]
        assert np.shape(actual) == np.shape(expected)
        np.testing.assert_allclose(actual, expected, rtol=case["rtol"], err_msg=field)


@pytest.mark.slow
def test_only_the_procedures_that_need_it_import_scipy_stats():
    lightweight_procedures = (
        "pooled_t",
        "chi_square",
        "anova",
        "linear_model",
        "logistic_model",
        "predict",
    )
    script = f"""
import sys
from drill.formula.display import to_json
from drill.formula.scope import Scope
for call in {[case["call"] for case in CASES if case["call"].startswith(lightweight_procedures)]}:
    to_json(Scope().evaluate(call))
print("scipy.stats" in sys.modules)
Scope().evaluate("shapiro_wilk([1, 2, 4])")
print("scipy.stats" in sys.modules)
"""
    process = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, cwd=ROOT
    )
    assert process.stdout.split() == ["False", "True"], process.stderr
