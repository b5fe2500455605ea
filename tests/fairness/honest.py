"""How often a careful learner is accepted for each kind of key, beside a flat 1% tolerance.

They use their own generator and 2,000 resamples, keep 4 significant figures in rates and standard
errors, leave means unrounded, take 1.96 and tail areas from a four-place table, and type the
precision that is asked for.
"""

from pathlib import Path

import numpy as np
from scipy import special

from drill.bank.models import NumericQuestion
from drill.bank.origin import Origin
from drill.questions.build import build_variant
from drill.questions.marking import mark_responses

RUN_COUNT = 2000
RATES = {
    "n": "pick([500, 2000, 6000, 20000, 300000])",
    "m": "n * pick([1, 1, 2])",
    "rate": "uniform(0.04, 0.5)",
    "a": "binomial(n, rate)",
    "b": "binomial(m, rate + uniform(-2, 3) * sqrt(rate / n))",
    "test": "two_proportion_z(a, n, b, m)",
}
SAMPLES = {
    "x": "round(normal(50, uniform(2, 20), integers(8, 40)), 1)",
    "y": "round(normal(53, uniform(2, 20), integers(8, 40)), 1)",
}
SKEWED_SAMPLES = dict.fromkeys(
    "xy", "round(lognormal(uniform(2, 5), 0.8, pick([100, 200, 300])), 1)"
)
PAIRED_SAMPLES = {
    "cells": "multinomial(pick([5000, 10000]), [0.85, 0.03, 0.04, 0.08])",
    "x": "repeat([1, 1, 0, 0], cells)",
    "y": "repeat([1, 0, 1, 0], cells)",
}


def round_intermediate(value):
    """Round `value` to the four significant figures that the learner keeps."""
    return float(f"{value:.4g}")


def resample_statistic(statistic, x, rng):
    if statistic is np.mean and len(values := np.unique(x)) <= 3:
        return (
            rng.multinomial(len(x), [np.mean(x == v) for v in values], RUN_COUNT) @ values / len(x)
        )
    return statistic(x[rng.integers(len(x), size=(RUN_COUNT, len(x)))], axis=1)


def compute_percentile_interval(draws, conf=0.95):
    return np.quantile(draws, [(1 - conf) / 2, (1 + conf) / 2])


def compute_z(data, rng):
    pooled = round_intermediate((data["a"] + data["b"]) / (data["n"] + data["m"]))
    se = round_intermediate(np.sqrt(pooled * (1 - pooled) * (1 / data["n"] + 1 / data["m"])))
    return (
        round_intermediate(data["b"] / data["m"]) - round_intermediate(data["a"] / data["n"])
    ) / se


def compute_rate_interval(data, rng):
    old = round_intermediate(data["a"] / data["n"])
    new = round_intermediate(data["b"] / data["m"])
    se = round_intermediate(np.sqrt(old * (1 - old) / data["n"] + new * (1 - new) / data["m"]))
    return new - old + np.array([-1.96, 1.96]) * se


def compute_se(x):
    return round_intermediate(round_intermediate(np.std(x, ddof=1)) / np.sqrt(len(x)))


def compute_t_interval(data, rng):
    critical = round(special.stdtrit(len(data["x"]) - 1, 0.975), 3)
    return data["x"].mean() + np.array([-critical, critical]) * compute_se(data["x"])


def compute_sample_size(data, rng):
    old = data["old"]
    new = data["new"]
    return (1.96 + 0.84) ** 2 * (old * (1 - old) + new * (1 - new)) / (new - old) ** 2


def simulate_power(data, rng):
    n = data["n"]
    a, b = rng.binomial(int(n), [[0.1], [0.12]], (2, RUN_COUNT)) / n
    return np.mean(np.abs(b - a) / np.sqrt((a + b) * (1 - (a + b) / 2) / n) > 1.96)


def simulate_fit_variance(data, rng):
    x = rng.random((RUN_COUNT, int(data["n"])))
    y = np.sin(2 * np.pi * x) + rng.normal(0, 0.3, x.shape)
    centre = x.mean(axis=1, keepdims=True)
    centred = x - centre
    slope = (centred * y).sum(axis=1, keepdims=True) / (centred**2).sum(axis=1, keepdims=True)
    predictions = y.mean(axis=1, keepdims=True) + slope * (np.linspace(0, 1, 100) - centre)
    return predictions.var(axis=0).mean()


# For each kind of key: its draw, its formula, and the function that simulates a careful learner.
CASES = {
    "`number`: standard error": (SAMPLES, "mean_ci(x).se", lambda data, rng: compute_se(data["x"])),
    "`number`: difference of rates": (
        RATES,
        "test.diff",
        lambda data, rng: (
            round_intermediate(data["b"] / data["m"]) - round_intermediate(data["a"] / data["n"])
        ),
    ),
    "`count`: Bonferroni rejections": (
        {"p": "round(uniform(0, 0.02, 8), 4)"},
        'multiple_testing(p, 0.05, "bonferroni").n_rejected',
        lambda data, rng: np.sum(data["p"] <= 0.00625),
    ),
    "`statistic`: two-proportion z": (RATES, "test.z", compute_z),
    "`statistic`: Welch's t": (
        SAMPLES,
        "welch_t(x, y).t",
        lambda data, rng: (
            (data["y"].mean() - data["x"].mean())
            / round_intermediate(np.hypot(compute_se(data["x"]), compute_se(data["y"])))
        ),
    ),
    "`p`: two-sided": (
        RATES,
        "test.p",
        lambda data, rng: 2 * round(special.ndtr(-abs(round(compute_z(data, rng), 2))), 4),
    ),
    "`sample_size`": (
        {"old": "round(uniform(0.03, 0.4), 2)", "new": "round(old * uniform(1.05, 1.3), 3)"},
        "sample_size_proportions(old, new).n",
        compute_sample_size,
    ),
    "`interval`: difference of rates": (RATES, "test.ci", compute_rate_interval),
    "`interval`: t": (SAMPLES, "mean_ci(x).t_ci", compute_t_interval),
    "bootstrap: median": (
        SKEWED_SAMPLES,
        'bootstrap(x, "median").ci',
        lambda data, rng: compute_percentile_interval(
            resample_statistic(np.median, data["x"], rng)
        ),
    ),
    "bootstrap: mean": (
        SKEWED_SAMPLES,
        "bootstrap(x).ci",
        lambda data, rng: compute_percentile_interval(resample_statistic(np.mean, data["x"], rng)),
    ),
    "bootstrap: SD, with a resampled key": (
        SKEWED_SAMPLES,
        'bootstrap(x, "sd").ci',
        lambda data, rng: compute_percentile_interval(
            resample_statistic(lambda x, axis: x.std(axis, ddof=1), data["x"], rng)
        ),
    ),
    "bootstrap: two groups": (
        SKEWED_SAMPLES,
        "unpaired_bootstrap(x, y).ci",
        lambda data, rng: compute_percentile_interval(
            resample_statistic(np.mean, data["y"], rng)
            - resample_statistic(np.mean, data["x"], rng)
        ),
    ),
    "bootstrap: paired accuracy": (
        PAIRED_SAMPLES,
        "paired_bootstrap(x, y).ci",
        lambda data, rng: compute_percentile_interval(
            resample_statistic(np.mean, data["y"] - data["x"], rng)
        ),
    ),
    "simulated: bootstrap SE": (
        SKEWED_SAMPLES,
        'bootstrap(x, "median").se',
        lambda data, rng: resample_statistic(np.median, data["x"], rng).std(ddof=1),
    ),
    "simulated: power": (
        {"n": "100 * integers(5, 60)"},
        "power_simulation(0.1, 0.12, n).power",
        simulate_power,
    ),
    "simulated: variance of a fit": (
        {"n": "integers(20, 40)"},
        "bias_variance(degrees=[1], n=n).variance[0]",
        simulate_fit_variance,
    ),
}


def format_to_key_precision(value, key):
    """Format each number of `value` to the precision that `key` asks for."""
    format_spec = ".3g" if key.decimals is None else f".{key.decimals}f"
    return [format(float(end), format_spec) for end in np.atleast_1d(value)]


def measure_acceptance(name, trial_count):
    """Return the proportions of answers accepted by the key's band and by a flat 1% tolerance."""
    let, answer, learner = CASES[name]
    data = [variable for variable in let if variable != "test"]
    question = NumericQuestion(
        id="q", type="numeric", prompt="?", let=let, data=data, answer=answer
    )
    origin = Origin(Path(), "b", {}, ())
    band_results = []
    flat_results = []
    for seed in range(trial_count):
        variant = build_variant(question, origin, seed)
        key = variant.parts[0].key
        value = learner(variant.data, np.random.default_rng([seed, 1]))
        [part_mark] = mark_responses(variant, ["; ".join(format_to_key_precision(value, key))])
        band_results.append(part_mark.verdict == "right" and not part_mark.methods)
        flat_results.append(np.all(np.abs(value - key.value) <= 0.01 * np.abs(key.value) + 1e-12))
    return np.mean(band_results), np.mean(flat_results)
