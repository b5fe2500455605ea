"""The rules by which a result's fields are marked: a tolerance, mistakes and other methods."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from drill.formula import bands, mistakes
from drill.formula.bands import Band, BandKind
from drill.formula.methods import Method
from drill.formula.mistakes import Mistake
from drill.formula.values import AnnotatedValue, MethodAlternative, convert_from_python
from drill.stats import tails
from drill.stats.inputs import Floats, Interval

# Computes a band from the field's value.
type BandFunction = Callable[[Floats], Band]
# Computes a field by another method: None if it has no value, or `AnnotatedValue` to set a band.
type AlternativeFormula = Callable[[], Floats | float | Interval | AnnotatedValue | None]


@dataclass(frozen=True)
class MarkingRule:
    """The marking rule of one field, which accepts an answer within any of its `tolerances`.

    The other fields are as in `AnnotatedValue`.
    """

    kind: BandKind = "number"
    tolerances: tuple[BandFunction, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    is_simulated: bool = False
    rounding_unit: float | None = None
    methods: tuple[Method, ...] = ()
    alternative_formulas: tuple[tuple[Method, AlternativeFormula], ...] = ()

    def with_tolerance(self, tolerance: BandFunction) -> MarkingRule:
        """Return a copy of the rule that also accepts answers within `tolerance`."""
        return replace(self, tolerances=(*self.tolerances, tolerance))

    def with_methods(
        self, method: Method, alternatives: Mapping[Method, AlternativeFormula]
    ) -> MarkingRule:
        """Return a copy for a field computed by `method`, which also accepts `alternatives`."""
        formulas = tuple(
            (other_method, formula)
            for other_method, formula in alternatives.items()
            if other_method != method
        )
        return replace(self, methods=(method,), alternative_formulas=formulas)

    def annotate_value(self, value: Floats | float) -> AnnotatedValue:
        """Return `value` with the rule's band, mistakes and alternatives."""
        band = None
        for tolerance in self.tolerances:
            tolerance_band = tolerance(np.asarray(value))
            band = band.merge(tolerance_band) if band else tolerance_band
        annotated = AnnotatedValue(
            convert_from_python(value),
            self.kind,
            band,
            self.mistakes,
            self.is_simulated,
            self.rounding_unit,
        )
        alternatives = tuple(
            MethodAlternative(method, partial(_annotate_alternative, annotated, formula))
            for method, formula in self.alternative_formulas
        )
        return replace(annotated, methods=self.methods, alternatives=alternatives)


def _annotate_alternative(
    default: AnnotatedValue, formula: AlternativeFormula
) -> AnnotatedValue | None:
    """Return the value of `formula` with its kind's band, or else the shifted band of `default`."""
    result = formula()
    if result is None or isinstance(result, AnnotatedValue):
        return result
    value = np.asarray(result, dtype=np.float64)
    band = None
    if default.band and default.kind != "number":
        shifted_band = default.band.shift(value - np.asarray(default.value))
        band = bands.compute_default_band(default.kind, value) or shifted_band
    return replace(default, value=convert_from_python(value), band=band, mistakes=())


def create_field_formulas(
    field: str, results: Mapping[Method, Callable[[], object]]
) -> dict[Method, AlternativeFormula]:
    """Return alternatives for `MarkingRule.with_methods` that read `field` from `results`."""

    def read_field(compute_result: Callable[[], object]) -> Floats | float | Interval | None:
        value: Floats | float | Interval | None = getattr(compute_result(), field)
        return value

    return {method: partial(read_field, result) for method, result in results.items()}


# A simulated value whose noise is not known. To ask for it, an author must give a tolerance.
SIMULATED_RULE = MarkingRule(is_simulated=True)


def create_number_rule(*common_mistakes: Mistake) -> MarkingRule:
    """Create the rule of a plain number."""
    return MarkingRule(mistakes=common_mistakes)


def create_count_rule(*common_mistakes: Mistake) -> MarkingRule:
    """Create the rule of a list of counts, or of a count that has mistakes."""
    return MarkingRule("count", mistakes=common_mistakes)


def create_exact_rule(*common_mistakes: Mistake) -> MarkingRule:
    """Create the rule of a sum of counts and simple fractions, which needs no rounding."""
    return MarkingRule(
        "measured",
        (partial(bands.create_symmetric_band, margin=0.01),),
        common_mistakes,
        rounding_unit=0.1,
    )


def create_statistic_rule(*common_mistakes: Mistake, min_margin: float = 0) -> MarkingRule:
    """Create the rule of a z, t or χ², with a margin of at least `min_margin`."""
    return MarkingRule(
        "statistic",
        (partial(bands.compute_statistic_band, min_margin=min_margin),),
        common_mistakes,
    )


def create_interval_rule(*common_mistakes: Mistake) -> MarkingRule:
    """Create the rule of an interval."""
    return MarkingRule("interval", (bands.compute_interval_band,), common_mistakes)


def create_ratio_interval_rule(*common_mistakes: Mistake) -> MarkingRule:
    """Create the rule of an interval that is computed on the log scale, such as an odds ratio's."""

    def compute_band(ends: Floats) -> Band:
        return Band(*np.exp(bands.compute_interval_band(np.log(ends))))

    return create_interval_rule(*common_mistakes).with_tolerance(compute_band)


def create_p_rule(tolerance: BandFunction, *common_mistakes: Mistake) -> MarkingRule:
    """Create the rule of a p-value whose band `tolerance` computes."""
    return MarkingRule("p", (tolerance,), common_mistakes, rounding_unit=bands.P_ROUNDING_UNIT)


def create_z_or_t_p_rule(
    statistic: Floats | float,
    df: float | None,
    p: Floats | float,
    alternative: tails.Alternative,
    *common_mistakes: Mistake,
    min_margin: float = 0,
) -> MarkingRule:
    """Create the rule of the p-value of a t, or of a z if `df` is None.

    Tail mistakes come first.
    """
    if alternative == "two-sided":
        tail_mistakes = [mistakes.one_tail_for_two(lambda: p / 2)]
    else:
        tail_mistakes = [
            mistakes.two_tails_for_one(lambda: np.vectorize(tails.compute_p_value)(statistic, df)),
            mistakes.wrong_tail(lambda: 1 - p),
        ]
    compute_p = partial(tails.compute_p_value, df=df, alternative=alternative)
    return create_p_rule(
        lambda _: bands.compute_p_band(statistic, compute_p, min_margin),
        *tail_mistakes,
        *common_mistakes,
    )


def create_chi_square_p_rule(
    chi2: float, df: float, p: float, *common_mistakes: Mistake
) -> MarkingRule:
    """Create the rule of `p`, the p-value of `chi2`."""

    def compute_p(statistic: float) -> float:
        return tails.compute_chi_square_p_value(max(statistic, 0), df)

    return create_p_rule(
        lambda _: bands.compute_p_band(chi2, compute_p),
        mistakes.wrong_tail(lambda: 1 - p),
        *common_mistakes,
    )


def create_f_p_rule(
    f: Floats | float, df1: Floats | float, df2: float, p: Floats | float
) -> MarkingRule:
    """Create the rule of `p`, the p-value of `f`."""

    def compute_band(_: Floats) -> Band:
        low, high = (np.maximum(end, 0) for end in bands.compute_statistic_band(f))
        compute_p = np.vectorize(tails.compute_f_p_value)
        return Band(compute_p(high, df1, df2), compute_p(low, df1, df2)).widen(
            bands.P_ROUNDING_UNIT
        )

    return create_p_rule(compute_band, mistakes.wrong_tail(lambda: 1 - p))


def create_proportion_tolerance(run_count: int | None) -> BandFunction:
    """Return the tolerance of a proportion of `run_count` runs (None if exact) that is
    simulated.
    """

    def compute_band(proportion: Floats) -> Band:
        # The proportion is shrunk towards 0.5, so that 0 and 1 still have a band.
        min_run_count = min(run_count or bands.LEARNER_RUN_COUNT, bands.LEARNER_RUN_COUNT)
        shrunk = (proportion * min_run_count + 2) / (min_run_count + 4)
        return bands.compute_simulated_band(proportion, np.sqrt(shrunk * (1 - shrunk)), run_count)

    return compute_band


def create_simulated_rule(
    tolerance: BandFunction, *common_mistakes: Mistake, rounding_unit: float | None = None
) -> MarkingRule:
    """Create the rule of a value that a learner can obtain only by simulation."""
    return MarkingRule(
        "measured", (tolerance,), common_mistakes, is_simulated=True, rounding_unit=rounding_unit
    )
