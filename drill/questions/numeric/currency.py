"""Removal of currency signs from a numeric response."""

import re

_SIGN = (
    r"(?:(?:\b[A-Z]{1,2})?\\?\$|[£€¥₹₩₽₺₪₦₱฿]"
    r"|(?<![^\W\d])(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|INR|JPY|CNY)(?![^\W\d]))"
)
_REPLACEMENTS = (
    # In `$1,175,$1,324` and `1,5 € 2,5 €`, only the sign shows where the first amount ends.
    (rf"(?<=\d)(?:,(?=-?{_SIGN})| ?{_SIGN},(?! )| ?{_SIGN} ?(?=[.\d]*\d))", "; "),
    # A sign that follows a number goes with it, so the dash in `5€-9€` still separates two ends.
    (rf"(?<=[\d)\]]){_SIGN}|{_SIGN} ?(?=[-+–]?\.?\d)", ""),
    (rf"(?<=[\d)\]]) (?:{_SIGN}|(?:dollar|euro)s?\b)", ""),
)


def strip_currency(text: str) -> str:
    """Remove each currency sign or code that stands before or after a number in `text`."""
    for pattern, replacement in _REPLACEMENTS:
        text = re.sub(pattern, replacement, text)
    return text
