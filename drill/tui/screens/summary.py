"""The screen shown at the end of a session."""

from collections.abc import Iterable
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from drill.core.grades import GRADE_LABELS
from drill.core.sanitize import sanitize_line
from drill.document.terminal import DocumentRenderable
from drill.planning.messages import format_plan_headline, format_plan_outlook
from drill.planning.plan import create_plan
from drill.planning.preferences import FOUNDATIONS_OFFER
from drill.questions.description import format_prompt_excerpt
from drill.study.daily import create_practice_session
from drill.study.session import Session
from drill.study.summary import SummaryRow, create_summary, render_outcome
from drill.terminal.messages import format_message
from drill.tui.renderables import GRADE_COLOURS, fit_to_width, render_key_hint, render_panel
from drill.tui.screens.list_screen import ListScreen
from drill.tui.widgets.document_view import DocumentView


def _render_grade(row: SummaryRow) -> Text:
    if grade := row.outcome.grade:
        return Text(GRADE_LABELS[grade], GRADE_COLOURS[grade])
    return Text("– Not given", "dim")


class SummaryScreen(ListScreen):
    """A list of a session's questions, each of which opens its feedback."""

    BINDINGS: ClassVar = [
        Binding("enter", "go_home", "Home"),
        Binding("enter", "open_details", "Open"),
        Binding("enter", "close_details", "Back to the list"),
        Binding("down", "scroll_lines(1)", "Look at a question", key_display="↑ ↓"),
        Binding("p", "practise_misses", "Practise my misses"),
        Binding("n", "start_foundations", "Start with Foundations"),
        Binding("m", "extend_study", "10 more minutes"),
        Binding("escape", "go_back", "Back"),
        Binding("q", "app.quit", "Quit"),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._can_extend_study = False
        self._headline_view = DocumentView(id="headline", should_fit_content=True, gap=0)
        self._summary = create_summary(session)
        self._rows = self._summary.rows

    def compose_body(self) -> Iterable[Widget]:
        return [self._headline_view, *super().compose_body()]

    def on_mount(self) -> None:
        self._details = self._summary.totals
        headline = f"{self._summary.headline} {format_message(self._summary.advice)}".strip()
        self.title_bar.show(self._session.name.capitalize())
        self._headline_view.show(
            [
                render_panel(
                    "Summary",
                    Group(DocumentRenderable((headline,)), *self._render_outlook()),
                    "cyan",
                )
            ]
        )
        self.query_one("#split").display = bool(self._rows or self._details)
        self.row_list.show(len(self._rows), self._render_row, None)
        self.call_after_refresh(self.workspace_app.start_maintenance)

    def _render_outlook(self) -> list[Text]:
        if self._summary.should_offer_foundations:
            hint = render_key_hint("n", "starts it.", "start_foundations")
            return [Text.assemble(f"{FOUNDATIONS_OFFER} ", hint)]
        if not self._summary.has_deferred_feedback:
            with self.workspace_app.notify_on_error():
                plan = create_plan(self.workspace, self.workspace_app.topics)
                self._can_extend_study = plan.should_offer_extra_time
                prefix = "Still to do today: " if plan.queue else ""
                outlook = format_plan_outlook(self.workspace, plan)
                return [Text(sanitize_line(f"{prefix}{format_plan_headline(plan)} {outlook}"))]
        return []

    def _render_row(self, index: int, width: int) -> Text:
        row = self._rows[index]
        prompt_text = format_prompt_excerpt(row.outcome.variant.prompt)
        due_column = Text(f" {row.next_review:>11}" if row.next_review else "", "dim")
        prompt_column = fit_to_width(prompt_text, width - 13 - len(due_column))
        return Text.assemble(" ", fit_to_width(_render_grade(row), 12), prompt_column, due_column)

    def show_preview(self) -> None:
        index = self.row_list.index
        if index is None:
            self.remove_class("-opened")
            self.document_view.show(
                [self._details or ("*↑ ↓ or a click shows a question again.*",)]
            )
        else:
            row = self._rows[index]
            self.document_view.show([_render_grade(row), render_outcome(row.outcome)])
        self.set_class(index is None and not self._details, "-list-only")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        is_selected = self.row_list.index is not None
        is_opened = self.has_class("-opened")
        return {
            "go_home": not is_selected,
            "open_details": is_selected and not is_opened,
            "close_details": is_opened,
            "scroll_lines": bool(self._rows),
            "start_foundations": self._summary.should_offer_foundations,
            "extend_study": self._can_extend_study,
            "practise_misses": bool(self._summary.missed_questions),
        }.get(action, True)

    def open_selection(self) -> None:
        self.toggle_class("-opened")
        self.update_key_bar()

    action_open_details = open_selection
    action_close_details = open_selection

    def action_go_back(self) -> None:
        if self.has_class("-opened"):
            self.open_selection()
        elif self.row_list.index is not None:
            self.row_list.select_row(None)
        else:
            self.action_go_home()

    def action_go_home(self) -> None:
        self.workspace_app.close_screen()

    def action_practise_misses(self) -> None:
        session = create_practice_session(self.workspace, self._summary.missed_questions)
        self.workspace_app.navigator.start_session(session, should_replace=True)

    def action_start_foundations(self) -> None:
        self.workspace_app.close_screen()
        self.workspace_app.navigator.start_foundations()

    def action_extend_study(self) -> None:
        self.workspace_app.close_screen()
        self.workspace_app.navigator.start_study(extra=True)
