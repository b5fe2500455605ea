"""The cells of an Excel workbook, as Excel shows them."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime, time
from decimal import ROUND_HALF_UP, Decimal
from io import BytesIO
from pathlib import Path
from typing import Any

from defusedxml.ElementTree import iterparse
lazy from openpyxl import load_workbook
lazy from openpyxl.cell.rich_text import CellRichText
lazy from openpyxl.utils import coordinate_to_tuple

from drill.core.errors import DrillError
from drill.formats.spreadsheet.cells import (
    Cell,
    Worksheet,
    check_extent,
    format_script_text,
    mark_strikethrough,
)

# A format such as `0.00`, `#,##0`, `0.0%` or `"$"0.00`.
_FIXED_POINT_FORMAT = re.compile(r"([$£€]?)(#,##)?0(?:\.(0{1,15}))?( ?[%$£€]?)")
# Quotes, a colour, and the locale around a currency sign, as in `[$€-407]`.
_FORMAT_DECORATION = re.compile(r'["\\]|\[red\]|\[\$([$£€])-[\w-]+\]', re.IGNORECASE)


def read_xlsx_worksheets(file: Path) -> list[Worksheet]:
    """Return the worksheets of the Excel workbook `file`."""
    # It takes a fifth of a second to import, which other formats need not wait for.

    try:
        with warnings.catch_warnings(action="ignore"), file.open("rb") as stream:
            # A formula's text is read too, to tell one with no saved result from an empty cell.
            results, formulas = (
                load_workbook(stream, read_only=True, data_only=is_data_only, rich_text=True)
                for is_data_only in (True, False)
            )
            with closing(results), closing(formulas):
                return [
                    Worksheet(
                        worksheet.title,
                        worksheet.sheet_state != "visible",
                        list(_iter_cells(worksheet, formula_worksheet)),
                    )
                    for worksheet, formula_worksheet in zip(
                        results.worksheets, formulas.worksheets, strict=True
                    )
                ]
    except DrillError:
        raise
    except Exception as error:  # openpyxl raises arbitrary exception types for a corrupt file.
        cause = error.__cause__ or error
        raise DrillError(
            f"{file.name} is not a valid workbook ({type(cause).__name__}). Save it again."
        ) from None


def _iter_cells(results: Any, formulas: Any) -> Iterator[Cell]:
    # Some programs write incorrect worksheet dimensions.
    results.reset_dimensions()
    formulas.reset_dimensions()
    visited_cell_count = 0
    inline_texts = _read_inline_rich_text(results)
    for row, (cells, formula_cells) in enumerate(zip(results.rows, formulas.rows, strict=True), 1):
        visited_cell_count += len(cells)
        check_extent(row, visited_cell_count)
        for column, (cell, formula_cell) in enumerate(zip(cells, formula_cells, strict=True)):
            if (row, column + 1) in inline_texts:
                yield Cell(row, column, inline_texts[row, column + 1])
            elif cell.value is not None:
                converted_cell = _convert_cell(row, column, cell)
                # The runs of rich text have fonts of their own.
                if cell.font.strike and not isinstance(cell.value, list):
                    converted_cell = converted_cell._replace(
                        text=mark_strikethrough(converted_cell.text)
                    )
                yield converted_cell
            elif formula_cell.data_type == "f" and cell.data_type != "str":
                yield Cell(
                    row, column, str(formula_cell.value), error="a formula with no saved result"
                )


def _read_inline_rich_text(worksheet: Any) -> dict[tuple[int, int], str]:
    """Return the text of each cell of `sheet` that holds styled runs, by row and column from 1.

    In read-only mode, openpyxl keeps the styles of shared strings but not of inline strings.
    """
    with worksheet._get_source() as stream:
        content = stream.read()
    texts: dict[tuple[int, int], str] = {}
    if b"rPr" not in content:
        return texts
    row = 1
    column = 0
    for event, element in iterparse(BytesIO(content), ("start", "end")):
        match event, element.tag.rpartition("}")[2]:
            case "start", "row":
                row = int(float(element.get("r", row)))
            case "end", "row":
                row += 1
                column = 0
                element.clear()
            case "end", "c":
                column = (
                    coordinate_to_tuple(element.get("r"))[1] if element.get("r") else column + 1
                )
                if element.find("{*}is/{*}r/{*}rPr") is not None:
                    runs = CellRichText.from_tree(element.find("{*}is"))
                    texts[row, column] = "".join(map(_format_text_run, runs))
    return texts


def _convert_cell(row: int, column: int, cell: Any) -> Cell:
    value = cell.value
    if cell.data_type == "e":
        return Cell(row, column, value, error="an error")
    if isinstance(value, bool):
        return Cell(row, column, str(value).upper())
    if isinstance(value, int | float):
        text = _format_number(value, cell.number_format)
        if text is None:
            warning = f"a number in the format `{cell.number_format}`"
            return Cell(row, column, f"{value:.15g}", warning=warning)
        return Cell(row, column, text)
    if isinstance(value, list):
        return Cell(row, column, "".join(map(_format_text_run, value)))
    if isinstance(value, str):
        return Cell(row, column, value.replace("_x000D_", ""))
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    # Excel converts input such as `1/2` or `3-4` to a date.
    return Cell(row, column, str(value), warning="a date" if isinstance(value, date) else "a time")


def _format_text_run(run: Any) -> str:
    if isinstance(run, str):
        return run
    if run.font.strike:
        return mark_strikethrough(run.text)
    operator = {"superscript": "^", "subscript": "_"}.get(run.font.vertAlign)
    return format_script_text(run.text, operator) if operator else str(run.text)


def _format_number(value: float, number_format: str) -> str | None:
    """Format `value` with Excel's `number_format`. Return None if the format is unsupported."""
    if number_format in ("General", "@"):
        return f"{value:.15g}"
    plain_format = _FORMAT_DECORATION.sub(lambda match: match[1] or "", number_format)
    # Negative numbers may have a format of their own, and zero a third.
    positive_format, *other_formats = plain_format.split(";")
    match_result = _FIXED_POINT_FORMAT.fullmatch(positive_format)
    is_supported = value > 0 or other_formats in ([], [f"-{positive_format}"])
    if not match_result or not is_supported or abs(value) >= 1e10:
        return None
    prefix, thousands, zeros, suffix = match_result.groups("")
    exact = Decimal(f"{abs(value):.15g}").scaleb(2 if "%" in suffix else 0)
    rounded = exact.quantize(Decimal(1).scaleb(-len(zeros)), ROUND_HALF_UP)
    digits = f"{rounded:,f}" if thousands else f"{rounded:f}"
    return f"{'-' if value < 0 else ''}{prefix}{digits}{suffix}"
