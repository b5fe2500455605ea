"""Many tests at once."""

from drill import stats
from drill.formula.procedures.declaration import declare_procedure

declare_procedure(stats.family_wise_error)
declare_procedure(stats.multiple_testing)
