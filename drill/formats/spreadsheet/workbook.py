"""Workbooks in xlsx and ods. Each sheet is read as a CSV file would be."""

import re
from itertools import groupby
from pathlib import Path
from zipfile import ZipFile

from drill.bank.csv_files import MAX_CSV_BYTES, CsvRow
from drill.core.errors import DrillError
from drill.formats import archives
from drill.formats.importing.drafts import CannotImportError, DraftCollector
from drill.formats.markup.conversion import MarkupConverter
from drill.formats.spreadsheet import columns
from drill.formats.spreadsheet.cells import (
    STRIKETHROUGH_END,
    STRIKETHROUGH_START,
    Worksheet,
    check_extent,
    check_nonempty_row_count,
)
from drill.formats.spreadsheet.ods import read_ods_worksheets
from drill.formats.spreadsheet.reader import SpreadsheetOptions, SpreadsheetReader
from drill.formats.spreadsheet.xlsx import read_xlsx_worksheets

_IMAGE_DIRECTORIES = ("xl/media/", "Pictures/")
_XLSX_WORKSHEET_DIRECTORY = "xl/worksheets/"
_XLSX_CELL = re.compile(rb"<(?:\w+:)?c[ >/]")
_ROW_END = re.compile(rb"</(?:\w+:)?(?:table-)?row>")
_VALUE_END = re.compile(rb"</(?:\w+:)?[vtp]>|:value=")
_STRIKETHROUGH_TEXT = re.compile(
    f"{STRIKETHROUGH_START}+([^{STRIKETHROUGH_END}]*){STRIKETHROUGH_END}+"
)


def read_workbook(
    file: Path, file_format: str, markup: MarkupConverter, options: SpreadsheetOptions
) -> None:
    """Add the drafts from each worksheet of `file`, whose `file_format` is "xlsx" or "ods"."""
    collector = markup.collector
    with archives.open_zip(file) as archive:
        archives.check_unpacked_size(archive, file.name, archives.MAX_XML_BYTES)
        _check_cell_counts(archive)
        worksheets = (
            read_ods_worksheets(archive) if file_format == "ods" else read_xlsx_worksheets(file)
        )
        _report_dropped_images(archive, collector)
    # A text that is stored once may be referenced by any number of cells.
    if sum(len(cell.text) for worksheet in worksheets for cell in worksheet.cells) > MAX_CSV_BYTES:
        raise DrillError(f"{file.name} holds over {MAX_CSV_BYTES >> 20} MB of text. Split it.")
    worksheets = [worksheet for worksheet in worksheets if worksheet.cells]
    if len(worksheets) == 1:
        SpreadsheetReader(markup, options, has_comments=False).read_rows(
            _extract_rows(worksheets[0], collector)
        )
    else:
        _read_worksheets(worksheets, markup, options)


def _check_cell_counts(archive: ZipFile) -> None:
    """Raise `DrillError` if `archive` exceeds the limit on cells or on non-empty rows.

    It counts with regexes, since parsing would take about 30 seconds to reach a limit.
    """
    row_count = 0
    for name in archive.namelist():
        if name.startswith(_XLSX_WORKSHEET_DIRECTORY) or name == "content.xml":
            content = archive.read(name)
            check_extent(1, sum(1 for _ in _XLSX_CELL.finditer(content)))
            row_count += sum(1 for row in _ROW_END.split(content) if _VALUE_END.search(row))
            check_nonempty_row_count(row_count)


def _report_dropped_images(archive: ZipFile, collector: DraftCollector) -> None:
    with collector.track_location("the whole workbook"):
        for name in archive.namelist():
            if name.startswith(_IMAGE_DIRECTORIES):
                collector.add_note(
                    "Pictures are dropped. Name each one's file in an `image` column."
                )


def _read_worksheets(
    worksheets: list[Worksheet], markup: MarkupConverter, options: SpreadsheetOptions
) -> None:
    """Read `worksheets`. If some have a header, omit those that do not, as notes or data."""
    collector = markup.collector
    tables = []
    for worksheet in worksheets:
        with collector.prepend_location(f"sheet {worksheet.name}"):
            tables.append([] if worksheet.is_hidden else _extract_rows(worksheet, collector))
    header_flags = [columns.find_header_index(rows) is not None for rows in tables]
    needs_header = any(header_flags) and not options.columns
    for worksheet, rows, has_own_header in zip(worksheets, tables, header_flags, strict=True):
        location = f"sheet {worksheet.name}"
        first_draft_index = len(collector.drafts)
        with collector.track_location(location):
            if worksheet.is_hidden:
                raise CannotImportError("It is hidden.")
            if needs_header and not has_own_header:
                raise CannotImportError("Unlike other sheets, it has no header that drill knows.")
            try:
                with collector.prepend_location(location):
                    SpreadsheetReader(markup, options, has_comments=False).read_rows(rows)
            except DrillError as error:
                del collector.drafts[first_draft_index:]
                raise CannotImportError(str(error)) from None
        for draft in collector.drafts[first_draft_index:]:
            draft.tags.append(worksheet.name)


def _drop_strikethrough_text(text: str, collector: DraftCollector) -> str:
    """Return `text` without its struck-out runs, and note each one."""
    for dropped_text in _STRIKETHROUGH_TEXT.findall(text):
        collector.add_note(f"Struck-out text is dropped: `{dropped_text.strip()[:50]}`.")
    return _STRIKETHROUGH_TEXT.sub("", text).replace(STRIKETHROUGH_END, "").strip()


def _extract_rows(worksheet: Worksheet, collector: DraftCollector) -> list[CsvRow]:
    """Return the rows of `worksheet` that have no error cell, without its entirely empty
    columns.
    """
    nonempty_cells = [cell for cell in worksheet.cells if cell.text.strip()]
    used_columns = sorted({cell.column for cell in nonempty_cells})
    rows: list[CsvRow] = []
    for row_number, cells in groupby(nonempty_cells, lambda cell: cell.row):
        check_extent(row_number, len(rows) * len(used_columns))
        with collector.track_location(f"line {row_number}"):
            texts = {}
            for cell in cells:
                if cell.error:
                    raise CannotImportError(f"A cell holds {cell.error}: `{cell.text[:50]}`.")
                if cell.warning:
                    collector.add_note(
                        f"A cell holds {cell.warning}, read as `{cell.text}`. Check it."
                    )
                texts[cell.column] = _drop_strikethrough_text(cell.text, collector)
            if not any(texts.values()):
                raise CannotImportError("All of it is struck out.")
            rows.append(CsvRow(row_number, [texts.get(column, "") for column in used_columns]))
    return rows
