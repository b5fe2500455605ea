"""Shell completion for command arguments."""

from collections.abc import Callable, Iterable

import click

from drill.cli.options import load_library
from drill.core.cards import CARD_BANK
from drill.core.errors import DrillError
lazy from drill.library.library import Library

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _create_completer(list_names: Callable[[Library], Iterable[str]]) -> Completer:
    """Return a click completer for the names that `list_names` finds in the library."""

    def complete_name(context: click.Context, parameter: click.Parameter, prefix: str) -> list[str]:
        try:
            candidates = list_names(load_library(context.params.get("banks") or (), quiet=True))
        except DrillError:
            return []
        # Tags are untrusted text, and a shell may expand metacharacters in a completion.
        safe_names = (
            name
            for name in candidates
            if all(character.isalnum() or character in "-_./+" for character in name)
        )
        return sorted({name for name in safe_names if name.startswith(prefix)})

    return complete_name


complete_questions = _create_completer(lambda library: library.types)
complete_cards = _create_completer(
    lambda library: library.resolve_topics([f"bank:{CARD_BANK}"], strict=False).types
)
complete_banks = _create_completer(lambda library: library.banks)
complete_lessons = _create_completer(
    lambda library: (lesson.id for bank in library.banks.values() for lesson in bank.lessons)
)
complete_topics = _create_completer(
    lambda library: [
        *library.syllabus.lessons,
        *(name for bank in library.banks.values() for name in (bank.id, *bank.tags)),
    ]
)
topics_argument = click.argument(
    "topics", nargs=-1, metavar="[TOPIC]...", shell_complete=complete_topics
)
