"""Function access policies, and the static checks of a formula."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import pi

from drill.core.errors import suggest_spelling
from drill.formula.functions import FUNCTIONS
from drill.formula.registry import Function
from drill.formula.syntax import Formula, FormulaError

CONSTANTS = {"pi": pi, "true": True, "false": False}
# Function names from numpy, R and spreadsheets, mapped to the name to suggest.
FUNCTION_SUGGESTIONS = {
    "std": "sd",
    "stdev": "sd",
    "average": "mean",
    "avg": "mean",
    "variance": "var",
    "percentile": "quantile",
    "length": "len",
    "cor": "corr",
    "ln": "log",
    "pnorm": "normal_cdf",
    "qnorm": "normal_quantile",
    "pt": "t_cdf",
    "qt": "t_quantile",
    "pchisq": "chi2_cdf",
    "dbinom": "binomial_pmf",
    "pbinom": "binomial_cdf",
    "dataframe": "frame",
    "aggregate": "summarise",
    "groupby": "summarise",
    "tapply": "summarise",
    "lm": "linear_model",
    "glm": "logistic_model",
    "aov": "anova",
    "choice": "pick",
    "randint": "integers",
    "range": "arange",
    "hist": "histogram",
}


@dataclass(frozen=True)
class AccessPolicy:
    """The reason that each restrictable function group is denied, or "" if it is allowed."""

    draws_denial_reason: str = ""
    procedures_denial_reason: str = ""

    def get_denial_reason(self, function: Function) -> str:
        """Return the reason that `function` is denied, or "" if it is allowed."""
        return {"draws": self.draws_denial_reason, "procedures": self.procedures_denial_reason}.get(
            function.group, ""
        )

    def list_allowed_functions(self) -> list[Function]:
        return [function for function in FUNCTIONS.values() if not self.get_denial_reason(function)]

    def resolve_function(self, name: str) -> Function:
        """Return the function called `name`. Raise `FormulaError` if it is unknown or denied."""
        if (function := FUNCTIONS.get(name)) is None:
            suggested_name = FUNCTION_SUGGESTIONS.get(name.lower(), name)
            if name in ("c", "array"):
                hint = " Write a list as `[1, 2]`."
            else:
                hint = suggest_spelling(
                    suggested_name, (function.name for function in self.list_allowed_functions())
                )
            raise FormulaError(f"There is no function called `{name}`.{hint}")
        if denial_reason := self.get_denial_reason(function):
            raise FormulaError(f"`{name}` {denial_reason}")
        return function


_PROCEDURE_DENIAL_REASON = "would give the answer away, so it is not available while you answer."
FULL_ACCESS = AccessPolicy()
NO_DRAWS_ACCESS = AccessPolicy(
    draws_denial_reason="draws at random, which only `let` may do. Give it a name there."
)
SCRATCHPAD_ACCESS = AccessPolicy(procedures_denial_reason=_PROCEDURE_DENIAL_REASON)
ANSWER_BOX_ACCESS = AccessPolicy(
    "draws at random. Run it in the scratchpad.", _PROCEDURE_DENIAL_REASON
)


def create_unknown_name_error(name: str, known_names: Collection[str]) -> FormulaError:
    """Create the error for an undefined `name`, with a suggestion from `known_names`."""
    if name in FUNCTIONS:
        return FormulaError(f"`{name}` is a function. Call it as `{FUNCTIONS[name].usage}`.")
    if name == "e":
        return FormulaError("There is no value called `e`. Write `exp(x)` for e to the power x.")
    listing = f"The names here are {', '.join(sorted(known_names)[:12])}." if known_names else ""
    return FormulaError(
        f"There is no value called `{name}`.{suggest_spelling(name, known_names, listing)}"
    )


def create_call_error(
    function: Function, keywords: Collection[str], error: TypeError
) -> FormulaError:
    """Create the error for a call whose arguments do not match the signature of `function`."""
    parameters = function.signature.parameters
    takes_any_keyword = any(
        parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values()
    )
    for keyword in keywords:
        if keyword not in parameters and not takes_any_keyword:
            hint = suggest_spelling(keyword, parameters, f"Call it as `{function.usage}`.")
            return FormulaError(f"`{function.name}` has no argument called `{keyword}`.{hint}")
    return FormulaError(f"`{function.name}`: {error}. Call it as `{function.usage}`.")


def iter_static_errors(
    formula: Formula, names: Collection[str], access: AccessPolicy
) -> Iterator[FormulaError]:
    """Yield an error for each unknown name, unknown or denied function, and invalid call."""
    for name in sorted(formula.names):
        if name not in names and name not in CONSTANTS:
            yield create_unknown_name_error(name, names)
    for call in formula.calls:
        assert isinstance(call.func, ast.Name)
        keywords = {str(keyword.arg): None for keyword in call.keywords}
        try:
            function = access.resolve_function(call.func.id)
            function.signature.bind(*call.args, **keywords)
        except FormulaError as error:
            yield error
        except TypeError as error:
            yield create_call_error(function, keywords, error)
