"""A model's coefficients with the baseline levels that R chooses, where those differ from drill's.

drill sorts levels by code point, as statsmodels does, so `Drug` comes before `control`.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from drill.formula import methods
from drill.formula.methods import Method
from drill.formula.procedures.declaration import FieldRules, ProcedureCall
from drill.formula.procedures.rules import MarkingRule
from drill.formula.values import AnnotatedValue
from drill.stats.collation import get_collation_key
from drill.stats.columns import find_levels
from drill.stats.design import read_columns
from drill.stats.fitted_models import FittedModel

BASELINE_FIELDS = frozenset(
    ("coef", "intercept", "slope", "se", "t", "z", "p", "ci", "odds_ratios", "odds_ratio_ci")
)


class BaselineConflict(NamedTuple):
    """A text column whose first level is `baseline` in drill and `r_baseline` in R."""

    column: str
    baseline: str
    r_baseline: str


def find_baseline_conflicts(model: FittedModel) -> list[BaselineConflict]:
    """Return the conflicts of a text outcome, and of each factor that names no baseline."""
    design = model._design
    levels_by_column = {
        variable.name: levels
        for variable, levels in design.coding.levels.items()
        if variable.baseline is None and isinstance(levels[0], str)
    }
    if design.response.dtype == object:
        levels_by_column[design.coding.formula.response] = find_levels(design.response).tolist()
    conflicts = (
        BaselineConflict(column, str(levels[0]), min(map(str, levels), key=get_collation_key))
        for column, levels in levels_by_column.items()
    )
    return [conflict for conflict in conflicts if conflict.baseline != conflict.r_baseline]


def _refit_as_r[Fit: FittedModel](
    call: ProcedureCall[Fit], conflicts: list[BaselineConflict]
) -> ProcedureCall[Fit]:
    """Refit with the labels of the two baselines exchanged, so that other levels keep an index."""
    data = dict(call.arguments.data)
    for name, baseline, r_baseline in conflicts:
        column = read_columns(data, [name])[name]
        exchanged = column.copy()
        exchanged[column == baseline] = r_baseline
        exchanged[column == r_baseline] = baseline
        data[name] = exchanged
    return replace(call, result=call.rerun(data=data))


def accept_r_baselines[Fit: FittedModel](
    build_rules: Callable[[ProcedureCall[Fit]], FieldRules], call: ProcedureCall[Fit]
) -> FieldRules:
    """Return `build_rules(call)`, with R's baselines as another method for each coefficient."""
    rules = dict(build_rules(call))
    conflicts = find_baseline_conflicts(call.result)
    if not conflicts:
        return rules
    refit = cache(partial(_refit_as_r, call, conflicts))

    def compute_field(field: str, method: Method | None = None) -> AnnotatedValue | None:
        value = getattr(refit().result, field)
        if value is None:
            return None
        annotated = build_rules(refit()).get(field, MarkingRule()).annotate_value(np.asarray(value))
        if method is None:
            return replace(annotated, methods=(), alternatives=())
        [alternative_value] = [
            option.value for option in annotated.alternatives if option.method == method
        ]
        return alternative_value if isinstance(alternative_value, AnnotatedValue) else None

    for field in BASELINE_FIELDS & vars(call.result).keys():
        rule = rules.get(field, MarkingRule())
        alternatives = list(rule.alternative_formulas)
        alternatives.append((methods.R_BASELINE, partial(compute_field, field)))
        if methods.PROFILE in dict(alternatives):
            alternatives.append((methods.R_PROFILE, partial(compute_field, field, methods.PROFILE)))
        default_methods = (*rule.methods, methods.CAPITALS_FIRST)
        rules[field] = replace(
            rule, methods=default_methods, alternative_formulas=tuple(alternatives)
        )
    return rules
