"""The learner's calculator. It receives only a question's data, so it cannot reveal a key."""

import re
from collections import deque
from collections.abc import Mapping

from drill.bank.fields import validate_name
from drill.core.errors import DrillError
from drill.document.figures import Document, Figure
from drill.document.markdown import format_code_block
from drill.formula.access import CONSTANTS, SCRATCHPAD_ACCESS
from drill.formula.display import format_preview
from drill.formula.functions import FUNCTIONS
from drill.formula.scope import Scope
from drill.formula.values import Record, Value, count_elements, unwrap_value
from drill.questions.python_advice import format_python_advice

MAX_STORED_CELLS = 40_000_000
MAX_WORK_LINES = 100
_ASSIGNMENT = re.compile(r"\s*([^\W\d]\w*)\s*(?:=(?!=)|<-(?= ))(.*)", re.DOTALL)
_HELP = re.compile(r"\s*(?:\?\s*(\w*)|help\b[ (]*(\w*)\)?|(\w+)\?)\s*")
_LAST_WORD = re.compile(r"(?:([^\W\d]\w*)\.)?([^\W\d]\w*)?$")


class Scratchpad:
    """A formula evaluator. `seed` must differ from the question's, which would replay its draws."""

    def __init__(self, data: Mapping[str, Value], seed: int) -> None:
        self.data = dict(data)
        self.variables: dict[str, Value] = {}
        self.seed = seed
        self.work: deque[float] = deque(maxlen=MAX_WORK_LINES)
        self._run_count = 0

    def clear(self) -> None:
        """Drop the recorded work, so that `diagnose_work` ignores it. Variables are kept."""
        self.work.clear()

    @property
    def names(self) -> dict[str, Value]:
        return self.data | self.variables

    def run(self, line: str) -> Document:
        """Evaluate `line`: a formula, an assignment `name = formula`, or a query `?function`."""
        if help_match := _HELP.fullmatch(line):
            return self._render_help("".join(filter(None, help_match.groups())))
        name, formula = (
            assignment.groups() if (assignment := _ASSIGNMENT.fullmatch(line)) else ("ans", line)
        )
        if name in self.data and assignment:
            raise DrillError(f"`{name}` is the question's data. Use a name of your own.")
        try:
            validate_name(name)
        except ValueError as error:
            raise DrillError(str(error)) from None
        self._run_count += 1
        scope = Scope(self.names, SCRATCHPAD_ACCESS, self.seed, self._run_count)
        try:
            value = unwrap_value(scope.evaluate(formula, name))
        except DrillError:
            if advice := format_python_advice(formula, self.names):
                raise DrillError(advice) from None
            raise
        if isinstance(value, Figure):
            return (value,)
        variables = self.variables | dict.fromkeys({name, "ans"} - self.data.keys(), value)
        if (
            sum(
                {
                    id(stored_value): count_elements(stored_value)
                    for stored_value in variables.values()
                }.values()
            )
            > MAX_STORED_CELLS
        ):
            raise DrillError(
                f"The scratchpad can keep at most {MAX_STORED_CELLS:,} values. "
                "Reuse a name that you no longer need."
            )
        self.variables = variables
        if isinstance(value, float):
            self.work.append(value)
        return (format_code_block(format_preview(value)),)

    def _render_help(self, name: str) -> Document:
        if name:
            function = SCRATCHPAD_ACCESS.resolve_function(name)
            return (f"`{function.usage}`", function.help)
        groups: dict[str, list[str]] = {}
        for function in SCRATCHPAD_ACCESS.list_allowed_functions():
            groups.setdefault(function.group, []).append(function.name)
        listing = (f"**{group}:** {' '.join(names)}" for group, names in groups.items())
        return (
            *listing,
            "`?name` explains a function, `m = mean(x)` keeps a value, and `ans` is the last "
            "result.",
        )

    def list_completions(self, line: str) -> list[str]:
        """Return `line` with each completion of its last word: values first, then functions."""
        match = _LAST_WORD.search(line)
        table_name, prefix = (match[1], match[2] or "") if match else (None, "")
        if table_name:
            table = self.names.get(table_name)
            candidates = list(table.fields) if isinstance(table, Record) else []
        else:
            suffix = "" if line.lstrip().startswith("?") else "("
            functions = sorted(
                (function.name + suffix for function in SCRATCHPAD_ACCESS.list_allowed_functions()),
                key=len,
            )
            candidates = [*self.names, *functions, *CONSTANTS] if prefix else []
        return [
            line + candidate[len(prefix) :]
            for candidate in candidates
            if candidate.startswith(prefix)
        ]

    def get_signature_help(self, line: str) -> str:
        """Return the usage and help of the innermost unclosed call in `line`, or ""."""
        open_calls: list[str] = []
        for match in re.finditer(r"(\w*)\(|\)", line):
            open_calls = open_calls[:-1] if match[0] == ")" else [*open_calls, match[1]]
        function = FUNCTIONS.get(open_calls[-1]) if open_calls else None
        if function is None or SCRATCHPAD_ACCESS.get_denial_reason(function):
            return ""
        return f"`{function.usage}` {function.help}"
