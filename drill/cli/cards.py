"""Commands that manage the learner's cards and edit questions."""

import sys
from pathlib import Path

import click

from drill.cli import completion, output_files
from drill.cli.options import (
    PATH_TYPE,
    BankPaths,
    bank_option,
    force_option,
    json_option,
    open_workspace,
)
from drill.cli.output import print_json, print_stderr, print_stdout
from drill.core.sanitize import sanitize_line
from drill.core.shell import format_command
lazy from drill.progress.cards import Card
lazy from drill.workspace.card_bank import get_card_id
lazy from drill.workspace.cards import (
    add_card,
    delete_card,
    edit_card,
    find_card,
    format_cards_as_yaml,
    load_active_cards,
)
lazy from drill.workspace.editor import edit_question


@click.command("card")
@click.argument("front", required=False)
@click.argument("back", required=False)
@click.option(
    "--edit",
    "edit_id",
    metavar="ID",
    shell_complete=completion.complete_cards,
    help="Change this card.",
)
@click.option(
    "--delete",
    "delete_id",
    metavar="ID",
    shell_complete=completion.complete_cards,
    help="Delete this card.",
)
@click.option("--list", "should_list", is_flag=True, help="List your cards.")
@click.option(
    "--output",
    "-o",
    "file",
    type=PATH_TYPE,
    metavar="FILE",
    help="Write your cards as a YAML bank.",
)
@force_option
@json_option
def manage_cards(
    front: str | None,
    back: str | None,
    edit_id: str | None,
    delete_id: str | None,
    *,
    should_list: bool,
    file: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Add a card of your own, which is asked today. An edit keeps its history.

    In a terminal, drill asks for a side that is left out. Put -- before a side that starts with -.
    """
    writes_sides = front is not None or edit_id is not None
    if [writes_sides, delete_id is not None, should_list, file is not None].count(True) > 1:
        raise click.UsageError(
            "Choose one action: add a card, or give one of --edit, --delete, --list and --output."
        )
    if should_list:
        _print_cards(as_json=as_json)
    elif file is not None:
        _export_cards(file, force=force)
    elif delete_id is not None:
        _remove_card(delete_id, as_json=as_json)
    elif back is None and not sys.stdin.isatty():
        raise click.UsageError("Give the card's FRONT and BACK, each in quotes.")
    elif edit_id is not None:
        _update_card(edit_id, front, back, as_json=as_json)
    else:
        _create_card(
            _prompt_for_side("Front", front), _prompt_for_side("Back", back), as_json=as_json
        )


def _prompt_for_side(label: str, text: str | None, default: str | None = None) -> str:
    """Return `text`, or prompt for the card's side if it is None."""
    if text is not None:
        return text
    return str(click.prompt(label, default=default, err=True))


def _print_result(id: str, message: str, *, as_json: bool) -> None:
    if as_json:
        print_json({"id": id})
    else:
        print_stderr(message)


def _format_card(card: Card) -> str:
    return sanitize_line(f"{card.front} → {card.back}")


def _create_card(front: str, back: str, *, as_json: bool) -> None:

    with open_workspace(()) as workspace:
        id = add_card(workspace, front, back)
        _print_result(id, f"Added {id}. It is asked today.", as_json=as_json)


def _update_card(name: str, front: str | None, back: str | None, *, as_json: bool) -> None:

    with open_workspace(()) as workspace:
        card = find_card(workspace, name)
        id = get_card_id(card)
        front = _prompt_for_side("Front", front, card.front)
        back = _prompt_for_side("Back", back, card.back)
        edit_card(workspace, id, front, back, (card.front, card.back))
        _print_result(id, f"Saved {id}. Its history is kept.", as_json=as_json)


def _remove_card(name: str, *, as_json: bool) -> None:

    with open_workspace(()) as workspace:
        card = find_card(workspace, name)
        delete_card(workspace, name)
        _print_result(
            get_card_id(card), f"Deleted {get_card_id(card)}: {_format_card(card)}", as_json=as_json
        )


def _print_cards(*, as_json: bool) -> None:

    with open_workspace((), read_only=True) as workspace:
        cards = load_active_cards(workspace)
    for id, card in cards.items():
        if as_json:
            print_json({"id": id, "front": card.front, "back": card.back})
        else:
            print_stdout(f"{id}  {_format_card(card)}")
    if not cards:
        print_stderr("You have no cards. `drill card` adds one.")


def _export_cards(file: Path, *, force: bool) -> None:

    output_files.choose_format(None, file, ["yaml"], force=force)
    output_files.validate_output_file(file, output_files.BANK, force=force, keeps_history=True)
    target = None if output_files.is_stdout(file) else file
    with open_workspace((), read_only=True) as workspace:
        text = format_cards_as_yaml(workspace, target)
    with output_files.open_output_stream(target, output_files.BANK) as stream:
        stream.write(text)
    if target:
        print_stderr(
            f"Wrote {file}. To study it in place of your cards: {format_command('add', file)}"
        )


@click.command("edit")
@click.argument("question", metavar="ID", shell_complete=completion.complete_questions)
@bank_option
def open_question_editor(question: str, banks: BankPaths) -> None:
    """Open a card, or a question of a bank that you added, in $VISUAL or $EDITOR."""
    with open_workspace(banks) as workspace:
        edit_question(workspace, question)
