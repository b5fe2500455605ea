"""Rendering of a variant's data for use without a scratchpad: inline, or attached if it is long."""

import hashlib
import io
import pickle
import re
from collections.abc import Callable, Iterator

from drill.document.figures import Document, Table, collect_markdown_texts
from drill.document.html import escape_html_text
from drill.document.markdown import Spans, TableBlock, parse_blocks
from drill.document.plain import render_plain_line
from drill.formula.display import format_number
from drill.formula.values import count_elements as count_values
from drill.questions.data_file import Columns, convert_columns, get_arrays, write_data
from drill.questions.variant import Variant

MAX_PRINTED_VALUES = 1200
MAX_VALUES_WITHOUT_CSV = 12
# The maximum width, in characters, of a table on a printed page.
_MAX_TABLE_CHARACTERS = 100
_NUMBER = re.compile(r"-?\d*\.?\d+")


def is_printable(variant: Variant) -> bool:
    """Return whether the data of `variant` has at most `MAX_PRINTED_VALUES` values."""
    return sum(map(count_values, variant.data.values())) <= MAX_PRINTED_VALUES


def hash_data(variant: Variant) -> bytes:
    """Return a digest that two variants share only if their data is exactly the same."""
    return hashlib.sha256(pickle.dumps(get_arrays(variant.data))).digest()


class CsvCache:
    """A cache of CSV content, shared by all the variants that have the same data."""

    def __init__(self) -> None:
        self._contents: dict[bytes, bytes] = {}

    def get_content(self, variant: Variant) -> bytes:
        if (digest := hash_data(variant)) not in self._contents:
            write_data(stream := io.StringIO(), convert_columns(get_arrays(variant.data)))
            self._contents[digest] = stream.getvalue().encode()
        return self._contents[digest]


def format_csv_link(url: str) -> str:
    """Return an HTML paragraph with a download link to the CSV file at `url`."""
    return f'<p class="file"><a href="{url}" download="data.csv">The data as CSV</a></p>'


def render_data_html(
    variant: Variant, attach_csv: Callable[[], str], *, inline: bool = True
) -> str:
    """Render `variant.data`. Lists are written out only if `inline` and `is_printable` are true.

    `attach_csv` stores the CSV file and returns the HTML of a link to it.
    """
    inline = inline and is_printable(variant)
    arrays = get_arrays(variant.data)
    lists = {name: array for name, array in arrays.items() if len(array) != 1}
    scalars = convert_columns({name: array for name, array in arrays.items() if name not in lists})
    scalar_lines = [
        _render_assignment(name, _format_values(values))
        for name, values in scalars.items()
        if _is_named_in_prompt(name, variant) or not _is_data_in_prompt({name: values}, variant)
    ]
    lines = ["; ".join(scalar_lines)] if scalar_lines else []
    tables: list[str] = []
    if inline:
        for group in _group_by_length(convert_columns(lists)):
            if _is_data_in_prompt(group, variant):
                continue
            if len(group) > 1:
                tables += _render_tables(group)
            else:
                lines += [
                    _render_assignment(name, _format_values(values))
                    for name, values in group.items()
                ]
    else:
        lines += [
            _render_assignment(name, f"{len(array):,} values, in the CSV file")
            for name, array in lists.items()
        ]
    fragments = [*(f'<p class="data"><small>{line}</small></p>' for line in lines), *tables]
    if any(len(array) > MAX_VALUES_WITHOUT_CSV or not inline for array in lists.values()):
        fragments.append(attach_csv())
    return "\n".join(fragments)


def _format_value(value: object) -> str:
    if value is None:
        return "NA"
    return format_number(value) if isinstance(value, float) else str(value)


def _format_values(values: list[object]) -> str:
    return ", ".join(map(_format_value, values))


def _render_assignment(name: str, value_text: str) -> str:
    return f"<code>{escape_html_text(name)}</code> = {escape_html_text(value_text)}"


def _group_by_length(lists: Columns) -> list[Columns]:
    """Group `lists` by length, since lists of equal length may be paired and must be aligned."""
    groups: dict[int, Columns] = {}
    for name, values in lists.items():
        groups.setdefault(len(values), {})[name] = values
    return list(groups.values())


def _render_tables(group: Columns) -> Iterator[str]:
    """Yield tables with a row for each list in `group`, split by columns to fit the page width."""
    rows = {name: [*map(_format_value, values)] for name, values in group.items()}
    max_cell_width = max(len(cell) for cells in rows.values() for cell in cells)
    available_width = _MAX_TABLE_CHARACTERS - max(map(len, rows))
    length = len(next(iter(rows.values())))
    column_count = max(1, available_width // (max_cell_width + 2))
    for start in range(0, length, column_count):
        rows_html = "".join(
            _render_row(name, cells[start : start + column_count]) for name, cells in rows.items()
        )
        yield f'<table class="data" cellpadding="4" style="text-align:right">{rows_html}</table>'


def _render_row(name: str, cells: list[str]) -> str:
    values = "".join(f"<td>{escape_html_text(cell)}</td>" for cell in cells)
    return f"<tr><th><code>{escape_html_text(name)}</code></th>{values}</tr>"


def _is_named_in_prompt(name: str, variant: Variant) -> bool:
    """Return whether a prompt refers to `name`. If so, its value must be listed under that name."""
    prompts = sum((part.prompt for part in variant.parts), variant.prompt)
    return any(
        re.search(rf"[`$]{re.escape(name)}[`$]", text) for text in collect_markdown_texts(prompts)
    )


def _is_data_in_prompt(group: Columns, variant: Variant) -> bool:
    """Return whether the prompt has every value of `group` at full precision, as the key
    requires.
    """
    # A later part's prompt does not count: Canvas shows each part without those after it.
    sequences = [
        _serialize_for_comparison(sequence)
        for sequence in _iter_value_sequences(variant.prompt + variant.parts[0].prompt)
    ]
    expected_sequences = (
        _serialize_for_comparison([*map(_format_value, values)]) for values in group.values()
    )
    return all(
        any(expected in sequence for sequence in sequences) for expected in expected_sequences
    )


def _iter_value_sequences(document: Document) -> Iterator[list[str]]:
    """Yield each table row, table column and paragraph's list of numbers in `document`."""
    for node in document:
        if isinstance(node, Table):
            yield from _list_rows_and_columns([[*map(render_plain_line, row)] for row in node.rows])
        elif isinstance(node, str):
            for block in parse_blocks(node):
                if isinstance(block, TableBlock):
                    yield from _list_rows_and_columns(
                        [[*map(_join_spans, row)] for row in block.rows]
                    )
                else:
                    yield _NUMBER.findall(_join_spans(block.spans))


def _join_spans(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def _list_rows_and_columns(rows: list[list[str]]) -> list[list[str]]:
    return [*rows, *map(list, zip(*rows, strict=True))]


def _serialize_for_comparison(cells: list[str]) -> str:
    """Join `cells` into one string for substring search, normalising numbers so that 2.50
    equals 2.5.
    """
    texts = (str(float(cell)) if _NUMBER.fullmatch(cell) else cell for cell in cells)
    return "\0" + "\0".join(texts) + "\0"
