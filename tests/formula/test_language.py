from contextlib import suppress
from itertools import product

import numpy as np
import pytest

from drill.document.figures import Figure
from drill.formula.access import SCRATCHPAD_ACCESS
from drill.formula.cost_budget import WorkLimitError
from drill.formula.display import to_json
from drill.formula.functions import FUNCTIONS
from drill.formula.registry import Function
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError
from drill.formula.template import render_document
from drill.formula.values import Record, unwrap_value


def evaluate_to_json(source, **names):
    return to_json(Scope(names).evaluate(source))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("2^3^2", 512),
        ("-2^2", -4),
        ("2*3^2", 18),
        ("round([0.5, 1.5, 2.5, -0.5])", [1, 2, 3, -1]),
        ("round(2.675, 2)", 2.68),
        ("sd([1, 2, 3])", 1),
        ("quantile([1, 2, 3, 4], 0.25)", 1.75),
        ("mean([[1, 2], [3, 6]])", [1.5, 4.5]),
        ("[1, 2, 3][[1, 2, 3] > 1]", [2, 3]),
        ("arange(5)[1:-1]", [1, 2, 3]),
        ("0.1 + 0.2 == 0.3", True),
        ('"a" if 1 < 2 < 3 and not false else "b"', "a"),
        ("1/0", None),
        ("inverse([[2, 1], [0, 4]])", [[0.5, -0.125], [0, 0.25]]),
        ("defined(inverse([[0.1, 0.2], [0.3, 0.6]]))", False),
        ("integers([1, 5], [2, 6], [2, 2])[1]", [1, 5]),
        ("frame(class=[1, 2], yield=[3, 4]).yield", [3, 4]),
        ('frame(class=["a.class", "in=2"])["class"]', ["a.class", "in=2"]),
        ("1.if true else 2", 1),
        ("two_proportion_z(0, 10, 0, 10).z", None),
    ],
)
def test_values(source, expected):
    assert evaluate_to_json(source) == expected


def test_a_value_may_share_a_functions_name():
    assert evaluate_to_json("mean([mean, 4])", mean=2.0) == 3


@pytest.mark.parametrize(
    "source",
    [
        '__import__("os")',
        "(1).__class__",
        "[1, 2].tofile",
        '[1, 2].tofile("x")',
        'open("x")',
        "lambda: 1",
        "[x for x in [1]]",
        'f"{1}"',
        "(x := 1)",
        "bootstrap([1, 2]).distribution",
    ],
)
def test_nothing_outside_the_language_runs(source):
    with pytest.raises(FormulaError):
        evaluate_to_json(source)


@pytest.mark.parametrize(
    "source",
    [
        "normal(0, 1, 1e12)",
        "arange(1e10)",
        "resample(arange(1e5), 1e5)",
        "reshape(arange(1e5), -1, 1) * arange(1e5)",
        'bootstrap(arange(1e5), "sd", resamples=1e7)',
        "peeking(0.1, 10, 1e6, 1e6)",
        "bias_variance(sets=1e8)",
        "repeat([1], 1e15)",
    ],
)
def test_work_over_the_limit_is_rejected(source):
    with pytest.raises(WorkLimitError):
        evaluate_to_json(source)


def test_a_tower_of_powers_is_refused():
    with pytest.raises(FormulaError, match="1e308"):
        evaluate_to_json("9^9^9^9")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("pick(3)", "the options must be a list"),
        ("bootstrap([1, 2], [1])", "`statistic` of `bootstrap` must be text"),
        ('bias_variance(degrees="a")', "degrees must hold numbers"),
        ("cross_validate([1, 2], [1, 2], wilson_ci(1, 2))", "folds must hold numbers"),
        ("integers([1], [], [1])", "a list of size 0 does not fit size 1"),
        ("integers([1, 2, 3], 9, [3, 1])", "a list of size 3 does not fit size 3×1"),
        ("normal([1, 2], 1, 3)", "a list of size 2 does not fit size 3"),
        ("inverse([[1, 2]])", "as many rows as columns"),
        ("arange(0, 1, 0)", "step cannot be 0"),
        ('[1, "a"][1:]', "only by a single position"),
    ],
)
def test_an_unsuitable_argument_is_named(source, message):
    with pytest.raises(FormulaError, match=message):
        evaluate_to_json(source)


# One value of each type that the language has, and the edge cases of a list.
VALUES_OF_EVERY_TYPE = [
    *("0", "2", "0/0", "true", '"a"', "[]", "[1, 2, 4]", "[true, false, true]", '["a", "b"]'),
    *("[[1, 2], [3, 4]]", '[1, "a"]', "wilson_ci(1, 2)", "wilson_ci(1, 2).ci", "rule(x=1)"),
    *('["a", 0/0, "b"]', '"y ~ x"', "frame(x=[1, 2, 4], y=[0, 1, 0])", "frame(x=[])"),
    'linear_model("y ~ x", frame(x=[1, 2, 4], y=[0, 1, 0]))',
]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_any_arguments_give_a_value_or_a_formula_error(name):
    names = {
        f"v{index}": Scope().evaluate(source) for index, source in enumerate(VALUES_OF_EVERY_TYPE)
    }
    for count in (1, 2):
        for arguments in product(names, repeat=count):
            with suppress(FormulaError):
                result = Scope(names).evaluate(f"{name}({', '.join(arguments)})")
                assert isinstance(
                    unwrap_value(result), float | bool | str | np.ndarray | tuple | Record | Figure
                )


@pytest.mark.parametrize("bug", [TypeError, IndexError])
def test_a_bug_in_a_function_is_not_blamed_on_the_formula(bug, monkeypatch):
    def raise_bug():
        raise bug

    monkeypatch.setitem(FUNCTIONS, "broken", Function("broken", "arithmetic", raise_bug))
    with pytest.raises(bug):
        evaluate_to_json("broken()")


def test_misspellings_get_a_suggestion():
    with pytest.raises(FormulaError, match="Did you mean `median`"):
        evaluate_to_json("medain([1])")


def test_the_scratchpad_cannot_call_a_procedure():
    with pytest.raises(FormulaError, match="give the answer away"):
        Scope(access=SCRATCHPAD_ACCESS).evaluate("bootstrap([1, 2])")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ n }} and {{n:.1f}}", "9 and 9.0"),
        (r"$\sqrt{{{ n }}}$ $x^{{2}}$", r"$\sqrt{9}$ $x^{{2}}$"),
        (r"\{{ n }}", "{{ n }}"),
        ("$5 or {{n}} or $10", "$5 or 9 or $10"),
        (
            r"$\begin{pmatrix} {{ [[1, -2], [3, n]]:.1f }} \end{pmatrix}$",
            r"$\begin{pmatrix} 1.0 & -2.0 \\ 3.0 & 9.0 \end{pmatrix}$",
        ),
        (r"$\begin{matrix}{{ [1, n] }}\end{matrix}$", r"$\begin{matrix}1 \\ 9\end{matrix}$"),
        (
            r"$\begin{matrix} 0 & {{ [1, n] }} \end{matrix}$",
            r"$\begin{matrix} 0 & 1, 9 \end{matrix}$",
        ),
        ("${{ -n }}^2$", "$(-9)^2$"),
        ("{{ 0.1 + 0.2 }} {{ 0.125:.2f }} {{ 0.085:.1% }} {{ 12208:,d }}", "0.3 0.13 8.5% 12,208"),
    ],
)
def test_placeholders(text, expected):
    assert render_document(text, Scope({"n": 9.0})) == (expected,)
