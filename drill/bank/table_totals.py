"""Detection of total and mean rows in spreadsheets and published tables."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import isclose, isnan

from drill.bank.csv_files import CsvRow
from drill.bank.table_cells import Column

_TOTAL_LABEL = re.compile(
    r"(grand |sub-? ?)?total(s|e|es|i)?\b.*|.* totals?|sum|summe|suma|somme|gesamt", re.IGNORECASE
)
# Every match of `_TOTAL_LABEL` contains one of these stems, which are faster to search for.
_TOTAL_STEM = re.compile("total|sum|somme|gesamt", re.IGNORECASE)
# These can also name a category, so they count only in the last rows of a table.
_OVERALL_LABEL = re.compile("all|overall", re.IGNORECASE)
_MEAN_LABEL = re.compile("mean|average", re.IGNORECASE)
# Rounded figures, such as percentages, do not add up exactly.
_RELATIVE_TOLERANCE = 0.005


def _has_label(row: CsvRow, label: re.Pattern[str]) -> bool:
    return any(label.fullmatch(cell.strip(" :*")) for cell in row.cells)


def find_summary_rows(rows: Sequence[CsvRow], text_columns: Iterable[list[str]]) -> list[int]:
    """Return the indices of "Total" rows, and of trailing "All" or "Mean" rows."""
    row_indices: set[int] = set()
    for column in text_columns:
        candidates = filter(_TOTAL_STEM.search, set(column))
        if totals := {cell for cell in candidates if _TOTAL_LABEL.fullmatch(cell.strip(" :*"))}:
            row_indices.update(index for index, cell in enumerate(column) if cell in totals)
    for row_index in reversed(range(len(rows))):
        if not (
            row_index in row_indices
            or _has_label(rows[row_index], _OVERALL_LABEL)
            or _has_label(rows[row_index], _MEAN_LABEL)
        ):
            break
        row_indices.add(row_index)
    return sorted(row_indices)


def has_matching_totals(
    row_indices: list[int], rows: Sequence[CsvRow], columns: Iterable[Column]
) -> bool:
    """Return whether each of `row_indices` aggregates all or adjacent rows in some column."""
    unmatched_indices = set(row_indices)
    for column in columns:
        boundaries = [-1, *row_indices, len(rows)]
        runs = [_filter_numbers(column[start + 1 : end]) for start, end in pairwise(boundaries)]
        all_numbers = [number for run in runs for number in run]
        total = sum(all_numbers)
        for row_index, (above, below) in zip(row_indices, pairwise(runs), strict=True):
            if not _has_label(rows[row_index], _MEAN_LABEL):
                aggregates = [total, sum(above), sum(below)]
            else:
                aggregates = [total / len(all_numbers)] if all_numbers else []
            stated_values = _filter_numbers([column[row_index]])
            if any(
                stated_value and isclose(stated_value, aggregate, rel_tol=_RELATIVE_TOLERANCE)
                for stated_value in stated_values
                for aggregate in aggregates
            ):
                unmatched_indices.discard(row_index)
    return not unmatched_indices


def _filter_numbers(cells: Column) -> list[float]:
    return [cell for cell in cells if isinstance(cell, float) and not isnan(cell)]
