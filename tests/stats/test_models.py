"""Model formulas, and linear and logistic models against statsmodels and R."""

import numpy as np
import pandas
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from statsmodels.stats.anova import anova_lm

from drill import stats
from drill.stats.columns import NonNumericCell
from drill.stats.model_formula import parse_model_formula
from tests.r import format_r_frame, run_r
from tests.support import needs_r


def generate_data(seed, n=90):
    rng = np.random.default_rng(seed)
    x = rng.normal(10, 3, n)
    g = rng.choice(["red", "blue", "green"], n)
    y = x + 2 * (g == "red") + rng.normal(0, 3, n)
    return {
        **{"x": x, "g": g, "y": y, "h": rng.choice(["no", "yes"], n), "w": rng.normal(size=n)},
        **{"dose": rng.choice([5, 10, 20], n), "won": 1 * (y + rng.logistic(0, 4, n) > 11)},
    }


@pytest.mark.slow
@needs_r
def test_terms_are_named_ordered_and_coded_as_in_r():
    formulas = [
        *("y ~ 1", "y ~ x * g * h", "y ~ h:x + x + h", "y ~ (x + w) * g", "y ~ g + g:x"),
        *("y ~ x:g", "y ~ x:w + x + x", "y ~ g + g:h", "y ~ x:w + x:g", "y ~ g * h + w"),
        *("log(x) ~ w", "y ~ log(x) * g + sqrt(dose) + x"),
    ]
    rows = generate_data(0)
    fits = [f"coef(lm({formula}, d))" for formula in formulas]
    r_results = run_r([*fits, *(f"names({fit})" for fit in fits)], f"d <- {format_r_frame(rows)}")
    for index, formula in enumerate(formulas):
        model = stats.linear_model(formula, rows)
        assert model.names.tolist() == r_results[len(formulas) + index]
        assert_allclose(model.coef, r_results[index], rtol=1e-8)


def test_a_transform_drops_missing_rows_and_applies_to_new_ones():
    rows = {"x": [1, 10, None, 100], "y": [1, 4, 7, 9]}
    fit = stats.linear_model("sqrt(y) ~ log(x)", rows)
    assert_allclose(stats.predict(fit, {"x": [1000]}).fit, [4])


@pytest.mark.parametrize(
    ("x", "error", "message_pattern"),
    [
        ([1, 0, 3], stats.UndefinedError, "undefined where `x` is 0"),
        (["a", "b", "a"], stats.InvalidInputError, "holds text"),
    ],
)
def test_a_value_that_cannot_be_transformed_is_refused(x, error, message_pattern):
    with pytest.raises(error, match=message_pattern):
        stats.linear_model("y ~ log(x)", {"x": x, "y": [1, 2, 4]})


@pytest.mark.parametrize("seed", range(3))
def test_a_linear_model_matches_statsmodels(seed):
    rows = pandas.DataFrame(generate_data(seed))
    actual = stats.linear_model("y ~ factor(dose, 10) + x + w + x:w", rows, conf=0.9)
    expected = smf.ols("y ~ C(dose, Treatment(10)) + x + w + x:w", rows).fit()
    influence = expected.get_influence()
    assert actual.names.tolist() == ["(Intercept)", "dose5", "dose20", "x", "w", "x:w"]
    assert_allclose(actual.ci, expected.conf_int(0.1))
    assert_allclose(
        [actual.f, actual.f_p, actual.aic], [expected.fvalue, expected.f_pvalue, expected.aic + 2]
    )
    assert_allclose(actual.std_residuals, influence.resid_studentized_internal)
    assert_allclose(actual.cooks_distance, influence.cooks_distance[0])
    table = stats.anova_table(actual)
    expected_table = anova_lm(expected).to_numpy()
    assert_allclose(
        np.transpose([table.df, table.ss, table.ms, table.f, table.p]), expected_table[:-1]
    )
    assert_allclose(
        [table.residual_df, table.residual_ss, table.residual_ms], expected_table[-1, :3]
    )
    prediction = stats.predict(actual, rows[:4], 0.8)
    expected_prediction = expected.get_prediction(rows[:4])
    assert_allclose(prediction.se, expected_prediction.se_mean)
    assert_allclose(
        prediction.prediction_interval, expected_prediction.conf_int(obs=True, alpha=0.2)
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_logistic_model_matches_statsmodels(seed):
    rows = pandas.DataFrame(generate_data(seed))
    actual = stats.logistic_model("won ~ h * x", rows)
    expected = smf.logit("won ~ h * x", rows).fit(disp=0)
    assert_allclose(
        [actual.coef, actual.se, actual.p], [expected.params, expected.bse, expected.pvalues], 1e-6
    )
    assert_allclose(actual.odds_ratio_ci, np.exp(expected.conf_int()), 1e-6)
    assert_allclose([actual.null_deviance, actual.aic], [-2 * expected.llnull, expected.aic], 1e-6)
    assert_allclose(actual.fitted, expected.predict(), 1e-6)
    assert_allclose(
        stats.predict(actual, rows[:4]).ci, expected.get_prediction(rows[:4]).conf_int(), 1e-6
    )
    test = stats.compare_models(stats.logistic_model("won ~ 1", rows), actual)
    assert_allclose([test.chi2, test.df1, test.p], [expected.llr, 3, expected.llr_pvalue], 1e-5)


def test_a_logistic_fit_does_not_depend_on_units_or_on_how_outcomes_are_written():
    rows = generate_data(0)
    rescaled_rows = {"x": 1e9 + 1e6 * rows["x"], "won": np.where(rows["won"], "yes", "no")}
    slopes = [stats.logistic_model("won ~ x", frame).coef[1] for frame in (rows, rescaled_rows)]
    assert slopes[0] == pytest.approx(1e6 * slopes[1])


def test_one_overlapping_pair_is_not_separation():
    x = np.arange(200.0)
    y = np.arange(200) >= 100
    y[[99, 100]] = True, False
    expected = smf.logit("y ~ x", pandas.DataFrame({"x": x, "y": 1 * y})).fit(disp=0)
    assert_allclose(stats.logistic_model("y ~ x", {"x": x, "y": y}).coef, expected.params, 1e-6)


def test_rows_with_a_missing_text_are_dropped():
    model = stats.linear_model("y ~ g", {"y": [1, 3, 9, 4, 8], "g": ["a", "a", None, "b", "b"]})
    assert (model.n, model.coef.tolist()) == (4, pytest.approx([2, 4]))


SMALL_DATA = {
    "y": [0, 0, 0, 1, 1, 1],
    "mixed": [0, 1, 0, 1, 1, 1],
    "x": [1, 2, 3, 4, 5, 6],
    "tied": [1, 2, 3, 3, 5, 6],
    "twice": [2, 4, 6, 8, 10, 12],
    "g": [*"aaabbb"],
    "h": [*"uuvuuu"],
    "one": [*"aaaaaa"],
    "ones": [1] * 6,
    "rooms": np.array(
        ["1", "2", "2", "3", "1", NonNumericCell("5+", "`5+` is not a number.")], object
    ),
}


@pytest.mark.parametrize(
    ("fit", "formula", "message_pattern"),
    [
        (stats.linear_model, "y ~ x + twice", "`twice` is aliased"),
        (stats.linear_model, "y ~ g * h", "`gb:hv` is aliased"),
        (stats.linear_model, "y ~ ones + x", "`ones` is aliased"),
        (stats.linear_model, "y ~ one", "only one level"),
        (stats.linear_model, "y ~ x * g * h", "8 coefficients cannot be fitted to 6 rows"),
        (stats.linear_model, "y ~ xx", "no `xx`. Did you mean `x`"),
        (stats.linear_model, "g ~ x", "`g` must hold numbers"),
        (stats.linear_model, "y ~ rooms", r"`5\+` is not a number.*factor\(rooms\)"),
        (stats.linear_model, "y ~ factor(g, 'c')", "no level `c`"),
        (stats.logistic_model, "y ~ x", "separate"),
        (stats.logistic_model, "y ~ tied", "separate"),
        (stats.logistic_model, "mixed ~ g", "separate"),
        (stats.logistic_model, "ones ~ x", "only one outcome"),
        (stats.logistic_model, "x ~ g", "only 0 and 1"),
    ],
)
def test_data_that_cannot_be_fitted_are_refused(fit, formula, message_pattern):
    with pytest.raises((stats.InvalidInputError, stats.UndefinedError), match=message_pattern):
        fit(formula, SMALL_DATA)


def test_models_are_compared_only_if_nested_and_on_the_same_rows():
    rows = generate_data(0)
    small = stats.linear_model("y ~ x", rows)
    incomplete_rows = rows | {"w": np.where(rows["x"] > 12, np.nan, rows["w"])}
    for large, message_pattern in [
        (stats.linear_model("y ~ g + w", rows), "every term of the first"),
        (small, "every term of the first"),
        (stats.linear_model("y ~ x + w", incomplete_rows), "same rows"),
    ]:
        with pytest.raises(stats.InvalidInputError, match=message_pattern):
            stats.compare_models(small, large)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("new", "message_pattern"),
    [
        ({"x": [1], "g": ["pink"]}, "no level `pink`"),
        ({"x": [1]}, "no `g`"),
        ({"x": [None], "g": ["red"]}, "a value for every predictor"),
    ],
)
def test_a_prediction_needs_rows_like_those_fitted(new, message_pattern):
    with pytest.raises(stats.InvalidInputError, match=message_pattern):
        stats.predict(stats.linear_model("y ~ x + g", generate_data(0)), new)


@pytest.mark.parametrize(
    ("formula", "message_pattern"),
    [
        ("y ~ x - 1", "always has an intercept"),
        ("y ~ 0 + x", "always has an intercept"),
        ("y ~ exp(x)", "as a column"),
        ("y ~ x^2", "as a column"),
        ("y ~ .", "Name each column"),
        ("y ~ __import__('os').getcwd()", r"cannot have `\(`"),
        ("y ~ x +", "ends too soon"),
        ("y", "ends too soon"),
        ("y ~ y", "both sides"),
        ("y ~ x + factor(x)", "the same way"),
        ("y ~ " + "x + " * 300 + "x", "1,000 characters"),
        ("y ~ " + "(" * 11 + "x" + ")" * 11, "10 deep"),
        ("y ~ " + " * ".join("abcdefghijklmnopqrstuvw"), "100 terms"),
    ],
)
def test_the_parser_names_unsupported_syntax(formula, message_pattern):
    with pytest.raises(stats.InvalidInputError, match=message_pattern):
        parse_model_formula(formula)
