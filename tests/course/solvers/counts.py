"""Solvers for the bank on counts, paired data and permutation tests."""

import re

import numpy as np
from scipy import stats

from tests.course.shown import register_solver


def read_two_way_table(view):
    """Return the row names, the column names and the counts, without the totals."""
    table = view.tables[0]
    rows = table["rows"][:-1]
    counts = np.array([[int(cell) for cell in row[1:-1]] for row in rows])
    return [row[0] for row in rows], table["headers"][1:-1], counts


def compute_mean_difference(first, second, axis):
    return np.mean(first, axis=axis) - np.mean(second, axis=axis)


@register_solver("counts/error-and-interval")
def solve_error_and_interval(view):
    n = view.read_number("sample of #")
    se = view.read_number("SD of #") / np.sqrt(n)
    return [se, stats.t.interval(0.95, n - 1, view.read_number("time of #"), se)]


@register_solver("counts/test-a-claim")
def solve_test_a_claim(view):
    mean = float(re.search(r"mean of\s+([\d.]+)", view.text)[1])
    z = (mean - view.read_number("hold #")) / view.read_number("error of #")
    p = 2 * stats.norm.sf(abs(z))
    return [z, p, "is evidence" if p < 0.05 else "too little evidence"]


@register_solver("counts/test-of-fit")
def solve_test_of_fit(view):
    observed = view.data.seen
    return list(stats.chisquare(observed, observed.sum() * view.data.shares / 100))


@register_solver("counts/same-shares-more-data")
def solve_same_shares_more_data(view):
    proportion = view.read_number("#% of") / 100
    return stats.chisquare(
        view.read_number("tossed #") * np.array([proportion, 1 - proportion])
    ).statistic


@register_solver("counts/expected-cell")
def solve_expected_cell(view):
    row_names, column_names, counts = read_two_way_table(view)
    row_name, column_name = re.search(r"count for (\w+) and (\w+)", view.text).groups()
    test = stats.chi2_contingency(counts)
    return [
        test.expected_freq[row_names.index(row_name), column_names.index(column_name)],
        test.dof,
    ]


@register_solver("counts/test-of-independence")
def solve_test_of_independence(view):
    test = stats.chi2_contingency(read_two_way_table(view)[2], correction=False)
    return [test.statistic, test.pvalue]


@register_solver("counts/fisher-by-counting")
def solve_fisher_by_counting(view):
    return stats.fisher_exact(read_two_way_table(view)[2], alternative="greater").pvalue


@register_solver("counts/paired-test")
def solve_paired_test(view):
    return list(stats.ttest_rel(view.data.after, view.data.before))


@register_solver("counts/paired-interval")
def solve_paired_interval(view):
    n = view.read_number("# farms")
    se = view.read_number("and SD #") / np.sqrt(n)
    return stats.t.interval(0.95, n - 1, view.read_number("# and SD"), se)


@register_solver("counts/list-the-splits")
def solve_list_the_splits(view):
    groups = view.data.fed, view.data.unfed
    return stats.permutation_test(groups, compute_mean_difference, alternative="greater").pvalue


@register_solver("counts/shuffle-it-yourself")
def solve_shuffle_it_yourself(view):
    def compute_absolute_difference(first, second, axis):
        return np.abs(compute_mean_difference(first, second, axis))

    groups = view.data.a, view.data.b
    return stats.permutation_test(
        groups, compute_absolute_difference, alternative="greater", n_resamples=2000, rng=view.rng
    ).pvalue


@register_solver("counts/count-u")
def solve_count_u(view):
    a = view.data.a
    b = view.data.b
    corrected = np.where(b == view.read_number("The # turns"), view.read_number("slip for #"), b)
    return [stats.mannwhitneyu(times, a).statistic for times in (b, corrected)]


@register_solver("counts/signed-ranks")
def solve_signed_ranks(view):
    return stats.wilcoxon(view.data.after, view.data.before, alternative="greater").statistic
