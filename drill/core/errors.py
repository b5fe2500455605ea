"""Errors whose message is written for the user."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal
lazy from difflib import get_close_matches

from drill.core.suggestions import Suggestion

type Severity = Literal["error", "warning"]


class DrillError(Exception):
    """An error caused by the user's input. Front ends show its message without a traceback."""

    def __init__(self, *args: object, suggestion: Suggestion | None = None) -> None:
        super().__init__(*args)
        self.suggestion = suggestion


@dataclass(frozen=True)
class LocatedDiagnostic:
    """A diagnostic about a bank, with its file and line."""

    file: str
    line: int
    question: str | None
    message: str
    severity: Severity = "error"

    def __str__(self) -> str:
        question = f" [{self.question}]" if self.question else ""
        return f"{self.file}:{self.line}: {self.severity}{question}: {self.message}"


class DiagnosticsError(DrillError):
    """An error that holds one or more located diagnostics."""

    def __init__(self, diagnostics: list[LocatedDiagnostic]) -> None:
        super().__init__("\n".join(map(str, diagnostics)))
        self.diagnostics = diagnostics


def suggest_spelling(word: str, candidates: Iterable[str], fallback: str = "") -> str:
    """Return a sentence that suggests the closest of `candidates` to `word`, or `fallback`.

    A non-empty result starts with a space.
    """
    by_lower_case = {name.lower(): name for name in candidates}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1)
    if nearest:
        return f" Did you mean `{by_lower_case[nearest[0]]}`?"
    return f" {fallback}" if fallback else ""
