"""Tests of the validation that applies to every import format."""

from pathlib import Path

import pytest

from drill.core.errors import DrillError
from drill.formats.importing.drafts import DraftCollector
from tests.formats.qti_samples import (
    build_choice_response,
    build_equal_condition,
    build_item,
    build_quiz,
    build_scoring_rule,
    build_text_response,
)
from tests.formats.samples import (
    build_moodle_question,
    build_moodle_quiz,
    extract_cards,
    import_sample,
    write_xlsx,
)

SHORT_ANSWER = '<answer fraction="100"><text>mode</text></answer>'


def build_sources(prompt):
    """Return a file in each format whose one question has `prompt`, and the key `mode`."""
    return {
        "a.tsv": f"question\tanswer\n{prompt}\tmode\n",
        "a.md": f"Q: {prompt}\nA: mode\n",
        "a.aiken": f"{prompt}\nA) mode\nB) mean\nANSWER: A\n",
        "a.gift": f"{prompt} {{=mode}}\n",
        "a.txt": f"FIB\t{prompt}\tmode\n",
        "moodle.xml": build_moodle_quiz(build_moodle_question("shortanswer", prompt, SHORT_ANSWER)),
        "qti.xml": build_quiz(
            build_item(
                prompt, build_text_response(), build_scoring_rule(build_equal_condition("mode"))
            )
        ),
    }


@pytest.mark.parametrize("name", build_sources(""))
@pytest.mark.parametrize(
    ("prompt", "reason"),
    [
        ("mode", "is the same as its answer"),
        ("It is [11111111-aaaa-4bbb-8ccc-000000000001]", "has the blank"),
        ("It is [hw_1_RESPONSE_1001]", "has the blank"),
        ("It is ##ANSWER7##", "has the blank"),
    ],
)
def test_a_faulty_prompt_is_left_out_by_every_reader(name, prompt, reason):
    bank = import_sample(name, build_sources(prompt)[name])
    [note] = bank.notes
    assert extract_cards(bank) == []
    assert "left out" in note
    assert reason in note


@pytest.mark.parametrize("blank", ["{1:NUMERICAL:=4:0.1}", "{:MC:a~=b}", "{{c1::4}}", "{#1}"])
def test_another_formats_blank_is_left_out_unless_it_is_code(blank):
    assert "has the blank" in import_sample("a.md", f"Q: It is {blank}.\nA: four\n").notes[0]
    assert import_sample("a.md", f"Q: What is `{blank}`?\nA: a blank\n").notes == []


def test_a_prompt_may_mention_its_answer():
    assert extract_cards(import_sample("a.gift", "Mean or mode? {=mode}\n")) == [
        ("Mean or mode?", "mode")
    ]


def test_parts_whose_prompts_are_their_keys_are_left_out():
    responses = build_choice_response("1", "ab", "a") + build_choice_response("2", "ab", "b")
    source = build_item(
        "Fill in.",
        responses,
        build_scoring_rule(build_equal_condition("a", "1"))
        + build_scoring_rule(build_equal_condition("b", "2")),
    )
    assert "same as its answer" in import_sample("a.xml", build_quiz(source)).notes[0]


def test_an_item_that_a_reader_skips_is_reported():
    collector = DraftCollector()
    collector.expect_items(4)
    with collector.track_item("item 1"):
        collector.add_draft({"prompt": "Why?"})
    with collector.track_item("item 2"):
        pass
    collector.report_unread_items("the whole file")
    assert [*map(str, collector.notes)] == [
        "item 2: left out: It holds no question.",
        "the whole file: left out: 2 items could not be read.",
    ]


def test_the_questions_after_invalid_xml_are_counted_as_left_out(drill):
    valid = build_moodle_question("shortanswer", "Commonest?", SHORT_ANSWER)
    category = '<question type="category"><category><text>a</text></category></question>'
    Path("a.xml").write_text(
        build_moodle_quiz(category, f"<!-- {valid} -->", valid, "&", valid * 3)
    )
    assert "Left out: 3." in drill("import", "a.xml", "-o", "a.yaml").err


CODED_ROWS = [
    [["mcq", "Best?", "median"], ["mcq", "Worst?", "mode"], ["essay", "Why?", "Skew"]],
    [["Chapter 1", "Mean?", "Centre"], ["Chapter 1", "SD?", "Spread"], ["Chapter 1", "n?", "Size"]],
    [["NewQuestion", "MC"], ["Option", "a"], ["Option", "b"], ["NewQuestion", "TF"]],
    [["Question", "Answer"], ["TF", "A mean resists outliers"], ["TF", "SD is 0"], ["MC", "Best?"]],
]


@pytest.mark.parametrize("rows", CODED_ROWS)
def test_a_sheet_of_repeated_codes_is_refused(rows):
    Path("a.csv").write_text("\n".join(map(",".join, rows)))
    for name in ("a.csv", write_xlsx(rows)):
        with pytest.raises(DrillError, match="a few repeated codes"):
            import_sample(name)


def test_named_columns_read_a_sheet_of_codes():
    text = "\n".join(map(",".join, CODED_ROWS[0]))
    assert extract_cards(import_sample("a.csv", text, columns="tags,question,answer"))[0] == (
        "Best?",
        "median",
    )


def test_a_deck_may_repeat_a_term():
    text = "mean,average\nmean,unkind\nmode,commonest\nrange,spread\n"
    assert len(extract_cards(import_sample("a.csv", text))) == 4


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<table><tr><th>x<th>P<tr><td>0<td>0.3</table>", "Row 1: x | P; Row 2: 0 | 0.3"),
        ("<table><tr><td>0<td>0.3</table>", "0 | 0.3"),
        ("<ul><li>1<li>2</ul>", "• 1 • 2"),
        ("<pre>x = 1\ny = 2</pre>", "x = 1 ↵ y = 2"),
    ],
)
def test_a_block_in_a_choice_is_readable_on_one_line(html, expected):
    answers = "".join(
        f'<answer fraction="{credit}" format="html"><text><![CDATA[{text}]]></text></answer>'
        for credit, text in [(100, html), (0, "other")]
    )
    bank = import_sample(
        "a.xml", build_moodle_quiz(build_moodle_question("multichoice", "Which?", answers))
    )
    assert extract_cards(bank) == [("Which?", expected)]


def test_moodle_feedback_for_both_right_and_wrong_is_the_solution_once():
    feedback = "".join(
        f"<{tag}><text>Count.</text></{tag}>" for tag in ("correctfeedback", "incorrectfeedback")
    )
    bank = import_sample(
        "a.xml",
        build_moodle_quiz(build_moodle_question("shortanswer", "Q?", SHORT_ANSWER + feedback)),
    )
    assert "solution: Count.\n" in bank.text


def test_a_dropped_files_name_does_not_give_the_answer_away():
    deck = (
        "Q: Shape? ![](right_skewed (2).png)\nA: Right-skewed\n\nQ: Mode? ![](plot.png)\nA: Two\n"
    )
    bank = import_sample("a.md", deck)
    assert extract_cards(bank) == [
        ("Shape? [image]", "Right-skewed"),
        ("Mode? [image: plot.png]", "Two"),
    ]
    assert "right_skewed (2).png" in bank.notes[0]


def test_a_cloze_gap_in_gift_has_only_its_own_keys():
    [variant] = import_sample("a.gift", "The {1:SA:=mean~=average} is 4.\n").variants
    assert list(variant.parts[0].accept) == ["mean", "average"]
