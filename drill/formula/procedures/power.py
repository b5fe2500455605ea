"""Power and sample size, by formula."""

from math import sqrt

import numpy as np

from drill import stats
from drill.formula import bands, mistakes
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.rules import MarkingRule
from drill.stats.tails import compute_lower_tail, compute_normal_quantile


def _build_sample_size_rules(call: ProcedureCall[stats.SampleSize]) -> FieldRules:
    one_sided = mistakes.one_sided_critical_value(
        lambda: call.rerun(alpha=2 * call.arguments.alpha).n
    )

    def create_rule(n: float) -> MarkingRule:
        common_mistakes = (
            mistakes.total_for_arm_size(lambda: 2 * n),
            mistakes.one_sample_size(lambda: n / 2),
            one_sided,
        )
        return MarkingRule(
            "sample_size", (bands.compute_sample_size_band,), common_mistakes, rounding_unit=1
        )

    return {"n_raw": create_rule(call.result.n_raw), "n": create_rule(call.result.n)}


declare_procedure(stats.sample_size_proportions, rules=_build_sample_size_rules)
declare_procedure(stats.sample_size_simple, rules=_build_sample_size_rules)


def _compute_power_band(power: float) -> bands.Band:
    """Return the range of powers over the band of the z that gives `power`."""
    return bands.compute_p_band(
        float(np.clip(compute_normal_quantile(power), -8, 8)), compute_lower_tail
    )


def _build_power_proportions_rules(call: ProcedureCall[stats.Power]) -> FieldRules:
    power = call.result.power
    arguments = call.arguments
    se = sqrt(sum(p * (1 - p) for p in (arguments.p1, arguments.p2)) / max(arguments.n, 1))
    if not se:
        return {}
    # The far tail is negligible, and the usual calculation by hand leaves it out.
    far_tail = compute_lower_tail(
        compute_normal_quantile(arguments.alpha / 2) - abs(arguments.p2 - arguments.p1) / se
    )
    band = _compute_power_band(power).merge(_compute_power_band(max(power - far_tail, 0)))
    complement_mistake = mistakes.create_substitution(
        "the chance of a miss", "the power", lambda: 1 - power
    )
    return {
        "power": MarkingRule(
            "measured", (lambda _: band,), (complement_mistake,), rounding_unit=0.001
        )
    }


declare_procedure(stats.power_proportions, rules=_build_power_proportions_rules)
