"""Running another program in the foreground of the terminal."""

import shutil
import signal
import subprocess
from collections.abc import Sequence

from drill.core.errors import DrillError
from drill.core.shell import IS_WINDOWS

# Ctrl+C and Ctrl+\ reach every process on the terminal. Windows has only the first.
_KEYBOARD_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGQUIT") if hasattr(signal, name)
]


def _resolve_windows_command(command: Sequence[str]) -> Sequence[str] | str:
    """Look up the program with PATHEXT, as a shell does, so that `code` finds `code.cmd`."""
    resolved = [shutil.which(command[0]) or command[0], *command[1:]]
    if not resolved[0].lower().endswith((".bat", ".cmd")):
        return resolved
    # cmd parses a batch file's arguments. Quotes disable all its syntax except `%` and `"`.
    for argument in resolved:
        if "%" in argument or '"' in argument:
            raise DrillError(f'Cannot pass `{argument}` to a batch file: it contains % or ".')
    return " ".join(f'"{argument}"' for argument in resolved)


def run_in_terminal(command: Sequence[str]) -> int:
    """Run `command` and return its exit status. Call this on the main thread."""
    # A no-op handler is used, since the child process would inherit SIG_IGN.
    previous_handlers = {
        signal_number: signal.signal(signal_number, lambda number, frame: None)
        for signal_number in _KEYBOARD_SIGNALS
    }
    try:
        return subprocess.call(_resolve_windows_command(command) if IS_WINDOWS else command)
    except OSError as error:
        raise DrillError(f"Cannot run `{command[0]}`: {error.strerror}.") from None
    finally:
        for signal_number, handler in previous_handlers.items():
            signal.signal(signal_number, handler)
