"""The terms and formulas that lessons define, with their search and rendering."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from drill.bank.lessons import Lesson
from drill.document.figures import Document
from drill.document.markdown import escape_markdown, prepend_label
from drill.document.plain import render_plain_line, render_plain_text
from drill.library.library import Library
from drill.library.name_matching import contains_phrase, rank_items, split_words

_SYNONYMS_PATTERN = re.compile(r"(.+) \(([^()]+)\)")


class Term(NamedTuple):
    """A glossary entry. `name` is plain text, and may end with synonyms in parentheses."""

    name: str
    definition: Document
    lesson_id: str

    @property
    def names(self) -> list[str]:
        """The name without its parentheses, and then each synonym."""
        match = _SYNONYMS_PATTERN.fullmatch(self.name)
        return [match[1], *map(str.strip, match[2].split(","))] if match else [self.name]


def list_lesson_terms(lesson: Lesson, lesson_id: str) -> list[Term]:
    """Return the terms of `lesson`, whose full id is `lesson_id`, in the author's order."""
    return [
        Term(render_plain_line(name), (definition,), lesson_id)
        for name, definition in lesson.terms.items()
    ]


def list_terms(library: Library) -> list[Term]:
    """Return the terms of every readable lesson, in use or built in, in alphabetical order."""
    terms = (
        term
        for lesson in library.syllabus.readable_lessons.values()
        for term in list_lesson_terms(library.get_lesson(lesson.id)[0], lesson.id)
    )
    return sorted(terms, key=lambda term: split_words(term.name))


def filter_terms(terms: list[Term], query: str) -> list[Term]:
    """Return the `terms` whose names match `query`, best first, or else whose definitions do."""
    if matches := rank_items(query, terms, lambda term: [*term.names, term.name]):
        return [term for _, term in matches]
    phrase = split_words(query)
    return [
        term
        for term in terms
        if contains_phrase(split_words(render_plain_text(term.definition)), phrase)
    ]


def find_terms(library: Library, query: str) -> list[Term]:
    """Return the terms that match `query`, best first."""
    return filter_terms(list_terms(library), query)


def find_terms_in_text(library: Library, text: str) -> list[Term]:
    """Return the terms that occur in `text`, in order of first occurrence.

    An occurrence inside a longer term, such as `error` in `standard error`, does not count.
    """
    words = split_words(text)
    offsets_by_word: dict[str, list[int]] = {}
    for offset, word in enumerate(words):
        offsets_by_word.setdefault(word, []).append(offset)
    occurrences = [
        (start, start + len(phrase), term)
        for term in list_terms(library)
        for name in term.names
        # An abbreviation such as OR must not match the ordinary word.
        if (phrase := split_words(name)) and (not name.isupper() or name in text)
        for start in offsets_by_word.get(phrase[0], ())
        if words[start : start + len(phrase)] == phrase
    ]
    occurrences.sort(key=lambda occurrence: (occurrence[0], -occurrence[1]))
    terms = []
    outer_span = (0, 0)
    for start, end, term in occurrences:
        if end > outer_span[1] or (start, end) == outer_span:
            outer_span = (start, end)
            terms.append(term)
    return list(dict.fromkeys(terms))


def render_terms(terms: Iterable[Term]) -> Document:
    """Render each of `terms` as its name in bold, followed by its definition."""
    return tuple(
        block
        for term in terms
        for block in prepend_label(f"**{escape_markdown(term.name)}:**", term.definition)
    )


def render_formulas(lesson: Lesson) -> Document:
    """Render each formula of `lesson` as its name, followed by inline maths."""
    return tuple(f"{name}: ${latex}$" for name, latex in lesson.formulas.items())
