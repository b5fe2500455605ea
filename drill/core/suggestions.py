"""Actions that a message suggests. Each front end formats them for its own controls."""

from enum import Enum, auto
from typing import NamedTuple


class Remedy(Enum):
    """An action that a message can suggest. A member's comment lists its arguments, if any."""

    ADD_BANK = auto()  # The bank's id.
    ADD_BANK_FILES = auto()
    ADD_CARD = auto()
    ADD_COURSE = auto()
    ADD_FOUNDATIONS = auto()
    CHOOSE_SYNC_DIRECTORY = auto()
    CONFIRM_OWNER = auto()
    DELETE_CARD = auto()  # The card's id.
    EDIT_QUESTION = auto()  # The question's id.
    HAND_IN = auto()  # The assignment's id or path, and the output file.
    JOIN_SYNC = auto()
    LIST_BACKUPS = auto()
    LIST_BANKS = auto()
    LIST_CARDS = auto()
    LIST_RENAMES = auto()
    REOPEN_LESSON = auto()
    RESUME_DRAFT = auto()  # The card's id.
    RESUME_SYNC = auto()
    SET_GOAL_DATE = auto()
    SET_NAME_AND_HAND_IN = auto()  # As for HAND_IN.
    SYNC_NOW = auto()
    USE_SYNC = auto()


class Suggestion(NamedTuple):
    """A remedy with its arguments."""

    remedy: Remedy
    arguments: tuple[str, ...] = ()


class Notice(NamedTuple):
    """A message that is not an error."""

    text: str
    suggestion: Suggestion | None = None


def suggest(remedy: Remedy, *arguments: str) -> Suggestion:
    """Create a suggestion of `remedy`."""
    return Suggestion(remedy, arguments)
