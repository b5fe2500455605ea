from pathlib import Path

import pytest

from drill.bank.loader import load_file, load_text
from tests.support import EXAMPLE, create_bank_text

NUMERIC_QUESTION = "- id: q\n  type: numeric\n  prompt: Well?\n  answer: 1\n"


def load_question(fields):
    load_result = load_text(create_bank_text(fields), "b.yaml")
    assert not load_result.diagnostics
    return load_result.bank.questions[0]


def test_the_example_loads_unchanged():
    load_result = load_file(EXAMPLE)
    assert (load_result.diagnostics, len(load_result.bank.questions)) == ([], 7)


def test_scalars_stay_as_typed():
    choices = load_question(
        "- {id: q, type: choice, prompt: P, choices: [No, 0.10, 1:30, null, ~]}"
    ).choices
    assert [choice.text for choice in choices] == ["No", "0.10", "1:30", "null", "~"]


def test_a_bracketed_formula_survives_its_commas():
    entry = load_question(
        NUMERIC_QUESTION.replace("1", "[m - 2*se, max(a, b)]").replace("Well", "é𝒳")
        + "  require: [max(a, b) > 1, c]"
    )
    assert (entry.answer, entry.require) == ("[m - 2*se, max(a, b)]", ["max(a, b) > 1", "c"])


@pytest.mark.parametrize(
    ("line", "expected_fix"),
    [
        ("solution: {{ n }} users", "solution: '{{ n }} users'"),
        ("solution: {{ n }}", "solution: '{{ n }}'"),
        ("unit: %", "unit: '%'"),
        ("solution: H0: none", "solution: 'H0: none'"),
        ("solution: item #1", "'item #1'"),
        (r'solution: "$\theta$"', r"'$\theta$'"),
        (r'solution: "$\sigma$"', r"'$\sigma$'"),
        ("solution: *very* true", "'*very* true'"),
        ("tags: [1,000]", "1000"),
        ("answer: 2", "repeated"),
        ("solutoin: x", "Did you mean `solution`"),
        ("lesson: none", "no lesson called"),
        ("decimals: nan", "whole number"),
        ("kind: z", "'statistic'"),
        ("let: {lambda: 1}", "reserved"),
        ("solution: !!python/object/apply:os.getcwd []", "data only"),
    ],
)
def test_an_error_gives_its_line_question_and_fix(line, expected_fix):
    [diagnostic] = load_text(create_bank_text(f"{NUMERIC_QUESTION}  {line}"), "b.yaml").errors
    assert (diagnostic.file, diagnostic.line, diagnostic.question) == ("b.yaml", 8, "q")
    assert expected_fix in diagnostic.message


def test_all_errors_are_listed():
    text = create_bank_text(
        f"{NUMERIC_QUESTION}  unit: %\n{NUMERIC_QUESTION}  hint: x\n- id: r\n  type: nope"
    )
    assert [diagnostic.line for diagnostic in load_text(text, "b").errors] == [8, 9, 13, 15]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: ("\ufeff" + text).encode(),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: ("# Week 1\n\n---\n" + text.replace("\n  - id", "\n\n\n  - id")).encode(),
        lambda text: (
            text.replace("prompt:", "Prompt:").replace("type: open", "TYPE: Open").encode()
        ),
    ],
)
def test_a_bank_as_people_save_it(encode):
    Path("b.yaml").write_bytes(encode(EXAMPLE.read_text("utf-8")))
    saved_bank, original_bank = (load_file(file).bank for file in (Path("b.yaml"), EXAMPLE))
    assert [entry.prompt.strip() for entry in saved_bank.questions] == [
        entry.prompt.strip() for entry in original_bank.questions
    ]


ALIAS_BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40)
)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"just words", "not a bank"),
        (b"just #words", "not a bank"),
        ("title: café".encode("cp1252"), "UTF-8"),
        (b"title: a\x1b[2J", "control character"),
        (b"[" * 100_000, "nested more than"),
        (ALIAS_BOMB.encode(), "aliases"),
        (b"bank: a\n---\nbank: b\n", "one bank"),
        (b"bank: a\nquestions:\n\t- id: x", "not tabs"),
        (b"bank: a\ntitle: t\nformat: 2\nquestions: []", "Upgrade drill"),
        (b"bank: a\ntitle: t\ntables: {t: ../x.csv}\nquestions: []", "outside the bank's folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_bank_names_the_cause(content, cause):
    Path("b.yaml").write_bytes(content)
    assert cause in load_file(Path("b.yaml")).errors[0].message


def test_an_oversized_bank_is_refused_unread():
    with Path("b.yaml").open("wb") as file:
        file.truncate(65 * 2**20)
    assert "at most 64 MB" in load_file(Path("b.yaml")).errors[0].message
