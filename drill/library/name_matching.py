"""Matching of a query to names, ignoring case, accents, hyphens, plurals and misspellings."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher
from enum import IntEnum
from functools import lru_cache

MIN_SIMILARITY = 0.8
# Shorter words that differ by one letter are usually different words.
MIN_MISSPELT_LENGTH = 4
_PLURAL_RULES = (
    (re.compile(r"(?<=..)ies$"), "y"),
    (re.compile(r"(?<=the|aly|gno)ses$"), "sis"),
    (re.compile(r"(?<=matr)ices$"), "ix"),
    (re.compile(r"(ss|x|ch|sh|bias)es$"), r"\1"),
    (re.compile(r"(?<=.[^siu])(?<!bia)(?<!odd)s$"), ""),
)

type Words = tuple[str, ...]


class MatchRank(IntEnum):
    """The quality of a match. A lower rank is better."""

    EXACT = 0
    WHOLE_WORDS = 1
    PREFIX = 2
    MISSPELT = 3
    MISSPELT_WORDS = 4


@lru_cache(maxsize=16384)
def _normalize_word(word: str) -> str:
    word = word.replace("iz", "is")
    for pattern, replacement in _PLURAL_RULES:
        if pattern.search(word):
            return pattern.sub(replacement, word)
    return word


def split_words(text: str) -> Words:
    """Split `text` into lower-case, singular words without accents or possessive endings."""
    characters = unicodedata.normalize("NFKD", text).casefold()
    unaccented = "".join(char for char in characters if not unicodedata.combining(char))
    return tuple(map(_normalize_word, re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", unaccented))))


def contains_phrase(words: Words, phrase: Words) -> bool:
    """Return whether the non-empty `phrase` occurs as consecutive items of `words`."""
    return bool(phrase) and f" {' '.join(phrase)} " in f" {' '.join(words)} "


def _is_misspelling(query: str, name: str) -> bool:
    if len(query) < MIN_MISSPELT_LENGTH:
        return query == name
    matcher = SequenceMatcher(None, query, name)
    if matcher.real_quick_ratio() < MIN_SIMILARITY or matcher.quick_ratio() < MIN_SIMILARITY:
        return False
    # Swapping two letters of a short word lowers its similarity below the threshold.
    is_transposition = (
        sorted(query) == sorted(name) and sum(map(str.__ne__, query, name, strict=True)) == 2
    )
    return is_transposition or matcher.ratio() >= MIN_SIMILARITY


def rank_match(query: Words, name: Words) -> MatchRank | None:
    """Return how well `query` matches `name`, or None if it does not."""
    if not query:
        return None

    def matches_every_word(is_match: Callable[[str, str], bool]) -> bool:
        return all(any(is_match(query_word, word) for word in name) for query_word in query)

    joined_query = "".join(query)
    joined_name = "".join(name)
    if joined_query == joined_name:
        return MatchRank.EXACT
    if set(query) <= set(name):
        return MatchRank.WHOLE_WORDS
    if joined_name.startswith(joined_query) or matches_every_word(
        lambda query_word, word: word.startswith(query_word)
    ):
        return MatchRank.PREFIX
    if _is_misspelling(joined_query, joined_name):
        return MatchRank.MISSPELT
    return MatchRank.MISSPELT_WORDS if matches_every_word(_is_misspelling) else None


def rank_items[Item](
    query: str, items: Iterable[Item], get_names: Callable[[Item], Iterable[str]]
) -> list[tuple[MatchRank, Item]]:
    """Return the `items` that have a name matching `query`, by rank and then by name length.

    Misspellings are returned only if no name matches as typed.
    """
    query_words = split_words(query)
    matches = []
    for item in items:
        scores = [
            (rank, len(name))
            for name in get_names(item)
            if (rank := rank_match(query_words, split_words(name))) is not None
        ]
        if scores:
            matches.append((min(scores), item))
    ranked = [(rank, item) for (rank, _), item in sorted(matches, key=lambda match: match[0])]
    return [match for match in ranked if match[0] < MatchRank.MISSPELT] or ranked
