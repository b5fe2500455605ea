"""Tail areas and critical values, shared by every test and interval."""

from typing import Literal, get_args

import scipy  # It loads each of its modules on first use, and scipy.stats takes most of a second.

from drill.stats.inputs import Interval, InvalidInputError, validate_level

type Alternative = Literal["two-sided", "greater", "less"]


def validate_alternative(alternative: Alternative) -> Alternative:
    """Return `alternative`, checking that it is "two-sided", "greater" or "less"."""
    if not isinstance(alternative, str) or alternative not in get_args(Alternative.__value__):
        raise InvalidInputError(
            f'alternative must be "two-sided", "greater" or "less", not {alternative!r}'
        )
    return alternative


def compute_lower_tail(statistic: float, df: float | None = None) -> float:
    """Compute the area below a z `statistic` or, given `df`, a t `statistic`."""
    if df is None:
        return float(scipy.special.ndtr(statistic))
    return float(scipy.special.stdtr(df, statistic))


def compute_normal_quantile(probability: float) -> float:
    """Compute the z value that has `probability` below it."""
    return float(scipy.special.ndtri(probability))


def compute_p_value(
    statistic: float, df: float | None = None, alternative: Alternative = "two-sided"
) -> float:
    """Compute the p-value of a z `statistic` or, given `df`, a t `statistic`."""
    # Compute each tail as a lower tail, since 1 - cdf loses precision for small p-values.
    match validate_alternative(alternative):
        case "two-sided":
            return 2 * compute_lower_tail(-abs(statistic), df)
        case "greater":
            return compute_lower_tail(-statistic, df)
        case "less":
            return compute_lower_tail(statistic, df)


def compute_chi_square_p_value(statistic: float, df: float) -> float:
    """Compute the upper-tail p-value of a χ² `statistic` with `df` degrees of freedom."""
    return float(scipy.special.chdtrc(df, statistic))


def compute_f_p_value(statistic: float, df1: float, df2: float) -> float:
    """Compute the upper-tail p-value of `statistic` under F(`df1`, `df2`)."""
    return float(scipy.special.fdtrc(df1, df2, statistic))


def compute_critical_value(conf: float, df: float | None = None) -> float:
    """Compute the two-sided critical z at level `conf` or, given `df`, the critical t."""
    tail = (1 - validate_level(conf, "conf")) / 2
    return -(
        compute_normal_quantile(tail) if df is None else float(scipy.special.stdtrit(df, tail))
    )


def compute_interval(centre: float, se: float, conf: float, df: float | None = None) -> Interval:
    """Compute the interval `centre` ± critical value × `se`, using t if `df` is given."""
    margin = compute_critical_value(conf, df) * se
    return centre - margin, centre + margin
