"""Atomic file replacement."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from drill.core.error_log import suppress_and_log
from drill.core.errors import DrillError


def is_stream(file: Path) -> bool:
    """Return whether `file` is a device or a pipe, such as /dev/stdout, which cannot be
    replaced.
    """
    return file.exists() and not file.is_file() and not file.is_dir()


@contextmanager
def write_atomically(
    file: Path, encoding: str = "utf-8", *, flush: bool = True
) -> Iterator[TextIO]:
    """Yield a stream whose content replaces `file` if the block succeeds.

    With `flush`, the content is synced to disk first.
    """
    try:
        if is_stream(file):
            with _open_for_writing(file, encoding) as stream:
                yield stream
            return
        target = file.resolve()
        temporary_file = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}")
        try:
            with _open_for_writing(temporary_file, encoding) as stream:
                _copy_permissions(target, temporary_file)
                yield stream
                if flush:
                    stream.flush()
                    os.fsync(stream.fileno())
            temporary_file.replace(target)
        finally:
            with suppress_and_log(OSError):
                temporary_file.unlink()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise DrillError(f"Cannot write {file}: {error.strerror}.") from None


def _open_for_writing(file: Path, encoding: str) -> TextIO:
    return file.open("w", encoding=encoding, errors="backslashreplace", newline="")


def _copy_permissions(source: Path, target: Path) -> None:
    if not source.exists():
        return
    if not os.access(source, os.W_OK):
        raise PermissionError(errno.EACCES, "it is read-only")
    status = source.stat()
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(target, -1, status.st_gid)
            os.chown(target, status.st_uid, -1)
    with suppress(OSError):  # Some file systems, as on a USB stick, have no permissions.
        shutil.copymode(source, target)
