"""Documents as plain text, for screen readers, JSON and exports. A plot becomes its numbers."""

from drill.core.sanitize import sanitize_line
from drill.document.figures import Calendar, Document, Figure, Panels, Shares, Table
from drill.document.markdown import Paragraph, Spans, TableBlock, parse_blocks, parse_inline
from drill.document.plot_description import describe_plot


def _join_spans(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def render_plain_line(text: str) -> str:
    """Render the inline Markdown `text` as plain text."""
    return _join_spans(parse_inline(text))


def render_plain_text(document: Document) -> str:
    """Render `document` as plain text, with a description of each figure."""
    fragments = []
    for item in document:
        if not isinstance(item, str):
            fragments.append(f"\n\n{describe_figure(item)}")
            continue
        for block in parse_blocks(item):
            separator = "\n" if isinstance(block, Paragraph) and block.is_tight else "\n\n"
            fragments.append(separator + _render_block(block))
    return "".join(fragments).strip("\n")


def _render_block(block: Paragraph | TableBlock) -> str:
    if isinstance(block, TableBlock):
        return "\n".join(" | ".join(map(_join_spans, row)) for row in block.rows)
    text = _join_spans(block.spans).replace("\n", "\n" + " " * block.indent)
    return block.marker.rjust(block.indent) + text


def describe_figure(figure: Figure) -> str:
    """Return the data of `figure` as plain text."""
    if isinstance(figure, Table):
        return _render_block(parse_table_cells(figure))
    if isinstance(figure, Calendar):
        weekly_day_counts = [
            sum(day in figure.counts for day in week) for week in figure.list_recent_weeks(8)
        ]
        return (
            f"Days studied each week, ending with this one: "
            f"{', '.join(map(str, weekly_day_counts))}."
        )
    if isinstance(figure, Shares):
        rows = [
            figure.headers,
            *([sanitize_line(row.label), *row.formatted_values] for row in figure.rows),
        ]
        return "\n".join(map(" | ".join, rows))
    if isinstance(figure, Panels):
        return "\n\n".join(map(describe_figure, figure.plots))
    return describe_plot(figure.map_texts(render_plain_line))


def parse_table_cells(table: Table) -> TableBlock:
    """Parse the Markdown cells of `table` into a `TableBlock`."""
    return TableBlock(
        [[parse_inline(cell) for cell in row] for row in (table.headers, *table.rows)],
        table.upright,
    )
