"""`drill edit`, with a script in place of the editor."""

import shlex
import sys
from contextlib import closing
from pathlib import Path

import pytest

from drill.workspace.cards import add_card
from drill.workspace.editor import build_editor_command, can_edit, edit_question
from tests.support import create_text_question, open_workspace, write_bank

QUESTIONS = (
    f"{create_text_question('first')}\n- id: second\n  type: numeric\n  prompt: Old\n  answer: 1"
)


@pytest.fixture
def install_editor(monkeypatch):
    """A function that installs a fake vim to replace text, and returns its arguments file."""

    def install_script(old_text, new_text):
        Path("vim").write_text(
            f"#!{sys.executable}\nimport sys, pathlib\n"
            "pathlib.Path('arguments').write_text(' '.join(sys.argv[1:]))\n"
            f"file = pathlib.Path(sys.argv[-1])\n"
            f"file.write_text(file.read_text().replace({old_text!r}, {new_text!r}))\n"
        )
        Path("vim").chmod(0o755)
        monkeypatch.setenv("VISUAL", shlex.quote(str(Path("vim").absolute())))
        monkeypatch.setenv("EDITOR", "not-this-one")
        return Path("arguments")

    return install_script


@pytest.mark.parametrize(
    ("editor", "command"),
    [
        ("/usr/bin/vim", "/usr/bin/vim +7 FILE"),
        ("nano", "nano +7 FILE"),
        ("emacs -nw", "emacs -nw +7 FILE"),
        ("code", "code --wait --goto FILE:7"),
        ("'/my apps/subl' -n", "'/my apps/subl' -n --wait FILE:7"),
        ("unknown; $(x)", "'unknown;' '$(x)' FILE"),
    ],
)
def test_each_editor_gets_the_line_in_its_own_syntax(editor, command):
    file = Path("-a {line} $b.yaml")
    expected = [argument.replace("FILE", str(file.absolute())) for argument in shlex.split(command)]
    assert build_editor_command(editor, file, 7) == expected


@pytest.mark.slow
def test_a_question_opens_at_its_line_and_the_change_is_loaded(
    drill, install_editor, home, calendar
):
    bank = write_bank(QUESTIONS)
    arguments = install_editor("Old", "New")
    drill("add", bank)
    with closing(open_workspace(home, calendar)) as workspace:
        built_in = next(iter(workspace.library.types))
        card = add_card(workspace, "A", "B")
        ids = ["b/second", card, built_in, "b/gone"]
        assert [can_edit(workspace, question_id) for question_id in ids] == [
            True,
            True,
            False,
            False,
        ]
        edit_question(workspace, "b/second")
        assert workspace.library.build_variant("b/second", 0).prompt == ("New",)
    assert arguments.read_text() == f"+5 {bank.resolve()}"
    assert "Flag it instead" in drill("edit", built_in).err


@pytest.mark.slow
@pytest.mark.parametrize(("invalid_yaml", "line"), [("answer: nope(1)", 5), ("anwser: 1", 8)])
@pytest.mark.parametrize("name", ["b/second", "second"])
def test_an_error_is_reported_and_the_same_command_fixes_it(
    drill, install_editor, invalid_yaml, line, name
):
    bank = write_bank(QUESTIONS)
    install_editor("answer: 1", invalid_yaml)
    result = drill("edit", name, "--bank", bank)
    assert result.status == 1
    assert "now has an error" in result.err
    assert "b.yaml:8" in result.err
    arguments = install_editor(invalid_yaml, "answer: 1")
    assert drill("edit", name, "--bank", bank).status == 0
    assert arguments.read_text().startswith(f"+{line} ")


@pytest.mark.slow
def test_a_card_is_edited_as_its_two_sides(drill, install_editor):
    card = drill("card", "Old front", "Old back", "--json").rows[0]["id"]
    install_editor("Old", "New\n---\n{{")
    assert drill("edit", card).status == 0
    install_editor("The front is above", "")
    assert "unchanged" in drill("edit", card).err
    [row] = drill("card", "--list", "--json").rows
    assert (row["front"], row["back"]) == ("New\n---\n{{ front", "New\n---\n{{ back")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "expected_message"),
    [
        ("no-such-editor", "Cannot run"),
        ("'vim", "Cannot read"),
        ("false", "status 1"),
    ],
)
def test_an_editor_that_fails_is_named(drill, monkeypatch, command, expected_message):
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", command)
    assert expected_message in drill("edit", "first", "--bank", write_bank(QUESTIONS)).err


@pytest.mark.slow
def test_a_default_editor_is_used_if_one_is_installed(drill, install_editor, monkeypatch, tmp_path):
    bank = write_bank(QUESTIONS)
    install_editor("Old", "New")
    monkeypatch.delenv("VISUAL")
    monkeypatch.delenv("EDITOR")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "No editor was found" in drill("edit", "first", "--bank", bank).err
    Path("vim").rename("nano")
    assert drill("edit", "first", "--bank", bank).status == 0
    assert "prompt: New" in bank.read_text()


@pytest.mark.slow
@pytest.mark.parametrize("command", ["false", "true"], ids=["fails", "returns at once"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_card_s_draft_is_kept_and_resumed(drill, home, monkeypatch, command, encoding):
    card = drill("card", "Front", "Back", "--json").rows[0]["id"]
    monkeypatch.setenv("VISUAL", command)
    result = drill("edit", card)
    [draft] = home.drafts.glob("*.txt")
    assert str(draft) in result.err
    draft.write_text(draft.read_text().replace("Back", "Réponse"), encoding, newline="\r\n")
    drill("card", "--edit", card, "New front", "Back")
    monkeypatch.setenv("VISUAL", "true")
    assert "draft is saved. The editor returned at once" in drill("edit", card).err
    assert drill("card", "--list").out == f"{card}  New front → Réponse\n"
    monkeypatch.setenv("VISUAL", "sed -i s/New/Final/")
    assert drill("edit", card).err == ""
    assert drill("card", "--list").out == f"{card}  Final front → Réponse\n"
    assert list(home.drafts.iterdir()) == []
