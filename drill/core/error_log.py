"""A log file of the errors that drill suppresses. It holds no messages and no user paths."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from types import TracebackType
from typing import override
lazy import logging
lazy import traceback
lazy from logging.handlers import RotatingFileHandler

from drill import __version__
from drill.core.paths import Home

MAX_LOG_BYTES = 100_000
_PACKAGE_DIRECTORY = Path(__file__).parents[1]


def _is_file_missing(error: BaseException) -> bool:
    return isinstance(error, FileNotFoundError)


class suppress_and_log(suppress):  # noqa: N801
    """Suppress `error_types` as `contextlib.suppress` does, and log each in the home.

    An error for which `is_expected` returns True is suppressed without being logged. By default,
    that is a missing file.
    """

    def __init__(
        self,
        *error_types: type[Exception],
        is_expected: Callable[[BaseException], bool] = _is_file_missing,
    ) -> None:
        super().__init__(*error_types)
        self._is_expected = is_expected

    @override
    def __exit__(
        self,
        error_type: type[BaseException] | None,
        error: BaseException | None,
        error_traceback: TracebackType | None,
    ) -> bool:
        is_suppressed = bool(super().__exit__(error_type, error, error_traceback))
        if is_suppressed and error and not self._is_expected(error):
            _write_entry(error)
        return is_suppressed


def _describe_chain(error: BaseException | None) -> Iterator[str]:
    """Yield the type, error code and locations in drill of `error`, and of each earlier error."""
    while error:
        fields = [type(error).__name__]
        if isinstance(error, OSError) and isinstance(error.errno, int):
            fields.append(f"errno={error.errno}")
        if sqlite_code := getattr(error, "sqlite_errorname", None):
            fields.append(sqlite_code)
        for frame, line_number in traceback.walk_tb(error.__traceback__):
            file = Path(frame.f_code.co_filename)
            if file.is_relative_to(_PACKAGE_DIRECTORY):
                fields.append(f"{file.relative_to(_PACKAGE_DIRECTORY).as_posix()}:{line_number}")
        yield " ".join(fields)
        error = error.__context__


def _write_entry(error: BaseException) -> None:
    """Append one line about `error` to the log file. Do nothing if it cannot be written."""
    # Otherwise a handler prints its own failure, such as a full disk, to standard error.
    logging.raiseExceptions = False
    timestamp = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    message = f"{timestamp} drill {__version__} {' <- '.join(_describe_chain(error))}"
    # The file is closed after each entry, since Windows cannot rotate one that is open elsewhere.
    handler = RotatingFileHandler(
        Home.find().error_log, maxBytes=MAX_LOG_BYTES, backupCount=1, encoding="utf-8", delay=True
    )
    with suppress(OSError), closing(handler):
        handler.handle(logging.makeLogRecord({"msg": message}))
