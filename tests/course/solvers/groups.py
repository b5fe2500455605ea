"""Solvers for the bank on comparing several groups."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats import oneway
from statsmodels.stats.anova import anova_lm

from tests.course.shown import register_solver


@register_solver("groups/f-from-summaries")
def solve_f_from_summaries(view):
    variances = view.read_column("SD") ** 2
    sizes = np.full(3, view.read_number("# pupils"))
    test = oneway.anova_generic(view.read_column("Mean"), variances, sizes, use_var="equal")
    return [variances.mean(), test.statistic]


@register_solver("groups/p-from-f")
def solve_p_from_f(view):
    k = view.read_number("# brands")
    n = view.read_number("# batteries")
    p = stats.f.sf(view.read_number("F = #"), k - 1, k * (n - 1))
    return [p, "is evidence" if p < 0.05 else "too little evidence"]


@register_solver("groups/fill-the-table")
def solve_fill_the_table(view):
    k = view.read_number("# groups")
    value_count = view.read_number("# values")
    ss_between = view.read_number("#, and SS total")
    ms_within = (view.read_number("SS total is #") - ss_between) / (value_count - k)
    return [value_count - k, ms_within, ss_between / (k - 1) / ms_within]


@register_solver("groups/read-the-table")
def solve_read_the_table(view):
    between_row, within_row, total_row = view.tables[0]["rows"]
    df_index = 1
    ss_index = 2
    ms_index = 3
    explained_proportion = float(between_row[ss_index].replace(",", "")) / float(
        total_row[ss_index].replace(",", "")
    )
    return [
        int(between_row[df_index]) + 1,
        explained_proportion,
        np.sqrt(float(within_row[ms_index])),
    ]


@register_solver("groups/sums-of-squares")
def solve_sums_of_squares(view):
    rows = [(name, value) for name, values in vars(view.data).items() for value in values]
    table = anova_lm(ols("y ~ group", pd.DataFrame(rows, columns=["group", "y"])).fit())
    return [table.sum_sq["Residual"], table.sum_sq["group"]]


@register_solver("groups/tukey-margin")
def solve_tukey_margin(view):
    variance = view.read_number("#. Tukey's")
    margin = view.read_number("q = #") * np.sqrt(variance / view.read_number("# joints"))
    return [margin, sum(abs(a - b) > margin for a, b in combinations(view.data.means, 2))]


@register_solver("groups/read-tukey")
def solve_read_tukey(view):
    rows = zip(
        view.tables[0]["rows"], view.read_column("Low"), view.read_column("High"), strict=True
    )
    return {" and ".join(sorted(row[0].split(" − "))) for row, low, high in rows if low * high > 0}


@register_solver("groups/effects-from-cells")
def solve_effects_from_cells(view):
    rested, tired = view.read_column("Coffee") - view.read_column("Water")
    return [(rested + tired) / 2, tired - rested]


@register_solver("groups/read-the-lines")
def solve_read_the_lines(view):
    young, old = (np.diff(view.read_series(age)[1])[0] for age in ("young", "old"))
    main = "No" if np.isclose(young, -old) else "A"
    interaction = "no" if np.isclose(young, old) else "an"
    return f"{main} main effect of dose, and {interaction} interaction"


@register_solver("groups/test-the-interaction")
def solve_test_the_interaction(view):
    a = view.read_number("# flours")
    b = view.read_number("# temperatures")
    df = (a - 1) * (b - 1)
    residual_ms = view.read_number("have an SS of #") / (
        a * b * (view.read_number("# separately") - 1)
    )
    return [df, view.read_number("has an SS of #") / df / residual_ms]


@register_solver("groups/predict-one")
def solve_predict_one(view):
    k = view.read_number("# makes")
    n = view.read_number("# ropes")
    mean = view.read_number("mean of #")
    sd = view.read_number("SD is #")
    errors = sd / np.sqrt(n), np.hypot(sd, sd / np.sqrt(n))
    return [stats.t.interval(0.95, k * (n - 1), mean, error) for error in errors]


@register_solver("groups/pooled-when-unequal")
def solve_pooled_when_unequal(view):
    groups = zip(view.read_column("SD"), view.read_column("Size").astype(int), strict=True)
    samples = [view.rng.normal(0, sd, (10_000, size)) for sd, size in groups]
    rate = np.mean(stats.f_oneway(*samples, axis=1).pvalue < 0.05)
    if rate < 0.035:
        return "Well under"
    return "Well over" if rate > 0.1 else "Close to"


@register_solver("groups/compare-the-spreads")
def solve_compare_the_spreads(view):
    sds = np.sqrt(view.data.variances)
    ratio = sds.max() / sds.min()
    return [ratio, "pass" if ratio <= 2 else "fail"]
