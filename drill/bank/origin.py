"""Locations in a bank: the origin of a question or lesson, and the path of a diagnostic."""

from dataclasses import dataclass
from pathlib import Path

from drill.bank.base import FieldPath
from drill.core.errors import Severity


@dataclass(frozen=True)
class Diagnostic:
    """An error or warning that has a field path in the bank, but no line number yet."""

    field_path: FieldPath
    message: str
    severity: Severity = "error"
    snippet: str = ""


@dataclass(frozen=True)
class Origin:
    """The file, bank id, tables and field path, such as `("questions", 3)`, of a bank item."""

    file: Path
    bank: str
    tables: dict[str, str]
    field_path: FieldPath
