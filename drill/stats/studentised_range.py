"""The studentised range distribution, for Tukey's method. scipy's integration of it is slow."""

from functools import lru_cache

import scipy

from drill.stats.inputs import InvalidInputError

MAX_TUKEY_GROUP_COUNT = 100


def _validate_parameters(group_count: float, df: float) -> None:
    if not (2 <= group_count <= MAX_TUKEY_GROUP_COUNT and df >= 2):
        raise InvalidInputError(
            f"Tukey's method needs 2 to {MAX_TUKEY_GROUP_COUNT} groups and 2 or more df, "
            f"not {group_count:g} groups and {df:g} df"
        )


def compute_upper_tail(q: float, group_count: float, df: float) -> float:
    """Compute the probability that the studentised range exceeds `q`."""
    _validate_parameters(group_count, df)
    return float(scipy.stats.studentized_range.sf(q, group_count, df))


@lru_cache(maxsize=1024)
def compute_quantile(p: float, group_count: float, df: float) -> float:
    """Compute the studentised range that has probability `p` below it."""
    _validate_parameters(group_count, df)
    if not 0.01 <= p <= 0.9999:
        raise InvalidInputError(f"the level must lie between 0.01 and 0.9999, not {p:g}")
    return float(scipy.stats.studentized_range.ppf(p, group_count, df))
