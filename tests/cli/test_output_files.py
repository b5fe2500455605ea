"""Without --force, drill replaces only its own earlier output of the same kind."""

import os
from pathlib import Path

import pytest

from tests.support import CHOICE, EXAMPLE, create_text_question, record_answer, write_bank

pytestmark = pytest.mark.slow

OUTPUT_COMMANDS = {
    "export csv": ("export", "--format", "csv"),
    "export jsonl": ("export", "--format", "jsonl"),
    "export html": ("export", "--format", "html"),
    "worksheet": ("publish", "b.yaml", "--format", "html"),
    "moodle": ("publish", "b.yaml", "--format", "moodle"),
    "qti": ("publish", "b.yaml", "--format", "qti"),
    "class text": ("class", "me.jsonl"),
    "class json": ("class", "me.jsonl", "--json"),
    "class csv": ("class", "me.jsonl", "--format", "csv"),
    "class html": ("class", "me.jsonl", "--format", "html"),
}


@pytest.fixture(autouse=True)
def input_files(drill):
    Path("t.csv").write_text("x\n1\n")
    write_bank(create_text_question("q"), extra_fields="tables: {t: t.csv}")
    record_answer(drill, CHOICE)
    drill("export", "-o", "me.jsonl")


@pytest.mark.parametrize("name", OUTPUT_COMMANDS)
def test_only_output_of_the_same_kind_is_replaced(drill, name):
    assert drill(*OUTPUT_COMMANDS[name], "-o", "out").status == 0
    original = Path("out").read_bytes()
    for other in OUTPUT_COMMANDS.keys() - {name}:
        result = drill(*OUTPUT_COMMANDS[other], "-o", "out")
        assert (result.status, "--force" in result.err) == (1, True), other
    assert Path("out").read_bytes() == original
    assert drill(*OUTPUT_COMMANDS[name], "-o", "out").status == 0


@pytest.mark.parametrize("name", OUTPUT_COMMANDS)
def test_other_files_need_force_and_keep_their_permissions(drill, name):
    file = Path("notes")
    file.write_text("My notes")
    file.chmod(0o640)
    assert (drill(*OUTPUT_COMMANDS[name], "-o", file).status, file.read_text()) == (1, "My notes")
    assert drill(*OUTPUT_COMMANDS[name], "-o", file, "--force").status == 0
    assert b"My notes" not in file.read_bytes()
    assert os.name != "posix" or file.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "command",
    [
        ("export", "-o", "b.yaml"),
        ("export", "--bank", "b.yaml", "-o", "b.yaml", "--force"),
        ("publish", "b.yaml", "-o", "b.yaml", "--force"),
        ("publish", "b.yaml", "-o", "t.csv", "--force"),
        ("class", "me.jsonl", "-o", "me.jsonl", "--force"),
        ("export", "-o", "home/settings.toml", "--force"),
        ("export", "-o", "home/progress.db-wal", "--force"),
        ("export", "-o", "home/backups/x", "--force"),
        ("publish", "b.yaml", "-o", "x.pdf", "--format", "html", "--force"),
        ("publish", "b.yaml", "-o", "x.csv"),
        ("publish", "b.yaml", "-o", "x.zip", "--format", "html", "--force"),
        ("export", "-o", "x.xlsx"),
        ("class", "me.jsonl", "-o", "x.PDF"),
        ("import", "t.csv", "-o", "t.csv", "--force"),
    ],
)
def test_what_is_always_refused(drill, command):
    original = {file: file.read_bytes() for file in Path().glob("*.*")}
    assert drill(*command).status == 1
    assert {file: file.read_bytes() for file in Path().glob("*.*")} == original


@pytest.mark.parametrize(
    ("command", "companion"),
    [(("publish", "b.yaml", "-o", "s.html"), "s-key.html"), (("new", "s"), "drill.schema.json")],
)
def test_a_second_file_is_checked_before_the_first_is_written(drill, command, companion):
    Path(companion).write_text("Mine")
    assert drill(*command).status == 1
    assert (Path(companion).read_text(), list(Path().glob("s.*"))) == ("Mine", [])


def test_a_worksheet_on_stdout_writes_no_file(drill):
    original = set(Path().iterdir())
    result = drill("publish", "b.yaml", "-o", "-")
    assert (result.out.count("<article>"), "No answer key" in result.err) == (1, True)
    assert set(Path().iterdir()) == original


@pytest.mark.parametrize("file", ["a.jsonl", "a.csv", "a.html"])
def test_an_export_is_replaced_only_if_nothing_is_lost(drill, monkeypatch, file):
    for _ in range(2):
        record_answer(drill, CHOICE)
        assert drill("export", "-o", file).status == 0
    original_bytes = Path(file).read_bytes()
    assert drill("export", "--bank", "b.yaml", "-o", file).status == 1
    monkeypatch.setenv("DRILL_HOME", "empty")
    result = drill("export", "-o", file, "--bank", EXAMPLE)
    assert (result.status, "holds 3 " in result.err, Path(file).read_bytes()) == (
        1,
        True,
        original_bytes,
    )
    assert drill("export", "-o", file, "--force").status == 0


@pytest.mark.parametrize("command", ["new", "export -o", "class me.jsonl -o", "publish tests -o"])
def test_force_does_not_replace_a_bank_in_use(drill, command):
    bank = write_bank(create_text_question("q"), "used", directory=Path())
    drill("add", bank)
    original = bank.read_text()
    result = drill(*command.split(), bank, "--force")
    assert (result.status, bank.read_text()) == (1, original)
    assert "that you use" in result.err


def test_a_bank_in_use_can_be_imported_again(drill):
    Path("deck.csv").write_text("front,back\nWhy,So\n")
    drill("import", "deck.csv", "-o", "deck.yaml")
    drill("add", "deck.yaml")
    assert drill("import", "deck.csv", "-o", "deck.yaml", "--force").status == 0
