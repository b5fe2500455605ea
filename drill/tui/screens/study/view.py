"""Rendering of the study screen's question, feedback and context panel."""

from rich.console import Group, RenderableType
from rich.text import Text

from drill.core.grades import GRADE_LABELS
from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.document.figures import Document
from drill.document.terminal import DocumentRenderable, render_rich_line
from drill.progress.review import SessionMode
from drill.questions.description import format_prompt_excerpt, prefix_part_number, render_solution
from drill.questions.marks import PartMark
from drill.questions.types import ChoicePart, Part
from drill.study import feedback
from drill.study.prerequisites import Prerequisite
from drill.study.presentation import Presentation
from drill.study.rules import Phase
from drill.study.session import Session
from drill.study.session_queue import AnswerResult
from drill.terminal.messages import format_message
from drill.tui.renderables import (
    GRADE_COLOURS,
    STATE_STYLES,
    disable_wrapping,
    render_key_hint,
    render_percentage_bar,
)
from drill.tui.widgets.choices import render_choice_row
from drill.tui.widgets.document_view import Section

MAX_LISTED_RESULTS = 14


def _render_part_prompt(presentation: Presentation, part_index: int) -> Document:
    return prefix_part_number(
        presentation.variant, part_index, presentation.variant.parts[part_index].prompt
    )


def render_question(session: Session, presentation: Presentation) -> list[Section]:
    """Return the sections of the question being answered, with the newest last."""
    variant = presentation.variant
    sections: list[Section] = [(*variant.prompt, *filter(None, [presentation.precision_rule]))]
    for part_index, mark in enumerate(presentation.marks):
        sections.append(
            Group(
                DocumentRenderable(_render_part_prompt(presentation, part_index)),
                DocumentRenderable((feedback.format_response(mark),)),
            )
        )
    if prompt := _render_part_prompt(presentation, len(presentation.marks)):
        sections.append(prompt)
    for hint in variant.hints[: presentation.used_hint_count]:
        sections.append(Group(Text("Hint", "bold yellow"), DocumentRenderable(hint)))
    if session.phase is Phase.SELF_MARKING:
        sections.append(feedback.render_model_answer(session, with_points=False))
    return sections


def format_titles(session: Session, presentation: Presentation) -> tuple[str, str]:
    """Return the title and the status text for the title bar."""
    title = session.title or session.workspace.library.get_bank_title(presentation.variant.id)
    if session.mode == SessionMode.PRACTICE:
        title += " · practice"
    seconds_left = session.seconds_left
    timer_text = (
        ""
        if seconds_left is None
        else f"{int(seconds_left // 60)}:{int(seconds_left % 60):02} left"
    )
    return title, " · ".join(
        filter(None, [timer_text, session.entry_label, session.position_label])
    )


def get_progress_colours(session: Session) -> tuple[list[str], int]:
    """Return a colour for each completed question, and the total number of questions."""
    completed_count, total = session.progress
    grade_colours = [
        GRADE_COLOURS[result.grade] for result in session.results if session.has_immediate_feedback
    ]
    return ["cyan"] * (completed_count - len(grade_colours)) + grade_colours, total


def _render_marked_choices(part: ChoicePart, mark: PartMark) -> RenderableType:
    rows = []
    for letter, option in part.options.items():
        is_selected = option.authored_index in mark.selected_indices
        symbol = " "
        colour = "dim"
        if option.is_correct:
            symbol = "✓"
            colour = "green"
        elif is_selected:
            symbol = "✗"
            colour = "red"
        text = f"{option.text} *(your choice)*" if is_selected else option.text
        rows.append(render_choice_row(f"{symbol} {letter})", text, colour))
    return Group(*rows)


def _render_single_part_feedback(part: Part, mark: PartMark) -> list[Section]:
    if isinstance(part, ChoicePart):
        return [feedback.render_choice_reasons(part, mark), _render_marked_choices(part, mark)]
    return [
        (*filter(None, [feedback.format_response(mark)]), *feedback.render_explanation(part, mark))
    ]


def _render_numbered_part_feedback(presentation: Presentation, part_index: int) -> Section:
    part = presentation.variant.parts[part_index]
    mark = presentation.marks[part_index]
    style = "bold green" if mark.is_credited else "bold red"
    verdict = Text.assemble(
        (feedback.format_part_verdict(mark), style),
        "  ",
        render_rich_line(feedback.format_response(mark)),
    )
    return Group(
        DocumentRenderable(_render_part_prompt(presentation, part_index)),
        verdict,
        DocumentRenderable(feedback.render_explanation(part, mark)),
    )


def _render_tolerances(presentation: Presentation) -> list[Section]:
    parts = presentation.variant.parts
    notes = [
        part.tolerance if len(parts) == 1 else f"part {number}, {part.tolerance}"
        for number, part in enumerate(parts, 1)
        if part.tolerance
    ]
    return [Text(f"Accepted: {'; '.join(notes)}.", "dim")] if notes else []


def render_feedback(
    session: Session, result: AnswerResult, prerequisite: Prerequisite | None
) -> list[Section]:
    """Return the prompt, verdict, explanation, advice, solution and tolerances of `result`."""
    presentation = result.presentation
    colour = GRADE_COLOURS[result.grade]
    variant = presentation.variant
    verdict = Text.assemble(
        (f" {GRADE_LABELS[result.grade]} ", f"bold reverse {colour}"),
        f"  {feedback.format_schedule_change(session, result)}",
    )
    if len(variant.parts) == 1:
        prompt = (*variant.prompt, *variant.parts[0].prompt)
        parts = _render_single_part_feedback(variant.parts[0], presentation.marks[0])
    else:
        prompt = variant.prompt
        parts = [
            _render_numbered_part_feedback(presentation, part_index)
            for part_index in range(len(variant.parts))
        ]
    advice: list[Section] = []
    if warning := feedback.format_leech_warning(session, result):
        advice.append(Text(strip_control_characters(warning), "yellow"))
    if prerequisite:
        advice_text = render_rich_line(
            format_message(feedback.create_prerequisite_notice(prerequisite))
        )
        advice_text.stylize("yellow")
        advice.append(Group(advice_text, render_key_hint("g", "Go over it", "open_prerequisite")))
    return [
        prompt,
        verdict,
        *parts,
        *advice,
        render_solution(variant),
        *_render_tolerances(presentation),
    ]


def render_context(session: Session, presentation: Presentation) -> list[Section]:
    """Return the side panel for a wide window: the question's lesson and the recent results."""
    workspace = session.workspace
    sections = list[Section]()
    syllabus = workspace.library.syllabus
    lesson = syllabus.lessons.get(syllabus.get_lesson_id(presentation.variant.id))
    # A lesson's title could give away the answer in a test.
    if lesson and lesson.has_text and not session.is_test:
        [row] = workspace.create_mastery_estimator().estimate_lessons([lesson])
        colour = STATE_STYLES[row.label][1]
        mastery_bar = Text.assemble(
            render_percentage_bar(row.measured_mastery, 14, colour), "  ", (row.label, colour)
        )
        sections.append(
            Group(Text("Lesson", "dim"), Text(sanitize_line(lesson.title), "bold"), mastery_bar)
        )
    lines = []
    for result in session.results[-MAX_LISTED_RESULTS:]:
        symbol = (GRADE_LABELS[result.grade][0], GRADE_COLOURS[result.grade])
        prompt_text = format_prompt_excerpt(result.presentation.variant.prompt)
        line = Text.assemble(symbol if session.has_immediate_feedback else "•", f" {prompt_text}")
        lines.append(disable_wrapping(line))
    return [*sections, Group(Text("So far", "dim"), *lines or [Text("This is the first.", "dim")])]
