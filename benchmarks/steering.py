"""Placement, spot checks and goals, tried by simulated learners.

Run with `python -m benchmarks.steering [LEARNERS]`.
"""

import sys
from statistics import fmean, median

from benchmarks.timing import print_header, print_row
from tests.learners import GRAPH_KNOWLEDGE_MODELS, NON_GRAPH_KNOWLEDGE_MODELS
from tests.steering import simulate_expert_hours, simulate_goal, simulate_placement


def format_range(values, format_spec):
    values = list(values)
    return (
        f"{fmean(values):{format_spec}} ({min(values):{format_spec}} to "
        f"{max(values):{format_spec}})"
    )


def main(count):
    seeds = range(1000, 1000 + count)
    print_header("Knows everything, 5% slips", "Hours in 90 days")
    for takes_placement, label in ((False, "unsteered"), (True, "after placement")):
        print_row(
            label,
            format_range(
                (simulate_expert_hours(seed, takes_placement) for seed in seeds[: count // 2]),
                ".1f",
            ),
        )

    print_header(
        "Knows", "Questions", "Placed rightly", "Wrongly known", "Reopened in 30 days", "Median day"
    )
    scenarios = [
        (label, knowledge, False)
        for label, knowledge in (GRAPH_KNOWLEDGE_MODELS | NON_GRAPH_KNOWLEDGE_MODELS).items()
    ]
    scenarios += [
        (f"{label}, with a dated goal", knowledge, True)
        for label, knowledge in list(NON_GRAPH_KNOWLEDGE_MODELS.items())[-1:]
    ]
    for label, knowledge, has_goal in scenarios:
        runs = [simulate_placement(seed, knowledge, has_goal=has_goal) for seed in seeds]
        wrong = sum(run.wrongly_known for run in runs)
        days = [day for run in runs for day in run.days_to_reopen]
        print_row(
            label,
            f"{fmean(run.questions for run in runs):.0f}",
            f"{fmean(run.accuracy for run in runs):.1%}",
            f"{wrong / count:.1f}",
            f"{len(days) / max(wrong, 1):.0%}",
            f"{median(days):.0f}" if days else "",
        )

    print_header(
        "Ten days",
        "Lessons begun",
        "Reviewed",
        "Ready",
        "True score",
        "Minutes asked",
        "Minutes spent",
    )
    strategies = {
        "no goal": "unsteered",
        "goal": "a goal, 20 minutes",
        "minutes": "the minutes asked",
    }
    for strategy, label in strategies.items():
        begun, reviewed, ready, true_scores, promised, spent = zip(
            *(simulate_goal(seed, strategy) for seed in seeds[: count // 2]), strict=True
        )
        shares = (f"{fmean(begun):.0%}", f"{fmean(reviewed):.0%}", format_range(ready, ".0%"))
        print_row(
            label, *shares, f"{fmean(true_scores):.0%}", promised[0], format_range(spent, ".0f")
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40)
