"""Translation of pydantic's errors into messages that tell an author how to fix a bank."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from drill.bank import models
from drill.bank.assignment import AssignedItem, AssignmentFile
from drill.bank.base import FieldPath, StrictModel
from drill.bank.lessons import Knob, Lesson
from drill.bank.models import PART_TYPES, QUESTION_TYPES, STEP_TYPES
from drill.bank.parts import ChoiceItem, MistakeSpec, TextPartSpec
from drill.bank.yaml_lint import format_colon_advice, quote_yaml
from drill.core.errors import suggest_spelling

_ITEM_MODELS: dict[object, type[StrictModel]] = {
    "choices": ChoiceItem,
    "mistakes": MistakeSpec,
    "lessons": Lesson,
    "knobs": Knob,
}
_MODELS_BY_TYPED_FIELD: dict[object, Mapping[str, type[StrictModel]]] = {
    "questions": QUESTION_TYPES,
    "cases": QUESTION_TYPES,
    "parts": PART_TYPES,
    "steps": STEP_TYPES,
}


type _ModelResolver = Callable[[FieldPath], type[StrictModel]]


def translate_bank_errors(validation_error: ValidationError) -> Iterator[tuple[FieldPath, str]]:
    """Yield the field path and message of each error from validating a bank."""
    errors = validation_error.errors(include_url=False)
    for error in errors:
        # Drop the union tag after the question's index, which only indicates whether it has cases.
        if error["loc"][:1] == ("questions",):
            error["loc"] = error["loc"][:2] + error["loc"][3:]
    return _translate_errors(errors, _resolve_model)


def translate_assignment_errors(
    validation_error: ValidationError,
) -> Iterator[tuple[FieldPath, str]]:
    """Yield the field path and message of each error from validating an assignment."""
    errors = validation_error.errors(include_url=False)
    return _translate_errors(
        errors, lambda field_path: AssignedItem if len(field_path) > 1 else AssignmentFile
    )


def _list_field_names(model: type[StrictModel]) -> list[str]:
    return [field.alias or name for name, field in model.model_fields.items()]


def _translate_errors(
    errors: list[ErrorDetails], resolve_model: _ModelResolver
) -> Iterator[tuple[FieldPath, str]]:
    # A misspelt field also causes a `missing` error. Only the misspelling is reported.
    hints = {
        (
            error["loc"][:-1],
            suggest_spelling(str(error["loc"][-1]), _list_field_names(resolve_model(error["loc"]))),
        )
        for error in errors
        if error["type"] == "extra_forbidden"
    }
    for error in errors:
        location = error["loc"]
        if (
            error["type"] == "missing"
            and (location[:-1], f" Did you mean `{location[-1]}`?") in hints
        ):
            continue
        field_path = tuple(
            step for index, step in enumerate(location) if not _is_union_tag(location, index)
        )
        message = _format_message(error, field_path, resolve_model)
        if error["type"] == "union_tag_invalid":
            field_path += ("type",)
        yield field_path, message


def _is_union_tag(location: FieldPath, index: int) -> bool:
    """Return whether `location[index]` is a `type` tag that pydantic inserted in the path."""
    if index < 2 or location[index - 2] not in _MODELS_BY_TYPED_FIELD:
        return False
    return isinstance(location[index - 1], int) and location[index] in QUESTION_TYPES


def _resolve_model(location: FieldPath) -> type[StrictModel]:
    """Return the model that declares the last field in `location`."""
    if len(location) >= 4 and _is_union_tag(location, len(location) - 2):
        return _MODELS_BY_TYPED_FIELD[location[-4]][str(location[-2])]
    return _ITEM_MODELS.get(location[-3], models.Bank) if len(location) >= 3 else models.Bank


def _format_misplaced_step_field(name: str) -> str | None:
    """Return the message for a field of a part or question that a step has, or else None."""
    if types := [label for label, model in STEP_TYPES.items() if name in model.model_fields]:
        return f"`{name}` is a field of `type: {types[0]}`. Give the step that type, or remove it."
    if any(name in model.model_fields for model in PART_TYPES.values()):
        return f"A step takes no `{name}`. Remove it."
    if name in (*models.QuestionBase.model_fields, "cases"):
        return f"`{name}` belongs to the whole question. Move it out of the step."
    return None


def _format_unknown_field(name: str, parent_model: type[StrictModel], value: Any) -> str:
    if parent_model in STEP_TYPES.values() and (message := _format_misplaced_step_field(name)):
        return message
    field_names = _list_field_names(parent_model)
    if parent_model in QUESTION_TYPES.values():
        field_names.append("cases")
    types = [label for label, model in QUESTION_TYPES.items() if name in model.model_fields]
    if parent_model in PART_TYPES.values() and name in (*models.QuestionBase.model_fields, "cases"):
        return f"`{name}` belongs to the whole question. Move it out of the part."
    if types and parent_model in (*QUESTION_TYPES.values(), *PART_TYPES.values()):
        if name == "steps" and "parts" not in field_names:
            advice = "Use `hints` instead."
        elif parent_model in (TextPartSpec, models.TextQuestion):
            advice = "List the right answers under `accept`."
        elif "choices" in field_names:
            advice = "Mark the right choice with `correct: true`."
        elif "parts" in field_names:
            advice = "Move it to a part."
        else:
            advice = "Remove it."
        return f"`{name}` is a field of `type: {types[-1]}`, not of this type. {advice}"
    fallback_hint = f"The fields here are {', '.join(field_names)}."
    if value == "":
        fallback_hint = "If it is part of a text with a comma, put that text in quotes."
    return f"There is no field called `{name}`.{suggest_spelling(name, field_names, fallback_hint)}"


def _format_message(
    error: ErrorDetails, field_path: FieldPath, resolve_model: _ModelResolver
) -> str:
    location = error["loc"]
    value = error["input"]
    context = error.get("ctx", {})
    name = next((step for step in reversed(field_path) if isinstance(step, str)), "bank")
    subject = f"An item of `{name}`" if location and isinstance(location[-1], int) else f"`{name}`"
    types = ", ".join(_MODELS_BY_TYPED_FIELD.get(name, QUESTION_TYPES))
    match error["type"]:
        case "missing" if name == "id" and "parts" in field_path:
            return "`id` is missing. Give the part a short name, such as `id: se`."
        case "missing":
            description = resolve_model(location).model_fields[name].description
            return f"`{name}` is missing. Add `{name}:`. {description}"
        case "extra_forbidden":
            return _format_unknown_field(name, resolve_model(location), value)
        case "union_tag_not_found":
            return f"`type` is missing. Add `type:` with one of {types}."
        case "union_tag_invalid":
            hint = suggest_spelling(context["tag"], types.split(", "))
            return f"There is no type `{context['tag']}` here.{hint} The types are {types}."
        case "value_error":
            return str(context["error"])
        case "string_type" if isinstance(value, dict):
            return f"{subject} must be text. {format_colon_advice(value)}"
        case "string_type":
            quoted_source = quote_yaml(getattr(value, "source", "…"))
            return f"{subject} must be one text, not a list. Put it in quotes: `{quoted_source}`."
        case _ if value == "" or error["type"] == "string_too_short":
            return (
                f"{subject} is empty. Fill it in or remove it. "
                "Text that starts with `#` needs quotes."
            )
        case "string_pattern_mismatch":
            return (
                f"`{value}` cannot be an id. Use letters, digits, `-`, `_` and `.`, with no spaces."
            )
        case "list_type":
            return f"{subject} must be a list. Put each item on its own line, after `- `."
        case "model_type" if field_path[-2:-1] == ("knobs",):
            return f"{subject} must list its settings under `values`, as in `values: [10, 40]`."
        case "dict_type" | "model_type" | "model_attributes_type":
            return f"{subject} must hold fields, each written `name: value` on its own line."
        case "bool_parsing" | "bool_type":
            return f"{subject} must be `true` or `false`."
        case "int_parsing" | "int_type":
            return f"{subject} must be a whole number."
        case "float_parsing" | "float_type" | "finite_number":
            return f"{subject} must be a number, such as `2` or `1.5`."
        case "greater_than_equal":
            return f"{subject} must be {context['ge']:.15g} or more."
        case "less_than_equal":
            return f"{subject} can be at most {context['le']:,.15g}."
        case "too_short":
            return f"{subject} is too short. List {context['min_length']} or more."
        case "too_long" | "string_too_long":
            unit = "items" if error["type"] == "too_long" else "characters"
            return f"{subject} can have at most {context['max_length']:,} {unit}. Shorten it."
        case "literal_error":
            return f"{subject} cannot be `{value}`. Use one of {context['expected']}."
    return f"{subject} {error['msg'].removeprefix('Input ')}."
