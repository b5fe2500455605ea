"""A check that the key can be computed from the rounded numbers in the prompt."""

import ast
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from drill.bank.base import FieldPath
from drill.bank.models import Question, list_parts
from drill.bank.origin import Diagnostic
from drill.core.errors import DrillError
from drill.formula.cost_budget import CostBudget
from drill.formula.display import format_number, round_half_away
from drill.formula.scope import Scope
from drill.formula.syntax import parse_formula, unparse_node
from drill.formula.template import find_placeholders
from drill.formula.values import Value, convert_from_python, require_integer, require_numbers
from drill.questions.formulas import find_draw_names
from drill.questions.numeric.key import coerce_answer, is_in_band
from drill.questions.types import NumericPart
from drill.questions.variant import Variant


class DisplayedValue(NamedTuple):
    """A value that a prompt displays through the placeholder `placeholder_source`.

    The learner sees `exact_formula` times `factor`, rounded to `decimals_formula` and then
    formatted by `format_spec`.
    """

    placeholder_source: str
    exact_formula: str
    factor: float
    format_spec: str
    decimals_formula: str | None


def _iter_displayed_values(text: str) -> Iterator[DisplayedValue]:
    for placeholder in find_placeholders(text):
        tree = parse_formula(placeholder.formula).tree
        decimals = None
        value_nodes = [tree]
        if isinstance(tree, ast.Call) and ast.unparse(tree.func) == "table":
            keyword_arguments = {keyword.arg: keyword.value for keyword in tree.keywords}
            decimals = keyword_arguments.pop("decimals", None)
            keyword_arguments.pop("headers", None)
            value_nodes = [*tree.args, *keyword_arguments.values()]
        for value_node in value_nodes:
            decimals_node = decimals
            factor = 1.0
            match value_node:
                case ast.Call(func=ast.Name(id="round"), args=[inner, *rest], keywords=keywords):
                    arguments = [*rest, *(keyword.value for keyword in keywords), ast.Constant(0)]
                    value_node = inner
                    decimals_node = arguments[0]
            match value_node:
                case ast.BinOp(
                    ast.Constant(int() | float() as multiplier), ast.Mult(), inner
                ) | ast.BinOp(inner, ast.Mult(), ast.Constant(int() | float() as multiplier)) if (
                    multiplier
                ):
                    value_node = inner
                    factor = multiplier
            decimals_formula = None if decimals_node is None else unparse_node(decimals_node)
            yield DisplayedValue(
                placeholder.source,
                unparse_node(value_node),
                factor,
                placeholder.spec,
                decimals_formula,
            )


def _compute_rounded_value(displayed_value: DisplayedValue, scope: Scope) -> Value | None:
    """Return the value that the learner sees, or None if rounding does not change it."""
    with suppress(DrillError):
        exact_value = (
            require_numbers(scope.evaluate(displayed_value.exact_formula), "A shown value")
            * displayed_value.factor
        )
        rounded_value = exact_value
        if displayed_value.decimals_formula is not None:
            decimals = require_integer(
                scope.evaluate(displayed_value.decimals_formula), "`decimals`"
            )
            rounded_value = round_half_away(rounded_value, decimals)
        if displayed_value.format_spec and np.isfinite(rounded_value).all():
            texts = [
                format_number(number, displayed_value.format_spec).replace(",", "")
                for number in rounded_value.ravel().tolist()
            ]
            numbers = [float(text.rstrip("%")) / (100 if "%" in text else 1) for text in texts]
            rounded_value = np.reshape(numbers, exact_value.shape)
        if not np.allclose(rounded_value, exact_value, rtol=1e-10, atol=0, equal_nan=True):
            return convert_from_python(rounded_value / displayed_value.factor)
    return None


class RoundingCheck:
    """A check that recomputes each key from the displayed numbers, and counts the misses."""

    def __init__(self, question: Question) -> None:
        self._question = question
        self._variant_count = 0
        self._miss_counts: Counter[FieldPath] = Counter()
        self._first_misses: dict[FieldPath, tuple[int, list[str]]] = {}
        self._displayed_values: list[list[DisplayedValue]] = []
        displayed_values = list(_iter_displayed_values(question.prompt))
        for part_path, part in list_parts(question):
            if part_path:  # A question with one part has no other prompt than its own.
                displayed_values += _iter_displayed_values(part.prompt)
            unrounded_formulas = {
                value.exact_formula
                for value in displayed_values
                if not value.format_spec and value.decimals_formula is None
            }
            self._displayed_values.append(
                [
                    value
                    for value in displayed_values
                    if value.exact_formula not in unrounded_formulas
                ]
            )

    def add_variant(self, variant: Variant) -> None:
        self._variant_count += 1
        parts = zip(list_parts(self._question), variant.parts, self._displayed_values, strict=True)
        for (part_path, _), part, displayed_values in parts:
            if not isinstance(part, NumericPart) or not displayed_values:
                continue
            scope = replace(
                variant.scope, names=dict(variant.scope.names), cost_budget=CostBudget()
            )
            rounded_values = [
                (displayed_value, value)
                for displayed_value in displayed_values
                if (value := _compute_rounded_value(displayed_value, scope)) is not None
            ]
            scope.overrides = {
                displayed_value.exact_formula: value for displayed_value, value in rounded_values
            }
            if rounded_values and not self._is_recomputed_key_in_band(part, scope):
                self._miss_counts[part_path] += 1
                self._first_misses.setdefault(
                    part_path,
                    (
                        variant.seed,
                        [placeholder.placeholder_source for placeholder, _ in rounded_values],
                    ),
                )

    def _is_recomputed_key_in_band(self, part: NumericPart, scope: Scope) -> bool:
        draw_names = find_draw_names(self._question)
        try:
            for name, source in self._question.let.items():
                if name not in draw_names:
                    scope.names[name] = scope.evaluate(source, name)
            recomputed_key = coerce_answer(scope.evaluate(part.spec.answer))
        except DrillError:
            return False
        return bool(is_in_band(part.key.band, np.sort(recomputed_key, axis=None)).all())

    def iter_diagnostics(self) -> Iterator[Diagnostic]:
        """Yield a diagnostic for each part whose recomputed key was outside the band."""
        for part_path, miss_count in self._miss_counts.items():
            seed, sources = self._first_misses[part_path]
            message = (
                f"The prompt rounds {', '.join(f'`{text}`' for text in dict.fromkeys(sources))} so "
                f"far that a right calculation misses the key on {miss_count} of "
                f"{self._variant_count} "
                f"seeds. Round in `let`, not in the prompt. (seed {seed})"
            )
            # With `data`, the scratchpad may still offer an exact route.
            yield Diagnostic(
                ("prompt",), message, "warning" if self._question.data else "error", sources[0]
            )
