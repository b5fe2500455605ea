"""Property tests: importers preserve the meaning of any generated source, or report why not."""

import csv
import io
import math
import re
from html import escape

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from openpyxl import load_workbook

from drill.formats.importing.drafts import DraftCollector
from drill.formats.markup.conversion import MarkupConverter
from tests.formats.anki_templates import NOTE_FIELD_NAMES, TemplateCase, import_template_case
from tests.formats.qti_samples import (
    build_choice_response,
    build_equal_condition,
    build_item,
    build_quiz,
    build_range_condition,
    build_scoring_rule,
    build_text_response,
    write_qti_package,
)
from tests.formats.samples import (
    build_dataset,
    build_formula_answer,
    build_moodle_question,
    build_moodle_quiz,
    build_ods_row,
    extract_cards,
    extract_keys,
    import_sample,
    write_ods,
    write_xlsx,
)
from tests.support import get_verdict
from tests.test_fuzzing import generate_token_text

pytestmark = pytest.mark.slow


def generate_concatenations(fragments, max_size=12):
    return st.lists(st.sampled_from(fragments.split("¦")), min_size=1, max_size=max_size).map(
        "".join
    )


HTML_FRAGMENTS = (
    "word¦ ¦25¦<b>¦</b>¦<i>¦</i>¦<br>¦<div>¦</div>¦<p>¦<ul><li>¦<table><tr><td>¦<sup>¦</sup>¦<pre>"
    "¦<details>¦</details>¦<span class=a>¦&nbsp;¦&lt;¦\\(¦\\)¦\\[¦\\]¦$¦\\frac¦{¦}¦*¦`¦|¦<img src=x>"
    "¦<math><mi>x</mi>¦</math>¦<h1>¦<hr>"
)
FIELD_FRAGMENTS = "¦".join(
    f"{{{{{mark}{name}}}}}" for name in NOTE_FIELD_NAMES for mark in ("", "#", "^", "/")
)
FILTER_FRAGMENTS = "¦".join(
    f"{{{{{name}:{NOTE_FIELD_NAMES[0]}}}}}"
    for name in ("cloze", "cloze-only", "hint", "type", "type:cloze", "text", "kana", "furigana")
)
templates = generate_concatenations(
    f"{FIELD_FRAGMENTS}¦{FILTER_FRAGMENTS}¦{{{{FrontSide}}}}¦<hr id=answer>¦<!--¦-->¦{HTML_FRAGMENTS}",
    6,
)
fields = generate_concatenations(f"{{{{c1::¦{{{{c2::¦::¦}}}}¦字[じ]¦[sound:a]¦{HTML_FRAGMENTS}")
styles = generate_token_text(".a¦.card¦b¦div¦ ¦>¦,¦{¦}¦{display:none}¦@media¦:not(¦)¦*¦[¦#¦/*")


@given(templates, templates, st.tuples(*[fields] * len(NOTE_FIELD_NAMES)), styles, st.booleans())
def test_an_anki_card_is_imported_or_left_out_with_a_reason(front, back, fields, css, is_cloze):
    front = f"{{{{{NOTE_FIELD_NAMES[0]}}}}}{front}"
    bank = import_template_case(TemplateCase(front, back, fields, "", "", css, is_cloze))
    assert len(bank.variant_dicts) + sum("left out" in note for note in bank.notes) == 1


@given(
    generate_concatenations(HTML_FRAGMENTS),
    generate_concatenations(HTML_FRAGMENTS),
    st.sampled_from(["qti", "moodle"]),
)
def test_html_never_makes_a_valid_file_seem_damaged(prompt, choice, file_format):
    if file_format == "qti":
        item_xml = build_item(
            f"Which? {prompt}",
            build_choice_response("r", "ab"),
            build_scoring_rule(build_equal_condition("a")),
        )
        bank = import_sample(
            write_qti_package(build_quiz(item_xml.replace(">b<", f">{escape(choice)}<")))
        )
    else:
        answers = (
            build_formula_answer("a")
            + f'<answer fraction="0"><text>{escape(choice)}</text></answer>'
        )
        bank = import_sample(
            "a.xml",
            build_moodle_quiz(build_moodle_question("multichoice", f"Which? {prompt}", answers)),
        )
    assert (
        len(bank.variant_dicts) + sum("item 1: left" in n or "n 1: left" in n for n in bank.notes)
        == 1
    )


@given(
    st.lists(
        generate_concatenations(
            "<li>¦</li>¦<ul>¦</ul>¦<table>¦<tr>¦</tr>¦<td>¦</td>¦<b>¦</b>¦<p>¦</div>¦<br>", 3
        ),
        max_size=8,
    )
)
def test_no_tags_lose_or_repeat_a_word(tags):
    html = "".join(f"{tag} w{index} " for index, tag in enumerate(tags))
    word_numbers = re.findall(
        r"w(\d)", MarkupConverter(DraftCollector()).convert_text(html, "html")
    )
    # Text in a table but outside any cell moves above the table, as in a browser.
    ordered_numbers = sorted(word_numbers) if "<table>" in html else word_numbers
    assert ordered_numbers == [str(index) for index in range(len(tags))]


# Text that means something to Markdown, YAML, CSV or a placeholder, but not to a spreadsheet.
cells = generate_concatenations(
    "word¦é¦2.5¦ ¦*¦_¦#¦`¦|¦-¦1.¦>¦<¦[¦]¦(¦)¦!¦{{¦}}¦:¦,¦;¦\"¦'¦~¦%¦&¦+¦no"
).filter(str.strip)


@given(cells, cells)
def test_a_cell_reads_as_typed_in_every_kind_of_sheet(front, back):
    assume(front.split() != back.split())
    rows = [["front", "back"], [front, back]]
    csv.writer(text := io.StringIO()).writerows(rows)
    banks = [
        import_sample("a.csv", text.getvalue()),
        import_sample(write_xlsx(rows)),
        import_sample(write_ods("".join(build_ods_row(map(escape, row)) for row in rows))),
    ]
    for bank in banks:
        assert [[side.split() for side in card] for card in extract_cards(bank)] == [
            [front.split(), back.split()]
        ]


@given(
    st.floats(-1e12, 1e12) | st.integers(-1000, 1000),
    generate_concatenations('0¦0.00¦#,##0¦%¦"$"¦[$€-407]¦;¦-¦[Red]¦\\ ¦E+00¦?/?¦General', 4),
)
def test_a_formatted_number_keeps_its_value_or_gets_a_note(value, number_format):
    workbook = load_workbook(write_xlsx([["front", "back"], ["How much?", value]]))
    workbook.active["B2"].number_format = number_format
    workbook.save("a.xlsx")
    bank = import_sample("a.xlsx")
    if not bank.notes:
        [(_, displayed_text)] = extract_cards(bank)
        number = float(displayed_text.translate(str.maketrans("", "", "$€,% ")))
        scale = 100 if "%" in displayed_text else 1
        assert number == pytest.approx(value * scale, abs=0.5, rel=1e-12)


sentences = generate_concatenations("mean ¦SD ¦é ¦2.5 ¦x < y ¦a, b ¦Q ¦A ¦(n) ", 5).map(str.strip)


@given(
    st.lists(
        st.tuples(sentences, sentences).filter(lambda card: card[0] != card[1]),
        min_size=1,
        max_size=4,
    ),
    st.sampled_from(["Q: {}\nA: {}", "**Question:** {}\n\n**Answer:** {}", "- Q: {}\n- A: {}"]),
    st.sampled_from(["\n", "\n\n", "\n---\n", "\n\n## Next\n", "\r\n\r\n"]),
)
def test_a_markdown_deck_gives_its_cards(expected_cards, layout, separator):
    bank = import_sample("a.md", separator.join(layout.format(*card) for card in expected_cards))
    assert (extract_cards(bank), bank.notes) == (expected_cards, [])


@given(
    generate_concatenations(
        "Q: ¦A: ¦C: ¦\n¦\n\n¦[¦]¦x¦```¦`¦$¦---¦# ¦![a](b)¦<!--¦-->¦{{¦}}¦\\¦<b>¦|", 20
    )
)
def test_a_markdown_card_survives_whatever_follows_it(suffix):
    assert extract_cards(import_sample("a.md", f"Q: Mean?\nA: Centre\n\n---\n{suffix}"))[0] == (
        "Mean?",
        "Centre",
    )


@given(
    st.lists(st.tuples(st.integers(-30, 30), st.integers(0, 5)), min_size=1, max_size=4),
    st.integers(-6, 6),
    st.sampled_from(["qti", "gift", "moodle"]),
)
def test_a_number_is_right_only_inside_one_of_the_sources_ranges(answers, power, file_format):
    def format_scaled(units):
        return f"{units}e{power}"

    if file_format == "qti":
        rules = (
            build_scoring_rule(
                build_range_condition(
                    format_scaled(midpoint - tolerance), format_scaled(midpoint + tolerance)
                )
            )
            for midpoint, tolerance in answers
        )
        bank = import_sample(
            "a.xml", build_quiz(build_item("N?", build_text_response("Decimal"), "".join(rules)))
        )
    elif file_format == "gift":
        answers_text = " ".join(
            f"={format_scaled(midpoint)}:{format_scaled(tolerance)}"
            for midpoint, tolerance in answers
        )
        bank = import_sample("a.gift", f"N? {{#{answers_text}}}")
    else:
        answers_text = "".join(
            build_formula_answer(format_scaled(midpoint), format_scaled(tolerance))
            for midpoint, tolerance in answers
        )
        bank = import_sample(
            "a.xml", build_moodle_quiz(build_moodle_question("numerical", "N?", answers_text))
        )
    for centre, half_width in answers:
        for units in (
            centre + side * (half_width + excess) for side in (-1, 1) for excess in (0, 0.5)
        ):
            is_right = any(abs(units - midpoint) <= tolerance for midpoint, tolerance in answers)
            assert (get_verdict(bank.variants[0], format_scaled(units)) == "right") == is_right, (
                units
            )


def combine_formulas(pattern, function):
    return lambda *pairs: (
        pattern.format(*(php for php, _ in pairs)),
        function(*(v for _, v in pairs)),
    )


# Each example is a PHP formula and its value where {x} is -3.
calculations = st.recursive(
    st.sampled_from([("{x}", -3), ("2", 2), ("0.5", 0.5), ("1e1", 10), ("pi()", math.pi)]),
    lambda inner: st.one_of(
        st.builds(combine_formulas("({} + {})", lambda a, b: a + b), inner, inner),
        st.builds(combine_formulas("({} - {})", lambda a, b: a - b), inner, inner),
        st.builds(combine_formulas("({}*{})", lambda a, b: a * b), inner, inner),
        st.builds(
            combine_formulas("({} / (abs({}) + 1))", lambda a, b: a / (abs(b) + 1)), inner, inner
        ),
        st.builds(combine_formulas("(-{})", lambda a: -a), inner),
        st.builds(combine_formulas("pow({}, 2)", lambda a: a * a), inner),
        st.builds(combine_formulas("MAX({},{})", max), inner, inner),
        st.builds(combine_formulas("tanh({})", math.tanh), inner),
        st.builds(combine_formulas("deg2rad({})", math.radians), inner),
        st.builds(combine_formulas("log1p(abs({}))", lambda a: math.log1p(abs(a))), inner),
    ),
    max_leaves=5,
)


@given(calculations, st.sampled_from([1, 2, 3]))
def test_a_calculated_key_has_the_value_of_its_formula(calculation, kind):
    php, value = calculation
    assume(abs(value) < 1e12)
    extra_xml = f"{build_formula_answer(php, 0.01, kind)}<dataset_definitions>{build_dataset('x', [-3])}</dataset_definitions>"
    bank = import_sample(
        "a.xml", build_moodle_quiz(build_moodle_question("calculated", "{x}?", extra_xml))
    )
    assert extract_keys(bank.variant_dicts[0]) == [pytest.approx(value, abs=1e-9)]


@given(
    st.lists(st.integers(1, 6), min_size=1, max_size=4),
    generate_concatenations(" ¦word¦<br>¦<p>¦</p>¦<li>¦<b>¦</b>¦*¦1"),
)
def test_each_missing_word_has_the_key_that_its_gap_names(gaps, filler):
    options_xml = "".join(
        f"<selectoption><text>w{n}</text><group>{n % 2}</group></selectoption>" for n in range(1, 7)
    )
    text = "Fill in. " + filler.join(f"[[{gap}]]" for gap in gaps)
    [variant_json] = import_sample(
        "a.xml", build_moodle_quiz(build_moodle_question("gapselect", text, options_xml))
    ).variant_dicts
    assert extract_keys(variant_json) == [f"w{gap}" for gap in gaps]
