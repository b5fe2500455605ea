"""Preservation of a learner's edits to a fetched course, whose files an update replaces."""

import json
import shutil
from collections.abc import Iterator
from hashlib import file_digest
from itertools import count
from pathlib import Path

from drill.core.files import write_atomically

_DIGESTS_FILE_NAME = "digests.json"


def compute_digests(directory: Path) -> dict[str, str]:
    """Return the SHA-256 digest of each file under `directory`, by relative path."""
    digests = {}
    for file in directory.rglob("*"):
        if file.is_file():
            with file.open("rb") as stream:
                name = file.relative_to(directory).as_posix()
                digests[name] = file_digest(stream, "sha256").hexdigest()
    return digests


def save_digests(directory: Path, digests: dict[str, str]) -> None:
    """Store `digests` as those of the unedited files in `directory`."""
    with write_atomically(directory.with_name(_DIGESTS_FILE_NAME)) as stream:
        json.dump(digests, stream)


def back_up_edits(directory: Path, new_digests: dict[str, str], source_file: Path) -> list[Path]:
    """Copy the edited files in `directory` to a new sibling directory, and return the copies.

    A file that matches `new_digests` is skipped. `source_file` was written by the last fetch.
    """
    candidates = (directory.with_name(f"edits-{number}") for number in count(1))
    output_directory = next(candidate for candidate in candidates if not candidate.exists())
    copies = []
    for name, digest in sorted(_find_edits(directory, source_file)):
        if new_digests.get(name) != digest:
            copies.append(copy := output_directory / name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(directory / name, copy)
    return copies


def _find_edits(directory: Path, source_file: Path) -> Iterator[tuple[str, str]]:
    """Return the relative path and digest of each file changed or added since the last fetch."""
    digests = compute_digests(directory).items()
    try:
        fetched_digests = dict(
            json.loads(directory.with_name(_DIGESTS_FILE_NAME).read_text("utf-8"))
        )
    except OSError, ValueError, TypeError:
        # Release 0.2.0 stored no digests.
        fetch_time = source_file.stat().st_mtime if source_file.exists() else 0
        return (item for item in digests if (directory / item[0]).stat().st_mtime > fetch_time)
    return ((name, digest) for name, digest in digests if fetched_digests.get(name) != digest)
