"""The assignment format. Each field's docstring is its entry in the schema and the reference."""

from datetime import date, datetime
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from drill.bank.base import StrictModel
from drill.bank.fields import CommaSeparated, Id, Reference, TextField
from drill.core.deadlines import parse_date_or_time
from drill.core.errors import DrillError
from drill.core.limits import MAX_ASSIGNED_QUESTIONS


class AssignedItem(StrictModel):
    """One of an assignment's `questions`. A bare id is that question, for one point."""

    question: Reference | None = None
    """A question's full id, `bank/id`."""
    pick: Annotated[int, Field(ge=1, le=MAX_ASSIGNED_QUESTIONS)] = 1
    """How many questions each learner draws from the topics in `from`."""
    topics: CommaSeparated[TextField] = Field(default_factory=list, alias="from")
    """Banks, tags, lessons or questions to draw from. Open questions are never drawn."""
    points: Annotated[float, Field(ge=0, le=10_000, allow_inf_nan=False)] = 1
    """The points for each question. Its parts share them equally."""

    @model_validator(mode="after")
    def _validate_single_source(self) -> Self:
        if self.question and self.model_fields_set & {"pick", "topics"}:
            raise ValueError("Give either `question`, or `pick` and `from`, but not both.")
        if not self.question and not self.topics:
            raise ValueError("Name a `question`, or say which topics to pick `from`.")
        return self


def _coerce_item(value: Any) -> Any:
    return {"question": value} if isinstance(value, str) else value


def _parse_time(value: Any) -> Any:
    if not isinstance(value, str):
        raise ValueError("Write a date such as 2027-03-14, or a time such as 2027-03-14 17:00.")
    try:
        return parse_date_or_time(value)
    except DrillError as error:
        raise ValueError(str(error)) from None


_DateOrTime = Annotated[
    datetime | date, BeforeValidator(_parse_time), WithJsonSchema({"type": "string"})
]
_ItemOrReference = Annotated[
    AssignedItem, BeforeValidator(_coerce_item, json_schema_input_type=AssignedItem | Reference)
]


class AssignmentFile(StrictModel):
    """The top of an assignment's file."""

    assignment: Id
    """The assignment's id, under which attempts are recorded. Keep it once learners have begun."""
    title: TextField
    """Its name, as learners see it."""
    questions: Annotated[
        list[_ItemOrReference], Field(min_length=1, max_length=MAX_ASSIGNED_QUESTIONS)
    ]
    """The questions, in the order in which they are asked."""
    instructions: TextField | None = None
    """Shown before the first question."""
    opens: _DateOrTime | None = None
    """The date, or date and time, from which it can be taken. A date starts at 04:00, and a time
    needs the `timezone` in course.toml."""
    due: _DateOrTime | None = None
    """The date, or date and time, of its deadline. A date ends at 04:00 the next morning. A later
    answer is allowed, and is marked late."""
    minutes: Annotated[float, Field(ge=1, le=1440)] | None = None
    """A time limit in minutes. It runs from the start, even if the learner quits."""


ASSIGNMENT_FIELDS = frozenset(
    field.alias or name
    for model in (AssignmentFile, AssignedItem)
    for name, field in model.model_fields.items()
)
