import csv
import io
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from rich.console import Console

from drill.document.html import HtmlRenderer
from drill.document.markdown import escape_markdown, iter_maths_errors
from drill.document.maths.unicode import render_unicode
from drill.document.plain import render_plain_text
from drill.document.safe_csv import escape_spreadsheet_cell, write_csv
from drill.document.terminal import DocumentRenderable
from drill.formula.scope import Scope


def render_in_terminal(document, width=70):
    console = Console(file=io.StringIO(), width=width, force_terminal=False)
    console.print(DocumentRenderable(document, plot_rows=10))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\bar x, \hat\theta, \sqrt{n}, \sigma^2", "x̄, θ̂, √n, σ²"),
        (r"\frac{a+b}{c+d}", "(a + b) / (c + d)"),
        (r"\frac{a}{2b}", "a/(2b)"),
        (r"a/\frac{b}{c}", "a/(b/c)"),
        (r"\frac{1}{n}x", "(1/n)x"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"\sqrt{2}x", "√2 · x"),
        (r"\sqrt{a+b}", "√(a + b)"),
        (r"p \lt 5%", "p < 5%"),
        (r"z_{\alpha/2}", "z_(α/2)"),
        (r"e^{-x} 10^{-3}", "e^(−x) 10⁻³"),
        (r"\begin{pmatrix}1 & 2\\ 3 & 4\end{pmatrix}", "(1, 2; 3, 4)"),
    ],
)
def test_inline_maths_keeps_its_meaning(latex, expected):
    assert render_unicode(latex) == expected


@pytest.mark.parametrize("text", [r"$\nosuch{x}$", r"$\frac{a}{b$", "$x^$", r"just \alpha here"])
def test_maths_that_cannot_be_drawn_is_reported(text):
    assert list(iter_maths_errors(text))


def test_money_and_stars_are_not_markup():
    assert render_plain_text(("$5 or $10, $a*b*c$ and 2*a*b",)) == "$5 or $10, a*b*c and 2*a*b"


@pytest.mark.parametrize(
    "text",
    [
        "**a** _b_ `c`",
        "$x$ and $y$",
        "[a](b)",
        "1. one",
        "# two",
        "- three",
        "> four",
        "&amp; ~~x~~",
        r"a\*b",
        "<http://a.b>",
        "___",
    ],
)
def test_escaped_text_reads_as_itself(text):
    assert render_plain_text((escape_markdown(text),)) == text


def test_text_cannot_inject_control_sequences_or_markup():
    output = render_in_terminal(
        ("\x1b]0;title\x07 [bold red]x[/] [@click=app.quit]y &#x202e; \x9b2J",)
    )
    assert "[bold red]x[/]" in output
    assert not re.search("[\x1b\x07\x9b\u202e]", output)


def test_text_cannot_become_html():
    hostile_text = r"<script>a</script> $\text{<script>b</script>}$ $\href{javascript:c}{d}$ ![e](http://x/y) [f](javascript:g) <img src=x>"
    html = HtmlRenderer().render_document((hostile_text,))
    assert not re.search(r"<(script|img|a)\b|href=", html)
    assert "&lt;script&gt;b" in html


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("=1+1", "'=1+1"),
        ("@x", "'@x"),
        ("-1+2", "'-1+2"),
        (" +a", "' +a"),
        ("-1.96", "-1.96"),
        (-3, -3),
    ],
)
def test_spreadsheet_cells(cell, expected):
    assert escape_spreadsheet_cell(cell) == expected


def format_csv_row(*row):
    write_csv(stream := io.StringIO(), [row])
    return stream.getvalue()


@pytest.mark.parametrize(
    ("row", "line"),
    [
        (["x;=1+1"], "x;'=1+1"),
        (["x\t =1+1;@SUM(1)"], "x\t' =1+1;'@SUM(1)"),
        (["x\n-cmd|a"], '"x\n\'-cmd|a"'),
        (['x;"=1'], '"x;\'""=1"'),
        (["x;-1", "5+NOW()"], "x;'-1,5+NOW()"),
        (["(-3; -1)", "(-3 to -1)", -1.5], "(-3; -1),(-3 to -1),-1.5"),
        (["Two reasons:\n- bias\n- noise; n = 3"], '"Two reasons:\n- bias\n- noise; n = 3"'),
    ],
)
def test_no_formula_follows_a_semicolon_and_ordinary_text_is_unchanged(row, line):
    assert format_csv_row(*row) == f"{line}\n"


@pytest.mark.slow
@given(st.lists(st.text('=+-@1.,"a \xa0\x1b\r') | st.integers(), min_size=2, max_size=4))
@example(["-", ""])
def test_every_cell_of_a_row_is_guarded(row):
    actual = next(csv.reader([format_csv_row(*row)]))
    expected = [str(escape_spreadsheet_cell(cell)) for cell in row]
    assert actual[1:] == expected[1:]
    # A signed first cell is escaped even if it is a number.
    assert actual[0] in (expected[0], f"'{expected[0]}")


def test_a_lone_value_shows_in_a_histogram():
    plot = Scope().evaluate("histogram(concat(repeat([1], 5000), 100), bins=20)")
    lowest_row = render_in_terminal((plot,)).splitlines()[10]
    assert re.search("█ +▁", lowest_row)


def test_points_at_the_edges_are_drawn():
    rows = render_in_terminal((Scope().evaluate("scatter([0, 10], [0, 10])"),)).splitlines()
    assert sum(bool(re.search("[\u2801-\u28ff]", row)) for row in rows) >= 2


def test_series_differ_without_colour():
    plot = Scope().evaluate('scatter([1], [1], label="a") + scatter([2], [2], label="b")')
    assert render_in_terminal((plot,)).count("×") == 2


def test_a_plot_is_described_with_its_numbers():
    plot = Scope().evaluate('scatter(concat(arange(40), 500), arange(41), x_label="dose")')
    description = render_plain_text((plot,))
    assert "dose" in description
    assert "far from the rest: (500, 40)" in description
