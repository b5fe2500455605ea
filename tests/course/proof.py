"""Loading of the solvers, and marking of their answers as a learner's responses."""

import importlib
from pathlib import Path

import numpy as np

from drill.document.plain import render_plain_text
from drill.questions.description import serialize_variant
from drill.questions.marking import mark_responses
from tests.course.catalogue import Catalogue, is_computed
from tests.course.shown import SOLVERS, LearnerView

__all__ = ["SOLVERS", "SOLVER_FILES", "iter_solver_errors"]

SOLVER_FILES = sorted((Path(__file__).parent / "solvers").glob("*.py"))
for file in SOLVER_FILES:
    importlib.import_module(f"tests.course.solvers.{file.stem}")


def format_response(answer, part):
    """Format a solver's `answer` as the response that a learner would type for `part`."""
    if part["type"] == "choice":
        letters = []
        for phrase in answer if isinstance(answer, set) else [answer]:
            texts = part["choices"]
            [index] = (
                [texts.index(phrase)]
                if phrase in texts
                else [i for i, text in enumerate(texts) if phrase in text]
            )
            letters.append(chr(ord("a") + index))
        return ",".join(letters)
    if part["type"] == "text":
        return answer
    format_spec = f".{part['decimals']}f" if part["decimals"] is not None else ".3g"
    format_spec = ".12g" if "exact value" in part["prompt"] else format_spec
    return "; ".join(format(float(value), format_spec) for value in np.atleast_1d(answer))


def _compute_responses(variant, solver):
    fields = serialize_variant(variant)
    answers = solver(LearnerView(fields, np.random.default_rng([variant.seed, 1])))
    answers = iter(answers if isinstance(answers, list) else [answers])
    return [
        "pass" if part["type"] == "open" else format_response(next(answers), part)
        for part in fields["parts"]
    ]


def iter_solver_errors(catalogue: Catalogue, question_id, solver):
    """Yield an error for the first variant that `solver` answers wrongly.

    Only computed cases are solved, or all cases if none is computed.
    """
    variants = catalogue.build_distinct_variants(question_id)
    computed_variants = [variant for variant in variants if is_computed(variant.question)]
    if solver is None:
        if computed_variants:
            yield f"{question_id} is computed, and has no solver."
        return
    for variant in computed_variants or variants:
        location = f"{question_id}, {variant.label}"
        try:
            responses = _compute_responses(variant, solver)
        except Exception as error:
            error.add_note(f"While solving {location}.")
            raise
        for response, part_mark in zip(responses, mark_responses(variant, responses), strict=True):
            if part_mark.verdict != "right":
                yield f"{location}: the solver answered {response}. {render_plain_text(part_mark.feedback)}"
                return
