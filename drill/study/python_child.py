"""The subprocess script for `open_python_prompt`. It imports no drill code, and gets only data."""

import code
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from importlib import import_module
from importlib.util import find_spec
from math import isfinite
from numbers import Integral, Real
from pathlib import Path
from typing import Any

lazy import numpy as np

# Names that the prompt needs. A data variable with such a name gets the suffix `_`.
_RESERVED_NAMES = ("np", "stats", "pd", "answer", "exit", "quit", "In", "Out", "get_ipython")
_ACCEPTED_TYPES = "Give a number, an interval as (low, high), or a string."
# The most significant figures that a float holds without showing binary rounding error.
_SIGNIFICANT_FIGURES = 15


def format_answer(value: Any) -> str:
    """Format `value` for the answer box, or raise `ValueError` with a message for the learner."""
    if isinstance(value, str):
        if not value.strip():
            raise ValueError("The string is empty.")
        return value.strip()
    numbers = list(map(_format_number, _extract_items(value)))
    return numbers[0] if len(numbers) == 1 else f"[{', '.join(numbers)}]"


def _extract_items(value: Any) -> list[Any]:
    """Return the one item of a scalar `value`, or the two endpoints of an interval."""
    if hasattr(value, "low") and hasattr(value, "high"):
        value = (value.low, value.high)
    # Many of scipy's results are tuples of two numbers, which would pass for an interval.
    fields = getattr(value, "_fields", None) or [
        name for name in ("statistic", "pvalue", "confidence_interval") if hasattr(value, name)
    ]
    if fields:
        examples = " or ".join(f".{name}" for name in fields[:2])
        raise ValueError(f"That is a {type(value).__name__}.\nGive one field, such as {examples}.")
    if np.ma.is_masked(value):
        raise ValueError("That has a masked value.")
    items = np.asarray(value, dtype=object).ravel()
    if items.size not in (1, 2):
        raise ValueError(f"That has {items.size:,} values.\n{_ACCEPTED_TYPES}")
    return list(items)


def _format_number(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if isinstance(value, bool) or not isinstance(value, Real | Decimal):
        raise ValueError(f"That is of type {type(value).__name__}.\n{_ACCEPTED_TYPES}")
    try:
        number = float(value)
    except OverflowError:
        raise ValueError("That number is too large for a float.") from None
    if not isfinite(number):
        raise ValueError(f"{number} is not a finite number.")
    if isinstance(value, Integral):
        return str(value)
    if number.is_integer() and abs(number) < 2**53:
        return str(int(number))
    return f"{number:.{_SIGNIFICANT_FIGURES}g}"


def _create_answer_function(answer_path: str | None, max_length: int) -> Callable[..., None]:
    """Create the prompt's `answer`, which writes to `answer_path`, or refuses if that is None."""

    def answer(*values: Any) -> None:
        """Return to drill with a number, an interval or a string in the answer box."""
        try:
            if answer_path is None:
                raise ValueError("There is no answer box to fill now. exit() returns to drill.")
            text = format_answer(values[0] if len(values) == 1 else values)
            if len(text) > max_length:
                raise ValueError(f"That has {len(text):,} characters. The limit is {max_length}.")
        except ValueError as error:
            print(f"Not sent to drill. {error}", file=sys.stderr)
            return
        Path(answer_path).write_text(text, encoding="utf-8", errors="replace")
        _exit_repl()

    return answer


def _build_namespace(data: dict[str, Any]) -> tuple[dict[str, Any], str]:
    """Build the prompt's namespace from `data`, and a table that describes its names."""
    namespace = {"np": import_module("numpy"), "stats": import_module("scipy.stats")}
    descriptions = {"np": "numpy", "stats": "scipy.stats"}
    if any(isinstance(value, dict) for value in data.values()) and find_spec("pandas"):
        namespace["pd"] = import_module("pandas")
        descriptions["pd"] = "pandas"
    for name, value in data.items():
        if name in _RESERVED_NAMES or (name.startswith("__") and name.endswith("__")):
            while name in data or name in namespace:
                name += "_"
        is_frame = isinstance(value, dict) and "pd" in namespace
        namespace[name] = namespace["pd"].DataFrame(value) if is_frame else value
        descriptions[name] = _describe_value(value, is_frame=is_frame)
    width = max(map(len, descriptions))
    lines = [f"  {name:{width}}  {text}" for name, text in descriptions.items()]
    return namespace, "\n".join(lines)


def _describe_value(value: Any, *, is_frame: bool) -> str:
    if isinstance(value, dict):
        # Quoted, since a column's name is untrusted text.
        columns = ", ".join(map(repr, value))
        return f"{'a data frame' if is_frame else 'a dict of arrays'}: {columns}"
    if shape := getattr(value, "shape", ()):
        return f"an array of {' by '.join(map(str, shape))}"
    return "a text" if isinstance(value, str) else str(value)


def _run_repl(namespace: dict[str, Any]) -> None:
    if find_spec("IPython"):
        options = ["--no-banner", "--no-confirm-exit", "--ignore-cwd"]
        import_module("IPython").start_ipython(options, user_ns=namespace)
        return
    with suppress(ImportError):  # Windows has no readline.
        import readline
        import rlcompleter

        readline.set_completer(rlcompleter.Completer(namespace).complete)
        readline.parse_and_bind("tab: complete")
    code.interact(banner="", local=namespace, exitmsg="")


def _exit_repl() -> None:
    # IPython catches `SystemExit`, and stays open.
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        shell.ask_exit()
    else:
        sys.exit()


def main() -> None:
    """Load the pickled request named by the first argument, and run the REPL."""
    with suppress(KeyboardInterrupt):
        print("Starting Python...", flush=True)
        request = pickle.loads(Path(sys.argv[1]).read_bytes())
        print(f"\n{request['question']}\n", flush=True)
        namespace, name_table = _build_namespace(request["data"])
        answer_path = request["answer_path"]
        namespace["answer"] = _create_answer_function(answer_path, request["max_answer_length"])
        print(f"Python has these names:\n{name_table}")
        if answer_path:
            print("answer(value) returns to drill with that value in the answer box.")
        print("exit() returns to drill" + (" without one." if answer_path else "."), flush=True)
        _run_repl(namespace)


if __name__ == "__main__":
    main()
