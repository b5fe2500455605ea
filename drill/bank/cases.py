"""Merging of a question's shared fields into each of its cases, before validation."""

import heapq
from graphlib import CycleError, TopologicalSorter
from typing import Any

from drill.bank.fields import coerce_formula, coerce_items
from drill.formula.syntax import FormulaError, parse_formula

# History and planning identify a question by these fields, so a case cannot override them.
QUESTION_LEVEL_FIELDS = ("id", "type", "tags", "lesson", "group", "difficulty", "was")


def has_cases(question: Any) -> bool:
    """Return whether the raw YAML value `question` is a mapping with a `cases` key."""
    return isinstance(question, dict) and "cases" in question


def merge_shared_fields(case: Any, question: dict[str, Any]) -> Any:
    """Merge the shared fields of `question` into `case`, leaving malformed values to validation."""
    if not isinstance(case, dict):
        return case
    shared_fields = {name: value for name, value in question.items() if name != "cases"}
    case_fields = {
        name: value for name, value in case.items() if name not in (*QUESTION_LEVEL_FIELDS, "cases")
    }
    fields = shared_fields | case_fields
    if isinstance(shared_fields.get("let"), dict) and isinstance(case_fields.get("let"), dict):
        fields["let"] = _sort_by_dependency(shared_fields["let"] | case_fields["let"])
    case_conditions = coerce_items(case_fields.get("require"))
    shared_conditions = coerce_items(shared_fields.get("require"))
    if isinstance(case_conditions, list) and isinstance(shared_conditions, list):
        fields["require"] = [*case_conditions, *shared_conditions]
    return fields


def _find_referenced_names(formula: Any) -> frozenset[str]:
    source = coerce_formula(formula)
    try:
        return parse_formula(source).names if isinstance(source, str) else frozenset()
    except FormulaError:
        return frozenset()


def _sort_by_dependency(let: dict[str, Any]) -> dict[str, Any]:
    """Sort `let` topologically by each formula's references, otherwise keeping its order."""
    positions = {name: position for position, name in enumerate(let)}
    sorter = TopologicalSorter(
        {name: let.keys() & _find_referenced_names(let[name]) for name in let}
    )
    try:
        sorter.prepare()
    except CycleError:
        return let  # Building the question reports the name that is used before it is defined.
    ordered: dict[str, Any] = {}
    ready: list[tuple[int, str]] = []
    while sorter.is_active():
        for name in sorter.get_ready():
            heapq.heappush(ready, (positions[name], name))
        _, name = heapq.heappop(ready)
        ordered[name] = let[name]
        sorter.done(name)
    return ordered
