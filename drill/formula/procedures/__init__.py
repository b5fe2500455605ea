"""The cost, tolerances and mistakes of each procedure of `drill.stats`.

There is a module for each family of procedures, named as in `drill.stats`. Importing a module
registers its declarations.
"""

from drill.formula.procedures import (  # noqa: F401
    adjustment,
    bayesian,
    bootstraps,
    causal,
    contingency,
    descriptive,
    experiments,
    flexibility,
    groups,
    means,
    metrics,
    models,
    multiplicity,
    permutation,
    power,
    probability,
    proportions,
    ranks,
    ratios,
    regression,
    sequential,
    thresholds,
    validation,
)
from drill.formula.procedures.declaration import PROCEDURES

__all__ = ["PROCEDURES"]
