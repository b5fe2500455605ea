"""Correlation, least squares, ridge and lasso."""

from math import sqrt
from types import SimpleNamespace

import numpy as np
from numpy.typing import ArrayLike

from drill import stats
from drill.formula import mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.stats.inputs import validate_predictors
from drill.stats.shrinkage import MAX_LASSO_STEP_COUNT

# A perfect fit has an infinite t, which no band can surround.
MAX_T_STATISTIC = 1e6


def estimate_fit_work(X: ArrayLike, degree: float = 1) -> float:
    """Return the cost of one least-squares fit of `degree` on the predictors `X`."""
    row_count, column_count = validate_predictors(X).shape
    width = column_count * (abs(degree) + 1)
    change_of_basis = width**3 if degree != 1 else 0
    return float(100_000 + row_count * width * (width / 2 + 50) + change_of_basis)


def _build_pearson_rules(call: ProcedureCall[stats.Pearson]) -> FieldRules:
    test = call.result
    r = call.result.r
    if r is None:
        return {}
    field_rules = {
        "r": rules.create_number_rule(mistakes.create_substitution("r²", "r", lambda: r**2)),
        "t": rules.create_statistic_rule(),
    }
    if test.t is not None and test.p is not None:
        t = np.clip(test.t, -MAX_T_STATISTIC, MAX_T_STATISTIC)
        field_rules["p"] = rules.create_z_or_t_p_rule(
            t, test.df, test.p, call.arguments.alternative
        )
    return field_rules


declare_procedure(stats.pearson, rules=_build_pearson_rules)


def build_linear_fit_rules(
    call: ProcedureCall[stats.LinearFit] | ProcedureCall[stats.LinearModel],
) -> FieldRules:
    """Build the rules that every least-squares fit shares."""
    fit = call.result
    r2 = fit.r2
    field_rules = {
        "t": rules.create_statistic_rule(),
        "ci": rules.create_interval_rule(call.create_level_mistake("ci")),
        "adj_r2": rules.create_number_rule(
            mistakes.create_substitution("R²", "adjusted R²", lambda: r2)
        ),
        "resid_sd": rules.create_number_rule(mistakes.n_for_residual_df(lambda: fit.rmse)),
        "rmse": rules.create_number_rule(mistakes.square_for_root(lambda: fit.rmse**2)),
    }
    if r2 is not None:
        field_rules["r2"] = rules.create_number_rule(
            mistakes.create_substitution("r", "R²", lambda: sqrt(r2)),
            mistakes.create_substitution("adjusted R²", "R²", lambda: fit.adj_r2),
        )
    if fit.t is not None and fit.p is not None:
        t = np.clip(fit.t, -MAX_T_STATISTIC, MAX_T_STATISTIC)
        field_rules["p"] = rules.create_z_or_t_p_rule(t, fit.df, fit.p, "two-sided")
    return field_rules


declare_procedure(
    stats.ols,
    rules=build_linear_fit_rules,
    estimate_work=lambda arguments: estimate_fit_work(arguments.X),
)
declare_procedure(
    stats.polyfit,
    rules=build_linear_fit_rules,
    estimate_work=lambda arguments: estimate_fit_work(arguments.x, arguments.degree),
)
declare_procedure(stats.adjusted_r2)
declare_procedure(
    stats.variance_inflation, estimate_work=lambda arguments: estimate_fit_work(arguments.X)
)
declare_procedure(stats.ridge, estimate_work=lambda arguments: estimate_fit_work(arguments.X))


def _count_predictors(arguments: SimpleNamespace) -> int:
    return int(validate_predictors(arguments.X).shape[1])


declare_procedure(
    stats.lasso,
    estimate_size=lambda arguments: _count_predictors(arguments) ** 2,
    estimate_work=lambda arguments: (
        estimate_fit_work(arguments.X) + MAX_LASSO_STEP_COUNT * _count_predictors(arguments) * 5
    ),
)
