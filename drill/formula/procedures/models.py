"""Linear and logistic models written as formulas, and the procedures that take a fitted model."""

from functools import cache, partial
from types import SimpleNamespace

import numpy as np

from drill import stats
from drill.formula import methods, mistakes
from drill.formula.cost_budget import TEXT_ELEMENT_COST
from drill.formula.procedures import rules
from drill.formula.procedures.baselines import accept_r_baselines
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.regression import build_linear_fit_rules
from drill.stats.design import build_coding
from drill.stats.fitted_models import FittedModel
from drill.stats.logistic_models import MAX_NEWTON_STEP_COUNT, compute_profile_intervals

_MAX_PROFILE_SIZE = 300_000


def _compute_design_shape(arguments: SimpleNamespace) -> tuple[int, int]:
    """Return the row count and column count of the design matrix."""
    coding, columns = build_coding(arguments.formula, arguments.data)
    return len(columns[coding.formula.response]), 1 + sum(coding.column_counts)


def _estimate_model_size(arguments: SimpleNamespace) -> float:
    row_count, column_count = _compute_design_shape(arguments)
    return 3 * row_count * column_count


def _estimate_model_fit_work(arguments: SimpleNamespace, pass_count: float) -> float:
    row_count, column_count = _compute_design_shape(arguments)
    return 5e5 + row_count * (
        TEXT_ELEMENT_COST + pass_count * (100 + column_count * (column_count / 2 + 50))
    )


def _build_linear_model_rules(call: ProcedureCall[stats.LinearModel]) -> FieldRules:
    model = call.result
    field_rules = {**build_linear_fit_rules(call), "f": rules.create_statistic_rule()}
    if (aic := model.aic) is not None:
        statsmodels_methods = {methods.COEFFICIENTS: lambda: aic - 2}
        field_rules["aic"] = rules.create_number_rule().with_methods(
            methods.WITH_VARIANCE, statsmodels_methods
        )
    if model.f is not None and model.f_p is not None:
        field_rules["f_p"] = rules.create_f_p_rule(
            model.f, len(model.coef) - 1, model.df, model.f_p
        )
    return field_rules


declare_procedure(
    stats.linear_model,
    rules=partial(accept_r_baselines, _build_linear_model_rules),
    estimate_size=_estimate_model_size,
    estimate_work=lambda arguments: _estimate_model_fit_work(arguments, 3),
)


def _build_logistic_model_rules(call: ProcedureCall[stats.LogisticModel]) -> FieldRules:
    model = call.result
    conf = call.arguments.conf

    @cache
    def get_profile_intervals() -> np.ndarray | None:
        """Return R's confint intervals, or None for a large model: they are slow and near
        Wald's.
        """
        is_too_slow = len(model.coef) * (model.n + 1000) * len(model.coef) > _MAX_PROFILE_SIZE
        return None if is_too_slow else compute_profile_intervals(model, conf)

    def compute_profile_odds_ratios() -> np.ndarray | None:
        return None if (ends := get_profile_intervals()) is None else np.exp(ends)

    return {
        "coef": rules.create_number_rule(
            mistakes.create_substitution(
                "the odds ratio", "its logarithm", lambda: model.odds_ratios
            )
        ),
        "z": rules.create_statistic_rule(),
        "p": rules.create_z_or_t_p_rule(model.z, None, model.p, "two-sided"),
        "ci": rules.create_interval_rule(call.create_level_mistake("ci")).with_methods(
            methods.WALD, {methods.PROFILE: get_profile_intervals}
        ),
        "odds_ratios": rules.create_number_rule(
            mistakes.log_for_odds_ratio(lambda: model.coef),
            mistakes.create_inversion(model.odds_ratios),
        ),
        "odds_ratio_ci": rules.create_ratio_interval_rule(
            mistakes.log_for_odds_ratio(lambda: model.ci),
            call.create_level_mistake("odds_ratio_ci"),
        ).with_methods(methods.WALD, {methods.PROFILE: compute_profile_odds_ratios}),
    }


declare_procedure(
    stats.logistic_model,
    rules=partial(accept_r_baselines, _build_logistic_model_rules),
    estimate_size=_estimate_model_size,
    estimate_work=lambda arguments: _estimate_model_fit_work(arguments, MAX_NEWTON_STEP_COUNT / 2),
)


def _build_anova_table_rules(call: ProcedureCall[stats.AnovaTable]) -> FieldRules:
    table = call.result
    field_rules = {
        "df": rules.create_count_rule(),
        "ms": rules.create_number_rule(mistakes.ss_for_ms(lambda: table.ss)),
        "residual_ms": rules.create_number_rule(mistakes.ss_for_ms(lambda: table.residual_ss)),
        "f": rules.create_statistic_rule(mistakes.ss_for_ms(lambda: table.ss / table.residual_ss)),
    }
    if table.f is not None and table.p is not None:
        field_rules["p"] = rules.create_f_p_rule(table.f, table.df, table.residual_df, table.p)
    return field_rules


declare_procedure(
    stats.anova_table,
    rules=_build_anova_table_rules,
    estimate_work=lambda arguments: _estimate_model_use_work(arguments.model),
)


def _estimate_model_use_work(model: FittedModel, row_count: int = 0) -> float:
    return float((model.n + row_count) * len(model.coef) ** 2 + row_count * TEXT_ELEMENT_COST)


def _build_compare_models_rules(call: ProcedureCall[stats.ModelComparison]) -> FieldRules:
    test = call.result
    undivided = mistakes.ss_for_ms(lambda: test.f * test.df1 / test.df2 if test.f else None)
    field_rules = {
        "f": rules.create_statistic_rule(undivided),
        "chi2": rules.create_statistic_rule(),
    }
    if test.p is not None and test.f is not None:
        field_rules["p"] = rules.create_f_p_rule(test.f, test.df1, test.df2, test.p)
    if test.p is not None and test.chi2 is not None:
        field_rules["p"] = rules.create_chi_square_p_rule(test.chi2, test.df1, test.p)
    return field_rules


declare_procedure(
    stats.compare_models,
    rules=_build_compare_models_rules,
    estimate_work=lambda arguments: _estimate_model_use_work(arguments.large),
)


def _build_predict_rules(call: ProcedureCall[stats.Prediction]) -> FieldRules:
    result = call.result
    log_odds = result.log_odds
    if log_odds is not None:
        return {
            "fit": rules.create_number_rule(
                mistakes.create_substitution("the log-odds", "the probability", lambda: log_odds),
                mistakes.create_substitution(
                    "the odds", "the probability", lambda: np.exp(np.minimum(log_odds, 700))
                ),
                mistakes.complement(lambda: 1 - result.fit),
            ),
            "ci": rules.create_interval_rule(call.create_level_mistake("ci")),
        }
    mean_label = "the interval for the mean"
    prediction_label = "the interval for one new value"
    return {
        "ci": rules.create_interval_rule(
            mistakes.create_substitution(
                prediction_label, mean_label, lambda: result.prediction_interval
            ),
            call.create_level_mistake("ci"),
        ),
        "prediction_interval": rules.create_interval_rule(
            mistakes.create_substitution(mean_label, prediction_label, lambda: result.ci),
            call.create_level_mistake("prediction_interval"),
        ),
    }


def _count_new_rows(arguments: SimpleNamespace) -> int:
    return max(map(len, arguments.new.values()), default=0)


declare_procedure(
    stats.predict,
    rules=_build_predict_rules,
    estimate_size=lambda arguments: 3 * _count_new_rows(arguments) * len(arguments.model.coef),
    estimate_work=lambda arguments: _estimate_model_use_work(
        arguments.model, _count_new_rows(arguments)
    ),
)
