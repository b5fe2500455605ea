"""The answers that a class gave most often to one question."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from drill.core.question_types import get_type_facts
from drill.reports.classroom.first_attempts import FirstAttempt, PartResponse

MAX_COMMON_ANSWERS = 4
# The minimum fraction of responses that must share a ratio to the key for that ratio to be
# reported.
MIN_COMMON_RATIO_SHARE = 0.15
NO_ANSWER_LABEL = "did not know"
OTHER_VALUES_LABEL = "other values"


class CommonAnswer(NamedTuple):
    """An answer that `answer_count` of the `learner_count` learners gave to one part."""

    part: str
    text: str
    is_right: bool
    answer_count: int
    learner_count: int

    @property
    def is_specific_wrong_answer(self) -> bool:
        """Whether this is a specific wrong answer, rather than a catch-all label."""
        return not self.is_right and self.text not in (NO_ANSWER_LABEL, OTHER_VALUES_LABEL)


def find_common_answers(attempts: Iterable[FirstAttempt]) -> list[CommonAnswer]:
    """Return each part's most common answers, most frequent first. `attempts` must share a case."""
    by_part: dict[str, list[PartResponse]] = defaultdict(list)
    for attempt in attempts:
        for response in attempt.responses:
            if not get_type_facts(response.type).is_self_marked:
                by_part[response.part].append(response)
    return [answer for responses in by_part.values() for answer in _iter_most_common(responses)]


def _iter_most_common(responses: list[PartResponse]) -> Iterator[CommonAnswer]:
    if responses[0].type == "choice":
        texts = _format_choice_labels(responses)
    elif any(response.key != responses[0].key for response in responses):
        texts = _format_number_labels(responses)
    else:
        texts = [response.display_text or NO_ANSWER_LABEL for response in responses]
    counts = Counter(
        zip(texts, (response.verdict != "wrong" for response in responses), strict=True)
    )
    for (text, is_right), count in counts.most_common(MAX_COMMON_ANSWERS):
        yield CommonAnswer(responses[0].part, text, is_right, count, len(responses))


def _format_verdict_label(response: PartResponse) -> str | None:
    """Return a label from the verdict or mistake, for a part whose key differs between learners."""
    if response.display_text is None:
        return NO_ANSWER_LABEL
    labels = {"right": "the key", "carried": "what follows from an earlier answer"}
    return labels.get(response.verdict, response.mistake)


def _format_choice_labels(responses: list[PartResponse]) -> list[str]:
    """Label each of `responses` by its choices.

    A choice's text may contain random values, so one text represents each authored index.
    """
    choice_texts = {
        index: text for response in responses for index, text in response.selected_choices
    }
    texts = [
        "; ".join(choice_texts[index] for index, _ in sorted(response.selected_choices))
        or NO_ANSWER_LABEL
        for response in responses
    ]
    pairs = list(zip(responses, texts, strict=True))
    right_texts = {text for response, text in pairs if response.verdict == "right"}
    if len(right_texts) > 1:
        return [_format_verdict_label(response) or text for response, text in pairs]
    return texts


def _format_number_labels(responses: list[PartResponse]) -> list[str]:
    """Label each of `responses` relative to its key, since each learner had different data."""
    ratios = [
        None if _format_verdict_label(response) else _compute_key_ratio(response)
        for response in responses
    ]
    min_count = max(2, MIN_COMMON_RATIO_SHARE * len(responses))
    common_ratios = {
        ratio for ratio, count in Counter(ratios).items() if ratio and count >= min_count
    }
    return [
        _format_verdict_label(response)
        or (f"about {ratio:g} × the key" if ratio in common_ratios else OTHER_VALUES_LABEL)
        for response, ratio in zip(responses, ratios, strict=True)
    ]


def _compute_key_ratio(response: PartResponse) -> float | None:
    """Return the ratio of the response's value to its key, to two significant figures, or None."""
    value = response.value
    key = response.key
    if value is None or not isinstance(key, int | float) or not 0 < abs(key) <= sys.float_info.max:
        return None
    return float(f"{value / key:.2g}")
