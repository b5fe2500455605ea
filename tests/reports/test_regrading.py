"""Answers are regraded against the instructor's bank, if the variant is unchanged."""

import numpy as np
import pytest

from drill.formula.values import Frame
from drill.questions.fingerprint import compute_data_fingerprint
from drill.reports.classroom.regrading import Regrader
from drill.study.session import Session
from tests.reports.classes import (
    EXPORT_DIRECTORY,
    edit_export,
    filter_rows_by_kind,
    get_scores,
    open_learner_workspace,
    practise_question,
    replace_in_file,
    submit_responses,
)
from tests.support import advance_to_question, review_question, write_bank

pytestmark = pytest.mark.slow

TOTAL_BANK = """
- {id: q, type: numeric, let: {x: "uniform(10, 20, 8)"}, data: [x],
   prompt: What is the total?, answer: mean(x)}
"""
DIVISION_BANK = """
- {id: q, type: numeric, let: {n: "integers(100, 900)"},
   prompt: "What is {{ n }} / 7?", answer: n / 3}
"""


def downgrade_to_first_release(event):
    if event["kind"] == "review":
        event["body"].pop("data", None)
        for part in event["body"]["parts"]:
            del part["value"]


def get_points(drill, bank):
    return {name: row["points"] for name, row in get_scores(drill, "--bank", bank).items()}


def submit_scratchpad_variable(workspace, name, formula):
    session = Session(workspace, ["b/q"])
    presentation = advance_to_question(session)
    presentation.scratchpad.run(f"{name} = {formula.format_map(presentation.variant.scope.names)}")
    submit_responses(session, name)


def test_a_corrected_key_changes_the_marks_both_ways(drill):
    bank = write_bank(TOTAL_BANK)
    for name, response in {"ana": "sum(x)", "bo": "mean(x)"}.items():
        with open_learner_workspace(name, bank) as workspace:
            practise_question(workspace, "q", response)
    assert get_points(drill, bank) == {"ana": 0, "bo": 1}
    replace_in_file(bank, "mean(x)", "sum(x)")
    assert get_points(drill, bank) == {"ana": 1, "bo": 0}
    result = drill("class", EXPORT_DIRECTORY, "--bank", bank, "--json")
    assert "Marking again changed 2 marks." in result.err
    assert [row["finding"] for row in filter_rows_by_kind(result, "remark")] == [
        "marked down",
        "marked up",
    ]
    assert [row["facility"] for row in filter_rows_by_kind(result, "learner")] == [1, 0]


@pytest.mark.parametrize("grade", ["pass", "miss"])
def test_an_unchanged_bank_gives_the_same_marks(workspace, grade):
    library = workspace.library
    regrader = Regrader(library, ["example"], should_force=True)
    for question in library.types:
        review_question(workspace, question, grade)
        review = workspace.log.list_answers(question)[-1].review
        regraded_review, failure_reason = regrader(question, review)
        assert (regraded_review.to_json(), failure_reason) == (review.to_json(), "")


def test_a_bank_that_has_been_added_is_used_for_regrading(drill):
    bank = write_bank(TOTAL_BANK)
    with open_learner_workspace("ana", bank) as workspace:
        practise_question(workspace, "q", "sum(x)")
    replace_in_file(bank, "mean(x)", "sum(x)")
    assert get_scores(drill)["ana"]["points"] == 0
    drill("add", bank)
    assert get_scores(drill)["ana"]["points"] == get_points(drill, "b")["ana"] == 1


@pytest.mark.parametrize("name", ["total", "pi"])
@pytest.mark.parametrize("is_old", [False, True])
def test_a_scratchpad_name_is_marked_by_the_value_that_it_had(drill, name, is_old):
    bank = write_bank(DIVISION_BANK)
    with open_learner_workspace("ana", bank) as workspace:
        submit_scratchpad_variable(workspace, name, "{n} / 7")
    if is_old:
        edit_export("ana", downgrade_to_first_release)
    replace_in_file(bank, "n / 3", "n / 7")
    assert get_points(drill, bank) == {"ana": 1}


@pytest.mark.parametrize(
    ("old_key", "new_key", "response", "expected_points"),
    [
        ("2.648", "2648", "2,648", 1),
        ("50", "0.5", "50%", 1),
        ("[1, 2]", "[3.5, 4.5]", "4 ± 0.5", 1),
        # The old key asked for fewer decimals than the new one does.
        ("123.456, tolerance: 0.2", "0.123456", "0.1", 1),
        ("123.456, tolerance: 0.2", "0.123456", "0.2", 0),
        ("123.456, tolerance: 0.2", "0.0012345", "0", 0),
    ],
)
def test_an_answer_is_read_as_it_would_have_been(
    drill, old_key, new_key, response, expected_points
):
    bank = write_bank(f"- {{id: q, type: numeric, prompt: Well?, answer: {old_key}}}")
    with open_learner_workspace("ana", bank) as workspace:
        practise_question(workspace, "q", response)
    replace_in_file(bank, old_key, new_key)
    score = get_scores(drill, "--bank", bank)["ana"]
    assert (score["points"], "first mark" in score["notes"]) == (expected_points, False)


def test_choices_text_and_carried_errors_are_regraded(drill):
    bank = write_bank("""
        - id: q
          type: parts
          prompt: Four things.
          parts:
            - {id: c, type: choice, prompt: Which?, choices: [{text: up, correct: true}, down]}
            - {id: t, type: text, prompt: Say, accept: alpha}
            - {id: a, type: numeric, prompt: Five?, answer: 5}
            - {id: d, type: numeric, prompt: Twice that?, answer: 10}
    """)
    with open_learner_workspace("ana", bank) as workspace:
        practise_question(workspace, "q", "down", "beta", "7", "14")
    assert get_points(drill, bank) == {"ana": 0}
    replace_in_file(bank, "{text: up, correct: true}, down", "up, {text: down, correct: true}")
    replace_in_file(bank, "accept: alpha", "accept: [alpha, beta]")
    replace_in_file(bank, "answer: 10", "answer: 10, follow: 2 * a")
    assert get_points(drill, bank) == {"ana": 0.75}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("What is the total?", "What is the sum?", "its seed now gives another prompt"),
        ("uniform(10, 20, 8)", "uniform(10, 20, 9)", "its seed now gives other data"),
        ("answer: sum(x)", "answer: sum(x) / 0", "the question cannot be built from its seed"),
    ],
)
def test_the_first_mark_is_kept_if_the_variant_differs(drill, old, new, reason):
    bank = write_bank(TOTAL_BANK)
    with open_learner_workspace("ana", bank) as workspace:
        practise_question(workspace, "q", "mean(x)")
    replace_in_file(bank, "mean(x)", "sum(x)")
    replace_in_file(bank, old, new)
    score = get_scores(drill, "--bank", bank)["ana"]
    assert (score["points"], score["notes"]) == (1, f"b/q keeps its first mark, since {reason}")


def test_an_old_answer_keeps_its_mark_if_its_data_may_have_changed(drill):
    bank = write_bank(TOTAL_BANK)
    with open_learner_workspace("ana", bank) as workspace:
        practise_question(workspace, "q", lambda data: data["x"].mean() + 3)
    edit_export("ana", downgrade_to_first_release)
    replace_in_file(bank, "mean(x)", "mean(x), tolerance: 4")
    assert get_points(drill, bank) == {"ana": 1}
    replace_in_file(bank, "mean(x)", "mean(x) + 3")
    score = get_scores(drill, "--bank", bank)["ana"]
    assert score["points"] == 0
    assert "does not record which data" in score["notes"]


def test_the_fingerprint_ignores_the_last_bit_and_nothing_else():
    def compute_fingerprint(x, label="a"):
        return compute_data_fingerprint(
            {"n": 3.0, "d": Frame({"x": x, "g": np.array([label] * 4)})}
        )

    x = np.array([0.1, 2, np.nan, 0])
    assert compute_fingerprint(x) == compute_fingerprint(
        np.array([np.nextafter(0.1, 1), np.nextafter(2, 0), -np.nan, -0.0])
    )
    assert (
        len(
            {
                compute_fingerprint(x),
                compute_fingerprint(x[::-1]),
                compute_fingerprint(x * 1.00001),
                compute_fingerprint(np.nan_to_num(x)),
                compute_fingerprint(x, "b"),
            }
        )
        == 5
    )


def test_a_second_try_after_a_reported_mistake_stays_shaky():
    bank = write_bank(
        "- {id: q, type: numeric, prompt: So, answer: 't_from_summary(50, 10, 25).ci'}"
    )
    with open_learner_workspace("ana", bank) as workspace:
        practise_question(workspace, "q", "46.08 to 53.92", "45.87 to 54.13")
        review = workspace.log.list_answers("b/q")[-1].review
        regraded_review, failure_reason = Regrader(workspace.library, ["b"], should_force=True)(
            "b/q", review
        )
    assert (review.grade, regraded_review.grade, failure_reason) == ("shaky", "shaky", "")
