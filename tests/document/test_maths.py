"""Tests that inline, multi-line and MathML output preserve the meaning of LaTeX."""

import io
from xml.etree import ElementTree

import pytest
from rich.console import Console

from drill.document.html import HtmlRenderer
from drill.document.markdown import iter_maths_errors
from drill.document.maths.unicode import render_unicode
from drill.document.plain import render_plain_text
from drill.document.terminal import DocumentRenderable
from drill.formula.scope import Scope
from drill.formula.template import render_document

TABLES = {
    "aligned": r"\begin{aligned} a &= b + c \\ &= d \\[4pt] abc &\le 1 \\ \end{aligned}",
    "cases": r"f(x) = \begin{cases} x & -1 < x \\ 0 & \text{otherwise} \end{cases}",
    "matrices": r"\begin{pmatrix} 1 & -2 \\ 30 & 4 \end{pmatrix}^{-1} \begin{bmatrix} x \\ y \\ z \end{bmatrix}",
    "array": r"\begin{array}{l|rr} & A & B \\ \hline \text{yes} & 10 & 5 \end{array}",
    "bracketed array": r"\left[\begin{array}{c|c} 1 & 2 \\ 3 & 4 \end{array}\right]",
    "nested": r"\begin{aligned} A &= \begin{vmatrix} 1 & 2 \\ 3 & 4 \end{vmatrix} \\ &= -2 \end{aligned}",
    "bare lines": r"a = 1 \\ b = 22",
}


def render_in_terminal(latex, width=60):
    console = Console(file=io.StringIO(), width=width)
    console.print(DocumentRenderable((f"$$\n{latex}\n$$",)))
    return console.file.getvalue()


def render_mathml_tree(latex):
    return ElementTree.fromstring(HtmlRenderer().render_inline(f"${latex}$"))


def collect_texts(elements):
    return ["".join(element.itertext()) for element in elements]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\overline{xy} - \overline{x}\overline{y}", "bar(xy) − x̄ȳ"),
        (r"\bar{x^2} - \bar x^2", "bar(x²) − x̄²"),
        (r"\overline{A \cap B}", "bar(A ∩ B)"),
        (r"n\overline{\mathrm{AB}}", "n bar(AB)"),
        (r"\widehat{a+b}, \hat{\beta_1}, \widehat{\mathrm{SE}}", "hat(a + b), β̂₁, ŜE"),
        (r"0.\overline{3}", "0.3̄"),
        (r"\sigma_{x^2}, \sigma_x^2", "σ_(x²), σ_x²"),
        (r"{x^2}^3", "(x²)³"),
        (r"e^{x_1}", "e^(x₁)"),
        (r"x_{\text{not A}}", "x_(not A)"),
        (r"2\sqrt[3]{x}", "2 · ³√x"),
        (r"\sqrt[p]{x}", "(x)^(1/p)"),
        (r"\sqrt{n}!, \sqrt{x^2}, |\sqrt x|", "(√n)!, √(x²), |√x|"),
        (r"2\frac{1}{2}, 2\frac{a}{b}", "2 1/2, 2(a/b)"),
        (r"\frac{x}{\text{hits + misses}}", "x / (hits + misses)"),
        (r"\frac{1}{\mathbf{XY}}", "1/(XY)"),
        (r"\underbrace{a+b}_{\text{bias}}, \overbrace{a+b}^{n}", "[bias: a + b], [n: a + b]"),
        (r"\boxed{a+b}c", "[a + b]c"),
        (r"x = \underline{\quad}", "x = ____"),
        (r"a \not= b \not\in \mathbb{R}", "a ≠ b ∉ ℝ"),
        (TABLES["cases"], "f(x) = {x, −1 < x; 0, otherwise}"),
        (TABLES["aligned"], "a = b + c\n= d\nabc ≤ 1"),
        (TABLES["bracketed array"], "[1, 2; 3, 4]"),
        (TABLES["nested"], "A = |1, 2; 3, 4|\n= −2"),
    ],
)
def test_inline_rendering(latex, expected):
    assert render_unicode(latex) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$p = {{ 2e-8 }}$", "p = 2 × 10⁻⁸"),
        ("$1 / {{ 2e-8 }}$", "1 / (2 × 10⁻⁸)"),
        ("${{ 2e20 }}^2$", "(2 × 10²⁰)²"),
        ("$n = {{ 12345:,d }}$", "n = 12,345"),
        ("p = {{ 2e-8 }}", "p = 2e-08"),
    ],
)
def test_a_value_in_maths_stays_one_number(text, expected):
    assert render_plain_text(render_document(text, Scope())) == expected


@pytest.mark.parametrize("name", TABLES)
def test_in_rows(name, snapshot):
    assert render_in_terminal(TABLES[name]) == snapshot


def test_a_table_too_wide_for_the_screen_is_rendered_inline():
    latex = r"\begin{pmatrix} 1111111 & 2222222 & 3333333 \\ 4 & 5 & 6 \end{pmatrix}"
    assert render_in_terminal(latex, 24).split() == render_unicode(latex).split()


def test_aligned_is_a_table_on_a_page():
    rows = render_mathml_tree(TABLES["aligned"]).findall(".//mtr")
    assert [collect_texts(row) for row in rows] == [["a", "=b+c"], ["", "=d"], ["abc", "≤1"]]
    assert [cell.get("style").split(";")[0] for cell in rows[0]] == [
        "text-align:right",
        "text-align:left",
    ]


def test_an_exponent_belongs_to_the_whole_matrix_on_a_page():
    assert collect_texts(render_mathml_tree(TABLES["matrices"]).find(".//msup")) == [
        "(1−2304)",
        "−1",
    ]


def test_an_array_keeps_its_rules_on_a_page():
    cells = render_mathml_tree(TABLES["array"]).iter("mtd")
    borders = [
        ("border-top" in cell.get("style"), "border-left" in cell.get("style")) for cell in cells
    ]
    assert borders == [(top, left) for top in (False, True) for left in (False, True, False)]


def test_a_bar_spans_what_it_covers_on_a_page():
    rows = render_mathml_tree(r"\bar{xy} - \overline{x}\overline{y}").iter("mrow")
    assert collect_texts(row for row in rows if "border-top" in row.get("style", "")) == [
        "xy",
        "x",
        "y",
    ]


def test_a_page_reads_digits_and_escapes_as_the_terminal_does():
    assert collect_texts(render_mathml_tree("2^10").find(".//msup")) == ["2", "10"]
    assert collect_texts([render_mathml_tree(r"\text{5% \& up}")]) == ["5%\u00a0&\u00a0up"]


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\begin{array} 1 \end{array}", "needs its columns"),
        (r"\begin{pmatrix} 1 \end{bmatrix}", "ends with"),
        (r"\begin{pmatrix} 1", "needs its `\\end`"),
        (r"\begin{tabular} 1 \end{tabular}", "not supported"),
        (r"\begin{cases} \nosuch \end{cases}", "not a command"),
    ],
)
def test_a_table_that_cannot_be_drawn_is_reported(latex, cause):
    [(_, message)] = iter_maths_errors(f"${latex}$")
    assert cause in message
