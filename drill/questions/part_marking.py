"""Marking of one response to one part or step, including its second try."""

from dataclasses import replace

from drill.questions.marks import PartMark, RetryPolicy
from drill.questions.part import BasePart, MarkingContext
from drill.questions.python_advice import format_python_advice

_SHAKY_NOTICE = "Your first try fitted a mistake that was then explained, so this counts as shaky."


def mark_part(
    part: BasePart, response: str | None, context: MarkingContext, first_try: PartMark | None
) -> PartMark:
    """Mark `response`, where None means "I don't know". After a `first_try`, it is final."""
    if response is None:
        return PartMark("wrong", part.model_answer)
    if first_try:
        context = context._replace(retry_policy=RetryPolicy.NONE)
    part_mark = part.mark(response, context)
    is_failed_formula = part_mark.verdict == "unreadable" and part.is_arithmetic
    if is_failed_formula and (advice := format_python_advice(response, context.names)):
        return replace(part_mark, feedback=(advice,))
    if first_try and first_try.mistake is not None:
        notice = (_SHAKY_NOTICE,) if part_mark.is_credited else ()
        return replace(
            part_mark, feedback=notice + part_mark.feedback, explained_mistake=first_try.mistake
        )
    return part_mark
