"""For each procedure, a key and the ways in which learners reach it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import statsmodels.formula.api as smf
from pandas import DataFrame
from scipy import stats
from sklearn import metrics
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.contingency_tables import Table2x2

from tests.fairness import calculations as steps


class ProcedureCase(NamedTuple):
    """A key, and the calculations that reach it from the names of `let`. None means unused."""

    let: dict[str, str]
    answer: str
    by_hand: Callable | None = None
    python: Callable | None = None
    r: str | None = None


TWO_SAMPLES = {
    "a": "round(normal(50, 6, integers(6, 30)), 1)",
    "b": "round(normal(53, uniform(4, 12), integers(6, 30)), 1)",
}
PAIRS = {"a": TWO_SAMPLES["a"], "b": "round(a + normal(0.5, 1.5, len(a)), 1)"}
UNTIED_PAIRS = {
    "a": "round(normal(0, 1, integers(6, 25)), 6)",
    "b": "round(a + normal(0, 2, len(a)), 6)",
}
RATINGS = {"a": "integers(1, 5, integers(8, 60))", "b": "integers(1, 6, integers(8, 60))"}
PAIRED_RATINGS = {"a": RATINGS["a"], "b": "integers(1, 6, len(a))"}
GROUPS = {
    "g": "repeat([0, 1, 2], integers(5, 12, 3))",
    "y": "round(20 + uniform(0.5, 2) * g + normal(0, 3, len(g)), 1)",
}
COUNTS = {"m": "integers(3, 40, [2, 2])"}
RATES = {"n": "pick([300, 2000, 20000])", "a": "binomial(n, 0.1)", "b": "binomial(n, 0.11)"}
ROWS = {
    "x": "round(uniform(0, 10, 120), 1)",
    "t": "binomial(1, logistic(x / 3 - 1.5))",
    "y": "round(2 + 0.3 * x + t + normal(0, 2, 120), 1)",
    "won": "binomial(1, logistic(0.4 * x - 2))",
    "e": "round(logistic(x / 3 - 1.5), 2)",
}
USERS = {
    **dict.fromkeys(("views", "views2"), "integers(1, 30, 40)"),
    "clicks": "binomial(views, beta(2, 6, 40))",
    "clicks2": "binomial(views2, beta(3, 6, 40))",
}
RISKS = {"p": "round(uniform([0.005, 0.7, 0.8], [0.2, 0.99, 0.99]), 3)"}
FRAME_FORMULA = "frame(x=x, t=t, y=y, won=won)"
SIMPLE_MODEL, FULL_MODEL = (
    f'linear_model("{formula}", {FRAME_FORMULA})' for formula in ("y ~ x", "y ~ x + t")
)
LOGISTIC_MODEL = f'logistic_model("won ~ x", {FRAME_FORMULA})'


CASES = {
    "`iqr`": ProcedureCase(
        TWO_SAMPLES, "iqr(a)", steps.compute_halves_iqr, lambda data: stats.iqr(data.a), "IQR(a)"
    ),
    "`five_numbers`: upper fence": ProcedureCase(
        TWO_SAMPLES,
        "five_numbers(a).upper_fence",
        lambda data: (
            np.median(np.sort(data.a)[-(len(data.a) // 2) :]) + 1.5 * steps.compute_halves_iqr(data)
        ),
        lambda data: np.quantile(data.a, 0.75) + 1.5 * stats.iqr(data.a),
        "fivenum(a)[4] + 1.5 * diff(fivenum(a)[c(2, 4)])",
    ),
    "`screening`: PPV": ProcedureCase(
        RISKS, "screening(p[0], p[1], p[2]).ppv", steps.compute_posterior
    ),
    "`bayes`: posterior": ProcedureCase(
        RISKS, "bayes([p[0], 1 - p[0]], [p[1], 1 - p[2]]).posterior[0]", steps.compute_posterior
    ),
    "`random_variable`: variance": ProcedureCase(
        {"p": "(1 + multinomial(97, [0.5, 0.3, 0.2])) / 100"},
        "random_variable([0, 1, 5], p).var",
        lambda data: (
            steps.round_intermediate(data.p @ [0, 1, 25])
            - steps.round_intermediate(steps.round_intermediate(data.p @ [0, 1, 5]) ** 2)
        ),
    ),
    "`pooled_t`: p": ProcedureCase(
        TWO_SAMPLES,
        "pooled_t(a, b).p",
        lambda data: (
            stats.ttest_ind_from_stats(
                *steps.summarise_sample(data.a), *steps.summarise_sample(data.b)
            ).pvalue
        ),
        lambda data: stats.ttest_ind(data.a, data.b).pvalue,
        "t.test(a, b)$p.value",
    ),
    "`t_from_summary`: t": ProcedureCase(
        TWO_SAMPLES,
        "t_from_summary(mean(a), sd(a), len(a), 48).t",
        lambda data: (
            (steps.round_intermediate(data.a.mean()) - 48)
            / steps.round_intermediate(stats.sem(data.a))
        ),
        lambda data: stats.ttest_1samp(data.a, 48).statistic,
        "t.test(a, mu=48)$statistic",
    ),
    "`one_sample_t`: interval": ProcedureCase(
        TWO_SAMPLES,
        "one_sample_t(a, mu=48).ci",
        None,
        lambda data: stats.ttest_1samp(data.a, 48).confidence_interval(),
        "t.test(a, mu=48)$conf.int",
    ),
    "`two_sample_t_from_summary`: interval": ProcedureCase(
        TWO_SAMPLES,
        "two_sample_t_from_summary(mean(a), sd(a), len(a), mean(b), sd(b), len(b)).ci",
        None,
        lambda data: stats.ttest_ind(data.b, data.a).confidence_interval(),
        "t.test(b, a)$conf.int",
    ),
    "`chi_square`: 2×2 statistic": ProcedureCase(
        COUNTS,
        "chi_square(m).chi2",
        steps.compute_chi_square,
        lambda data: stats.chi2_contingency(data.m).statistic,
        "chisq.test(m)$statistic",
    ),
    "`chi_square`: 2×2 p": ProcedureCase(
        COUNTS,
        "chi_square(m).p",
        lambda data: stats.chi2.sf(steps.compute_chi_square(data), 1),
        lambda data: stats.chi2_contingency(data.m).pvalue,
        "chisq.test(m)$p.value",
    ),
    "`fisher_exact`: p": ProcedureCase(
        COUNTS,
        "fisher_exact(m).p",
        lambda data: min(
            1, *(2 * stats.fisher_exact(data.m, side)[1] for side in ("less", "greater"))
        ),
        lambda data: stats.fisher_exact(data.m).pvalue,
        "fisher.test(m)$p.value",
    ),
    "`fisher_exact`: odds ratio": ProcedureCase(
        COUNTS,
        "fisher_exact(m).odds_ratio",
        lambda data: (
            steps.round_intermediate(data.m[0, 0] / data.m[0, 1])
            / steps.round_intermediate(data.m[1, 0] / data.m[1, 1])
        ),
        lambda data: stats.fisher_exact(data.m).statistic,
        "fisher.test(m)$estimate",
    ),
    "`binomial_test`: p": ProcedureCase(
        {"x": "binomial(20, 0.4)"},
        "binomial_test(x, 20, 0.3).p",
        lambda data: min(
            1, 2 * stats.binom.cdf(data.x, 20, 0.3), 2 * stats.binom.sf(data.x - 1, 20, 0.3)
        ),
        lambda data: stats.binomtest(int(data.x), 20, 0.3).pvalue,
        "binom.test(x, 20, 0.3)$p.value",
    ),
    "`compare_odds`: interval": ProcedureCase(
        COUNTS,
        "compare_odds(m[1, 0], sum(m[1]), m[0, 0], sum(m[0])).ci",
        steps.compute_odds_interval,
        lambda data: stats.contingency.odds_ratio(data.m.astype(int)).confidence_interval(),
        "fisher.test(m)$conf.int",
    ),
    "`anova`: F": ProcedureCase(
        GROUPS,
        "anova(y, g).f",
        lambda data: np.divide(*steps.compute_mean_squares(data)),
        lambda data: stats.f_oneway(*steps.split_groups(data)).statistic,
        "anova(lm(y ~ factor(g)))$F[1]",
    ),
    "`tukey_hsd`: interval": ProcedureCase(
        GROUPS,
        "tukey_hsd(y, g).ci[1]",
        steps.compute_tukey_interval,
        steps.compute_scipy_tukey_interval,
        "TukeyHSD(aov(y ~ factor(g)))[[1]][2, 2:3]",
    ),
    "`levene`: p": ProcedureCase(
        GROUPS, "levene(y, g).p", None, lambda data: stats.levene(*steps.split_groups(data))[1]
    ),
    "`shapiro_wilk`: p": ProcedureCase(
        TWO_SAMPLES,
        "shapiro_wilk(a).p",
        None,
        lambda data: stats.shapiro(data.a)[1],
        "shapiro.test(a)$p.value",
    ),
    "`kruskal_wallis`: H": ProcedureCase(
        GROUPS,
        "kruskal_wallis(y, g).h",
        steps.compute_kruskal_h,
        lambda data: stats.kruskal(*steps.split_groups(data)).statistic,
        "kruskal.test(y, g)$statistic",
    ),
    "`mann_whitney`: U": ProcedureCase(
        TWO_SAMPLES,
        "mann_whitney(a, b).u",
        None,
        lambda data: stats.mannwhitneyu(data.a, data.b).statistic,
        "wilcox.test(a, b)$statistic",
    ),
    "`mann_whitney`: p": ProcedureCase(
        TWO_SAMPLES,
        "mann_whitney(a, b).p",
        steps.compute_rank_sum_p,
        lambda data: stats.mannwhitneyu(data.a, data.b).pvalue,
        "wilcox.test(a, b)$p.value",
    ),
    "`wilcoxon`: V": ProcedureCase(
        PAIRS,
        "wilcoxon(a, b).v",
        steps.compute_smaller_rank_sum,
        lambda data: stats.wilcoxon(data.a, data.b).statistic,
        "wilcox.test(a, b, paired=TRUE)$statistic",
    ),
    "`wilcoxon`: p": ProcedureCase(
        PAIRS,
        "wilcoxon(a, b).p",
        None,
        lambda data: stats.wilcoxon(data.a, data.b).pvalue,
        "wilcox.test(a, b, paired=TRUE)$p.value",
    ),
    "`mann_whitney`: p of ratings": ProcedureCase(
        RATINGS,
        "mann_whitney(a, b).p",
        None,
        lambda data: stats.mannwhitneyu(data.a, data.b).pvalue,
        "wilcox.test(a, b)$p.value",
    ),
    "`wilcoxon`: V of ratings": ProcedureCase(
        PAIRED_RATINGS,
        "wilcoxon(a, b).v",
        None,
        lambda data: stats.wilcoxon(data.a, data.b).statistic,
        "wilcox.test(b, a, paired=TRUE)$statistic",
    ),
    "`wilcoxon`: one-sided p of ratings": ProcedureCase(
        PAIRED_RATINGS,
        'wilcoxon(a, b, "greater").p',
        None,
        lambda data: stats.wilcoxon(data.b, data.a, alternative="greater").pvalue,
        'wilcox.test(b, a, "greater", paired=TRUE)$p.value',
    ),
    "`spearman`: p of ratings": ProcedureCase(
        PAIRED_RATINGS,
        "spearman(a, b).p",
        None,
        lambda data: stats.spearmanr(data.a, data.b).pvalue,
        'cor.test(a, b, method="spearman")$p.value',
    ),
    "`pearson`: p": ProcedureCase(
        UNTIED_PAIRS,
        "pearson(a, b).p",
        None,
        lambda data: stats.pearsonr(data.a, data.b).pvalue,
        "cor.test(a, b)$p.value",
    ),
    "`two_proportion_z`: p": ProcedureCase(
        RATES, "two_proportion_z(a, n, b, n).p", r="prop.test(c(b, a), c(n, n))$p.value"
    ),
    "`two_proportion_z`: interval": ProcedureCase(
        RATES, "two_proportion_z(a, n, b, n).ci", r="prop.test(c(b, a), c(n, n))$conf.int"
    ),
    "`wald_ci`: interval": ProcedureCase(RATES, "wald_ci(a, n).ci", r="prop.test(a, n)$conf.int"),
    "`mcnemar`: p": ProcedureCase(
        COUNTS, "mcnemar(m[0, 1], m[1, 0]).p", r="mcnemar.test(m)$p.value"
    ),
    "`spearman`: p": ProcedureCase(
        UNTIED_PAIRS,
        "spearman(a, b).p",
        None,
        lambda data: stats.spearmanr(data.a, data.b).pvalue,
        'cor.test(a, b, method="spearman")$p.value',
    ),
    "`permutation_test`: p": ProcedureCase(
        TWO_SAMPLES,
        "permutation_test(a, b).p",
        steps.simulate_permutation_p,
        steps.compute_scipy_permutation_p,
    ),
    "`linear_model`: AIC": ProcedureCase(
        ROWS,
        f"{FULL_MODEL}.aic",
        None,
        lambda data: smf.ols("y ~ x + t", steps.create_frame(data)).fit().aic,
        "AIC(lm(y ~ x + t))",
    ),
    "`anova_table`: p": ProcedureCase(
        ROWS,
        f"anova_table({FULL_MODEL}).p[1]",
        None,
        lambda data: anova_lm(smf.ols("y ~ x + t", steps.create_frame(data)).fit()).iloc[1, -1],
        "anova(lm(y ~ x + t))[2, 5]",
    ),
    "`compare_models`: F": ProcedureCase(
        ROWS,
        f"compare_models({SIMPLE_MODEL}, {FULL_MODEL}).f",
        steps.compute_added_term_f,
        lambda data: smf.ols("y ~ x + t", steps.create_frame(data)).fit().f_test("t = 0").fvalue,
        "anova(lm(y ~ x), lm(y ~ x + t))$F[2]",
    ),
    "`predict`: prediction interval": ProcedureCase(
        ROWS,
        f"predict({SIMPLE_MODEL}, frame(x=8)).prediction_interval[0]",
        steps.compute_prediction_interval,
        lambda data: (
            smf.ols("y ~ x", steps.create_frame(data))
            .fit()
            .get_prediction(DataFrame({"x": [8]}))
            .conf_int(obs=True)[0]
        ),
        'predict(lm(y ~ x), data.frame(x=8), interval="prediction")[2:3]',
    ),
    "`logistic_model`: odds ratio's interval": ProcedureCase(
        ROWS,
        f"{LOGISTIC_MODEL}.odds_ratio_ci[1]",
        lambda data: np.exp(
            steps.round_intermediate(steps.fit_logit(data).params["x"])
            + steps.BOUND_SIGNS * 1.96 * steps.round_intermediate(steps.fit_logit(data).bse["x"])
        ),
        lambda data: np.exp(steps.fit_logit(data).conf_int().loc["x"]),
        "exp(confint(glm(won ~ x, binomial))[2, ])",
    ),
    "`precision_recall`: average precision": ProcedureCase(
        ROWS,
        "precision_recall(won, x).average_precision",
        None,
        lambda data: metrics.average_precision_score(data.won, data.x),
    ),
    "`threshold_costs`: least cost": ProcedureCase(
        ROWS,
        "threshold_costs(won, e, 1, 4, [0.3, 0.5, 0.7]).least_cost",
        None,
        lambda data: min(
            metrics.confusion_matrix(data.won, data.e >= cut).ravel() @ [0, 1, 4, 0]
            for cut in (0.3, 0.5, 0.7)
        ),
    ),
    "`relative_lift`: interval": ProcedureCase(
        RATES,
        "relative_lift(a, n, b, n).ci",
        steps.compute_lift_interval,
        lambda data: (
            np.array(
                Table2x2([[data.b, data.n - data.b], [data.a, data.n - data.a]]).riskratio_confint()
            )
            - 1
        ),
    ),
    "`ratio_metric`: SE": ProcedureCase(
        USERS,
        "ratio_metric(clicks, views).se",
        lambda data: steps.compute_delta_se(data.clicks, data.views),
    ),
    "`ratio_from_summary`: SE": ProcedureCase(
        USERS,
        "ratio_from_summary(mean(clicks), sd(clicks), mean(views), sd(views), 40, "
        "corr(clicks, views)).se",
        lambda data: steps.compute_delta_se(data.clicks, data.views),
    ),
    "`ratio_difference`: z": ProcedureCase(
        USERS, "ratio_difference(clicks, views, clicks2, views2).z", steps.compute_ratio_z
    ),
    "`design_effect`: effective n": ProcedureCase(
        {"size": "integers(5, 200)", "icc": "round(uniform(0.005, 0.2), 3)"},
        "design_effect(size, icc, 8000).effective_n",
        lambda data: 8000 / steps.round_intermediate(1 + (data.size - 1) * data.icc),
    ),
    "`intraclass_correlation`: ICC": ProcedureCase(
        GROUPS, "intraclass_correlation(y, g).icc", steps.compute_icc
    ),
    "`sequential_test`: p": ProcedureCase(
        RATES, "sequential_test(a, n, b, n, 0.01).p[0]", steps.compute_mixture_p
    ),
    "`winners_curse`: mean win": ProcedureCase(
        {"effect": "round(uniform(0.5, 6), 2)"},
        "winners_curse(effect, 2).mean_win",
        steps.compute_mean_win,
    ),
    "`beta_binomial`: interval": ProcedureCase(
        RATES,
        "beta_binomial(a, n).ci",
        None,
        lambda data: stats.beta(data.a + 1, data.n - data.a + 1).interval(0.95),
        "qbeta(c(0.025, 0.975), a + 1, n - a + 1)",
    ),
    "`chance_to_beat`: chance": ProcedureCase(
        RATES,
        "chance_to_beat(a, n, b, n).chance",
        lambda data: np.mean(steps.draw_posterior_differences(data) > 0),
    ),
    "`chance_to_beat`: expected loss": ProcedureCase(
        RATES,
        "chance_to_beat(a, n, b, n).expected_loss",
        lambda data: np.maximum(-steps.draw_posterior_differences(data), 0).mean(),
    ),
    "`stratified_effect`: effect": ProcedureCase(
        ROWS, "stratified_effect(y, t, x > 5).effect", steps.compute_stratified_effect
    ),
    "`weighted_effect`: effect": ProcedureCase(
        ROWS,
        "weighted_effect(y, t, e).effect",
        steps.compute_weighted_effect,
        lambda data: np.mean(data.t * data.y / data.e - (1 - data.t) * data.y / (1 - data.e)),
        "coef(lm(y ~ t, weights=ifelse(t, 1 / e, 1 / (1 - e))))[2]",
    ),
    "`difference_in_differences`: interval": ProcedureCase(
        ROWS,
        "difference_in_differences(y[t + won == 0], y[won > t], y[t > won], y[t * won == 1]).ci",
        None,
        lambda data: smf.ols("y ~ t * won", steps.create_frame(data)).fit().conf_int().loc["t:won"],
        "confint(lm(y ~ t * won))[4, ]",
    ),
    "`instrumental_effect`: effect": ProcedureCase(
        ROWS, "instrumental_effect(y, x, t).effect", steps.compute_wald_estimate
    ),
}
