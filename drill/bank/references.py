"""Checks that ids are unique and that references resolve.

They run on the raw YAML tree, so that their errors are reported together with field errors.
"""

from collections.abc import Iterator
from typing import Any

from drill.bank.base import FieldPath
from drill.bank.cases import QUESTION_LEVEL_FIELDS, merge_shared_fields
from drill.bank.fields import split_commas
from drill.core.errors import suggest_spelling


def _list_items_with_ids(parent: dict[str, Any], field: str) -> list[tuple[int, dict[str, Any]]]:
    items = parent.get(field)
    if not isinstance(items, list):
        return []
    return [
        (index, item) for index, item in enumerate(items) if type(item) is dict and _has_id(item)
    ]


def _has_id(item: dict[str, Any]) -> bool:
    return type(item.get("id")) is str


def _find_duplicate_ids(
    items: list[tuple[int, dict[str, Any]]], *field_path: Any
) -> Iterator[tuple[FieldPath, str]]:
    seen_ids = set()
    for index, item in items:
        if item["id"] in seen_ids:
            yield (
                (*field_path, index, "id"),
                f"The id `{item['id']}` is repeated. Give this one a different id.",
            )
        seen_ids.add(item["id"])


def find_reference_errors(bank: dict[str, Any]) -> Iterator[tuple[FieldPath, str]]:
    """Yield the field path and message of each duplicate id or unresolved reference in `bank`."""
    questions = _list_items_with_ids(bank, "questions")
    lessons = _list_items_with_ids(bank, "lessons")
    yield from _find_duplicate_ids(questions, "questions")
    yield from _find_duplicate_ids(lessons, "lessons")
    lesson_ids = {lesson["id"] for _, lesson in lessons}
    yield from _find_unknown_prerequisites(str(bank.get("bank")), lessons)
    for index, question in questions:
        lesson = question.get("lesson")
        if lesson and isinstance(lesson, str) and lesson not in lesson_ids:
            hint = suggest_spelling(lesson, lesson_ids, "Add it under `lessons`.")
            yield ("questions", index, "lesson"), f"There is no lesson called `{lesson}`.{hint}"
        for field_path, reference in _iter_step_lessons(question, "questions", index):
            if message := _describe_unknown_lesson(str(bank.get("bank")), reference, lesson_ids):
                yield field_path, message
        if isinstance(question.get("cases"), list):
            yield from _find_case_errors(question, "questions", index)
        elif "parts" in question:
            yield from _find_part_errors(question, "questions", index)


def _find_case_errors(
    question: dict[str, Any], *field_path: Any
) -> Iterator[tuple[FieldPath, str]]:
    for index, case in enumerate(question["cases"]):
        if not isinstance(case, dict):
            continue
        for name in (*QUESTION_LEVEL_FIELDS, "cases"):
            if name in case:
                message = f"`{name}` belongs to the whole question. Move it out of the case."
                yield (*field_path, "cases", index, name), message
        yield from _find_part_errors(
            merge_shared_fields(case, question), *field_path, "cases", index
        )


def _find_part_errors(
    question: dict[str, Any], *field_path: Any
) -> Iterator[tuple[FieldPath, str]]:
    parts = _list_items_with_ids(question, "parts")
    yield from _find_duplicate_ids(parts, *field_path, "parts")
    for index, part in parts:
        if isinstance(question.get("let"), dict) and part["id"] in question["let"]:
            message = (
                f"`{part['id']}` is both a part's id and a name in `let`, so `follow` could "
                "mean either. Rename one of them."
            )
            yield (*field_path, "parts", index, "id"), message


def _find_unknown_prerequisites(
    bank_id: str, lessons: list[tuple[int, dict[str, Any]]]
) -> Iterator[tuple[FieldPath, str]]:
    """Yield an error for each `needs` id that the bank lacks. Ids in other banks are skipped."""
    lesson_ids = {lesson["id"] for _, lesson in lessons}
    for index, lesson in lessons:
        needs = split_commas(lesson.get("needs"))
        if not isinstance(needs, list):
            continue
        for reference in needs:
            if message := _describe_unknown_lesson(bank_id, reference, lesson_ids):
                yield ("lessons", index, "needs"), message


def _describe_unknown_lesson(bank_id: str, reference: Any, lesson_ids: set[str]) -> str | None:
    """Return an error message if `reference` is to this bank and is not among `lesson_ids`."""
    name = reference.removeprefix(f"{bank_id}/") if isinstance(reference, str) else ""
    if not name or "/" in name or name in lesson_ids:
        return None
    hint = suggest_spelling(name, lesson_ids, "For one in another bank, write `bank/id`.")
    return f"There is no lesson called `{reference}`.{hint}"


def _iter_step_lessons(parent: dict[str, Any], *field_path: Any) -> Iterator[tuple[FieldPath, Any]]:
    """Yield the field path and value of each step's `lesson` in a question, case or part."""
    for field in ("cases", "parts", "steps"):
        items = parent.get(field)
        for index, item in enumerate(items if isinstance(items, list) else ()):
            if not isinstance(item, dict):
                continue
            if field == "steps":
                yield (*field_path, field, index, "lesson"), item.get("lesson")
            else:
                yield from _iter_step_lessons(item, *field_path, field, index)


def qualify_id(bank_id: str, reference: str) -> str:
    """Prefix `reference` with `bank_id`, unless it already names a bank."""
    return reference if "/" in reference else f"{bank_id}/{reference}"
