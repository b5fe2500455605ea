"""The lesson screen. A lesson with knobs is recomputed in a thread, so keys stay responsive."""

from collections.abc import Iterable
from typing import ClassVar

from rich.text import Text
from textual import work
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message
from textual.widget import Widget

from drill.bank.lessons import Lesson
from drill.bank.origin import Origin
from drill.core.errors import DrillError
from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.document.figures import Document, Panels, Plot
from drill.document.plain import render_plain_line
from drill.questions.build import get_knob_defaults, render_lesson
from drill.questions.formulas import is_random
from drill.study.browser_page import open_document
from drill.tui.renderables import fit_to_width
from drill.tui.screens.base import (
    HELP_BINDING,
    MIN_EXTRA_WIDE_COLUMNS,
    MIN_WIDE_COLUMNS,
    BaseScreen,
)
from drill.tui.widgets.document_view import DocumentView, Section
from drill.tui.widgets.virtual_list import VirtualList

MAX_VISIBLE_KNOB_VALUES = 7


class LessonScreen(BaseScreen):
    """A screen that shows one lesson. `course` lists the lesson ids to step through, in order."""

    BINDINGS: ClassVar = [
        Binding("enter", "go_to_question", "Go to the question"),
        Binding("escape,q", "skip_lesson", "Skip"),
        Binding("escape,q,enter", "go_back", "Back"),
        Binding("tab", "select_next_knob(1)", "Next knob"),
        Binding("shift+tab", "select_next_knob(-1)", show=False),
        Binding("right", "adjust_knob(1)", "Turn it", key_display="← →"),
        Binding("left", "adjust_knob(-1)", show=False),
        Binding("r", "resample_data", "Redraw"),
        Binding("n", "change_lesson(1)", "Next lesson"),
        Binding("p", "change_lesson(-1)", "Previous"),
        Binding("t", "show_next_figure", "Table or plot"),
        Binding("v,f2", "open_in_browser", "View in the browser"),
        Binding("space", "scroll_pages(1)", "Scroll", key_display="↑ ↓"),
        HELP_BINDING,
    ]

    def __init__(
        self, name: str, *, is_offered: bool = False, course: list[str] | None = None
    ) -> None:
        super().__init__()
        self.lesson_id = name
        self._is_offered = is_offered
        self._course_lesson_ids = course or []
        self._knob_view = DocumentView(id="knobs", gap=0)
        self._figure_view = DocumentView(id="figures")
        self._outline = VirtualList(self._open_selected_lesson, lambda: None, id="outline")
        self._is_computing = False
        self._is_stale = False
        self._document: Document | Text = ()
        self._figure_indices: list[int] = []
        self._current_figure_index = -1
        self.knobs: dict[str, str] = {}

    def compose_body(self) -> Iterable[Widget]:
        column = Vertical(self.document_view, id="column")
        panes = Horizontal(self._outline, column, self._figure_view, id="panes")
        return [panes, self._knob_view]

    def on_mount(self) -> None:
        self._seen_lesson_ids = self.workspace.log.find_seen_lessons()
        self._load_lesson(self.lesson_id)
        if self._course_lesson_ids:
            self._outline.show(
                len(self._course_lesson_ids),
                self._render_outline_row,
                self._course_lesson_ids.index(self.lesson_id),
            )

    def _render_outline_row(self, index: int, width: int) -> Text:
        lesson = self.workspace.library.syllabus.lessons[self._course_lesson_ids[index]]
        symbol = ("✓ ", "green") if lesson.id in self._seen_lesson_ids else "  "
        return Text.assemble(symbol, fit_to_width(lesson.title, width - 2))

    def _open_selected_lesson(self) -> None:
        lesson_id = self._course_lesson_ids[self._outline.index or 0]
        if lesson_id != self.lesson_id:
            with self.workspace_app.notify_on_error():
                self._load_lesson(lesson_id)

    def on_resize(self) -> None:
        self._update_layout()

    def _update_layout(self, *, should_scroll_to_plot: bool = False) -> None:
        """Show the document. In a wide window, a lab's figures get a pane beside its text."""
        document = self._document
        width = self.app.size.width
        has_figures = isinstance(document, tuple) and not all(
            isinstance(block, str) for block in document
        )
        is_split = bool(self.knobs) and self.is_wide and has_figures
        self._figure_view.display = is_split
        self._outline.display = bool(self._course_lesson_ids) and width >= (
            MIN_EXTRA_WIDE_COLUMNS if is_split else MIN_WIDE_COLUMNS
        )
        if isinstance(document, Text):
            self.document_view.show([document])
            return
        blocks: list[Section] = [(block,) for block in document]
        figure_indices = [
            index for index, block in enumerate(document) if not isinstance(block, str)
        ]
        if is_split:
            # Move only the figures before the next heading, so a later example keeps its figures.
            heading_indices = (
                index
                for index, block in enumerate(document)
                if index > figure_indices[0] and isinstance(block, str) and "\n#" in f"\n{block}"
            )
            end = next(heading_indices, len(document))
            self._figure_view.show(
                [blocks[index] for index in figure_indices if index < end], anchor=None
            )
            blocks = [
                block
                for index, block in enumerate(blocks)
                if index not in figure_indices or index > end
            ]
        self._figure_indices = [] if is_split else figure_indices
        plot_indices = [
            index for index in self._figure_indices if isinstance(document[index], Plot | Panels)
        ]
        # Scroll to the first plot if it is off screen, or a knob change would not be visible.
        is_hidden = (
            plot_indices
            and not self.document_view.scroll_y
            and not self.document_view.is_section_visible(plot_indices[0])
        )
        self.document_view.show(
            blocks, anchor=plot_indices[0] if should_scroll_to_plot and is_hidden else None
        )
        self.update_key_bar()

    def _load_lesson(self, lesson_id: str) -> None:
        self.lesson_id = lesson_id
        self._lesson, self._origin = self.workspace.library.get_lesson(lesson_id)
        self._seed = self._lesson.choose_seed(self.workspace.generate_seed())
        self.knobs = get_knob_defaults(self._lesson)
        self._knob_index = 0
        self._knob_view.display = bool(self.knobs)
        self.document_view.should_fit_plots = bool(self.knobs)
        self._document = ()
        self._current_figure_index = -1
        self.document_view.show([])
        self._has_changed_inputs = False
        self._schedule_computation()
        self.update_key_bar()

    def _show_title(self) -> None:
        prefix = "New lesson: " if self._is_offered else ""
        position_text = (
            f"{self._course_lesson_ids.index(self.lesson_id) + 1} of {len(self._course_lesson_ids)}"
            if self._course_lesson_ids
            else ""
        )
        self.title_bar.show(
            prefix + render_plain_line(self._lesson.title),
            "computing…" if self._is_computing else position_text,
        )

    def _show_knobs(self) -> None:
        labels = [
            sanitize_line(render_plain_line(knob.label or name))
            for name, knob in self._lesson.knobs.items()
        ]
        rows = []
        for index, (name, knob) in enumerate(self._lesson.knobs.items()):
            row = Text(
                f"{'▶' if index == self._knob_index else ' '} "
                f"{labels[index]:{max(map(len, labels))}}  "
            )
            start = max(
                0,
                min(
                    knob.values.index(self.knobs[name]) - 3,
                    len(knob.values) - MAX_VISIBLE_KNOB_VALUES,
                ),
            )
            row.append("…" if start else "", "dim")
            for value in knob.values[start : start + MAX_VISIBLE_KNOB_VALUES]:
                is_set = value == self.knobs[name]
                row.append(
                    f"[{sanitize_line(value)}]" if is_set else f" {sanitize_line(value)} ",
                    "bold cyan" if is_set else "dim",
                )
            row.append("…" if start + MAX_VISIBLE_KNOB_VALUES < len(knob.values) else "", "dim")
            rows.append(row)
        self._knob_view.show(rows, anchor=None)

    def _schedule_computation(self) -> None:
        """Recompute the lesson. Changes during a running computation are batched into one more."""
        self._show_knobs()
        self._is_stale = self._is_computing
        if not self._is_computing:
            self._is_computing = True
            self._compute_document(self._lesson, self._origin, self._seed, dict(self.knobs))
        self._show_title()

    @work(thread=True)
    def _compute_document(
        self, lesson: Lesson, origin: Origin, seed: int, knobs: dict[str, str]
    ) -> None:
        document: Document | Text
        try:
            document = render_lesson(lesson, origin, seed, knobs)
        except DrillError as error:
            document = Text(strip_control_characters(str(error)), "yellow")
        self.post_message(self.Computed(document))

    class Computed(Message):
        """The message posted when the worker has rendered the lesson or its error."""

        def __init__(self, document: Document | Text) -> None:
            super().__init__()
            self.document = document

    def on_lesson_screen_computed(self, event: Computed) -> None:
        self._is_computing = False
        self._document = event.document
        self._update_layout(should_scroll_to_plot=self._has_changed_inputs)
        if self._is_stale:
            self._schedule_computation()
        else:
            self._show_title()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not hasattr(self, "_lesson"):
            return False
        return {
            "go_to_question": self._is_offered,
            "skip_lesson": self._is_offered,
            "go_back": not self._is_offered,
            "select_next_knob": len(self.knobs) > 1,
            "adjust_knob": bool(self.knobs),
            "resample_data": is_random(self._lesson),
            "show_next_figure": bool(self.knobs) and len(self._figure_indices) > 1,
            "open_in_browser": isinstance(self._document, tuple) and bool(self._document),
            "change_lesson": bool(self._course_lesson_ids),
        }.get(action, True)

    def action_go_back(self) -> None:
        self.workspace_app.close_screen()

    action_go_to_question = action_go_back
    action_skip_lesson = action_go_back

    def action_select_next_knob(self, step: int) -> None:
        self._knob_index = (self._knob_index + step) % len(self.knobs)
        self._show_knobs()

    def action_adjust_knob(self, step: int) -> None:
        name, knob = list(self._lesson.knobs.items())[self._knob_index]
        value_index = knob.values.index(self.knobs[name]) + step
        if 0 <= value_index < len(knob.values):
            self.knobs[name] = knob.values[value_index]
            self._has_changed_inputs = True
            self._schedule_computation()

    def action_resample_data(self) -> None:
        self._seed = self.workspace.generate_seed()
        self._has_changed_inputs = True
        self._schedule_computation()

    def action_show_next_figure(self) -> None:
        self._current_figure_index = (self._current_figure_index + 1) % len(self._figure_indices)
        self.document_view.scroll_to_section(self._figure_indices[self._current_figure_index])

    def action_open_in_browser(self) -> None:
        """Open the lesson in a browser, with the current knob values and data."""
        assert isinstance(self._document, tuple)
        title = self._lesson.title
        directory = self._origin.file.parent
        file = self.workspace.home.page
        document = (f"# {title}", *self._document)
        self.workspace_app.run_browser(
            lambda: open_document(file, render_plain_line(title), document, directory)
        )

    def action_change_lesson(self, step: int) -> None:
        self._outline.move_selection(step)
