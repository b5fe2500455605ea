"""HTML renderers that embed a variant's plots and its bank's images."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from html import escape
from pathlib import Path

from drill.bank.images import read_image
from drill.core.errors import DrillError
from drill.document.figures import Document, Plot, collect_markdown_texts
from drill.document.html import HtmlRenderer, ImageFile, encode_data_url
from drill.document.markdown import Span, iter_images
from drill.questions.variant import Variant
lazy from drill.document.svg import render_png


def _attach_image(directory: Path, attach: Callable[[ImageFile], str], name: str) -> str:
    """Return the URL of image `name`, or "" if it is invalid, so that its alt text is shown."""
    try:
        return attach(read_image(directory, name))
    except DrillError:
        return ""


def iter_image_warnings(variant: Variant, document: Document | None = None) -> Iterator[str]:
    """Yield a warning for each invalid image in `document`, or by default in all of `variant`."""
    for name in _get_image_names(variant, document):
        yield from _check_image(variant.id, variant.directory, name)


def collect_image_warnings(variants: Iterable[Variant]) -> list[str]:
    """Return the image warnings of all `variants`, reading each question's images once."""
    images = dict.fromkeys(
        (variant.id, variant.directory, name)
        for variant in variants
        for name in _get_image_names(variant)
    )
    return [warning for image in images for warning in _check_image(*image)]


def _get_image_names(variant: Variant, document: Document | None = None) -> list[str]:
    if document is None:
        document = sum(variant.hints, variant.prompt + variant.solution)
        for part in variant.parts:
            document += part.prompt + part.options_document + part.model_answer
    return [name for text in collect_markdown_texts(document) for name, _ in iter_images(text)]


def _check_image(question_id: str, directory: Path, name: str) -> Iterator[str]:
    try:
        read_image(directory, name)
    except DrillError as error:
        yield f"{question_id}: an image is replaced by its description. {error}"


class UrlCache:
    """A cache of plot and image URLs, for a file that shows the same one many times."""

    def __init__(self) -> None:
        self._plot_urls: dict[str, str] = {}
        self._image_urls: dict[tuple[Path, str], str] = {}

    def wrap_html(self, html: HtmlRenderer, directory: Path) -> HtmlRenderer:
        """Return `html` with its URLs cached. `directory` is the one that it reads images from."""

        def get_plot_url(plots: list[Plot]) -> str:
            if (key := repr(plots)) not in self._plot_urls:
                self._plot_urls[key] = html.get_plot_url(plots)
            return self._plot_urls[key]

        def get_image_url(name: str) -> str:
            if (key := (directory, name)) not in self._image_urls:
                self._image_urls[key] = html.get_image_url(name)
            return self._image_urls[key]

        return replace(html, get_plot_url=get_plot_url, get_image_url=get_image_url)


def create_page_renderer(directory: Path) -> HtmlRenderer:
    """Create a renderer for a self-contained page, which inlines images from `directory`."""
    return HtmlRenderer(get_image_url=partial(_attach_image, directory, encode_data_url))


def create_platform_renderer(variant: Variant, attach: Callable[[ImageFile], str]) -> HtmlRenderer:
    """Create a renderer for a learning platform, which typesets LaTeX and stores attachments.

    `attach` receives each plot and image, and returns its URL.
    """

    def attach_plot(plots: list[Plot]) -> str:
        return attach(ImageFile(render_png(plots), "png"))

    return HtmlRenderer(
        attach_plot, _format_mathjax, partial(_attach_image, variant.directory, attach)
    )


def create_text_renderer() -> HtmlRenderer:
    """Create a learning platform's renderer for text that has no variant, and so no attachments."""
    return HtmlRenderer(render_maths=_format_mathjax)


def _format_mathjax(span: Span) -> str:
    return rf"\({escape(span.latex.strip())}\)"
