"""The part types. Code that distinguishes them matches exhaustively on `Part`."""

from typing import assert_never

from drill.bank import parts
from drill.document.figures import Document
from drill.formula.scope import Scope
from drill.questions.choice import ChoicePart
from drill.questions.numeric.part import NumericPart
from drill.questions.open import OpenPart
from drill.questions.text import TextPart

__all__ = ["ChoicePart", "NumericPart", "OpenPart", "Part", "TextPart", "build_part"]

type Part = ChoicePart | OpenPart | TextPart | NumericPart


def build_part(
    part_id: str, prompt: Document, spec: parts.PartSpec, scope: Scope, question_id: str
) -> Part:
    """Build the part of the type that `spec` declares, evaluating its fields in `scope`."""
    match spec:
        case parts.ChoicePartSpec():
            return ChoicePart.build(part_id, prompt, spec, scope, question_id)
        case parts.OpenPartSpec():
            return OpenPart.build(part_id, prompt, spec, scope)
        case parts.TextPartSpec():
            return TextPart.build(part_id, prompt, spec, scope)
        case parts.NumericPartSpec():
            return NumericPart.build(part_id, prompt, spec, scope)
        case _:
            assert_never(spec)
