import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from drill.core.errors import DiagnosticsError
from drill.library import index
from drill.library.catalogue import list_bank_files
from drill.library.library import Library
from tests.support import write_bank

FIRST_QUESTION = "- {id: q, type: text, prompt: One, accept: a}"


def open_test_library():
    return Library(list_bank_files([Path()]), Path("index"))


def test_a_broken_bank_is_reported_and_the_others_work():
    write_bank(FIRST_QUESTION, "good")
    write_bank("- {id: q, type: txt}", "bad")
    for library in (open_test_library(), open_test_library()):
        assert list(library.types) == ["good/q"]
        assert [(problem.file, problem.line) for problem in library.diagnostics] == [
            ("bad.yaml", 4)
        ]


def test_teaching_order_is_file_name_then_position():
    write_bank(f"{FIRST_QUESTION.replace('q,', 'z,')}\n{FIRST_QUESTION}", "2")
    write_bank(FIRST_QUESTION, "1")
    assert list(open_test_library().types) == ["1/q", "2/z", "2/q"]


@pytest.mark.parametrize("grain", [index.TIMESTAMP_RESOLUTION_SECONDS, -1])
def test_an_edit_that_keeps_size_and_time_is_noticed(grain, monkeypatch):
    monkeypatch.setattr(index, "TIMESTAMP_RESOLUTION_SECONDS", grain)
    file = write_bank(FIRST_QUESTION)
    before = file.stat()
    assert open_test_library().get_question("b/q")[0].prompt == "One"
    write_bank(FIRST_QUESTION.replace("One", "Two"))
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert open_test_library().get_question("b/q")[0].prompt == "Two"


def test_an_unchanged_bank_is_not_parsed_again(monkeypatch):
    write_bank(FIRST_QUESTION)
    open_test_library()
    monkeypatch.delattr("drill.bank.loader.load_file")
    assert open_test_library().build_variant("b/q", 0).parts[0].accept == ["a"]


def test_a_damaged_index_is_replaced():
    write_bank(FIRST_QUESTION)
    Path("index").write_bytes(b"rubbish" * 1000)
    assert list(open_test_library().types) == list(open_test_library().types) == ["b/q"]


@pytest.mark.parametrize(
    ("second", "name", "cause"),
    [
        (FIRST_QUESTION, "a", "already the id"),
        (FIRST_QUESTION.replace("}", ", was: a/q}"), "c", "still a question"),
        (FIRST_QUESTION.replace("}", ", was: a/old}"), "c", "claimed by `a/q` too"),
    ],
)
def test_clashes_between_banks(second, name, cause):
    write_bank(FIRST_QUESTION.replace("}", ", was: old}"), "a")
    Path("z.yaml").write_text(f"bank: {name}\ntitle: T\nquestions:\n  {second}")
    library = open_test_library()
    assert list(library.types) == ["a/q"]
    assert (library.diagnostics[0].file, cause in library.diagnostics[0].message) == (
        "z.yaml",
        True,
    )


def test_a_broken_formula_is_placed_when_its_question_is_built():
    write_bank(
        "- id: q\n  type: numeric\n  prompt: |\n    A\n    {{ nn }}\n  let: {n: 1}\n  answer: sqr(n)"
    )
    with pytest.raises(DiagnosticsError) as caught:
        open_test_library().build_variant("b/q", 0)
    assert [(problem.line, problem.question) for problem in caught.value.diagnostics] == [
        (8, "q"),
        (10, "q"),
    ]


def test_search_looks_at_ids_tags_and_prose_but_not_at_field_names():
    other = "- {id: r, type: choice, tags: Ünit, prompt: A type I error, choices: [{text: Lure, correct: true}, B]}"
    write_bank(f"{FIRST_QUESTION}\n{other}")
    matches = {
        word: open_test_library().search([word])
        for word in ("type", "LURE", "ünit", "b/q", "accept", "true")
    }
    assert matches == {
        "type": ["b/r"],
        "LURE": ["b/r"],
        "ünit": ["b/r"],
        "b/q": ["b/q"],
        "accept": [],
        "true": [],
    }


def test_an_index_of_another_version_is_started_afresh(monkeypatch):
    write_bank(FIRST_QUESTION)
    with closing(sqlite3.connect("index")) as old:
        old.execute("create table files (path text)")
    assert open_test_library().types == {"b/q": "text"}
    monkeypatch.delattr("drill.bank.loader.load_file")
    assert open_test_library().types == {"b/q": "text"}


def test_a_bank_full_of_cycles_is_blamed_once():
    lessons = "".join(f"\n  - {{id: l{n}, title: T, text: W, needs: [l{n}]}}" for n in range(50))
    library = Library([write_bank(FIRST_QUESTION, extra_fields=f"lessons:{lessons}")])
    [problem] = library.diagnostics
    assert "need each other" in str(problem)
    assert not library.banks
