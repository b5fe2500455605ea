import pytest

from drill.core.errors import DrillError
from tests.formats.anki_templates import (
    PLAIN_FIELDS,
    TEMPLATE_CASES,
    TemplateCase,
    import_template_case,
)
from tests.formats.samples import extract_cards, import_sample, write_apkg


def import_text_export(*rows):
    return import_sample(
        "a.txt", "#separator:tab\n#html:true\n#notetype column:1\n" + "\n".join(rows)
    )


@pytest.mark.parametrize("name", TEMPLATE_CASES)
def test_a_card_reads_as_in_anki(name):
    case = TEMPLATE_CASES[name]
    assert extract_cards(import_template_case(case)) == [(case.prompt, case.answer)]


@pytest.mark.parametrize("front", ["{{Q}}{{hint:X}}", "{{Q}}<details>{{X}}</details>"])
def test_what_the_front_shows_on_request_is_a_hint(front):
    bank = import_template_case(TemplateCase(front, "{{A}}", PLAIN_FIELDS, "", ""))
    assert (extract_cards(bank), bank.variants[0].question.hints) == ([("ask", "key")], ["more"])


@pytest.mark.parametrize(
    ("front", "expected_note"),
    [
        ("{{Q}}{{type:A}}", "compares what you type"),
        ("{{Q}}{{tts en_US:A}}", "reads aloud"),
        ("{{edit:Q}}", "`edit` is an add-on's"),
        ("{{Q}}<script>show()</script>", "A script is dropped"),
        ("{{Q}}{{Gone}}", "left out: Its template names `Gone`"),
        ("{{Q}}{{#X}}", "left out: Its template never ends the section `X`"),
        ("{{Q}}{{/X}}", "left out: Its template has `{{/X}}` out of place"),
    ],
)
def test_differences_from_anki_are_reported(front, expected_note):
    [note] = import_template_case(TemplateCase(front, "{{A}}{{X}}", PLAIN_FIELDS, "", "")).notes
    assert expected_note in note


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"SE is {{c1::\(\frac{s}{\sqrt{n}}\)}} here.", [("SE is […] here.", "SE is s/√n here.")]),
        (r"\(y = {{c1::\frac{s}{\sqrt{n}}}}\)", [("y = […]", "y = s/√n")]),
        (r"\(\sqrt{{{c1::n::how many}}}\)", [("√[how many]", "√n")]),
        ("Open with {{c1::{}} only", [("Open with […] only", "Open with { only")]),
        ("{{c1::a {{c2::b::x}}::y}} c", [("[y] c", "a b c"), ("a [x] c", "a b c")]),
    ],
)
def test_braces_inside_a_deletion(text, expected):
    bank = import_text_export(f"Cloze\t{text}\t")
    assert (extract_cards(bank), bank.notes) == (expected, [])


def test_macros_hold_for_the_whole_deck():
    bank = import_text_export(
        "Basic\t\\(\\V\\)?\tx", "Basic\t\\(\\def\\V{\\sigma}\\)Spread?\t\\(\\V\\)"
    )
    assert extract_cards(bank) == [("σ?", "x"), ("Spread?", "σ")]
    case = TemplateCase("{{Q}}", "{{A}}", ("[$]\\V[/$]", "x", ""), "", "")
    assert extract_cards(
        import_template_case(case, r"\documentclass{article}\newcommand{\V}{\sigma}")
    ) == [("σ", "x")]


@pytest.mark.parametrize(
    ("note_type", "third", "count"),
    [
        ("Einfach", "", 1),
        ("Einfach (Antwort eintippen)", "", 1),
        ("Einfach (und die umgekehrte Richtung)", "", 2),
        ("Einfach (und wahlweise die umgekehrte Richtung)", "", 1),
        ("Einfach (und wahlweise die umgekehrte Richtung)", "y", 2),
        ("Básico", "", 1),
        ("Básico (y tarjeta invertida)", "", 2),
        ("Básica (tarxeta invertida opcional)", "y", 2),
        ("Généralités (deux sens)", "", 2),
        ("Простая (с обратной карточкой)", "", 2),
        ("问答题（附翻转卡片）", "", 2),
    ],
)
def test_stock_note_types_in_other_languages(note_type, third, count):
    bank = import_text_export(f"{note_type}\ta\tb\t{third}")
    assert (extract_cards(bank), bank.notes) == ([("a", "b"), ("b", "a")][:count], [])


def test_a_custom_note_type_in_a_text_export_is_noted():
    bank = import_text_export("Inverse functions\ta\tb")
    assert extract_cards(bank) == [("a", "b")]
    assert "no templates for the note type `Inverse functions`" in bank.notes[0]


def test_a_back_field_may_start_with_the_words_of_the_front():
    assert extract_cards(import_text_export("Basic\tMean\tMean<br>of x")) == [
        ("Mean", "Mean\nof x")
    ]


def test_the_cards_of_one_note_share_a_group():
    bank = import_text_export(
        "Cloze\t{{c1::a}} {{c2::b}}\t", "Basic (and reversed card)\tc\td", "Basic\te\tf"
    )
    first, second, third, fourth, ungrouped = (variant.question.group for variant in bank.variants)
    assert first == second != third == fourth
    assert (bool(first), bool(third), ungrouped) == (True, True, None)
    write_apkg("a.apkg", [("a", "b"), ("c", "d")], "collection.anki21b")
    first, second, third, fourth = (
        variant.question.group for variant in import_sample("a.apkg").variants
    )
    assert first == second != third == fourth


@pytest.mark.parametrize(
    ("declared_separator", "rows", "actual_separator"),
    [
        ("tab", "The {{c1::mean}} is a centre.;\nSo is the {{c1::mode}}.;extra", "semicolon"),
        ("tab", 'The {{c1::mean}} is a centre.,\n"So, too, is the {{c1::mode}}.",', "comma"),
        ("Tab", "Mean?;centre\nSD?;spread", "semicolon"),
        ("comma", "Mean, or not?\tcentre\nSD?\tspread\nIQR?\tspread", "tab"),
    ],
)
def test_rows_that_contradict_the_stated_separator_are_refused(
    declared_separator, rows, actual_separator
):
    with pytest.raises(DrillError, match=f"Change that line to `#separator:{actual_separator}`"):
        import_sample("a.txt", f"#separator:{declared_separator}\n{rows}\n")


@pytest.mark.parametrize(
    "text", ["If p is small, {{c1::reject}}.", "{{c1::n}} is 1,000.", "N(0,1) is {{c1::a,b}}."]
)
def test_the_commas_of_a_lone_cloze_field_separate_nothing(text):
    bank = import_sample("a.txt", f"#separator:tab\n{text}\n")
    assert [answer for _, answer in extract_cards(bank)] == [
        text.replace("{{c1::", "").replace("}}", "")
    ]
