"""Tests of a numeric part whose `accept` lists several ranges."""

import pytest

from drill.core.errors import DrillError
from tests.support import build_test_variant, get_verdict

ROOTS = "answer: 2\naccept: [[-2.1, -1.9], [1.9, 2.1]]"
INTERVAL = "answer: [1, 9]\naccept: [[0.9, 1.1], [[8.9, 9.1], [11, 12]]]"


@pytest.mark.parametrize(
    ("fields", "correct_responses", "wrong_responses"),
    [
        (ROOTS, ["-2.1", "-1.9", "1.9", "2.1"], ["-2.11", "-1.89", "0", "1.89", "2.11"]),
        ("answer: 2\naccept: [[2, 2], [5, 5]]", ["2", "5"], ["3", "5.01"]),
        ("answer: 2\naccept:\n  - [1, 3]\n  - [7, 8]", ["1", "8"], ["5"]),
        ("answer: 0.3\naccept: [0.1 + 0.2, 0.3]", ["0.3"], ["0.4"]),
        (INTERVAL, ["1 to 9", "0.9 to 12"], ["1.0 to 10.0", "9 to 11"]),
    ],
)
def test_each_range_is_right_and_the_gaps_are_wrong(fields, correct_responses, wrong_responses):
    variant = build_test_variant(fields)
    assert {get_verdict(variant, response) for response in correct_responses} == {"right"}
    assert {get_verdict(variant, response) for response in wrong_responses} == {"wrong"}


@pytest.mark.parametrize(
    ("fields", "expected_text"),
    [
        (ROOTS, "-2.1 to -1.9 or 1.9 to 2.1"),
        ("answer: 2\naccept: [[2, 2], [5, 5]]", "2 or 5"),
        (INTERVAL, "low end 0.9 to 1.1, high end 8.9 to 9.1 or 11 to 12"),
    ],
)
def test_feedback_names_every_range(fields, expected_text):
    [part] = build_test_variant(fields).parts
    assert part.tolerance == expected_text
    assert f"(accepted: {expected_text})" in part.model_answer[0]


def test_scripts_get_the_keys_range_and_all_of_them():
    details = build_test_variant(ROOTS).parts[0].serialize_details()
    assert (details["accept"], details["ranges"]) == ([1.9, 2.1], [[-2.1, -1.9], [1.9, 2.1]])
    assert (
        "ranges" not in build_test_variant("answer: 2\naccept: [1, 3]").parts[0].serialize_details()
    )


def test_the_precision_asked_for_reaches_the_narrowest_range():
    [part] = build_test_variant("answer: 10\naccept: [[9, 11], [2.344, 2.346]]").parts
    assert part.instruction == "Answer to 3 decimal places."


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ("answer: 2\naccept: [[3, 4], [0, 1]]", "key lies outside"),
        ("answer: 2\naccept: [[1, 3], [5, 4]]", "minimum first"),
        ("answer: 2\naccept: [[1, 3], 5]", "a list of such ranges"),
        ("answer: 2\naccept: [1, 2, 3]", "a list of such ranges"),
        ("answer: 2\naccept: []", "a list of such ranges"),
        ("answer: 2\naccept: 2", "a list of such ranges"),
        ("answer: [1, 9]\naccept: [0, 10]", "a range for each end"),
        ("answer: [1, 9]\naccept: [[0, 2], [8, 10], [11, 12]]", "a range for each end"),
    ],
)
def test_ranges_that_are_refused(fields, message):
    with pytest.raises(DrillError, match=message):
        build_test_variant(fields)
