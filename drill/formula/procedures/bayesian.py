"""Bayesian inference for rates, with a beta prior."""

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.stats.tails import compute_lower_tail


def _build_beta_binomial_rules(call: ProcedureCall[stats.BetaPosterior]) -> FieldRules:
    arguments = call.arguments
    no_prior = mistakes.create_factory(
        "no prior", "That is from the data alone. Add the prior's counts."
    )
    trials = mistakes.create_substitution(
        "the trials", "the failures", lambda: call.result.b + arguments.x
    )
    return {
        "a": rules.create_exact_rule(no_prior(lambda: arguments.x)),
        "b": rules.create_exact_rule(no_prior(lambda: arguments.n - arguments.x), trials),
        "mean": rules.create_number_rule(
            no_prior(lambda: arguments.x / arguments.n if arguments.n else None)
        ),
        "ci": rules.create_interval_rule(call.create_level_mistake("ci")),
    }


declare_procedure(stats.beta_binomial, rules=_build_beta_binomial_rules)


def _build_chance_to_beat_rules(call: ProcedureCall[stats.ChanceToBeat]) -> FieldRules:
    """Build rules that allow for a learner's posterior draws, although the keys are exact."""
    result = call.result
    # The loss is 0 in most draws, and otherwise of the order of `sd + expected_loss`.
    loss_sd = (2 * result.expected_loss * (result.sd + result.expected_loss)) ** 0.5
    return {
        "chance": rules.create_simulated_rule(
            rules.create_proportion_tolerance(None), mistakes.complement(lambda: 1 - result.chance)
        ).with_methods(
            methods.EXACT,
            {methods.NORMAL_APPROXIMATION: lambda: compute_lower_tail(result.diff / result.sd)},
        ),
        "expected_loss": rules.create_simulated_rule(
            lambda loss: bands.compute_simulated_band(loss, min(loss_sd, result.sd), None)
        ),
    }


declare_procedure(
    stats.chance_to_beat, rules=_build_chance_to_beat_rules, estimate_work=lambda arguments: 1e7
)
