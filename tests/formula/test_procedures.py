"""Every procedure's declaration, tried on ordinary and on degenerate data."""

from contextlib import suppress

import numpy as np
import pytest

from drill import stats
from drill.formula.cost_budget import WorkLimitError
from drill.formula.mistakes import Mistake
from drill.formula.procedures import PROCEDURES
from drill.formula.procedures.declaration import ProcedureCall
from drill.formula.scope import Scope
from drill.formula.values import AnnotatedValue
from drill.questions.sampling import DiagnosticError, draw_scope

DATA = {
    "x": "[3.1, 4.7, 5.2, 6.8, 7.4, 9.9, 10.3, 12.6]",
    "y": "[4.0, 4.9, 7.1, 6.5, 9.8, 10.4, 13.9, 13.1]",
    "labels": "[0, 0, 1, 0, 1, 1, 1, 1]",
    "chances": "[0.1, 0.6, 0.4, 0.3, 0.8, 0.45, 0.9, 0.7]",
    "flat": "repeat(2, 8)",
    "g": 'repeat(["a", "b", "c"], [3, 3, 2])',
    "d": "frame(x=x, y=y, g=g, labels=labels, flat=flat)",
    "line": 'linear_model("y ~ x", d)',
    "curve": 'logistic_model("labels ~ x", d)',
}
# Each procedure's arguments. On these, every one of its mistakes has a value.
ORDINARY_ARGUMENTS = {
    "adjusted_r2": ["0.6, 30, 3"],
    "anova": ["y, g"],
    "anova_table": ['linear_model("y ~ x + g", d)'],
    "auc": ["labels, chances"],
    "bayes": ["[0.1, 0.9], [0.8, 0.3]"],
    "beta_binomial": ["7, 20"],
    "bias_variance": ["sets=20"],
    "binomial_test": ["13, 25, 0.3", '13, 25, 0.3, alternative="less"'],
    "bootstrap": ["x", 'x, "sd", resamples=50', "x > 6"],
    "bootstrap_auc": ["labels, chances, resamples=50"],
    "chance_to_beat": ["30, 200, 45, 210"],
    "chi_square": ["[92, 31, 33, 4], [9, 3, 3, 1]", "[[29, 12], [13, 18]]", "[20, 31]"],
    "classification": ["labels, chances > 0.5"],
    "compare_models": [
        'line, linear_model("y ~ x + g", d)',
        'logistic_model("labels ~ 1", d), curve',
    ],
    "compare_odds": ["30, 200, 45, 210"],
    "cross_validate": ["x, y, 4", "x, y, 4, shuffle=true"],
    "cuped": ["x, y, labels"],
    "design_effect": ["20, 0.05, 1000"],
    "difference_in_differences": ["10, 12, 11, 16", "x, y, x + 1, 2 * y"],
    "ece": ["labels, chances"],
    "family_wise_error": ["20"],
    "fisher_exact": ["[[8, 3], [3, 12]]", '[[8, 3], [3, 12]], "greater"'],
    "five_numbers": ["x"],
    "instrumental_effect": ["y, x, labels"],
    "intraclass_correlation": ["y, g"],
    "kruskal_wallis": ["y, g"],
    "lasso": ["x, y, 0.1"],
    "learning_curve": ["sets=20"],
    "levene": ["y, labels"],
    "linear_model": ['"y ~ x + g", d'],
    "logistic_model": ['"labels ~ x", d'],
    "mann_whitney": ["x, y", 'x, y, "less"'],
    "mcnemar": ["12, 25"],
    "mean_ci": ["x", "x, 0.9"],
    "multiple_testing": ["chances / 10"],
    "ols": ["x, y", "columns(x, chances), y"],
    "one_proportion_z": ["30, 100, 0.25", '30, 100, 0.25, "greater"'],
    "one_sample_t": ["x, 5", 'x, 5, alternative="less"'],
    "one_sample_z": ["x, 5, 3"],
    "paired_bootstrap": ["x, y", 'x, y, "median", resamples=50', "x > 6, labels"],
    "paired_t": ["x, y"],
    "pearson": ["x, y", 'x, y, "greater"'],
    "peeking": ["0.1, 100, 5, 50"],
    "permutation_test": [
        "x, y",
        "x, y, paired=true",
        "x[:3], y[5:]",
        'concat(x, x), concat(y, y), "median", "greater", shuffles=200',
    ],
    "polyfit": ["x, y, 2"],
    "pooled_t": ["x, y[:5]"],
    "power_proportions": ["0.1, 0.12, 2000"],
    "power_simulation": ["0.1, 0.12, 2000, 50"],
    "precision_recall": ["labels, chances"],
    "predict": ["line, frame(x=[5, 8])", "curve, frame(x=5)"],
    "probability_scores": ["labels, chances"],
    "random_variable": ["[0, 1, 5], [0.5, 0.3, 0.2]"],
    "ratio_difference": ["x, y, y, x"],
    "ratio_from_summary": ["3, 2, 10, 4, 100, 0.5"],
    "ratio_metric": ["x, y"],
    "relative_lift": ["30, 200, 45, 210"],
    "reliability_curve": ["labels, chances"],
    "ridge": ["x, y, 1"],
    "sample_size_proportions": ["0.1, 0.12"],
    "sample_size_simple": ["4, 0.5"],
    "screening": ["0.01, 0.9, 0.95"],
    "sequential_test": ["[10, 22], [100, 200], [15, 45], [100, 200], 0.05"],
    "shapiro_wilk": ["x"],
    "simpson": ["[[81, 87], [192, 263]], [[234, 270], [55, 80]]"],
    "spearman": ["x, y"],
    "sprt": ["labels, 0.3, 0.6"],
    "srm_chi_square": ["[480, 520], [1, 1]"],
    "stratified_effect": ["y, labels, [0, 1, 0, 1, 1, 1, 1, 0]"],
    "t_from_summary": ["5.2, 2, 12, 4"],
    "threshold_costs": ["labels, chances, 1, 5, [0.35, 0.65]"],
    "tukey_hsd": ["y, g"],
    "two_proportion_z": ["30, 200, 45, 210", '30, 200, 45, 210, 0.9, "less"'],
    "two_sample_t_from_summary": ["5, 2, 12, 7, 3, 15", "5, 2, 12, 7, 3, 15, true"],
    "unpaired_bootstrap": ["x, y", "x, y[:5]"],
    "variance_inflation": ["columns(x, y)"],
    "weighted_effect": ["y, labels, chances", 'y, labels, chances, "att"'],
    "welch_t": ["x, y", "x, y[:5]"],
    "wald_ci": ["7, 20"],
    "wilcoxon": ["x, y", "x - 6"],
    "wilson_ci": ["7, 20"],
    "winners_curse": ["1, 1"],
}
# Arguments at the edge of what each procedure takes: no spread, no events, or a perfect fit.
DEGENERATE_ARGUMENTS = {
    "adjusted_r2": ["1, 2, 1"],
    "anova": ["flat, g", "[1, 2], [1, 2]", "labels, labels"],
    "anova_table": ['linear_model("flat ~ x", d)', 'linear_model("y ~ x", d[:2])'],
    "auc": ["[1, 1], [0.2, 0.4]"],
    "bayes": ["[1, 0], [0, 0]"],
    "beta_binomial": ["0, 0", "5, 5"],
    "bias_variance": ['"0", [0], 1, 0, 2'],
    "binomial_test": ["0, 1", "9, 9, 0.999"],
    "bootstrap": ["flat", "[1]", 'flat, "sd", resamples=2'],
    "bootstrap_auc": ["labels, labels, resamples=50", "labels, flat, resamples=50"],
    "chance_to_beat": ["0, 0, 0, 0", "0, 1e6, 1e6, 1e6"],
    "chi_square": ["[0, 5]", "[[5, 0], [0, 5]]", "[[5, 5], [5, 5]]"],
    "classification": ["[0, 0], [0, 0]", "[1, 0], [0, 0]", "[0, 0], [1, 0]", "[1, 0], [0, 1]"],
    "compare_models": ['linear_model("flat ~ 1", d), linear_model("flat ~ x", d)'],
    "compare_odds": ["0, 10, 3, 10", "10, 10, 10, 10"],
    "cross_validate": ['flat, flat, "loo"', "x, x, 2"],
    "cuped": ["x, flat, 0 * labels"],
    "design_effect": ["1, 0"],
    "difference_in_differences": ["flat, flat, flat, flat"],
    "ece": ["[1], [0]"],
    "family_wise_error": ["1"],
    "fisher_exact": ["[[0, 6], [5, 1]]", "[[1, 0], [0, 1]]"],
    "five_numbers": ['[1], "halves"', "flat"],
    "instrumental_effect": ["y, flat, labels"],
    "intraclass_correlation": ["labels, labels", "[1, 2, 1, 2], [1, 1, 2, 2]"],
    "kruskal_wallis": ["flat, g", "[1, 2], [1, 2]"],
    "lasso": ["flat, flat, 1"],
    "learning_curve": ['"0", 0, [2], 0, 2'],
    "levene": ["flat, labels"],
    "linear_model": ['"flat ~ x", d', '"y ~ 1", d', '"y ~ x", d[:2]'],
    "logistic_model": ['"labels ~ 1", d'],
    "mann_whitney": ["flat, flat", "[1], [2]"],
    "mcnemar": ["0, 0", "0, 1", "5, 5"],
    "mean_ci": ["[1]", "flat"],
    "multiple_testing": ["[0, 1]"],
    "ols": ["x, flat", "x, 2 * x", "[1, 2], [3, 5]"],
    "one_proportion_z": ["0, 1, 0.5", "1, 1, 0.5"],
    "one_sample_t": ["flat", "[-1, 1]"],
    "one_sample_z": ["x, 5, 0", "[5], 5, 1"],
    "paired_bootstrap": ["x, x", "[1], [2]", 'flat, flat, "median", resamples=2'],
    "paired_t": ["x, x + 1", "flat, flat", "flat, x"],
    "pearson": ["x, flat", "x, -x", "[1, 2], [3, 5]"],
    "peeking": ["0.001, 1, 1, 1"],
    "permutation_test": ["flat, flat", "[1], [2]", "x, x, paired=true"],
    "polyfit": ["x, y, 0", "x, y, 7"],
    "pooled_t": ["flat, flat", "flat, x"],
    "power_proportions": ["0.1, 0.1, 0", "0.01, 0.99, 1e9"],
    "power_simulation": ["0.001, 0.001, 1, 1", "0.01, 0.99, 1000, 10"],
    "precision_recall": ["[1], [0.5]"],
    "predict": [
        'linear_model("y ~ x", d[:2]), frame(x=1)',
        "curve, frame(x=1e6)",
        'linear_model("y ~ 1", d), d',
    ],
    "probability_scores": ["[1, 0], [0, 1]"],
    "random_variable": ["[3], [1]"],
    "ratio_difference": ["flat, flat, flat, flat"],
    "ratio_from_summary": ["0, 0, 1, 0"],
    "ratio_metric": ["x, x", "labels, labels"],
    "relative_lift": ["3, 10, 0, 10", "10, 10, 10, 10"],
    "reliability_curve": ["[1], [0]"],
    "ridge": ["flat, flat, 1"],
    "sample_size_proportions": ["0.1, 0.2, 0.6", "0.1, 0.2, 0.05, 0.03"],
    "sample_size_simple": ["0, 1", "4, 0.5, 0.5"],
    "screening": ["0, 1, 1", "1, 0, 0"],
    "sequential_test": ["0, 5, 0, 5, 0.1", "1, 1e6, 9e5, 1e6, 0.1"],
    "shapiro_wilk": ["flat", "[1, 2, 3]"],
    "simpson": ["[[0, 1]], [[0, 1]]"],
    "spearman": ["x, flat", "x, x", "[1, 2], [2, 1]"],
    "sprt": ["[0], 0.3, 0.6"],
    "srm_chi_square": ["[5, 5], [1, 1]", "[0, 9000], [1, 1]"],
    "stratified_effect": ["[1, 2, 3, 5], [0, 1, 0, 1], [1, 1, 2, 2]"],
    "t_from_summary": ["5, 0, 2"],
    "threshold_costs": ["[0, 0], [0.1, 0.2], 0, 1"],
    "tukey_hsd": ["[1, 2, 1, 2], [1, 1, 2, 2]"],
    "two_proportion_z": ["0, 10, 0, 10", "0, 10, 10, 10", "10, 10, 10, 10", "0, 10, 3, 10"],
    "two_sample_t_from_summary": ["5, 0, 2, 5, 0, 2"],
    "unpaired_bootstrap": ["flat, flat", "[1], [2]"],
    "variance_inflation": ["x"],
    "weighted_effect": ["[1, 1], [0, 1], [0.5, 0.5]"],
    "welch_t": ["flat, flat", "x, x + 1", "flat, x"],
    "wald_ci": ["0, 1", "20, 20"],
    "wilcoxon": ["x, x", "[1]", "x, x + 1"],
    "wilson_ci": ["0, 1", "20, 20"],
    "winners_curse": ["1e-9, 1", "100, 1"],
}


def list_formulas(table):
    return [f"{name}({arguments})" for name, calls in table.items() for arguments in calls]


def evaluate_formula(formula):
    scope = Scope()
    for name, source in DATA.items():
        scope.names[name] = scope.evaluate(source)
    return scope.evaluate(formula)


def read_annotated_fields(formula):
    result = evaluate_formula(formula)
    return [value for value in map(result.read, result.fields) if isinstance(value, AnnotatedValue)]


def compute_mistake_values(formula):
    return {mistake.name: mistake.compute_value() for mistake in evaluate_formula(formula).mistakes}


def test_every_procedure_of_drill_stats_is_declared_and_tried_here():
    exported = {name for name in stats.__all__ if not isinstance(getattr(stats, name), type)}
    assert set(PROCEDURES) == exported
    assert set(ORDINARY_ARGUMENTS) == exported
    assert set(DEGENERATE_ARGUMENTS) == exported


@pytest.mark.parametrize("formula", list_formulas(ORDINARY_ARGUMENTS))
def test_rules_name_only_fields_of_the_result(formula, monkeypatch):
    calls = []

    def record_call(*parts):
        calls.append(ProcedureCall(*parts))
        return calls[-1]

    monkeypatch.setattr("drill.formula.calls.ProcedureCall", record_call)
    result = evaluate_formula(formula)
    procedure = PROCEDURES[formula.partition("(")[0]]
    assert set(procedure.build_rules(calls[-1])) <= set(result.fields)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("formula", list_formulas(ORDINARY_ARGUMENTS))
def test_on_ordinary_data_every_mistake_has_a_value_that_is_not_the_right_one(formula):
    for field in read_annotated_fields(formula):
        for mistake in field.mistakes:
            value = mistake.compute_value()
            assert value is not None, mistake.name
            assert value.shape == np.shape(field.value), mistake.name
            assert np.isfinite(value).all(), mistake.name
            assert not np.array_equal(value, field.value), mistake.name


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("formula", list_formulas(DEGENERATE_ARGUMENTS))
def test_on_degenerate_data_a_mistake_has_a_value_or_says_that_it_has_none(formula):
    for field in read_annotated_fields(formula):
        for mistake in field.mistakes:
            with suppress(stats.InvalidInputError, stats.UndefinedError):
                if (value := mistake.formula()) is not None:
                    assert np.shape(value) == np.shape(field.value), mistake.name
                    assert np.isfinite(value).all(), mistake.name


@pytest.mark.parametrize(
    "formula", list_formulas(ORDINARY_ARGUMENTS) + list_formulas(DEGENERATE_ARGUMENTS)
)
def test_a_band_holds_the_right_value(formula):
    for field in read_annotated_fields(formula):
        # Welch's df has a band of whole numbers, which marking joins to that of a plain number.
        if field.band and field.kind != "number" and np.isfinite(field.value).all():
            assert np.all(field.band.low <= field.value)
            assert np.all(field.value <= field.band.high)


@pytest.mark.parametrize(
    ("formula", "name"),
    [
        ("two_proportion_z(0, 10, 10, 10).z", "unpooled for pooled"),
        ("100 * welch_t(x, x + 1).ci[0]", "paired for unpaired"),
        ("classification([1, 0], [0, 0]).recall", "precision for recall"),
        ("sample_size_simple(4, 0.5, alpha=0.5).n", "one tail for two"),
        ("bootstrap([1]).se", "SD for SE"),
    ],
)
def test_an_undefined_mistake_has_no_value(formula, name):
    assert compute_mistake_values(formula)[name] is None


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("formula", list_formulas(ORDINARY_ARGUMENTS))
def test_on_ordinary_data_every_other_method_has_a_value_inside_its_own_band(formula):
    for field in read_annotated_fields(formula):
        for alternative in field.alternatives:
            alternative_value = alternative.value
            assert np.shape(alternative_value.value) == np.shape(field.value), alternative.method
            assert np.isfinite(alternative_value.value).all(), alternative.method
            if alternative_value.band:
                assert np.all(
                    (alternative_value.band.low <= alternative_value.value)
                    & (alternative_value.value <= alternative_value.band.high)
                )


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("formula", list_formulas(DEGENERATE_ARGUMENTS))
def test_on_degenerate_data_another_method_has_a_value_or_says_that_it_has_none(formula):
    for field in read_annotated_fields(formula):
        for alternative in field.alternatives:
            if (alternative_value := alternative.value) is not None:
                assert np.isfinite(alternative_value.value).all(), alternative.method


def test_true_and_false_have_the_mistakes_of_ones_and_zeros():
    mistake_values = compute_mistake_values("paired_bootstrap(x > 6, y > 6).se")
    assert mistake_values["SD for SE"] == pytest.approx(np.std([0, 0, 1, 0, 0, 0, 0, 0], ddof=1))


def test_a_resampled_mistake_is_the_same_on_every_presentation():
    formula = 'bootstrap(x, "sd", resamples=50).normal_ci'
    np.testing.assert_equal(compute_mistake_values(formula), compute_mistake_values(formula))


def test_two_groups_are_resampled_when_one_has_no_ideal_bootstrap():
    groups = "[0.1234567891, 2.7182818284], x"
    assert evaluate_formula(f"unpaired_bootstrap({groups}).estimate") == pytest.approx(
        7.5 - 1.4208693088
    )
    with pytest.raises(WorkLimitError):
        evaluate_formula(f"unpaired_bootstrap({groups}, resamples=1e8)")


def test_a_bug_in_a_mistake_is_not_hidden():
    with pytest.raises(TypeError):
        Mistake("name", "why", lambda: None / 2).compute_value()


def test_arithmetic_that_fails_on_one_draw_does_not_stop_marking():
    assert Mistake("name", "why", lambda: 1e200**2).compute_value() is None


def test_a_draw_with_no_fit_is_drawn_again_if_a_requirement_reads_the_fit():
    let = {
        "y": "binomial(1, [0.1, 0.3, 0.5, 0.7, 0.9])",
        "fit": 'logistic_model("y ~ x", frame(x=arange(5), y=y))',
    }
    redraws = [draw_scope(let, seed, {}, ["defined(fit.coef)"]).redraw for seed in range(10)]
    assert max(redraws) > 0
    with pytest.raises(DiagnosticError, match=r"separate|only one outcome"):
        draw_scope(let, int(np.argmax(redraws)), {})
