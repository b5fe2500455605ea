"""The constants of each question type. This module imports neither pydantic nor numpy."""

from math import log
from typing import NamedTuple

_BASE_GUESS_RATE = 0.02
# Difficulties are in log odds.
MAX_DIFFICULTY = 5
_DIFFICULTY_PER_LOG_PART = 0.5


class TypeFacts(NamedTuple):
    """The constants of one question type.

    `usual_seconds` covers a question and any retry, until the learner's own pace is known.
    `guess_rate` is the probability of a correct answer from a learner who does not know the lesson.
    `difficulty` is the default for a question with one part.
    """

    usual_seconds: int
    guess_rate: float = _BASE_GUESS_RATE
    is_self_marked: bool = False
    difficulty: float = 0

    @property
    def is_guessable(self) -> bool:
        return self.guess_rate > _BASE_GUESS_RATE


# The bank index stores positions in this table, so append new types at the end.
TYPE_FACTS = {
    "choice": TypeFacts(usual_seconds=36, guess_rate=0.25),
    "open": TypeFacts(usual_seconds=105, is_self_marked=True),
    "text": TypeFacts(usual_seconds=30),
    "numeric": TypeFacts(usual_seconds=140, difficulty=0.3),
    "parts": TypeFacts(usual_seconds=210, difficulty=0.3),
}
_UNKNOWN_TYPE_FACTS = TypeFacts(usual_seconds=0)


def get_type_facts(type_name: str) -> TypeFacts:
    """Return the `TypeFacts` of `type_name`, or defaults for a type from a later release."""
    return TYPE_FACTS.get(type_name, _UNKNOWN_TYPE_FACTS)


def compute_default_difficulty(type_name: str, part_count: int) -> float:
    """Return the default difficulty, in log odds, of a `type_name` question.

    It accounts for all `part_count` parts having to be correct.
    """
    difficulty = get_type_facts(type_name).difficulty
    if part_count > 1:
        return round(difficulty + _DIFFICULTY_PER_LOG_PART * log(part_count), 2)
    return difficulty
