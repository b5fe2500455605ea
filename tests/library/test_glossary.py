from contextlib import closing

import pytest

from drill.authoring.preview import BankWatcher, render_item
from drill.document.plain import render_plain_text
from drill.library.glossary import find_terms, find_terms_in_text, list_terms, render_terms
from drill.library.library import Library
from tests.support import GLOSSARY, create_text_question, write_bank


@pytest.fixture
def library():
    with closing(Library([GLOSSARY])) as library:
        yield library


def list_names(terms):
    return [term.names[0] for term in terms]


def test_terms_are_alphabetical_and_keep_their_case(library):
    assert [(term.name, term.lesson_id) for term in list_terms(library)][-3:] == [
        ("Šidák's correction", "g/testing"),
        ("standard error (SE)", "g/spread"),
        ("Type", "g/spread"),
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("ERRORS", ["error", "standard error"]),
        ("se", ["standard error"]),
        ("pvalue", ["p-value"]),
        ("P values", ["p-value"]),
        ("null hypotheses", ["null hypothesis"]),
        ("biases", ["bias"]),
        ("sidak", ["Šidák's correction"]),
        ("stand err", ["standard error"]),
        ("standerd eror", ["standard error"]),
        ("hypothisis", ["null hypothesis"]),
        ("bais", ["bias"]),
        ("lean", ["bias"]),
        ("kurtosis", []),
        (" - ", []),
    ],
)
def test_a_query_finds_terms_best_first(library, query, expected):
    assert list_names(find_terms(library, query)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Give the p-values and standard errors.", ["p-value", "standard error"]),
        ("The SE, or the error, or the SE.", ["standard error", "error"]),
        ("The OR is unbiased.", ["odds ratio"]),
        ("", []),
    ],
)
def test_terms_are_found_in_a_prompt(library, text, expected):
    assert list_names(find_terms_in_text(library, text)) == expected


def test_a_term_is_rendered_with_its_maths(library):
    text = render_plain_text(render_terms(find_terms(library, "SE")))
    assert text == "standard error (SE): The SD of an estimate, σ/√n for a mean."


def test_the_preview_shows_terms_and_formulas():
    watcher = BankWatcher(GLOSSARY)
    watcher.reload()
    text = render_plain_text(render_item(watcher.items[-2], 1))
    assert text.endswith("bias: The mean error, or lean.\n\nFormulas\n\nSE of a mean: σ/√n")


def test_a_valid_glossary_passes_the_check(drill):
    result = drill("check", GLOSSARY)
    assert result.status == 0
    assert "warning:" not in result.out + result.err


@pytest.mark.parametrize(
    ("fields", "expected_status", "expected_message"),
    [
        (r"terms: {a: '$\nosuch$'}", 1, "cannot be drawn"),
        (r"formulas: {a: '\frac{1'}", 1, "cannot be drawn"),
        ("formulas: {a: '$x$ and $y$'}", 1, "no `$` inside it"),
        ("formulas: {a: '$ $'}", 1, "This formula is empty"),
        ("terms: {a: ''}", 1, "`a` is empty"),
        ("terms: {a: '  '}", 1, "`a` is empty"),
        ("terms: {' ': b}", 1, "empty name"),
        (f"terms: {{{'a' * 101}: b}}", 1, "at most 100 characters"),
        (f"terms: {{a: {'b' * 2001}}}", 1, "at most 2,000 characters"),
        ("terms: {a: b, a: c}", 1, "`a` is repeated"),
        ("terms: [a, b]", 1, "each written `name: value`"),
        ("terms: {a: '![b](c.png)'}", 1, "cannot show images"),
        ("terms: {z-score: b, Z scores: c}", 0, "already defines `z-score`"),
        ("terms: {a: 'It is {{ 1 + 1 }}.'}", 0, "`{{ }}` is not evaluated"),
        ("formulas: {a: 'x = {{ n }}'}", 0, "`{{ }}` is not evaluated"),
        ("terms: {'±': b}", 0, "no letter or digit"),
    ],
)
def test_the_check_locates_a_bad_entry(drill, fields, expected_status, expected_message):
    lessons = f"lessons:\n- id: l\n  title: T\n  text: X\n  {fields}"
    result = drill("check", write_bank(create_text_question("q"), extra_fields=lessons))
    output = result.out + result.err
    assert result.status == expected_status
    assert expected_message in output
    assert "b.yaml:9" in output
