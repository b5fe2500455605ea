"""Registration of every declared procedure as a function of the language."""

from drill.formula.cost_budget import SPECIAL_FUNCTION_COST
from drill.formula.procedures import PROCEDURES
from drill.formula.registry import FUNCTIONS, Function

for _name, _procedure in sorted(PROCEDURES.items()):
    FUNCTIONS[_name] = Function(
        _name,
        "procedures",
        _procedure.function,
        estimate_size=_procedure.estimate_size,
        estimate_work=_procedure.estimate_work,
        element_cost=SPECIAL_FUNCTION_COST / 8,
        procedure=_procedure,
    )
