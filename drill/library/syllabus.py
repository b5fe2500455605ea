"""The lessons in use, each with its questions and its prerequisite lessons."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from drill.core.ids import get_bank_id
from drill.library.catalogue import BankEntry


class CourseLesson(NamedTuple):
    """A lesson with its `questions` and prerequisites (`needs`).

    A bank's questions that have no `lesson` form an implicit lesson, which has the bank's id and
    title and no text.
    """

    id: str
    title: str
    bank: str
    needs: list[str]
    questions: list[str]

    @property
    def has_text(self) -> bool:
        return self.id != self.bank


def _iter_lessons(bank: BankEntry) -> Iterator[CourseLesson]:
    for lesson in bank.lessons:
        questions = [bank.ids[position] for position in lesson.positions]
        yield CourseLesson(lesson.id, lesson.title, bank.id, lesson.needs, questions)
    assigned_indices = {position for lesson in bank.lessons for position in lesson.positions}
    other_questions = (
        [question for index, question in enumerate(bank.ids) if index not in assigned_indices]
        if assigned_indices
        else bank.ids
    )
    if other_questions:
        title = f"{bank.title}: other questions" if bank.lessons else bank.title
        yield CourseLesson(bank.id, title, bank.id, [], other_questions)


class Syllabus:
    """The `lessons` in use, in teaching order, and the `optional_lessons` of unused built-in
    banks.
    """

    def __init__(self, banks: Iterable[BankEntry], excluded_banks: Iterable[BankEntry]) -> None:
        self.by_bank = {bank.id: list(_iter_lessons(bank)) for bank in banks}
        self.lessons = {
            lesson.id: lesson for lessons in self.by_bank.values() for lesson in lessons
        }
        self.optional_lessons = {
            lesson.id: lesson
            for bank in excluded_banks
            if bank.is_built_in and bank.id not in self.by_bank
            for lesson in _iter_lessons(bank)
            if lesson.id not in self.lessons
        }

    @cached_property
    def readable_lessons(self) -> dict[str, CourseLesson]:
        """The lessons that have a text: those in use, and then the optional ones."""
        lessons = self.lessons | self.optional_lessons
        return {lesson_id: lesson for lesson_id, lesson in lessons.items() if lesson.has_text}

    @cached_property
    def _lesson_ids_by_question(self) -> dict[str, str]:
        lessons = (lesson for lesson in self.lessons.values() if lesson.has_text)
        return {question: lesson.id for lesson in lessons for question in lesson.questions}

    def get_lesson_id(self, question: str) -> str:
        return self._lesson_ids_by_question.get(question) or get_bank_id(question)

    def find_lessons(self, questions: Collection[str]) -> list[CourseLesson]:
        """Return the lessons that contain any of `questions`."""
        lesson_ids = {self.get_lesson_id(question) for question in questions}
        return [lesson for lesson in self.lessons.values() if lesson.id in lesson_ids]
