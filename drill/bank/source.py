"""A bank's source text, and the lazy mapping from field paths to lines and question ids."""

from bisect import bisect
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from drill.bank.base import FieldPath
from drill.bank.cases import QUESTION_LEVEL_FIELDS
from drill.bank.origin import Diagnostic
from drill.core.errors import DiagnosticsError, LocatedDiagnostic, Severity
from drill.core.limits import MAX_BANK_BYTES


def read_bank_text(file: Path) -> str:
    """Read the YAML `file` with normalized newlines, raising an error if it is unreadable."""

    def create_error(message: str, line: int = 1) -> DiagnosticsError:
        return DiagnosticsError([LocatedDiagnostic(str(file), line, None, message)])

    try:
        if not file.is_file():
            raise create_error("There is no such file. Check the path.")
        if file.stat().st_size > MAX_BANK_BYTES:
            raise create_error(
                f"A bank can be at most {MAX_BANK_BYTES >> 20} MB. Split it into several."
            )
        data = file.read_bytes()
        text: str = yaml.reader.Reader(data).buffer
    except OSError as error:
        raise create_error(f"The file cannot be read: {error.strerror}.") from None
    except yaml.reader.ReaderError as error:
        if error.encoding == "unicode":
            preceding_text = data.decode(errors="replace")[: error.position]
            cause = f"The file holds the control character U+{error.character:04X}. Remove it."
            raise create_error(cause, preceding_text.count("\n") + 1) from None
        line = data.count(b"\n", 0, error.position) + 1
        raise create_error("This is not UTF-8 text. Save the file as UTF-8.", line) from None
    return text[:-1].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _find_child(node: Any, step: str | int) -> tuple[Any, Any] | None:
    """Return the key and value nodes of `node` at `step`. A sequence item serves as both."""
    if isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
        return node.value[step], node.value[step]
    pairs = node.value if isinstance(node, yaml.MappingNode) else []
    exact_matches = [pair for pair in pairs if pair[0].value == step]
    matches = exact_matches or [pair for pair in pairs if str(pair[0].value).lower() == step]
    return matches[0] if matches else None


def _get_question_id(question: Any) -> str | None:
    id_nodes = _find_child(question, "id")
    return id_nodes[1].value if id_nodes and isinstance(id_nodes[1], yaml.ScalarNode) else None


def _find_nodes(node: Any, field_path: FieldPath) -> tuple[Any, Any]:
    """Return the key and value nodes at `field_path`, or at its nearest existing ancestor."""
    key_node = node
    for step in field_path:
        key_node, node = _find_child(node, step) or (key_node, node)
    return key_node, node


def _resolve_case_path(question: Any, case_index: int, field_path: FieldPath) -> FieldPath:
    """Map `field_path` in a merged case to its source: the case itself, or the shared fields."""
    case_path = ("cases", case_index, *field_path)
    if not field_path:
        return case_path
    case_nodes = _find_child(_find_nodes(question, ("cases", case_index))[1], field_path[0])
    if not case_nodes:
        return (
            field_path
            if field_path[0] in QUESTION_LEVEL_FIELDS or _find_child(question, field_path[0])
            else case_path
        )
    match field_path:
        case ("let", name, *_) if not _find_child(case_nodes[1], name):
            return field_path
        case ("require", int(condition_index)):
            case_condition_count = (
                len(case_nodes[1].value) if isinstance(case_nodes[1], yaml.SequenceNode) else 1
            )
            if condition_index >= case_condition_count and _find_child(question, "require"):
                return "require", condition_index - case_condition_count
    return case_path


def _prefix_case_numbers(
    diagnostic: LocatedDiagnostic, case_numbers: list[int]
) -> LocatedDiagnostic:
    if not case_numbers:
        return diagnostic
    label = "Case" if len(case_numbers) == 1 else "Cases"
    return replace(
        diagnostic, message=f"{label} {', '.join(map(str, case_numbers))}: {diagnostic.message}"
    )


@dataclass
class SourceMap:
    """A map from field paths to lines in `text`.

    `text` must have passed `parse_yaml_tree`, since the YAML composer has no depth limit.
    """

    file: str
    text: str

    @cached_property
    def _root(self) -> Any:
        try:
            return yaml.compose(self.text, yaml.CBaseLoader)
        except yaml.YAMLError:
            return None

    @cached_property
    def _question_lines_and_ids(self) -> tuple[list[int], list[str | None]]:
        """The start lines and ids of the questions, with a sentinel for the end of the list."""
        nodes = _find_child(self._root, "questions")
        if not nodes or not isinstance(nodes[1], yaml.SequenceNode) or not nodes[1].value:
            return [], []
        questions = nodes[1].value
        end = nodes[1].end_mark
        lines = [node.start_mark.line for node in questions]
        lines.append(end.line + 1 if end.column else end.line)
        return lines, [*map(_get_question_id, questions), None]

    def find_line(self, field_path: FieldPath) -> int:
        """Return the 1-based line number of `field_path`."""
        return self._locate_diagnostic(field_path, Diagnostic(field_path, "")).line

    def create_diagnostic(
        self, line: int, message: str, severity: Severity = "error"
    ) -> LocatedDiagnostic:
        """Create a diagnostic at the 0-based `line`, with the id of the enclosing question."""
        lines, ids = self._question_lines_and_ids
        index = bisect(lines, line)
        return LocatedDiagnostic(
            self.file, line + 1, ids[index - 1] if index else None, message, severity
        )

    def locate_diagnostics(
        self, base_path: FieldPath, diagnostics: Iterable[Diagnostic]
    ) -> list[LocatedDiagnostic]:
        """Locate `diagnostics`, relative to `base_path`, merging those that several cases share."""
        cases_by_diagnostic: dict[LocatedDiagnostic, list[int]] = {}
        for diagnostic in diagnostics:
            match field_path := (*base_path, *diagnostic.field_path):
                case ("questions", question_index, "cases", int(case_index), *steps):
                    _, question = _find_nodes(self._root, ("questions", question_index))
                    field_path = (
                        "questions",
                        question_index,
                        *_resolve_case_path(question, case_index, tuple(steps)),
                    )
                    case_numbers = cases_by_diagnostic.setdefault(
                        self._locate_diagnostic(field_path, diagnostic), []
                    )
                    if case_index + 1 not in case_numbers:
                        case_numbers.append(case_index + 1)
                case _:
                    cases_by_diagnostic.setdefault(
                        self._locate_diagnostic(field_path, diagnostic), []
                    )
        return [
            _prefix_case_numbers(located_diagnostic, case_numbers)
            for located_diagnostic, case_numbers in cases_by_diagnostic.items()
        ]

    def _locate_diagnostic(
        self, field_path: FieldPath, diagnostic: Diagnostic
    ) -> LocatedDiagnostic:
        """Locate `diagnostic` at the line of its snippet, or else of the nearest existing field."""
        key_node, node = _find_nodes(self._root, field_path)
        line = key_node.start_mark.line if key_node else 0
        if key_node and diagnostic.snippet:
            start = key_node.start_mark.index
            offset = self.text.find(diagnostic.snippet, start, node.end_mark.index)
            line += self.text.count("\n", start, max(offset, start))
        return self.create_diagnostic(line, diagnostic.message, diagnostic.severity)
