"""A particle model that infers which lessons a learner knows from a few answers.

Each particle is a set of known lessons. Every answer reweights the particles, and a lesson's
probability is the weighted fraction that knows it. Most particles respect the prerequisites, so a
correct answer is evidence for a lesson's prerequisites, and a miss is evidence against its
dependents. The result only proposes lessons as known, and never enters a prediction.
"""

from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter

import numpy as np
from numpy.typing import NDArray

from drill.core.question_types import get_type_facts
from drill.mastery.model import compute_probability

# The learner model's log odds in a lesson that is known, and in one that has not been taught.
KNOWN_LOG_ODDS = 2.3
UNKNOWN_LOG_ODDS = -4
MAX_PARTICLE_COUNT = 20_000
MAX_PARTICLE_CELL_COUNT = 2_000_000
# Few lessons have few knowledge states, so fewer particles cover them.
PARTICLES_PER_LESSON = 2000
# The probability that a learner differs from the nearest particle on any one lesson.
DEVIATION_PROBABILITY = 0.04
# The fractions of particles that know nothing, know everything, and ignore prerequisites.
BEGINNER_FRACTION = 0.08
EXPERT_FRACTION = 0.08
OUT_OF_ORDER_FRACTION = 0.2


def _compute_likelihoods(*, is_right: bool, question_type: str) -> tuple[float, float]:
    """Return the probability of the outcome if the lesson is known, and if it is not."""
    facts = get_type_facts(question_type)
    known, unknown = (
        compute_probability(log_odds - facts.difficulty, facts.guess_rate)
        for log_odds in (KNOWN_LOG_ODDS, UNKNOWN_LOG_ODDS)
    )
    return (known, unknown) if is_right else (1 - known, 1 - unknown)


def _sample_particles(
    banks: Sequence[str], prerequisites: Mapping[int, list[int]]
) -> NDArray[np.bool_]:
    """Sample a matrix with a row per particle and a column per lesson, in teaching order."""
    lesson_count = len(banks)
    rng = np.random.default_rng(0)
    particle_count = min(
        MAX_PARTICLE_COUNT,
        PARTICLES_PER_LESSON * lesson_count,
        max(500, MAX_PARTICLE_CELL_COUNT // lesson_count),
    )
    bank_indices = np.unique(banks, return_inverse=True)[1]
    # Difficulty is a random mixture of teaching order, a bank effect and noise.
    mixture_weights = rng.dirichlet([0.5, 0.5, 0.5], particle_count)
    difficulty = (
        mixture_weights[:, :1] * np.linspace(0, 1, lesson_count)
        + mixture_weights[:, 1:2]
        * rng.random((particle_count, bank_indices.max() + 1))[:, bank_indices]
        + mixture_weights[:, 2:] * rng.random((particle_count, lesson_count))
    )
    known_fraction = np.clip(
        rng.uniform(-BEGINNER_FRACTION, 1 + EXPERT_FRACTION, (particle_count, 1)), 0, 1
    )
    is_known = difficulty.argsort().argsort() < np.rint(known_fraction * lesson_count)

    # Some particles drop lessons with unknown prerequisites, and others add those prerequisites.
    strategy_draw = rng.random(particle_count)
    order = list(TopologicalSorter(prerequisites).static_order())
    should_drop_dependents = strategy_draw > (1 + OUT_OF_ORDER_FRACTION) / 2
    should_add_prerequisites = strategy_draw < (1 - OUT_OF_ORDER_FRACTION) / 2
    for lesson_index in order:
        for prerequisite in prerequisites[lesson_index]:
            is_known[:, lesson_index] &= is_known[:, prerequisite] | ~should_drop_dependents
    for lesson_index in reversed(order):
        for prerequisite in prerequisites[lesson_index]:
            is_known[:, prerequisite] |= is_known[:, lesson_index] & should_add_prerequisites
    return np.asarray(is_known)


def _compute_entropy(probabilities: NDArray[np.floating]) -> NDArray[np.floating]:
    p = np.clip(probabilities, 1e-6, 1 - 1e-6)
    return np.asarray(-p * np.log2(p) - (1 - p) * np.log2(1 - p))


class KnowledgeModel:
    """The posterior over the known lessons of one cluster.

    `prerequisites` maps every lesson's index to the indices of its prerequisites.
    """

    def __init__(self, banks: Sequence[str], prerequisites: Mapping[int, list[int]]) -> None:
        self._prior = np.where(
            _sample_particles(banks, prerequisites),
            1 - DEVIATION_PROBABILITY,
            DEVIATION_PROBABILITY,
        ).astype("f4")
        self.reset()

    def reset(self) -> None:
        """Discard all observations."""
        self._known_probabilities = self._prior.copy()
        self._weights = np.full(len(self._prior), 1 / len(self._prior), "f4")

    def add_observation(self, lesson_index: int, *, is_right: bool, question_type: str) -> None:
        """Update the posterior with one answer in the lesson at `lesson_index`."""
        p_if_known, p_if_unknown = _compute_likelihoods(
            is_right=is_right, question_type=question_type
        )
        p_known = self._known_probabilities[:, lesson_index]
        likelihood = p_known * p_if_known + (1 - p_known) * p_if_unknown
        self._known_probabilities[:, lesson_index] = p_known * p_if_known / likelihood
        self._weights *= likelihood
        self._weights /= self._weights.sum()

    @property
    def probabilities(self) -> NDArray[np.floating]:
        return np.asarray(self._weights @ self._known_probabilities)

    def compute_gains(self, questions: Sequence[tuple[int, str]]) -> list[float]:
        """Compute the expected information gain of each (lesson index, type) in `questions`.

        A gain is in bits, summed over all lessons.
        """
        probabilities = self.probabilities
        # joint[i, j] is the probability of knowing lessons i and j.
        joint = (self._known_probabilities * self._weights[:, None]).T @ self._known_probabilities
        np.fill_diagonal(joint, probabilities)
        gains = []
        for lesson_index, question_type in questions:
            p_if_known, p_if_unknown = _compute_likelihoods(
                is_right=True, question_type=question_type
            )
            p_correct = p_if_unknown + (p_if_known - p_if_unknown) * probabilities[lesson_index]
            p_correct_and_known = (
                p_if_unknown * probabilities + (p_if_known - p_if_unknown) * joint[lesson_index]
            )
            expected_entropy = p_correct * _compute_entropy(p_correct_and_known / p_correct) + (
                1 - p_correct
            ) * _compute_entropy((probabilities - p_correct_and_known) / (1 - p_correct))
            gains.append(float((_compute_entropy(probabilities) - expected_entropy).sum()))
        return gains
