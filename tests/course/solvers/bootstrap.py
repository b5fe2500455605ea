"""Solvers for the bank on the bootstrap."""

import numpy as np
from scipy import stats

from tests.course.shown import register_solver

RESAMPLE_COUNT = 2000


def run_bootstrap(view, statistic, *groups):
    return stats.bootstrap(
        groups, statistic, n_resamples=RESAMPLE_COUNT, method="percentile", rng=view.rng
    )


def read_histogram_bars(view):
    """Return the centre and height of each bar of the histogram."""
    edges, counts = view.read_series()
    return (edges[:-1] + edges[1:]) / 2, counts


@register_solver("bootstrap/se-of-a-median")
def solve_se_of_a_median(view):
    return run_bootstrap(view, np.median, view.data.ms).standard_error


@register_solver("bootstrap/read-the-sorted-list")
def solve_read_the_sorted_list(view):
    data = view.data
    tail = (100 - view.read_number("Give the #%")) / 2
    resample_count = int(view.read_number("used # resamples"))
    hidden_values = np.full(resample_count - len(data.lowest) - len(data.highest), data.lowest[-1])
    return tuple(np.percentile([*data.lowest, *hidden_values, *data.highest], [tail, 100 - tail]))


@register_solver("bootstrap/mean-interval")
def solve_mean_interval(view):
    return tuple(run_bootstrap(view, np.mean, view.data.tokens).confidence_interval)


@register_solver("bootstrap/median-interval")
def solve_median_interval(view):
    return tuple(run_bootstrap(view, np.median, view.data.seconds).confidence_interval)


@register_solver("bootstrap/difference-interval")
def solve_difference_interval(view):
    def compute_mean_difference(old, new, axis):
        return new.mean(axis) - old.mean(axis)

    low, high = run_bootstrap(
        view, compute_mean_difference, view.data.old, view.data.new
    ).confidence_interval
    return [(low, high), "is higher" if low > 0 else "is lower" if high < 0 else "left open"]


@register_solver("bootstrap/name-the-statistic")
def solve_name_the_statistic(view):
    _, counts = read_histogram_bars(view)
    return {0: "minimum", len(counts) - 1: "maximum"}.get(counts.argmax(), "mean")


@register_solver("bootstrap/missing-the-tail")
def solve_missing_the_tail(view):
    return stats.binom.pmf(0, view.data.n, view.data.share)


@register_solver("bootstrap/which-way-it-leans")
def solve_which_way_it_leans(view):
    centres, counts = read_histogram_bars(view)
    low, high = np.quantile(np.repeat(centres, counts.astype(int)), [0.025, 0.975])
    estimate = view.read_number("estimated at #")
    ratio = (high - estimate) / (estimate - low)
    return "further above" if ratio > 1.5 else "further below" if ratio < 1 / 1.5 else "equally"


@register_solver("bootstrap/normal-against-percentile")
def solve_normal_against_percentile(view):
    result = run_bootstrap(view, np.median, view.data.ms)
    normal = stats.norm.interval(0.95, np.median(view.data.ms), result.standard_error)
    return [normal, tuple(result.confidence_interval)]
