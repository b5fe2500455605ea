"""Tests and intervals for means."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import floor, sqrt

import numpy as np

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.methods import Method
from drill.formula.mistakes import FieldMistakes, Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.propagation import propagate_transform
from drill.formula.values import AnnotatedValue
from drill.stats.inputs import compute_sample_variance, validate_sample
from drill.stats.tails import compute_interval, compute_p_value


def _build_mean_ci_rules(call: ProcedureCall[stats.MeanInterval]) -> FieldRules:
    result = call.result
    conf = call.arguments.conf
    n = result.n
    mean = result.mean
    sd = result.sd
    se = result.se
    if sd is None or se is None:
        return {}
    divisor_factor = sqrt((n - 1) / n)
    field_rules = {
        "sd": rules.create_number_rule(
            mistakes.n_for_n_minus_1(lambda: sd * divisor_factor), mistakes.se_for_sd(lambda: se)
        ),
        "se": rules.create_number_rule(
            mistakes.n_for_n_minus_1(lambda: se * divisor_factor), mistakes.sd_for_se(lambda: sd)
        ),
        "z_ci": rules.create_interval_rule(
            mistakes.t_for_z(lambda: result.t_ci),
            mistakes.sd_for_se(lambda: compute_interval(mean, sd, conf)),
            call.create_level_mistake("z_ci"),
            mistakes.n_for_n_minus_1(lambda: compute_interval(mean, se * divisor_factor, conf)),
        ),
        "t_ci": rules.create_interval_rule(
            mistakes.z_for_t(lambda: result.z_ci),
            mistakes.sd_for_se(lambda: compute_interval(mean, sd, conf, n - 1)),
            call.create_level_mistake("t_ci"),
            mistakes.n_for_n_minus_1(
                lambda: compute_interval(mean, se * divisor_factor, conf, n - 1)
            ),
        ),
    }
    if np.isin(call.arguments.x, (0, 1)).all():
        # The mean of 0s and 1s is a rate, and the formula for a rate's SE divides by n.
        binomial_values: dict[str, rules.AlternativeFormula] = {
            "sd": lambda: sd * divisor_factor,
            "se": lambda: se * divisor_factor,
            "z_ci": lambda: compute_interval(mean, se * divisor_factor, conf),
        }
        for field, value in binomial_values.items():
            field_rules[field] = field_rules[field].with_methods(
                methods.SAMPLE_VARIANCE, {methods.BINOMIAL_VARIANCE: value}
            )
    return field_rules


declare_procedure(stats.mean_ci, rules=_build_mean_ci_rules)


def _accept_mean_interval(
    call: ProcedureCall[stats.TTest] | ProcedureCall[stats.ZTest], field_rules: FieldRules
) -> FieldRules:
    """Return `field_rules`, with `ci` also accepting the interval for the mean itself.

    The key is the interval for mean − mu, whereas R and scipy print the one for the mean.
    """
    mu = call.arguments.mu
    ends = call.result.ci
    if not mu or ends is None:
        return field_rules
    rule = field_rules["ci"]

    def shift_interval() -> AnnotatedValue:
        difference = rule.annotate_value(np.array(ends))
        return propagate_transform(difference, np.add(ends, mu), lambda value: value + mu)

    return {
        **field_rules,
        "ci": rule.with_methods(methods.DIFFERENCE, {methods.MEAN_ITSELF: shift_interval}),
    }


def _build_one_sample_z_rules(call: ProcedureCall[stats.ZTest]) -> FieldRules:
    test = call.result
    arguments = call.arguments
    field_rules = {"se": rules.create_number_rule(mistakes.sd_for_se(lambda: arguments.sigma))}
    if test.z is None or test.p is None:
        return field_rules
    field_rules |= {
        "z": rules.create_statistic_rule(mistakes.sd_for_se(lambda: test.diff / arguments.sigma)),
        "p": rules.create_z_or_t_p_rule(test.z, None, test.p, arguments.alternative),
        "ci": rules.create_interval_rule(
            call.create_level_mistake("ci"),
            mistakes.sd_for_se(
                lambda: compute_interval(test.diff, arguments.sigma, arguments.conf)
            ),
        ),
    }
    return _accept_mean_interval(call, field_rules)


declare_procedure(stats.one_sample_z, rules=_build_one_sample_z_rules)


def _floor_df(df: float) -> int:
    """Round `df` down, as a learner does with a printed table that has no fractional rows."""
    return floor(round(df, 9))


def _build_t_test_rules(
    call: ProcedureCall[stats.TTest], *wrong_methods: FieldMistakes
) -> FieldRules:
    """Build the rules that every t-test shares."""
    test = call.result
    conf = call.arguments.conf
    alternative = call.arguments.alternative

    def select_mistakes(field: str) -> list[Mistake]:
        return mistakes.select_for_field(field, wrong_methods)

    field_rules = {"se": rules.create_number_rule(*select_mistakes("se"))}
    t = test.t
    df = test.df
    p = test.p
    if t is None or df is None or p is None:
        return field_rules
    p_from_table = partial(compute_p_value, df=_floor_df(df), alternative=alternative)
    ci_from_table = np.array(compute_interval(test.diff, test.se, conf, _floor_df(df)))
    normal_p = mistakes.z_for_t(lambda: compute_p_value(t, None, alternative))
    return field_rules | {
        "t": rules.create_statistic_rule(*select_mistakes("t")),
        "p": rules.create_z_or_t_p_rule(
            t, df, p, alternative, *select_mistakes("p"), normal_p
        ).with_tolerance(lambda _: bands.compute_p_band(t, p_from_table)),
        "ci": rules.create_interval_rule(
            *select_mistakes("ci"),
            mistakes.z_for_t(lambda: compute_interval(test.diff, test.se, conf)),
            call.create_level_mistake("ci"),
        ).with_tolerance(lambda _: bands.compute_interval_band(ci_from_table)),
    }


def _create_sd_for_se_mistakes(call: ProcedureCall[stats.TTest], n: int) -> FieldMistakes:
    test = call.result
    sd = call.result.se * sqrt(n)
    return {
        "se": mistakes.sd_for_se(lambda: sd),
        "t": mistakes.sd_for_se(lambda: test.diff / sd),
        "ci": mistakes.sd_for_se(
            lambda: compute_interval(test.diff, sd, call.arguments.conf, test.df)
        ),
    }


def _build_one_sample_t_rules(call: ProcedureCall[stats.TTest]) -> FieldRules:
    return _accept_mean_interval(
        call, _build_t_test_rules(call, _create_sd_for_se_mistakes(call, len(call.arguments.x)))
    )


declare_procedure(stats.one_sample_t, rules=_build_one_sample_t_rules)


def _build_paired_t_rules(call: ProcedureCall[stats.TTest]) -> FieldRules:
    unpaired = mistakes.create_procedure_mistakes(
        mistakes.unpaired_for_paired,
        lambda: call.rerun_with_procedure(stats.welch_t),
        "se",
        "t",
        "p",
        "ci",
    )
    return _build_t_test_rules(
        call, _create_sd_for_se_mistakes(call, len(call.arguments.a)), unpaired
    )


declare_procedure(stats.paired_t, rules=_build_paired_t_rules)


def _build_t_from_summary_rules(call: ProcedureCall[stats.TTest]) -> FieldRules:
    return _accept_mean_interval(
        call, _build_t_test_rules(call, _create_sd_for_se_mistakes(call, call.arguments.n))
    )


declare_procedure(stats.t_from_summary, rules=_build_t_from_summary_rules)


def _build_two_sample_t_rules(
    call: ProcedureCall[stats.TTest],
    method: Method,
    summaries: list[float],
    *wrong_methods: FieldMistakes,
) -> FieldRules:
    """Build two-sample rules from `summaries`: the mean, SD and size of each group in order."""
    conf = call.arguments.conf
    alternative = call.arguments.alternative
    mean1, sd1, n1, mean2, sd2, n2 = summaries
    run_test = partial(stats.two_sample_t_from_summary, mean1, sd1, n1, mean2, sd2, n2)

    def run_conservative_test() -> stats.TTest:
        welch = run_test(False)
        df = min(n1, n2) - 1
        p = compute_p_value(welch.diff / welch.se, df, alternative)
        return replace(welch, df=df, p=p, ci=compute_interval(welch.diff, welch.se, conf, df))

    def compute_integer_df_band(df: np.ndarray) -> bands.Band:
        return bands.create_symmetric_band(_floor_df(float(df)), 0).merge(
            bands.create_symmetric_band(np.rint(df), 0)
        )

    alternatives: dict[Method, Callable[[], stats.TTest]] = {
        methods.WELCH: lambda: run_test(False, conf, alternative),
        methods.POOLED: lambda: run_test(True, conf, alternative),
        methods.CONSERVATIVE: run_conservative_test,
    }
    field_rules = {
        **_build_t_test_rules(call, *wrong_methods),
        "df": rules.create_number_rule().with_tolerance(compute_integer_df_band),
    }
    return {
        field: rule.with_methods(method, rules.create_field_formulas(field, alternatives))
        for field, rule in field_rules.items()
    }


def _build_independent_t_rules(call: ProcedureCall[stats.TTest], method: Method) -> FieldRules:
    a = validate_sample(call.arguments.a, "a")
    b = validate_sample(call.arguments.b, "b")
    wrong_methods = []
    if len(a) == len(b):
        paired = mistakes.create_procedure_mistakes(
            mistakes.paired_for_unpaired,
            lambda: call.rerun_with_procedure(stats.paired_t),
            "se",
            "t",
            "p",
            "ci",
        )
        wrong_methods = [_create_sd_for_se_mistakes(call, len(a)), paired]
    summaries = [
        value for x in (a, b) for value in (x.mean(), sqrt(compute_sample_variance(x)), len(x))
    ]
    return _build_two_sample_t_rules(call, method, summaries, *wrong_methods)


declare_procedure(stats.welch_t, rules=partial(_build_independent_t_rules, method=methods.WELCH))
declare_procedure(stats.pooled_t, rules=partial(_build_independent_t_rules, method=methods.POOLED))


def _build_two_sample_t_from_summary_rules(call: ProcedureCall[stats.TTest]) -> FieldRules:
    arguments = call.arguments
    summaries = [
        arguments.mean1,
        arguments.sd1,
        arguments.n1,
        arguments.mean2,
        arguments.sd2,
        arguments.n2,
    ]
    return _build_two_sample_t_rules(
        call, methods.POOLED if arguments.pooled else methods.WELCH, summaries
    )


declare_procedure(stats.two_sample_t_from_summary, rules=_build_two_sample_t_from_summary_rules)
