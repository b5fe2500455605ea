"""Printed output. The figures agree with R's, whose logistic fit stops a little earlier."""

import pytest

from drill.document.plain import parse_table_cells, render_plain_text
from drill.formula.scope import Scope
from drill.formula.syntax import FormulaError
from drill.formula.template import render_document

DEFINITIONS = {
    "d": 'frame(x=[1, 2, 3, 4, 5, 6, 7, 8, 9], y=[2.1, 3.9, 6.4, 7.7, 10.9, 11.2, 15.1, 15.8, 17.4], g=repeat(["a", "b", "c"], 3), z=[0, 0, 1, 0, 1, 0, 1, 1, 1])',
    "fit": 'linear_model("y ~ x", d)',
}


def create_scope():
    new_scope = Scope()
    for name, source in DEFINITIONS.items():
        new_scope.names[name] = new_scope.evaluate(source)
    return new_scope


def render_lines(source):
    return [
        line.rstrip(" |")
        for line in render_plain_text(render_document(f"{{{{ {source} }}}}", create_scope())).split(
            "\n"
        )
    ]


@pytest.mark.parametrize(
    ("source", "lines"),
    [
        (
            "show_coefficients(fit)",
            [
                "Term | Estimate | SE | t | p",
                "(Intercept) | 0.2389 | 0.49284 | 0.4847 | 0.6427",
                "x | 1.9633 | 0.08758 | 22.4174 | <0.0001",
            ],
        ),
        (
            'show_coefficients(fit, blank=["x/t", "(Intercept)/se"], omit="p")',
            [
                "Term | Estimate | SE | t",
                "(Intercept) | 0.2389 | (B) | 0.4847",
                "x | 1.9633 | 0.08758 | (A)",
            ],
        ),
        (
            'show_coefficients(logistic_model("z ~ x", d), figures=3)',
            [
                "Term | Estimate | SE | z | p",
                "(Intercept) | -2.839 | 2.088 | -1.36 | 0.1739",
                "x | 0.639 | 0.413 | 1.55 | 0.1213",
            ],
        ),
        (
            'show_anova(anova(d.y, d.g), blank=["Between/df", "Within/ms"])',
            [
                "Source | df | Sum of squares | Mean square | F | p",
                "Between | (A) | 214.87 | 107.434 | 32.83 | 0.0006",
                "Within | 6 | 19.63 | (B)",
                "Total | 8 | 234.50",
            ],
        ),
        (
            'show_anova(anova_table(linear_model("y ~ x + g", d)))',
            [
                "Source | df | Sum of squares | Mean square | F | p",
                "x | 1 | 231.2807 | 231.2807 | 439.4186 | <0.0001",
                "g | 2 | 0.5899 | 0.2949 | 0.5604 | 0.6031",
                "Residuals | 5 | 2.6317 | 0.5263",
                "Total | 8 | 234.5022",
            ],
        ),
        (
            'show_test(welch_t(d.x, d.y), blank="p")',
            [
                "Difference | SE | t | df | p | Interval",
                "5.056 | 2.022 | 2.500 | 11.84 | (A) | 0.6425 to 9.4686",
            ],
        ),
        (
            "show_test(fit)",
            [
                "n | Residual SD | R² | Adjusted R² | F | AIC | df | p of F",
                "9 | 0.6784 | 0.9863 | 0.9843 | 502.5 | 22.29 | 7 | <0.0001",
            ],
        ),
        (
            'show_test(chi_square([[29, 12], [13, 18]]), fields=["chi2", "p_corrected"])',
            ["χ² | p corrected", "6.023 | 0.0269"],
        ),
        (
            'show_counts(crosstab(d.g, d.z), unique(d.g), ["No", "Yes"], blank="Total/Yes")',
            [
                " | No | Yes | Total",
                "a | 2 | 1 | 3",
                "b | 2 | 1 | 3",
                "c | 0 | 3 | 3",
                "Total | 4 | (A) | 9",
            ],
        ),
    ],
)
def test_output(source, lines):
    assert render_lines(source) == lines


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('show_coefficients(fit, blank="x/z")', "no cell `x/z`. Did you mean"),
        ('show_coefficients(fit, blank="x/t", omit="t")', "no cell `x/t`"),
        ('show_coefficients(fit, omit="pp")', "no column `pp`"),
        ("show_coefficients(ols(d.x, d.y))", "`linear_model` or `logistic_model`"),
        ('show_anova(anova(d.y, d.g), blank="Total/f")', "no cell `Total/f`"),
        ("show_anova(fit)", "`anova` or `anova_table`"),
        ('show_test(fit, fields="coef")', "no single number or interval called `coef`"),
        ("show_test(d)", "the result of a procedure"),
        ('show_counts([[1, 2], [3, 4]], ["a"], ["u", "v"])', "a name for each row"),
    ],
)
def test_errors_name_the_cause(source, cause):
    with pytest.raises(FormulaError, match=cause):
        create_scope().evaluate(source)


def test_a_column_with_a_blank_still_lines_up_as_numbers():
    table = create_scope().evaluate('show_coefficients(fit, blank="x/t")')
    assert parse_table_cells(table).numeric_columns == [False, True, True, True, True]


def test_an_author_can_keep_a_table_upright():
    assert parse_table_cells(create_scope().evaluate("table(x=d.x)")).is_tall_and_numeric
    assert not parse_table_cells(
        create_scope().evaluate("table(x=d.x, upright=true)")
    ).is_tall_and_numeric
