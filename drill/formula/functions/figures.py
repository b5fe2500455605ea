"""The function that makes a table."""

import numpy as np

from drill.document.figures import Table
from drill.formula.cost_budget import WorkLimitError
from drill.formula.display import format_number, format_value, round_half_away
from drill.formula.functions.lists import require_list
from drill.formula.functions.plotting import format_labels
from drill.formula.registry import register_function
from drill.formula.values import Frame, RawValue, count_elements, is_text

MAX_TABLE_CELL_COUNT = 2000


@register_function(
    "figures",
    estimate_work=lambda arguments: (
        20_000 * (count_elements(arguments.lists) + count_elements(tuple(arguments.named.values())))
    ),
)
def table(
    *lists: RawValue,
    headers: RawValue | None = None,
    decimals: int | None = None,
    upright: bool = False,
    **named: RawValue,
) -> Table:
    """A table with one column for each list, or for each column of a data frame.

    Write table(x=x, y=y), table(x, y, headers=["Dose", "Gain"]) or table(trial). With `upright`, a
    tall table is never transposed to fit the screen.
    """
    if len(lists) == 1 and isinstance(source_frame := lists[0], Frame):
        lists = ()
        named = {**source_frame.columns, **named}
    arrays = [require_list(column) for column in (*lists, *named.values())]
    if len({column.shape for column in arrays}) != 1 or arrays[0].ndim != 1:
        raise ValueError("give flat lists of equal length")
    if count_elements(tuple(arrays)) > MAX_TABLE_CELL_COUNT:
        raise WorkLimitError(f"A table can have at most {MAX_TABLE_CELL_COUNT:,} cells.")
    if decimals is not None and not 0 <= decimals <= 15:
        raise ValueError(f"decimals must be between 0 and 15, not {decimals}")
    titles = [""] * len(lists) if headers is None else format_labels(headers, len(lists), "headers")
    rows = zip(*(_format_column(column, decimals) for column in arrays), strict=True)
    return Table(
        [*titles, *(name.replace("_", " ") for name in named)], [*map(list, rows)], upright
    )


def _format_column(values: np.ndarray, decimals: int | None) -> list[str]:
    """Format `values` with `decimals`, or the fewest that are exact, or else to 4 figures each."""
    if is_text(values) or values.dtype == bool:
        return [format_value(item) for item in values.tolist()]
    exact_counts = (
        decimal_count
        for decimal_count in range(7)
        if not (
            np.abs(round_half_away(values, decimal_count) - values) > 1e-12 * np.abs(values)
        ).any()
    )
    decimal_count = next(exact_counts, None) if decimals is None else decimals
    if decimal_count is None:
        return [format_number(item, figures=4) for item in values.tolist()]
    are_integers = not np.any(values % 1 > 0)
    return [
        format_number(item, f".{0 if are_integers else decimal_count}f") for item in values.tolist()
    ]
