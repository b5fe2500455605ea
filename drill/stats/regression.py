"""Least squares and correlation."""

from dataclasses import dataclass
from math import copysign, inf, sqrt

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    SingularError,
    is_constant,
    validate_examples,
    validate_integer,
    validate_pairs,
    validate_predictors,
)
from drill.stats.tails import Alternative, compute_critical_value, compute_p_value


@dataclass(frozen=True)
class Pearson:
    """Pearson's correlation and its t-test."""

    r: float | None
    t: float | None
    df: int
    p: float | None


def pearson(x: ArrayLike, y: ArrayLike, alternative: Alternative = "two-sided") -> Pearson:
    """Pearson's correlation, tested by t with n − 2 degrees of freedom."""
    x_values, y_values = validate_pairs(x, y, ("x", "y"), min_length=2)
    df = len(x_values) - 2
    if is_constant(x_values) or is_constant(y_values):
        return Pearson(None, None, df, None)
    r = float(np.corrcoef(x_values, y_values)[0, 1])
    if df == 0:
        return Pearson(r, None, df, None)
    t = r * sqrt(df / (1 - r * r)) if abs(r) < 1 else copysign(inf, r)
    return Pearson(r, t, df, compute_p_value(t, df, alternative))


@dataclass(frozen=True)
class AdjustedR2:
    """The adjusted R², which is None if there are no residual degrees of freedom."""

    adj_r2: float | None


def adjusted_r2(r2: float, n: float, p: float) -> AdjustedR2:
    """1 − (1 − r2)(n − 1)/(n − p − 1), where p does not count the intercept."""
    if not r2 <= 1:
        raise InvalidInputError(f"r2 cannot exceed 1, but is {r2:g}")
    df = validate_integer(n, "n", 1) - validate_integer(p, "p") - 1
    return AdjustedR2(1 - (1 - r2) * (n - 1) / df if df > 0 else None)


@dataclass(frozen=True)
class LinearFit:
    """A least-squares fit. `coef`, `se`, `t`, `p` and the rows of `ci` start with the intercept."""

    coef: Floats
    intercept: float
    slope: float | None
    se: Floats | None
    t: Floats | None
    p: Floats | None
    ci: Floats | None
    df: int
    r2: float | None
    adj_r2: float | None
    resid_sd: float | None
    rmse: float
    fitted: Floats
    residuals: Floats


def _factorise_matrix(matrix: Floats) -> tuple[Floats, Floats]:
    """Return an orthonormal Q and W with centred `matrix` @ W = Q.

    Raise `SingularError` if the columns are collinear.
    """
    row_count, column_count = matrix.shape
    if column_count == 0:
        return matrix, np.empty((0, 0))
    if row_count > column_count and np.ptp(matrix, axis=0).all():
        centred = matrix - matrix.mean(axis=0)
        norms = np.linalg.norm(centred, axis=0)
        q, r = np.linalg.qr(centred / norms)
        # Centring a column far from 0 magnifies its rounding error, so scale the rank tolerance.
        rounding_error = np.finfo(float).eps * np.linalg.norm(matrix, axis=0) / norms
        if np.linalg.svd(r / rounding_error, compute_uv=False)[-1] > 10 * sqrt(column_count):
            return q, np.linalg.inv(r) / norms[:, None]
    raise SingularError(
        "the fit is singular: a predictor is constant or a combination of the others, "
        "or there are fewer rows than coefficients"
    )


def compute_orthonormal_basis(design: Floats) -> tuple[Floats, Floats]:
    """Return a basis for an intercept and `design`, and its coordinates-to-coefficients map."""
    n, p = design.shape
    q, weights = _factorise_matrix(design)
    basis_to_coefficients = np.zeros((p + 1, p + 1))
    basis_to_coefficients[0] = [n**-0.5, *(-design.mean(axis=0) @ weights)]
    basis_to_coefficients[1:, 1:] = weights
    return np.column_stack([np.full(n, n**-0.5), q]), basis_to_coefficients


def fit_least_squares(
    design: Floats, y: Floats, conf: float, basis_change: np.ndarray | None = None
) -> LinearFit:
    """Fit `design` plus an intercept to `y`.

    `basis_change` maps the coefficients to another basis.
    """
    n, p = design.shape
    basis, basis_to_coefficients = compute_orthonormal_basis(design)
    extended_design = design.astype(np.longdouble)
    extended_coef = np.zeros(p + 1, np.longdouble)
    extended_residuals = y.astype(np.longdouble)
    for _ in range(3):  # Iterative refinement recovers the precision lost to rounding.
        extended_coef += basis_to_coefficients @ (basis.T @ extended_residuals.astype(np.float64))
        extended_residuals = y - extended_coef[0] - extended_design @ extended_coef[1:]
    if basis_change is not None:
        extended_coef = basis_change @ extended_coef
        basis_to_coefficients = (basis_change @ basis_to_coefficients).astype(np.float64)
    coef = extended_coef.astype(np.float64)
    residuals = extended_residuals.astype(np.float64)
    if np.abs(residuals).max() <= 8 * np.spacing(np.abs(y).max()):
        residuals = np.zeros(n)
    rss = float(residuals @ residuals)
    df = n - p - 1
    r2 = None if is_constant(y) else max(0.0, 1 - rss / float(((y - y.mean()) ** 2).sum()))
    resid_sd = sqrt(rss / df) if df else None
    se = None if resid_sd is None else resid_sd * np.linalg.norm(basis_to_coefficients, axis=1)
    t = coef / se if se is not None and rss else None
    return LinearFit(
        coef=coef,
        intercept=float(coef[0]),
        slope=float(coef[1]) if p == 1 else None,
        se=se,
        t=t,
        p=None if t is None else np.array([compute_p_value(t_value, df) for t_value in t]),
        ci=None
        if se is None
        else coef[:, None] + compute_critical_value(conf, df) * np.outer(se, [-1, 1]),
        df=df,
        r2=r2,
        adj_r2=None if r2 is None else adjusted_r2(r2, n, p).adj_r2,
        resid_sd=resid_sd,
        rmse=sqrt(rss / n),
        fitted=y - residuals,
        residuals=residuals,
    )


def ols(X: ArrayLike, y: ArrayLike, conf: float = 0.95) -> LinearFit:
    """Least squares with an intercept and classical SEs. X is one predictor, or a list of rows."""
    return fit_least_squares(*validate_examples(X, y), conf)


def compute_centred_powers(x: Floats, degree: int) -> tuple[Floats, float, float]:
    """Return powers 1 to `degree` of (`x` − centre) / scale, then the centre and the scale.

    Unlike raw powers, these columns are far from collinear.
    """
    centre = float(x.max() + x.min()) / 2
    scale = 2.0 ** np.ceil(np.log2(np.ptp(x) / 2 or 1))  # A power of two divides exactly.
    return np.vander((x - centre) / scale, degree + 1, increasing=True)[:, 1:], centre, scale


def polyfit(x: ArrayLike, y: ArrayLike, degree: float, conf: float = 0.95) -> LinearFit:
    """The least-squares polynomial. `coef` runs from the constant up to x^degree."""
    inputs, response = validate_pairs(x, y, ("x", "y"))
    degree = validate_integer(degree, "degree")
    if len(np.unique(inputs)) <= degree:
        raise SingularError(f"the fit is singular: degree {degree} needs more distinct x values")
    design, centre, scale = compute_centred_powers(inputs, degree)
    # Column k holds ((x − centre) / scale)^k, expanded in powers of x.
    to_powers = np.eye(degree + 1, dtype=np.longdouble)
    for k in range(1, degree + 1):
        to_powers[:, k] = (np.roll(to_powers[:, k - 1], 1) - centre * to_powers[:, k - 1]) / scale
    return fit_least_squares(design, response, conf, to_powers)


@dataclass(frozen=True)
class VarianceInflation:
    """The variance inflation factor of each predictor."""

    vif: Floats


def variance_inflation(X: ArrayLike) -> VarianceInflation:
    """1/(1 − R²) for each column of X, regressed on the others with an intercept."""
    matrix = validate_predictors(X)
    _, weights = _factorise_matrix(matrix)
    return VarianceInflation((weights**2).sum(axis=1) * matrix.var(axis=0) * len(matrix))
