"""Courses distributed as git repositories. Only a valid version replaces the previous one."""

import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from drill.core import git
from drill.core.deadlines import CourseTime
from drill.core.error_log import suppress_and_log
from drill.core.errors import DiagnosticsError, DrillError
from drill.core.files import write_atomically
from drill.core.paths import Home
from drill.core.settings import Settings, read_settings
from drill.library.assignments import read_assignment
from drill.library.catalogue import AssignmentEntry, list_bank_files
from drill.library.selection import list_available_files, open_assignment_library, open_library
from drill.workspace.course_edits import back_up_edits, compute_digests, save_digests

_SOURCE_FILE_NAME = "source.json"


@dataclass(frozen=True)
class GitCourse:
    """A git course at `url`, with its local copy in `home`."""

    home: Home
    url: str

    @property
    def name(self) -> str:
        segments = re.findall(r"[\w-]+", self.url.rstrip("/").removesuffix(".git"))
        return segments[-1][:60] if segments else "course"

    @property
    def files_directory(self) -> Path:
        digest = sha256(os.fsencode(self.url)).hexdigest()[:6]
        return self.home.courses.resolve() / f"{self.name}-{digest}" / "files"

    @property
    def commit(self) -> str | None:
        return (
            _read_source_metadata(self.files_directory).get("commit")
            if self.files_directory.is_dir()
            else None
        )


def _read_source_metadata(files_directory: Path) -> dict[str, str]:
    with suppress_and_log(OSError, ValueError, LookupError, TypeError):
        source = json.loads(files_directory.with_name(_SOURCE_FILE_NAME).read_text("utf-8"))
        return {name: str(source[name]) for name in ("address", "commit")}
    return {}


def list_git_courses(home: Home) -> list[GitCourse]:
    """List the git courses that have been added to `home`."""
    added_paths = map(Path, read_settings(home.settings).added)
    sources = (
        _read_source_metadata(path)
        for path in added_paths
        if path.parent.parent == home.courses.resolve()
    )
    return [GitCourse(home, source["address"]) for source in sources if source]


def update_course(course: GitCourse, notify: Callable[[str], None]) -> bool:
    """Fetch `course`, and return whether it had a new commit.

    An invalid version raises `DrillError` and leaves the local copy unchanged. `notify` receives a
    message for each locally edited file that is replaced.
    """
    course.home.create()
    course.home.courses.mkdir(exist_ok=True)
    with TemporaryDirectory(
        prefix=".new-", dir=course.home.courses.resolve(), ignore_cleanup_errors=True
    ) as temporary_directory:
        new_directory = Path(temporary_directory, course.name, "files")
        commit = git.fetch_repository(
            course.url, new_directory, Path(temporary_directory, ".git-files")
        )
        if commit == course.commit:
            return False
        with _relativize_error_paths(new_directory):
            _validate_course(course, new_directory)
        course.files_directory.parent.mkdir(exist_ok=True)
        digests = compute_digests(new_directory)
        if course.files_directory.exists():
            for copy in back_up_edits(
                course.files_directory, digests, course.files_directory.with_name(_SOURCE_FILE_NAME)
            ):
                notify(f"The update replaces your edit of {copy.name}. It is kept as {copy}.")
            course.files_directory.rename(Path(temporary_directory, ".old"))
        new_directory.rename(course.files_directory)
        save_digests(course.files_directory, digests)
        with write_atomically(course.files_directory.with_name(_SOURCE_FILE_NAME)) as stream:
            json.dump({"address": course.url, "commit": commit}, stream)
    return True


def format_assignment_change(
    old_entry: AssignmentEntry | None, new_entry: AssignmentEntry, timezone: str
) -> str:
    """Describe an assignment that is new or has new dates, or else return ""."""
    if old_entry and (old_entry.opens, old_entry.due) == (new_entry.opens, new_entry.due):
        return ""
    dates = [
        f"{label} {CourseTime.from_iso(text, timezone)}"
        for label, text in (("opens", new_entry.opens), ("due", new_entry.due))
        if text
    ]
    prefix = "New dates" if old_entry else "New assignment"
    return f"{prefix}: {', '.join([new_entry.title, *dates])}."


@contextmanager
def _relativize_error_paths(directory: Path) -> Iterator[None]:
    """Rewrite paths in errors as relative to the temporary `directory`."""
    try:
        yield
    except DrillError as error:
        message = str(error).replace(f"{directory}{os.sep}", "")
        raise DrillError(message.replace(f"folder {directory}", "repository")) from None


def _validate_course(course: GitCourse, new_directory: Path) -> None:
    """Validate `new_directory`: its banks against those in use, every case and every assignment."""
    files = set(list_bank_files([new_directory]))
    settings = read_settings(course.home.settings)
    other_paths = tuple(path for path in settings.added if path != str(course.files_directory))
    trial_settings = replace(settings, added=(*other_paths, str(new_directory)))
    with closing(open_library(course.home, settings)) as current_library:
        existing_diagnostics = current_library.diagnostics
    # A separate home keeps the files under validation out of the learner's index.
    trial_home = Home(new_directory.parent)
    with closing(open_library(trial_home, trial_settings)) as library:
        if diagnostics := [
            diagnostic
            for diagnostic in library.diagnostics
            if diagnostic not in existing_diagnostics
        ]:
            raise DiagnosticsError(diagnostics)
        for bank in library.banks.values():
            if bank.file in files:
                for question in bank.ids:
                    library.build_every_case(question)
        for file in files.intersection(library.assignments):
            _validate_assignment(file, trial_settings, trial_home)


def _validate_assignment(assignment_file: Path, settings: Settings, home: Home) -> None:
    other_files = list_available_files(settings)[0]
    with closing(
        open_assignment_library(assignment_file.parent, other_files, home.index)
    ) as library:
        read_assignment(assignment_file, library)
