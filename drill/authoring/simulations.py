"""Checks of keys that depend on an author's simulation, which a learner cannot reproduce."""

import ast
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from drill.bank.base import FieldPath
from drill.bank.models import Question, list_parts
from drill.bank.origin import Diagnostic
from drill.core.errors import DrillError
from drill.formula.access import FULL_ACCESS
from drill.formula.cost_budget import CostBudget
from drill.formula.scope import Scope
from drill.formula.syntax import parse_formula
from drill.formula.values import count_elements
from drill.questions.formulas import (
    find_dependencies,
    find_draw_dependencies,
    find_random_calls,
    iter_visible_names,
)
from drill.questions.numeric.key import MISSING_BAND_MESSAGE, coerce_answer, is_in_band
from drill.questions.types import NumericPart
from drill.questions.variant import Variant

# An unseen draw of fewer values is more likely data that the author forgot to show.
MIN_SIMULATION_SIZE = 200
MAX_MISS_RATE = 0.05


def _create_unrestricted_scope(variant: Variant) -> Scope:
    return replace(
        variant.scope, names=dict(variant.scope.names), access=FULL_ACCESS, cost_budget=CostBudget()
    )


def _is_simulation(name: str, variant: Variant) -> bool:
    scope = _create_unrestricted_scope(variant)
    calls = find_random_calls(variant.question.let[name])
    try:
        return any(
            count_elements(scope.evaluate(ast.unparse(call))) >= MIN_SIMULATION_SIZE
            for call in calls
        )
    except DrillError:  # The call may be on a branch that this draw does not take.
        return False


class HiddenDrawCheck:
    """A check for keys that depend on draws which the learner never sees.

    A small draw should be displayed. A large one is a simulation: its key needs a band, which is
    tested by running the simulation again.
    """

    def __init__(self, question: Question) -> None:
        self._question = question
        self._variant_count = 0
        self._hidden_draws: dict[FieldPath, set[str]] = {}
        for (part_path, part), visible_names in zip(
            list_parts(question), iter_visible_names(question), strict=True
        ):
            if part.type == "numeric":
                required_draws = find_draw_dependencies(question, parse_formula(part.answer).names)
                self._hidden_draws[part_path] = required_draws - find_draw_dependencies(
                    question, visible_names
                )
        self._diagnostics: list[Diagnostic] = []
        self._simulations: dict[FieldPath, set[str]] = {}
        self._miss_counts: Counter[FieldPath] = Counter()

    def add_variant(self, variant: Variant) -> None:
        self._variant_count += 1
        for (part_path, _), part in zip(list_parts(self._question), variant.parts, strict=True):
            if not isinstance(part, NumericPart):
                continue
            if self._variant_count == 1:
                self._classify_draws(part_path, part, variant)
            if draws := self._simulations.get(part_path):
                self._miss_counts[part_path] += not self._is_rerun_accepted(part, draws, variant)

    def _classify_draws(self, part_path: FieldPath, part: NumericPart, variant: Variant) -> None:
        hidden_draws = self._hidden_draws[part_path]
        field_path = (*part_path, "answer")
        if not any(_is_simulation(name, variant) for name in hidden_draws):
            for name in sorted(hidden_draws):
                message = (
                    f"The key depends on the draw `{name}`, and nothing that the learner sees "
                    "does. Show it in the prompt, or list it under `data`."
                )
                self._diagnostics.append(Diagnostic(field_path, message, "warning"))
        elif part.spec.tolerance or part.spec.accept:
            self._simulations[part_path] = hidden_draws
        else:
            self._diagnostics.append(Diagnostic(field_path, MISSING_BAND_MESSAGE))

    def _is_rerun_accepted(
        self, part: NumericPart, draws: Collection[str], variant: Variant
    ) -> bool:
        scope = _create_unrestricted_scope(variant)
        changed_names = set(draws)
        dependencies = find_dependencies(self._question, parse_formula(part.spec.answer).names)
        try:
            for name, source in self._question.let.items():
                if name in dependencies and (
                    name in changed_names or parse_formula(source).names & changed_names
                ):
                    scope.names[name] = scope.evaluate(source, f"{name} again")
                    changed_names.add(name)
            rerun_value = coerce_answer(scope.evaluate(part.spec.answer))
        except DrillError:
            return False
        return bool(is_in_band(part.key.band, np.sort(rerun_value, axis=None)).all())

    def iter_diagnostics(self) -> Iterator[Diagnostic]:
        """Yield the diagnostics of hidden draws, and of bands that reruns miss too often."""
        yield from self._diagnostics
        for part_path, miss_count in self._miss_counts.items():
            if miss_count > max(1, MAX_MISS_RATE * self._variant_count):
                message = (
                    f"This key comes from a simulation, and a second run of it misses the band on "
                    f"{miss_count} of {self._variant_count} seeds, as a learner's would. "
                    f"Widen the band."
                )
                yield Diagnostic((*part_path, "answer"), message, "warning")
