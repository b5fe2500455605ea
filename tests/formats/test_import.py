import zipfile
from compression import zstd
from pathlib import Path

import pytest

from drill.core.errors import DrillError
from tests.formats.samples import (
    build_moodle_question,
    build_moodle_quiz,
    extract_cards,
    extract_keys,
    import_sample,
    write_apkg,
)
from tests.support import get_verdict

CARDS = [("Odds of 3:1 as a probability?", "0.75"), ("H0: means equal. Which test?", "t test")]
ROWS = "".join(f"{front},{back}\n" for front, back in CARDS)
CHOICES = "question,A,B,C,correct\nBest?,mean,median,mode,{}\n"


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "\ufeff" + ROWS.replace("\n", "\r\n"),
        ROWS.replace(",", ";"),
        ROWS.replace(",", "\t"),
        "\n,\n" + ROWS.replace("\n", "\n,\n\n"),
        f"Q,A\n{ROWS}",
        f"FRONT,Back\n{ROWS}",
        f"Week 3 cards,\n,\nQuestion,Answer\n{ROWS}",
        f"Week 3 cards\n{ROWS}",
        ROWS.replace("\n", ",,\n"),
    ],
)
def test_cards_as_people_save_them(text):
    assert extract_cards(import_sample("a.csv", text)) == CARDS


def test_semicolons_with_decimal_commas():
    assert extract_cards(import_sample("a.csv", "Half, as a decimal?;0,5\nA quarter?;0,25\n"))[
        0
    ] == (
        "Half, as a decimal?",
        "0,5",
    )


@pytest.mark.parametrize(
    ("text", "right"),
    [
        *((CHOICES.format(key), None) for key in ("B", "b", "2", "Median")),
        ("question,A,B,C,correct\nBest?,A) mean,B) median,C) mode,B\n", None),
        ("correct,C,B,A,question\nA,mode,mean,median,Best?\n", None),
        ("question,option 1,option 3,option 4,correct\nBest?,mean,median,mode,3\n", None),
        ("question,A,B,C\nBest?,mean,*median,mode\n", None),
        ("question,answer,wrong1,wrong2\nBest?,median,mean,mode\n", None),
        ("Best?,median,mean,mode\n", "first"),
        ("question,choice1,choice2,choice3\nBest?,mean,median,mode\n", "Choice2"),
        ("question,A,B,C,which\nBest?,mean,median,mode,b\n", "which"),
    ],
)
def test_ways_to_specify_the_correct_choice(text, right):
    assert extract_cards(import_sample("a.csv", text, correct_choice=right)) == [
        ("Best?", "median")
    ]


def test_a_key_that_is_both_a_text_and_an_index_is_not_guessed():
    rows = "question,A,B,C,correct\nHow many?,3,1,2,2\n"
    assert "both one choice's text" in import_sample("a.csv", rows).notes[0]
    assert extract_cards(import_sample("a.csv", f"{rows}Best?,mean,median,mode,3\n"))[0] == (
        "How many?",
        "1",
    )


@pytest.mark.parametrize("text", ["question,A,B\nBest?,x,y\n", "Best?,median,mean,mode\n"])
def test_choices_without_a_key_say_what_to_do(text):
    with pytest.raises(DrillError, match="--right"):
        import_sample("a.csv", text)


def test_bad_rows_are_listed_and_the_rest_imported():
    bank = import_sample(
        "a.csv", f'{ROWS}No back,\nOne, two,three\n"Mode" means?,commonest\nLast,row\n'
    )
    assert [card[0] for card in extract_cards(bank)[2:]] == ['"Mode" means?', "Last"]
    assert [note.split(": ")[:2] for note in bank.notes] == [
        ["line 3", "left out"],
        ["line 4", "left out"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "2*a*b and **c**",
        "{{ n }} and {{{x}}}",
        "$5 or $10",
        r"C:\theta #1",
        "1. a: b",
        "x < y & z",
        "No",
    ],
)
def test_text_reads_as_it_did(text):
    assert extract_cards(import_sample("a.tsv", f"{text}\tA\nQ\t{text}\n")) == [
        (text, "A"),
        ("Q", text),
    ]


def test_anki_text_with_headers_cloze_and_maths():
    text = (
        "#separator:Comma,,\n#html:true\n#notetype column:1\n#tags column:4\n# a comment\n"
        'Basic (and reversed card),"#1 x<sup>2</sup>",\\(\\sigma^2 &lt; 1\\),spread::basics\n'
        "Cloze,{{c1::Power::what}} is 1 − {{c2::β}},,\n"
    )
    bank = import_sample("a.txt", text)
    assert extract_cards(bank) == [
        ("#1 x²", "σ² < 1"),
        ("σ² < 1", "#1 x²"),
        ("[what] is 1 − β", "Power is 1 − β"),
        ("Power is 1 − […]", "Power is 1 − β"),
    ]
    assert bank.variants[0].question.tags == ["spread", "basics"]


@pytest.mark.parametrize(
    "collection", ["collection.anki2", "collection.anki21", "collection.anki21b"]
)
def test_every_package_version_is_read_without_its_placeholder_note(collection):
    write_apkg("a.apkg", [("SE", "s/√n")], collection)
    first = import_sample("a.apkg")
    assert extract_cards(first) == [("SE", "s/√n"), ("s/√n", "SE")]
    assert first.variants[0].question.tags == ["stats", "basics"]
    write_apkg("a.apkg", [("Standard error", "s/√n")], collection)
    assert [variant.id for variant in import_sample("a.apkg").variants] == [
        variant.id for variant in first.variants
    ]


def test_a_decompression_bomb_is_refused():
    compressor = zstd.ZstdCompressor()
    compressed = (
        b"".join(compressor.compress(bytes(2**20)) for _ in range(300)) + compressor.flush()
    )
    with zipfile.ZipFile("a.apkg", "w") as archive:
        archive.writestr("collection.anki21b", compressed)
    with pytest.raises(DrillError, match="over 256 MB"):
        import_sample("a.apkg")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("::Q1:: H0: mu = 0 is a null hypothesis {T}", ("H0: mu = 0 is a null hypothesis", "True")),
        ("The {~mean =median} is robust.", ("The _____ is robust.", "median")),
        (r"Is \(\frac{a}{b} \neq 1\)? {F}", ("Is a/b ≠ 1?", "False")),
        ("Which? {\n=p = 0.05\n\n~p = 0.5\n}", ("Which?", "p = 0.05")),
        (r"Which? {=a \= b ~c}", ("Which?", "a = b")),
        ("$CATEGORY: top/Tests\nName it {=t =Student}", ("Name it", "t")),
        ("Pair. {=a -> 1 =b -> 2 = -> 3}", ("Pair.", "1", "2")),
    ],
)
def test_gift(text, expected):
    assert extract_cards(import_sample("a.txt", text)) == [expected]


@pytest.mark.parametrize(
    "answers", ["#0,05", "#0.05:0.001", "#0.049..0.051", "#=0.05:0 =%50%0.1:0.1"]
)
def test_a_gift_number_is_never_any_answer(answers):
    [variant] = import_sample("a.gift", f"Alpha? {{{answers}}}").variants
    assert [get_verdict(variant, response) for response in ("0.05", "0.5", "0")] == [
        "right",
        "wrong",
        "wrong",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("N? {#1,000}", "decimals or thousands"),
        ("N? {#*}", "Any answer"),
        ("P? {=p = 0.05 ~no}", r"write `\=`"),
        ("One {T}\nTwo {F}", "blank line"),
        ("Open {=a ~b", "braces"),
    ],
)
def test_malformed_gift_is_listed(text, reason):
    bank = import_sample("a.gift", f"Fine {{T}}\n\n{text}")
    assert len(bank.variant_dicts) == 1
    assert bank.notes[0].startswith("line 3: left out")
    assert reason in bank.notes[0]


def test_aiken():
    bank = import_sample(
        "a.txt",
        "A. Wald proposed?\nA) <b>SPRT\nB. FDR\nANSWER: A\nNo key\nA) x\nB) y\n\nNext\nA)x\nB)y\nAnswer: b",
    )
    assert extract_cards(bank) == [("A. Wald proposed?", "<b>SPRT"), ("Next", "y")]
    assert bank.notes[0].startswith("line 5: left out")


def test_moodle_cloze_with_styles_tables_and_feedback():
    text = (
        r"<style>p {color: red}</style><p>With \(\frac{1}{2}\):</p><table><tr><td>a|b</td></tr><tr><td>1</td></tr></table>"
        r"Share: {1:NM:=8,5:0,1#Good~%0%0.085:0#In percent} %<br>Set: {:MC:a \} b~=p = 1&#126;2#Yes}<br>{2:SA:=t}"
    )
    [variant] = (
        bank := import_sample("a.xml", build_moodle_quiz(build_moodle_question("cloze", text)))
    ).variants
    assert extract_keys(bank.variant_dicts[0]) == [8.5, "p = 1~2", "t"]
    assert bank.variant_dicts[0]["prompt"] == "With 1/2:\n\na|b\n1\n\nShare: [1] %\nSet: [2]\n[3]"
    assert get_verdict(variant, "8.6%") == "right"
    assert all(fragment in bank.text for fragment in ("Good", "In percent", "Yes", "a } b"))


def test_what_moodle_has_and_drill_lacks_is_listed():
    answers = '<answer fraction="100"><text>a</text></answer><answer fraction="50"><text>b</text></answer>'
    text = build_moodle_quiz(
        build_moodle_question("stack", "x"),
        build_moodle_question("multichoice", 'See <img src="@@PLUGINFILE@@/p.png">', answers),
        build_moodle_question("essay", "cut"),
    )
    bank = import_sample("a.xml", text[:-30])
    assert extract_cards(bank) == [("See [image: p.png]", "a")]
    for expected_note in ("question 1: left out", "`p.png`", "earned 50%", "not valid XML"):
        assert any(expected_note in note for note in bank.notes)


def test_xml_entities_are_refused():
    with pytest.raises(DrillError, match="entities"):
        import_sample("a.xml", '<!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz>&a;</quiz>')


def test_ids_survive_reordering_and_additions():
    blocks = ["::same:: One {T}", "::same:: Two {T}", "Three {T}", "Three {F}"]
    before, after = (
        {
            card: variant_json["id"]
            for card, variant_json in zip(extract_cards(bank), bank.variant_dicts, strict=True)
        }
        for bank in (
            import_sample("a.gift", "\n\n".join(source_blocks))
            for source_blocks in (blocks, ["New {T}", *blocks[::-1]])
        )
    )
    assert before.items() < after.items()


def test_the_command_counts_and_never_overwrites_unasked(drill):
    Path("a.csv").write_text(f"{ROWS}Half,\n")
    first = drill("import", "a.csv", "-o", "a.yaml")
    assert (
        first.err.splitlines()[-1] == "Imported 2 questions to a.yaml. Left out: 1. Other notes: 0."
    )
    Path("a.yaml").write_text("mine")
    assert (drill("import", "a.csv", "-o", "a.yaml").status, Path("a.yaml").read_text()) == (
        1,
        "mine",
    )
    assert drill("import", "a.csv", "-o", "a.yaml", "--force").status == 0


def test_an_ambiguous_key_is_reported():
    bank = import_sample("a.csv", "question,A,B,C,correct\nMode?,2,5,9,2\nMean?,4,5,9,3\n")
    assert [extract_keys(variant_json) for variant_json in bank.variant_dicts] == [["5"], ["9"]]
    assert "taken to mean `5`" in bank.notes[0]


def test_an_aiken_stem_keeps_its_own_list():
    bank = import_sample("a.txt", "Which?\nI. Mean\nII. Mode\nA) I\nB) II\nANSWER: B\n")
    assert extract_cards(bank) == [("Which?\nI. Mean\nII. Mode", "II")]


def test_markup_in_one_cell_leaves_the_other_alone():
    overline_html = '<span style=""text-decoration: overline"">x</span>'
    bank = import_sample("a.csv", f'Is x<u and y>v?,"{overline_html} &gt; 0"\n')
    assert extract_cards(bank) == [("Is x<u and y>v?", "x\u0304 > 0")]


@pytest.mark.parametrize("last_choice", ["Answers A and B", "(a) and (b)", "None of the above"])
def test_a_choice_that_names_others_keeps_the_order(last_choice):
    bank = import_sample("a.csv", f"question,A,B,C,correct\nBest?,mean,mode,{last_choice},C\n")
    assert "shuffle: false" in bank.text
