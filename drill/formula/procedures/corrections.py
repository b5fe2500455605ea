"""The default methods of R, scipy and statsmodels for counts, where they differ from drill's."""

from math import copysign, hypot, sqrt

import scipy

from drill import stats
from drill.stats.inputs import Interval
from drill.stats.tails import compute_critical_value


def shrink_towards_zero(value: float, correction: float) -> float:
    """Move `value` towards 0 by the continuity `correction`, without changing its sign."""
    return copysign(max(abs(value) - correction, 0), value)


def compute_corrected_wilson_interval(x: float, n: float, conf: float) -> Interval:
    """Return Wilson's interval, with the count moved half a success outwards for each bound."""
    z = compute_critical_value(conf)

    def compute_bound(count: float, side: int) -> float:
        margin = z * sqrt(count * (n - count) / n + z * z / 4)
        return (count + z * z / 2 + side * margin) / (n + z * z)

    return compute_bound(x - 0.5, -1) if x > 0 else 0.0, compute_bound(x + 0.5, 1) if x < n else 1.0


def compute_clopper_pearson_interval(x: float, n: float, conf: float) -> Interval:
    """Return the exact interval for `x` successes in `n` trials."""
    tail = (1 - conf) / 2
    low = scipy.special.betaincinv(x, n - x + 1, tail) if x > 0 else 0
    high = scipy.special.betaincinv(x + 1, n - x, 1 - tail) if x < n else 1
    return float(low), float(high)


def compute_newcombe_interval(x1: float, n1: float, x2: float, n2: float, conf: float) -> Interval:
    """Return the interval for x2/n2 − x1/n1 that combines each rate's Wilson interval."""
    first = stats.wilson_ci(x1, n1, conf)
    second = stats.wilson_ci(x2, n2, conf)
    lower_margin = hypot(second.rate - second.ci[0], first.ci[1] - first.rate)
    upper_margin = hypot(second.ci[1] - second.rate, first.rate - first.ci[0])
    return second.rate - first.rate - lower_margin, second.rate - first.rate + upper_margin
