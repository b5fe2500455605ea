"""HTML rendering of documents. The output loads no resources and runs no scripts."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from typing import NamedTuple

from drill.core.sanitize import strip_control_characters
from drill.document.figures import Calendar, Document, Figure, Panels, Plot, Shares
from drill.document.markdown import Paragraph, Span, Spans, TableBlock, parse_blocks, parse_inline
from drill.document.maths.mathml import render_mathml
from drill.document.plain import describe_figure, parse_table_cells
lazy from drill.document.svg import render_svg

_INLINE_TAGS = {"strong", "em", "s", "code"}


def escape_html_text(text: str) -> str:
    """Strip control characters from `text` and escape it for HTML."""
    return escape(strip_control_characters(text))


class ImageFile(NamedTuple):
    """The bytes of an image and its media subtype, such as "png"."""

    content: bytes
    media_subtype: str


def encode_data_url(file: ImageFile) -> str:
    """Encode `file` as a base64 data URL."""
    return f"data:image/{file.media_subtype};base64,{base64.b64encode(file.content).decode()}"


def _encode_plots_as_url(plots: list[Plot]) -> str:

    return encode_data_url(ImageFile(render_svg(plots).encode(), "svg+xml"))


def _render_maths_span(span: Span) -> str:
    return render_mathml(span.latex) or escape(span.text)


@dataclass(frozen=True)
class HtmlRenderer:
    """A renderer of documents as HTML, with hooks for plots, maths and images.

    `get_plot_url` returns the URL of a plot's image, and `render_maths` the markup of a maths span.
    `get_image_url` returns the URL of a bank's image by name. If that is empty, the description is
    shown.
    """

    get_plot_url: Callable[[list[Plot]], str] = _encode_plots_as_url
    render_maths: Callable[[Span], str] = _render_maths_span
    get_image_url: Callable[[str], str] = lambda name: ""

    def render_inline(self, text: str) -> str:
        """Render the inline Markdown `text` as HTML."""
        return self._render_spans(parse_inline(text))

    def render_document(self, document: Document) -> str:
        """Render `document` as an HTML fragment."""
        fragments = []
        for item in document:
            parsed_blocks = parse_blocks(item) if isinstance(item, str) else [item]
            fragments += [self._render_block(block) for block in parsed_blocks]
        return "\n".join(fragments)

    def _render_span(self, span: Span) -> str:
        if span.latex:
            return self.render_maths(span)
        if span.image is not None and (url := self.get_image_url(span.image)):
            return f'<img src="{escape(url)}" alt="{escape(span.description)}">'
        return escape(span.display_text).replace("\n", "<br>")

    def _render_spans(self, spans: Spans) -> str:
        fragments = []
        for span in spans:
            markup = self._render_span(span)
            for tag in sorted(span.styles & _INLINE_TAGS):
                markup = f"<{tag}>{markup}</{tag}>"
            fragments.append(markup)
        return "".join(fragments)

    def _render_block(self, block: Paragraph | TableBlock | Figure) -> str:
        match block:
            case Paragraph(kind="heading"):
                return f"<h3>{self._render_spans(block.spans)}</h3>"
            case Paragraph(kind="code"):
                return f"<pre>{escape(block.spans[0].text)}</pre>"
            case Paragraph():
                text = escape(block.marker) + self._render_spans(block.spans)
                return f"<p{_format_style_attribute(block)}>{text}</p>"
            case TableBlock():
                rows = [[self._render_spans(cell) for cell in row] for row in block.rows]
                if block.is_tall_and_numeric and len(rows) <= 13:
                    columns = [list(column) for column in zip(*rows, strict=True)]
                    return _render_table(columns, [True] * len(rows), is_transposed=True)
                return _render_table(rows, block.numeric_columns)
            case Plot() | Panels():
                url = self.get_plot_url(block.plots if isinstance(block, Panels) else [block])
                return f'<p><img src="{url}" alt="{escape(describe_figure(block))}"></p>'
            case Calendar():
                return _render_calendar(block)
            case Shares():
                return _render_shares(block)
        return self._render_block(parse_table_cells(block))


def _format_style_attribute(paragraph: Paragraph) -> str:
    styles = []
    if paragraph.kind == "maths":
        styles.append("text-align:center;--displayed:normal")
    if paragraph.indent:
        styles.append(f"margin:.2em 0 .2em {paragraph.indent * 0.7:.1f}em")
    if paragraph.marker:
        styles.append(f"text-indent:-{len(paragraph.marker) * 0.35:.2f}em")
    return f' style="{";".join(styles)}"' if styles else ""


def _should_prevent_wrapping(cell: str) -> bool:
    """Return whether `cell` is a short date, interval or name, which should not wrap."""
    return len(cell) <= 24 and ("-" in cell or " " in cell)


def _render_table(
    rows: list[list[str]], numeric_columns: list[bool], *, is_transposed: bool = False
) -> str:
    """Render `rows` as a table.

    The headers are the first row or, if transposed, the first column.
    """

    def render_cell(html: str, column: int, *, is_header: bool) -> str:
        tag = "th" if is_header or (is_transposed and column == 0) else "td"
        if _should_prevent_wrapping(html):
            html = f'<span style="white-space:nowrap">{html}</span>'
        alignment = "right" if numeric_columns[column] else "left"
        return f'<{tag} style="text-align:{alignment}">{html}</{tag}>'

    def render_row(cells: list[str], *, is_header: bool) -> str:
        cells_html = "".join(
            render_cell(html, column, is_header=is_header) for column, html in enumerate(cells)
        )
        return f"<tr>{cells_html}</tr>"

    head = (
        ""
        if is_transposed or not any(rows[0])
        else f"<thead>{render_row(rows[0], is_header=True)}</thead>"
    )
    body = "\n".join(
        render_row(cells, is_header=False) for cells in (rows if is_transposed else rows[1:])
    )
    return f'<table cellpadding="4">{head}<tbody>{body}</tbody></table>'


def _render_calendar(calendar: Calendar) -> str:
    shades = ("#e8ebee", "#b7dfc0", "#74c08a", "#35995a", "#14653a")
    elements = []
    for week_index, week in enumerate(calendar.list_recent_weeks(53)):
        left = 30 + 14 * week_index
        if week[0].day <= 7:
            elements.append(f'<text x="{left}" y="10">{week[0]:%b}</text>')
        elements += [
            f'<rect x="{left}" y="{16 + 14 * day.weekday()}" width="12" height="12" rx="2" '
            f'fill="{shades[calendar.compute_shade_level(day)]}"><title>{day}: '
            f"{calendar.counts.get(day, 0)}"
            "</title></rect>"
            for day in week
        ]
    weekday_labels = (
        f'<text y="{26 + 28 * index}">{name}</text>'
        for index, name in enumerate(["Mon", "Wed", "Fri", "Sun"])
    )
    return (
        f'<svg viewBox="0 0 790 116" font-size="10" fill="#555" role="img" '
        f'aria-label="{describe_figure(calendar)}">{"".join([*weekday_labels, *elements])}</svg>'
    )


def _render_shares(shares: Shares) -> str:
    def render_interval(low: float, estimate: float, high: float) -> str:
        return (
            '<svg viewBox="-3 0 106 6" width="190" aria-hidden="true">'
            '<path d="M0 3H100" stroke="#ccd" stroke-width=".5"/>'
            f'<path d="M{100 * low:.1f} 3H{100 * high:.1f}" stroke="#0072b2" stroke-width="1.4"/>'
            f'<circle cx="{100 * estimate:.1f}" cy="3" r="2.2" fill="#0072b2"/></svg>'
        )

    rows = [
        [
            escape_html_text(row.label),
            render_interval(row.low, row.estimate, row.high),
            *row.formatted_values,
        ]
        for row in shares.rows
    ]
    return _render_table(
        [[shares.heading, "0 to 100%", *shares.headers[1:]], *rows], [False] * 2 + [True] * 3
    )


BASE_CSS = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2329; background: #fff;
       max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { font-size: 1.7rem; line-height: 1.2; margin-bottom: .2rem }
h2, h3 { font-size: 1.15rem; margin: 1.8rem 0 .4rem; break-after: avoid }
p { margin: .55rem 0 }
img, svg { max-width: 100%; vertical-align: middle }
code, pre { font-size: .9em; background: #f1f3f5; border-radius: 3px; padding: .1em .25em }
pre { white-space: pre-wrap; padding: .5em }
math { font-size: 1.05em; math-style: var(--displayed, compact);
       font-family: "Latin Modern Math", "STIX Two Math", "Cambria Math", "DejaVu Math TeX Gyre",
                    math }
table { border-collapse: collapse; margin: .6rem 0; font-size: .9em;
        font-variant-numeric: tabular-nums }
th, td { padding: .2rem .7rem; border-bottom: 1px solid #dde1e5; vertical-align: top }
tr { break-inside: avoid }
@page { margin: 16mm }
@media print {
  body { font-size: 10.5pt; margin: 0; max-width: none }
  table { font-size: 8.5pt }
  th, td { padding: .15rem .4rem }
}
"""


PAGE_END = "\n</body>\n</html>\n"


def render_html_page(title: str, body: str, extra_css: str = "") -> str:
    """Return a complete HTML page with `title`, the markup `body` and `extra_css`."""
    return format_page_start(title, extra_css) + body + PAGE_END


def format_page_start(title: str, extra_css: str = "") -> str:
    """Return a page up to its body's content.

    Its security policy blocks scripts and requests, should escaping ever fail.
    """
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape_html_text(title)}</title>
<style>{BASE_CSS}{extra_css}</style>
</head>
<body>
"""


def render_report_page(title: str, document: Document) -> str:
    """Render `document` as a complete HTML page headed by `title`."""
    return render_html_page(
        title, f"<h1>{escape_html_text(title)}</h1>\n{HtmlRenderer().render_document(document)}"
    )
