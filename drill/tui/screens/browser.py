"""The question browser, which searches the questions and shows their answer history."""

from collections.abc import Iterable
from functools import cache
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from drill.core.dates import format_short_date
from drill.core.errors import DrillError
from drill.core.text_format import format_count
from drill.document.figures import Document
from drill.document.markdown import escape_markdown, format_code_block
from drill.planning.preferences import set_suspended
from drill.questions.description import format_entry_excerpt, render_variant
from drill.reports.answers import format_answer_heading, render_review
from drill.study.daily import create_practice_session
from drill.tui.renderables import fit_to_width
from drill.tui.screens.base import HELP_BINDING
from drill.tui.screens.list_screen import ListScreen
from drill.tui.widgets.text_inputs import LineInput
from drill.workspace.assignment_status import find_unreleased_attempts
from drill.workspace.editor import can_edit
from drill.workspace.search import search_questions

MAX_HISTORY_ANSWERS = 30
SEARCH_DEBOUNCE_SECONDS = 0.08


class BrowserScreen(ListScreen):
    """A searchable list of questions, with a preview of the selected question's history."""

    BINDINGS: ClassVar = [
        Binding("down", "scroll_lines(1)", "Move", key_display="↑ ↓"),
        Binding("pagedown", "scroll_pages(1)", "Scroll preview", key_display="PgDn"),
        Binding("enter", "practise_question", "Practise"),
        Binding("z,ctrl+o", "toggle_suspension", "Suspend or restore"),
        Binding("e", "edit_question", "Edit"),
        Binding("escape", "app.close_screen", "Back"),
        HELP_BINDING,
    ]

    def __init__(self) -> None:
        super().__init__()
        self._search_input = LineInput(
            lambda query: self.action_practise_question(),
            placeholder="Search words, ids and tags, or is:due, is:new, is:weak, is:suspended",
        )
        self.matching_ids: list[str] = []
        self._last_query = ""

    def compose_body(self) -> Iterable[Widget]:
        return [self._search_input, *super().compose_body()]

    def on_mount(self) -> None:
        self.set_focus(self._search_input)
        self.on_return()

    def on_return(self) -> None:
        self._unreleased_attempts = find_unreleased_attempts(self.workspace)
        self._get_prompt_excerpt = cache(
            lambda question_id: format_entry_excerpt(
                self.workspace.library.get_question(question_id)[0]
            )
        )
        self._run_search(self.row_list.index or 0)

    def on_input_changed(self) -> None:
        query = self._search_input.value
        self.set_timer(SEARCH_DEBOUNCE_SECONDS, lambda: self._search_if_unchanged(query))

    def _search_if_unchanged(self, query: str) -> None:
        if query == self._search_input.value:
            self._apply_pending_search()

    def _apply_pending_search(self) -> None:
        if self._last_query != self._search_input.value:
            self._run_search(0)

    def _run_search(self, index: int) -> None:
        self._last_query = self._search_input.value
        with self.workspace_app.notify_on_error():
            self.matching_ids = search_questions(self.workspace, self._last_query)
        self.title_bar.show("Browse", format_count(len(self.matching_ids), "question"))
        self.row_list.show(len(self.matching_ids), self._render_row, index)

    def _render_row(self, index: int, width: int) -> Text:
        question_id = self.matching_ids[index]
        state = "new"
        try:
            schedule_state = self.workspace.log.get_schedule_state(question_id)
            prompt_text = self._get_prompt_excerpt(question_id)
        except DrillError:
            return fit_to_width(question_id, width)
        if schedule_state and schedule_state.is_suspended:
            state = "suspended"
        elif schedule_state and schedule_state.due_date:
            is_due = schedule_state.due_date <= self.workspace.log.today
            state = "due" if is_due else format_short_date(schedule_state.due_date)
        colour = "yellow" if state == "due" else "dim"
        return Text.assemble(
            " ", fit_to_width(prompt_text or question_id, width - 12), (f" {state:>10}", colour)
        )

    @property
    def _selected_id(self) -> str | None:
        return None if self.row_list.index is None else self.matching_ids[self.row_list.index]

    def show_preview(self) -> None:
        try:
            self.document_view.show(
                [
                    self._render_history(self._selected_id)
                    if self._selected_id
                    else ("Nothing matches.",)
                ]
            )
        except DrillError as error:
            self.document_view.show([(format_code_block(str(error)),)])

    def _render_history(self, question_id: str) -> Document:
        document: Document = (
            f"`{question_id}` · "
            f"{escape_markdown(self.workspace.library.get_bank_title(question_id))}",
        )
        answers = self.workspace.log.list_answers(question_id)
        for answer in reversed(answers[-MAX_HISTORY_ANSWERS:]):
            if answer.review.assignment in self._unreleased_attempts:
                document += (f"## {answer.event.day}", "Feedback comes when the assignment ends.")
            else:
                document += (f"## {format_answer_heading(answer)}", *render_review(answer.review))
        if answers:
            return document
        variant = self.workspace.library.build_variant(question_id, 0)
        tags = (
            f" Tags: {escape_markdown(', '.join(variant.question.tags))}"
            if variant.question.tags
            else ""
        )
        return (*document, *render_variant(variant, with_keys=False), f"*Not answered yet.{tags}*")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "edit_question" or bool(
            self._selected_id and can_edit(self.workspace, self._selected_id)
        )

    def open_selection(self) -> None:
        self.action_practise_question()

    def action_scroll_lines(self, line_count: int) -> None:
        self._apply_pending_search()
        super().action_scroll_lines(line_count)

    def action_practise_question(self) -> None:
        self._apply_pending_search()
        if self._selected_id:
            self.workspace_app.navigator.start_session(
                create_practice_session(self.workspace, [self._selected_id])
            )

    def action_edit_question(self) -> None:
        self._apply_pending_search()
        if self._selected_id:
            try:
                self.workspace_app.navigator.open_editor(self._selected_id)
            finally:
                self.on_return()

    def action_toggle_suspension(self) -> None:
        self._apply_pending_search()
        if question_id := self._selected_id:
            schedule_state = self.workspace.log.get_schedule_state(question_id)
            is_suspended = bool(schedule_state and schedule_state.is_suspended)
            set_suspended(self.workspace, question_id, is_suspended=not is_suspended)
            self.row_list.refresh()
