"""Solvers for the bank on A/B tests."""

import re

import numpy as np
from scipy import stats
from statsmodels.stats.power import NormalIndPower
from statsmodels.stats.proportion import confint_proportions_2indep

from tests.course.shown import register_solver


def compute_users_per_arm(effect_size):
    return NormalIndPower().solve_power(effect_size, alpha=0.05, power=0.8)


@register_solver("ab-tests/users-needed")
def solve_users_needed(view):
    p1 = view.data.p1
    p2 = view.data.p2
    n = np.ceil(compute_users_per_arm((p2 - p1) / stats.bernoulli.std((p1 + p2) / 2)))
    return [n, np.ceil(2 * n / view.data.weekly)]


@register_solver("ab-tests/smaller-effect")
def solve_smaller_effect(view):
    effect_size = NormalIndPower().solve_power(nobs1=view.data.n, alpha=0.05, power=0.8)
    return compute_users_per_arm(effect_size * view.data.new / view.data.old)


def find_nearest_choice(choices, values, target):
    return choices[np.abs(np.array(values) - target).argmin()]


@register_solver("ab-tests/what-mde-means")
def solve_what_mde_means(view):
    effect_ratio = view.read_number("true lift is # points") / view.read_number(
        "effect of # points"
    )
    power = NormalIndPower().power(effect_ratio, nobs1=compute_users_per_arm(1), alpha=0.05)
    [choices] = view.choices
    percents = [int(re.search(r"\d+", choice)[0]) for choice in choices]
    return find_nearest_choice(choices, percents, 100 * power)


@register_solver("ab-tests/detectable-effect")
def solve_detectable_effect(view):
    effect_size = NormalIndPower().solve_power(nobs1=view.data.total / 2, alpha=0.05, power=0.8)
    return effect_size * view.data.sigma


@register_solver("ab-tests/guardrail-interval")
def solve_guardrail_interval(view):
    data = view.data
    bounds = confint_proportions_2indep(data.b, data.n, data.a, data.n, method="wald")
    low, high = 100 * np.array(bounds)
    verdict = "passes" if high < data.margin else "fails" if low > data.margin else "unsettled"
    return [(low, high), verdict]


@register_solver("ab-tests/forty-looks")
def solve_forty_looks(view):
    z = view.rng.normal(size=(20_000, 40)).cumsum(axis=1) / np.sqrt(np.arange(1, 41))
    if "at the first" not in view.text:
        z = z[:, -1:]
    is_significant = np.abs(z) > stats.norm.ppf(0.975)
    is_reported = is_significant.any(axis=1)
    if "either direction" not in " ".join(view.text.split()):
        is_reported &= z[np.arange(len(z)), is_significant.argmax(axis=1)] > 0
    [choices] = view.choices
    fractions = [re.findall(r"\d+", choice) for choice in choices]
    return find_nearest_choice(
        choices,
        [int(numerator) / int(denominator) for numerator, denominator in fractions],
        is_reported.mean(),
    )


@register_solver("ab-tests/read-the-horizon")
def solve_read_the_horizon(view):
    _, z = view.read_series()
    if abs(z[-1]) < stats.norm.ppf(0.975):
        return "No difference"
    return "better" if z[-1] > 0 else "worse"


@register_solver("ab-tests/sprt-decision")
def solve_sprt_decision(view):
    data = view.data
    null, alternative = stats.binom.logpmf(data.wins, data.wins + data.losses, [data.p0, data.p1])
    ratio = alternative - null
    lower, upper = np.log([data.beta / (1 - data.alpha), (1 - data.beta) / data.alpha])
    null_choice, continue_choice, alternative_choice = view.choices[2]
    decision = (
        null_choice if ratio <= lower else alternative_choice if ratio >= upper else continue_choice
    )
    return [ratio, (lower, upper), decision]


@register_solver("ab-tests/always-valid-p")
def solve_always_valid_p(view):
    p = min(1, *(1 / view.data.ratios))
    return [p, "Yes" if p < 0.05 else "above 0.05"]


@register_solver("ab-tests/cuped-saving")
def solve_cuped_saving(view):
    data = view.data
    fit = stats.linregress(data.pre, data.post)
    return [fit.slope, 100 * fit.rvalue**2, data.gap_post - fit.slope * data.gap_pre]


@register_solver("ab-tests/srm-check")
def solve_srm_check(view):
    counts = np.array([view.data.a, view.data.b])
    test = stats.chisquare(counts, counts.sum() * view.data.weights)
    return [test.statistic, "look for the fault" if test.pvalue < 0.001 else "no alarm"]


@register_solver("ab-tests/read-the-lift")
def solve_read_the_lift(view):
    _, lift = view.read_series()
    first_week_lift = lift[:7].mean()
    last_week_lift = lift[-7:].mean()
    return (
        "too high"
        if first_week_lift > 2 * last_week_lift
        else "too low"
        if first_week_lift < last_week_lift / 2
        else "About right"
    )
