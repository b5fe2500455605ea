"""Tests on ranks."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from math import sqrt

import numpy as np
import scipy

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.methods import Method
from drill.formula.mistakes import Mistake
from drill.formula.procedures import exact_ranks, rules
from drill.formula.procedures.corrections import shrink_towards_zero
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.groups import estimate_grouping_work
from drill.formula.procedures.regression import MAX_T_STATISTIC
from drill.formula.values import AnnotatedValue, count_elements
from drill.stats.inputs import Floats, validate_sample
from drill.stats.ranks import compute_paired_differences
from drill.stats.tails import Alternative, compute_chi_square_p_value, compute_p_value

# The cost of ranking a value twice, and the maximum cost of an exact distribution.
_RANK_WORK = 500
_EXACT_WORK = 2e7


def _create_tail_mistakes(
    call: ProcedureCall[stats.MannWhitney] | ProcedureCall[stats.Wilcoxon],
) -> list[Mistake]:
    return mistakes.create_tail_mistakes(
        call.arguments.alternative, lambda side: call.rerun(alternative=side).p
    )


def _identify_p_method(*, is_exact: bool, requested_method: str) -> Method:
    """Return the method that gave a result's p-value."""
    if is_exact:
        return methods.EXACT
    return methods.UNCORRECTED if requested_method == "normal" else methods.CORRECTED


def _build_mann_whitney_rules(call: ProcedureCall[stats.MannWhitney]) -> FieldRules:
    test = call.result
    arguments = call.arguments
    a = validate_sample(arguments.a, "a")
    b = validate_sample(arguments.b, "b")
    pair_count = len(a) * len(b)
    n = len(a) + len(b)
    deviation = test.u - pair_count / 2
    other_u = pair_count - test.u
    untied_z = deviation / sqrt(pair_count * (n + 1) / 12)

    def compute_corrected_z() -> float | None:
        return test.z * shrink_towards_zero(deviation, 0.5) / deviation if test.z else None

    statistics = {
        methods.FIRST_GROUP: lambda: other_u,
        methods.SMALLER: lambda: min(test.u, other_u),
    }
    p_values: dict[Method, rules.AlternativeFormula] = {
        methods.EXACT: lambda: exact_ranks.compute_rank_sum_p(a, b, arguments.alternative),
        methods.EXACT_DOUBLED: lambda: exact_ranks.compute_rank_sum_p(
            a, b, arguments.alternative, should_double=True
        ),
        methods.CORRECTED: lambda: call.rerun(method="corrected").p,
        methods.UNCORRECTED: lambda: call.rerun(method="normal").p,
        methods.WITHOUT_TIES: lambda: compute_p_value(untied_z, None, arguments.alternative),
    }
    rank_sum = mistakes.create_substitution("the rank sum", "U", lambda: test.rank_sum)
    return {
        "u": rules.create_exact_rule(rank_sum).with_methods(methods.SECOND_GROUP, statistics),
        "rank_sum": rules.create_exact_rule(
            mistakes.create_substitution("U", "the rank sum", lambda: test.u)
        ),
        "z": rules.create_statistic_rule().with_methods(
            methods.UNCORRECTED,
            {methods.CORRECTED: compute_corrected_z, methods.WITHOUT_TIES: lambda: untied_z},
        ),
        "p": rules.create_p_rule(
            bands.compute_standalone_p_band, *_create_tail_mistakes(call)
        ).with_methods(
            _identify_p_method(is_exact=test.exact, requested_method=arguments.method), p_values
        ),
    }


declare_procedure(
    stats.mann_whitney,
    rules=_build_mann_whitney_rules,
    estimate_work=lambda arguments: (
        _EXACT_WORK + _RANK_WORK * count_elements((arguments.a, arguments.b))
    ),
)


def _create_signed_rank_formulas(
    differences: Floats, alternative: Alternative
) -> dict[str, dict[Method, Callable[[], float | None]]]:
    """Return a function that computes each field by each method, keyed by field and method."""
    run_test = cache(lambda: stats.wilcoxon(differences, None, alternative, "normal"))

    def compute_deviation() -> float:
        return (run_test().v - run_test().v_negative) / 2

    def compute_untied_z() -> float:
        n = run_test().n
        return compute_deviation() / sqrt(n * (n + 1) * (2 * n + 1) / 24)

    def compute_corrected_z() -> float | None:
        z = run_test().z
        return z * shrink_towards_zero(compute_deviation(), 0.5) / compute_deviation() if z else z

    def sum_pratt_ranks(sign: int) -> float:
        ranks = scipy.stats.rankdata(np.abs(differences))
        return float(ranks[np.sign(differences) == sign].sum())

    return {
        "v": {
            methods.POSITIVE_RANKS: lambda: run_test().v,
            methods.NEGATIVE_RANKS: lambda: run_test().v_negative,
            methods.SMALLER: lambda: min(run_test().v, run_test().v_negative),
            methods.PRATT_POSITIVE: lambda: sum_pratt_ranks(1),
            methods.PRATT_NEGATIVE: lambda: sum_pratt_ranks(-1),
        },
        "v_negative": {
            methods.NEGATIVE_RANKS: lambda: run_test().v_negative,
            methods.PRATT_NEGATIVE: lambda: sum_pratt_ranks(-1),
        },
        "z": {
            methods.UNCORRECTED: lambda: run_test().z,
            methods.CORRECTED: compute_corrected_z,
            methods.WITHOUT_TIES: compute_untied_z,
        },
        "p": {
            methods.EXACT: lambda: exact_ranks.compute_signed_rank_p(differences, alternative),
            methods.PRATT_EXACT: lambda: exact_ranks.compute_signed_rank_p(
                differences, alternative, should_rank_zeros=True
            ),
            methods.CORRECTED: lambda: (
                stats.wilcoxon(differences, None, alternative, "corrected").p
            ),
            methods.UNCORRECTED: lambda: run_test().p,
            methods.WITHOUT_TIES: lambda: compute_p_value(compute_untied_z(), None, alternative),
        },
    }


def _build_wilcoxon_rules(call: ProcedureCall[stats.Wilcoxon]) -> FieldRules:
    """Build rules that also accept the values that statistical software computes.

    Software misses ties between floating-point differences, such as 0.3 − 0.2 and 0.4 − 0.3.
    """
    test = call.result
    arguments = call.arguments
    software_formulas, manual_formulas = (
        _create_signed_rank_formulas(differences, arguments.alternative)
        for differences in compute_paired_differences(arguments.a, arguments.b)
    )

    def accept_software_value(
        rule: rules.MarkingRule, field: str, method: Method
    ) -> rules.MarkingRule:
        def compute_band(value: Floats) -> bands.Band:
            software_value = software_formulas[field][method]()
            return rule.tolerances[0](
                value if software_value is None else np.asarray(software_value)
            )

        return rule.with_tolerance(compute_band)

    def compute_alternative(
        rule: rules.MarkingRule, field: str, method: Method
    ) -> AnnotatedValue | None:
        value = manual_formulas[field][method]()
        return (
            None
            if value is None
            else accept_software_value(rule, field, method).annotate_value(value)
        )

    def add_alternatives(
        rule: rules.MarkingRule, field: str, default_method: Method
    ) -> rules.MarkingRule:
        base_rule = replace(rule, mistakes=())
        alternatives = {
            method: partial(compute_alternative, base_rule, field, method)
            for method in manual_formulas[field]
        }
        return accept_software_value(rule, field, default_method).with_methods(
            default_method, alternatives
        )

    signed_sum_mistake = Mistake(
        "both signs",
        "That adds the ranks with their signs. Add only the ranks of one sign.",
        lambda: test.v - test.v_negative,
    )
    p = rules.create_p_rule(bands.compute_standalone_p_band, *_create_tail_mistakes(call))
    return {
        "v": add_alternatives(
            rules.create_exact_rule(signed_sum_mistake), "v", methods.POSITIVE_RANKS
        ),
        "v_negative": add_alternatives(
            rules.create_exact_rule(), "v_negative", methods.NEGATIVE_RANKS
        ),
        "z": add_alternatives(rules.create_statistic_rule(), "z", methods.UNCORRECTED),
        "p": add_alternatives(
            p, "p", _identify_p_method(is_exact=test.exact, requested_method=arguments.method)
        ),
    }


declare_procedure(
    stats.wilcoxon,
    rules=_build_wilcoxon_rules,
    estimate_work=lambda arguments: 2e6 + _RANK_WORK * count_elements(arguments.a),
)


def _build_kruskal_wallis_rules(call: ProcedureCall[stats.KruskalWallis]) -> FieldRules:
    test = call.result
    alternatives = {
        methods.WITH_TIES: lambda: test.h,
        methods.WITHOUT_TIES: lambda: test.h_uncorrected,
    }
    field_rules = {
        "h": rules.create_statistic_rule().with_methods(methods.WITH_TIES, alternatives),
        "h_uncorrected": rules.create_statistic_rule().with_methods(
            methods.WITHOUT_TIES, alternatives
        ),
    }
    if test.h is not None and test.p is not None:
        field_rules["p"] = rules.create_chi_square_p_rule(test.h, test.df, test.p).with_methods(
            methods.WITH_TIES,
            {methods.WITHOUT_TIES: lambda: compute_chi_square_p_value(test.h_uncorrected, test.df)},
        )
    return field_rules


declare_procedure(
    stats.kruskal_wallis,
    rules=_build_kruskal_wallis_rules,
    estimate_work=lambda arguments: 3 * estimate_grouping_work(arguments.g),
)


def _build_spearman_rules(call: ProcedureCall[stats.Spearman]) -> FieldRules:
    test = call.result
    arguments = call.arguments
    pearson_mistake = mistakes.create_substitution(
        "Pearson's r",
        "the correlation of the ranks",
        lambda: stats.pearson(arguments.x, arguments.y).r,
    )
    n = test.df + 2
    shortcut = {methods.WITHOUT_TIES: lambda: 1 - 6 * test.sum_d2 / (n * (n * n - 1))}
    field_rules = {
        "rho": rules.create_number_rule(pearson_mistake).with_methods(methods.WITH_TIES, shortcut),
        "sum_d2": rules.create_exact_rule(),
        "t": rules.create_statistic_rule(),
    }
    if test.t is not None and test.p is not None:
        t = min(max(test.t, -MAX_T_STATISTIC), MAX_T_STATISTIC)
        field_rules["p"] = rules.create_z_or_t_p_rule(
            t, test.df, test.p, arguments.alternative
        ).with_methods(
            methods.T_APPROXIMATION,
            {
                methods.EXACT: lambda: exact_ranks.compute_spearman_p(
                    arguments.x, arguments.y, arguments.alternative
                )
            },
        )
    return field_rules


declare_procedure(
    stats.spearman,
    rules=_build_spearman_rules,
    estimate_work=lambda arguments: 1e6 + _RANK_WORK * count_elements(arguments.x),
)
