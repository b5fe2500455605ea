"""Solvers for the bank on metrics and their error bars."""

import numpy as np
from sklearn import metrics
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

from tests.course.shown import register_solver

RESAMPLE_COUNT = 2000


def resample_means(values, rng):
    return values[
        rng.integers(len(values), size=(RESAMPLE_COUNT, len(values)), dtype=np.int16)
    ].mean(1)


def compute_percentile_interval(differences):
    """Return the 95% percentile interval of `differences`, in percentage points."""
    return tuple(100 * np.quantile(differences, [0.025, 0.975]))


@register_solver("metrics/accuracy-on-rare-events")
def solve_accuracy_on_rare_events(view):
    base_rate = view.read_number("#% are")
    error_rate = 100 - view.read_number("#% accurate")
    if error_rate > base_rate:
        return "less accurate"
    lowest_recall = 1 - error_rate / base_rate
    return "over a half" if lowest_recall > 0.5 else "under a half"


@register_solver("metrics/four-metrics")
def solve_four_metrics(view):
    counts = np.concatenate([view.read_column("flagged"), view.read_column("passed")])
    scores = metrics.accuracy_score, metrics.precision_score, metrics.recall_score, metrics.f1_score
    return [score([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=counts) for score in scores]


@register_solver("metrics/precision-when-rare")
def solve_precision_when_rare(view):
    data = view.data
    flagged = [data.rate * data.recall, (1 - data.rate) * data.fpr]
    return 100 * metrics.precision_score([1, 0], [1, 1], sample_weight=flagged)


@register_solver("metrics/recall-interval")
def solve_recall_interval(view):
    return proportion_confint(view.data.caught, view.data.positives, method="normal")


@register_solver("metrics/auc-by-pairs")
def solve_auc_by_pairs(view):
    data = view.data
    return metrics.roc_auc_score([1] * len(data.pos) + [0] * len(data.neg), [*data.pos, *data.neg])


@register_solver("metrics/log-loss")
def solve_log_loss(view):
    return metrics.log_loss(view.read_column("y"), view.read_column("p"))


@register_solver("metrics/honest-probability")
def solve_honest_probability(view):
    rate = 0.5 if "equally many" in view.text else view.read_number("#% click") / 100
    loss = metrics.log_loss if "log-loss" in view.text else metrics.mean_absolute_error
    [choices] = view.choices
    return min(choices, key=lambda p: loss([1, 0], [float(p)] * 2, sample_weight=[rate, 1 - rate]))


@register_solver("metrics/read-the-reliability-diagram")
def solve_read_the_reliability_diagram(view):
    predicted, observed = view.read_series("model")
    excess = predicted - observed
    too_high = excess[predicted < 0.4].mean() > 0, excess[predicted > 0.6].mean() > 0
    return {
        (True, True): "too high",
        (False, False): "too low",
        (False, True): "overconfident",
        (True, False): "underconfident",
    }[too_high]


@register_solver("metrics/expected-calibration-error")
def solve_expected_calibration_error(view):
    observed, predicted, count = map(view.read_column, ("observed", "predicted", "count"))
    return metrics.mean_absolute_error(observed, predicted, sample_weight=count)


@register_solver("metrics/paired-interval")
def solve_paired_interval(view):
    gains = (view.data.b - view.data.a).astype(np.int8)
    low, high = compute_percentile_interval(resample_means(gains, view.rng))
    return [(low, high), "B is more" if low > 0 else "do not show"]


@register_solver("metrics/unpaired-interval")
def solve_unpaired_interval(view):
    a, b = (resample_means(x.astype(np.int8), view.rng) for x in (view.data.a, view.data.b))
    return compute_percentile_interval(b - a)


@register_solver("metrics/mcnemar")
def solve_mcnemar(view):
    table = np.column_stack([view.read_column("B right"), view.read_column("B wrong")])
    test = mcnemar(table, exact=False, correction=False)
    leader = "A is more" if table[0, 1] > table[1, 0] else "B is more"
    return [test.statistic, test.pvalue, leader if test.pvalue < 0.05 else "No difference"]


@register_solver("metrics/same-lead-different-evidence")
def solve_same_lead_different_evidence(view):
    leads = view.read_column("Lead over A (examples)")
    discordant_counts = view.read_column("Disagreements with A")
    b, c = (
        mcnemar([[0, wins], [losses, 0]], exact=False, correction=False).statistic
        for wins, losses in zip(
            (discordant_counts + leads) / 2, (discordant_counts - leads) / 2, strict=True
        )
    )
    if np.isclose(b, c):
        return "equally strong"
    return "B does" if b > c else "C does"
