"""Quantiles under the conventions of textbooks and software, and the five-number summary."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    UndefinedError,
    validate_non_negative,
    validate_sample,
)

QUARTILES = np.array([0.25, 0.5, 0.75])
_NumpyMethod = Literal["linear", "weibull", "hazen", "inverted_cdf", "averaged_inverted_cdf"]
_NUMPY_METHODS: dict[str, _NumpyMethod] = {
    "linear": "linear",
    "weibull": "weibull",
    "hazen": "hazen",
    "averaged": "averaged_inverted_cdf",
    "nearest-rank": "inverted_cdf",
}
_MEDIAN_OF_HALVES_METHODS = ("hinges", "halves")


def compute_quantiles(method: str, x: Floats, q: Floats) -> Floats:
    """Compute the quantiles `q` along the last axis of `x`, by the convention `method`."""
    if method not in (*_NUMPY_METHODS, *_MEDIAN_OF_HALVES_METHODS):
        raise InvalidInputError(
            f"method must be one of {', '.join([*_NUMPY_METHODS, *_MEDIAN_OF_HALVES_METHODS])}"
        )
    # Sorting first is several times faster than the partition that numpy would make.
    sorted_values = np.sort(x)
    n = x.shape[-1]
    if method in _NUMPY_METHODS:
        return np.asarray(np.quantile(sorted_values, q, axis=-1, method=_NUMPY_METHODS[method]))
    if np.any(4 * q % 1):
        raise UndefinedError("the medians of the halves give only quartiles")
    half_length = (n + 1) // 2 if method == "hinges" else max(n // 2, 1)
    slices = slice(1), slice(half_length), slice(None), slice(-half_length, None), slice(-1, None)
    summary = np.array(
        [np.median(sorted_values[..., value_slice], axis=-1) for value_slice in slices]
    )
    return np.asarray(
        np.where(np.isnan(sorted_values[..., -1]), np.nan, summary[(4 * q).astype(int)])
    )


@dataclass(frozen=True)
class FiveNumbers:
    """A five-number summary, with its IQR, fences and outliers."""

    min: float
    q1: float
    median: float
    q3: float
    max: float
    iqr: float
    lower_fence: float
    upper_fence: float
    outliers: Floats
    n_outliers: int


def five_numbers(x: ArrayLike, method: str = "linear", reach: float = 1.5) -> FiveNumbers:
    """The five-number summary, with fences `reach` IQRs beyond the quartiles, and the outliers.

    `method` is as for `quartiles`.
    """
    values = np.sort(validate_sample(x, "x"))
    q1, median, q3 = compute_quantiles(method, values, QUARTILES).tolist()
    iqr = q3 - q1
    lower_fence = q1 - validate_non_negative(reach, "reach") * iqr
    upper_fence = q3 + reach * iqr
    # A value on a fence is inside it, whatever the fence's rounding error.
    tolerance = 1e-12 * max(abs(lower_fence), abs(upper_fence))
    outliers = values[(values < lower_fence - tolerance) | (values > upper_fence + tolerance)]
    minimum = float(values[0])
    maximum = float(values[-1])
    return FiveNumbers(
        minimum, q1, median, q3, maximum, iqr, lower_fence, upper_fence, outliers, len(outliers)
    )
