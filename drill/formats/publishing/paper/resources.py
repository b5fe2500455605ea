"""The images and data files of a page, each stored once however many papers show it."""

import base64
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from drill.document.html import PAGE_END, HtmlRenderer, format_page_start
from drill.formats.publishing.paper.style import PAPER_STYLE
from drill.formats.publishing.publication import check_output_size
from drill.formats.publishing.variant_data import CsvCache, format_csv_link, is_printable
from drill.questions.embedding import UrlCache, create_page_renderer
from drill.questions.variant import Variant

# Users' text cannot match, since its `<` is escaped.
_PLACEHOLDER = re.compile(r'<img src="(image-\d+)"')


class PageResources:
    """The resources of one page. Images are placeholders until `render_page` resolves them."""

    def __init__(self) -> None:
        self._image_names: dict[str, str] = {}
        self._csv_names: dict[bytes, str] = {}
        self._byte_count = 0
        self._urls = UrlCache()
        self._csv_files = CsvCache()

    def get_html(self, variant: Variant) -> HtmlRenderer:
        """Return a renderer for `variant` whose output must go through `render_page`."""
        html = create_page_renderer(variant.directory)
        with_placeholders = replace(
            html,
            get_plot_url=lambda plots: self._add_image(html.get_plot_url(plots)),
            get_image_url=lambda name: self._add_image(html.get_image_url(name)),
        )
        return self._urls.wrap_html(with_placeholders, variant.directory)

    def _add_image(self, url: str) -> str:
        if url and url not in self._image_names:
            self._byte_count += len(url)
            check_output_size(self._byte_count)
            self._image_names[url] = f"image-{len(self._image_names) + 1}"
        return self._image_names.get(url, "")

    def attach_csv(self, variant: Variant) -> str:
        """Return a link to `variant.data`, whose file is at the page's end if it is not printed."""
        content = self._csv_files.get_content(variant)
        if is_printable(variant):
            return format_csv_link(_encode_csv_url(content))
        name = self._csv_names.setdefault(content, f"data-{len(self._csv_names) + 1}.csv")
        return f'<p class="data"><small>The file is <a href="#{name}">{name}</a>.</small></p>'

    def render_page(self, title: str, fragments: Sequence[str]) -> Iterator[str]:
        """Yield the page in chunks, with the HTML `fragments` as its body.

        An image that is shown more than once becomes the content of a CSS class.
        """
        urls = {name: url for url, name in self._image_names.items()}
        use_counts: Counter[str] = Counter()
        for fragment, repeat_count in Counter(fragments).items():
            for name in _PLACEHOLDER.findall(fragment):
                use_counts[name] += repeat_count

        def resolve_placeholder(match: re.Match[str]) -> str:
            name = match[1]
            return f'<img class="{name}"' if use_counts[name] > 1 else f'<img src="{urls[name]}"'

        yield format_page_start(title, PAPER_STYLE)
        for fragment in fragments:
            yield _PLACEHOLDER.sub(resolve_placeholder, fragment)
        for content, name in self._csv_names.items():
            link = f'<a id="{name}" href="{_encode_csv_url(content)}" download="{name}">'
            yield f'\n<p class="file">{link}Download {name}</a></p>'
        yield "\n<style>"
        for name, use_count in use_counts.items():
            if use_count > 1:
                yield f'.{name} {{ content: url("{urls[name]}") }}\n'
        yield f"</style>{PAGE_END}"


def _encode_csv_url(content: bytes) -> str:
    return f"data:text/csv;base64,{base64.b64encode(content).decode()}"
