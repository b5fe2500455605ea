"""Solvers for the bank on probability distributions."""

import numpy as np
from scipy import stats

from tests.course.shown import register_solver


@register_solver("distributions/exactly-k")
def solve_exactly_k(view):
    sprouts = stats.binom(view.read_number("plant # seeds"), view.read_number("probability #,"))
    return sprouts.pmf(view.read_number("exactly #"))


@register_solver("distributions/binomial-tail")
def solve_binomial_tail(view):
    n = int(view.read_number("books #"))
    k = view.read_number("# fail to come")
    counts = np.arange(n + 1)
    events = {
        "at least": counts >= k,
        "at most": counts <= k,
        "more than": counts > k,
        "fewer than": counts < k,
    }
    [event_mask] = [event for phrase, event in events.items() if phrase in view.text]
    return stats.binom.pmf(counts[event_mask], n, view.read_number("probability #,")).sum()


@register_solver("distributions/binomial-mean-and-sd")
def solve_binomial_mean_and_sd(view):
    replies = stats.binom(view.read_number("# people"), view.read_number("probability #,"))
    return [replies.mean(), replies.std()]


@register_solver("distributions/first-success")
def solve_first_success(view):
    calls = stats.geom(view.read_number("probability #,"))
    return [calls.pmf(view.read_number("on call #")), calls.cdf(view.read_number("at most #"))]


@register_solver("distributions/poisson-count")
def solve_poisson_count(view):
    mean = view.read_number("# an hour") * view.read_number("# minutes") / 60
    return [mean, stats.poisson.pmf(view.read_number("exactly #"), mean)]


@register_solver("distributions/at-least-one-flaw")
def solve_at_least_one_flaw(view):
    return stats.poisson.sf(
        0, view.read_number("average of #") * view.read_number("roll of #") / 100
    )


@register_solver("distributions/spread-of-counts")
def solve_spread_of_counts(view):
    ratio = view.read_number("SD of #") / stats.poisson.std(view.read_number("mean of #"))
    if ratio < 0.5:
        return "far less"
    return "far more" if ratio > 2 else "about as much"


@register_solver("distributions/normal-area")
def solve_normal_area(view):
    weight = stats.norm(view.read_number("mean #"), view.read_number("SD #"))
    if "more than" in view.text:
        return weight.sf(view.read_number("more than #"))
    if "less than" in view.text:
        return weight.cdf(view.read_number("less than #"))
    return weight.cdf(view.read_number("and # g")) - weight.cdf(view.read_number("between #"))


@register_solver("distributions/normal-percentile")
def solve_normal_percentile(view):
    score = stats.norm(view.read_number("mean #"), view.read_number("SD #"))
    proportion = view.read_number("#% of") / 100
    return score.isf(proportion) if "top" in view.text else score.ppf(proportion)


@register_solver("distributions/exponential-wait")
def solve_exponential_wait(view):
    wait = stats.expon(scale=60 / view.read_number("# an hour"))
    if "within" in view.text:
        return wait.cdf(view.read_number("within #"))
    waited = view.read_number("waited #") if "waited" in view.text else 0
    return wait.sf(waited + view.read_number("more than #")) / wait.sf(waited)
