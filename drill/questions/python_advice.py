"""Advice for a learner who enters Python where a formula is expected."""

import re
from collections.abc import Collection

from drill.formula.access import FUNCTION_SUGGESTIONS, SCRATCHPAD_ACCESS
from drill.formula.functions import FUNCTIONS
from drill.formula.registry import Function

_IMPORT = re.compile(r"\s*(?:import\s+\w|from\s+[\w.]+\s+import\b)")
_MODULE = re.compile(
    r"(?<![\w.])(np|numpy|scipy|stats|pd|pandas|math|statistics)\.([^\W\d][\w.]*)?"
)
# Maps scipy's and numpy's names to drill's.
_DISTRIBUTIONS = {"norm": "normal", "binom": "binomial"}
_METHODS = {"ppf": "quantile"}


def format_python_advice(response: str, names: Collection[str]) -> str:
    """Return advice if the failed formula `response` looks like Python, and otherwise ""."""
    paths = [match[2] or "" for match in _MODULE.finditer(response) if match[1] not in names]
    if not paths and not _IMPORT.match(response):
        return ""
    advice = (
        "That is Python, and this box takes formulas. Open Python from the menu, or with :python."
    )
    if function := next(filter(None, map(_find_equivalent_function, paths)), None):
        # The help text is included, since `sd` and `quantile` differ from numpy's.
        advice += f" drill's own function is `{function.usage}`. {function.help}"
    return advice


def _find_equivalent_function(path: str) -> Function | None:
    """Return drill's equivalent of the attribute `path` of a module, such as `norm.cdf`."""
    match path.removeprefix("stats.").removeprefix("random.").split("."):
        case [name]:
            function_name = FUNCTION_SUGGESTIONS.get(name, name)
        case [family, method]:
            function_name = f"{_DISTRIBUTIONS.get(family, family)}_{_METHODS.get(method, method)}"
        case _:
            return None
    function = FUNCTIONS.get(function_name)
    return function if function and not SCRATCHPAD_ACCESS.get_denial_reason(function) else None
