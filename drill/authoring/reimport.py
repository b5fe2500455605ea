"""Matching of imported questions to the bank that they replace, to preserve their history.

A wrong match would give a new question another's reviews, so uncertain matches are rejected.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from drill.bank.models import QuestionEntry, get_cases, list_parts

MAX_COMPARISON_COUNT = 4_000_000
_MAX_COMPARED_LENGTH = 1000
# Similarity is the proportion of characters that need no edit.
_MIN_REWORDING_SIMILARITY = 0.6
_MIN_TYPO_SIMILARITY = 0.9
# A shorter answer, such as "True" or "0.05", says little about which question it belongs to.
_MIN_DISTINCTIVE_LENGTH = 12
_IMAGE = re.compile(r"!\[(?:\\.|[^\]\\])*\]\([^()]*\)|\\?\[image: [^\]]*\]")


class _QuestionContent(NamedTuple):
    id: str
    prompt: str
    answer: str


def _extract_content(entry: QuestionEntry) -> _QuestionContent:
    question = get_cases(entry)[0]
    prompts = [question.prompt]
    answers = []
    for part_path, part in list_parts(question):
        if part_path:
            prompts.append(part.prompt)
        if part.type == "choice":
            answers += sorted(choice.text for choice in part.choices if choice.correct != "false")
        else:
            answers.append(part.accept[0] if part.type == "text" else part.answer)
    return _QuestionContent(entry.id, "\n".join(prompts), "\n".join(answers))


def match_previous_ids(
    new_entries: Sequence[QuestionEntry], old_entries: Sequence[QuestionEntry]
) -> dict[str, str]:
    """Map the id of each new entry that matches an old one, possibly edited, to the old id."""
    new_contents = {entry.id: _extract_content(entry) for entry in new_entries}
    old_contents = {entry.id: _extract_content(entry) for entry in old_entries}
    answer_counts = [
        Counter(content.answer for content in collection.values())
        for collection in (new_contents, old_contents)
    ]
    shared_answers = {
        answer for collection in answer_counts for answer, count in collection.items() if count > 1
    }
    matches: dict[str, str] = {}

    def record_matches(pairs: Iterator[tuple[str, str]]) -> None:
        for new_id, old_id in list(pairs):
            matches[new_id] = old_id
            del new_contents[new_id], old_contents[old_id]

    # Match content before ids, since ids change when the rows of a numbered sheet move.
    record_matches(_match_equal_keys(new_contents, old_contents, lambda content: content))
    record_matches(
        _match_equal_keys(
            new_contents, old_contents, lambda content: (content.prompt, content.answer)
        )
    )
    record_matches(_match_equal_keys(new_contents, old_contents, lambda content: content.id))
    record_matches(_match_unique_keys(new_contents, old_contents, lambda content: content.prompt))
    if len(new_contents) * len(old_contents) <= MAX_COMPARISON_COUNT:
        record_matches(
            _match_similar_prompts(
                list(new_contents.values()), list(old_contents.values()), shared_answers
            )
        )
    return matches


_ContentById = dict[str, _QuestionContent]


def _group_ids(
    contents: _ContentById, key: Callable[[_QuestionContent], Hashable]
) -> dict[Hashable, list[str]]:
    groups = defaultdict(list)
    for content in contents.values():
        groups[key(content)].append(content.id)
    return groups


def _match_equal_keys(
    new_contents: _ContentById,
    old_contents: _ContentById,
    key: Callable[[_QuestionContent], Hashable],
) -> Iterator[tuple[str, str]]:
    old_groups = _group_ids(old_contents, key)
    for value, ids in _group_ids(new_contents, key).items():
        yield from zip(ids, old_groups[value], strict=False)


def _match_unique_keys(
    new_contents: _ContentById,
    old_contents: _ContentById,
    key: Callable[[_QuestionContent], Hashable],
) -> Iterator[tuple[str, str]]:
    old_groups = _group_ids(old_contents, key)
    for value, ids in _group_ids(new_contents, key).items():
        if len(ids) == len(old_groups[value]) == 1:
            yield ids[0], old_groups[value][0]


def _normalize_text(text: str) -> str:
    return " ".join(_IMAGE.sub("", text).casefold().split())[:_MAX_COMPARED_LENGTH]


def _is_typo_fix(new_text: str, old_text: str) -> bool:
    """Return whether `new_text` and `old_text` differ by no more than a typo."""
    return OSA.distance(new_text, old_text) <= max(1, (1 - _MIN_TYPO_SIMILARITY) * len(new_text))


def _is_edit(new: _QuestionContent, old: _QuestionContent, shared_answers: set[str]) -> bool:
    """Return whether `new` is an edit of `old`, given that their prompts are similar."""
    new_answer = _normalize_text(new.answer)
    old_answer = _normalize_text(old.answer)
    is_distinctive = len(new_answer) >= _MIN_DISTINCTIVE_LENGTH and new.answer not in shared_answers
    if is_distinctive and new_answer == old_answer:
        return True
    prompts = _normalize_text(new.prompt), _normalize_text(old.prompt)
    if not _is_typo_fix(*prompts):
        return False
    if new_answer == old_answer:
        return bool(new_answer) or new.answer == old.answer
    # Different numbers in both prompt and answer indicate another exercise from the same template.
    has_same_numbers = re.findall(r"\d+", prompts[0]) == re.findall(r"\d+", prompts[1])
    return is_distinctive and has_same_numbers and _is_typo_fix(new_answer, old_answer)


def _match_similar_prompts(
    new_contents: list[_QuestionContent],
    old_contents: list[_QuestionContent],
    shared_answers: set[str],
) -> Iterator[tuple[str, str]]:
    old_prompts = [_normalize_text(content.prompt) for content in old_contents]
    candidates = [
        (-similarity, new.id, old_contents[index].id)
        for new in new_contents
        for _, similarity, index in process.extract(
            _normalize_text(new.prompt),
            old_prompts,
            scorer=OSA.normalized_similarity,
            score_cutoff=_MIN_REWORDING_SIMILARITY,
            limit=50,
        )
        if _is_edit(new, old_contents[index], shared_answers)
    ]
    matched_new_ids = set()
    matched_old_ids = set()
    for _, new_id, old_id in sorted(candidates):
        if new_id not in matched_new_ids and old_id not in matched_old_ids:
            matched_new_ids.add(new_id)
            matched_old_ids.add(old_id)
            yield new_id, old_id
