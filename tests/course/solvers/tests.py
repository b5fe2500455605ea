"""Solvers for the bank on hypothesis tests."""

import numpy as np
from scipy import stats
from statsmodels.stats import proportion

from tests.course.shown import register_solver


def choose_conclusion(p):
    return "is evidence" if p < 0.05 else "too little evidence"


@register_solver("tests/z-to-p")
def solve_z_to_p(view):
    z = (view.data.observed - view.data.target) / view.data.se
    return [z, 2 * stats.norm.sf(abs(z))]


@register_solver("tests/pooled-test")
def solve_pooled_test(view):
    data = view.data
    z, p = proportion.proportions_ztest([data.x_new, data.x_old], [data.n_new, data.n_old])
    return [z, p, choose_conclusion(p)]


@register_solver("tests/interval-for-a-lift")
def solve_interval_for_a_lift(view):
    data = view.data
    low, high = proportion.confint_proportions_2indep(
        data.x_new, data.n_new, data.x_old, data.n_old, method="wald"
    )
    return 100 * low, 100 * high


@register_solver("tests/welch-test")
def solve_welch_test(view):
    t, p = stats.ttest_ind(view.data.new, view.data.old, equal_var=False)
    return [t, p, choose_conclusion(p)]


@register_solver("tests/read-the-power")
def solve_read_the_power(view):
    edges, counts = view.read_series()
    centres = (edges[:-1] + edges[1:]) / 2
    rejection_percent = 100 * np.average(np.abs(centres) > 1.96, weights=counts)
    return f"{min([5, 50, 95], key=lambda percent: abs(percent - rejection_percent))}% of the time"


@register_solver("tests/power-of-a-test")
def solve_power_of_a_test(view):
    data = view.data
    result = proportion.power_proportions_2indep(data.p_new - data.p_old, data.p_old, data.n)
    return [result.std_alt / np.sqrt(data.n), result.power]


@register_solver("tests/false-share-of-wins")
def solve_false_share_of_wins(view):
    data = view.data
    false_positives = stats.binom.mean(data.ideas - data.working, data.alpha)
    return 100 * false_positives / (false_positives + stats.binom.mean(data.working, data.power))
