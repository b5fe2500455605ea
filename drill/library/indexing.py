"""Conversion of a loaded bank or assignment to index rows."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from drill.bank.assignment import AssignmentFile
from drill.bank.cases import QUESTION_LEVEL_FIELDS
from drill.bank.models import (
    Bank,
    MultiCaseQuestion,
    QuestionEntry,
    get_cases,
    get_difficulty,
    list_parts,
    list_template_fields,
)
from drill.bank.references import qualify_id
from drill.core.question_types import TYPE_FACTS
from drill.document.plain import render_plain_line
from drill.library.catalogue import AssignmentEntry, BankEntry, ItemEntry, LessonEntry


def create_bank_entry(file: Path, bank: Bank) -> BankEntry:
    """Create the index entry of `bank`, which was loaded from `file`."""
    # All of a question's cases agree on the fields that are read here.
    questions = [get_cases(entry)[0] for entry in bank.questions]
    positions = defaultdict(list)
    for index, question in enumerate(questions):
        positions[question.lesson].append(index)
    return BankEntry(
        file,
        bank.bank,
        bank.title,
        ids=[f"{bank.bank}/{question.id}" for question in questions],
        types=[question.type for question in questions],
        difficulties=[round(100 * get_difficulty(question)) for question in questions],
        tables=bank.tables,
        former=[
            (qualify_id(bank.bank, was), index)
            for index, question in enumerate(questions)
            for was in question.was
        ],
        lessons=[
            LessonEntry(
                f"{bank.bank}/{lesson.id}",
                render_plain_line(lesson.title),
                bool(lesson.knobs),
                [qualify_id(bank.bank, need) for need in lesson.needs],
                positions[lesson.id],
            )
            for lesson in bank.lessons
        ],
        tags=sorted({tag for question in questions for tag in question.tags}),
        groups={
            f"{bank.bank}/{question.id}": f"{bank.bank}/{question.group}"
            for question in questions
            if question.group
        },
        partly_open=[
            f"{bank.bank}/{entry.id}"
            for entry, question in zip(bank.questions, questions, strict=True)
            if question.type == "parts" and _has_open_part(entry)
        ],
        opens=str(bank.opens or ""),
    )


def _has_open_part(entry: QuestionEntry) -> bool:
    parts = (part for case in get_cases(entry) for _, part in list_parts(case))
    return any(TYPE_FACTS[part.type].is_self_marked for part in parts)


def create_assignment_entry(assignment: AssignmentFile) -> AssignmentEntry:
    """Create the index entry of `assignment`."""
    return AssignmentEntry(
        assignment.assignment,
        render_plain_line(assignment.title),
        assignment.instructions or "",
        assignment.opens.isoformat() if assignment.opens else "",
        assignment.due.isoformat() if assignment.due else "",
        assignment.minutes,
        [
            ItemEntry(item.question, item.topics, item.pick, item.points)
            for item in assignment.questions
        ],
    )


def _serialize_question(entry: QuestionEntry) -> str:
    """Serialise `entry`. The fields that its cases share are restored on the question."""
    if not isinstance(entry, MultiCaseQuestion):
        return entry.model_dump_json(exclude_unset=True)
    fields = entry.model_dump(mode="json", exclude_unset=True)
    first = fields["cases"][0]
    return json.dumps(
        {name: first[name] for name in QUESTION_LEVEL_FIELDS if name in first} | fields
    )


def iter_item_rows(bank: Bank) -> Iterator[tuple[str, str, int, str]]:
    """Yield the section, id, index and JSON of every question and lesson."""
    for index, question in enumerate(bank.questions):
        yield "questions", question.id, index, _serialize_question(question)
    for index, lesson in enumerate(bank.lessons):
        yield "lessons", lesson.id, index, lesson.model_dump_json(exclude_unset=True)


def iter_search_rows(bank: Bank) -> Iterator[tuple[int, str, str]]:
    """Yield the index of every question, its tags as JSON, and its searchable text."""
    for index, entry in enumerate(bank.questions):
        cases = get_cases(entry)
        fields = (field for case in cases for field in list_template_fields(case, with_steps=False))
        prose = (field.text or "" for field in fields if field.is_prose)
        search_text = "\n".join([f"{bank.bank}/{entry.id}", *cases[0].tags, *prose]).lower()
        yield index, json.dumps(cases[0].tags), search_text
