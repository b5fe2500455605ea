"""The layout of the study screen's body."""

from collections.abc import Callable

from textual.containers import Container
from textual.widget import Widget

from drill.study.presentation import Presentation
from drill.study.session import Session
from drill.tui.screens.study import view
from drill.tui.widgets.document_view import DocumentView
from drill.tui.widgets.scratchpad import ScratchpadPane


class StudyLayout(Container):
    """A container for the question's column, with the scratchpad or context panel next to it."""

    def __init__(self, column: Widget, calculate: Callable[[str], None]) -> None:
        self.scratchpad_pane = ScratchpadPane(calculate)
        self._context_view = DocumentView(id="context")
        super().__init__(column, self.scratchpad_pane, self._context_view, id="study-layout")
        self.is_scratchpad_open = False

    @property
    def is_scratchpad_focused(self) -> bool:
        return self.screen.focused is self.scratchpad_pane.formula_input

    def update_panes(self, session: Session, presentation: Presentation, *, is_wide: bool) -> None:
        """Show the scratchpad if it is open, or if the window is wide and the question needs it."""
        self.scratchpad_pane.display = self.is_scratchpad_open or (
            is_wide and presentation.needs_scratchpad
        )
        self._context_view.display = is_wide and not self.scratchpad_pane.display
        if self.scratchpad_pane.display:
            self.scratchpad_pane.bind_presentation(presentation)
        if self._context_view.display:
            self._context_view.show(view.render_context(session, presentation))
