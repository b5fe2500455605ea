"""Solvers for the bank on claims and samples."""

import numpy as np

from tests.course.shown import register_solver


@register_solver("samples/beyond-luck")
def solve_beyond_luck(view):
    edges, counts = view.read_series(0)
    [difference], _ = view.read_series("your gap")
    p_value = counts[np.abs(edges[:-1] + edges[1:]) / 2 >= abs(difference)].sum() / counts.sum()
    if p_value > 0.05:
        return "Luck alone"
    return "better" if difference > 0 else "worse"


@register_solver("samples/faster-than-average")
def solve_faster_than_average(view):
    ms = view.data.ms
    return [ms.mean(), np.mean(ms < round(ms.mean()))]


@register_solver("samples/gain-from-nothing")
def solve_gain_from_nothing(view):
    return np.ptp(view.data.scores)


@register_solver("samples/sampling-error")
def solve_sampling_error(view):
    return view.data.timed.mean() - view.data.jobs.mean()


@register_solver("samples/skewed-archive")
def solve_skewed_archive(view):
    accuracy = view.read_column("Accuracy (%)")
    truth = np.average(accuracy, weights=view.read_column("Share of live (%)"))
    bias = np.average(accuracy, weights=view.read_column("Share of archive (%)")) - truth
    return [truth, bias, bias]


@register_solver("samples/where-it-settles")
def solve_where_it_settles(view):
    truth = view.read_number("accuracy is #%")
    a, b = (abs(view.read_series(0, plot)[1][-1] - truth) > 2 for plot in (0, 1))
    return "Both" if a and b else "team A" if a else "team B" if b else "Neither"


@register_solver("samples/reweight")
def solve_reweight(view):
    rates = view.read_column("Right") / view.read_column("Checked")
    return 100 * np.average(rates, weights=view.read_column("Share of live (%)"))


@register_solver("samples/count-the-missing")
def solve_count_the_missing(view):
    fast_count = view.data.logged - view.data.slow
    return 100 * (1 - fast_count / view.data.sent)
