"""The evidence for judging a question: one learner's variant of it, and the class's answers."""

from collections import Counter
from dataclasses import dataclass

from drill.bank.models import SINGLE_PART_ID
from drill.document.figures import Document
from drill.document.plain import render_plain_text
from drill.progress.review import Review
from drill.reports.answers import render_review_prompt
from drill.reports.classroom.common_answers import CommonAnswer, find_common_answers
from drill.reports.classroom.learners import Classroom


@dataclass(frozen=True)
class ItemEvidence:
    """One learner's `review` of a question, with the class's `answers` to the same case."""

    review: Review
    answers: list[CommonAnswer]

    def to_json(self) -> dict[str, object]:
        review = self.review
        keys = {part.id: part.full_key_text for part in review.parts}
        responses = {part.id: part.display_text for part in review.parts}
        count_lines = (
            f"{_format_part_prefix(answer.part)}{answer.text} ({answer.answer_count} of "
            f"{answer.learner_count})"
            for answer in self.answers
        )
        return {
            "seed": review.seed,
            "case": review.case,
            "prompt": render_plain_text(self.prompt),
            "key": _join_part_texts(keys),
            "answer": _join_part_texts(responses),
            "commonest": "\n".join(count_lines),
        }

    @property
    def prompt(self) -> Document:
        return render_review_prompt(self.review)


def _format_part_prefix(part: str) -> str:
    return "" if part == SINGLE_PART_ID else f"{part}: "


def _join_part_texts(texts: dict[str, str]) -> str:
    return "\n".join(_format_part_prefix(part) + text for part, text in texts.items())


def build_item_evidence(classroom: Classroom, question: str, review: Review) -> ItemEvidence:
    """Return `review` with the class's most common answers to the same case of `question`."""
    attempts = (
        attempt
        for attempt in classroom.list_first_attempts(question)
        if attempt.case == review.case
    )
    return ItemEvidence(review, find_common_answers(attempts))


def build_worst_case_evidence(classroom: Classroom, question: str) -> ItemEvidence:
    """Return the evidence for the case of `question` that was missed most often."""
    attempts = classroom.list_first_attempts(question)
    miss_counts = Counter(attempt.case for attempt in attempts if not attempt.is_right)
    case = miss_counts.most_common(1)[0][0] if miss_counts else attempts[0].case
    return build_item_evidence(classroom, question, classroom.examples[question, case])
