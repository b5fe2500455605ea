"""Each recipe in the cookbook passes the check, and its keys agree with scipy or statsmodels."""

import shutil
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas
import pytest
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from scipy import stats

from drill.bank.loader import load_file
from drill.bank.origin import Origin
from drill.formula.values import Frame, unwrap_value
from drill.questions.build import build_variant_unlocated
from tests.support import ROOT
from tests.test_docs import find_code_blocks

pytestmark = pytest.mark.slow

HEADING, *RECIPES = (code for _, code in find_code_blocks("cookbook.md"))


def solve_fences(v):
    return [stats.iqr(v.x), np.quantile(v.x, 0.75) + 1.5 * stats.iqr(v.x)]


def solve_normal_area(v):
    return [stats.norm.sf(v.height, v.mu, v.sigma)]


def solve_weather(v):
    return [v.stay_dry * (1 - v.stay_dry) + (1 - v.stay_dry) * (1 - v.dry_up)]


def solve_light_bags(v):
    bags = v.xbar + v.s * stats.zscore(np.arange(v.n), ddof=1)
    test = stats.ttest_1samp(bags, 500, alternative="less")
    return [test.statistic, test.pvalue, *stats.ttest_1samp(bags, 500).confidence_interval()]


def solve_independence(v):
    test = stats.chi2_contingency(pandas.crosstab(v.d["class"], v.d.passed))
    return [(v.d["class"] == "online").sum() * (v.d.passed == "yes").mean(), test.statistic]


def solve_anova_blanks(v):
    fit = smf.ols("y ~ g", pandas.DataFrame({"y": v.y, "g": v.g})).fit()
    return [fit.df_model, fit.ssr, fit.fvalue]


def solve_tukey(v):
    p = stats.tukey_hsd(*(v.gain[v.diet == diet] for diet in "ABC")).pvalue
    return [p[0, 1] < 0.05, p[0, 2] < 0.05, p[1, 2] < 0.05]


def solve_interaction(v):
    public = v.sector == "public"
    return [stats.linregress(v.years[public], v.pay[public]).slope]


def solve_nested(v):
    small = smf.ols("np.log(minutes) ~ hours", v.d).fit()
    large = smf.ols("np.log(minutes) ~ hours + sleep + Q('class')", v.d).fit()
    return [large.compare_f_test(small)[0]]


def solve_prediction(v):
    flats = pandas.DataFrame({"rent": v.rent, "area": v.area})
    new = smf.ols("rent ~ area", flats).fit().get_prediction(pandas.DataFrame({"area": [100]}))
    return [*new.conf_int()[0], *new.conf_int(obs=True)[0]]


def solve_logistic(v):
    rows = v.d.assign(passed=(v.d.passed == "yes").astype(int), kind=v.d["class"])
    fit = smf.logit("passed ~ hours + kind", rows).fit(disp=False)
    probability = fit.predict(pandas.DataFrame({"hours": [v.hours], "kind": ["online"]}))
    return [np.exp(fit.params["kind[T.online]"]), *probability]


def solve_skewed_sample(v):
    skews = stats.skew([v.right, v.left, v.bell], axis=1)[v.order.astype(int)]
    return skews == skews.max()


SOLUTIONS = [
    *(
        solve_fences,
        solve_normal_area,
        solve_weather,
        solve_light_bags,
        solve_independence,
        solve_anova_blanks,
    ),
    *(
        solve_tukey,
        solve_interaction,
        solve_nested,
        solve_prediction,
        solve_logistic,
        solve_skewed_sample,
    ),
]


def get_drawn_values(variant):
    values = {name: unwrap_value(value) for name, value in variant.scope.names.items()}
    frames = {
        name: pandas.DataFrame(value.columns)
        for name, value in values.items()
        if isinstance(value, Frame)
    }
    return SimpleNamespace(**values | frames)


def get_keys(part):
    if part.type == "numeric":
        return np.atleast_1d(part.key.value)
    return [
        element.is_correct
        for element in sorted(part.options.values(), key=lambda element: element.authored_index)
    ]


@pytest.mark.parametrize(
    ("recipe", "solve"),
    [
        pytest.param(recipe, solve, id=solve.__name__)
        for recipe, solve in zip(RECIPES, SOLUTIONS, strict=True)
    ],
)
def test_a_recipe_is_sound(recipe, solve, drill):
    shutil.copy(ROOT / "docs" / "students.csv", ".")
    file = Path("cookbook.yaml").resolve()
    file.write_text(HEADING + recipe, encoding="utf-8")
    result = drill("check", file, "--seeds", 30)
    assert (result.status, result.out, result.err) == (0, "", "")

    bank = load_file(file).bank
    [question] = bank.questions
    for seed in range(3):
        variant = build_variant_unlocated(question, Origin(file, bank.bank, bank.tables, ()), seed)
        keys = np.concatenate([get_keys(part) for part in variant.parts])
        assert_allclose(keys, solve(get_drawn_values(variant)), rtol=1e-6)
