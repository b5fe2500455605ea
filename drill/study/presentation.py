"""The state of one question from its display to its grade."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import NamedTuple, assert_never

from drill.core.errors import DrillError
from drill.core.grades import Grade
from drill.document.figures import Document, serialize_document
from drill.progress.review import PartRecord
from drill.questions.marking import mark_next_part
from drill.questions.marks import FOUR_FIGURE_RULE, PartMark, RetryPolicy, compute_grade
from drill.questions.scratchpad import Scratchpad
from drill.questions.types import Part
from drill.questions.variant import Variant

type Calculation = tuple[str, Document | DrillError]


class InputKind(StrEnum):
    """The kind of a learner's input to an unfinished question."""

    ANSWER = auto()
    WRITE = auto()
    HINT = auto()
    CALCULATE = auto()
    STEP_BACK = auto()


class LearnerInput(NamedTuple):
    """One replayable input to an unfinished question."""

    kind: InputKind
    text: str = ""


@dataclass
class Presentation:
    """One delivery of a variant, with the learner's inputs and marks.

    `open_responses` maps part ids to submitted open answers. `first_try_marks` maps part ids to the
    first mark of each part retried under `retry_policy`. Replaying `inputs` rebuilds all of this
    state. `calculations` holds each scratchpad line with its result.
    """

    variant: Variant
    scratchpad: Scratchpad
    start_time: float = 0.0
    marks: list[PartMark] = field(default_factory=list)
    used_hint_count: int = 0
    open_responses: dict[str, str] = field(default_factory=dict)
    retry_policy: RetryPolicy = RetryPolicy.ALLOWED
    first_try_marks: dict[str, PartMark] = field(default_factory=dict)
    inputs: list[LearnerInput] = field(default_factory=list)
    calculations: list[Calculation] = field(default_factory=list)

    @property
    def part(self) -> Part | None:
        """The part to answer next."""
        return next(iter(self.variant.parts[len(self.marks) :]), None)

    @property
    def pending_response(self) -> str | None:
        """The open response that awaits self-marking."""
        return self.open_responses.get(self.part.id) if self.part else None

    @property
    def grade(self) -> Grade:
        grade = compute_grade(self.marks, self.used_hint_count)
        assert grade is not None
        return grade

    @property
    def lesson(self) -> str | None:
        return self.variant.lesson

    @property
    def needs_scratchpad(self) -> bool:
        """Whether the question has anything for the scratchpad to work on."""
        variant = self.variant
        return bool(variant.data) or any(part.is_arithmetic for part in variant.parts)

    @property
    def precision_rule(self) -> str:
        """The precision rule to show in advance if a near miss gets no retry."""
        has_numbers = any(part.is_arithmetic for part in self.variant.parts)
        return (
            FOUR_FIGURE_RULE if has_numbers and self.retry_policy is not RetryPolicy.ALLOWED else ""
        )

    @property
    def is_given_up(self) -> bool:
        return any(mark.response is None for mark in self.marks)

    def submit(self, response: str) -> PartMark:
        """Mark `response`, and advance to the next part unless this one must be asked again."""
        part = self.variant.parts[len(self.marks)]
        first_mark = self.first_try_marks.get(part.id)
        mark = mark_next_part(
            self.variant,
            self.marks,
            response,
            self.scratchpad.variables,
            self.retry_policy,
            first_mark,
        )
        if mark.verdict != "unreadable":
            self.inputs.append(LearnerInput(InputKind.ANSWER, response))
        if mark.verdict == "imprecise":
            self.first_try_marks[part.id] = mark
        if not mark.should_retry:
            if self.pending_response is not None:
                mark = replace(
                    mark, response=self.pending_response, display_text=self.pending_response
                )
            self.marks.append(mark)
        return mark

    def write_answer(self, text: str) -> None:
        """Submit `text` for the open part, which then awaits self-marking."""
        self.open_responses[self.variant.parts[len(self.marks)].id] = text
        self.inputs.append(LearnerInput(InputKind.WRITE, text))

    def take_hint(self) -> Document:
        """Count the next hint as used, and return it."""
        self.used_hint_count += 1
        self.inputs.append(LearnerInput(InputKind.HINT))
        return self.variant.hints[self.used_hint_count - 1]

    def step_back(self) -> None:
        """Discard the last mark, so that its part is asked again."""
        self.marks.pop()
        self.inputs.append(LearnerInput(InputKind.STEP_BACK))

    def calculate(self, line: str) -> Document:
        """Run `line` in the scratchpad. One that fails is kept too, since it advances the seed."""
        self.inputs.append(LearnerInput(InputKind.CALCULATE, line))
        try:
            result = self.scratchpad.run(line)
        except DrillError as error:
            self.calculations.append((line, DrillError(str(error))))
            raise
        self.calculations.append((line, result))
        return result

    def clear_scratchpad(self) -> None:
        self.scratchpad.variables.clear()
        self.calculations.clear()

    def replay_inputs(self, inputs: Iterable[LearnerInput]) -> None:
        for kind, text in inputs:
            match kind:
                case InputKind.ANSWER:
                    self.submit(text)
                case InputKind.WRITE:
                    self.write_answer(text)
                case InputKind.HINT:
                    self.take_hint()
                case InputKind.CALCULATE:
                    with suppress(DrillError):
                        self.calculate(text)
                case InputKind.STEP_BACK:
                    self.step_back()
                case _:
                    assert_never(kind)

    def give_up(self) -> None:
        """Mark all remaining parts as unanswered."""
        while self.part:
            self.marks.append(mark_next_part(self.variant, self.marks, None))

    def create_part_records(self) -> list[PartRecord]:
        """Create the log record of each marked part."""
        return [
            PartRecord(
                id=part.id,
                type=part.type,
                key=part.key_as_json,
                prompt=serialize_document(part.full_prompt),
                response=mark.response,
                display_text=mark.display_text,
                verdict=mark.verdict,
                mistake=mark.mistake,
                details=part.serialize_log_details(mark),
            )
            for part, mark in zip(self.variant.parts, self.marks, strict=True)
        ]
