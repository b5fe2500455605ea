"""How often each procedure's key accepts a hand calculation, and the default calls of software.

By hand, a learner keeps four significant figures at each step. In Python they make the usual call
of scipy, statsmodels or scikit-learn, and in R that of base R, with no option set.
"""

from pathlib import Path
from types import SimpleNamespace

import numpy as np

from drill.bank.models import NumericQuestion
from drill.bank.origin import Origin
from drill.questions.build import build_variant
from drill.questions.marking import mark_responses
from tests.fairness.honest import format_to_key_precision
from tests.fairness.procedure_cases import CASES
from tests.r import HAS_R, format_r_vector, run_r

LEARNERS = ("by_hand", "python", "r")


def _format_r_arguments(data):
    def format_value(value):
        vector = format_r_vector(value)
        return f"matrix({vector}, {len(value)}, byrow=TRUE)" if np.ndim(value) == 2 else vector

    return ",\n".join(f"{name}={format_value(value)}" for name, value in data.items())


def collect_verdicts(name, learner, trial_count):
    """Return the first verdict on each answer of `learner`, which is one of `LEARNERS`."""
    case = CASES[name]
    question = NumericQuestion(
        id="q", type="numeric", prompt="?", let=case.let, data=list(case.let), answer=case.answer
    )
    variants = [
        build_variant(question, Origin(Path(), "b", {}, ()), seed) for seed in range(trial_count)
    ]
    if learner == "r":
        answers = run_r(
            [f"with(list({_format_r_arguments(variant.data)}), {case.r})" for variant in variants]
        )
    else:
        answers = [
            getattr(case, learner)(
                SimpleNamespace(**variant.data, rng=np.random.default_rng([variant.seed, 1]))
            )
            for variant in variants
        ]
    return [
        mark_responses(variant, ["; ".join(format_to_key_precision(answer, variant.parts[0].key))])[
            0
        ].verdict
        for variant, answer in zip(variants, answers, strict=True)
    ]


def list_learners(name):
    """Return the learners of the case `name`, including "r" only if R is installed."""
    return [
        learner
        for learner in LEARNERS
        if getattr(CASES[name], learner) and (learner != "r" or HAS_R)
    ]
