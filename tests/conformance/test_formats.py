"""Tests of other tools' real files against their published counts and expected values."""

import json
from collections import Counter

import pytest

from drill.core.errors import DrillError
from tests.formats.samples import extract_cards, extract_keys, import_sample
from tests.support import get_verdict

pytestmark = pytest.mark.slow

DRILL_QUESTION_TYPES = {
    **{"multichoice": "choice", "truefalse": "choice", "shortanswer": "text", "essay": "open"},
    **{"numerical": "numeric", "match": "parts", "cloze": "parts"},
}
NON_UTF8_FILE = "gift/moodle-questions_encoding_windows-1252.gift.txt"
IMPORT_OPTIONS = {
    "csv/es-tecnologia-mcq.csv": {"correct_choice": "first"},
    NON_UTF8_FILE: {"encoding": "cp1252"},
}


@pytest.fixture
def import_public_file(public_files):
    return lambda name: import_sample(
        public_files / "formats" / name, **IMPORT_OPTIONS.get(name, {})
    )


def test_counts(public_files, import_public_file):
    for name, metadata in json.loads((public_files / "formats/expected.json").read_text("utf-8"))[
        "files"
    ].items():
        bank = import_public_file(name)
        expected = Counter()
        for kind, count in metadata["by_type"].items():
            expected[DRILL_QUESTION_TYPES.get(kind, "open")] += count
        if "cards" in (anki := metadata.get("anki_import", metadata)):
            expected = Counter(open=anki["cards"])
        actual = Counter(variant.question.type for variant in bank.variants)
        if metadata.get("valid_questions") == 0 or name == "apkg/anki-media.apkg":
            assert (actual, sum("left out" in note for note in bank.notes)) == (
                Counter(),
                expected.total(),
            ), name
        else:
            assert actual == expected, name
        assert "Please update" not in bank.text
        assert "table_shade" not in bank.text


@pytest.mark.parametrize(
    ("name", "index", "expected"),
    [
        ("aiken/moodle-aiken_errors.txt", 1, ["Correct (No space)"]),
        ("aiken/moodle-questions.aiken.txt", 0, ["Martin Dougiamas"]),
        ("anki-text/anki-text-2fields.txt", 0, ["to eat"]),
        ("anki-text/anki-text-tags.txt", 0, ["bar"]),
        ("csv/es-tecnologia-mcq.csv", 0, ["Que no ha sido inventada"]),
        ("gift/moodle-examples.txt", 0, ["no one"]),
        ("gift/moodle-questions.gift.txt", 2, ["yellow"]),
        ("gift/moodle-questions.gift.txt", 3, ["off-beige|yellow"]),
        ("gift/moodle-questions.gift.txt", 6, ["False"]),
        ("gift/moodle-questions_in_category.gift.txt", 1, ["French"]),
        ("gift/moodle-questions_in_category.gift.txt", 2, ["Moodler"]),
        ("moodle-xml/moodle-multianswer.xml", 0, ["California", "Arizona"] * 2 + ["Paris"]),
        ("moodle-xml/moodle-multichoice.xml", 0, ["[image: French flag] French"]),
        ("moodle-xml/moodle-truefalse.xml", 0, ["False"]),
        ("moodle-xml/moodle-old_format_file.xml", 1, ["True"]),
        ("moodle-xml/moodle-nested_categories_with_questions.xml", 0, ["True"]),
        ("moodle-xml/pt-normal-cloze.xml", 0, [0.82, 0.84, 0.93, 14.8, 14, 8, 64]),
    ],
)
def test_keys(import_public_file, name, index, expected):
    assert extract_keys(import_public_file(name).variant_dicts[index]) == expected


@pytest.mark.parametrize(
    ("name", "index", "accept"),
    [
        ("gift/moodle-examples.txt", 4, [1821, 1823]),
        ("gift/moodle-examples.txt", 17, [3.141, 3.142]),
        ("gift/moodle-questions.gift.txt", 4, [1, 5]),
        ("moodle-xml/moodle-numerical-testquestion.xml", 0, [6.2, 6.3]),
        ("moodle-xml/pt-normal-cloze.xml", 0, [0.8, 0.84]),
        ("moodle-xml/pt-prob-numerical.xml", 0, [0.3726626, 0.4726626]),
    ],
)
def test_tolerances(import_public_file, name, index, accept):
    bank = import_public_file(name)
    assert bank.variant_dicts[index]["parts"][0]["accept"] == pytest.approx(accept)
    assert {get_verdict(bank.variants[index], str(edge)) for edge in accept} == {"right"}


def test_other_facts(import_public_file, public_files):
    assert ("Which answer equals 5?", "= 2 + 3") in extract_cards(
        import_public_file("gift/moodle-examples.txt")
    )
    assert (
        '<html class="cool"> &'
        in import_public_file("aiken/moodle-questions.aiken.txt").variant_dicts[1]["prompt"]
    )
    assert (
        sum("The image" in note for note in import_public_file("csv/es-tecnologia-mcq.csv").notes)
        == 69
    )
    assert (
        import_public_file("anki-text/en-glm-ST346.txt").variant_dicts[1]["prompt"]
        == "Sample mean distribution"
    )
    assert (
        import_public_file("apkg/anki-update1.apkg").variants[0].question.id
        == import_public_file("apkg/anki-update2.apkg").variants[0].question.id
    )
    with pytest.raises(DrillError, match="not UTF-8"):
        import_sample(public_files / "formats" / NON_UTF8_FILE)


def test_one_deck_reads_alike_in_three_forms(import_public_file):
    names = (
        "anki-text/generated-headers.txt",
        "apkg/generated-anki21.apkg",
        "apkg/generated-anki21b.apkg",
    )
    banks = [*map(import_public_file, names)]
    assert len({bank.text.partition("questions:")[2] for bank in banks}) == 1
    assert ("Bei [Vergleich] wird H₀ verworfen.", "Bei p < α wird H₀ verworfen.") in extract_cards(
        banks[0]
    )
    assert extract_cards(banks[0])[-1][0].startswith("#1:")
