"""The course as a tree of banks and lessons, each with its mastery."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from rich.text import Text

from drill.core.ids import get_bank_id
from drill.core.sanitize import sanitize_line
from drill.library.syllabus import CourseLesson
from drill.mastery.lessons import LessonMastery, compute_overall_mastery
from drill.tui.renderables import (
    STATE_STYLES,
    fit_to_width,
    render_percentage_bar,
    render_state_symbol,
)
from drill.tui.widgets.virtual_list import VirtualList
from drill.workspace.workspace import Workspace

# Mastery is computed in batches of this many questions, so a large library does not block the UI.
MASTERY_BATCH_SIZE = 1500


class CourseNode(NamedTuple):
    """A bank or, with `lesson`, one of its lessons. A bank that is not `is_in_use` can be added."""

    bank: str
    title: str
    lesson: CourseLesson | None = None
    is_in_use: bool = True

    @property
    def topic(self) -> str:
        return self.lesson.id if self.lesson else f"bank:{self.bank}"


class CourseTree(VirtualList):
    """A tree of banks and lessons. With `checked_topics`, each row has a checkbox."""

    def __init__(
        self,
        on_move: Callable[[], object],
        on_open: Callable[[], object],
        checked_topics: list[str] | None = None,
    ) -> None:
        super().__init__(on_move, on_open, id="tree")
        self.checked_topics = checked_topics
        self.nodes = list[CourseNode]()
        self._goal_lesson_ids: Collection[str] = ()
        self._expanded_banks: set[str] | None = None
        self._mastery_by_bank: dict[str, list[LessonMastery]] = {}
        self._remaining_batch_size = 0

    def load(
        self, workspace: Workspace, row_count: int, *, should_list_inactive: bool = False
    ) -> None:
        """Reload mastery from the log.

        The first time, expand as many banks as fit in `row_count`.
        """
        self._workspace = workspace
        self._should_list_inactive = should_list_inactive
        self._mastery = workspace.create_mastery_estimator()
        self._mastery_by_bank = {}
        self._remaining_batch_size = MASTERY_BATCH_SIZE
        if self._expanded_banks is None:
            self._expanded_banks = self._choose_expanded_banks(row_count)
        self._rebuild_nodes(self.selected_node)

    def set_goal_lessons(self, lessons: Collection[str]) -> None:
        """Mark `lessons` with a star.

        Call it before `load`, since a change resets the expansion.
        """
        if lessons != self._goal_lesson_ids:
            self._goal_lesson_ids = lessons
            self._expanded_banks = None

    def _choose_expanded_banks(self, row_count: int) -> set[str]:
        """Return the banks with a checked or starred lesson, and the unfinished banks that fit."""
        by_bank = self._workspace.library.syllabus.by_bank
        expanded_banks = set()
        priority_banks = {
            get_bank_id(topic) for topic in (*self._goal_lesson_ids, *(self.checked_topics or ()))
        }
        row_count -= len(by_bank)
        for bank in sorted(by_bank, key=lambda bank: bank not in priority_banks):
            if bank not in priority_banks and len(by_bank[bank]) > row_count:
                break
            if len(by_bank[bank]) > 1 and (bank in priority_banks or not self._is_finished(bank)):
                expanded_banks.add(bank)
                row_count -= len(by_bank[bank])
        return expanded_banks

    def _is_finished(self, bank: str) -> bool:
        return all(row.state in ("known", "mastered") for row in self.get_bank_mastery(bank))

    def _rebuild_nodes(self, selected_node: CourseNode | None) -> None:
        library = self._workspace.library
        self.nodes = []
        for name, bank in library.banks.items():
            self.nodes.append(CourseNode(name, bank.title))
            if self._expanded_banks and name in self._expanded_banks:
                lessons = library.syllabus.by_bank[name]
                self.nodes += [
                    CourseNode(name, lesson.title, lesson) for lesson in lessons if lesson.has_text
                ]
        if self._should_list_inactive:
            inactive_banks = (
                bank for bank in library.excluded_banks if bank.is_built_in and not bank.diagnostics
            )
            self.nodes += [
                CourseNode(bank.id, bank.title, is_in_use=False) for bank in inactive_banks
            ]
        topics = [node.topic for node in self.nodes]
        index = (
            topics.index(selected_node.topic)
            if selected_node and selected_node.topic in topics
            else None
        )
        self.show(len(self.nodes), self._render_row, index)

    @property
    def selected_node(self) -> CourseNode | None:
        return None if self.index is None else self.nodes[self.index]

    def get_bank_mastery(self, bank: str) -> list[LessonMastery]:
        """Return the mastery of each lesson of `bank`, computing it on first use."""
        if bank not in self._mastery_by_bank:
            self._mastery_by_bank[bank] = self._mastery.estimate_lessons(
                self._workspace.library.syllabus.by_bank[bank]
            )
        return self._mastery_by_bank[bank]

    def get_node_mastery(self, node: CourseNode) -> list[LessonMastery]:
        """Return the mastery of each lesson under `node`."""
        rows = self.get_bank_mastery(node.bank)
        return [row for row in rows if row.lesson == node.lesson] if node.lesson else rows

    def set_expanded(self, *, should_expand: bool) -> None:
        """Expand or collapse the selected node's bank."""
        if (node := self.selected_node) and node.is_in_use and self._expanded_banks is not None:
            if should_expand:
                self._expanded_banks.add(node.bank)
            else:
                self._expanded_banks.discard(node.bank)
            self._rebuild_nodes(node if should_expand else CourseNode(node.bank, node.title))

    def toggle_checkbox(self) -> None:
        """Add the selected node's topic to `checked_topics`, or remove it."""
        if self.checked_topics is not None and (node := self.selected_node):
            bank_topic = f"bank:{node.bank}"
            lessons = [lesson.id for lesson in self._workspace.library.syllabus.by_bank[node.bank]]
            if node.lesson and bank_topic in self.checked_topics:
                self.checked_topics.remove(bank_topic)
                self.checked_topics += [topic for topic in lessons if "/" in topic]
            if node.topic in self.checked_topics:
                self.checked_topics.remove(node.topic)
            else:
                covered_topics = () if node.lesson else lessons
                self.checked_topics[:] = [
                    *(topic for topic in self.checked_topics if topic not in covered_topics),
                    node.topic,
                ]
            self.select_row(self.index)

    def handle_row_click(self, row_index: int, column: int) -> None:
        node = self.nodes[row_index]
        if not node.lesson and column < 3:
            self.select_row(row_index)
            self.set_expanded(should_expand=node.bank not in (self._expanded_banks or ()))
        elif self.checked_topics is not None:
            self.select_row(row_index)
            self.toggle_checkbox()
        elif not node.lesson and node.is_in_use and row_index == self.index:
            self.set_expanded(should_expand=node.bank not in (self._expanded_banks or ()))
        else:
            super().handle_row_click(row_index, column)

    def _reserve_mastery_budget(self, bank: str) -> bool:
        """Return whether `bank`'s mastery is cached or fits this batch.

        A full batch sets a redraw.
        """
        if bank in self._mastery_by_bank:
            return True
        if self._remaining_batch_size <= 0:
            return False
        self._remaining_batch_size -= len(self._workspace.library.banks[bank].ids)
        if self._remaining_batch_size <= 0:
            self.set_timer(0.05, self._start_next_batch)
        return True

    def _start_next_batch(self) -> None:
        self._remaining_batch_size = MASTERY_BATCH_SIZE
        self.refresh()

    def _render_row(self, row_index: int, width: int) -> Text:
        node = self.nodes[row_index]
        if not node.is_in_use:
            return Text.assemble(
                fit_to_width(f"+ {node.title}", width - 11, "dim"), (" not in use", "dim")
            )
        rows = self.get_node_mastery(node) if self._reserve_mastery_budget(node.bank) else []
        if node.lesson:
            prefix = Text.assemble("  ", render_state_symbol(rows[0].label) if rows else " ", " ")
        elif not self._workspace.library.banks[node.bank].lessons:
            prefix = Text("  ")
        else:
            prefix = Text("▾ " if node.bank in (self._expanded_banks or ()) else "▸ ", "dim")
        if self.checked_topics is not None:
            is_checked = (
                node.topic in self.checked_topics or f"bank:{node.bank}" in self.checked_topics
            )
            prefix.append("[x] " if is_checked else "[ ] ", "bold cyan" if is_checked else "dim")
        title = Text.assemble(prefix, (sanitize_line(node.title), "" if node.lesson else "bold"))
        if any(row.lesson.id in self._goal_lesson_ids for row in rows):
            title.append(" ★", "yellow")
        bar_width = max(5, min(30, (width - 24) // 3))
        due_count = sum(row.due_count for row in rows)
        colour = STATE_STYLES[rows[0].label][1] if node.lesson and rows else "green"
        mastery_text = (
            render_percentage_bar(compute_overall_mastery(rows), bar_width, colour)
            if rows
            else Text(" " * (bar_width + 5))
        )
        # A bank's mastery is of its started lessons, so their count stands beside it.
        started_count = sum(bool(row.answer_count) for row in rows)
        if 0 < started_count < len(rows):
            title.append(f" {started_count}/{len(rows)}", "dim")
        if width >= 60:
            mastery_text.append(f"{due_count:5,} due" if due_count else " " * 9, "yellow")
        return Text.assemble(fit_to_width(title, width - len(mastery_text) - 1), " ", mastery_text)
