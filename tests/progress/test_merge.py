import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drill.core.paths import Home
from drill.progress.exports import iter_export_lines, open_export
from drill.study.session import Session
from tests.support import (
    CHOICE,
    EXAMPLE,
    NUMERIC,
    FakeClock,
    advance_to_question,
    answer_question,
    open_workspace,
    review_question,
    submit_wrong_answers,
)

BANK_OPTION = ("--bank", EXAMPLE)
ACTIONS = st.tuples(
    st.integers(0, 2),
    st.sampled_from([CHOICE, NUMERIC]),
    st.sampled_from(
        ["pass", "pass", "shaky", "miss", "undo", "overrule", "suspend", "rename", "ladder"]
    ),
    st.sampled_from([0, 0, 5, 24, 80, 400, -30]),
)


def perform_action(workspace, question, action):
    session = Session(workspace, [question])
    if action in ("pass", "shaky", "miss"):
        answer_question(session, action)
    elif action == "suspend":
        advance_to_question(session)
        session.suspend()
    elif action == "rename":
        workspace.log.rename_questions({question: NUMERIC if question == CHOICE else CHOICE})
    elif action == "ladder":
        workspace.log.record_ladder_change([2, 5] if question == CHOICE else [1, 4, 9])
    else:
        submit_wrong_answers(session)
        getattr(session, action)()


def snapshot_state(workspace):
    workspace.log.defer_future_events()
    tables = [
        list(workspace.log.db.iter_rows(f"select * from {name}"))
        for name in ("standings", "tallies")
    ]
    return tables, list(iter_export_lines(workspace.log.db, "me"))


@pytest.mark.slow
@settings(max_examples=40)
@given(st.lists(ACTIONS, max_size=14), st.lists(st.integers(0, 2), max_size=4))
def test_any_order_and_any_repetition_give_the_same_result(actions, repeats):
    with tempfile.TemporaryDirectory() as directory:
        calendar = FakeClock()
        workspaces = [
            open_workspace(Home(Path(directory, str(n))), calendar, EXAMPLE) for n in range(4)
        ]
        for machine, question, action, hours in actions:
            calendar.advance(hours=hours)
            workspaces[machine].log.defer_future_events()
            perform_action(workspaces[machine], question, action)
        calendar.advance(days=30)
        files = [Path(directory, f"{n}.jsonl") for n in range(3)]
        for workspace, file in zip(workspaces, files, strict=False):
            file.write_text("".join(snapshot_state(workspace)[1]))
        for index, workspace in enumerate(workspaces):
            for n in [*repeats, index, index + 1, index + 2]:
                workspace.log.merge_rows(open_export(files[n % 3]).rows)
        first_state, *other_states = map(snapshot_state, workspaces)
        for workspace in workspaces:
            workspace.close()
        assert other_states == [first_state] * 3


@pytest.fixture
def source_export(workspace, drill, monkeypatch):
    """An export file and its home's question list. DRILL_HOME then points to an empty home."""
    review_question(workspace, CHOICE)
    review_question(workspace, NUMERIC, "miss")
    drill("settings", "learner", "Ana")
    drill("export", "-o", "mine.jsonl", *BANK_OPTION)
    expected_rows = drill("list", "--json", *BANK_OPTION).rows
    monkeypatch.setenv("DRILL_HOME", "second")
    return Path("mine.jsonl"), expected_rows


def test_a_merge_into_an_empty_home_restores_everything(source_export, drill):
    file, expected_rows = source_export
    assert drill("merge", file, *BANK_OPTION).status == 0
    assert drill("export", "--format", "jsonl", *BANK_OPTION).out == file.read_text()
    assert drill("list", "--json", *BANK_OPTION).rows == expected_rows
    assert list(Path("second/backups").glob("*before-merge*"))


def test_events_from_a_later_release_are_preserved(source_export, drill):
    header, *events = map(json.loads, source_export[0].read_text().splitlines())
    events[0] |= {"kind": "dream", "body": {"of": ["é"]}, "mood": 3}
    events[1] |= {"version": 2, "body": {"grade": 17}}
    source_export[0].write_text("\n".join(map(json.dumps, [header, *events])))
    assert drill("merge", source_export[0], *BANK_OPTION).status == 0
    assert (
        list(map(json.loads, drill("export", "--format", "jsonl", *BANK_OPTION).out.splitlines()))[
            1:
        ]
        == events
    )
    assert not any(row["reviews"] for row in drill("list", "--json", *BANK_OPTION).rows)


def test_another_learners_export_is_not_merged_without_confirmation(source_export, drill):
    drill("settings", "learner", "Ben")
    result = drill("merge", source_export[0], *BANK_OPTION)
    assert (result.status, "belongs to “Ana”" in result.err) == (1, True)
    assert "2 new events" in drill("merge", "--mine", source_export[0], *BANK_OPTION).err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "is incomplete"),
        (lambda text: "".join(text.splitlines(keepends=True)[:-1]), "is incomplete"),
        (lambda text: text.replace('"grade":"miss"', '"grade":"meh"'), ":3: this line"),
        (lambda text: text.partition("\n")[2], "not a drill export"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer drill"),
    ],
)
def test_a_damaged_export_adds_nothing(source_export, drill, damage, cause):
    source_export[0].write_text(damage(source_export[0].read_text()))
    result = drill("merge", source_export[0], *BANK_OPTION)
    assert (result.status, cause in result.err) == (1, True)
    assert not any(row["reviews"] for row in drill("list", "--json", *BANK_OPTION).rows)


def test_a_stray_byte_in_typed_text_survives_export_and_merge(workspace, drill, monkeypatch):
    workspace.log.record_event("flag", "example/step-up", {"note": "caf\udce9"})
    drill("export", "-o", "out.jsonl")
    monkeypatch.setenv("DRILL_HOME", "other")
    assert drill("merge", "out.jsonl").status == 0
    assert "caf\\udce9" in drill("export", "--format", "jsonl").out
