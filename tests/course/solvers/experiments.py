"""Solvers for the bank on experiments in practice."""

import numpy as np
from scipy import stats
from statsmodels.tools.numdiff import approx_fprime_cs

from tests.course.shown import register_solver


def compute_ratio_se(means, covariance):
    """Compute the delta-method SE of `means[0] / means[1]`, from a numerical gradient."""
    gradient = approx_fprime_cs(np.array(means), lambda estimates: estimates[0] / estimates[1])
    return np.sqrt(gradient @ covariance @ gradient)


def compute_lift_se(rates, n):
    """Compute the SE of the relative lift. `rates` is [treatment, control]."""
    return compute_ratio_se(rates, np.diag(stats.bernoulli.var(rates) / n))


@register_solver("experiments/saving-from-strata")
def solve_saving_from_strata(view):
    proportion = view.read_number("are #% of") / 100
    means = view.read_number("spend # on average"), view.read_number("others spend #")
    strata = [stats.Normal(mu=mean, sigma=view.read_number("SD is #")) for mean in means]
    population = stats.Mixture(strata, weights=[proportion, 1 - proportion])
    return 100 * (1 - strata[0].variance() / population.variance())


@register_solver("experiments/points-or-percent")
def solve_points_or_percent(view):
    control = view.read_number("converts #%")
    if "absolute" in view.text:
        return control * view.read_number("lift is #%") / 100
    return 100 * (view.read_number("treatment #%") / control - 1)


@register_solver("experiments/interval-for-a-lift")
def solve_interval_for_a_lift(view):
    data = view.data
    se = compute_lift_se(np.array([data.b, data.a]) / data.n, data.n)
    return [se, stats.norm.interval(0.95, data.b / data.a - 1, se)]


@register_solver("experiments/sharper-lift")
def solve_sharper_lift(view):
    tests = zip(view.read_column("Rate (%)") / 100, view.read_column("Users an arm"), strict=True)
    standard_errors = [compute_lift_se([rate, rate], n) for rate, n in tests]
    return view.tables[0]["rows"][np.argmin(standard_errors)][0]


@register_solver("experiments/delta-method-from-summaries")
def solve_delta_method_from_summaries(view):
    r = view.read_number("correlation of #")
    sds = view.read_column("SD")
    covariance = np.array([[1, r], [r, 1]]) * np.outer(sds, sds)
    return compute_ratio_se(view.read_column("Mean"), covariance / view.read_number("has # users"))


@register_solver("experiments/delta-method-from-rows")
def solve_delta_method_from_rows(view):
    clicks_and_views = np.array([view.data.clicks, view.data.views])
    means = clicks_and_views.mean(axis=1)
    return [means[0] / means[1], compute_ratio_se(means, np.cov(clicks_and_views) / view.data.n)]


@register_solver("experiments/design-effect")
def solve_design_effect(view):
    size = int(view.read_number("with # users"))
    correlations = np.full((size, size), view.read_number("is #"))
    np.fill_diagonal(correlations, 1)
    # The variance of a firm's total, over that of as many independent users.
    effect = correlations.sum() / size
    return [effect, view.read_number("# firms") * size / effect, np.sqrt(effect)]


@register_solver("experiments/switchback-error")
def solve_switchback_error(view):
    return np.hypot(stats.sem(view.data.old), stats.sem(view.data.new))


@register_solver("experiments/mixture-test")
def solve_mixture_test(view):
    difference = view.read_number("leads by #")
    se = view.read_number("SE of #")
    mixture = stats.norm.pdf(difference, scale=np.hypot(se, view.read_number("of # points")))
    ratio = mixture / stats.norm.pdf(difference, scale=se)
    return [ratio, "Stop" if ratio >= 20 else "Carry on"]


@register_solver("experiments/smallest-win")
def solve_smallest_win(view):
    effect = view.read_number("adds #")
    se = view.read_number("of #.")
    return [1.96 * se / effect, stats.norm.sf(1.96 * se, effect, se)]


@register_solver("experiments/update-a-beta")
def solve_update_a_beta(view):
    converted = view.read_number("Then #")
    visitors = view.read_number("# visitors")
    a = view.read_number("Beta(#,") + converted
    b = view.read_number(", #)") + visitors - converted
    return [a, b, stats.beta.mean(a, b)]


@register_solver("experiments/chance-to-beat")
def solve_chance_to_beat(view):
    data = view.data
    old, new = (view.rng.beta(1 + x, 1 + data.n - x, 2000) for x in (data.a, data.b))
    return np.mean(new > old)
