"""Dispatch of a file to the reader for its format."""

from pathlib import Path

from drill.bank.csv_files import TextDecodeError, read_text_file
from drill.core.errors import DrillError
from drill.formats import archives, detection
from drill.formats.anki.media import MediaArchive
from drill.formats.anki.package import read_apkg
from drill.formats.importing.drafts import DraftCollector
from drill.formats.importing.images import ImageStore
from drill.formats.markup.conversion import MarkupConverter
from drill.formats.moodle.reader import read_moodle
from drill.formats.qti.reader import read_qti
from drill.formats.spreadsheet import blackboard
from drill.formats.spreadsheet.reader import SpreadsheetOptions, SpreadsheetReader
from drill.formats.spreadsheet.workbook import read_workbook
from drill.formats.text import aiken, gift, obsidian
from drill.formats.text.markdown import read_markdown


def read_questions(
    file: Path,
    file_format: str | None,
    encoding: str | None,
    options: SpreadsheetOptions,
    *,
    should_import_images: bool,
) -> DraftCollector:
    """Read `file` into drafts and notes. If `file_format` is None, detect it."""
    if not file.is_file():
        raise DrillError(f"There is no file {file}.")
    markup = MarkupConverter(
        DraftCollector(images=ImageStore(file.parent if should_import_images else None))
    )
    if not file.stat().st_size:
        return markup.collector
    file_format = file_format or detection.detect_container_format(file)
    match file_format:
        case "apkg":
            with archives.open_zip(file) as archive:
                markup.collector.images.find_file = MediaArchive(archive).find_file
                read_apkg(file, markup)
        case "moodle":
            read_moodle(file, markup)
        case "qti":
            read_qti(file, markup)
        case "xlsx" | "ods":
            read_workbook(file, file_format, markup, options)
        case _:
            text = _decode_file(file, encoding)
            if not file_format and not options.columns and blackboard.is_upload_format(text):
                file_format = "blackboard"
            _read_text_format(
                text, file_format or detection.detect_text_format(file, text), markup, options
            )
    markup.collector.report_unread_items("the whole file")
    return markup.collector


def _decode_file(file: Path, encoding: str | None) -> str:
    try:
        return read_text_file(file, encoding)
    except TextDecodeError as error:
        raise DrillError(f"{error} Or name its encoding, as in --encoding cp1252.") from None


def _read_text_format(
    text: str, file_format: str, markup: MarkupConverter, options: SpreadsheetOptions
) -> None:
    match file_format:
        case "gift":
            gift.read_gift(text, markup)
        case "aiken":
            aiken.read_aiken(text, markup)
        case "blackboard":
            blackboard.read_blackboard(text, markup)
        case "markdown" if obsidian.is_obsidian_deck(text):
            obsidian.read_obsidian(text, markup)
        case "markdown":
            read_markdown(text, markup)
        case _:
            SpreadsheetReader(markup, options, has_comments=file_format == "anki").read_text(text)
