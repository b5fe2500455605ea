"""The `drill import` command, which converts other formats and omits invalid questions."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from drill.authoring.check import DEFAULT_SEED_COUNT, check_bank_items
from drill.authoring.reimport import match_previous_ids
from drill.authoring.scaffold import derive_title
from drill.bank.loader import load_file, load_text
from drill.bank.models import Bank, QuestionEntry, get_cases
from drill.core.text_format import format_count
from drill.formats.importing.bank_yaml import format_bank_yaml, format_question_yaml
from drill.formats.importing.drafts import Draft, DraftCollector, ImportNote, check_bank_size
from drill.formats.importing.ids import format_numbered_id, generate_question_ids, slugify
from drill.formats.importing.images import IMAGE_PATH, write_images
from drill.formats.readers import read_questions
from drill.formats.spreadsheet.reader import SpreadsheetOptions


@dataclass(frozen=True)
class ImportedBank:
    """A converted bank. `images` maps paths relative to the bank's directory to file contents."""

    text: str
    question_count: int
    notes: list[ImportNote]
    images: dict[str, bytes]


class _ImportedQuestion(NamedTuple):
    draft: Draft
    entry: QuestionEntry
    yaml_text: str


def import_file(
    file: Path,
    file_format: str | None = None,
    encoding: str | None = None,
    options: SpreadsheetOptions = SpreadsheetOptions(),  # noqa: B008
    bank: str | None = None,
    report_progress: Callable[[int, int], None] = lambda completed_count, total_count: None,
    output: Path | None = None,
) -> ImportedBank:
    """Convert `file` to a bank. `output` is its destination, without which images are omitted."""
    import_result = read_questions(
        file, file_format, encoding, options, should_import_images=output is not None
    )
    questions = _collect_valid_questions(import_result, report_progress)
    bank_id = slugify(bank or "") or slugify(derive_title(file))
    if (
        questions
        and output
        and (existing_bank := _load_existing_bank(output, bank_id, import_result))
    ):
        questions = _restore_previous_ids(questions, existing_bank, import_result)
    text = format_bank_yaml(
        bank_id, derive_title(file), [question.yaml_text for question in questions]
    )
    check_bank_size(len(text.encode()))
    image_files = import_result.images.files
    images = {path: image_files[path] for path in IMAGE_PATH.findall(text) if path in image_files}
    return ImportedBank(text, len(questions), import_result.notes, images)


def _collect_valid_questions(
    import_result: DraftCollector, report_progress: Callable[[int, int], None]
) -> list[_ImportedQuestion]:
    questions = []
    drafts = import_result.drafts
    yaml_texts = []
    bank_bytes = 0
    # All of the YAML is written first, so that an oversized bank is refused before the slow check.
    for question_id, draft in zip(generate_question_ids(drafts), drafts, strict=True):
        yaml_texts.append(format_question_yaml(question_id, draft))
        bank_bytes += len(yaml_texts[-1].encode())
        check_bank_size(bank_bytes)
    with TemporaryDirectory() as directory:
        write_images(import_result.images.files, Path(directory))
        for completed_count, (yaml_text, draft) in enumerate(zip(yaml_texts, drafts, strict=True)):
            load_result = load_text(format_bank_yaml("b", "b", [yaml_text]), "")
            errors = load_result.errors or [
                diagnostic
                for diagnostic in check_bank_items(
                    Path(directory, "b.yaml"), load_result, DEFAULT_SEED_COUNT
                )
                if diagnostic.severity == "error"
            ]
            if errors:
                import_result.record_omission(draft.location, errors[0].message)
            elif load_result.bank:
                questions.append(_ImportedQuestion(draft, load_result.bank.questions[0], yaml_text))
            report_progress(completed_count, len(drafts))
    return questions


def _load_existing_bank(output: Path, bank_id: str, import_result: DraftCollector) -> Bank | None:
    if not output.is_file() or not output.stat().st_size:
        return None
    existing_bank = load_file(output).bank
    with import_result.track_location(f"replacing {output.name}"):
        if existing_bank is None:
            import_result.add_note("It is not a valid bank, so no question is matched to it.")
        elif existing_bank.bank != bank_id:
            import_result.add_note(
                f"Its id was `{existing_bank.bank}`, and is now `{bank_id}`. "
                f"To keep its history, import again with --id {existing_bank.bank}."
            )
    return existing_bank


def _restore_previous_ids(
    questions: list[_ImportedQuestion], existing_bank: Bank, import_result: DraftCollector
) -> list[_ImportedQuestion]:
    previous_ids = match_previous_ids(
        [question.entry for question in questions], existing_bank.questions
    )
    existing_questions = {entry.id: get_cases(entry)[0] for entry in existing_bank.questions}
    used_ids = {
        *existing_questions,
        *(question_id for question in existing_questions.values() for question_id in question.was),
    }
    imported_ids = {question.entry.id for question in questions}
    updated_questions = []
    for draft, entry, yaml_text in questions:
        question_id = previous_ids.get(entry.id) or _find_unused_id(
            entry.id, used_ids, imported_ids
        )
        used_ids.add(question_id)
        if question_id in existing_questions and existing_questions[question_id].was:
            draft.fields["was"] = existing_questions[question_id].was
        if question_id != entry.id or "was" in draft.fields:
            yaml_text = format_question_yaml(question_id, draft)
        if (
            question_id != entry.id
            and question_id in existing_questions
            and existing_questions[question_id].prompt != draft.fields["prompt"]
        ):
            with import_result.track_location(draft.location):
                import_result.add_note(
                    f"It is taken for an edit of `{question_id}`, and keeps that history."
                )
        updated_questions.append(_ImportedQuestion(draft, entry, yaml_text))
    if unmatched_ids := sorted(existing_questions.keys() - previous_ids.values()):
        with import_result.track_location(f"replacing {existing_bank.bank}"):
            id_examples = ", ".join(f"`{question_id}`" for question_id in unmatched_ids[:10])
            import_result.add_note(
                f"Nothing matches {format_count(len(unmatched_ids), 'old question')}, such as "
                f"{id_examples}. To give one's history to a new question, list its id under `was`."
            )
    return updated_questions


def _find_unused_id(base_id: str, used_ids: set[str], imported_ids: set[str]) -> str:
    """Return a numbered variant of `base_id` that inherits no existing question's history."""
    number = 1
    while (candidate := format_numbered_id(base_id, number)) in used_ids or (
        number > 1 and candidate in imported_ids
    ):
        number += 1
    return candidate
