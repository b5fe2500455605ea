"""Rich renderables for documents. Text is never interpreted as Rich markup."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.table import Table as RichTable
from rich.text import Text

from drill.core.sanitize import strip_control_characters
from drill.document.figures import Calendar, Document, Panels, Plot, Shares, Table
from drill.document.markdown import Paragraph, Spans, TableBlock, parse_blocks, parse_inline
from drill.document.maths.grid import render_multiline_maths
from drill.document.plain import parse_table_cells
from drill.document.terminal_plots.charts import draw_calendar, draw_shares
lazy from drill.document.terminal_plots import draw_panels

_STYLES = {"strong": "bold", "em": "italic", "s": "strike", "code": "cyan"}
_COLUMN_GAP = 3
# Rich breaks a line even at a no-break space, so short maths uses this placeholder for spaces.
_SPACE_PLACEHOLDER = "\u2800"
_MAX_UNBROKEN_MATHS_LENGTH = 24


def render_rich_spans(spans: Spans, space: str = " ") -> Text:
    """Render `spans` as Rich text, replacing the spaces in short maths with `space`."""
    text = Text()
    for span in spans:
        is_short_maths = span.latex and len(span.text) <= _MAX_UNBROKEN_MATHS_LENGTH
        span_text = span.text.replace(" ", space) if is_short_maths else span.display_text
        text.append(span_text, " ".join(_STYLES[mark] for mark in span.styles) or None)
    return text


def render_rich_line(text: str) -> Text:
    """Render the inline Markdown `text` as Rich text."""
    return render_rich_spans(parse_inline(text))


@dataclass
class DocumentRenderable:
    """A Rich renderable that lays out a document for the available width."""

    document: Document
    plot_rows: int = 12

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for index, block in enumerate(self._iter_blocks()):
            if index and not (isinstance(block, Paragraph) and block.is_tight):
                yield Text()
            if isinstance(block, Paragraph):
                yield from _render_paragraph(block, console, options.max_width)
            elif isinstance(block, TableBlock):
                yield _render_table(block, options.max_width)
            elif isinstance(block, Calendar):
                yield from draw_calendar(block, options.max_width)
            elif isinstance(block, Shares):
                yield draw_shares(block, options.max_width)
            else:
                plots = block.plots if isinstance(block, Panels) else [block]
                yield from draw_panels(plots, console, options.max_width, self.plot_rows)

    def _iter_blocks(self) -> Iterator[Paragraph | TableBlock | Plot | Panels | Calendar | Shares]:
        for item in self.document:
            if isinstance(item, str):
                yield from parse_blocks(item)
            else:
                yield parse_table_cells(item) if isinstance(item, Table) else item


def _render_paragraph(paragraph: Paragraph, console: Console, width: int) -> Iterator[Text]:
    text = render_rich_spans(paragraph.spans, _SPACE_PLACEHOLDER)
    if paragraph.kind == "heading":
        text.stylize("bold")
    indent = min(paragraph.indent + {"code": 2, "maths": 4}.get(paragraph.kind, 0), width // 2)
    if paragraph.kind == "maths" and (latex := paragraph.spans[0].latex):
        # Wrapping would scramble the rows, so a table that is too wide keeps its inline form.
        multiline_maths = strip_control_characters(render_multiline_maths(latex))
        if max(map(cell_len, multiline_maths.split("\n"))) <= width - indent:
            text = Text(multiline_maths)
    for index, line in enumerate(text.wrap(console, width - indent)):
        line.rstrip()
        line.plain = line.plain.replace(_SPACE_PLACEHOLDER, " ")
        yield Text.assemble(("" if index else paragraph.marker).rjust(indent), line)


def _render_table(table_block: TableBlock, width: int) -> RenderableType:
    rows = [[render_rich_spans(cell) for cell in row] for row in table_block.rows]
    columns = [list(column) for column in zip(*rows, strict=True)]
    # Screens are short and wide, so a tall numeric table is transposed if it fits.
    transposed_width = sum(max(cell.cell_len for cell in row) + _COLUMN_GAP - 1 for row in rows)
    if table_block.is_tall_and_numeric and transposed_width <= width:
        table = RichTable.grid(padding=(0, _COLUMN_GAP - 1))
        for index in range(len(rows)):
            table.add_column(justify="right" if index else "left", style="" if index else "bold")
        for column in columns:
            table.add_row(*column)
        return table
    table = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    for header, is_numeric in zip(rows[0], table_block.numeric_columns, strict=True):
        table.add_column(header, justify="right" if is_numeric else "left", overflow="fold")
    table.show_header = any(header.plain for header in rows[0])
    for row in rows[1:]:
        table.add_row(*row)
    return table
