"""Unrecorded open responses, stored until their question is asked again."""

import zlib
from pathlib import Path

from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError
from drill.core.files import write_atomically
from drill.core.paths import Home


class DraftStore:
    """A store with one plain text file per draft, so that drafts are readable without drill."""

    def __init__(self, home: Home) -> None:
        self._directory = home.drafts

    def _get_path(self, question: str, part: str) -> Path:
        # The checksum distinguishes ids that differ only in case, or only after the truncation.
        checksum = zlib.crc32(f"{question} {part}".encode())
        return self._directory / f"{question.replace('/', '-')[:50]}-{checksum:08x}.txt"

    def read(self, question: str, part: str) -> str:
        """Return the draft for `part` of `question`, or "" if there is none."""
        with suppress_and_log(OSError):
            return self._get_path(question, part).read_text("utf-8", errors="replace")
        return ""

    def save(self, question: str, part: str, text: str) -> None:
        """Save `text` as the draft for `part` of `question`. Blank text deletes the draft."""
        if not text.strip():
            self.discard(question, part)
            return
        # This runs on every key press, so it skips `fsync` and suppresses I/O errors.
        with suppress_and_log(OSError, DrillError):
            self._directory.mkdir(exist_ok=True)
            with write_atomically(self._get_path(question, part), flush=False) as stream:
                stream.write(text)

    def discard(self, question: str, part: str) -> None:
        with suppress_and_log(OSError):
            self._get_path(question, part).unlink()
