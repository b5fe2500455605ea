import pytest

from drill.document.plain import render_plain_text
from drill.questions.marking import mark_responses
from tests.support import build_test_variant, get_verdict


@pytest.mark.parametrize(
    ("fields", "responses"),
    [
        ("answer: -1.96", ["−1.96", "-1,96", "- 1.96", "z = -1.96", "–1.96"]),
        ("answer: 0.823", [".823", "823e-3", "8.23 x 10^-1", "0.823.", "≈0.823"]),
        ("answer: -1.3", ["t(11) = -1.3", "(1 - 3.6) / 2 = -1.3", "slope: -1.3", "= -1.3"]),
        ("answer: 0.092", ["9.2 points", "9.2 pp"]),
        (
            "let: {ci: [1, 2]}\ndata: ci\nanswer: [1, 2]",
            ["ci", "ci[0]; ci[1]", "ci = [1, 2]", "ci: 1 to 2"],
        ),
        ("answer: 50", ["50%", "50 percent", "50 points", "group 2 mean = 50"]),
        ("answer: 0.5", ["0.5 points"]),
        ("answer: [1, 2]", ["CI: [1, 2]", "95% CI [1, 2]", "95% CI = (1, 2)", "1 < μ < 2"]),
        ("answer: 0.1 + 0.2", ["0.3"]),
        ("answer: 1.27\ndecimals: 1", ["1.3", "1.27", "1.17", "1.37"]),
        ("answer: 0.5", ["50%", "1/2", "50 percent", "0,5", "sqrt(0,25)", "1 - 50%"]),
        ("answer: 8.5\nunit: '%'", ["8.5", "8.5%", "8,5 %"]),
        ("answer: 12208\nkind: count", ["12,208", "12 208", "12\u202f208", "12'208", "12208.0"]),
        ("answer: 2648", ["2,648"]),
        ("answer: 2.648", ["2,648"]),
        ("answer: 1234.5", ["1,234.5", "1.234,5"]),
        ("answer: 120\nunit: ms", ["120 ms", "120ms", "120 MS"]),
        ("answer: 22.5\nunit: ms²", ["22.5 ms^2", "22.5 ms²"]),
        ("answer: 1.97\nunit: £", ["£1.97"]),
        ("answer: 10\ntolerance: 0.1", ["9.9", "10.1"]),
        ("answer: 0.3\naccept: [0.1 + 0.2, 0.7 - 0.3]", ["0.3", "0.4"]),
        ("let: {x: [1, 2, 6]}\ndata: x\nanswer: 3", ["mean(x)", "max(1,3)"]),
        (
            "answer: [-1.5, 2.5]",
            [
                *("[-1.5, 2.5]", "(-1.5,2.5)", "-1.5 to 2.5", "-1,5; 2,5", "0.5 ± 2", "0.5 +/- 2"),
                *("2.5, -1.5", "[-1.5 2.5]", "-1,5, 2,5", "0.5 + [-2, 2]", "(1 - 2.5) to (5/2)"),
                *("-1.5 - 2.5", "between -1.5 and 2.5", "array([-1.5, 2.5])", "[-1.5, 2.5"),
            ],
        ),
        ("answer: [0.03, 0.05]", ["3% to 5%", "3 to 5%", "4% ± 1%", "0.03-0.05"]),
        (
            "answer: [1200, 1500]\nunit: ms",
            ["[1,200, 1,500]", "1200 ms to 1500 ms", "[1200, 1500] ms"],
        ),
    ],
)
def test_right_answers_in_every_notation(fields, responses):
    variant = build_test_variant(fields)
    assert {response: get_verdict(variant, response) for response in responses} == dict.fromkeys(
        responses, "right"
    )


@pytest.mark.parametrize(
    ("response", "reason"),
    [
        ("abc", "not a number"),
        ("", "Type a number"),
        ("nan", "not a number"),
        ("1/0", "undefined"),
        ("1e999", "infinite"),
        ("p < 0.05", "inequality"),
        ("41.1 grams", "Leave out grams"),
        ("3.2, df = 11", "Cannot read"),
        ("1, 2", "single number"),
        ("secret", "no value called"),
        ("two_proportion_z(1, 9, 2, 9).z", "give the answer away"),
        ("uniform(0, 1)", "scratchpad"),
        ("1" * 501, "at most 500"),
    ],
)
def test_what_cannot_be_read_is_asked_again_with_the_reason(response, reason):
    [part_mark] = mark_responses(
        build_test_variant("let: {secret: 0.5}\nanswer: secret"), [response]
    )
    assert part_mark.verdict == "unreadable"
    assert reason in render_plain_text(part_mark.feedback)


def test_ambiguous_commas_ask_for_a_semicolon():
    [part_mark] = mark_responses(build_test_variant("answer: [1, 200]"), ["1,200,300"])
    assert (part_mark.verdict, "`;`" in part_mark.feedback[0]) == ("unreadable", True)


def test_the_preview_shows_both_parses_for_any_key():
    previews = {
        build_test_variant(f"answer: {key}").parts[0].format_response_preview("2,648", {})
        for key in (2648, 2.648, 7)
    }
    assert previews == {"Reads as 2648 or 2.648"}


def test_a_lone_point_is_never_a_thousands_mark():
    assert get_verdict(build_test_variant("answer: 1234"), "1.234") == "wrong"


def test_float_noise_is_not_shown():
    [part_mark] = mark_responses(build_test_variant("answer: 0.1 + 0.2"), ["0.3"])
    assert render_plain_text(part_mark.feedback).startswith("Key: 0.3 (")


def test_a_percentage_is_not_taken_for_a_proportion():
    assert get_verdict(build_test_variant("answer: 0.5"), "0.5%") == "wrong"


@pytest.mark.parametrize(
    ("key", "response", "expected_text"),
    [
        (61000, "54,000", "54000"),
        (7, "54,000", "54000"),
        (3100, "2,648", "2648"),
        (3.1, "2,648", "2.648"),
    ],
)
def test_a_wrong_answer_is_displayed_as_its_likelier_parse(key, response, expected_text):
    [part_mark] = mark_responses(build_test_variant(f"answer: {key}"), [response])
    assert (part_mark.verdict, part_mark.display_text) == ("wrong", expected_text)
