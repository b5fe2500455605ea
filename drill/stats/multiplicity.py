"""Family-wise error rates and corrections for multiple testing."""

from dataclasses import dataclass
from math import expm1, log1p
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drill.stats.inputs import (
    Floats,
    InvalidInputError,
    validate_integer,
    validate_level,
    validate_probabilities,
    validate_sample,
)


@dataclass(frozen=True)
class FamilyWiseError:
    """The family-wise error rate of independent tests, and their Bonferroni threshold."""

    fwer: float
    expected_false_positives: float
    bonferroni_threshold: float


def family_wise_error(m: float, alpha: float = 0.05) -> FamilyWiseError:
    """The chance of at least one false positive among m independent tests of true nulls."""
    m = validate_integer(m, "m", 1)
    return FamilyWiseError(-expm1(m * log1p(-validate_level(alpha, "alpha"))), m * alpha, alpha / m)


@dataclass(frozen=True)
class MultipleTesting:
    """Adjusted p-values and rejections, in the order of the input."""

    adjusted: Floats
    reject: NDArray[np.bool_]
    n_rejected: int


def multiple_testing(
    p: ArrayLike, alpha: float = 0.05, method: Literal["bonferroni", "holm", "bh"] = "holm"
) -> MultipleTesting:
    """Adjusted p-values and rejections, in the order given, by "bonferroni", "holm" or "bh"."""
    values = validate_sample(p, "p")
    validate_probabilities(values, "p")
    m = len(values)
    order = np.argsort(values)
    sorted_p = values[order]
    ranks = np.arange(1, m + 1)
    match method:
        case "bonferroni":
            sorted_adjusted = sorted_p * m
        case "holm":
            sorted_adjusted = np.maximum.accumulate(sorted_p * (m + 1 - ranks))
        case "bh":
            sorted_adjusted = np.minimum.accumulate((sorted_p * m / ranks)[::-1])[::-1]
        case _:
            raise InvalidInputError(f'method must be "bonferroni", "holm" or "bh", not {method!r}')
    adjusted = np.empty(m)
    adjusted[order] = np.minimum(sorted_adjusted, 1)
    # A p-value exactly on its threshold is rejected, however its last bit was rounded.
    reject = adjusted <= validate_level(alpha, "alpha") * (1 + 1e-12)
    return MultipleTesting(adjusted, reject, int(reject.sum()))
