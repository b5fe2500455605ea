"""How often learners who round every intermediate value are marked wrong on the course.

A learner who is asked again follows the advice exactly: they redo the question's steps with
four significant figures, and that answer is final. They answer every other part rightly.
"""

from functools import cache
from types import SimpleNamespace

import numpy as np

from drill.core.paths import COURSE_DIRECTORY
from drill.formula.values import unwrap_value
from drill.library.catalogue import list_bank_files
from drill.library.library import Library
from drill.questions.scratchpad import Scratchpad
from drill.study.presentation import Presentation
from tests.fairness.honest import format_to_key_precision
from tests.fairness.textbook import SOLUTIONS

SEEDS_PER_QUESTION = 40
OUTCOMES = ("right at once", "right when asked again", "wrong")


def create_decimal_rounder(count):
    return lambda value: np.round(value, count)


def create_figure_rounder(count):
    return np.vectorize(lambda value: float(f"{value:.{count}g}"))


ROUNDERS = {
    "4 significant figures": create_figure_rounder(4),
    "4 decimals": create_decimal_rounder(4),
    "3 significant figures": create_figure_rounder(3),
    "3 decimals": create_decimal_rounder(3),
}


@cache
def _build_variants():
    library = Library(list_bank_files([COURSE_DIRECTORY]))
    return [
        library.build_variant(name, seed)
        for name in SOLUTIONS
        for seed in range(SEEDS_PER_QUESTION)
    ]


def _compute_responses(variant, round_step):
    """Return the response to each part of `variant`, rounding every step with `round_step`."""
    data = SimpleNamespace(
        **{name: unwrap_value(value) for name, value in variant.scope.names.items()}
    )
    with np.errstate(all="ignore"):
        values = iter(SOLUTIONS[variant.id](data, round_step))
    return [_format_part_response(part, values) for part in variant.parts]


def _format_part_response(part, values):
    if part.type == "numeric":
        return "; ".join(format_to_key_precision(next(values), part.key))
    return ",".join(part.correct_letters) if part.type == "choice" else part.accept[0]


def simulate_outcome(variant, round_step):
    """Answer `variant` with the rounding `round_step`, and return one of `OUTCOMES`."""
    presentation = Presentation(variant, Scratchpad({}, 0))
    was_asked_again = False
    responses = _compute_responses(variant, round_step)
    while presentation.part:
        mark = presentation.submit(responses[len(presentation.marks)])
        assert mark.verdict != "unreadable", (variant.id, variant.seed, mark.response)
        if mark.should_retry:
            responses = _compute_responses(variant, create_figure_rounder(4))
            was_asked_again = True
    if presentation.grade == "miss":
        return "wrong"
    return "right when asked again" if was_asked_again else "right at once"


def simulate_outcomes(round_step):
    """Return the outcome of every variant with the rounding `round_step`."""
    return [simulate_outcome(variant, round_step) for variant in _build_variants()]
