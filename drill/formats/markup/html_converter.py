"""Conversion of HTML to Markdown that preserves the displayed content."""

import re
from itertools import product, takewhile
from typing import Any

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement
from markdownify import MarkdownConverter

from drill.document.markdown import escape_markdown
from drill.document.maths.symbols import SCRIPT_CHARACTERS
from drill.formats.importing.drafts import DraftCollector
from drill.formats.markup.emphasis import (
    LINE_BREAK,
    partition_whitespace,
    resolve_emphasis,
    wrap_emphasis,
)
from drill.formats.markup.hidden_text import HIDDEN_CONTENT_HINT, remove_hidden_elements

_EMPHASIS_DELIMITERS = {
    "b": "**",
    "strong": "**",
    "i": "*",
    "em": "*",
    "s": "~~",
    "del": "~~",
    "strike": "~~",
}
_MAX_CELL_SPAN = 50
# Elements whose end tag is optional, and their containers.
_OPTIONAL_END_TAGS = [(["li"], ["ul", "ol"]), (["tr"], ["table"]), (["td", "th"], ["tr"])]


class HtmlConverter(MarkdownConverter):
    """An HTML-to-Markdown converter. markdownify finds each `convert_TAG` method by its name."""

    def __init__(self, collector: DraftCollector) -> None:
        super().__init__(
            heading_style="atx",
            bullets="-",
            wrap=True,
            wrap_width=None,
        )
        self._collector = collector
        self._cell_texts: dict[int, str] = {}

    def to_markdown(self, source: str) -> str:
        """Convert the HTML `source` to Markdown in which each line break is a `LINE_BREAK`."""
        # The empty element suppresses BeautifulSoup's warning about text that resembles a file
        # name.
        page = BeautifulSoup(f"{source}<i></i>", "html.parser")
        hidden_texts = remove_hidden_elements(page) if HIDDEN_CONTENT_HINT.search(source) else []
        for hidden_text in hidden_texts:
            if text := " ".join(re.sub("\ue000\\d+\ue001", "", hidden_text).split()):
                self._collector.add_note(f"Hidden text is dropped: `{text[:50]}`.")
        if re.search("<(?:li|t[rdh])", source, re.IGNORECASE):
            _close_unclosed_elements(page)
        _normalize_spaces(page)
        self._cell_texts.clear()
        return resolve_emphasis(self.convert_soup(page))

    def escape(self, text: str, parent_tags: Any = None) -> str:
        return escape_markdown(text)

    def _replace_media(self, element: Any, media_type: str) -> str:
        source_element = element.find("source")
        source = (
            element.get("src")
            or element.get("data")
            or (source_element and source_element.get("src"))
            or ""
        )
        name = "" if source.startswith("data:") else source.rpartition("/")[2][:80]
        placeholder = self._collector.drop_media(media_type, name or "embedded")
        description = " ".join((element.get("alt") or "").split())
        return escape_markdown(
            f"{placeholder[:-1]}, {description}]"
            if description and description != name
            else placeholder
        )

    def convert_img(self, element: Any, text: str, parent_tags: Any) -> str:
        return self._collector.import_image(element.get("src") or "", element.get("alt") or "")

    def convert_audio(self, element: Any, text: str, parent_tags: Any) -> str:
        return self._replace_media(element, "media")

    convert_svg = convert_img
    convert_video = convert_audio
    convert_object = convert_audio
    convert_embed = convert_audio
    convert_iframe = convert_audio

    def convert_a(self, element: Any, text: str, parent_tags: Any) -> str:
        url = element.get("href") or ""
        if url.startswith(("@@PLUGINFILE@@", "data:")):
            name = "embedded" if url.startswith("data:") else url.rpartition("/")[2][:80]
            return f"{text} {escape_markdown(self._collector.drop_media('file', name))}"
        is_web = url.startswith(("http:", "https:")) and url != element.get_text()
        return f"{text} ({escape_markdown(url)})" if is_web else text

    def convert_sup(self, element: Any, text: str, parent_tags: Any) -> str:
        operator = "^" if element.name == "sup" else "_"
        content = text.strip().replace("\\-", "-").replace("-", "−")
        if all(character in SCRIPT_CHARACTERS[operator] for character in content):
            return "".join(SCRIPT_CHARACTERS[operator][character] for character in content)
        return operator + (content if content.isalnum() else f"({content})")

    convert_sub = convert_sup

    def convert_span(self, element: Any, text: str, parent_tags: Any) -> str:
        has_overline = "overline" in (element.get("style") or "")
        return re.sub(r"[^\W_]", "\\g<0>\u0304", text) if has_overline else text

    def convert_ol(self, element: Any, text: str, parent_tags: Any) -> str:
        if element.get("type", "1") != "1":
            self._collector.add_note(
                "A lettered list is now numbered. Check what refers to its items."
            )
        return str(self.convert_list(element, text, parent_tags))  # type: ignore[attr-defined]

    def convert_script(self, element: Any, text: str, parent_tags: Any) -> str:
        self._collector.add_note("A script is dropped: a bank cannot run code.")
        return ""

    def convert_b(self, element: Any, text: str, parent_tags: Any) -> str:
        if {"_noformat", "sup", "sub"} & parent_tags:
            return text
        return wrap_emphasis(text, _EMPHASIS_DELIMITERS[element.name])

    convert_strong = convert_b
    convert_i = convert_b
    convert_em = convert_b
    convert_s = convert_b
    convert_del = convert_b
    convert_strike = convert_b

    def convert_br(self, element: Any, text: str, parent_tags: Any) -> str:
        if "pre" in parent_tags:
            return f"\n{text}"
        return f" {text}" if {"_inline", "_noformat"} & parent_tags else LINE_BREAK + text

    def convert_li(self, element: Any, text: str, parent_tags: Any) -> str:
        return str(super().convert_li(element, partition_whitespace(text)[1], parent_tags))  # type: ignore[misc]

    def convert_div(self, element: Any, text: str, parent_tags: Any) -> str:
        if "pre" in parent_tags:
            return f"{text}\n"
        content = partition_whitespace(text)[1]
        return f" {content} " if "_inline" in parent_tags else f"\n\n{content}\n\n"

    convert_p = convert_div
    convert_center = convert_div
    convert_figure = convert_div
    convert_address = convert_div
    convert_dd = convert_div
    convert_dt = convert_div
    convert_details = convert_div
    convert_summary = convert_div
    convert_header = convert_div
    convert_footer = convert_div
    convert_aside = convert_div
    convert_main = convert_div
    convert_fieldset = convert_div
    convert_legend = convert_div

    def convert_rt(self, element: Any, text: str, parent_tags: Any) -> str:
        return f"({text})"

    def convert_td(self, element: Any, text: str, parent_tags: Any) -> str:
        if not (element.parent.name == "tr" and element.find_parent("table")):
            return f" {text} "
        self._cell_texts[id(element)] = " ".join(text.split())
        return ""

    convert_th = convert_td

    def convert_tr(self, element: Any, text: str, parent_tags: Any) -> str:
        return text

    def convert_table(self, element: Any, text: str, parent_tags: Any) -> str:
        """Render a Markdown table. `convert_td` stored the cells, so `text` is only the caption."""
        rows = _build_grid(element, self._cell_texts)
        if "_inline" in parent_tags:
            return f" {text.strip()} " + "; ".join(", ".join(row) for row in rows) + " "
        titles = [text.strip()]
        width = max(map(len, rows), default=0)
        has_title = element.tr and len(element.tr.find_all(["td", "th"])) == 1
        if has_title and len(rows) > 1 and width > 1 and not any(rows[0][1:]):
            titles.append(rows.pop(0)[0])
        cells = [[cell.replace("|", r"\|") for cell in row] for row in rows]
        if cells:
            cells.insert(1, ["---"] * width)
        lines = ["| " + " | ".join(row + [""] * (width - len(row))) + " |" for row in cells]
        return "\n\n".join(["", *titles, "\n".join(lines), ""])


def _close_unclosed_elements(page: BeautifulSoup) -> None:
    """Close each list item or cell at the next one, as a browser does. The parser nests them."""
    for names, containers in _OPTIONAL_END_TAGS:
        for element in page.find_all(names):
            ancestor = element.find_parent(names + containers)
            if ancestor and ancestor.name in names:
                ancestor.insert_after(*_list_following_nodes(element, ancestor))


def _list_following_nodes(element: Tag, ancestor: Tag) -> list[PageElement]:
    """Return `element` and all the nodes that follow it inside `ancestor`."""
    containers = takewhile(lambda container: container is not ancestor, [element, *element.parents])
    return [element, *(node for container in containers for node in container.next_siblings)]


def _normalize_spaces(page: BeautifulSoup) -> None:
    """Replace no-break spaces, and strip spaces at line starts, where they would mask a `-` or
    `1.`.
    """
    is_line_start = False
    for node in list(page.descendants):
        if isinstance(node, Tag):
            is_line_start = node.name == "br" or (is_line_start and node.name != "img")
        elif type(node) is NavigableString:
            text = node.replace("\u00a0", " ")
            if is_line_start:
                text = text.lstrip()
                is_line_start = not text
            if text != node and all(parent.name != "pre" for parent in node.parents):
                node.replace_with(text)


def _parse_cell_span(cell: Tag, attribute: str) -> int:
    value = str(cell.get(attribute, "")).strip()
    return min(int(value), _MAX_CELL_SPAN) if re.fullmatch("[1-9][0-9]{0,3}", value) else 1


def _build_grid(table: Tag, texts: dict[int, str]) -> list[list[str]]:
    """Return the rows of `table`.

    A spanning cell is padded with empty cells, to keep columns aligned.
    """
    rows: list[list[str]] = []
    spanned_cells: set[tuple[int, int]] = set()
    direct_rows = (row for row in table.find_all("tr") if row.find_parent("table") is table)
    for row_index, element in enumerate(direct_rows):
        row: list[str] = []
        for cell in element.find_all(["td", "th"], recursive=False):
            while (row_index, len(row)) in spanned_cells:
                row.append("")
            width = _parse_cell_span(cell, "colspan")
            height = _parse_cell_span(cell, "rowspan")
            spanned_cells.update(
                product(range(row_index + 1, row_index + height), range(len(row), len(row) + width))
            )
            row += [texts[id(cell)], *[""] * (width - 1)]
        if any(row):
            rows.append(row)
    return rows
