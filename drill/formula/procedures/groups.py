"""Comparing the means of several groups, and checking what that assumes."""

from functools import partial
from math import comb
from types import SimpleNamespace

import numpy as np

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.cost_budget import RANGE_AREA_COST, RANGE_QUANTILE_COST, TEXT_ELEMENT_COST
from drill.formula.mistakes import Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.values import count_elements
from drill.stats.inputs import validate_column
from drill.stats.tails import compute_critical_value, compute_p_value


def _count_groups(labels: object) -> int:
    return len(set(validate_column(labels, "the groups").tolist()))


def estimate_grouping_work(labels: object) -> float:
    """Return the cost of splitting values by `labels` and summarising each group."""
    return (
        np.size(validate_column(labels, "the groups")) * TEXT_ELEMENT_COST
        + _count_groups(labels) * 100_000
    )


def _build_anova_rules(call: ProcedureCall[stats.Anova]) -> FieldRules:
    table = call.result
    between = table.ss_between
    within = table.ss_within
    df1 = table.df1
    df2 = table.df2
    unweighted = Mistake(
        "unweighted means",
        "That leaves out the groups' sizes. Multiply each squared gap by its group's n.",
        lambda: float(((table.means - np.average(table.means, weights=table.sizes)) ** 2).sum()),
    )
    field_rules = {
        "sizes": rules.create_count_rule(),
        "ss_between": rules.create_number_rule(
            unweighted, mistakes.ms_for_ss(lambda: between / df1)
        ),
        "ss_within": rules.create_number_rule(mistakes.ms_for_ss(lambda: table.ms_within)),
        "df1": rules.create_count_rule(
            Mistake("k for k−1", "That is the number of groups. Take away 1.", lambda: df1 + 1)
        ),
        "df2": rules.create_count_rule(
            mistakes.create_substitution("the total df", "the df within", lambda: df1 + df2)
        ),
        "ms_between": rules.create_number_rule(mistakes.ss_for_ms(lambda: between)),
        "ms_within": rules.create_number_rule(mistakes.ss_for_ms(lambda: within)),
        "pooled_sd": rules.create_number_rule(mistakes.variance_for_sd(lambda: table.ms_within)),
        "f": rules.create_statistic_rule(
            mistakes.ss_for_ms(lambda: between / within), mistakes.create_inversion(table.f)
        ),
    }
    if table.f is not None and table.p is not None:
        field_rules["p"] = rules.create_f_p_rule(table.f, df1, df2, table.p)
    return field_rules


declare_procedure(
    stats.anova,
    rules=_build_anova_rules,
    estimate_work=lambda arguments: estimate_grouping_work(arguments.g),
)


def _build_tukey_hsd_rules(call: ProcedureCall[stats.Tukey]) -> FieldRules:
    test = call.result
    conf = call.arguments.conf

    def compute_unadjusted_margin() -> np.ndarray:
        return compute_critical_value(conf, test.df) * test.se

    def compute_intervals(margin: np.ndarray) -> np.ndarray:
        return np.column_stack([test.diff - margin, test.diff + margin])

    explanation = "That is a t-test of one pair. Tukey's method allows for comparing every pair."
    unadjusted = mistakes.create_factory("unadjusted for Tukey", explanation)
    no_root_2 = mistakes.create_factory(
        "q for q/√2", "With the SE of a difference, divide q by √2."
    )
    return {
        "q": rules.create_statistic_rule(
            mistakes.create_substitution("t", "q = t√2", lambda: test.q / np.sqrt(2))
        ),
        "critical_q": rules.create_statistic_rule(),
        "p": rules.create_p_rule(
            bands.compute_standalone_p_band,
            unadjusted(lambda: np.vectorize(compute_p_value)(test.diff / test.se, test.df)),
        ),
        # A printed table gives q to two decimals, and may have no row for this very df.
        "margin": rules.create_number_rule(
            unadjusted(compute_unadjusted_margin), no_root_2(lambda: test.critical_q * test.se)
        ).with_tolerance(lambda margin: bands.create_symmetric_band(margin, 0.01 * margin)),
        "ci": rules.create_interval_rule(
            unadjusted(lambda: compute_intervals(compute_unadjusted_margin())),
            no_root_2(lambda: compute_intervals(test.critical_q * test.se)),
        ),
    }


def _estimate_tukey_work(arguments: SimpleNamespace) -> float:
    pair_count = comb(_count_groups(arguments.g), 2)
    return estimate_grouping_work(arguments.g) + RANGE_QUANTILE_COST + pair_count * RANGE_AREA_COST


declare_procedure(stats.tukey_hsd, rules=_build_tukey_hsd_rules, estimate_work=_estimate_tukey_work)


def _build_levene_rules(call: ProcedureCall[stats.Levene]) -> FieldRules:
    test = call.result
    ratio = call.result.sd_ratio
    variance_mistake = mistakes.variance_for_sd(lambda: None if ratio is None else ratio**2)
    field_rules = {"f": rules.create_statistic_rule()}
    if test.f is not None and test.p is not None:
        field_rules["p"] = rules.create_f_p_rule(test.f, test.df1, test.df2, test.p)
    default_method = (
        methods.FROM_MEDIANS if call.arguments.centre == "median" else methods.FROM_MEANS
    )
    alternatives = {
        method: partial(call.rerun, centre=method.name)
        for method in (methods.FROM_MEDIANS, methods.FROM_MEANS)
    }
    field_rules = {
        name: rule.with_methods(default_method, rules.create_field_formulas(name, alternatives))
        for name, rule in field_rules.items()
    }
    return field_rules | {"sd_ratio": rules.create_number_rule(variance_mistake)}


declare_procedure(
    stats.levene,
    rules=_build_levene_rules,
    estimate_work=lambda arguments: 2 * estimate_grouping_work(arguments.g),
)


def _build_shapiro_wilk_rules(call: ProcedureCall[stats.ShapiroWilk]) -> FieldRules:
    statistic = mistakes.create_substitution("W", "its p-value", lambda: call.result.w)
    return {"p": rules.create_p_rule(bands.compute_standalone_p_band, statistic)}


declare_procedure(
    stats.shapiro_wilk,
    rules=_build_shapiro_wilk_rules,
    estimate_work=lambda arguments: 1e6 + 200 * count_elements(arguments.x),
)
