"""Scores for classifiers."""

from drill import stats
from drill.formula import mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure


def _build_classification_rules(call: ProcedureCall[stats.Classification]) -> FieldRules:
    precision = call.result.precision
    recall = call.result.recall
    field_rules = {
        "precision": rules.create_number_rule(
            mistakes.create_substitution("recall", "precision", lambda: recall)
        ),
        "recall": rules.create_number_rule(
            mistakes.create_substitution("precision", "recall", lambda: precision)
        ),
    }
    if precision and recall:
        average = (precision + recall) / 2
        plain_mean = mistakes.create_substitution(
            "the plain mean", "the harmonic mean", lambda: average
        )
        field_rules["f1"] = rules.create_number_rule(plain_mean)
    return field_rules


declare_procedure(stats.classification, rules=_build_classification_rules)
declare_procedure(stats.auc)
declare_procedure(stats.probability_scores)
declare_procedure(stats.reliability_curve)
declare_procedure(stats.ece)
