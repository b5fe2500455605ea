"""Solvers for the bank on causes without an experiment."""

import re

import numpy as np
import statsmodels.api as sm
from scipy import stats

from tests.course.shown import register_solver


@register_solver("observational/adjusted-gap")
def solve_adjusted_gap(view):
    # A least-squares fit with a column for adoption passes through both groups' means.
    sizes = np.array([view.read_number("average #"), view.read_number("others #")])
    changes = np.array([view.read_number("ship #"), 0])
    return stats.linregress([1, 0], changes - view.read_number("size is #") * sizes).slope


@register_solver("observational/one-weight")
def solve_one_weight(view):
    propensity = view.read_number("score of #")
    assignment_probability = stats.bernoulli.pmf(
        0 if "An untreated" in view.text else 1, propensity
    )
    return (propensity if "effect on the treated" in view.text else 1) / assignment_probability


@register_solver("observational/weighted-effect")
def solve_weighted_effect(view):
    counts = view.read_column("Customers").astype(int)
    app, large, spend = np.repeat(
        [[1, 1, 0, 0], [0, 1, 0, 1], view.read_column("Mean spend")], counts, 1
    )
    propensities = sm.Logit(app, sm.add_constant(large)).fit(disp=False).predict()
    weights = app / propensities + (1 - app) / (1 - propensities)
    return [propensities[0], sm.WLS(spend, sm.add_constant(app), weights).fit().params[1]]


@register_solver("observational/effective-size")
def solve_effective_size(view):
    counts = int(view.read_number("# treated users")), int(view.read_number("other #"))
    weights = np.repeat(
        [view.read_number("weight of #, and"), view.read_number("of #. What")], counts
    )
    return len(weights) / (1 + stats.variation(weights) ** 2)


@register_solver("observational/difference-in-differences")
def solve_difference_in_differences(view):
    sales = np.concatenate([view.read_column("Before"), view.read_column("After")])
    east, after = np.array([[1, 0, 1, 0], [0, 0, 1, 1]])
    fit = sm.OLS(sales, sm.add_constant(np.column_stack([east, after, east * after]))).fit()
    return [fit.params[:3].sum(), fit.params[3]]


@register_solver("observational/read-the-trends")
def solve_read_the_trends(view):
    months, treated = view.read_series("treated")
    _, control = view.read_series("control")
    drift = stats.linregress(months[:8], (treated - control)[:8]).slope
    if abs(drift) < 0.5:
        return "near the truth"
    return "too high" if drift > 0 else "too low"


@register_solver("observational/expected-rebound")
def solve_expected_rebound(view):
    means = [view.read_number("mean of #"), view.read_number("averaged #")]
    r = view.read_number("correlation of #")
    expected = np.average(means, weights=[1 - r, r])
    return [expected, view.read_number("they average #") - expected]


@register_solver("observational/effect-from-an-instrument")
def solve_effect_from_an_instrument(view):
    return stats.linregress(
        view.read_column("Turned it on (%)") / 100, view.read_column("Mean spend")
    ).slope


@register_solver("observational/jump-at-the-cutoff")
def solve_jump_at_the_cutoff(view):
    lines = re.findall(r"([\d.]+) \+ ([\d.]+)", view.text)
    cutoff = view.read_number("score of #")
    below, above = np.array(lines, dtype=float) @ [1, cutoff]
    return above - below
