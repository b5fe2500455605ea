"""Tests of the course's size and structure."""

import re
from collections import Counter

import pytest

from drill.authoring.check import check_files
from drill.document.figures import Panels, Plot, collect_markdown_texts
from drill.document.plain import render_plain_text
from drill.library.selection import list_main_course_files
from drill.planning.plan import create_plan
from drill.questions.description import render_variant
from tests.course.catalogue import BANK_IDS, BUILT_IN_CATALOGUE, LIBRARY, SEED_COUNT, is_computed
from tests.support import open_workspace

pytestmark = pytest.mark.slow

UNRENDERED_PATTERN = re.compile(r"\\[a-zA-Z]|\{\{|[_^]\{|\$[^\d\s]|undefined\b(?<!is undefined)")

parametrize_banks = pytest.mark.parametrize("bank", BANK_IDS)


def has_plot(variant):
    return any(
        isinstance(block, Plot | Panels) for block in render_variant(variant, with_keys=False)
    )


def is_read_from_a_plot(question_id):
    return any(
        is_computed(variant.question) and has_plot(variant)
        for variant in BUILT_IN_CATALOGUE.build_distinct_variants(question_id)
    )


def test_size():
    type_counts = Counter(LIBRARY.types.values())
    choices = [name for name, question_type in LIBRARY.types.items() if question_type == "choice"]
    lessons = [lesson for bank in LIBRARY.banks.values() for lesson in bank.lessons]
    assert LIBRARY.diagnostics == []
    assert len(LIBRARY.banks) >= 13
    assert type_counts["choice"] >= 112
    assert type_counts["open"] >= 50
    assert type_counts["numeric"] + type_counts["parts"] >= 80
    assert type_counts["parts"] >= 15
    assert sum(map(is_read_from_a_plot, choices)) >= 12
    assert sum("/lab-" in lesson.id and lesson.is_lab for lesson in lessons) >= 6


def test_the_first_day_mixes_the_kinds_and_shows_a_plot(home, calendar):
    first_day = create_plan(open_workspace(home, calendar, *list_main_course_files())).new_questions
    assert {"choice", "open", "numeric"} <= {LIBRARY.types[name] for name in first_day}
    assert any(has_plot(LIBRARY.build_variant(name, 0)) for name in first_day)


@parametrize_banks
def test_the_check_reports_no_diagnostics(bank):
    assert list(check_files([BUILT_IN_CATALOGUE.files[bank]], SEED_COUNT)) == []


@parametrize_banks
def test_every_case_has_what_its_kind_needs(bank):
    for name in BUILT_IN_CATALOGUE.list_question_ids(bank):
        for number, case in enumerate(BUILT_IN_CATALOGUE.list_cases(name), 1):
            location = f"{name}, case {number}"
            assert case.lesson, location
            assert case.tags, location
            if case.type == "open":
                assert 2 <= len(case.points) <= 4, location
            if is_computed(case):
                assert case.hints, location
                assert case.solution, location


def iter_preceding_lessons(question_id):
    """Yield the lessons of `question_id` and of the earlier questions in the same course."""
    directory = BUILT_IN_CATALOGUE.files[question_id.partition("/")[0]].parent
    for bank in LIBRARY.banks.values():
        if bank.file.parent != directory:
            continue
        last_index = bank.ids.index(question_id) if question_id in bank.ids else len(bank.ids)
        for lesson in bank.lessons:
            if any(position <= last_index for position in lesson.positions):
                yield BUILT_IN_CATALOGUE.get_lesson(lesson.id)
        if question_id in bank.ids:
            return


@parametrize_banks
def test_resampling_is_taught_before_it_is_needed(bank):
    for name in BUILT_IN_CATALOGUE.list_question_ids(bank):
        if any(
            "resample(" in f"{case.hints}{case.solution}"
            for case in BUILT_IN_CATALOGUE.list_cases(name)
        ):
            assert any("resample(" in lesson.text for lesson in iter_preceding_lessons(name)), name


def strip_code_blocks(text):
    return re.sub(r"^```.*?^```", "", text, flags=re.DOTALL | re.MULTILINE)


@parametrize_banks
def test_no_raw_latex_or_undefined_value_is_shown(bank):
    location_by_text = {}
    for name in BUILT_IN_CATALOGUE.list_question_ids(bank):
        for variant in BUILT_IN_CATALOGUE.build_distinct_variants(name):
            location_by_text |= dict.fromkeys(
                collect_markdown_texts(render_variant(variant)), f"{name}, {variant.label}"
            )
    for name in BUILT_IN_CATALOGUE.list_lesson_ids(bank):
        for label, document in BUILT_IN_CATALOGUE.render_lesson_versions(name).items():
            location_by_text |= dict.fromkeys(collect_markdown_texts(document), f"{name}, {label}")
    for text, location in location_by_text.items():
        assert not UNRENDERED_PATTERN.search(render_plain_text((strip_code_blocks(text),))), (
            location
        )


@parametrize_banks
def test_needs_exist_and_foundations_needs_only_itself(bank):
    entry = LIBRARY.banks[bank]
    for prerequisite in (prerequisite for lesson in entry.lessons for prerequisite in lesson.needs):
        prerequisite_bank = LIBRARY.banks[LIBRARY.syllabus.lessons[prerequisite].bank]
        assert prerequisite_bank.is_in_foundations or not entry.is_in_foundations, prerequisite
