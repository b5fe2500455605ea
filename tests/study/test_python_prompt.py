"""The Python prompt, and the advice that leads to it."""

import subprocess
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from drill.core.errors import DrillError
from drill.questions.marking import mark_responses
from drill.questions.scratchpad import Scratchpad
from drill.study.presentation import Presentation
from drill.study.python_child import format_answer
from drill.study.python_prompt import open_python_prompt
from tests.support import COMMAND, build_test_variant, get_verdict, write_bank
from tests.terminal import Terminal

QUESTION = """
- id: q
  type: numeric
  prompt: Well?
  let:
    x: [1, 2, 9]
    n: 3
    stats: 7
    d: frame(dose=x)
    word: '"open(''ran'', ''w'')"'
    secret: 4321
  data: [x, n, stats, d, word]
  answer: secret
"""
PYTHON_PROMPT_HINT = "Open Python from the menu, or with :python"
SAMPLE = [1.0, 2.0, 9.0, 4.0]


@pytest.fixture
def run_python(monkeypatch):
    """Return a function that pipes `source` to the prompt, and returns its answer and output."""

    def run_source(presentation, source):
        outputs = []

        def run_with_pipes(command):
            process = subprocess.run(
                command, input=source, capture_output=True, text=True, timeout=60, check=False
            )
            outputs.append(process.stdout + process.stderr)
            return process.returncode

        monkeypatch.setattr("drill.study.python_prompt.run_in_terminal", run_with_pipes)
        return open_python_prompt(presentation), outputs[0]

    return run_source


def create_presentation(fields, kind="numeric"):
    variant = build_test_variant(fields, kind=kind)
    return Presentation(variant, Scratchpad(variant.data, 0))


@pytest.mark.parametrize(
    ("value", "expected_text"),
    [
        (0.1 + 0.2, "0.3"),
        (1 / 3, "0.333333333333333"),
        (2**53 + 1, "9007199254740993"),
        (-0.0, "0"),
        (1.5e-300, "1.5e-300"),
        (Fraction(1, 8), "0.125"),
        (Decimal("2.50"), "2.5"),
        (np.int64(-7), "-7"),
        (np.float32(0.5), "0.5"),
        (np.array(2.5), "2.5"),
        (np.array([[2.5]]), "2.5"),
        ((np.array(1), np.array([2.5])), "[1, 2.5]"),
        (np.array([[-1.5, 2]]), "[-1.5, 2]"),
        (" 12.5% ", "12.5%"),
    ],
)
def test_a_value_is_formatted_for_the_answer_box(value, expected_text):
    assert format_answer(value) == expected_text


@pytest.mark.parametrize(
    "interval",
    [
        stats.ttest_1samp(SAMPLE, 0).confidence_interval(),
        stats.binomtest(3, 10).proportion_ci(),
        stats.bootstrap([SAMPLE], np.mean, n_resamples=200, rng=0).confidence_interval,
    ],
)
def test_a_scipy_interval_is_marked_right(interval):
    variant = build_test_variant(f"answer: '[{interval.low}, {interval.high}]'")
    assert get_verdict(variant, format_answer(interval)) == "right"


@pytest.mark.parametrize(
    ("value", "expected_message"),
    [
        (np.nan, "nan is not a finite"),
        ((0, np.inf), "inf is not a finite"),
        (10**400, "too large"),
        (np.arange(1000), "1,000 values"),
        ([], "0 values"),
        (np.ma.masked, "masked"),
        (stats.ttest_1samp(SAMPLE, 0), ".statistic or .pvalue"),
        (stats.binomtest(3, 10), ".statistic or .pvalue"),
        (stats.mode(SAMPLE), ".mode or .count"),
        (None, "NoneType"),
        (np.True_, "bool"),
        (1j, "complex"),
        (SAMPLE.count, "builtin_function"),
        ({1, 2}, "set"),
        (" ", "empty"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_any_other_value_is_refused_with_its_cause(value, expected_message):
    with pytest.raises(ValueError, match=expected_message):
        format_answer(value)


@pytest.mark.slow
def test_a_refused_value_stays_in_python_and_an_accepted_one_exits(run_python):
    presentation = create_presentation("let: {answer: 6}\ndata: answer\nanswer: 4321")
    source = "answer('x' * 501)\nanswer(f'{answer_}\\x1b\\n+ 1')\nanswer(0)\n"
    text, output = run_python(presentation, source)
    assert text == "6 + 1"
    assert "501 characters. The limit is 500." in output
    assert "Traceback" not in output


@pytest.mark.slow
def test_python_prints_only_the_current_part_and_no_key(run_python):
    fields = """parts:
- {id: a, type: numeric, prompt: First part, answer: 1234}
- id: b
  type: choice
  prompt: Second **part**
  choices: [{text: Up, correct: true}, {text: Down}]
- {id: c, type: numeric, prompt: Third part, answer: 5678}"""
    presentation = create_presentation(fields, kind="parts")
    presentation.variant = replace(presentation.variant, prompt=("Shared \x1bc",))
    presentation.submit("1")
    text, output = run_python(presentation, "answer('a')\n")
    assert text is None
    for expected in ("Shared c", "Part 2 of 3. Second part", "Down", "no answer box"):
        assert expected in output
    for unexpected in ("\x1bc", "First part", "Third part", "1234", "5678", "answer(value)"):
        assert unexpected not in output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "keys", "answer_box_text"),
    [(["--plain"], ":python\r", "Answer: 432"), ([], "p", "Reads as 432")],
)
def test_the_value_can_be_edited_before_it_is_submitted(options, keys, answer_box_text):
    bank = write_bank("- {id: q, type: numeric, prompt: Well?, answer: 4321}")
    with Terminal("study", *options, "--bank", bank) as terminal:
        terminal.wait_for_text("Well?")
        if not options:
            terminal.type("\x1b")
            terminal.wait_for_text("Open Python")
        terminal.type(keys)
        terminal.wait_for_text("exit() returns")
        terminal.type("answer(np.array([400 + 32]))\r")
        terminal.wait_for_text(answer_box_text)
        terminal.type("1\r")
        terminal.wait_for_text("Right")


@pytest.mark.slow
def test_python_has_the_data_and_no_key_and_survives_ctrl_c():
    Path("numpy.py").write_text("open('ran', 'w')")
    with pytest.MonkeyPatch.context() as patch:
        # `python -m drill` would itself import from this directory, which the installed command
        # does not.
        patch.setattr("tests.terminal.COMMAND", [COMMAND[0], "-P", *COMMAND[1:]])
        terminal = Terminal("study", "--plain", "--bank", write_bank(QUESTION))
    with terminal:
        terminal.wait_for_text("Answer: ")
        terminal.type(":python\r")
        terminal.wait_for_text("an array of 3")
        terminal.wait_for_text("stats_")
        terminal.type(
            "print('got', np.median(x), stats.norm.cdf(0), range(n), d.dose.sum(), stats_)\r"
        )
        terminal.wait_for_text("got 2.0 0.5 range(0, 3) 12.0 7")
        terminal.type("print('has', 'secret' in dir(), 'drill' in __import__('sys').modules)\r")
        terminal.wait_for_text("has False False")
        terminal.type("print('be' + 'gun'); __import__('time').sleep(60)\r")
        terminal.wait_for_text("begun")
        terminal.type("\x03")
        terminal.wait_for_text("KeyboardInterrupt")
        terminal.type("exit()\r")
        terminal.wait_for_text("Answer: ")
        terminal.type("4321\r")
        terminal.wait_for_text("Right")
    assert not Path("ran").exists()


@pytest.mark.slow
def test_a_dumb_terminal_prints_the_value_and_enter_accepts_it():
    with Terminal("study", "--plain", "--bank", write_bank(QUESTION), term="dumb") as terminal:
        terminal.type(":python\r")
        terminal.wait_for_text("exit() returns")
        terminal.type("answer(4320 + 1)\r")
        terminal.wait_for_text("Answer: [4321] ")
        terminal.type("\r")
        terminal.wait_for_text("Right")


@pytest.mark.slow
def test_piped_answers_are_never_run_as_python(drill):
    output = drill("study", "--bank", write_bank(QUESTION), typed=":python\n4321\n").out
    assert "needs a terminal" in output
    assert "Right" in output


@pytest.mark.parametrize(
    ("response", "expected_function"),
    [
        ("np.median(x)", "`median(x)`"),
        ("m = 2 * np.std(x, ddof=1)", "`sd(x)`"),
        ("scipy.stats.norm.ppf(0.975)", "`normal_quantile("),
        ("stats.t.cdf(2, 9)", "`t_cdf("),
        ("stats.bootstrap(x)", None),
        ("stats.ttest_1samp(x, 0).pvalue", None),
        ("import numpy as np", None),
        ("from scipy import stats", None),
    ],
)
def test_python_typed_as_a_formula_points_to_the_prompt(response, expected_function):
    variant = build_test_variant("let: {x: [1, 2]}\ndata: x\nanswer: 5")
    with pytest.raises(DrillError) as error_info:
        Scratchpad(variant.data, 0).run(response)
    [part_mark] = mark_responses(variant, [response])
    assert part_mark.verdict == "unreadable"
    for message in (str(error_info.value), *part_mark.feedback):
        assert PYTHON_PROMPT_HINT in message
        assert expected_function in message if expected_function else "own function" not in message


def test_a_table_called_stats_is_not_taken_for_scipy():
    scratchpad = Scratchpad(
        build_test_variant("let: {stats: 'frame(a=[1, 2])'}\ndata: stats\nanswer: 5").data, 0
    )
    with pytest.raises(DrillError, match="has no `b`"):
        scratchpad.run("stats.b")
