"""Moodle's calculated and missing-word questions."""

import math
import re
from pathlib import Path

import pytest

from drill.library.library import Library
from drill.questions.description import serialize_variant
from tests.formats.samples import (
    build_dataset,
    build_formula_answer,
    build_moodle_question,
    build_moodle_quiz,
    extract_cards,
    extract_keys,
    import_sample,
)
from tests.support import get_verdict


def import_calculated_question(text, answers, datasets, kind="calculated"):
    extra_xml = f"{answers}<dataset_definitions>{datasets}</dataset_definitions>"
    return import_sample("a.xml", build_moodle_quiz(build_moodle_question(kind, text, extra_xml)))


def build_variants(count):
    library = Library([Path("imported.yaml")])
    return [library.build_variant(*library.types, seed) for seed in range(count)]


def test_a_wildcard_is_resampled_for_each_variant():
    bank = import_calculated_question(
        "The SD is {s} and n is 16. Find the SE.", build_formula_answer("{s}/4"), build_dataset("s")
    )
    assert bank.notes == []
    sampled_values = set()
    for variant in build_variants(60):
        sd = int(re.match(r"The SD is (\d) and", serialize_variant(variant)["prompt"])[1])
        sampled_values.add(sd)
        assert [get_verdict(variant, f"{sd / 4 * factor:.4f}") for factor in (1.009, 1.1)] == [
            "right",
            "wrong",
        ]
    assert sampled_values == set(range(2, 10))


def test_listed_values_stay_in_their_rows():
    datasets = build_dataset("a", [1, 2, 3]) + build_dataset("b c", [10.25, 20.5])
    import_calculated_question(
        "{a} and {b c} make {={a}+{b c}}, in {set}", build_formula_answer("{a}+{b c}"), datasets
    )
    assert {
        serialize_variant(variant)["prompt"].splitlines()[0] for variant in build_variants(20)
    } == {
        "1 and 10.25 make 11.25, in {set}",
        "2 and 20.50 make 22.5, in {set}",
    }


def test_wildcards_inside_maths():
    text = r"\(\frac{{s}}{\sqrt{n}} + \frac{s}{n}\) or 2<sup>{s}</sup>"
    bank = import_calculated_question(
        text, build_formula_answer("{s}"), build_dataset("s", [3]) + build_dataset("n", [16])
    )
    assert bank.variant_dicts[0]["prompt"].splitlines()[0] == "3/√16 + 3/16 or 2^3"


@pytest.mark.parametrize(
    ("php_formula", "value"),
    [
        ("pow({x}, 2) - {x}", 12),
        ("2 / POW({x} + 1, 1 + 1)", 0.5),
        ("{x}**2", 9),
        ("pi() * log(8, 2)", 3 * math.pi),
        ("1 / tan(deg2rad(30))", math.sqrt(3)),
        ("tanh({x}) + cosh(1) / sinh(1)", math.tanh(-3) + 1 / math.tanh(1)),
        ("fmod({x}, 2)", -1),
        ("max({x}, round(2.5), 1e-2)", 3),
    ],
)
def test_formulas_keep_their_value(php_formula, value):
    bank = import_calculated_question(
        "{x}?", build_formula_answer(php_formula), build_dataset("x", [-3])
    )
    assert bank.variants[0].parts[0].key.value == pytest.approx(value)


@pytest.mark.parametrize(
    ("kind", "band"), [(1, [-150, -50]), (2, [-100.5, -99.5]), (3, [-150, -100 / 1.5])]
)
def test_kinds_of_tolerance(kind, band):
    bank = import_calculated_question(
        "{x}?", build_formula_answer("{x}", 0.5, kind), build_dataset("x", [-100])
    )
    assert bank.variants[0].parts[0].key.band_limits.ravel().tolist() == pytest.approx(band)


@pytest.mark.parametrize(
    ("php_formula", "reason"),
    [
        ("{x}^2", "not plain arithmetic"),
        ("{x} % 2", "not plain arithmetic"),
        ("__import__('os')", "not plain arithmetic"),
        ("normal(0, 1)", "calls `normal`"),
        ("{y}", "`{y}` has no dataset"),
        ("1 / ({x} - 5)", "undefined"),
        ("tan(" * 40 + "1" + ")" * 40, "at most"),
    ],
)
def test_a_formula_that_cannot_be_trusted_is_left_out(php_formula, reason):
    bank = import_calculated_question("{x}?", build_formula_answer(php_formula), build_dataset("x"))
    assert bank.variant_dicts == []
    assert reason in bank.notes[0]


def test_a_key_that_needs_an_unseen_draw_is_left_out():
    bank = import_calculated_question(
        "{s}?", build_formula_answer("{s}/{n}"), build_dataset("s") + build_dataset("n")
    )
    assert bank.notes == ["question 1: left out: Its key needs `{n}`, which its text omits."]


def test_a_wrong_formula_with_feedback_is_a_named_mistake():
    wrong = '<answer fraction="0"><text>{s}/16</text><feedback><text>Root {s}.</text></feedback></answer>'
    bank = import_calculated_question(
        "{s}?", build_formula_answer("{s}/4") + wrong, build_dataset("s", [8])
    )
    assert "answer: s / 16" in bank.text
    assert "why: Root {{ s:.0f }}." in bank.text


def test_every_right_formula_keeps_its_own_range():
    answers = (
        build_formula_answer("{x}", 0.1)
        + build_formula_answer("-{x}", 1, 2)
        + build_formula_answer("10 * {x}", 1, 3)
    )
    bank = import_calculated_question("{x}?", answers, build_dataset("x", [-20]))
    assert bank.notes == []
    assert bank.variant_dicts[0]["parts"][0]["ranges"] == [[-22, -18], [19, 21], [-400, -100]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.gift", "A root of 4? {#=2:0.1 =-2:0.1}"),
        (
            "a.xml",
            build_moodle_quiz(
                build_moodle_question(
                    "numerical",
                    "A root?",
                    build_formula_answer(2, 0.1) + build_formula_answer(-2, 0.1),
                )
            ),
        ),
        (
            "a.xml",
            build_moodle_quiz(
                build_moodle_question("cloze", "A root of 4 is {1:NM:=2:0.1~=-2:0.1}.")
            ),
        ),
    ],
    ids=["gift", "numerical", "cloze"],
)
def test_every_right_number_stays_right(name, content):
    bank = import_sample(name, content)
    verdicts = [
        get_verdict(bank.variants[0], response) for response in ("2.1", "-1.9", "0", "-2.2")
    ]
    assert (verdicts, bank.notes) == (["right", "right", "wrong", "wrong"], [])


def test_an_answers_format_holds_for_its_text_and_its_feedback():
    right = (
        '<answer fraction="100"><text>{={s}/4}</text><feedback><text>Not {={s}/3}.</text></feedback>'
        "<correctanswerformat>2</correctanswerformat><correctanswerlength>3</correctanswerlength>"
        "</answer>"
    )
    answers = right + '<answer fraction="0"><text>none</text></answer>'
    bank = import_calculated_question("{s}?", answers, build_dataset("s", [2]), "calculatedmulti")
    assert extract_cards(bank) == [("2?", "0.500")]
    assert "Not {{ s / 3:.3g }}." in bank.text


def test_calculated_choices():
    answers = build_formula_answer("{={s}/3} cm") + build_formula_answer("{={s}*3} cm").replace(
        '"100"', '"0"'
    )
    assert extract_cards(
        import_calculated_question("{s}?", answers, build_dataset("s", [2]), "calculatedmulti")
    ) == [("2?", "0.67 cm")]


def import_missing_words_question(text, kind="gapselect", tag="selectoption"):
    options = [("larger", 1), ("smaller", 1), ("mean", 2), ("mode", 2)]
    options_xml = "".join(
        f"<{tag}><text>{word}</text><group>{group}</group></{tag}>" for word, group in options
    )
    return import_sample("a.xml", build_moodle_quiz(build_moodle_question(kind, text, options_xml)))


def test_one_missing_word_is_a_choice():
    bank = import_missing_words_question("A larger sample makes the SE [[2]].")
    assert extract_cards(bank) == [("A larger sample makes the SE _____.", "smaller")]
    assert bank.variant_dicts[0]["parts"][0]["choices"] == ["larger", "smaller"]


@pytest.mark.parametrize("names", [("gapselect", "selectoption"), ("ddwtos", "dragbox")])
def test_each_gap_offers_its_own_group(names):
    [variant_json] = import_missing_words_question("The [[3]] is [[1]].", *names).variant_dicts
    assert extract_keys(variant_json) == ["mean", "larger"]
    assert variant_json["parts"][0]["choices"] == ["mean", "mode"]


@pytest.mark.parametrize("gap", ["[[0]]", "[[5]]"])
def test_a_gap_must_name_a_word(gap):
    assert "names none of its 4 words" in import_missing_words_question(f"It is {gap}.").notes[0]


@pytest.mark.parametrize(
    ("answers", "is_noted"),
    [("=%0%2:0.01 =2:0.5", True), ("=2:0.5 =%0%2:0.01", False), ("=%0%7:1 =2:0.5", False)],
)
def test_a_wrong_number_that_cut_into_a_right_range_is_noted(answers, is_noted):
    bank = import_sample("a.gift", f"About two? {{#{answers}}}")
    assert get_verdict(bank.variants[0], "2") == "right"
    assert any("was an exception" in note for note in bank.notes) == is_noted
