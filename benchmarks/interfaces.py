"""The start, a key press and the main commands beside their peers.

Run with `python -m benchmarks.interfaces FOLDER [NAME…]`, on Linux, with `anki` installed. The
inputs are drawn afresh into FOLDER, which needs 10 GB, and are kept there for the next run.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import yaml

from benchmarks import homes
from benchmarks.terminal import TimedTerminal
from benchmarks.timing import (
    DRILL,
    measure_command,
    print_header,
    print_row,
    time_alternately,
    time_function,
)
from drill.core.clock import create_clock
from drill.core.paths import COURSE_DIRECTORY, Home
from drill.library.catalogue import list_bank_files
from drill.library.library import Library
from drill.progress import queries, storage
from drill.reports.learner import render_overview
from drill.study.session import Session
from drill.workspace.workspace import Workspace

BASELINE_SCRIPT = """
from textual.app import App
from textual.widgets import Static
class Bare(App):
    def compose(self): yield Static("Today")
Bare().run()"""
ANKI_SCRIPT = """
import sys
from anki.collection import Collection
collection = Collection(sys.argv[1])
collection.sched.getCard().question()
collection.close()"""
DIRECTORY = Path(sys.argv[1]).absolute()


def print_comparison(name, drill_seconds, peer_seconds):
    print_row(
        name,
        *(
            f"{duration * 1e3:,.{2 if duration < 0.01 else 0}f} ms"
            for duration in (drill_seconds, peer_seconds)
        ),
        f"{drill_seconds / peer_seconds:.2f}×",
    )


def measure_start():
    def time_first_frame(command, size):
        with TimedTerminal(command, DRILL_HOME=str(DIRECTORY / size)) as terminal:
            return terminal.wait_for_text("Today")

    for size in ("small", "large"):
        timings = [
            [
                time_first_frame(command, size)
                for command in (DRILL, [sys.executable, "-c", BASELINE_SCRIPT])
            ]
            for _ in range(31)
        ]
        print_comparison(
            f"start to home screen, {size}",
            *map(statistics.median, zip(*timings, strict=True)),
        )


def measure_next_question():
    apps = [sys.executable, "-m", "benchmarks.apps"]
    questions = len(Library(list_bank_files([COURSE_DIRECTORY])).types)
    with tempfile.TemporaryDirectory() as home:
        measure_command(home, "add", "foundations")
        with TimedTerminal([*apps, "drill"], DRILL_HOME=home) as app:
            app.wait_for_text("Menu")
            with TimedTerminal([*apps, "bare"], DRILL_HOME=home) as bare:
                bare.wait_for_text("ready")
                bare.press("n")
                timings = []
                for _ in range(questions - 1):
                    app.press("\x0e", "Missed")
                    peer_seconds = bare.press("n")
                    timings.append((app.press("\r", "Answer"), peer_seconds))
    slowest = (statistics.quantiles(column, n=20)[-1] for column in zip(*timings, strict=True))
    print_comparison(f"key press to next question, p95 of {len(timings)}", *slowest)


def create_runner(size, command):
    environment = os.environ | {"DRILL_HOME": str(DIRECTORY / size)}
    return partial(subprocess.run, command, capture_output=True, check=True, env=environment)


def measure_due():
    for size, topic in (("small", "bank:tests"), ("large", "b050")):
        measure_command(DIRECTORY / size, "goal", topic, "--by", "in 30 days")
        run_drill = create_runner(size, [*DRILL, "due"])
        run_peer = create_runner(
            size, [sys.executable, "-c", ANKI_SCRIPT, DIRECTORY / f"{size}.anki2"]
        )
        timings = time_alternately(run_drill, run_peer, rounds=21, timeout=20)
        print_comparison(f"`drill due` with a goal, {size}", *timings)
        measure_command(DIRECTORY / size, "goal", "--clear")


def measure_sync():
    with tempfile.TemporaryDirectory(dir=DIRECTORY) as shared:
        print("first sync, s and MB:", measure_command(DIRECTORY / "large", "sync", shared))
        functions = (create_runner("large", [*DRILL, name]) for name in ("sync", "due"))
        timings = time_alternately(*functions, rounds=21, timeout=20)
        print_comparison("`drill sync` with nothing new, large", *timings)
        measure_command(DIRECTORY / "large", "sync", "--off")


def measure_in_process():
    from anki.collection import Collection

    workspace = Workspace(Home(DIRECTORY / "large"), create_clock())
    anki = Collection(str(DIRECTORY / "large.anki2"))
    session = Session(workspace, queries.list_due(workspace.log.db, workspace.log.today)[:300])
    card = anki.sched.getCard()
    timings = []
    for _ in range(300):
        session.advance()
        session.presentation.give_up()
        drill_seconds = time_function(lambda: (session.save(), session.queue[0]))
        start_time = time.perf_counter()
        anki.sched.answerCard(card, 3)
        card = anki.sched.getCard()
        timings.append((drill_seconds, time.perf_counter() - start_time))
    drill_seconds, peer_seconds = map(statistics.median, zip(*timings, strict=True))
    print_comparison("record an answer and pick the next, large", drill_seconds, peer_seconds)
    print_comparison("(committing one empty row)", time_bare_commit(), peer_seconds)

    def compute_figures():
        rows = workspace.create_mastery_estimator().estimate_lessons(
            workspace.library.select_lessons(())
        )
        render_overview(
            workspace.log, rows, workspace.library.types, workspace.library.get_bank_title
        )

    print_comparison(
        "progress figures with mastery, large",
        *time_alternately(compute_figures, partial(anki._backend.graphs, search="", days=365)),
    )
    anki.close()


def time_bare_commit():
    """Return SQLite's median seconds to commit one row, just after its log was truncated."""
    with closing(storage.open_connection(DIRECTORY / "probe.db")) as connection:
        connection.execute("pragma journal_mode = wal")
        connection.execute("pragma synchronous = full")
        connection.execute("create table if not exists rows (body)")
        timings = []
        for _ in range(200):
            timings.append(
                time_function(partial(connection.execute, "insert into rows values ('')"))
            )
            connection.execute("pragma wal_checkpoint(truncate)")
    return statistics.median(timings)


def measure_indexing():
    homes.write_bank(file := DIRECTORY / "fresh.yaml", 10_000)

    def index_bank():
        (DIRECTORY / "fresh.cache").unlink(missing_ok=True)
        assert len(Library([file], DIRECTORY / "fresh.cache").types) == 10_000

    print_comparison(
        "first indexing of 10,000 questions",
        *time_alternately(
            index_bank,
            lambda: yaml.load(file.read_bytes(), yaml.CSafeLoader),
            rounds=3,
            timeout=40,
        ),
    )


def measure_classroom():
    def parse_exports():
        for file in (DIRECTORY / "class").iterdir():
            with file.open() as lines:
                for line in lines:
                    json.loads(line)

    print_comparison(
        "`drill class`, 300 × 3,000",
        *time_alternately(
            partial(measure_command, DIRECTORY / "small", "class", DIRECTORY / "class"),
            parse_exports,
            rounds=3,
            timeout=90,
        ),
    )


if __name__ == "__main__":
    homes.prepare_inputs(DIRECTORY)
    print_header("Work", "drill", "Peer", "Ratio")
    for measure in (
        measure_start,
        measure_next_question,
        measure_due,
        measure_sync,
        measure_in_process,
        measure_indexing,
        measure_classroom,
    ):
        if measure.__name__.removeprefix("measure_") in sys.argv[2:] or not sys.argv[2:]:
            measure()
