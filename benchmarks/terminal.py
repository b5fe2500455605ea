"""A program in a pseudo-terminal, timed by its output."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

IDLE_SECONDS = 0.06


class TimedTerminal:
    def __init__(self, command, **environment):
        self._parent_fd, child_fd = pty.openpty()
        fcntl.ioctl(child_fd, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        environment = (
            os.environ | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment
        )
        self._started = time.perf_counter()
        self._process = subprocess.Popen(
            command, stdin=child_fd, stdout=child_fd, stderr=child_fd, env=environment
        )
        os.close(child_fd)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._process.kill()
        self._process.wait()
        os.close(self._parent_fd)

    def wait_for_text(self, text):
        """Wait for `text`, and return the seconds since the start or the last key."""
        output = b""
        while text.encode() not in output:
            assert select.select([self._parent_fd], [], [], 120)[0], output[-2000:]
            output += os.read(self._parent_fd, 1 << 16)
        return time.perf_counter() - self._started

    def press(self, keys, text=""):
        """Send `keys`, and return the seconds until `text` is output and the output stops."""
        self._started = time.perf_counter()
        os.write(self._parent_fd, keys.encode())
        last = self.wait_for_text(text)
        while select.select([self._parent_fd], [], [], IDLE_SECONDS if text else 5)[0]:
            os.read(self._parent_fd, 1 << 16)
            last = time.perf_counter() - self._started
            text = "seen"
        return last

    @property
    def peak_megabytes(self):
        return (
            int(
                re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{self._process.pid}/status").read_text())[
                    1
                ]
            )
            / 1024
        )
