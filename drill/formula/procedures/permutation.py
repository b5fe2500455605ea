"""Permutation tests. A learner may shuffle at random even where the key is exact."""

from types import SimpleNamespace

import numpy as np

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.methods import Method
from drill.formula.mistakes import Mistake
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.values import AnnotatedValue, count_elements
from drill.stats.permutation import count_exact_cells


def _build_permutation_test_rules(call: ProcedureCall[stats.PermutationTest]) -> FieldRules:
    test = call.result
    alternative = call.arguments.alternative
    shuffle_tolerance = rules.create_proportion_tolerance(None if test.exact else test.arrangements)

    def compute_p(side: str) -> float:
        # The seed is fixed so that a mistake has the same value at every presentation.
        return call.rerun(alternative=side, rng=0).p

    def compute_doubled_p() -> AnnotatedValue:
        """Return scipy's two-sided p-value. Doubling a tail doubles its noise too."""
        tail = np.asarray(min(test.p_less, test.p_greater, 0.5))
        band = bands.Band(*np.multiply(2, shuffle_tolerance(tail)))
        return rules.create_simulated_rule(lambda _: band).annotate_value(2 * tail)

    def create_rule(
        p: float, alternatives: dict[Method, rules.AlternativeFormula], *common_mistakes: Mistake
    ) -> rules.MarkingRule:
        shuffle_rule = rules.create_simulated_rule(shuffle_tolerance, *common_mistakes)
        if not test.exact:
            return shuffle_rule.with_methods(methods.SHUFFLES, alternatives)
        alternatives = {methods.SHUFFLES: lambda: shuffle_rule.annotate_value(p), **alternatives}
        return rules.create_p_rule(bands.compute_standalone_p_band, *common_mistakes).with_methods(
            methods.EXACT, alternatives
        )

    two_sided = {methods.DOUBLED: compute_doubled_p} if alternative == "two-sided" else {}
    field_rules = {
        "p": create_rule(
            test.p, {**two_sided}, *mistakes.create_tail_mistakes(alternative, compute_p)
        ),
        "p_less": create_rule(test.p_less, {}),
        "p_greater": create_rule(test.p_greater, {}),
    }
    if test.exact:
        return field_rules
    return field_rules | {"extreme": rules.SIMULATED_RULE, "null": rules.SIMULATED_RULE}


def _estimate_permutation_size(arguments: SimpleNamespace) -> float:
    m = count_elements(arguments.a)
    n = count_elements(arguments.b)
    return count_exact_cells(m, n, paired=arguments.paired) or float(
        abs(arguments.shuffles) * (m + n)
    )


declare_procedure(
    stats.permutation_test,
    rules=_build_permutation_test_rules,
    estimate_size=_estimate_permutation_size,
    estimate_work=lambda arguments: 50 * _estimate_permutation_size(arguments),
)
