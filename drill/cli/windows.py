"""Expansion of path arguments on Windows, whose shells leave `~` and wildcards to the program.

click's own expansion is disabled, because it also rewrites text such as `$$x$$` and `2*3`.
"""

import glob
import os
from pathlib import Path
from typing import Any

import click


def enable_path_expansion(command: click.Command) -> None:
    """Expand the values of the parameters of `command` that take paths."""
    for parameter in command.params:
        if isinstance(parameter.type, click.Path) or parameter.metavar == "PATH...":
            parameter.callback = _expand_value


def _expand_value(context: click.Context, parameter: click.Parameter, value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(type(item)(match) for item in value for match in _expand_pattern(item))
    return value and type(value)(os.path.expanduser(value))  # noqa: PTH111


def _expand_pattern(pattern: str | Path) -> list[str]:
    """Return the paths that match `pattern`, or the pattern itself if it exists or none match."""
    text = os.path.expanduser(pattern)  # noqa: PTH111
    if os.path.lexists(text):
        return [text]
    return sorted(glob.glob(text, recursive=True)) or [text]  # noqa: PTH207
