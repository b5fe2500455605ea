"""The statistics engine against the usual way of doing the same work.

Run with `python -m benchmarks.engine`; `--quick` leaves out the slow sizes.
"""

import math
import sys
from functools import partial

import numpy as np
import scipy.stats

from benchmarks.timing import measure_peak_bytes, print_header, print_row, time_alternately
from drill import stats

rng = np.random.default_rng()
SHAPES = {
    "skewed": lambda n: rng.lognormal(0, 1, n),
    "tied": lambda n: rng.poisson(3, n).astype(float),
    "outliers": lambda n: rng.normal(0, 1, n) * np.where(np.arange(n) % 50 == 0, 100, 1),
}
PEERS = {
    "median": np.median,
    "mean": np.mean,
    "sd": partial(np.std, ddof=1),
    "iqr": scipy.stats.iqr,
    "trimmed_mean": partial(scipy.stats.trim_mean, proportiontocut=0.1),
}


def run_scipy_bootstrap(samples, statistic, resamples=10_000, **options):
    # Unbatched, the largest sizes would need tens of gigabytes.
    batch = max(1, 50_000_000 // len(samples[0]))
    options = {"n_resamples": resamples, "method": "percentile", "batch": batch, **options}
    return scipy.stats.bootstrap(samples, statistic, vectorized=True, **options)


def measure_bootstraps(sizes):
    print_header("Statistic", "n", *(f"{shape}: faster by" for shape in SHAPES), "Memory, at most")
    for name, peer in PEERS.items():
        for n in sizes:
            ratios = []
            memory = []
            # Both sides are linear in the resamples, so the slow pairs are run with fewer.
            resamples = 10_000 if n <= 5_000 or name in ("mean", "median") else 1_000
            for draw in SHAPES.values():
                x = draw(n)
                run_drill = partial(stats.bootstrap, x, name, resamples=resamples)
                run_peer = partial(run_scipy_bootstrap, (x,), peer, resamples)
                run_drill()
                drill_seconds, peer_seconds = time_alternately(run_drill, run_peer, timeout=1.5)
                ratios.append(f"{peer_seconds / drill_seconds:,.1f}×")
                memory.append(measure_peak_bytes(run_drill))
            print_row(
                name, f"{n:,}", *ratios, f"1/{measure_peak_bytes(run_peer) / max(memory):,.0f}"
            )


def create_paired_accuracy_pair():
    cells = rng.choice(4, 40_000, p=[0.9, 0.012, 0.018, 0.07])
    a = np.isin(cells, [0, 1]).astype(float)
    b = np.isin(cells, [0, 2]).astype(float)

    def compute_gain(a, b, axis):
        return b.mean(axis) - a.mean(axis)

    run_peer = partial(run_scipy_bootstrap, (a, b), compute_gain, 5_000, paired=True, batch=100)
    return partial(stats.paired_bootstrap, a, b), run_peer


def create_bias_variance_pair():
    def run_loop():
        grid = np.linspace(0, 1, 100)
        predictions = np.empty((12, 50, 100))
        for index in range(50):
            x = rng.random(30)
            y = np.sin(2 * np.pi * x) + rng.normal(0, 0.3, 30)
            for degree in range(1, 13):
                predictions[degree - 1, index] = np.polyval(np.polyfit(x, y, degree), grid)
        bias2 = ((predictions.mean(axis=1) - np.sin(2 * np.pi * grid)) ** 2).mean(axis=1)
        return bias2, predictions.var(axis=1).mean(axis=1)

    return partial(stats.bias_variance, degrees=range(1, 13), sets=50), run_loop


def create_peeking_pair():
    def run_loop():
        stopped = 0
        for _ in range(2000):
            a = 0
            b = 0
            for users in range(500, 20_001, 500):
                a = a + rng.binomial(500, 0.08)
                b = b + rng.binomial(500, 0.08)
                pooled = (a + b) / (2 * users)
                z = (b - a) / users / math.sqrt(2 * pooled * (1 - pooled) / users)
                if math.erfc(abs(z) / math.sqrt(2)) < 0.05:
                    stopped += 1
                    break
        return stopped / 2000

    return partial(stats.peeking, 0.08, 500, 40, 2000), run_loop


def main():
    print_header("Work", "drill", "Peer", "Faster by")
    for name, create_pair in {
        "paired accuracy, n = 40,000": create_paired_accuracy_pair,
        "bias–variance, 50 sets × 12 degrees": create_bias_variance_pair,
        "40 looks × 2,000 experiments": create_peeking_pair,
    }.items():
        run_drill, run_peer = create_pair()
        run_drill()
        drill_seconds, peer_seconds = time_alternately(run_drill, run_peer, rounds=15, timeout=6)
        times = (f"{seconds * 1e3:,.1f} ms" for seconds in (drill_seconds, peer_seconds))
        print_row(name, *times, f"{peer_seconds / drill_seconds:,.0f}×")
    measure_bootstraps([30, 500] if "--quick" in sys.argv else [30, 500, 5_000, 100_000])


if __name__ == "__main__":
    main()
