"""Adding, editing, deleting and exporting the learner's cards."""

import os
from pathlib import Path

from drill.core.cards import CARD_BANK, MAX_SIDE_LENGTH
from drill.core.errors import DrillError
from drill.core.ids import get_bank_id
from drill.core.sanitize import strip_control_characters
from drill.core.suggestions import Remedy, suggest
from drill.progress.cards import Card, list_cards, record_card
from drill.workspace.card_bank import (
    CARD_BANK_TITLE,
    create_question_fields,
    get_card_id,
    list_conflict_notices,
)
from drill.workspace.workspace import Workspace
lazy from drill.formats.importing.bank_yaml import format_bank_yaml, format_question_yaml
lazy from drill.formats.importing.drafts import Draft
lazy from drill.formats.importing.ids import slugify


def load_active_cards(workspace: Workspace) -> dict[str, Card]:
    """Return the cards by full id, omitting those that a bank file has superseded."""
    rename_map = workspace.library.renames
    cards = list_cards(workspace.log.db)
    return {get_card_id(card): card for card in cards if get_card_id(card) not in rename_map}


def get_card_sides(workspace: Workspace, question_id: str) -> tuple[str, str] | None:
    """Return the front and back of `question_id` as typed, or None if it is not a card."""
    card = (
        load_active_cards(workspace).get(question_id)
        if get_bank_id(question_id) == CARD_BANK
        else None
    )
    return (card.front, card.back) if card else None


def find_card(workspace: Workspace, question_id: str) -> Card:
    """Find a card by its full id, or by the part after the slash."""
    full_id = question_id if "/" in question_id else f"{CARD_BANK}/{question_id}"
    if successor := workspace.library.renames.get(full_id):
        raise DrillError(
            f"The card `{question_id}` is now in a bank's file.",
            suggestion=suggest(Remedy.EDIT_QUESTION, successor),
        )
    if card := load_active_cards(workspace).get(full_id):
        return card
    raise DrillError(
        f"`{question_id}` is not one of your cards.", suggestion=suggest(Remedy.LIST_CARDS)
    )


def add_card(workspace: Workspace, front: str, back: str) -> str:
    """Add a card with `front` and `back`, and return its full id.

    The card bank is re-enabled if it was removed.
    """
    card = _create_valid_card(os.urandom(4).hex(), front, back)
    record_card(workspace.log, card)
    if CARD_BANK in (removed := workspace.settings.removed):
        workspace.update_settings(removed=tuple(bank for bank in removed if bank != CARD_BANK))
    workspace.reload_banks()
    return get_card_id(card)


def edit_card(
    workspace: Workspace,
    question_id: str,
    front: str,
    back: str,
    base: tuple[str, str] | None = None,
) -> None:
    """Save `front` and `back` as the sides of the card `question_id`.

    `base` is the (front, back) that the learner edited. It defaults to the stored sides, which a
    sync may have changed since they were displayed.
    """
    old_card = find_card(workspace, question_id)
    if base:
        old_card = Card(old_card.name, *base)
    if (new_card := _create_valid_card(old_card.name, front, back)) != old_card:
        record_card(workspace.log, new_card, old_card)
        for notice in list_conflict_notices(workspace.log.db):
            workspace.maintenance.queue_notice(*notice)
        workspace.reload_banks()


def delete_card(workspace: Workspace, question_id: str) -> None:
    """Record the deletion of the card `question_id`, and reload the banks."""
    card = find_card(workspace, question_id)
    record_card(workspace.log, card, card, is_deleted=True)
    workspace.reload_banks()


def _create_valid_card(name: str, front: str, back: str) -> Card:
    return Card(name, _validate_side("front", front), _validate_side("back", back))


def _validate_side(side: str, raw_text: str) -> str:
    text = strip_control_characters("\n".join(raw_text.splitlines())).strip()
    if not text:
        raise DrillError(f"The card's {side} is empty. A card needs a front and a back.")
    if len(text) > MAX_SIDE_LENGTH:
        raise DrillError(
            f"The card's {side} has {len(text):,} characters, and the limit is "
            f"{MAX_SIDE_LENGTH:,}. "
            "Shorten it."
        )
    return text


def format_cards_as_yaml(workspace: Workspace, file: Path | None) -> str:
    """Format the cards as a YAML bank named after `file`, which supersedes them once it is added.

    A card that another file has already superseded is omitted.
    """
    library = workspace.library
    superseded_ids = {
        former_id
        for bank in library.banks.values()
        if not file or bank.file.resolve() != file.resolve()
        for former_id, _ in bank.former
    }
    questions = [
        format_question_yaml(
            card.name, Draft("", create_question_fields(card) | {"was": get_card_id(card)}, "", [])
        )
        for card in list_cards(workspace.log.db)
        if get_card_id(card) not in superseded_ids
    ]
    if not questions:
        raise DrillError("You have no cards to write out.", suggestion=suggest(Remedy.ADD_CARD))
    return format_bank_yaml(
        slugify(file.stem if file else "") or "my-cards", CARD_BANK_TITLE, questions
    )
