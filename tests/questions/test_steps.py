"""The `steps` field: its validation, and the building and marking of steps."""

from pathlib import Path

import jsonschema
import pytest
import yaml

from drill.bank.loader import load_file, load_text
from drill.bank.origin import Origin
from drill.bank.schema import build_json_schema
from drill.questions.build import build_variant
from drill.questions.description import render_variant
from drill.questions.steps import mark_step
from tests.support import build_test_variant, create_bank_text, write_bank

SD_FIELDS = """
let: {x: '[14, 16, 22, 26, 17]'}
data: x
answer: sd(x)
steps:
  - {prompt: 'What is the mean of {{ x }}?', answer: mean(x), lesson: other/centre}
  - {prompt: 'Divide by what?', type: choice, choices: [n, {text: n - 1, correct: true}]}
  - {prompt: 'What is that called?', type: text, accept: variance}
  - prompt: What is its value?
    answer: sd(x)^2
    decimals: 2
    mistakes: [{answer: 19.2, why: That divides by n.}]
"""


def format_question(steps, fields="type: numeric, answer: 1"):
    return f"- {{id: q, prompt: Well, {fields}, steps: [{steps}]}}"


def test_steps_are_built_with_a_type_a_prompt_and_a_unique_id():
    variant = build_test_variant(SD_FIELDS)
    steps = variant.get_steps(0)
    assert [step.part.type for step in steps] == ["numeric", "choice", "text", "numeric"]
    assert "14, 16" in steps[0].part.prompt[0]
    assert [step.lesson for step in steps] == ["other/centre", None, None, None]
    assert len({variant.parts[0].id, *(step.part.id for step in steps)}) == 5


@pytest.mark.parametrize(
    ("index", "response", "expected_verdict"),
    [
        (0, "19", "right"),
        (0, "m", "right"),
        (0, "mean(x) + 3", "wrong"),
        (0, "unknown", "unreadable"),
        (0, None, "wrong"),
        (2, "Variance", "right"),
    ],
)
def test_a_step_is_marked_like_a_part(index, response, expected_verdict):
    variant = build_test_variant(SD_FIELDS)
    step = variant.get_steps(0)[index]
    assert mark_step(variant, step, response, {"m": 19.0}).verdict == expected_verdict


def test_a_step_explains_its_mistakes():
    variant = build_test_variant(SD_FIELDS)
    assert mark_step(variant, variant.get_steps(0)[3], "19.2", {}).mistake == "That divides by n."


def test_an_imprecise_step_has_one_retry():
    variant = build_test_variant("answer: 1\nsteps: [{prompt: A, answer: 12.3456, decimals: 3}]")
    [step] = variant.get_steps(0)
    first_try = mark_step(variant, step, "12", {})
    assert first_try.verdict == "imprecise"
    assert mark_step(variant, step, "12", {}, first_try).verdict == "wrong"
    assert mark_step(variant, step, "12.346", {}, first_try).verdict == "right"


@pytest.mark.parametrize("seed", range(5))
def test_steps_change_no_draw_key_or_choice_order(seed):
    fields = """
    let: {x: 'integers(1, 99, 5)'}
    data: x
    parts:
      - {id: a, type: numeric, prompt: '{{ x }}', answer: sd(x) STEPS}
      - {id: b, type: choice, prompt: B, choices: [p, q, r, {text: s, correct: true}]}
    """
    steps = ", steps: [{prompt: A, type: choice, choices: [p, {text: s, correct: true}]}]"
    plain, stepped = (
        build_test_variant(fields.replace(" STEPS", text), seed, "parts") for text in ("", steps)
    )
    assert (len(stepped.get_steps(0)), len(stepped.get_steps(1))) == (1, 0)
    assert render_variant(plain, with_keys=False) == render_variant(stepped, with_keys=False)
    assert plain.parts[0].key_as_json == stepped.parts[0].key_as_json


@pytest.mark.parametrize(
    ("answer", "expected_keys"), [("sum(t.v)", [3]), ("unknown", []), ("1 +", []), ("u.v", [])]
)
def test_a_step_loads_its_own_tables_and_a_broken_one_keeps_the_question(answer, expected_keys):
    Path("t.csv").write_text("v\n1\n2\n", encoding="utf-8")
    file = write_bank(
        format_question(f"{{prompt: A, answer: {answer}}}"), "b", "tables: {t: t.csv, u: u.csv}"
    )
    bank = load_file(file).bank
    variant = build_variant(bank.questions[0], Origin(file, "b", bank.tables, ()), 0)
    assert variant.parts[0].key_as_json == 1
    assert [step.part.key_as_json for step in variant.get_steps(0)] == expected_keys


@pytest.mark.parametrize(
    ("step", "expected_message"),
    [
        ("{prompt: A, type: open, answer: B}", "A step cannot have `type: open`"),
        ("{prompt: A, type: numerc, answer: 1}", "The types are numeric, choice, text."),
        ("{prompt: A, answer: 1, id: a}", "A step takes no `id`."),
        ("{prompt: A, answer: 1, follow: 1}", "A step takes no `follow`."),
        ("{prompt: A, answer: 1, steps: []}", "A step takes no `steps`."),
        ("{prompt: A, answer: 1, hints: B}", "Move it out of the step."),
        ("{prompt: A, answer: 1, choices: [a, b]}", "Give the step that type"),
        ("{prompt: A, anser: 1}", "Did you mean `answer`?"),
        ("{answer: 1}", "`prompt` is missing."),
        ("Find the mean", "An item of `steps` must hold fields"),
        ("{prompt: A, answer: 1, lesson: centre}", "There is no lesson called `centre`."),
        ("{prompt: A, type: choice, choices: [a, {text: b, follow: true}]}", "take no `follow`"),
    ],
)
@pytest.mark.parametrize(
    "template",
    [
        "- {id: q, type: numeric, prompt: P, answer: 1, steps: [STEP]}",
        "- {id: q, type: numeric, prompt: P, answer: 1, cases: [{steps: [STEP]}]}",
        "- {id: q, type: parts, prompt: P, parts: "
        "[{id: a, type: numeric, prompt: P, answer: 1, steps: [STEP]}]}",
    ],
)
def test_an_invalid_step_is_reported(template, step, expected_message):
    [diagnostic] = load_text(create_bank_text(template.replace("STEP", step)), "b.yaml").diagnostics
    assert expected_message in diagnostic.message


def test_a_type_without_steps_rejects_them():
    text = create_bank_text(format_question("{prompt: A, answer: 1}", "type: text, accept: a"))
    [diagnostic] = load_text(text, "b.yaml").diagnostics
    assert "Use `hints` instead." in diagnostic.message


@pytest.mark.parametrize(
    ("step", "is_valid"),
    [
        ("{prompt: A, answer: 1, lesson: a/b}", True),
        ("{prompt: A, type: text, accept: a}", True),
        ("{prompt: A, answer: 1, id: a}", False),
        ("{prompt: A, type: open, answer: a}", False),
    ],
)
def test_the_schema_describes_steps(step, is_valid):
    validator = jsonschema.Draft202012Validator(build_json_schema())
    assert validator.is_valid(yaml.safe_load(create_bank_text(format_question(step)))) == is_valid
