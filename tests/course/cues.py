"""Guessing strategies that use only surface cues.

`python -m tests.course.cues BANK…` scores them.
"""

import re
import sys
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from drill.core.errors import DrillError
from drill.document.figures import collect_markdown_texts
from drill.document.plain import render_plain_line, render_plain_text
from tests.course.catalogue import BANK_IDS, BUILT_IN_CATALOGUE, Catalogue

MAX_COURSE_GAIN = 0.05
# One bank has few questions, so its gains have more sampling error.
MAX_BANK_GAIN = 0.10
MAX_LISTED_QUESTION_COUNT = 5

_PREFIX_PATTERN = r"^(?:(?:it|that|this|they|the \w+) (?:is|are) )?"
WORD_CUES = {
    "reassuring opening": _PREFIX_PATTERN
    + r"(?:yes|sound|unbiased|about right|right|fine|fair|valid|safe|reliable|correct|normal"
    r"|nothing is wrong|no problem)\b",
    "doubting opening": _PREFIX_PATTERN
    + r"(?:no|not|none|neither|nothing(?! is wrong)|little|very little|unsettled|unclear|unknown"
    r"|(?:it|you|we) cannot|too (?:early|soon))\b(?! problem)",
    "absolutes": r"\b(?:always|never|all|every|any|none|only|must|cannot|exactly|certain(?:ly)?"
    r"|proves?|guarantee[sd]?|impossible|entirely|whatever)\b",
    "hedges": r"\b(?:may|might|can|could|probably|perhaps|possibly|likely|usually|often|sometimes"
    r"|tends?|about|roughly|nearly|suggests?)\b",
}
_STOP_WORD_PATTERN = re.compile(r"an?|the|of|to|in|on|is|are|it|its|and|or|as|that|for|with|by|at")


class ChoicePresentation(NamedTuple):
    """One presentation of a choice question or part, in lower case."""

    prompt: str
    choices: tuple[str, ...]
    correct_indices: frozenset[int]


def _extract_words(text):
    return set(re.findall(r"\w+", text))


def _measure_choice_lengths(presentation):
    return [len(choice) for choice in presentation.choices]


def _count_shared_words(presentation):
    word_sets = [_extract_words(choice) for choice in presentation.choices]
    return [
        sum(len(word_set & other_set) for other_set in word_sets if other_set is not word_set)
        for word_set in word_sets
    ]


def _count_prompt_words(presentation):
    content_words = {
        word
        for word in _extract_words(presentation.prompt)
        if not _STOP_WORD_PATTERN.fullmatch(word)
    }
    return [len(_extract_words(choice) & content_words) for choice in presentation.choices]


def _create_pattern_scorer(pattern):
    return lambda presentation: [
        bool(re.search(pattern, choice)) for choice in presentation.choices
    ]


# Each cue scores the choices, and the guesser picks among those at one extreme.
CUES = {
    "longest": (max, _measure_choice_lengths),
    "shortest": (min, _measure_choice_lengths),
    "most shared words": (max, _count_shared_words),
    "fewest shared words": (min, _count_shared_words),
    "most echo of the prompt": (max, _count_prompt_words),
    **{
        f"pick {name}": (max, _create_pattern_scorer(pattern))
        for name, pattern in WORD_CUES.items()
    },
    **{
        f"rule out {name}": (min, _create_pattern_scorer(pattern))
        for name, pattern in WORD_CUES.items()
    },
}


def compute_cue_accuracy(cue, presentation: ChoicePresentation):
    """Compute the probability that `cue` selects a correct choice, with ties split evenly."""
    select_extreme, measure = CUES[cue]
    choice_scores = measure(presentation)
    return fmean(
        index in presentation.correct_indices
        for index, score in enumerate(choice_scores)
        if score == select_extreme(choice_scores)
    )


def _create_choice_presentation(variant, part):
    prompt = render_plain_text(tuple(collect_markdown_texts(variant.prompt + part.prompt)))
    options = sorted(part.options.values(), key=lambda option: option.authored_index)
    choices = tuple(render_plain_line(option.text).casefold() for option in options)
    correct_indices = frozenset(index for index, option in enumerate(options) if option.is_correct)
    return ChoicePresentation(prompt.casefold(), choices, correct_indices)


class CueScore(NamedTuple):
    """One question's accuracy: by random guessing, and by each cue."""

    chance_accuracy: float
    accuracy_by_cue: dict[str, float]

    def compute_gain(self, cue):
        return self.accuracy_by_cue[cue] - self.chance_accuracy


def _score_presentations(presentations):
    counts = Counter(presentations)
    chance_accuracy = fmean(
        len(presentation.correct_indices) / len(presentation.choices)
        for presentation in presentations
    )
    accuracy_by_cue = {
        cue: fmean(
            [compute_cue_accuracy(cue, presentation) for presentation in counts], counts.values()
        )
        for cue in CUES
    }
    return CueScore(chance_accuracy, accuracy_by_cue)


def score_questions(catalogue: Catalogue, banks):
    """Score each choice question of `banks`, averaging over its cases, seeds and choice parts."""
    scores_by_id = {}
    for question_id in (
        question_id for bank in banks for question_id in catalogue.list_question_ids(bank)
    ):
        if catalogue.library.types[question_id] in ("choice", "parts"):
            parts = (
                (variant, part)
                for variant in catalogue.build_variants_by_seed(question_id)
                for part in variant.parts
            )
            if presentations := [
                _create_choice_presentation(variant, part)
                for variant, part in parts
                if part.type == "choice"
            ]:
                scores_by_id[question_id] = _score_presentations(presentations)
    return scores_by_id


def compute_gains(scores_by_id: dict[str, CueScore]):
    """Compute each cue's accuracy above chance, with every question weighted equally."""
    return {cue: fmean(score.compute_gain(cue) for score in scores_by_id.values()) for cue in CUES}


def format_report(scores_by_id: dict[str, CueScore]):
    chance_accuracy = fmean(score.chance_accuracy for score in scores_by_id.values())
    gain_by_cue = compute_gains(scores_by_id)
    lines = [f"{len(scores_by_id)} questions. Chance is {chance_accuracy:.1%}.", ""]
    lines.append(f"{'cue':<30}{'right':>7}{'gain':>7}")
    for cue, gain in gain_by_cue.items():
        flag = "  too high" if gain > MAX_COURSE_GAIN else ""
        lines.append(f"{cue:<30}{chance_accuracy + gain:>7.1%}{100 * gain:>+7.1f}{flag}")
    for cue in sorted(gain_by_cue, key=gain_by_cue.get, reverse=True):
        if gain_by_cue[cue] > MAX_COURSE_GAIN or gain_by_cue[cue] == max(gain_by_cue.values()):
            lines += ["", f"Worst for {cue}:"]
            worst_ids = sorted(
                scores_by_id,
                key=lambda question_id: scores_by_id[question_id].compute_gain(cue),
                reverse=True,
            )
            lines += [
                f"{scores_by_id[question_id].accuracy_by_cue[cue]:>6.0%}  {question_id}"
                for question_id in worst_ids[:MAX_LISTED_QUESTION_COUNT]
            ]
    return "\n".join(lines)


if __name__ == "__main__":
    try:
        print(format_report(score_questions(BUILT_IN_CATALOGUE, sys.argv[1:] or BANK_IDS)))
    except DrillError as error:
        sys.exit(str(error))
