"""Helpers that build small classes, whose exports are written to the directory `exports`."""

import json
from contextlib import contextmanager
from pathlib import Path
from random import Random

from drill.core.paths import Home
from drill.progress.exports import iter_export_lines
from drill.study.assignments import AssignmentSession
from drill.study.session import Session
from tests.support import FakeClock, advance_to_question, open_workspace

EXPORT_DIRECTORY = Path("exports")


@contextmanager
def open_learner_workspace(name, *banks, days=0):
    """Yield the workspace of `name`, `days` after 1 March 2027, and export its log on exit."""
    calendar = FakeClock()
    calendar.advance(days=days)
    workspace = open_workspace(Home(Path("homes", name).absolute()), calendar, *banks)
    workspace.rng = Random(f"{name} {days}")
    workspace.log.db.fetch_value("pragma synchronous = off")
    yield workspace
    EXPORT_DIRECTORY.mkdir(exist_ok=True)
    (EXPORT_DIRECTORY / f"{name}.jsonl").write_text(
        "".join(iter_export_lines(workspace.log.db, name))
    )
    workspace.close()


def submit_responses(session, *responses):
    """Submit `responses` to the next question.

    A choice is its text; a callable receives the data.
    """
    presentation = advance_to_question(session)
    for response in responses:
        options = getattr(presentation.part, "options", {})
        letters = {option.text: letter for letter, option in options.items()}
        session.submit(
            str(
                response(presentation.variant.data)
                if callable(response)
                else letters.get(response, response)
            )
        )


def practise_question(workspace, question, *responses):
    session = Session(workspace, [f"b/{question}"])
    submit_responses(session, *responses)
    return session


def start_assignment(workspace, file):
    return AssignmentSession(workspace, file)


def edit_export(name, mutate_event):
    """Apply `mutate_event` in place to each event in the export of `name`."""
    file = EXPORT_DIRECTORY / f"{name}.jsonl"
    header, *events = map(json.loads, file.read_text().splitlines())
    for event in events:
        mutate_event(event)
    file.write_text("".join(f"{json.dumps(record)}\n" for record in (header, *events)))


def replace_in_file(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def get_scores(drill, *arguments):
    result = drill("class", EXPORT_DIRECTORY, "--json", *arguments)
    assert result.status == 0, result.err
    return {row["learner"]: row for row in filter_rows_by_kind(result, "score")}


def filter_rows_by_kind(result, kind):
    return [row for row in result.rows if row["kind"] == kind]
