"""The interface that the study app offers to its screens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from textual.message import Message

from drill.tui.base_app import BaseApp
from drill.workspace import banks
from drill.workspace.workspace import Workspace
lazy from drill.study.session import Session


class Navigator(Protocol):
    """The navigation methods that screens can call without importing each other."""

    def start_session(self, session: Session, *, should_replace: bool = False) -> None: ...

    def start_study(self, topics: Sequence[str] = (), *, extra: bool = False) -> None: ...

    def start_foundations(self) -> None: ...

    def open_lesson(self, lesson_id: str, *, is_offered: bool = False) -> None: ...

    def open_lessons(self, topic: str | None = None) -> None: ...

    def open_quiz_setup(self, topics: Sequence[str] = ()) -> None: ...

    def start_assignment(self, file: Path) -> None: ...

    def open_goal_setup(self, topics: Sequence[str] = ()) -> None: ...

    def open_card_form(self, question: str | None = None) -> None: ...

    def open_editor(self, question: str) -> None: ...


class WorkspaceApp(BaseApp):
    """An app with a workspace. `topics` restricts which questions are studied."""

    class MaintenanceFinished(Message):
        """The message posted when background backup and sync have finished."""

        pass

    def __init__(self, workspace: Workspace, topics: tuple[str, ...]) -> None:
        super().__init__(workspace.settings.theme)
        self.workspace = workspace
        self.topics = topics

    @property
    def navigator(self) -> Navigator:
        raise NotImplementedError

    def add_bank(self, bank: str) -> None:
        """Enable the built-in bank `bank`, for this run and later ones."""
        banks.add_banks(self.workspace.home, bank)
        self.workspace.reload_settings()

    def start_maintenance(self) -> None:
        """Start backup and sync in the background, and post `MaintenanceFinished` afterwards."""
        self.workspace.start_maintenance(lambda: self.post_message(self.MaintenanceFinished()))
