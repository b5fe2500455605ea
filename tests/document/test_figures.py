"""A snapshot of every kind of figure in each renderer.

After a deliberate change, run pytest with --snapshot-update.
"""

import base64
import io
import re
from dataclasses import replace
from datetime import date
from typing import get_args, get_type_hints

import numpy as np
import pytest
from PIL import Image
from rich.console import Console

from drill.document.figures import Calendar, Figure, Panels, Plot, Series, Share, Shares
from drill.document.html import HtmlRenderer
from drill.document.plain import render_plain_text
from drill.document.svg import render_png
from drill.document.terminal import DocumentRenderable
from drill.formula.scope import Scope
from tests.snapshots import render_snapshot

FORMULAS = {
    "scatter": 'scatter([1, 2, 3, 5], [2, 6, 4, 9], title="Growth", x_label="dose", y_label="gain")',
    "two scatters": 'scatter([1, 2], [2, 6], label="old") + scatter([3, 5], [4, 9], label="new")',
    "dense scatter": "scatter(arange(150), arange(150) * 37 % 50 + arange(150))",
    "line": "line([0, 1, 2, 3], [0, 4, 1, 6])",
    "two lines": 'line([0, 4], [0, 8], label="up") + line([0, 4], [8, 0], label="down")',
    "many lines": "line([0, 4], [0, 2]) + line([0, 4], [1, 5]) + line([0, 4], [3, 8])",
    "log scales": "line([1, 10, 1000], [1, 50, 100], log_x=true, log_y=true)",
    "limits": "line([0, 10], [0, 10], x_limits=[2, 6], y_limits=[0, 5])",
    "histogram": "histogram([0, 1, 3, 3, 3, 5, 5, 8], bins=4)",
    "two histograms": 'histogram([0, 1, 1, 4], bins=2, label="old") + histogram([3, 5, 6, 6, 7], bins=2, label="new")',
    "bars": 'bars(["north", "south", "west"], [4, 9, -2])',
    "two sets of bars": 'bars(["a", "b"], [4, 9], label="old") + bars(["a", "b"], [6, 3], label="new")',
    "bars with long names": 'bars(["The first of the two groups, by name", "The second of the two groups"], [1, 2])',
    "boxes": 'boxplot([1, 3, 4, 6, 8], [2, 4, 5, 6, 14], names=["old", "new"])',
    "segments": 'segments([1, 2, 3], [0, 2, 1], [4, 7, 3], label="interval")',
    "rules": 'scatter([0, 10], [0, 8]) + rule(x=[3, 6], label="cut") + rule(y=4)',
    "panels": 'panels(line([0, 1], [0, 1], title="Left"), scatter([0, 1], [1, 0], title="Right"))',
    "boxes with a rule": "boxplot([1, 3, 4, 6, 8], [2, 4, 5, 6, 14]) + rule(y=10)",
    "boxes by group": 'boxplot([5, 1, 7, 2, 9, 4], by=["b", "a", "b", "a", "b", "a"], y_label="gain")',
    "uneven breaks": "histogram([1, 2, 5, 10, 12, 13, 15, 18, 22, 50], breaks=[0, 10, 20, 50])",
    "dots": 'dotplot([1, 2, 2, 3, 3, 3, 7], x_label="pets")',
    "many dots": "dotplot(concat(repeat([1], 20), repeat([2], 11), 4))",
    "qq": "qqplot([1, 2, 2.5, 3, 4, 6, 15])",
    "shaded density": "density(linspace(-4, 4, 41), normal_pdf(linspace(-4, 4, 41)), below=-3, above=1.1)",
    "estimated density": "density([1, 2, 2, 3, 8, 9], between=[2, 4])",
    "stacks": 'stacked_bars(["old", "new"], [[30, 10, 1], [25, 35, 20]], ["yes", "no", "unsure"])',
    "lettered panels": 'panels(dotplot([1, 1, 4]), dotplot([1, 4, 4], title="Late"), lettered=true, order=[1, 0])',
    "table": 'table(group=["old", "new"], mean=[1.5, -12.25])',
    "tall table": "table(x=[1, 2, 3, 4, 5, 6], y=[2, 4, 8, 16, 32, 64])",
}
FIGURES = {name: Scope().evaluate(formula) for name, formula in FORMULAS.items()} | {
    "calendar": Calendar(
        date(2027, 3, 3), {date(2027, 2, 15): 1, date(2027, 2, 26): 5, date(2027, 3, 2): 8}
    ),
    "shares": Shares(
        "Gap",
        "Recalled",
        "Answers",
        [Share("1 day", 0.9, 40, 0.77, 0.96), Share("a week", 0.5, 6, 0.19, 0.81)],
    ),
}
PLOT_NAMES = [name for name, figure in FIGURES.items() if isinstance(figure, Plot)]
IMAGE_NAMES = [name for name, figure in FIGURES.items() if isinstance(figure, Plot | Panels)]
EMBEDDED_SVG_PATTERN = re.compile(r"(?<=data:image/svg\+xml;base64,)[^\"]+")


def test_every_kind_of_figure_and_series_is_covered():
    assert {type(figure) for figure in FIGURES.values()} == set(get_args(Figure))
    kinds = {series.kind for name in PLOT_NAMES for series in FIGURES[name].series}
    assert kinds == set(get_args(get_type_hints(Series)["kind"]))


@pytest.mark.parametrize("name", FIGURES)
def test_in_the_terminal(name, snapshot):
    def format_style(style):
        return str(style) if style and (style.color or style.bold) else ""

    rows = Console(width=64).render_lines(
        DocumentRenderable((FIGURES[name],), plot_rows=8), pad=False
    )
    assert (
        render_snapshot(
            [[(segment.text, format_style(segment.style)) for segment in row] for row in rows]
        )
        == snapshot
    )


@pytest.mark.parametrize("name", FIGURES)
def test_as_plain_text(name, snapshot):
    assert render_plain_text((FIGURES[name],)) == snapshot


@pytest.mark.parametrize("name", IMAGE_NAMES)
def test_as_an_image_in_a_page(name, snapshot):
    html = HtmlRenderer().render_document((FIGURES[name],))
    assert f'alt="{render_plain_text((FIGURES[name],))}"' in html
    assert base64.b64decode(EMBEDDED_SVG_PATTERN.search(html)[0]).decode() == snapshot


@pytest.mark.parametrize("name", ["table", "tall table", "shares"])
def test_as_a_table_in_a_page(name, snapshot):
    assert HtmlRenderer().render_document((FIGURES[name],)).replace("><t", ">\n<t") == snapshot


def test_the_calendar_in_a_page(snapshot):
    elements = re.findall(
        r"<svg.*?>|<text.*?</text>|<rect.*?</rect>",
        HtmlRenderer().render_document((FIGURES["calendar"],)),
    )
    days = [element for element in elements if element.startswith("<rect")]
    assert len(days) == 2 * 7 + 3
    assert "\n".join(elements) == snapshot


def test_a_calendar_shows_at_most_a_year():
    calendar = Calendar(date(2027, 3, 3), {date(2020, 1, 1): 1})
    assert HtmlRenderer().render_document((calendar,)).count("<rect") == 52 * 7 + 3


@pytest.mark.parametrize(
    "name", ["scatter", "line", "histogram", "bars", "boxes", "segments", "rules"]
)
def test_the_last_series_changes_pixels_in_the_image(name):
    def count_dark_pixels(plot):
        pixels = np.array(Image.open(io.BytesIO(render_png([plot]))))
        return np.count_nonzero(pixels[..., :3].min(axis=-1) < 230)

    # Fixed limits and no legend, so that nothing else changes when the series is removed.
    unlabelled = [replace(series, label="") for series in FIGURES[name].series]
    plot = replace(FIGURES[name], series=unlabelled, x_limits=[-1, 11], y_limits=[-3, 15])
    assert count_dark_pixels(plot) > count_dark_pixels(replace(plot, series=unlabelled[:-1])) + 100
