"""Solvers for the bank on multiple testing."""

from scipy import stats
from statsmodels.stats.multitest import multipletests

from tests.course.shown import register_solver


def count_rejections(p, level, method):
    return multipletests(p, level, method)[0].sum()


@register_solver("many-tests/chance-of-a-false-alarm")
def solve_chance_of_a_false_alarm(view):
    false_positives = stats.binom(view.data.m, view.data.alpha)
    return [false_positives.mean(), false_positives.sf(0)]


@register_solver("many-tests/read-the-p-values")
def solve_read_the_p_values(view):
    _, counts = view.read_series()
    ratio = counts[0] / counts[-1]
    return "hundreds" if ratio > 2 else "Faulty" if ratio < 0.5 else "few or no"


@register_solver("many-tests/best-segment")
def solve_best_segment(view):
    # The smallest of m uniform values has a beta distribution.
    return stats.beta.cdf(view.data.best, 1, view.data.m)


@register_solver("many-tests/bonferroni-count")
def solve_bonferroni_count(view):
    reject, _, _, threshold = multipletests(view.data.p, view.data.alpha, "bonferroni")
    return [threshold, reject.sum()]


@register_solver("many-tests/holm-count")
def solve_holm_count(view):
    return count_rejections(view.data.p, 0.05, "holm")


@register_solver("many-tests/benjamini-hochberg-count")
def solve_benjamini_hochberg_count(view):
    return count_rejections(view.data.p, view.data.q, "fdr_bh")
