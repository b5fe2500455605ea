"""Tests of responses pasted from consoles, spreadsheets and journals, or from other keyboards."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from drill.questions.marking import mark_responses
from tests.support import build_test_variant, get_verdict

NUMBERS = {
    -2.31: [
        *("[1] -2.31", "## [1] -2.31", "#> [1] -2.31", "> mean(x)\n[1] -2.31\n> ", '[1] "-2.31"'),
        *("    t \n-2.31 ", "(Intercept) \n      -2.31 ", "    1 \n-2.31 ", "  25% \n-2.31 "),
        *("      [,1]\n[1,] -2.31", "X-squared \n    -2.31 ", "mean of x \n    -2.31 "),
        *(repr(np.float64(-2.31)), repr(np.array(-2.31)), repr(np.array([-2.31], "float32"))),
        *(str(pd.Series([-2.31], ["x"])), ">>> x.mean()\n-2.31", "Out[3]: -2.31", "[[-2.31]]"),
        *("tensor(-2.3100, grad_fn=<MeanBackward0>)", "Decimal('-2.31')", "statistic=-2.31"),
        *("(2.31)", "($2.31)", "-$2.31", "-2,31 €", "-2.31E+00", "-2.31\t\r\n", "=-2.31"),
        *("−2·31", "–2·31", "-2.31***", "-2.31 *", "-2.31†", "`-2.31`", "**-2.31**", "$-2.31$"),
        *("−2.31 (95% CI −3.10 to −1.52)", "-2.31 [-3.1, -1.5]", "b = -2.31; 95% CI, -3.1 to -1.5"),
        *("－２．３１", "-٢٫٣١", "\u200e-2.31\u200b"),
    ],
    1.42: ["1·42", "OR 1·42 (95% CI 1·10–1·83)", "1·42 (1·10–1·83)", "1.420 001"],
    0.00031: [
        *("3.1×10⁻⁴", "3.1⋅10^-4", "3·1×10⁻⁴", "3.1 × 10−4", "3.1 x 10-4", "31·10^-5", "31·10⁻⁵"),
        *(r"$3.1 \times 10^{-4}$", "3.1e−04", "p-value = 0.00031", "0.000 31"),
    ],
    3.25: ["3 1/4", "3¼", "3 ¼", "3．25", "13⁄4", r"\frac{13}{4}", "Fraction(13, 4)"],
    -3.25: ["-3 1/4"],
    24: ["2·3·4", "4·6", "4 · 6", "2³ * 3", "25 -1", "3*10-6"],
}
INTERVALS = [
    *("[1] -1.5  2.5", '[1] -1.5  2.5\nattr(,"conf.level")\n[1] 0.95\n'),
    *('[1] -1.5  2.5 attr(,"conf.level") [1] 0.95', "95 percent confidence interval:\n -1.5  2.5"),
    *("95 percent confidence interval: -1.5 2.5", " 2.5% 97.5% \n -1.5   2.5 "),
    *("2.5% 97.5% -1.5 2.5", "  2.5 % 97.5 %\nx  -1.5    2.5", "  lwr upr\n -1.5 2.5"),
    *("            2.5 % 97.5 %\n(Intercept)  -1.5    2.5", "c(-1.5, 2.5)"),
    repr((np.float64(-1.5), np.float64(2.5))),
    repr(np.array([[-1.5, 2.5]])),
    repr(np.array([-1.5, 2.5], "float32")),
    repr(stats.ttest_1samp([0.5 - 0.1574, 0.5 + 0.1574], 0).confidence_interval()),
    str(pd.Series([-1.5, 2.5], [0.025, 0.975], name="x")),
    *("-1.5\t2.5", "-1.5\n2.5", "lower -1.5\nupper 2.5", "LL = -1.5, UL = 2.5"),
    *("−1·5 to 2·5", "95% CI, −1.5 to 2.5", "0.5 (95% CI −1.5–2.5)", "0.5 [−1.5, 2.5]"),
    *("0.5; 95% CI, -1.5 to 2.5", "[-1½, 2½]", r"$0.5 \pm 2$", "［-1.5，2.5］"),
]


@pytest.mark.parametrize(("key", "responses"), [*NUMBERS.items(), ([-1.5, 2.5], INTERVALS)])
def test_a_pasted_answer_is_right(key, responses):
    variant = build_test_variant(f"answer: {key}")
    assert [response for response in responses if get_verdict(variant, response) != "right"] == []


@pytest.mark.parametrize(
    ("response", "value"), [("1·42", 42), ("[1] -2.31", -1.31), ("3 1/4", 7.75)]
)
def test_it_is_not_read_as_arithmetic(response, value):
    assert get_verdict(build_test_variant(f"answer: {value}"), response) == "wrong"


@pytest.mark.parametrize(
    "response",
    [
        *("1.42 +- 0.2", "1.42 ± 0.2", "1.42 (0.20)", "[1] 1.42 -0.2", "1.42\n-0.2"),
        *("t = 1.42, df = 11, p-value = 0.18", "p-value < 2.2e-16"),
        repr(stats.ttest_1samp([1, 2, 4], 0)),
    ],
)
def test_more_than_the_one_number_is_asked_again(response):
    assert mark_responses(build_test_variant("answer: 1.42"), [response])[0].verdict == "unreadable"


@pytest.mark.parametrize(
    ("accept", "correct_responses", "wrong_responses"),
    [
        ("R²", ["R^2", "r2", "R**2", "$R^2$", "R^{2}"], ["R", "R^3"]),
        ("$R^2$", ["R²", "R^2", "R2"], ["2R"]),
        ("10²", ["10^2"], ["102"]),
        ("H₀", ["H0", "H_0"], ["H1"]),
        ("İlişki", ["ilişki", "İLİŞKİ"], ["iliski"]),
        ("ılık", ["ILIK"], []),
        ("0.5", [".5", "0.50", "0,5", "1/2", "50%", "½", "5e-1"], ["5", "0.51", "-0.5", "0.5%"]),
        ("1000", ["1,000", "1000.0"], ["1.000"]),
        ("007", ["007"], ["7"]),
        (r"$\chi^2$", ["χ²", "chi^2", "Chi2"], ["x2"]),
        ("σ/√n", ["sigma / sqrt(n)", "σ/sqrt n"], ["sigma/n"]),
        (r"$\bar{x}$", ["x̄", "x-bar", "xbar"], ["x"]),
        ("p ≤ α", ["p <= alpha"], ["p < alpha"]),
        ("α − β", ["alpha - beta", "alpha-beta", "α-β"], ["αβ"]),
    ],
)
def test_a_short_answer_is_compared_by_what_it_says(accept, correct_responses, wrong_responses):
    variant = build_test_variant(f"accept: '{accept}'", kind="text")
    assert [
        response
        for response in (*correct_responses, *wrong_responses)
        if get_verdict(variant, response) == "right"
    ] == correct_responses


TINY_P = "answer: t_from_summary(9, 2, 100, 4).p"


@pytest.mark.parametrize(
    "response",
    [
        *("p-value < 2.2e-16", "p-value: < 2.2e-16", "<2e-16 ***", "< 2.2 × 10⁻¹⁶", "<.0001"),
        *("p < .0001", "P<0.0001.", "p = <.0001", "p ≤ 0,0001", "p <= 1e-4", "Pr > |t| <.0001"),
        *("Pr(>|t|) <2e-16", "less than 0.0001", "$p < .0001$", r"p \le 10^{-4}", "< 0.01%"),
    ],
)
def test_a_tiny_p_value_is_right_as_software_prints_it(response):
    assert get_verdict(build_test_variant(TINY_P), response) == "right"


@pytest.mark.parametrize(
    ("fields", "response", "expected"),
    [
        (TINY_P, "p < .001", "imprecise"),
        (TINY_P, "p < .05", "unreadable"),
        (TINY_P, "p < 0", "unreadable"),
        (TINY_P, "p > .0001", "unreadable"),
        (TINY_P, "p > .999", "wrong"),
        ("answer: 0.001\nkind: p", "< .001", "imprecise"),
        ("answer: 0.03\nkind: p", "< .0001", "wrong"),
        ("answer: 2 * normal_cdf(-12)", "< 2.2e-16", "right"),
        ("answer: 2 * normal_cdf(-5)", "< 2.2e-16", "wrong"),
        ("answer: 2 * normal_cdf(-5)", "< .0001", "imprecise"),
        ("answer: 0.00002\ntolerance: 0.0001", "< .0001", "right"),
        ("answer: fisher_exact([[5, 5], [5, 5]]).p", "P > .999", "right"),
        ("answer: 100 * t_from_summary(9, 2, 100, 4).p\nunit: '%'", "< 0.01%", "right"),
    ],
)
def test_a_bound_is_right_only_if_the_band_holds_all_of_it(fields, response, expected):
    assert get_verdict(build_test_variant(fields), response) == expected


@pytest.mark.parametrize("unit", ["", "unit: $", "unit: dollars"])
@pytest.mark.parametrize(
    "response",
    [
        *("($1,175.32, $1,324.68)", "[$1,175.32,$1,324.68]", "$1,175.32 to $1,324.68"),
        *("$1,175.32-$1,324.68", "$1,175.32 – $1,324.68", "$1,175.32 $1,324.68", "$1,250 ± $74.68"),
        *("between $1175.32 and $1324.68", "$1,175.32 < μ < $1,324.68", "£1175.32; £1324.68"),
        *("1.175,32 €; 1.324,68 €", "1175,32€-1324,68€", "1175,32 € - 1324,68 €"),
        *("US$1,175.32 to US$1,324.68", "USD 1175.32 to USD 1324.68", "₹1175.32, ₹1324.68"),
        *("$1,250 (95% CI $1,175.32 to $1,324.68)", r"(\$1175.32, \$1324.68)"),
        *("(1175.32, 1324.68) dollars", "$(1175.32, 1324.68)$", "1175.32 EUR to 1324.68 EUR"),
    ],
)
def test_an_interval_is_read_without_its_currency_signs(response, unit):
    [part_mark] = mark_responses(
        build_test_variant(f"answer: t_from_summary(1250, 200, 30).ci\n{unit}"), [response]
    )
    assert part_mark.verdict == "right"
    assert part_mark.value == pytest.approx([1175.32, 1324.68])


@pytest.mark.parametrize(
    ("fields", "response"),
    [
        *(("answer: [-5.5, -2.5]", text) for text in ("(-$5.50, -$2.50)", "$-5.50 to $-2.50")),
        *(("answer: [-5.5, -2.5]", text) for text in ("-$5.50,-$2.50", "-5,50 €, -2,50 €")),
        ("answer: [950, 1324]", "$950-$1,324"),
        ("answer: -2.31", "($2.31)"),
        ("answer: 7.5", "$10 - $2.50"),
        ("answer: 7.5", "10 € - 2.50 €"),
        ("answer: 7.5", "mean = $7.50"),
        ("answer: 7.5\nunit: $/hour", "7.50 $/hour"),
    ],
)
def test_currency_signs_change_no_value(fields, response):
    assert get_verdict(build_test_variant(fields), response) == "right"
