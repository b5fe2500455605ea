"""R's collation order in an English locale, which determines a factor's baseline level in R."""

import unicodedata

# Symbols sort before digits, and digits before letters.
_SYMBOLS = " _-–,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~≤≥$£€"


def get_collation_key(text: str) -> tuple[list[int], str, str]:
    """Return a sort key that compares letters first, then accents, and then lower case first."""
    folded = unicodedata.normalize("NFKD", text.casefold())
    weights = [
        _SYMBOLS.index(character) - len(_SYMBOLS) if character in _SYMBOLS else ord(character)
        for character in folded
        if not unicodedata.combining(character)
    ]
    return weights, folded, text.swapcase()
