"""Solvers for the bank on logistic regression."""

import re

import numpy as np
from scipy import optimize, stats
from scipy.special import expit, logit
from sklearn.metrics import average_precision_score, precision_score
from statsmodels.stats.contingency_tables import Table2x2

from tests.course.shown import register_solver


def read_coefficients(view):
    terms = [row[0] for row in view.tables[0]["rows"]]
    return dict(zip(terms, view.read_column("Coefficient"), strict=True))


@register_solver("logistic/three-scales")
def solve_three_scales(view):
    if "build" in view.text:
        return np.exp(logit(view.read_number("probability #")))
    if "trial" in view.text:
        return expit(np.log(view.read_number("pays are #")))
    if "spam" in view.text:
        return expit(view.read_number("log-odds of #"))
    return logit(view.read_number("probability #"))


@register_solver("logistic/ratios-from-counts")
def solve_ratios_from_counts(view):
    old, new = np.column_stack([view.read_column("Renewed"), view.read_column("Left")])
    table = Table2x2(np.array([new, old]))
    return [table.oddsratio, table.riskratio]


@register_solver("logistic/apply-an-odds-ratio")
def solve_apply_an_odds_ratio(view):
    return expit(
        logit(view.read_number("probability #")) + np.log(view.read_number("weekdays is #"))
    )


@register_solver("logistic/predicted-probability")
def solve_predicted_probability(view):
    customer = [1, view.read_number("# tickets"), view.read_number("# years")]
    return expit(view.read_column("Coefficient") @ customer)


@register_solver("logistic/read-the-summary")
def solve_read_the_summary(view):
    slope, se = map(float, view.tables[0]["rows"][1][1:])
    low, high = np.exp(stats.norm.interval(0.95, slope, se))
    verdict = "includes 1" if low < 1 < high else "excludes 1"
    return [slope / se, np.exp(slope) ** view.read_number("# more files"), verdict]


@register_solver("logistic/between-two-levels")
def solve_between_two_levels(view):
    b = read_coefficients(view)
    levels = re.search(r"for (\w+), divided by those for (\w+)", view.text).groups()
    numerator_odds, denominator_odds = (np.exp(b["(Intercept)"] + b[level]) for level in levels)
    return numerator_odds / denominator_odds


@register_solver("logistic/odds-ratio-in-a-group")
def solve_odds_ratio_in_a_group(view):
    paid = 1 if "users on the paid plan" in view.text else 0
    reminded = [1, 1, paid, paid]
    not_reminded = [1, 0, paid, 0]
    odds = np.exp(np.array([reminded, not_reminded]) @ view.read_column("Coefficient"))
    return odds[0] / odds[1]


@register_solver("logistic/break-even-threshold")
def solve_break_even_threshold(view):
    if "fraud" in view.text:
        false_positive_cost = view.read_number("honest order costs #")
        false_negative_cost = view.read_number("fraudulent one costs #")
    else:
        false_positive_cost = view.read_number("real one costs #")
        false_negative_cost = view.read_number("spam message costs #")
    return optimize.brentq(lambda p: (1 - p) * false_positive_cost - p * false_negative_cost, 0, 1)


@register_solver("logistic/cheapest-threshold")
def solve_cheapest_threshold(view):
    costs = view.read_number("alarm costs #") * view.read_column("False alarms")
    costs += view.read_number("miss costs #") * view.read_column("Misses")
    return [str(view.read_column("Threshold")[costs.argmin()]), costs.min()]


@register_solver("logistic/average-precision")
def solve_average_precision(view):
    return average_precision_score(view.data.y, view.data.score)


@register_solver("logistic/precision-in-production")
def solve_precision_in_production(view):
    base_rate = view.read_number("where #%") / 100
    flagged = [
        base_rate * view.read_number("recall of #"),
        (1 - base_rate) * view.read_number("rate of #"),
    ]
    return precision_score([1, 0], [1, 1], sample_weight=flagged)


@register_solver("logistic/bootstrap-the-auc")
def solve_bootstrap_the_auc(view):
    def compute_auc(y, score, axis):
        positives = y.sum(axis)
        negatives = (1 - y).sum(axis)
        rank_sum = (stats.rankdata(score, axis=axis) * y).sum(axis)
        return (rank_sum - positives * (positives + 1) / 2) / (positives * negatives)

    cases = view.data.y, view.data.score
    result = stats.bootstrap(
        cases, compute_auc, paired=True, n_resamples=2000, method="percentile", rng=view.rng
    )
    return tuple(result.confidence_interval)
