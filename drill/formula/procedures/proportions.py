"""Tests and intervals for counts."""

from math import sqrt
from types import SimpleNamespace

import numpy as np
import scipy

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.methods import Method
from drill.formula.procedures import corrections, rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.stats.inputs import Floats, Interval
from drill.stats.tails import compute_chi_square_p_value, compute_interval, compute_p_value


def _compute_rate_margin(*rates: float) -> float:
    """Return the largest error in the difference of `rates` from rounding each to 4 figures."""
    return sum(float(bands.floor_to_power_of_ten(rate)) / 2000 for rate in rates if rate)


def _compute_z_margin(z: float, se: float, rate_margin: float) -> float:
    """Return the error in `z` caused by `rate_margin` and by rounding for a printed table.

    In large samples it exceeds the default band of `z`.
    """
    return rate_margin / se + 0.001 * abs(z) + 0.005


def _build_two_proportion_z_rules(call: ProcedureCall[stats.TwoProportionZ]) -> FieldRules:
    test = call.result
    arguments = call.arguments
    conf = arguments.conf
    alternative = arguments.alternative
    counts = arguments.x1, arguments.n1, arguments.x2, arguments.n2
    rate_margin = _compute_rate_margin(test.p1, test.p2)
    correction = (1 / arguments.n1 + 1 / arguments.n2) / 2

    def compute_sample_se() -> float:
        arms = (test.p1, arguments.n1), (test.p2, arguments.n2)
        return sqrt(sum(rate * (1 - rate) / (n - 1) for rate, n in arms))

    def compute_corrected_ci() -> Floats:
        widening = min(correction, abs(test.diff))
        return np.add(compute_interval(test.diff, test.se_unpooled, conf), [-widening, widening])

    def compute_agresti_caffo_ci() -> Interval | None:
        """Return the interval with one more success and one more failure in each arm."""
        return call.rerun(
            x1=arguments.x1 + 1, n1=arguments.n1 + 2, x2=arguments.x2 + 1, n2=arguments.n2 + 2
        ).ci

    ci = rules.create_interval_rule(
        call.create_level_mistake("ci"),
        mistakes.pooled_for_unpooled(lambda: compute_interval(test.diff, test.se_pooled, conf)),
    ).with_tolerance(lambda ci: bands.create_symmetric_band(ci, rate_margin + np.ptp(ci) / 1000))
    field_rules = {
        "diff": rules.create_number_rule().with_tolerance(
            lambda diff: bands.create_symmetric_band(diff, rate_margin)
        ),
        "se_pooled": rules.create_number_rule(
            mistakes.unpooled_for_pooled(lambda: test.se_unpooled)
        ),
        "se_unpooled": rules.create_number_rule(
            mistakes.pooled_for_unpooled(lambda: test.se_pooled)
        ).with_methods(methods.BINOMIAL_VARIANCE, {methods.SAMPLE_VARIANCE: compute_sample_se}),
        "ci": ci.with_methods(
            methods.UNCORRECTED,
            {
                methods.CORRECTED: compute_corrected_ci,
                methods.NEWCOMBE: lambda: corrections.compute_newcombe_interval(*counts, conf),
                methods.AGRESTI_CAFFO: compute_agresti_caffo_ci,
            },
        ),
    }
    if test.z is None or test.p is None:
        return field_rules
    z_margin = _compute_z_margin(test.z, test.se_pooled, rate_margin)
    unpooled_z = test.diff / test.se_unpooled if test.se_unpooled else None
    corrected_z = corrections.shrink_towards_zero(test.diff, correction) / test.se_pooled
    return field_rules | {
        "z": rules.create_statistic_rule(
            mistakes.unpooled_for_pooled(lambda: unpooled_z), min_margin=z_margin
        ).with_methods(methods.UNCORRECTED, {methods.CORRECTED: lambda: corrected_z}),
        "p": rules.create_z_or_t_p_rule(
            test.z, None, test.p, alternative, min_margin=z_margin
        ).with_methods(
            methods.UNCORRECTED,
            {methods.CORRECTED: lambda: compute_p_value(corrected_z, None, alternative)},
        ),
    }


declare_procedure(stats.two_proportion_z, rules=_build_two_proportion_z_rules)


def _build_one_proportion_z_rules(call: ProcedureCall[stats.OneProportionZ]) -> FieldRules:
    test = call.result
    arguments = call.arguments
    n = arguments.n
    alternative = arguments.alternative
    rate_margin = _compute_rate_margin(test.rate)
    z_margin = _compute_z_margin(test.z, test.se, rate_margin)

    def compute_corrected_z() -> float:
        return corrections.shrink_towards_zero(test.diff, 0.5 / n) / test.se

    def compute_wald_z() -> float:
        return test.diff / stats.wald_ci(arguments.x, n).se

    def compute_exact_p() -> float:
        return float(
            scipy.stats.binomtest(round(arguments.x), round(n), arguments.p0, alternative).pvalue
        )

    return {
        "diff": rules.create_number_rule().with_tolerance(
            lambda diff: bands.create_symmetric_band(diff, rate_margin)
        ),
        "se": rules.create_number_rule(mistakes.sd_for_se(lambda: test.se * sqrt(n))),
        "z": rules.create_statistic_rule(
            mistakes.sd_for_se(lambda: test.z / sqrt(n)), min_margin=z_margin
        ).with_methods(
            methods.UNCORRECTED,
            {methods.CORRECTED: compute_corrected_z, methods.WALD: compute_wald_z},
        ),
        "p": rules.create_z_or_t_p_rule(
            test.z, None, test.p, alternative, min_margin=z_margin
        ).with_methods(
            methods.UNCORRECTED,
            {
                methods.CORRECTED: lambda: compute_p_value(
                    compute_corrected_z(), None, alternative
                ),
                methods.WALD: lambda: compute_p_value(compute_wald_z(), None, alternative),
                methods.EXACT: compute_exact_p,
            },
        ),
    }


declare_procedure(stats.one_proportion_z, rules=_build_one_proportion_z_rules)


def _create_interval_alternatives(
    arguments: SimpleNamespace,
) -> dict[Method, rules.AlternativeFormula]:
    return {
        methods.CORRECTED: lambda: corrections.compute_corrected_wilson_interval(
            arguments.x, arguments.n, arguments.conf
        ),
        methods.EXACT: lambda: corrections.compute_clopper_pearson_interval(
            arguments.x, arguments.n, arguments.conf
        ),
    }


def _build_wald_ci_rules(call: ProcedureCall[stats.WaldInterval]) -> FieldRules:
    result = call.result
    arguments = call.arguments
    sd = result.se * sqrt(arguments.n)
    wilson = {methods.WILSON: lambda: stats.wilson_ci(arguments.x, arguments.n, arguments.conf).ci}
    return {
        "se": rules.create_number_rule(mistakes.sd_for_se(lambda: sd)).with_methods(
            methods.BINOMIAL_VARIANCE, {methods.SAMPLE_VARIANCE: lambda: sd / sqrt(arguments.n - 1)}
        ),
        "ci": rules.create_interval_rule(
            call.create_level_mistake("ci"),
            mistakes.sd_for_se(lambda: compute_interval(result.rate, sd, arguments.conf)),
        ).with_methods(methods.WALD, {**wilson, **_create_interval_alternatives(arguments)}),
    }


declare_procedure(stats.wald_ci, rules=_build_wald_ci_rules)


def _build_wilson_ci_rules(call: ProcedureCall[stats.WilsonInterval]) -> FieldRules:
    arguments = call.arguments
    return {
        "ci": rules.create_interval_rule(
            call.create_level_mistake("ci"),
            mistakes.create_substitution(
                "Wald's interval", "Wilson's", lambda: stats.wald_ci(**vars(arguments)).ci
            ),
        ).with_methods(methods.WILSON, _create_interval_alternatives(arguments))
    }


declare_procedure(stats.wilson_ci, rules=_build_wilson_ci_rules)


def _build_chi_square_rules(call: ProcedureCall[stats.ChiSquare]) -> FieldRules:
    test = call.result
    chi2 = rules.create_statistic_rule()
    p = rules.create_chi_square_p_rule(test.chi2, test.df, test.p)
    if test.df > 1:
        return {"chi2": chi2, "p": p}
    deviation = corrections.shrink_towards_zero(call.arguments.counts[0] - test.expected[0], 0.5)
    corrected = float(np.sum(deviation**2 / test.expected))
    return {
        "chi2": chi2.with_methods(methods.UNCORRECTED, {methods.CORRECTED: lambda: corrected}),
        "p": p.with_methods(
            methods.UNCORRECTED,
            {methods.CORRECTED: lambda: compute_chi_square_p_value(corrected, 1)},
        ),
    }


declare_procedure(stats.srm_chi_square, rules=_build_chi_square_rules)


def _build_mcnemar_rules(call: ProcedureCall[stats.McNemar]) -> FieldRules:
    test = call.result
    one_tail = mistakes.one_tail_for_two(lambda: test.p_exact / 2)
    statistics = {
        methods.UNCORRECTED: lambda: test.chi2,
        methods.CORRECTED: lambda: test.chi2_corrected,
    }
    p_values = {
        methods.UNCORRECTED: lambda: test.p,
        methods.CORRECTED: lambda: test.p_corrected,
        methods.EXACT: lambda: test.p_exact,
    }
    field_rules = {
        "chi2": rules.create_statistic_rule().with_methods(methods.UNCORRECTED, statistics),
        "chi2_corrected": rules.create_statistic_rule().with_methods(methods.CORRECTED, statistics),
        "p_exact": rules.create_p_rule(bands.compute_standalone_p_band, one_tail).with_methods(
            methods.EXACT, p_values
        ),
    }
    if test.chi2 is not None and test.p is not None:
        field_rules["p"] = rules.create_chi_square_p_rule(test.chi2, 1, test.p).with_methods(
            methods.UNCORRECTED, p_values
        )
    if test.chi2_corrected is not None and test.p_corrected is not None:
        rule = rules.create_chi_square_p_rule(test.chi2_corrected, 1, test.p_corrected)
        field_rules["p_corrected"] = rule.with_methods(methods.CORRECTED, p_values)
    return field_rules


declare_procedure(stats.mcnemar, rules=_build_mcnemar_rules)
