"""Selection of the input widget for each type of part."""

from typing import assert_never

from drill.document.markdown import escape_markdown
from drill.questions.description import format_data_summary
from drill.questions.types import ChoicePart, NumericPart, OpenPart, TextPart
from drill.study.presentation import Presentation
from drill.study.session import Session
from drill.tui.widgets.answer import AnswerArea


def show_answer_input(area: AnswerArea, session: Session, presentation: Presentation) -> None:
    """Configure `area` for the current part of `presentation`."""
    part = presentation.part
    assert part is not None
    match part:
        case ChoicePart():
            texts = {letter: option.text for letter, option in part.options.items()}
            instruction = "A letter, ↑ ↓ or a click picks one."
            if part.is_multi_select:
                instruction = "Letters, Space or clicks tick all that apply."
            area.show_choices(
                texts, lambda selection: instruction, is_multiple=part.is_multi_select
            )
        case OpenPart():
            area.show_text_area(session.draft, session.create_draft_saver())
        case TextPart():
            area.show_line_input("Your answer", lambda response: "")
        case NumericPart():
            area.show_line_input(
                part.instruction.rstrip("."),
                lambda response: _format_input_preview(presentation, part, response),
            )
        case _:
            assert_never(part)


def _format_input_preview(presentation: Presentation, part: NumericPart, response: str) -> str:
    if response:
        return escape_markdown(
            part.format_response_preview(response, presentation.scratchpad.names)
        )
    if presentation.variant.data:
        return f"A formula works too. Data: {format_data_summary(presentation.variant)}"
    return ""
