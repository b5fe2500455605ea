"""drill in a real pseudo-terminal, which can be closed as a window would be."""

import os
import select
import subprocess
import time
from contextlib import suppress

import pytest

from tests.support import COMMAND

fcntl, pty, termios = map(pytest.importorskip, ("fcntl", "pty", "termios"))
TIMEOUT_SECONDS = 60


class Terminal:
    def __init__(self, *arguments, size=(80, 24), term="xterm-256color"):
        self._parent_fd, child_fd = pty.openpty()
        termios.tcsetwinsize(child_fd, size[::-1])
        self.process = subprocess.Popen(
            [*COMMAND, *map(str, arguments)],
            stdin=child_fd,
            stdout=child_fd,
            stderr=child_fd,
            env=os.environ | {"TERM": term},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child_fd)
        self.output = b""

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.close()

    def read(self, seconds):
        if select.select([self._parent_fd], [], [], seconds)[0]:
            try:
                self.output += os.read(self._parent_fd, 1 << 16)
            except OSError:  # The program has ended.
                time.sleep(seconds)

    def wait_for_text(self, text):
        """Wait until `text` is output, and discard the output up to it."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while text.encode() not in self.output:
            assert time.monotonic() < deadline, self.output[-3000:].decode(errors="replace")
            self.read(0.05)
        self.output = self.output.partition(text.encode())[2]

    def type(self, keys):
        keys = keys.encode() if isinstance(keys, str) else keys
        for start in range(0, len(keys), 512):
            os.write(self._parent_fd, keys[start : start + 512])
            self.read(0.01)

    def exit_python(self):
        """Exit the Python prompt, if the app is suspended for one."""
        if self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h"):
            self.type("\x15\r\x04")
            self.read(0.5)

    def quit(self):
        """Press Ctrl+Q until the program ends, and return its exit status."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):  # It has just ended.
                self.type("\x11")
                self.read(0.5)
                self.exit_python()
        return self.process.poll()

    def close(self):
        if self._parent_fd is not None:
            os.close(self._parent_fd)
            self._parent_fd = None
        return self.process.wait(TIMEOUT_SECONDS)
