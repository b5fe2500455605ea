"""Solvers for the bank on validation."""

import numpy as np
import scipy
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsRegressor

from tests.course.shown import register_solver


@register_solver("validation/best-of-many")
def solve_best_of_many(view):
    data = view.data
    se = 100 * scipy.stats.binom(data.n, data.p).std() / data.n
    single_probability = scipy.stats.norm(100 * data.p, se).sf(view.read_number("exceeds #%"))
    return [se, scipy.stats.binom(data.m, single_probability).sf(0)]


@register_solver("validation/memory-against-held-out")
def solve_memory_against_held_out(view):
    x = view.read_column("x")[:, None]
    y = view.read_column("y")
    if "all its training rows" in view.text:
        model = DummyRegressor()
    else:
        model = KNeighborsRegressor(2 if "two training rows" in view.text else 1)
    held_out = cross_val_predict(model, x, y, cv=LeaveOneOut())
    return [mean_squared_error(y, model.fit(x, y).predict(x)), mean_squared_error(y, held_out)]


@register_solver("validation/score-and-spread")
def solve_score_and_spread(view):
    scores = view.read_column("accuracy (%)")
    return [scores.mean(), scores.std(ddof=1)]


@register_solver("validation/copies-in-the-test-set")
def solve_copies_in_the_test_set(view):
    data = view.data
    return 100 * (1 - (data.n - data.right) / (data.n - data.copies))


@register_solver("validation/ridge-slope")
def solve_ridge_slope(view):
    x = view.read_column("x")[:, None]
    y = view.read_column("y")
    return [model.fit(x, y).coef_[0] for model in (LinearRegression(), Ridge(view.data.penalty))]


@register_solver("validation/lasso-threshold")
def solve_lasso_threshold(view):
    data = view.data
    row_count = 8
    features = scipy.linalg.hadamard(row_count)[:, 1:7] * np.sqrt(data.sxx / row_count)
    # scikit-learn divides the RSS by twice the number of rows.
    coef = Lasso(data.penalty / (2 * row_count)).fit(features, features @ data.w).coef_
    feature_index = next(i for i, name in enumerate("ABCDEF") if f"of feature {name}?" in view.text)
    return [np.count_nonzero(coef), coef[feature_index]]


@register_solver("validation/read-the-penalty-curve")
def solve_read_the_penalty_curve(view):
    power, error = view.read_series("cross-validated")
    [current_power], _ = view.read_series(2)
    power_change = power[error.argmin()] - current_power
    return "Leave" if abs(power_change) < 0.5 else "Raise" if power_change > 0 else "Lower"


@register_solver("validation/when-to-stop")
def solve_when_to_stop(view):
    epoch, loss = view.read_series("validation")
    nearest_epoch = min(
        [20, 45, 70, 100], key=lambda candidate: abs(candidate - epoch[loss.argmin()])
    )
    return "last" if nearest_epoch == 100 else f"epoch {nearest_epoch}"
