"""Solvers for the bank on probability."""

from itertools import product

import numpy as np
from scipy import stats

from tests.course.shown import register_solver


def read_proportion(view, pattern):
    return view.read_number(pattern) / 100


def compute_posterior(prior, likelihoods):
    """Compute the posterior probability of the first hypothesis."""
    joint = np.multiply(prior, likelihoods)
    return joint[0] / joint.sum()


@register_solver("probability/count-the-outcomes")
def solve_count_the_outcomes(view):
    if "dice" in view.text:
        totals = np.sum(list(product(range(1, 7), repeat=2)), axis=1)
        return np.mean(totals >= view.read_number("at least #"))
    tickets = np.arange(1, view.read_number("1 to #") + 1)
    return np.mean(tickets % view.read_number("multiple of #") != 0)


@register_solver("probability/addition-rule")
def solve_addition_rule(view):
    if "college" in view.text:
        return (
            read_proportion(view, "#% of students")
            + read_proportion(view, "#% play an")
            - read_proportion(view, "#% do")
        )
    if "garage" in view.text:
        tyres_only = read_proportion(view, "#% need tyres") - read_proportion(view, "and #%")
        return 1 - tyres_only - read_proportion(view, "#% need brakes")
    return (
        read_proportion(view, "#% buy coffee")
        + read_proportion(view, "#% buy cake")
        - read_proportion(view, "and #%")
    )


@register_solver("probability/given-that")
def solve_given_that(view):
    if view.tables:
        return view.read_column("Online")[:2].sum() / view.read_column("Total")[:2].sum()
    return view.read_number("#% do both") / view.read_number("#% make")


@register_solver("probability/two-draws")
def solve_two_draws(view):
    marked_count = view.read_number("has #")
    unmarked_count = view.read_number("and #")
    target_count = 2 if "both are flat" in view.text else 1
    return stats.hypergeom.pmf(
        target_count, int(marked_count + unmarked_count), int(marked_count), 2
    )


@register_solver("probability/total-probability")
def solve_total_probability(view):
    hill = read_proportion(view, "gets #%")
    rates = [read_proportion(view, "hill peaches #%"), read_proportion(view, "valley peaches #%")]
    return np.average(rates, weights=[hill, 1 - hill])


@register_solver("probability/test-for-independence")
def solve_test_for_independence(view):
    joint = view.read_number("and B) = #")
    independent_joint = view.read_number("P(A) = #")
    independent_joint *= view.read_number("P(B) = #")
    if np.isclose(joint, independent_joint):
        return "leaves"
    return "raises" if joint > independent_joint else "lowers"


@register_solver("probability/several-independent-events")
def solve_several_independent_events(view):
    if "cards" in view.text:
        return stats.binom.sf(0, view.read_number("Each of #"), view.read_number("probability #"))
    return np.prod(
        [1 - view.read_number(f"# for the {part}") for part in ("pump", "belt", "motor")]
    )


@register_solver("probability/bayes-by-counts")
def solve_bayes_by_counts(view):
    base_rate = read_proportion(view, "#% of people")
    likelihoods = [read_proportion(view, "positive for #%"), read_proportion(view, "and for #%")]
    true_positives, false_positives = 10_000 * np.multiply([base_rate, 1 - base_rate], likelihoods)
    return [true_positives, false_positives, true_positives / (true_positives + false_positives)]


@register_solver("probability/bayes-by-formula")
def solve_bayes_by_formula(view):
    if view.tables:
        return compute_posterior(view.read_column("Share of bolts"), view.read_column("Fault rate"))
    if "spam" in view.text:
        base_rate = read_proportion(view, "#% of messages")
        likelihoods = [read_proportion(view, "is in #%"), read_proportion(view, "and in #%")]
    else:
        base_rate = read_proportion(view, "#% of patients")
        likelihoods = [
            1 - read_proportion(view, "sensitivity of #%"),
            read_proportion(view, "specificity of #%"),
        ]
    return compute_posterior([base_rate, 1 - base_rate], likelihoods)


@register_solver("probability/two-positive-tests")
def solve_two_positive_tests(view):
    base_rate = read_proportion(view, "#% of welds")
    likelihoods = [read_proportion(view, "#% of cracked"), read_proportion(view, "#% of sound")]
    first_posterior = compute_posterior([base_rate, 1 - base_rate], likelihoods)
    return [first_posterior, compute_posterior([first_posterior, 1 - first_posterior], likelihoods)]


@register_solver("probability/mean-and-sd-of-a-variable")
def solve_mean_and_sd_of_a_variable(view):
    sales = stats.rv_discrete(values=(view.read_column("Bikes"), view.read_column("Probability")))
    return [sales.mean(), sales.std()]


@register_solver("probability/sd-of-a-combination")
def solve_sd_of_a_combination(view):
    sd = view.read_number("SD of #")
    if "Ben" in view.text:
        return np.hypot(sd, view.read_number("Mia's has an SD of #"))
    if "taxi" in view.text:
        return sd * view.read_number("plus #")
    return np.sqrt(view.read_number("holds #") * sd**2)


@register_solver("probability/is-the-game-fair")
def solve_is_the_game_fair(view):
    win_probability = view.read_number("euros on #") / view.read_number("has #")
    profit = win_probability * view.read_number("win #") - view.read_number("costs #")
    if np.isclose(profit, 0):
        return "Equal"
    return "Above" if profit > 0 else "Below"
