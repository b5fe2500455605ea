"""An export of some banks or topics holds nothing else."""

import getpass
from pathlib import Path

import pytest

from drill.study.session import Session
from tests.support import (
    answer_question,
    count_reviews,
    create_text_question,
    export_events,
    open_workspace,
    parse_events,
    record_answer,
    review_question,
    submit_wrong_answers,
    write_bank,
)

CLASS_QUESTIONS = (
    f"{create_text_question('q', 'tags: one')}\n{create_text_question('r', 'tags: two')}"
)


@pytest.fixture
def student(drill, home, calendar):
    """A workspace with answers in a class's bank, and in a private bank that is now removed."""
    private_question = "- {id: q, type: open, prompt: Secret prompt, answer: A, tags: one}"
    drill("add", write_bank(CLASS_QUESTIONS, "class"), write_bank(private_question, "diary"))
    workspace = open_workspace(home, calendar)
    session = Session(workspace, ["diary/q", "class/q", "class/r"])
    answer_question(session)
    session.flag("Secret note")
    workspace.log.record_event("lesson", None, {"lesson": "diary/secret"})
    answer_question(session)
    answer_question(session)
    drill("remove", "diary")
    yield workspace
    workspace.close()


@pytest.mark.slow
@pytest.mark.parametrize("file_format", ["jsonl", "csv", "html"])
@pytest.mark.parametrize("scope_arguments", [("--bank", "class.yaml"), ("class",), ("one",)])
def test_nothing_private_is_in_it(drill, student, scope_arguments, file_format):
    assert "diary" in drill("export", "--format", file_format).out
    output = drill("export", "--format", file_format, *scope_arguments).out
    assert ("diary" in output, "Secret" in output) == (False, False)
    count = 1 if scope_arguments == ("one",) else 2
    if file_format == "html":
        assert f"<strong>{count} answer" in output
    else:
        assert len(output.splitlines()) == 1 + count


@pytest.mark.slow
def test_undone_answers_are_left_out_and_do_not_stop_the_next_export(drill, student):
    session = Session(student, ["class/q"])
    submit_wrong_answers(session)
    session.overrule()
    drill("export", "class", "-o", "me.jsonl")
    assert len(parse_events(Path("me.jsonl").read_text())) == 4
    session.undo()
    assert drill("export", "class", "-o", "me.jsonl").status == 0
    assert [event["kind"] for event in parse_events(Path("me.jsonl").read_text())] == ["review"] * 2


@pytest.mark.slow
def test_it_keeps_renamed_and_removed_questions_of_the_bank(drill, student, monkeypatch):
    file = write_bank(create_text_question("new", "was: q"), "class")
    record_answer(drill, "class/new", file)
    drill("export", "class", "-o", "me.jsonl")
    monkeypatch.setenv("DRILL_HOME", "other")
    drill("merge", "me.jsonl")
    assert count_reviews(drill, "--bank", file) == {"class/new": 2}
    assert "class/r" in {event["question"] for event in export_events(drill)}


@pytest.mark.slow
def test_two_that_share_no_event_are_one_learner(drill, student, calendar, monkeypatch):
    for topic in ("one", "two"):
        drill("export", topic, "--learner", f"Ana {topic}", "-o", f"{topic}.jsonl")
    monkeypatch.setenv("DRILL_HOME", "other")
    record_answer(drill, "class/q", "class.yaml")
    drill("export", "--bank", "class.yaml", "--learner", "Ana one", "-o", "namesake.jsonl")
    rows = drill("class", ".", "--json").rows
    assert [row["questions_seen"] for row in rows if row["kind"] == "learner"] == [1, 2]


@pytest.mark.slow
def test_a_bank_that_cannot_be_read_exports_nothing(drill, student):
    result = drill("export", "--bank", "missing.yaml", "-o", "me.jsonl")
    assert (result.status, Path("me.jsonl").exists()) == (1, False)


@pytest.mark.slow
def test_a_login_name_is_never_used_in_silence(drill, workspace):
    review_question(workspace, "example/step-up")
    assert f"login name, “{getpass.getuser()}”" in drill("export").err
    assert "login name" in drill("sync", "cloud").err
    assert drill("export", "--learner", "Ana").err == ""
    drill("settings", "learner", "Ana")
    assert drill("export").err == ""
