"""Path resolution that confines a bank to the files in its own directory."""

from pathlib import Path

from drill.core.errors import DrillError


def resolve_bank_file(directory: Path, name: str) -> Path:
    """Resolve `name` to a file in `directory`, following symlinks first so that none can escape."""
    file = (directory / name).resolve()
    if not file.is_relative_to(directory.resolve()):
        raise DrillError(f"`{name}` leads outside the bank's folder. Copy the file into it.")
    if not file.is_file():
        raise DrillError(f"There is no file `{name}` in the bank's folder. Put it there.")
    return file
