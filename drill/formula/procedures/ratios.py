"""Ratios of two estimates, with standard errors by the delta method."""

from math import hypot, sqrt

from drill import stats
from drill.formula import methods, mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.stats.inputs import validate_pairs
from drill.stats.tails import compute_interval

_no_covariance = mistakes.create_factory(
    "no covariance", "That leaves out the covariance. The two parts come from the same units."
)
_fixed_denominator = mistakes.create_factory(
    "a fixed denominator", "That treats the denominator as known. It is an estimate too."
)


def _build_ratio_rules(call: ProcedureCall[stats.Ratio]) -> FieldRules:
    result = call.result
    conf = call.arguments.conf
    return {
        "se": rules.create_number_rule(_no_covariance(lambda: result.se_uncorrelated)),
        "ci": rules.create_interval_rule(
            _no_covariance(lambda: compute_interval(result.ratio, result.se_uncorrelated, conf)),
            call.create_level_mistake("ci"),
        ),
    }


def _build_ratio_from_summary_rules(call: ProcedureCall[stats.Ratio]) -> FieldRules:
    field_rules = _build_ratio_rules(call)
    fixed = _fixed_denominator(lambda: call.rerun(bottom_sd=0).se)
    return {**field_rules, "se": rules.create_number_rule(*field_rules["se"].mistakes, fixed)}


declare_procedure(stats.ratio_from_summary, rules=_build_ratio_from_summary_rules)


def _build_ratio_metric_rules(call: ProcedureCall[stats.Ratio]) -> FieldRules:
    field_rules = _build_ratio_rules(call)
    ratio = call.result.ratio
    numerators, denominators = validate_pairs(
        call.arguments.top, call.arguments.bottom, ("top", "bottom")
    )

    def compute_binomial_se() -> float | None:
        return (
            sqrt(ratio * (1 - ratio) / denominators.sum())
            if 0 < ratio < 1 <= denominators.sum()
            else None
        )

    mean_ratio_mistake = mistakes.create_substitution(
        "the mean of the units' ratios",
        "the ratio of the totals",
        lambda: float((numerators / denominators).mean()) if denominators.all() else None,
    )
    explanation = "That treats every event as independent. Events of one unit are alike."
    independence_mistake = mistakes.Mistake("events for units", explanation, compute_binomial_se)
    return {
        **field_rules,
        "ratio": rules.create_number_rule(mean_ratio_mistake),
        "se": rules.create_number_rule(independence_mistake, *field_rules["se"].mistakes),
    }


declare_procedure(stats.ratio_metric, rules=_build_ratio_metric_rules)


def _build_ratio_difference_rules(call: ProcedureCall[stats.ZTest]) -> FieldRules:
    test = call.result
    arguments = call.arguments

    def compute_uncorrelated_se() -> float:
        arms = (arguments.top1, arguments.bottom1), (arguments.top2, arguments.bottom2)
        return hypot(*(stats.ratio_metric(*arm).se_uncorrelated for arm in arms))

    field_rules = {"se": rules.create_number_rule(_no_covariance(compute_uncorrelated_se))}
    if test.z is None or test.p is None:
        return field_rules
    return field_rules | {
        "z": rules.create_statistic_rule(
            _no_covariance(lambda: test.diff / compute_uncorrelated_se())
        ),
        "p": rules.create_z_or_t_p_rule(test.z, None, test.p, arguments.alternative),
        "ci": rules.create_interval_rule(call.create_level_mistake("ci")),
    }


declare_procedure(stats.ratio_difference, rules=_build_ratio_difference_rules)


def _build_relative_lift_rules(call: ProcedureCall[stats.RelativeLift]) -> FieldRules:
    result = call.result
    arguments = call.arguments
    difference_test = stats.two_proportion_z(arguments.x1, arguments.n1, arguments.x2, arguments.n2)
    naive_se = difference_test.se_unpooled / difference_test.p1
    intervals = {methods.DELTA: lambda: result.ci, methods.LOG_SCALE: lambda: result.log_ci}
    return {
        "lift": rules.create_number_rule(
            mistakes.create_substitution(
                "the absolute lift", "the relative one", lambda: result.diff
            ),
            mistakes.create_substitution(
                "the ratio of the rates", "the lift", lambda: result.lift + 1
            ),
        ),
        "se": rules.create_number_rule(_fixed_denominator(lambda: naive_se)),
        "ci": rules.create_interval_rule(
            call.create_level_mistake("ci"),
            _fixed_denominator(lambda: compute_interval(result.lift, naive_se, arguments.conf)),
        ).with_methods(methods.DELTA, intervals),
        "log_ci": rules.create_interval_rule(call.create_level_mistake("log_ci")).with_methods(
            methods.LOG_SCALE, intervals
        ),
    }


declare_procedure(stats.relative_lift, rules=_build_relative_lift_rules)
