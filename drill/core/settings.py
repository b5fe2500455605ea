"""The learner's settings, in a TOML file that they may edit."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any
lazy from getpass import getuser

lazy import tomlkit

from drill.core.errors import DrillError, suggest_spelling
from drill.core.files import write_atomically
from drill.core.paths import Home

DEFAULT_LADDER = (1, 3, 7)


def is_ladder(intervals: Any) -> bool:
    """Return whether `intervals` is a strictly increasing sequence of days from 1 to 365."""
    is_integer_sequence = isinstance(intervals, list | tuple) and all(
        type(gap) is int for gap in intervals
    )
    return bool(
        is_integer_sequence
        and intervals
        and list(intervals) == sorted(set(intervals))
        and 0 < intervals[0] <= intervals[-1] < 366
    )


def _is_string_sequence(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)


def _define_setting(
    default: Any, description: str, expected: str, is_valid: Callable[[Any], bool]
) -> Any:
    return field(
        default=default,
        metadata={"description": description, "expected": expected, "is_valid": is_valid},
    )


@dataclass(frozen=True)
class Settings:
    minutes: float = _define_setting(
        20,
        "How many minutes to study each day.",
        "a number from 1 to 1440",
        lambda value: type(value) in (int, float) and 1 <= value <= 1440,
    )
    ladder: tuple[int, ...] = _define_setting(
        DEFAULT_LADDER,
        "The first gaps between reviews, in days. FSRS takes over after the last.",
        "a rising list of whole days up to 365, such as [1, 3, 7]",
        is_ladder,
    )
    day_turns_at: int = _define_setting(
        4,
        "The hour at which a new study day starts.",
        "a whole hour from 0 to 23",
        lambda value: type(value) is int and 0 <= value <= 23,
    )
    learner: str = _define_setting(
        "",
        "Your name in exports. If it is empty, your login name is used.",
        "text in quotes",
        lambda value: isinstance(value, str),
    )
    theme: str = _define_setting(
        "dark",
        "The app's colours.",
        '"dark" or "light"',
        lambda value: value in ("dark", "light"),
    )
    sync: str = _define_setting(
        "",
        "The shared folder to sync through. `drill sync` sets it.",
        "a path in quotes",
        lambda value: isinstance(value, str) and "\0" not in value,
    )
    added: tuple[str, ...] = _define_setting(
        (),
        "The bank files and folders that you study. `drill add` sets it.",
        "a list of paths in quotes",
        _is_string_sequence,
    )
    removed: tuple[str, ...] = _define_setting(
        (),
        "The ids of the banks that you have removed. `drill remove` sets it.",
        "a list of ids in quotes",
        _is_string_sequence,
    )
    chosen: tuple[str, ...] = _define_setting(
        (),
        "The ids of the optional built-in banks that you study. `drill add` sets it.",
        "a list of ids in quotes",
        _is_string_sequence,
    )

    @property
    def learner_name(self) -> str:

        try:
            return self.learner.strip() or getuser()
        except KeyError, OSError:
            return "learner"


SETTING_METADATA = {setting.name: setting.metadata for setting in fields(Settings)}


def _read_text(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig") if file.exists() else ""


def _validate_setting(name: str, value: Any, location: str) -> Any:
    if name not in SETTING_METADATA:
        hint = suggest_spelling(
            name, SETTING_METADATA, f"The settings are {', '.join(SETTING_METADATA)}."
        )
        raise DrillError(f"{location}There is no setting called `{name}`.{hint}")
    if not SETTING_METADATA[name]["is_valid"](value):
        raise DrillError(f"{location}`{name}` must be {SETTING_METADATA[name]['expected']}.")
    return tuple(value) if isinstance(value, list) else value


def read_settings(file: Path) -> Settings:
    """Read and validate the settings in `file`. A missing file gives the defaults."""
    try:
        values = tomllib.loads(_read_text(file))
    except (OSError, ValueError, RecursionError) as error:
        raise DrillError(f"{file} cannot be read as UTF-8 TOML: {error}.") from None
    pairs = ((name.lower(), value) for name, value in values.items())
    settings = Settings(
        **{name: _validate_setting(name, value, f"{file}: ") for name, value in pairs}
    )
    added = (_relocate_course(path, Home(file.parent)) for path in settings.added)
    return replace(settings, added=tuple(dict.fromkeys(added)))


def _relocate_course(path: str, home: Home) -> str:
    """Return the equivalent of `path` in `home` if it is a fetched course, or else `path`.

    The stored `path` is stale after `home` has been moved or copied.
    """
    if match := re.search(r"[/\\]courses[/\\]([\w-]+-[0-9a-f]{6})[/\\]files$", path):
        directory = home.courses.resolve() / match[1] / "files"
        if directory.is_dir():
            return str(directory)
    return path


def update_settings(file: Path, **changes: Any) -> None:
    """Write `changes` to `file`, preserving its comments and layout.

    A new file lists every setting as a comment.
    """
    for name, value in changes.items():
        _validate_setting(name, value, "")
    template = "".join(
        f"# {metadata['description']}\n# {tomlkit.dumps({name: getattr(Settings, name)})}\n"
        for name, metadata in SETTING_METADATA.items()
    )
    try:
        document = tomlkit.parse(_read_text(file) or template)
    except (OSError, ValueError) as error:
        raise DrillError(f"{file} cannot be read as UTF-8 TOML: {error}.") from None
    spelling = {name.lower(): name for name in document}
    document.update({spelling.get(name, name): value for name, value in changes.items()})
    text = tomlkit.dumps(document)
    try:
        text.encode()
    except UnicodeEncodeError:
        raise DrillError("A name or a path in the settings must be UTF-8 text.") from None
    with write_atomically(file) as stream:
        stream.write(text)
