"""A learner's calculations for `procedure_cases`. `data` also holds a generator as `rng`."""

import numpy as np
import statsmodels.formula.api as smf
from pandas import DataFrame
from scipy import stats

from tests.fairness.honest import RUN_COUNT
from tests.fairness.rounding import create_figure_rounder

BOUND_SIGNS = np.array([-1, 1])
round_intermediate = create_figure_rounder(4)


def split_groups(data):
    return [data.y[data.g == group] for group in range(3)]


def create_frame(data):
    return DataFrame(vars(data)).drop(columns="rng")


def summarise_sample(x):
    return round_intermediate(x.mean()), round_intermediate(x.std(ddof=1)), len(x)


def compute_mean_squares(data):
    means, sds, sizes = np.transpose([summarise_sample(group) for group in split_groups(data)])
    between = round_intermediate(sizes @ (means - round_intermediate(data.y.mean())) ** 2 / 2)
    return between, round_intermediate((sizes - 1) @ sds**2 / (len(data.y) - 3))


def compute_tukey_interval(data):
    first, _, last = split_groups(data)
    q = round(stats.studentized_range.ppf(0.95, 3, len(data.y) - 3), 2)
    margin = q * round_intermediate(
        np.sqrt(compute_mean_squares(data)[1] / 2 * (1 / len(first) + 1 / len(last)))
    )
    return round_intermediate(last.mean()) - round_intermediate(first.mean()) + BOUND_SIGNS * margin


def compute_icc(data):
    between, within = compute_mean_squares(data)
    sizes = np.bincount(data.g.astype(int))
    size = round_intermediate((sizes.sum() - sizes @ sizes / sizes.sum()) / 2)
    return (between - within) / (between + (size - 1) * within)


def compute_chi_square(data):
    expected = round_intermediate(stats.contingency.expected_freq(data.m))
    return round_intermediate((data.m - expected) ** 2 / expected).sum()


def compute_odds_interval(data):
    ratio = round_intermediate(data.m[0, 0] * data.m[1, 1] / data.m[0, 1] / data.m[1, 0])
    se = round_intermediate(np.sqrt(np.sum(1 / data.m)))
    return np.exp(round_intermediate(np.log(ratio)) + BOUND_SIGNS * 1.96 * se)


def compute_table_p(z):
    return 2 * round(stats.norm.cdf(-abs(round(z, 2))), 4)


def compute_rank_sum_p(data):
    m = len(data.a)
    n = len(data.b)
    u = stats.rankdata([*data.a, *data.b])[:m].sum() - m * (m + 1) / 2
    return compute_table_p((u - m * n / 2) / round_intermediate(np.sqrt(m * n * (m + n + 1) / 12)))


def compute_smaller_rank_sum(data):
    changes = np.round(data.b - data.a, 1)
    changes = changes[changes != 0]
    ranks = stats.rankdata(abs(changes))
    return min(ranks[changes > 0].sum(), ranks[changes < 0].sum())


def compute_kruskal_h(data):
    ranks = stats.rankdata(data.y)
    n = len(data.y)
    squares = [ranks[data.g == group].sum() ** 2 / np.sum(data.g == group) for group in range(3)]
    return 12 / (n * (n + 1)) * np.sum(round_intermediate(squares)) - 3 * (n + 1)


def simulate_permutation_p(data):
    shuffles = data.rng.permuted(np.tile([*data.a, *data.b], (RUN_COUNT, 1)), axis=1)
    differences = shuffles[:, len(data.a) :].mean(axis=1) - shuffles[:, : len(data.a)].mean(axis=1)
    return np.mean(abs(differences) >= abs(data.b.mean() - data.a.mean()) - 1e-9)


def compute_scipy_permutation_p(data):
    def compute_difference(a, b, axis):
        return b.mean(axis) - a.mean(axis)

    return stats.permutation_test((data.a, data.b), compute_difference, rng=data.rng).pvalue


def compute_prediction_interval(data):
    fit = smf.ols("y ~ x", create_frame(data)).fit()
    n = len(data.x)
    variance_factor = round_intermediate(
        1
        + 1 / n
        + (8 - round_intermediate(data.x.mean())) ** 2 / round_intermediate(n * data.x.var())
    )
    margin = (
        round(stats.t.ppf(0.975, n - 2), 3)
        * round_intermediate(np.sqrt(fit.scale))
        * round_intermediate(np.sqrt(variance_factor))
    )
    return round_intermediate(fit.params.to_numpy()) @ [1, 8] + BOUND_SIGNS * margin


def compute_added_term_f(data):
    small, large = (
        round_intermediate(smf.ols(f, create_frame(data)).fit().ssr) for f in ("y ~ x", "y ~ x + t")
    )
    return (small - large) / round_intermediate(large / (len(data.y) - 3))


def fit_logit(data):
    return smf.logit("won ~ x", create_frame(data)).fit(disp=0)


def compute_delta_se(numerators, denominators):
    (var_top, cov), (_, var_bottom) = round_intermediate(np.cov(numerators, denominators))
    ratio = round_intermediate(numerators.sum() / denominators.sum())
    variance = var_top - 2 * ratio * cov + ratio**2 * var_bottom
    return round_intermediate(
        np.sqrt(variance / len(numerators)) / round_intermediate(denominators.mean())
    )


def compute_ratio_z(data):
    difference = round_intermediate(data.clicks2.sum() / data.views2.sum()) - round_intermediate(
        data.clicks.sum() / data.views.sum()
    )
    return difference / np.hypot(
        compute_delta_se(data.clicks, data.views), compute_delta_se(data.clicks2, data.views2)
    )


def compute_lift_interval(data):
    old, new = round_intermediate([data.a / data.n, data.b / data.n])
    se = round_intermediate(new / old) * round_intermediate(
        np.sqrt((1 - old) / data.a + (1 - new) / data.b)
    )
    return round_intermediate(new / old) - 1 + BOUND_SIGNS * 1.96 * se


def compute_mixture_p(data):
    old, new = round_intermediate([data.a / data.n, data.b / data.n])
    v = round_intermediate((old * (1 - old) + new * (1 - new)) / data.n)
    exponent = round_intermediate(0.01**2 * (new - old) ** 2 / (2 * v * (v + 0.01**2)))
    return min(1, 1 / (round_intermediate(np.sqrt(v / (v + 0.01**2))) * np.exp(exponent)))


def compute_mean_win(data):
    z = round(1.96 - data.effect / 2, 2)
    return data.effect + 2 * round(stats.norm.pdf(z), 4) / round(stats.norm.sf(z), 4)


def draw_posterior_differences(data):
    return data.rng.beta(data.b + 1, data.n - data.b + 1, RUN_COUNT) - data.rng.beta(
        data.a + 1, data.n - data.a + 1, RUN_COUNT
    )


def compute_stratified_effect(data):
    differences = [
        round_intermediate(data.y[stratum & (data.t == 1)].mean())
        - round_intermediate(data.y[stratum & (data.t == 0)].mean())
        for stratum in (data.x > 5, data.x <= 5)
    ]
    return round_intermediate([np.mean(data.x > 5), np.mean(data.x <= 5)]) @ differences


def compute_weighted_effect(data):
    weights = round_intermediate(1 / np.where(data.t, data.e, 1 - data.e))
    new, old = (
        round_intermediate(np.average(data.y, weights=weights * (data.t == arm))) for arm in (1, 0)
    )
    return new - old


def compute_wald_estimate(data):
    return np.divide(
        *(
            round_intermediate(v[data.t == 1].mean()) - round_intermediate(v[data.t == 0].mean())
            for v in (data.y, data.x)
        )
    )


def compute_posterior(data):
    true = round_intermediate(data.p[0] * data.p[1])
    false = round_intermediate((1 - data.p[0]) * (1 - data.p[2]))
    return true / (true + false)


def compute_halves_iqr(data):
    ordered = np.sort(data.a)
    half = len(data.a) // 2
    return np.median(ordered[-half:]) - np.median(ordered[:half])


def compute_scipy_tukey_interval(data):
    return [ends[2, 0] for ends in stats.tukey_hsd(*split_groups(data)).confidence_interval()]
