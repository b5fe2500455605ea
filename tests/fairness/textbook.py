"""Course questions worked by textbook steps, with every value that is written down rounded.

Each function takes the question's values `data` and the learner's rounding `round_step`, and gives
an answer for each numeric part. One step is one line of working: a mean, a rate, a variance, a
standard error, a logarithm. Sums of given numbers are exact, and tail areas come from a four-place
table.
"""

import numpy as np
from scipy import special

SOLUTIONS = {}
BOUND_SIGNS = np.array([-1, 1])


def register_solution(question_id):
    def register(solve):
        SOLUTIONS[question_id] = solve
        return solve

    return register


def lookup_normal_cdf(z):
    return round(special.ndtr(round(float(z), 2)), 4)


def lookup_critical_t(df):
    return round(special.stdtrit(df, 0.975), 3)


def compute_variance(x, round_step):
    return round_step(np.sum((x - round_step(x.mean())) ** 2) / (len(x) - 1))


def compute_sums_of_squares(x, y, round_step):
    """Return Sxx, Sxy and Syy."""
    dx = x - round_step(x.mean())
    dy = y - round_step(y.mean())
    return round_step(dx @ dx), round_step(dx @ dy), round_step(dy @ dy)


def compute_correlation(x, y, round_step):
    sxx, sxy, syy = compute_sums_of_squares(x, y, round_step)
    return round_step(sxy / np.sqrt(sxx * syy))


def fit_line(x, y, round_step):
    sxx, sxy, _ = compute_sums_of_squares(x, y, round_step)
    slope = round_step(sxy / sxx) if sxx else 0
    return slope, round_step(round_step(y.mean()) - slope * round_step(x.mean()))


def compute_errors(residuals, round_step):
    """Return the RMSE and the mean bias error of `residuals`."""
    return [np.sqrt(round_step(np.mean(residuals**2))), residuals.mean()]


def compute_lift_interval(x_old, n_old, x_new, n_new, round_step):
    old = round_step(x_old / n_old)
    new = round_step(x_new / n_new)
    se = round_step(np.sqrt(old * (1 - old) / n_old + new * (1 - new) / n_new))
    return 100 * (new - old + BOUND_SIGNS * round_step(1.96 * se))


def compute_r_squared(y, predicted, round_step):
    return 1 - round_step(
        round_step(np.sum((y - predicted) ** 2))
        / round_step(np.sum((y - round_step(y.mean())) ** 2))
    )


SOLUTIONS |= {
    "samples/sampling-error": lambda data, round_step: [
        round_step(data.timed.mean()) - round_step(data.jobs.mean())
    ],
    "samples/skewed-archive": lambda data, round_step: [
        round_step(data.truth),
        *[round_step(data.centre) - round_step(data.truth)] * 2,
    ],
    "samples/reweight": lambda data, round_step: [
        data.live @ round_step(data.right / data.checked)
    ],
    "samples/count-the-missing": lambda data, round_step: [
        100 * round_step((data.slow + data.sent - data.logged) / data.sent)
    ],
    "estimators/smoothing-bias": lambda data, round_step: [round_step(data.centre) - data.p],
    "estimators/sample-variance": lambda data, round_step: [compute_variance(data.x, round_step)],
    "estimators/small-batches": lambda data, round_step: [
        data.reported * round_step(data.n / (data.n - 1))
    ],
    "estimators/variance-floor": lambda data, round_step: [
        np.sqrt(data.p * (1 - data.p)) / round_step(np.sqrt(data.n))
    ],
    "intervals/over-budget": lambda data, round_step: [
        lookup_normal_cdf((data.mu - data.limit) / round_step(data.sigma / np.sqrt(data.n)))
    ],
    "intervals/labels-needed": lambda data, round_step: [
        round_step(1.96**2) * round_step(data.p * (1 - data.p)) / data.h**2
    ],
    "tests/interval-for-a-lift": lambda data, round_step: [
        compute_lift_interval(data.x_old, data.n_old, data.x_new, data.n_new, round_step)
    ],
    "tests/false-share-of-wins": lambda data, round_step: [
        100 * round_step(data.alarms / (data.alarms + data.hits))
    ],
    "many-tests/chance-of-a-false-alarm": lambda data, round_step: [
        data.m * data.alpha,
        1 - round_step((1 - data.alpha) ** data.m),
    ],
    "many-tests/best-segment": lambda data, round_step: [1 - round_step((1 - data.best) ** data.m)],
    "ab-tests/smaller-effect": lambda data, round_step: [
        data.n * round_step(round_step(data.old / data.new) ** 2)
    ],
    "ab-tests/detectable-effect": lambda data, round_step: [
        2.8 * round_step(data.sigma * np.sqrt(4 / data.total))
    ],
    "ab-tests/guardrail-interval": lambda data, round_step: [
        compute_lift_interval(data.a, data.n, data.b, data.n, round_step)
    ],
    "causes/r-of-a-curve": lambda data, round_step: [
        compute_correlation(data.threads, data.time, round_step)
    ],
    "causes/gap-without-effect": lambda data, round_step: [
        100 * (round_step(data.rate_on / 100) - round_step(data.rate_off / 100))
    ],
    "causes/effect-with-overlap": lambda data, round_step: [
        round_step(data.n / data.n.sum()) @ data.d
    ],
    "regression/share-explained": lambda data, round_step: [
        compute_r_squared(data.y, data.fitted, round_step)
    ],
    "regression/held-out-r-squared": lambda data, round_step: [
        compute_r_squared(data.y, data.predicted, round_step)
    ],
    "bias-variance/add-the-terms": lambda data, round_step: [round_step(data.terms).sum()],
    "bias-variance/bias-along-a-curve": lambda data, round_step: [
        round_step((data.mean_fit - data.truth) ** 2).mean()
    ],
    "bias-variance/cleaner-labels": lambda data, round_step: [
        data.bias2
        + round_step(data.variance * round_step(data.share))
        + round_step(data.cleaner**2)
    ],
    "validation/score-and-spread": lambda data, round_step: [
        data.scores.mean(),
        np.sqrt(compute_variance(data.scores, round_step)),
    ],
    "metrics/log-loss": lambda data, round_step: [-round_step(np.log(data.given)).mean()],
    "metrics/expected-calibration-error": lambda data, round_step: [
        round_step(data.count / data.count.sum()) @ data.gap
    ],
}


@register_solution("estimators/bernoulli-mle")
def solve_bernoulli_mle(data, round_step):
    def compute_log_likelihood(p):
        return data.k * round_step(np.log(p)) + (data.n - data.k) * round_step(np.log(1 - p))

    return [
        compute_log_likelihood(data.claimed),
        data.k / data.n,
        compute_log_likelihood(round_step(data.k / data.n)),
    ]


@register_solution("intervals/se-of-a-mean")
def solve_se_of_a_mean(data, round_step):
    sd = np.sqrt(compute_variance(data.tokens, round_step))
    return [sd, round_step(sd) / round_step(np.sqrt(data.n))]


@register_solution("intervals/se-of-accuracy")
def solve_se_of_accuracy(data, round_step):
    rate = round_step(data.k / data.n)
    return [np.sqrt(round_step(rate * (1 - rate)) / data.n), data.n * data.factor**2]


@register_solution("intervals/z-interval")
def solve_z_interval(data, round_step):
    z = round_step(special.ndtri(0.5 + data.level / 200))
    return [z, data.m + BOUND_SIGNS * round_step(z * round_step(data.s / np.sqrt(data.n)))]


@register_solution("intervals/t-interval")
def solve_t_interval(data, round_step):
    t = lookup_critical_t(data.n - 1)
    se = round_step(
        round_step(np.sqrt(compute_variance(data.scores, round_step))) / np.sqrt(data.n)
    )
    return [t, round_step(data.scores.mean()) + BOUND_SIGNS * round_step(t * se)]


@register_solution("intervals/wilson")
def solve_wilson(data, round_step):
    z2 = round_step(1.96**2)
    root = round_step(np.sqrt(data.k * (data.n - data.k) / data.n + z2 / 4))
    return [
        round_step((data.k + z2 / 2) / (data.n + z2))
        + BOUND_SIGNS * round_step(1.96 * root / (data.n + z2))
    ]


@register_solution("tests/z-to-p")
def solve_z_to_p(data, round_step):
    z = round_step((data.observed - data.target) / data.se)
    return [z, 2 * lookup_normal_cdf(-abs(z))]


@register_solution("tests/pooled-test")
def solve_pooled_test(data, round_step):
    pooled = round_step((data.x_old + data.x_new) / (data.n_old + data.n_new))
    se = round_step(np.sqrt(pooled * (1 - pooled) * (1 / data.n_old + 1 / data.n_new)))
    z = (round_step(data.x_new / data.n_new) - round_step(data.x_old / data.n_old)) / se
    return [z, 2 * lookup_normal_cdf(-abs(z))]


@register_solution("tests/welch-test")
def solve_welch_test(data, round_step):
    se = round_step(
        np.sqrt(
            sum(
                round_step(compute_variance(group, round_step) / len(group))
                for group in (data.old, data.new)
            )
        )
    )
    t = (round_step(data.new.mean()) - round_step(data.old.mean())) / se
    return [t, 2 * special.stdtr(data.df, -abs(round_step(t)))]


@register_solution("tests/power-of-a-test")
def solve_power_of_a_test(data, round_step):
    se = np.sqrt(
        (round_step(data.p_old * (1 - data.p_old)) + round_step(data.p_new * (1 - data.p_new)))
        / data.n
    )
    return [se, lookup_normal_cdf((data.p_new - data.p_old) / round_step(se) - 1.96)]


@register_solution("ab-tests/users-needed")
def solve_users_needed(data, round_step):
    mean_rate = round_step((data.p1 + data.p2) / 2)
    n = np.ceil(
        2 * round_step(2.8**2) * round_step(mean_rate * (1 - mean_rate)) / (data.p2 - data.p1) ** 2
    )
    return [n, np.ceil(2 * n / data.weekly)]


@register_solution("ab-tests/sprt-decision")
def solve_sprt_decision(data, round_step):
    ratio = data.wins * round_step(np.log(data.p1 / data.p0)) + data.losses * round_step(
        np.log((1 - data.p1) / (1 - data.p0))
    )
    return [ratio, np.log(round_step([data.beta / (1 - data.alpha), (1 - data.beta) / data.alpha]))]


@register_solution("ab-tests/cuped-saving")
def solve_cuped_saving(data, round_step):
    (pre, covariance), (_, post) = round_step(np.cov(data.pre, data.post))
    theta = round_step(covariance / pre)
    return [
        theta,
        100 * round_step(covariance / np.sqrt(pre * post)) ** 2,
        data.gap_post - theta * data.gap_pre,
    ]


@register_solution("ab-tests/srm-check")
def solve_srm_check(data, round_step):
    expected = (data.a + data.b) * data.weights
    return [round_step(([data.a, data.b] - expected) ** 2 / expected).sum()]


@register_solution("causes/crude-and-standardised")
def solve_crude_and_standardised(data, round_step):
    crude = round_step(data.new_won.sum() / data.new_n.sum()) - round_step(
        data.old_won.sum() / data.old_n.sum()
    )
    differences = round_step(data.new_won / data.new_n) - round_step(data.old_won / data.old_n)
    return [100 * crude, 100 * round_step(data.weights) @ differences]


@register_solution("regression/fit-a-line")
def solve_fit_a_line(data, round_step):
    slope, intercept = fit_line(data.x, data.y, round_step)
    return [slope, intercept, intercept + slope * data.x_new]


@register_solution("regression/slope-interval")
def solve_slope_interval(data, round_step):
    s = np.sqrt(round_step(data.rss / (data.n - 2)))
    se = round_step(s) / round_step(np.sqrt(compute_sums_of_squares(data.x, data.x, round_step)[0]))
    return [
        s,
        se,
        data.b + BOUND_SIGNS * round_step(lookup_critical_t(data.n - 2) * round_step(se)),
    ]


@register_solution("regression/variance-inflation")
def solve_variance_inflation(data, round_step):
    inflation = 1 / (1 - round_step(round_step(np.corrcoef(data.reads, data.writes)[0, 1]) ** 2))
    return [inflation, np.sqrt(round_step(inflation))]


@register_solution("regression/worth-the-predictors")
def solve_worth_the_predictors(data, round_step):
    models = (data.r2_small, data.p_small), (data.r2_large, data.p_large)
    return [1 - (1 - r2) * round_step((data.n - 1) / (data.n - p - 1)) for r2, p in models]


@register_solution("bias-variance/split-the-error")
def solve_split_the_error(data, round_step):
    centre = round_step(data.fits.mean())
    bias2 = (centre - data.truth) ** 2
    fit_variance = round_step((data.fits - centre) ** 2).mean()
    return [bias2, fit_variance, round_step(bias2) + round_step(fit_variance) + data.noise**2]


@register_solution("validation/best-of-many")
def solve_best_of_many(data, round_step):
    se = np.sqrt(round_step(data.p * (1 - data.p)) / data.n)
    return [
        100 * se,
        1 - round_step(lookup_normal_cdf(data.margin / 100 / round_step(se))) ** data.m,
    ]


@register_solution("validation/ridge-slope")
def solve_ridge_slope(data, round_step):
    sxx, sxy, _ = compute_sums_of_squares(data.x, data.y, round_step)
    return [sxy / sxx, sxy / (sxx + data.penalty)]


@register_solution("metrics/four-metrics")
def solve_four_metrics(data, round_step):
    precision = round_step(data.tp / (data.tp + data.fp))
    recall = round_step(data.tp / (data.tp + data.fn))
    accuracy = (data.tp + data.tn) / (data.tp + data.tn + data.fp + data.fn)
    return [
        accuracy,
        precision,
        recall,
        2 * round_step(precision * recall) / round_step(precision + recall),
    ]


@register_solution("metrics/precision-when-rare")
def solve_precision_when_rare(data, round_step):
    hits = round_step(data.rate * data.recall)
    alarms = round_step((1 - data.rate) * data.fpr)
    return [100 * hits / (hits + alarms)]


@register_solution("metrics/recall-interval")
def solve_recall_interval(data, round_step):
    recall = round_step(data.caught / data.positives)
    return [
        recall
        + BOUND_SIGNS
        * round_step(1.96 * round_step(np.sqrt(recall * (1 - recall) / data.positives)))
    ]


@register_solution("metrics/mcnemar")
def solve_mcnemar(data, round_step):
    chi2 = (data.only_a - data.only_b) ** 2 / (data.only_a + data.only_b)
    return [chi2, special.chdtrc(1, round_step(chi2))]


@register_solution("anscombe/size-and-direction")
def solve_size_and_direction(data, round_step):
    rmse, mbe = compute_errors(data.actual - data.predicted, round_step)
    return [mbe, rmse, np.sqrt(round_step(rmse) ** 2 - mbe**2)]


@register_solution("anscombe/one-fold-of-the-quartet")
def solve_one_fold_of_the_quartet(data, round_step):
    slope, intercept = fit_line(data.x_train, data.y_train, round_step)
    return compute_errors(data.y_test - round_step(intercept + slope * data.x_test), round_step)
