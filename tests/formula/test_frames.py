"""Data frames, and the summaries and draws that work on them."""

import hashlib

import numpy as np
import pandas
import pytest
from scipy import stats as scipy_stats

from drill.document.plain import render_plain_text
from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError
from drill.questions.description import serialize_variant
from drill.questions.scratchpad import Scratchpad
from tests.support import build_test_variant, get_verdict

FRAME_FORMULA = 'frame(x=[1, 2, 3, 4, 6], g=["b", "a", "b", "a", "b"], h=[0, 0, 1, 1, 1])'


def evaluate_formula(source, seed=0):
    return Scope({"d": Scope().evaluate(FRAME_FORMULA)}, seed=seed).evaluate(source)


def evaluate_to_json(source, seed=0):
    return to_json(evaluate_formula(source, seed))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("len(d)", 5),
        ("d[d.x > 3]", {"x": [4, 6], "g": ["a", "b"], "h": [1, 1]}),
        ('d[d.g == "b" and d.h == 1].x', [3, 6]),
        ("[len(d[d.x > 9]), len(d[0]), len(d[1:3])]", [0, 1, 2]),
        ("d[argsort(-d.x)].g", ["b", "a", "b", "a", "b"]),
        ('d[["h", "x"]][-1]', {"h": [1], "x": [6]}),
        ('d["x"]', [1, 2, 3, 4, 6]),
        (
            'frame(d, x=2 * d.x, site="north")[0]',
            {"x": [2], "g": ["b"], "h": [0], "site": ["north"]},
        ),
        ("frame(Dose=2, start=3).Dose", [2]),
        ('concat(d[:1], frame(h=5, g="c", x=9)).g', ["b", "c"]),
        ("crosstab(d.g, d.h)", [[1, 1], [1, 2]]),
        ("crosstab(d.g)", [2, 3]),
        ('crosstab(["a", 0/0, "b", "b"], [1, 1, 2, 0/0])', [[1, 0], [0, 1]]),
        ("summarise(d.x, d.g).group", ["a", "b"]),
        ("summarise(d.x, g=d.g, h=d.h).mean", [2, 4, 1, 4.5]),
        ("summarise([1, 0/0, 3, 5], [1, 1, 2, 0/0]).max", [None, 3]),
        ("cut([1, 2, 2.5, 9, 0/0], [2, 5])", [0, 0, 1, 2, None]),
        ('position(d.g, "a")', 1),
        ("[mode(d.h), mode([1, 1, 2, 2]), mode([1, 1, 0/0])]", [1, None, None]),
        ("mode(d.g)", "b"),
        ('[iqr(d.x), iqr(d.x, "halves"), iqr(d.x, "hinges")]', [2, 3.5, 2]),
        ("iqr([d.x, 2 * d.x])", [2, 4]),
        ('quartiles([1, 2, 3, 4, 0/0], "halves")', [None] * 3),
        ("weighted_mean([10, 20], [3, 1])", 12.5),
    ],
)
def test_values(source, expected):
    assert evaluate_to_json(source) == expected


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("frame(x=[1, 2], y=[1, 2, 3])", "`x` has 2, `y` has 3"),
        ("frame(x=[1, 2], y=[1])", "same length"),
        ("frame([1, 2])", "name each column"),
        ("frame(x=[[1, 2], [3, 4]])", "flat list"),
        ("d.xx", "Did you mean `x`"),
        ("d[7]", "5 rows"),
        ("d[[true, false]]", "5 rows"),
        ('d[0, "x"]', "rows first and then the columns"),
        ("mean(d)", "pick a column: x, g, h"),
        ("concat(d, frame(x=1))", "same columns"),
        ("sample(d, 6)", "between 0 and the number of items, 5"),
        ("summarise(d.x)", "give the groups"),
        ("summarise(d.x, [1, 2])", "same length"),
        ("crosstab(arange(200), arange(200))", "10,000 groups"),
        ("pick([1, 2], weights=[1])", "a weight of 0 or more for each"),
        ("pick([1, 2], weights=[2, -1])", "a weight of 0 or more for each"),
        ('position(d.g, "z")', "`z` is not among"),
        ("cut(d.x, [3, 1])", "rising"),
    ],
)
def test_errors_name_the_cause(source, cause):
    with pytest.raises(FormulaError, match=cause):
        evaluate_to_json(source)


def test_summaries_by_group_match_pandas():
    rng = np.random.default_rng(0)
    table = pandas.DataFrame(
        {"y": rng.normal(size=60), "a": rng.choice([*"pqr"], 60), "b": rng.integers(3, size=60)}
    )
    names = {"y": table.y.to_numpy(), "a": table.a.to_numpy(object), "b": table.b.to_numpy(float)}
    actual = Scope(names).evaluate("summarise(y, a=a, b=b)").columns
    expected = table.groupby(["a", "b"]).y
    assert list(zip(actual["a"], actual["b"], strict=True)) == list(expected.groups)
    shared_names = {name: name for name in ("sum", "mean", "var", "min", "median", "max")}
    for name, method in (shared_names | {"n": "size", "sd": "std", "se": "sem"}).items():
        np.testing.assert_allclose(actual[name], expected.agg(method))
    assert to_json(Scope(names).evaluate("skewness(y)")) == pytest.approx(scipy_stats.skew(table.y))


def list_rows(frame):
    return list(zip(*frame.values(), strict=True))


def test_drawn_rows_stay_whole():
    all_rows = list_rows(evaluate_to_json("d"))
    shuffles = [list_rows(evaluate_to_json("shuffle(d)", seed)) for seed in range(10)]
    samples = [list_rows(evaluate_to_json("sample(d, 3)", seed)) for seed in range(10)]
    resamples = [list_rows(evaluate_to_json("resample(d)", seed)) for seed in range(10)]
    assert all(sorted(drawn_rows) == all_rows for drawn_rows in shuffles)
    assert any(drawn_rows != all_rows for drawn_rows in shuffles)
    assert all(len(set(drawn_rows) & set(all_rows)) == 3 for drawn_rows in samples)
    assert all(
        len(drawn_rows) == 5 and set(drawn_rows) <= set(all_rows) for drawn_rows in resamples
    )
    assert any(len(set(drawn_rows)) < 5 for drawn_rows in resamples)


def test_many_resamples_of_a_frame_keep_its_pairs():
    result = evaluate_to_json("resample(frame(x=arange(9), y=2 * arange(9)), 50)")
    assert np.shape(result["x"]) == (50, 9)
    assert np.array_equal(result["y"], 2 * np.array(result["x"]))


def test_many_shuffles_are_each_a_permutation():
    result = evaluate_to_json("shuffle(d.x, 50)")
    assert {tuple(sorted(row)) for row in result} == {(1, 2, 3, 4, 6)}
    assert len({tuple(row) for row in result}) > 25


@pytest.mark.parametrize("source", ["resample(d, 9).x", "resample(d)[:2].x", "shuffle(d.x, 9)"])
def test_a_simulation_on_a_frame_is_known_to_be_one(source):
    assert evaluate_formula(f"mean({source})").is_simulated


def test_a_weighted_pick_follows_its_weights():
    counts = evaluate_to_json('crosstab(pick(["a", "b", "c", "d"], 20000, weights=[1, 3, 6, 0]))')
    assert np.array(counts) / 20000 == pytest.approx([0.1, 0.3, 0.6], abs=0.015)


def test_a_hashed_bucket_is_the_one_that_its_help_describes():
    expected = [int(hashlib.sha256(key).hexdigest(), 16) % 100 for key in (b"exp:17", b"exp:18")]
    assert evaluate_to_json('hash_bucket([17, 18], "exp")') == expected


def test_a_frame_can_be_the_learners_data():
    variant = build_test_variant(
        f"let:\n  d: '{FRAME_FORMULA}'\ndata: d\nanswer: mean(d[d.h == 1].x)"
    )
    assert serialize_variant(variant)["data"] == {"d": evaluate_to_json("d")}
    assert get_verdict(variant, "mean(d[d.x > 2].x)") == "right"
    scratchpad = Scratchpad(variant.data, seed=1)
    assert scratchpad.list_completions("mean(d.") == ["mean(d.x", "mean(d.g", "mean(d.h"]
    assert render_plain_text(scratchpad.run("d[:2]")) == "x  g  h\n1  b  0\n2  a  0"
    assert render_plain_text(scratchpad.run("frame(n=arange(500))")).endswith("11\n… (500 rows)")


def test_a_cell_of_a_crosstab_is_marked_as_a_count():
    variant = build_test_variant("answer: crosstab(arange(3001) % 2)[0]")
    assert (get_verdict(variant, "1501"), get_verdict(variant, "1502")) == ("right", "wrong")
