"""Solvers for the bank on descriptive statistics."""

import numpy as np
from scipy import signal, stats

from tests.course.shown import register_solver


@register_solver("describing/mean-and-median")
def solve_mean_and_median(view):
    return [np.mean(view.data.x), np.median(view.data.x)]


@register_solver("describing/weighted-mean")
def solve_weighted_mean(view):
    if view.tables:
        return np.average(view.read_column("Cars"), weights=view.read_column("Homes"))
    means = [view.read_number("mean mark of #"), view.read_number("has a mean of #")]
    sizes = [view.read_number("morning class of #"), view.read_number("evening class of #")]
    return np.average(means, weights=sizes)


@register_solver("describing/standard-deviation")
def solve_standard_deviation(view):
    return stats.tstd(view.data.x)


@register_solver("describing/z-score")
def solve_z_score(view):
    sd = view.read_number("SD of #")
    if "apple" in view.text:
        return (view.read_number("weighs #") - view.read_number("weight of #")) / sd
    return view.read_number("mean of #") + sd * view.read_number("z-score of #")


@register_solver("describing/compare-two-scores")
def solve_compare_two_scores(view):
    history, physics = (view.read_column("Ana") - view.read_column("Mean")) / view.read_column("SD")
    return [history, physics, "History" if history > physics else "Physics"]


def read_histogram(view):
    edges, counts = view.read_series()
    return stats.rv_histogram((counts, edges), density=False)


@register_solver("describing/name-the-shape")
def solve_name_the_shape(view):
    peaks, _ = signal.find_peaks(view.read_series()[1], prominence=8)
    if len(peaks) == 2:
        return "Bimodal"
    skew = read_histogram(view).stats(moments="s")
    if abs(skew) < 0.3:
        return "Symmetric"
    return "right" if skew > 0 else "left"


@register_solver("describing/share-from-a-histogram")
def solve_share_from_a_histogram(view):
    weights = read_histogram(view)
    limit = view.read_number("than # kg")
    return weights.sf(limit) if "more than" in view.text else weights.cdf(limit)


@register_solver("describing/median-from-a-histogram")
def solve_median_from_a_histogram(view):
    low = int(read_histogram(view).median() // 10 * 10)
    return f"{low} to {low + 10}"


@register_solver("describing/iqr-and-fence")
def solve_iqr_and_fence(view):
    x = view.data.x
    fence = np.quantile(x, 0.75) + 1.5 * stats.iqr(x)
    return [stats.iqr(x), fence, "outlier" if x.max() > fence else "whisker"]


@register_solver("describing/compare-box-plots")
def solve_compare_box_plots(view):
    north, south = (view.read_series(box)[1] for box in (0, 1))
    median = "higher" if north[2] > south[2] else "lower"
    iqr = "larger" if north[3] - north[1] > south[3] - south[1] else "smaller"
    return f"{median} median and a {iqr} IQR"


@register_solver("describing/proportions-from-a-table")
def solve_proportions_from_a_table(view):
    row = 0 if "are young" in view.text else 1
    drink = view.read_column("tea" if "chose tea" in view.text else "coffee")
    totals = view.read_column("Total")
    return [drink[row] / totals[-1], drink[row] / totals[row], drink[row] / drink[-1]]


@register_solver("describing/counts-or-rates")
def solve_counts_or_rates(view):
    road, rail, _ = view.read_column("Late") / view.read_column("Total")
    if np.isclose(road, rail):
        return "equally"
    return "Road" if road > rail else "Rail"
