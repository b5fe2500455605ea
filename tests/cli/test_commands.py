import csv
import io
import os
import re
import signal
import subprocess
import sys
import time
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click
import pytest

from drill import cli
from tests.support import CHOICE, COMMAND, EXAMPLE, NUMERIC, PARTS, create_text_question, write_bank

BANK_ARGUMENTS = ("--bank", EXAMPLE)
TEXT_QUESTION = "- {id: q, type: text, prompt: Say, accept: a, tags: mine}"


def test_show_gives_the_contract(drill):
    first, second = drill("show", PARTS, "--seed", 5, "--count", 2, "--json", *BANK_ARGUMENTS).rows
    assert (first["id"], first["seed"], second["seed"], set(first["data"])) == (
        PARTS,
        5,
        6,
        {"n", "a", "b"},
    )
    z, _, verdict = first["parts"]
    assert z["accept"][0] < z["key"] < z["accept"][1]
    assert (verdict["key"] in (["a"], ["b"]), verdict["choices"][0]) == (True, "The rates differ")
    assert drill("show", "checkout-test", "--seed", 6, "--json", *BANK_ARGUMENTS).rows == [second]


def test_grade_records_only_what_can_be_marked(drill, monkeypatch):
    def record_response(response):
        return drill(
            "grade", NUMERIC, "--seed", 1, "--record", "--json", *BANK_ARGUMENTS, "--", response
        ).rows[0]

    assert (record_response("abc")["grade"], "due" in record_response("2.7")) == (None, False)
    assert drill("due", "--json", *BANK_ARGUMENTS).rows[0]["new"] == 7
    assert (record_response("2.72")["grade"], record_response("-1")["due"]) == (
        "pass",
        "2027-03-02",
    )
    monkeypatch.setenv("DRILL_NOW", "2027-03-02T08:00")
    assert drill("due", "--json", *BANK_ARGUMENTS).rows[0].items() >= {"due": 1, "new": 6}.items()
    schedule_by_id = {
        row["id"]: (row["due"], row["reviews"])
        for row in drill("list", "--json", *BANK_ARGUMENTS).rows
    }
    assert (schedule_by_id[NUMERIC], schedule_by_id[CHOICE]) == (("2027-03-02", 2), (None, 0))


def test_calc(drill):
    assert drill("calc", "-2^2").out == "-4\n"
    assert drill("calc", "two_proportion_z(0, 9, 0, 9)", "--json").rows[0]["value"]["z"] is None
    assert "bootstrap(x" in drill("calc", "--list").out


@pytest.mark.parametrize(
    ("arguments", "status", "expected_error"),
    [
        (("show", "example/stepup", *BANK_ARGUMENTS), 1, "Did you mean `example/step-up`"),
        (("show", CHOICE, "--seed", 2**32), 2, "range"),
        (("grade", PARTS, "--seed", 1, *BANK_ARGUMENTS, "--", "1"), 2, "z, p, verdict"),
        (("calc", "1 +"), 1, "Cannot read"),
        (("list", "--bank", "none.yaml"), 1, "no such file"),
        (("study", "intervalz", *BANK_ARGUMENTS), 1, "Did you mean `intervals`"),
        (("settings", "minutes", "lots"), 1, "a number from 1"),
        (("export", "-o", "no/such/folder.csv", *BANK_ARGUMENTS), 1, "Cannot write"),
        (("merge", "none.jsonl", *BANK_ARGUMENTS), 1, "cannot be read"),
        (("nothing",), 2, "No such command"),
    ],
)
def test_a_bad_call_names_its_cause(drill, arguments, status, expected_error):
    result = drill(*arguments)
    assert (result.status, result.out) == (status, "")
    assert expected_error in result.err


def test_a_bad_clock_or_settings_file_names_its_cause(drill, home, monkeypatch):
    home.create()
    home.settings.write_text("minuts = 5")
    assert "Did you mean `minutes`" in drill("due", *BANK_ARGUMENTS).err
    monkeypatch.setenv("DRILL_NOW", "tomorrow")
    assert "DRILL_NOW" in drill("due", *BANK_ARGUMENTS).err


def test_settings_keep_the_learners_comments(drill, home):
    home.create()
    home.settings.write_text("# mine\nMinutes = 5\n")
    drill("settings", "minutes", "2")
    drill("settings", "ladder", "2,", "4")
    assert home.settings.read_text() == "# mine\nMinutes = 2\nladder = [2, 4]\n"
    assert drill("due", "--json", *BANK_ARGUMENTS).rows[0]["new"] == 2


def test_adding_and_removing_banks(drill):
    def list_active_banks():
        return [row["id"] for row in drill("banks", "--json").rows if row["in_use"]]

    course = list_active_banks()
    assert drill("add", write_bank(TEXT_QUESTION)).status == 0
    assert "Question 1 of" in (output := drill("study", "--plain").out)
    assert "b/q" in output
    drill("remove", "bootstrap", "b")
    assert list_active_banks() == [name for name in course if name != "bootstrap"]
    assert drill("add", write_bank(create_text_question("welch-test"), "tests")).status == 1
    drill("remove", "course")
    assert list_active_banks() == []
    drill("add", "course")
    assert list_active_banks() == course


def test_plain_study_from_start_to_end(drill):
    bank = write_bank(
        f"{TEXT_QUESTION}\n- {{id: r, type: open, prompt: Why, answer: Because}}\n"
        "- {id: s, type: numeric, let: {x: [1, 3]}, data: x, prompt: '{{ histogram(x) }}', answer: 2}"
    )
    input_text = "b\n:right\nmy words\nshaky\nabc\n:calc m = mean(x)\n:flag odd\nm\n"
    out = drill("study", "--plain", "--bank", bank, typed=input_text).out
    for expected in (
        "Missed",
        "Marked by you",
        "Because",
        "Histogram",
        "not a number",
        "Done for today",
    ):
        assert expected in out
    rows = csv.DictReader(io.StringIO(drill("export", "--bank", bank).out))
    assert [(row["grade"], row["self_marked"], row["answer"]) for row in rows] == [
        ("pass", "TRUE", "b"),
        ("shaky", "TRUE", "my words"),
        ("pass", "FALSE", "m"),
    ]


def test_a_plain_quiz_holds_its_feedback_to_the_end(drill):
    out = drill("quiz", "-n", 2, "--seed", 1, *BANK_ARGUMENTS, typed="?\n?\n").out
    questions_text, _, feedback_text = out.partition(": 0 of 2 right.")
    assert ("Key:" in questions_text, feedback_text.count("Missed")) == (False, 2)


def test_exports_keep_text_as_text(drill):
    pandas = pytest.importorskip("pandas")
    bank = write_bank(
        f"{TEXT_QUESTION}\n- {{id: r, type: open, prompt: Why, answer: B}}\n- {{id: s, type: numeric, prompt: P, answer: -1.5}}"
    )
    drill("study", "--bank", bank, typed="=1+1\n<script>é</script>\npass\n-1.5\n")
    drill("export", "-o", "a.csv", "--bank", bank)
    table = pandas.read_csv("a.csv")
    assert (table.columns[0], list(table.answer)) == (
        "day",
        ["'=1+1", "<script>é</script>", "-1.5"],
    )
    assert Path("a.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    page = drill("export", "--format", "html", "--bank", bank).out
    assert ("&lt;script&gt;é" in page, "data:image/svg" in page) == (True, True)
    assert not re.search(r'<script|(src|href)="(?!data:)', page)


def test_progress_shows_recall_and_mistakes(drill, monkeypatch):
    for day, response in ((1, "2.72"), (2, "2.72"), (5, "-2.72")):
        monkeypatch.setenv("DRILL_NOW", f"2027-03-0{day}T09:00")
        drill("grade", NUMERIC, "--seed", 1, "--record", *BANK_ARGUMENTS, "--", response)
    out = drill("progress", "--plain", *BANK_ARGUMENTS).out
    for expected in (
        "Streak: 1 day (longest 2)",
        "1 day | 100% | 21% to 100%",
        "2–3 days | 0%",
        "the sign: 1 time",
    ):
        assert expected in out


@pytest.mark.slow
def test_completion_offers_ids_and_tags(drill):
    assert "_DRILL_COMPLETE" in drill("completion", "bash").out
    for command_line, expected in (
        ("drill show bootstrap/median-i", "bootstrap/median-interval"),
        ("drill study many-t", "many-tests"),
    ):
        environment = {
            "_DRILL_COMPLETE": "bash_complete",
            "COMP_WORDS": command_line,
            "COMP_CWORD": "2",
        }
        assert expected in subprocess.check_output(COMMAND, env=os.environ | environment, text=True)


@pytest.mark.slow
@pytest.mark.parametrize("termination", ["pipe", "interrupt"])
def test_a_closed_pipe_and_ctrl_c_end_cleanly(termination):
    command = [*COMMAND, "show", NUMERIC, "--count", "1000000", "--json", *BANK_ARGUMENTS]
    with subprocess.Popen(
        command,
        stdout=-1,
        stderr=-1,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if termination == "pipe":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert process.stderr.read().strip() == b""
    assert process.returncode == (141 if termination == "pipe" else 130)


def test_every_command_that_is_defined_can_be_run():
    modules = [
        import_module(f"drill.cli.{module_info.name}") for module_info in iter_modules(cli.__path__)
    ]
    members = [member for module in modules for member in vars(module).values()]
    assert {member.name: member for member in members if isinstance(member, click.Command)} == dict(
        cli.drill.commands
    )


def list_modules_imported_by_due(imports):
    script = f"import sys, {imports}; drill.cli.drill(['due'], standalone_mode=False); print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


@pytest.mark.slow
def test_a_start_imports_nothing_heavy(drill):
    drill("due")
    heavy = {"numpy", "scipy", "yaml", "pydantic", "sqlite_utils", "pylatexenc", "fsrs", "msgspec"}
    assert not heavy & list_modules_imported_by_due("drill.cli, drill.tui.app")


@pytest.mark.slow
def test_due_imports_neither_numpy_nor_pydantic_with_a_card_and_an_attempt(drill):
    drill("card", "Front", "Back")
    Path("c").mkdir()
    write_bank(f"{create_text_question('q')}\n{create_text_question('r')}", directory=Path("c"))
    Path("c/hw.yaml").write_text("assignment: hw\ntitle: HW\nquestions: [b/q, {from: b}]\n")
    drill("add", "c")
    drill("quiz", "hw", typed="a\n")
    assert "HW: 1 of 2 answered" in drill("due").out
    assert not {"numpy", "pydantic"} & list_modules_imported_by_due("drill.cli")


@pytest.mark.slow
@pytest.mark.parametrize("file_format", ["csv", "jsonl"])
def test_ctrl_c_in_an_export_is_quiet(drill, file_format):
    for seed in range(150):
        drill("grade", CHOICE, "--seed", seed, "--record", *BANK_ARGUMENTS, "--", "a")
    with subprocess.Popen(
        [*COMMAND, "export", "--format", file_format],
        stdout=-1,
        stderr=-1,
        bufsize=0,
        pipesize=4096,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.read(1)
        time.sleep(0.3)  # Wait until it blocks on the full pipe, between two rows.
        process.send_signal(signal.SIGINT)
        _, stderr = process.communicate()
    assert (process.returncode, stderr.strip()) == (130, b"")


def test_the_help_lists_every_command_once(drill):
    sections = drill("--help").out.partition("Studying:")[2]
    assert sorted(re.findall(r"^  (\w+) ", sections, re.MULTILINE)) == sorted(cli.drill.commands)


def test_show_lists_each_other_right_answer_once(drill):
    quartile = "type: numeric, prompt: P, answer: 'quantile([1, 2, 4, 8, 16, 32], 0.75)'"
    bank = write_bank(
        f"- {{id: q, {quartile}}}\n- {{id: t, type: text, prompt: P, accept: [a, b, a]}}"
    )
    assert "Also accepted: b\n" in drill("show", "t", "--bank", bank).out
    output = " ".join(drill("show", "q", "--bank", bank).out.split())
    assert "Key: 14 " in output
    assert [output.count(f" {value}, with") for value in (14, 16, 20)] == [0, 1, 1]
