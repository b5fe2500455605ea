"""Loading of a file as a validated bank or assignment, with all its structural diagnostics."""

from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from drill.bank.assignment import AssignmentFile
from drill.bank.base import FieldPath
from drill.bank.messages import translate_assignment_errors, translate_bank_errors
from drill.bank.models import Bank
from drill.bank.origin import Diagnostic
from drill.bank.references import find_reference_errors
from drill.bank.source import SourceMap, read_bank_text
from drill.bank.yaml_repair import parse_with_repairs
from drill.core.errors import DiagnosticsError, LocatedDiagnostic
from drill.core.gc_tuning import pause_gc


@dataclass(frozen=True)
class LoadResult:
    """The result of loading one YAML file.

    `bank` is None if validation failed, and must not be studied if there is any error. An
    assignment file sets `assignment` instead of `bank`.
    """

    bank: Bank | None
    diagnostics: list[LocatedDiagnostic]
    source: SourceMap
    assignment: AssignmentFile | None = None
    is_assignment: bool = False

    @property
    def errors(self) -> list[LocatedDiagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]


def load_file(file: Path) -> LoadResult:
    """Load `file` as a bank or an assignment, returning any errors as diagnostics."""
    try:
        with pause_gc():
            return load_text(read_bank_text(file), str(file))
    except DiagnosticsError as error:
        return LoadResult(None, error.diagnostics, SourceMap(str(file), ""))


def load_text(text: str, name: str) -> LoadResult:
    """Parse and validate the YAML `text`. `name` is the file name shown in diagnostics."""
    text, (root, yaml_diagnostics) = parse_with_repairs(text)
    source = SourceMap(name, text if root is not None else "")
    diagnostics = [source.create_diagnostic(*diagnostic) for diagnostic in yaml_diagnostics]
    bank = None
    assignment = None
    is_assignment = isinstance(root, dict) and "assignment" in root and "bank" not in root
    if is_assignment:
        try:
            assignment = AssignmentFile.model_validate(root)
        except ValidationError as error:
            diagnostics += source.locate_diagnostics(
                (), (Diagnostic(*field_error) for field_error in translate_assignment_errors(error))
            )
    elif isinstance(root, dict):
        diagnostics += source.locate_diagnostics(
            (), (Diagnostic(*field_error) for field_error in find_reference_errors(root))
        )
        try:
            bank = Bank.model_validate(root)
        except ValidationError as error:
            diagnostics += source.locate_diagnostics(
                (), (Diagnostic(*field_error) for field_error in translate_bank_errors(error))
            )
    elif root is not None:
        cause = "This is not a bank." if root else "The file is empty."
        advice = "A bank starts with `bank:`, `title:` and `questions:`; `drill new` writes one."
        diagnostics.append(source.create_diagnostic(0, f"{cause} {advice}"))
    diagnostics.sort(key=lambda diagnostic: diagnostic.line)
    return LoadResult(bank, diagnostics, source, assignment, is_assignment)


def locate_diagnostics(
    file: Path, base_path: FieldPath, diagnostics: list[Diagnostic]
) -> list[LocatedDiagnostic]:
    """Reload `file` to find the line of each diagnostic.

    Their paths are relative to `base_path`.
    """
    return load_file(file).source.locate_diagnostics(base_path, diagnostics)
