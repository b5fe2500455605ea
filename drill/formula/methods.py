"""Methods: the legitimate ways of computing one quantity, where books and software differ."""

from typing import NamedTuple


class Method(NamedTuple):
    """A way to compute a quantity. `name` is the value of a part's `method` field.

    `phrase` completes "Use …" and "That uses …". A part that requires the method named `variant_of`
    accepts this one too. A method that `changes_quantity` gives what software prints under the same
    name, and not another estimate of the same quantity. It is offered only by a formula that reads
    the value without calculating.
    """

    name: str
    phrase: str
    variant_of: str = ""
    changes_quantity: bool = False


UNCORRECTED = Method("uncorrected", "no continuity correction")
CORRECTED = Method("corrected", "a continuity correction")
EXACT = Method("exact", "the exact method")
WALD = Method("wald", "Wald's method, with the SE at the observed rate")
WILSON = Method("wilson", "Wilson's method with no continuity correction")
NEWCOMBE = Method("newcombe", "Newcombe's method")
AGRESTI_CAFFO = Method("agresti-caffo", "Agresti and Caffo's method")
BINOMIAL_VARIANCE = Method("binomial", "the variance p(1 − p)")
SAMPLE_VARIANCE = Method("sample", "the sample variance, which divides by n − 1")

DOUBLED = Method("doubled", "twice the smaller tail")
SAMPLE_ODDS = Method("sample", "the sample odds ratio")
CONDITIONAL = Method("conditional", "the conditional odds ratio of Fisher's test")
PROFILE = Method("profile", "the profile likelihood")

FIRST_GROUP = Method("first", "the first group's statistic")
SECOND_GROUP = Method("second", "the second group's statistic")
POSITIVE_RANKS = Method("positive", "the ranks of the positive differences")
NEGATIVE_RANKS = Method("negative", "the ranks of the negative differences")
SMALLER = Method("smaller", "the smaller of the two statistics")
PRATT_POSITIVE = Method(
    "pratt-positive", "the positive ranks, with zero differences ranked too", "positive"
)
PRATT_NEGATIVE = Method(
    "pratt-negative", "the negative ranks, with zero differences ranked too", "negative"
)
PRATT_EXACT = Method("pratt-exact", "the exact method, with zero differences ranked too", "exact")
EXACT_DOUBLED = Method("exact-doubled", "twice the smaller tail of the exact distribution", "exact")
WITH_TIES = Method("ties", "the formula that allows for ties")
WITHOUT_TIES = Method("no-ties", "the formula that ignores ties")
T_APPROXIMATION = Method("t", "the t approximation")
SHUFFLES = Method("shuffles", "random shuffles")

FROM_MEDIANS = Method("median", "distances from each group's median")
FROM_MEANS = Method("mean", "distances from each group's mean")
MOMENTS = Method("moments", "the plain moments")
ADJUSTED = Method("adjusted", "the adjustment for sample size")
WITH_VARIANCE = Method("variance", "a count of parameters that includes the variance")
COEFFICIENTS = Method("coefficients", "a count of the coefficients alone")

DELTA = Method("delta", "the delta method")
LOG_SCALE = Method("log", "an interval on the log scale")
NORMAL_APPROXIMATION = Method("normal", "the normal approximation")
NORMALISED = Method("normalised", "each arm's total weight as its divisor")
UNNORMALISED = Method("unnormalised", "the number of rows as the divisor")
SEPARATE_VARIANCES = Method("unpooled", "each group's own variance")

DIFFERENCE = Method("difference", "the interval for the mean less its hypothesised value")
MEAN_ITSELF = Method("mean", "the interval for the mean itself", changes_quantity=True)
CAPITALS_FIRST = Method("capitals-first", "the first level as the baseline, with capitals first")
R_BASELINE = Method(
    "alphabetical", "the alphabetically first level as the baseline", changes_quantity=True
)
R_PROFILE = Method(
    "alphabetical-profile",
    "the profile likelihood, and the alphabetically first level as the baseline",
    R_BASELINE.name,
    changes_quantity=True,
)

WELCH = Method("welch", "Welch's method")
POOLED = Method("pooled", "Student's pooled variance")
CONSERVATIVE = Method("conservative", "the degrees of freedom of the smaller group")

PERCENTILE = Method("percentile", "the percentile method")
BCA = Method("bca", "the BCa method")
BASIC = Method("basic", "the basic (reversed percentile) method")

NORMAL_QUANTILE = Method("normal", "the normal quantile itself")
TWO_FOR_1_96 = Method("two", "2 for 1.96")

LINEAR = Method("linear", "quantiles at position 1 + (n − 1)q")
WEIBULL = Method("weibull", "quantiles at position (n + 1)q")
HAZEN = Method("hazen", "quantiles at position nq + ½")
NEAREST_RANK = Method("nearest-rank", "quantiles at position nq, rounded up")
AVERAGED = Method(
    "averaged", "quantiles at position nq, rounded up, or averaged with the next if whole"
)
HINGES = Method("hinges", "the medians of the two halves, with the middle value in both")
HALVES = Method("halves", "the medians of the two halves, with the middle value in neither")
