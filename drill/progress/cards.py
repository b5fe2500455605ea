"""The learner's own cards, read from the event log."""

from datetime import date
from typing import NamedTuple
lazy from hashlib import sha256

from drill.progress import history
from drill.progress.database import Database
from drill.progress.events import EventKind
from drill.progress.log import EventLog

# The redundant `kind != 'review'` lets SQLite use the partial index `rare_events`.
_CARD_EVENTS_SQL = "from events where kind != 'review' and kind = 'card'"
_SIDES = ("front", "back")


class Card(NamedTuple):
    """A learner's flashcard. `name` is its id within the card bank."""

    name: str
    front: str
    back: str


class CardReplay(NamedTuple):
    """The result of replaying the `card` events.

    `conflicts` maps each unedited conflict copy's name to the name of its original card.
    """

    cards: list[Card]
    conflicts: dict[str, str]


def list_cards(db: Database) -> list[Card]:
    """Return the cards that are not deleted, in the order in which they were added."""
    return replay_cards(db).cards


def replay_cards(db: Database) -> CardReplay:
    """Apply the `card` events in order, merging each edit three-way with its base version.

    If two edits changed the same side, the later is applied and the earlier becomes a conflict
    copy.
    """
    cards: dict[str, Card | None] = {}
    # The versions overwritten in a conflict, keyed by card name, side and that side's text.
    overwritten: dict[tuple[str, str, str], Card] = {}
    for event in history.list_events_of_kind(db, EventKind.CARD):
        body = event.body
        name = body["card"]
        current = cards.get(name)
        sides = {side: body[side] for side in _SIDES}
        is_stale = False
        for side in _SIDES:
            if current is None or type(base := body.get(f"base_{side}")) is not str:
                continue
            text = getattr(current, side)
            is_stale |= text != base
            if sides[side] == base:
                sides[side] = text
                continue
            # This edit supersedes its base version, even one that was overwritten in a conflict.
            overwritten.pop((name, side, base), None)
            if text not in (base, sides[side]):
                overwritten[name, side, text] = current
        # A deletion is ignored if its base version has since been edited.
        cards[name] = None if body["deleted"] and not is_stale else Card(name, **sides)
    conflicts = {}
    for version in overwritten.values():
        name = sha256(ascii(tuple(version)).encode()).hexdigest()[:8]
        if name not in cards and cards[version.name] != version:
            cards[name] = version._replace(name=name)
            conflicts[name] = version.name
    return CardReplay([card for card in cards.values() if card], conflicts)


def hash_card_events(db: Database) -> str:
    """Return a hash of the ids of all `card` events, or an empty string if there are none."""
    ids = db.fetch_value(f"select group_concat(id) {_CARD_EVENTS_SQL}")
    if not ids:
        return ""

    return sha256(ids.encode()).hexdigest()


def find_cards_added_on(db: Database, day: date) -> set[str]:
    """Return the names of the cards that were added on `day`."""
    query = f"select json_extract(body, '$.card') {_CARD_EVENTS_SQL} group by 1 having min(day) = ?"
    return {row[0] for row in db.iter_rows(query, [day.isoformat()])}


def record_card(
    log: EventLog, card: Card, base: Card | None = None, *, is_deleted: bool = False
) -> None:
    """Log `card`. `base` is the version that the learner edited or deleted."""
    body = {"card": card.name, "front": card.front, "back": card.back, "deleted": is_deleted}
    if base:
        body |= {"base_front": base.front, "base_back": base.back}
    log.record_events(EventKind.CARD, [body])
