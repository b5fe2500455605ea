"""Tests of open parts that are marked by the points that they cover."""

import pytest

from drill.document.plain import render_plain_text
from drill.questions.marking import mark_responses
from drill.questions.marks import compute_grade
from drill.study import feedback
from drill.study.session import Session
from tests.support import advance_to_question, build_test_variant, export_events, write_bank

OPEN_QUESTION = (
    "- {id: why, type: open, prompt: Why, answer: Because, points: [Alpha, Beta, Gamma]}"
)
CASES = """
- id: why
  type: open
  prompt: Why
  answer: Because
  cases: [{points: [Alpha, Beta]}, {points: [Gamma, Delta]}]
"""


def mark_open_response(response, point_count):
    points_yaml = ", ".join(f"p{number}" for number in range(point_count))
    return mark_responses(
        build_test_variant(f"answer: A\npoints: [{points_yaml}]", kind="open"), [response]
    )


def record_response(drill, bank, response, seed=0):
    result = drill("grade", "why", "--seed", seed, "--record", "--bank", bank, "--", response)
    assert result.status == 0, result.err


@pytest.mark.parametrize(
    ("response", "point_count", "grade", "covered_indices"),
    [
        ("all", 3, "pass", [0, 1, 2]),
        ("3 2, 1", 3, "pass", [0, 1, 2]),
        ("1,3", 3, "shaky", [0, 2]),
        ("1 and 4", 4, "shaky", [0, 3]),
        ("2,2,2", 3, "miss", [1]),
        (" None ", 1, "miss", []),
        ("shaky", 3, "shaky", None),
        ("pass", 0, "pass", None),
        *((text, 3, None, None) for text in ("0", "4", "13", "1,x", ",", "", "-1", "1.5")),
        *((text, 0, None, None) for text in ("all", "none", "1")),
    ],
)
def test_the_grade_follows_from_the_covered_points(response, point_count, grade, covered_indices):
    marks = mark_open_response(response, point_count)
    assert (compute_grade(marks), marks[0].covered_indices) == (grade, covered_indices)


def test_the_plain_prompts_ask_for_numbered_points_and_record_them(drill):
    output = drill("study", "--bank", write_bank(OPEN_QUESTION), typed="my words\n9\n1,3\n").out
    assert "1. Alpha\n2. Beta\n3. Gamma" in output
    assert "Points that you covered" in output
    assert "from 1 to 3" in output
    [review] = [event["body"] for event in export_events(drill)]
    [part] = review["parts"]
    assert (review["grade"], part["typed"], part["ticked"]) == ("shaky", "my words", [0, 2])
    assert "✗ Missed: Beta" in drill("export", "--format", "html").out


def test_the_model_answer_can_be_revealed_without_its_points(workspace):
    session = Session(
        workspace,
        [question_id for question_id, kind in workspace.library.types.items() if kind == "open"],
    )
    point = advance_to_question(session).part.points[0]
    session.submit("my words")
    assert point in render_plain_text(feedback.render_model_answer(session))
    text_without_points = render_plain_text(
        feedback.render_model_answer(session, with_points=False)
    )
    assert "Hard examples" in text_without_points
    assert point not in text_without_points


def test_the_learners_report_names_the_point_usually_missed_in_each_case(drill):
    bank = write_bank(CASES)
    for response, seed in [("1", 0), ("1", 0), ("2", 0), ("pass", 0), ("2", 1)]:
        record_response(drill, bank, response, seed)
    report = drill("progress", "--plain", "--bank", bank).out
    assert report.partition("Point | Missed\n")[2].splitlines() == [
        "b/why (case 1) | Beta | 2 of 3",
        "b/why (case 2) | Gamma | 1 of 1",
    ]


def test_ticks_from_before_an_edit_are_not_put_on_other_points(drill):
    record_response(drill, write_bank(OPEN_QUESTION), "1,2")
    record_response(
        drill, write_bank(OPEN_QUESTION.replace("Alpha, Beta, Gamma", "Gamma, Alpha, Beta")), "all"
    )
    assert "usually miss" not in drill("progress", "--plain").out


@pytest.mark.slow
def test_the_class_report_counts_missed_points_among_those_who_ticked(drill, monkeypatch, tmp_path):
    bank = write_bank(CASES)
    files = []
    for number, (response, seed) in enumerate(
        [("1", 0), ("1", 0), ("all", 0), ("miss", 0), ("2", 1)]
    ):
        monkeypatch.setenv("DRILL_HOME", str(tmp_path / str(number)))
        record_response(drill, bank, response, seed)
        files.append(f"{number}.jsonl")
        drill("export", "-o", files[-1], "--learner", number)
    rows = [row for row in drill("class", *files, "--json").rows if row["kind"] == "point"]
    assert [
        (row["case"], row["point"], row["text"], row["times"], row["learners"]) for row in rows
    ] == [
        (1, 2, "Beta", 2, 3),
        (2, 1, "Gamma", 1, 1),
    ]
    assert "2 of 3" in drill("class", *files).out.partition("Points missed")[2]
