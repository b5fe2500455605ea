"""A scrollable view of documents, which uses Textual's line API."""

from collections.abc import Sequence
from itertools import accumulate
from typing import ClassVar

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from drill.tui.textual_internals import refresh_scrollbars
lazy from drill.document.figures import Document, Panels, Plot
lazy from drill.document.terminal import DocumentRenderable

type Section = "Document | RenderableType"
MIN_PLOT_ROWS = 6
MAX_PLOT_ROWS = 18
# Rows for the formula that produced a plot, and for its heading, axis and labels.
_PLOT_MARGIN_ROW_COUNT = 5


class DocumentView(ScrollView, can_focus=False):
    """A scrollable list of sections, with `gap` blank lines between them.

    `should_fit_content` limits its height to its text. `should_fit_plots` sizes plots to the view.
    """

    COMPONENT_CLASSES: ClassVar = {"document-view--highlight"}

    def __init__(
        self,
        id: str | None = None,
        *,
        should_fit_content: bool = False,
        gap: int = 1,
        should_fit_plots: bool = False,
    ) -> None:
        super().__init__(id=id)
        self._should_fit_content = should_fit_content
        self._gap = gap
        self.should_fit_plots = should_fit_plots
        self._sections: Sequence[Section] = ()
        self._strip_cache: dict[tuple[int, int, int], list[Strip]] = {}
        self._strips: list[Strip] = []
        self._section_offsets = [0]
        self._width = 0
        self._reserved_rows = 0
        self._anchor: int | None = None
        self.highlighted_index: int | None = None

    def show(
        self, sections: Sequence[Section], anchor: int | None = 0, reserved_rows: int = 0
    ) -> None:
        """Show `sections`, scrolled to the index `anchor`.

        None keeps the scroll position. Plots shrink, down to `MIN_PLOT_ROWS`, to leave
        `reserved_rows` of the screen free.
        """
        retained_ids = {id(section) for section in sections} & {
            id(section) for section in self._sections
        }
        self._strip_cache = {
            key: lines for key, lines in self._strip_cache.items() if key[0] in retained_ids
        }
        self._sections = sections
        self._anchor = anchor
        self._reserved_rows = reserved_rows
        self._update_layout()

    def on_resize(self) -> None:
        self._update_layout()

    # Textual reports a new size only after a frame, so these two overrides render early.

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if width != self._width:
            self._render_sections(width)
        return len(self._strips)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.size.width != self._width:
            self._render_sections(self.size.width)
        return super().render_lines(crop)

    def _render_section(self, section: Section, plot_rows: int) -> list[Strip]:
        key = id(section), self._width, plot_rows if _count_plots(section) else 0
        if key not in self._strip_cache:
            if isinstance(section, tuple):
                section = DocumentRenderable(section, plot_rows)
            console = self.app.console
            options = console.options.update(width=max(8, self._width - 2), height=None)
            self._strip_cache[key] = [
                *map(Strip, console.render_lines(section, options, pad=False))
            ]
        return self._strip_cache[key]

    def _render_sections(self, width: int) -> None:
        if not width:
            return
        if width != self._width:
            self._width = width
            self._strip_cache = {}
        height = self.app.size.height
        plot_rows = max(MIN_PLOT_ROWS + 4, min(MAX_PLOT_ROWS, height * 2 // 5))
        if self.should_fit_plots:
            plot_rows = max(
                MIN_PLOT_ROWS, min(MAX_PLOT_ROWS, self.size.height - _PLOT_MARGIN_ROW_COUNT)
            )
        blocks = [self._render_section(section, plot_rows) for section in self._sections]
        if self._reserved_rows and (plot_count := sum(map(_count_plots, self._sections))):
            overflow_rows = (
                sum(len(block) + self._gap for block in blocks)
                - self._gap
                + self._reserved_rows
                - height
            )
            if overflow_rows > 0:
                plot_rows = max(MIN_PLOT_ROWS, plot_rows - -(-overflow_rows // plot_count))
                blocks = [self._render_section(section, plot_rows) for section in self._sections]
        spaced_blocks = [block and block + [Strip([])] * self._gap for block in blocks]
        self._section_offsets = [0, *accumulate(map(len, spaced_blocks))]
        self._strips = [strip for block in spaced_blocks for strip in block][: -self._gap or None]

    def _update_layout(self) -> None:
        # A hidden view keeps its last width, so that it has its height before it is shown again.
        width = self.size.width or self._width
        previous_strips = self._strips
        if not width or not self.is_attached:
            return
        self._render_sections(width)
        self.virtual_size = Size(0, len(self._strips))
        if len(self._strips) <= self.container_size.height:
            # Otherwise the previous text's scrollbar stays visible for one more frame.
            refresh_scrollbars(self)
        if self._should_fit_content:
            self.styles.max_height = len(self._strips)
        self._scroll_to_anchor()
        self.call_after_refresh(self._scroll_to_anchor)
        if self._strips != previous_strips:
            self.refresh()

    def _scroll_to_anchor(self) -> None:
        """Scroll to the anchor, which holds until the user scrolls, since heights vary between
        layouts.
        """
        if self._anchor is not None and self._anchor < len(self._section_offsets):
            self.scroll_to(
                y=self._section_offsets[self._anchor], animate=False, immediate=True, force=True
            )

    def scroll_to_section(self, section: int) -> None:
        self._anchor = section % max(1, len(self._sections))
        self._scroll_to_anchor()

    def on_mouse_scroll_up(self) -> None:
        self._anchor = None

    on_mouse_scroll_down = on_mouse_scroll_up

    def highlight_section(self, section: int | None) -> None:
        self.highlighted_index = section
        if section is not None and section + 1 < len(self._section_offsets):
            top, bottom = self._section_offsets[section : section + 2]
            target_y = min(max(self.scroll_y, bottom + 1 - self.size.height), top)
            self.scroll_to(y=target_y, animate=False, immediate=True)
        self.refresh()

    def find_section_at(self, y: int) -> int | None:
        """Return the index of the section at the viewport row `y`, or None."""
        line = y + self.scroll_offset.y
        return next(
            (index for index, end in enumerate(self._section_offsets[1:]) if line < end), None
        )

    def is_section_visible(self, section: int) -> bool:
        """Return whether enough rows from the start of `section` are visible to hold a plot."""
        start = self._section_offsets[min(section, len(self._section_offsets) - 1)]
        return 0 <= start - self.scroll_y <= self.size.height - MIN_PLOT_ROWS - 5

    def scroll_lines(self, line_count: int) -> None:
        self._anchor = None
        self.scroll_to(y=self.scroll_y + line_count, animate=False, immediate=True)

    def scroll_pages(self, direction: int) -> None:
        self.scroll_lines(direction * max(1, self.size.height - 2))

    def render_line(self, y: int) -> Strip:
        line = y + self.scroll_offset.y
        style = self.rich_style
        strip = self._strips[line] if line < len(self._strips) else Strip([])
        if 1 < y == self.size.height - 1 and (remaining_count := len(self._strips) - line) > 1:
            notice = f"↓ {remaining_count} more lines" + ("" if self.can_focus else " (PgDn)")
            strip = Strip([Segment(notice, Style(color="yellow", bold=True))])
        elif (
            self.highlighted_index is not None and self.find_section_at(y) == self.highlighted_index
        ):
            style = self.get_component_rich_style("document-view--highlight")
        return strip.apply_style(style).crop_extend(0, self.size.width, style)


def _count_plots(section: Section) -> int:
    if not isinstance(section, tuple):
        return 0
    # The home screen shows no documents, and starts sooner without their modules.

    return sum(isinstance(block, Plot | Panels) for block in section)
