"""Solvers for the bank on regression."""

import numpy as np
import statsmodels.api as sm
from scipy import stats
from sklearn.metrics import r2_score
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

from tests.course.shown import register_solver


@register_solver("regression/fit-a-line")
def solve_fit_a_line(view):
    fit = stats.linregress(view.read_column("Size (GB)"), view.read_column("Time (s)"))
    return [fit.slope, fit.intercept, fit.intercept + fit.slope * view.read_number("job of # GB")]


@register_solver("regression/slope-interval")
def solve_slope_interval(view):
    x = view.data.x
    df = view.data.n - 2
    variance = view.data.rss / df
    design = sm.add_constant(x)
    se = np.sqrt(variance * np.linalg.inv(design.T @ design)[1, 1])
    return [np.sqrt(variance), se, stats.t.interval(0.95, df, view.data.b, se)]


@register_solver("regression/spread-the-inputs")
def solve_spread_the_inputs(view):
    standard_errors = []
    headers = "Low size", "High size", "Runs at each", "Noise SD"
    for low, high, run_count, noise in zip(*map(view.read_column, headers), strict=True):
        design = sm.add_constant(np.repeat([low, high], int(run_count)))
        standard_errors.append(noise * np.sqrt(np.linalg.inv(design.T @ design)[1, 1]))
    choice_by_ratio = {0.25: "quarter", 0.5: "half", 1: "just", 2: "twice", 4: "four times"}
    return choice_by_ratio[round(standard_errors[1] / standard_errors[0], 6)]


@register_solver("regression/variance-inflation")
def solve_variance_inflation(view):
    design = sm.add_constant(np.column_stack([view.data.reads, view.data.writes]))
    vif = variance_inflation_factor(design, 1)
    return [vif, np.sqrt(vif)]


@register_solver("regression/name-the-fault")
def solve_name_the_fault(view):
    fitted, residuals = view.read_series()
    if np.abs(residuals).max() > 5 * residuals.std():
        return "One point"
    if sm.OLS(residuals, np.vander(fitted, 3)).fit().pvalues[0] < 1e-15:
        return "curved"
    if het_breuschpagan(residuals, sm.add_constant(fitted))[1] < 1e-3:
        return "noise grows"
    _, residuals_by_time = view.read_series(plot=1)
    if durbin_watson(residuals_by_time) < 1:
        return "close in time"
    return "no clear fault"


@register_solver("regression/which-way-it-errs")
def solve_which_way_it_errs(view):
    users, residuals = view.read_series()
    nearby_residuals = residuals[np.abs(users - view.read_number("for # users")) < 5]
    if abs(stats.ttest_1samp(nearby_residuals, 0).statistic) < 2:
        return "on target"
    return "too low" if nearby_residuals.mean() > 0 else "too high"


@register_solver("regression/share-explained")
def solve_share_explained(view):
    return r2_score(view.read_column("y"), view.read_column("fitted"))


@register_solver("regression/worth-the-predictors")
def solve_worth_the_predictors(view):
    n = view.read_number("same # rows")
    predictors = view.read_column("Predictors")
    small, large = 1 - (1 - view.read_column("Training R²")) * (n - 1) / (n - predictors - 1)
    return [small, large, "small" if small > large else "large"]


@register_solver("regression/held-out-r-squared")
def solve_held_out_r_squared(view):
    return r2_score(view.read_column("y"), view.read_column("predicted"))
