"""Checks of a question that builds, both per variant and across many variants."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from drill.authoring.baselines import check_baselines
from drill.authoring.images import check_images
from drill.bank.base import FieldPath
from drill.bank.lessons import Lesson
from drill.bank.models import Question, list_parts, list_template_fields
from drill.bank.origin import Diagnostic
from drill.core.errors import DrillError
from drill.document.figures import collect_markdown_texts
from drill.document.markdown import iter_maths_errors
from drill.formula.cost_budget import CostBudget
from drill.formula.scope import Scope
from drill.formula.template import iter_malformed_placeholders
from drill.questions.numeric.key import coerce_answer
from drill.questions.sampling import locate_errors, render_template
from drill.questions.types import NumericPart
from drill.questions.variant import Variant

MIN_REQUIRE_PASS_RATE = 0.05
PROSE_SEED_COUNT = 10


# Most of a question's text is the same on every seed.
@lru_cache(maxsize=256)
def _find_maths_errors_cached(text: str) -> list[tuple[str, str]]:
    return list(iter_maths_errors(text))


def check_prose(item: Question | Lesson, scope: Scope) -> Iterator[Diagnostic]:
    """Yield the diagnostics of invalid maths and malformed placeholders in the prose of `item`."""
    scope = replace(scope, cost_budget=CostBudget())
    for field in list_template_fields(item):
        if not field.is_prose:
            continue
        for text in collect_markdown_texts(render_template(field.text, scope, *field.field_path)):
            for snippet, message in _find_maths_errors_cached(text):
                yield Diagnostic(field.field_path, message, snippet=snippet)
        for source, suggestion in iter_malformed_placeholders(field.text or "", scope.names):
            message = f"`{source}` is shown as typed. For the value, write `{suggestion}`."
            yield Diagnostic(field.field_path, message, "warning", source)


def check_variant(variant: Variant) -> Iterator[Diagnostic]:
    """Yield the diagnostics of the prose, images and parts of one `variant`."""
    if variant.seed in variant.case.seeds[:PROSE_SEED_COUNT]:
        yield from check_prose(variant.question, variant.scope)
        yield from check_baselines(variant)
    yield from check_images(variant.question, variant.scope, variant.directory)
    follow_scope = replace(variant.scope, names=dict(variant.scope.names), cost_budget=CostBudget())
    for (part_path, _), part in zip(list_parts(variant.question), variant.parts, strict=True):
        with locate_errors(*part_path):
            for diagnostic in part.check_draw(follow_scope):
                yield replace(diagnostic, field_path=(*part_path, *diagnostic.field_path))
        follow_scope.names[part.id] = part.correct_value


def check_part_specs(variant: Variant) -> Iterator[Diagnostic]:
    """Yield the diagnostics that do not depend on the draw, using any one `variant`."""
    for (part_path, _), part in zip(list_parts(variant.question), variant.parts, strict=True):
        for diagnostic in part.check_spec():
            yield replace(diagnostic, field_path=(*part_path, *diagnostic.field_path))


class CrossVariantCheck:
    """A check for errors that appear only across many variants of a question."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._variant_count = 0
        self._draw_count = 0
        self._accepted_mistake_counts: Counter[FieldPath] = Counter()

    def add_variant(self, variant: Variant) -> None:
        self._variant_count += 1
        self._draw_count += variant.scope.redraw + 1
        scope = replace(variant.scope, cost_budget=CostBudget())
        for (part_path, _), part in zip(list_parts(self._question), variant.parts, strict=True):
            if isinstance(part, NumericPart):
                self._count_accepted_mistakes(part_path, part, scope)

    def _count_accepted_mistakes(
        self, part_path: FieldPath, part: NumericPart, scope: Scope
    ) -> None:
        for index, mistake in enumerate(part.spec.mistakes):
            field_path = (*part_path, "mistakes", index, "answer")
            with locate_errors(*field_path):
                value = coerce_answer(scope.evaluate(mistake.answer))
                if value.shape != part.key.value.shape:
                    raise DrillError(
                        "A mistake's `answer` must have the key's shape: both numbers, or both "
                        "intervals."
                    )
            if part.is_accepted(np.sort(value, axis=None).reshape(value.shape)):
                self._accepted_mistake_counts[field_path] += 1

    def iter_diagnostics(self) -> Iterator[Diagnostic]:
        """Yield warnings for a rarely satisfied `require`, and for usually accepted mistakes."""
        variant_count = self._variant_count
        if (pass_rate := variant_count / self._draw_count) < MIN_REQUIRE_PASS_RATE:
            message = (
                f"`require` holds on only {pass_rate:.1%} of draws. "
                "Change the draws so that it usually holds."
            )
            yield Diagnostic(("require",), message, "warning")
        for field_path, accepted_count in self._accepted_mistake_counts.items():
            if accepted_count * 2 > variant_count:
                message = (
                    f"This mistake falls inside the band on {accepted_count} of "
                    f"{variant_count} seeds, and is then "
                    "marked right. Narrow the band (`kind: count`, `decimals` or `tolerance`), "
                    "ask for one `method`, add a `require` that keeps the two apart, or drop it."
                )
                yield Diagnostic(field_path, message, "warning")
