"""Estimates of a treatment's effect that allow for how the treated differ from the rest."""

import numpy as np
from numpy.typing import ArrayLike

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.mistakes import Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.groups import estimate_grouping_work
from drill.stats.inputs import validate_sample

_crude_for_adjusted = mistakes.create_factory(
    "crude for adjusted", "That compares the groups as they are, so the confounding is still in it."
)


def _create_mean_difference_rule(y: ArrayLike, *common_mistakes: Mistake) -> rules.MarkingRule:
    """Create a rule that accepts rounding each of two means of `y` to four figures."""
    margin = bands.floor_to_power_of_ten(np.abs(validate_sample(y, "y")).mean() or 1) / 1000
    return rules.create_number_rule(*common_mistakes).with_tolerance(
        lambda effect: bands.create_symmetric_band(effect, margin)
    )


def _build_stratified_effect_rules(call: ProcedureCall[stats.StratifiedEffect]) -> FieldRules:
    result = call.result
    equal_weights = Mistake(
        "unweighted strata",
        "That counts each stratum equally. Weight each by its share of the rows.",
        lambda: float(result.stratum_effects.mean()),
    )
    return {
        "effect": _create_mean_difference_rule(
            call.arguments.y, _crude_for_adjusted(lambda: result.crude), equal_weights
        ),
        "ci": rules.create_interval_rule(call.create_level_mistake("ci")),
    }


declare_procedure(
    stats.stratified_effect,
    rules=_build_stratified_effect_rules,
    estimate_work=lambda arguments: 2 * estimate_grouping_work(arguments.stratum),
)


def _build_weighted_effect_rules(call: ProcedureCall[stats.WeightedEffect]) -> FieldRules:
    names = {"ate": "the effect on everyone", "att": "the effect on the treated"}
    target = call.arguments.target
    result = call.result
    alternatives = {
        methods.NORMALISED: lambda: result.effect,
        methods.UNNORMALISED: lambda: result.unnormalised,
    }
    wrong_target = "att" if target == "ate" else "ate"
    return {
        "effect": _create_mean_difference_rule(
            call.arguments.y,
            _crude_for_adjusted(lambda: result.crude),
            mistakes.create_substitution(
                names[wrong_target], names[target], lambda: call.rerun(target=wrong_target).effect
            ),
        ).with_methods(methods.NORMALISED, alternatives),
        "unnormalised": rules.create_number_rule(
            _crude_for_adjusted(lambda: result.crude)
        ).with_methods(methods.UNNORMALISED, alternatives),
        "weights": rules.create_number_rule(mistakes.create_inversion(result.weights)),
    }


declare_procedure(stats.weighted_effect, rules=_build_weighted_effect_rules)


def _build_difference_in_differences_rules(
    call: ProcedureCall[stats.DifferenceInDifferences],
) -> FieldRules:
    result = call.result
    arguments = call.arguments

    def fit_regression() -> stats.LinearFit:
        """Fit the regression whose last coefficient, the interaction, is the effect."""
        groups = (
            arguments.control_before,
            arguments.control_after,
            arguments.treated_before,
            arguments.treated_after,
        )
        cells = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 1]]
        X = np.repeat(cells, [len(group) for group in groups], axis=0)
        return stats.ols(X, np.concatenate(groups), arguments.conf)

    def create_pooled_alternative(field: str) -> dict[methods.Method, rules.AlternativeFormula]:
        return {methods.POOLED: lambda: getattr(fit_regression(), field)[-1]}

    return {
        "effect": rules.create_number_rule(
            Mistake(
                "before and after only",
                "That is the treated group's whole change. Take away the control's change.",
                lambda: result.treated_change,
            ),
            Mistake(
                "the final gap only",
                "That is the gap at the end. Take away the gap that was there before.",
                lambda: result.gap_after,
            ),
        ),
        "se": rules.create_number_rule().with_methods(
            methods.SEPARATE_VARIANCES, create_pooled_alternative("se")
        ),
        "ci": rules.create_interval_rule(call.create_level_mistake("ci")).with_methods(
            methods.SEPARATE_VARIANCES, create_pooled_alternative("ci")
        ),
    }


declare_procedure(stats.difference_in_differences, rules=_build_difference_in_differences_rules)


def _build_instrumental_effect_rules(call: ProcedureCall[stats.InstrumentalEffect]) -> FieldRules:
    intention_to_treat = Mistake(
        "intention to treat",
        "That is the instrument's effect. Divide it by how far the instrument moves the treatment.",
        lambda: call.result.reduced_form,
    )
    return {"effect": rules.create_number_rule(intention_to_treat)}


declare_procedure(stats.instrumental_effect, rules=_build_instrumental_effect_rules)
