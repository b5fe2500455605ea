"""The distribution functions against scipy.stats, inside their support and outside it."""

import numpy as np
import pytest
from scipy import stats

from drill.formula.scope import Scope

X = np.array([-1, 0, 0.3, 0.9, 1, 2, 2.5, 3, 7, 40])
LEVELS = np.array([0.01, 0.3, 0.5, 0.975])
# The name, the parameters, the same distribution in scipy, and the functions to compare.
FAMILIES = [
    ("t", "7", stats.t(7), "pdf"),
    ("chi2", "5", stats.chi2(5), "pdf"),
    ("f", "3, 12", stats.f(3, 12), "pdf"),
    ("exponential", "4", stats.expon(scale=4), "pdf cdf quantile"),
    ("gamma", "3, 2", stats.gamma(3, scale=2), "pdf cdf quantile"),
    ("beta", "3, 9", stats.beta(3, 9), "pdf cdf quantile"),
    ("binomial", "12, 0.3", stats.binom(12, 0.3), "pmf cdf quantile"),
    ("poisson", "2.5", stats.poisson(2.5), "pmf cdf quantile"),
    ("geometric", "0.2", stats.geom(0.2), "pmf cdf"),
    ("hypergeometric", "40, 9, 3", stats.hypergeom(40, 9, 3), "pmf cdf"),
    ("tukey", "3, 20", stats.studentized_range(3, 20), "cdf quantile"),
]


@pytest.mark.parametrize(("name", "parameters", "reference", "kinds"), FAMILIES)
def test_against_scipy(name, parameters, reference, kinds):
    for kind in kinds.split():
        points = LEVELS if kind == "quantile" else X
        actual = Scope({"at": points}).evaluate(f"{name}_{kind}(at, {parameters})")
        if kind == "cdf" and "pmf" in kinds:
            points = np.floor(points)
        expected = getattr(reference, "ppf" if kind == "quantile" else kind)(points)
        np.testing.assert_allclose(actual, expected, rtol=1e-9, atol=1e-12, err_msg=kind)


@pytest.mark.parametrize(
    "source",
    [
        *("exponential_cdf(1, -2)", "exponential_quantile(1.5, 2)", "gamma_pdf(1, -1.5)"),
        *("beta_cdf(0.5, 0, 1)", "geometric_pmf(2, 1.5)", "geometric_cdf(0/0, 0.5)"),
        *("hypergeometric_pmf(1, 5, 9, 2)", "binomial_pmf(0/0, 5, 0.5)", "poisson_pmf(0/0, 2)"),
    ],
)
def test_impossible_or_undefined_arguments_give_an_undefined_value(source):
    assert np.isnan(Scope().evaluate(source))


@pytest.mark.parametrize(("source", "mean"), [("gamma(3, 2, 1e5)", 6), ("geometric(0.2, 1e5)", 5)])
def test_draws_have_the_stated_mean(source, mean):
    assert Scope().evaluate(f"mean({source})") == pytest.approx(mean, rel=0.02)
