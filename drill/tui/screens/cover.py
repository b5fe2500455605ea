"""An assignment's cover page. The attempt and its timer start only when the learner continues."""

from typing import ClassVar

from textual.binding import Binding

from drill.study.session import Session
from drill.tui.screens.base import BACK_BINDING, BaseScreen
from drill.tui.screens.study.screen import StudyScreen


class CoverScreen(BaseScreen):
    """A screen that shows a session's cover page before its first question."""

    BINDINGS: ClassVar = [Binding("enter", "start_assignment", "Start"), BACK_BINDING]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session

    def on_mount(self) -> None:
        self.title_bar.show("Assignment")
        self.document_view.show([self._session.cover])

    def action_start_assignment(self) -> None:
        self.workspace_app.close_screen(replacement=StudyScreen(self._session))
