"""A reader for the items of a QTI 1.2 package, or of a standalone QTI XML file."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element
from zipfile import is_zipfile

from drill.core.text_format import format_count
from drill.formats import archives
from drill.formats.importing.drafts import CannotImportError, Draft, measure_source_text
from drill.formats.markup.conversion import MarkupConverter
from drill.formats.qti.dialects import get_question_type, normalize_document, read_metadata
from drill.formats.qti.documents import QtiDocument, count_items, get_stem, load_documents
from drill.formats.qti.item_reader import read_item

# The default titles of unnamed items, which would produce unstable ids.
_DEFAULT_TITLE = re.compile(r"(question|item|untitled)?[ _]*\d*", re.IGNORECASE)
_REFERENCE_TAGS = ("itemref", "sourcebank_ref", "bankentry_item", "or_selection")
_STIMULUS_FIELD = "parent_stimulus_item_ident"
# A Canvas course has each quiz twice. This copy holds only the types of Common Cartridge.
_REDUCED_COPY_NAME = "assessment_qti.xml"


class _Entry(NamedTuple):
    """An item or a reference to items, with the title and the sections that enclose it."""

    element: Element
    title: str
    sections: tuple[Element, ...]


def read_qti(file: Path, markup: MarkupConverter) -> None:
    """Add a draft for each item in `file`, which is a QTI 1.2 zip or XML file."""
    if is_zipfile(file):
        with archives.open_zip(file) as archive:
            _PackageReader(load_documents(archive, file.name, markup.collector), markup).read()
        return
    with file.open("rb") as stream:
        content = stream.read(archives.MAX_XML_BYTES + 1)
    markup.collector.expect_items(count_items(content))
    _PackageReader([QtiDocument(file.name, archives.parse_xml(content, file.name))], markup).read()


def _iter_entries(root: Element) -> Iterator[_Entry]:
    stack = [_Entry(root, "", ())]
    while stack:
        entry = stack.pop()
        element, title, sections = entry
        if element.tag == "item" or element.tag in _REFERENCE_TAGS:
            yield entry
            continue
        if element.tag in ("assessment", "objectbank"):
            bank_title = element.findtext("qtimetadata/*[fieldlabel='bank_title']/fieldentry", "")
            title = element.get("title", bank_title)
        elif element.get(_STIMULUS_FIELD) or element.tag == "section":
            sections = (*sections[-10:], element)
        stack.extend(_Entry(child, title, sections) for child in reversed(element))


def _list_targets(reference: Element) -> set[str]:
    """Return the ids of the items or banks that `reference` refers to."""
    if target := reference.get("linkrefid") or reference.get("item_ref"):
        return {target}
    if reference.tag == "or_selection":
        # Blackboard's other conditions, such as the question type, only filter a pool.
        conditions = reference.iterfind("selection_metadata[@mdname='bbmd_asi_object_id']")
        return {(condition.text or "").strip() for condition in conditions}
    return {(reference.text or "").strip() or "?"}


def _remove_shuffle(value: object) -> object:
    """Return `value` without its `shuffle` fields, which belong to the quiz that holds it."""
    if isinstance(value, dict):
        return {name: _remove_shuffle(field) for name, field in value.items() if name != "shuffle"}
    return [*map(_remove_shuffle, value)] if isinstance(value, list) else value


class _PackageReader:
    def __init__(self, documents: list[QtiDocument], markup: MarkupConverter) -> None:
        self._documents = documents
        self._markup = markup
        self._collector = markup.collector
        self._entries: dict[str, list[_Entry]] = {}
        self._items: dict[str, Element] = {}
        self._known_ids: set[str | None] = set()
        self._complete_copy_ids: set[str] = set()
        self._stimulus_ids: dict[str, str] = {}
        self._first_drafts: dict[str, tuple[str, Draft]] = {}
        self._duplicate_count = 0
        for document in documents:
            normalize_document(document.root)
            texts = (element.text or "" for element in document.root.iter("mattext"))
            self._collector.expect_items(0, sum(map(measure_source_text, texts)))
            self._index_document(document)
        self._used_stimulus_ids = set(self._stimulus_ids.values())

    def _index_document(self, document: QtiDocument) -> None:
        self._known_ids.add(get_stem(document.path))
        self._known_ids.update(bank.get("ident") for bank in document.root.iter("objectbank"))
        self._entries[document.path] = list(_iter_entries(document.root))
        for entry in self._entries[document.path]:
            element = entry.element
            ident = element.get("ident") or element.get("item_ref", "")
            if stimulus_id := self._get_stimulus_id(entry):
                self._stimulus_ids[ident] = stimulus_id
            if element.tag == "item":
                blackboard_id = element.findtext("itemmetadata/bbmd_asi_object_id")
                self._known_ids.update((ident, element.get("label"), blackboard_id))
                self._items[ident] = element
                if "non_cc_assessments/" in document.path:
                    self._complete_copy_ids.add(ident)

    def _get_stimulus_id(self, entry: _Entry) -> str:
        containers = (entry.element, *reversed(entry.sections))
        attributes = (container.get(_STIMULUS_FIELD) for container in containers)
        metadata_id = read_metadata(entry.element).get(_STIMULUS_FIELD)
        return metadata_id or next(filter(None, attributes), "")

    def read(self) -> None:
        for document in self._documents:
            if document.find_file:
                self._collector.images.find_file = document.find_file
            is_reduced = posixpath.basename(document.path) == _REDUCED_COPY_NAME
            name = document.path if is_reduced else posixpath.basename(document.path)
            with (
                self._collector.prepend_location(name)
                if len(self._documents) > 1
                else nullcontext()
            ):
                for number, entry in enumerate(self._entries[document.path], 1):
                    if is_reduced and entry.element.get("ident") in self._complete_copy_ids:
                        self._collector.skip_item()
                    else:
                        self._read_entry(entry, number, document)
        if self._duplicate_count:
            with self._collector.track_location("the whole package"):
                self._collector.add_note(
                    "A question that is in several quizzes or banks is imported once. "
                    f"That drops {format_count(self._duplicate_count, 'duplicate')}."
                )

    def _read_entry(self, entry: _Entry, number: int, document: QtiDocument) -> None:
        item = entry.element
        name = " ".join(item.get("title", "").split())
        name = "" if _DEFAULT_TITLE.fullmatch(name) else name
        location = f"item {number} ({name[:60]})" if name else f"item {number}"
        if item.tag != "item":
            if not _list_targets(item) <= self._known_ids:
                reason = "It only refers to questions that are stored elsewhere."
                self._collector.record_omission(location, reason)
            return
        is_stimulus = item.get("ident") in self._used_stimulus_ids
        if is_stimulus and get_question_type(item) == "text_only_question":
            self._collector.skip_item()
            return
        draft_count = len(self._collector.drafts)
        with self._collector.track_item(location):
            passages = self._list_passages(entry)
            fields = read_item(
                item, passages, self._markup, is_quiz_shuffled=document.should_shuffle
            )
            self._collector.add_draft(fields, name, [entry.title])
        if len(self._collector.drafts) > draft_count:
            self._merge_duplicate(document.path)

    def _list_passages(self, entry: _Entry) -> list[Element]:
        """Return the material that is shown above the item: its sections' text and its stimulus."""
        passages = [
            material
            for section in entry.sections
            for material in section.iterfind("presentation_material")
        ]
        # An item in a bank is tied to its stimulus by the quiz's reference to it.
        stimulus_id = self._get_stimulus_id(entry) or self._stimulus_ids.get(
            entry.element.get("ident") or "?"
        )
        if not stimulus_id:
            return passages
        if stimulus_id not in self._items:
            raise CannotImportError(f"Its stimulus `{stimulus_id[:50]}` is not in the source.")
        return passages + self._items[stimulus_id].findall("presentation")

    def _merge_duplicate(self, path: str) -> None:
        """Drop the latest draft if a document other than `path` has the same question."""
        draft = self._collector.drafts[-1]
        content = repr(_remove_shuffle(draft.fields))
        first_path, first_draft = self._first_drafts.setdefault(content, (path, draft))
        if first_path != path:
            first_draft.tags += self._collector.drafts.pop().tags
            self._duplicate_count += 1
