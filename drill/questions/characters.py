"""Normalization of typeset and non-Latin characters to their plain keyboard equivalents."""

import re
import unicodedata

_SUPERSCRIPT = re.compile(r"[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+")
_VULGAR_FRACTION = re.compile(r"[¼-¾⅐-⅞]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−‐‑‒", "-")
    | dict.fromkeys("⋅∙•", "·")
    | dict.fromkeys("✕⨯", "×")
    | dict.fromkeys("⁄∕", "/")
    | {"∗": "*", "’": "'", "٫": ".", "٬": "'", "٪": "%", "。": ".", "、": ","}
)


def normalize_characters(text: str) -> str:
    """Normalize `text`, as in `10⁻⁴` to `10^-4` and `3¼` to `3 1/4`. Drop invisible characters."""
    text = _SUPERSCRIPT.sub(r"^\g<0>", text)
    text = _VULGAR_FRACTION.sub(r" \g<0>", text)
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    visible_characters = (
        character for character in text if unicodedata.category(character) != "Cf"
    )
    return "".join(
        str(int(character)) if character.isdecimal() else character
        for character in visible_characters
    )
