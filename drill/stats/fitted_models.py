"""Prediction from, and comparison of, fitted linear and logistic models."""

from dataclasses import dataclass

import numpy as np
import scipy

from drill.stats.design import Data, Design
from drill.stats.inputs import Floats, InvalidInputError
from drill.stats.linear_models import LinearModel
from drill.stats.logistic_models import LogisticModel
from drill.stats.tails import compute_chi_square_p_value, compute_critical_value, compute_f_p_value

# Not a `type` alias, which `isinstance` would reject.
FittedModel = LinearModel | LogisticModel


@dataclass(frozen=True)
class Prediction:
    """A model's predictions, with one entry per new row.

    `ci` is for the mean, and `prediction_interval` for one observation. For a logistic model, `fit`
    and `ci` are probabilities, and `se` is that of `log_odds`.
    """

    fit: Floats
    se: Floats | None
    ci: Floats | None
    prediction_interval: Floats | None
    log_odds: Floats | None


def _build_intervals(centres: Floats, margins: Floats) -> Floats:
    return np.column_stack([centres - margins, centres + margins])


def predict(model: FittedModel, new: Data, conf: float = 0.95) -> Prediction:
    """A model's prediction for each row of the data frame `new`, with its intervals."""
    rows = model._design.compute_coordinates(new)
    if isinstance(model, LogisticModel):
        log_odds = rows @ model._estimate
        se = np.sqrt(((rows @ model._covariance) * rows).sum(axis=1))
        ci = scipy.special.expit(_build_intervals(log_odds, compute_critical_value(conf) * se))
        return Prediction(scipy.special.expit(log_odds), se, ci, None, log_odds)
    fit = rows @ (model.fitted @ model._design.basis)
    if model.resid_sd is None:
        return Prediction(fit, None, None, None, None)
    se = model.resid_sd * np.linalg.norm(rows, axis=1)
    critical = compute_critical_value(conf, model.df)
    prediction_interval = _build_intervals(fit, critical * np.hypot(se, model.resid_sd))
    return Prediction(fit, se, _build_intervals(fit, critical * se), prediction_interval, None)


@dataclass(frozen=True)
class ModelComparison:
    """A test of nested models.

    Linear models give the reduction in the sum of squares, `ss`, and its `f`. Logistic models give
    the reduction in deviance, `chi2`.
    """

    ss: float | None
    f: float | None
    chi2: float | None
    df1: int
    df2: int
    p: float | None


def _validate_model_nesting(small: Design, large: Design) -> None:
    if not np.array_equal(small.response, large.response):
        raise InvalidInputError("the models must be fitted to the same rows of the same response")
    projection_residual = small.basis - large.basis @ (large.basis.T @ small.basis)
    if small.basis.shape[1] >= large.basis.shape[1] or np.linalg.norm(projection_residual) > 1e-6:
        raise InvalidInputError("the second model must have every term of the first, and more")


def compare_models(small: FittedModel, large: FittedModel) -> ModelComparison:
    """Test the terms that `large` adds: by F if linear, and by the likelihood ratio if logistic."""
    _validate_model_nesting(small._design, large._design)
    df1 = small.df - large.df
    df2 = large.df
    if isinstance(small, LogisticModel) and isinstance(large, LogisticModel):
        chi2 = max(small.deviance - large.deviance, 0.0)
        return ModelComparison(None, None, chi2, df1, df2, compute_chi_square_p_value(chi2, df1))
    if isinstance(small, LinearModel) and isinstance(large, LinearModel):
        ss = max(small.rss - large.rss, 0.0)
        f = ss / df1 / large.resid_sd**2 if large.resid_sd else None
        return ModelComparison(
            ss, f, None, df1, df2, None if f is None else compute_f_p_value(f, df1, df2)
        )
    raise InvalidInputError("the models must be both linear or both logistic")
