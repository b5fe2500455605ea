"""The glossary, which shows definitions and never opens a lesson."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from drill.core.text_format import format_count
from drill.document.markdown import escape_markdown
from drill.library.glossary import Term, filter_terms, find_terms_in_text, list_terms
from drill.tui.renderables import fit_to_width
from drill.tui.screens.list_screen import ListScreen
from drill.tui.widgets.text_inputs import LineInput

_USED_LABEL = " used here"


class GlossaryScreen(ListScreen):
    """A searchable list of terms, which starts with those that occur in `initial_text`."""

    DEFAULT_CSS = """
    GlossaryScreen > Input { margin: 0 2 0 1; }
    """
    BINDINGS: ClassVar = [
        Binding("down", "scroll_lines(1)", "Move", key_display="↑ ↓"),
        Binding("escape", "app.close_screen", "Back"),
    ]

    def __init__(self, initial_text: str = "") -> None:
        super().__init__()
        self._search_input = LineInput(lambda query: None, placeholder="Type a term")
        library = self.workspace.library
        self._used_terms = find_terms_in_text(library, initial_text)
        self._terms = list(dict.fromkeys([*self._used_terms, *list_terms(library)]))
        self.matching_terms: list[Term] = []
        self._last_query: str | None = None

    def compose_body(self) -> Iterable[Widget]:
        return [self._search_input, *super().compose_body()]

    def on_mount(self) -> None:
        self.set_focus(self._search_input)
        self._apply_query()

    def on_input_changed(self) -> None:
        self._apply_query()

    def _apply_query(self) -> None:
        query = self._search_input.value.strip()
        if query != self._last_query:
            self._last_query = query
            self.matching_terms = filter_terms(self._terms, query) if query else self._terms
            self.title_bar.show("Glossary", format_count(len(self.matching_terms), "term"))
            self.row_list.show(len(self.matching_terms), self._render_row)

    def _render_row(self, index: int, width: int) -> Text:
        term = self.matching_terms[index]
        label = _USED_LABEL if term in self._used_terms else ""
        return Text.assemble(" ", fit_to_width(term.name, width - len(label) - 1), (label, "dim"))

    def show_preview(self) -> None:
        if self.row_list.index is None:
            message = "No term matches." if self._terms else "These banks define no terms."
            self.document_view.show([(message,)])
            return
        term = self.matching_terms[self.row_list.index]
        lesson = self.workspace.library.syllabus.readable_lessons[term.lesson_id]
        source = f"*From the lesson “{escape_markdown(lesson.title)}”*"
        self.document_view.show([(f"## {escape_markdown(term.name)}", *term.definition, source)])

    def open_selection(self) -> None:
        """Do nothing, since the preview already shows the whole entry."""

    def action_scroll_lines(self, line_count: int) -> None:
        # An arrow key can arrive before the input's change message.
        self._apply_query()
        super().action_scroll_lines(line_count)
