"""Tests that typed and pasted input is recorded exactly, however it is batched."""

import pytest

from tests.support import CHOICE, NUMERIC, PARTS, export_events, open_workspace, write_bank
from tests.terminal import Terminal
from tests.tui.driver import run_study_app

pytestmark = pytest.mark.slow

NUMERIC_QUESTION = "- {id: q, type: numeric, prompt: Give the value., answer: 4}"
INTERVAL_QUESTION = "- {id: q, type: numeric, prompt: Give the value., answer: '[3.1, 4.7]'}"
OPEN_QUESTION = "- {id: q, type: open, prompt: Give the value., answer: So}"


@pytest.mark.parametrize(
    ("question", "keys", "expected"),
    [
        (NUMERIC_QUESTION, b"9\x7f4\r", "4"),
        (NUMERIC_QUESTION, b"123\x154\r", "4"),
        (NUMERIC_QUESTION, b".0\x1b[D\x1b[D4\r", "4.0"),
        (NUMERIC_QUESTION, b"\xff4\xc3\x28\x7f\r", "4"),
        (NUMERIC_QUESTION, b"\x122+2\r\x12ans\r", "ans"),
        (INTERVAL_QUESTION, b"\x1b[200~3.1\r4.7\x1b[201~\r", "3.1\n4.7"),
        (OPEN_QUESTION, b"no\x7f\x7fyes\r3", "yes"),
    ],
    ids=["backspace", "ctrl+u", "arrows", "stray bytes", "scratchpad", "paste", "writing"],
)
def test_keys_that_arrive_together_apply_in_order(drill, question, keys, expected):
    with Terminal("study", "--bank", write_bank(question)) as terminal:
        terminal.wait_for_text("Give the value")
        terminal.type(keys)
        terminal.wait_for_text("Right")
    [event] = export_events(drill)
    assert event["body"]["parts"][0]["typed"] == expected


async def test_a_burst_runs_on_into_the_next_question(workspace):
    async with run_study_app(workspace, CHOICE, NUMERIC) as app:
        await app.press_without_waiting("a", "enter", "enter", "7", "backspace", "8", "enter")
        await app.wait_for_text("You: 8")


async def test_each_pasted_line_is_run_in_the_scratchpad(workspace):
    async with run_study_app(workspace, NUMERIC, size=(120, 30)) as app:
        await app.press("ctrl+r")
        await app.paste("a = sum([20,\n  1])\nb = a * 2\nb + 1000")
        await app.press("enter")
        await app.wait_for_text("1042")


async def test_editing_keys_in_the_scratchpad_only_edit(workspace):
    async with run_study_app(workspace, NUMERIC, CHOICE) as app:
        await app.press("ctrl+r")
        await app.wait_for_text("Enter Evaluate")
        await app.submit_text("100+11")
        await app.press("ctrl+p", "ctrl+n", "ctrl+n", "ctrl+p", "ctrl+a", "right", "ctrl+k")
        await app.submit_text("+221")
        await app.wait_for_text("222", "1 of 2")
    assert workspace.log.list_answers(NUMERIC) == []


async def test_typing_replaces_a_line_that_failed(workspace):
    async with run_study_app(workspace, NUMERIC) as app:
        await app.press("ctrl+r")
        await app.submit_text("nothing")
        await app.submit_text("6*111")
        await app.wait_for_text("666")


async def test_undo_after_a_skip_takes_back_the_skip(workspace):
    async with run_study_app(workspace, CHOICE, NUMERIC, PARTS) as app:
        await app.press("ctrl+n", "enter", "alt+s")
        await app.wait_for_text("old checkout")
        await app.press("ctrl+z")
        assert app.app.screen.session.presentation.variant.id == NUMERIC
    assert len(workspace.log.list_answers(CHOICE)) == 1


async def test_i_was_right_is_not_offered_after_i_dont_know(workspace):
    async with run_study_app(workspace, NUMERIC) as app:
        await app.press("escape", "n", "r")
        await app.wait_for_text("Missed", "Next")
        assert "I was right" not in app.text
    assert [answer.grade for answer in workspace.log.list_answers(NUMERIC)] == ["miss"]


async def test_a_mistyped_letter_among_choices_is_no_command(workspace):
    async with run_study_app(workspace, CHOICE, NUMERIC) as app:
        await app.press(*"nszx")
        await app.wait_for_text("four times as much", "1 of 2")
    assert workspace.log.get_schedule_state(CHOICE) is None


async def test_long_choices_in_wide_characters_are_shown_whole(home, calendar):
    prefix = "有意水準五パーセントの両側検定において、ｐ値が有意水準を下回ったので、帰無仮説は棄却"
    choices = f"[{{text: {prefix}される。, correct: true}}, {prefix}されない。]"
    bank = write_bank(f"- {{id: q, type: choice, prompt: Which, choices: {choices}}}")
    async with run_study_app(open_workspace(home, calendar, bank), "b/q") as app:
        for keys in ([], ["ctrl+n"]):
            await app.press(*keys)
            assert f"{prefix}される。" in "".join(app.text.split())
            assert f"{prefix}されない。" in "".join(app.text.split())


def test_a_click_on_a_box_that_has_just_gone_does_not_bring_it_back(drill):
    click = b"\x1b[<0;20;7M\x1b[<0;20;7m"
    with Terminal("study", "--bank", write_bank(OPEN_QUESTION)) as terminal:
        terminal.wait_for_text("Enter shows the model answer")
        terminal.type(b"yes\r" + click + b"3")
        terminal.wait_for_text("Back tomorrow")
    [event] = export_events(drill)
    assert event["body"]["grade"] == "pass"
