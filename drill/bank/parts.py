"""The fields of each type of part, and of the steps that lead to a part's answer."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    BeforeValidator,
    Field,
    model_validator,
)

from drill.bank.base import StrictModel, TemplateField
from drill.bank.fields import (
    ConditionField,
    FormulaField,
    Id,
    OneOrMore,
    Reference,
    TextField,
    coerce_lowercase,
)
from drill.bank.yaml_lint import format_colon_advice
from drill.core.errors import suggest_spelling
from drill.core.limits import MAX_WORKING_LINES

MAX_STEP_COUNT = 20


class ChoiceItem(StrictModel):
    """One of `choices`. A bare text is a wrong choice."""

    text: TextField
    """What the learner reads."""
    correct: ConditionField = "false"
    """`true`, or a formula such as `test.p < 0.05`."""
    why: TextField | None = None
    """Shown after answering: why this choice is right, or what misleads people into it."""
    follow: ConditionField | None = None
    """A version of `correct` that uses the learner's earlier answers, named by their part ids."""


class MistakeSpec(StrictModel):
    """One of `mistakes`: a wrong answer worth explaining."""

    answer: FormulaField
    """The formula that gives the wrong answer."""
    why: TextField
    """What went wrong, and what to do instead."""
    name: TextField | None = None
    """A short name for this mistake in reports. The default is the start of `why`."""


class PromptBase(StrictModel):
    """The fields shared by questions and parts."""

    id: Id
    """Letters, digits, `-`, `_` and `.`. History follows a question's id, so keep it."""
    prompt: TextField
    """What is asked: Markdown with `$maths$` and `{{ formula }}` placeholders."""


class PartSpecBase(PromptBase):
    """What every type of part states about itself."""

    working_lines: Annotated[int, Field(ge=0, le=MAX_WORKING_LINES)] | None = None
    """Lines of space on paper. The default is 2 for `numeric`, 4 for `open`, and otherwise 0."""

    @abstractmethod
    def iter_template_fields(self) -> Iterator[TemplateField]:
        """Yield the fields, other than the prompt, that contain prose or a formula."""


def _coerce_choice(value: Any) -> Any:
    if isinstance(value, dict) and "text" not in value:
        has_choice_field = any(suggest_spelling(name, ChoiceItem.model_fields) for name in value)
        if not has_choice_field:
            raise ValueError(format_colon_advice(value))
    return {"text": value} if isinstance(value, str) else value


_ChoiceOrText = Annotated[
    ChoiceItem, BeforeValidator(_coerce_choice, json_schema_input_type=ChoiceItem | TextField)
]


class ChoicePartSpec(PartSpecBase):
    """`type: choice`: pick from a list."""

    type: Literal["choice"]
    choices: Annotated[list[_ChoiceOrText], Field(min_length=2, max_length=26)]
    """From 2 to 26 choices."""
    many: bool = False
    """Whether several may be right. The learner must then pick exactly those."""
    shuffle: bool = True
    """Whether the order changes at each showing."""
    show: Annotated[int, Field(ge=2)] | None = None
    """How many of the choices to draw at each showing. Without `many`, one of them is right."""

    @model_validator(mode="after")
    def _validate_show(self) -> Self:
        if self.show and self.show > len(self.choices):
            raise ValueError(
                f"`show` is {self.show}, but there are only {len(self.choices)} choices. "
                "Add choices, or lower `show`."
            )
        if self.show and any(choice.follow for choice in self.choices):
            raise ValueError(
                "`show` could leave out the choice that `follow` makes right. "
                "Remove one of the two fields."
            )
        return self

    def iter_template_fields(self) -> Iterator[TemplateField]:
        for index, choice in enumerate(self.choices):
            yield TemplateField(("choices", index, "text"), choice.text)
            yield TemplateField(("choices", index, "why"), choice.why)
            yield TemplateField(("choices", index, "correct"), choice.correct, is_prose=False)
            yield TemplateField(("choices", index, "follow"), choice.follow, is_prose=False)


class OpenPartSpec(PartSpecBase):
    """`type: open`: answered in writing, and marked by the learner."""

    type: Literal["open"]
    answer: TextField
    """The model answer."""
    points: OneOrMore[TextField] = Field(default_factory=list)
    """What a good answer covers."""

    def iter_template_fields(self) -> Iterator[TemplateField]:
        yield TemplateField(("answer",), self.answer)
        for index, point in enumerate(self.points):
            yield TemplateField(("points", index), point)


class TextPartSpec(PartSpecBase):
    """`type: text`: a word or a short phrase."""

    type: Literal["text"]
    accept: Annotated[OneOrMore[TextField], Field(min_length=1)]
    """The answers that count, ignoring case and spacing. The first is shown as the key."""

    def iter_template_fields(self) -> Iterator[TemplateField]:
        for index, accepted in enumerate(self.accept):
            yield TemplateField(("accept", index), accepted)


_AnswerKind = Literal["number", "count", "statistic", "p", "sample_size", "interval"]


# A `type` alias is evaluated lazily, and the step classes are subclasses of those that use it.
type TypedStep = Annotated[StepSpec, Field(discriminator="type"), BeforeValidator(_coerce_step)]


class SteppedPartSpec(PartSpecBase):
    """The base class of the types of part that may have steps."""

    steps: Annotated[list[TypedStep], Field(max_length=MAX_STEP_COUNT)] = Field(
        default_factory=list
    )
    """Sub-questions that lead to the answer. A learner asks for them as for a hint."""


class NumericPartSpec(SteppedPartSpec):
    """`type: numeric`: a number or an interval, computed for each showing."""

    type: Literal["numeric"]
    answer: FormulaField
    """A formula giving a number, or two for an interval."""
    kind: Annotated[_AnswerKind, BeforeValidator(coerce_lowercase)] | None = None
    """The kind of answer, which sets the accepted range. A procedure's result needs none."""
    decimals: Annotated[int, Field(ge=0, le=12)] | None = None
    """The decimal places to ask for."""
    tolerance: FormulaField | None = None
    """Accept the key ± this amount. It is a formula, or a percentage of the key such as `2%`."""
    accept: FormulaField | None = None
    """Replaces the band with `[min, max]` or a list of such ranges, for each end of the key."""
    method: Annotated[Id, BeforeValidator(coerce_lowercase)] | None = None
    """The method to ask for, such as `percentile`. Without it, every valid method is accepted."""
    unit: TextField | None = None
    """The answer's unit, which the learner may type. With `%`, `8.5` and `8.5%` both mean 8.5."""
    mistakes: list[MistakeSpec] = Field(default_factory=list)
    """Wrong answers to explain, beyond those that procedures already know."""
    follow: FormulaField | None = None
    """A version of `answer` that uses the learner's earlier answers, named by their part ids."""

    @model_validator(mode="after")
    def _validate_single_band(self) -> Self:
        if self.tolerance and self.accept:
            raise ValueError(
                "`tolerance` and `accept` both set the band. Remove one of the two fields."
            )
        return self

    def iter_template_fields(self) -> Iterator[TemplateField]:
        tolerance = self.tolerance and self.tolerance.rstrip("% ")
        yield TemplateField(("answer",), self.answer, is_prose=False)
        yield TemplateField(("tolerance",), tolerance, is_prose=False)
        yield TemplateField(("accept",), self.accept, is_prose=False)
        yield TemplateField(("follow",), self.follow, is_prose=False)
        yield TemplateField(("unit",), self.unit)
        for index, mistake in enumerate(self.mistakes):
            yield TemplateField(("mistakes", index, "answer"), mistake.answer, is_prose=False)
            yield TemplateField(("mistakes", index, "why"), mistake.why)


# Not a `type` alias, which `get_args` would not expand.
PartSpec = ChoicePartSpec | OpenPartSpec | TextPartSpec | NumericPartSpec


class StepSpecBase(StrictModel):
    """One of `steps`. It has a `prompt` and the fields of its type, which is `numeric` by default.

    A subclass removes an inherited field by redeclaring it as a `ClassVar`.
    """

    lesson: Reference | None = None
    """The lesson that teaches this step, as `id` or `bank/id`."""


class NumericStepSpec(StepSpecBase, NumericPartSpec):
    """A step that is answered with a number or an interval."""

    type: Literal["numeric"] = "numeric"
    id: ClassVar[str] = ""  # type: ignore[misc]
    follow: ClassVar[None] = None  # type: ignore[misc]
    steps: ClassVar[list[Any]] = []  # type: ignore[misc]


class ChoiceStepSpec(StepSpecBase, ChoicePartSpec):
    """A step that is answered by picking from a list."""

    id: ClassVar[str] = ""  # type: ignore[misc]

    @model_validator(mode="after")
    def _reject_follow(self) -> Self:
        if any(choice.follow for choice in self.choices):
            raise ValueError(
                "A step is marked at once, so its choices take no `follow`. Remove it."
            )
        return self


class TextStepSpec(StepSpecBase, TextPartSpec):
    """A step that is answered with a word or a short phrase."""

    id: ClassVar[str] = ""  # type: ignore[misc]


def _coerce_step(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if value.get("type") == "open":
        raise ValueError(
            "A step cannot have `type: open`, because drill must mark it. "
            "Use `type: choice` or `type: text`, or make it a part."
        )
    return {"type": "numeric"} | value


StepSpec = NumericStepSpec | ChoiceStepSpec | TextStepSpec


def get_step_specs(part: PartSpecBase) -> list[StepSpec]:
    """Return the `steps` of `part`, which is empty for a type that takes none."""
    return part.steps if isinstance(part, SteppedPartSpec) else []
