"""Ridge and lasso. The intercept is not penalised and the columns are not scaled."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import Floats, UndefinedError, validate_examples, validate_non_negative
from drill.stats.regression import ols

MAX_LASSO_STEP_COUNT = 200_000


@dataclass(frozen=True)
class PenalisedFit:
    """A ridge or lasso fit. `coef` excludes the intercept."""

    coef: Floats
    intercept: float
    n_nonzero: int
    fitted: Floats
    residuals: Floats


def _build_penalised_fit(matrix: Floats, y: Floats, coef: Floats) -> PenalisedFit:
    intercept = float(y.mean() - matrix.mean(axis=0) @ coef)
    fitted = intercept + matrix @ coef
    return PenalisedFit(coef, intercept, int(np.count_nonzero(coef)), fitted, y - fitted)


def ridge(X: ArrayLike, y: ArrayLike, alpha: float) -> PenalisedFit:
    """Minimise RSS + alpha · Σ w²."""
    matrix, response = validate_examples(X, y)
    if validate_non_negative(alpha, "alpha") == 0:
        return _build_penalised_fit(matrix, response, ols(matrix, response).coef[1:])
    u, singular_values, vt = np.linalg.svd(matrix - matrix.mean(axis=0), full_matrices=False)
    shrunk_coordinates = (
        singular_values / (singular_values**2 + alpha) * (u.T @ (response - response.mean()))
    )
    return _build_penalised_fit(matrix, response, vt.T @ shrunk_coordinates)


def lasso(X: ArrayLike, y: ArrayLike, alpha: float) -> PenalisedFit:
    """Minimise RSS/(2n) + alpha · Σ |w|. This alpha is not on ridge's scale."""
    if validate_non_negative(alpha, "alpha") == 0:
        return ridge(X, y, 0)
    matrix, response = validate_examples(X, y)
    centred = matrix - matrix.mean(axis=0)
    gram = centred.T @ centred / len(response)
    targets = centred.T @ (response - response.mean()) / len(response)
    coef = np.zeros(len(gram))
    nonconstant_columns = np.flatnonzero(np.ptp(matrix, axis=0))
    for _ in range(MAX_LASSO_STEP_COUNT // len(gram)):
        for j in nonconstant_columns:
            partial_correlation = targets[j] - gram[j] @ coef + gram[j, j] * coef[j]
            coef[j] = (partial_correlation - max(-alpha, min(alpha, partial_correlation))) / gram[
                j, j
            ]
        for candidate in (_solve_for_signs(gram, targets, alpha, coef), coef):
            if _is_optimal(gram, targets, alpha, candidate):
                return _build_penalised_fit(matrix, response, candidate)
    raise UndefinedError("the lasso did not converge: the predictors are too nearly collinear")


def _solve_for_signs(gram: Floats, targets: Floats, alpha: float, coef: Floats) -> Floats:
    """Solve the lasso exactly, assuming that the signs of `coef` are correct.

    Coordinate descent alone converges slowly.
    """
    active_indices = np.flatnonzero(coef)
    solution = np.zeros_like(coef)
    penalised_targets = targets[active_indices] - alpha * np.sign(coef[active_indices])
    solution[active_indices] = np.linalg.lstsq(
        gram[np.ix_(active_indices, active_indices)], penalised_targets
    )[0]
    return solution


def _is_optimal(gram: Floats, targets: Floats, alpha: float, coef: Floats) -> bool:
    negative_gradient = targets - gram @ coef
    violations = np.where(
        coef == 0,
        np.abs(negative_gradient) - alpha,
        np.abs(negative_gradient - alpha * np.sign(coef)),
    )
    return bool(violations.max() <= 1e-11 * np.abs(targets).max())
