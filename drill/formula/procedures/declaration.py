"""Procedure declarations, and the conversion of their results to formula values."""

import dataclasses
import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from drill.formula import mistakes
from drill.formula.cost_budget import CostEstimator
from drill.formula.mistakes import Mistake
from drill.formula.procedures.rules import MarkingRule
from drill.formula.values import AnnotatedValue, Record, Value, convert_from_python
from drill.stats import Distribution

# The marking rule of each field of a result, by field name.
type FieldRules = Mapping[str, MarkingRule]


@dataclass(frozen=True)
class ProcedureCall[Result]:
    """A completed call. `arguments` has every parameter but `rng`, with defaults applied."""

    function: Callable[..., Result]
    arguments: SimpleNamespace
    result: Result

    def rerun(self, **changes: object) -> Result:
        """Call the procedure again, with `changes` overriding its arguments."""
        return self.function(**vars(self.arguments) | changes)

    def rerun_with_procedure(self, procedure: Callable[..., Result], **changes: object) -> Result:
        """Call `procedure`, which has the same parameters, with `changes` overriding the
        arguments.
        """
        return procedure(**vars(self.arguments) | changes)

    def create_level_mistake(self, field: str) -> Mistake:
        """Create the mistake of giving the interval `field` at a level other than `conf`."""
        return mistakes.create_level_mistake(
            self.arguments.conf, lambda level: getattr(self.rerun(conf=level), field)
        )


@dataclass(frozen=True)
class Procedure[Result]:
    """A function of `drill.stats`, with its marking rules and cost estimators."""

    function: Callable[..., Result]
    build_rules: Callable[[ProcedureCall[Result]], FieldRules]
    estimate_size: CostEstimator | None
    estimate_work: CostEstimator | None

    @cached_property
    def fields(self) -> list[str]:
        """The fields of the result that a formula can read."""
        result_class = inspect.signature(self.function).return_annotation
        return [
            field.name
            for field in dataclasses.fields(result_class)
            if not field.name.startswith("_") and field.type is not Distribution
        ]

    def create_record(self, call: ProcedureCall[Result], *, is_simulated: bool) -> Record:
        """Wrap the result of `call` in a record, which computes a field's band when it is read."""
        get_rules = cache(lambda: self.build_rules(call))

        @cache
        def read_field(name: str) -> Value:
            field = getattr(call.result, name)
            value = convert_from_python(field)
            if field is None or not isinstance(value, float | np.ndarray):
                return value
            if is_simulated:
                # The rules do not allow for the noise in simulated arguments.
                return AnnotatedValue(value, is_simulated=True)
            with np.errstate(all="ignore"):
                if rule := get_rules().get(name):
                    return rule.annotate_value(value)
            return AnnotatedValue(value, "count") if isinstance(field, int) else value

        return Record(
            f"The result of `{self.function.__name__}`", self.fields, read_field, result=call.result
        )


PROCEDURES: dict[str, Procedure[Any]] = {}


def declare_procedure[Result](
    function: Callable[..., Result],
    *,
    rules: Callable[[ProcedureCall[Result]], FieldRules] = lambda call: {},
    estimate_size: CostEstimator | None = None,
    estimate_work: CostEstimator | None = None,
) -> None:
    """Make a procedure of `drill.stats` available to formulas.

    `rules` returns the tolerance and the common mistakes of the result's fields. A field without a
    rule is marked as a count if it is an int, and otherwise as a plain number.

    Every call is charged for reading its arguments. A costlier procedure passes `estimate_size` for
    the largest list that it creates, `estimate_work` in nanoseconds, or both.
    """
    PROCEDURES[function.__name__] = Procedure(function, rules, estimate_size, estimate_work)
