"""The cells of an OpenDocument spreadsheet, which stores each one's text as it is shown."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from drill.core.errors import DrillError
from drill.formats import archives
from drill.formats.spreadsheet.cells import (
    FORMULA_ERROR,
    Cell,
    Worksheet,
    check_extent,
    check_nonempty_row_count,
    format_script_text,
    mark_strikethrough,
)

_MAX_SPACE_COUNT = 100


def _get_attribute(element: Element, name: str) -> str:
    return next((value for key, value in element.items() if key.endswith(f"}}{name}")), "")


def _parse_repeat_count(element: Element, name: str) -> int:
    value = _get_attribute(element, name)
    return max(1, int(value[:12])) if value.isdecimal() else 1


def read_ods_worksheets(archive: ZipFile) -> list[Worksheet]:
    """Return the worksheets of the OpenDocument spreadsheet `archive`."""
    reader = _OdsReader(archives.parse_xml_member(archive, "content.xml"))
    try:
        return list(reader.iter_worksheets())
    except RecursionError:
        raise DrillError("A cell of the workbook nests too deeply.") from None


class _OdsReader:
    def __init__(self, content: Element) -> None:
        self._content = content
        self._visited_cell_count = 0
        self._nonempty_row_count = 0
        self._hidden_styles: set[str] = set()
        self._strikethrough_styles: set[str] = set()
        self._script_operators: dict[str, str] = {}
        for style in content.iterfind(".//{*}style"):
            name = _get_attribute(style, "name")
            for properties in style:
                if _get_attribute(properties, "display") == "false":
                    self._hidden_styles.add(name)
                if _get_attribute(properties, "text-line-through-style") not in ("", "none"):
                    self._strikethrough_styles.add(name)
                position = _get_attribute(properties, "text-position")
                if re.match(r"super|[1-9]", position):
                    self._script_operators[name] = "^"
                elif re.match(r"sub|-", position):
                    self._script_operators[name] = "_"

    def iter_worksheets(self) -> Iterator[Worksheet]:
        for table in self._content.iterfind("{*}body/{*}spreadsheet/{*}table"):
            cells = []
            row_number = 1
            for row in table.iterfind(".//{*}table-row"):
                repeat_count = _parse_repeat_count(row, "number-rows-repeated")
                if row_cells := list(self._iter_cells(row)):
                    self._visited_cell_count += repeat_count * (row_cells[-1].column + 1)
                    check_extent(row_number + repeat_count - 1, self._visited_cell_count)
                    self._nonempty_row_count += repeat_count
                    check_nonempty_row_count(self._nonempty_row_count)
                    for repeated_row in range(row_number, row_number + repeat_count):
                        cells += [cell._replace(row=repeated_row) for cell in row_cells]
                row_number += repeat_count
            is_hidden = _get_attribute(table, "style-name") in self._hidden_styles
            yield Worksheet(_get_attribute(table, "name"), is_hidden, cells)

    def _iter_cells(self, row: Element) -> Iterator[Cell]:
        column = 0
        for element in row:
            repeat_count = _parse_repeat_count(element, "number-columns-repeated")
            cell = self._read_cell(element)
            # The content of a cell that is covered by a merged cell is not displayed.
            if cell.text and not element.tag.endswith("covered-table-cell"):
                check_extent(1, column + repeat_count)
                yield from (
                    cell._replace(column=index) for index in range(column, column + repeat_count)
                )
            column += repeat_count

    def _read_cell(self, element: Element) -> Cell:
        text = "\n".join(map(self._extract_text, element.iterfind("{*}p"))) or _get_attribute(
            element, "value"
        )
        formula = _get_attribute(element, "formula")
        if formula and FORMULA_ERROR.fullmatch(text):
            return Cell(0, 0, text, error="an error")
        if formula and element.find("{*}p") is None and not text:
            return Cell(0, 0, formula, error="a formula with no saved result")
        if _get_attribute(element, "style-name") in self._strikethrough_styles:
            text = mark_strikethrough(text)
        return Cell(0, 0, text, "a date" if _get_attribute(element, "value-type") == "date" else "")

    def _extract_text(self, element: Element) -> str:
        match element.tag.rpartition("}")[2]:
            case "s":
                return " " * min(_parse_repeat_count(element, "c"), _MAX_SPACE_COUNT)
            case "tab":
                return " "
            case "line-break":
                return "\n"
        text = (element.text or "") + "".join(
            self._extract_text(child) + (child.tail or "") for child in element
        )
        if _get_attribute(element, "style-name") in self._strikethrough_styles:
            return mark_strikethrough(text)
        operator = self._script_operators.get(_get_attribute(element, "style-name"))
        return format_script_text(text, operator) if operator else text
