"""Foundations, the built-in course that is off until it is chosen."""

from pathlib import Path

import pytest

from drill.core.paths import FOUNDATIONS_DIRECTORY
from drill.library.catalogue import list_bank_files
from drill.workspace import banks
from tests.study.course import write_course
from tests.support import ROOT, create_text_question, write_bank

pytestmark = pytest.mark.slow

PREREQUISITE_ID = "describing/variables"


def list_active_banks(drill):
    return [row["id"] for row in drill("banks", "--json").rows if row["in_use"]]


def get_queue(drill):
    return drill("due", "--json").rows[0]["queue"]


def test_it_is_off_until_chosen_and_then_comes_first(drill):
    course_banks = list_active_banks(drill)
    initial_queue = get_queue(drill)
    disabled_banks = [row for row in drill("banks", "--json").rows if not row["in_use"]]
    assert [Path(row["file"]) for row in disabled_banks] == list_bank_files([FOUNDATIONS_DIRECTORY])
    assert "Describing data (off: `drill add foundations`)" in drill("banks").out

    assert "Added describing" in drill("add", "foundations").err
    assert list_active_banks(drill) == [row["id"] for row in disabled_banks] + course_banks
    assert get_queue(drill)[0].startswith("describing/")
    assert "already in use" in drill("add", "foundations").err

    drill("remove", "foundations")
    assert (list_active_banks(drill), get_queue(drill)) == (course_banks, initial_queue)


def test_one_bank_is_chosen_and_the_word_course_leaves_it_alone(drill):
    course_banks = list_active_banks(drill)
    drill("add", "describing")
    drill("remove", "course")
    assert list_active_banks(drill) == ["describing"]
    drill("remove", "describing")
    drill("add", "course")
    assert list_active_banks(drill) == course_banks


def test_settings_do_not_mention_it_until_it_is_chosen(drill, home):
    home.create()
    home.settings.write_text('removed = ["samples"]\n', encoding="utf-8")
    drill("add", "course")
    assert home.settings.read_text("utf-8") == "removed = []\n"


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("study describing", "drill add describing"),
        ("quiz bank:describing", "drill add describing"),
        (f"goal {PREREQUISITE_ID}", "drill add describing"),
        ("show describing/kind-of-variable", "drill add describing"),
        ("mastery foundations", "drill add foundations"),
    ],
)
def test_naming_it_while_it_is_off_says_how_to_add_it(drill, command, advice):
    result = drill(*command.split())
    assert result.status == 1
    assert advice in result.err


def test_it_is_a_topic_once_it_is_on(drill):
    drill("add", "describing")
    assert drill("mastery", "foundations", "--json").rows[0]["lesson"] == PREREQUISITE_ID
    assert drill("mastery", "foundations").out == drill("mastery", "describing").out


def test_a_prerequisite_that_is_off_changes_nothing_but_is_offered_after_misses(drill):
    def collect_outputs(needs):
        write_course(lessons={"top": needs})
        drill("add", "b.yaml")
        return get_queue(drill), drill("goal", "b").out, drill("check").out

    drill("remove", "course")
    assert collect_outputs("") == collect_outputs(PREREQUISITE_ID)
    assert "drill add describing adds" in drill("study", typed="n\n?\n?\n").out


def test_placement_ignores_a_prerequisite_that_is_off(drill):
    drill("remove", "course")
    drill("add", write_course(lessons={"top": PREREQUISITE_ID}))
    drill("place", "--plain", typed="a\n" * 3)
    states = {row["lesson"]: row["state"] for row in drill("mastery", "--json").rows}
    assert states == {"b/top": "known"}


def test_a_learners_own_bank_keeps_an_id_that_foundations_has_too(drill):
    Path("mine").mkdir()
    write_bank(create_text_question("q"), "describing", directory=Path("mine"))
    drill("remove", "course")
    drill("add", "mine")
    assert drill("check").status == 0
    drill("remove", "describing")
    drill("add", "describing")
    assert get_queue(drill) == ["describing/q"]
    assert drill("add", "foundations").status == 0
    assert {"describing", "describing+built-in"} <= set(list_active_banks(drill))


def test_a_typed_name_is_first_a_directory_of_user_banks(drill, home):
    Path("foundations").mkdir()
    Path("describing").mkdir()
    write_bank(create_text_question("q"), directory=Path("foundations"))
    drill("remove", "course")
    drill("add", "foundations")
    assert list_active_banks(drill) == ["b"]
    drill("add", "describing")
    assert list_active_banks(drill) == ["describing", "b"]
    drill("remove", "describing")
    assert banks.add_banks(home, "foundations")[0].id == "describing"


def test_a_lesson_can_be_read_while_its_bank_is_off(drill):
    original_banks = list_active_banks(drill)
    result = drill("lesson", PREREQUISITE_ID, "--seed", 1)
    assert (result.status, list_active_banks(drill)) == (0, original_banks)
    drill("add", "describing")
    assert drill("lesson", PREREQUISITE_ID, "--seed", 1).out == result.out


def test_the_main_course_can_be_removed_bank_by_bank(drill):
    result = drill("remove", *list_active_banks(drill))
    assert (result.status, list_active_banks(drill)) == (0, [])
    assert "Removed logistic" in result.err
    assert drill("remove", "logistic").status == 1


def test_history_that_arrives_while_it_is_off_says_how_to_turn_it_on(drill):
    export = ROOT / "tests" / "data" / "releases" / "0.2.0" / "export.jsonl"
    assert "`drill add foundations` turns it on" in drill("merge", export).err
    drill("add", "foundations")
    assert "Foundations" not in drill("merge", export).err
