"""Marking of a variant's parts in order, with each answer carried forward to later parts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from drill.core.errors import DrillError
from drill.formula.cost_budget import CostBudget
from drill.formula.values import Value
from drill.questions.marks import PartMark, RetryPolicy
from drill.questions.part import MarkingContext
from drill.questions.part_marking import mark_part
from drill.questions.variant import Variant


def mark_responses(
    variant: Variant,
    responses: Sequence[str | None],
    retry_policy: RetryPolicy = RetryPolicy.ALLOWED,
    first_tries: Mapping[str, str] | None = None,
) -> list[PartMark]:
    """Mark each of `responses`.

    `first_tries` maps part ids to first responses that were retried.
    """
    marks: list[PartMark] = []
    for part, response in zip(variant.parts, responses, strict=False):
        first_try = None
        if first_tries and part.id in first_tries:
            first_try = mark_next_part(variant, marks, first_tries[part.id])
            if first_try.verdict != "imprecise":
                raise DrillError(
                    f"The first try at part `{part.id}` is {first_try.verdict}, "
                    "and only an imprecise answer has a second try."
                )
        marks.append(
            mark_next_part(variant, marks, response, retry_policy=retry_policy, first_try=first_try)
        )
    return marks


def mark_next_part(
    variant: Variant,
    previous_marks: Sequence[PartMark],
    response: str | None,
    scratchpad_variables: Mapping[str, Value] | None = None,
    retry_policy: RetryPolicy = RetryPolicy.ALLOWED,
    first_try: PartMark | None = None,
) -> PartMark:
    """Mark `response` to the part after `previous_marks`.

    None means "I don't know", and an open part's response is its grade. `first_try` is the part's
    earlier `imprecise` mark, if any, which makes this response final.
    """
    part = variant.parts[len(previous_marks)]
    scope = replace(variant.scope, cost_budget=CostBudget())
    marked_parts = zip(variant.parts, previous_marks, strict=False)
    follow_scope = scope.with_names(
        {
            previous_part.id: mark.value
            for previous_part, mark in marked_parts
            if mark.value is not None
        }
    )
    names = {**variant.data, **(scratchpad_variables or {})}
    methods = tuple(dict.fromkeys(method for mark in previous_marks for method in mark.methods))
    context = MarkingContext(scope, follow_scope, names, methods, retry_policy)
    return mark_part(part, response, context, first_try)
