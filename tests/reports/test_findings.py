"""The findings that a class report raises for an instructor."""

import json
from pathlib import Path

import pytest

from drill.reports.classroom import learner_files
from drill.study.session import Session
from tests.reports.classes import (
    EXPORT_DIRECTORY,
    filter_rows_by_kind,
    open_learner_workspace,
    practise_question,
    submit_responses,
)
from tests.support import advance_to_question, create_text_question, write_bank

pytestmark = pytest.mark.slow

MISKEYED_BANK = """
- {id: pick, type: choice, prompt: Which resists outliers?,
   choices: [{text: mean, correct: true}, median, range]}
- {id: double, type: numeric, let: {n: "integers(100, 900)"}, data: [n],
   prompt: "What is twice {{ n }}?", answer: n}
"""


def get_findings(drill):
    rows = filter_rows_by_kind(drill("class", EXPORT_DIRECTORY, "--json"), "learner")
    return {row["learner"]: row["finding"] for row in rows if row["finding"]}


def test_a_flagged_question_that_most_miss_is_listed_with_what_was_seen(drill):
    bank = write_bank(MISKEYED_BANK)
    for number, response in enumerate(["mean"] * 5 + ["range"] * 6 + ["median"] * 9):
        with open_learner_workspace(f"s{number}", bank) as workspace:
            session = practise_question(workspace, "pick", response)
            if number == 19:
                session.flag("Surely the median")
                seed = session.presentation.variant.seed
    result = drill("class", EXPORT_DIRECTORY, "--json")
    [question] = filter_rows_by_kind(result, "question")
    [flag] = filter_rows_by_kind(result, "flag")
    assert (question["facility"], question["finding"]) == (
        0.25,
        "it is flagged, and most are wrong",
    )
    for row in question, flag:
        assert row["prompt"].startswith("Which resists outliers?")
        assert row["key"].endswith(") mean")
        assert row["commonest"] == "median (9 of 20)\nrange (6 of 20)\nmean (5 of 20)"
    assert (flag["seed"], flag["answer"][3:]) == (seed, "median")
    text = drill("class", EXPORT_DIRECTORY).out
    assert f"As s19 saw it, with seed {seed}" in text
    assert "Which resists outliers?" in text


def test_numbers_from_different_data_are_compared_through_their_keys(drill):
    bank = write_bank(MISKEYED_BANK)
    for number, factor in enumerate([2] * 7 + [1] * 3 + [5, 9]):
        with open_learner_workspace(f"s{number}", bank) as workspace:
            practise_question(workspace, "double", lambda data, factor=factor: factor * data["n"])
    [row] = filter_rows_by_kind(drill("class", EXPORT_DIRECTORY, "--json"), "question")
    assert row["finding"] == "most agree on another answer: check the key"
    assert row["commonest"].splitlines() == [
        "about 2 × the key (7 of 12)",
        "the key (3 of 12)",
        "other values (2 of 12)",
    ]


def test_a_choice_whose_key_varies_is_counted_by_whether_it_was_the_key(drill):
    bank = write_bank("""
        - {id: q, type: choice, let: {n: "pick([-1, 1])"}, data: [n], prompt: Its sign?,
           choices: [{text: plus, correct: n > 0}, {text: minus, correct: n < 0}, neither]}
    """)
    for number in range(11):
        with open_learner_workspace(f"s{number}", bank) as workspace:
            session = Session(workspace, ["b/q"])
            sign = "plus" if advance_to_question(session).variant.data["n"] > 0 else "minus"
            submit_responses(session, sign if number > 2 else "neither")
            session.flag("Too easy")
    [row] = filter_rows_by_kind(drill("class", EXPORT_DIRECTORY, "--json"), "question")
    assert row["commonest"] == "the key (8 of 11)\nneither (3 of 11)"
    assert row["finding"] == "11 flagged it"


def test_a_flag_on_a_question_that_was_never_answered_gives_its_seed(drill):
    with open_learner_workspace("ana", write_bank(MISKEYED_BANK)) as workspace:
        session = Session(workspace, ["b/double"])
        seed = advance_to_question(session).variant.seed
        session.flag("Unclear")
    [flag] = filter_rows_by_kind(drill("class", EXPORT_DIRECTORY, "--json"), "flag")
    assert (flag["text"], flag["seed"]) == ("Unclear", seed)
    assert str(seed) in drill("class", EXPORT_DIRECTORY).out


def test_only_those_with_work_left_are_behind(drill):
    names = [f"q{number}" for number in range(12)]
    bank = write_bank("\n".join(map(create_text_question, names)))
    for name, days, count in [("early", -14, 12), ("stopped", -14, 8), ("recent", 0, 12)]:
        with open_learner_workspace(name, bank, days=days) as workspace:
            for question in names[:count]:
                practise_question(workspace, question, "a")
    assert get_findings(drill) == {"stopped": "no study for 14 days, with 4 questions to go"}
    with open_learner_workspace("early", bank) as workspace:
        practise_question(workspace, "q0", "a")
    assert get_findings(drill)["early"] == "11 reviews overdue"


@pytest.mark.parametrize(("has_learner_id", "expected_read_count"), [(True, 1), (False, 2)])
def test_repeated_exports_are_not_read_again_and_again(
    drill, monkeypatch, has_learner_id, expected_read_count
):
    with open_learner_workspace("ana", write_bank(create_text_question("q"))) as workspace:
        practise_question(workspace, "q", "a")
    header_line, *lines = (EXPORT_DIRECTORY / "ana.jsonl").read_text().splitlines()
    header = json.loads(header_line)
    if not has_learner_id:
        del header["learner_id"]
    for week in range(30):
        Path(f"{week}.jsonl").write_text("\n".join([json.dumps(header), *lines]))
    lines_read = []
    open_export = learner_files.open_export

    def open_and_count(file):
        export = open_export(file)
        return export._replace(lines=(lines_read.append(line) or line for line in export.lines))

    monkeypatch.setattr(learner_files, "open_export", open_and_count)
    result = drill("class", *Path().glob("*.jsonl"), "--json")
    assert [row["answers"] for row in filter_rows_by_kind(result, "learner")] == [1]
    assert len(lines_read) == expected_read_count * 30 * len(lines)
    assert "and 29 other files are all ana's" in result.err
