"""Propagation of bands, mistakes, methods and the simulation flag through a calculation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from drill.formula.bands import Band
from drill.formula.methods import Method
from drill.formula.syntax import FormulaError
from drill.formula.values import AnnotatedValue, MethodAlternative, RawValue, Value, unwrap_value
from drill.stats.inputs import Floats

type ValueTransform = Callable[[Floats], Floats]


def is_simulated(value: Value) -> bool:
    """Return whether `value` depends on a simulation."""
    return isinstance(value, AnnotatedValue) and value.is_simulated


def propagate_transform(
    source: AnnotatedValue, result: RawValue, transform: ValueTransform
) -> AnnotatedValue:
    """Annotate `result` with the band and mistakes of `source`, mapped through `transform`."""
    band = None
    if source.band:
        ends = transform(source.band.low), transform(source.band.high)
        band = Band(np.minimum(*ends), np.maximum(*ends))
    mistakes = tuple(mistake.apply_transform(transform) for mistake in source.mistakes)
    return replace(source, value=result, band=band, mistakes=mistakes)


def propagate_affine_transform(
    source: AnnotatedValue, result: RawValue, transform: ValueTransform
) -> AnnotatedValue:
    """Propagate an affine `transform` as `propagate_transform` does, and update the band kind."""
    offset = transform(np.zeros(()))
    factor = transform(np.ones(())) - offset
    kind = source.kind
    if kind == "count":
        if np.any(factor % 1) or np.any(offset % 1):
            kind = "number"
    elif kind != "number" and not (np.all(np.abs(factor) == 1) and np.all(offset == 0)):
        kind = "measured"
    rounding_unit = source.rounding_unit
    if rounding_unit:
        rounding_unit *= float(np.abs(factor).max())
    return replace(
        propagate_transform(source, result, transform), kind=kind, rounding_unit=rounding_unit
    )


def propagate_abs(source: AnnotatedValue, result: RawValue) -> AnnotatedValue:
    """Propagate `abs` as `propagate_transform` does. A band that spans 0 then starts at 0."""
    magnitude = propagate_transform(source, result, np.abs)
    if source.band is None or magnitude.band is None:
        return magnitude
    spans_zero = (source.band.low < 0) & (source.band.high > 0)
    return replace(
        magnitude, band=Band(np.where(spans_zero, 0, magnitude.band.low), magnitude.band.high)
    )


def propagate_simulation_flag(result: Value, sources: Sequence[Value]) -> Value:
    """Return `result`, flagged as simulated if any of `sources` is. No band is propagated."""
    if any(map(is_simulated, sources)):
        return AnnotatedValue(unwrap_value(result), is_simulated=True)
    return result


def propagate_item_bands(result: RawValue, items: Sequence[Value]) -> Value:
    """Annotate `result`, the list of `items`, with their bands if all are simulated and have
    one.
    """
    bands = [
        item.band
        for item in items
        if isinstance(item, AnnotatedValue) and item.is_simulated and item.band
    ]
    if items and len(bands) == len(items) and isinstance(result, np.ndarray):
        lows, highs = zip(*bands, strict=True)
        return AnnotatedValue(
            result, "measured", Band(np.array(lows), np.array(highs)), is_simulated=True
        )
    return propagate_simulation_flag(result, items)


@dataclass
class MethodChoices:
    """The choices of method in one formula. `selected_method` is used wherever it is available.

    A result's alternatives come from evaluating its formula again with each other method selected.
    So they survive any calculation, and two quartiles in one formula follow the same convention. A
    method that `changes_quantity` is available only if the formula `is_lookup`.
    """

    selected_method: Method | None
    is_lookup: bool
    # Dictionaries serve as ordered sets.
    _default_methods: dict[Method, None] = field(default_factory=dict)
    _alternative_methods: dict[Method, None] = field(default_factory=dict)

    def resolve_alternatives(self, value: Value) -> Value:
        """Record the methods of `value`, and return the value to use, without alternatives."""
        if not isinstance(value, AnnotatedValue) or not value.alternatives:
            return value
        self._default_methods |= dict.fromkeys(value.methods)
        for alternative in value.alternatives:
            if alternative.method.changes_quantity and not self.is_lookup:
                continue
            self._alternative_methods[alternative.method] = None
            if alternative.method == self.selected_method:
                if alternative.value is None:
                    raise FormulaError(
                        f"The method `{self.selected_method.name}` gives no value here."
                    )
                return alternative.value
        if value.kind == "number" and not (value.band or value.mistakes or value.is_simulated):
            return value.value
        return replace(value, methods=(), alternatives=())

    def attach_alternatives(self, result: Value, rerun: Callable[[Method], Value]) -> Value:
        """Return `result` with an alternative for each other method that was recorded."""
        if self.selected_method or not self._alternative_methods:
            return result
        if not isinstance(unwrap_value(result), float | bool | np.ndarray):
            return result
        annotated = result if isinstance(result, AnnotatedValue) else AnnotatedValue(result)
        alternatives = tuple(
            MethodAlternative(method, partial(rerun, method))
            for method in self._alternative_methods
        )
        return replace(annotated, methods=tuple(self._default_methods), alternatives=alternatives)
