"""Static analysis of the formulas in a question or a lesson."""

import ast
import re
from collections.abc import Collection, Iterator

from drill.bank.base import TemplateField
from drill.bank.lessons import Lesson
from drill.bank.models import PartsQuestion, Question, list_parts, list_template_fields
from drill.bank.origin import Diagnostic
from drill.bank.parts import ChoicePartSpec
from drill.formula.access import (
    FULL_ACCESS,
    NO_DRAWS_ACCESS,
    create_unknown_name_error,
    iter_static_errors,
)
from drill.formula.functions import FUNCTIONS
from drill.formula.syntax import FormulaError, parse_formula
from drill.formula.template import find_placeholders


def _list_preceding_part_ids(item: Question | Lesson, field: TemplateField) -> list[str]:
    """Return the part ids that `field` may reference, which is none unless it is a `follow`."""
    if not isinstance(item, PartsQuestion) or field.field_path[-1] != "follow":
        return []
    return [part.id for part in item.parts[: int(field.field_path[1])]]


def extract_formulas(field: TemplateField) -> list[tuple[str, str]]:
    """Return each formula in `field`, with the source of its placeholder or "" if it has none."""
    if not field.is_prose:
        return [(field.text or "", "")]
    return [
        (placeholder.formula, placeholder.source)
        for placeholder in find_placeholders(field.text or "")
    ]


def find_used_names(item: Question | Lesson, *, with_steps: bool = True) -> set[str]:
    """Return the names that the formulas and the `data` field of `item` reference."""
    fields = list_template_fields(item, with_steps=with_steps)
    sources = [source for field in fields for source, _ in extract_formulas(field)]
    names = {
        name for source in [*item.let.values(), *sources] for name in parse_formula(source).names
    }
    return names | set(getattr(item, "data", ()))


def find_static_errors(item: Question | Lesson, tables: Collection[str]) -> Iterator[Diagnostic]:
    """Yield the syntax errors, unknown names and functions, and invalid calls in `item`."""
    defined_names = [*tables, *getattr(item, "knobs", ())]
    for name, source in item.let.items():
        try:
            formula = parse_formula(source)
            for undefined_name in sorted(formula.names & item.let.keys() - set(defined_names)):
                advice = (
                    "Give this a new name."
                    if undefined_name == name
                    else f"Move it above `{name}`."
                )
                yield Diagnostic(
                    ("let", name), f"`{undefined_name}` is used before `let` defines it. {advice}"
                )
            for error in iter_static_errors(
                formula, [*defined_names, *formula.names & item.let.keys()], FULL_ACCESS
            ):
                yield Diagnostic(("let", name), f"{error}{_format_quoting_hint(source, error)}")
        except FormulaError as error:
            yield Diagnostic(("let", name), str(error))
        defined_names.append(name)
    for name in getattr(item, "data", ()):
        if name not in defined_names:
            yield Diagnostic(("data",), str(create_unknown_name_error(name, defined_names)))
    for field in list_template_fields(item):
        try:
            sources = extract_formulas(field)
        except FormulaError as error:
            sources = []
            yield Diagnostic(field.field_path, str(error), snippet="{{")
        for source, placeholder_source in sources:
            try:
                errors = list(
                    iter_static_errors(
                        parse_formula(source),
                        [*defined_names, *_list_preceding_part_ids(item, field)],
                        NO_DRAWS_ACCESS,
                    )
                )
            except FormulaError as error:
                errors = [error]
            prefix = f"In `{placeholder_source}`: " if placeholder_source else ""
            yield from (
                Diagnostic(field.field_path, f"{prefix}{formula_error}", snippet=placeholder_source)
                for formula_error in errors
            )


def _format_quoting_hint(source: str, error: FormulaError) -> str:
    if "Did you mean" in str(error):
        return ""
    if source.isidentifier():
        return f" For the text itself, write `'\"{source}\"'`."
    if re.match(r"pick\(\[ *[^\W\d]", source):
        return ' A word needs quotes, as in `pick(["cats", "dogs"])`.'
    return ""


def find_random_calls(source: str) -> list[ast.Call]:
    """Return the calls to random draw functions in the formula `source`."""
    resolved_calls = (
        (call, FUNCTIONS.get(ast.unparse(call.func))) for call in parse_formula(source).calls
    )
    return [call for call, function in resolved_calls if function and function.group == "draws"]


def find_draw_names(question: Question | Lesson) -> set[str]:
    """Return the `let` names whose own formula calls a random draw function."""
    return {name for name, source in question.let.items() if find_random_calls(source)}


def find_placeholder_names(*texts: str) -> set[str]:
    """Return the names that the placeholders in `texts` reference."""
    return {
        name
        for text in texts
        for placeholder in find_placeholders(text)
        for name in parse_formula(placeholder.formula).names
    }


def iter_visible_names(question: Question) -> Iterator[set[str]]:
    """Yield, for each part, the names that the learner has seen by the time it is asked."""
    visible_names = set(question.data) | find_placeholder_names(question.prompt)
    for _, part in list_parts(question):
        choice_texts = (
            field.text or ""
            for field in part.iter_template_fields()
            if field.field_path[-1] == "text"
        )
        visible_names = visible_names | find_placeholder_names(part.prompt, *choice_texts)
        yield visible_names


def find_dependencies(question: Question, names: Collection[str]) -> set[str]:
    """Return `names` and their transitive dependencies in `question.let`."""
    dependencies = set(names)
    for name, source in reversed(question.let.items()):
        if name in dependencies:
            dependencies |= parse_formula(source).names
    return dependencies


def find_draw_dependencies(question: Question, names: Collection[str]) -> set[str]:
    """Return the random draws among `names` and their transitive dependencies."""
    return find_dependencies(question, names) & find_draw_names(question)


def is_random(item: Question | Lesson) -> bool:
    """Return whether `item` calls a random draw or a simulating procedure."""
    sources = " ".join(
        [*(field.text or "" for field in list_template_fields(item)), *item.let.values()]
    )
    called_functions = (FUNCTIONS.get(name) for name in re.findall(r"\b(\w+)\s*\(", sources))
    return any(function and function.is_random for function in called_functions)


def is_seed_dependent(question: Question) -> bool:
    """Return whether the seed changes more of `question` than the order of its choices."""
    has_sampled_choices = any(
        isinstance(part, ChoicePartSpec) and part.show for _, part in list_parts(question)
    )
    return has_sampled_choices or is_random(question)


def find_random_names(question: Question) -> set[str]:
    """Return the `let` names that depend on a random draw, directly or transitively."""
    names = find_draw_names(question)
    for name, source in question.let.items():
        if parse_formula(source).names & names:
            names.add(name)
    return names
