"""Experiments that are simulated, or analysed more than once."""

from drill import stats
from drill.formula import mistakes
from drill.formula.mistakes import Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure


def _create_proportion_rule(experiment_count: int, *common_mistakes: Mistake) -> rules.MarkingRule:
    return rules.create_simulated_rule(
        rules.create_proportion_tolerance(experiment_count), *common_mistakes
    )


def _build_peeking_rules(call: ProcedureCall[stats.Peeking]) -> FieldRules:
    result = call.result
    last_look = mistakes.create_substitution("the last look", "any look", lambda: result.last_look)
    return {
        "any_look": _create_proportion_rule(result.experiments, last_look),
        "last_look": _create_proportion_rule(result.experiments),
        "wins": _create_proportion_rule(result.experiments),
        "by_look": _create_proportion_rule(result.experiments),
    }


declare_procedure(
    stats.peeking,
    rules=_build_peeking_rules,
    estimate_size=lambda arguments: 5 * abs(arguments.looks * arguments.experiments),
)


def _build_power_simulation_rules(call: ProcedureCall[stats.SimulatedPower]) -> FieldRules:
    return {"power": _create_proportion_rule(call.result.experiments), "z": rules.SIMULATED_RULE}


declare_procedure(
    stats.power_simulation,
    rules=_build_power_simulation_rules,
    estimate_size=lambda arguments: 5 * abs(arguments.experiments),
)
declare_procedure(stats.sprt)
