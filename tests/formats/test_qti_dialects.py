"""QTI 1.2 as Canvas's course export, New Quizzes, R/exams, Blackboard and Brightspace write it."""

from html import escape

import pytest

from tests.formats.qti_samples import (
    CHOICE_ITEM,
    build_choice_response,
    build_equal_condition,
    build_item,
    build_material,
    build_quiz,
    build_range_condition,
    build_scoring_rule,
    build_text_response,
    write_qti_package,
)
from tests.formats.samples import extract_cards, extract_keys, import_sample, write_zip
from tests.formats.test_imported_images import PNG, assert_image_imported
from tests.support import get_verdict

NUMERIC_ITEM = build_item(
    "Mean?", build_text_response("Decimal"), build_scoring_rule(build_equal_condition(6))
)
NUMERIC_PROMPT = "Mean?\n\nGive the exact value."
BLANKS_QUESTION_TYPE = "fill_in_multiple_blanks_question"
FIRST_ID = "11111111-aaaa-4bbb-8ccc-000000000001"
SECOND_ID = "11111111-aaaa-4bbb-8ccc-000000000002"


def import_items(*items):
    return import_sample("a.xml", build_quiz(*items))


def add_ident(source, ident):
    return source.replace("<item ", f'<item ident="{ident}" ', 1)


def add_feedback(source, **texts):
    feedback = (
        f'<itemfeedback ident="{key}">{build_material(texts[key])}</itemfeedback>' for key in texts
    )
    return source.replace("</item>", f"{''.join(feedback)}</item>")


def build_feedback_rule(condition, ident, score=0):
    link = f'<displayfeedback linkrefid="{ident}"/></respcondition>'
    return build_scoring_rule(condition, score).replace("</respcondition>", link)


def build_course(members):
    resource = (
        '<resource type="imsqti_xmlv1p2/imscc_xmlv1p1/assessment" href="q/assessment_qti.xml"/>'
    )
    manifest = f"<manifest><resources>{resource}</resources></manifest>"
    return write_zip("a.imscc", {"imsmanifest.xml": manifest} | members)


def test_a_canvas_course_gives_each_quiz_and_bank_question_once():
    choice = add_ident(CHOICE_ITEM, "c")
    bank_only = build_item(
        "Word?", build_text_response(), build_scoring_rule(build_equal_condition("mode"))
    )
    course = build_course(
        {
            "q/assessment_qti.xml": build_quiz(choice.replace("Best?", "A reduced copy?")),
            "q/assessment_meta.xml": "<quiz><shuffle_answers>true</shuffle_answers></quiz>",
            "non_cc_assessments/q.xml.qti": build_quiz(
                choice, NUMERIC_ITEM, "<sourcebank_ref>b</sourcebank_ref>"
            ),
            "non_cc_assessments/b.xml.qti": build_quiz(CHOICE_ITEM, bank_only).replace(
                "Week 1", "Pool"
            ),
        }
    )
    bank = import_sample(course)
    assert extract_cards(bank) == [("Best?", "median"), (NUMERIC_PROMPT, 6), ("Word?", "mode")]
    assert "tags: [week-1, pool]" in bank.text
    assert "shuffle: false" not in bank.text
    [note] = bank.notes
    assert note.endswith("That drops 1 duplicate.")


def test_a_question_that_only_the_reduced_copy_has_is_imported():
    members = {
        "q/assessment_qti.xml": build_quiz(CHOICE_ITEM),
        "non_cc_assessments/q.xml.qti": build_quiz(),
    }
    assert extract_cards(import_sample(build_course(members))) == [("Best?", "median")]


def test_missing_and_qti_2_files_are_named_beside_those_that_are_read():
    bank = import_sample(
        build_course({"other.xml": build_quiz(CHOICE_ITEM), "new.xml": "<assessmentItem/>"})
    )
    assert extract_cards(bank) == [("Best?", "median")]
    assert [note.partition(": left out")[0] for note in bank.notes] == [
        "q/assessment_qti.xml",
        "new.xml",
    ]


def test_a_quiz_inside_the_manifest_is_imported():
    resource = f'<resource type="imsqti_xmlv1p2">{build_quiz(CHOICE_ITEM)}</resource>'
    bank = import_sample(
        write_zip("a.zip", {"imsmanifest.xml": f"<manifest><item/>{resource}</manifest>"})
    )
    assert (extract_cards(bank), bank.notes) == ([("Best?", "median")], [])


def build_new_quizzes_item(answer_type, algorithm="Equivalence", options=("rises", "falls")):
    responses = build_choice_response(
        f"response_{FIRST_ID}", options, "falls"
    ) + build_choice_response(f"response_{SECOND_ID}", ["grows", "shrinks"], "grows")
    attributes = f'<response_label answer_type="{answer_type}" scoring_algorithm="{algorithm}" '
    rules = build_scoring_rule(
        build_equal_condition("falls", f"response_{FIRST_ID}")
    ) + build_scoring_rule(build_equal_condition("grows", f"response_{SECOND_ID}"))
    text = f"The SE [{FIRST_ID}], and power [{SECOND_ID}]."
    return build_item(
        text, responses.replace("<response_label ", attributes), rules, BLANKS_QUESTION_TYPE
    )


@pytest.mark.parametrize("answer_type", ["dropdown", "wordbank"])
def test_a_new_quizzes_menu_has_one_key_and_does_not_show_it(answer_type):
    [variant_json] = import_items(build_new_quizzes_item(answer_type)).variant_dicts
    assert variant_json["prompt"] == "The SE [1], and power [2]."
    assert [part["prompt"] for part in variant_json["parts"]] == ["Gap 1", "Gap 2"]
    assert extract_keys(variant_json) == ["falls", "grows"]


def test_a_typed_new_quizzes_blank_accepts_each_listed_answer():
    [variant] = import_items(
        build_new_quizzes_item("openEntry", options=["falls", "drops"])
    ).variants
    assert list(variant.parts[0].accept) == ["falls", "drops"]


def test_a_key_that_is_a_pattern_is_left_out():
    [note] = import_items(build_new_quizzes_item("openEntry", "TextRegex", ["^fall.*"])).notes
    assert note == "item 1: left out: Its key `^fall.*` is a regular expression."


def test_menus_that_the_text_names_by_ident_keep_their_own_labels():
    mean = "hw_cloze_RESPONSE_1"
    median = "hw_cloze_RESPONSE_2"
    text = f"<p>1, 2 and 9.</p><p>Median: [{median}]</p><p>Mean: [{mean}]</p>"
    rules = build_scoring_rule(build_equal_condition(4, mean)) + build_scoring_rule(
        build_equal_condition(2, median)
    )
    [variant_json] = import_items(
        build_item(
            text, build_choice_response(mean, "24") + build_choice_response(median, "24"), rules
        )
    ).variant_dicts
    assert [part["prompt"] for part in variant_json["parts"]] == ["Median: _____", "Mean: _____"]
    assert extract_keys(variant_json) == ["2", "4"]


def test_an_unused_row_of_a_canvas_matching_question_is_dropped():
    options = ["centre", "spread", ""]
    responses = (
        build_choice_response("1", options, "SD")
        + build_choice_response("2", options, "Mean")
        + build_choice_response("3", options)
    )
    rules = (
        build_scoring_rule(build_equal_condition("spread", "1"))
        + build_scoring_rule(build_equal_condition("centre", "2"))
        + build_scoring_rule(build_equal_condition("", "3"))
    )
    [variant_json] = import_items(
        build_item("Match.", responses, rules, "matching_question")
    ).variant_dicts
    assert extract_keys(variant_json) == ["spread", "centre"]


def test_the_index_in_r_output_is_not_a_blank():
    bank = import_items(
        build_item(
            "R prints [1] 4. Even?",
            build_choice_response("1", "yn"),
            build_scoring_rule(build_equal_condition("y", "1")),
        )
    )
    assert extract_cards(bank) == [("R prints [1] 4. Even?", "y")]


STIMULUS = add_ident(build_item("Waits: 3, 6, 9.", "", kind="text_only_question"), "s")
STIMULUS_FIELD = (
    "<qtimetadatafield><fieldlabel>parent_stimulus_item_ident</fieldlabel>"
    "<fieldentry>s</fieldentry></qtimetadatafield></qtimetadata>"
)
STIMULUS_CHILD_ITEM = NUMERIC_ITEM.replace("</qtimetadata>", STIMULUS_FIELD)


@pytest.mark.parametrize(
    "content",
    [
        STIMULUS + STIMULUS_CHILD_ITEM,
        STIMULUS_CHILD_ITEM + STIMULUS,
        f'{STIMULUS}<section parent_stimulus_item_ident="s">{NUMERIC_ITEM}</section>',
        STIMULUS
        + '<bankentry_item item_ref="n" parent_stimulus_item_ident="s"/>'
        + add_ident(NUMERIC_ITEM, "n"),
        f"<section><presentation_material>{build_material('Waits: 3, 6, 9.')}</presentation_material>{NUMERIC_ITEM}</section>",
    ],
)
def test_a_stimulus_starts_the_prompt(content):
    bank = import_items(content)
    assert (extract_cards(bank), bank.notes) == ([(f"Waits: 3, 6, 9.\n\n{NUMERIC_PROMPT}", 6)], [])


def test_a_question_whose_stimulus_is_missing_is_left_out():
    assert import_items(STIMULUS_CHILD_ITEM).notes == [
        "item 1: left out: Its stimulus `s` is not in the source."
    ]


@pytest.mark.parametrize(
    ("responses", "key"),
    [(build_text_response("Decimal"), 7), (build_choice_response("r", "78"), 7)],
)
def test_feedback_for_both_right_and_wrong_is_the_solution_once(responses, key):
    rules = build_feedback_rule(
        build_equal_condition(key), "correct_fb", 100
    ) + build_feedback_rule("<other/>", "general_incorrect_fb")
    source = add_feedback(
        build_item("N?", responses, rules), correct_fb="Add.", general_incorrect_fb="Add."
    )
    bank = import_items(source)
    assert bank.text.count("Add.") == 1
    assert "solution: Add." in bank.text


def build_blackboard_text(text):
    formatted = f'<mat_formattedtext type="HTML">{escape(text)}</mat_formattedtext>'
    return f"<flow><material><mat_extension>{formatted}</mat_extension></material></flow>"


def build_blackboard_item(question_type, text, responses, *conditions, extra_xml=""):
    rules = "".join(
        f'<respcondition title="correct"><conditionvar>{condition}</conditionvar>'
        '<displayfeedback linkrefid="correct"/></respcondition>'
        for condition in conditions
    )
    return (
        f"<item><itemmetadata><bbmd_questiontype>{question_type}</bbmd_questiontype></itemmetadata>"
        f"<presentation><flow>{build_blackboard_text(text)}{responses}</flow></presentation>"
        f"<resprocessing>{rules}{build_scoring_rule('<other/>', 0)}</resprocessing>{extra_xml}</item>"
    )


def test_a_blackboard_pool_with_an_image():
    text = 'Best?<img alt="A red square" src="@X@EmbeddedFile.requestUrlStub@X@bbcswebdav/xid-7_1">'
    choice = build_blackboard_item(
        "Multiple Choice", text, build_choice_response("r", "ab"), build_equal_condition("b")
    )
    numeric = build_blackboard_item(
        "Numeric",
        "N?",
        build_text_response("Decimal"),
        build_range_condition(2.4, 2.6) + build_equal_condition(2.5),
    )
    resource = '<resource xmlns:bb="bb" bb:file="res1.dat" type="assessment/x-bb-qti-pool"/>'
    members = {
        "imsmanifest.xml": f"<manifest>{resource}</manifest>",
        "res1.dat": build_quiz(
            choice,
            numeric,
            build_item(
                "Full?",
                build_text_response(),
                build_scoring_rule(build_equal_condition("x"), "SCORE.max"),
            ),
        ),
        "csfiles/home_dir/plot__xid-7_1.png": PNG,
        "csfiles/home_dir/plot__xid-7_1.png.xml": "<lom/>",
    }
    bank = import_sample(write_zip("a.zip", members))
    assert [extract_keys(variant_json) for variant_json in bank.variant_dicts] == [
        ["b"],
        [2.5],
        ["x"],
    ]
    assert [get_verdict(bank.variants[1], response) for response in ("2.59", "2.7")] == [
        "right",
        "wrong",
    ]
    assert_image_imported(bank)


def build_matching_row(ident, text):
    options = f'<response_label ident="{ident}0"/><response_label ident="{ident}1"/>'
    response = (
        f'<response_lid ident="{ident}"><render_choice>{options}</render_choice></response_lid>'
    )
    return f"<flow>{response}{build_blackboard_text(text)}</flow>"


def test_blackboard_matching_takes_its_options_by_position():
    options = build_blackboard_text("centre") + build_blackboard_text("spread")
    rows = build_matching_row("a", "SD") + build_matching_row("b", "Mean")
    responses = f'{rows}<flow class="RIGHT_MATCH_BLOCK">{options}</flow>'
    source = build_blackboard_item(
        "Matching",
        "Match.",
        responses,
        build_equal_condition("a1", "a"),
        build_equal_condition("b0", "b"),
    )
    [variant_json] = import_items(source).variant_dicts
    assert [part["prompt"] for part in variant_json["parts"]] == ["SD", "Mean"]
    assert extract_keys(variant_json) == ["spread", "centre"]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            (
                "Either/Or",
                "Q",
                build_choice_response("r", ["yes_no.true", "yes_no.false"]),
                build_equal_condition("yes_no.false"),
            ),
            ("Q", "No"),
        ),
        (
            (
                "Multiple Answer",
                "Q",
                build_choice_response("r", "123"),
                f"<and>{build_equal_condition(0)}<not>{build_equal_condition(1)}</not>{build_equal_condition(2)}</and>",
            ),
            ("Q\n\nPick all that apply.", "1|3"),
        ),
        (
            (
                "Fill in the Blank Plus",
                "The [r] is 4.",
                build_text_response(),
                build_equal_condition("mean"),
            ),
            ("The _____ is 4.", "mean"),
        ),
    ],
)
def test_other_blackboard_types(arguments, expected):
    assert extract_cards(import_items(build_blackboard_item(*arguments))) == [expected]


def test_a_blackboard_essay_has_its_model_answer():
    model = f'<itemfeedback ident="solution"><solution>{build_material("Balance.")}</solution></itemfeedback>'
    bank = import_items(
        build_blackboard_item("Essay", "Why?", build_text_response(), "", extra_xml=model)
    )
    assert (extract_cards(bank), bank.text.count("Balance.")) == ([("Why?", "Balance.")], 1)


def build_counter_rule(condition, counter):
    return build_scoring_rule(condition, 1, "Add").replace(
        "<setvar ", f'<setvar varname="D2L_{counter}" '
    )


def test_brightspace_items():
    settings = "<response_extension><display_style>2</display_style></response_extension>"
    text_response = '<response_str ident="s"><render_fib><response_label ident="ans"/></render_fib></response_str>'
    counter_rules = build_counter_rule(
        build_equal_condition("a"), "Incorrect"
    ) + build_counter_rule(build_equal_condition("b"), "Correct")
    total = build_scoring_rule(build_equal_condition(0, "D2L_Incorrect"), "D2L_Correct")
    group = (
        build_choice_response("r", "ab", "SD")
        .replace("response_lid", "response_grp")
        .replace("grp ident", "grp respident")
    )
    hint = f"<hint><hintmaterial>{build_material('Sort them.')}</hintmaterial></hint></item>"
    bank = import_items(
        build_item(
            "One?",
            settings + build_choice_response("r", "ab"),
            build_scoring_rule(build_equal_condition("b")),
        ),
        build_item(
            "Word?", text_response, build_scoring_rule(build_equal_condition("median", "ans"))
        ).replace("</item>", hint),
        build_item(
            "Many?",
            settings + build_choice_response("r", "ab", cardinality="Multiple"),
            counter_rules + total,
        ),
        build_item("Match.", settings + group, counter_rules + total),
    )
    assert [extract_keys(variant_json) for variant_json in bank.variant_dicts] == [
        ["b"],
        ["median"],
        ["b"],
        ["b"],
    ]
    assert "- Sort them." in bank.text


def test_a_typed_key_for_an_unknown_response_does_not_make_an_essay():
    bank = import_sample(
        write_qti_package(
            build_quiz(
                build_item(
                    "Word?",
                    build_text_response(),
                    build_scoring_rule(build_equal_condition("mode", "other")),
                )
            )
        )
    )
    assert bank.notes == ["item 1: left out: Its scoring rules match none of its responses."]


def test_a_package_from_r_exams_with_no_manifest():
    document = build_quiz(
        build_item(
            "Function?",
            build_text_response("Decimal"),
            build_scoring_rule(build_equal_condition("lm")),
            "short_answer_question",
        ),
        build_item(
            "Best?",
            build_choice_response("r", ["a. mean", "b. median"]),
            build_scoring_rule(build_equal_condition("b. median")),
        ),
        build_item(
            "Slope?",
            build_text_response("Decimal"),
            build_scoring_rule(build_range_condition(6.67, 6.69)),
        ),
        '<or_selection><selection_metadata mdname="bbmd_questiontype">Numeric</selection_metadata>'
        "</or_selection>",
    )
    bank = import_sample(write_zip("a.zip", {"qti.xml": document}))
    assert ([extract_keys(variant_json) for variant_json in bank.variant_dicts], bank.notes) == (
        [["lm"], ["median"], [6.68]],
        [],
    )
    assert "tolerance: 0.01\n" in bank.text


@pytest.mark.parametrize("text", ["Data. Low: ##ANSWER1## High: ##ANSWER2##", "Data."])
def test_one_rule_for_several_numbers_gives_each_its_own_range(text):
    second_box = build_text_response("Decimal").replace('"r"', '"s"')
    rules = build_scoring_rule(
        f"<and>{build_range_condition(1, 3)}{build_range_condition(7, 9).replace('"r"', '"s"')}</and>"
    )
    [variant_json] = import_items(
        build_item(text, build_text_response("Decimal") + second_box, rules)
    ).variant_dicts
    assert extract_keys(variant_json) == [2, 8]
    assert "ANSWER" not in variant_json["prompt"]


def test_each_label_stays_with_the_box_below_it():
    line_break = "<material><matbreak/></material>"
    responses = "".join(
        f"<material><mattext>{escape(label)}</mattext></material>{line_break}"
        f"{build_text_response().replace('"r"', f'"{ident}"')}{line_break}"
        for ident, label in [("r", "<b>Low?</b>"), ("s", "High?")]
    )
    rules = build_scoring_rule(build_equal_condition("one")) + build_scoring_rule(
        build_equal_condition("two", "s")
    )
    [variant_json] = import_items(build_item("<p>Data.</p>", responses, rules)).variant_dicts
    assert [part["prompt"] for part in variant_json["parts"]] == ["Low?", "High?"]


def test_the_placeholder_key_of_an_r_exams_essay_is_not_a_key():
    source = build_item(
        "Why?", build_text_response(), build_scoring_rule(build_equal_condition("nil"))
    ).replace('"r"', '"hw_RESPONSE_1"')
    assert "type: open" in import_items(source).text
