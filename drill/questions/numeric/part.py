"""The numeric part class, which delegates to the key, parser and marking modules."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np

from drill.bank import parts
from drill.bank.origin import Diagnostic
from drill.document.figures import Document
from drill.document.markdown import escape_markdown
from drill.document.plain import render_plain_line
from drill.formula.display import to_json
from drill.formula.scope import Scope
from drill.formula.values import Value
from drill.questions.marks import PartMark
from drill.questions.numeric.answer_parser import format_response_preview
from drill.questions.numeric.key import NumericKey, coerce_answer
from drill.questions.numeric.marking import iter_known_mistakes, mark_numeric
from drill.questions.numeric.methods import MethodKeys
from drill.questions.numeric.quantity import Quantity
from drill.questions.part import FOLLOW_MISMATCH_MESSAGE, BasePart, MarkingContext
from drill.questions.sampling import locate_errors, render_inline_template
from drill.stats.inputs import Floats


@dataclass(frozen=True)
class NumericPart(BasePart):
    """A built `numeric` part, with its keys and unit."""

    type = "numeric"
    is_arithmetic = True

    quantity: Quantity
    spec: parts.NumericPartSpec

    @classmethod
    def build(
        cls, part_id: str, prompt: Document, spec: parts.NumericPartSpec, scope: Scope
    ) -> Self:
        """Build the keys and the unit of `spec` in `scope`."""
        unit = (
            render_plain_line(render_inline_template(spec.unit, scope, "unit")) if spec.unit else ""
        )
        keys = MethodKeys.build(spec, scope)
        if keys.required_method:
            prompt += (escape_markdown(f"Use {keys.required_method.phrase}."),)
        return cls(part_id, prompt, Quantity(keys, unit), spec)

    @property
    def key(self) -> NumericKey:
        return self.quantity.key

    @property
    def unit(self) -> str:
        return self.quantity.unit

    @property
    def instruction(self) -> str:
        return self.quantity.instruction

    def format_response_preview(self, response: str, names: Mapping[str, Value]) -> str:
        """Format the live preview of how `response` is parsed."""
        return format_response_preview(self.quantity, response, names)

    def mark(self, response: str, context: MarkingContext) -> PartMark:
        return mark_numeric(self.quantity, self.spec, response, context)

    @property
    def model_answer(self) -> Document:
        return (self.quantity.key_and_band_text,)

    @property
    def accepted_keys(self) -> list[NumericKey]:
        """The main key, followed by the key of each other accepted method."""
        return [self.key, *self.quantity.keys.accepted_alternatives.values()]

    def is_accepted(self, value: Floats) -> bool:
        """Return whether any accepted key's band contains `value`."""
        return any(key.is_accepted(value) for key in self.accepted_keys)

    @property
    def alternative_answers(self) -> list[str]:
        """Each distinct accepted value outside the key's band, with the methods that produce it."""
        phrases: dict[str, list[str]] = {}
        for method, key in self.quantity.keys.accepted_alternatives.items():
            if not self.key.is_accepted(key.value):
                phrases.setdefault(self.quantity.format_value(key.value), []).append(method.phrase)
        return [
            escape_markdown(f"{value}, with {' or '.join(method_phrases)}")
            for value, method_phrases in phrases.items()
        ]

    @property
    def brief_answer(self) -> Document:
        return (self.quantity.key_text,)

    @property
    def tolerance(self) -> str:
        return self.quantity.rounded_band_text

    def iter_mistakes(
        self, scope: Scope, *, include_generic: bool = False
    ) -> Iterator[tuple[str, Document, Floats]]:
        """Yield the name, explanation and value of each known mistake."""
        return iter_known_mistakes(self.quantity, self.spec, scope, include_generic=include_generic)

    def iter_wrong_answers(self, scope: Scope) -> Iterator[tuple[str, Document]]:
        for _, explanation, value in self.iter_mistakes(scope):
            suffix = " (inside the band, so right)" if self.is_accepted(value) else ""
            yield f"**{escape_markdown(self.quantity.format_value(value))}**{suffix}:", explanation

    @property
    def key_as_json(self) -> object:
        return to_json(self.key.value)

    def serialize_details(self) -> dict[str, object]:
        key = self.key
        details = {
            "accept": to_json(key.band_limits),
            "decimals": key.decimals,
            "unit": self.unit or None,
        }
        if key.has_several_ranges:
            ends = [to_json(ranges) for ranges in key.explicit_ranges]
            details["ranges"] = ends if key.is_interval else ends[0]
        return details

    def serialize_log_details(self, mark: PartMark) -> dict[str, object]:
        """Return the details with the parsed value, since the response may be a scratchpad name."""
        if mark.value is None:
            return self.serialize_details()
        details = self.serialize_details() | {"value": np.asarray(mark.value, dtype=float).tolist()}
        if mark.explained_mistake is not None:
            details["told_mistake"] = mark.explained_mistake
        return details

    @property
    def correct_value(self) -> Value:
        return self.key.value if self.key.is_interval else float(self.key.value)

    @property
    def guess_target(self) -> Floats:
        return self.key.band_limits

    def should_key_vary(self, random_names: Collection[str]) -> bool:
        return bool(random_names)

    def check_draw(self, follow_scope: Scope) -> Iterator[Diagnostic]:
        if self.spec.follow:
            with locate_errors("follow"):
                value = coerce_answer(follow_scope.evaluate(self.spec.follow))
            if value.shape != self.key.value.shape or not self.key.is_accepted(value):
                yield Diagnostic(("follow",), FOLLOW_MISMATCH_MESSAGE, "warning")
