"""The levels at which a BCa interval reads the bootstrap distribution."""

from collections.abc import Callable, Sequence

import numpy as np
import scipy

from drill.stats import Bootstrap
from drill.stats.inputs import Floats

# A larger sample is jackknifed in blocks, which gives nearly the same acceleration.
_MAX_BLOCK_COUNT = 200


def estimate_acceleration(statistic: Callable[..., float], samples: Sequence[Floats]) -> float:
    """Estimate the acceleration by jackknife. `statistic` takes `samples`, whose units are rows."""
    influences = []
    for position, rows in enumerate(samples):
        block_count = min(len(rows), _MAX_BLOCK_COUNT)
        if block_count < 2:
            continue
        block_indices = np.random.default_rng(0).permutation(len(rows)) % block_count
        before = samples[:position]
        after = samples[position + 1 :]
        jackknife_values = np.array(
            [
                statistic(*before, rows[block_indices != block], *after)
                for block in range(block_count)
            ]
        )
        influences += (
            (jackknife_values.mean() - jackknife_values) * (block_count - 1) / block_count
        ).tolist()
    sum_of_squares = np.sum(np.square(influences))
    return (
        float(np.sum(np.power(influences, 3)) / (6 * sum_of_squares**1.5))
        if sum_of_squares
        else 0.0
    )


def compute_levels(result: Bootstrap, acceleration: float, bias_error: float = 0) -> Floats:
    """Return the BCa levels. `bias_error` models a learner's noise in the bias correction."""
    values = result.distribution.values
    weights = result.distribution.weights
    is_tied = np.abs(values - result.estimate) <= 1e-9 * result.se
    proportion_below = (
        weights[(values < result.estimate) & ~is_tied].sum() + weights[is_tied].sum() / 2
    )
    bias = scipy.special.ndtri(proportion_below) + bias_error
    z = bias + scipy.special.ndtri([(1 - result.conf) / 2, (1 + result.conf) / 2])
    return np.asarray(scipy.special.ndtr(bias + z / (1 - acceleration * z)))
