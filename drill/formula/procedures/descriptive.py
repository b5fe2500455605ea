"""The five-number summary, and the fences for outliers."""

from functools import partial

from drill import stats
from drill.formula import mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.quantiles import add_convention_alternatives


def _build_five_numbers_rules(call: ProcedureCall[stats.FiveNumbers]) -> FieldRules:
    summary = call.result
    fence_distance = call.arguments.reach * summary.iqr
    from_median = mistakes.create_factory(
        "from the median", "A fence is measured from the nearer quartile."
    )
    field_rules = {
        "q1": rules.create_number_rule(),
        "q3": rules.create_number_rule(),
        "n_outliers": rules.create_count_rule(),
        "iqr": rules.create_number_rule(
            mistakes.create_substitution("the range", "the IQR", lambda: summary.max - summary.min)
        ),
        "lower_fence": rules.create_number_rule(
            from_median(lambda: summary.median - fence_distance)
        ),
        "upper_fence": rules.create_number_rule(
            from_median(lambda: summary.median + fence_distance)
        ),
    }

    def compute_field(field: str, convention: str) -> float:
        return float(getattr(call.rerun(method=convention), field))

    return {
        field: add_convention_alternatives(
            rule, call.arguments.method, partial(compute_field, field)
        )
        for field, rule in field_rules.items()
    }


declare_procedure(stats.five_numbers, rules=_build_five_numbers_rules)
