"""Tests for tables of counts, and the exact test of one rate."""

from dataclasses import dataclass
from math import exp, log, sqrt

import numpy as np
import scipy
from numpy.typing import ArrayLike

from drill.stats.inputs import (
    Floats,
    Interval,
    InvalidInputError,
    UndefinedError,
    validate_integer,
    validate_level,
    validate_numbers,
    validate_successes,
)
from drill.stats.proportions import srm_chi_square
from drill.stats.tails import (
    Alternative,
    compute_chi_square_p_value,
    compute_interval,
    validate_alternative,
)

MAX_EXACT_OBSERVATION_COUNT = 10_000_000


def _validate_counts(values: ArrayLike) -> Floats:
    counts = validate_numbers(values, "counts")
    if np.any(counts < 0) or np.any(np.abs(counts - np.rint(counts)) > 1e-9):
        raise InvalidInputError("counts must be whole numbers, 0 or more")
    return np.rint(counts)


def _validate_total(total: float) -> None:
    if total > MAX_EXACT_OBSERVATION_COUNT:
        raise InvalidInputError(
            f"an exact test takes at most {MAX_EXACT_OBSERVATION_COUNT:,} observations, not "
            f"{total:,.0f}"
        )


@dataclass(frozen=True)
class ChiSquareTest:
    """A chi-square test's result. The Yates-corrected values are defined only for a 2×2 table."""

    expected: Floats
    residuals: Floats
    contributions: Floats
    chi2: float
    df: int
    p: float
    chi2_corrected: float | None
    p_corrected: float | None
    cramers_v: float | None


def _compute_expected_counts(table: Floats) -> Floats:
    row_totals = table.sum(axis=1)
    column_totals = table.sum(axis=0)
    if not (row_totals.all() and column_totals.all()):
        raise UndefinedError("the test is undefined when a whole row or column is 0")
    return np.asarray(np.outer(row_totals, column_totals) / table.sum())


def chi_square(
    counts: ArrayLike, weights: ArrayLike | None = None, estimated: float = 0
) -> ChiSquareTest:
    """Pearson's test of independence for rows of counts, or of fit for a flat list.

    A list is tested against shares in proportion to `weights`, or else equal ones. Each parameter
    that was `estimated` from the counts costs a degree of freedom.
    """
    observed = _validate_counts(counts)
    if observed.ndim not in (1, 2) or min(observed.shape) < 2:
        raise InvalidInputError("counts must be 2 or more numbers, or 2 or more rows of them")
    if observed.ndim == 1:
        proportions = np.ones(len(observed)) if weights is None else weights
        expected = srm_chi_square(observed, proportions).expected
        df = len(observed) - 1
    elif weights is None:
        expected = _compute_expected_counts(observed)
        df = (observed.shape[0] - 1) * (observed.shape[1] - 1)
    else:
        raise InvalidInputError("weights go with a flat list of counts, not with a table")
    df -= validate_integer(estimated, "estimated")
    if df < 1:
        raise InvalidInputError(f"no degree of freedom is left when estimated is {estimated:g}")
    residuals = (observed - expected) / np.sqrt(expected)
    chi2 = float((residuals**2).sum())
    chi2_corrected = None
    if observed.shape == (2, 2):
        chi2_corrected = float(
            (np.maximum(np.abs(observed - expected) - 0.5, 0) ** 2 / expected).sum()
        )
    max_chi2 = observed.sum() * (min(observed.shape) - 1)
    return ChiSquareTest(
        expected=expected,
        residuals=residuals,
        contributions=residuals**2,
        chi2=chi2,
        df=df,
        p=compute_chi_square_p_value(chi2, df),
        chi2_corrected=chi2_corrected,
        p_corrected=None
        if chi2_corrected is None
        else compute_chi_square_p_value(chi2_corrected, df),
        cramers_v=sqrt(chi2 / max_chi2) if observed.ndim == 2 else None,
    )


@dataclass(frozen=True)
class FisherExact:
    """The result of Fisher's test.

    `chance` is the observed table's probability, given its totals.
    """

    odds_ratio: float | None
    chance: float
    p: float


def fisher_exact(counts: ArrayLike, alternative: Alternative = "two-sided") -> FisherExact:
    """Fisher's test of the table [[a, b], [c, d]]. "greater" is an odds ratio, ad/bc, above 1."""
    table = _validate_counts(counts)
    if table.shape != (2, 2):
        raise InvalidInputError("counts must be a 2×2 table, as in [[8, 3], [3, 12]]")
    _validate_total(table.sum())
    _compute_expected_counts(table)
    (a, b), (c, d) = table.astype(int).tolist()
    p = scipy.stats.fisher_exact([[a, b], [c, d]], validate_alternative(alternative)).pvalue
    table_probability = scipy.stats.hypergeom.pmf(a, a + b + c + d, a + b, a + c)
    return FisherExact(a * d / (b * c) if b * c else None, float(table_probability), float(p))


@dataclass(frozen=True)
class BinomialTest:
    """An exact binomial test's result. `ci` is always the two-sided Clopper–Pearson interval."""

    rate: float
    p: float
    ci: Interval


def binomial_test(
    x: float, n: float, p0: float = 0.5, conf: float = 0.95, alternative: Alternative = "two-sided"
) -> BinomialTest:
    """The exact test of x successes in n against the rate p0. With p0 = 0.5 it is the sign test."""
    x, n = validate_successes(x, n, ("x", "n"))
    _validate_total(n)
    p = scipy.stats.binomtest(
        x, n, validate_level(p0, "p0"), validate_alternative(alternative)
    ).pvalue
    low, high = scipy.stats.binomtest(x, n, p0).proportion_ci(validate_level(conf, "conf"))
    return BinomialTest(x / n, float(p), (float(low), float(high)))


@dataclass(frozen=True)
class OddsComparison:
    """A comparison of two odds. `se` is for `log_odds_ratio`, and `ci` is for `odds_ratio`."""

    odds1: float | None
    odds2: float | None
    odds_ratio: float | None
    log_odds_ratio: float | None
    se: float | None
    ci: Interval | None
    risk_ratio: float | None


def compare_odds(x1: float, n1: float, x2: float, n2: float, conf: float = 0.95) -> OddsComparison:
    """The odds of x2 in n2 over the odds of x1 in n1, with Woolf's interval, and the risk ratio."""
    x1, n1 = validate_successes(x1, n1, ("x1", "n1"))
    x2, n2 = validate_successes(x2, n2, ("x2", "n2"))
    odds1, odds2 = (x / (n - x) if x < n else None for x, n in ((x1, n1), (x2, n2)))
    risk_ratio = (x2 / n2) / (x1 / n1) if x1 else None
    if not (odds1 and odds2):
        return OddsComparison(odds1, odds2, None, None, None, None, risk_ratio)
    ratio = odds2 / odds1
    se = sqrt(sum(1 / count for count in (x1, n1 - x1, x2, n2 - x2)))
    low, high = compute_interval(log(ratio), se, conf)
    return OddsComparison(odds1, odds2, ratio, log(ratio), se, (exp(low), exp(high)), risk_ratio)
