"""Tests of `cases` and `show`, from the bank's text to the class report."""

import json
import re
from collections import Counter
from itertools import batched, pairwise
from pathlib import Path

import jsonschema
import pytest
import yaml

from drill.authoring.check import check_files
from drill.core.paths import Home
from drill.library.library import Library
from drill.progress.exports import iter_export_lines
from drill.questions.cases import choose_seed_for_next_case, select_case
from drill.study.quiz import Quiz
from drill.study.session import Session
from tests.support import (
    EXAMPLE,
    ROOT,
    advance_to_question,
    answer_question,
    build_test_variant,
    open_workspace,
    review_question,
    submit_wrong_answers,
    write_bank,
)

COLOUR_QUESTION = """
- id: q
  type: choice
  tags: colours
  hints: Look.
  cases:
    - prompt: Grass?
      choices: [{text: green, correct: true}, pink]
    - prompt: Snow?
      hints: Think of winter.
      choices: [{text: white, correct: true}, black]
    - prompt: Blood?
      choices: [{text: red, correct: true}, blue]
"""
CHOICE_POOL = (
    "choices: [{text: r1, correct: true}, w1, w2, {text: r2, correct: true}, w3, w4]\nshow: 3\n"
)


def check_questions(questions):
    return [
        (diagnostic.line, diagnostic.message) for diagnostic in check_files([write_bank(questions)])
    ]


def test_seeds_take_the_cases_in_turn_and_grade_agrees(drill):
    bank = write_bank(COLOUR_QUESTION)
    rows = drill("show", "q", "--seed", 0, "--count", 4, "--json", "--bank", bank).rows
    assert [(row["case"], row["prompt"], row["hints"]) for row in rows] == [
        (1, "Grass?", ["Look."]),
        (2, "Snow?", ["Think of winter."]),
        (3, "Blood?", ["Look."]),
        (1, "Grass?", ["Look."]),
    ]
    for row in rows:
        [key] = row["parts"][0]["key"]
        graded = drill("grade", "q", "--seed", row["seed"], "--bank", bank, "--json", "--", key)
        assert graded.rows[0]["grade"] == "pass"
    assert "seed 1, case 2" in drill("show", "q", "--seed", 1, "--bank", bank).out


def test_let_and_require_are_joined():
    fields = """
    let: {n: 'integers(1, 7)', scale: 1, total: base + n * scale}
    require: n > 2
    answer: total
    cases:
      - {let: {base: 100 * n}, require: n < 4}
      - {let: {scale: 2, base: 0}, require: [n > 5]}
    """
    keys = [build_test_variant(fields, seed).parts[0].key.value for seed in range(10)]
    assert keys == [303, 12] * 5


def test_listing_and_search_see_the_cases():
    library = Library([write_bank(COLOUR_QUESTION)])
    assert list(library.iter_questions()) == [("b/q", "choice", ["colours"])]
    assert library.search(["blood"]) == ["b/q"]


def test_a_revision_covers_every_case_and_is_unchanged_without_cases():
    def collect_revisions(text):
        return {
            Library([write_bank(text)]).build_variant("b/q", seed).revision for seed in range(3)
        }

    assert len(collect_revisions(COLOUR_QUESTION)) == 1
    assert collect_revisions(COLOUR_QUESTION) != collect_revisions(
        COLOUR_QUESTION.replace("blue", "teal")
    )
    # As release 0.1.0 computes it.
    assert Library([EXAMPLE]).build_variant("example/interval-width", 0).revision == "c6ac6cb11675"


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("prompt: Snow?", "promt: Snow?", 11, "Case 2: There is no field called `promt`. Did"),
        ("- prompt: Blood?\n      ", "- ", 14, "Case 3: `prompt` is missing."),
        ("Snow?", "Snow {{ x }}?", 11, "Case 2: In `{{ x }}`"),
        ("Look.", "Look {{ x }}.", 7, "Cases 1, 3: In `{{ x }}`"),
        ("red, correct: true", "red", 15, "Case 3: No choice is right."),
        ("hints: Think of winter.", "tags: cold", 12, "Case 2: `tags` belongs to the whole"),
        ("hints: Think of winter.", "cases: []", 12, "Case 2: `cases` belongs to the whole"),
        ("type: choice", "type: chioce", 5, "Cases 1, 2, 3: There is no type `chioce`"),
        (
            "    - prompt: Grass?",
            "    - Sky?\n    - prompt: Grass?",
            9,
            "Case 1: An item of `cases`",
        ),
    ],
)
def test_a_diagnostic_has_its_line_and_case(old, new, line, message):
    [(actual_line, actual_message)] = check_questions(COLOUR_QUESTION.replace(old, new))
    assert (actual_line, actual_message[: len(message)]) == (line, message)


def test_an_error_in_merged_fields_is_located_at_its_source(drill):
    questions = """
    - id: q
      type: numeric
      prompt: P
      answer: 1
      let:
        a: sqrt(b, 1, 2)
      require:
        - nope > 0
      cases:
        - let:
            b: missing_name
          require: absent > 0
    """
    assert [line for line, _ in check_questions(questions)] == [9, 11, 14, 15]
    assert "b.yaml:14: error [q]: Case 1:" in drill("show", "q", "--bank", "b.yaml").err


@pytest.mark.parametrize("cases", ["[]", "text", "{a: b}"])
def test_cases_must_be_a_list_of_some(cases):
    [(line, message)] = check_questions(f"- id: q\n  type: open\n  cases: {cases}")
    assert (line, message[:7]) == (6, "`cases`")


def test_the_last_of_many_cases_is_checked_too():
    cases = "".join(f"\n    - prompt: Number {number}" for number in range(14))
    questions = f"- id: q\n  type: open\n  answer: A\n  cases:{cases}\n    - prompt: $\\nope$"
    [(line, message)] = check_questions(questions)
    assert (line, message[:8]) == (22, "Case 15:")


def test_study_shows_every_case_before_repeating_one(home, calendar):
    bank = write_bank(COLOUR_QUESTION)
    case_numbers = []
    for _ in range(12):
        workspace = open_workspace(home, calendar, bank)
        session = Session(workspace, ["b/q"])
        case_numbers.append(answer_question(session, "miss").presentation.variant.case.number)
        session.undo()
        case_numbers.append(answer_question(session, "miss").presentation.variant.case.number)
        case_numbers.append(answer_question(session).presentation.variant.case.number)
        assert session.results[-1].entry.retry_of
        assert workspace.log.list_answers("b/q")[-1].review.case == case_numbers[-1]
        workspace.close()
        calendar.advance(days=1)
    assert all(sorted(cycle) == [1, 2, 3] for cycle in batched(case_numbers, 3, strict=True))
    assert all(first != second for first, second in pairwise(case_numbers))


@pytest.mark.parametrize(
    ("shown_numbers", "expected_numbers"),
    [
        ([], {1, 2, 3}),
        ([3, 1], {2}),
        ([3, 1, 2], {1, 3}),
        ([3, 1, 2, 1], {2, 3}),
        pytest.param([1, 1, 2, 1], {3}, id="repeated by a quiz"),
        pytest.param([1, 2, 1, 2, 1, 2], {3}, id="case 3 added"),
        pytest.param([1, 4, 2], {3}, id="case 4 removed"),
        pytest.param([1, 2, 3, 4], {1, 2}, id="last case removed"),
    ],
)
def test_the_next_case_is_one_that_the_cycle_lacks(shown_numbers, expected_numbers):
    entry, _ = Library([write_bank(COLOUR_QUESTION)]).get_question("b/q")
    seeds = [choose_seed_for_next_case(entry, seed, shown_numbers) for seed in range(60)]
    assert {select_case(entry, seed).number for seed in seeds} == expected_numbers
    assert seeds == [choose_seed_for_next_case(entry, seed, shown_numbers) for seed in range(60)]


def test_a_question_whose_cases_were_removed_keeps_its_seed():
    entry = build_test_variant("answer: 5").case.entry
    assert choose_seed_for_next_case(entry, 7, [1, 2]) == 7


def test_the_other_cases_are_equally_likely():
    entry, _ = Library([write_bank(COLOUR_QUESTION)]).get_question("b/q")
    seeds = (choose_seed_for_next_case(entry, seed, [1]) for seed in range(3000))
    counts = Counter(select_case(entry, seed).number for seed in seeds)
    assert counts == pytest.approx({2: 1500, 3: 1500}, abs=60)


def test_a_quiz_keeps_its_case_whatever_was_studied(home, calendar):
    workspace = open_workspace(home, calendar, write_bank(COLOUR_QUESTION))
    first = answer_question(Quiz(workspace, [], 1, 5, None)).presentation.variant
    assert advance_to_question(Quiz(workspace, [], 1, 5, None)).variant.seed == first.seed
    assert review_question(workspace, "b/q").presentation.variant.case.number != first.case.number


@pytest.mark.parametrize("name", ["out.html", "out.xml"])
def test_published_versions_spread_over_the_cases(drill, name):
    assert drill("publish", write_bank(COLOUR_QUESTION), "--count", 6, "-o", name).status == 0
    prompts = re.findall("Grass|Snow|Blood", Path(name).read_text("utf-8"))
    assert Counter(prompts) == {"Grass": 2, "Snow": 2, "Blood": 2}


def test_a_class_report_counts_wrong_choices_by_case(drill, calendar, tmp_path):
    bank = write_bank(COLOUR_QUESTION)
    for number, seed in enumerate([0, 3, 6, 1]):
        workspace = open_workspace(Home(tmp_path / str(number)), calendar, bank)
        workspace.generate_seed = lambda seed=seed: seed
        (answer_question if seed == 6 else submit_wrong_answers)(Session(workspace, ["b/q"]))
        Path(f"{number}.jsonl").write_text(
            "".join(iter_export_lines(workspace.log.db, str(number)))
        )
        workspace.close()
    files = sorted(Path().glob("*.jsonl"))
    mistake_rows = [row for row in drill("class", *files, "--json").rows if row["kind"] == "slip"]
    assert [(row["case"], row["text"], row["times"], row["learners"]) for row in mistake_rows] == [
        (1, "pink", 2, 3),
        (2, "black", 1, 1),
    ]
    assert "b/q (case 2)" in drill("class", *files).out


def test_the_documented_examples_pass_the_check_and_the_schema(drill):
    examples = re.findall(
        r"```yaml\n(- id.*?)```", (ROOT / "docs/banks.md").read_text("utf-8"), re.S
    )
    assert check_questions("".join(examples)) == []
    validator = jsonschema.Draft202012Validator(json.loads(drill("schema").out))
    validator.validate(bank := yaml.safe_load(Path("b.yaml").read_text("utf-8")))
    bank["questions"][0]["cases"][0]["tags"] = "x"
    assert not validator.is_valid(bank)
    del bank["questions"][0]["cases"]
    assert not validator.is_valid(bank)


def iter_choice_texts(fields):
    for seed in range(200):
        options = build_test_variant(fields, seed, "choice").parts[0].options
        yield tuple(option.text for option in options.values())


def test_show_draws_every_set_with_one_right_choice():
    sets = {frozenset(texts) for texts in iter_choice_texts(CHOICE_POOL)}
    assert len(sets) == 2 * 6
    assert {(len(texts), len(texts & {"r1", "r2"})) for texts in sets} == {(3, 1)}


def test_show_with_many_draws_at_least_one_right_choice():
    assert {
        len({"r1", "r2"} & set(texts)) for texts in iter_choice_texts(f"{CHOICE_POOL}many: true")
    } == {1, 2}


def test_show_keeps_the_order_without_shuffle():
    order = ["r1", "w1", "w2", "r2", "w3", "w4"]
    for texts in iter_choice_texts(f"{CHOICE_POOL}shuffle: false"):
        assert list(texts) == sorted(texts, key=order.index)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("show: 3", "show: 1", "`show` must be 2 or more."),
        ("show: 3", "show: 7", "there are only 6 choices"),
        ("show: 3", "show: 6", "takes 5 wrong choices, and the list has 4"),
        ("w4", "w1", "Two choices read the same"),
        ("w4", "None of the above", "Remove `show`."),
        ("w4", "{text: w4, follow: true}", "could leave out the choice"),
    ],
)
def test_invalid_show_is_reported(old, new, message):
    fields = CHOICE_POOL.replace(old, new).strip().replace("\n", ", ")
    [(_, actual_message)] = check_questions(f"- {{id: q, type: choice, prompt: P, {fields}}}")
    assert message in actual_message
