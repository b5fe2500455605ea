"""HTML classes that mark data for which a platform has no field, so that an import can restore
it.
"""

import html
import re

from drill.document.html import escape_html_text

INTERVAL_CLASS = "drill-interval"
UNIT_CLASS = "drill-unit"
_INSTRUCTION_CLASS = "drill-precision"
_INSTRUCTION_PARAGRAPH = re.compile(
    rf'<p class="{_INSTRUCTION_CLASS}"(?: data-unit="([^"<>]*)")?>(?:(?!<p).)*?</p>'
)


def render_instruction(text: str, unit: str = "") -> str:
    """Render `text` as a paragraph that applies only on the platform, such as how to type a
    number.
    """
    unit_attribute = f' data-unit="{escape_html_text(unit)}"' if unit else ""
    return f'<p class="{_INSTRUCTION_CLASS}"{unit_attribute}>{escape_html_text(text)}</p>'


def strip_instructions(source: str) -> str:
    """Remove the paragraphs that `render_instruction` produced from the HTML `source`."""
    return _INSTRUCTION_PARAGRAPH.sub("", source)


def find_instruction_unit(source: str) -> str:
    """Return the first unit that an instruction paragraph in `source` records, or ""."""
    return html.unescape(next(filter(None, _INSTRUCTION_PARAGRAPH.findall(source)), ""))
