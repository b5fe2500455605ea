"""Building of a variant from a question and a seed, and rendering of lessons."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace

import numpy as np

from drill.bank import models
from drill.bank.lessons import Lesson
from drill.bank.origin import Origin
from drill.core.errors import DiagnosticsError, DrillError
from drill.document.figures import Document
from drill.formula.scope import Scope
from drill.formula.values import Frame, Value, describe_type
from drill.questions.cases import select_case
from drill.questions.formulas import find_static_errors, find_used_names
from drill.questions.sampling import (
    DiagnosticError,
    draw_scope,
    load_tables,
    locate_errors,
    render_template,
)
from drill.questions.types import build_part
from drill.questions.variant import Variant
lazy from drill.bank.loader import locate_diagnostics


@contextmanager
def _report_located_errors(
    item: models.Question | Lesson, origin: Origin, seed: int
) -> Iterator[None]:
    """Re-raise a `DrillError` with every diagnostic of `item`, each with its file and line."""
    try:
        yield
    except DrillError as error:
        diagnostics = list(find_static_errors(item, origin.tables))
        if not diagnostics and isinstance(error, DiagnosticError):
            diagnostics = [
                replace(error.diagnostic, message=f"{error.diagnostic.message} (seed {seed})")
            ]
        # The loader is imported lazily, since a valid question comes from the index.
        raise DiagnosticsError(
            locate_diagnostics(origin.file, origin.field_path, diagnostics)
        ) from None


def _load_referenced_tables(item: models.Question | Lesson, origin: Origin) -> dict[str, Value]:
    return load_tables(origin, find_used_names(item, with_steps=False)) if origin.tables else {}


def build_variant(entry: models.QuestionEntry, origin: Origin, seed: int) -> Variant:
    """Build the variant of `entry` for `seed`. Errors carry their file and line."""
    case = select_case(entry, seed)
    with _report_located_errors(
        case.question, replace(origin, field_path=(*origin.field_path, *case.field_path)), seed
    ):
        return build_variant_unlocated(entry, origin, seed)


def build_variant_unlocated(entry: models.QuestionEntry, origin: Origin, seed: int) -> Variant:
    """Build a variant, raising a case-relative `DiagnosticError` without reloading the file."""
    case = select_case(entry, seed)
    question = case.question
    scope = draw_scope(
        question.let,
        seed,
        _load_referenced_tables(question, origin),
        question.require,
        question.data,
    )
    prompt = render_template(question.prompt, scope, "prompt")
    parts = []
    for part_path, part in models.list_parts(question):
        with locate_errors(*part_path):
            part_prompt = render_template(part.prompt, scope, "prompt") if part_path else ()
            name = part.id if part_path else models.SINGLE_PART_ID
            parts.append(build_part(name, part_prompt, part, scope, question.id))
    with locate_errors("data"):
        data = {name: _validate_data_value(name, scope.evaluate(name)) for name in question.data}
    hints = [
        render_template(hint, scope, "hints", index) for index, hint in enumerate(question.hints)
    ]
    solution = render_template(question.solution, scope, "solution")
    full_id = f"{origin.bank}/{question.id}"
    return Variant(full_id, seed, case, prompt, parts, data, hints, solution, scope, origin)


def _validate_data_value(name: str, value: Value) -> Value:
    if not isinstance(value, float | bool | str | np.ndarray | Frame):
        raise DrillError(
            f"`{name}` is {describe_type(value)}, and `data` takes only numbers, texts, lists and "
            "tables. Give what the learner needs its own name in `let`."
        )
    return value


def get_knob_defaults(lesson: Lesson) -> dict[str, str]:
    """Return the default setting of each knob of `lesson`."""
    return {name: knob.default or knob.values[0] for name, knob in lesson.knobs.items()}


def _parse_knob_setting(setting: str) -> Value:
    if setting in ("true", "false"):
        return setting == "true"
    # The test of the last character keeps words such as "inf" and "nan" as text.
    if setting[-1].isdigit():
        with suppress(ValueError):
            return float(setting)
    return setting


def render_lesson(lesson: Lesson, origin: Origin, seed: int, knobs: Mapping[str, str]) -> Document:
    """Render the text of `lesson` for `seed` and the settings in `knobs`."""
    with _report_located_errors(lesson, origin, seed):
        return render_template(lesson.text, build_lesson_scope(lesson, origin, seed, knobs), "text")


def build_lesson_scope(
    lesson: Lesson, origin: Origin, seed: int, knobs: Mapping[str, str]
) -> Scope:
    """Evaluate the `let` formulas of `lesson`, with `knobs` overriding the default settings."""
    settings = {
        name: _parse_knob_setting(setting)
        for name, setting in {**get_knob_defaults(lesson), **knobs}.items()
    }
    return draw_scope(lesson.let, seed, _load_referenced_tables(lesson, origin) | settings)
