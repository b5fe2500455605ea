"""The summary at the end of a session, as data for any front end."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from drill.core.dates import format_relative_date
from drill.core.grades import GRADE_LABELS
from drill.core.suggestions import Notice, Remedy, suggest
from drill.core.text_format import format_count
from drill.document.figures import Document, Table
from drill.document.markdown import escape_markdown
from drill.planning.preferences import can_add_foundations
from drill.progress.goal import get_current_goal
from drill.progress.replay import MAX_ANSWER_SECONDS
from drill.progress.review import SessionMode
from drill.questions.description import format_prompt_excerpt, render_solution
from drill.reports.answers import render_review
from drill.study.feedback import render_full_feedback
from drill.study.placement import PlacementSession
from drill.study.presentation import Presentation
from drill.study.scored import QuestionOutcome, ScoredSession
from drill.study.session import Session

MAX_PROMPT_LENGTH = 50
_NO_ADVICE = Notice("")


class SummaryRow(NamedTuple):
    """One question in a summary. `next_review` is its relative due date, or is empty."""

    outcome: QuestionOutcome
    next_review: str = ""


@dataclass(frozen=True)
class Summary:
    """A session's summary. `headline` and `advice` are Markdown, and `totals` is by topic or bank.

    If it `has_deferred_feedback`, the feedback of its `rows` has not been shown yet. Otherwise the
    day's plan follows it. `missed_questions` are offered for practice.
    """

    headline: str
    advice: Notice = _NO_ADVICE
    totals: Document = ()
    rows: list[SummaryRow] = field(default_factory=list)
    has_deferred_feedback: bool = False
    missed_questions: list[str] = field(default_factory=list)
    should_offer_foundations: bool = False


def create_summary(session: Session) -> Summary:
    """Create the summary of the stopped `session`."""
    if isinstance(session, ScoredSession):
        return _summarize_scored_session(session)
    rows = []
    for result in session.first_try_results:
        due_date = result.schedule_state.due_date if session.mode == SessionMode.STUDY else None
        outcome = QuestionOutcome(result.presentation.variant, result.grade, result.presentation)
        rows.append(
            SummaryRow(outcome, format_relative_date(due_date, session.day) if due_date else "")
        )
    if isinstance(session, PlacementSession):
        return _summarize_placement(session, rows)
    if not rows:
        return Summary("**Nothing answered.**")
    seconds = sum(min(result.seconds, MAX_ANSWER_SECONDS) for result in session.results)
    duration = format_count(max(1, round(seconds / 60)), "minute")
    return Summary(f"**{format_count(len(rows), 'question')} in {duration}.**", rows=rows)


def _summarize_scored_session(session: ScoredSession) -> Summary:
    totals: Document = ()
    if not session.can_resume:
        cells = [
            [escape_markdown(topic), *map(str, counts)]
            for topic, counts in session.compute_topic_scores().items()
        ]
        totals = (Table(["Topic", "Right", "Asked"], cells, upright=True),)
    return Summary(
        f"**{escape_markdown(session.headline)}**",
        session.advice,
        totals,
        list(map(SummaryRow, session.list_outcomes())),
        has_deferred_feedback=True,
        missed_questions=session.missed_questions,
    )


def _summarize_placement(placement: PlacementSession, rows: list[SummaryRow]) -> Summary:
    workspace = placement.workspace
    known_lessons = placement.known_lessons
    lessons = list(placement.lessons.values())
    sentences = []
    if known_lessons:
        mastery = workspace.create_mastery_estimator()
        confirmed_count = sum(map(mastery.has_correct_answer, known_lessons))
        if inferred_count := len(known_lessons) - confirmed_count:
            sentences.append(
                f"Your answers confirm {confirmed_count}, and {inferred_count} "
                f"{'is' if inferred_count == 1 else 'are'} unconfirmed so far."
            )
        goal = get_current_goal(workspace.log)
        period = "in your goal within two days" if goal and goal.deadline else "within three weeks"
        sentences.append(
            f"drill will not teach a known lesson, but it checks each one {period}, and two misses "
            "running reopen it."
        )
    if unknown_lessons := [lesson for lesson in lessons if lesson not in known_lessons]:
        sentences.append(
            f"The first one to learn is “{escape_markdown(unknown_lessons[0].title)}”."
        )
    if placement.is_unfinished:
        sentences.append("You stopped early. Start the placement test again to continue from here.")
    cells = [
        [
            escape_markdown(workspace.library.get_bank_title(bank)),
            f"{sum(lesson.bank == bank for lesson in known_lessons)} of {count}",
        ]
        for bank, count in Counter(lesson.bank for lesson in lessons).items()
    ]
    return Summary(
        f"**You seem to know {len(known_lessons)} of {format_count(len(lessons), 'lesson')}.**",
        Notice(" ".join(sentences), suggest(Remedy.REOPEN_LESSON) if known_lessons else None),
        (Table(["Bank", "Lessons known"], cells, upright=True),),
        rows,
        should_offer_foundations=bool(rows and not known_lessons)
        and can_add_foundations(workspace),
    )


def render_outcome(outcome: QuestionOutcome) -> Document:
    """Return the question of `outcome` with its answer, feedback and solution."""
    if isinstance(outcome.answer, Presentation):
        return render_full_feedback(outcome.answer, with_prompts=True)
    return render_review(outcome.answer.review) + render_solution(outcome.variant)


def render_summary(summary: Summary, advice: str) -> Document:
    """Render `summary` as one document, with `advice` as formatted by the front end."""
    if summary.has_deferred_feedback:
        document: Document = (summary.headline, *summary.totals)
        for number, (outcome, _) in enumerate(summary.rows, 1):
            label = GRADE_LABELS[outcome.grade] if outcome.grade else "not answered"
            document += (f"## Question {number}: {label}", *render_outcome(outcome))
        return (*document, advice)
    cells = [
        [
            GRADE_LABELS[outcome.grade or "miss"],
            escape_markdown(format_prompt_excerpt(outcome.variant.prompt, MAX_PROMPT_LENGTH)),
            next_review,
        ]
        for outcome, next_review in summary.rows
    ]
    tables = summary.totals or ((Table(["Grade", "Question", "Back"], cells),) if cells else ())
    return summary.headline, advice, *tables
