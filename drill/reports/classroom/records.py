"""A class's analysis and scores, as records for JSON and as rows for a spreadsheet."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from drill.reports.classroom.analysis import ClassAnalysis
from drill.reports.classroom.gradebook import Gradebook
from drill.reports.classroom.item_evidence import ItemEvidence

_FIRST_COLUMNS = ("kind", "learner", "question", "idea", "finding")


def iter_records(analysis: ClassAnalysis, gradebook: Gradebook) -> Iterator[dict[str, Any]]:
    """Yield every row of `analysis` and every score as a record, whose `kind` names its table."""
    tables: dict[str, Sequence[object]] = {
        "learner": analysis.learners,
        "question": analysis.questions,
        "idea": analysis.ideas,
        "slip": analysis.wrong_answers,
        "point": analysis.missed_items,
        "flag": analysis.flags,
        "remark": analysis.regrades,
    }
    for kind, rows in tables.items():
        for row in rows:
            fields = {name: _to_json_value(value) for name, value in vars(row).items()}
            if isinstance(evidence := fields.pop("evidence", None), ItemEvidence):
                fields |= evidence.to_json()
            yield {"kind": kind} | fields
    for score in gradebook.scores:
        yield {"kind": "score"} | score.to_json()


def _to_json_value(value: object) -> object:
    if isinstance(value, date):
        return value.isoformat()
    return round(value, 6) if isinstance(value, float) else value


def iter_spreadsheet_rows(
    analysis: ClassAnalysis, gradebook: Gradebook
) -> Iterator[Sequence[object]]:
    """Yield a header and then the records as rows.

    Points per question do not fit in one cell, so only the gradebook's CSV has them.
    """
    rows = list(iter_records(analysis, gradebook))
    field_names = (name for row in rows for name in row if name != "questions")
    columns = list(dict.fromkeys([*_FIRST_COLUMNS, *field_names]))
    yield columns
    for row in rows:
        yield [
            str(cell).upper() if isinstance(cell := row.get(name), bool) else cell
            for name in columns
        ]
