"""Bootstraps. Their tolerances allow for the noise in a learner's own resamples."""

from collections.abc import Callable
from math import sqrt
from types import SimpleNamespace

import numpy as np

from drill import stats
from drill.formula import bands, methods, mistakes
from drill.formula.mistakes import FieldMistakes, Mistake, MistakeFactory
from drill.formula.procedures import bca, rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.values import AnnotatedValue, count_elements
from drill.stats.ideal_bootstrap import choose_sum_grid
from drill.stats.inputs import Floats, validate_pairs, validate_sample
from drill.stats.statistic import find_statistic
from drill.stats.tails import compute_critical_value, compute_interval

# The statistics whose ideal bootstrap is found from the ranks alone, at a fixed cost.
_QUANTILE_STATISTICS = ("median", "quantile", "min", "max")
_QUANTILE_WORK = 1e6
# The noise in the bias correction of a learner's own BCa interval, in standard normal units.
_BIAS_ERROR = 2 * sqrt(np.pi / 2 / bands.LEARNER_RUN_COUNT)


def _compute_tail_levels(conf: float) -> Floats:
    return np.array([(1 - conf) / 2, (1 + conf) / 2])


def _annotate_interval(result: stats.Bootstrap, ends: Floats, band: bands.Band) -> AnnotatedValue:
    return rules.create_simulated_rule(
        lambda _: band, rounding_unit=result.se / 100 or None
    ).annotate_value(ends)


def _compute_bca_interval(result: stats.Bootstrap, acceleration: float) -> AnnotatedValue | None:
    levels, lowest, highest = (
        bca.compute_levels(result, acceleration, error) for error in (0, -_BIAS_ERROR, _BIAS_ERROR)
    )
    if not np.isfinite(np.stack([levels, lowest, highest])).all():
        return None
    distribution = result.distribution
    band = bands.compute_bootstrap_band(distribution, lowest)
    band = band.merge(bands.compute_bootstrap_band(distribution, highest))
    return _annotate_interval(result, distribution.quantile(levels), band)


def _compute_basic_interval(result: stats.Bootstrap) -> AnnotatedValue:
    """Return the percentile interval, reflected about the estimate."""

    def reflect_interval(ends: Floats) -> Floats:
        return 2 * result.estimate - ends[::-1]

    low, high = bands.compute_bootstrap_band(result.distribution, _compute_tail_levels(result.conf))
    band = bands.Band(reflect_interval(high), reflect_interval(low))
    return _annotate_interval(result, reflect_interval(np.array(result.ci)), band)


def _resolve_statistic(arguments: SimpleNamespace) -> Callable[[Floats], float]:
    return find_statistic(arguments.statistic, arguments.q).compute_estimate


def _build_shared_rules(
    call: ProcedureCall[stats.Bootstrap],
    estimate_acceleration: Callable[[], float],
    *wrong_methods: FieldMistakes,
) -> FieldRules:
    result = call.result
    distribution = result.distribution
    conf = result.conf
    se = result.se
    resamples = distribution.resamples
    rounding_unit = se / 100 or None

    def select_mistakes(field: str) -> list[Mistake]:
        return mistakes.select_for_field(field, wrong_methods)

    def compute_se_noise() -> float:
        """Return one resample's contribution to the noise of the SE, which grows with kurtosis."""
        return (
            sqrt(max(distribution.compute_central_moment(4) - se**4, 0)) / (2 * se) if se else 0.0
        )

    def compute_normal_band(ends: Floats) -> bands.Band:
        band = bands.compute_simulated_band(
            ends, compute_critical_value(conf) * compute_se_noise(), resamples
        )
        return band.widen(bands.compute_interval_band(ends).high - ends)

    return {
        "bias": rules.create_simulated_rule(
            lambda bias: bands.compute_simulated_band(bias, se, resamples)
        ),
        "se": rules.create_simulated_rule(
            lambda _: bands.compute_simulated_band(se, compute_se_noise(), resamples),
            *select_mistakes("se"),
        ),
        "ci": rules.create_simulated_rule(
            lambda _: bands.compute_bootstrap_band(distribution, _compute_tail_levels(conf)),
            mistakes.create_level_mistake(
                conf, lambda level: distribution.quantile(_compute_tail_levels(level))
            ),
            *select_mistakes("ci"),
            mistakes.normal_for_percentile(lambda: result.normal_ci),
            rounding_unit=rounding_unit,
        ).with_methods(
            methods.PERCENTILE,
            {
                methods.BCA: lambda: _compute_bca_interval(result, estimate_acceleration()),
                methods.BASIC: lambda: _compute_basic_interval(result),
            },
        ),
        "normal_ci": rules.create_simulated_rule(
            compute_normal_band,
            mistakes.create_level_mistake(
                conf, lambda level: compute_interval(result.estimate, se, level)
            ),
            *select_mistakes("normal_ci"),
            rounding_unit=rounding_unit,
        ),
    }


def _create_sd_for_se_mistakes(result: stats.Bootstrap, data: Floats) -> FieldMistakes:
    """Create the mistakes of using the spread of `data` for that of the resampled statistic."""
    tail = (1 - result.conf) / 2

    def compute_sd() -> float | None:
        return float(data.std(ddof=1)) if len(data) > 1 else None

    def compute_normal_ci() -> tuple[float, float] | None:
        sd = compute_sd()
        return None if sd is None else compute_interval(result.estimate, sd, result.conf)

    return {
        "se": mistakes.sd_for_se(compute_sd),
        "ci": mistakes.sd_for_se(lambda: np.quantile(data, [tail, 1 - tail])),
        "normal_ci": mistakes.sd_for_se(compute_normal_ci),
    }


def _create_pairing_mistakes(
    call: ProcedureCall[stats.Bootstrap],
    create_mistake: MistakeFactory,
    wrong_procedure: Callable[..., stats.Bootstrap],
) -> FieldMistakes:
    # The seed is fixed so that the mistake has the same value at every presentation.
    return mistakes.create_procedure_mistakes(
        create_mistake,
        lambda: call.rerun_with_procedure(wrong_procedure, rng=0),
        "se",
        "ci",
        "normal_ci",
    )


def _estimate_resampling_work(n: int, resamples: float) -> float:
    return abs(resamples) * (n * 4 + 100)


def _estimate_ideal_work(values: Floats, statistic: str) -> float | None:
    """Return the cost of the ideal bootstrap, or None if `values` must be resampled."""
    if statistic == "mean" and (grid := choose_sum_grid(values)):
        return 100 * grid.size
    return _QUANTILE_WORK if statistic in _QUANTILE_STATISTICS else None


def _build_bootstrap_rules(call: ProcedureCall[stats.Bootstrap]) -> FieldRules:
    values = validate_sample(call.arguments.x, "x")
    return _build_shared_rules(
        call,
        lambda: bca.estimate_acceleration(_resolve_statistic(call.arguments), [values]),
        _create_sd_for_se_mistakes(call.result, values),
    )


def _estimate_one_sample_work(values: Floats, arguments: SimpleNamespace) -> float:
    return _estimate_ideal_work(values, arguments.statistic) or _estimate_resampling_work(
        len(values), arguments.resamples
    )


declare_procedure(
    stats.bootstrap,
    rules=_build_bootstrap_rules,
    estimate_work=lambda arguments: _estimate_one_sample_work(
        validate_sample(arguments.x, "the data"), arguments
    ),
)


def _compute_differences(arguments: SimpleNamespace) -> Floats:
    first, second = validate_pairs(arguments.a, arguments.b, ("a", "b"))
    return second - first


def _build_paired_bootstrap_rules(call: ProcedureCall[stats.Bootstrap]) -> FieldRules:
    def estimate_acceleration() -> float:
        statistic = _resolve_statistic(call.arguments)
        paired_rows = np.column_stack(
            validate_pairs(call.arguments.a, call.arguments.b, ("a", "b"))
        )
        return bca.estimate_acceleration(
            lambda rows: statistic(rows[:, 1]) - statistic(rows[:, 0]), [paired_rows]
        )

    return _build_shared_rules(
        call,
        estimate_acceleration,
        _create_sd_for_se_mistakes(call.result, _compute_differences(call.arguments)),
        _create_pairing_mistakes(call, mistakes.unpaired_for_paired, stats.unpaired_bootstrap),
    )


def _estimate_paired_work(arguments: SimpleNamespace) -> float:
    differences = _compute_differences(arguments)
    if arguments.statistic == "mean":
        return _estimate_one_sample_work(differences, arguments)
    return 2 * _estimate_resampling_work(len(differences), arguments.resamples)


declare_procedure(
    stats.paired_bootstrap, rules=_build_paired_bootstrap_rules, estimate_work=_estimate_paired_work
)


def _build_unpaired_bootstrap_rules(call: ProcedureCall[stats.Bootstrap]) -> FieldRules:
    def estimate_acceleration() -> float:
        statistic = _resolve_statistic(call.arguments)
        groups = [validate_sample(call.arguments.a, "a"), validate_sample(call.arguments.b, "b")]
        return bca.estimate_acceleration(lambda a, b: statistic(b) - statistic(a), groups)

    if len(call.arguments.a) != len(call.arguments.b):
        return _build_shared_rules(call, estimate_acceleration)
    paired = _create_pairing_mistakes(call, mistakes.paired_for_unpaired, stats.paired_bootstrap)
    return _build_shared_rules(call, estimate_acceleration, paired)


def _estimate_unpaired_work(arguments: SimpleNamespace) -> float:
    groups = [validate_sample(group, "the data") for group in (arguments.a, arguments.b)]
    first, second = (_estimate_ideal_work(group, arguments.statistic) for group in groups)
    if first and second:
        return first + second
    # If either group has no ideal bootstrap, both are resampled.
    return sum(_estimate_resampling_work(len(group), arguments.resamples) for group in groups)


declare_procedure(
    stats.unpaired_bootstrap,
    rules=_build_unpaired_bootstrap_rules,
    estimate_work=_estimate_unpaired_work,
)


def _build_bootstrap_auc_rules(call: ProcedureCall[stats.Bootstrap]) -> FieldRules:
    arguments = call.arguments

    def compute_auc(rows: Floats) -> float:
        """Return the AUC less any baseline's, or NaN if a class is missing, so BCa has no value."""
        areas = [stats.auc(rows[:, 0], scores).auc for scores in rows.T[1:]]
        score, *baseline = np.array(areas, dtype=np.float64)
        return float(score - sum(baseline))

    columns = [
        column
        for column in (arguments.y, arguments.score, arguments.baseline)
        if column is not None
    ]
    return _build_shared_rules(
        call, lambda: bca.estimate_acceleration(compute_auc, [np.column_stack(columns)])
    )


declare_procedure(
    stats.bootstrap_auc,
    rules=_build_bootstrap_auc_rules,
    estimate_work=lambda arguments: (
        abs(arguments.resamples) * (count_elements(arguments.y) * 15 + 100)
    ),
)
