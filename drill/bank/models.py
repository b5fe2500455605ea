"""The fields of a bank and of its questions."""

from pathlib import PurePosixPath, PureWindowsPath
from typing import Annotated, Any, Literal, get_args

from pydantic import (
    AfterValidator,
    Discriminator,
    Field,
    Tag,
    model_validator,
)
from pydantic.json_schema import SkipJsonSchema

from drill.bank.base import FieldPath, StrictModel, TemplateField
from drill.bank.cases import has_cases, merge_shared_fields
from drill.bank.fields import (
    CommaSeparated,
    DateField,
    FormulaField,
    Id,
    OneOrMore,
    Reference,
    TextField,
    VariableName,
)
from drill.bank.lessons import Knob, Lesson
from drill.bank.parts import (
    ChoiceItem,
    ChoicePartSpec,
    MistakeSpec,
    NumericPartSpec,
    OpenPartSpec,
    PartSpec,
    PromptBase,
    StepSpec,
    TextPartSpec,
    get_step_specs,
)
from drill.core.question_types import MAX_DIFFICULTY, compute_default_difficulty

FORMAT_VERSION = 1
SINGLE_PART_ID = "answer"
MAX_CASE_COUNT = 50


class QuestionBase(PromptBase):
    """Any question."""

    tags: CommaSeparated[TextField] = Field(default_factory=list)
    """Topics, for `drill study TAG` and for reports."""
    lesson: Id | None = None
    """The id of a lesson in this bank, offered before the question is first met."""
    group: Id | None = None
    """A name for questions that give away each other's answers. Only one is asked in a day."""
    difficulty: Annotated[float, Field(ge=-MAX_DIFFICULTY, le=MAX_DIFFICULTY)] | None = None
    """In log odds: at 0 a typical learner's first answer is correct half the time, and at 1, 27%
    of the time. The default is 0, or 0.3 for a numeric question, and more for several parts."""
    let: dict[VariableName, FormulaField] = Field(default_factory=dict)
    """Names and their formulas, evaluated in order. Random draws happen only here."""
    require: OneOrMore[TextField] = Field(default_factory=list)
    """Conditions that the drawn values must meet. If one fails, they are drawn again."""
    data: CommaSeparated[VariableName] = Field(default_factory=list)
    """The names in `let` that the learner can use in the scratchpad and save as CSV."""
    hints: OneOrMore[TextField] = Field(default_factory=list)
    """Shown one at a time on request. A right answer after a hint is graded shaky."""
    solution: TextField | None = None
    """The worked solution, shown after answering."""
    was: CommaSeparated[Reference] = Field(default_factory=list)
    """Former ids, as `id` or `bank/id`, whose history this question takes over."""


class ChoiceQuestion(QuestionBase, ChoicePartSpec):
    pass


class OpenQuestion(QuestionBase, OpenPartSpec):
    pass


class TextQuestion(QuestionBase, TextPartSpec):
    pass


class NumericQuestion(QuestionBase, NumericPartSpec):
    pass


class PartsQuestion(QuestionBase):
    """`type: parts`: several answers about one draw, with feedback after the last."""

    type: Literal["parts"]
    parts: Annotated[
        list[Annotated[PartSpec, Field(discriminator="type")]], Field(min_length=1, max_length=100)
    ]
    """Each has an `id`, a `prompt`, one of the other four types, and that type's fields."""


# Not a `type` alias, which `get_args` would not expand.
Question = ChoiceQuestion | OpenQuestion | TextQuestion | NumericQuestion | PartsQuestion
_TypedQuestion = Annotated[Question, Field(discriminator="type")]


class MultiCaseQuestion(StrictModel):
    """A question with `cases`. Once it is read, each case is a whole question."""

    cases: Annotated[list[_TypedQuestion], Field(min_length=1, max_length=MAX_CASE_COUNT)]
    """Alternative versions, of which each showing has one.

    A case holds any field but `id`, `type`, `tags`, `lesson`, `group`, `difficulty` and `was`, and
    shares those on the question itself.
    """

    @model_validator(mode="before")
    @classmethod
    def _merge_shared_fields(cls, question: dict[str, Any]) -> dict[str, Any]:
        cases = question["cases"]
        if isinstance(cases, list):
            cases = [merge_shared_fields(case, question) for case in cases]
        return {"cases": cases}

    @property
    def id(self) -> str:
        return self.cases[0].id


# One item of a bank's `questions`. The editor's schema for cases is made in `bank.schema`.
type QuestionEntry = Question | MultiCaseQuestion
TaggedQuestionEntry = Annotated[
    Annotated[_TypedQuestion, Tag("one")]
    | Annotated[SkipJsonSchema[MultiCaseQuestion], Tag("several")],
    Discriminator(lambda entry: "several" if has_cases(entry) else "one"),
]


def get_cases(entry: QuestionEntry) -> list[Question]:
    """Return the cases of `entry`. A question without `cases` is its own single case."""
    return entry.cases if isinstance(entry, MultiCaseQuestion) else [entry]


def _validate_relative_path(path: str) -> str:
    windows_path = PureWindowsPath(path)
    if windows_path.anchor or PurePosixPath(path).is_absolute() or ".." in windows_path.parts:
        raise ValueError(f"`{path}` is outside the bank's folder. Put the file beside the bank.")
    return path


def _validate_format_version(version: int) -> int:
    if version != FORMAT_VERSION:
        raise ValueError(f"This drill reads format {FORMAT_VERSION}, not {version}. Upgrade drill.")
    return version


class Bank(StrictModel):
    """The top of the file."""

    bank: Id
    """The bank's id. A question's full id is `bank/id`."""
    title: TextField
    """The bank's name, as learners see it."""
    questions: list[TaggedQuestionEntry]
    """The questions, in teaching order."""
    format: Annotated[int, AfterValidator(_validate_format_version)] = FORMAT_VERSION
    """The version of this format."""
    opens: DateField | None = None
    """A date, such as 2027-02-01, before which its questions are not introduced."""
    lessons: list[Lesson] = Field(default_factory=list)
    """The lessons, in reading order."""
    tables: dict[VariableName, Annotated[TextField, AfterValidator(_validate_relative_path)]] = (
        Field(default_factory=dict)
    )
    """Names for CSV files in the bank's folder. A column is read as `name.column`."""


def _index_by_type(union: object) -> dict[str, Any]:
    return {get_args(model.model_fields["type"].annotation)[0]: model for model in get_args(union)}


PART_TYPES: dict[str, type[PartSpec]] = _index_by_type(PartSpec)
QUESTION_TYPES: dict[str, type[Question]] = _index_by_type(Question)
STEP_TYPES: dict[str, type[StepSpec]] = _index_by_type(StepSpec)
_MODELS: list[type[StrictModel]] = [
    Bank,
    MultiCaseQuestion,
    Lesson,
    Knob,
    ChoiceItem,
    MistakeSpec,
    *QUESTION_TYPES.values(),
]
FIELD_NAMES = frozenset(name for model in _MODELS for name in model.model_fields)


def list_parts(question: Question) -> list[tuple[FieldPath, PartSpec]]:
    """Return each part of `question` with its field path. A simple question is its only part."""
    if isinstance(question, PartsQuestion):
        return [(("parts", index), part) for index, part in enumerate(question.parts)]
    return [((), question)]


def list_steps(question: Question) -> list[tuple[FieldPath, StepSpec]]:
    """Return the steps of every part of `question`, each with its field path."""
    return [
        ((*part_path, "steps", index), step)
        for part_path, part in list_parts(question)
        for index, step in enumerate(get_step_specs(part))
    ]


def get_difficulty(question: Question) -> float:
    """Return the `difficulty` of `question`, or the default for its type and parts."""
    if question.difficulty is None:
        return compute_default_difficulty(question.type, len(list_parts(question)))
    return question.difficulty


def list_template_fields(
    item: Question | Lesson, *, with_steps: bool = True
) -> list[TemplateField]:
    """Return every non-empty field of `item`, except `let`, that is evaluated for each variant."""
    if isinstance(item, Lesson):
        return [TemplateField(("text",), item.text)]
    fields = [TemplateField(("prompt",), item.prompt), TemplateField(("solution",), item.solution)]
    fields += [TemplateField(("hints", index), hint) for index, hint in enumerate(item.hints)]
    fields += [
        TemplateField(("require", index), condition, False)
        for index, condition in enumerate(item.require)
    ]
    for part_path, part in [*list_parts(item), *(list_steps(item) if with_steps else ())]:
        if part_path:
            fields.append(TemplateField((*part_path, "prompt"), part.prompt))
        for field in part.iter_template_fields():
            fields.append(
                TemplateField((*part_path, *field.field_path), field.text, field.is_prose)
            )
    return [field for field in fields if field.text]
