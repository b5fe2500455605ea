"""The function registry, used by the evaluator, completion, help and the reference page."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from drill.formula.cost_budget import ELEMENT_READ_COST, CostEstimator
from drill.formula.procedures.declaration import Procedure
from drill.formula.values import AnnotatedValue, PythonValue

type FunctionGroup = Literal[
    "arithmetic", "lists", "summaries", "frames", "distributions", "draws", "procedures", "figures"
]


@dataclass(frozen=True, eq=False)
class Function:
    """A function of the formula language.

    `estimate_size` returns the size of the largest list that a call creates. `element_cost` and
    `estimate_work` give its cost.
    """

    name: str
    group: FunctionGroup
    body: Callable[..., Any]
    estimate_size: CostEstimator | None = None
    estimate_work: CostEstimator | None = None
    element_cost: float = ELEMENT_READ_COST
    is_elementwise: bool = False
    procedure: Procedure[Any] | None = None

    @cached_property
    def is_random(self) -> bool:
        return "rng" in inspect.signature(self.body).parameters

    @cached_property
    def signature(self) -> inspect.Signature:
        """The parameters that a formula may pass: all but `rng`, which the evaluator gives."""
        parameters = inspect.signature(self.body).parameters.values()
        return inspect.Signature([parameter for parameter in parameters if parameter.name != "rng"])

    @property
    def usage(self) -> str:
        return (
            f"{self.name}({', '.join(map(_format_parameter, self.signature.parameters.values()))})"
        )

    @property
    def fields(self) -> list[str]:
        """The field names of a procedure's result."""
        return self.procedure.fields if self.procedure else []

    @property
    def help(self) -> str:
        return " ".join((self.body.__doc__ or "").split())


def _format_parameter(parameter: inspect.Parameter) -> str:
    name = parameter.name
    default = parameter.default
    if parameter.kind is parameter.VAR_POSITIONAL:
        return f"{name}…"
    if parameter.kind is parameter.VAR_KEYWORD:
        return "name=…"
    if default is parameter.empty:
        return name
    if isinstance(default, tuple):
        return f"{name}={list(default)}"
    if isinstance(default, bool | float | int):
        return f"{name}={str(default).lower()}"
    return f'{name}="{default}"' if isinstance(default, str) and default else f"{name}=…"


FUNCTIONS: dict[str, Function] = {}


def register_function[Body: Callable[..., PythonValue | AnnotatedValue]](
    group: FunctionGroup,
    *,
    estimate_size: CostEstimator | None = None,
    estimate_work: CostEstimator | None = None,
    element_cost: float = ELEMENT_READ_COST,
    is_elementwise: bool = False,
) -> Callable[[Body], Body]:
    """Return a decorator that registers a function under its name, less any trailing underscore.

    Its annotations determine how arguments are validated, and its docstring is its help.
    """

    def register_body(body: Body) -> Body:
        name = body.__name__.rstrip("_")
        FUNCTIONS[name] = Function(
            name, group, body, estimate_size, estimate_work, element_cost, is_elementwise
        )
        return body

    return register_body
