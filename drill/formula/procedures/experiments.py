"""Experiments that are clustered, monitored, or reported only when they win."""

import numpy as np

from drill import stats
from drill.formula import bands, mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.groups import estimate_grouping_work
from drill.stats.tails import compute_p_value


def _build_design_effect_rules(call: ProcedureCall[stats.DesignEffect]) -> FieldRules:
    result = call.result
    effective_n = call.result.effective_n
    se_label = "the factor for the SE"
    variance_label = "the factor for the variance"
    root_mistake = mistakes.Mistake(
        "root of the design effect",
        "That divides by the square root. Divide n by the design effect itself.",
        lambda: None if effective_n is None else effective_n * result.se_factor,
    )
    return {
        "design_effect": rules.create_number_rule(
            mistakes.create_substitution(se_label, variance_label, lambda: result.se_factor),
            mistakes.Mistake(
                "m for m−1",
                "That multiplies the ICC by the cluster's size. Use one less.",
                lambda: result.design_effect + result.icc,
            ),
        ),
        "se_factor": rules.create_number_rule(
            mistakes.create_substitution(variance_label, se_label, lambda: result.design_effect)
        ),
        "effective_n": rules.create_number_rule(root_mistake),
    }


declare_procedure(stats.design_effect, rules=_build_design_effect_rules)


def _build_intraclass_correlation_rules(call: ProcedureCall[stats.DesignEffect]) -> FieldRules:
    """Build rules that allow for rounded means, which move the ICC's third decimal."""
    margin = 0.005
    field_rules = _build_design_effect_rules(call)
    size = call.result.size
    return {
        **field_rules,
        "icc": rules.create_number_rule().with_tolerance(
            lambda icc: bands.create_symmetric_band(icc, margin)
        ),
        "design_effect": field_rules["design_effect"].with_tolerance(
            lambda effect: bands.create_symmetric_band(effect, margin * (size - 1))
        ),
    }


declare_procedure(
    stats.intraclass_correlation,
    rules=_build_intraclass_correlation_rules,
    estimate_work=lambda arguments: estimate_grouping_work(arguments.cluster),
)


def _build_sequential_test_rules(call: ProcedureCall[stats.SequentialTest]) -> FieldRules:
    test = call.result

    def compute_fixed_horizon_p() -> np.ndarray | None:
        return np.vectorize(compute_p_value)(test.diff / test.se) if test.se.all() else None

    return {
        # The ratio is exponential in z², so it magnifies the rounding of z as a p-value does.
        "likelihood_ratio": rules.MarkingRule(
            "measured", (lambda ratio: bands.create_symmetric_band(ratio, ratio / 20),)
        ),
        "p": rules.create_p_rule(
            bands.compute_standalone_p_band,
            mistakes.create_substitution(
                "the fixed-horizon p-value", "the always-valid one", compute_fixed_horizon_p
            ),
        ),
    }


declare_procedure(stats.sequential_test, rules=_build_sequential_test_rules)


def _build_winners_curse_rules(call: ProcedureCall[stats.WinnersCurse]) -> FieldRules:
    def compute_table_band(value: np.ndarray) -> bands.Band:
        """Return the band that allows for a printed table, which has z to two decimals."""
        return bands.create_symmetric_band(value, 0.015 * value)

    true_effect = mistakes.create_substitution(
        "the true effect", "the mean of the winning estimates", lambda: call.arguments.effect
    )
    return {
        "win_chance": rules.create_number_rule().with_tolerance(compute_table_band),
        "mean_win": rules.create_number_rule(true_effect).with_tolerance(compute_table_band),
        "exaggeration": rules.create_number_rule().with_tolerance(compute_table_band),
    }


declare_procedure(stats.winners_curse, rules=_build_winners_curse_rules)
