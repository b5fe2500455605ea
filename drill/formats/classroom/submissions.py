"""Discovery of exports in a directory, or in a platform's zip of submissions."""

import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from drill.formats import archives
from drill.progress.exports import ExportFile

MAX_UNPACKED_BYTES = 4 * 2**30


def iter_submitted_files(path: Path, stack: ExitStack) -> Iterator[ExportFile]:
    """Yield `path`, or the files in it. Each zip is read in place, and stays open in `stack`."""
    files = sorted(filter(Path.is_file, path.rglob("*"))) if path.is_dir() else [path]
    for file in files:
        if file.suffix.lower() != ".zip" or not file.is_file():
            yield file
            continue
        with archives.open_zip(file) as archive:
            archives.check_unpacked_size(archive, file.name, MAX_UNPACKED_BYTES)
        archive = stack.enter_context(zipfile.ZipFile(file))
        for name in sorted(archive.namelist()):
            member = zipfile.Path(archive, name)
            if not member.is_dir() and not member.name.startswith("."):
                yield member
