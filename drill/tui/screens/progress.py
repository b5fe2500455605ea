"""The progress dashboard: mastery, the goal, weak lessons, upcoming reviews and history."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text
from textual.binding import Binding
from textual.widget import Widget

from drill.core.sanitize import sanitize_line
from drill.core.text_format import format_count
from drill.document.figures import Calendar
from drill.document.terminal import DocumentRenderable
from drill.mastery.lessons import (
    MASTERY_EXPLANATION,
    LessonMastery,
    compute_overall_mastery,
    format_coverage,
)
from drill.planning.goals import create_goal_plan
from drill.progress import queries
from drill.reports.learner import (
    compute_recall_by_interval,
    format_calibration,
    plot_calibration,
    plot_forecast,
)
from drill.reports.points import find_missed_rubric_items
from drill.tui.renderables import (
    STATE_STYLES,
    disable_wrapping,
    fit_to_width,
    render_columns,
    render_panel,
    render_percentage_bar,
    render_state_symbol,
)
from drill.tui.screens.base import BACK_BINDING, BaseScreen
from drill.tui.screens.home_view import render_goal_lines, render_legend
from drill.tui.widgets.document_view import MIN_PLOT_ROWS
from drill.workspace.workspace import Workspace

MAX_LISTED_BANKS = 40
MAX_STATE_SYMBOLS = 8
MAX_LISTED_MISTAKES = 5
MAX_LISTED_POINTS = 2
_BORDER_ROW_COUNT = 2
_CALIBRATION_ROW_COUNT = 11
_PLOT_MARGIN_ROW_COUNT = 6


@dataclass
class _BarList:
    """Rows of a title, a percentage bar and a note, which fill the available width."""

    rows: Sequence[tuple[Text, float | None, str, Text]]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        bar_width = max(6, min(20, options.max_width // 5))
        note_width = max((len(row[3]) for row in self.rows), default=0)
        for title, fraction, colour, note in self.rows:
            title_width = options.max_width - bar_width - note_width - 8
            yield Text.assemble(
                fit_to_width(title, title_width),
                " ",
                render_percentage_bar(fraction, bar_width, colour),
                "  ",
                note,
            )


def _render_lesson_bars(rows: list[LessonMastery]) -> _BarList:
    return _BarList(
        [
            (
                Text.assemble(render_state_symbol(row.label), " ", sanitize_line(row.lesson.title)),
                row.measured_mastery,
                STATE_STYLES[row.label][1],
                Text(row.label, "dim"),
            )
            for row in rows
        ]
    )


class Dashboard:
    """The renderer of the progress screen's panels, with one method for each."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._log = workspace.log
        mastery = workspace.create_mastery_estimator()
        self._rows = mastery.estimate_lessons(workspace.library.select_lessons(()))
        self._goal = create_goal_plan(workspace, mastery)

    def render_goal(self) -> list[RenderableType]:
        if not self._goal:
            return []
        return [
            render_panel(
                "★ Goal", Group(*render_goal_lines(self._workspace, self._goal, 16)), "cyan"
            )
        ]

    def render_banks(self) -> RenderableType:
        by_bank: dict[str, list[LessonMastery]] = {}
        for row in self._rows:
            by_bank.setdefault(row.lesson.bank, []).append(row)
        bars = [
            (
                Text(sanitize_line(self._workspace.library.get_bank_title(bank))),
                compute_overall_mastery(rows),
                "green",
                Text("").join(render_state_symbol(row.label) for row in rows[:MAX_STATE_SYMBOLS]),
            )
            for bank, rows in list(by_bank.items())[:MAX_LISTED_BANKS]
        ]
        lines: list[RenderableType] = [_BarList(bars)]
        if len(by_bank) > MAX_LISTED_BANKS:
            lines.append(Text(f"and {len(by_bank) - MAX_LISTED_BANKS:,} more banks", "dim"))
        body = Group(*lines, render_legend(), Text(MASTERY_EXPLANATION, "dim"))
        title = "Mastery"
        if (mastery := compute_overall_mastery(self._rows)) is not None:
            title += f": {mastery:.0%}, with {format_coverage(self._rows)} questions answered"
        return render_panel(title, body, "cyan")

    def render_lessons(self, max_count: int) -> RenderableType:
        started_rows = sorted(
            (row for row in self._rows if row.answer_count), key=lambda row: row.mastery
        )
        if not started_rows:
            return render_panel(
                "Lessons, weakest first", Text("No lesson has been begun yet.", "dim")
            )
        return render_panel(
            "Lessons, weakest first", _render_lesson_bars(started_rows[: max(3, max_count)])
        )

    def render_mistakes(self) -> RenderableType:
        frequent_mistakes = queries.sum_tallies(self._log.db, "mistake").most_common(
            MAX_LISTED_MISTAKES
        )
        lines = [
            Text.assemble((f"{count:3}× ", "yellow"), sanitize_line(name))
            for name, count in frequent_mistakes
        ]
        lines += [
            Text.assemble(
                (f"{point.miss_count:3}× ", "yellow"), f"Left out: {sanitize_line(point.text)}"
            )
            for point in find_missed_rubric_items(self._log)[:MAX_LISTED_POINTS]
        ]
        lines = [disable_wrapping(line) for line in lines]
        return render_panel(
            "Recurring mistakes",
            Group(*lines or [Text("None so far.", "dim")]),
        )

    def render_forecast(self, plot_height: int) -> RenderableType:
        plot = plot_forecast(self._log, self._rows, self._workspace.library.types)
        if not any(plot.series[0].y):
            return render_panel(
                "Reviews coming up", Text("None is due in the next two weeks.", "dim")
            )
        return render_panel(
            "Reviews coming up", DocumentRenderable((plot,), max(MIN_PLOT_ROWS, plot_height))
        )

    def render_calendar(self) -> RenderableType:
        days = queries.count_answers_by_day(self._log.db)
        today = self._log.today
        if not days:
            return render_panel("Study so far", Text("Nothing has been answered yet.", "dim"))
        streak, longest_streak = queries.compute_streaks(days, today)
        line = Text.assemble(
            (
                f"{format_count(sum(days.values()), 'answer')} on {format_count(len(days), 'day')}",
                "bold",
            ),
            f"  Streak: {format_count(streak, 'day')} (longest {longest_streak:,})",
        )
        return render_panel(
            "Study so far", Group(line, DocumentRenderable((Calendar(today, days),)))
        )

    def render_calibration(self) -> list[RenderableType]:
        calibration = self._workspace.model_tracker.get_calibration()
        if not (summary := format_calibration(calibration)):
            return []
        plot = plot_calibration(calibration)
        body = DocumentRenderable((summary, plot) if plot else (summary,), _CALIBRATION_ROW_COUNT)
        return [render_panel("Predicted and observed", body)]

    def render_recall(self) -> list[RenderableType]:
        recall_rates = compute_recall_by_interval(self._log)
        bars = [
            (Text(f"after {rate.label}"), rate.estimate, "cyan", Text(f"of {rate.size:,}", "dim"))
            for rate in recall_rates
        ]
        return [render_panel("Recall", _BarList(bars))] if bars else []


class ProgressScreen(BaseScreen):
    """A screen that lays out the dashboard in one column or, if wide, in two."""

    BINDINGS: ClassVar = [
        BACK_BINDING,
        Binding("pagedown,space", "scroll_pages(1)", "Scroll", key_display="↑ ↓ PgDn"),
    ]

    def compose_body(self) -> list[Widget]:
        return [self.document_view]

    def on_mount(self) -> None:
        self.title_bar.show("Progress")
        self.document_view.add_class("full-width")
        self._dashboard: Dashboard | None = None
        with self.workspace_app.notify_on_error():
            self._dashboard = Dashboard(self.workspace)
        self.on_resize()

    def _measure_height(self, panels: list[RenderableType], width: int) -> int:
        console = self.app.console
        return len(
            console.render_lines(Group(*panels), console.options.update(width=width, height=None))
        )

    def on_resize(self) -> None:
        if not (dashboard := self._dashboard):
            return
        width = self.app.size.width - 3
        height = self.app.size.height - 2
        top_panels = [*dashboard.render_goal(), dashboard.render_banks()]
        layout: RenderableType
        if self.is_wide:
            mistakes = dashboard.render_mistakes()
            history_panels = [dashboard.render_calendar(), *dashboard.render_recall()]
            calibration = dashboard.render_calibration()
            lessons_height = (
                height
                - self._measure_height([*top_panels, *calibration], width // 2)
                - _BORDER_ROW_COUNT
            )
            plot_height = (
                height
                - self._measure_height([mistakes, *history_panels], width // 2)
                - _PLOT_MARGIN_ROW_COUNT
            )
            layout = render_columns(
                Group(*top_panels, dashboard.render_lessons(lessons_height), *calibration),
                Group(mistakes, dashboard.render_forecast(plot_height), *history_panels),
            )
        else:
            bottom_panels = [
                *dashboard.render_calibration(),
                dashboard.render_mistakes(),
                dashboard.render_forecast(0),
                dashboard.render_calendar(),
                *dashboard.render_recall(),
            ]
            layout = Group(*top_panels, dashboard.render_lessons(8), *bottom_panels)
        self.document_view.show([layout], anchor=None)
