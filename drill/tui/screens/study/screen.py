"""The screen that runs a session."""

from collections.abc import Callable, Iterable
from typing import ClassVar, assert_never

from textual.containers import Vertical
from textual.widget import Widget

from drill.core.errors import DrillError
from drill.document.markdown import escape_markdown
from drill.document.plain import render_plain_text
from drill.questions.types import OpenPart
from drill.study.browser_page import open_question_page
from drill.study.prerequisites import Prerequisite, find_weakest_prerequisite
from drill.study.presentation import Presentation
from drill.study.python_prompt import open_python_prompt
from drill.study.rules import Action, Phase
from drill.study.session import Session
from drill.terminal.messages import format_message
from drill.tui.screens.base import BaseScreen
from drill.tui.screens.form import FormScreen
from drill.tui.screens.study import bindings, view
from drill.tui.screens.study.answer_input import show_answer_input
from drill.tui.screens.study.layout import StudyLayout
from drill.tui.screens.study.self_marking import SelfMarkingInput
from drill.tui.screens.summary import SummaryScreen
from drill.tui.widgets.answer import AnswerArea
from drill.tui.widgets.bars import ProgressLine
from drill.tui.widgets.document_view import Section

# Rows used by the title bar, the progress line, the key bar and the margins.
_RESERVED_ROW_COUNT = 3


class StudyScreen(BaseScreen):
    """A screen that shows each question of `session`, and then its feedback."""

    BINDINGS: ClassVar = [*bindings.BINDINGS]

    def __init__(self, session: Session) -> None:
        super().__init__(should_fit_content=True)
        self.session = session
        self._answer_area = AnswerArea(self._submit_response)
        self._progress_line = ProgressLine()
        self._study_layout = StudyLayout(
            Vertical(self.document_view, self._answer_area, id="column"), self._evaluate_line
        )
        self._visible_presentation: Presentation | None = None
        self._prerequisite: Prerequisite | None = None
        self._has_ended = False
        self._saved_data_section: Section = ()
        if not session.can_resume:
            self.stop_label = "End, missing the rest"

    def compose_body(self) -> Iterable[Widget]:
        return [self._progress_line, self._study_layout]

    def on_mount(self) -> None:
        if self.session.seconds_left is not None:
            self.set_interval(0.5, self._check_time_limit)
        self._apply_and_refresh(self.session.advance)

    def on_unmount(self) -> None:
        if not self._has_ended:
            with self.workspace_app.notify_on_error():
                self.session.end()

    def on_return(self) -> None:
        if self.session.phase is Phase.LESSON:
            self._apply_and_refresh(self.session.mark_lesson_seen)

    def _check_time_limit(self) -> None:
        if self.session.seconds_left == 0 and self.is_current:
            self.workspace_app.show_notification("Time is up.", "warning")
            self.action_stop_session()
        self._show_title()

    @property
    def _presentation(self) -> Presentation:
        assert self.session.presentation is not None
        return self.session.presentation

    # Rendering of the session's state.

    def _apply_and_refresh(self, action: Callable[[], object]) -> None:
        """Call `action` on the session, and show the resulting phase.

        Errors become notifications.
        """
        with self.workspace_app.notify_on_error():
            action()
        with self.workspace_app.notify_on_error():
            self._show_phase()

    def _show_phase(self) -> None:
        session = self.session
        self._saved_data_section = ()
        self._prerequisite = None
        for notice in session.take_notices():
            self.workspace_app.show_notification(format_message(notice), "warning")
        if session.presentation is not self._visible_presentation:
            self._visible_presentation = session.presentation
            self._study_layout.is_scratchpad_open = False
        match phase := session.phase:
            case Phase.LESSON:
                self._answer_area.hide_inputs()
                self.document_view.show([])
                self.workspace_app.navigator.open_lesson(
                    str(session.offered_lesson), is_offered=True
                )
            case Phase.ANSWERING:
                show_answer_input(self._answer_area, session, self._presentation)
                self._show_question(should_scroll_to_end=bool(self._presentation.marks))
            case Phase.SELF_MARKING:
                self._create_self_marking().show_options(self._answer_area)
                self._show_question(should_scroll_to_end=True)
            case Phase.UNSAVED:
                self._answer_area.hide_inputs()
            case Phase.FEEDBACK:
                self._answer_area.hide_inputs()
                self._study_layout.is_scratchpad_open = False
                self._prerequisite = find_weakest_prerequisite(session)
                self._show_result()
                self.call_after_refresh(session.prepare_next_variant)
            case Phase.FINISHED:
                self.action_stop_session()
                return
            case _:
                assert_never(phase)
        self._show_title()
        self._show_side_panes()

    def _show_title(self) -> None:
        if self.session.presentation:
            self.title_bar.show(*view.format_titles(self.session, self.session.presentation))
            self._progress_line.show(*view.get_progress_colours(self.session))

    def on_resize(self) -> None:
        if self.session.presentation and not self._has_ended:
            self._show_side_panes()

    def _show_side_panes(self) -> None:
        self._study_layout.update_panes(self.session, self._presentation, is_wide=self.is_wide)
        if (
            self._study_layout.is_scratchpad_focused
            and not self._study_layout.scratchpad_pane.display
        ):
            self.set_focus(self._answer_area.active_input)
        self.update_key_bar()

    def _create_self_marking(self) -> SelfMarkingInput:
        assert isinstance(self._presentation.part, OpenPart)
        return SelfMarkingInput(self._presentation.part)

    def _show_question(self, *, should_scroll_to_end: bool) -> None:
        sections = view.render_question(self.session, self._presentation)
        if self._saved_data_section:
            sections.append(self._saved_data_section)
        reserved_rows = _RESERVED_ROW_COUNT + self._answer_area.estimate_height(
            self.document_view.size.width
        )
        self.document_view.show(
            sections, len(sections) - 1 if should_scroll_to_end else 0, reserved_rows
        )

    def _show_result(self) -> None:
        sections = view.render_feedback(self.session, self.session.results[-1], self._prerequisite)
        self.document_view.show(
            [*sections, self._saved_data_section], len(sections) if self._saved_data_section else 1
        )

    # Input handlers and actions.

    def _evaluate_line(self, line: str) -> None:
        presentation = self.session.presentation
        try:
            self.session.calculate(line)
        except DrillError as error:
            # The scratchpad shows its own errors. Any other error has advanced the session.
            if self.session.presentation is not presentation:
                self.workspace_app.show_notification(str(error), "error")
                self._apply_and_refresh(lambda: None)

    def _submit_response(self, response: str) -> None:
        session = self.session
        if self._has_ended or not session.is_allowed(Action.ANSWER):
            return
        if session.phase is Phase.SELF_MARKING:
            if not response:
                self._answer_area.show_note(
                    self._create_self_marking().instruction, is_warning=True
                )
                return
            response = self._create_self_marking().to_response(response)
        with self.workspace_app.notify_on_error():
            mark = session.submit(response)
            if mark and mark.should_retry:
                self._answer_area.show_note(
                    escape_markdown(render_plain_text(mark.feedback)), is_warning=True
                )
                return
        self._apply_and_refresh(lambda: None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self._has_ended or not bindings.is_action_allowed(self.session, action):
            return False
        is_scratchpad_focused = self._study_layout.is_scratchpad_focused
        can_close_scratchpad = is_scratchpad_focused or (
            self._study_layout.is_scratchpad_open and not self.is_wide
        )
        match action:
            case "close_scratchpad":
                return can_close_scratchpad
            case "open_menu":
                return not can_close_scratchpad
            case "evaluate_formula" | "focus_answer":
                return is_scratchpad_focused
            case "submit_answer" | "open_scratchpad" | "advance_session":
                return not is_scratchpad_focused
            case "give_up":
                return not is_scratchpad_focused or self.is_menu_open
            case "open_prerequisite":
                return self._prerequisite is not None
        return True

    def action_submit_answer(self) -> None:
        if self.focused is self._answer_area.active_input:
            self._answer_area.submit()
        else:
            self.set_focus(self._answer_area.active_input)

    def action_evaluate_formula(self) -> None:
        self._study_layout.scratchpad_pane.evaluate_input()

    def action_advance_session(self) -> None:
        session = self.session
        self._apply_and_refresh(session.save if session.phase is Phase.UNSAVED else session.advance)

    def action_give_up(self) -> None:
        self._apply_and_refresh(self.session.give_up)

    def action_show_hint(self) -> None:
        try:
            self.session.take_hint()
        except DrillError:
            self._apply_and_refresh(lambda: None)
            raise
        self._saved_data_section = ()
        self._show_question(should_scroll_to_end=True)
        self.update_key_bar()

    def action_open_lesson(self) -> None:
        self.workspace_app.navigator.open_lesson(str(self._presentation.lesson))

    def action_open_prerequisite(self) -> None:
        assert self._prerequisite is not None
        self.workspace_app.navigator.open_lesson(self._prerequisite.lesson.id)

    def action_overrule_mark(self) -> None:
        self._apply_and_refresh(self.session.overrule)

    def action_mark_question_known(self) -> None:
        self._apply_and_refresh(self.session.mark_question_known)

    def action_mark_lesson_known(self) -> None:
        self._apply_and_refresh(self.session.mark_lesson_known)

    def action_undo(self) -> None:
        self._apply_and_refresh(self.session.undo)

    def action_skip_question(self) -> None:
        self._apply_and_refresh(self.session.skip)

    def action_suspend_question(self) -> None:
        def suspend_and_notify() -> None:
            self.session.suspend()
            self.workspace_app.show_notification(
                "Suspended. You can bring it back with Undo, or from Browse."
            )

        self._apply_and_refresh(suspend_and_notify)

    def action_flag_question(self) -> None:
        def save_flag(texts: list[str]) -> None:
            self.session.flag(texts[0])
            self.workspace_app.show_notification(
                "Flagged. The note will be included in your export."
            )

        self.workspace_app.open_screen(
            FormScreen("Flag for the author", {"What is wrong with this question?": ""}, save_flag)
        )

    def action_edit_question(self) -> None:
        self.workspace_app.navigator.open_editor(self._presentation.variant.id)

    def action_open_python(self) -> None:
        if text := self.workspace_app.run_suspended(lambda: open_python_prompt(self._presentation)):
            self._answer_area.fill_line_input(text)
            self.action_close_scratchpad()

    def action_open_in_browser(self) -> None:
        self.workspace_app.run_browser(lambda: open_question_page(self.session))

    def action_save_data(self) -> None:
        self._saved_data_section = (self.session.save_data(),)
        if self.session.phase is Phase.FEEDBACK:
            self._show_result()
        else:
            self._show_question(should_scroll_to_end=True)

    def action_open_scratchpad(self) -> None:
        self._study_layout.is_scratchpad_open = True
        self._show_side_panes()
        self.set_focus(self._study_layout.scratchpad_pane.formula_input)
        self.update_key_bar()

    def action_focus_answer(self) -> None:
        self.set_focus(self._answer_area.active_input)
        self.update_key_bar()

    def action_scroll_pages(self, direction: int) -> None:
        document_view = (
            self._study_layout.scratchpad_pane.document_view
            if self._study_layout.is_scratchpad_focused
            else self.document_view
        )
        document_view.scroll_pages(direction)

    def action_close_scratchpad(self) -> None:
        self._study_layout.is_scratchpad_open = False
        self.set_focus(self._answer_area.active_input)
        self._show_side_panes()

    def action_stop_session(self) -> None:
        if self._has_ended:
            return
        self._answer_area.hide_inputs()
        self.session.end()
        self._has_ended = True
        self.workspace_app.close_screen(
            replacement=SummaryScreen(self.session) if self.session.has_summary else None
        )
