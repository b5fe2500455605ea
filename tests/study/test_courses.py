"""Courses distributed through git, tested with local repositories."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from drill.core.git import parse_git_url, redact_credentials
from drill.core.settings import update_settings
from drill.library import selection
from tests.support import count_reviews, create_bank_text, create_text_question, write_bank

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("git"), reason="needs git")]
REPOSITORY = Path("stats101")


def run_git(*arguments):
    identity = ["-c", "user.name=t", "-c", "user.email=t@example.org"]
    subprocess.run(
        ["git", "-C", REPOSITORY, *identity, *arguments], check=True, capture_output=True
    )


def commit_version(questions=None):
    if questions:
        write_bank(questions, directory=REPOSITORY)
    run_git("add", "--all")
    run_git("commit", "--message=A version")


@pytest.fixture
def course_url(drill):
    REPOSITORY.mkdir()
    run_git("init")
    commit_version(create_text_question("old"))
    return REPOSITORY.resolve().as_uri()


def get_question_counts(drill):
    banks = map(json.loads, drill("banks", "--json").out.splitlines())
    return {bank["id"]: bank["questions"] for bank in banks if bank["in_use"]}


def test_changes_arrive_only_when_asked_for_and_history_follows_them(drill, course_url):
    assert drill("add", course_url, "--only").status == 0
    drill("study", typed="a\n")
    commit_version(f"{create_text_question('new', 'was: old')}\n{create_text_question('more')}")
    assert get_question_counts(drill) == {"b": 1}
    assert "stats101 is updated" in drill("update").err
    assert "up to date" in drill("update").err
    assert json.loads(drill("due", "--json").out)["queue"] == ["b/more"]
    assert len(count_reviews(drill)) == 1
    assert drill("remove", course_url).status == 0
    assert get_question_counts(drill) == {}


INVALID_FILES = {
    "b.yaml": "bank: b\ntitle: B\nquestions: [{id: q, type: numeric, prompt: P, answer: nothing}]",
    "typo.yaml": "bank: c\ntitel: C",
    "clash.yaml": create_bank_text(create_text_question("slope-meaning"), "regression"),
    "week.yaml": "assignment: w\ntitle: W\nquestions: [b/gone]",
}


@pytest.mark.parametrize("name", INVALID_FILES)
def test_a_broken_version_leaves_the_last_good_one(drill, course_url, home, name):
    drill("add", course_url)
    original_banks = get_question_counts(drill)
    (REPOSITORY / name).write_text(INVALID_FILES[name])
    commit_version()
    result = drill("update")
    assert (result.status, f"\n{name}:" in result.err) == (1, True)
    assert get_question_counts(drill) == original_banks
    assert drill("show", "b/old").status == 0
    assert len(list(home.courses.iterdir())) == 1


def test_a_repository_that_has_gone_leaves_the_last_version(drill, course_url):
    drill("add", course_url)
    REPOSITORY.rename("elsewhere")
    assert drill("update").status == 1
    assert drill("show", "b/old").status == 0


def test_links_and_submodules_are_not_followed(drill, course_url, home):
    private_file = write_bank(create_text_question("secret"), name="private").resolve()
    (REPOSITORY / "link.yaml").symlink_to(private_file)
    modules = f'[submodule "inner"]\npath = inner\nurl = {course_url}\n'
    (REPOSITORY / ".gitmodules").write_text(modules)
    run_git("add", "--all")
    run_git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},inner")
    run_git("commit", "--message=Links")
    assert drill("add", course_url, "--only").status == 0
    assert [file.name for file in home.courses.rglob("*.yaml")] == ["b.yaml"]


@pytest.mark.parametrize("scheme", ["ext::true ", "git://", "http://", "ftp://", "file::"])
def test_other_url_schemes_are_rejected_before_git_runs(drill, monkeypatch, scheme):
    monkeypatch.setenv("PATH", "")
    result = drill("add", f"{scheme}example.invalid/x.git")
    assert (result.status, "Give an https, ssh or local address" in result.err) == (1, True)


def test_repository_urls_are_recognised(course_url):
    run_git("clone", "--bare", ".", "../bare.git")
    for name in (
        "https://example.invalid/a",
        "git@example.invalid:a.git",
        "ssh://example.invalid/a",
    ):
        assert parse_git_url(name) == name
    assert parse_git_url("bare.git") == str(Path("bare.git").resolve())
    assert parse_git_url(str(REPOSITORY)) is parse_git_url("course") is None
    assert (
        redact_credentials("no https://me:pw@example.invalid/a") == "no https://example.invalid/a"
    )


def test_a_removed_course_stays_removed_when_it_gains_a_bank(drill, home, monkeypatch):
    first_banks = selection.ORIGINAL_BANK_IDS - {"anscombe"}
    for module in ("library.selection", "workspace.banks"):
        monkeypatch.setattr(f"drill.{module}.ORIGINAL_BANK_IDS", first_banks)
    home.create()
    update_settings(home.settings, removed=sorted(first_banks))
    assert get_question_counts(drill) == {}
    drill("add", "anscombe")
    assert list(get_question_counts(drill)) == ["anscombe"]
    drill("remove", "course")
    drill("add", "tests")
    assert list(get_question_counts(drill)) == ["tests"]
    drill("add", "course")
    assert get_question_counts(drill).keys() >= {*first_banks, "anscombe"}


def test_an_update_reports_new_assignments_and_new_dates(drill, course_url):
    drill("add", course_url)
    homework = "assignment: hw\ntitle: Homework\nquestions: [b/old]\ndue: 2027-03-0"
    (REPOSITORY / "hw.yaml").write_text(f"{homework}8")
    commit_version()
    assert "`drill update` fetches it" in drill("quiz", "hw").err
    assert "New assignment: Homework, due Mon 8 Mar." in drill("update").err
    assert "Homework" not in drill("update").err
    (REPOSITORY / "hw.yaml").write_text(f"{homework}9")
    commit_version()
    assert "New dates: Homework, due Tue 9 Mar." in drill("update").err


@pytest.mark.parametrize("has_digests", [True, False], ids=["current", "fetched by 0.2.0"])
def test_an_update_keeps_a_copy_of_each_edit(drill, course_url, home, monkeypatch, has_digests):
    write_bank(create_text_question("q"), "unedited", directory=REPOSITORY)
    commit_version()
    drill("add", course_url)
    [directory] = home.courses.iterdir()
    if not has_digests:
        (directory / "digests.json").unlink()
    monkeypatch.setenv("VISUAL", "sed -i.bak s/Say/Note/")
    assert "keeps a copy" in drill("edit", "b/old").err
    write_bank(create_text_question("changed"), "unedited", directory=REPOSITORY)
    commit_version()
    copy = directory / "edits-1" / "b.yaml"
    assert f"It is kept as {copy}." in drill("update").err
    assert "Note" in copy.read_text()
    assert not copy.with_name("unedited.yaml").exists()
    commit_version(create_text_question("new"))
    assert "kept as" not in drill("update").err
    assert copy.exists()


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copytree])
def test_courses_follow_a_home_to_its_new_path(drill, course_url, home, monkeypatch, transfer):
    drill("add", course_url, "--only")
    transfer(home.directory, "new-home")
    monkeypatch.setenv("DRILL_HOME", "new-home")
    commit_version(f"{create_text_question('old')}\n{create_text_question('new')}")
    assert "stats101 is updated" in drill("update").err
    assert get_question_counts(drill) == {"b": 2}
