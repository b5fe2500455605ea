"""The data model of published output: printed papers, and quizzes that a platform draws from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from drill.core.errors import DrillError
from drill.library.assignments import Assignment
from drill.questions.variant import Variant

MAX_OUTPUT_BYTES = 200 * 2**20


def check_output_size(byte_count: int) -> None:
    """Raise `DrillError` if `byte_count` exceeds `MAX_OUTPUT_BYTES`."""
    if byte_count > MAX_OUTPUT_BYTES:
        raise DrillError(
            f"The output is over the limit of {MAX_OUTPUT_BYTES >> 20} MB for a published file. "
            "Publish fewer variants or students at a time, or use smaller images or data."
        )


def encode_chunks(chunks: Iterable[str]) -> Iterator[bytes]:
    """Encode `chunks` as UTF-8, and raise once their total exceeds `MAX_OUTPUT_BYTES`."""
    byte_count = 0
    for chunk in chunks:
        content = chunk.encode(errors="backslashreplace")
        byte_count += len(content)
        check_output_size(byte_count)
        yield content


class PaperQuestion(NamedTuple):
    """A variant on a paper, with its points."""

    variant: Variant
    points: float


class Paper(NamedTuple):
    """One version of a printed exam. `version` counts from 1."""

    version: int
    questions: list[PaperQuestion]

    @property
    def variants(self) -> list[Variant]:
        return [question.variant for question in self.questions]


class QuizSlot(NamedTuple):
    """One position in a quiz. Each student gets one of its `variants`."""

    name: str
    variants: list[Variant]
    points: float


class PlatformQuiz(NamedTuple):
    """A quiz for a platform.

    `version` counts from 1, and is None if all students take the same quiz.
    """

    assignment: Assignment
    slots: list[QuizSlot]
    is_whole_bank: bool
    version: int | None = None

    @property
    def title(self) -> str:
        if self.version is None:
            return self.assignment.title
        return f"{self.assignment.title} (version {self.version})"

    @property
    def variants(self) -> Iterator[Variant]:
        for slot in self.slots:
            yield from slot.variants
