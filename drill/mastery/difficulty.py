"""Estimation of questions' difficulties from a class's first answers."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from drill.core.question_types import MAX_DIFFICULTY
from drill.mastery.model import BANK_VARIANCE, LEARNER_VARIANCE, QuestionFacts, compute_score

# The prior variance of a question's difficulty around its default.
DIFFICULTY_VARIANCE = 1.0
_ITERATION_COUNT = 8


def _compute_step(offset: float, variance: float, scores: Iterable[tuple[float, float]]) -> float:
    """Return the Newton step for `offset`, from its normal prior and its answers' `scores`."""
    gradients, informations = zip(*scores, strict=True)
    return (sum(gradients) - offset / variance) / (sum(informations) + 1 / variance)


def estimate_difficulties(
    learners: Collection[Collection[tuple[QuestionFacts, bool]]],
) -> dict[str, float]:
    """Return the difficulty of each question, in log odds, allowing for who answered it.

    Each of `learners` holds the questions that they answered, with whether their first answer was
    correct. This is the posterior mode of a Rasch model with guessing.
    """
    difficulties = {
        question.id: question.difficulty for answers in learners for question, _ in answers
    }
    defaults = dict(difficulties)
    abilities = [0.0] * len(learners)
    for _ in range(_ITERATION_COUNT):
        scores_by_question = defaultdict(list)
        for index, answers in enumerate(learners):
            scores = [
                compute_score(
                    abilities[index] - difficulties[question.id],
                    question.guess_rate,
                    is_correct=is_correct,
                )
                for question, is_correct in answers
            ]
            if not scores:
                continue
            step = _compute_step(abilities[index], LEARNER_VARIANCE + BANK_VARIANCE, scores)
            abilities[index] += step
            for (question, _), (gradient, information) in zip(answers, scores, strict=True):
                scores_by_question[question.id].append((gradient - information * step, information))
        for question_id, scores in scores_by_question.items():
            offset = defaults[question_id] - difficulties[question_id]
            difficulty = difficulties[question_id] - _compute_step(
                offset, DIFFICULTY_VARIANCE, scores
            )
            difficulties[question_id] = max(-MAX_DIFFICULTY, min(difficulty, MAX_DIFFICULTY))
    return difficulties
