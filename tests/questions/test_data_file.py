"""Tests of saved data, which run the loading code that drill prints."""

import re
from pathlib import Path

import numpy as np
import pandas
import pytest

from drill.core.errors import DrillError
from drill.formula.values import Frame, convert_from_python, create_list
from drill.questions.data_file import save_data
from tests.r import run_r
from tests.support import needs_r

TRIAL = Frame(
    {"before": np.array([10, np.nan, 30, 40, 50]), "after": np.array([11, 25, 31, np.nan, 51])}
)
BEFORE = [10, None, 30, 40, 50]
AFTER = [11, 25, 31, None, 51]
TEXTS = ["None", "NA", "-ve", "=1+1", 'a, "b"', None]


def create_list_value(items):
    return create_list([convert_from_python(item) for item in items])


# Each case has the data and the expected columns.
CASES = {
    "gaps and padding": (
        {"t": TRIAL, "n": 5.0, "sign": create_list_value([*"+-+-+"])},
        {"t_before": BEFORE, "t_after": AFTER, "n": [5], "sign": [*"+-+-+"]},
    ),
    "a data frame alone": ({"t": TRIAL}, {"before": BEFORE, "after": AFTER}),
    "a lone list with gaps": ({"x": create_list_value([None, 2, None])}, {"x": [None, 2, None]}),
    "a short list that ends in a gap": (
        {"x": create_list_value([1, None]), "y": create_list_value([1, 2, 3])},
        {"x": [1, None], "y": [1, 2, 3]},
    ),
    "awkward texts": ({"x": create_list_value(TEXTS)}, {"x": TEXTS}),
    "texts that look like values": (
        {"code": create_list_value(["007", "010"]), "sex": create_list_value(["F", "F"])},
        {"code": ["007", "010"], "sex": ["F", "F"]},
    ),
    "a name used twice": (
        {"t": TRIAL, "t_after": 1.0},
        {"t_before": BEFORE, "t_after": AFTER, "t_after_": [1]},
    ),
    "many columns": (
        {"m": np.ones((2, 40)), "n": 3.0},
        {f"m_{index}": [1, 1] for index in range(40)} | {"n": [3]},
    ),
}


def save_and_extract_code(data):
    return re.findall(r"```\n(.*?)\n```", save_data(data, Path("saved"), "b/q", 0), re.DOTALL)


@pytest.mark.parametrize("case", CASES)
def test_the_python_lines_load_the_data(case):
    data, expected = CASES[case]
    names = {}
    exec(save_and_extract_code(data)[0], names)
    loaded = {
        name: [None if pandas.isna(cell) else cell for cell in column]
        for name, column in names["d"].items()
    }
    assert loaded == expected


@pytest.mark.slow
@needs_r
@pytest.mark.parametrize("case", CASES)
def test_the_r_lines_load_the_data(case):
    data, expected = CASES[case]
    columns = [f'd[["{name}"]]' for name in expected]
    assert run_r(columns, preamble=save_and_extract_code(data)[1]) == list(expected.values())


def test_a_spreadsheet_cannot_run_saved_text():
    save_data({"x": create_list_value(["=1+1", "+"])}, Path("saved"), "b/q", 0)
    [file] = Path("saved").iterdir()
    assert file.read_text() == "x\n'=1+1\n+\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"x": np.zeros(2_000_001)}, "2,000,001 values, over the limit of 2,000,000"),
        ({"x": np.zeros((2, 10_001))}, "limit of 10,000 columns"),
        ({"x": np.zeros((2, 1000)), "y": np.zeros(100_000)}, "limit of 50,000,000"),
        ({"x": np.full(10_000, "a" * 10_000, dtype=object)}, "limit of 50,000,000"),
    ],
)
def test_data_over_a_limit_is_refused_and_leaves_no_file(tmp_path, data, message):
    with pytest.raises(DrillError, match=message):
        save_data(data, tmp_path / "data", "b/q", 1)
    assert not (tmp_path / "data").exists()
