"""How often a wrong method is accepted on the course, by any of a part's right methods."""

import ast
from collections import defaultdict

import numpy as np

from drill.core.paths import COURSE_DIRECTORY
from drill.formula.syntax import parse_formula
from drill.formula.values import unwrap_value
from drill.library.catalogue import list_bank_files
from drill.library.library import Library
from tests.fairness.honest import (
    compute_percentile_interval,
    format_to_key_precision,
    resample_statistic,
)

MISTAKE_NAMES = (
    "SD for SE",
    "unpaired for paired",
    "one tail for two",
    "unpooled for pooled",
    "z for t",
)


def _iter_wrong_bootstraps(variant, part, rng):
    """Yield each wrong method and its simulated interval, for a percentile interval's data."""
    names = parse_formula(part.spec.answer).names & variant.question.let.keys()
    for call in (parse_formula(variant.question.let[name]).tree for name in names):
        if isinstance(call, ast.Call) and call.func.id.endswith("bootstrap"):
            arguments = [
                unwrap_value(variant.scope.evaluate(ast.unparse(node))) for node in call.args
            ]
            groups = [argument for argument in arguments if isinstance(argument, np.ndarray)]
            statistic = np.median if "median" in ast.unparse(call) else np.mean
            scale = 100 if part.quantity.is_percent else 1
            group_draws = [resample_statistic(statistic, group, rng) for group in groups]
            draws = group_draws[-1] - group_draws[0] if len(groups) == 2 else group_draws[0]
            if call.func.id == "paired_bootstrap":
                yield "unpaired for paired", scale * compute_percentile_interval(draws)
                draws = resample_statistic(statistic, groups[1] - groups[0], rng)
            yield "90% for 95%", scale * compute_percentile_interval(draws, 0.9)


def _iter_wrong_answers(variant, part, rng):
    key = part.key
    if key.is_interval and key.is_simulated and part.spec.answer.endswith(".ci"):
        yield from _iter_wrong_bootstraps(variant, part, rng)
    elif key.is_interval:
        yield "90% for 95%", key.value.mean() + (key.value - key.value.mean()) * 1.645 / 1.96
    for name, _, value in part.iter_mistakes(variant.scope):
        if name in MISTAKE_NAMES:
            yield name, value


def measure_false_acceptance(seed_count):
    """Return the proportion accepted, by wrong method and by each question where it applies."""
    library = Library(list_bank_files([COURSE_DIRECTORY]))
    outcomes = defaultdict(lambda: defaultdict(list))
    for name in (
        question_id for question_id, kind in library.types.items() if kind in ("numeric", "parts")
    ):
        for seed in range(seed_count):
            variant = library.build_variant(name, seed)
            rng = np.random.default_rng([seed, 2])
            has_wrong_answer = False
            for part in (part for part in variant.parts if part.type == "numeric"):
                for method, value in _iter_wrong_answers(variant, part, rng):
                    response = np.array(format_to_key_precision(value, part.key), dtype=float)
                    outcomes[method][name].append(part.is_accepted(response))
                    has_wrong_answer = True
            if not has_wrong_answer:
                break
    return {
        method: {
            question_id: np.mean(results) for question_id, results in results_by_question.items()
        }
        for method, results_by_question in outcomes.items()
    }
