"""The statistics that drill computes its answers with, as a typed library.

Results are frozen dataclasses in which an undefined field is None. Random procedures take a
keyword-only `rng`: a numpy Generator or a seed.
"""

from drill.stats.adjustment import Cuped, Simpson, cuped, simpson
from drill.stats.bootstraps import (
    Bootstrap,
    bootstrap,
    bootstrap_auc,
    paired_bootstrap,
    unpaired_bootstrap,
)
from drill.stats.distribution import Distribution
from drill.stats.flexibility import BiasVariance, LearningCurve, bias_variance, learning_curve
from drill.stats.inputs import InvalidInputError, SingularError, UndefinedError
from drill.stats.means import (
    MeanInterval,
    TTest,
    ZTest,
    mean_ci,
    one_sample_t,
    one_sample_z,
    paired_t,
    welch_t,
)
from drill.stats.metrics import (
    Auc,
    Classification,
    ProbabilityScores,
    Reliability,
    auc,
    classification,
    ece,
    probability_scores,
    reliability_curve,
)
from drill.stats.multiplicity import (
    FamilyWiseError,
    MultipleTesting,
    family_wise_error,
    multiple_testing,
)
from drill.stats.power import (
    Power,
    SampleSize,
    power_proportions,
    sample_size_proportions,
    sample_size_simple,
)
from drill.stats.proportions import (
    ChiSquare,
    McNemar,
    OneProportionZ,
    TwoProportionZ,
    WilsonInterval,
    mcnemar,
    one_proportion_z,
    srm_chi_square,
    two_proportion_z,
    wilson_ci,
)
from drill.stats.regression import (
    AdjustedR2,
    LinearFit,
    Pearson,
    VarianceInflation,
    adjusted_r2,
    ols,
    pearson,
    polyfit,
    variance_inflation,
)
from drill.stats.sequential import Peeking, SimulatedPower, Sprt, peeking, power_simulation, sprt
from drill.stats.shrinkage import PenalisedFit, lasso, ridge
from drill.stats.validation import CrossValidation, cross_validate

__all__ = [
    "AdjustedR2",
    "Auc",
    "BiasVariance",
    "Bootstrap",
    "ChiSquare",
    "Classification",
    "CrossValidation",
    "Cuped",
    "Distribution",
    "FamilyWiseError",
    "InvalidInputError",
    "LearningCurve",
    "LinearFit",
    "McNemar",
    "MeanInterval",
    "MultipleTesting",
    "OneProportionZ",
    "Pearson",
    "Peeking",
    "PenalisedFit",
    "Power",
    "ProbabilityScores",
    "Reliability",
    "SampleSize",
    "Simpson",
    "SimulatedPower",
    "SingularError",
    "Sprt",
    "TTest",
    "TwoProportionZ",
    "UndefinedError",
    "VarianceInflation",
    "WilsonInterval",
    "ZTest",
    "adjusted_r2",
    "auc",
    "bias_variance",
    "bootstrap",
    "bootstrap_auc",
    "classification",
    "cross_validate",
    "cuped",
    "ece",
    "family_wise_error",
    "lasso",
    "learning_curve",
    "mcnemar",
    "mean_ci",
    "multiple_testing",
    "ols",
    "one_proportion_z",
    "one_sample_t",
    "one_sample_z",
    "paired_bootstrap",
    "paired_t",
    "pearson",
    "peeking",
    "polyfit",
    "power_proportions",
    "power_simulation",
    "probability_scores",
    "reliability_curve",
    "ridge",
    "sample_size_proportions",
    "sample_size_simple",
    "simpson",
    "sprt",
    "srm_chi_square",
    "two_proportion_z",
    "unpaired_bootstrap",
    "variance_inflation",
    "welch_t",
    "wilson_ci",
]
