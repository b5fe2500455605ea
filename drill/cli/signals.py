"""Cleanup on SIGHUP, SIGTERM and SIGBREAK."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

# Windows has no SIGHUP, and sends SIGBREAK when a console is closed.
_TERMINATION_SIGNALS = [
    getattr(signal, name) for name in ("SIGHUP", "SIGTERM", "SIGBREAK") if hasattr(signal, name)
]


@contextmanager
def handle_termination(clean_up: Callable[[], object]) -> Iterator[None]:
    """Call `clean_up` and exit on a termination signal. Ignored signals (nohup) stay ignored."""
    handled_signals = [
        signal_number
        for signal_number in _TERMINATION_SIGNALS
        if signal.getsignal(signal_number) == signal.SIG_DFL
    ]

    def set_handler(handler: Callable[[int, FrameType | None], object] | signal.Handlers) -> None:
        for signal_number in handled_signals:
            signal.signal(signal_number, handler)

    def terminate_process(signal_number: int, frame: FrameType | None) -> None:
        # Re-raise the signal, because unwinding the stack would write to the closed terminal.
        set_handler(signal.SIG_IGN)
        sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
        try:
            clean_up()
        finally:
            set_handler(signal.SIG_DFL)
            signal.raise_signal(signal_number)

    set_handler(terminate_process)
    try:
        yield
    finally:
        set_handler(signal.SIG_DFL)
