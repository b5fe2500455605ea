"""Side-by-side timing, shared by the benchmarks."""

import os
import statistics
import subprocess
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

DRILL = [sys.executable, "-m", "drill"]
# A small wrapper process, since a child's peak memory starts from its parent's.
_WRAPPER_SCRIPT = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdin=-3, stdout=-3, stderr=-3, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)"""


def measure_command(home: Path, *arguments: object) -> list[float]:
    """Run one drill command, and return its seconds and its peak megabytes."""
    command = [sys.executable, "-c", _WRAPPER_SCRIPT, *DRILL, *map(str, arguments)]
    output = subprocess.check_output(command, env=os.environ | {"DRILL_HOME": str(home)})
    return [*map(float, output.split())]


def time_function(function: Callable[[], object]) -> float:
    start = time.perf_counter()
    function()
    return time.perf_counter() - start


def time_alternately(
    *functions: Callable[[], object], rounds: int = 7, timeout: float = 3
) -> list[float]:
    """Return the median seconds of each of `functions`, which alternate so that all meet the
    same load.
    """
    timings = []
    start = time.perf_counter()
    while len(timings) < rounds and (not timings or time.perf_counter() - start < timeout):
        timings.append([time_function(function) for function in functions])
    return [statistics.median(column) for column in zip(*timings, strict=True)]


def measure_peak_bytes(function: Callable[[], object]) -> int:
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" * len(names) + "|")
