"""Solvers for the bank on Anscombe's quartet."""

import numpy as np
import scipy
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from tests.course.shown import register_solver


def compute_rmse_and_mbe(actual, predicted):
    return [root_mean_squared_error(actual, predicted), np.mean(actual - predicted)]


def classify_shape(x, y):
    def is_good_fit(x, y, degree):
        return np.std(y - np.polyval(np.polyfit(x, y, degree), x)) < 0.05 * np.std(y)

    if len(set(x)) == 2:
        return "leverage"
    if is_good_fit(x, y, 2):
        return "curve"
    if any(is_good_fit(np.delete(x, i), np.delete(y, i), 1) for i in range(len(x))):
        return "outlier"
    return "noise"


@register_solver("anscombe/summarise-a-look-alike")
def solve_summarise_a_look_alike(view):
    data = view.data
    fit = scipy.stats.linregress(data.x, data.y)
    choice_by_shape = {
        "curve": "smooth curve",
        "outlier": "One point",
        "noise": "scatter all along",
    }
    return [fit.rvalue, fit.slope, choice_by_shape[classify_shape(data.x, data.y)]]


@register_solver("anscombe/name-the-shape")
def solve_name_the_shape(view):
    return {
        "noise": "straight trend",
        "curve": "smooth curve",
        "outlier": "one point off",
        "leverage": "single x value",
    }[classify_shape(*view.read_series())]


@register_solver("anscombe/size-and-direction")
def solve_size_and_direction(view):
    actual = view.read_column("actual")
    predicted = view.read_column("predicted")
    rmse, mbe = compute_rmse_and_mbe(actual, predicted)
    return [mbe, rmse, root_mean_squared_error(actual, predicted + mbe)]


@register_solver("anscombe/one-fold-of-the-quartet")
def solve_one_fold_of_the_quartet(view):
    data = view.data
    # scikit-learn centres x, so a constant x gets a slope of 0 and predicts the mean.
    model = LinearRegression().fit(data.x_train[:, None], data.y_train)
    return compute_rmse_and_mbe(data.y_test, model.predict(data.x_test[:, None]))


@register_solver("anscombe/pool-the-folds")
def solve_pool_the_folds(view):
    data = view.data
    predicted = cross_val_predict(
        LinearRegression(), data.x[:, None], data.y, cv=PredefinedSplit(data.fold)
    )
    return compute_rmse_and_mbe(data.y, predicted)
