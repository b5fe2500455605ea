"""Solvers for the bank on estimators."""

import numpy as np
from scipy import optimize, stats

from tests.course.shown import register_solver


def read_histogram(view, plot):
    edges, counts = view.read_series(0, plot)
    return stats.rv_histogram((counts, edges), density=False)


@register_solver("estimators/read-the-estimators")
def solve_read_the_estimators(view):
    truth = view.read_number("true value is #")
    a, b = (read_histogram(view, plot) for plot in (0, 1))
    bias = "more" if abs(a.mean() - truth) > abs(b.mean() - truth) else "less"
    variance = "more" if a.var() > b.var() else "less"
    return f"{bias} bias and {variance} variance"


@register_solver("estimators/smoothing-bias")
def solve_smoothing_bias(view):
    n = int(view.data.n)
    p = view.data.p
    k = np.arange(n + 1)
    estimates = (k + view.read_number("k + #")) / (n + view.read_number("n + #"))
    return stats.binom.pmf(k, n, p) @ estimates - p


@register_solver("estimators/rival-mse")
def solve_rival_mse(view):
    data = view.data
    a = stats.norm(0, data.sigma / np.sqrt(data.n)).moment(2)
    b = stats.norm(data.bias, data.spread).moment(2)
    return [a, b, "Rule A" if a < b else "Rule B"]


@register_solver("estimators/sample-variance")
def solve_sample_variance(view):
    return np.var(view.data.x, ddof=1)


@register_solver("estimators/small-batches")
def solve_small_batches(view):
    n = view.data.n
    return view.data.reported / (stats.chi2(n - 1).mean() / n)


@register_solver("estimators/bernoulli-mle")
def solve_bernoulli_mle(view):
    runs = np.arange(view.data.n) < view.data.k

    def compute_log_likelihood(p):
        return stats.bernoulli.logpmf(runs.astype(int), p).sum()

    mle = optimize.minimize_scalar(lambda p: -compute_log_likelihood(p), bounds=(0.001, 0.999)).x
    return [compute_log_likelihood(view.data.claimed), mle, compute_log_likelihood(round(mle, 3))]


@register_solver("estimators/read-the-likelihood")
def solve_read_the_likelihood(view):
    (p, a), (_, b) = (view.read_series(0, plot) for plot in (0, 1))
    peak = "higher" if p[a.argmax()] > p[b.argmax()] else "lower"
    tasks = "more" if np.sum(a > 0.5) < np.sum(b > 0.5) else "fewer"
    return f"{peak} MLE, from {tasks}"


@register_solver("estimators/variance-floor")
def solve_variance_floor(view):
    data = view.data
    information = 1 / data.p + 1 / (1 - data.p)
    min_se = (data.n * information) ** -0.5
    return [min_se, "cannot be right" if data.claim < min_se else "does better"]
