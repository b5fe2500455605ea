"""Logistic regression written as a formula."""

from dataclasses import dataclass

import numpy as np
import scipy

from drill.stats.columns import find_levels, find_non_numeric_error
from drill.stats.design import Data, Design, build_design
from drill.stats.inputs import Floats, InvalidInputError, UndefinedError, validate_binary_labels
from drill.stats.tails import compute_critical_value, compute_p_value

# If the classes are separated, each step adds about 1 to the log-odds and never converges.
MAX_NEWTON_STEP_COUNT = 25


@dataclass(frozen=True)
class LogisticModel:
    """A logistic regression fitted from a formula.

    Coefficient arrays are in the order of `names`. The intervals are Wald intervals, and `fitted`
    holds probabilities.
    """

    names: np.ndarray
    coef: Floats
    se: Floats
    z: Floats
    p: Floats
    ci: Floats
    odds_ratios: Floats
    odds_ratio_ci: Floats
    n: int
    df: int
    deviance: float
    null_deviance: float
    aic: float
    fitted: Floats
    _design: Design
    # The estimate and its covariance, in the coordinates of the design's basis.
    _estimate: Floats
    _covariance: Floats


def _encode_response(design: Design) -> Floats:
    """Encode the response as 0 and 1. Of two text levels, the one that sorts last is 1."""
    response = design.response
    name = f"`{design.coding.formula.response}`"
    levels = find_levels(response)
    if len(levels) == 1:
        raise UndefinedError(f"{name} has only one outcome, so there is nothing to fit")
    if response.dtype != object:
        validate_binary_labels(response, name)
    elif len(levels) > 2:
        raise InvalidInputError(
            find_non_numeric_error(response) or f"{name} must have two outcomes, not {len(levels)}"
        )
    return np.asarray(response == levels[1], dtype=np.float64)


def _compute_deviance(y: Floats, log_odds: Floats | float) -> float:
    return float(2 * np.logaddexp(0, np.where(y == 1, -log_odds, log_odds)).sum())


def _maximise_likelihood(X: Floats, y: Floats, offset: Floats | float = 0) -> tuple[Floats, Floats]:
    """Estimate the coefficients and their covariance by Newton's method."""
    estimate = np.zeros(X.shape[1])
    for _ in range(MAX_NEWTON_STEP_COUNT):
        log_odds = X @ estimate + offset
        # Compute both probabilities directly, since 1 - p loses all precision when p is near 1.
        p_success = scipy.special.expit(log_odds)
        p_failure = scipy.special.expit(-log_odds)
        try:
            covariance = np.linalg.inv(X.T * (p_success * p_failure) @ X)
        except np.linalg.LinAlgError:
            break
        step = covariance @ (X.T @ np.where(y == 1, p_failure, -p_success))
        log_odds_change = X @ step
        if np.abs(log_odds_change).max() < 1e-7:
            return estimate + step, covariance
        step_size = 1.0
        max_deviance = _compute_deviance(y, log_odds) * (1 + 1e-9)
        while (
            step_size > 1e-3
            and _compute_deviance(y, log_odds + step_size * log_odds_change) > max_deviance
        ):
            step_size /= 2
        estimate += step_size * step
    raise UndefinedError(
        "the predictors separate the two outcomes, in all rows or in some group, so a coefficient "
        "is infinite. Use more rows or weaker effects"
    )


def logistic_model(formula: str, data: Data, conf: float = 0.95) -> LogisticModel:
    """Logistic regression of a 0/1 outcome, for a formula such as "y ~ x + g".

    Rows with a missing value are dropped.
    """
    design = build_design(formula, data)
    y = _encode_response(design)
    estimate, covariance = _maximise_likelihood(design.basis, y)
    coef = design.basis_to_coefficients @ estimate
    se = np.sqrt(
        np.diag(design.basis_to_coefficients @ covariance @ design.basis_to_coefficients.T)
    )
    ci = coef[:, None] + compute_critical_value(conf) * np.outer(se, [-1, 1])
    log_odds = design.basis @ estimate
    deviance = _compute_deviance(y, log_odds)
    with np.errstate(over="ignore"):
        odds_ratios = np.exp(coef)
        odds_ratio_ci = np.exp(ci)
    return LogisticModel(
        names=np.array(design.coding.names, dtype=object),
        coef=coef,
        se=se,
        z=coef / se,
        p=np.array([compute_p_value(z_value) for z_value in coef / se]),
        ci=ci,
        odds_ratios=odds_ratios,
        odds_ratio_ci=odds_ratio_ci,
        n=len(y),
        df=len(y) - len(coef),
        deviance=deviance,
        null_deviance=_compute_deviance(y, scipy.special.logit(y.mean())),
        aic=deviance + 2 * len(coef),
        fitted=scipy.special.expit(log_odds),
        _design=design,
        _estimate=estimate,
        _covariance=covariance,
    )


def compute_profile_intervals(model: LogisticModel, conf: float) -> Floats:
    """Compute each coefficient's profile-likelihood interval at level `conf`.

    Its endpoints are where the deviance has risen by the critical χ².
    """
    design = model._design
    y = _encode_response(model._design)
    log_odds = design.basis @ model._estimate
    limit = model.deviance + compute_critical_value(conf) ** 2

    def compute_excess_deviance(shift: float, row: Floats) -> float:
        """Return deviance − `limit`, with the coefficient of `row` fixed `shift` SEs away."""
        direction = model._covariance @ row
        offset = log_odds + design.basis @ direction * shift / np.sqrt(row @ direction)
        free_basis = design.basis @ scipy.linalg.null_space(row[None])
        return (
            _compute_deviance(
                y, offset + free_basis @ _maximise_likelihood(free_basis, y, offset)[0]
            )
            - limit
        )

    def find_endpoint(row: Floats, side: int) -> float:
        inner_bound = 0.0
        outer_bound = side * compute_critical_value(conf)
        while compute_excess_deviance(outer_bound, row) < 0:
            inner_bound = outer_bound
            outer_bound = 1.5 * outer_bound
        return float(
            scipy.optimize.brentq(
                compute_excess_deviance, inner_bound, outer_bound, args=(row,), xtol=1e-4
            )
        )

    shifts = np.array(
        [[find_endpoint(row, -1), find_endpoint(row, 1)] for row in design.basis_to_coefficients]
    )
    return np.asarray(model.coef[:, None] + model.se[:, None] * shifts)
