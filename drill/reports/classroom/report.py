"""Rendering of a class's analysis and scores as a document."""

from collections.abc import Iterable, Sequence

from drill.core.sanitize import sanitize_line
from drill.core.text_format import format_count
from drill.document.figures import Document, Share, Shares, Table
from drill.document.markdown import escape_markdown
from drill.reports.answers import render_review
from drill.reports.classroom.analysis import ClassAnalysis, FlagRow, RubricItemRow
from drill.reports.classroom.gradebook import Gradebook, LearnerScore
from drill.reports.classroom.item_analysis import (
    MIN_LEARNER_COUNT,
    TOO_FEW_LEARNERS_FINDING,
    QuestionRow,
)
from drill.reports.classroom.item_evidence import ItemEvidence
from drill.reports.classroom.pace import LearnerRow
from drill.reports.points import format_part_label

MAX_SUMMARY_ROWS = 12
MAX_EXAMPLE_COUNT = 3
MAX_SCORE_COLUMNS = 12
_TOO_FEW_LEARNERS_MESSAGE = (
    f"There are {TOO_FEW_LEARNERS_FINDING}. This needs at least {MIN_LEARNER_COUNT}."
)


def _render_table(
    headers: list[str], rows: Iterable[Iterable[object]], max_rows: int | None = None
) -> Document:
    cells = [[escape_markdown(sanitize_line(str(cell))) for cell in row] for row in rows]
    if not cells:
        return ("None.",)
    table = Table(headers, cells[:max_rows], upright=True)
    if max_rows and len(cells) > max_rows:
        return table, f"The CSV has {len(cells) - max_rows:,} more."
    return (table,)


def _render_question_table(rows: Iterable[QuestionRow]) -> Document:
    def format_cells(row: QuestionRow) -> list[object]:
        facility = f"{row.facility:.0%} ({row.facility_low:.0%} to {row.facility_high:.0%})"
        discrimination = "–"
        if row.discrimination is not None:
            interval = f"{row.discrimination_low:z.2f} to {row.discrimination_high:z.2f}"
            discrimination = f"{row.discrimination:z.2f} ({interval})"
        difficulty = "–" if row.difficulty is None else f"{row.difficulty:z.1f}"
        return [row.question, row.learners, facility, difficulty, discrimination, row.finding]

    return _render_table(
        ["Question", "n", "Facility", "Difficulty", "Discrimination", "Finding"],
        map(format_cells, rows),
    )


def _render_learner_table(rows: Iterable[LearnerRow], gradebook: Gradebook) -> Document:
    scores = {score.learner: score for score in gradebook.scores}

    def format_cells(row: LearnerRow) -> list[object]:
        return [
            row.learner,
            row.last_studied or "–",
            row.questions_seen,
            _format_total(scores[row.learner]),
            row.finding,
        ]

    return _render_table(
        ["Learner", "Last studied", "Seen", "Score", "Behind because"], map(format_cells, rows)
    )


def _format_total(score: LearnerScore) -> str:
    if not score.is_known:
        return "no score"
    return f"{round(score.points, 2):g} of {score.max_points:g}" + (
        ", late" if score.is_late else ""
    )


def _render_score_table(gradebook: Gradebook) -> Document:
    def format_cell(score: LearnerScore, question: str) -> str:
        if question not in score.points_by_question:
            return ""
        points = score.points_by_question[question]
        return "–" if points is None else f"{round(points, 2):g}"

    rows = (
        [
            score.learner,
            _format_total(score),
            *(format_cell(score, question) for question in gradebook.questions),
        ]
        for score in gradebook.scores
    )
    columns = {str(number): question for number, question in enumerate(gradebook.questions, 1)}
    legend = ", ".join(
        f"**{number}** {escape_markdown(question)}" for number, question in columns.items()
    )
    return (
        f"A dash marks an unanswered question, which counts as zero. The questions are: {legend}.",
        *_render_table(["Learner", "Score", *columns], rows),
    )


def _render_all_learners(analysis: ClassAnalysis, gradebook: Gradebook) -> Document:
    """Render every learner's score, with a column per question up to `MAX_SCORE_COLUMNS`."""
    if 0 < len(gradebook.questions) <= MAX_SCORE_COLUMNS:
        document = _render_score_table(gradebook)
    else:
        document = (
            "Unanswered questions count as zero. `--format gradebook` gives the points for each "
            "question.",
            *_render_learner_table(
                sorted(analysis.learners, key=lambda row: row.learner.casefold()), gradebook
            ),
        )
    if notes := [
        [score.learner, "; ".join(score.notes)] for score in gradebook.scores if score.notes
    ]:
        document += ("## Notes on the scores", *_render_table(["Learner", "Note"], notes))
    return document


def _render_regrades(analysis: ClassAnalysis) -> Document:
    rows = [[row.question, row.finding, row.times] for row in analysis.regrades]
    return (
        ("## Marked again", *_render_table(["Question", "Result", "Answers"], rows)) if rows else ()
    )


def _render_missed_items(rows: list[RubricItemRow]) -> Document:
    cells = (
        [
            format_part_label(row.question, row.case, row.part),
            row.text,
            f"{row.times} of {row.learners}",
        ]
        for row in rows
    )
    table = _render_table(["Question", "Point", "Learners"], cells, MAX_SUMMARY_ROWS)
    return ("## Points missed in open answers", *table) if rows else ()


def _render_example(title: str, evidence: ItemEvidence) -> Document:
    review = evidence.review
    case = f", case {review.case}" if review.case else ""
    return (f"*{escape_markdown(title)}, with seed {review.seed}{case}:*", *render_review(review))


def _render_common_answers(evidence: ItemEvidence) -> Document:
    headers = ["Part", "Commonest answers", "Marked", "Learners"]
    rows = [
        [
            answer.part,
            answer.text,
            "right" if answer.is_right else "wrong",
            f"{answer.answer_count} of {answer.learner_count}",
        ]
        for answer in evidence.answers
    ]
    if len(evidence.review.parts) == 1:
        headers = headers[1:]
        rows = [row[1:] for row in rows]
    return _render_table(headers, rows) if rows else ()


def _render_question_details(
    question: str, flags: list[FlagRow], fallback: ItemEvidence | None
) -> Document:
    """Render the flags on `question`, the variants that were flagged, and the class's answers."""
    document: Document = ("---", f"**{escape_markdown(question)}**")
    if flags:
        notes = ([row.learner, row.day, row.seed, row.text] for row in flags)
        document += _render_table(["Flagged by", "Day", "Seed", "Note"], notes)
    # Flags on a question with no random values all have the same prompt.
    examples_by_prompt: dict[str, tuple[str, ItemEvidence]] = {}
    for row in flags:
        if row.evidence:
            title = f"As {row.learner} saw it"
            examples_by_prompt.setdefault(repr(row.evidence.prompt), (title, row.evidence))
    examples = list(examples_by_prompt.values())[:MAX_EXAMPLE_COUNT]
    if not examples and fallback:
        examples = [("As one learner saw it", fallback)]
    if not examples:
        return (*document, "No one has answered it. `drill show` rebuilds it from its seed.")
    rendered_cases = set()
    for title, evidence in examples:
        document += _render_example(title, evidence)
        if evidence.review.case not in rendered_cases:
            rendered_cases.add(evidence.review.case)
            document += _render_common_answers(evidence)
    return document


def _render_suspect_questions(analysis: ClassAnalysis) -> Document:
    suspects = [row for row in analysis.questions if row.suspect]
    can_judge = any(row.learners >= MIN_LEARNER_COUNT for row in analysis.questions)
    flags: dict[str, list[FlagRow]] = {}
    for flag in analysis.flags:
        flags.setdefault(flag.question, []).append(flag)
    document: Document = (f"## Questions to check ({len(suspects)})",)
    document += (
        _render_question_table(suspects) if can_judge or suspects else (_TOO_FEW_LEARNERS_MESSAGE,)
    )
    detailed_rows = [
        row
        for index, row in enumerate(suspects)
        if index < MAX_SUMMARY_ROWS or row.question in flags
    ]
    if len(detailed_rows) < len(suspects):
        document += (
            f"Details follow for the first {MAX_SUMMARY_ROWS}, and for any that were flagged. "
            "The CSV has all of them.",
        )
    for row in detailed_rows:
        document += _render_question_details(
            row.question, flags.pop(row.question, []), row.evidence
        )
    if flags:
        document += (f"## Other questions with flags ({len(flags)})",)
    evidence_by_question = {row.question: row.evidence for row in analysis.questions}
    for question, question_flags in flags.items():
        document += _render_question_details(
            question, question_flags, evidence_by_question.get(question)
        )
    return document


def render_class_report(
    analysis: ClassAnalysis, gradebook: Gradebook, cautions: Sequence[str]
) -> Document:
    """Render the class report, with the findings first and the full tables last."""
    lagging_learners = [row for row in analysis.learners if row.finding]
    ideas = [
        Share(row.idea, row.facility, row.learners, row.facility_low, row.facility_high)
        for row in analysis.ideas
        if not row.finding
    ]
    wrong_answer_rows = (
        [
            format_part_label(row.question, row.case, row.part),
            f"{row.slip}: {row.text}",
            f"{row.times} of {row.learners}",
        ]
        for row in analysis.wrong_answers
    )
    return (
        f"{format_count(len(analysis.learners), 'learner')} and "
        f"{format_count(len(analysis.questions), 'question')}, as of {analysis.as_of}. "
        "Figures are for each learner's first attempt, with 95% intervals. "
        + escape_markdown(analysis.coverage_text),
        *(f"**Caution:** {escape_markdown(sanitize_line(caution))}" for caution in cautions),
        f"## Who is behind ({len(lagging_learners)})",
        *_render_learner_table(lagging_learners, gradebook),
        *_render_suspect_questions(analysis),
        *_render_regrades(analysis),
        "## Ideas, weakest first",
        *(
            (Shares("Idea", "Right", "Learners", ideas[:MAX_SUMMARY_ROWS]),)
            if ideas
            else (_TOO_FEW_LEARNERS_MESSAGE,)
        ),
        "## Common wrong answers",
        *_render_table(
            ["Question", "Wrong answer", "Learners"], wrong_answer_rows, MAX_SUMMARY_ROWS
        ),
        *_render_missed_items(analysis.missed_items),
        "## Every question",
        "Facility is the proportion of learners who were right. Discrimination is the "
        "correlation between being right here and the learner's score on the other questions. "
        "For a good question it is above about 0.2.",
        *_render_question_table(analysis.questions),
        "## Every learner",
        *_render_all_learners(analysis, gradebook),
    )
