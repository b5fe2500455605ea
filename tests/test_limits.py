"""Input past each stated limit is refused by name, within a cap on memory and on time."""

import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, create_bank_text

pytestmark = pytest.mark.slow

resource = pytest.importorskip("resource")
MAX_MEMORY_BYTES = 1536 * 2**20
CPU_SECONDS = 30


def run_with_limits(*arguments):
    def set_limits():
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))

    process = subprocess.run(
        [*COMMAND, *arguments], capture_output=True, text=True, preexec_fn=set_limits
    )
    assert process.returncode == 1
    assert "Traceback" not in process.stderr
    return process.stdout + process.stderr


@pytest.mark.parametrize(
    ("formula", "limit"),
    [
        ("1" + " " * 100_000 + "+1", "100,000 characters"),
        ("1" + "+1" * 5000, "100 operations"),
        ("normal(0, 1, 1e12)", "20,000,000"),
        ("resample(arange(1e5), 1e5)", "at most 200 times"),
        ("9^9^9^9", "1e308"),
        ("+".join(["median(normal(0, 1, 5e6))"] * 90), "work"),
        ("table(arange(2001))", "2,000"),
        ("linear_model('y ~ factor(x)', frame(x=arange(1e5), y=1))", "200 coefficients"),
        ("tukey_hsd(arange(200), arange(200) % 100)", "work"),
        ("permutation_test(arange(1e4), arange(1e4))", "20,000,000"),
    ],
    ids=lambda value: value[:20],
)
def test_formulas(formula, limit):
    assert limit in run_with_limits("calc", formula)


@pytest.mark.parametrize(
    ("command", "name", "megabytes"),
    [
        ("check", "a.yaml", 64),
        ("import", "a.csv", 20),
        ("import", "a.xml", 200),
        ("merge", "a.jsonl", 16),
    ],
)
def test_files(command, name, megabytes):
    with Path(name).open("wb") as file:
        if name.endswith(".xml"):
            file.write(b"<quiz>")
        file.truncate((megabytes + 1) * 2**20)
    output = ["-o", "b.yaml"] if command == "import" else []
    assert f"{megabytes} MB" in run_with_limits(command, name, *output)


@pytest.mark.parametrize(
    ("prompt", "limit"),
    [
        ("$" + "x+" * 3000 + "x$", "5,000"),
        ("x" * 100_001, "100,000"),
        ("[" * 900, "nested more than"),
    ],
    ids=lambda value: value[:10],
)
def test_banks(prompt, limit):
    Path("a.yaml").write_text(
        create_bank_text(f"- id: q\n  type: open\n  answer: A\n  prompt: {prompt}")
    )
    assert limit in run_with_limits("check", "a.yaml")


@pytest.mark.parametrize(
    ("field", "limit"),
    [
        ("due: " + "1" * 1_000_000, "100 characters"),
        ("minutes: 1441", "1,440"),
        ("questions: [{question: b/q, points: 10001}]", "10,000"),
        (f"questions: [{'b/q, ' * 501}]", "500 items"),
    ],
    ids=lambda value: value[:12],
)
def test_assignments(field, limit):
    Path("a.yaml").write_text(f"assignment: a\ntitle: A\n{field}\n")
    assert limit in run_with_limits("check", "a.yaml")
