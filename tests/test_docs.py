"""The docs' examples run, and the generated pages are current."""

import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from drill.formula.display import format_preview
from drill.formula.scope import Scope
from scripts import reference
from tests.support import ROOT, write_bank

pytestmark = pytest.mark.slow

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def find_code_blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def test_the_tutorial_works_step_by_step(drill):
    for language, code in find_code_blocks("tutorial.md"):
        if language == "yaml":
            with Path("mine.yaml").open("a", encoding="utf-8") as bank:
                bank.write(code)
        for command in code.splitlines() if language == "sh" else ():
            result = drill(*shlex.split(command)[1:], typed="?\n")
            assert result.status == 0, result.err
            assert bool(result.out) == (command.split()[1] not in ("check", "add")), result.out
    assert len(drill("list", "mine", "--json").rows) == 3


def test_the_importing_examples_work(drill):
    examples = dict(find_code_blocks("importing.md"))
    Path("cards.csv").write_text(examples["csv"], encoding="utf-8")
    for command in examples["sh"].splitlines():
        assert drill(*shlex.split(command)[1:]).status == 0
    assert len(drill("list", "cards", "--json").rows) == 2
    Path("deck.md").write_text(examples["markdown"], encoding="utf-8")
    assert "Imported 3 questions" in drill("import", "deck.md", "-o", "deck.yaml").err


def test_the_publishing_commands_work(drill):
    files = {"yaml": "midterm.yaml", "csv": "roster.csv"}
    for language, code in find_code_blocks("publishing.md"):
        if language in files:
            Path(files[language]).write_text(code, encoding="utf-8")
        for command in code.splitlines() if language == "sh" else ():
            result = drill(*shlex.split(command)[1:])
            assert result.status == 0, result.err
    assert Path("named.html").read_text("utf-8").count("<article>") == 3


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_term_can_be_taught_step_by_step(drill, monkeypatch):
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "t")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "t@example.org")
    monkeypatch.setenv("DRILL_NOW", "2027-03-01T09:00")
    Path("stats101").mkdir()
    for language, code in find_code_blocks("teaching.md"):
        if language == "yaml":
            Path("stats101", f"{code.split()[1]}.yaml").write_text(code, encoding="utf-8")
            continue
        if language == "toml":
            Path("stats101", "course.toml").write_text(code, encoding="utf-8")
            continue
        for program, *arguments in map(shlex.split, code.splitlines()):
            if program == "git":
                subprocess.run([program, *arguments], check=True, capture_output=True)
            else:
                result = drill(*arguments, typed="?\n" * 4)
                assert result.status == 0, result.err
    assert "Student 17" in Path("grades.csv").read_text("utf-8")
    assert "Homework 1" in Path("exam.html").read_text("utf-8")


@pytest.mark.parametrize("page", ["formulas.md", "procedures.md"])
def test_formulas_have_the_values_shown(page):
    examples = [code for _, code in find_code_blocks(page) if " → " in code]
    assert examples
    for code in examples:
        scope = Scope()
        for line in code.splitlines():
            formula, arrow, expected = line.partition(" → ")
            if arrow:
                assert format_preview(scope.evaluate(formula), figures=4) == expected, formula
            else:
                name, _, formula = line.partition(" = ")
                scope.names[name] = scope.evaluate(formula)


def test_the_questions_about_procedures_pass_the_check(drill):
    questions = "".join(
        code for language, code in find_code_blocks("procedures.md") if language == "yaml"
    )
    result = drill("check", write_bank(questions), "--json")
    assert (result.status, result.rows) == (0, [])


def test_the_python_example_runs():
    [(_, code)] = find_code_blocks("scripting.md")
    names = {}
    exec(code, names)
    assert names["low"] < names["high"]


def test_the_reference_is_current():
    for file, text in reference.render_pages():
        assert file.read_text("utf-8") == text, "Run `python -m scripts.reference`."


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^.*pytest.*$", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert command in (ROOT / ".ci" / "run").read_text("utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([\w./-]+)(?:#[\w-]+)?\)", page.read_text("utf-8")):
        assert (page.parent / target).exists()
