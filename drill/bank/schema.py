"""The JSON Schema of banks and assignments, for completion and validation in editors."""

from typing import Any

from drill.bank.assignment import AssignmentFile
from drill.bank.cases import QUESTION_LEVEL_FIELDS
from drill.bank.models import MAX_CASE_COUNT, QUESTION_TYPES, Bank, MultiCaseQuestion


def _allow_cases(question: dict[str, Any]) -> None:
    """Add `cases` to the schema `question`. Required fields may then be on each case instead."""
    fields = question["properties"]
    required = question["required"]
    case_fields = {
        name: field for name, field in fields.items() if name not in QUESTION_LEVEL_FIELDS
    }
    fields["cases"] = {
        "description": MultiCaseQuestion.model_fields["cases"].description,
        "type": "array",
        "minItems": 1,
        "maxItems": MAX_CASE_COUNT,
        "items": {"type": "object", "properties": case_fields, "additionalProperties": False},
    }
    question["required"] = [name for name in required if name in QUESTION_LEVEL_FIELDS]
    question["anyOf"] = [{"required": required}, {"required": ["cases"]}]


def build_json_schema() -> dict[str, Any]:
    """Build one JSON Schema that accepts either a bank or an assignment."""
    schema = Bank.model_json_schema()
    for model in QUESTION_TYPES.values():
        _allow_cases(schema["$defs"][model.__name__])
    assignment = AssignmentFile.model_json_schema()
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "$defs": schema.pop("$defs") | assignment.pop("$defs"),
        "if": {"required": ["assignment"]},
        "then": assignment,
        "else": schema,
        "title": "drill bank",
    }
