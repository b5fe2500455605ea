"""The state of the live preview, which shows one item of a bank that may be invalid."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from drill.authoring.check import check_item
from drill.bank.lessons import Lesson
from drill.bank.loader import LoadResult, load_file
from drill.bank.models import QuestionEntry
from drill.bank.origin import Origin
from drill.core.errors import DiagnosticsError, LocatedDiagnostic
from drill.document.figures import Document
from drill.library.glossary import list_lesson_terms, render_formulas, render_terms
from drill.questions.build import build_variant, render_lesson
from drill.questions.variant import Variant

PREVIEW_SEED_COUNT = 30
PreviewItem = tuple[QuestionEntry | Lesson, Origin]


@dataclass
class BankWatcher:
    """A watcher of a bank being edited.

    While it is invalid, `items` keeps the last valid version.
    """

    file: Path
    diagnostics: list[LocatedDiagnostic] = field(default_factory=list)
    items: list[PreviewItem] = field(default_factory=list)
    is_stale: bool = False
    _load_result: LoadResult | None = None
    _file_signatures: object = None

    def _read_file_signatures(self) -> object:
        tables = self.items[0][1].tables.values() if self.items else ()
        signatures = []
        for file in (self.file, *(self.file.parent / name for name in tables)):
            with suppress(OSError, ValueError):
                status = file.stat()
                signatures.append((status.st_mtime_ns, status.st_size, status.st_ino))
        return signatures

    def reload(self) -> bool:
        """Reload the bank if it or one of its tables has changed, and return True if so."""
        if (signatures := self._read_file_signatures()) == self._file_signatures:
            return False
        self._file_signatures = signatures
        load_result = load_file(self.file)
        self.diagnostics = load_result.diagnostics
        self.is_stale = load_result.bank is None
        if bank := load_result.bank:
            self._load_result = load_result
            self.items = [
                (item, Origin(self.file, bank.bank, bank.tables, (section, index)))
                for section in ("questions", "lessons")
                for index, item in enumerate(getattr(bank, section))
            ]
        return True

    def check_item(self, item: PreviewItem) -> list[LocatedDiagnostic]:
        """Return the diagnostics of `item` over `PREVIEW_SEED_COUNT` seeds."""
        assert self._load_result is not None
        return self._load_result.source.locate_diagnostics(
            item[1].field_path, check_item(*item, PREVIEW_SEED_COUNT)
        )


def _render_glossary_fields(lesson: Lesson) -> Document:
    sections = {
        "## Terms": render_terms(list_lesson_terms(lesson, lesson.id)),
        "## Formulas": render_formulas(lesson),
    }
    return tuple(
        block for heading, blocks in sections.items() if blocks for block in (heading, *blocks)
    )


def render_item(item: PreviewItem, seed: int) -> Variant | Document | list[LocatedDiagnostic]:
    """Build the question or render the lesson in `item`, or return its diagnostics on failure."""
    definition, origin = item
    try:
        return (
            (*render_lesson(definition, origin, seed, {}), *_render_glossary_fields(definition))
            if isinstance(definition, Lesson)
            else build_variant(definition, origin, seed)
        )
    except DiagnosticsError as error:
        return error.diagnostics
