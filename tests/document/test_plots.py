"""Tests of plot data, axis limits and labels, and plots stored by earlier releases."""

import io
import json
import re

import numpy as np
import pytest
from rich.console import Console

from drill.authoring.check import check_files
from drill.document.figures import Panels, Plot, deserialize_document, serialize_document
from drill.document.html import HtmlRenderer
from drill.document.plain import render_plain_text
from drill.document.svg import render_svg
from drill.document.terminal import DocumentRenderable
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError
from tests.support import ROOT, write_bank

SAMPLE = "[15, 1, 2, 2.5, 3, 4, 6]"
BRAILLE_PATTERN = "[\u2801-\u28ff]"


def evaluate_plot(formula):
    return Scope().evaluate(formula)


def render_in_terminal(figure, row_count=10, width=70):
    console = Console(file=io.StringIO(), width=width)
    console.print(DocumentRenderable((figure,), row_count))
    return console.file.getvalue()


def test_a_qq_plot_matches_r():
    [series] = evaluate_plot(f"qqplot({SAMPLE})").series
    assert series.y == [1, 2, 2.5, 3, 4, 6, 15]
    assert series.x[:4] == pytest.approx([-1.36449, -0.75829, -0.35293, 0], abs=1e-4)
    assert series.compute_quartile_line([0, 1]) == pytest.approx([3.625, 3.625 + 2.038578])
    assert evaluate_plot("qqplot(arange(12))").series[0].x[0] == pytest.approx(-1.7317, abs=1e-4)


def test_an_estimated_density_matches_r():
    [curve] = evaluate_plot(f"density({SAMPLE})").series
    assert np.interp([2, 6, 15], curve.x, curve.y) == pytest.approx(
        [0.1668, 0.06208, 0.04552], rel=0.01
    )


def test_an_estimated_density_keeps_its_area_despite_an_outlier():
    [curve] = evaluate_plot("density(concat(arange(50), 100000))").series
    assert np.sum(curve.y) * (curve.x[1] - curve.x[0]) == pytest.approx(1, abs=0.01)


def test_a_shaded_area_has_exact_bounds_and_its_description_omits_its_size():
    figure = evaluate_plot(
        "density(linspace(-5, 5, 201), normal_pdf(linspace(-5, 5, 201)), above=1.234)"
    )
    area = figure.series[1]
    assert np.trapezoid(area.y, area.x) == pytest.approx(0.1086, abs=2e-4)
    assert render_plain_text((figure,)).endswith("shaded from x = 1.234 to its right end.")


@pytest.mark.parametrize(
    ("arguments", "heights", "measure"),
    [
        ("[0, 10, 15, 20], breaks=[0, 10, 20]", [1, 3], "count"),
        ("[0, 10, 15, 20], breaks=[0, 10, 20], density=true", [0.025, 0.075], "density"),
        ("[0, 10, 15, 20], breaks=[0, 10, 40]", [0.025, 0.025], "density"),
        ("[0, 10, 15, 20], breaks=[0, 10, 40], density=false", [1, 3], "count"),
        ("[0, 10, 15, 20], bins=2, density=true", [0.025, 0.075], "density"),
        ("[0.3, 0.4], breaks=0.1 * arange(5)", [0, 0, 0, 2], "count"),
    ],
)
def test_histograms(arguments, heights, measure):
    figure = evaluate_plot(f"histogram({arguments})")
    assert (figure.series[0].y, figure.y_label) == (heights, measure)
    assert f"{measure} by range" in render_plain_text((figure,))


def test_boxes_by_group_are_the_boxes_of_the_groups():
    formula_prefix = 'boxplot([5, 1, 7, 2, 9], by=["b", "a", "b", "a", "c"]'
    assert evaluate_plot(f"{formula_prefix})") == evaluate_plot(
        'boxplot([1, 2], [5, 7], [9], names=["a", "b", "c"])'
    )
    assert evaluate_plot(f'{formula_prefix}, names=["b", "a"])') == evaluate_plot(
        'boxplot([5, 7], [1, 2], names=["b", "a"])'
    )


def test_stacked_bars_as_percentages():
    figure = evaluate_plot('stacked_bars(["a", "b"], [[1, 3], [8, 2]], ["x", "y"], percent=true)')
    assert figure.get_stack_heights() == [[25, 75], [80, 20]]


def test_every_dot_is_drawn():
    assert (
        render_in_terminal(evaluate_plot("dotplot([1.1, 0.9, 2, 2.2, 2.4, 5], step=1)")).count("●")
        == 6
    )


def test_a_curve_hides_no_short_bar():
    figure = evaluate_plot(
        "histogram(concat(repeat([1], 500), 100), bins=20) + line([0, 101], [0, 0])"
    )
    assert "▁" in render_in_terminal(figure)


@pytest.mark.parametrize(
    ("formula", "cause"),
    [
        ("histogram([1, 30], breaks=[0, 10])", "must cover every value, from 1 to 30"),
        ("histogram([1], breaks=[2, 0])", "each above the one before"),
        ("histogram([1], bins=2, breaks=[0, 2])", "either bins= or breaks="),
        ("dotplot([0, 0.001, 5])", "larger step="),
        ("qqplot([1, 2])", "at least 3 values"),
        ("density([1, 1])", "two different values"),
        ("density([0, 1], [1, 1], above=2)", "lies off the curve"),
        ("density([1, 0], [1, 1])", "x must rise"),
        ('boxplot([1, 2], by=["a"])', "2 values but `by` has 1"),
        ("boxplot([1, 2], by=[1, 0/0])", "undefined value"),
        ('boxplot([1, 2], by=["a", "b"], names=["c"])', "no group called `c`"),
        ('stacked_bars(["a"], [[1, -1]], ["x", "y"])', "cannot be negative"),
        ('stacked_bars(["a"], [[0, 0]], ["x", "y"], percent=true)', "no percentages"),
        ('stacked_bars(["a"], [[1, 2]], ["x", "y"]) + rule(y=1)', "cannot be overlaid"),
        ("panels(rule(y=1), rule(y=2), order=[0, 0])", "each of 0 to 1 once"),
    ],
)
def test_what_cannot_be_plotted_is_refused(formula, cause):
    with pytest.raises(FormulaError, match=re.escape(cause)):
        evaluate_plot(formula)


@pytest.mark.parametrize("rows", range(6, 19))
@pytest.mark.parametrize("limits", ["x_limits", "y_limits"])
def test_the_terminal_clips_at_the_limits(limits, rows):
    def is_visible(value):
        figure = evaluate_plot(f"scatter([{value}], [{value}], {limits}=[1, 7.3])")
        return bool(re.search(BRAILLE_PATTERN, render_in_terminal(figure, rows)))

    assert [is_visible(value) for value in (0.99, 1, 7.3, 7.31)] == [False, True, True, False]


COUNT_FORMULAS = [
    "histogram([1, 2, 3, 5])",
    "histogram(concat(repeat([20], 23), 21, 24, 40))",
    'bars(["a", "b"], [21, 9])',
    'bars(["a", "b"], [1, 2])',
    'bars(["a", "b"], [21, 9]) + rule(y=12.5)',
    "dotplot(concat(repeat([1], 23), 5))",
]


@pytest.mark.parametrize("formula", COUNT_FORMULAS)
def test_an_axis_of_counts_has_integer_labels(formula):
    figure = evaluate_plot(formula)
    for rows in range(6, 19):
        assert not re.search(r"\d\.\d", render_in_terminal(figure, rows))
    labels = re.findall(">([^<]+)</text>", render_svg([figure]))
    assert "0" in labels
    assert not re.search(r"\d\.\d", " ".join(labels))


def test_labels_tell_large_close_numbers_apart():
    assert "1000000002" in render_in_terminal(
        evaluate_plot("scatter([1, 2], [1000000001, 1000000004])"), 10
    )


def test_a_plot_round_trips_through_json():
    document = (
        evaluate_plot(f"panels(qqplot({SAMPLE}), density({SAMPLE}, below=2), dotplot({SAMPLE}))"),
    )
    assert deserialize_document(json.loads(json.dumps(serialize_document(document)))) == document


def test_plots_stored_by_the_first_release_still_show():
    lines = (ROOT / "tests/data/releases/0.1.0/export.jsonl").read_text("utf-8").splitlines()
    prompts = [json.loads(line)["body"]["prompt"] for line in lines if '"series"' in line]
    blocks = [block for prompt in prompts for block in deserialize_document(prompt)]
    figures = [block for block in blocks if isinstance(block, Plot | Panels)]
    assert len(figures) >= len(prompts) > 0
    for figure in figures:
        assert "└" in render_in_terminal(figure)
        assert render_plain_text((figure,)).startswith("Plot")
    assert "<img" in HtmlRenderer().render_document((figures[0],))


def test_the_documented_lettered_panels_pass_the_check():
    page = (ROOT / "docs/formulas.md").read_text("utf-8")
    [example] = re.findall(r"```yaml\n(- id: spot-the-skew.*?)```", page, re.DOTALL)
    assert list(check_files([write_bank(example)])) == []
