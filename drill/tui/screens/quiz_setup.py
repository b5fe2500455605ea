"""The screen that configures a quiz."""

from collections.abc import Sequence
from typing import ClassVar

from rich.console import Group
from rich.text import Text
from textual.binding import Binding

from drill.core.sanitize import sanitize_line
from drill.planning.goals import create_goal_plan
from drill.planning.messages import format_topic_names
from drill.study.quiz import Quiz, get_default_quiz_topics
from drill.tui.renderables import render_key_hint
from drill.tui.screens.base import BACK_BINDING, HELP_BINDING
from drill.tui.screens.tree_screen import TreeScreen

QUESTION_COUNT_OPTIONS = (5, 10, 15, 20, 30, 50)
TIME_LIMIT_OPTIONS_MINUTES = (None, 5, 10, 15, 30, 60)


class QuizSetupScreen(TreeScreen):
    """A screen for choosing a quiz's topics, length and time limit."""

    BINDINGS: ClassVar = [
        Binding("enter", "start_quiz", "Start"),
        Binding("space", "toggle_topic", "Tick a topic"),
        Binding("n", "cycle_length", "Length"),
        Binding("t", "cycle_time_limit", "Time limit"),
        Binding("o", "toggle_open_questions", "Open questions"),
        BACK_BINDING,
        HELP_BINDING,
    ]

    def __init__(self, topics: Sequence[str]) -> None:
        self._topics = list(topics)
        super().__init__(self._topics)
        self._question_count = 10
        self._should_include_open = False
        self._minutes: int | None = None

    def on_mount(self) -> None:
        self.title_bar.show("Set a quiz")
        self.course_tree.border_title = "Topics"
        if goal := create_goal_plan(self.workspace):
            self.course_tree.set_goal_lessons({lesson.id for lesson in goal.lessons})
        self.course_tree.load(self.workspace, self.app.size.height - 5)
        self.course_tree.select_row(0)

    def _resolve_topics(self) -> list[str]:
        return (
            self._topics
            or list(self.workspace_app.topics)
            or get_default_quiz_topics(self.workspace)
        )

    def update_side_panel(self) -> None:
        names = format_topic_names(self.workspace, self._resolve_topics()) or "everything"
        limit_label = f"{self._minutes} minutes" if self._minutes else "No time limit"
        open_label = "With open questions" if self._should_include_open else "No open questions"
        self.document_view.show(
            [
                Group(Text("A quiz on", "dim"), Text(sanitize_line(names), "bold")),
                Group(
                    render_key_hint("n", f"{self._question_count} questions", "cycle_length", 5),
                    render_key_hint("t", limit_label, "cycle_time_limit", 5),
                    render_key_hint("o", open_label, "toggle_open_questions", 5),
                ),
                render_key_hint("Enter", "Start", "start_quiz"),
                Text("Feedback comes at the end, and your schedule stays as it is.", "dim"),
            ]
        )

    def action_cycle_length(self) -> None:
        self._question_count = QUESTION_COUNT_OPTIONS[
            (QUESTION_COUNT_OPTIONS.index(self._question_count) + 1) % len(QUESTION_COUNT_OPTIONS)
        ]
        self.update_side_panel()

    def action_cycle_time_limit(self) -> None:
        self._minutes = TIME_LIMIT_OPTIONS_MINUTES[
            (TIME_LIMIT_OPTIONS_MINUTES.index(self._minutes) + 1) % len(TIME_LIMIT_OPTIONS_MINUTES)
        ]
        self.update_side_panel()

    def action_toggle_open_questions(self) -> None:
        self._should_include_open = not self._should_include_open
        self.update_side_panel()

    def action_start_quiz(self) -> None:
        quiz = Quiz(
            self.workspace,
            self._resolve_topics(),
            self._question_count,
            None,
            self._minutes,
            with_open=self._should_include_open,
        )
        self.workspace_app.navigator.start_session(quiz, should_replace=True)
