"""Number notations: decimal points and commas, thousands separators and minus signs.

Some numbers, such as `1,234`, match both notations with different values. The caller resolves that
ambiguity.
"""

import re

_MINUS_SIGN = "−"
# Finds each unsigned number in a longer text, whatever its notation.
NUMBER_IN_TEXT = re.compile(r"(?<![\w.])[.,]?\d(?:\d|[.,]\d|[ ']\d{3}(?!\d))*\.?")
_DIGIT_SPACING = re.compile(r"(?<=\d)[ '\u00a0\u202f](?=\d{3})")


class Notation:
    """A decimal separator and its thousands separators.

    A number must use a single thousands separator throughout.
    """

    def __init__(self, decimal_mark: str, thousands_marks: str) -> None:
        self._thousands_marks = thousands_marks
        sign = f"[-+{_MINUS_SIGN}]?"
        mark = re.escape(decimal_mark)
        grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{thousands_marks}])\d{{3}}(?:(?P=gap)\d{{3}})*"
        digits = rf"\d+(?:{mark}\d*)?|{mark}\d+|{grouped}(?:{mark}\d*)?"
        self._pattern = re.compile(rf"{sign}(?:{digits})(?:[eE]{sign}\d+)?")
        self._python_translation = str.maketrans(decimal_mark + _MINUS_SIGN, ".-", thousands_marks)

    def matches(self, text: str) -> bool:
        """Return whether all of `text` is one number in this notation."""
        return self._pattern.fullmatch(text) is not None

    def has_thousands_mark(self, number: str) -> bool:
        return any(mark in number for mark in self._thousands_marks)

    def as_python(self, number: str) -> str:
        """Convert `number` to the syntax of `float`.

        Every digit is kept, so its precision is preserved.
        """
        return number.translate(self._python_translation)


DECIMAL_POINT = Notation(".", thousands_marks=", '")
DECIMAL_COMMA = Notation(",", thousands_marks=". '")


def remove_digit_spacing(number: str) -> str:
    """Remove the spacing between digit groups from `number`, as in `0.123 456`."""
    return _DIGIT_SPACING.sub("", number)
