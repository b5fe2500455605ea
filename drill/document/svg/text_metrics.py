"""Measurement, wrapping and rendering of SVG text."""

from collections.abc import Iterator
from functools import cache, lru_cache
from html import escape
from pathlib import Path
from unicodedata import east_asian_width

from PIL import ImageFont

from drill.core.sanitize import sanitize_line
from drill.document.svg.shapes import format_coordinate, render_element

# drill bundles the font, so that a PNG has its labels even on a machine that has no fonts.
FONT_FILE = Path(__file__).with_name("DejaVuSans.ttf")
# DejaVu Sans is wide, so text measured in it still fits in a browser's fallback font.
FONT_FAMILY = "DejaVu Sans, sans-serif"
FONT_SIZE = 12
TITLE_FONT_SIZE = 14
SMALL_FONT_SIZE = 10.5
LINE_HEIGHT = 15
# The distance from the vertical centre of a digit to its baseline.
BASELINE_OFFSET = 4
_REFERENCE_FONT_SIZE = 1000


@cache
def _load_font() -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT_FILE, _REFERENCE_FONT_SIZE, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def _measure_character_ems(character: str) -> float:
    # The font has no Chinese, Japanese or Korean, whose characters are square in any font.
    if east_asian_width(character) in ("W", "F"):
        return 1
    return _load_font().getlength(character) / _REFERENCE_FONT_SIZE


def measure_text_width(text: str, size: float = FONT_SIZE) -> float:
    """Return the width in pixels of `text` at the font `size`."""
    return size * sum(map(_measure_character_ems, text))


def wrap_text(text: str, max_width: float, size: float = FONT_SIZE) -> list[str]:
    """Wrap `text` into lines of at most `max_width` pixels, splitting longer words."""
    lines: list[str] = []
    for word in sanitize_line(text).split():
        if lines and measure_text_width(extended_line := f"{lines[-1]} {word}", size) <= max_width:
            lines[-1] = extended_line
        else:
            lines += _split_word(word, max_width, size)
    return lines


def _split_word(word: str, max_width: float, size: float) -> Iterator[str]:
    fragment = ""
    for character in word:
        if fragment and measure_text_width(fragment + character, size) > max_width:
            yield fragment
            fragment = ""
        fragment += character
    yield fragment


def replace_minus_signs(text: str) -> str:
    """Replace each hyphen in `text` with the Unicode minus sign."""
    return text.replace("-", "−")


def render_text_element(label: str, x: float, y: float, angle: float = 0) -> str:
    """Render a `text` element with its baseline at `y`, rotated `angle` degrees anticlockwise."""
    content = escape(sanitize_line(label), quote=False)
    if angle:
        transform = f"translate({format_coordinate(x)} {format_coordinate(y)})rotate({-angle})"
        return render_element("text", content, transform=transform)
    return render_element("text", content, x=x, y=y)


def render_text_lines(
    lines: list[str], x: float, y: float, spacing: float = LINE_HEIGHT
) -> list[str]:
    """Render one `text` element for each of `lines`, `spacing` pixels apart."""
    return [render_text_element(line, x, y + row * spacing) for row, line in enumerate(lines)]
