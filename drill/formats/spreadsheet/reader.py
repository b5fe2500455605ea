"""A reader for CSV, TSV and Anki's text export, with one card or choice question per row."""

import csv
import html
import io
import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from drill.bank.csv_files import CsvRow, count_nonempty_cells, read_rows
from drill.core.errors import DrillError
from drill.formats.anki import text_headers
from drill.formats.anki.cards import AnkiNote, CardTemplate, add_card
from drill.formats.anki.cloze import find_cloze_numbers
from drill.formats.anki.note_types import classify_note_type
from drill.formats.importing import question_fields
from drill.formats.importing.drafts import (
    MAX_QUESTIONS,
    CannotImportError,
    check_question_count,
    measure_source_text,
)
from drill.formats.importing.ids import format_numbered_id
from drill.formats.markup.conversion import MarkupConverter, contains_html
from drill.formats.spreadsheet import columns
from drill.formats.spreadsheet.cells import FORMULA_ERROR
from drill.formats.spreadsheet.columns import CellsByRole, get_first_cell
from drill.formats.spreadsheet.right_choices import KeyReader, strip_choice_letters

# Each card repeats the whole note, so the cost is quadratic in the number of cards.
_MAX_CLOZE_CARDS = 500
_CLOZE_SYNTAX = re.compile(r"\{\{c\d+::|\}\}")


@dataclass(frozen=True)
class SpreadsheetOptions:
    """The values of the import options --right, --columns and --header."""

    correct_choice: str | None = None
    columns: str | None = None
    has_header: bool = False


def check_row_count(text: str, separator: str) -> None:
    """Raise if `text` has more rows than an import allows, without parsing all of it."""
    max_row_count = MAX_QUESTIONS + columns.MAX_HEADER_SEARCH_ROWS
    if text.count("\n") < max_row_count:
        return
    # An invalid separator or row is reported when the text is parsed.
    with suppress(csv.Error, ValueError):
        rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
        nonempty_rows = (row for row in rows if "".join(row).strip() and not row[0].startswith("#"))
        row_count = sum(1 for _ in islice(nonempty_rows, max_row_count + 1))
        check_question_count(row_count - columns.MAX_HEADER_SEARCH_ROWS)


class SpreadsheetReader:
    """A reader that converts the rows of one table to drafts."""

    def __init__(
        self, markup: MarkupConverter, options: SpreadsheetOptions, *, has_comments: bool
    ) -> None:
        self._markup = markup
        self._collector = markup.collector
        self._options = options
        self._has_comments = has_comments
        self._choice_indices: list[int] = []
        self._anki_headers: dict[str, str] = {}
        self._separator = "\t"

    def read_text(self, text: str) -> None:
        """Split `text` into Anki headers and rows, and add the drafts for each row."""
        self._anki_headers, text = text_headers.split_headers(text)
        self._separator = text_headers.resolve_separator(self._anki_headers, text)
        check_row_count(text, self._separator)
        rows = read_rows(
            text, self._separator, keep_columns=bool(self._anki_headers or self._options.columns)
        )
        if self._has_comments or self._anki_headers:
            rows = self._remove_comment_rows(rows, text.split("\n"))
        self._report_formula_errors(rows)
        self.read_rows(rows)

    def read_rows(self, rows: list[CsvRow]) -> None:
        """Assign a role to each column of `rows`, and add the drafts for each data row."""
        roles, rows = self._resolve_roles(rows)
        for row in rows:
            self._markup.register_macros("\n".join(row.cells))
        # A template's unused rows hold only their numbers.
        rows = [row for row in rows if not columns.is_unused_row(row, roles)]
        self._collector.expect_items(len(rows))
        grouped_rows = [(row, self._group_cells_by_role(roles, row)) for row in rows]
        self._check_card_totals([cells for _, cells in grouped_rows])
        self._key_reader = KeyReader(
            [cells for _, cells in grouped_rows], self._options.correct_choice, roles
        )
        for row, cells in grouped_rows:
            if any(row.cells[len(roles) :]) and self._separator != "\t" and not self._anki_headers:
                with self._collector.track_item(f"line {row.line}"):
                    advice = f"Put quotes around a cell that holds `{self._separator}`."
                    raise CannotImportError(f"It has more cells than the other rows. {advice}")
            elif {"choice", "wrong"} & set(roles) and any(
                cells.get("choice", []) + cells.get("wrong", [])
            ):
                with self._collector.track_item(f"line {row.line}"):
                    self._add_choice(cells)
            elif len(find_cloze_numbers(get_first_cell(cells, "front"))) > _MAX_CLOZE_CARDS:
                with self._collector.track_item(f"line {row.line}"):
                    raise CannotImportError(
                        f"It makes over {_MAX_CLOZE_CARDS} cloze cards. Split it."
                    )
            else:
                self._add_cards(row, cells)

    def _check_card_totals(self, rows: list[CellsByRole]) -> None:
        """Raise before conversion if the cloze cards of `rows` would exceed a limit."""
        card_count = 0
        text_bytes = 0
        for cells in rows:
            front = get_first_cell(cells, "front")
            if (cloze_count := len(find_cloze_numbers(front))) <= _MAX_CLOZE_CARDS:
                card_count += max(1, cloze_count)
                # Both sides of each cloze card repeat the text.
                text_bytes += 2 * cloze_count * measure_source_text(_CLOZE_SYNTAX.sub("", front))
        check_question_count(card_count)
        self._collector.expect_items(0, text_bytes)

    def _report_formula_errors(self, rows: list[CsvRow]) -> None:
        """Report cells that resemble formula errors, which in text could also be real content."""
        for row in rows:
            for cell in filter(FORMULA_ERROR.fullmatch, row.cells):
                with self._collector.track_location(f"line {row.line}"):
                    self._collector.add_note(f"`{cell}` looks like a formula's error. Check it.")

    def _remove_comment_rows(self, rows: list[CsvRow], lines: list[str]) -> list[CsvRow]:
        for row in rows:
            if lines[row.line - 1].startswith("#") and count_nonempty_cells(row) > 1:
                with self._collector.track_location(f"line {row.line}"):
                    raise CannotImportError(
                        "It starts with `#`, so it is a comment. Put the cell in quotes."
                    )
        return [row for row in rows if not lines[row.line - 1].startswith("#")]

    def _resolve_roles(self, rows: list[CsvRow]) -> tuple[list[str], list[CsvRow]]:
        """Return the role of each column, and the `rows` below any title and header."""
        options = self._options
        header_index = None if self._anki_headers else columns.find_header_index(rows)
        title_row_count = self._count_title_rows(rows) if header_index is None else header_index
        for row in rows[:title_row_count]:
            with self._collector.track_location(f"line {row.line}"):
                self._collector.add_note(
                    f"`{' '.join(row.cells).strip()[:50]}` is taken for a title, and skipped."
                )
        names = (
            rows[title_row_count].cells
            if rows and (header_index is not None or options.has_header)
            else []
        )
        rows = rows[title_row_count + 1 :] if names else rows[title_row_count:]
        if options.columns:
            return columns.parse_columns_option(options.columns), rows
        if header_index is not None:
            roles = self._assign_roles_by_header(names, rows)
            # With choices or an image, one short instruction may be the prompt of many rows.
            if "front" in roles and not {"choice", "wrong", "image"} & set(roles):
                columns.reject_repeated_codes(rows, roles.index("front"))
            return roles, rows
        if not self._anki_headers:
            columns.reject_repeated_codes(rows, 0)
        if rows and not names and not self._anki_headers:
            columns.reject_header_without_front(rows[0])
        return self._assign_roles_by_position(rows), rows

    def _count_title_rows(self, rows: list[CsvRow]) -> int:
        """Count the leading `rows` that fill only their first cell, for a table with no header."""
        if self._anki_headers or not rows:
            return 0
        count = next((index for index, row in enumerate(rows) if any(row.cells[1:])), 0)
        return count if rows[count].line - rows[0].line <= columns.MAX_HEADER_SEARCH_ROWS else 0

    def _assign_roles_by_header(self, names: list[str], rows: list[CsvRow]) -> list[str]:
        roles = columns.detect_roles(names)
        for index, name in enumerate(names):
            if (
                self._options.correct_choice
                and name.casefold() == self._options.correct_choice.casefold()
            ):
                roles[index] = "the right choice" if roles[index] == "choice" else "right"
            elif not roles[index] and any(
                row.cells[index : index + 1] not in ([], [""]) for row in rows
            ):
                with self._collector.track_location(f"column {index + 1}"):
                    heading = " ".join(name.split())
                    message = (
                        f"`{heading}` is dropped" if heading else "It has no header, and is dropped"
                    )
                    self._collector.add_note(
                        f"{message}. --columns can keep it as one of {columns.ROLE_LIST_TEXT}."
                    )
        choice_columns = [index for index, role in enumerate(roles) if role.endswith("choice")]
        if choice_columns and not self._options.correct_choice:
            columns.reject_unknown_key_column(names, roles, rows)
        self._choice_indices = columns.compute_choice_indices(
            [names[index] for index in choice_columns]
        )
        if "the right choice" in roles:
            choice_index = self._choice_indices[
                choice_columns.index(roles.index("the right choice"))
            ]
            self._options = SpreadsheetOptions(str(choice_index + 1))
        elif (
            "right" in roles
            and self._options.correct_choice
            and not self._options.correct_choice.isdecimal()
        ):
            self._options = SpreadsheetOptions()
        return [role.removeprefix("the right ") for role in roles]

    def _assign_roles_by_position(self, rows: list[CsvRow]) -> list[str]:
        multi_cell_rows = [row for row in rows if count_nonempty_cells(row) > 1]
        if not self._anki_headers:
            columns.reject_unknown_layout(
                multi_cell_rows, has_choices=bool(self._options.correct_choice)
            )
        widths = Counter(
            max(index + 1 for index, cell in enumerate(row.cells) if cell)
            for row in multi_cell_rows
        )
        modal_width = max(widths, key=lambda width: (widths[width], -width), default=2)
        expected_width = max(2, modal_width)
        declared_roles = {
            int(number) - 1: role
            for name, role in text_headers.COLUMN_ROLES.items()
            if (number := self._anki_headers.get(f"{name} column", "").strip()).isdecimal()
            and len(number) < 4
        }
        if self._options.correct_choice:
            return ["front", *["choice"] * (max(widths, default=1) - 1)]
        if expected_width > 3 and not self._anki_headers:
            raise DrillError(
                f"The rows have {expected_width} cells and no header that drill knows. If "
                f"they are a "
                "question and its choices, say which is right, as in `--right first`. Otherwise "
                "name the columns with --columns."
            )
        padded_widths = Counter(len(row.cells) for row in rows).most_common(1)
        width = max(
            expected_width,
            *(index + 1 for index in declared_roles),
            *(padded_width for padded_width, _ in padded_widths),
            2,
        )
        default_roles = iter(["front", "back"])
        return [declared_roles.get(index) or next(default_roles, "extra") for index in range(width)]

    def _group_cells_by_role(self, roles: list[str], row: CsvRow) -> CellsByRole:
        cells: CellsByRole = {}
        for index, cell in enumerate(row.cells):
            cells.setdefault(roles[index] if index < len(roles) else "extra", []).append(cell)
        if self._choice_indices:
            choices_by_index = dict(
                zip(self._choice_indices, cells.get("choice", ()), strict=False)
            )
            cells["choice"] = [
                choices_by_index.get(index, "") for index in range(max(self._choice_indices) + 1)
            ]
        return cells

    def _select_text_format(self, *texts: str) -> str:
        html_header = self._anki_headers.get("html", "").strip().lower()
        return (
            "html"
            if html_header == "true" or (not html_header and any(map(contains_html, texts)))
            else "plain"
        )

    def _collect_tags(self, cells: CellsByRole) -> list[str]:
        tag_lists = [*cells.get("tags", []), self._anki_headers.get("tags", "")]
        tags = [
            tag
            for tag_list in tag_lists
            for tag in re.split("[,;]" if re.search("[,;]", tag_list) else r"\s", tag_list)
        ]
        return [*cells.get("category", []), self._anki_headers.get("deck", ""), *tags]

    def _add_common_fields(self, cells: CellsByRole, notes: list[str]) -> None:
        """Add the images, hints and solution of a row to the most recent draft."""
        draft = self._collector.drafts[-1]
        for name in filter(None, cells.get("image", [])):
            draft.fields["prompt"] += f"\n\n{self._collector.import_image(name)}"
        solution = [
            self._markup.convert_text(cell, self._select_text_format(cell))
            for cell in notes
            if cell
        ]
        hints = [
            self._markup.convert_text(cell, self._select_text_format(cell))
            for cell in cells.get("hint", [])
            if cell
        ]
        if hints:
            draft.fields["hints"] = hints
        draft.fields = question_fields.append_solution(draft.fields, *solution)

    def _add_choice(self, cells: CellsByRole) -> None:
        texts, correct_indices = self._key_reader.read_choices(cells, self._collector)
        answers = [
            question_fields.SourceAnswer(
                self._markup.convert_line(text, self._select_text_format(text)),
                100 if index in correct_indices else 0,
            )
            for index, text in enumerate(strip_choice_letters(texts))
            if text
        ]
        front = get_first_cell(cells, "front")
        prompt = self._markup.convert_text(front, self._select_text_format(front))
        fields = {"prompt": prompt} | question_fields.build_choice_fields(
            answers, is_multiple=len(correct_indices) > 1, collector=self._collector
        )
        self._collector.add_draft(fields, get_first_cell(cells, "id"), self._collect_tags(cells))
        self._add_common_fields(cells, cells.get("solution", []))

    def _add_cards(self, row: CsvRow, cells: CellsByRole) -> None:
        front = get_first_cell(cells, "front")
        back = get_first_cell(cells, "back") or get_first_cell(cells, "right")
        note_type = get_first_cell(cells, "notetype") or self._anki_headers.get("notetype", "")
        kind = classify_note_type(note_type)
        text_format = self._select_text_format(front, back)
        extra_cells = cells.get("extra", [])
        cards = {1: CardTemplate("{{Front}}", "{{Back}}")}
        if card_numbers := find_cloze_numbers(front):
            separator = "<p>" if text_format == "html" else "\n\n"
            cards = dict.fromkeys(
                card_numbers,
                CardTemplate("{{cloze:Front}}", f"{{{{cloze:Front}}}}{separator}{{{{Back}}}}"),
            )
        # An optional reverse card is asked for in the cell after the back.
        elif kind == "reversed" or (
            kind == "optionally reversed" and extra_cells and extra_cells.pop(0)
        ):
            cards[2] = CardTemplate("{{Back}}", "{{Front}}")
        fields = {"Front": front, "Back": back}
        if text_format == "html":
            # One side's markup must not turn the other's `x<y` into a tag.
            fields = {
                side: text
                if self._select_text_format(text) == "html"
                else html.escape(text, quote=False)
                for side, text in fields.items()
            }
        note = AnkiNote(
            fields,
            text_format,
            get_first_cell(cells, "guid"),
            self._collect_tags(cells),
            len(cards),
        )
        self._collector.expect_items(len(cards) - 1)
        for number, template in cards.items():
            with self._collector.track_item(f"line {row.line}"):
                add_card(self._markup, template, note, number)
                if row_id := get_first_cell(cells, "id"):
                    self._collector.drafts[-1].name = format_numbered_id(row_id, number)
                if kind == "custom" and not card_numbers:
                    self._collector.add_note(
                        f"The file has no templates for the note type `{note_type[:50]}`, so its "
                        "first two fields make one card. An .apkg export has Anki's own cards."
                    )
                if any(extra_cells):
                    self._collector.add_note("Cells after the back are kept as the solution.")
                self._add_common_fields(cells, cells.get("solution", []) + extra_cells)
