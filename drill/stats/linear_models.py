"""Linear models written as formulas, with their diagnostics and their ANOVA tables."""

from dataclasses import dataclass
from math import log, pi

import numpy as np

from drill.stats.design import Data, Design, build_design
from drill.stats.inputs import Floats, InvalidInputError, validate_numbers
from drill.stats.regression import LinearFit, fit_least_squares
from drill.stats.tails import compute_f_p_value


@dataclass(frozen=True)
class LinearModel(LinearFit):
    """A linear model fitted from a formula.

    `names` holds the coefficient names. `f` and `f_p` jointly test all coefficients but the
    intercept. `aic` is as in R, which counts the residual variance as a parameter.
    """

    names: np.ndarray
    n: int
    rss: float
    f: float | None
    f_p: float | None
    aic: float | None
    leverage: Floats
    std_residuals: Floats | None
    cooks_distance: Floats | None
    _design: Design


def linear_model(formula: str, data: Data, conf: float = 0.95) -> LinearModel:
    """Least squares for a formula such as "y ~ x * g". Rows with a missing value are dropped."""
    design = build_design(formula, data)
    y = validate_numbers(design.response, f"`{design.coding.formula.response}`")
    fit = fit_least_squares(design.matrix, y, conf)
    n, coefficient_count = design.basis.shape
    rss = float(fit.residuals @ fit.residuals)
    leverage = np.minimum((design.basis**2).sum(axis=1), 1)
    f = None
    std_residuals = None
    cooks_distance = None
    if fit.resid_sd:
        # A row with a leverage of 1 is fitted exactly, whatever its value.
        leverage_complement = np.where(leverage < 1 - 1e-10, 1 - leverage, np.nan)
        std_residuals = fit.residuals / (fit.resid_sd * np.sqrt(leverage_complement))
        cooks_distance = std_residuals**2 * leverage / (leverage_complement * coefficient_count)
        if coefficient_count > 1:
            f = float(np.mean(_compute_effects(design, y) ** 2)) / fit.resid_sd**2
    return LinearModel(
        **vars(fit),
        names=np.array(design.coding.names, dtype=object),
        n=n,
        rss=rss,
        f=f,
        f_p=None if f is None else compute_f_p_value(f, coefficient_count - 1, fit.df),
        aic=n * (log(2 * pi * rss / n) + 1) + 2 * (coefficient_count + 1) if rss else None,
        leverage=leverage,
        std_residuals=std_residuals,
        cooks_distance=cooks_distance,
        _design=design,
    )


def _compute_effects(design: Design, y: Floats) -> Floats:
    """Compute each predictor's effect, whose square is its sequential sum of squares."""
    return np.asarray((y - y[0]) @ design.basis[:, 1:])


@dataclass(frozen=True)
class AnovaTable:
    """An ANOVA table, with one array entry per term in `terms`, and the residual row."""

    terms: np.ndarray
    df: Floats
    ss: Floats
    ms: Floats
    f: Floats | None
    p: Floats | None
    residual_df: int
    residual_ss: float
    residual_ms: float | None


def anova_table(model: LinearModel) -> AnovaTable:
    """The ANOVA table of a `linear_model`, with sequential (type I) sums of squares."""
    if not isinstance(model, LinearModel) or len(model.coef) < 2:
        raise InvalidInputError(
            "model must be a result of `linear_model` that has at least one term"
        )
    design = model._design
    df = np.array(design.coding.column_counts)
    ss = np.add.reduceat(_compute_effects(design, design.response) ** 2, df.cumsum() - df)
    residual_ms = model.rss / model.df if model.df else None
    f = ss / df / residual_ms if residual_ms else None
    terms = [":".join(variable.name for variable in term) for term in design.coding.formula.terms]
    return AnovaTable(
        terms=np.array(terms, dtype=object),
        df=df.astype(np.float64),
        ss=ss,
        ms=ss / df,
        f=f,
        p=None if f is None else np.vectorize(compute_f_p_value)(f, df, model.df),
        residual_df=model.df,
        residual_ss=model.rss,
        residual_ms=residual_ms,
    )
