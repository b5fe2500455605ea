"""Removal of terminal control characters from untrusted text."""

import re

# Control characters can form terminal escape sequences, and bidirectional overrides can reorder the
# displayed text.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def strip_control_characters(text: str) -> str:
    """Remove control characters, direction overrides and surrogates from `text`."""
    return _UNPRINTABLE.sub("", text)


def sanitize_line(text: str) -> str:
    """Remove control characters from `text`, and collapse its whitespace to single spaces."""
    return " ".join(strip_control_characters(text).split())
