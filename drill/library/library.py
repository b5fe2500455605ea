"""The banks in use. An invalid bank is excluded with its diagnostics, and the others still work."""

import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

lazy from pydantic import TypeAdapter

from drill.core.cards import CARD_BANK
from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError, LocatedDiagnostic, suggest_spelling
from drill.core.ids import get_bank_id
from drill.library.catalogue import BankEntry, GeneratedBank, find_conflicts
from drill.library.index import BankIndex
from drill.library.question_types import QuestionTypes
from drill.library.shared_ids import add_built_in_suffixes, find_bank_key, find_id_collisions
from drill.library.syllabus import CourseLesson, Syllabus
from drill.library.topics import TopicSelection, find_topics, reject_excluded_bank
lazy from drill.bank.lessons import Lesson
lazy from drill.bank.models import QuestionEntry, TaggedQuestionEntry
lazy from drill.bank.origin import Origin
lazy from drill.questions.build import build_variant
lazy from drill.questions.cases import choose_seed_for_next_case, list_cases
lazy from drill.questions.variant import Variant

# The maximum number of ids to search for a spelling suggestion, which bounds its running time.
MAX_SUGGESTION_CANDIDATES = 5000


class QuestionSummary(NamedTuple):
    id: str
    type: str
    tags: list[str]


@cache
def _get_question_adapter() -> Any:

    return TypeAdapter(TaggedQuestionEntry)


def _resolve_unique_id(kind: str, name: str, ids: Collection[str], fallback: str) -> str:
    """Return the only match for `name` in `ids`, or raise `DrillError` with the candidates."""
    matches = [full_id for full_id in ids if full_id == name or full_id.endswith(f"/{name}")]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise DrillError(f"Several banks have `{name}`. Name one: {', '.join(matches[:5])}.")
    candidates = [full_id if "/" in name else full_id.partition("/")[2] for full_id in ids][
        :MAX_SUGGESTION_CANDIDATES
    ]
    raise DrillError(
        f"There is no {kind} called `{name}`.{suggest_spelling(name, candidates, fallback)}"
    )


class Library:
    """The banks and assignments in a list of files, read through the index."""

    def __init__(
        self,
        files: Sequence[Path],
        index_file: Path | None = None,
        is_excluded: Callable[[BankEntry], bool] = lambda bank: False,
        *,
        is_partial: bool = False,
        cards: GeneratedBank | None = None,
        can_replace: Callable[[BankEntry, BankEntry], bool] = lambda bank, built_in: True,
    ) -> None:
        """Open `files`. `is_partial` is true if --bank selected them in place of the usual banks.

        `can_replace` returns whether a bank may reuse the question ids of an unused built-in bank.
        """
        self.is_partial = is_partial
        entries = None
        with suppress_and_log(sqlite3.Error, ValueError, KeyError):
            self._index = BankIndex(index_file)
            entries = self._load_entries(files, cards, is_excluded)
        if entries is None:
            # The index is only a cache, so a corrupt or unwritable one is replaced by one in
            # memory.
            with suppress_and_log(OSError):
                if index_file:
                    index_file.unlink()
            self._index = BankIndex(None)
            entries = self._load_entries(files, cards, is_excluded)
        self.assignments = {entry.file: entry.assignment for entry in entries if entry.assignment}
        entries = [entry for entry in entries if not entry.assignment]
        self.excluded_banks = [bank for bank in entries if is_excluded(bank)]
        valid_banks = [bank for bank in entries if not bank.diagnostics and not is_excluded(bank)]
        conflicts = find_conflicts(valid_banks)
        built_in_ids = {bank.id for bank in entries if bank.is_built_in}
        for bank in valid_banks:
            if bank.id in built_in_ids and not bank.is_built_in:
                unused = (other for other in self.excluded_banks if not can_replace(bank, other))
                if collisions := find_id_collisions(bank, chain(valid_banks, unused)):
                    conflicts[bank.file] = collisions
        valid_banks = [bank for bank in valid_banks if bank.file not in conflicts]
        added_ids = {bank.id for bank in valid_banks if not bank.is_built_in}
        self.excluded_banks = add_built_in_suffixes(self.excluded_banks, added_ids)
        self.banks = {bank.id: bank for bank in add_built_in_suffixes(valid_banks, added_ids)}
        self.types = QuestionTypes(self.banks)
        self.diagnostics: list[LocatedDiagnostic] = [
            diagnostic
            for bank in entries
            for diagnostic in conflicts.get(bank.file, bank.diagnostics)
        ]

    def _load_entries(
        self,
        files: Sequence[Path],
        cards: GeneratedBank | None,
        is_excluded: Callable[[BankEntry], bool],
    ) -> list[BankEntry]:
        """Load the entries of `files` and `cards`, omitting each card that a question names in
        `was`.
        """
        entries = [self._index.load_entry(file) for file in files]
        if cards:
            former_ids = (
                former for bank in entries if not is_excluded(bank) for former, _ in bank.former
            )
            replaced_cards = {former for former in former_ids if former.startswith(f"{CARD_BANK}/")}
            if (entry := self._index.load_generated_entry(cards, replaced_cards)).ids:
                entries.append(entry)
        return entries

    def close(self) -> None:
        self._index.close()

    @property
    def renames(self) -> dict[str, str]:
        banks = self.banks.values()
        return {former: bank.ids[position] for bank in banks for former, position in bank.former}

    def get_unopened_banks(self, today: date) -> dict[str, BankEntry]:
        """Return the banks whose `opens` is after `today`, by id."""
        return {name: bank for name, bank in self.banks.items() if bank.opens > str(today)}

    def get_bank_title(self, bank_or_item: str) -> str:
        bank = find_bank_key(self.banks, bank_or_item)
        return self.banks[bank].title if bank in self.banks else bank

    def iter_questions(self) -> Iterator[QuestionSummary]:
        for bank in self.banks.values():
            for index, tags in self._index.iter_tags(bank.file):
                yield QuestionSummary(bank.ids[index], bank.types[index], tags)

    def search(self, terms: Sequence[str]) -> list[str]:
        """Return the questions whose id, tags or text contain all of `terms`, ignoring case."""
        if not terms:
            return list(self.types)
        banks = self.banks.values()
        return [bank.ids[index] for bank in banks for index in self._index.search(bank.file, terms)]

    @cached_property
    def syllabus(self) -> Syllabus:
        return Syllabus(self.banks.values(), self.excluded_banks)

    @cached_property
    def groups(self) -> dict[str, str]:
        """The group of each question that has one."""
        return {
            question: group
            for bank in self.banks.values()
            for question, group in bank.groups.items()
        }

    def select_questions(self, topics: Collection[str]) -> Mapping[str, str]:
        """Return the types of the questions in any of `topics`, or of all questions if it is
        empty.
        """
        return self.resolve_topics(topics).types if topics else self.types

    def resolve_topics(self, topics: Collection[str], *, strict: bool = True) -> TopicSelection:
        """Resolve `topics`. Unless `strict`, an unknown topic is ignored."""
        return find_topics(
            list(self.banks.values()), self.excluded_banks, self.iter_tags, topics, strict=strict
        )

    def qualify_bank_topics(self, topics: Collection[str]) -> list[str]:
        """Return `topics` with the prefix `bank:` on each bank's id, so that it matches no tag."""
        ids = {bank.casefold(): bank for bank in self.banks}
        return [
            f"bank:{ids[topic.casefold()]}" if topic.casefold() in ids else topic
            for topic in topics
        ]

    def iter_tags(self, bank: BankEntry) -> Iterator[tuple[str, list[str]]]:
        """Iterate over the id and the tags of each question in `bank`."""
        return ((bank.ids[index], tags) for index, tags in self._index.iter_tags(bank.file))

    def select_lessons(self, topics: Collection[str]) -> list[CourseLesson]:
        """Return the lessons that `topics` name or select a question of, or all if it is empty."""
        if not topics:
            return list(self.syllabus.lessons.values())
        selection = self.resolve_topics(topics)
        lesson_ids = selection.lessons | {
            lesson.id for lesson in self.syllabus.find_lessons(selection.types)
        }
        return [lesson for lesson in self.syllabus.lessons.values() if lesson.id in lesson_ids]

    def resolve_question(self, name: str) -> str:
        """Return the full question id for `name`: a full id, a former id or a unique short id."""
        bank, _, short = name.rpartition("/")
        entry = (
            self.banks.get(find_bank_key(self.banks, name)) if bank == get_bank_id(name) else None
        )
        if entry and self._index.get_item(entry.file, "questions", short):
            return name
        if name in self.renames:
            return self.renames[name]
        reject_excluded_bank(bank, self.banks.values(), self.excluded_banks)
        return _resolve_unique_id("question", name, self.types, "`drill list` shows the ids.")

    def resolve_lesson(self, name: str) -> str:
        """Return the full lesson id for `name`, which is a full id or a unique short id."""
        if "/" in name and name in self.syllabus.optional_lessons:
            return name
        reject_excluded_bank(name.rpartition("/")[0], self.banks.values(), self.excluded_banks)
        ids = [lesson.id for bank in self.banks.values() for lesson in bank.lessons]
        return _resolve_unique_id("lesson", name, ids, "`drill lesson` shows the ids.")

    def _get_item(self, section: str, full_id: str) -> tuple[str, Origin]:

        name = full_id.partition("/")[2]
        bank = self.banks.get(find_bank_key(self.banks, full_id))
        # A built-in lesson is readable even if its bank is not in use.
        if section == "lessons" and full_id in self.syllabus.optional_lessons:
            bank_id = self.syllabus.optional_lessons[full_id].bank
            bank = next(
                entry for entry in self.excluded_banks if entry.id == bank_id and entry.is_built_in
            )
        if not bank or not (row := self._index.get_item(bank.file, section, name)):
            raise DrillError(f"`{full_id}` is not among the {section} of the banks in use.")
        return row[1], Origin(bank.file, get_bank_id(full_id), bank.tables, (section, row[0]))

    def get_question(self, full_id: str) -> tuple[QuestionEntry, Origin]:
        fields, origin = self._get_item("questions", full_id)
        return _get_question_adapter().validate_json(fields), origin

    def get_lesson(self, full_id: str) -> tuple[Lesson, Origin]:

        fields, origin = self._get_item("lessons", full_id)
        return Lesson.model_validate_json(fields), origin

    def build_variant(self, full_id: str, seed: int) -> Variant:

        return build_variant(*self.get_question(full_id), seed)

    def build_every_case(self, full_id: str) -> None:
        """Build each case of the question `full_id`, and raise the first error."""
        for case in list_cases(self.get_question(full_id)[0]):
            self.build_variant(full_id, case.seeds[0])

    def choose_seed_for_new_case(self, full_id: str, seed: int, shown_cases: Sequence[int]) -> int:
        """Return `seed`, or another seed if it would repeat one of `shown_cases` within a cycle."""
        if not shown_cases:
            return seed
        return choose_seed_for_next_case(self.get_question(full_id)[0], seed, shown_cases)
