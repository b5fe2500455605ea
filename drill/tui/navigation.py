"""Navigation between screens. This module imports every screen and its dependencies."""

from collections.abc import Sequence
from pathlib import Path

from drill.core.errors import DrillError
from drill.library.catalogue import FOUNDATIONS_TOPIC
from drill.planning.preferences import add_foundations
from drill.planning.reading_order import find_next_lesson, list_lessons
from drill.study.assignments import AssignmentSession
from drill.study.daily import (
    DailySession,
    NothingToPractiseError,
    create_daily_session,
    create_weak_practice_session,
)
from drill.study.placement import PlacementSession
from drill.study.session import Session
from drill.tui.screens.base import BaseScreen
from drill.tui.screens.browser import BrowserScreen
from drill.tui.screens.cover import CoverScreen
from drill.tui.screens.form import FormScreen
from drill.tui.screens.goal import GoalScreen
from drill.tui.screens.help import HelpScreen
from drill.tui.screens.lesson import LessonScreen
from drill.tui.screens.progress import ProgressScreen
from drill.tui.screens.quiz_setup import QuizSetupScreen
from drill.tui.screens.study.screen import StudyScreen
from drill.tui.screens.summary import SummaryScreen
from drill.tui.workspace_app import WorkspaceApp
from drill.workspace.cards import add_card, edit_card, get_card_sides
from drill.workspace.editor import edit_question


class ScreenNavigator:
    """The implementation of `Navigator`, which creates and opens each screen."""

    def __init__(self, app: WorkspaceApp) -> None:
        self._app = app
        self._workspace = app.workspace

    def start_session(self, session: Session, *, should_replace: bool = False) -> None:
        """Open the first screen of `session`. With `should_replace`, close the current screen."""
        screen: BaseScreen
        if session.cover:
            screen = CoverScreen(session)
        elif session.queue:
            screen = StudyScreen(session)
        elif session.has_summary:
            session.end()
            screen = SummaryScreen(session)
        else:
            return
        if should_replace:
            self._app.close_screen(replacement=screen)
        else:
            self._app.open_screen(screen)

    def start_study(self, topics: Sequence[str] = (), *, extra: bool = False) -> None:
        """Start daily study of `topics`. With `extra`, study beyond the day's time budget."""
        if extra:
            session = DailySession(self._workspace, topics or self._app.topics, extra=True)
        else:
            session = create_daily_session(self._workspace, topics, self._app.topics)
        if topics and not session.queue:
            self._app.show_notification(
                "Nothing here is new or due. A quiz asks its questions at any time."
            )
        self.start_session(session)

    def start_foundations(self) -> None:
        """Add Foundations, and start studying it."""
        add_foundations(self._workspace)
        self.start_study([FOUNDATIONS_TOPIC])

    def start_practice(self) -> None:
        try:
            self.start_session(create_weak_practice_session(self._workspace, self._app.topics))
        except NothingToPractiseError as error:
            self._app.show_notification(str(error))

    def start_placement(self) -> None:
        self.start_session(PlacementSession(self._workspace, self._app.topics))

    def open_quiz_setup(self, topics: Sequence[str] = ()) -> None:
        self._app.open_screen(QuizSetupScreen(topics))

    def start_assignment(self, file: Path) -> None:
        try:
            self.start_session(AssignmentSession(self._workspace, file))
        except DrillError:
            self._workspace.use_assignment_banks(None)
            raise

    def open_goal_setup(self, topics: Sequence[str] = ()) -> None:
        self._app.open_screen(GoalScreen(topics))

    def open_lesson(self, lesson_id: str, *, is_offered: bool = False) -> None:
        # Raise for a missing lesson here, before a blank screen is opened.
        self._workspace.library.get_lesson(lesson_id)
        self._app.open_screen(LessonScreen(lesson_id, is_offered=is_offered))

    def open_lessons(self, topic: str | None = None) -> None:
        """Open the lessons in reading order, from `topic` or else from the first unseen lesson."""
        if lesson := find_next_lesson(self._workspace, topic):
            self._app.open_screen(LessonScreen(lesson, course=list_lessons(self._workspace)))
        else:
            self._app.show_notification("There is no lesson here to read.")

    def open_card_form(self, question: str | None = None) -> None:
        """Open a form that edits the card `question`, or creates a card if it is None."""

        def save_card(sides: list[str]) -> None:
            if question:
                edit_card(self._workspace, question, sides[0], sides[1], (front, back))
                self._app.show_notification("Your card is saved.")
            elif add_card(self._workspace, *sides) in self._workspace.library.types:
                self._app.show_notification("Your card is saved, and joins your new questions.")
            else:
                self._app.show_notification(
                    "Your card is saved, for when you study all your banks."
                )

        front, back = (question and get_card_sides(self._workspace, question)) or ("", "")
        title = "Edit your card" if question else "A card of your own"
        self._app.open_screen(FormScreen(title, {"Question": front, "Answer": back}, save_card))

    def open_editor(self, question: str) -> None:
        """Edit `question` in the card form if it is a card, and otherwise in the external
        editor.
        """
        if get_card_sides(self._workspace, question):
            self.open_card_form(question)
        else:
            self._app.run_suspended(lambda: edit_question(self._workspace, question))
            self._app.show_notification("Any changes will show when the question is next asked.")

    def open_progress(self) -> None:
        self._app.open_screen(ProgressScreen())

    def open_browser(self) -> None:
        self._app.open_screen(BrowserScreen())

    def open_help(self) -> None:
        if isinstance(self._app.screen, BaseScreen):
            self._app.open_screen(HelpScreen(self._app.screen.get_enabled_bindings()))
