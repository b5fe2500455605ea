"""The generated bank of the learner's cards."""

import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from drill.core.cards import CARD_BANK
from drill.core.error_log import suppress_and_log
from drill.core.paths import Home
from drill.core.sanitize import strip_control_characters
from drill.core.settings import Settings
from drill.core.suggestions import Notice, Remedy, suggest
from drill.library.catalogue import GeneratedBank
from drill.library.library import Library
from drill.library.selection import open_library
from drill.progress.cards import Card, hash_card_events, list_cards, replay_cards
from drill.progress.database import Database
from drill.progress.storage import StorageError
lazy from drill.bank.models import Bank
lazy from drill.document.markdown import escape_multiline_markdown

CARD_BANK_TITLE = "My cards"


def get_card_id(card: Card) -> str:
    """Return the full question id of `card`."""
    return f"{CARD_BANK}/{card.name}"


def create_question_fields(card: Card) -> dict[str, str]:
    """Return the bank fields of the open question for `card`."""
    return {
        "type": "open",
        "prompt": _escape_card_text(card.front),
        "answer": _escape_card_text(card.back),
    }


def _escape_card_text(text: str) -> str:
    """Escape `text` for a bank, so that nothing in it parses as markup, maths or a placeholder."""
    paragraphs = filter(
        None,
        map(
            escape_multiline_markdown,
            re.split(r"\n\s*\n", strip_control_characters(text).expandtabs()),
        ),
    )
    # `escape_multiline_markdown` does not escape a run of underscores, but two runs can parse as
    # emphasis.
    escaped_text = re.sub(
        r"(?<!\\)_{2,}", lambda match: r"\_" * len(match[0]), "\n\n".join(paragraphs)
    )
    return escaped_text.replace("{{", "{&#123;")


def _build_bank(cards: list[Card]) -> Bank:

    questions = [{"id": card.name, **create_question_fields(card)} for card in cards]
    bank = Bank.model_validate({"bank": "cards", "title": CARD_BANK_TITLE, "questions": questions})
    # Validation rejects this id, so no bank file can use it.
    return bank.model_copy(update={"bank": CARD_BANK})


def create_card_bank(db: Database) -> GeneratedBank | None:
    """Create the bank of the cards in `db`, or return None if it has no card events."""
    version = hash_card_events(db)
    return GeneratedBank(db.file, version, lambda: _build_bank(list_cards(db))) if version else None


def list_conflict_notices(db: Database) -> list[Notice]:
    """Return a notice for each conflict copy that the learner has not edited or deleted."""
    return [
        Notice(
            f"Two edits changed the same side of {CARD_BANK}/{original}. The later edit applies, "
            f"and the earlier one is kept as the card {CARD_BANK}/{copy}.",
            suggest(Remedy.DELETE_CARD, copy),
        )
        for copy, original in replay_cards(db).conflicts.items()
    ]


def open_library_with_cards(
    home: Home, settings: Settings, bank_paths: Sequence[Path] = ()
) -> Library:
    """Open the library with the card bank, without a workspace.

    Omit the cards if the log is unreadable.
    """
    if not bank_paths and home.progress.exists():
        with suppress_and_log(StorageError), closing(Database(home, read_only=True)) as db:
            return open_library(home, settings, cards=create_card_bank(db))
    return open_library(home, settings, bank_paths)
