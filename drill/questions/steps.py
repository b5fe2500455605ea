"""Building and marking of steps, the sub-questions that lead to a part's answer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Protocol

from drill.bank.base import FieldPath
from drill.bank.models import Question, list_parts
from drill.bank.origin import Origin
from drill.bank.parts import get_step_specs
from drill.bank.references import qualify_id
from drill.formula.cost_budget import CostBudget
from drill.formula.scope import Scope
from drill.formula.values import Value
from drill.questions.formulas import find_used_names
from drill.questions.marks import PartMark, RetryPolicy
from drill.questions.part import MarkingContext
from drill.questions.part_marking import mark_part
from drill.questions.sampling import load_tables, locate_errors, render_template
from drill.questions.types import Part, build_part


@dataclass(frozen=True)
class Step:
    """A built step. `lesson` is a full id, and `field_path` is relative to the case.

    `scope` is the variant's scope, plus any table that only steps read.
    """

    part: Part
    lesson: str | None
    field_path: FieldPath
    scope: Scope


class _VariantData(Protocol):
    """The attribute of `Variant` that `mark_step` reads. `Variant` imports this module."""

    @property
    def data(self) -> Mapping[str, Value]: ...


def build_steps(
    question: Question, part_index: int, part_id: str, scope: Scope, origin: Origin
) -> list[Step]:
    """Build the steps of part `part_index` in `scope`, or raise `DiagnosticError`."""
    part_path, part_spec = list_parts(question)[part_index]
    specs = get_step_specs(part_spec)
    if specs and origin.tables:
        with locate_errors(*part_path, "steps"):
            table_names = find_used_names(question) - scope.names.keys()
        scope = scope.with_names(load_tables(origin, table_names))
    scope = replace(scope, cost_budget=CostBudget())
    steps = []
    for index, spec in enumerate(specs):
        field_path = (*part_path, "steps", index)
        with locate_errors(*field_path):
            prompt = render_template(spec.prompt, scope, "prompt")
            # An authored id cannot contain `/`, so this differs from the id of every part.
            part = build_part(f"{part_id}/step-{index + 1}", prompt, spec, scope, question.id)
        lesson = qualify_id(origin.bank, spec.lesson) if spec.lesson else None
        steps.append(Step(part, lesson, field_path, scope))
    return steps


def mark_step(
    variant: _VariantData,
    step: Step,
    response: str | None,
    variables: Mapping[str, Value] | None,
    first_try: PartMark | None = None,
) -> PartMark:
    """Mark `response` to `step`. It may reference the data and the scratchpad's `variables`.

    None means "I don't know". `first_try` is the step's earlier `imprecise` mark, if any, which
    makes this response final.
    """
    scope = replace(step.scope, cost_budget=CostBudget())
    names = {**variant.data, **(variables or {})}
    context = MarkingContext(scope, scope, names, (), RetryPolicy.ALLOWED)
    return mark_part(step.part, response, context, first_try)
