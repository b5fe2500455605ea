"""A simulated class with deliberately faulty questions. Learner 0 finishes ten days early."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from drill.core.paths import Home
from drill.progress.exports import iter_export_lines
from drill.study.session import Session
from tests.reports.classes import filter_rows_by_kind
from tests.support import FakeClock, advance_to_question, open_workspace, write_bank

pytestmark = pytest.mark.slow

LEARNER_COUNT = 150
VALID_QUESTION_COUNT = 20
QUESTION_NAMES = [f"q{number}" for number in range(VALID_QUESTION_COUNT)] + [
    "miskeyed",
    "noise",
    "sum",
]
INJECTION_NAME = "=cmd()<script>\x1b[2J"


@pytest.fixture(scope="module")
def simulated_class(tmp_path_factory):
    """The directory of exports, and a boolean matrix of right answers by learner and question."""
    directory = tmp_path_factory.mktemp("class")
    rng = np.random.default_rng(0)
    choices = "type: choice, prompt: P, choices: [{text: key, correct: true}, lure, other]"
    lines = [
        f"- {{id: {name}, tags: {'hard' if index < 4 else 'easy'}, {choices}}}"
        for index, name in enumerate(QUESTION_NAMES[:-1])
    ]
    bank = write_bank(
        "\n".join([*lines, "- {id: sum, type: numeric, prompt: P, answer: 5}"]), directory=directory
    )
    ability = rng.normal(0, 1.3, (LEARNER_COUNT, 1))
    logits = ability * np.array([1] * VALID_QUESTION_COUNT + [-1, 0, 1]) + np.array(
        [-1] * 4 + [1] * (VALID_QUESTION_COUNT - 4) + [0] * 3
    )
    outcome_matrix = rng.random(logits.shape) < 1 / (1 + np.exp(-logits))
    for number, outcomes in enumerate(outcome_matrix):
        calendar = FakeClock()
        calendar.advance(days=-10 * (number == 0))
        workspace = open_workspace(Home(directory / "homes" / str(number)), calendar, bank)
        workspace.log.db.fetch_value("pragma synchronous = off")
        session = Session(workspace, [f"b/{name}" for name in QUESTION_NAMES])
        while presentation := advance_to_question(session):
            is_right = (
                session.queue[0].retry_of
                or outcomes[QUESTION_NAMES.index(presentation.variant.question.id)]
            )
            letters = {
                option.text: letter
                for letter, option in getattr(presentation.part, "options", {}).items()
            }
            session.submit(
                letters["key" if is_right else "lure"] if letters else "5" if is_right else "-5"
            )
            if number == 1 and len(session.results) == VALID_QUESTION_COUNT + 1:
                session.flag("=HYPERLINK(1) <b>key</b> is wrong")
        name = INJECTION_NAME if number == 1 else f"learner {number}"
        (directory / f"{number:03}.jsonl").write_text(
            "".join(iter_export_lines(workspace.log.db, name))
        )
        workspace.close()
    return directory, outcome_matrix


def test_the_faulty_questions_are_detected(simulated_class, drill):
    result = drill("class", simulated_class[0], "--json")
    assert [
        row["question"] for row in filter_rows_by_kind(result, "question") if row["suspect"]
    ] == [
        "b/miskeyed",
        "b/noise",
    ]
    assert [
        row["learner"] for row in filter_rows_by_kind(result, "learner") if row["finding"]
    ] == []
    assert filter_rows_by_kind(result, "idea")[0]["idea"] == "hard"
    wrong_answer_counts = {
        (row["question"], row["text"]): row["times"] for row in filter_rows_by_kind(result, "slip")
    }
    assert wrong_answer_counts["b/q0", "lure"] == (~simulated_class[1][:, 0]).sum()
    assert wrong_answer_counts["b/sum", "the sign"] == (~simulated_class[1][:, -1]).sum()
    assert [row["question"] for row in filter_rows_by_kind(result, "flag")] == ["b/miskeyed"]


def test_the_statistics_match_scipy(simulated_class, drill):
    directory, outcome_matrix = simulated_class
    for row in filter_rows_by_kind(drill("class", directory, "--json"), "question"):
        item_scores = outcome_matrix[:, QUESTION_NAMES.index(row["question"][2:])]
        r = stats.pearsonr(
            item_scores.astype(float), (outcome_matrix.sum(axis=1) - item_scores).astype(float)
        )
        wilson = stats.binomtest(int(item_scores.sum()), LEARNER_COUNT).proportion_ci(
            method="wilson"
        )
        actual = [
            row[f"{name}{suffix}"]
            for name in ("facility", "discrimination")
            for suffix in ("", "_low", "_high")
        ]
        assert actual == pytest.approx(
            [item_scores.mean(), *wilson, r.statistic, *r.confidence_interval()], abs=1e-6
        )


def test_repeats_count_once_and_bad_files_are_named(simulated_class, drill):
    files = sorted(simulated_class[0].glob("*.jsonl"))[:4]
    Path("again.jsonl").write_text(files[0].read_text().replace("learner 0", "renamed"))
    Path("cut.jsonl").write_text(files[3].read_text()[:3000])
    Path("foreign.jsonl").write_text('{"a": 1}\n')
    result = drill(
        "class", *files[:3], files[0], "again.jsonl", "cut.jsonl", "foreign.jsonl", "--json"
    )
    assert (result.status, len(filter_rows_by_kind(result, "learner"))) == (1, 3)
    assert re.search("foreign.jsonl is not a drill export.*\ncut.jsonl is incomplete", result.err)
    assert {
        (row["discrimination"], row["finding"]) for row in filter_rows_by_kind(result, "question")
    } == {(None, "too few learners to say")}


def test_learners_with_the_same_name_stay_separate(simulated_class, drill):
    files = sorted(simulated_class[0].glob("*.jsonl"))[2:4]
    Path("other.jsonl").write_text(files[1].read_text().replace("learner 3", "learner 2"))
    assert (
        len(filter_rows_by_kind(drill("class", files[0], "other.jsonl", "--json"), "learner")) == 2
    )


def test_learners_text_stays_text(simulated_class, drill):
    text, html = (
        drill("class", simulated_class[0], "--format", output_format).out
        for output_format in ("text", "html")
    )
    assert ("=cmd()<script>" in text, "\x1b" in text) == (True, False)
    assert not re.search("<script|<b>key", html)
    drill("class", simulated_class[0], "-o", "class.csv")
    with Path("class.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert not any(cell.startswith("=") for row in rows for cell in row.values())
    assert min(float(row["discrimination"]) for row in rows if row["kind"] == "question") < 0


def test_wrong_text_answers_are_counted(workspace, drill):
    session = Session(workspace, ["example/step-up"])
    advance_to_question(session)
    session.submit("Family-wise  error")
    Path("me.jsonl").write_text("".join(iter_export_lines(workspace.log.db, "me")))
    [wrong_answer] = filter_rows_by_kind(drill("class", "me.jsonl", "--json"), "slip")
    assert (wrong_answer["slip"], wrong_answer["text"]) == ("wrong text", "family-wise error")
