"""Options, limits and coordinate conversion shared by the plot functions."""

import inspect
from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import numpy as np

from drill.document.figures import Plot
from drill.formula.cost_budget import ELEMENT_SORT_COST, CostEstimator, WorkLimitError
from drill.formula.display import format_value, round_half_away
from drill.formula.functions.lists import require_list
from drill.formula.registry import register_function
from drill.formula.values import RawValue, count_elements
from drill.stats.inputs import Floats

MAX_POINT_COUNT = 5000
MAX_BAR_COUNT = 200


def format_labels(value: RawValue, count: int, parameter_name: str) -> list[str]:
    """Format `value` as exactly `count` labels. `parameter_name` names it in the error."""
    if count_elements(value) != count or count > MAX_BAR_COUNT:
        raise ValueError(f"{parameter_name} must hold {count} items, and at most {MAX_BAR_COUNT}")
    return [
        format_value(item)
        for item in (value if isinstance(value, tuple) else require_list(value).tolist())
    ]


def convert_coordinates(values: Floats, limit: int = MAX_POINT_COUNT) -> list[float]:
    """Validate `values`, of which there may be `limit`, and round them to a list for a plot."""
    if values.size > limit:
        raise WorkLimitError(
            f"This kind of plot can draw at most {limit:,} values, not {values.size:,}."
        )
    if values.ndim > 1 or values.size == 0 or not np.all(np.abs(values) < 1e100):
        raise ValueError("a plot needs flat, non-empty lists with no undefined or infinite value")
    # Plots are stored with each review, so digits below display resolution are dropped.
    scale = np.ptp(values) or np.abs(values).max() or 1
    smallest = np.abs(values[values != 0]).min(initial=scale)
    decimals = int(np.ceil(max(4 - np.log10(scale), 2 - np.log10(max(smallest, scale / 1e12)))))
    return list(np.atleast_1d(round_half_away(values, decimals)).tolist())


def _parse_options(
    *,
    title: str = "",
    x_label: str = "",
    y_label: str = "",
    x_limits: Floats | None = None,
    y_limits: Floats | None = None,
    log_x: bool = False,
    log_y: bool = False,
) -> dict[str, Any]:
    def validate_limits(ends: Floats | None) -> list[float] | None:
        if ends is not None and (ends.shape != (2,) or not ends[0] < ends[1]):
            raise ValueError("limits must be [low, high]")
        return None if ends is None else convert_coordinates(ends)

    return {
        "title": title,
        "x_label": x_label,
        "y_label": y_label,
        "x_limits": validate_limits(x_limits),
        "y_limits": validate_limits(y_limits),
        "log_x": log_x,
        "log_y": log_y,
    }


PLOT_OPTIONS = inspect.signature(_parse_options).parameters


def register_plot(
    body: Callable[..., Plot], work: CostEstimator | None = None
) -> Callable[..., Plot]:
    """Register the plot function `body`, adding the keywords in `PLOT_OPTIONS`."""

    @wraps(body)
    def create_plot(*arguments: Any, **keywords: Any) -> Plot:
        options = _parse_options(**{name: keywords.pop(name) for name in PLOT_OPTIONS})
        plot_fields = vars(body(*arguments, **keywords))
        result = Plot(**plot_fields | {name: value for name, value in options.items() if value})
        if result.is_stacked and (result.log_x or result.log_y):
            raise ValueError("stacked bars cannot have a log scale")
        return result

    body_parameters = inspect.signature(body).parameters.values()
    vars(create_plot)["__signature__"] = inspect.Signature(
        [*body_parameters, *PLOT_OPTIONS.values()]
    )
    return register_function("figures", element_cost=ELEMENT_SORT_COST, estimate_work=work)(
        create_plot
    )


def register_costly_plot(
    work: CostEstimator,
) -> Callable[[Callable[..., Plot]], Callable[..., Plot]]:
    """Return a `register_plot` decorator for a plot that costs more than sorting its values."""
    return partial(register_plot, work=work)


def convert_points(x: Floats, y: Floats) -> tuple[list[float], list[float]]:
    """Convert `x` and `y`, which must have the same shape, to coordinate lists."""
    if x.shape != y.shape:
        raise ValueError(f"x has {x.size} values but y has {y.size}")
    return convert_coordinates(x), convert_coordinates(y)
