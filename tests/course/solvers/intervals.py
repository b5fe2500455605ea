"""Solvers for the bank on standard errors and intervals."""

import numpy as np
from scipy import stats
from statsmodels.stats import proportion

from tests.course.shown import register_solver


@register_solver("intervals/se-of-a-mean")
def solve_se_of_a_mean(view):
    return [stats.tstd(view.data.tokens), stats.sem(view.data.tokens)]


@register_solver("intervals/read-the-sample-size")
def solve_read_the_sample_size(view):
    edges, _ = view.read_series()
    n = (view.read_number("SD of # ms") / (np.ptp(edges) / 6)) ** 2
    nearest_size = min([4, 100, 2500], key=lambda size: abs(np.log(size / n)))
    return f"About {nearest_size:,}"


@register_solver("intervals/se-of-accuracy")
def solve_se_of_accuracy(view):
    rate = view.data.k / view.data.n
    se = proportion.std_prop(rate, view.data.n)
    factors = {"a third": 3, "a quarter": 4, "a fifth": 5}
    [factor] = [factor for phrase, factor in factors.items() if phrase in view.text]
    return [se, rate * (1 - rate) / (round(se, 4) / factor) ** 2]


@register_solver("intervals/over-budget")
def solve_over_budget(view):
    data = view.data
    z = (data.limit - data.mu) / (data.sigma / np.sqrt(data.n))
    return stats.norm.sf(round(z, 2))


@register_solver("intervals/z-interval")
def solve_z_interval(view):
    data = view.data
    level = view.read_number("#% confidence") / 100
    bounds = stats.norm.interval(level, data.m, data.s / np.sqrt(data.n))
    return [stats.norm.interval(level)[1], bounds]


@register_solver("intervals/read-the-intervals")
def solve_read_the_intervals(view):
    truth = view.read_number("true mean is #")
    bounds = view.read_series(1)[1].reshape(-1, 2)
    above_count = np.sum(bounds.min(axis=1) > truth)
    below_count = np.sum(bounds.max(axis=1) < truth)
    if above_count + below_count <= 2:
        return "behave"
    return "too small" if above_count and below_count else "biased"


@register_solver("intervals/t-interval")
def solve_t_interval(view):
    scores = view.data.scores
    low, high = stats.ttest_1samp(scores, 0).confidence_interval()
    target = view.data.target
    verdict = "above" if low > target else "below" if high < target else "open"
    return [stats.t.ppf(0.975, len(scores) - 1), (low, high), verdict]


@register_solver("intervals/wilson")
def solve_wilson(view):
    return proportion.proportion_confint(view.data.k, view.data.n, method="wilson")


@register_solver("intervals/labels-needed")
def solve_labels_needed(view):
    return np.ceil(proportion.samplesize_confint_proportion(view.data.p, view.data.h))
