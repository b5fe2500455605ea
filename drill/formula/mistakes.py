"""Common mistakes: wrong answers that drill can recognise and explain."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from drill.stats.inputs import Floats, Interval, InvalidInputError, UndefinedError

# None means that the mistake has no value on this draw.
type MistakeValue = Floats | float | Interval | None


@dataclass(frozen=True)
class Mistake:
    """A recognisable wrong answer. `formula` runs lazily, since it may repeat a whole procedure."""

    name: str
    why: str
    formula: Callable[[], MistakeValue]

    def compute_value(self) -> Floats | None:
        """Return the answer that this mistake leads to, or None if it has none on this draw.

        It has none if `formula` returns None, if a procedure rejects the mistaken arguments, or if
        the arithmetic fails. Any other error is a bug, and propagates.
        """
        try:
            with np.errstate(all="ignore"):
                mistaken = self.formula()
        except InvalidInputError, UndefinedError, ArithmeticError:
            return None
        return None if mistaken is None else np.asarray(mistaken, dtype=np.float64)

    def apply_transform(self, transform: Callable[[Floats], Floats]) -> Mistake:
        """Return a copy of the mistake with `transform` applied to its value."""

        def compute_transformed() -> MistakeValue:
            value = self.compute_value()
            return None if value is None else transform(value)

        return replace(self, formula=compute_transformed)


# Creates a mistake with a fixed name and explanation from its formula.
type MistakeFactory = Callable[[Callable[[], MistakeValue]], Mistake]
# The mistake that one wrong method causes in each field of a result, by field name.
type FieldMistakes = Mapping[str, Mistake]


def create_factory(name: str, why: str) -> MistakeFactory:
    """Return a factory of mistakes that have this `name` and the explanation `why`."""
    return partial(Mistake, name, why)


n_for_n_minus_1 = create_factory(
    "n for n−1", "That divides by n. A sample's variance divides by n − 1."
)
n_for_residual_df = create_factory(
    "n for the residual df", "That divides by n. Divide by n less the number of coefficients."
)
sd_for_se = create_factory(
    "SD for SE",
    "That uses the spread of single values (SD) where the spread of the estimate (SE) belongs.",
)
se_for_sd = create_factory("SE for SD", "That is the standard error. The SD is not divided by √n.")
one_tail_for_two = create_factory(
    "one tail for two", "That is the area of one tail. A two-sided p-value counts both."
)
two_tails_for_one = create_factory(
    "two tails for one", "That counts both tails. A one-sided test counts only one."
)
one_sided_critical_value = create_factory(
    "one tail for two", "That uses the one-sided critical value. The test is two-sided."
)
wrong_tail = create_factory(
    "the wrong tail", "That is the area on the other side of the statistic."
)
unpaired_for_paired = create_factory(
    "unpaired for paired",
    "That treats the two lists as independent. They are measured on the same units, "
    "so keep each pair together.",
)
paired_for_unpaired = create_factory(
    "paired for unpaired", "That pairs up values from two independent groups."
)
z_for_t = create_factory(
    "z for t", "That uses the normal distribution. An estimated SD calls for t."
)
t_for_z = create_factory(
    "t for z", "That uses the t distribution, and the normal one was asked for."
)
pooled_for_unpooled = create_factory(
    "pooled for unpooled",
    "That pools the two groups, as if they were alike. Here each keeps its own variance.",
)
unpooled_for_pooled = create_factory(
    "unpooled for pooled",
    "That gives each arm its own rate. The test assumes one common rate, so it pools them.",
)
normal_for_percentile = create_factory(
    "normal for percentile",
    "That is the estimate ± z × SE. A percentile interval reads its ends off the resamples.",
)
total_for_arm_size = create_factory(
    "total for each arm", "That counts both arms. Give the size of one."
)
one_sample_size = create_factory(
    "one sample for two", "That allows for one arm's noise. A difference has the noise of both."
)
square_for_root = create_factory(
    "MSE for RMSE", "That is the mean squared error. Take its square root."
)
root_for_square = create_factory(
    "RMSE for MSE", "That is the square root of the mean squared error."
)
train_for_held_out = create_factory(
    "training error for held-out", "That scores the fit on the points that it was fitted to."
)
ss_for_ms = create_factory(
    "SS for MS", "That uses a sum of squares. Divide it by its degrees of freedom."
)
ms_for_ss = create_factory(
    "MS for SS", "That is the mean square. A sum of squares is not divided by df."
)
variance_for_sd = create_factory("variance for SD", "That is a variance. Take its square root.")
probability_for_odds = create_factory(
    "probability for odds", "That is the probability p. Odds are p / (1 − p)."
)
log_for_odds_ratio = create_factory(
    "log for odds ratio", "That is on the log scale. Take exp of it."
)
complement = create_factory("the complement", "That is the chance of the opposite outcome.")
sign = create_factory("the sign", "The size is right, but not the sign.")
percent_for_proportion = create_factory(
    "percent for proportion", "That is 100 times too large. If it is a percentage, add a % sign."
)
proportion_for_percent = create_factory(
    "proportion for percent", "That is a proportion. The answer is in percent: multiply by 100."
)


def create_level_mistake(conf: float, compute_interval: Callable[[float], MistakeValue]) -> Mistake:
    """Create the mistake of a 90% interval if `conf` is 0.95, and otherwise of a 95% interval."""
    wrong_level = 0.9 if conf == 0.95 else 0.95
    actual = f"{wrong_level * 100:g}%"
    expected = f"{conf * 100:g}%"
    why = f"That is the {actual} interval. For {expected}, leave {(1 - conf) * 50:g}% in each tail."
    return Mistake(f"{actual} for {expected}", why, lambda: compute_interval(wrong_level))


def create_substitution(actual: str, expected: str, formula: Callable[[], MistakeValue]) -> Mistake:
    """Create the mistake of giving the quantity `actual` instead of the similar `expected`."""
    return Mistake(f"{actual} for {expected}", f"That is {actual}, not {expected}.", formula)


def create_inversion(ratio: Floats | float | None) -> Mistake:
    """Create the mistake of giving the reciprocal of `ratio`."""

    def compute_inverse() -> MistakeValue:
        return 1 / ratio if ratio is not None and np.all(ratio) else None

    return Mistake("the inverse", "That ratio is upside down.", compute_inverse)


def create_tail_mistakes(
    alternative: str, compute_p: Callable[[str], float | None]
) -> list[Mistake]:
    """Create the tail mistakes of a test that may be asymmetric.

    `compute_p` takes an alternative.
    """
    if alternative == "two-sided":
        return [one_tail_for_two(lambda: min(compute_p("less") or 0, compute_p("greater") or 0))]
    opposite = "less" if alternative == "greater" else "greater"
    return [
        two_tails_for_one(lambda: compute_p("two-sided")),
        wrong_tail(lambda: compute_p(opposite)),
    ]


def create_procedure_mistakes(
    create_mistake: MistakeFactory, run: Callable[[], object], *fields: str
) -> FieldMistakes:
    """Create a mistake for each of `fields`, read from the wrong result that `run` returns."""

    def read_field(field: str) -> MistakeValue:
        value: MistakeValue = getattr(run(), field)
        return value

    return {field: create_mistake(partial(read_field, field)) for field in fields}


def select_for_field(field: str, wrong_methods: Iterable[FieldMistakes]) -> list[Mistake]:
    """Return the mistakes that `wrong_methods` cause in `field`."""
    return [method[field] for method in wrong_methods if field in method]
