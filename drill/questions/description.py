"""Serialization of a variant and its keys, as JSON for scripts and as a document for authors."""

import re
from dataclasses import asdict
from typing import Any

from drill.bank.models import MultiCaseQuestion, QuestionEntry
from drill.core.sanitize import sanitize_line
from drill.document.figures import Document
from drill.document.markdown import escape_markdown, prepend_label
from drill.document.plain import render_plain_text
from drill.formula.display import to_json
from drill.formula.syntax import FormulaError
from drill.formula.template import parse_template
from drill.formula.values import Record, Value, describe_type
from drill.questions.types import Part
from drill.questions.variant import Variant


def format_prompt_excerpt(prompt: Document, max_length: int = 200) -> str:
    """Return the start of `prompt` as one plain line of at most `max_length` characters."""
    text = sanitize_line(
        render_plain_text(tuple(block for block in prompt if isinstance(block, str)))
    )
    return text if len(text) <= max_length else f"{text[: max_length - 1].rstrip()}…"


def format_entry_excerpt(entry: QuestionEntry) -> str:
    """Return the prompt excerpt of `entry` without building it, with `…` for computed values."""
    question = entry.cases[0] if isinstance(entry, MultiCaseQuestion) else entry
    try:
        segments = parse_template(question.prompt[:600])
    except FormulaError:
        segments = (question.prompt[:600],)
    text = ""
    for segment in segments:
        if isinstance(segment, str):
            text += segment
        elif string_literal := re.fullmatch(
            r'\s*"([^"]*)"\s*', question.let.get(segment.formula, "")
        ):
            text += string_literal[1]
        elif not segment.is_on_own_line:
            text += "…"
    return format_prompt_excerpt((text,))


def prefix_part_number(variant: Variant, part_index: int, document: Document) -> Document:
    """Prefix `document` with the number of part `part_index`, if `variant` has several parts."""
    part_count = len(variant.parts)
    return (
        document
        if part_count == 1
        else prepend_label(f"**Part {part_index + 1} of {part_count}.**", document)
    )


def _serialize_figures(document: Document) -> list[dict[str, Any]]:
    return [asdict(block) for block in document if not isinstance(block, str)]


def _serialize_part(part: Part) -> dict[str, object]:
    fields = {"id": part.id, "type": part.type, "key": part.key_as_json}
    return fields | part.serialize_details() | {"prompt": render_plain_text(part.full_prompt)}


def serialize_variant(variant: Variant) -> dict[str, Any]:
    """Convert `variant`, including its keys, to a JSON-compatible dict."""
    prompt = variant.prompt
    if variant.question.type != "parts":
        prompt += variant.parts[0].full_prompt
    return {
        "id": variant.id,
        "seed": variant.seed,
        "case": variant.case.number,
        "prompt": render_plain_text(prompt),
        "figures": _serialize_figures(sum((part.prompt for part in variant.parts), variant.prompt)),
        "data": {name: to_json(value) for name, value in variant.data.items()},
        "parts": [_serialize_part(part) for part in variant.parts],
        "hints": [render_plain_text(hint) for hint in variant.hints],
        "solution": render_plain_text(variant.solution),
    }


def format_data_summary(variant: Variant) -> str:
    """Format the name and shape of each data value of `variant` as Markdown."""

    def format_shape(value: Value) -> str:
        if isinstance(value, Record):
            return f" (columns {', '.join(value.fields)})"
        if getattr(value, "ndim", 0):
            return f" ({describe_type(value).removeprefix('a list of ')})"
        return ""

    return ", ".join(f"`{name}`{format_shape(value)}" for name, value in variant.data.items())


def render_accepted_answers(part: Part) -> Document:
    """Render the model answer of `part`, followed by any other accepted answers."""
    if alternatives := part.alternative_answers:
        return (*part.model_answer, f"Also accepted: {'; '.join(alternatives)}")
    return part.model_answer


def render_key(variant: Variant, part: Part) -> Document:
    """Render the key and band of `part`, and every wrong answer that has an explanation."""
    document = render_accepted_answers(part)
    lines = [
        f"\n- {label} {' '.join(escape_markdown(render_plain_text(explanation)).split())}"
        for label, explanation in part.iter_wrong_answers(variant.scope)
    ]
    if lines:
        document += (f"Mistakes:{''.join(lines)}",)
    return document


def render_solution(variant: Variant) -> Document:
    """Render the solution of `variant` under a heading, or nothing if it has none."""
    return ("**Solution**", *variant.solution) if variant.solution else ()


def render_hints(hints: list[Document]) -> Document:
    """Render each of `hints` under a numbered heading."""
    document: Document = ()
    for number, hint in enumerate(hints, 1):
        document += (f"**Hint {number}**", *hint)
    return document


def render_hints_and_solution(variant: Variant) -> Document:
    """Render the hints of `variant`, followed by its solution."""
    return render_hints(variant.hints) + render_solution(variant)


def render_variant(variant: Variant, *, with_keys: bool = True) -> Document:
    """Render the prompts of `variant` and, if `with_keys`, its keys, hints and solution."""
    document = variant.prompt
    if variant.data:
        document += (f"Data: {format_data_summary(variant)}",)
    for index, part in enumerate(variant.parts):
        document += prefix_part_number(variant, index, part.full_prompt) + part.options_document
        if with_keys:
            document += render_key(variant, part)
    if with_keys:
        document += render_hints_and_solution(variant)
    return document
