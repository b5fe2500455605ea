import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from drill.document.plain import render_plain_line
from drill.library.library import Library
from drill.questions.marking import mark_responses
from tests.course.catalogue import BUILT_IN_BANK_FILES
from tests.formats.published import write_assignment
from tests.formats.samples import extract_keys, import_sample
from tests.support import EXAMPLE, get_right_answer, write_bank

HOSTILE_QUESTION = r"""
- id: hostile
  type: parts
  prompt: '<script>alert(1)</script> ]]> `{1:SA:=x}` ![a](http://example.org/a.png)'
  parts:
    - id: a
      type: choice
      prompt: Pick
      many: true
      choices: [{text: '=a~b#c}d\\', correct: true}, '%50%<img src=x>', {text: 'e &', correct: true}]
    - {id: b, type: text, prompt: Say, accept: ['a\*b}', 'x~y']}
    - {id: c, type: numeric, prompt: Much, answer: 8.5, unit: '%'}
"""


def build_boundary_responses(part):
    """Return responses at each method's key, at its band's edges, and just beyond them."""
    values = []
    for key in part.accepted_keys:
        low, high = key.band
        offset = (high - low) * 0.01 + 1e-7
        values += [key.value, low, high]
        # Moodle marks interval endpoints separately, so it can accept ends from two different
        # methods.
        if key is part.key or not key.is_interval:
            values += [low - offset, high + offset]
    return [
        f"{'; '.join(f'{end:.17g}' for end in np.atleast_1d(value))} {part.unit}"
        for value in values
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "bank", [EXAMPLE, "hostile", *BUILT_IN_BANK_FILES], ids=lambda bank: Path(bank).stem
)
def test_moodle_accepts_the_same_answers_when_imported_again(bank, drill):
    bank = write_bank(HOSTILE_QUESTION) if bank == "hostile" else bank
    assert drill("publish", bank, "--seed", 3, "-o", "out.xml").status == 0
    library = Library([bank])
    reimported_bank = import_sample("out.xml")
    for name, copy, variant_json in zip(
        library.types, reimported_bank.variants, reimported_bank.variant_dicts, strict=True
    ):
        original = library.build_variant(name, 3)
        for index, (part, copied_part) in enumerate(zip(original.parts, copy.parts, strict=True)):
            before = [
                [get_right_answer(earlier_part) for earlier_part in variant.parts[:index]]
                for variant in (original, copy)
            ]
            for response in (
                build_boundary_responses(part)
                if part.type == "numeric"
                else getattr(part, "accept", ())
            ):
                first, second = (
                    mark_responses(variant, [*previous_responses, response])[-1].verdict
                    for variant, previous_responses in zip((original, copy), before, strict=True)
                )
                assert (first == "right") == (second == "right"), (name, response)
            if part.type == "choice":
                right = sorted(
                    render_plain_line(part.options[letter].text) for letter in part.correct_letters
                )
                assert (extract_keys(variant_json)[index], len(copied_part.options)) == (
                    "|".join(right),
                    len(part.options),
                )


def test_moodle_xml_follows_moodles_rules(drill):
    drill("publish", EXAMPLE, "--format", "moodle", "--count", 3, "-o", "out")
    questions = ElementTree.parse("out").findall("question")
    kinds = [element.get("type") for element in questions]
    assert (kinds.count("category"), kinds.count("cloze"), len(kinds)) == (7, 6, 28)
    assert {
        answer.get("fraction") for element in questions for answer in element.iter("answer")
    } == {
        "0",
        "100",
    }
    for text in (
        element.find("questiontext") for element in questions if element.get("type") != "category"
    ):
        linked_names = re.findall(r'@@PLUGINFILE@@/([^"]+)', text.findtext("text"))
        assert sorted(linked_names) == sorted(file.get("name") for file in text.iter("file"))


def test_a_worksheet_has_no_key_and_its_key_is_beside_it(drill):
    drill("publish", EXAMPLE, "--count", 2, "--seed", 1, "-o", "sheet.html")
    sheet, key = (Path(name).read_text("utf-8") for name in ("sheet.html", "sheet-key.html"))
    assert sheet.count("<article>") == key.count("<article>") == 2
    assert ("false discovery" in sheet, "false discovery" in key) == (False, True)
    assert ("105.9" in key, "<math" in sheet, sheet.count("data:image/svg")) == (True, True, 4)
    assert not re.search(r'(src|href)="(?!data:)', sheet + key)


def test_untrusted_text_is_escaped(drill):
    bank = write_bank(HOSTILE_QUESTION)
    drill("publish", bank, "-o", "out.html")
    drill("publish", bank, "-o", "out.xml")
    stem = ElementTree.parse("out.xml").findall("question")[1].findtext("questiontext/text")
    for html in (Path("out.html").read_text("utf-8"), stem):
        assert not re.search("<script|<img", html)
    assert stem.count("{1:") == 3


def publish_moodle_questions(drill, source, *options):
    assert drill("publish", source, "--seed", 3, "-o", "out.xml", *options).status == 0
    return ElementTree.parse("out.xml").findall("question")


def strip_nolink_spans(html):
    """Return `html` without its `nolink` spans, which Moodle's emoticon filter skips."""
    remaining_html = ""
    depth = 0
    for fragment in re.split("(</?span[^>]*>)", html):
        if fragment == '<span class="nolink">' or (depth and fragment.startswith("<span")):
            depth += 1
        elif depth and fragment == "</span>":
            depth -= 1
        elif not depth:
            remaining_html += fragment
    return remaining_html


def test_nothing_is_left_for_moodles_emoticon_filter(drill):
    choice = "prompt: f(y), choices: [{text: g(n), correct: true, why: h(n)}, Two]"
    bank = write_bank(f"""
        - id: one
          type: choice
          prompt: |
            {{{{ scatter([1, 2], [3, 4], y_label="gain") }}}}

            {{{{ table(a=["sqrt(n)", "b c"]) }}}}
          choices: [{{text: g(n), correct: true, why: h(n)}}, Two]
          hints: ["# f(y)"]
          solution: "- `sqrt(n)`"
        - {{id: two, type: parts, prompt: P, parts: [{{id: a, type: choice, {choice}}}, {{id: b, type: choice, {choice}}}]}}
    """)
    texts = [
        unescape(element.text or "")
        for question in publish_moodle_questions(drill, bank)
        for element in question.iter("text")
    ]
    assert len(re.findall(r"\([yn]\)", "".join(texts))) == 12
    assert not re.search(r"\([yn]\)", "".join(map(strip_nolink_spans, texts)))


@pytest.mark.parametrize(
    ("fields", "answers"),
    [
        ("answer: 39.123, accept: '[35, 40.3]', decimals: 1", [("39.1", "0"), ("37.65", "2.65")]),
        ("answer: 1 / 3, tolerance: 0", [("0.333333333333333", "0")]),
        ("answer: 12, kind: count", [("12", "0")]),
    ],
)
def test_moodle_shows_the_key_as_the_correct_answer(drill, fields, answers):
    bank = write_bank(f"- {{id: q, type: numeric, prompt: P, {fields}}}")
    answer_elements = publish_moodle_questions(drill, bank)[1].findall("answer[@fraction='100']")
    assert [
        (element.findtext("text"), element.findtext("tolerance")) for element in answer_elements
    ] == answers


@pytest.mark.parametrize(
    ("unit", "advice"),
    [("", "Do not type a percentage"), (", unit: '%'", "Leave out the percent sign")],
)
def test_moodles_prompt_says_how_to_type_a_number(drill, unit, advice):
    bank = write_bank(f"- {{id: q, type: numeric, prompt: P, answer: 0.5{unit}}}")
    text = publish_moodle_questions(drill, bank)[1].findtext("questiontext/text")
    assert f"with a decimal point and no commas. {advice}" in text
    assert "decimal point" not in import_sample("out.xml").text


def test_an_assignment_in_moodle_has_a_category_for_each_position(drill):
    questions = publish_moodle_questions(drill, write_assignment(), "--count", 2)
    paths = [
        element.findtext("category/text")
        for element in questions
        if element.get("type") == "category"
    ]
    assert [path.removeprefix("$course$/top/Midterm") for path in paths[:3] + paths[5:]] == [
        "",
        "/1 fall (1 point)",
        "/2 steps (3 points)",
        "/5 p1 (1 point)",
    ]
    assert questions[1].get("type") == "description"
    cloze = next(element for element in questions if element.get("type") == "cloze")
    assert re.findall(r"{(\d):", cloze.findtext("questiontext/text")) == ["2", "1", "1"]
