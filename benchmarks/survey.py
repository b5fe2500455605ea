"""Every command and screen, on inputs of three sizes, to show that time grows in step with them.

Run with `python -m benchmarks.survey FOLDER`, which may be the folder of `benchmarks.interfaces`.
"""

import sys
import tempfile
import time
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks import homes
from benchmarks.homes import SIZES
from benchmarks.terminal import TimedTerminal
from benchmarks.timing import DRILL, measure_command, print_header, print_row

DIRECTORY = Path(sys.argv[1]).absolute()
QUESTION = "bootstrap/median-interval"
COMMANDS = {
    "due": [],
    "study": ["--plain"],
    "quiz": ["--plain"],
    "goal": ["bank:tests", "--by", "in 30 days"],
    "place": ["--plain"],
    "know": ["bank:samples"],
    "mastery": [],
    "progress": [],
    "lesson": [],
    "card": ["front", "back"],
    "suspend": [QUESTION, "--undo"],
    "banks": [],
    "list": [],
    "show": [QUESTION],
    "grade": [QUESTION, "--seed", 1, "--record", "--", "1; 2"],
}


def format_timing(timing):
    return "{:.2f} s, {:.0f} MB".format(*timing)


def measure_commands():
    print_header("Command", *SIZES)
    for name, arguments in COMMANDS.items():
        # The first run of a day may make its backup.
        for size in SIZES:
            measure_command(DIRECTORY / size, name, *arguments)
        print_row(
            f"`{name}`",
            *(format_timing(measure_command(DIRECTORY / size, name, *arguments)) for size in SIZES),
        )
    for export_format in ("html", "jsonl", "csv"):
        timings = (
            measure_command(DIRECTORY / size, "export", "--format", export_format) for size in SIZES
        )
        print_row(f"`export --format {export_format}`", *map(format_timing, timings))
    for size in SIZES:
        measure_command(DIRECTORY / size, "goal", "--clear")
        measure_command(DIRECTORY / size, "know", "--undo", "bank:samples")


def measure_instructor_commands():
    counts = (30, 300, 3000)
    columns = []
    for count in counts:
        with tempfile.TemporaryDirectory() as name:
            home = Path(name, "home")
            bank = Path(name, "bank.yaml")
            sheet = Path(name, "a.csv")
            homes.write_bank(bank, count)
            lines = (f"What is word {n}?,{homes.rng.random()}\n" for n in range(count))
            sheet.write_text(f"question,answer\n{''.join(lines)}")
            arguments_by_label = {"`import`": ["import", sheet, "-o", Path(name, "imported.yaml")]}
            for platform, extension in {"paper": "html", "Moodle": "xml", "Canvas": "zip"}.items():
                arguments_by_label[f"`publish`, {platform}"] = [
                    "publish",
                    bank,
                    "-o",
                    Path(name, f"b.{extension}"),
                ]
            columns.append(
                [
                    format_timing(measure_command(home, *arguments))
                    for arguments in arguments_by_label.values()
                ]
            )
    print_header("Command", *(f"{count:,} questions" for count in counts))
    for cells in zip(arguments_by_label, *columns, strict=True):
        print_row(*cells)


def time_screens(app):
    timings = {"first question": app.press("\r", "Menu")}
    timings["menu"] = app.press("\x1b", "Skip")
    timings["back to home"] = app.press("\x1b", "Today")
    for name, keys, expected_text in (
        ("progress", "p", "Mastery:"),
        ("lessons", "l", "Next lesson"),
        ("goal", "g", "Set a goal"),
        ("help", "?", "Does"),
        ("browser", "b", "Browse"),
    ):
        timings[name] = app.press(keys, expected_text)
        if name == "browser":
            timings["search"] = app.press("zzzz", "Nothing matches")
        app.press("\x1b", "Today")
    timings["quiz"] = app.press("z\r", "Menu")
    app.press("\x1b", "Skip")
    timings["summary"] = app.press("\x1b", "Summary")
    app.press("\x1b", "Today")
    timings["placement"] = app.press("f", "Menu")
    return timings


def measure_screens():
    columns = []
    # The other measures have used up today's budget.
    tomorrow = f"{datetime.now() + timedelta(1):%Y-%m-%dT%H:%M}"
    for size in SIZES:
        with TimedTerminal(DRILL, DRILL_HOME=str(DIRECTORY / size), DRILL_NOW=tomorrow) as app:
            app.wait_for_text("Today")
            time.sleep(2)
            cells = {name: f"{seconds * 1e3:.0f} ms" for name, seconds in time_screens(app).items()}
            columns.append(cells | {"peak memory": f"{app.peak_megabytes:.0f} MB"})
    print_header("Screen", *SIZES)
    for name in columns[0]:
        print_row(name, *(column[name] for column in columns))


if __name__ == "__main__":
    homes.prepare_inputs(DIRECTORY)
    for measure in (measure_commands, measure_instructor_commands, measure_screens):
        if measure.__name__.removeprefix("measure_") in sys.argv[2:] or not sys.argv[2:]:
            measure()
