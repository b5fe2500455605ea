"""Detection of models whose coefficients depend on how software sorts a column's levels."""

import ast
from collections.abc import Iterator
from dataclasses import replace

from drill.bank.base import FieldPath
from drill.bank.models import list_template_fields
from drill.bank.origin import Diagnostic
from drill.core.errors import DrillError
from drill.formula.cost_budget import CostBudget
from drill.formula.procedures.baselines import BASELINE_FIELDS, find_baseline_conflicts
from drill.formula.syntax import parse_formula, unparse_node
from drill.formula.values import Record
from drill.questions.formulas import extract_formulas
from drill.questions.variant import Variant
from drill.stats.fitted_models import FittedModel


def check_baselines(variant: Variant) -> Iterator[Diagnostic]:
    """Yield a warning where a formula reads a coefficient whose baseline differs in R."""
    question = variant.question
    formulas: list[tuple[FieldPath, str]] = [
        (("let", name), source) for name, source in question.let.items()
    ]
    for field in list_template_fields(question):
        formulas += [(field.field_path, source) for source, _ in extract_formulas(field) if source]
    if not any("_model" in source for _, source in formulas):
        return
    for field_path, source in formulas:
        for node in ast.walk(parse_formula(source).tree):
            if isinstance(node, ast.Attribute) and node.attr in BASELINE_FIELDS:
                for message in _describe_conflicts(variant, node.value):
                    yield Diagnostic(field_path, message, "warning")


def _describe_conflicts(variant: Variant, model_node: ast.expr) -> Iterator[str]:
    try:
        record = replace(variant.scope, cost_budget=CostBudget()).evaluate(unparse_node(model_node))
    except DrillError:
        return
    if not isinstance(record, Record) or not isinstance(model := record.result, FittedModel):
        return
    for column, baseline, r_baseline in find_baseline_conflicts(model):
        if column == model._design.coding.formula.response:
            advice = "Code the outcome as 0 and 1"
        else:
            advice = f"Write `factor({column}, '{baseline}')` in the model"
        yield (
            f"The baseline of `{column}` is `{baseline}` here, but `{r_baseline}` in R, which "
            f"sorts capitals and symbols differently. {advice}, and say so in the prompt."
        )
