"""Tests for tables of counts, and the exact test of one rate."""

from functools import partial
from typing import Any

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.mistakes import Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.stats.inputs import validate_numbers
from drill.stats.tails import compute_chi_square_p_value

# scipy searches the distribution for the far tail.
_EXACT_WORK = 5e6
# With more observations, the conditional odds ratio is slow, and close to the sample's.
_MAX_CONDITIONAL_SAMPLE_SIZE = 20_000


def _build_chi_square_rules(call: ProcedureCall[stats.ChiSquareTest]) -> FieldRules:
    test = call.result
    observed = validate_numbers(call.arguments.counts, "counts")
    divisor_mistake = Mistake(
        "observed for expected",
        "That divides by the observed counts. Divide each squared gap by the expected count.",
        lambda: ((observed - test.expected) ** 2 / observed).sum() if observed.all() else None,
    )
    df_mistakes = []
    p_mistakes = []
    if (cell_count := observed.size) > 2:
        wrong_df = cell_count - 1 if observed.ndim == 2 else cell_count
        explanation = "Degrees of freedom count the cells that are free once the totals are fixed."
        df_mistakes = [Mistake("too many df", explanation, lambda: wrong_df)]
        p_mistakes = [
            Mistake(
                "too many df", explanation, lambda: compute_chi_square_p_value(test.chi2, wrong_df)
            )
        ]
    field_rules = {
        "chi2": rules.create_statistic_rule(divisor_mistake),
        "chi2_corrected": rules.create_statistic_rule(),
        "df": rules.create_count_rule(*df_mistakes),
        "p": rules.create_chi_square_p_rule(test.chi2, test.df, test.p, *p_mistakes),
    }
    if test.chi2_corrected is None or test.p_corrected is None:
        return field_rules
    field_rules["p_corrected"] = rules.create_chi_square_p_rule(
        test.chi2_corrected, 1, test.p_corrected
    )
    for field, corrected in (("chi2", "chi2_corrected"), ("p", "p_corrected")):
        alternatives = {
            methods.UNCORRECTED: partial(getattr, test, field),
            methods.CORRECTED: partial(getattr, test, corrected),
        }
        field_rules[field] = field_rules[field].with_methods(methods.UNCORRECTED, alternatives)
        field_rules[corrected] = field_rules[corrected].with_methods(
            methods.CORRECTED, alternatives
        )
    return field_rules


declare_procedure(stats.chi_square, rules=_build_chi_square_rules)


def _create_exact_p_rule(
    call: ProcedureCall[stats.FisherExact] | ProcedureCall[stats.BinomialTest],
) -> rules.MarkingRule:
    def compute_p(side: str) -> float:
        return call.rerun(alternative=side).p

    point_probability_mistake = Mistake(
        "one outcome for the tail",
        "That is the chance of exactly this outcome. A p-value adds every more extreme one.",
        lambda: compute_p("less") + compute_p("greater") - 1,
    )
    alternative = call.arguments.alternative
    tail_mistakes = mistakes.create_tail_mistakes(alternative, compute_p)
    rule = rules.create_p_rule(
        bands.compute_standalone_p_band, *tail_mistakes, point_probability_mistake
    )
    if alternative != "two-sided":
        return rule
    doubled = {methods.DOUBLED: lambda: min(2 * compute_p("less"), 2 * compute_p("greater"), 1)}
    return rule.with_methods(methods.EXACT, doubled)


def _compute_conditional_odds_ratio(table: ArrayLike) -> Any:
    """Return the odds ratio of `table` as R's fisher.test and scipy's odds_ratio compute it."""
    counts = np.rint(np.asarray(table, dtype=np.float64))
    if counts.sum() > _MAX_CONDITIONAL_SAMPLE_SIZE:
        raise stats.UndefinedError(
            f"`table` has over {_MAX_CONDITIONAL_SAMPLE_SIZE:,} observations"
        )
    return scipy.stats.contingency.odds_ratio(counts.astype(int))


def _build_fisher_exact_rules(call: ProcedureCall[stats.FisherExact]) -> FieldRules:
    conditional = {
        methods.CONDITIONAL: lambda: (
            _compute_conditional_odds_ratio(call.arguments.counts).statistic
        )
    }
    odds_ratio = rules.create_number_rule(mistakes.create_inversion(call.result.odds_ratio))
    return {
        "p": _create_exact_p_rule(call),
        "odds_ratio": odds_ratio.with_methods(methods.SAMPLE_ODDS, conditional),
    }


declare_procedure(
    stats.fisher_exact, rules=_build_fisher_exact_rules, estimate_work=lambda arguments: _EXACT_WORK
)


def _build_binomial_test_rules(call: ProcedureCall[stats.BinomialTest]) -> FieldRules:
    arguments = call.arguments
    return {
        "p": _create_exact_p_rule(call),
        "ci": rules.create_interval_rule(
            call.create_level_mistake("ci"),
            mistakes.create_substitution(
                "Wald's interval",
                "the exact one",
                lambda: stats.wald_ci(arguments.x, arguments.n, arguments.conf).ci,
            ),
        ),
    }


declare_procedure(
    stats.binomial_test,
    rules=_build_binomial_test_rules,
    estimate_work=lambda arguments: _EXACT_WORK,
)


def _build_compare_odds_rules(call: ProcedureCall[stats.OddsComparison]) -> FieldRules:
    result = call.result
    arguments = call.arguments
    ci = call.result.ci
    table = [
        [arguments.x2, arguments.n2 - arguments.x2],
        [arguments.x1, arguments.n1 - arguments.x1],
    ]
    return {
        "odds1": rules.create_number_rule(
            mistakes.probability_for_odds(lambda: arguments.x1 / arguments.n1)
        ),
        "odds2": rules.create_number_rule(
            mistakes.probability_for_odds(lambda: arguments.x2 / arguments.n2)
        ),
        "odds_ratio": rules.create_number_rule(
            mistakes.create_substitution(
                "the risk ratio", "the odds ratio", lambda: result.risk_ratio
            ),
            mistakes.create_inversion(result.odds_ratio),
            mistakes.log_for_odds_ratio(lambda: result.log_odds_ratio),
        ).with_methods(
            methods.SAMPLE_ODDS,
            {methods.CONDITIONAL: lambda: _compute_conditional_odds_ratio(table).statistic},
        ),
        "risk_ratio": rules.create_number_rule(
            mistakes.create_substitution(
                "the odds ratio", "the risk ratio", lambda: result.odds_ratio
            ),
            mistakes.create_inversion(result.risk_ratio),
        ),
        "ci": rules.create_ratio_interval_rule(
            call.create_level_mistake("ci"),
            mistakes.log_for_odds_ratio(lambda: None if ci is None else np.log(ci)),
        ).with_methods(
            methods.WALD,
            {
                methods.CONDITIONAL: lambda: _compute_conditional_odds_ratio(
                    table
                ).confidence_interval(arguments.conf)
            },
        ),
    }


declare_procedure(stats.compare_odds, rules=_build_compare_odds_rules)
