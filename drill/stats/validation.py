"""Cross-validation of least-squares, polynomial and ridge fits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    Seed,
    is_constant,
    validate_examples,
    validate_integer,
    validate_non_negative,
    validate_numbers,
    validate_sample,
)
from drill.stats.regression import compute_centred_powers
from drill.stats.shrinkage import ridge

type Folds = float | Literal["loo"] | Sequence[ArrayLike] | ArrayLike


@dataclass(frozen=True)
class CrossValidation:
    """Cross-validated errors.

    A residual is y − prediction. `mse`, `rmse` and `mbe` pool every held-out residual.
    """

    mse: float
    rmse: float
    mbe: float
    train_rmse: float
    fold_mse: Floats
    fold_rmse: Floats
    fold_r2: Floats | None
    singular_folds: int
    predictions: Floats
    residuals: Floats


def _split_folds(folds: Folds, n: int, *, shuffle: bool, rng: Seed) -> list[NDArray[np.intp]]:
    if isinstance(folds, str):
        if folds != "loo":
            raise InvalidInputError('folds must be a number, "loo", fold labels or lists of rows')
        return list(np.arange(n)[:, None])
    if not isinstance(folds, Sequence | np.ndarray):
        fold_count = validate_integer(float(validate_numbers(folds, "folds")), "folds", 2)
        if fold_count > n:
            raise InvalidInputError(f"{n} rows cannot be split into {fold_count} folds")
        order = np.random.default_rng(rng).permutation(n) if shuffle else np.arange(n)
        return np.array_split(order, fold_count)
    if all(np.ndim(fold) == 0 for fold in folds):
        labels = np.asarray(folds)
        if len(labels) != n:
            raise InvalidInputError(f"there are {len(labels)} fold labels for {n} rows")
        if np.any(labels != labels):
            raise InvalidInputError("a fold label is undefined")
        return [np.flatnonzero(labels == label) for label in np.unique(labels)]
    fold_rows = [validate_sample(fold, "a fold") for fold in folds]
    if not np.array_equal(np.sort(np.concatenate(fold_rows)), np.arange(n)):
        raise InvalidInputError(f"the folds must hold each row from 0 to {n - 1} exactly once")
    return [fold.astype(np.intp) for fold in fold_rows]


def _fit_and_predict(train: Floats, y: Floats, test: Floats, alpha: float) -> tuple[Floats, bool]:
    """Fit `train` and return predictions for `test`, and whether the fit was singular.

    Constant predictors predict the mean of `y`.
    """
    if alpha:
        fit = ridge(train, y, alpha)
        return fit.intercept + test @ fit.coef, False
    centre = train.mean(axis=0)
    ranges = np.ptp(train, axis=0)
    scale = np.divide(1, ranges, out=np.zeros_like(ranges), where=ranges > 0)
    coef, _, rank, _ = np.linalg.lstsq((train - centre) * scale, y - y.mean())
    return y.mean() + (test - centre) * scale @ coef, bool(rank < train.shape[1])


def cross_validate(
    x: ArrayLike,
    y: ArrayLike,
    folds: Folds = 5,
    degree: float = 1,
    alpha: float = 0,
    shuffle: bool = False,
    *,
    rng: Seed = None,
) -> CrossValidation:
    """Held-out error. `folds` is a count, "loo", a label for each row, or lists of row numbers.

    `degree` fits a polynomial in one predictor, and `alpha` is a ridge penalty.
    """
    design, response = validate_examples(x, y)
    degree = validate_integer(degree, "degree")
    if degree != 1:
        if design.shape[1] > 1:
            raise InvalidInputError(
                f"a degree other than 1 needs a single predictor, but x has {design.shape[1]}"
            )
        # The ridge solution depends on the basis, so it uses the raw powers.
        raw_powers = design ** np.arange(1, degree + 1)
        design = raw_powers if alpha else compute_centred_powers(design[:, 0], degree)[0]
    validate_non_negative(alpha, "alpha")
    fold_indices = _split_folds(folds, len(response), shuffle=shuffle, rng=rng)
    if len(fold_indices) < 2:
        raise InvalidInputError(f"cross-validation needs 2 or more folds, not {len(fold_indices)}")
    predictions = np.empty_like(response)
    singular_fold_count = 0
    for rows in fold_indices:
        train = np.delete(design, rows, axis=0), np.delete(response, rows)
        predictions[rows], is_singular = _fit_and_predict(*train, design[rows], alpha)
        if is_singular:
            singular_fold_count += 1
    residuals = response - predictions
    fold_mse = np.array([np.mean(residuals[rows] ** 2) for rows in fold_indices])
    fold_r2 = None
    if not any(is_constant(response[rows]) for rows in fold_indices):
        fold_r2 = 1 - fold_mse / [response[rows].var() for rows in fold_indices]
    train_residuals = response - _fit_and_predict(design, response, design, alpha)[0]
    mse = float(np.mean(residuals**2))
    return CrossValidation(
        mse=mse,
        rmse=mse**0.5,
        mbe=float(residuals.mean()),
        train_rmse=float(np.mean(train_residuals**2) ** 0.5),
        fold_mse=fold_mse,
        fold_rmse=np.sqrt(fold_mse),
        fold_r2=fold_r2,
        singular_folds=singular_fold_count,
        predictions=predictions,
        residuals=residuals,
    )
