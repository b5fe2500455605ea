"""The paths of the built-in courses and of a learner's home."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Self

lazy from platformdirs import user_data_path

from drill.core.errors import DrillError

_PACKAGE_DIRECTORY = Path(__file__).parents[1]
# In a wheel, the content is inside the package. In a source checkout, it is a sibling directory.
COURSE_DIRECTORY = (
    _PACKAGE_DIRECTORY / "content"
    if (_PACKAGE_DIRECTORY / "content").is_dir()
    else _PACKAGE_DIRECTORY.parent / "content"
)
# The Foundations course, which is disabled by default.
FOUNDATIONS_DIRECTORY = COURSE_DIRECTORY / "foundations"


@dataclass(frozen=True)
class Home:
    """The directory that holds one learner's data and settings."""

    directory: Path

    @classmethod
    def find(cls) -> Self:
        if configured_path := os.environ.get("DRILL_HOME"):
            return cls(Path(configured_path).expanduser().absolute())

        return cls(user_data_path("drill", appauthor=False))

    def create(self) -> None:
        try:
            self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise DrillError(
                f"Cannot use {self.directory} as drill's folder: {error.strerror}. "
                "Set DRILL_HOME to a folder that you can write to."
            ) from None

    @property
    def progress(self) -> Path:
        return self.directory / "progress.db"

    @property
    def settings(self) -> Path:
        return self.directory / "settings.toml"

    @property
    def index(self) -> Path:
        return self.directory / "index.cache"

    @property
    def error_log(self) -> Path:
        return self.directory / "errors.log"

    @property
    def backups(self) -> Path:
        return self.directory / "backups"

    @property
    def saved_data(self) -> Path:
        return self.directory / "data"

    @property
    def page(self) -> Path:
        return self.directory / "question.html"

    @property
    def courses(self) -> Path:
        return self.directory / "courses"

    @property
    def drafts(self) -> Path:
        return self.directory / "drafts"
