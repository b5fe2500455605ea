"""Results as statistical software prints them, with chosen cells blanked out to be asked for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, isfinite, log10
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from drill import stats
from drill.core.errors import suggest_spelling
from drill.document.figures import Table
from drill.document.markdown import escape_markdown
from drill.formula.display import format_number, format_value
from drill.formula.functions.lists import require_list
from drill.formula.registry import register_function
from drill.formula.values import RawValue, Record, describe_type, unwrap_value
from drill.stats.inputs import Floats

MAX_DECIMAL_COUNT = 8
MAX_CATEGORY_COUNT = 40
# None is a cell that this row does not have, such as the residuals' F.
type _Cell = float | None
# The fields that `show_test` prints, in order, with their headings.
_HEADINGS = {
    **{"n": "n", "rate": "Rate", "diff": "Difference", "odds_ratio": "Odds ratio", "se": "SE"},
    **{"r": "r", "rho": "ρ", "resid_sd": "Residual SD", "r2": "R²", "adj_r2": "Adjusted R²"},
    **{"u": "U", "v": "V", "w": "W", "h": "H", "t": "t", "z": "z", "chi2": "χ²", "f": "F"},
    **{"deviance": "Deviance", "null_deviance": "Null deviance", "aic": "AIC"},
    **{"df": "df", "df1": "df1", "df2": "df2", "p": "p", "f_p": "p of F", "ci": "Interval"},
}
register_printout = register_function("figures", estimate_work=lambda arguments: 5e6)


class _Column(NamedTuple):
    """A printout's column. `field` is its name in `blank` and `omit`."""

    field: str
    heading: str
    cells: Sequence[_Cell]
    is_p: bool = False


@dataclass(frozen=True)
class _PrintoutOptions:
    blank: RawValue | None
    omit: RawValue | None
    figures: int


def _parse_names(value: RawValue | None) -> list[str]:
    return (
        []
        if value is None
        else [format_value(item) for item in require_list(value).ravel().tolist()]
    )


def _validate_names(names: Iterable[str], valid_names: Sequence[str], noun: str) -> None:
    for name in names:
        if name not in valid_names:
            hint = suggest_spelling(name, valid_names, f"Some are {', '.join(valid_names[:8])}.")
            raise ValueError(f"there is no {noun} `{name}`.{hint}")


def _format_cells(column: _Column, figures: int) -> list[str]:
    """Format all cells with the decimals that the smallest needs, so that they can be summed."""
    if not 1 <= figures <= MAX_DECIMAL_COUNT:
        raise ValueError(f"figures must be between 1 and {MAX_DECIMAL_COUNT}, not {figures}")
    magnitudes = [abs(cell) for cell in column.cells if cell and isfinite(cell)]
    decimals = 0
    if column.is_p:
        decimals = 4
    elif any(magnitude % 1 for magnitude in magnitudes):
        # A cell that is 0 but for rounding error must not set the decimals.
        smallest = min(magnitude for magnitude in magnitudes if magnitude > 1e-12 * max(magnitudes))
        decimals = max(figures - 1 - floor(log10(smallest)), 0)

    def format_cell(cell: _Cell) -> str:
        if cell is None:
            return ""
        if column.is_p and cell < 0.0001:
            return "<0.0001"
        if decimals > MAX_DECIMAL_COUNT:
            return format_number(cell, f".{figures}g")
        return format_number(cell, f".{decimals}f")

    return [format_cell(cell) for cell in column.cells]


def _assign_blank_letters(blank: RawValue | None, cell_names: Sequence[str]) -> dict[str, str]:
    """Map each cell name in `blank`, which must be in `cell_names`, to its placeholder letter."""
    names = _parse_names(blank)
    _validate_names(names, cell_names, "cell")
    if len(names) > len(ascii_uppercase):
        raise ValueError(f"at most {len(ascii_uppercase)} cells can be blank, not {len(names)}")
    return {name: f"**({letter})**" for name, letter in zip(names, ascii_uppercase, strict=False)}


def _omit_columns(columns: list[_Column], omit: RawValue | None) -> list[_Column]:
    omitted = _parse_names(omit)
    _validate_names(omitted, [column.field for column in columns], "column")
    return [column for column in columns if column.field not in omitted]


def _build_table(
    corner_heading: str, rows: Sequence[str], columns: list[_Column], options: _PrintoutOptions
) -> Table:
    """Build a table of `rows` and `columns`, in which a cell is named "row/field"."""
    columns = _omit_columns(columns, options.omit)
    texts = {
        f"{row}/{column.field}": text
        for column in columns
        for row, text in zip(rows, _format_cells(column, options.figures), strict=True)
    }
    texts |= _assign_blank_letters(
        options.blank, [cell_name for cell_name, text in texts.items() if text]
    )
    lines = [
        [escape_markdown(row), *(texts[f"{row}/{column.field}"] for column in columns)]
        for row in rows
    ]
    return Table(
        [corner_heading, *(escape_markdown(column.heading) for column in columns)],
        lines,
        upright=True,
    )


def _create_column(field: str, heading: str, values: Floats | None, row_count: int) -> _Column:
    return _Column(
        field, heading, [np.nan] * row_count if values is None else values.tolist(), field == "p"
    )


def _get_procedure_result(value: RawValue) -> object:
    return value.result if isinstance(value, Record) else None


@register_printout
def show_coefficients(
    model: RawValue, blank: RawValue | None = None, omit: RawValue | None = None, figures: int = 4
) -> Table:
    """A model's coefficient table, with the columns coef, se, t (or z) and p.

    `blank` lists cells such as "dose/t", which become (A), (B) and so on. `omit` lists columns.
    """
    fit = _get_procedure_result(model)
    if not isinstance(fit, stats.LinearModel | stats.LogisticModel):
        raise ValueError("give a result of `linear_model` or `logistic_model`")
    row_count = len(fit.names)
    statistic = ("t", fit.t) if isinstance(fit, stats.LinearModel) else ("z", fit.z)
    columns = [
        _create_column("coef", "Estimate", fit.coef, row_count),
        _create_column("se", "SE", fit.se, row_count),
        _create_column(statistic[0], *statistic, row_count),
        _create_column("p", "p", fit.p, row_count),
    ]
    return _build_table("Term", fit.names.tolist(), columns, _PrintoutOptions(blank, omit, figures))


@register_printout
def show_anova(
    result: RawValue, blank: RawValue | None = None, omit: RawValue | None = None, figures: int = 4
) -> Table:
    """The table of an `anova` or an `anova_table`, with the columns df, ss, ms, f and p.

    Its rows are Between and Within, or the terms and Residuals, and then Total. `blank` lists
    cells such as "Within/ms", and `omit` lists columns.
    """
    table = _get_procedure_result(result)
    if isinstance(table, stats.Anova):
        rows = ["Between", "Within"]
        df = [table.df1, table.df2]
        ss = [table.ss_between, table.ss_within]
    elif isinstance(table, stats.AnovaTable):
        rows = [*table.terms.tolist(), "Residuals"]
        df = [*table.df.tolist(), table.residual_df]
        ss = [*table.ss.tolist(), table.residual_ss]
    else:
        raise ValueError("give a result of `anova` or `anova_table`")
    ms = [total / count if count else np.nan for total, count in zip(ss, df, strict=True)]
    f, p = (np.full(len(rows) - 1, values, np.float64).tolist() for values in (table.f, table.p))
    columns = [
        _Column("df", "df", [*df, sum(df)]),
        _Column("ss", "Sum of squares", [*ss, sum(ss)]),
        _Column("ms", "Mean square", [*ms, None]),
        _Column("f", "F", [*f, None, None]),
        _Column("p", "p", [*p, None, None], is_p=True),
    ]
    return _build_table("Source", [*rows, "Total"], columns, _PrintoutOptions(blank, omit, figures))


def _read_numbers(result: Record, field: str) -> list[_Cell] | None:
    """Return the scalar or the two interval ends in `field`, or None for any other value."""
    value = unwrap_value(result.read(field))
    if isinstance(value, float):
        return [value]
    if isinstance(value, np.ndarray) and value.shape == (2,) and field.endswith("ci"):
        return list(value.tolist())
    return None


@register_printout
def show_test(
    result: RawValue,
    blank: RawValue | None = None,
    fields: RawValue | None = None,
    figures: int = 4,
) -> Table:
    """A test's statistic, df, p-value and interval in one row, or a model's measures of fit.

    `fields` lists the ones to show instead. Those in `blank` become (A), (B) and so on.
    """
    if not isinstance(result, Record) or result.result is None:
        raise ValueError(f"give the result of a procedure, not {describe_type(result)}")
    cells_by_field = {
        name: cells for name in result.fields if (cells := _read_numbers(result, name))
    }
    default_fields = [
        name
        for name in _HEADINGS
        if name in cells_by_field and getattr(result.result, name) is not None
    ]
    selected_fields = _parse_names(fields) or default_fields or list(cells_by_field)
    _validate_names(selected_fields, list(cells_by_field), "single number or interval called")
    if not selected_fields:
        raise ValueError("this result holds only lists. Show them with `table`")
    columns = [
        _Column(name, "", cells_by_field[name], "p" in name.split("_")) for name in selected_fields
    ]
    texts = {column.field: " to ".join(_format_cells(column, figures)) for column in columns}
    texts |= _assign_blank_letters(blank, selected_fields)
    headings = [_HEADINGS.get(name, name.replace("_", " ")) for name in texts]
    return Table(headings, [list(texts.values())], upright=True)


@register_printout
def show_counts(
    counts: Floats,
    rows: RawValue,
    columns: RawValue,
    blank: RawValue | None = None,
    totals: bool = True,
) -> Table:
    """A two-way table, with the names of its `rows` and `columns`, and a Total for each.

    `blank` lists cells such as "Drug/Cured" or "Total/Cured".
    """
    row_names = _parse_names(rows)
    column_names = _parse_names(columns)
    if counts.shape != (len(row_names), len(column_names)) or counts.size == 0:
        raise ValueError("give a name for each row of the counts, and for each column")
    if max(counts.shape) > MAX_CATEGORY_COUNT:
        raise ValueError(f"the table can have at most {MAX_CATEGORY_COUNT} rows and columns")
    if totals:
        counts = np.column_stack([counts, counts.sum(axis=1)])
        counts = np.vstack([counts, counts.sum(axis=0)])
        row_names = [*row_names, "Total"]
        column_names = [*column_names, "Total"]
    if any(len(set(names)) < len(names) for names in (row_names, column_names)):
        raise ValueError("each row, and each column, needs a name of its own")
    cells = zip(column_names, counts.T.tolist(), strict=True)
    table_columns = [_Column(name, name, column) for name, column in cells]
    return _build_table("", row_names, table_columns, _PrintoutOptions(blank, None, 4))
