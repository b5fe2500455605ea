"""Tests that the course's rules accept a small valid bank, and detect each injected error."""

import re

import pytest

from drill.authoring.check import check_files
from drill.core.errors import DrillError
from scripts import blind
from tests.course import cues, lessons, variety
from tests.course.catalogue import Catalogue
from tests.course.proof import iter_solver_errors
from tests.support import ROOT

[LESSON_YAML] = re.findall(
    r"````yaml\n(.*?)````", (ROOT / "docs/course.md").read_text("utf-8"), re.S
)
BANK_YAML = f"""
bank: small
title: Small
lessons:
{LESSON_YAML}
questions:
- id: design
  type: choice
  prompt: '{{{{ n }}}} runners {{{{ story }}}}. Which test?'
  let:
    n: integers(10, 90)
  choices:
    - {{text: One-sample, correct: design == 1, why: It has a fixed value.}}
    - {{text: Paired, correct: design == 2, why: It has two values each.}}
    - {{text: Two-sample test, correct: design == 3, why: It has two groups.}}
  cases:
    - let: {{story: '"race a record"', design: 1}}
    - let: {{story: '"run twice"', design: 2}}
    - let: {{story: '"form two teams"', design: 3}}
- id: explain
  type: open
  cases:
    - {{prompt: Why randomise?, answer: To balance.}}
    - {{prompt: Why pair?, answer: To cancel.}}
- id: sums
  type: numeric
  let:
    x: integers(10, 9000)
  cases:
    - {{prompt: 'Double {{{{ x }}}}.', answer: 2 * x}}
    - {{prompt: 'Halve {{{{ x }}}}.', answer: x / 2}}
"""
QUESTION_RULES = [
    variety.iter_case_count_errors,
    variety.iter_repetition_errors,
    variety.iter_constant_answer_errors,
    variety.iter_missing_why_errors,
    variety.iter_why_wording_errors,
]


@pytest.fixture
def load_catalogue(tmp_path):
    def load(old="", new=""):
        assert old in BANK_YAML
        file = tmp_path / "small.yaml"
        file.write_text(BANK_YAML.replace(old, new), "utf-8")
        return Catalogue([file])

    return load


def collect_errors(catalogue: Catalogue):
    errors = []
    for name in catalogue.list_question_ids("small"):
        for rule in QUESTION_RULES:
            errors += rule(catalogue, name)
    for name in catalogue.list_lesson_ids("small"):
        errors += lessons.iter_layout_errors(catalogue, name)
        errors += lessons.iter_python_errors(catalogue, name)
    return "\n".join(errors)


def test_a_valid_bank_with_the_documented_lesson_passes(load_catalogue):
    catalogue = load_catalogue()
    assert list(check_files([catalogue.files["small"]], seed_count=5)) == []
    assert collect_errors(catalogue) == ""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "error_message"),
    [
        ("    - {prompt: Why pair?, answer: To cancel.}\n", "", "at least two cases"),
        ("Why pair?", "Why randomise?", "reads the same on seeds 0 and 1"),
        ("To cancel.", "To balance.", "one answer on 100%"),
        ("design == ", "1 == ", "one answer on 100% of seeds: One-sample"),
        (", why: It has two groups.", "", "has no `why`"),
        ("It has two groups.", "That would need groups.", 'says "would"'),
        ("## The usual mistake", "", "needs these headings"),
        ("```python", "```", "exactly one fenced python block"),
        ("stats.sem(waits)", "stats.sem(waits, ddof=0)", "printed"),
        ("se: s / sqrt(8)", "se: s / sqrt(8) + 0.002", "printed"),
        ("{{ resampled:.2f }}", "{{ resampled + 0.3:.2f }}", "printed"),
        ("# {{ se:.3f }}", "# 1.5", "and a placeholder"),
        ("print(", "str(", "prints nothing"),
        (", rng=0", "", "Give its generator a seed"),
        ("from scipy import", "from drill import", "imports drill"),
    ],
)
def test_an_injected_error_is_detected(load_catalogue, old, new, error_message):
    assert error_message in collect_errors(load_catalogue(old, new))


def test_new_numbers_in_a_story_are_not_a_new_answer(load_catalogue):
    story = "- id: story\n  type: choice\n  prompt: Of {{ n }}?\n  let: {n: 'integers(9, 900)'}\n  choices: [{text: 'All {{ n }}', correct: true}, Some]\n"
    catalogue = load_catalogue("questions:\n", f"questions:\n{story}")
    assert "one answer on 100% of seeds: All #" in collect_errors(catalogue)
    fixed = load_catalogue("questions:\n", "questions:\n" + story.replace("integers(9, 900)", "9"))
    assert "at least three cases" in collect_errors(fixed)


@pytest.mark.parametrize(
    ("printed", "comment", "expected"),
    [
        ("(np.float64(-0.1234), np.float64(2.0))", "-0.12 to 2.00", True),
        ("0.1234", "-0.12", False),
        ("0.126", "0.12", False),
        ("[1. 2.]", "1, 2", True),
        ("1 2", "1", False),
        ("0.1234", "12.3%", True),
        ("1068", "1,068 examples", True),
        ("3.21e-05", "0.000032", True),
        ("nan", "0.5", False),
        ("True", "true", True),
        ("False", "true", False),
        ("0.54", "about 0.50 ± 0.05", True),
        ("0.56", "about 0.50 ± 0.05", False),
        ("0.54", "about 0.50", False),
    ],
)
def test_printed_values_are_compared_to_the_digits_shown(printed, comment, expected):
    assert lessons.matches_comment(printed, comment) == expected


def test_one_solver_must_solve_every_case(load_catalogue):
    def solve_both_cases(view):
        return (
            view.read_number("Double #") * 2
            if "Double" in view.text
            else view.read_number("ve #") / 2
        )

    def solve_by_doubling(view):
        return view.read_number("e #") * 2

    catalogue = load_catalogue("type: numeric", "type: numeric\n  decimals: 1")
    assert list(iter_solver_errors(catalogue, "small/sums", solve_both_cases)) == []
    [error_message] = iter_solver_errors(catalogue, "small/sums", solve_by_doubling)
    assert "case 2" in error_message


def test_only_a_drawn_key_needs_a_solver(load_catalogue):
    assert list(iter_solver_errors(load_catalogue(), "small/design", None)) == []
    [error_message] = iter_solver_errors(
        load_catalogue("design: 3", "design: 'pick([1, 3])'"), "small/design", None
    )
    assert "has no solver" in error_message


def test_each_cue_is_scored_with_ties_split():
    choices = (
        "it is sound, as rows always differ",
        "little, as rows may differ",
        "nothing",
        "bias",
    )
    presentation = cues.ChoicePresentation("is it bias?", choices, frozenset({1}))
    accuracies = {cue: cues.compute_cue_accuracy(cue, presentation) for cue in cues.CUES}
    assert {cue: accuracy for cue, accuracy in accuracies.items() if accuracy} == {
        "most shared words": 1 / 2,
        "pick doubting opening": 1 / 2,
        "pick hedges": 1,
        "rule out reassuring opening": 1 / 3,
        "rule out absolutes": 1 / 3,
    }


def test_the_guesser_weights_cases_equally(load_catalogue):
    balanced = cues.compute_gains(cues.score_questions(load_catalogue(), ["small"]))
    assert balanced["longest"] == pytest.approx(0)
    unbalanced = cues.compute_gains(
        cues.score_questions(load_catalogue("design: 2", "design: 3"), ["small"])
    )
    assert (unbalanced["longest"], unbalanced["shortest"]) == pytest.approx((1 / 3, -1 / 3))


def test_a_blind_paper_has_every_case_and_no_key(load_catalogue):
    paper = blind.format_paper(blind.collect_items(load_catalogue(), ["small"]))
    assert [paper.count(story) for story in ("a record", "twice", "two teams")] == [3, 3, 3]
    assert not re.search("Key|It has|design", paper)


def test_blind_answers_are_compared_with_the_keys(load_catalogue):
    items = blind.collect_items(load_catalogue(), ["small"])
    lines = [f"{number} {item.part.correct_letters[0]}" for number, item in items.items()]
    text = "\n".join(["1 ? None fits.", *lines[1:-1]])
    report = blind.compare_answers(items, blind.read_answers(text, len(items)))
    assert re.match(r"1\. small/design, .*answered \?.*\n +None fits.\n9\..*nothing", report)
    assert report.endswith("7 of 9 answers agree with the keys.")
    with pytest.raises(DrillError, match="no question 10"):
        blind.read_answers("10 a", len(items))
