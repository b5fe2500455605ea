"""Comparing two arms while allowing for a third variable."""

from drill import stats
from drill.formula.procedures.declaration import declare_procedure

declare_procedure(stats.cuped)
declare_procedure(stats.simpson)
