"""The permanent record of one answer: the body of a `review` event.

A body may come from another machine, so only the fields that replay reads are validated strictly.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from string import ascii_lowercase
from typing import Any, NamedTuple, Self, TypeGuard

from drill.core.grades import GRADES, Grade
from drill.core.question_types import TYPE_FACTS, get_type_facts


class SessionMode(StrEnum):
    """The modes that this release writes. `Review.mode` can also hold a later release's."""

    STUDY = "study"
    PRACTICE = "practice"
    QUIZ = "quiz"
    PLACEMENT = "placement"
    # A spot check that was not missed. It occurs within a session whose mode is STUDY.
    CHECK = "check"


def _to_optional_str(value: object) -> str | None:
    return value if isinstance(value, str) else None


def to_optional_int(value: object) -> int | None:
    """Return `value` if it is an integer, and otherwise None."""
    return value if isinstance(value, int) else None


def _to_optional_float(value: object) -> float | None:
    return value if isinstance(value, int | float) else None


def _is_list(value: object) -> TypeGuard[list[object]]:
    return type(value) is list


class RubricItemResult(NamedTuple):
    """One rubric item of a model answer, and whether the learner marked it as covered."""

    item_index: int
    text: str
    is_covered: bool


@dataclass(slots=True)
class PartRecord:
    """The stored answer to one part. `details` holds the fields specific to the part's type.

    `response` is the learner's text, or None for "I don't know", and `display_text` is that
    response as it was interpreted. `prompt` is a document as JSON.
    """

    id: str
    type: str
    key: object
    prompt: object
    response: str | None
    display_text: str
    verdict: str
    mistake: str | None
    details: Mapping[str, object] = field(default_factory=dict)

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        return cls(
            fields["id"],
            _to_optional_str(fields.get("type")) or "",
            fields.get("key"),
            fields.get("prompt"),
            _to_optional_str(fields.get("typed")),
            _to_optional_str(fields.get("given")) or "",
            fields["verdict"],
            fields.get("mistake"),
            fields,
        )

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            "type": self.type,
            "key": self.key,
            **self.details,
            "prompt": self.prompt,
            "typed": self.response,
            "given": self.display_text,
            "verdict": self.verdict,
            "mistake": self.mistake,
        }

    @property
    def is_self_marked(self) -> bool:
        return get_type_facts(self.type).is_self_marked

    @property
    def choices(self) -> dict[str, str]:
        """The text of each choice by letter, in the order shown."""
        texts = self.details.get("choices")
        return dict(zip(ascii_lowercase, map(str, texts), strict=False)) if _is_list(texts) else {}

    def _iter_selected_choices(self) -> Iterator[tuple[int, str, str]]:
        order = self.details.get("order")
        selected_indices = self.details.get("chosen")
        if _is_list(order) and _is_list(selected_indices):
            for index, (letter, text) in zip(order, self.choices.items(), strict=False):
                if isinstance(index, int) and index in selected_indices:
                    yield index, letter, text

    def list_selected_choices(self) -> list[tuple[int, str]]:
        """Return the authored index and the text of each selected choice."""
        return [(index, text) for index, _, text in self._iter_selected_choices()]

    def list_wrong_choices(self) -> list[tuple[int, str]]:
        """Return the authored index and the text of each selected choice that is not in the key."""
        if not _is_list(key := self.key):
            return []
        return [
            (index, text)
            for index, letter, text in self._iter_selected_choices()
            if letter not in key
        ]

    @property
    def parsed_values(self) -> list[float]:
        """The parsed number, or the two bounds, of a numeric answer. Empty in older logs."""
        value = self.details.get("value")
        values = value if _is_list(value) else [value]
        return [number for number in values if isinstance(number, float)]

    @property
    def rubric_results(self) -> list[RubricItemResult]:
        """The result for each rubric item.

        Empty unless the part is open and was marked by rubric.
        """
        covered_indices = self.details.get("ticked")
        if not _is_list(covered_indices) or not _is_list(
            rubric_items := self.details.get("points")
        ):
            return []
        return [
            RubricItemResult(index, str(text), index in covered_indices)
            for index, text in enumerate(rubric_items)
        ]

    @property
    def key_text(self) -> str:
        values = self.key if _is_list(self.key) else [self.key]
        texts = [f"{value:.6g}" if isinstance(value, float) else str(value) for value in values]
        return (" to " if self.type == "numeric" else ", ").join(texts)

    @property
    def full_key_text(self) -> str:
        """The key, with the text of each right choice after its letter."""
        if not _is_list(key := self.key) or not self.choices:
            return self.key_text
        return "; ".join(
            f"{letter}) {text}" for letter, text in self.choices.items() if letter in key
        )


@dataclass(slots=True)
class Review:
    """The body of a `review` event: one answer to one question.

    `seconds` is the time spent answering, and `reading_seconds` the time spent on what preceded it;
    both may be None. The displayed text is stored, since a seed may draw other numbers under
    another numpy version. A placement answer or a spot check names its `lesson`, and a spot check
    also has `check_of`, the id of the event that marked the lesson as known. `assignment` is the id
    of the event that started this answer's attempt. `topic` is the question's lesson, which with
    `difficulty` is an input of the learner model, and `predicted` is that model's probability of a
    correct answer. Release 0.2.0 stored none of those three.
    """

    session: str
    mode: str
    attempt: int
    retry_of: str | None
    seconds: float | None
    reading_seconds: float | None
    seed: int | None
    revision: str
    type: str
    tags: list[str]
    hint_count: int
    grade: Grade
    prompt: object
    parts: list[PartRecord]
    case: int | None = None
    lesson: str | None = None
    check_of: str | None = None
    assignment: str | None = None
    data_fingerprint: str | None = None
    topic: str | None = None
    difficulty: float | None = None
    predicted: float | None = None

    @classmethod
    def from_json(cls, body: Mapping[str, Any]) -> Self:
        """Create a review from a `body` that has passed `is_review`."""
        return cls(
            _to_optional_str(body.get("sitting")) or "",
            body["mode"],
            body["attempt"],
            body.get("retry_of"),
            body["seconds"],
            body["reading"],
            to_optional_int(body.get("seed")),
            _to_optional_str(body.get("revision")) or "",
            body["type"],
            [str(tag) for tag in body["tags"]],
            to_optional_int(body.get("hints")) or 0,
            body["grade"],
            body.get("prompt"),
            [PartRecord.from_json(part) for part in body["parts"]],
            to_optional_int(body.get("case")),
            _to_optional_str(body.get("lesson")),
            _to_optional_str(body.get("check_of")),
            _to_optional_str(body.get("assignment")),
            _to_optional_str(body.get("data")),
            _to_optional_str(body.get("topic")),
            _to_optional_float(body.get("difficulty")),
            _to_optional_float(body.get("predicted")),
        )

    def to_json(self) -> dict[str, object]:
        body: dict[str, object] = {"sitting": self.session, "mode": self.mode}
        body["attempt"] = self.attempt
        optional_fields = {
            "retry_of": self.retry_of,
            "case": self.case,
            "lesson": self.lesson,
            "check_of": self.check_of,
            "assignment": self.assignment,
            "data": self.data_fingerprint,
            "topic": self.topic,
        }
        body |= {name: value for name, value in optional_fields.items() if value}
        if self.predicted is not None:
            body |= {"difficulty": self.difficulty, "predicted": self.predicted}
        return body | {
            "seconds": self.seconds,
            "reading": self.reading_seconds,
            "seed": self.seed,
            "revision": self.revision,
            "type": self.type,
            "tags": self.tags,
            "hints": self.hint_count,
            "grade": self.grade,
            "prompt": self.prompt,
            "parts": [part.to_json() for part in self.parts],
        }


_SELF_MARKED_TYPES = ", ".join(
    f"'{name}'" for name, facts in TYPE_FACTS.items() if facts.is_self_marked
)
# For a row of the events table: whether `PartRecord.is_self_marked` holds for any of its parts.
IS_SELF_MARKED_SQL = (
    "kind = 'review' and exists (select 1 from json_each(body, '$.parts') as part"
    f" where part.type = 'object' and json_extract(part.value, '$.type') in ({_SELF_MARKED_TYPES}))"
)


def get_retried_review_id(body: Mapping[str, Any]) -> str | None:
    """Return the id of the review that `body` is a retry of, or None."""
    return _to_optional_str(body.get("retry_of"))


def has_missed_rubric_item(body: Mapping[str, Any]) -> bool:
    """Return whether any rubric item in the review `body` is not covered."""
    rubric_parts = (PartRecord.from_json(part) for part in body["parts"] if "ticked" in part)
    return any(not result.is_covered for part in rubric_parts for result in part.rubric_results)


def _is_duration(value: Any) -> bool:
    return value is None or (type(value) in (int, float) and 0 <= value < 1e12)


def _is_part(part: Any) -> bool:
    if type(part) is not dict or type(part.get("id")) is not str:
        return False
    mistake = part.get("mistake")
    selected_indices = part.get("chosen")
    return (
        type(part.get("verdict")) is str
        and (mistake is None or type(mistake) is str)
        and (
            selected_indices is None
            or (
                type(selected_indices) is list
                and all(type(index) is int for index in selected_indices)
            )
        )
    )


def is_review(body: dict[str, Any]) -> bool:
    """Return whether the fields of `body` that replay relies on are valid. May raise `KeyError`."""
    return (
        body["grade"] in GRADES
        and type(body["mode"]) is type(body["type"]) is type(body.get("retry_of", "")) is str
        and type(body["attempt"]) is int
        and type(body["parts"]) is type(body["tags"]) is list
        and _is_duration(body["seconds"])
        and _is_duration(body["reading"])
        and all(map(_is_part, body["parts"]))
    )
