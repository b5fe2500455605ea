"""Accuracy tests on NIST's reference data sets, in the directory DRILL_PUBLIC_FILES."""

import json
import warnings

import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.weightstats import DescrStatsW

from drill import stats


def count_correct_digits(computed, certified):
    """Return the number of correct digits in the least accurate value, at most 15."""
    expected = np.array(certified, dtype=float)
    errors = np.abs(np.asarray(computed) - expected) / np.where(expected == 0, 1, np.abs(expected))
    return float(-np.log10(max(errors.max(), 1e-15)))


def load_reference_data(directory, name):
    metadata = json.loads((directory / "reference/nist/expected.json").read_text())["files"][name]
    data = np.loadtxt(directory / "reference/nist" / name, skiprows=metadata["data_from_line"] - 1)
    return data, metadata["certified"]


@pytest.mark.parametrize("name", ["Filip", "Longley", "Norris", "Pontius", "Wampler1"])
def test_regression_reaches_the_digits_of_statsmodels(public_files, name):
    data, certified = load_reference_data(public_files, f"{name}.dat")
    y = data[:, 0]
    X = data[:, 1:]
    fits = []
    if name != "Longley":
        degree = len(certified["coefficients"]) - 1
        fits.append(stats.polyfit(X[:, 0], y, degree))
        X = X ** np.arange(1, degree + 1)
    fits.append(stats.ols(X, y))
    with warnings.catch_warnings(action="ignore"):
        peer = sm.OLS(y, sm.add_constant(X)).fit()
    for fit in fits:
        for field, actual, peer_value in [
            ("coefficients", fit.coef, peer.params),
            ("coefficient_sd", fit.se, peer.bse),
            ("residual_sd", fit.resid_sd, peer.scale**0.5),
            ("r_squared", fit.r2, peer.rsquared),
        ]:
            digit_counts = (
                count_correct_digits(actual, certified[field]),
                count_correct_digits(peer_value, certified[field]),
            )
            print(name, field, *(f"{digit_count:.1f}" for digit_count in digit_counts))
            assert int(digit_counts[0]) >= int(digit_counts[1])
            assert digit_counts[0] >= 7


@pytest.mark.parametrize("name", ["Michelso", "NumAcc1", "NumAcc2", "NumAcc3", "NumAcc4"])
def test_summaries_reach_the_digits_of_statsmodels(public_files, name):
    data, certified = load_reference_data(public_files, f"{name}.dat")
    result = stats.mean_ci(data)
    peer = DescrStatsW(data, ddof=1)
    for field, peer_value in [("mean", peer.mean), ("sd", peer.std)]:
        digit_counts = (
            count_correct_digits(getattr(result, field), certified[field]),
            count_correct_digits(peer_value, certified[field]),
        )
        print(name, field, *(f"{digit_count:.1f}" for digit_count in digit_counts))
        assert int(digit_counts[0]) >= int(digit_counts[1])
