"""Documents of past answers, with the prompts that were displayed."""

from collections.abc import Collection, Iterator
from itertools import islice

from drill.core.grades import GRADE_LABELS
from drill.core.text_format import format_count
from drill.document.figures import Document, deserialize_document
from drill.document.markdown import escape_markdown, escape_multiline_markdown
from drill.progress import history
from drill.progress.events import EventKind
from drill.progress.log import EventLog
from drill.progress.replay import RecordedAnswer
from drill.progress.review import IS_SELF_MARKED_SQL, PartRecord, Review, SessionMode

MAX_OPEN_ANSWERS = 300


def format_answer_heading(answer: RecordedAnswer) -> str:
    """Return a Markdown line with the day, grade and qualifiers of `answer`."""
    review = answer.review
    labels = [answer.event.day, GRADE_LABELS[answer.grade]]
    if review.mode != SessionMode.STUDY:
        labels.append(review.mode)
    if review.attempt > 1:
        labels.append("retry")
    if review.hint_count:
        labels.append("with a hint")
    if answer.is_overruled:
        labels.append("“I was right”")
    return escape_markdown(" · ".join(labels))


def _render_part_prompt(part: PartRecord) -> Document:
    lines = [f"{letter}) {text}" for letter, text in part.choices.items()]
    choices = (escape_multiline_markdown("\n".join(lines)),) if lines else ()
    return deserialize_document(part.prompt) + choices


def render_review_prompt(review: Review) -> Document:
    """Render the prompts and choices of `review`, without its answers."""
    return sum(map(_render_part_prompt, review.parts), deserialize_document(review.prompt))


def render_review(review: Review) -> Document:
    """Render the prompts of `review`, with each part's answer and key."""
    document = deserialize_document(review.prompt)
    for part in review.parts:
        document += _render_part_prompt(part)
        response_text = (
            "did not know" if part.response is None else part.display_text or "(nothing)"
        )
        mistake_suffix = f" ({escape_markdown(part.mistake)})" if part.mistake else ""
        label = "Model answer" if part.is_self_marked else "Key"
        document += (
            f"**Answer:** {escape_multiline_markdown(response_text)}{mistake_suffix}  "
            f"\n**{label}:** "
            f"{escape_multiline_markdown(part.key_text)}",
        )
        if part.rubric_results:
            rubric_lines = (
                f"{'✓ Covered' if result.is_covered else '✗ Missed'}: {result.text}"
                for result in part.rubric_results
            )
            document += (escape_multiline_markdown("\n".join(rubric_lines)),)
    return document


def _iter_open_answers(log: EventLog) -> Iterator[tuple[str, RecordedAnswer]]:
    """Yield the current question id and answer of each unvoided open review, last stored first."""
    corrections = history.load_corrections(log.db)
    rename_map = log.load_rename_map()
    for event in history.select_events(log.db, f"where {IS_SELF_MARKED_SQL} order by number desc"):
        if event.is_kind(EventKind.REVIEW) and not corrections.is_voided(event):
            yield rename_map.resolve_question(event), corrections.apply_to_review(event)


def render_open_answers(log: EventLog, unreleased_attempts: Collection[str]) -> Document:
    """Render the open answers, newest first, for a tutor to check against the learner's marks."""
    released_answers = (
        (question, answer)
        for question, answer in _iter_open_answers(log)
        if answer.review.assignment not in unreleased_attempts
    )
    latest_answers = sorted(
        islice(released_answers, MAX_OPEN_ANSWERS + 1), key=lambda pair: pair[1].event, reverse=True
    )
    note = "The grades are the learner's own."
    if len(latest_answers) > MAX_OPEN_ANSWERS:
        note += f" These are the latest {MAX_OPEN_ANSWERS}, and the CSV export has all of them."
    document: Document = ("## Written answers", note)
    for question, answer in latest_answers[:MAX_OPEN_ANSWERS]:
        document += (
            "---",
            f"**{escape_markdown(question)}** · {format_answer_heading(answer)}",
            *render_review(answer.review),
        )
    return document if latest_answers else ()


def render_flags(log: EventLog) -> Document:
    """Render the flags in `log` as a section, which is empty if there are none."""
    flag_events = history.list_events_of_kind(log.db, EventKind.FLAG)
    lines = (
        "- " + escape_multiline_markdown(f"{event.question}, {event.day}: {event.body['note']}")
        for event in flag_events
    )
    return (
        (f"## {format_count(len(flag_events), 'flag')} for the author", "\n".join(lines))
        if flag_events
        else ()
    )
