"""Solvers for the bank on correlation and cause."""

import numpy as np
from scipy import stats

from tests.course.shown import register_solver


def compute_correlation(x, y):
    return stats.pearsonr(x, y).statistic


@register_solver("causes/stronger-correlation")
def solve_stronger_correlation(view):
    r = view.read_column("r")
    slopes = r * view.read_column("SD of latency (ms)") / view.read_number("SD of # on both")
    tighter = "AB"[np.argmax(r**2)]
    steeper = "AB"[np.abs(slopes).argmax()]
    return f"{tighter}'s explains the larger share, and {steeper}'s is steeper"


@register_solver("causes/one-far-point")
def solve_one_far_point(view):
    load = view.data.load
    latency = view.data.latency
    is_inlier = load < load.max()
    return [
        compute_correlation(load, latency),
        compute_correlation(load[is_inlier], latency[is_inlier]),
    ]


@register_solver("causes/r-of-a-curve")
def solve_r_of_a_curve(view):
    return compute_correlation(view.data.threads, view.data.time)


@register_solver("causes/read-the-scatter")
def solve_read_the_scatter(view):
    x, y = view.read_series()
    if np.abs(stats.zscore(x)).max() > 3.5:
        return "one point"
    is_left = x < np.quantile(x, 0.35)
    changes_direction = (
        compute_correlation(x[is_left], y[is_left]) * compute_correlation(x[~is_left], y[~is_left])
        < -0.5
    )
    return "turns" if changes_direction else "straight band"


@register_solver("causes/gap-without-effect")
def solve_gap_without_effect(view):
    data = view.data
    rate_on, rate_off = (
        np.average([data.heavy_rate, data.light_rate], weights=[heavy_percent, 100 - heavy_percent])
        for heavy_percent in (data.heavy_on, data.heavy_off)
    )
    return rate_on - rate_off


@register_solver("causes/crude-and-standardised")
def solve_crude_and_standardised(view):
    data = view.data
    crude = data.new_won.sum() / data.new_n.sum() - data.old_won.sum() / data.old_n.sum()
    differences = data.new_won / data.new_n - data.old_won / data.old_n
    standardised = np.average(differences, weights=data.new_n + data.old_n)
    assert crude < min(standardised, 0)
    return [100 * crude, 100 * standardised, "reverses" if standardised > 0 else "exaggerates"]


@register_solver("causes/read-the-groups")
def solve_read_the_groups(view):
    plans = [view.read_series("plan A"), view.read_series("plan B")]
    [within_sign] = {"Positive" if compute_correlation(*plan) > 0 else "Negative" for plan in plans}
    pooled_sign = "positive" if compute_correlation(*np.hstack(plans)) > 0 else "negative"
    return f"{within_sign} within each plan, {pooled_sign} when pooled"


@register_solver("causes/effect-with-overlap")
def solve_effect_with_overlap(view):
    data = view.data
    has_overlap = (data.called > 0) & (data.uncalled > 0)
    effects = data.renewed_called[has_overlap] - data.renewed_uncalled[has_overlap]
    assumption_by_phrase = {
        "never call": "Positivity",
        "unrecorded": "Ignorability",
        "persuade": "interference",
    }
    [violated_assumption] = [
        assumption for phrase, assumption in assumption_by_phrase.items() if phrase in view.text
    ]
    return [
        np.average(effects, weights=(data.called + data.uncalled)[has_overlap]),
        violated_assumption,
    ]
