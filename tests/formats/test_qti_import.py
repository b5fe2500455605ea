import re

import numpy as np
import pytest

from drill.core.errors import DrillError
from drill.document.plain import render_plain_line
from drill.formula.bands import Band
from drill.library.library import Library
from drill.questions.numeric.key import is_in_band
from tests.course.catalogue import BUILT_IN_BANK_FILES
from tests.formats.published import PublishedPackage
from tests.formats.qti_samples import (
    CHOICE_ITEM,
    QTI_QUIZ,
    build_choice_response,
    build_equal_condition,
    build_item,
    build_quiz,
    build_range_condition,
    build_scoring_rule,
    build_text_response,
    write_qti_package,
)
from tests.formats.samples import extract_cards, extract_keys, import_sample
from tests.formats.test_imported_images import PNG, assert_image_imported
from tests.support import EXAMPLE, get_verdict, write_bank


def import_item(*arguments, **options):
    return import_sample("a.xml", build_quiz(build_item(*arguments, **options)))


def test_a_package_and_its_bare_xml_give_the_same():
    package_bank = import_sample(write_qti_package(QTI_QUIZ))
    assert extract_cards(package_bank) == [
        ("Best?", "median"),
        ("Root?\n\nAnswer to 2 decimal places.", 1.41),
        ("Word?", "mode"),
        ("Both?\n\nPick all that apply.", "a|b"),
    ]
    assert "tags: [week-1]" in package_bank.text
    assert import_sample("a.xml", QTI_QUIZ).text == package_bank.text


@pytest.mark.parametrize(
    "rules",
    [
        build_scoring_rule(
            f"<and>{build_equal_condition('a')}<not>{build_equal_condition('b')}</not>{build_equal_condition('c')}</and>"
        ),
        build_scoring_rule(build_equal_condition("a"), 1, "Add")
        + build_scoring_rule(build_equal_condition("b"), -1, "Add")
        + build_scoring_rule(build_equal_condition("c"), 2, "Add"),
        build_scoring_rule(build_equal_condition("b"), 1, "Subtract")
        + build_scoring_rule(build_equal_condition("a") + build_equal_condition("c"), 2),
    ],
)
def test_several_right_choices(rules):
    assert extract_cards(
        import_item("Which?", build_choice_response("r", "abc", cardinality="Multiple"), rules)
    ) == [("Which?\n\nPick all that apply.", "a|c")]


def test_the_best_score_is_the_right_choice():
    bank = import_item(
        "Which?",
        build_choice_response("r", "abc"),
        build_scoring_rule(build_equal_condition("a"), 1)
        + build_scoring_rule(build_equal_condition("b"), 2),
    )
    assert extract_cards(bank) == [("Which?", "b")]
    assert "`a` earned 50%" in bank.notes[0]


def test_ranges_that_touch_are_joined_in_any_order():
    rules = (
        build_scoring_rule(build_equal_condition(2))
        + build_scoring_rule(build_range_condition(2.4, 3))
        + build_scoring_rule(build_range_condition(1.5, 2.5))
        + build_scoring_rule(build_range_condition(8, 9))
    )
    bank = import_item("N?", build_text_response("Decimal"), rules)
    assert "accept: '[[1.5, 3], [8, 9]]'" in bank.text
    assert bank.notes == []


def test_the_gap_between_two_ranges_stays_wrong():
    bank = import_item(
        "z?",
        build_text_response("Decimal"),
        build_scoring_rule(build_range_condition(1.62, 1.69))
        + build_scoring_rule(build_range_condition(1.53, 1.59)),
    )
    verdicts = [
        get_verdict(bank.variants[0], response) for response in ("1.65", "1.55", "1.60", "1.45")
    ]
    assert verdicts == ["right", "right", "wrong", "wrong"]


def test_a_star_is_no_wildcard():
    bank = import_item(
        "Critical value?", build_text_response(), build_scoring_rule(build_equal_condition("z*"))
    )
    assert (get_verdict(bank.variants[0], "z*"), bank.notes) == ("right", [])


def test_blanks_are_parts_in_the_order_of_the_text():
    responses = build_choice_response("2", ["n", "size"], "under") + build_choice_response(
        "1", ["sum"], "over"
    )
    rules = build_scoring_rule(build_equal_condition("n", "2"), 50, "Add") + build_scoring_rule(
        build_equal_condition("sum", "1"), 50, "Add"
    )
    bank = import_item(
        "The [over] by [under].", responses, rules, "fill_in_multiple_blanks_question"
    )
    assert bank.variant_dicts[0]["prompt"] == "The [1] by [2]."
    assert [list(part.accept) for part in bank.variants[0].parts] == [["sum"], ["n", "size"]]


def test_matching():
    responses = build_choice_response("1", ["centre", "spread"], "SD") + build_choice_response(
        "2", ["centre", "spread"], "Mean"
    )
    rules = build_scoring_rule(
        build_equal_condition("spread", "1"), 50, "Add"
    ) + build_scoring_rule(build_equal_condition("centre", "2"), 50, "Add")
    [variant_json] = import_item("Match.", responses, rules, "matching_question").variant_dicts
    assert [part["prompt"] for part in variant_json["parts"]] == ["SD", "Mean"]
    assert extract_keys(variant_json) == ["spread", "centre"]


def test_canvas_equations_images_and_shuffling():
    text = (
        r'<img class="equation_image" data-equation-content="\sigma" src="/equation_images/x">'
        '<img src="%24IMS-CC-FILEBASE%24/my%20plot.png?canvas_download=1" alt="A red square">'
    )
    settings = "<quiz><shuffle_answers>true</shuffle_answers></quiz>"
    extra_members = {"web_resources/my plot.png": PNG, "assessment_meta.xml": settings}
    bank = import_sample(
        write_qti_package(
            build_quiz(
                build_item(
                    text,
                    build_choice_response("r", "ab"),
                    build_scoring_rule(build_equal_condition("a")),
                )
            ),
            extra_members,
        )
    )
    assert bank.variant_dicts[0]["prompt"].startswith("σ")
    assert "shuffle: false" not in bank.text
    assert_image_imported(bank)


@pytest.mark.parametrize(
    ("invalid_item", "reason"),
    [
        (build_item("Define it.", ""), "no place for an answer"),
        (build_item("Best?", build_choice_response("r", "ab")), "No choice is marked"),
        (
            build_item("Word?", build_text_response(), kind="short_answer_question"),
            "no answer that is fully right",
        ),
        (build_item("N?", build_text_response(), kind="calculated_question"), "formula questions"),
        (
            build_item("N?", build_text_response(), build_scoring_rule("<vargte>2</vargte>")),
            "lacks an end",
        ),
        (
            build_item("Sort.", build_choice_response("r", "ab", cardinality="Ordered")),
            "items in order",
        ),
        (
            build_item(
                "Which?",
                build_choice_response("r", "ab", "", "Multiple"),
                build_scoring_rule(build_equal_condition("a"))
                + build_scoring_rule(build_equal_condition("b")),
            ),
            "More than one set",
        ),
        ("<sourcebank_ref>b</sourcebank_ref>", "stored elsewhere"),
    ],
)
def test_what_cannot_be_marked_alike_is_left_out(invalid_item, reason):
    bank = import_sample(write_qti_package(build_quiz(CHOICE_ITEM, invalid_item)))
    assert extract_cards(bank) == [("Best?", "median")]
    assert bank.notes[0].startswith("item 2: left out")
    assert reason in bank.notes[0]


@pytest.mark.parametrize(
    ("package", "message"),
    [
        (lambda: write_qti_package("<assessmentItem/>", kind="imsqti_item_xmlv2p1"), "QTI 2 or 3"),
        (lambda: write_qti_package("<page/>", kind="webcontent"), "no QTI 1.2 quiz"),
        (lambda: write_qti_package(QTI_QUIZ[:-5]), "not valid XML"),
        (lambda: write_qti_package(f'<!DOCTYPE d [<!ENTITY e "x">]>{QTI_QUIZ}'), "entities"),
        (lambda: write_qti_package(b" " * (51 * 2**20)), "limit of 50 MB"),
        (lambda: write_qti_package(QTI_QUIZ, {"big": bytes(201 * 2**20)}), "200 MB once unpacked"),
    ],
)
def test_a_package_that_is_refused(package, message):
    with pytest.raises(DrillError, match=message):
        import_sample(package())


def compute_boundary_values(ranges):
    """Return each edge of `ranges`, a number on either side of it, and each midpoint."""
    edges = np.unique(ranges)
    step = np.ptp(edges) / 1000 or 0.001
    return np.concatenate([edges, edges - step, edges + step, (edges[1:] + edges[:-1]) / 2])


@pytest.mark.parametrize("file", [EXAMPLE, *BUILT_IN_BANK_FILES], ids=lambda file: file.stem)
def test_a_published_package_accepts_the_same_answers(file, drill):
    assert drill("publish", file, "--seed", 3, "-o", "quiz.zip").status == 0
    library = Library([file])
    items = PublishedPackage("quiz.zip").items
    bank = import_sample("quiz.zip")
    assert not re.search("Type only a number|continues the previous|Pick all", bank.text)
    for published_item, reimported_variant in zip(items, bank.variants, strict=True):
        title = published_item.get("title")
        name, seed, position, end = re.fullmatch(
            r"(\S+) seed (\d+)(?:, case \d+)?(?:, part (\d+))?(?:, (\w+) end)?", title
        ).groups()
        part = library.build_variant(name, int(seed)).parts[int(position or 1) - 1]
        [reimported_part] = reimported_variant.parts
        assert reimported_part.type == part.type
        if part.type == "numeric":
            assert reimported_part.unit == part.unit
            bands = np.vstack([key.ranges[int(end == "upper")] for key in part.accepted_keys])
            for number in compute_boundary_values(bands):
                is_right = is_in_band(Band(*bands.T), number).any()
                assert (get_verdict(reimported_variant, f"{number:.15g}") == "right") == is_right, (
                    title,
                    number,
                )
        elif part.type == "choice":
            assert (reimported_part.correct_letters, reimported_part.is_multi_select) == (
                part.correct_letters,
                part.is_multi_select,
            )
        elif part.type == "text":
            assert {
                get_verdict(reimported_variant, render_plain_line(text)) for text in part.accept
            } == {"right"}


def test_the_methods_of_a_published_question_keep_their_own_bands(drill):
    question = "{id: q, type: numeric, prompt: P, answer: 'two_proportion_z(3, 20, 9, 20).z'}"
    drill("publish", write_bank(f"- {question}"), "-o", "quiz.zip")
    [reimported_variant] = import_sample("quiz.zip").variants
    verdicts = [get_verdict(reimported_variant, response) for response in ("2.07", "1.73", "1.90")]
    assert verdicts == ["right", "right", "wrong"]
