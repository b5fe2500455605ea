"""Detection of choices whose meaning depends on the order of the choices.

An unnecessary fixed order is harmless and a wrong shuffle is not, so ambiguous choices match.
"""

import re
from collections.abc import Sequence

from drill.document.plain import render_plain_line

_UPPERCASE_LETTER = r"(?<![A-Za-z\d])[A-HАБВГД](?![A-Za-z\dа-яА-Я])[.)]?"
_LOWERCASE_LETTER = r"(?<![A-Za-z\d])[a-hабвгд](?![A-Za-z\dа-я])[.)]?"
# Any short word joins two letters, so that no list of languages is needed.
_CONJUNCTION = (
    r"(?:\s*[,;&+/、]\s*|,?\s+[^\W\d]{1,7}\s+(?:[^\W\d]{1,5}\s+)?|\s*[^\x00-\u2fff]{1,3}\s*)\(?"
)
_LETTER_REFERENCE = (
    rf"{_UPPERCASE_LETTER}{_CONJUNCTION}{_UPPERCASE_LETTER}"
    # Lowercase letters are also words and symbols, so they must make up most of the choice.
    rf"|^(?:\w+:? ){{0,2}}\(?{_LOWERCASE_LETTER}(?:{_CONJUNCTION}{_LOWERCASE_LETTER}){{0,5}}"
    rf"{_CONJUNCTION}(?!a\b){_LOWERCASE_LETTER}(?: \w+){{0,3}}\.?$"
    r"|\b[a-d]\),? (?:and|or|&) \(?[a-e]\)"
    r"|\b(?i:only|nur|s[oó]lo|apenas|somente|seulement|alleen|options?|choices?|answers?"
    r"|antwort(?:en)?|opci[oó]n(?:es)?|respuestas?|réponses?|alternativas?|risposta) \(?[A-H]\b"
    r"|^[A-H] only"
)
_POSITION_REFERENCE = (
    r"(?i)\b(?:the above|(?:all|none|both|neither|any) (?:of )?(?:the )?(?:\w+ )?"
    r"(?:above|below|previous|preceding)"
    r"|obigen?|obengenannten?|oben genannten?|vorherigen|vorstehenden|anterior(?:es)?|acima|arriba"
    r"|ci-dessus|précédente?s|precedenti|sopra|bovenstaande|ovanstående|ovenstående|powyższ\w+"
    r"|výše|yukarıdaki\w*|вышеперечисленн\w+|перечисленн\w+|παραπάνω"
    r"|di atas)\b|以上[都皆均全]|上記|上述"
)


def is_order_dependent(choice: str) -> bool:
    """Return whether `choice` refers to other choices, as "All of the above" and "A und B" do."""
    return _has_match(_LETTER_REFERENCE, choice) or _has_match(_POSITION_REFERENCE, choice)


def find_order_dependent_choices(choices: Sequence[str]) -> list[int]:
    """Return the indices of the `choices` that shuffling would invalidate."""
    # A first choice of "A and B" cannot mean two others, so the letters are not choice labels.
    if _has_match(_LETTER_REFERENCE, choices[0]):
        return [
            index for index, choice in enumerate(choices) if _has_match(_POSITION_REFERENCE, choice)
        ]
    return [index for index, choice in enumerate(choices) if is_order_dependent(choice)]


def _has_match(pattern: str, choice: str) -> bool:
    # The patterns are compiled at their first use, since studying needs neither.
    return bool(re.search(pattern, render_plain_line(choice)))
