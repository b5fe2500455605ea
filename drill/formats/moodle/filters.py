"""Suppression of Moodle's text filters in a question.

The emoticon filter, which is on by default, replaces `(y)` and `(n)` with images, even inside a
tag. It skips a span of the class `nolink`, as do the filters that add links.
"""

import re

_BLOCK_ELEMENT = re.compile(r"(<(p|h3|th|td)\b[^>]*>)(.*?)(</\2>)", re.DOTALL)
_FILTER_SAFE_TEXT = re.compile(r"[\w\s.,−]*")


def disable_inline_filters(html: str) -> str:
    """Wrap inline `html` in a `nolink` span, unless no filter could change it."""
    return html if _FILTER_SAFE_TEXT.fullmatch(html) else f'<span class="nolink">{html}</span>'


def disable_block_filters(html: str) -> str:
    """Wrap the content of each block in `html` in a `nolink` span.

    A span cannot contain a block.
    """
    return _BLOCK_ELEMENT.sub(
        lambda block: block[1] + disable_inline_filters(block[3]) + block[4], html
    )
