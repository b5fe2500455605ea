"""The learner's own cards."""

import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from drill.bank.loader import load_text
from drill.bank.origin import Origin
from drill.core.errors import DrillError
from drill.core.paths import Home
from drill.document.plain import render_plain_text
from drill.formats.importing.bank_yaml import format_bank_yaml, format_question_yaml
from drill.formats.importing.drafts import Draft
from drill.planning.plan import create_plan
from drill.progress.cards import Card
from drill.questions.build import build_variant_unlocated
from drill.study.daily import DailySession
from drill.workspace import devices
from drill.workspace.card_bank import create_question_fields
from drill.workspace.cards import add_card, delete_card, edit_card, get_card_sides
from tests.support import (
    answer_question,
    count_reviews,
    create_text_question,
    export_events,
    open_workspace,
    review_question,
    write_bank,
)
from tests.terminal import Terminal


@pytest.fixture
def card_workspace(home, calendar, drill):
    """A workspace with the banks in use, which are one small file."""
    drill("add", write_bank(create_text_question("q")))
    home.settings.write_text(home.settings.read_text() + "minutes = 1\n")
    drill("remove", "course")
    with closing(open_workspace(home, calendar)) as workspace:
        yield workspace


def create_card(drill, front="Front", back="Back"):
    return drill("card", "--json", "--", front, back).rows[0]["id"]


def answer_card(drill, card):
    return drill("grade", card, "--seed", 0, "--record", "--json", "pass").rows[0]


def test_a_card_is_in_use_for_every_command(drill):
    card = create_card(drill, "What is {{ x }}: $5 or $6? # note", "- a: b")
    [row] = drill("show", card, "--json").rows
    assert (row["prompt"], row["parts"][0]["key"]) == (
        "What is {{ x }}: $5 or $6? # note",
        "- a: b",
    )
    assert card in drill("due", "--json").rows[0]["queue"]
    assert answer_card(drill, card)["due"] == "2027-03-02"
    assert count_reviews(drill) == {card: 1}
    assert drill("mastery", "my+cards", "--json").rows[0]["studied"] == 1
    active_banks = [row for row in drill("banks", "--json").rows if row["in_use"]]
    assert active_banks[-1]["questions"] == 1
    assert "drill card -o" in drill("publish", "my+cards", "-o", "x.html").err


_MARKUP_TOKENS = [
    *"{}$#:|-*_`\\[]()<>&!~=+.'\"1a;",
    " ",
    "\n",
    "\n\n",
    "{{",
    "}}",
    "    ",
    "&#123;",
]


@pytest.mark.slow
@given(
    st.lists(st.sampled_from(_MARKUP_TOKENS), min_size=1, max_size=12)
    .map("".join)
    .filter(str.strip)
)
@example("a | b\n:-|:-")
@example("a | b\n-|-")
@example("\\{{{ x }}} $a$ ![i](f.png) <b> &amp;")
@example("_____a_____")
@example("12345. a")
@example("-\ta")
def test_a_cards_text_stays_text_even_when_written_out(text):
    fields = create_question_fields(Card("c", text, text))
    yaml_text = format_bank_yaml("b", "B", [format_question_yaml("c", Draft("", fields, "", []))])
    load_result = load_text(yaml_text, "b.yaml")
    assert not load_result.errors
    variant = build_variant_unlocated(
        load_result.bank.questions[0], Origin(Path("b.yaml"), "b", {}, ()), 0
    )
    assert render_plain_text(variant.prompt).split() == text.split()


@pytest.mark.slow
@pytest.mark.parametrize("side", ["", " \n", "\x1b", "x" * 10_001])
def test_a_side_must_be_usable(card_workspace, side):
    with pytest.raises(DrillError, match="card's back"):
        add_card(card_workspace, "Front", side)
    assert "my+cards" not in card_workspace.library.banks


def test_the_longest_side_still_fits_the_bank(card_workspace):
    assert add_card(card_workspace, "{" * 10_000, "$\n" * 5_000) in card_workspace.library.types


def test_an_edit_keeps_the_history_and_a_deletion_ends_the_card(card_workspace):
    card = add_card(card_workspace, "Old", "Back")
    review_question(card_workspace, card)
    edit_card(card_workspace, card, "New\nline", "Back")
    assert get_card_sides(card_workspace, card) == ("New\nline", "Back")
    assert render_plain_text(card_workspace.library.build_variant(card, 0).prompt) == "New\nline"
    assert card_workspace.log.get_schedule_state(card).review_count == 1
    delete_card(card_workspace, card)
    assert card not in card_workspace.library.types
    assert get_card_sides(card_workspace, card) is get_card_sides(card_workspace, "b/q") is None
    assert card_workspace.list_missing_bank_notices() == []


def test_the_command_edits_lists_and_deletes(drill):
    card = create_card(drill)
    assert drill("card", "--edit", card.partition("/")[2], "A", "B").status == 0
    assert drill("card", "--list", "--json").rows == [{"id": card, "front": "A", "back": "B"}]
    assert "A → B" in drill("card", "--delete", card).err
    assert "not one of your cards" in drill("card", "--edit", card, "A", "B").err
    assert drill("card", "only a front").status == drill("card", "a", "b", "--list").status == 2


@pytest.mark.slow
def test_a_terminal_is_asked_for_the_sides(drill):
    with Terminal("card") as terminal:
        terminal.wait_for_text("Front: ")
        terminal.type("Why?\r")
        terminal.wait_for_text("Back: ")
        terminal.type("Because.\r")
        terminal.wait_for_text("Added")
    assert drill("card", "--list").out.endswith("Why? → Because.\n")


def test_a_card_added_today_is_asked_today_and_only_today_beyond_the_budget(
    card_workspace, calendar
):
    answer_question(
        DailySession(card_workspace), pause=lambda presentation: calendar.advance(minutes=2)
    )
    assert create_plan(card_workspace).queue == []
    cards = [add_card(card_workspace, f"Front {number}", "Back") for number in range(3)]
    assert create_plan(card_workspace).queue == cards
    assert create_plan(card_workspace, ["b"]).queue == []
    review_question(card_workspace, cards[0])
    assert create_plan(card_workspace).queue == cards[1:]
    calendar.advance(days=1)
    edit_card(card_workspace, cards[2], "Edited", "Back")
    assert cards[2] not in create_plan(card_workspace).queue


def test_a_session_follows_cards_that_are_added_and_edited(card_workspace):
    session = DailySession(card_workspace)
    answer_question(session)
    card = add_card(card_workspace, "Old", "Back")
    session.advance()
    assert session.presentation.variant.id == card
    edit_card(card_workspace, card, "New", "Back")
    session.advance()
    assert (session.presentation.variant.prompt, len(session.queue)) == (("New",), 1)


def test_a_new_card_brings_back_the_removed_bank(drill):
    first = create_card(drill)
    drill("remove", "my+cards")
    assert drill("show", first).status == 1
    create_card(drill)
    assert len(drill("list", "my+cards", "--json").rows) == 2


def test_no_file_can_clash_with_the_cards(drill):
    card = create_card(drill)
    assert drill("add", write_bank(create_text_question("q"), "cards")).status == 0
    assert "cannot be an id" in drill("add", write_bank(create_text_question("q"), "my+cards")).err
    assert drill("show", card).status == drill("show", "cards/q").status == 0


def test_cards_arrive_by_a_background_sync_and_the_later_edit_wins(
    card_workspace, calendar, tmp_path
):
    with closing(open_workspace(Home(tmp_path / "other"), calendar)) as other_workspace:
        for workspace in (card_workspace, other_workspace):
            devices.sync_now(
                workspace,
                tmp_path / "shared",
                is_owner_confirmed=False,
                report_progress=lambda *step: None,
            )

        def sync_in_background():
            for workspace in (other_workspace, card_workspace, other_workspace):
                workspace.maintenance.start(workspace.settings, back_up=False)
                assert workspace.maintenance.wait(60)

        card = add_card(other_workspace, "Front", "Back")
        sync_in_background()
        assert card in card_workspace.library.types
        for workspace, front in ((card_workspace, "Earlier"), (other_workspace, "Later")):
            calendar.advance(minutes=1)
            edit_card(workspace, card, front, "Back")
        sync_in_background()
        assert [
            workspace.library.build_variant(card, 0).prompt
            for workspace in (card_workspace, other_workspace)
        ] == [("Later",)] * 2


@pytest.mark.slow
def test_only_an_export_that_includes_the_cards_holds_them(drill, monkeypatch, tmp_path):
    card = create_card(drill, "Private")
    answer_card(drill, card)
    assert "Private" not in drill("export", "bootstrap", "--format", "jsonl").out
    drill("export", "my+cards", "-o", "cards.jsonl")
    monkeypatch.setenv("DRILL_HOME", str(tmp_path / "other"))
    assert "not on this machine" not in drill("merge", "cards.jsonl").err
    assert count_reviews(drill) == {card: 1}


@pytest.mark.slow
@pytest.mark.parametrize("invalid_fields", [{"front": "\x00"}, {"back": 5}, {"card": "a b"}])
def test_an_invalid_card_is_not_merged(drill, invalid_fields):
    create_card(drill)
    header = drill("export", "--format", "jsonl").out.splitlines()[0]
    [event] = export_events(drill)
    event |= {"id": "another", "body": event["body"] | invalid_fields}
    Path("bad.jsonl").write_text(f"{header}\n{json.dumps(event)}\n")
    assert drill("merge", "bad.jsonl").status == 1
    assert len(drill("list", "my+cards", "--json").rows) == 1


def test_history_moves_to_an_exported_bank_and_back_on_its_removal(drill):
    card = create_card(drill)
    answer_card(drill, card)
    assert drill("card", "-o", "notes.yaml").status == 0
    assert "--force" in drill("card", "-o", "notes.yaml").err
    assert drill("check", "notes.yaml").status == drill("add", "notes.yaml").status == 0
    drill("renames", "--accept")
    successor = card.replace("my+cards", "notes")
    assert count_reviews(drill) == {successor: 1}
    assert card not in drill("list").out
    assert f"drill edit {successor}" in drill("card", "--edit", card, "A", "B").err

    later_card = create_card(drill)
    assert card not in drill("card", "-o", "-").out
    drill("card", "-o", "notes.yaml", "--force")
    assert all(card_id in Path("notes.yaml").read_text() for card_id in (card, later_card))
    drill("remove", "notes")
    assert count_reviews(drill) == {card: 1}


@pytest.mark.slow
def test_a_start_with_cards_imports_no_slow_module(drill):
    create_card(drill)
    script = "import sys, drill.cli; drill.cli.drill(['due', '--line'], standalone_mode=False); print(*sys.modules)"
    module_names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "drill.progress.cards" in module_names
    assert not {"numpy", "yaml", "pydantic", "markdown_it"} & set(module_names)


def test_the_banks_can_be_read_when_the_progress_cannot(drill, home):
    create_card(drill)
    home.progress.write_bytes(b"not a database" * 100)
    assert drill("banks").status == 0
