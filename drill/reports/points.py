"""The rubric items that a learner misses in at least half of their answers."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from drill.progress import queries
from drill.progress.log import EventLog
lazy from drill.bank.models import SINGLE_PART_ID

MAX_LISTED_RUBRIC_ITEMS = 10


class MissedRubricItem(NamedTuple):
    """A rubric item that was missed in `miss_count` of `answer_count` rubric-marked answers."""

    question: str
    case: int | None
    part: str
    text: str
    miss_count: int
    answer_count: int


def format_part_label(question: str, case: int | None, part: str) -> str:
    """Return `question`, followed by its `case` and `part` in parentheses where it has them."""
    qualifiers = [f"case {case}"] if case else []
    if part != SINGLE_PART_ID:
        qualifiers.append(part)
    return f"{question} ({', '.join(qualifiers)})" if qualifiers else question


def find_missed_rubric_items(log: EventLog) -> list[MissedRubricItem]:
    """Return the rubric items that were missed at least half of the time, most misses first."""
    items: list[MissedRubricItem] = []
    for question, max_miss_count in queries.sum_tallies(log.db, "points missed").most_common():
        if len(items) == MAX_LISTED_RUBRIC_ITEMS and items[-1].miss_count >= max_miss_count:
            break
        items += (
            item
            for item in _iter_missed_items(log, question)
            if 2 * item.miss_count >= item.answer_count
        )
        items = sorted(items, key=lambda item: (-item.miss_count, item.answer_count))[
            :MAX_LISTED_RUBRIC_ITEMS
        ]
    return items


def _iter_missed_items(log: EventLog, question: str) -> Iterator[MissedRubricItem]:
    """Yield the missed rubric items of `question`.

    Retries are excluded, and so are answers to older revisions, whose items may be in another
    order.
    """
    reviews = [answer.review for answer in log.list_answers(question)]
    answer_counts: Counter[tuple[int | None, str, int]] = Counter()
    miss_counts = answer_counts.copy()
    texts = {}
    for review in reviews:
        if review.attempt > 1 or review.revision != reviews[-1].revision:
            continue
        for part in review.parts:
            for result in part.rubric_results:
                item_key = review.case, part.id, result.item_index
                texts[item_key] = result.text
                answer_counts[item_key] += 1
                if not result.is_covered:
                    miss_counts[item_key] += 1
    for item_key, miss_count in miss_counts.items():
        case, part_id, _ = item_key
        yield MissedRubricItem(
            question, case, part_id, texts[item_key], miss_count, answer_counts[item_key]
        )
