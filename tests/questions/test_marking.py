import numpy as np
import pytest

from drill.core.errors import DrillError
from drill.document.plain import render_plain_text
from drill.questions.marking import mark_responses
from drill.questions.marks import compute_grade
from drill.questions.scratchpad import Scratchpad
from tests.course.catalogue import BUILT_IN_CATALOGUE
from tests.fairness import honest, rounding, wrong_methods
from tests.support import PARTS, build_test_variant, get_verdict

X = "[12.1, 9.8, 11.4, 10.3, 13.9, 8.7, 10.9, 12.6]"
Y = "[12.6, 10.1, 11.2, 11.1, 14.5, 9.4, 11.0, 13.3]"
BOOTSTRAP_LET = "let:\n  x: round(lognormal(3, 1, 300), 1)\n  boot: bootstrap(x)\n"


@pytest.mark.parametrize(
    ("fields", "accept"),
    [
        ("answer: 0.912", [0.911, 0.913]),
        ("answer: 12", [11.9, 12.1]),
        ("answer: 12\nkind: count", [12, 12]),
        ("answer: 2\nkind: statistic", [1.965, 2.035]),
        ("answer: 1000\nkind: sample_size", [948.5, 1051.5]),
        ("answer: [0, 10]", [[-0.18, 0.18], [9.82, 10.18]]),
        ("answer: -50\ntolerance: 2%", [-51, -49]),
        ("answer: 5\naccept: [4, 9]", [4, 9]),
    ],
)
def test_bands(fields, accept):
    np.testing.assert_allclose(build_test_variant(fields).parts[0].key.band_limits, accept)


@pytest.mark.parametrize(
    ("key", "response", "expected"),
    [
        ("0.912", "0.818", "wrong"),
        ("2.648", "2.6", "imprecise"),
        ("2.648", "3", "wrong"),
        ("2.648", "2.9", "wrong"),
        ("12208", "12000", "imprecise"),
    ],
)
def test_a_coarse_rounding_is_asked_again(key, response, expected):
    assert get_verdict(build_test_variant(f"answer: {key}"), response) == expected


def test_a_band_survives_scaling_shifting_and_indexing():
    original_band = (
        build_test_variant(f"{BOOTSTRAP_LET}answer: boot.ci\ndecimals: 9").parts[0].key.band_limits
    )
    transformed_band = (
        build_test_variant(f"{BOOTSTRAP_LET}answer: abs(5 - 100 * boot.ci[1])\ndecimals: 9")
        .parts[0]
        .key.band_limits
    )
    np.testing.assert_allclose(transformed_band, 100 * original_band[1] - 5)


@pytest.mark.parametrize("answer", ["boot.ci[1] - boot.ci[0]", "boot.se^2", "sd(means)"])
def test_any_other_simulated_key_must_state_its_band(answer):
    fields = f"{BOOTSTRAP_LET}  means: mean(resample(x, 100))\nanswer: {answer}\n"
    with pytest.raises(DrillError, match="simulation"):
        build_test_variant(fields)
    assert build_test_variant(f"{fields}tolerance: 10%").parts


@pytest.mark.parametrize(
    ("answer", "wrong_response", "name"),
    [
        ("var(x)", "var(x) * 7 / 8", "n for n−1"),
        ("mean_ci(x).se", "sd(x)", "SD for SE"),
        ("paired_t(x, y).p", "t_cdf(-3.5748, 7)", "one tail for two"),
        (
            "paired_t(x, y).t",
            "(mean(y) - mean(x)) / sqrt(var(x)/8 + var(y)/8)",
            "unpaired for paired",
        ),
        ("mean_ci(x).z_ci", "mean(x) ± 1.645 * sd(x) / sqrt(8)", "90% for 95%"),
        ("mean(y - x)", "mean(x - y)", "the sign"),
        ("0.375", "37.5", "percent for proportion"),
        ("1\nmistakes: [{answer: 2, why: Doubled. Halve it.}]", "2", "Doubled"),
    ],
)
def test_wrong_answers_are_named(answer, wrong_response, name):
    [part_mark] = mark_responses(
        build_test_variant(f"let:\n  x: {X}\n  y: {Y}\ndata: [x, y]\nanswer: {answer}"),
        [wrong_response],
    )
    assert (part_mark.verdict, part_mark.mistake) == ("wrong", name)


def test_a_mistake_with_no_value_on_this_draw_is_passed_over():
    variant = build_test_variant(
        "answer: two_proportion_z(0, 10, 10, 10).z\nmistakes: [{answer: 1/0, why: None.}]"
    )
    [part_mark] = mark_responses(variant, ["-4.47"])
    assert (part_mark.verdict, part_mark.mistake) == ("wrong", "the sign")


def test_a_bug_in_a_mistake_reaches_the_caller(monkeypatch):
    monkeypatch.setattr("drill.formula.procedures.proportions.stats.wald_ci", None)
    with pytest.raises(TypeError):
        mark_responses(build_test_variant("answer: wilson_ci(7, 20).ci"), ["0.901 to 0.951"])


def test_a_mistake_inside_the_band_is_right():
    assert (
        get_verdict(
            build_test_variant("answer: 1\nmistakes: [{answer: 1.001, why: Close.}]"), "1.001"
        )
        == "right"
    )


def test_an_error_is_carried_forward(workspace):
    variant = workspace.library.build_variant(PARTS, 1)
    marks = mark_responses(variant, ["1.2", "0.2301", "b"])
    assert [part_mark.verdict for part_mark in marks] == ["wrong", "carried", "carried"]
    assert compute_grade(marks) == "miss"
    assert [part_mark.verdict for part_mark in mark_responses(variant, ["1.2", "0.5", "c"])] == [
        "wrong"
    ] * 3
    assert compute_grade(mark_responses(variant, ["abc", "0.5", "a"])) is None


def test_many_is_all_or_nothing():
    fields = "many: true\nshuffle: false\nchoices: [{text: A, correct: true}, B, {text: C, correct: yes}]"
    variant = build_test_variant(fields, kind="choice")
    expected_verdicts = {
        "a,c": "right",
        "C A": "right",
        "a": "wrong",
        "a,b,c": "wrong",
        "d": "unreadable",
    }
    assert {
        response: get_verdict(variant, response) for response in expected_verdicts
    } == expected_verdicts


def test_questions_sharing_a_seed_do_not_share_their_right_letter():
    from tests.course.catalogue import LIBRARY

    choices = [name for name, kind in LIBRARY.types.items() if kind == "choice"][:20]
    assert len({LIBRARY.build_variant(name, 1).parts[0].correct_letters[0] for name in choices}) > 2


def test_text_ignores_case_spacing_and_dashes():
    variant = build_test_variant("accept: [Benjamini–Hochberg, -1]", kind="text")
    expected_verdicts = {
        " benjamini  hochberg.": "right",
        "BENJAMINI-HOCHBERG": "right",
        "1": "wrong",
    }
    assert {
        response: get_verdict(variant, response) for response in expected_verdicts
    } == expected_verdicts


def test_a_new_line_in_let_does_not_shift_the_others():
    before = build_test_variant("let: {x: 'normal(0, 1)'}\nanswer: x", seed=5)
    after = build_test_variant("let: {w: 'normal(0, 1)', x: 'normal(0, 1)'}\nanswer: x", seed=5)
    assert before.parts[0].key.value == after.parts[0].key.value


def test_a_requirement_guards_the_lines_after_it():
    fields = "let:\n  n: integers(0, 2)\n  x: normal(0, 1, n)\nrequire: n > 0\nanswer: sum(x)"
    assert all(build_test_variant(fields, seed).scope.names["n"] == 1 for seed in range(20))


def test_the_scratchpad_keeps_names_and_reaches_no_key():
    variant = build_test_variant(f"{BOOTSTRAP_LET}data: x\nanswer: boot.ci")
    scratchpad = Scratchpad(variant.data, seed=99)
    scratchpad.run("ends = quantile(mean(resample(x, 2000)), [0.025, 0.975])")
    assert set(scratchpad.names) == {"x", "ends", "ans"}
    assert scratchpad.list_completions("sort(en") == ["sort(ends"]
    assert scratchpad.list_completions("boots") == []
    assert "n − 1" in render_plain_text(scratchpad.run("?sd"))
    for line in ("boot", "boot.ci", "bootstrap(x).ci", "?bootstrap", "x = 1"):
        with pytest.raises(DrillError):
            scratchpad.run(line)


def test_a_result_cannot_be_handed_to_the_learner():
    with pytest.raises(DrillError, match="`data` takes only"):
        build_test_variant(f"{BOOTSTRAP_LET}data: boot\nanswer: boot.ci")


@pytest.mark.slow
@pytest.mark.parametrize("case", honest.CASES)
def test_honest_learners_are_accepted(case):
    """A sample of the benchmark, which has the trials to show 99.9%."""
    assert honest.measure_acceptance(case, 150)[0] > 0.99


@pytest.mark.slow
@pytest.mark.parametrize(
    ("habit", "max_wrong_rate"),
    [("4 decimals", 0.001), ("3 significant figures", 0.005), ("3 decimals", 0.02)],
)
def test_learners_who_round_are_seldom_marked_wrong(habit, max_wrong_rate):
    outcomes = rounding.simulate_outcomes(rounding.ROUNDERS[habit])
    assert outcomes.count("wrong") / len(outcomes) <= max_wrong_rate


@pytest.mark.slow
@pytest.mark.parametrize("name", ["validation/best-of-many", "bias-variance/split-the-error"])
def test_steps_that_magnify_rounding_are_not_marked_wrong(name):
    variants = [
        BUILT_IN_CATALOGUE.library.build_variant(name, seed)
        for seed in range(rounding.SEEDS_PER_QUESTION)
    ]
    for round_value in rounding.ROUNDERS.values():
        assert "wrong" not in [
            rounding.simulate_outcome(variant, round_value) for variant in variants
        ]


@pytest.mark.slow
def test_wrong_methods_are_refused_on_the_course():
    acceptance_rates = wrong_methods.measure_false_acceptance(40)
    assert len(acceptance_rates) == 6
    assert all(np.mean(list(rates.values())) <= 0.01 for rates in acceptance_rates.values())
