"""Bias and variance of polynomial fits, by refitting on simulated training sets."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.polynomial.chebyshev import chebvander
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    Seed,
    SingularError,
    validate_integer,
    validate_non_negative,
    validate_numbers,
    validate_sample,
)

type TruthFunction = Callable[[Floats], ArrayLike]
MAX_DEGREE = 20


def compute_sine(x: Floats) -> Floats:
    """Compute sin(2πx), the default true function."""
    return np.sin(2 * np.pi * x)


@dataclass(frozen=True)
class BiasVariance:
    """A bias–variance decomposition, with one entry per degree, averaged over `grid`.

    The variance divides by the number of sets, so `test_error`, measured against the noise-free
    truth, is exactly bias² + variance. `expected_error` adds the noise variance. The axes of
    `predictions` are degree, set and grid point.
    """

    degrees: Floats
    bias2: Floats
    variance: Floats
    test_error: Floats
    expected_error: Floats
    train_error: Floats
    best_degree: int
    grid: Floats
    truth: Floats
    mean_prediction: Floats
    _coef: Floats
    _basis: Floats
    _train_by_set: Floats

    @cached_property
    def predictions(self) -> Floats:
        return np.asarray(self._coef @ self._basis)

    def monte_carlo_se(self, field: str) -> Floats:
        """Estimate the Monte Carlo SE of `field`, which names one of the five error fields."""
        set_count = self.predictions.shape[1]
        deviations = self.predictions - self.mean_prediction[:, None]
        point_count = deviations.shape[2]
        variance_terms = np.einsum("dsp,dsp->ds", deviations, deviations) / point_count
        bias_terms = (
            2 * np.einsum("dsp,dp->ds", deviations, self.mean_prediction - self.truth) / point_count
        )
        # What each training set contributes to a field. The two total errors get both terms.
        terms_by_field = {
            "bias2": bias_terms,
            "variance": variance_terms,
            "train_error": self._train_by_set,
        }
        se: Floats = terms_by_field.get(field, bias_terms + variance_terms).std(
            axis=1, ddof=1
        ) / np.sqrt(set_count)
        # With almost no bias, the squared noise of the mean fit dominates the error of bias².
        return np.hypot(se, np.sqrt(2) * self.variance / set_count) if field == "bias2" else se


def decompose_error(
    x: Floats, y: Floats, degrees: ArrayLike, grid: Floats, truth: Floats, noise: float
) -> BiasVariance:
    """Fit each of `degrees` to each row of `x` and `y`, and score against `truth` on `grid`."""
    degree_array = validate_sample(np.atleast_1d(degrees), "degrees")
    requested_degrees = [validate_integer(degree, "a degree") for degree in degree_array.tolist()]
    max_degree = max(requested_degrees)
    (set_count, n) = y.shape
    if max_degree > MAX_DEGREE:
        raise InvalidInputError(f"a degree can be at most {MAX_DEGREE}, not {max_degree}")
    if len(np.unique(x[0])) <= max_degree:
        raise SingularError(
            f"the fit is singular: degree {max_degree} needs more distinct x values"
        )
    centre = (x.max() + x.min()) / 2
    half_range = np.ptp(x) / 2 or 1
    # One QR serves every degree: a lower degree uses the leading columns. With y as the last
    # column, R also holds y's coordinates, so Q is never formed.
    terms = chebvander((np.append(x, grid) - centre) / half_range, max_degree + 1)
    augmented = terms[: x.size].reshape(set_count, n, -1)
    basis = terms[x.size :, :-1].T
    augmented[..., -1] = y
    r = np.asarray(np.linalg.qr(augmented, mode="r"))
    coordinates = r[:, : max_degree + 1, -1]
    # Back-substitution, for every set and degree at once: coef[set, term, degree].
    unit_triangular = r[:, : max_degree + 1] / r.diagonal(0, 1, 2)[:, : max_degree + 1, None]
    coef = np.where(
        np.arange(max_degree + 1)[:, None] <= requested_degrees, unit_triangular[:, :, -1:], 0.0
    )
    for term in range(max_degree - 1, -1, -1):
        coef[:, term, None] -= unit_triangular[:, term, None, term + 1 : -1] @ coef[:, term + 1 :]
    coef = np.ascontiguousarray(coef.transpose(2, 0, 1))
    explained_ss = (coordinates**2).cumsum(axis=1).T[requested_degrees]
    train_by_set = np.maximum((y**2).sum(axis=1) - explained_ss, 0) / n
    mean_coef = coef.mean(axis=1)
    deviations = coef - mean_coef[:, None]
    variance = (deviations @ (basis @ basis.T) * deviations).sum(axis=(1, 2)) / (
        set_count * len(grid)
    )
    mean_prediction = mean_coef @ basis
    bias2 = ((mean_prediction - truth) ** 2).mean(axis=1)
    return BiasVariance(
        degrees=np.array(requested_degrees, dtype=np.float64),
        bias2=bias2,
        variance=variance,
        test_error=bias2 + variance,
        expected_error=bias2 + variance + noise**2,
        train_error=train_by_set.mean(axis=1),
        best_degree=requested_degrees[int(np.argmin(bias2 + variance))],
        grid=grid,
        truth=truth,
        mean_prediction=mean_prediction,
        _coef=coef,
        _basis=basis,
        _train_by_set=train_by_set,
    )


def bias_variance(
    truth: TruthFunction = compute_sine,
    degrees: ArrayLike = (1, 2, 3),
    n: float = 30,
    noise: float = 0.3,
    sets: float = 2000,
    x: ArrayLike | None = None,
    grid: ArrayLike | None = None,
    *,
    rng: Seed = None,
) -> BiasVariance:
    """Refit polynomials to `sets` training sets of truth(x) plus normal noise.

    Each set draws n inputs uniformly from 0 to 1, unless `x` fixes them. Fits are scored on
    `grid`, by default 100 even steps over the inputs' range.
    """
    generator = np.random.default_rng(rng)
    sets = validate_integer(sets, "sets", 2)
    if x is None:
        inputs = generator.random((sets, validate_integer(n, "n", 1)))
        span = (0.0, 1.0)
    else:
        fixed_inputs = validate_sample(x, "x")
        inputs = np.tile(fixed_inputs, (sets, 1))
        span = (fixed_inputs.min(), fixed_inputs.max())
    points = (
        np.linspace(*span, 100) if grid is None else validate_sample(np.atleast_1d(grid), "grid")
    )

    def evaluate_truth(x_values: Floats) -> Floats:
        return np.broadcast_to(validate_numbers(truth(x_values), "truth"), x_values.shape)

    y = evaluate_truth(inputs) + generator.normal(
        0, validate_non_negative(noise, "noise"), inputs.shape
    )
    return decompose_error(inputs, y, degrees, points, evaluate_truth(points), noise)


@dataclass(frozen=True)
class LearningCurve:
    """A learning curve, with one entry per training size. `*_se` fields are Monte Carlo SEs."""

    sizes: Floats
    train_error: Floats
    expected_error: Floats
    bias2: Floats
    variance: Floats
    train_error_se: Floats
    expected_error_se: Floats
    bias2_se: Floats
    variance_se: Floats


def learning_curve(
    truth: TruthFunction = compute_sine,
    degree: float = 3,
    sizes: ArrayLike = (15, 30, 60, 120, 240),
    noise: float = 0.3,
    sets: float = 200,
    *,
    rng: Seed = None,
) -> LearningCurve:
    """Mean squared error on training and on new data, as evenly spaced inputs grow in number."""
    generator = np.random.default_rng(rng)
    counts = validate_sample(sizes, "sizes")
    fields = ("train_error", "expected_error", "bias2", "variance")
    rows = []
    for count in counts:
        x = np.linspace(0, 1, validate_integer(count, "a size", 2))
        simulation = bias_variance(truth, [degree], noise=noise, sets=sets, x=x, rng=generator)
        rows.append(
            [
                *(getattr(simulation, name) for name in fields),
                *map(simulation.monte_carlo_se, fields),
            ]
        )
    return LearningCurve(counts, *np.hstack(rows))
