"""A learner's first answer to a question, reduced to the fields that a class report uses."""

from typing import NamedTuple

from drill.core.question_types import get_type_facts
from drill.progress.attempts import compute_earned_share
from drill.progress.review import PartRecord, Review, RubricItemResult

MAX_ANSWER_TEXT_LENGTH = 80


class PartResponse(NamedTuple):
    """The answer to one part. `display_text` is None for "I don't know".

    `selected_choices` holds the authored index and the text of each selected choice, and
    `wrong_choices` the wrong ones among them. `value` is the number in a wrong numeric answer.
    """

    part: str
    type: str
    verdict: str
    display_text: str | None
    value: float | None
    key: object
    mistake: str | None
    selected_choices: tuple[tuple[int, str], ...]
    wrong_choices: tuple[tuple[int, str], ...]
    rubric_results: tuple[RubricItemResult, ...]


class FirstAttempt(NamedTuple):
    """A first answer as drill marked it. A learner's "I was right" only sets `is_disputed`.

    `share` is the fraction of the question's points that it earns, from 0 to 1.
    """

    is_right: bool
    share: float
    is_disputed: bool
    tags: tuple[str, ...]
    case: int | None
    responses: tuple[PartResponse, ...]
    type: str

    @property
    def is_self_marked(self) -> bool:
        return any(get_type_facts(response.type).is_self_marked for response in self.responses)


def _create_part_response(part: PartRecord) -> PartResponse:
    display_text = None if part.response is None else part.display_text[:MAX_ANSWER_TEXT_LENGTH]
    if part.type == "text" and part.response is not None:
        display_text = " ".join(part.response.casefold().split())[:MAX_ANSWER_TEXT_LENGTH]
    is_choice = part.type == "choice"
    numbers = part.parsed_values if part.type == "numeric" and part.verdict == "wrong" else []
    return PartResponse(
        part.id,
        part.type,
        part.verdict,
        display_text,
        numbers[0] if len(numbers) == 1 else None,
        part.key if part.type == "numeric" else None,
        part.mistake,
        tuple(part.list_selected_choices()) if is_choice else (),
        tuple(part.list_wrong_choices()) if is_choice and part.verdict == "wrong" else (),
        tuple(part.rubric_results) if part.is_self_marked else (),
    )


def create_first_attempt(review: Review, *, is_disputed: bool) -> FirstAttempt:
    """Reduce `review` to a `FirstAttempt`."""
    responses = tuple(map(_create_part_response, review.parts))
    return FirstAttempt(
        review.grade != "miss",
        compute_earned_share(review.parts),
        is_disputed,
        tuple(review.tags),
        review.case,
        responses,
        review.type,
    )
