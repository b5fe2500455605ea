"""The scratchpad pane, which shows the question's data and each formula with its result."""

from collections.abc import Callable
from typing import ClassVar

from rich.console import Group
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.suggester import Suggester
from textual.widget import Widget
from textual.widgets import Static

from drill.core.errors import DrillError
from drill.core.sanitize import sanitize_line, strip_control_characters
from drill.document.figures import Panels, Plot
from drill.document.terminal import render_rich_line
from drill.formula.display import format_preview
from drill.questions.scratchpad import Scratchpad
from drill.study.presentation import Calculation, Presentation
from drill.tui.widgets.document_view import DocumentView, Section
from drill.tui.widgets.text_inputs import LineInput

MAX_HISTORY_SECTIONS = 120
_TIP = "Tab completes, ↑ recalls, `?` lists the functions. Your answer can use `ans`."


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], list[str]]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return next(iter(self._complete(value)), None)


class _FormulaInput(LineInput):
    def type_text(self, text: str) -> bool:
        """Insert `text`, evaluating each complete line and joining lines inside open brackets."""
        *lines, last_line = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in lines:
            super().type_text(line)
            open_bracket_count = sum(map(self.value.count, "([")) - sum(map(self.value.count, ")]"))
            if open_bracket_count > 0:
                super().type_text(" ")
            else:
                self._on_enter_key(self.value)
        return super().type_text(last_line) if last_line else True


def _render_data_table(scratchpad: Scratchpad) -> Section:
    if not scratchpad.data:
        return Text("This question has no data.", "dim")
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", no_wrap=True)
    table.add_column(overflow="fold")
    for name, value in scratchpad.data.items():
        table.add_row(
            Text(sanitize_line(name)), Text(strip_control_characters(format_preview(value)))
        )
    return Group(table, Text())


class ScratchpadPane(Widget):
    """The scratchpad widget.

    The CSS class `-plotting` enlarges it while its last result is a plot.
    """

    BINDINGS: ClassVar = [
        Binding("tab", "complete_name", show=False),
        Binding("up,ctrl+p", "recall_line(-1)", show=False),
        Binding("down,ctrl+n", "recall_line(1)", show=False),
    ]
    BORDER_TITLE = "Scratchpad"

    def __init__(self, calculate: Callable[[str], None]) -> None:
        """Create the pane.

        `calculate` evaluates a line and appends it to the bound presentation.
        """
        super().__init__()
        self._calculate = calculate
        self._scratchpad = Scratchpad({}, 0)
        self._calculations: list[Calculation] = []
        self.document_view = DocumentView(gap=0, should_fit_plots=True)
        self._help_line = Static(id="call-help")
        completer = _Completer(lambda line: self._scratchpad.list_completions(line))
        self.formula_input = _FormulaInput(
            self._evaluate_line, suggester=completer, placeholder="A formula"
        )
        self._sections: list[Section] = []
        self._history: list[str] = []
        self._history_index = 0
        self._completions: list[str] = []

    def compose(self) -> ComposeResult:
        yield from (self.document_view, self.formula_input, self._help_line)

    def bind_presentation(self, presentation: Presentation) -> None:
        """Show the scratchpad of `presentation`.

        Lines from earlier questions stay in the history.
        """
        if presentation.scratchpad is not self._scratchpad:
            self._scratchpad = presentation.scratchpad
            self._sections = []
            self.formula_input.value = ""
            self._calculations = presentation.calculations
            self.remove_class("-plotting")
            self._append_sections(_render_data_table(self._scratchpad))
            for calculation in self._calculations:
                self._show_calculation(calculation)

    def _show_calculation(self, calculation: Calculation) -> None:
        line, result = calculation
        self._history.append(line)
        self._history_index = len(self._history)
        echo = Text.assemble(("› ", "dim"), (sanitize_line(line), "bold"))
        if isinstance(result, DrillError):
            self._append_sections(
                echo, Text(f"  {strip_control_characters(str(result))}", "yellow")
            )
        else:
            self.set_class(any(isinstance(block, Plot | Panels) for block in result), "-plotting")
            self._append_sections(echo, result)

    def _append_sections(self, *sections: Section) -> None:
        self._sections = [*self._sections[-MAX_HISTORY_SECTIONS:], *sections]
        self.document_view.show(self._sections, anchor=len(self._sections) - len(sections))
        self._show_call_help("")

    def _show_call_help(self, line: str) -> None:
        text = render_rich_line(
            self._scratchpad.get_signature_help(line) or (_TIP if len(self._sections) == 1 else "")
        )
        self._help_line.display = bool(text)
        text.stylize("dim")
        self._help_line.update(text)

    def on_input_changed(self) -> None:
        self._show_call_help(self.formula_input.value)

    def _evaluate_line(self, text: str) -> None:
        if not (line := text.strip()):
            return
        previous_count = len(self._calculations)
        self._calculate(line)
        for calculation in self._calculations[previous_count:]:
            self._show_calculation(calculation)
            if isinstance(calculation[1], DrillError):
                # An arrow key keeps the line for editing, and typing replaces it.
                self.formula_input.select_all()
            else:
                self.formula_input.value = ""

    def evaluate_input(self) -> None:
        self._evaluate_line(self.formula_input.value)

    def action_complete_name(self) -> None:
        """Complete the name being typed, or cycle to the next completion."""
        line = self.formula_input.value
        if line in self._completions and len(self._completions) > 1:
            self.formula_input.set_text(
                self._completions[(self._completions.index(line) + 1) % len(self._completions)]
            )
        elif completions := self._scratchpad.list_completions(line):
            self._completions = completions
            self.formula_input.set_text(completions[0])

    def action_recall_line(self, step: int) -> None:
        self._history_index = max(0, min(self._history_index + step, len(self._history)))
        self.formula_input.set_text([*self._history, ""][self._history_index])
