"""File format detection, with an error that describes each recognised but unsupported format."""

import re
from collections import Counter
from pathlib import Path

from drill.bank.csv_files import find_separator, read_rows
from drill.core.errors import DrillError
from drill.formats import archives
from drill.formats.anki import text_headers
from drill.formats.text import aiken, gift, markdown, obsidian

DETECTION_SAMPLE_LENGTH = 100_000
_SUPPORTED_FORMATS_ADVICE = (
    "It reads CSV, TSV, xlsx, ods, Anki, GIFT, Aiken, Moodle XML, QTI 1.2, "
    "Blackboard's upload format, and Markdown decks."
)
_XLSX_ADVICE = "Save it as xlsx, with no password."
_R_EXAMS_ADVICE = "Make Moodle XML of it with `exams2moodle()`, and import that."

_FORMATS_BY_SUFFIX = {
    **{".aiken": "aiken", ".gift": "gift", ".csv": "csv", ".tsv": "csv"},
    **{".md": "markdown", ".markdown": "markdown"},
}
_ZIP_SUFFIXES = (".apkg", ".colpkg", ".xlsx", ".ods", ".zip")
_PLAIN_TEXT_SUFFIXES = ("", ".txt", ".text", ".tab", ".dat")
_FORMATS_BY_MEMBER = {
    r"collection\.anki2(1b?)?": "apkg",
    r"xl/workbook\.xml": "xlsx",
    r"(.*/)?(imsmanifest|qti)\.xml": "qti",
}
_FORMATS_BY_ROOT_TAG = {"quiz": "moodle", "question": "moodle", "questestinterop": "qti"}

# Each entry is a pattern, a description of a file that matches it, and advice for the user.
_UNSUPPORTED_SIGNATURES = (
    (rb"%PDF-", "a PDF", _SUPPORTED_FORMATS_ADVICE),
    (rb"\xd0\xcf\x11\xe0", "an old or locked Office file", f"If it is a sheet: {_XLSX_ADVICE}"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a", "an image", _SUPPORTED_FORMATS_ADVICE),
    (rb"\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "a compressed archive", "Unpack it first."),
    (rb"SQLite format 3\0", "a database", "If it is Anki's, export a deck from Anki as .apkg."),
    (rb"\{\\rtf", "a rich text document", "Save it as plain text."),
)
_UNSUPPORTED_MEMBERS = (
    (r"word/document\.xml", "a Word document", _SUPPORTED_FORMATS_ADVICE),
    (r"ppt/presentation\.xml", "a PowerPoint presentation", _SUPPORTED_FORMATS_ADVICE),
    (r"xl/workbook\.bin", "a binary Excel workbook", _XLSX_ADVICE),
    (r"Index/Document\.iwa", "a Numbers, Pages or Keynote file", "Export a sheet as xlsx."),
    (r"moodle_backup\.xml", "a Moodle backup", "Export the questions as Moodle XML."),
    (r"h5p\.json", "an H5P package", _SUPPORTED_FORMATS_ADVICE),
    (r"content\.xml", "an OpenDocument file other than a spreadsheet", _SUPPORTED_FORMATS_ADVICE),
)
_UNSUPPORTED_TEXT_PATTERNS = (
    (r"^(extype:|\\extype\{|%% \\extype\{)", "an R/exams exercise", _R_EXAMS_ADVICE),
    (r"(?i)\A(<!--.*?-->\s*)?<(!doctype html|html[\s>])", "a web page", _SUPPORTED_FORMATS_ADVICE),
    (r'\A(\[\s*)?\{\s*"[^"\n]*"\s*:', "JSON", _SUPPORTED_FORMATS_ADVICE),
    (r"^\\documentclass[\[{]", "a LaTeX document", _SUPPORTED_FORMATS_ADVICE),
    (r"\A(#.*\n|\s)*+bank: .*\n(.*\n)*?questions:", "a bank already", "Use it with `drill add`."),
)
_WIKI_MARKUP = re.compile(r"^(={2,6})[^=\n]+\1 *$|^\{\| *class=|<quiz[ >]", re.MULTILINE)
_UNSUPPORTED_SUFFIXES = {
    **dict.fromkeys((".rmd", ".qmd", ".rnw"), "an R Markdown, Quarto or Sweave document"),
    **dict.fromkeys((".wiki", ".mediawiki", ".wikitext"), "a wiki page"),
    **dict.fromkeys((".html", ".htm"), "a web page"),
    **dict.fromkeys((".yaml", ".yml"), "YAML"),
    **dict.fromkeys((".py", ".r", ".js", ".pg"), "a program"),
    **{".json": "JSON", ".tex": "a LaTeX document", ".org": "an Org document"},
}


def _create_unsupported_error(
    file: Path, description: str, advice: str = _SUPPORTED_FORMATS_ADVICE
) -> DrillError:
    return DrillError(f"{file.name} is {description}, which drill does not import. {advice}")


def detect_container_format(file: Path) -> str | None:
    """Detect a zip or XML format from the content of `file`.

    Return None if it may be plain text.
    """
    with file.open("rb") as stream:
        prefix = stream.read(DETECTION_SAMPLE_LENGTH)
    for pattern, description, advice in _UNSUPPORTED_SIGNATURES:
        if re.match(pattern, prefix):
            raise _create_unsupported_error(file, description, advice)
    if prefix.startswith((b"PK\3\4", b"PK\5\6")) or file.suffix.lower() in _ZIP_SUFFIXES:
        return _detect_zip_format(file)
    # Removing NUL bytes lets the ASCII patterns match UTF-16 too.
    prefix_text = prefix.replace(b"\0", b"").decode("ascii", "ignore").lstrip()
    if file.suffix.lower() == ".xml" or re.match(
        r"<\?xml|<quiz>\s*<|<questestinterop", prefix_text
    ):
        return _detect_xml_format(file, archives.find_root_tag(prefix))
    return None


def _detect_zip_format(file: Path) -> str:
    with archives.open_zip(file) as archive:
        names = archive.namelist()
        if "mimetype" in names and b".spreadsheet" in archives.read_member(
            archive, "mimetype", 100
        ):
            return "ods"
    for pattern, file_format in _FORMATS_BY_MEMBER.items():
        if any(re.fullmatch(pattern, name) for name in names):
            return file_format
    for pattern, description, advice in _UNSUPPORTED_MEMBERS:
        if any(re.fullmatch(pattern, name) for name in names):
            raise _create_unsupported_error(file, description, advice)
    raise _create_unsupported_error(
        file, "a zip of other files", "Unpack it, and import them one at a time."
    )


def _detect_xml_format(file: Path, root_tag: str) -> str:
    if not root_tag:
        raise DrillError(f"{file.name} holds no XML. If it is in another format, give --format.")
    if root_tag in _FORMATS_BY_ROOT_TAG:
        return _FORMATS_BY_ROOT_TAG[root_tag]
    if re.fullmatch(r"(qti-)?assessment-?(item|test)", root_tag, re.IGNORECASE):
        raise _create_unsupported_error(file, "QTI 2 or 3", "Export it as QTI 1.2.")
    raise _create_unsupported_error(
        file, "a web page" if root_tag == "html" else f"XML of `<{root_tag[:40]}>`"
    )


def detect_text_format(file: Path, text: str) -> str:
    """Detect the format of `text` from its content and the suffix of `file`, or raise
    `DrillError`.
    """
    sample = text[:DETECTION_SAMPLE_LENGTH].lstrip()
    suffix = file.suffix.lower()
    # A cell may quote a line in any format, so a CSV or TSV table skips the check for unsupported
    # formats.
    if not (suffix in (".csv", ".tsv") and sample[:1] not in "<[{" and _is_table(sample)):
        _reject_unsupported_text(file, sample)
    if suffix in _FORMATS_BY_SUFFIX:
        file_format = _FORMATS_BY_SUFFIX[suffix]
    elif suffix in _UNSUPPORTED_SUFFIXES:
        raise _create_unsupported_error(file, _UNSUPPORTED_SUFFIXES[suffix])
    else:
        file_format = _infer_format_from_syntax(file, sample)
    if file_format == "markdown" and not (
        markdown.CARD_START.search(text) or obsidian.is_obsidian_deck(text)
    ):
        raise _create_unsupported_error(
            file, "Markdown with no `Q:` and `A:` lines, and no `::` or `?` cards"
        )
    return file_format


def _reject_unsupported_text(file: Path, sample: str) -> None:
    if text_headers.HEADER_LINE.match(sample) or markdown.CARD_START.match(sample):
        return
    for pattern, description, advice in _UNSUPPORTED_TEXT_PATTERNS:
        if re.search(pattern, sample, re.MULTILINE):
            raise _create_unsupported_error(file, description, advice)
    if file.suffix.lower() not in (".gift", ".md", ".markdown") and _WIKI_MARKUP.search(sample):
        raise _create_unsupported_error(file, "a wiki page")


def _infer_format_from_syntax(file: Path, sample: str) -> str:
    """Return the format whose syntax occurs most often in `sample`."""
    if text_headers.HEADER_LINE.match(sample):
        return "anki"
    is_table = file.suffix.lower() in _PLAIN_TEXT_SUFFIXES and _is_table(sample)
    tabbed_rows = re.findall(r"^[^\s=~{}][^\t\n]*\t+[^\s#]", sample, re.MULTILINE)
    deletions = re.findall(r"\{\{c\d+::", sample)
    has_second_option = re.search(r"^\s?[Bb][.)]", sample, re.MULTILINE)
    answer_lines = aiken.AIKEN_ANSWER_LINE.findall(sample) if has_second_option else []
    answer_blocks = [match for match in gift.ANSWER_BLOCK.finditer(sample) if not _is_latex(match)]
    # Tabs occur in any format, so they have a lower weight.
    scores = {
        "anki": 2 * len(deletions) + (len(tabbed_rows) if is_table else 0),
        "aiken": 2 * len(answer_lines),
        "gift": 2 * len(answer_blocks),
        "markdown": 2 * len(markdown.ANSWER_LINE.findall(sample)),
    }
    if not markdown.CARD_START.search(sample):
        del scores["markdown"]
    if any(scores.values()):
        return max(scores, key=lambda name: scores[name])
    if is_table or not sample:
        return "anki"
    raise _create_unsupported_error(
        file,
        "text in no known layout",
        f"{_SUPPORTED_FORMATS_ADVICE} If it is one of those, give --format.",
    )


def _is_table(sample: str) -> bool:
    """Return whether most rows of `sample` have the same cell count, unlike prose."""
    separator = find_separator(sample)
    rows = [row.cells for row in read_rows(sample, separator) if not row.cells[0].startswith("#")]
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if separator == "\t":
        return 2 * widths.total() >= len(rows) > 0
    # In prose a space follows every comma, so such a sample needs a higher share of equal widths.
    is_spaced = sample.count(f"{separator} ") == sample.count(separator)
    return max(widths.values(), default=0) >= (0.9 if is_spaced else 0.6) * len(rows) > 0


def _is_latex(braces: re.Match[str]) -> bool:
    """Return whether `braces` follow a LaTeX command, `_` or `^`."""
    preceding_text = braces.string[max(0, braces.start() - 20) : braces.start()]
    return bool(re.search(r"\\\w*$|[_^]$", preceding_text))
