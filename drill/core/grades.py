"""The three grades of an answer."""

from typing import Literal, get_args

type Grade = Literal["pass", "shaky", "miss"]
GRADES: tuple[Grade, ...] = get_args(Grade.__value__)
# Each label has a symbol and a word, so that grades are distinguishable without colour.
GRADE_LABELS = {"pass": "✓ Right", "shaky": "~ Shaky", "miss": "✗ Missed"}
