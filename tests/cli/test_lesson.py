import pytest

from tests.support import EXAMPLE, FIXED

BANK_ARGUMENTS = ("--bank", FIXED)


def test_the_lessons_are_listed_in_order(drill):
    assert [
        line.split(maxsplit=1) for line in drill("lesson", *BANK_ARGUMENTS).out.splitlines()
    ] == [
        ["fixed/centre", "Mean and median"],
        ["fixed/slope", "What a slope does (has knobs)"],
    ]


def test_a_lab_is_drawn_at_its_default_settings(drill):
    out = drill("lesson", "slope", *BANK_ARGUMENTS).out
    for expected in ("What a slope does", "Knobs: b=2, a=0", "adds 2 to y", "x →"):
        assert expected in out


def test_knobs_can_be_set_and_plots_described(drill):
    out = drill(
        "lesson", "fixed/slope", "--set", "b=3", "--set", "a=5", "--plain", *BANK_ARGUMENTS
    ).out
    assert "Line (x, y): (0, 5), (1, 8), (2, 11), (3, 14), (4, 17)." in out


def test_the_seed_decides_the_draw(drill):
    first, repeated, other = (
        drill("lesson", "resampling", "--seed", seed, "--bank", EXAMPLE).out for seed in (1, 1, 2)
    )
    assert first == repeated != other


@pytest.mark.parametrize(
    ("arguments", "expected_error"),
    [
        (("slope", "--set", "b=9"), "The knobs are: b=1|2|3; a=0|5."),
        (("centre", "--set", "b=1"), "The knobs are: none."),
        (("fixed/slop",), "Did you mean `fixed/slope`"),
    ],
)
def test_a_bad_lesson_or_knob_names_its_cause(drill, arguments, expected_error):
    result = drill("lesson", *arguments, *BANK_ARGUMENTS)
    assert (result.status, result.out) == (1, "")
    assert expected_error in result.err
