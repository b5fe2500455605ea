"""The built-in banks, loaded once, and a cache of the variants that their tests share."""

import os
import re
from math import ceil

from drill.bank.models import get_cases, list_parts
from drill.core.errors import DrillError, suggest_spelling
from drill.core.paths import COURSE_DIRECTORY
from drill.formula.syntax import parse_formula
from drill.library.catalogue import list_bank_files
from drill.library.library import Library
from drill.questions.build import build_variant, get_knob_defaults, render_lesson
from drill.questions.cases import select_case
from drill.questions.formulas import (
    find_placeholder_names,
    find_random_names,
    is_random,
    is_seed_dependent,
)

SEED_COUNT = int(os.environ.get("DRILL_PROOF_SEEDS", "20"))
MIN_SEEDS_PER_CASE = 6
# Estimating how often each choice is correct needs more seeds.
RANDOM_CHOICE_SEED_COUNT = 3 * SEED_COUNT


def has_random_correct_choice(case):
    """Return whether a random draw determines which choice of `case` is correct."""
    choices = [choice for _, part in list_parts(case) for choice in getattr(part, "choices", ())]
    return any(parse_formula(choice.correct).names & find_random_names(case) for choice in choices)


def is_computed(case):
    """Return whether `case` requires a calculation, and therefore a solver."""
    parts = [part for _, part in list_parts(case)]
    accepted_texts = [text for part in parts if part.type == "text" for text in part.accept]
    return (
        any(part.type == "numeric" for part in parts)
        or has_random_correct_choice(case)
        or bool(find_placeholder_names(*accepted_texts) & find_random_names(case))
    )


def _count_seeds_per_case(cases):
    seed_count = (
        RANDOM_CHOICE_SEED_COUNT if any(map(has_random_correct_choice, cases)) else SEED_COUNT
    )
    return max(ceil(seed_count / len(cases)), MIN_SEEDS_PER_CASE)


def _read_bank_id(file):
    """Read the bank id from the text of `file`, so that a bank that fails to load is still
    tested.
    """
    return re.search(r"^bank: *([\w.-]+)", file.read_text("utf-8"), re.MULTILINE)[1]


class Catalogue:
    """A library with cached variants and lessons. Questions and lessons are named by full id."""

    def __init__(self, files):
        self.library = Library(files)
        self.files = {_read_bank_id(file): file for file in files}
        self._variants = {}
        self._rendered_lessons = {}

    def _get_bank(self, bank):
        if bank not in self.files:
            hint = suggest_spelling(bank, self.files, f"The banks are {', '.join(self.files)}.")
            raise DrillError(f"There is no bank called `{bank}`.{hint}")
        if bank not in self.library.banks:
            raise DrillError(f"`{bank}` does not load. Run `drill check {self.files[bank]}`.")
        return self.library.banks[bank]

    def list_question_ids(self, bank):
        return self._get_bank(bank).ids

    def list_lesson_ids(self, bank):
        return [lesson.id for lesson in self._get_bank(bank).lessons]

    def get_lesson(self, lesson_id):
        return self.library.get_lesson(lesson_id)[0]

    def list_cases(self, question_id):
        return get_cases(self.library.get_question(question_id)[0])

    def build_variants_by_seed(self, question_id):
        """Return the variants for seeds 0, 1, 2 and so on, with every case equally often.

        A case with no random draws is built once, and that variant is reused for all its seeds.
        """
        if question_id not in self._variants:
            entry, origin = self.library.get_question(question_id)
            cases = get_cases(entry)
            variants = []
            is_random_by_case = [is_seed_dependent(case) for case in cases]
            for seed in range(len(cases) * _count_seeds_per_case(cases)):
                position = select_case(entry, seed).index
                is_new = seed == position or is_random_by_case[position]
                variants.append(
                    build_variant(entry, origin, seed) if is_new else variants[position]
                )
            self._variants[question_id] = variants
        return self._variants[question_id]

    def build_distinct_variants(self, question_id):
        """Return the variants of `build_variants_by_seed`, without duplicates."""
        return list(
            {variant.seed: variant for variant in self.build_variants_by_seed(question_id)}.values()
        )

    def render_lesson_versions(self, lesson_id):
        """Render a lesson by label: with its defaults, then with other seeds or knob values."""
        if lesson_id not in self._rendered_lessons:
            lesson, origin = self.library.get_lesson(lesson_id)
            first_seed = lesson.seed or 0
            settings_by_label = {f"seed {first_seed}": (first_seed, {})}
            if lesson.knobs:
                knob_values = _choose_non_default_knobs(lesson)
                settings_by_label[f"seed {first_seed + 1}, knobs {knob_values}"] = (
                    first_seed + 1,
                    knob_values,
                )
            elif is_random(lesson):
                settings_by_label |= {
                    f"seed {seed}": (seed, {}) for seed in (first_seed + 1, first_seed + 2)
                }
            self._rendered_lessons[lesson_id] = {
                label: render_lesson(lesson, origin, seed, knobs)
                for label, (seed, knobs) in settings_by_label.items()
            }
        return self._rendered_lessons[lesson_id]


def _choose_non_default_knobs(lesson):
    """Map each knob of `lesson` to its first value that is not the default."""
    defaults = get_knob_defaults(lesson)
    return {
        name: next((value for value in knob.values if value != defaults[name]), defaults[name])
        for name, knob in lesson.knobs.items()
    }


BUILT_IN_BANK_FILES = list_bank_files([COURSE_DIRECTORY])
BUILT_IN_CATALOGUE = Catalogue(BUILT_IN_BANK_FILES)
LIBRARY = BUILT_IN_CATALOGUE.library
BANK_IDS = list(BUILT_IN_CATALOGUE.files)
