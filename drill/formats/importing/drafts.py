"""The output of a reader: question drafts, and notes on content that it could not convert."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from drill.core.errors import DrillError
from drill.core.limits import MAX_BANK_BYTES
from drill.core.text_format import format_count
from drill.document.markdown import escape_markdown
from drill.formats.importing.draft_checks import find_draft_error, hide_revealing_file_names
from drill.formats.importing.images import ImageStore, get_image_name

MAX_QUESTIONS = 100_000
MEDIA_TAG = "needs-media"
EMBEDDED_FILE = re.compile(r"data:[\w/+.-]*;base64,[A-Za-z\d+/=\r\n]+")
GAP_PLACEHOLDER = "\ue002{}\ue003"
_DEFAULT_ALT_TEXT = "No description"
# A question's or a part's fields, as they will be written in the bank.
type Fields = dict[str, Any]


class CannotImportError(Exception):
    """An error that omits one question from the import. The message is the reason."""


def check_bank_size(byte_count: int) -> None:
    """Raise `DrillError` if `byte_count` exceeds the size limit of a bank."""
    if byte_count > MAX_BANK_BYTES:
        raise DrillError(
            f"The bank would be over the limit of {MAX_BANK_BYTES >> 20} MB. Import it in parts."
        )


def check_question_count(question_count: int) -> None:
    """Raise `DrillError` if `question_count` exceeds `MAX_QUESTIONS`."""
    if question_count > MAX_QUESTIONS:
        raise DrillError(f"The file holds over {MAX_QUESTIONS:,} questions. Split it.")


def measure_source_text(text: str) -> int:
    """Return the size of `text` in UTF-8 bytes, without the files that it embeds."""
    return len(EMBEDDED_FILE.sub("", text).encode(errors="replace"))


def _estimate_yaml_bytes(value: object, indent: int = 4) -> int:
    """Return a close lower bound on the YAML size of `value`, without serialising it."""
    if isinstance(value, dict):
        return sum(
            indent + len(name) + 2 + _estimate_yaml_bytes(field, indent + 2)
            for name, field in value.items()
        )
    if isinstance(value, list):
        return sum(_estimate_yaml_bytes(element, indent) for element in value)
    text = str(value)
    line_count = text.count("\n") - text.count("\n\n")
    return len(text.encode(errors="replace")) + indent * line_count


class ImportNote(NamedTuple):
    """A message about content that the import changed or omitted at `location`."""

    location: str
    message: str
    is_omitted: bool = False
    item_count: int = 1

    def __str__(self) -> str:
        if self.is_omitted:
            return f"{self.location}: left out: {self.message}"
        return f"{self.location}: {self.message}"


@dataclass
class Draft:
    """An imported question. `name` is its name in the source, if any, from which its id derives."""

    location: str
    fields: Fields
    name: str
    tags: list[str]


@dataclass
class DraftCollector:
    """The drafts and notes from one file."""

    drafts: list[Draft] = field(default_factory=list)
    notes: list[ImportNote] = field(default_factory=list)
    images: ImageStore = field(default_factory=ImageStore)
    _location: str = ""
    _is_missing_media: bool = False
    _bank_bytes: int = 0
    _source_bytes: int = 0
    _expected_item_count: int = 0
    _read_item_count: int = 0

    def expect_items(self, item_count: int, text_bytes: int = 0) -> None:
        """Record that the source has `item_count` more items, with `text_bytes` of text.

        Raise `DrillError` if the totals exceed `MAX_QUESTIONS` or `MAX_BANK_BYTES`. A reader calls
        this before conversion, to fail early.
        """
        self._expected_item_count += item_count
        self._source_bytes += text_bytes
        check_question_count(self._expected_item_count)
        if self._source_bytes > MAX_BANK_BYTES:
            raise DrillError(
                f"The questions' text is over the limit of {MAX_BANK_BYTES >> 20} MB. "
                "Import it in parts."
            )

    def collect_items[Item](self, items: Iterable[Item]) -> list[Item]:
        """Return `items` as a list, and add their number to the expected count.

        Raise `DrillError` without reading further if there are more than `MAX_QUESTIONS`.
        """
        item_list = list(islice(items, MAX_QUESTIONS + 1))
        self.expect_items(len(item_list))
        return item_list

    @contextmanager
    def track_item(self, location: str) -> Iterator[None]:
        """Track the reading of the item at `location`. Note an omission if it adds no draft."""
        self._read_item_count += 1
        draft_count = len(self.drafts)
        with self.track_location(location):
            yield
            if len(self.drafts) == draft_count:
                raise CannotImportError("It holds no question.")

    def skip_item(self) -> None:
        """Count an expected item as read, because another item's draft holds its content."""
        self._read_item_count += 1

    def report_unread_items(self, location: str, reason: str = "") -> None:
        """Record the expected items that were not read as omitted, with `reason` if it is known."""
        unread_count = max(0, self._expected_item_count - self._read_item_count)
        self._read_item_count += unread_count
        if unread_count or reason:
            count_message = (
                f"{format_count(unread_count, 'item')} could not be read." if unread_count else ""
            )
            message = f"{reason} {count_message}".strip()
            self.notes.append(
                ImportNote(location, message, is_omitted=True, item_count=unread_count or 1)
            )

    def record_omission(self, location: str, reason: str) -> None:
        """Record that the content at `location` is not imported, and the `reason`."""
        self.notes.append(ImportNote(location, reason, is_omitted=True))

    @contextmanager
    def track_location(self, location: str) -> Iterator[None]:
        """Set `location` for the block's notes and drafts.

        On `CannotImportError`, replace them with one note that gives the reason.
        """
        self._location = location
        self._is_missing_media = False
        first_note_index = len(self.notes)
        first_draft_index = len(self.drafts)
        try:
            yield
            if self._is_missing_media:
                for draft in self.drafts[first_draft_index:]:
                    draft.tags.append(MEDIA_TAG)
        except (CannotImportError, RecursionError) as error:
            reason = "It nests too deeply." if isinstance(error, RecursionError) else str(error)
            del self.drafts[first_draft_index:]
            self.notes[first_note_index:] = [ImportNote(location, reason, is_omitted=True)]

    @contextmanager
    def prepend_location(self, prefix: str) -> Iterator[None]:
        """Prepend `prefix`, such as a worksheet's name, to the locations recorded in the block."""
        first_note_index = len(self.notes)
        first_draft_index = len(self.drafts)
        yield
        self.notes[first_note_index:] = [
            note._replace(location=f"{prefix}, {note.location}")
            for note in self.notes[first_note_index:]
        ]
        for draft in self.drafts[first_draft_index:]:
            draft.location = f"{prefix}, {draft.location}"

    def add_note(self, message: str) -> None:
        """Record `message` at the current location, unless it repeats a recent note."""
        if (note := ImportNote(self._location, message)) not in self.notes[-20:]:
            self.notes.append(note)

    def drop_media(self, media_type: str, name: str) -> str:
        """Record that the media file `name` is dropped, and return its placeholder text."""
        self._is_missing_media = True
        self.add_note(
            f"The {media_type} `{name}` cannot be shown in a terminal; its name stands in for it."
        )
        return f"[{media_type}: {name}]"

    def import_image(self, source: str, description: str = "") -> str:
        """Import the image at `source`, and return its Markdown or, on failure, a placeholder."""
        name = get_image_name(source)
        description = " ".join(description.split())
        has_description = description not in ("", name)
        try:
            path = self.images.add_image(source)
        except DrillError as error:
            self._is_missing_media = True
            self.add_note(f"The image `{name}` is dropped, and its name stands in for it. {error}")
            return escape_markdown(
                f"[image: {name}, {description}]" if has_description else f"[image: {name}]"
            )
        if not has_description:
            self._is_missing_media = True
            self.add_note(
                f"The image `{name}` has no description for a terminal to show. Write one."
            )
        # A file name such as skewed.png could reveal the answer.
        return (
            f"![{escape_markdown(description) if has_description else _DEFAULT_ALT_TEXT}]({path})"
        )

    def add_draft(self, fields: Fields, name: str = "", tags: Sequence[str] = ()) -> None:
        """Validate `fields`, enforce the size limits, and append a draft."""
        if error := find_draft_error(fields):
            raise CannotImportError(error)
        hide_revealing_file_names(fields)
        check_question_count(len(self.drafts) + 1)
        # Each card of a cloze note repeats its text, so the output can be far larger than the
        # source.
        self._bank_bytes += _estimate_yaml_bytes(fields) + sum(min(len(tag), 48) for tag in tags)
        check_bank_size(self._bank_bytes)
        self.drafts.append(Draft(self._location, fields, name, list(tags)))
