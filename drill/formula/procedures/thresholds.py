"""Classifier metrics at each threshold."""

import numpy as np

from drill import stats
from drill.formula import mistakes
from drill.formula.cost_budget import ELEMENT_SORT_COST
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.values import count_elements


def _build_curve_rules(result: stats.PrecisionRecall | stats.ThresholdCosts) -> FieldRules:
    if np.isnan(np.stack([result.precision, result.recall])).any():
        return {}
    return {
        "precision": rules.create_number_rule(
            mistakes.create_substitution("recall", "precision", lambda: result.recall)
        ),
        "recall": rules.create_number_rule(
            mistakes.create_substitution("precision", "recall", lambda: result.precision)
        ),
    }


def _build_precision_recall_rules(call: ProcedureCall[stats.PrecisionRecall]) -> FieldRules:
    roc = mistakes.create_substitution(
        "the ROC curve's area",
        "the average precision",
        lambda: stats.auc(call.arguments.y, call.arguments.score).auc,
    )
    return {**_build_curve_rules(call.result), "average_precision": rules.create_number_rule(roc)}


declare_procedure(
    stats.precision_recall,
    rules=_build_precision_recall_rules,
    estimate_work=lambda arguments: 10 * ELEMENT_SORT_COST * count_elements(arguments.score),
)


def _build_threshold_costs_rules(call: ProcedureCall[stats.ThresholdCosts]) -> FieldRules:
    arguments = call.arguments
    swapped = mistakes.create_procedure_mistakes(
        mistakes.create_factory("swapped costs", "That gives each kind of error the other's cost."),
        lambda: call.rerun(fp_cost=arguments.fn_cost, fn_cost=arguments.fp_cost),
        *("cost", "best", "least_cost", "break_even"),
    )
    counts = {field: rules.create_count_rule() for field in ("tp", "fp", "fn", "tn")}
    costs = {field: rules.create_number_rule(mistake) for field, mistake in swapped.items()}
    return {**_build_curve_rules(call.result), **counts, **costs}


declare_procedure(stats.threshold_costs, rules=_build_threshold_costs_rules)
