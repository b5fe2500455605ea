"""The feedback after an answer, for any front end."""

from datetime import date

from drill.core.dates import format_due_date
from drill.core.errors import DrillError
from drill.core.suggestions import Notice, Remedy, suggest
from drill.document.figures import Document
from drill.document.markdown import (
    escape_markdown,
    escape_multiline_markdown,
    format_code_block,
    prepend_label,
)
from drill.mastery.known_lessons import load_claims
from drill.progress.review import SessionMode
from drill.questions.description import prefix_part_number, render_hints, render_solution
from drill.questions.marks import PartMark
from drill.questions.types import ChoicePart, OpenPart, Part
from drill.study.prerequisites import Prerequisite
from drill.study.presentation import Presentation
from drill.study.session import Session
from drill.study.session_queue import AnswerResult

VERDICT_LABELS = {"right": "✓ right", "carried": "✓ carried", "wrong": "✗ wrong"}


def format_response(mark: PartMark) -> str:
    """Format the learner's response in `mark` as Markdown."""
    if mark.response is None:
        return "You did not know."
    return f"You: {escape_multiline_markdown(mark.display_text)}" if mark.display_text else ""


def format_part_verdict(mark: PartMark) -> str:
    """Format the verdict of `mark` as a label."""
    return "~ partly right" if mark.self_grade == "shaky" else VERDICT_LABELS[mark.verdict]


def render_model_answer(session: Session, *, with_points: bool = True) -> Document:
    """Render the response to an open part with its model answer, for self-marking."""
    presentation = session.presentation
    assert presentation is not None
    assert isinstance(presentation.part, OpenPart)
    model_answer = presentation.part.model_answer if with_points else presentation.part.answer
    document = ("**Model answer**", *model_answer)
    if presentation.pending_response:
        document = (
            f"**You wrote:** {escape_multiline_markdown(presentation.pending_response)}",
            *document,
        )
    for answer in reversed(session.workspace.log.list_answers(presentation.variant.id)):
        for part in answer.review.parts:
            if part.id == presentation.part.id and part.is_self_marked and part.response:
                day = escape_markdown(answer.event.day)
                return (
                    *document,
                    f"**You wrote on {day}:** {escape_multiline_markdown(part.response)}",
                )
    return document


def render_work(presentation: Presentation) -> Document:
    """Return the finished parts, hints and scratchpad lines of an unfinished question."""
    variant = presentation.variant
    document: Document = ()
    for index, mark in enumerate(presentation.marks):
        document += (
            *prefix_part_number(variant, index, variant.parts[index].prompt),
            format_response(mark),
        )
    document += render_hints(variant.hints[: presentation.used_hint_count])
    for line, result in presentation.calculations:
        if not isinstance(result, DrillError):
            document += (format_code_block(f"> {line}"), *result)
    return document


def render_part_feedback(mark: PartMark) -> Document:
    """Render the response and the feedback of `mark`."""
    return (*filter(None, [format_response(mark)]), *mark.feedback)


def render_explanation(part: Part, mark: PartMark) -> Document:
    """Render the feedback of `mark`, followed by the key of `part` without its tolerance."""
    reasons = tuple(block for block in mark.feedback if block not in part.model_answer)
    return (*reasons, *part.brief_answer)


def render_choice_reasons(part: ChoicePart, mark: PartMark) -> Document:
    """Render the explanation of each selected wrong option, and then of each correct option."""
    document: Document = ()
    for letter, option in sorted(part.options.items(), key=lambda pair: pair[1].is_correct):
        if option.explanation and (
            option.is_correct or option.authored_index in mark.selected_indices
        ):
            label = f"**Why {letter}:**" if option.is_correct else f"**Why not {letter}:**"
            document += prepend_label(label, option.explanation)
    return document


def format_schedule_change(session: Session, result: AnswerResult) -> str:
    """Describe the effect of `result` on the schedule."""
    due_date = result.schedule_state.due_date
    is_study = session.mode == SessionMode.STUDY
    if result.known_scope == "question" and due_date:
        return f"Marked as known. Back {format_due_date(due_date, session.day)}."
    if result.known_scope:
        return "Its lesson is marked as known, and gets a spot check within three weeks."
    if session.mode == SessionMode.PLACEMENT:
        return ""
    if result.entry.check_of:
        return _format_spot_check_result(session, result)
    if result.grade == "miss" and not result.entry.retry_of:
        if due_date and is_study:
            return f"Again later in this session, and {format_due_date(due_date, session.day)}."
        return "Again later in this session."
    sentences = []
    if result.is_overruled:
        sentences.append("Marked by you.")
    elif result.grade == "shaky" and any(
        mark.explained_mistake for mark in result.presentation.marks
    ):
        sentences.append("Right, at the second try.")
    elif result.grade == "shaky":
        sentences.append(
            "Right, with a hint." if result.presentation.used_hint_count else "Partly right."
        )
    if not is_study:
        sentences.append("Practice does not change your review dates.")
    elif due_date:
        sentences.append(f"Back {format_due_date(due_date, session.day)}.")
    return " ".join(sentences)


def _format_spot_check_result(session: Session, result: AnswerResult) -> str:
    claim = load_claims(session.workspace.log, session.workspace.library).get(
        str(result.entry.lesson)
    )
    if claim is None:
        return ""
    if claim.is_reopened:
        return "That is two misses running, so this lesson returns to your new questions."
    if claim.is_in_doubt:
        return (
            "That was a spot check. This question is back tomorrow. "
            "A second question now checks whether you still know the lesson."
        )
    return (
        f"Spot check passed. The next is "
        f"{format_due_date(date.fromordinal(claim.due_day), session.day)}."
    )


def create_prerequisite_notice(prerequisite: Prerequisite) -> Notice:
    """Create a notice that recommends `prerequisite`."""
    lesson = prerequisite.lesson
    text = f"This builds on “{escape_markdown(lesson.title)}”"
    if prerequisite.is_in_use and prerequisite.mastery is None:
        return Notice(f"{text}, which you have not started.")
    if prerequisite.is_in_use:
        return Notice(f"{text}, where your mastery is {prerequisite.mastery:.0%}.")
    return Notice(f"{text}, which you are not studying.", suggest(Remedy.ADD_BANK, lesson.bank))


def format_leech_warning(session: Session, result: AnswerResult) -> str:
    """Format a warning if `result` is a miss of a leech, or else return ""."""
    if result.grade != "miss" or not result.schedule_state.is_leech:
        return ""
    message = f"You have missed this {result.schedule_state.lapse_count} times."
    if lesson := result.presentation.lesson:
        title = session.workspace.library.get_lesson(lesson)[0].title
        return f"{message} Reread its lesson, “{title}”, or suspend it."
    return f"{message} Work through its solution, or suspend it."


def render_full_feedback(presentation: Presentation, *, with_prompts: bool = False) -> Document:
    """Render each part's verdict and feedback, followed by the solution."""
    document: Document = presentation.variant.prompt if with_prompts else ()
    for number, (part, mark) in enumerate(
        zip(presentation.variant.parts, presentation.marks, strict=True), 1
    ):
        if len(presentation.marks) > 1:
            document += (f"**Part {number}: {format_part_verdict(mark)}**",)
        document += (part.prompt if with_prompts else ()) + render_part_feedback(mark)
    return document + render_solution(presentation.variant)
