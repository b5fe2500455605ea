"""Fetching of a git repository's files, without submodules or symbolic links."""

import os
import re
import subprocess
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile

from drill.core.errors import DrillError

_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*)(?:://|::)", re.IGNORECASE)
_SCP_STYLE_URL = re.compile(r"\w[\w.-]*@\w[\w.-]*:")
_PROTOCOLS = ("https", "ssh", "file")
_LINK_MODE = b"120000 "
HTTP_TIMEOUT_SECONDS = 30
# The idle timeout covers every protocol, and includes the time taken to type a password.
IDLE_TIMEOUT_SECONDS = 120


def parse_git_url(name: str) -> str | None:
    """Return the git URL that `name` denotes, or None.

    A local path is accepted if it ends in `.git`.
    """
    path = Path(name).expanduser()
    if path.exists():
        return str(path.resolve()) if path.suffix == ".git" and (path / "HEAD").is_file() else None
    if scheme := _SCHEME.match(name):
        if scheme[1].lower() not in _PROTOCOLS or not scheme[0].endswith("//"):
            raise DrillError(
                f"drill does not fetch over `{scheme[1]}`. Give an https, ssh or local address."
            )
        return name
    return name if _SCP_STYLE_URL.match(name) else None


def redact_credentials(text: str) -> str:
    """Remove the credentials from each https URL in `text`."""
    return re.sub(r"(?<=https://)[^/\s]*@", "", text)


def _run_git(*arguments: str, git_directory: Path) -> bytes:
    """Run git with `arguments`, and return its stdout.

    Raise `DrillError` if it fails, or if the size of `git_directory` is constant for
    `IDLE_TIMEOUT_SECONDS`.
    """
    # If drill is called from a git hook or script, these variables select the caller's repository.
    repository_variables = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE")
    environment = {
        name: value for name, value in os.environ.items() if name not in repository_variables
    }
    environment |= {"GIT_ALLOW_PROTOCOL": ":".join(_PROTOCOLS), "GIT_LFS_SKIP_SMUDGE": "1"}
    environment |= {"LANGUAGE": "en", "GIT_HTTP_LOW_SPEED_LIMIT": "1"}
    environment |= {"GIT_HTTP_LOW_SPEED_TIME": str(HTTP_TIMEOUT_SECONDS)}
    # Files are used, since a pipe would stay open until every child process of git had exited.
    with TemporaryFile() as stdout, TemporaryFile() as stderr:
        try:
            process = subprocess.Popen(
                ["git", *arguments], stdout=stdout, stderr=stderr, env=environment
            )
        except OSError:
            raise DrillError("Fetching a course needs git. Install git, and try again.") from None
        try:
            status = _wait_while_growing(process, git_directory)
        finally:
            process.terminate()
            process.wait()
        stdout.seek(0)
        stderr.seek(0)
        if status:
            error_output = redact_credentials(stderr.read().decode(errors="replace").strip())
            raise DrillError(f"git could not fetch the course.\n{error_output}")
        return stdout.read()


def _wait_while_growing(process: subprocess.Popen[bytes], directory: Path) -> int:
    """Wait for `process`, and return its exit status.

    Raise `DrillError` if the size of `directory` is constant for `IDLE_TIMEOUT_SECONDS`.
    """
    previous_size = -1
    deadline = 0.0
    while True:
        with suppress(OSError):  # git renames its temporary files.
            size = sum(file.stat().st_size for file in directory.rglob("*"))
            if size != previous_size:
                previous_size = size
                deadline = time.monotonic() + IDLE_TIMEOUT_SECONDS
        with suppress(subprocess.TimeoutExpired):
            return process.wait(1)
        if deadline and time.monotonic() > deadline:
            raise DrillError(
                f"git received nothing for {IDLE_TIMEOUT_SECONDS} seconds, and was stopped. "
                "Check the address and your connection, and try again."
            )


def fetch_repository(url: str, directory: Path, git_directory: Path) -> str:
    """Check out the latest files of `url` into a new `directory`, and return the commit id.

    Submodules and symbolic links are omitted. The caller must remove `git_directory`.
    """
    options = ["--quiet", "--no-local", "--no-recurse-submodules", "--template="]
    options += ["--config=core.symlinks=false", f"--separate-git-dir={git_directory}"]
    run_git = partial(_run_git, git_directory=git_directory)
    try:
        run_git("clone", "--depth=1", *options, "--", url, str(directory))
    except DrillError as error:
        # A static host cannot serve a shallow clone.
        if "does not support shallow" not in str(error):
            raise
        run_git("clone", "--single-branch", *options, "--", url, str(directory))
    entries = run_git("-C", str(directory), "ls-files", "--stage", "-z").split(b"\0")
    if entries == [b""]:
        raise DrillError("That repository has no files on its default branch.")
    commit = run_git("-C", str(directory), "rev-parse", "HEAD").decode().strip()
    for entry in entries:
        if entry.startswith(_LINK_MODE):
            (directory / os.fsdecode(entry.partition(b"\t")[2])).unlink(missing_ok=True)
    (directory / ".git").unlink()
    return commit
