"""Cross-validation."""

from types import SimpleNamespace

import numpy as np

from drill import stats
from drill.formula import mistakes
from drill.formula.procedures import rules
from drill.formula.procedures.declaration import FieldRules, ProcedureCall, declare_procedure
from drill.formula.procedures.regression import estimate_fit_work
from drill.formula.values import count_elements

# The fields that change when the rows fall into other folds.
_HELD_OUT_FIELDS = (
    *("mse", "rmse", "mbe", "fold_mse", "fold_rmse", "fold_r2"),
    *("singular_folds", "predictions", "residuals"),
)


def _build_cross_validate_rules(call: ProcedureCall[stats.CrossValidation]) -> FieldRules:
    if call.arguments.shuffle:
        return dict.fromkeys(_HELD_OUT_FIELDS, rules.SIMULATED_RULE)
    errors = call.result
    return {
        "rmse": rules.create_number_rule(
            mistakes.square_for_root(lambda: errors.rmse**2),
            mistakes.train_for_held_out(lambda: errors.train_rmse),
        ),
        "mse": rules.create_number_rule(
            mistakes.root_for_square(lambda: errors.rmse),
            mistakes.train_for_held_out(lambda: errors.train_rmse**2),
        ),
    }


def _count_folds(arguments: SimpleNamespace) -> float:
    folds = arguments.folds
    if isinstance(folds, str):
        return count_elements(arguments.y)
    if isinstance(folds, int | float):
        return abs(folds)
    if isinstance(folds, np.ndarray) and folds.ndim == 1:
        return len(np.unique(folds))
    # The procedure itself rejects any `folds` other than lists of row indices.
    return len(folds) if isinstance(folds, np.ndarray | tuple) else 0


declare_procedure(
    stats.cross_validate,
    rules=_build_cross_validate_rules,
    estimate_work=lambda arguments: (
        (_count_folds(arguments) + 1) * estimate_fit_work(arguments.x, arguments.degree)
    ),
)
