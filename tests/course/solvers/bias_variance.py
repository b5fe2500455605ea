"""Solvers for the bank on bias and variance."""

import re

import numpy as np
from sklearn.metrics import mean_squared_error

from tests.course.shown import register_solver


@register_solver("bias-variance/same-miss-every-time")
def solve_same_miss_every_time(view):
    fits = np.array(re.search(r"of it:\s([\d,\s]+)", view.text)[1].split(","), dtype=float)
    terms = {
        "Bias²": (fits.mean() - view.read_number(" is # ")) ** 2,
        "Variance": fits.var(),
        "Noise": view.read_number("SD of #") ** 2,
    }
    return max(terms, key=terms.get)


@register_solver("bias-variance/read-the-target")
def solve_read_the_target(view):
    points = np.column_stack(view.read_series())
    threshold = view.read_number("distance under #")
    bias = np.linalg.norm(points.mean(axis=0))
    sd = np.sqrt(points.var(axis=0).sum())
    return (
        f"{'Low' if bias < threshold else 'High'} bias and "
        f"{'low' if sd < threshold else 'high'} variance"
    )


@register_solver("bias-variance/add-the-terms")
def solve_add_the_terms(view):
    data = view.data
    return np.sum(np.square([data.average - data.truth, data.spread, data.noise]))


@register_solver("bias-variance/below-the-floor")
def solve_below_the_floor(view):
    target = view.read_number("down to #")
    if target < view.read_number("SD of #") ** 2:
        return "new inputs"
    error_without_variance = view.read_number("jobs is #") - view.read_number("variance of #")
    return "Cutting the variance" if error_without_variance < target else "bias must fall"


@register_solver("bias-variance/split-the-error")
def solve_split_the_error(view):
    fits = view.data.fits
    truth = view.data.truth
    mse_against_truth = mean_squared_error(np.full(len(fits), truth), fits)
    return [mse_against_truth - fits.var(), fits.var(), mse_against_truth + view.data.noise**2]


@register_solver("bias-variance/scored-against-what")
def solve_scored_against_what(view):
    fits = view.rng.normal(
        view.read_number("bias² of #") ** 0.5, view.read_number("variance of #") ** 0.5, 100_000
    )
    noise = view.rng.normal(0, view.read_number("SD of #"), len(fits))
    errors_by_choice = {
        "single fits with the noise-free": fits,
        "single fits with fresh": fits - noise,
        "average fit with the noise-free": fits.mean(),
        "average fit with fresh": fits.mean() - noise,
    }
    reported_mse = view.read_number("error of #")
    return min(
        errors_by_choice, key=lambda name: abs(np.mean(errors_by_choice[name] ** 2) - reported_mse)
    )


@register_solver("bias-variance/bias-along-a-curve")
def solve_bias_along_a_curve(view):
    return mean_squared_error(view.data.truth, view.data.mean_fit)


@register_solver("bias-variance/best-degree")
def solve_best_degree(view):
    errors = view.read_column("Bias²") + view.read_column("Variance") + view.data.noise**2
    return [view.read_column("Degree")[errors.argmin()], errors.min()]


@register_solver("bias-variance/cleaner-labels")
def solve_cleaner_labels(view):
    data = view.data
    return data.bias2 + (data.variance / data.noise**2 + 1) * data.cleaner**2


@register_solver("bias-variance/training-error-rises")
def solve_training_error_rises(view):
    training = view.read_column("Training MSE")
    held_out = view.read_column("Held-out MSE")
    if held_out[1] == held_out[0]:
        return "copies"
    return "more noise" if training[1] > 2 * held_out[1] else "like the old"


@register_solver("bias-variance/read-the-learning-curve")
def solve_read_the_learning_curve(view):
    held_out, training, floor = (
        view.read_series(label)[1][-1] for label in ("held-out", "training", "noise floor")
    )
    if held_out - training > floor:
        return "Variance is"
    return "Bias is" if training > 2 * floor else "Noise is"


@register_solver("bias-variance/find-the-plateau")
def solve_find_the_plateau(view):
    plateau = np.mean([view.read_column("Training")[-1], view.read_column("Held-out")[-1]])
    if "pairs" in view.text:
        return [plateau, plateau - view.read_number("difference of #") / 2]
    return [plateau, plateau - view.read_number("SD of #") ** 2]


@register_solver("bias-variance/wild-at-the-edges")
def solve_wild_at_the_edges(view):
    [mean], [median], [bias2] = map(
        view.read_column, ("Mean test error", "Median test error", "Bias²")
    )
    if mean > 10 * median:
        return "A few fits"
    return "the same way" if bias2 > mean / 2 else "different ways"
