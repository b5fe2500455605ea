import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

import jsonschema
import pytest
import yaml

from drill.authoring.check import check_files
from tests.course.catalogue import BUILT_IN_BANK_FILES
from tests.support import EXAMPLE, write_bank


def format_question(fields, question_type="numeric", prompt="Well?"):
    return f"- id: q\n  type: {question_type}\n  prompt: {prompt}\n" + "".join(
        f"  {line}\n" for line in fields.splitlines()
    )


HIDDEN_DRAW = "let:\n  x: uniform(1, 2)\n"
VISIBLE_DRAW = f"data: x\n{HIDDEN_DRAW}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question_yaml", "severity", "expected_message"),
    [
        (format_question("let: {total: 1}\nanswer: totl"), "error", "Did you mean `total`"),
        (format_question("answer: 12,500"), "error", "a comma inside a number"),
        (format_question("answer: 5%"), "error", "Write `0.05`"),
        (format_question("answer: e^-2"), "error", "exp(x)"),
        (format_question("answer: mean\naccept: x", "text"), "error", "under `accept`"),
        (format_question("let:\n  a: pick([cat, cat])\nanswer: 1"), "error", "needs quotes"),
        (format_question("let: {n: 4}\nanswer: n", prompt="Is it {n}?"), "warning", "`{{ n }}`"),
        (
            format_question("let: {n: 4}\nanswer: n", prompt="Is $z = {{n}}$?"),
            "warning",
            "`{{ n }}`",
        ),
        (
            format_question(f"{HIDDEN_DRAW}answer: 9 * x\ndecimals: 2"),
            "warning",
            "nothing that the learner sees",
        ),
        (
            format_question("choices: [p, q, {text: (a) and (b), correct: true}]", "choice"),
            "warning",
            "shuffle: false",
        ),
        (format_question("answer: sqr(2)"), "error", "Did you mean `sqrt`"),
        (format_question("answer: wilson_ci(1, 9).cl"), "error", "It has rate, centre, ci"),
        (format_question("let: {a: b, b: 1}\nanswer: a"), "error", "Move it above"),
        (format_question("answer: uniform(0, 1)"), "error", "only `let`"),
        (format_question("answer: 1", prompt=r"$\nosuch$"), "error", "cannot be drawn"),
        (format_question("answer: 1", prompt="What is the # of users?"), "warning", "as a comment"),
        (format_question("let:\n  n: integers(0, 30)\nanswer: 1 / n"), "error", "undefined"),
        (format_question("let:\n  n: integers(0, 30)\nanswer: log(n)"), "error", "infinite"),
        (
            format_question(f"{VISIBLE_DRAW}require: x > 1.98\nanswer: 1e3 * x\ndecimals: 1"),
            "warning",
            "holds on only",
        ),
        (
            format_question(f"{VISIBLE_DRAW}require: x > 3\nanswer: x"),
            "error",
            "None of 1,000 draws",
        ),
        (format_question("choices: [A, B]", "choice"), "error", "No choice is right"),
        (
            format_question(
                "choices: [{text: A, correct: true}, {text: B, correct: true}]", "choice"
            ),
            "error",
            "2 choices are right",
        ),
        (
            format_question("choices: [{text: Same, correct: true}, '*same*']", "choice"),
            "error",
            "read the same",
        ),
        (
            format_question(f"{VISIBLE_DRAW}answer: x\nmistakes: [{{answer: x + 0.001, why: W}}]"),
            "warning",
            "inside the band",
        ),
        (format_question(f"{VISIBLE_DRAW}answer: 100 + x"), "warning", "One fixed guess"),
        (
            format_question(
                f"{VISIBLE_DRAW}choices: [{{text: A, correct: x < 1.95}}, {{text: B, correct: x >= 1.95}}]",
                "choice",
            ),
            "warning",
            "One fixed guess",
        ),
        (
            format_question("let:\n  m: mean(resample([1, 5], 99))\nanswer: sd(m)"),
            "error",
            "simulation",
        ),
        (
            format_question(f"{HIDDEN_DRAW}answer: 3 * x", prompt="Triple {{ x:.1f }}"),
            "error",
            "Round in `let`",
        ),
        (
            format_question(
                f"{HIDDEN_DRAW}  y: x^2\nanswer: y", prompt="Square {{ round(100 * x, -1) }}%"
            ),
            "error",
            "Round in `let`",
        ),
        (
            format_question("answer: 1.26\ndecimals: 1\ntolerance: 0.01"),
            "error",
            "outside the band",
        ),
    ],
    ids=lambda value: value if "\n" not in value else "",
)
def test_a_diagnostic_is_reported(question_yaml, severity, expected_message):
    [diagnostic] = check_files([write_bank(question_yaml)])
    assert (diagnostic.severity, diagnostic.question) == (severity, "q")
    assert expected_message in diagnostic.message


@pytest.mark.parametrize(
    ("cases", "pass_rates"),
    [
        ("{answer: 100 + x / 9}, {answer: 200 + x / 9}", []),
        ("{answer: 100 + x / 9}, {answer: 100 + x / 8}", ["100%"]),
        ("{answer: 100 + x / 9}, {answer: 100 + x / 8}, {answer: 200 + x}", ["67%"]),
        # A case that draws nothing is built once, but is shown as often as any other.
        ("{answer: 100 + x / 9}, {answer: 7, let: {x: 1}}", []),
        ("{answer: 100 * x}, {answer: 7, let: {x: 1}}, {answer: 7, let: {x: 2}}", ["67%"]),
    ],
)
def test_a_fixed_guess_is_judged_over_all_the_cases(cases, pass_rates):
    diagnostics = check_files(
        [write_bank(format_question(f"{VISIBLE_DRAW}cases: [{cases}]"))], seed_count=20
    )
    assert [diagnostic.message.split(" of ")[0] for diagnostic in diagnostics] == [
        f"One fixed guess passes {pass_rate}" for pass_rate in pass_rates
    ]


def test_a_guess_cannot_pass_a_case_with_other_parts():
    numeric_part = "{id: a, type: numeric, prompt: A, answer: 100 + x / 9}"
    text_part = "{id: b, type: text, prompt: B, accept: b}"
    cases = f"cases: [{{parts: [{numeric_part}, {text_part}]}}, {{parts: [{text_part}, {numeric_part}]}}]"
    assert (
        list(
            check_files([write_bank(format_question(VISIBLE_DRAW + cases, "parts"))], seed_count=20)
        )
        == []
    )


@pytest.mark.parametrize(
    ("choices", "expected_choices"),
    [
        ("A and B, A and C", []),
        ("p, A and B", ["A and B"]),
        ("A and B, The above", ["The above"]),
        ("p, A und B, Keine der obigen", ["A und B", "Keine der obigen"]),
        ("p, (a) or (b)", ["(a) or (b)"]),
    ],
)
def test_letters_that_name_groups_do_not_refer_to_choices(choices, expected_choices):
    fields = f"choices: [{choices}, {{text: q, correct: true}}]"
    diagnostics = check_files([write_bank(format_question(fields, "choice"))])
    assert [diagnostic.message.split("`")[1] for diagnostic in diagnostics] == expected_choices


def test_the_failing_seed_reproduces_the_error(drill):
    bank = write_bank(format_question("let:\n  n: integers(0, 30)\nanswer: 1 / n"))
    result = drill("check", bank, "--json")
    [row] = result.rows
    seed = int(row["message"].rpartition("seed ")[2].rstrip(")"))
    assert (result.status, row["line"], set(row)) == (
        1,
        9,
        {"file", "line", "question", "severity", "message"},
    )
    assert drill("show", "b/q", "--seed", seed, "--bank", bank).status == 1
    assert drill("check", bank, "--seeds", seed).status == 0


PERMUTATION_TEST = """data: [a, b]
let:
  a: round(normal(10, 2, 12), 1)
  b: round(normal(11.5, 2, 12), 1)
  z: concat(a, b)[argsort(uniform(0, 1, [2000, 24]))]
answer: mean(abs(mean(z[:, :12]) - mean(z[:, 12:])) >= abs(mean(a) - mean(b)))
"""


@pytest.mark.parametrize(
    ("band", "expected"),
    [("", [("error", True)]), ("tolerance: 0.002", [("warning", True)]), ("tolerance: 0.045", [])],
)
def test_an_authors_own_simulation_needs_a_band_that_another_run_falls_in(band, expected):
    diagnostics = check_files([write_bank(format_question(PERMUTATION_TEST + band))], seed_count=19)
    assert [
        (diagnostic.severity, "from a simulation" in diagnostic.message)
        for diagnostic in diagnostics
    ] == expected


@pytest.mark.parametrize(
    "fields",
    [
        "let: {sim: 'SIMULATION'}\nanswer: 1 / sim.any_look\ntolerance: 1",
        "answer: 1 / SIMULATION.any_look\ntolerance: 1",
    ],
)
def test_many_seeds_are_tried_when_only_a_procedure_is_random(fields):
    simulation = "peeking(0.1, 1000, 5, experiments=20)"
    bank = write_bank(format_question(fields.replace("SIMULATION", simulation)))
    [diagnostic] = check_files([bank])
    assert "undefined" in diagnostic.message
    assert "(seed 0)" not in diagnostic.message


def test_a_mistake_that_another_method_makes_right_is_found():
    fields = "answer: mcnemar(9, 20).chi2\nmistakes: [{answer: 100 / 29, why: Corrected.}]"
    [diagnostic] = check_files([write_bank(format_question(fields))])
    assert "ask for one `method`" in diagnostic.message


def test_a_follow_that_disagrees_is_found():
    parts = "parts:\n- {id: a, type: numeric, prompt: A, answer: 2}\n- {id: b, type: numeric, prompt: B, answer: 4, follow: 3 * a}"
    assert [
        "`follow`" in diagnostic.message
        for diagnostic in check_files([write_bank(format_question(parts, "parts"))])
    ] == [True]


def test_every_setting_of_a_knob_is_tried():
    lesson = "lessons:\n- {id: l, title: T, text: '{{ normal_x }}', let: {normal_x: 'normal(0, 1, n)'}, knobs: {n: {values: [5, 0]}}}"
    [diagnostic] = check_files([write_bank(format_question("answer: 1"), extra_fields=lesson)])
    assert "n = 0" in diagnostic.message


@pytest.mark.slow
def test_valid_banks_produce_no_output(drill):
    assert drill("new", "first").status == 0
    result = drill("check", "first.yaml", EXAMPLE)
    assert (result.status, result.out, result.err) == (0, "", "")
    assert drill("new", "first.yaml").status == 1


@pytest.mark.slow
def test_the_schema_takes_good_banks_and_refuses_a_misspelt_field(drill):
    drill("new", "first.yaml")
    assert "$schema=drill.schema.json" in Path("first.yaml").read_text("utf-8")
    schema = json.loads(drill("schema").out)
    assert json.loads(Path("drill.schema.json").read_text("utf-8")) == schema
    validator = jsonschema.Draft202012Validator(schema)
    for file in (Path("first.yaml"), EXAMPLE, *BUILT_IN_BANK_FILES):
        validator.validate(bank := yaml.safe_load(file.read_text("utf-8")))
    bank["questions"][0]["promt"] = "x"
    assert not validator.is_valid(bank)


@pytest.mark.slow
def test_several_cores_find_what_one_does(monkeypatch):
    monkeypatch.setattr("drill.authoring.check.VARIANTS_PER_PROCESS", 1)
    broken = format_question("let: {x: 'integers(0, 3)'}\ndata: x\nanswer: 1 / x")
    cases = "- {id: c, type: numeric, prompt: Hm, cases: [{answer: 1}, {answer: totl}]}\n"
    files = [write_bank(broken + cases), EXAMPLE]
    with patch("drill.core.parallel.ProcessPoolExecutor", wraps=ProcessPoolExecutor) as pool:
        parallel_diagnostics = list(check_files(files, 20, core_count=2))
    assert pool.call_count == 1
    assert {diagnostic.question for diagnostic in parallel_diagnostics} == {"q", "c"}
    assert parallel_diagnostics == list(check_files(files, 20))


def test_a_small_bank_starts_no_process():
    with patch("drill.core.parallel.ProcessPoolExecutor") as pool:
        assert (
            list(
                check_files(
                    [write_bank(format_question(f"{VISIBLE_DRAW}answer: 100 * x"))], core_count=8
                )
            )
            == []
        )
    pool.assert_not_called()
