"""Browser pages for the current question or lesson, with typeset maths, plots and images."""

import webbrowser
from pathlib import Path

from drill.core.files import write_atomically
from drill.core.grades import GRADE_LABELS
from drill.document.figures import Document
from drill.document.html import render_html_page
from drill.document.markdown import escape_markdown
from drill.questions.description import prefix_part_number, render_hints
from drill.questions.embedding import create_page_renderer, iter_image_warnings
from drill.study import feedback
from drill.study.presentation import Presentation
from drill.study.rules import Action, Phase
from drill.study.session import Session


def open_question_page(session: Session) -> str:
    """Open the current question of `session` in the browser, and return a status message."""
    presentation = session.require_action(Action.PAGE)
    document = _render_visible_content(session, presentation)
    document += tuple(map(escape_markdown, iter_image_warnings(presentation.variant, document)))
    variant = presentation.variant
    return open_document(session.workspace.home.page, variant.id, document, variant.directory)


def open_document(file: Path, title: str, document: Document, directory: Path) -> str:
    """Write `document` to `file` as HTML, open it in the browser, and return a status message.

    Images are resolved against the bank's `directory`.
    """
    body = create_page_renderer(directory).render_document(document)
    with write_atomically(file, flush=False) as stream:
        stream.write(render_html_page(title, body))
    if webbrowser.open(file.absolute().as_uri()):
        return f"Opened in your browser: {file}"
    return f"No browser could be opened. The page is in {file}"


def _render_visible_content(session: Session, presentation: Presentation) -> Document:
    """Render only what the terminal has shown, since a later part may reveal an earlier key."""
    variant = presentation.variant
    document = variant.prompt
    for index, part in enumerate(variant.parts[: len(presentation.marks) + 1]):
        document += prefix_part_number(variant, index, part.full_prompt) + part.options_document
    document += render_hints(variant.hints[: presentation.used_hint_count])
    if session.phase is Phase.SELF_MARKING:
        document += feedback.render_model_answer(session)
    elif session.phase is Phase.FEEDBACK:
        verdict = f"## {GRADE_LABELS[session.results[-1].grade]}"
        document += (verdict, *feedback.render_full_feedback(presentation))
    return document
