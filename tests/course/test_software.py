"""Course questions answered by the default calls of scipy, statsmodels and numpy.

A default is right unless the prompt asks for another method, and then it is never marked wrong
at the first try. The solvers of `test_proof.py` cover the calls that match each key's own method.
"""

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats import contingency_tables, power, proportion

from drill.questions.description import serialize_variant
from drill.questions.marking import mark_responses
from tests.course.catalogue import LIBRARY
from tests.course.shown import LearnerView
from tests.fairness.honest import format_to_key_precision
from tests.support import get_right_answer

pytestmark = pytest.mark.slow


def run_yates_test(data):
    arms = (data.x_new, data.n_new), (data.x_old, data.n_old)
    test = stats.chi2_contingency([[x, n - x] for x, n in arms])
    sign = np.sign(data.x_new / data.n_new - data.x_old / data.n_old)
    return [sign * np.sqrt(test.statistic), test.pvalue]


def compute_lift_interval(*counts):
    return [100 * np.array(proportion.confint_proportions_2indep(*counts))]


def compute_users_needed(data):
    n = np.ceil(
        power.zt_ind_solve_power(compute_effect_size(data.p2, data.p1), alpha=0.05, power=0.8)
    )
    return [n, np.ceil(2 * n / data.weekly)]


def compute_effect_size(new, old):
    return proportion.proportion_effectsize(new, old)


def compute_bca_interval(statistic, *groups, scale=1, paired=False):
    result = stats.bootstrap(groups, statistic, n_resamples=2000, paired=paired, rng=0)
    return scale * np.array(result.confidence_interval)


def compute_mean_difference(a, b, axis):
    return b.mean(axis) - a.mean(axis)


def run_mcnemar_tests(data):
    table = [[data.both, data.only_a], [data.only_b, data.neither]]
    return contingency_tables.mcnemar(table, exact=False), contingency_tables.mcnemar(table)


# Each solver returns one answer per numeric part. A None or omitted answer uses the key.
ACCEPTED_SOLVERS = {
    "intervals/se-of-accuracy": lambda d: [stats.sem(np.arange(d.n) < d.k)],
    "intervals/labels-needed": lambda d: [2**2 * d.p * (1 - d.p) / d.h**2],
    "tests/pooled-test": run_yates_test,
    "tests/interval-for-a-lift": lambda d: compute_lift_interval(
        d.x_new, d.n_new, d.x_old, d.n_old
    ),
    "tests/power-of-a-test": lambda d: [
        None,
        power.zt_ind_solve_power(compute_effect_size(d.p_new, d.p_old), d.n, 0.05),
    ],
    "ab-tests/users-needed": compute_users_needed,
    "ab-tests/guardrail-interval": lambda d: compute_lift_interval(d.b, d.n, d.a, d.n),
    "ab-tests/detectable-effect": lambda d: [(2 + 0.84) * d.sigma * np.sqrt(4 / d.total)],
    "many-tests/benjamini-hochberg-count": lambda d: [
        np.sum(stats.false_discovery_control(d.p) <= d.q)
    ],
    "metrics/auc-by-pairs": lambda d: [stats.mannwhitneyu(d.pos, d.neg).statistic / 20],
    "metrics/recall-interval": lambda d: [proportion.proportion_confint(d.caught, d.positives)],
}
OTHER_METHOD_SOLVERS = [
    ("intervals/wilson", lambda d: [stats.binomtest(int(d.k), int(d.n)).proportion_ci()]),
    ("bootstrap/mean-interval", lambda d: [compute_bca_interval(np.mean, d.tokens)]),
    ("bootstrap/median-interval", lambda d: [compute_bca_interval(np.median, d.seconds)]),
    (
        "bootstrap/difference-interval",
        lambda d: [compute_bca_interval(compute_mean_difference, d.old, d.new)],
    ),
    (
        "bootstrap/normal-against-percentile",
        lambda d: [None, compute_bca_interval(np.median, d.ms)],
    ),
    ("tests/welch-test", lambda d: stats.ttest_ind(d.new, d.old)),
    (
        "metrics/recall-interval",
        lambda d: [stats.binomtest(int(d.caught), int(d.positives)).proportion_ci()],
    ),
    (
        "metrics/paired-interval",
        lambda d: [compute_bca_interval(compute_mean_difference, d.a, d.b, scale=100, paired=True)],
    ),
    (
        "metrics/unpaired-interval",
        lambda d: [compute_bca_interval(compute_mean_difference, d.a, d.b, scale=100)],
    ),
    (
        "metrics/mcnemar",
        lambda d: [run_mcnemar_tests(d)[0].statistic, run_mcnemar_tests(d)[1].pvalue],
    ),
]


def collect_verdicts(question, solve, seed_count):
    verdict_set = set()
    for seed in range(seed_count):
        variant = LIBRARY.build_variant(question, seed)
        values = iter(solve(LearnerView(serialize_variant(variant), None).data))
        responses = []
        for part in variant.parts:
            value = next(values, None) if part.type == "numeric" else None
            response = (
                get_right_answer(part)
                if value is None
                else "; ".join(format_to_key_precision(value, part.key))
            )
            responses.append(response)
        verdict_set |= {part_mark.verdict for part_mark in mark_responses(variant, responses)}
    return verdict_set


@pytest.mark.parametrize("question", ACCEPTED_SOLVERS)
def test_a_default_call_earns_credit(question):
    assert collect_verdicts(question, ACCEPTED_SOLVERS[question], seed_count=40) <= {
        "right",
        "carried",
    }


@pytest.mark.parametrize(("question", "solve"), OTHER_METHOD_SOLVERS)
def test_a_default_call_is_not_marked_wrong_where_a_method_is_asked_for(question, solve):
    seed_count = (
        2 if question.endswith("paired-interval") else 20
    )  # scipy's jackknife is slow there.
    assert collect_verdicts(question, solve, seed_count) <= {"right", "carried", "imprecise"}
