"""Tests that imported text keeps the meaning of its source markup."""

import pytest

from drill.formats.importing.drafts import DraftCollector
from drill.formats.markup.conversion import MarkupConverter
from tests.formats.samples import (
    build_moodle_question,
    build_moodle_quiz,
    extract_cards,
    extract_keys,
    import_sample,
)
from tests.support import get_verdict

ANSWER_XML = '<answer fraction="100"><text>x</text></answer>'
TEX_25 = (
    '<semantics><mn>25</mn><annotation encoding="application/x-tex">25</annotation></semantics>'
)


def import_html(html):
    return import_sample(
        "a.xml", build_moodle_quiz(build_moodle_question("shortanswer", html, ANSWER_XML))
    )


def import_prompt(html):
    bank = import_html(html)
    assert bank.notes == []
    return bank.variant_dicts[0]["prompt"]


@pytest.mark.parametrize(
    ("mathml", "expected"),
    [
        (TEX_25, "25"),
        ("<mfrac><mi>s</mi><msqrt><mi>n</mi></msqrt></mfrac>", "s/√n"),
        ("<mfrac><mrow><mn>1</mn><mo>+</mo><mn>2</mn></mrow><mn>5</mn></mfrac>", "(1 + 2) / 5"),
        (
            "<msup><mn>10</mn><mn>2</mn></msup><mo>&lt;</mo><msub><mi>μ</mi><mn>0</mn></msub>",
            "10² < μ₀",
        ),
        ("<mover><mi>x</mi><mo>&#xAF;</mo></mover>", "x\u0304"),
        ("<mi>Var</mi><mo>&#x2061;</mo><mfenced><mi>X</mi><mi>Y</mi></mfenced>", "Var(X,Y)"),
        ('<mo>(</mo><mfrac linethickness="0"><mi>n</mi><mn>2</mn></mfrac><mo>)</mo>', "C(n, 2)"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", "³√x"),
        ('<semantics><mn>5</mn><annotation encoding="StarMath">5</annotation></semantics>', "5"),
    ],
)
def test_mathml(mathml, expected):
    assert import_prompt(f"Is <math>{mathml}</math> right?") == f"Is {expected} right?"


@pytest.mark.parametrize(
    "pasted_html",
    [
        f'<span class="katex-mathml"><math>{TEX_25}</math></span><span class="katex-html">25</span>',
        f'<span class="mwe-math-mathml-inline" style="display: none"><math>{TEX_25}</math></span>'
        '<img class="mwe-math-fallback-image-inline" src="a.svg">',
        "«math xmlns=¨x¨»«mn»25«/mn»«/math»",
        '<span class="MathJax"><nobr aria-hidden="true">25</nobr><math><mn>25</mn></math></span>'
        '<script type="math/tex">25</script>',
    ],
)
def test_maths_pasted_from_a_web_page_shows_once(pasted_html):
    assert import_prompt(f"Take {pasted_html} rats") == "Take 25 rats"


def test_mathml_that_cannot_be_read_is_not_guessed():
    [note] = import_html("<math><apply><plus/><cn>2</cn><cn>5</cn></apply></math>").notes
    assert "left out: Its MathML has a `<plus>`" in note


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("a <b>paired&nbsp;</b>test", "a paired test"),
        ("for <b>units,&nbsp;</b>such", "for units, such"),
        ("a<i>&nbsp;b</i>", "a b"),
        ("a <code>b&nbsp;</code>c", "a b c"),
        ("<b>Note:</b>text", "Note:text"),
        ("un<b>bias</b>ed <b>a</b><b>b</b><i>c</i>", "unbiased abc"),
        ("<b>a <b>b</b></b> <b><i>c.</i></b>d", "a b c.d"),
        ("f(x)<i>y</i> and <b>\\(x\\)</b>s", "f(x)y and xs"),
        ("<b>one<br></b>two", "one\ntwo"),
        ("<b><p>one</p><p>two</p></b>", "one\n\ntwo"),
        ("<ul><li>a<br></li><li><br>b<br>c<br></li></ul>", "• a\n• b\n  c"),
        ("<blockquote>a<br></blockquote>b", "│ a\n\nb"),
        ("<pre>a<br>b</pre>", "a\nb"),
        ("<code>\\(a\\)</code>", "\\(a\\)"),
        ("5<br> - 3", "5\n- 3"),
        ("5<br><span> - 3</span>", "5\n- 3"),
        ("x<sup><b>2</b></sup>", "x²"),
        ("<ul><li>a<li>b</ul>", "• a\n• b"),
        ("<ul><li><b>a<ul><li>b</li></ul></b></li></ul>", "• a\n  • b"),
        ("<table><tr><td>a<td>b<tr><td>1<td>2</table>", "a | b\n1 | 2"),
        ('<div style="font-size: 0"><span style="font-size: 12px">a</span></div>', "a"),
        ("<p>&nbsp;&nbsp;&nbsp;&nbsp;&nbsp;2*3</p>", "2*3"),
        ("<center>a</center>b<dl><dt>c</dt><dd>d</dd></dl>", "a\n\nb\n\nc\n\nd"),
        ("It is\\[s/\\sqrt{n}\\]where", "It is\ns/√n\nwhere"),
        ("It is$$n$$where", "It is n where"),
        ("\\(a \\\\[2pt] b\\)", "a\nb"),
    ],
)
def test_spaces_lines_and_blocks(html, expected):
    assert import_prompt(html) == expected


def test_emphasis_is_kept_where_markdown_allows_it():
    assert (
        "a **paired** (*t*) ***test***."
        in import_html("a <b>paired&nbsp;</b>(<i>t</i>) <b><i>test</i></b>.").text
    )


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            '<thead><tr><td colspan="2">Pets</td></tr></thead><thead><tr><th>Kind</th><th>n</th></tr>'
            "</thead><tbody><tr><td>cat</td><td>3</td></tr></tbody>",
            [["Pets"], [], ["Kind", "n"], ["cat", "3"]],
        ),
        (
            "<caption>T</caption><colgroup><col></colgroup><tr><td>a</td><td>b</td></tr>"
            "<tbody><tr><td>1</td><td>2</td><td>3</td></tr></tbody>",
            [["T"], [], ["a", "b"], ["1", "2", "3"]],
        ),
    ],
)
def test_tables(rows, expected):
    lines = import_prompt(f"<table>{rows}</table>").split("\n")
    assert [line.replace("|", " ").split() for line in lines] == expected


def test_cells_beside_a_tall_cell_keep_their_columns():
    rows = '<tr><td rowspan="2">g</td><td>a</td></tr><tr><td>b</td></tr>'
    assert "|  | b |" in import_html(f"<table>{rows}</table>").text


@pytest.mark.parametrize(
    "hidden_html",
    [
        '<span style="DISPLAY: none !important">key</span>',
        "<div hidden>key</div>",
        '<style>i.k {display: inline} .k, a::after {visibility: hidden}</style><i class="k">key</i>',
    ],
)
def test_hidden_text_stays_hidden(hidden_html):
    bank = import_html(f"Ask{hidden_html}")
    assert (bank.variant_dicts[0]["prompt"], bank.notes) == (
        "Ask",
        ["question 1: Hidden text is dropped: `key`."],
    )


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (r"\(\newcommand{\V}{\operatorname{Var}}\) What is \(\V[2X]\)?", "What is Var[2X]?"),
        (r"<div hidden>\[\def\m#1{\bar #1}\]</div>\(\m y\)", "ȳ"),
        (r"\(\newcommand\p[2][n]{#2_#1} \p{x} + \p[i]y\)", "xₙ + yᵢ"),
        (r"\(\DeclareMathOperator*{\E}{E}\let\a=\alpha \E(\a)\)", "E(α)"),
        (r"\(n \choose 2\)", "C(n, 2)"),
        (r"\(\begin{bmatrix} 1 \over 2 & x \\ 3 & y \end{bmatrix}\)", "[1/2, x; 3, y]"),
        (r"\(1 + {a \over b + c}\)", "1 + a / (b + c)"),
        (r"\(\left(1 \over 2\right)\)", "(1/2)"),
        (r"\(\begin{equation}\color{red}\dbinom{n}{k}\label{a}\end{equation}\)", "C(n, k)"),
    ],
)
def test_macros_and_tex_commands(html, expected):
    assert import_prompt(html) == expected


def test_displayed_maths_does_not_break_a_markdown_table():
    bank = import_sample("a.gift", "[markdown]| a | b |\n|--|--|\n| \\[x\\] | 2 |\n{T}")
    assert bank.variant_dicts[0]["prompt"] == "a | b\nx | 2"


def test_an_infinitely_recursive_macro_is_noted():
    assert "expand without end" in import_html(r"\(\def\a{\a\a}\a\)").notes[0]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\(\bar{y}\)", "ȳ"),
        (r"\(\bar{y\}\)", "ȳ"),
        (r"$$\frac{s}{\sqrt{n}}$$", "s/√n"),
        (r"\(\{1\}\)", "{1}"),
        (r"\(a~b\)", "a b"),
    ],
)
def test_maths_does_not_end_a_gap(latex, expected):
    bank = import_sample(
        "a.xml",
        build_moodle_quiz(build_moodle_question("cloze", f"It is {{1:MULTICHOICE:={latex}~m~k}}.")),
    )
    assert extract_cards(bank) == [("It is _____.", expected)]
    assert len(bank.variant_dicts[0]["parts"][0]["choices"]) == 3


def import_aiken(*options, key="C"):
    return import_sample("a.aiken", "\n".join(["Which?", *options, f"ANSWER: {key}"]))


@pytest.mark.parametrize(
    "text",
    [
        *(
            "A und B",
            "Sowohl A als auch B",
            "a y b",
            "A et B",
            "A, B",
            "Ni A ni B",
            "A和B",
            "А и Б",
        ),
        *(
            "Nur A",
            "Keine der obigen",
            "Aucune des réponses ci-dessus",
            "Todas as acima",
            "以上都对",
        ),
    ],
)
def test_choices_that_name_others_keep_their_order(text):
    assert "shuffle: false" in import_aiken("A) mean", "B) mode", f"C) {text}").text


@pytest.mark.parametrize("text", ["A large sample", "It is a mean of a sample", "Above the mean"])
def test_other_choices_are_shuffled(text):
    bank = import_aiken("A) mean", "B) mode", f"C) {text}")
    assert (len(bank.variant_dicts), "shuffle" in bank.text) == (1, False)


def test_no_choice_is_dropped_from_under_a_letter():
    [note] = import_aiken("A) x", "B) x", "C) y", "D) A und C", key="D").notes
    assert "left out: One choice refers to others" in note


@pytest.mark.parametrize("labels", ["ADCD", "AACD", "ABCA"])
def test_a_mistyped_label_on_a_wrong_choice(labels):
    texts = ["Range", "IQR", "Median", "SD"]
    bank = import_aiken(*(f"{label}) {text}" for label, text in zip(labels, texts, strict=True)))
    assert extract_cards(bank) == [("Which?", "Median")]
    assert sorted(bank.variant_dicts[0]["parts"][0]["choices"]) == sorted(texts)
    assert "Two options are labelled" in bank.notes[0]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["A) x", "C) y", "C) z"], "Two options are labelled C"),
        (["A) x", "C) y", "D) z", "D) w"], "Two options are labelled D"),
        (["A) x", "B) y", "D) z"], "labelled A, B, D"),
        (["A) x", "B: y", "C) z"], "`B: y` is among its options"),
    ],
)
def test_a_label_that_leaves_the_key_in_doubt_is_named(options, reason):
    [note] = import_aiken(*options).notes
    assert "left out" in note
    assert reason in note


def test_a_short_answer_that_is_a_number_is_marked_as_one():
    [variant] = import_sample("a.gift", "One half? {=0.5}").variants
    assert [get_verdict(variant, response) for response in (".5", "0.50", "5")] == [
        "right",
        "right",
        "wrong",
    ]


def test_the_longest_text_is_imported_and_a_longer_one_names_the_limit():
    bank = import_sample("a.csv", f'Q1,{"x" * 100_000}\nQ2,"{"x, " * 50_000}\nend"\nQ3,y\n')
    assert [extract_keys(variant_json) for variant_json in bank.variant_dicts] == [
        ["x" * 100_000],
        ["y"],
    ]
    [note] = bank.notes
    assert "150,004 characters, and a bank allows 100,000" in note


def test_markup_does_not_count_towards_the_limit():
    assert import_prompt(f'<span title="{"x" * 900_000}">Ask</span>') == "Ask"


def test_maths_is_read_up_to_its_own_limit():
    assert import_prompt(rf"\({'x' * 5000}\)") == "x" * 5000
    assert "over 5,000 characters" in import_html(rf"\({'x' * 5001}\)").notes[0]


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<ol><li>a<li>b</li><li>c</li></ol>", "1. a\n2. b\n3. c"),
        ("<ul><li><b>a<li>b</li></b><li>c</ul>", "- **a**\n- b\n- c"),
        ("<table><tr><td>1<td>2</td><td>3</td></tr></table>", "| 1 | 2 | 3 |\n| --- | --- | --- |"),
    ],
)
def test_a_missing_end_tag_moves_nothing_out_of_order(html, markdown):
    assert MarkupConverter(DraftCollector()).convert_text(html, "html") == markdown
