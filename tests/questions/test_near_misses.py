import pytest

from drill.document.plain import render_plain_text
from drill.questions.marking import mark_responses
from drill.questions.marks import FOUR_FIGURE_RULE, RetryPolicy
from drill.study.quiz import Quiz
from drill.study.session import Session
from tests.support import (
    advance_to_question,
    build_test_variant,
    get_verdict,
    open_workspace,
    write_bank,
)

BANK = "- {id: q, type: numeric, prompt: Well, answer: 0.4618, decimals: 3}"
POOLED_TEST = ("tests/pooled-test", "--seed", 18, "--json")


@pytest.fixture
def create_workspace(home, calendar):
    return lambda questions: open_workspace(home, calendar, write_bank(questions))


@pytest.mark.parametrize(
    ("fields", "near_response", "far_response"),
    [
        ("answer: 0.4618\ndecimals: 3", "0.439", "0.438"),
        ("answer: 1.2\ndecimals: 1", "1.49", "1.51"),
        ("answer: 0.3\ndecimals: 1", "0.45", "0.55"),
        ("answer: 1\nkind: statistic", "1.14", "1.16"),
        ("answer: 1000\nkind: sample_size", "1101", "1111"),
        ("answer: [250, 260]", "250.61 to 260.01", "251.21 to 260.01"),
        ("answer: [-0.382, 0.182]", "-0.3 to 0.1", "-0.29 to 0.09"),
    ],
)
def test_a_close_answer_is_asked_again_and_a_far_one_is_not(fields, near_response, far_response):
    [near_miss], [miss] = (
        mark_responses(build_test_variant(fields), [response])
        for response in (near_response, far_response)
    )
    assert (near_miss.verdict, miss.verdict) == ("imprecise", "wrong")
    assert "close" in render_plain_text(near_miss.feedback)
    assert "Key" not in render_plain_text(near_miss.feedback)
    assert "close" not in render_plain_text(miss.feedback)


@pytest.mark.parametrize("band", ["kind: count", "tolerance: 0.5", "accept: [99.5, 100.5]"])
def test_a_count_or_an_authors_band_has_no_near_misses(band):
    assert get_verdict(build_test_variant(f"answer: 100\n{band}"), "101") == "wrong"


def test_a_simulated_answer_just_outside_its_band_is_asked_again():
    variant = build_test_variant(
        "let: {x: 'round(lognormal(3, 1, 300), 1)'}\nanswer: bootstrap(x).se"
    )
    key = variant.parts[0].key
    [part_mark] = mark_responses(
        variant, [f"{key.band_limits[1] + 10**-key.decimals:.{key.decimals}f}"]
    )
    assert (part_mark.verdict, "2,000 runs" in render_plain_text(part_mark.feedback)) == (
        "imprecise",
        True,
    )


def test_a_second_near_miss_is_marked():
    [part_mark] = mark_responses(build_test_variant("answer: 0.4618"), ["0.459"], RetryPolicy.NONE)
    assert part_mark.verdict == "wrong"
    assert "Key: 0.4618" in render_plain_text(part_mark.feedback)


def test_both_causes_are_given_where_a_mistake_fits_as_well_as_rounding(drill):
    [first] = drill("grade", *POOLED_TEST, "--", "-1.31", "0.1902", "b").rows
    [final] = drill("grade", *POOLED_TEST, "--final", "--", "-1.31", "0.1902", "b").rows
    assert (first["grade"], first["parts"][0]["verdict"]) == (None, "imprecise")
    assert (final["grade"], final["parts"][0]["verdict"]) == ("miss", "wrong")
    for result in (first, final):
        assert "rounding" in result["parts"][0]["feedback"]
        assert "pools" in result["parts"][0]["feedback"]


@pytest.mark.parametrize(
    ("responses", "verdicts"),
    [
        (["0.459", "0.462"], ["imprecise", "right"]),
        (["0.459", "0.458"], ["imprecise", "wrong"]),
        (["0.46", "0.458"], ["imprecise", "wrong"]),
        (["so", "0.459", "so", "0.459"], ["unreadable", "imprecise", "unreadable", "wrong"]),
    ],
)
def test_study_gives_a_part_one_second_try(create_workspace, responses, verdicts):
    session = Session(create_workspace(BANK), ["b/q"])
    assert not advance_to_question(session).precision_rule
    assert [session.submit(response).verdict for response in responses] == verdicts
    assert len(session.results) == 1


def test_going_back_does_not_renew_the_second_try(create_workspace):
    parts = ", ".join(f"{{id: {name}, type: numeric, prompt: So, answer: 0.4618}}" for name in "ab")
    bank = f"- {{id: q, type: parts, prompt: Well, parts: [{parts}]}}"
    session = Session(create_workspace(bank), ["b/q"])
    advance_to_question(session)
    assert [session.submit("0.459").verdict for _ in range(2)] == ["imprecise", "wrong"]
    session.undo()
    assert [session.submit("0.459").verdict for _ in range(2)] == ["wrong", "imprecise"]


@pytest.mark.parametrize(("response", "expected"), [("0.459", "wrong"), ("0.46", "imprecise")])
def test_a_quiz_asks_again_only_for_more_digits(create_workspace, response, expected):
    quiz = Quiz(create_workspace(BANK), [], 1, 0, None)
    advance_to_question(quiz)
    assert quiz.submit(response).verdict == expected


def test_plain_prompts_ask_once_more(drill):
    output = drill("study", "--plain", "--bank", write_bank(BANK), typed="0.459\n0.462\n").out
    assert output.count("That is close") == 1
    assert "Missed" not in output


def test_a_quiz_states_the_rule(drill):
    output = drill("quiz", "--plain", "--bank", write_bank(BANK), typed="0.462\n").out
    assert FOUR_FIGURE_RULE in " ".join(output.split())


@pytest.mark.parametrize("name", ["sheet.html", "moodle.xml"])
def test_a_published_question_states_the_rule(drill, tmp_path, name):
    assert drill("publish", write_bank(BANK), "-o", tmp_path / name).status == 0
    assert FOUR_FIGURE_RULE in (tmp_path / name).read_text("utf-8")


T_INTERVAL = "- {id: q, type: numeric, prompt: Well, answer: 't_from_summary(50, 10, 25).ci'}"
T_RESPONSE = "45.87 to 54.13"
Z_RESPONSE = "46.08 to 53.92"


@pytest.mark.parametrize(
    ("first_try", "second_try", "grade", "explained_mistake"),
    [
        (Z_RESPONSE, T_RESPONSE, "shaky", "z for t"),
        (Z_RESPONSE, Z_RESPONSE, "miss", "z for t"),
        ("45.62 to 54.38", T_RESPONSE, "pass", None),
    ],
)
def test_a_second_try_is_shaky_only_after_an_explained_mistake(
    create_workspace, first_try, second_try, grade, explained_mistake
):
    workspace = create_workspace(T_INTERVAL)
    session = Session(workspace, ["b/q"])
    advance_to_question(session)
    assert session.submit(first_try).verdict == "imprecise"
    assert session.submit("no number").verdict == "unreadable"
    session.submit(second_try)
    [answer] = workspace.log.list_answers("b/q")
    assert answer.grade == grade
    assert answer.review.parts[0].details.get("told_mistake") == explained_mistake


def test_grade_takes_the_first_try(drill):
    command = ("grade", "q", "--seed", 1, "--bank", write_bank(T_INTERVAL), "--json")
    [first] = drill(*command, Z_RESPONSE).rows
    assert (first["grade"], first["parts"][0]["mistake"]) == (None, "z for t")
    for response, expected in [(T_RESPONSE, "shaky"), (Z_RESPONSE, "miss")]:
        [second] = drill(*command, "--record", "--first-try", f"answer={Z_RESPONSE}", response).rows
        assert second["grade"] == expected
    assert "is wrong" in drill(*command, "--first-try", "answer=1 to 2", T_RESPONSE).err
    assert "PART=ANSWER" in drill(*command, "--first-try", Z_RESPONSE, T_RESPONSE).err


def test_plain_prompts_explain_the_shaky_grade(drill):
    bank = write_bank(T_INTERVAL)
    output = drill("study", "--plain", "--bank", bank, typed=f"{Z_RESPONSE}\n{T_RESPONSE}\n").out
    assert "Shaky." in output
    assert "so this counts as shaky" in " ".join(output.split())
