"""Every function of the language. Importing a module registers its functions."""

# isort: off
from drill.formula.functions import arithmetic, lists, summaries, descriptive, frames  # noqa: F401
from drill.formula.functions import distributions, discrete  # noqa: F401
from drill.formula.functions import draws, procedures  # noqa: F401
from drill.formula.functions import plots, distribution_plots, figures, printouts  # noqa: F401
from drill.formula.registry import FUNCTIONS

__all__ = ["FUNCTIONS"]
