"""Selection of a question's case by seed. Consecutive seeds cycle through the cases."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from drill.bank.base import FieldPath
from drill.bank.models import MultiCaseQuestion, Question, QuestionEntry, get_cases
from drill.core.limits import SEED_COUNT


@dataclass(frozen=True)
class Case:
    """One case of `entry`. A question without `cases` is its own one case."""

    entry: QuestionEntry
    index: int

    @property
    def question(self) -> Question:
        return get_cases(self.entry)[self.index]

    @property
    def number(self) -> int | None:
        """The 1-based number shown to authors and stored in the log, or None without `cases`."""
        return self.index + 1 if isinstance(self.entry, MultiCaseQuestion) else None

    @property
    def field_path(self) -> FieldPath:
        """The path of this case, relative to the question."""
        return ("cases", self.index) if self.number else ()

    @property
    def seeds(self) -> range:
        """The seeds that select this case."""
        return range(self.index, SEED_COUNT, len(get_cases(self.entry)))


def list_cases(entry: QuestionEntry) -> list[Case]:
    """Return a `Case` for each case of `entry`."""
    return [Case(entry, index) for index in range(len(get_cases(entry)))]


def select_case(entry: QuestionEntry, seed: int) -> Case:
    """Return the case of `entry` that `seed` selects."""
    return Case(entry, seed % len(get_cases(entry)))


def choose_seed_for_next_case(entry: QuestionEntry, seed: int, shown_numbers: Iterable[int]) -> int:
    """Return a seed that selects, uniformly, a case of `entry` not yet shown in the current cycle.

    `shown_numbers` are the numbers of the cases shown so far, oldest first. The result is `seed`
    itself if it selects such a case.
    """
    candidates = _list_next_cases(entry, shown_numbers)
    if select_case(entry, seed).index in (case.index for case in candidates):
        return seed
    rng = Random(seed)
    return rng.choice(rng.choice(candidates).seeds)


def _list_next_cases(entry: QuestionEntry, shown_numbers: Iterable[int]) -> list[Case]:
    """Return the cases that may follow `shown_numbers`.

    A cycle ends once it has included every case, and the next cycle starts with a different case
    from the last. Numbers that `entry` no longer has are ignored.
    """
    cases = list_cases(entry)
    all_numbers = {case.number for case in cases}
    cycle_numbers: set[int] = set()
    last_number = 0
    for number in shown_numbers:
        if number in all_numbers:
            last_number = number
            cycle_numbers.add(number)
            if cycle_numbers == all_numbers:
                cycle_numbers.clear()
    excluded_numbers = cycle_numbers | {last_number}
    return [case for case in cases if case.number not in excluded_numbers] or cases
