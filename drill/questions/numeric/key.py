"""A numeric part's key: its value, its band, and the precision to ask for."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import log10

import numpy as np

from drill.bank.parts import NumericPartSpec
from drill.core.errors import DrillError
from drill.core.text_format import format_count
from drill.formula import bands
from drill.formula.bands import Band, BandKind
from drill.formula.display import format_number, round_half_away, snap_to_half
from drill.formula.mistakes import Mistake
from drill.formula.propagation import propagate_transform
from drill.formula.ranges import NON_NEGATIVE, PROBABILITY, UNBOUNDED, ValueRange, infer_range
from drill.formula.scope import Scope
from drill.formula.values import AnnotatedValue, Value, describe_type, require_numbers, unwrap_value
from drill.questions.sampling import locate_errors
from drill.stats.inputs import Floats

MAX_KEY_DECIMALS = 15
# Rounding never takes a value past one of these, as it takes 2/3 to 0.667.
_ROUND_LIMITS = (-100, -1, 0, 1, 100)
_KIND_RANGES: dict[str | None, ValueRange] = {"p": PROBABILITY, "sample_size": NON_NEGATIVE}
MISSING_BAND_MESSAGE = (
    "This key comes from a simulation, so a learner's own run will differ from it, and no band is "
    "known for it. Give `tolerance` or `accept`, or give the learner the simulated values by "
    "listing them under `data`."
)
_NUMBER_RANGES_MESSAGE = (
    "`accept` must be [min, max], or a list of such ranges, with no undefined value."
)
_INTERVAL_RANGES_MESSAGE = (
    "`accept` must be [[min, max], [min, max]], a range for each end, with no undefined value. "
    "An end may have a list of ranges instead."
)


@dataclass(frozen=True)
class NumericKey:
    """The expected value of a numeric part, with its band and precision.

    `decimals` is None if significant figures or the exact value are required. `compute_band`
    applies this part's band rule to another value. `near_band` covers the near misses, and is None
    for a count or an authored band. `explicit_ranges` has each endpoint's ranges from `accept`, and
    `band` is then the range that contains the key.
    """

    value: Floats
    band: Band
    decimals: int | None
    precision_text: str
    mistakes: tuple[Mistake, ...]
    compute_band: Callable[[Floats], Band]
    is_simulated: bool = False
    near_band: Band | None = None
    explicit_ranges: tuple[Floats, ...] = ()

    @property
    def is_interval(self) -> bool:
        return self.value.shape == (2,)

    @property
    def band_limits(self) -> Floats:
        """The band as [min, max], or as one such pair for each endpoint."""
        return np.stack(np.broadcast_arrays(*self.band), axis=-1)

    @property
    def ranges(self) -> tuple[Floats, ...]:
        """The accepted ranges of each endpoint, as rows of [min, max]."""
        return self.explicit_ranges or tuple(self.band_limits.reshape(-1, 1, 2))

    @property
    def has_several_ranges(self) -> bool:
        return any(len(ranges) > 1 for ranges in self.explicit_ranges)

    def is_accepted(self, value: Floats) -> bool:
        """Return whether each endpoint of `value` is in an accepted range."""
        if not self.explicit_ranges:
            return bool(is_in_band(self.band, value).all())
        endpoints = zip(self.explicit_ranges, np.atleast_1d(value), strict=True)
        return all(is_in_band(Band(*ranges.T), endpoint).any() for ranges, endpoint in endpoints)

    def format_number(self, number: float) -> str:
        """Format `number` with one more digit than is required, without trailing zeros."""
        if self.decimals is None or 0 < abs(number) < 10.0**-self.decimals:
            return format_number(
                number, figures=12 if self.precision_text == _EXACT_PRECISION_TEXT else 4
            )
        return format_number(float(round_half_away(number, self.decimals + 1)))


def is_in_band(band: Band, value: Floats) -> np.ndarray:
    """Test each endpoint of `value` against `band`, inclusively and allowing for float error."""
    magnitude = np.maximum(np.abs(band.low), np.abs(band.high))
    epsilon = 1e-13 * magnitude + 1e-9 * (band.high - band.low)
    return np.asarray((band.low - epsilon <= value) & (value <= band.high + epsilon))


def coerce_answer(value: Value) -> Floats:
    """Convert `value` to an array of one number or two endpoints, or raise `DrillError`."""
    numbers = unwrap_value(value)
    if not isinstance(numbers, float | np.ndarray) or np.shape(numbers) not in ((), (1,), (2,)):
        raise DrillError(
            f"This must be a number, or two for an interval, not {describe_type(value)}."
        )
    return require_numbers(numbers, "An answer").squeeze()


def build_key(spec: NumericPartSpec, result: Value, scope: Scope) -> NumericKey:
    """Build the key of `spec` from `result`, the value of its `answer` by any method."""
    with locate_errors("answer"):
        value = coerce_answer(result)
        if not np.isfinite(value).all():
            state = "undefined" if np.isnan(value).any() else "infinite"
            raise DrillError(
                f"The key is {state}. Add a `require` that rules such draws out, or drop a "
                "table's empty cells with `x[not missing(x)]`."
            )
        annotated_value = result if isinstance(result, AnnotatedValue) else AnnotatedValue(result)
        if isinstance(annotated_value.value, np.ndarray) and annotated_value.value.shape == (1,):
            annotated_value = propagate_transform(annotated_value, value, np.squeeze)
        if value.ndim and value[0] > value[1]:
            value = value[::-1]
            annotated_value = propagate_transform(
                annotated_value, value, lambda endpoints: endpoints[..., ::-1]
            )
    if spec.accept:
        return _build_explicit_key(spec, scope, value, annotated_value)
    if spec.tolerance:
        key = _build_explicit_key(spec, scope, value, annotated_value)
    else:
        with locate_errors("answer"):
            key = _build_key_by_kind(spec, value, annotated_value)
    key = _clip_band(key, infer_range(spec.answer, scope.definitions))
    return _clip_band(key, _KIND_RANGES.get(spec.kind, UNBOUNDED))


def _clip_band(key: NumericKey, limits: ValueRange) -> NumericKey:
    """Return `key` without the part of its band that lies outside `limits`."""
    low = limits.low if limits.low in _ROUND_LIMITS else -np.inf
    high = limits.high if limits.high in _ROUND_LIMITS else np.inf
    # A key may be outside by floating-point error, or by a method that ignores the limits.
    epsilon = bands.ZERO_THRESHOLD
    if np.any(key.value < low - epsilon) or np.any(key.value > high + epsilon):
        return key
    band = Band(
        np.maximum(key.band.low, np.minimum(low, key.value)),
        np.minimum(key.band.high, np.maximum(high, key.value)),
    )
    return replace(key, band=band)


def _create_band_shifter(band: Band, value: Floats) -> Callable[[Floats], Band]:
    return lambda other: band.shift(other - value)


def _build_key_by_kind(
    spec: NumericPartSpec, value: Floats, annotated_value: AnnotatedValue
) -> NumericKey:
    if annotated_value.is_simulated and annotated_value.band is None:
        raise DrillError(MISSING_BAND_MESSAGE)
    default_kind: BandKind = (
        "interval" if value.ndim and annotated_value.kind == "number" else annotated_value.kind
    )
    kind = spec.kind or default_kind
    if kind == "interval" and not value.ndim:
        raise DrillError("`kind: interval` needs two numbers, as in `[low, high]`.")
    if kind == "count" and np.any(snap_to_half(value) % 1):
        raise DrillError(
            f"`kind: count` needs a whole number, not {value}. Round the key, or remove `kind`."
        )
    procedure_band = (
        annotated_value.band if kind == default_kind or annotated_value.is_simulated else None
    )
    kind_band = bands.compute_default_band(kind, value, spec.decimals)
    if procedure_band and kind_band and (kind == "number" or kind != default_kind):
        procedure_band = procedure_band.merge(kind_band)
    band = procedure_band or kind_band or bands.compute_number_band(value)
    if annotated_value.is_simulated and value.ndim and annotated_value.rounding_unit is None:
        # An interval built by hand from simulated ends may be built with 2 for 1.96.
        band = band.widen(bands.compute_interval_band(value).high - value)

    if kind in ("number", "count"):
        decimals = 0 if kind == "count" else spec.decimals
        rounding_margin = 0.0
    else:
        default_resolution = {"p": bands.P_ROUNDING_UNIT, "sample_size": 1}.get(kind)
        resolution = (
            annotated_value.rounding_unit if kind == default_kind else None
        ) or default_resolution
        decimals = spec.decimals
        if decimals is None:
            decimals = _compute_decimals(resolution or _compute_half_width(band), value)
        rounding_margin = 10.0**-decimals / 2
    band = band.widen(rounding_margin)

    def compute_band(other: Floats) -> Band:
        rule_band = bands.compute_default_band(kind, other, spec.decimals)
        shifted_band = _create_band_shifter(band, value)(other)
        if rule_band is None or annotated_value.is_simulated:
            return shifted_band
        # A procedure's own band can be wider than its kind's, as for a t-test's p-value.
        return (
            rule_band.widen(rounding_margin).merge(shifted_band)
            if procedure_band and kind != "p"
            else rule_band.widen(rounding_margin)
        )

    precision_text = "a whole number" if kind == "count" else _format_precision(decimals)
    is_wide = annotated_value.is_simulated or kind == "sample_size"
    near_band = None if kind == "count" else bands.compute_near_band(value, band, is_wide=is_wide)
    return NumericKey(
        value,
        band,
        decimals,
        precision_text,
        annotated_value.mistakes,
        compute_band,
        annotated_value.is_simulated,
        near_band,
    )


def _build_explicit_key(
    spec: NumericPartSpec, scope: Scope, value: Floats, annotated_value: AnnotatedValue
) -> NumericKey:
    """Build a key whose band is exactly the author's `tolerance` or `accept`."""
    compute_band: Callable[[Floats], Band]
    explicit_ranges: tuple[Floats, ...] = ()
    if spec.tolerance:
        with locate_errors("tolerance"):
            is_relative = spec.tolerance.rstrip().endswith("%")
            tolerance = coerce_answer(scope.evaluate(spec.tolerance.rstrip("% ")))
            if not np.all((tolerance >= 0) & np.isfinite(tolerance)) or tolerance.ndim > value.ndim:
                raise DrillError(
                    f"`tolerance` must be a number, 0 or more, not `{spec.tolerance}`."
                )

        def compute_band(other: Floats) -> Band:
            return bands.create_symmetric_band(
                other, tolerance / 100 * np.abs(other) if is_relative else tolerance
            )

        band = compute_band(value)
    else:
        with locate_errors("accept"):
            explicit_ranges = _parse_accept_ranges(scope.evaluate(spec.accept or ""), value)
            band = _find_containing_range(value, explicit_ranges)
        compute_band = _create_band_shifter(band, value)

    def is_rounded_key_in_band(decimals: int) -> bool:
        return bool(is_in_band(band, round_half_away(value, decimals)).all())

    def can_reach_every_range(decimals: int) -> bool:
        return is_rounded_key_in_band(decimals) and all(
            is_in_band(Band(*ranges.T), round_half_away(ranges.mean(axis=1), decimals)).all()
            for ranges in explicit_ranges
            if len(ranges) > 1
        )

    precision_text = _format_precision(spec.decimals)
    key = NumericKey(
        value,
        band,
        spec.decimals,
        precision_text,
        annotated_value.mistakes,
        compute_band,
        explicit_ranges=explicit_ranges,
    )
    if spec.decimals is not None:
        if not is_rounded_key_in_band(spec.decimals):
            with locate_errors("decimals"):
                raise DrillError(
                    f"The key, rounded to `decimals: {spec.decimals}`, falls outside the band. "
                    "Ask for more decimals, or widen the band."
                )
        return key
    if not _compute_half_width(band):
        return replace(key, precision_text=_EXACT_PRECISION_TEXT)
    candidate_decimals = range(
        _compute_decimals(_compute_half_width(band), value), MAX_KEY_DECIMALS
    )
    decimals = next(filter(can_reach_every_range, candidate_decimals), MAX_KEY_DECIMALS)
    return replace(key, decimals=decimals, precision_text=_format_precision(decimals))


def _parse_accept_ranges(accept: Value, value: Floats) -> tuple[Floats, ...]:
    """Convert `accept` to an array of [min, max] rows for each endpoint of `value`."""
    raw_ranges = unwrap_value(accept)
    shape_message = _INTERVAL_RANGES_MESSAGE if value.ndim else _NUMBER_RANGES_MESSAGE
    endpoints = (
        list(raw_ranges)
        if value.ndim and isinstance(raw_ranges, tuple | np.ndarray)
        else [raw_ranges]
    )
    if len(endpoints) != value.size or any(isinstance(endpoint, tuple) for endpoint in endpoints):
        raise DrillError(shape_message)
    explicit_ranges = tuple(
        np.atleast_2d(require_numbers(endpoint, "`accept`")) for endpoint in endpoints
    )
    if not all(
        ranges.shape[1:] == (2,) and np.isfinite(ranges).all() for ranges in explicit_ranges
    ):
        raise DrillError(shape_message)
    # A zero-width range may be reversed by floating-point error, and still contains its midpoint.
    if not all(
        is_in_band(Band(*ranges.T), ranges.mean(axis=1)).all() for ranges in explicit_ranges
    ):
        raise DrillError(
            "A range in `accept` has its minimum above its maximum. Put its minimum first."
        )
    return explicit_ranges


def _find_containing_range(value: Floats, explicit_ranges: tuple[Floats, ...]) -> Band:
    key_ranges = []
    for ranges, endpoint in zip(explicit_ranges, np.atleast_1d(value), strict=True):
        containing_ranges = ranges[is_in_band(Band(*ranges.T), endpoint)]
        if not len(containing_ranges):
            raise DrillError(
                f"The key lies outside `accept`: no range contains "
                f"{format_number(float(endpoint))}. "
                "Widen `accept`, or correct `answer`."
            )
        key_ranges.append(containing_ranges[0])
    limits = np.reshape(key_ranges, (*value.shape, 2))
    return Band(limits[..., 0], limits[..., 1])


def _compute_half_width(band: Band) -> float:
    """Return the smallest nonzero half-width of `band`, or 0 if every endpoint is exact."""
    half_widths = np.atleast_1d((band.high - band.low) / 2)
    half_widths = half_widths[half_widths > 0]
    return float(half_widths.min()) if half_widths.size else 0.0


def _compute_decimals(resolution: float, value: Floats) -> int:
    step = resolution or float(np.abs(value).max()) / 1000 or 0.001
    return int(np.clip(-round(log10(bands.floor_to_power_of_ten(step))), 0, MAX_KEY_DECIMALS))


_EXACT_PRECISION_TEXT = "the exact value"


def _format_precision(decimals: int | None) -> str:
    if decimals is None:
        return f"{bands.SIGNIFICANT_FIGURES} significant figures"
    return format_count(decimals, "decimal place") if decimals else "the nearest whole number"
