"""Prints the tables of docs/marking.md. Run with `python -m benchmarks.fairness [TRIALS]`."""

import sys

import numpy as np

from benchmarks.timing import print_header, print_row
from tests.fairness import honest, procedures, rounding, wrong_methods


def print_procedure_table(trials):
    print_header("Key", "By hand", "Python", "R", "Marked wrong")
    for name in procedures.CASES:
        verdicts_by_learner = {
            learner: procedures.collect_verdicts(name, learner, trials)
            for learner in procedures.list_learners(name)
        }
        right = {
            learner: f"{verdicts.count('right') / trials:.1%}"
            for learner, verdicts in verdicts_by_learner.items()
        }
        wrong = sum(verdicts.count("wrong") for verdicts in verdicts_by_learner.values())
        print_row(name, *(right.get(learner, "") for learner in procedures.LEARNERS), wrong)


def main():
    trials = int(sys.argv[1]) if sys.argv[1:] else 10_000
    print_header(
        "Intermediate values kept to", "Right at once", "Asked again", "Marked wrong", "Attempts"
    )
    for habit, keep in rounding.ROUNDERS.items():
        outcomes = rounding.simulate_outcomes(keep)
        shares = (f"{np.mean(np.array(outcomes) == outcome):.2%}" for outcome in rounding.OUTCOMES)
        print_row(habit, *shares, len(outcomes))
    print_header("Wrong method", "Course questions", "Accepted", "On the worst question")
    for method, shares in wrong_methods.measure_false_acceptance(trials // 10).items():
        mean = np.mean([*shares.values()])
        worst = max(shares.values())
        print_row(method, len(shares), f"{mean:.2%}", f"{worst:.2%}")
    print_header("Key", "drill accepts", "A flat 1% accepts")
    for name in honest.CASES:
        band_acceptance, flat_acceptance = honest.measure_acceptance(name, trials)
        print_row(name, f"{band_acceptance:.2%}", f"{flat_acceptance:.1%}")
    print_procedure_table(trials // 50)


main()
