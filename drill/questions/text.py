"""The `text` part: a word or a short phrase."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from drill.bank import parts
from drill.core.numbers import DECIMAL_COMMA, DECIMAL_POINT
from drill.document.figures import Document
from drill.document.plain import render_plain_line
from drill.formula.scope import Scope
from drill.questions.characters import normalize_characters
from drill.questions.marks import PartMark, Verdict
from drill.questions.part import BasePart, MarkingContext
from drill.questions.sampling import render_inline_template

# Maps symbols to their ASCII spellings.
_ASCII_SPELLINGS = str.maketrans(
    {"–": "-", "—": "-", "‘": "'", "“": '"', "”": '"', "×": "*", "·": "*", "÷": "/"}
    | {"≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-", "√": "sqrt", "∞": "infinity", "→": "->"}
    | {"ı": "i", "λ": "lambda"}  # Unicode's own name for λ is "lamda".
)
_ACCENTS = {"\u0304": "bar", "\u0302": "hat"}


def normalize_answer_text(text: str) -> str:
    """Normalize `text` so that differences in case, spacing and typesetting are ignored."""
    text = normalize_characters(text).casefold()
    text = text.replace("i\u0307", "i").translate(_ASCII_SPELLINGS).strip().removesuffix(".")
    # A hyphen joins words, but between two symbols it subtracts.
    text = re.sub(r"(?<=[^\W\d]{2})-(?=[^\W\d]{2})|(?<=\w)-(?=bar|hat|squared)|\s", "", text)
    text = "".join(map(_transliterate_character, text)).replace("**", "^")
    text = re.sub(r"(\^|_|sqrt)[({](-?\w+)[)}]", r"\1\2", text)
    # R^2 and H_0 are also written R2 and H0, but 10^2 is not 102.
    return re.sub(r"(?<=[^\W\d])(?:_|\^(?=\d))", "", text)


def _transliterate_character(character: str) -> str:
    if "α" <= character <= "ω":
        return unicodedata.name(character).split()[-1].lower()
    return _ACCENTS.get(character, character)


def _parse_number_values(text: str) -> set[Fraction]:
    """Return the value of `text` in each notation, if it is a number such as `0,50` or `1/2`."""
    text = normalize_answer_text(text)
    if fraction := re.fullmatch(r"(-?\d{1,9})/([1-9]\d{0,8})", text):
        return {Fraction(int(fraction[1]), int(fraction[2]))}
    digits, scale = (text[:-1], 100) if text.endswith("%") else (text, 1)
    # `007` is a label, and a huge number would be slow to expand.
    if re.match(r"0\d|.*e[-+]?\d{3}|.{30}", digits):
        return set()
    notations = [DECIMAL_POINT, DECIMAL_COMMA] if "," in digits else [DECIMAL_POINT]
    return {
        Fraction(notation.as_python(digits)) / scale
        for notation in notations
        if notation.matches(digits)
    }


def _compute_canonical_forms(text: str) -> set[str | Fraction]:
    """Return the normalized forms of `text`, raw and as Markdown. Equal answers share a form."""
    rendered_text = render_plain_line(text)
    with_subtractions = text.replace("-", " - ")
    normalized_texts = map(normalize_answer_text, (text, rendered_text, with_subtractions))
    return {*normalized_texts, *_parse_number_values(text), *_parse_number_values(rendered_text)}


@dataclass(frozen=True)
class TextPart(BasePart):
    """A built `text` part, with its accepted answers."""

    type = "text"

    accept: list[str]

    @classmethod
    def build(cls, part_id: str, prompt: Document, spec: parts.TextPartSpec, scope: Scope) -> Self:
        """Render the accepted answers of `spec` in `scope`."""
        accept = [
            render_inline_template(text, scope, "accept", index)
            for index, text in enumerate(spec.accept)
        ]
        return cls(part_id, prompt, accept)

    def mark(self, response: str, context: MarkingContext) -> PartMark:
        if not response.strip():
            return PartMark("unreadable", ("Type an answer first.",), response)
        accepted_forms = {
            canonical_form
            for text in self.accept
            for canonical_form in _compute_canonical_forms(text)
        }
        verdict: Verdict = (
            "right" if _compute_canonical_forms(response) & accepted_forms else "wrong"
        )
        return PartMark(verdict, self.model_answer, response, response.strip(), response.strip())

    @property
    def model_answer(self) -> Document:
        return (f"Key: {self.accept[0]}",)

    @property
    def alternative_answers(self) -> list[str]:
        return list(dict.fromkeys(self.accept))[1:]

    @property
    def key_as_json(self) -> str:
        return render_plain_line(self.accept[0])

    def serialize_details(self) -> dict[str, object]:
        return {"answers": [render_plain_line(text) for text in self.accept]}

    @property
    def correct_value(self) -> str:
        return render_plain_line(self.accept[0])

    @property
    def guess_target(self) -> str:
        return normalize_answer_text(self.accept[0])
