"""Tests of the standard that docs/course.md sets for every built-in bank."""

import json

import pytest

from tests.course import cues, lessons, variety
from tests.course.catalogue import BANK_IDS, BUILT_IN_CATALOGUE
from tests.support import ROOT

pytestmark = pytest.mark.slow

RELEASE_DIRECTORY = ROOT / "tests" / "data" / "releases" / "0.1.0"
RELEASED_LESSON_IDS = set((RELEASE_DIRECTORY / "lessons.txt").read_text("utf-8").split())
RELEASED_QUESTION_IDS = {
    json.loads(line)["id"]
    for line in (RELEASE_DIRECTORY / "list.jsonl").read_text("utf-8").splitlines()
}

parametrize_banks = pytest.mark.parametrize("bank", BANK_IDS)


def assert_rule_holds(rule, entry_ids):
    errors = [error for entry_id in entry_ids for error in rule(BUILT_IN_CATALOGUE, entry_id)]
    assert not errors, "\n".join(errors)


def assert_cue_gains_within(banks, max_gain):
    scores_by_id = cues.score_questions(BUILT_IN_CATALOGUE, banks)
    assert max(cues.compute_gains(scores_by_id).values()) <= max_gain, cues.format_report(
        scores_by_id
    )


@pytest.mark.parametrize("bank", sorted({name.partition("/")[0] for name in RELEASED_QUESTION_IDS}))
def test_every_released_id_still_exists(bank):
    missing_ids = RELEASED_QUESTION_IDS.difference(BUILT_IN_CATALOGUE.list_question_ids(bank))
    missing_ids |= RELEASED_LESSON_IDS.difference(BUILT_IN_CATALOGUE.list_lesson_ids(bank))
    assert [name for name in missing_ids if name.startswith(f"{bank}/")] == []


@parametrize_banks
def test_every_choice_has_a_why(bank):
    assert_rule_holds(variety.iter_missing_why_errors, BUILT_IN_CATALOGUE.list_question_ids(bank))


@parametrize_banks
def test_questions_draw_or_have_enough_cases(bank):
    assert_rule_holds(variety.iter_case_count_errors, BUILT_IN_CATALOGUE.list_question_ids(bank))


@parametrize_banks
def test_no_question_is_identical_on_consecutive_seeds(bank):
    assert_rule_holds(variety.iter_repetition_errors, BUILT_IN_CATALOGUE.list_question_ids(bank))


@parametrize_banks
def test_the_right_answer_varies(bank):
    assert_rule_holds(
        variety.iter_constant_answer_errors, BUILT_IN_CATALOGUE.list_question_ids(bank)
    )


@parametrize_banks
def test_no_right_choice_is_explained_with_would(bank):
    assert_rule_holds(variety.iter_why_wording_errors, BUILT_IN_CATALOGUE.list_question_ids(bank))


@parametrize_banks
def test_lessons_have_their_sections(bank):
    assert_rule_holds(lessons.iter_layout_errors, BUILT_IN_CATALOGUE.list_lesson_ids(bank))


@parametrize_banks
def test_the_python_prints_what_drill_computes(bank):
    assert_rule_holds(lessons.iter_python_errors, BUILT_IN_CATALOGUE.list_lesson_ids(bank))


@parametrize_banks
def test_no_cue_beats_chance_in_a_bank(bank):
    assert_cue_gains_within([bank], cues.MAX_BANK_GAIN)


def test_no_cue_beats_chance_over_the_course():
    assert_cue_gains_within(BANK_IDS, cues.MAX_COURSE_GAIN)
