"""Fuzz tests: a parser returns a result or raises `DrillError` for any input."""

from contextlib import suppress
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from drill import stats
from drill.bank.loader import load_text
from drill.bank.tables import read_table
from drill.core.errors import DrillError
from drill.document.html import HtmlRenderer
from drill.document.plain import render_plain_text
from drill.document.terminal import DocumentRenderable
from drill.formula.display import format_preview
from drill.formula.functions import FUNCTIONS
from drill.formula.scope import Scope
from drill.formula.template import render_document
from drill.questions.marking import mark_responses
from drill.questions.scratchpad import Scratchpad
from tests.formats.qti_samples import QTI_QUIZ, write_qti_package
from tests.formats.samples import (
    build_dataset,
    build_formula_answer,
    build_moodle_question,
    build_moodle_quiz,
    build_ods_row,
    import_sample,
    read_zip_members,
    write_ods,
    write_xlsx,
    write_zip,
)
from tests.support import EXAMPLE, build_test_variant

pytestmark = pytest.mark.slow


def generate_token_text(tokens):
    """Return a strategy for text made of a grammar's `tokens`, which gets further into a parser
    than noise.
    """
    token = st.sampled_from(tokens.split("¦"))
    return st.lists(st.one_of(token, token, token, st.text(max_size=2)), max_size=25).map("".join)


@st.composite
def corrupt_text(draw, valid_text, tokens):
    text = valid_text
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + draw(generate_token_text(tokens))[:12]
            + text[start + draw(st.integers(0, 12)) :]
        )
    return text


def render_all_formats(document):
    drawn = Console(width=60).render_lines(DocumentRenderable(document))
    text = "".join(segment.text for line in drawn for segment in line) + render_plain_text(document)
    assert "\x1b" not in text
    assert "<script" not in HtmlRenderer(get_plot_url=lambda plots: "").render_document(document)


VALUES = "0¦1¦2¦-1¦0.5¦30¦1e9¦1e308¦1e-320¦0/0¦1/0¦true¦'a'¦''¦'median'¦[]¦[1]¦[1, 2, 4]¦[0, 1, 1]"
VALUES += "¦[5, 5, 5]¦[[1, 2], [3, 4]]¦['a', 'b']¦[1, 0/0, 2]¦[0.1, 0.5, 0.9]¦arange(40)"
VALUES += "¦['a', 0/0, 'a']¦'y ~ x'¦frame(x=[1, 2, 4], y=[0, 1, 0], g=['a', 'b', 0/0])"
formulas = st.recursive(
    st.sampled_from(VALUES.split("¦")),
    lambda inner: st.one_of(
        st.builds(
            lambda name, arguments: f"{name}({', '.join(arguments)})",
            st.sampled_from(sorted(FUNCTIONS)),
            st.lists(inner, max_size=4),
        ),
        st.builds("({} {} {})".format, inner, st.sampled_from([*"+-*/^%@<", "and"]), inner),
        st.builds("({})[{}]".format, inner, inner),
        st.builds("({}).{}".format, inner, st.sampled_from(["ci", "p", "se", "estimate"])),
    ),
    max_leaves=6,
)
SUMS = "1¦25¦.¦,¦;¦ ¦-¦+¦±¦%¦e¦(¦)¦[¦]¦/¦^¦=¦<¦ to ¦x¦mean(¦ms¦CI¦:¦999¦√¦²¦?"
MARKUP = (
    "$¦$$¦\\frac¦\\sqrt¦\\hat¦\\text¦\\begin{matrix}¦\\left(¦{¦}¦{{ ¦ }}¦^¦_¦x¦1¦:.2f¦\n¦|¦-¦*¦`"
)
MARKUP += "¦# ¦> ¦<script>¦\x1b[2J¦&#27;¦[bold]¦\\¦ "
STRUCTURE = ",¦;¦\t¦\n¦\"¦'¦{¦}¦=¦~¦#¦::¦->¦%50%¦\\¦<¦>¦</¦&¦: ¦- ¦[¦]¦*¦1¦A) ¦{{c1::¦$¦  ¦<b>¦\\("
SOURCES = {
    "a.csv": 'question,A,B,correct,tags\nBest?,mean,median,B,t\n"Is {{c1::x}}",,,,\nTwo?,1,2,a,\n',
    "a.txt": "#separator:tab\n#html:true\n#tags column:3\n<b>SD</b> \\(x\\)\tspread\tt\n",
    "b.txt": "Best?\nA) mean\nB) median\nANSWER: B\n\nNext?\nA. one\nB. two\nANSWER: A\n",
    "a.gift": "::a:: Best? {=median#Yes ~%50%mean}\n\nN? {#2:0.1}\n\nM {=a->1 =b->2}\n\nT {T}\n",
    "a.md": "# T\nQ: Is $x$ ![a](p.png)?\nA: Yes\n```\nx\n```\n---\nC: [a] `b[0]` [c]\n",
    "calculated.xml": build_moodle_quiz(
        build_moodle_question(
            "calculated",
            r"{s} \(\sqrt{n}\) {={s}*2}",
            build_formula_answer("pow({s},2)/{n}")
            + f"<dataset_definitions>{build_dataset('s')}{build_dataset('n', [4, 9])}</dataset_definitions>",
        )
    ),
    "words.xml": build_moodle_quiz(
        build_moodle_question(
            "gapselect",
            "[[1]] [[2]]",
            "".join(f"<selectoption><text>{w}</text></selectoption>" for w in "ab"),
        )
    ),
    "qti.xml": QTI_QUIZ,
    "a.xml": '<quiz><question type="cloze"><questiontext format="html"><text>Is {1:NM:=2:0.1} or '
    '{1:MC:=a#yes~b} {:SA:=c}</text></questiontext></question><question type="numerical">'
    '<questiontext><text>N?</text></questiontext><answer fraction="100"><text>2</text>'
    "<tolerance>1</tolerance></answer></question></quiz>",
}


@given(formulas | generate_token_text(SUMS))
def test_formulas(source):
    with suppress(DrillError):
        assert isinstance(format_preview(Scope(seed=1).evaluate(source)), str)


@given(formulas | generate_token_text(SUMS))
def test_the_scratchpad(line):
    pad = Scratchpad({"x": 2.0}, 1)
    pad.list_completions(line), pad.get_signature_help(line)
    with suppress(DrillError):
        render_all_formats(pad.run(line))


MODELS = "y ~ ¦y¦x¦g¦h¦ + ¦ * ¦:¦(¦)¦factor(¦, ¦'a'¦1¦0¦-¦^¦~¦.¦__import__('os')"
ROWS = {
    "y": [0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 1, 0],
    "x": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, None],
    "g": [*"aabbccaabbcc"],
    "h": [*"uuuuuuvvvvvv"],
}


@pytest.mark.parametrize("fit", [stats.linear_model, stats.logistic_model])
@given(generate_token_text(MODELS) | corrupt_text("y ~ (x + factor(g, 'b')) * h + x:g", MODELS))
def test_model_formulas(fit, source):
    with suppress(DrillError):
        model = fit(source, ROWS)
        assert len(model.names) == len(model.coef)


@given(
    generate_token_text(SUMS) | formulas,
    st.sampled_from(["answer: 2.5\nunit: ms", "answer: [1, 25]"]),
)
def test_answers(response, fields):
    [marked] = mark_responses(
        build_test_variant(f"let: {{x: [1, 2]}}\ndata: x\n{fields}"), [response]
    )
    assert marked.verdict in ("right", "wrong", "imprecise", "unreadable")
    render_all_formats(marked.feedback)


@given(generate_token_text(MARKUP))
def test_templates_and_maths(text):
    with suppress(DrillError):
        render_all_formats(render_document(text, Scope({"x": -1.5})))


@given(corrupt_text(EXAMPLE.read_text("utf-8"), STRUCTURE))
def test_banks(text):
    loaded = load_text("".join(c for c in text if c.isprintable() or c in "\n\t"), "b.yaml")
    assert loaded.bank or loaded.errors


@given(corrupt_text("Trial\ndose,gain,arm\n1,2.5,a\n2,NA,b\nTotal,2.5,\n", STRUCTURE))
def test_tables(text):
    Path("t.csv").write_text(text, "utf-8")
    with suppress(DrillError):
        assert len(set(map(len, read_table(Path(), "t.csv").columns.values()))) <= 1


@pytest.mark.parametrize("name", SOURCES)
@given(data=st.data())
def test_importers(name, data):
    with suppress(DrillError):
        # Damage can widen a tolerance, which is then rightly imported and rightly warned of.
        import_sample(
            name, data.draw(corrupt_text(SOURCES[name], STRUCTURE)), may_be_guessable=True
        )


CELLS = [["front", "back"], ["Mean?", 2.5], ["SD?", "spread"]]
PACKAGES = {
    "xlsx": lambda: write_xlsx(CELLS),
    "ods": lambda: write_ods("".join(map(build_ods_row, CELLS))),
    "qti": lambda: write_qti_package(QTI_QUIZ),
}
XML_VALUES = "¦0¦-1¦1e999¦99999999999¦nan¦x¦²¦Yes¦Add¦Multiple¦r¦A9¦{s}¦{=¦[[¦../¦*"


@st.composite
def mutate_xml(draw, valid_text):
    """Draw well-formed XML with wrong values or structure, so that the reader gets past the
    parser.
    """
    root = ElementTree.fromstring(valid_text)
    for _ in range(draw(st.integers(1, 3))):
        element, other = (draw(st.sampled_from(list(root.iter()))) for _ in range(2))
        value = draw(st.sampled_from(XML_VALUES.split("¦")))
        match draw(st.integers(0, 3)):
            case 0:
                element.text = value
            case 1 if element.attrib:
                element.set(draw(st.sampled_from(element.keys())), value)
            case 2 if len(element):
                element.remove(draw(st.sampled_from(list(element))))
            case _:
                element.append(deepcopy(other))
    return ElementTree.tostring(root, "unicode")


@pytest.mark.parametrize("name", ["calculated.xml", "words.xml", "qti.xml"])
@given(data=st.data())
def test_rearranged_xml(name, data):
    with suppress(DrillError):
        import_sample(name, data.draw(mutate_xml(SOURCES[name])), may_be_guessable=True)


@pytest.mark.parametrize("file_format", PACKAGES)
@given(data=st.data())
def test_packages(file_format, data):
    file = Path(PACKAGES[file_format]())
    if data.draw(st.booleans()):
        members = read_zip_members(file)
        name = data.draw(st.sampled_from([item for item in members if item.endswith(".xml")]))
        write_zip(file, members | {name: data.draw(mutate_xml(members[name]))})
    else:
        content = bytearray(file.read_bytes())
        content[data.draw(st.integers(0, 10**5)) % len(content)] = data.draw(st.integers(0, 255))
        file.write_bytes(content)
    with suppress(DrillError):
        import_sample(file)
