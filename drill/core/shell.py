"""Formatting of the commands that messages suggest."""

import os
import re
import shlex
from pathlib import PurePath

IS_WINDOWS = os.name == "nt"
# These characters are literal in both cmd and PowerShell.
_WINDOWS_UNQUOTED = re.compile(r"[\w+./:\\-][\w+./:\\~-]*")


def format_command(*arguments: str | PurePath) -> str:
    """Return `drill` followed by `arguments`, quoted for this platform's shell.

    A path that starts with `-` gets the prefix `./`, so that it is not parsed as an option.
    """
    return " ".join(["drill", *map(_quote_argument, arguments)])


def _quote_argument(argument: str | PurePath) -> str:
    text = str(argument)
    if isinstance(argument, PurePath) and text.startswith("-"):
        text = f"./{text}"
    if not IS_WINDOWS:
        return shlex.quote(text)
    if _WINDOWS_UNQUOTED.fullmatch(text):
        return text
    # Backslashes are doubled only before a quote, which includes the closing one.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", text).replace('"', '""')
    return f'"{escaped}"'
