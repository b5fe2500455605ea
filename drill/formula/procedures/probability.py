"""Bayes' rule, and the moments of a discrete random variable."""

from drill import stats
from drill.formula import mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.stats.inputs import validate_sample

_reversed_conditional = mistakes.create_factory(
    "the reversed conditional",
    "That is the chance of the evidence given the cause. The question runs the other way.",
)
_no_base_rate = mistakes.create_factory(
    "no base rate", "That takes the causes to be equally likely beforehand. Weight by the prior."
)
_joint_for_conditional = mistakes.create_factory(
    "joint for conditional", "That is the chance of both. Divide by the chance of the evidence."
)


def _build_bayes_rules(call: ProcedureCall[stats.Bayes]) -> FieldRules:
    likelihood = validate_sample(call.arguments.likelihood, "likelihood")
    return {
        "posterior": rules.create_number_rule(
            _reversed_conditional(lambda: likelihood),
            _joint_for_conditional(lambda: call.result.joint),
            _no_base_rate(lambda: likelihood / likelihood.sum()),
        )
    }


declare_procedure(stats.bayes, rules=_build_bayes_rules)


def _build_screening_rules(call: ProcedureCall[stats.Screening]) -> FieldRules:
    result = call.result
    arguments = call.arguments
    return {
        "ppv": rules.create_number_rule(
            _reversed_conditional(lambda: arguments.sensitivity),
            _joint_for_conditional(lambda: result.tp / arguments.n),
            _no_base_rate(lambda: call.rerun(prevalence=0.5).ppv),
        ),
        "npv": rules.create_number_rule(
            _reversed_conditional(lambda: arguments.specificity),
            _joint_for_conditional(lambda: result.tn / arguments.n),
            _no_base_rate(lambda: call.rerun(prevalence=0.5).npv),
        ),
    }


declare_procedure(stats.screening, rules=_build_screening_rules)


def _build_random_variable_rules(call: ProcedureCall[stats.RandomVariable]) -> FieldRules:
    result = call.result
    values = validate_sample(call.arguments.values, "values")
    return {
        "mean": rules.create_number_rule(
            mistakes.create_substitution(
                "the values' plain mean", "the expected value", values.mean
            )
        ),
        "mean_square": rules.create_number_rule(
            mistakes.create_substitution("E[X]²", "E[X²]", lambda: result.mean**2)
        ),
        "var": rules.create_number_rule(
            mistakes.create_substitution("E[X²]", "the variance", lambda: result.mean_square),
            mistakes.create_substitution("the SD", "the variance", lambda: result.sd),
        ),
        "sd": rules.create_number_rule(mistakes.variance_for_sd(lambda: result.var)),
    }


declare_procedure(stats.random_variable, rules=_build_random_variable_rules)
