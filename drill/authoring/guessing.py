"""Detection of questions that one fixed response usually passes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from drill.bank.origin import Diagnostic
from drill.questions.formulas import find_random_names
from drill.questions.variant import Variant
from drill.stats.inputs import Floats

MIN_SEED_COUNT = 20
MAX_GUESS_COUNT = 300
# A fair two-way choice is passed by one guess half the time, so choices have a higher limit.
MAX_NUMERIC_PASS_RATE = 0.6
MAX_CHOICE_PASS_RATE = 0.8
# The `guess_target` of each part of one variant.
type Guess = list[str | Floats | None]


class FixedGuessCheck:
    """A check for a fixed guess that usually passes, across all of a question's cases."""

    def __init__(self, case_count: int, seed_count: int) -> None:
        self._guesses_by_case: list[list[Guess]] = [[] for _ in range(case_count)]
        self._has_enough_seeds = seed_count >= MIN_SEED_COUNT
        self._should_key_vary = False

    def add_variant(self, variant: Variant) -> None:
        guesses = self._guesses_by_case[variant.case.index]
        if not guesses:
            drawn_names = find_random_names(variant.question)
            self._should_key_vary |= any(
                part.should_key_vary(drawn_names) for part in variant.parts
            )
        if len(guesses) < MAX_GUESS_COUNT // len(self._guesses_by_case):
            guesses.append([part.guess_target for part in variant.parts])

    def iter_diagnostics(self) -> Iterator[Diagnostic]:
        """Yield a warning if the best fixed guess exceeds the allowed pass rate."""
        if not (self._has_enough_seeds and self._should_key_vary):
            return
        # Cases may ask for different kinds of answer, and a guess can pass only its own kind.
        guesses_by_types: dict[tuple[type, ...], list[tuple[Guess, float]]] = defaultdict(list)
        for guesses in self._guesses_by_case:
            # Every case is shown equally often, though one that draws nothing is built only once.
            probability = 1 / (len(self._guesses_by_case) * len(guesses))
            guesses_by_types[tuple(map(type, guesses[0]))] += [
                (guess, probability) for guess in guesses
            ]
        for answer_types, variants in guesses_by_types.items():
            pass_rate = _compute_best_pass_rate(*zip(*variants, strict=True))
            if pass_rate > (
                MAX_NUMERIC_PASS_RATE if np.ndarray in answer_types else MAX_CHOICE_PASS_RATE
            ):
                message = (
                    f"One fixed guess passes {pass_rate:.0%} of the variants, so a learner can "
                    "remember the answer. Vary the draw more, or ask for more precision."
                )
                yield Diagnostic((), message, "warning")


def _compute_best_pass_rate(variants: Sequence[Guess], probabilities: Sequence[float]) -> float:
    """Return the highest probability with which one fixed set of responses passes `variants`."""
    # Each variant supplies two guesses: the lower limit of its band, and the midpoint.
    # passes[guess, i, j] says whether that guess from variant i passes variant j.
    passes = np.ones((2, len(variants), len(variants)), dtype=bool)
    for targets in zip(*variants, strict=True):
        if isinstance(targets[0], np.ndarray):
            # A single number is treated as an interval with two equal ends.
            accepted = np.array([np.resize(band, (2, 2)) for band in targets])
            low = accepted[..., 0]
            high = accepted[..., 1]
            guesses = np.array([low, (low + high) / 2])[:, :, None]
            passes &= ((low <= guesses) & (guesses <= high)).all(axis=-1)
        else:
            labels = np.array(targets)
            passes &= labels[:, None] == labels
    # Rounded, so that error in the sum cannot carry a share over a limit that it equals.
    return round(float((passes @ np.array(probabilities)).max()), 9)
